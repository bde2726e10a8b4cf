"""The window, and a map in a notebook."""

import os
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import alignscope
import numpy as np
import pytest
from alignscope import _show
from programs import result


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_the_window_gets_labels_columns_pairs_and_the_map(planted, turn):
    x, y, pairs = planted
    source = alignscope.Embeddings(x, [f'row "{row}", and\nmore' for row in range(300)], {"kind": np.arange(300) % 3})
    window = alignscope.show(source, y, map=turn, test=pairs, colour_by="kind", screenshot="shot.png", folder="kept")
    assert window.wait() == 0 and Path("shot.png").read_bytes().startswith(b"\x89PNG")
    flags = [flag for flag in window.args if flag.startswith("--source-")]
    files = [f"kept/{name}" for name in ("map.safetensors", "source.npy", "target.npy")]
    report = result("eval", *files, "--pairs", "kept/test.csv", "--by", "kind", *flags)
    assert report == alignscope.evaluate(turn, source, y, pairs, by="kind") and report["queries"] == 20
    with pytest.raises(ValueError, match="not empty"):
        alignscope.show(x, y, screenshot="shot.png", folder="kept")


def test_it_does_not_block_and_tidies_up(planted, scratch, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, os.getcwd())
    window = alignscope.show(*planted[:2])
    try:
        assert window.poll() is None and len(list(scratch.glob("*/*.npy"))) == 2
    finally:
        window.kill()
    for child in _show._children:
        child.wait(60)
    assert list(scratch.iterdir()) == []


def test_a_window_that_fails_says_why(planted):
    with pytest.raises(RuntimeError, match="no pair is in both"):
        window = alignscope.show(*planted[:2], pairs=[("cat", "chat")], screenshot="shot.png")
        # show() raises it only if the window has ended by then.
        if window.wait():
            raise RuntimeError(window.stderr.read().decode())


def test_it_says_what_is_missing(planted, scratch, monkeypatch):
    with pytest.raises(RuntimeError, match="no display"):
        alignscope.show(*planted[:2])
    with pytest.raises(ValueError, match="from 0 to 299"):
        alignscope.show(*planted[:2], pairs=[(0, 300)], screenshot="shot.png")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(RuntimeError, match="apt install"):
        alignscope.show(*planted[:2])
    assert list(scratch.iterdir()) == []


def test_a_map_displays_its_verdict_and_curves(words, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", None)
    found = alignscope.fit(words["english"], words["french"], words["pairs"])
    page = ElementTree.fromstring(found._repr_html_())
    assert {"aligned", found.reason, "Agreement"} <= set(page.itertext())
    assert len(page.findall(".//{*}polyline")) == len(found.curves)
    assert np.array_equal(found.transform(words["english"]), words["found"].transform(words["english"]))


def test_labels_stay_text(turn):
    turn.advice, turn.questions = "", ["<script>", "caf\udce9"]
    assert "Questions: <script>, caf?" in ElementTree.fromstring(turn._repr_html_()).itertext()
