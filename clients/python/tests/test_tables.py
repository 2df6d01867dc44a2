import pickle

import anndata
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import sparse

import bdmrf


def test_categoricals_keep_their_levels_and_order(survey_fit):
    nodes = survey_fit.nodes.set_index("name")
    assert nodes.loc["mood", ["family", "levels"]].tolist() == ["ordinal", "red|amber|green"]
    assert nodes.loc["site", ["family", "levels"]].tolist() == ["categorical", "north|NA|=east"]
    assert survey_fit.edges["directed"].dtype == bool


def test_imputation_fills_missing_values_and_changes_no_other_cell(survey, survey_fit):
    data = survey.assign(
        day=pd.date_range("2024-02-29", periods=len(survey), freq="7h", tz="Europe/Berlin"),
        code="00501",
        serial=2**60 + np.arange(len(survey)),
    ).set_axis(np.arange(len(survey))[::-1])
    incomplete = data.astype({"smoker": "boolean", "stress": "Float64"})
    incomplete.loc[0, ["stress", "smoker", "mood"]] = None
    filled = survey_fit.impute(incomplete)
    assert filled.notna().all(axis=None)
    assert_frame_equal(filled[data.columns].drop(0), data.drop(0), check_exact=True)


def test_simulated_columns_have_the_fitted_dtypes(survey, survey_fit):
    simulated = survey_fit.simulate(20, seed=3, set={"smoker": True})
    assert simulated.dtypes.to_dict() == survey.dtypes.to_dict()
    assert simulated["smoker"].all()
    assert not survey_fit.simulate(20).equals(survey_fit.simulate(20))


def test_sparse_forms_give_the_fit_of_the_dense_form(survey):
    counts = np.random.default_rng(2).poisson(np.exp(survey[["stress"] * 3].to_numpy() / 2))
    dense = pd.DataFrame(counts, columns=["x0", "x1", "x2"])
    adata = anndata.AnnData(dense.rename(index="cell{}".format))
    adata.X = sparse.csr_matrix(counts)
    adata.obs["site"] = survey["site"].array
    expected = bdmrf.fit(dense).pairs
    for data in (counts, sparse.coo_array(counts), dense.astype(pd.SparseDtype(int, 0)), adata):
        assert_frame_equal(bdmrf.fit(data).pairs, expected, check_exact=True)
    assert_frame_equal(
        bdmrf.fit(bdmrf.from_anndata(adata, obs=["site"]), covariates="site").pairs,
        bdmrf.fit(dense.assign(site=survey["site"]), covariates="site").pairs,
    )


def test_an_infinite_value_is_an_input_error_that_names_the_column(survey):
    with pytest.raises(bdmrf.InputError, match="'stress' holds Infinity"):
        bdmrf.fit(survey.assign(stress=np.inf))


def test_imputation_keeps_integer_dtypes_and_a_multi_index(survey, survey_fit):
    data = survey.head(2).assign(visit=[1, 2], age=pd.array([30, None], "Int16"), site_id=[7, 7])
    data = data.astype({"site_id": "category"}).set_index([["a", "b"], [1, 1]])
    assert_frame_equal(survey_fit.impute(data)[data.columns], data)


def test_a_fit_keeps_no_label_of_an_id(survey):
    names = pd.Categorical([f"patient{row}" for row in range(len(survey))])
    fit = bdmrf.fit(survey.assign(name=names), covariates="site")
    assert b"patient" not in pickle.dumps(fit)
    assert fit.simulate(2)["site"].dtype == survey["site"].dtype


def test_a_column_of_lists_is_an_input_error_that_names_the_column(survey):
    with pytest.raises(bdmrf.InputError, match="'genes' holds lists"):
        bdmrf.fit(survey.assign(genes=[["TP53"]] * len(survey)))
