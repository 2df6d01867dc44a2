"""Conversion between the worker's tables and those of pandas, NumPy, SciPy and AnnData."""

import contextlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from bdmrf._errors import InputError
from bdmrf._protocol import Message, Strings

_ROW_IDS = "(row id)"
_MAX_EXACT_INTEGER = 2**53


@dataclass(frozen=True, eq=False)
class Table:
    """Columns in the worker's form, as ``from_matrix`` and ``from_anndata`` create them."""

    names: list[str] = field(repr=False)
    columns: list[Message] = field(repr=False)
    dtypes: dict[str, Any] = field(repr=False)
    row_index: "pd.Index[Any] | None" = field(default=None, repr=False)

    def encode(self) -> Message:
        """Return the protocol's value. An index of strings becomes a column of row ids."""
        names, columns = self.names, self.columns
        if self.row_index is not None and self.row_index.inferred_type == "string":
            names = [_ROW_IDS, *names]
            columns = [_encode_column(self.row_index.to_series()), *columns]
        return {"names": Strings(names), "columns": columns}


def is_table(value: object) -> bool:
    """Whether the value is two-dimensional, as frames, matrices and AnnData are."""
    return isinstance(value, Table) or len(getattr(value, "shape", ())) == 2


def create_table(data: Any) -> Table:
    """Convert any value that ``is_table`` accepts."""
    if isinstance(data, Table):
        return data
    if hasattr(data, "var_names"):
        return from_anndata(data)
    if hasattr(data, "to_pandas"):
        data = data.to_pandas()
    if not isinstance(data, pd.DataFrame):
        return from_matrix(data)
    names = [str(name) for name in data.columns]
    columns = [_encode_column(column) for _, column in data.items()]
    return Table(names, columns, dict(zip(names, data.dtypes, strict=True)), data.index)


def from_matrix(matrix: Any, columns: Iterable[str] | None = None) -> Table:
    """Name the columns of a NumPy array or a SciPy sparse matrix. The default is x0, x1, ..."""
    row_count, column_count = matrix.shape
    names = [f"x{i}" for i in range(column_count)] if columns is None else list(map(str, columns))
    if len(names) != column_count:
        raise InputError(
            f"The matrix has {column_count} columns, but there are {len(names)} names."
        )
    if not hasattr(matrix, "tocsc"):
        return create_table(pd.DataFrame(matrix, columns=names))
    compressed = matrix.tocsc(copy=True)
    compressed.sum_duplicates()  # Also sorts each column's rows.
    offsets = compressed.indptr
    encoded = [
        _encode_sparse(row_count, compressed.indices[start:end], compressed.data[start:end])
        for start, end in zip(offsets[:-1], offsets[1:], strict=True)
    ]
    return Table(names, encoded, dict.fromkeys(names, np.dtype(float)))


def from_anndata(adata: Any, *, layer: str | None = None, obs: Sequence[str] = ()) -> Table:
    """Take ``adata.X`` or a ``layer``, with the named columns of ``adata.obs``."""
    matrix = adata.X if layer is None else adata.layers[layer]
    if matrix is None:
        raise InputError("The AnnData object has no X. Name a layer, with bdmrf.from_anndata.")
    matrix = matrix.to_memory() if hasattr(matrix, "to_memory") else matrix[:]
    variables = from_matrix(matrix, adata.var_names)
    annotations = create_table(adata.obs[[obs] if isinstance(obs, str) else list(obs)])
    return Table(
        variables.names + annotations.names,
        variables.columns + annotations.columns,
        variables.dtypes | annotations.dtypes,
        adata.obs_names,
    )


def format_value(value: object) -> str:
    """Return the text by which the worker knows a label or an option's value."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value))
    if isinstance(value, pd.Timestamp):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)


def _encode_sparse(row_count: int, rows: Any, values: Any) -> Message:
    return {"size": np.array([row_count]), "rows": rows, "values": values.astype(float)}


def _encode_column(column: "pd.Series[Any]") -> Message:
    dtype, array = column.dtype, column.array
    if isinstance(array, pd.arrays.SparseArray):
        if array.fill_value == 0 and not types.is_bool_dtype(dtype):
            return _encode_sparse(len(array), array.sp_index.indices, array.sp_values)
        return _encode_column(pd.Series(np.asarray(array)))
    if isinstance(array, pd.Categorical):
        return _encode_labels(
            "ordered" if array.ordered else "factor", array.categories, array.codes
        )
    if types.is_timedelta64_dtype(dtype):
        column = pd.Series(pd.TimedeltaIndex(column).total_seconds())
    kind = types.infer_dtype(column, skipna=True)
    if kind in {"floating", "integer", "integer-na", "mixed-integer-float", "decimal", "empty"}:
        values = column.to_numpy(dtype=float, na_value=np.nan)
        # An id that a double would round is sent as text.
        if kind != "integer" or not (np.abs(values) >= _MAX_EXACT_INTEGER).any():
            return {"values": values}
    try:
        codes, levels = pd.factorize(column)
    except TypeError:
        raise InputError(f"The column '{column.name}' holds lists or dicts; split it.") from None
    return _encode_labels("text", levels, codes)


def _encode_labels(kind: str, levels: Iterable[object], codes: Any) -> Message:
    return {"type": kind, "levels": Strings(map(format_value, levels)), "codes": codes}


def decode_table(table: Message) -> pd.DataFrame:
    """Convert the worker's table. Its row ids become the index."""
    frame = pd.DataFrame(
        dict(zip(table["names"], map(_decode_column, table["columns"]), strict=True))
    )
    return frame.set_index(_ROW_IDS).rename_axis(None) if _ROW_IDS in frame else frame


def _decode_column(column: Message) -> Any:
    if column["type"][0] == "number":
        return column["values"]
    codes = column["codes"]
    if column["type"][0] == "text":
        return np.array([*column["levels"], None], dtype=object)[codes]
    flags = np.array([level == "true" for level in column["levels"]])[codes]
    return pd.arrays.BooleanArray(flags, codes < 0) if (codes < 0).any() else flags


def restore_dtypes(frame: pd.DataFrame, dtypes: Mapping[str, Any]) -> pd.DataFrame:
    """Give each column the type that the user's column of that name had."""
    for name, column in frame.items():
        dtype = dtypes.get(str(name))
        if dtype is None:
            continue
        if isinstance(dtype, pd.CategoricalDtype):
            labels = column.map(format_value, na_action="ignore")
            codes = pd.Index(map(format_value, dtype.categories)).get_indexer(pd.Index(labels))
            if np.array_equal(codes < 0, column.isna()):
                frame[name] = pd.Categorical.from_codes(codes, dtype=dtype)
        elif types.is_datetime64_any_dtype(dtype):
            times = pd.to_datetime(column, format="ISO8601", utc=True)
            frame[name] = times.dt.tz_convert(getattr(dtype, "tz", None))
        elif types.is_numeric_dtype(dtype):
            frame[name] = _restore_numbers(pd.to_numeric(column), dtype)
    return frame


def _restore_numbers(column: "pd.Series[Any]", dtype: Any) -> "pd.Series[Any]":
    """Convert to an integer or boolean ``dtype``, unless that would change a value."""
    if not types.is_float_dtype(dtype):
        with contextlib.suppress(TypeError, ValueError):
            converted: pd.Series[Any] = column.astype(dtype)
            if converted.astype(column.dtype).equals(column):
                return converted
    return column


def drop_unmodeled_categories(dtypes: Mapping[str, Any], model: str) -> dict[str, Any]:
    """Drop the categoricals that a model's text does not name, whose labels may be people's ids."""
    return {
        name: dtype
        for name, dtype in dtypes.items()
        if not isinstance(dtype, pd.CategoricalDtype)
        or f": {json.dumps(name, ensure_ascii=False)}" in model
    }


def convert_numerals(frame: pd.DataFrame, dtypes: Mapping[str, Any]) -> pd.DataFrame:
    """Convert labels such as 0 and 1 to numbers, in the columns that ``dtypes`` does not name."""
    for name, column in frame.items():
        if name not in dtypes:
            with contextlib.suppress(ValueError):
                frame[name] = pd.to_numeric(column)
    return frame
