"""compare(), and the reports."""

import alignscope
import numpy as np
import pytest
from programs import result


@pytest.fixture
def sides():
    a, b = np.random.default_rng(0).normal(size=(2, 300, 10)).astype("f4")
    b[:40] += 3
    return a, b


def test_it_gives_what_the_command_line_does(sides, tmp_path):
    files = [tmp_path / "a.npy", tmp_path / "b.npy"]
    for path, rows in zip(files, sides, strict=True):
        np.save(path, rows)
    expected = result("compare", *files, "--seed", 3)
    found = alignscope.compare(*sides, seed=3)
    assert (found.p_value, found.effect, found.different) == (expected["p_value"], expected["effect"], True)
    assert found.regions[0].examples == expected["regions"][0]["examples"]
    assert repr(found).startswith("a and b differ")


def test_rows_keep_their_numbers_in_the_array(sides):
    rows = np.vstack(sides)
    rows[0] = np.nan
    with pytest.warns(alignscope.AlignscopeWarning, match="left out"):
        found = alignscope.compare(rows, by=["old"] * 300 + ["new"] * 300)
    assert (found.source, found.target) == ("old", "new")
    assert set(found.regions[0].target_members) >= set(range(300, 340))
    assert np.isnan(found.source_scores[[0, 300]]).all() and np.isfinite(found.source_scores[1:300]).all()
    assert found.target_scores[300:340].min() > 0.8


def test_several_sets_are_compared_with_the_first(sides):
    a, b = sides
    found = alignscope.compare(a[:150], a[150:], b)
    assert [one.different for one in found.comparisons] == [False, True]
    assert (found.target, len(found.target_scores)) == ("set3", 300)


def test_a_joins_space_or_its_file_shows_what_is_left(tmp_path):
    a, b = np.random.default_rng(1).normal(size=(2, 300, 10)).astype("f4")
    b += 0.5
    space = alignscope.join({"old": a, "new": b}, features="same")
    left = alignscope.compare(a, b, map=space, parts=["old", "new"]).effect
    assert left < alignscope.compare(a, b).effect / 10
    assert alignscope.compare(np.vstack([a, b]), by=["old"] * 300 + ["new"] * 300, map=space).effect == left

    space.save(tmp_path / "space")
    np.save(tmp_path / "old.npy", a)
    np.save(tmp_path / "new.npy", b)
    assert alignscope.compare(tmp_path / "old.npy", tmp_path / "new.npy", map=tmp_path / "space").effect == left
    with pytest.raises(ValueError, match="parts"):
        alignscope.compare(a, b, map=space)


def test_wrong_calls_are_refused(sides):
    with pytest.raises(TypeError, match="two or more"):
        alignscope.compare(sides[0])
    with pytest.raises(ValueError, match="values in by"):
        alignscope.compare(sides[0], by=[1, 2])
    with pytest.raises(ValueError, match="level"):
        alignscope.compare(*sides, level=2)


def test_reports_are_written_and_replace_no_input(sides, tmp_path):
    page = tmp_path / "report.html"
    labelled = [alignscope.Embeddings(rows, [f"secret-{i}" for i in range(300)]) for rows in sides]
    alignscope.compare(*labelled, report=page, level=0.01)
    assert "secret-" in page.read_text() and "alignscope.compare(a, b, level=0.01)" in page.read_text()
    pairs = [(f"secret-{i}", f"secret-{i}") for i in range(50)]
    alignscope.fit(labelled[0], labelled[0], pairs, method="procrustes", report=page, report_labels=False)
    assert "secret-" not in page.read_text() and "alignscope.fit(source, target, pairs=pairs" in page.read_text()

    np.save(tmp_path / "a.npy", sides[0])
    with pytest.raises(ValueError, match="input"):
        alignscope.compare(tmp_path / "a.npy", sides[1], report=tmp_path / "a.npy")
