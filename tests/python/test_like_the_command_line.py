"""The package and the command line give the same maps, numbers and messages."""

import csv
import inspect
import re
from pathlib import Path

import alignscope
import numpy as np
import pytest
from programs import FIXTURES, ROOT, SAMPLE, SIDES, result, run

# Here it matters only that both give the same.
pytestmark = pytest.mark.filterwarnings("ignore:map. the fit that made this map failed")

CELLS = [ROOT / "resources/cells/atac.csv", ROOT / "resources/cells/rna.csv"]


def saved(x, y, pairs):
    np.save("x.npy", x)
    np.save("y.npy", y)
    Path("pairs.txt").write_text("".join(f"{a} {b}\n" for a, b in pairs))
    return "x.npy", "y.npy"


def table(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def cells(tmp_path_factory):
    atac, rna, pairs, _ = alignscope.sample("cells")
    found = alignscope.fit(atac, rna, pairs, method="least-squares")
    found.save(path := tmp_path_factory.mktemp("cells") / "map")
    return (found, atac, rna), (path, *CELLS)


@pytest.mark.parametrize(
    ("known", "keywords", "flags"),
    [
        (0, {"seed": 3}, ["--seed", 3]),
        (5, {"threads": 1, "refine__rounds": 2}, ["--refine.rounds", 2]),
        (
            20,
            {"method": "mmd-net", "steps": 20, "first_pairs": 9},
            ["--method", "mmd-net", "--steps", "20", "--first-pairs", "9"],
        ),
        (9, {"accept": [(30, 30)], "reject": [(1, 1)]}, ["--accept", "30,30", "--reject", "1,1"]),
    ],
)
def test_the_same_seed_gives_the_same_file(planted, known, keywords, flags):
    x, y, pairs = planted
    files = saved(x, y, pairs[:known])
    report = result("fit", *files, "-o", "theirs", *(["--pairs", "pairs.txt"] if known else []), *flags)
    sides = alignscope.Embeddings(x, name="x.npy"), alignscope.Embeddings(y, name="y.npy")
    found = alignscope.fit(*sides, pairs[:known], **keywords)
    found.save("ours")
    assert Path("ours").read_bytes() == Path("theirs").read_bytes()
    for key in ("verdict", "reason", "advice", "grain", "modes", "questions", "explained", "pairs_used", "evidence"):
        assert getattr(found, key) == report[key]


def test_files_recipes_and_starts_give_the_same_file():
    common = [*SIDES, "--pairs", SAMPLE / "seed.txt", "--max-rows", 500, "--lower-case"]
    result("fit", *common, "--method", "procrustes", "-o", "first")
    Path("recipe.json").write_text('{"stages": [{"stage": "normalise"}, {"stage": "refine", "rounds": 2}]}')
    report = result(
        "fit", *common, "--recipe", "recipe.json", "--from", "first", "--test", SAMPLE / "test.txt", "-o", "b"
    )
    with pytest.warns(alignscope.AlignscopeWarning, match="skipped"):
        found = alignscope.fit(
            *SIDES,
            SAMPLE / "seed.txt",
            test=SAMPLE / "test.txt",
            recipe="recipe.json",
            start="first",
            max_rows=500,
            lower_case=True,
        )
    found.save("a")
    assert Path("a").read_bytes() == Path("b").read_bytes()
    assert found.test == report["test"]


def test_a_maps_recipe_gives_it_again(planted, turn):
    again = alignscope.fit(*planted, recipe=turn.recipe)
    assert np.array_equal(again.transform(planted[0]), turn.transform(planted[0]))


def test_every_flag_of_fit_is_a_keyword():
    flags = set(re.findall(r"^  --([a-z-]+)", run("fit", "--help-all").stdout, re.M))
    reading = {flag for flag in flags if re.match("(source|target)-|.*-column$|max-rows|encoding|lower-|raw-", flag)}
    others = flags - reading - {"help", "output", "json", "quiet", "from", "save-modes", "aligned", "obsm-key"}
    assert len(others) > 50
    assert {flag.replace("-", "_") for flag in others} <= set(inspect.signature(alignscope.fit).parameters)
    assert "training_rows: a whole number" in alignscope.fit.__doc__
    nothing = {flag.replace("-", "_"): None for flag in flags & (reading | others) - {"method", "pairs"}}
    assert alignscope.fit(np.eye(3), np.eye(3), [(0, 0)], method="procrustes", **nothing).method == "procrustes"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("map-*.safetensors")), ids=lambda path: path.stem)
def test_old_maps_open_and_transform_as_apply_does(path):
    result("apply", path, FIXTURES / "source.vec", "-o", "out.npy")
    assert np.array_equal(alignscope.load(path).transform(FIXTURES / "source.vec"), np.load("out.npy"))


def test_each_way_of_transforming(cells):
    (found, *sides), (path, *files) = cells
    for side, keywords in [(0, {"shared": "source"}), (1, {"shared": "target"}), (1, {"reverse": True})]:
        flags = ["--reverse"] if "reverse" in keywords else ["--shared", keywords["shared"]]
        result("apply", path, files[side], "-o", "out.npy", *flags)
        assert np.array_equal(found.transform(sides[side], **keywords), np.load("out.npy"))


def test_evaluate(cells):
    test = ROOT / "resources/cells/test.txt"
    theirs = result("eval", *cells[1], "--pairs", test, "--by", "cell_type", "--reverse", "--retrieval", "csls")
    assert alignscope.evaluate(*cells[0], test, by="cell_type", reverse=True, retrieval="csls") == theirs


def test_matches(cells):
    result("dictionary", *cells[1], "--top", 2, "-o", "out.csv")
    ours, theirs = alignscope.matches(*cells[0], top=2), table("out.csv")
    assert ours.labels.ravel().tolist() == [row["target"] for row in theirs]
    for name in ("score", "cosine", "confidence"):
        assert getattr(ours, name + "s").ravel() == pytest.approx([float(row[name]) for row in theirs], abs=1e-3)


def test_transfer(cells):
    report = result("transfer", *cells[1], "--column", "cell_type", "--neighbours", 7, "-o", "out.csv")
    ours = alignscope.transfer(*cells[0], "cell_type", neighbours=7)
    assert ours.values.tolist() == [row["cell_type"] for row in table("out.csv")]
    assert (ours.accuracy, ours.confusion) == (report["accuracy"], report["confusion"])
    assert ours.confidences.mean() == pytest.approx(report["mean_confidence"])


def test_unmatched(cells):
    result("unmatched", *cells[1], "-o", "out.csv")
    theirs = [float(row["score"]) for row in table("out.csv")]
    assert np.concatenate(alignscope.unmatched(*cells[0])) == pytest.approx(theirs, abs=1e-4)


@pytest.mark.parametrize("keywords", [{}, {"regions": "medium", "seed": 4, "region_column": "cell_type"}], ids=str)
def test_layout(cells, keywords):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in keywords.items()]
    report = result("layout", *cells[1], "-o", "out.csv", *flags)
    ours, theirs = alignscope.layout(*cells[0], **keywords), table("out.csv")
    points = [[float(row["x"]), float(row["y"])] for row in theirs]
    np.testing.assert_allclose(np.vstack([ours.source, ours.target]), points, atol=1e-4)
    assert [*ours.source_regions, *ours.target_regions] == [row["region"] for row in theirs]
    assert (list(ours.centres), ours.mixing) == ([region["name"] for region in report["regions"]], report["mixing"])


def test_suggest(cells):
    assert alignscope.suggest(*cells[0][1:], count=6) == result("suggest", *CELLS, "--words", 6)["words"]


def test_mmd(planted):
    theirs = result("mmd", *saved(*planted), "--permutations", 20, "--seed", 2, "--biased", "--gradient", "g.npy")
    ours = alignscope.mmd(*planted[:2], permutations=20, seed=2, biased=True, gradient=True)
    assert np.array_equal(ours.pop("gradient"), np.load("g.npy"))
    assert ours == {key: value for key, value in theirs.items() if key not in ("seconds", "repeat")}
    assert float(ours) == theirs["mmd2"]


@pytest.mark.parametrize(
    "keywords",
    [{"method": "nonsense"}, {"method": "procrustes"}, {"seed": -1}, {"rate": "fast"}, {"trees": 5}, {"threads": 0}],
    ids=str,
)
def test_refusals_have_the_same_words(planted, keywords):
    ((name, value),) = keywords.items()
    done = run("fit", *saved(*planted), "-o", "map", f"--{name}={value}", "--quiet")
    with pytest.raises(ValueError) as refusal:
        alignscope.fit(*planted[:2], **keywords)
    assert done.stderr == f"error: {refusal.value}\n"
