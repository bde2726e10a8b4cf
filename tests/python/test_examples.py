"""The examples in the docstrings, the manual and the notebook run, and the stubs are those of the module."""

import ast
import doctest
import json
import re
from pathlib import Path

import alignscope
import numpy as np
import pytest
from alignscope import _engine
from programs import ROOT

FUNCTIONS = [name for name in alignscope.__all__ if name.islower()]


@pytest.mark.parametrize("name", ["", *FUNCTIONS, "Embeddings", "Map.transform", "Map.mode", "torch.mmd_loss"])
def test_a_docstring(words, name):
    if name.startswith("torch"):
        pytest.importorskip("torch")
    names = words | {"alignscope": alignscope, "np": np, "Path": Path}
    text = eval(f"alignscope.{name}".strip("."), names).__doc__
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, names, name, None, None))
    assert outcome.attempted > 0 and outcome.failed == 0


def test_the_manual():
    pytest.importorskip("torch")
    page = (ROOT / "docs/how-to/python.md").read_text()
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(block, names)
    assert names["found"].verdict == "aligned"


def test_the_notebook():
    pytest.importorskip("torch")
    pytest.importorskip("matplotlib").use("agg")
    names = {}
    for cell in json.loads((ROOT / "docs/notebook.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    assert names["found"].verdict == "aligned" and names["precision"] > 0.3
    assert names["atlas"].mixing > 0.25
    assert names["answers"] and names["types"].accuracy > 0.85
    assert names["losses"][-1] < names["losses"][0] / 20
    assert (names["made"].norm(dim=1) - 1).abs().median() < 0.1


def test_the_stubs_name_what_the_engine_has():
    stub = ast.parse(Path(alignscope.__file__).with_name("_engine.pyi").read_text())
    named = {
        getattr(node, "name", None) or node.target.id
        for node in stub.body
        if hasattr(node, "name") or hasattr(node, "annotation")
    }
    assert named == {name for name in dir(_engine) if not name.startswith("_")}
