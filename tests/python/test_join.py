"""join(), with the real anndata, scikit-learn and Dask where they are installed."""

import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import alignscope
import numpy as np
import pytest
from programs import ROOT, result

CELLS = ROOT / "resources/batches/cell-lines.csv"


@pytest.fixture
def runs():
    """Rows of three kinds, their batches, and the kinds."""
    rng = np.random.default_rng(0)
    batch, kind = np.repeat(["a", "b"], 400), rng.integers(3, size=800)
    return (7 * np.eye(10)[kind] + rng.normal(size=(800, 10)) + 0.8 * (batch == "b")[:, None]).astype("f4"), batch, kind


def gap(rows, batch, kind):
    ends = [[rows[(batch == name) & (kind == one)].mean(axis=0) for one in range(3)] for name in "ab"]
    return np.linalg.norm(np.subtract(*ends))


def test_it_gives_the_command_lines_result():
    report = result("join", CELLS, "--by", "batch", "--aligned", "out.npy", "-o", "map")
    space = alignscope.join(CELLS, by="batch", report="join.html")
    assert "The 3 batches are aligned" in Path("join.html").read_text()
    np.testing.assert_array_equal(space.aligned, np.load("out.npy"))
    np.testing.assert_allclose(alignscope.load("map").transform(CELLS), space.aligned, atol=1e-7)
    assert space.parts == report["parts"]


def test_a_dict_of_parts_a_later_part_and_a_pickle(runs):
    rows, batch, kind = runs
    space = alignscope.join({"a": rows[:400], "b": rows[400:]})
    assert gap(space.aligned, batch, kind) < 0.3 * gap(rows, batch, kind)
    grown = pickle.loads(pickle.dumps(alignscope.join({"c": rows[:400] - 0.5}, onto=space)))
    np.testing.assert_allclose(grown.transform(rows[400:], "b"), space.aligned_parts["b"], atol=1e-5)
    with pytest.raises(ValueError, match="799 values"):
        alignscope.join(rows, by=batch[1:])


def test_anndata_by_components_and_by_genes(runs):
    anndata = pytest.importorskip("anndata")
    rows, batch, kind = runs
    genes = rows @ np.random.default_rng(1).normal(size=(10, 300)).astype("f4")
    adata = anndata.AnnData(genes, obs={"batch": batch}, obsm={"X_pca": rows})
    adata.write_h5ad("cells.h5ad")
    assert alignscope.integrate(adata, "batch").verdict == adata.uns["alignscope"]["verdict"] == "aligned"
    result("join", "cells.h5ad", "--by", "batch", "--aligned", "out.h5ad")
    written = anndata.read_h5ad("out.h5ad")
    np.testing.assert_allclose(written.obsm["X_aligned"], adata.obsm["X_aligned"], atol=1e-5)
    np.testing.assert_array_equal(written.X, genes)
    result("join", "cells.h5ad", "--by", "batch", "--tensor", "X", "--aligned", "genes.h5ad")
    assert gap(anndata.read_h5ad("genes.h5ad").obsm["X_aligned"], batch, kind) < 0.3 * gap(genes, batch, kind)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", ["BatchCorrector", "Aligner"])
def test_scikit_learns_own_checks(name):
    pytest.importorskip("sklearn", minversion="1.6")
    import alignscope.sklearn
    from sklearn.utils.estimator_checks import check_estimator

    outcomes = check_estimator(getattr(alignscope.sklearn, name)(), on_fail=None)
    assert len(outcomes) > 30
    assert {one["check_name"]: one["exception"] for one in outcomes if one["status"] == "failed"} == {}


def test_a_pipeline_routes_the_batches_and_survives_clone_and_pickle(runs):
    sklearn = pytest.importorskip("sklearn", minversion="1.6")
    from alignscope.sklearn import BatchCorrector
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    rows, batch, kind = runs
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = sklearn.clone(make_pipeline(BatchCorrector(), StandardScaler(with_std=False)))
        corrected = pickle.loads(pickle.dumps(pipeline.fit(rows, batch=batch))).transform(rows, batch=batch)
    assert gap(corrected, batch, kind) < 0.3 * gap(rows, batch, kind)


def test_the_manual_with_a_local_dask_cluster():
    pytest.importorskip("dask.distributed")
    pytest.importorskip("sklearn", minversion="1.6")
    import pandas as pd

    page = (ROOT / "docs/how-to/batches.md").read_text()
    shutil.copy(CELLS, ".")
    subprocess.run(["sh", "-ec", re.findall(r"```sh\n(.*?)```", page, re.S)[0]], check=True)
    Path("example.py").write_text("".join(re.findall(r"```python\n(.*?)```", page, re.S)))
    subprocess.run([sys.executable, "example.py"], check=True)
    tables = pd.read_csv(CELLS), pd.read_csv("corrected.csv"), pd.read_parquet("corrected")
    given, whole, sharded = (table.select_dtypes("number").to_numpy() for table in tables)
    assert np.linalg.norm(sharded - whole) < 0.4 * np.linalg.norm(given - whole)


def test_joins_a_dict_of_spaces_and_adds_one():
    rng = np.random.default_rng(0)
    things = rng.normal(size=(6, 8))[rng.integers(6, size=400)] * 2 + rng.normal(size=(400, 8))
    views = {name: things @ rng.normal(size=(8, width)) for name, width in (("a", 8), ("b", 11), ("c", 15))}
    first = [(row, row) for row in range(60)]
    space = alignscope.join({name: views[name] for name in "ab"}, pairs={("a", "b"): first})
    assert (space.verdict, space.features, space.links[0]["pairs"]) == ("aligned", "different", 60)
    np.testing.assert_allclose(space.transform(views["b"], part="b"), space.aligned_parts["b"], atol=1e-4)

    grown = alignscope.join({"c": views["c"]}, onto=pickle.loads(pickle.dumps(space)), pairs={("c", "a"): first})
    assert np.corrcoef(grown.transform(views["c"], part="c", into="b").ravel(), views["b"].ravel())[0, 1] > 0.9
    rest = [(row, row) for row in range(60, 400)]
    assert alignscope.evaluate(grown.between("c", "b"), views["c"], views["b"], rest)["p_at_1"] > 0.8
    with pytest.raises(TypeError, match="dict"):
        alignscope.join(views, pairs=first)
