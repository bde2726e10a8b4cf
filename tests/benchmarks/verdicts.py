"""How the verdict divides runs of known quality. Its thresholds are set on two sets, and checked on two others."""

from collections import Counter
from dataclasses import replace

import numpy as np
from harness import Task, header, on_all_cores, read_vectors, recipe_file, row, run_parts, task

Run = tuple[Task, int, list[object]]
CLASSES = ["No true map", "Poor: under a tenth of supervised", "Between", "Good: over four fifths of supervised"]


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


def mixed_runs(data: Task) -> list[Run]:
    runs: list[Run] = [(data, 0, short_search(rounds, "structure", rounds)) for rounds in (2, 10, 25, 50, 100, 200)]
    runs += [(data, 0, short_search(rounds, "random", rounds)) for rounds in (20, 150)]
    runs += [(data, pairs, short_search(60, "pairs", pairs)) for pairs in (3, 6, 12, 50)]
    for method in ("least-squares", "procrustes"):
        runs += [(data, pairs, ["--method", method]) for pairs in (5, 15, 50, 300, 1000, 2500)]
    shifted = [(source, data.train[index - 7][1]) for index, (source, _) in enumerate(data.train)]
    return [*runs, (replace(data, train=shifted), 1000, ["--method", "procrustes"])]


def mapless_runs(data: Task) -> list[Run]:
    labels, vectors = read_vectors(data.target)
    draw = np.random.default_rng(0)
    targets = (draw.normal(size=vectors.shape), draw.permuted(vectors, axis=0))
    tasks = [replace(data.with_target("no map", labels, target), test=[]) for target in targets]
    return [(one, pairs, ["--training-rows", 6000]) for one in tasks for pairs in (0, 25)]


def tabulate(names: list[str]) -> None:
    tasks = [one for name in names for one in (task(name), task(name).reversed())]
    supervised = on_all_cores(lambda one: one.fit(len(one.train), "--method", "procrustes")["precision"], tasks)
    best = {one.name: precision for one, precision in zip(tasks, supervised, strict=True)}
    runs = [run for one in tasks for run in mixed_runs(one)] + [
        run for name in names for run in mapless_runs(task(name))
    ]
    found: list[list[tuple[str, float]]] = [[] for _ in CLASSES]
    for (data, _, _), report in zip(runs, on_all_cores(lambda run: run[0].fit(run[1], *run[2]), runs), strict=True):
        share = report["precision"] / best.get(data.name, 1)
        found[0 if not data.test else 1 if share < 0.1 else 2 if share <= 0.8 else 3].append(
            (report["verdict"], report["evidence"])
        )
    header("Runs", "Aligned", "Uncertain", "Failed", "Gain")
    for title, reports in zip(CLASSES, found, strict=True):
        counts, gains = Counter(verdict for verdict, _ in reports), [gain for _, gain in reports]
        row(title, counts["aligned"], counts["uncertain"], counts["failed"], f"{min(gains):.2f} to {max(gains):.2f}")


def calibration() -> None:
    tabulate(["wiki-es-en", "novels-en-es"])


def check() -> None:
    tabulate(["wiki-it-en", "parl-en-fr"])


if __name__ == "__main__":
    run_parts(__doc__, calibration, check)
