import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.base import clone
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

import bdmrf
from bdmrf.estimator import NetworkEstimator

PROJECT = Path(__file__).parents[3]


def test_a_fit_has_the_edges_that_are_written_for_the_same_file(survey, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = survey.iloc[:, :3]
    data.to_csv("survey.csv", index=False)
    bdmrf.fit("survey.csv", out=Path("results"))
    expected = pd.read_csv("results/edges.csv", float_precision="round_trip")
    assert_frame_equal(bdmrf.fit(data).edges, expected, check_exact=True)
    assert sorted(os.listdir()) == ["results", "survey.csv"]


def test_blocks_direct_the_edges_of_the_graph(survey, survey_fit):
    blocks = {"cause": "stress", "effect": ["smoker", "mood", "Schlaf*"]}
    graph = bdmrf.fit(survey, blocks=blocks).to_networkx()
    assert set(graph.successors("stress")) == {"smoker", "mood", "Schlafqualität"}
    assert graph.in_degree("stress") == 0
    assert graph.nodes["mood"]["block"] == "effect"
    assert not survey_fit.to_networkx().is_directed()


def test_errors_and_notes_use_python_names(survey, survey_fit):
    with pytest.raises(ValueError, match="`fdr` must be"):
        bdmrf.fit(survey, fdr=3)
    with pytest.raises(bdmrf.InputError, match="Did you mean 'held_out'"):
        bdmrf.fit(survey, held_otu=3)
    with pytest.raises(bdmrf.InputError, match="no option 'help'"):
        bdmrf.fit(survey, help=True)
    with pytest.raises(bdmrf.InputError, match=r"'caf\\udce9' contains a lone surrogate"):
        bdmrf.fit(pd.DataFrame([[1, 2]], columns=pd.Index(["tea", "caf\udce9"], dtype=object)))
    with pytest.raises(bdmrf.InputError, match="'data' must be a data frame"):
        bdmrf.fit(survey["stress"])
    with pytest.warns(bdmrf.BdmrfWarning) as caught:
        result = bdmrf.run("predict", survey_fit, survey.drop(columns="stress"))
    assert caught[0].filename == __file__
    assert "missing_column" in result.notes["kind"].tolist()


def test_a_fit_warns_of_its_notes(survey):
    with pytest.warns(bdmrf.BdmrfWarning):
        fit = bdmrf.fit(survey.iloc[:, :3].assign(stress=survey["stress"][60:]))
    assert "missing_values_imputed" in fit.notes["kind"].tolist()


def test_progress_is_a_bar_that_is_erased_at_the_end(capsys):
    for completed in (1, 2):
        bdmrf._worker._show_progress("Resampling", completed, 2)
    _, bar, blank, _ = capsys.readouterr().err.split("\r")
    assert re.fullmatch(r"Resampling \|#{15} {15}\| 1/2", bar)
    assert blank == " " * len(bar)


def test_plot_redraws_the_figure_with_options(survey_fit):
    assert "site" in survey_fit.plot().svg
    assert "site" not in survey_fit.plot(around="stress").svg


def test_a_table_of_columns_is_an_option(survey):
    columns = bdmrf.inspect(survey).assign(block=["a", "b", "b", "b", "b"])
    assert bdmrf.fit(survey, columns=columns).nodes["block"].tolist() == columns["block"].tolist()


def test_a_prepared_table_passes_its_recipe_to_the_model():
    counts = np.random.default_rng(3).poisson(np.outer(np.linspace(1, 3, 60), [20, 30, 40, 50]))
    reads = pd.DataFrame(counts, index=[f"s{row}" for row in range(60)], columns=list("abcd"))
    prepared = bdmrf.prepare({"rna": reads}, counts="rna")
    assert prepared.tables["out"]["id"].tolist() == reads.index.tolist()
    recipe = json.loads(prepared.files["out.recipe.json"])
    model = json.loads(bdmrf.fit(prepared).files["model.json"])
    assert recipe["counts"] in [step.get("counts") for step in model["steps"]]


def test_a_fit_passes_its_plugins_on(survey, tmp_path):
    example = PROJECT / "examples/binomial-family/src/main"
    classes = shutil.copytree(example / "resources", tmp_path / "classes")
    javac = Path(os.environ["JAVA_HOME"], "bin/javac") if "JAVA_HOME" in os.environ else "javac"
    jars = PROJECT / "clients/target/runtime/lib/*"
    sources = example.glob("java/org/example/binomial/Binomial*.java")
    subprocess.run(
        [javac, "-J-XX:TieredStopAtLevel=1", "-cp", jars, "-d", classes, *sources], check=True
    )
    jar = Path(shutil.make_archive(tmp_path / "plugin", "zip", classes)).rename(
        tmp_path / "plugin.jar"
    )
    data = survey[["stress"]].assign(count=survey["mood"].cat.codes)
    fit = bdmrf.fit(data, family={"count": "binomial:trials=2"}, plugins=jar)
    assert set(fit.simulate(100, seed=1)["count"]) == {0, 1, 2}


def test_the_estimator_works_in_model_selection_and_pipelines(survey):
    search = GridSearchCV(NetworkEstimator(), {"lambda_": [0.01, 100]}, cv=2, error_score="raise")
    search.fit(survey.iloc[:, :3])
    assert search.best_params_ == {"lambda_": 0.01}
    assert clone(search.best_estimator_).get_params() == {"lambda_": 0.01}
    assert search.best_estimator_.lambda_ == 0.01
    values = survey.iloc[:, :2].to_numpy(copy=True)
    assert list(NetworkEstimator().fit_transform(pd.DataFrame(values))) == [0, 1]
    values[:5, 0] = np.nan
    pipeline = make_pipeline(NetworkEstimator(), LinearRegression()).fit(values, values[:, 1])
    np.testing.assert_allclose(pipeline.predict(values), values[:, 1])


def test_the_manual_runs(survey, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    bdmrf.fit(survey, out="results")
    block_count = 0
    for page in [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md"))]:
        blocks = re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text(encoding="utf-8"))
        exec(compile("".join(blocks), page, "exec"), {})
        block_count += len(blocks)
    assert block_count > 3
