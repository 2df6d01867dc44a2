"""Writes this directory's fixtures with ReadStat, Arrow, anndata and h5py. Run it here."""

import datetime
import decimal

import anndata
import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
from scipy import sparse

scale = {1: "nie", 2: "gelegentlich " + "ä" * 50, 3: "häufig", 9: "refused"}
survey = pd.DataFrame({
    "Häufigkeit_der_Beschwerden": [3, 1, 9, 2],
    "region": [2, 1, 3, None],
    "ends": [1, 4, 7, 2],
    "undeclared": [1, 2, 9, 3],
    "income": [-95, 1234.5, 999, -100],
    "city": ["Zürich-Höngg", "東京都", "unknown", ""],
    "sex": ["f", "m", "x", "f"],
    "essay": ["é" * 300 + "!", "short", "", "end"],
    "day": [datetime.date(2020, 2, 29), None, datetime.date(1969, 12, 31), datetime.date(2021, 1, 1)],
})
for name, options in {"plain.sav": {}, "bytecode.sav": {"row_compress": True}, "deflated.zsav": {"compress": True}}.items():
    pyreadstat.write_sav(
        survey, name, **options, column_labels={"region": "Where do you live? " * 12},
        variable_value_labels={
            survey.columns[0]: scale, "undeclared": scale, "region": {1: "south", 2: "north", 3: "east"},
            "ends": {1: "not at all", 7: "very"}, "sex": {"f": "female", "m": "male"}},
        missing_ranges={survey.columns[0]: [9], "income": [{"lo": -99, "hi": -90}, 999], "sex": ["x"], "city": ["unknown"]},
        variable_measure={survey.columns[0]: "ordinal", "region": "nominal"})

rating = pd.Categorical(["high", "low", None, "mid"], ["low", "mid", "high"], ordered=True)
table = pa.table({
    "id": pa.array([1, 2**53 + 1, 3, 4]),
    "dose": pa.array([6.7, None, float("nan"), -1], pa.float32()),
    "reads": pa.array([0, 1, 2, 4_000_000_000], pa.uint32()),
    "tags": pa.array([[1], [], None, [2, 3]]),
    "price": pa.array([decimal.Decimal("401.90"), None, decimal.Decimal("-0.05"), decimal.Decimal(7)]),
    "rating": pa.array(rating),
    "country": pa.array(["NA", "CH", None, "CH"]).dictionary_encode(),
    "smoker": [True, False, None, True],
    "time": pa.array([datetime.datetime(2020, 2, 29), datetime.datetime(2020, 3, 1, 8, 30), None, None], pa.timestamp("ms", "UTC")),
})
codecs = ["snappy", "zstd", "gzip", "none", "lz4", "snappy", "zstd", "gzip", "none"]
pq.write_table(table, "types.parquet", compression=dict(zip(table.column_names, codecs)), row_group_size=2)

counts = np.array([[0, 5, 0], [1, 0, 0], [2, 7, 0], [0, 0, 3]])
annotations = pd.DataFrame({"rating": rating, "age": pd.array([30, None, 41, 52], "Int64")}, index=["c1", "c2", "c3", "c4"])
cells = anndata.AnnData(sparse.csr_matrix(counts, dtype="float32"), annotations, pd.DataFrame(index=["MYC", "TP53", "MYC"]))
cells.layers["csc"] = sparse.csc_matrix(counts, dtype="uint16")
cells.layers["dense"] = counts.astype("float64")
cells.raw = anndata.AnnData(counts[:, :2].astype("int8"), annotations, pd.DataFrame(index=["A", "B"]))
cells.write_h5ad("cells.h5ad", compression="gzip")

with h5py.File("cells-10x.h5", "w") as file:
    matrix = sparse.csc_matrix(counts.T)
    for name, values in {
        "data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr, "shape": matrix.shape,
        "barcodes": np.array(annotations.index, "S"), "features/name": np.array(["MYC", "TP53", "CD3"], "S"),
        "features/feature_type": np.array(["Gene Expression", "Gene Expression", "Antibody Capture"], "S"),
    }.items():
        file.create_dataset("matrix/" + name, data=values, compression="lzf")
