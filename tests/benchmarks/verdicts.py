"""How the verdict divides runs of known quality. It is calibrated on some families of data, and checked on others."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import sets
from harness import Task, header, on_all_cores, read_vectors, recipe_file, row, run_parts, task, vector_file

Run = tuple[Task, int, list[object]]


def short_search(rounds: int, start: str, seed: int) -> list[object]:
    """Self-learning that is cut short or badly started, so that it ends anywhere between chance and success."""
    dropout = {"rounds": rounds, "refine-rows": 3000, "first-keep": 0.12, "keep": 0.25, "refine-on": "all"}
    stages: list[dict[str, object]] = [
        {"stage": "normalise"},
        {"stage": "compress"},
        {"stage": "seed", "seed-from": start},
    ]
    ending: list[dict[str, object]] = [{"stage": "lift"}, {"stage": "finish", "finish-rows": 6000}]
    return ["--recipe", recipe_file([*stages, {"stage": "refine", **dropout}, *ending]), "--seed", seed]


def by(method: str, data: Task, counts: Sequence[int]) -> list[Run]:
    return [(data, pairs, ["--method", method, "--seed", place]) for place, pairs in enumerate(counts)]


def with_wrong_pairs(data: Task) -> Task:
    return replace(data, train=[(source, data.train[index - 7][1]) for index, (source, _) in enumerate(data.train)])


def word_runs(data: Task) -> list[Run]:
    runs: list[Run] = [(data, 0, short_search(rounds, "structure", rounds)) for rounds in (2, 10, 25, 50, 100, 200)]
    runs += [(data, 0, short_search(rounds, "random", rounds)) for rounds in (20, 150)]
    runs += [(data, pairs, short_search(60, "pairs", pairs)) for pairs in (3, 6, 12)]
    for method in ("least-squares", "procrustes"):
        runs += by(method, data, (5, 15, 50, 300, 2500))
    return runs + by("procrustes", with_wrong_pairs(data), [1000]) + by("auto", data, [0])


def mapless_runs(data: Task) -> list[Run]:
    labels, vectors = read_vectors(data.target)
    draw = np.random.default_rng(0)
    targets = (draw.normal(size=vectors.shape), draw.permuted(vectors, axis=0))
    tasks = [replace(data.with_target("no map", labels, target), test=[]) for target in targets]
    return [(one, pairs, ["--training-rows", 4000]) for one in tasks for pairs in (0, 25)]


def wide_runs(data: Task, by_auto: Sequence[int]) -> list[Run]:
    runs = by("procrustes", data, (5, 100, 1000)) + by("ridge", data, (20, 3000)) + by("auto", data, by_auto)
    return runs + by("procrustes", with_wrong_pairs(data), [1000]) + [(data, 0, short_search(20, "random", 0))]


def narrow_runs(data: Task) -> list[Run]:
    runs = by("auto", data, (0, 2, 10, 100)) + by("procrustes", data, (2, 10, 100)) + by("ridge", data, [60])
    return runs + by("procrustes", with_wrong_pairs(data), [100]) + [(data, 0, short_search(20, "random", 0))]


def unrelated_runs(source: sets.Draw, target: sets.Draw, repeats: int = 1) -> list[Run]:
    draw = np.random.default_rng(0)
    sides = (draw.permutation(np.repeat(points(draw, 2000 // repeats), repeats, axis=0)) for points in (source, target))
    return by("auto", sets.unrelated("unrelated", *sides), (0, 25))


def calibration_families() -> dict[str, list[Run]]:
    words = [task("wiki-es-en"), task("novels-en-es"), sets.half("half-es-en")]
    cells = [sets.cells(), sets.cells().reversed(), sets.equal_cells()]
    shapes = [sets.turned(name, points, 0.05, True) for name, points in sets.SHAPES.items()]
    mixtures = [
        sets.turned(f"mixture, {width} wide, noise {noise}", sets.mixture(width, 8, 1), noise, noise > 0.1)
        for width in (3, 4, 8, 32)
        for noise in (0.01, 0.5)
    ]
    unrelated = [
        (sets.mixture(width, count, 1), sets.mixture(width, count, 2), 1) for width in (4, 6, 8) for count in (3, 5, 12)
    ]
    repeated = [(sets.mixture(width, 20, 1, 1), sets.mixture(width, 20, 2, 1), 10) for width in (10, 50)]
    return {
        "Words": [run for data in words for run in word_runs(data)] + mapless_runs(words[0]),
        "Sentences": wide_runs(sets.abstracts(), (0, 25, 500)),
        "Tokens": wide_runs(sets.tokens(), [0]),
        "Cells": [run for data in cells for run in narrow_runs(data) + by("mmd-net", data, [10])],
        "Images of digits": [run for view in ("features", "halves") for run in narrow_runs(sets.digits(view))],
        "Toy shapes": [run for data in shapes for run in narrow_runs(data)],
        "Mixtures of clusters": [run for data in mixtures for run in narrow_runs(data)],
        "Unrelated mixtures": [run for case in unrelated + repeated for run in unrelated_runs(*case)],
    }


def check_families() -> dict[str, list[Run]]:
    families = {
        "Other words": word_runs(task("parl-en-fr")),
        "Measurements of tumours": narrow_runs(sets.tumours()),
    }
    for title, shape in {"Curved surfaces": sets.curved, "Heavy tails": sets.heavy_tailed}.items():
        tasks = [sets.turned(f"{title}, {width}", shape(width, 1), 0.02, False) for width in (6, 40)]
        families[title] = [run for data in tasks for run in narrow_runs(data)]
        families[title] += [run for width in (6, 40) for run in unrelated_runs(shape(width, 1), shape(width, 2))]
    return families


def gain(data: Task, report: Any) -> float:
    """Over chance, whose precision is next to nothing."""
    return float(0.5 - report["foscttm"] if data.groups else report["precision"])


@cache
def supervised_gain(data: Task) -> float:
    return max(gain(data, data.fit(len(data.train), "--method", method)) for method in ("procrustes", "ridge"))


def quality(data: Task, report: Any, references: dict[str, Task]) -> str:
    share = gain(data, report) / supervised_gain(references[data.name]) if data.test else 0
    if share < 0.8:
        return "Useless" if share < 0.1 else "Between"
    return "Good" if report["modes"] == 1 else "Good, with rivals"


def tabulate(families: dict[str, list[Run]]) -> None:
    """Each cell counts aligned / uncertain / failed."""
    classes = ["Useless", "Between", "Good, with rivals", "Good"]
    counts: Counter[tuple[str, str, str]] = Counter()
    for family, runs in families.items():
        # A set's first run has its true pairs.
        references = {data.name: data for data, _, _ in reversed(runs)}
        for (data, _, _), report in zip(runs, on_all_cores(lambda run: run[0].fit(run[1], *run[2]), runs), strict=True):
            counts.update((name, quality(data, report, references), report["verdict"]) for name in (family, "All"))
    header("Data", *classes)
    for family in (*families, "All"):
        row(
            family,
            *(
                " / ".join(str(counts[family, kind, verdict]) for verdict in ("aligned", "uncertain", "failed"))
                for kind in classes
            ),
        )


def calibration() -> None:
    tabulate(calibration_families())


def check() -> None:
    tabulate(check_families())


def true_explained(data: Task, report: Any) -> float:
    """On the test pairs, one for each source row."""
    sides = data.scored_on or (data.source, data.target)
    mapped, plain = sets.applied(report["output"], sides[0]), sets.applied(None, sides[1])
    pairs = dict(reversed(data.test))
    found, wanted = (
        np.array([mapped[source] for source in pairs]),
        np.array([plain[target] for target in pairs.values()]),
    )
    return float(1 - np.square(found - wanted).sum() / np.square(wanted - wanted.mean(axis=0)).sum())


def explained() -> None:
    """The pairs are drawn as the test pairs are."""
    words = task("wiki-es-en")
    mixed = [(str(a), str(b)) for a, b in np.random.default_rng(0).permutation(words.train)]
    cells, abstracts = sets.cells(), sets.abstracts()
    # A regression on its own matches has seen every row that it was given.
    whole = (abstracts.source, abstracts.target)
    source, target = (vector_file(sets.numbered("", range(3000)), np.load(side)[:3000]) for side in whole)
    tasks = [
        replace(words, train=mixed[:200], test=mixed[200:]),
        replace(cells, test=cells.test[200:]),
        replace(abstracts, source=source, target=target, scored_on=whole),
        sets.digits("features"),
    ]
    methods = ("auto", "procrustes", "ridge", "kernel-ridge")
    header("Set, 200 pairs", *(f"{method}: stated / true" for method in methods))
    for data in tasks:
        reports = [data.fit(200, "--method", method) for method in methods]
        row(data.name, *(f"{report['explained']:.2f} / {true_explained(data, report):.2f}" for report in reports))


if __name__ == "__main__":
    run_parts(__doc__, calibration, check, explained)
