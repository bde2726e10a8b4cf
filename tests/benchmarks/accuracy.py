"""Precision@1 by nearest neighbour, on the word vectors in ../shared/data."""

import random
from dataclasses import replace
from statistics import median
from typing import Any

import numpy as np
from harness import Task, cli, header, on_all_cores, pair_file, read_vectors, recipe_file, row, run_parts, task

SETS = ["wiki-es-en", "wiki-it-en", "parl-en-fr", "novels-en-es"]


def over_seeds(data: Task, *flags: object) -> list[float]:
    return on_all_cores(lambda seed: data.fit(0, "--seed", seed, *flags)["precision"], range(5))


def auto() -> None:
    cases = [(name, pairs) for name in SETS[:2] for pairs in (0, 5, 25)]
    cases += [("parl-en-fr", 0), ("novels-en-es", 0), ("novels-en-es", 25), ("novels-en-es", 5000), ("sample", 25)]
    runs = [(name, pairs, seed) for name, pairs in cases for seed in range(5)]
    scores = on_all_cores(lambda run: task(run[0]).fit(run[1], "--seed", run[2])["precision"], runs)
    header("Set", "Pairs", "Median of 5 seeds", "Seed 0", "Worst seed")
    for index, case in enumerate(cases):
        five = scores[5 * index : 5 * index + 5]
        row(*case, median(five), five[0], min(five))


def methods() -> None:
    cases = [("wiki-es-en", method, 25) for method in ("procrustes", "hamilton-2018")]
    cases += [(name, method, 0) for method in ("mmd-orthogonal", "self-learning") for name in SETS]
    header("Set", "Method", "Pairs", "Seed 0")
    scores = on_all_cores(lambda case: task(case[0]).fit(case[2], "--method", case[1])["precision"], cases)
    for case, score in zip(cases, scores, strict=True):
        row(*case, score)


def disguised(data: Task) -> Task:
    labels, vectors = read_vectors(data.target)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(vectors.shape[1],) * 2))[0]
    renamed = {label: f"w{index}" for index, label in enumerate(labels)}
    data = data.with_target("target rotated and renamed", list(renamed.values()), vectors @ turn)
    return replace(data, train=[], test=[(source, renamed[target]) for source, target in data.test])


def with_wrong_pairs(data: Task) -> Task:
    draw = random.Random(0)
    train = [(a, draw.choice(data.train)[1] if index % 5 == 2 else b) for index, (a, b) in enumerate(data.train)]
    return replace(data, name=f"{data.name}, a fifth of the pairs wrong", train=train)


def robustness() -> None:
    cases = [(change(task(name)), 0) for name in SETS for change in (Task.reversed, disguised)]
    cases += [(with_wrong_pairs(task(name)), 25) for name in SETS] + [(with_wrong_pairs(task(SETS[3])), 5000)]
    reports = on_all_cores(lambda case: case[0].fit(case[1]), cases)
    header("Set", "Pairs", "Seed 0", "Verdict")
    for (data, pairs), report in zip(cases, reports, strict=True):
        row(data.name, pairs, report["precision"], report["verdict"])
    data = task("wiki-es-en")
    report = data.fit(25)
    test = pair_file(data.test)
    plain = cli("eval", report["output"], data.source, data.target, "--pairs", test, "--space", "target")
    row(f"{data.name}, against the untouched target", 25, 100 * plain["p_at_1"], report["verdict"])


def supervised() -> None:
    header("Set", "Procrustes with all pairs", "The same, reversed")
    for data in map(task, SETS):
        both = on_all_cores(lambda one: one.fit(len(one.train), "--method", "procrustes"), (data, data.reversed()))
        row(data.name, *(report["precision"] for report in both))


def ablation() -> None:
    """What MMD contributes: the race with and without its MMD branch, and that branch with and without MMD."""
    stages = cli("recipe")["recipe"]["stages"]

    def racing(branches: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
        return [stage | {"branches": branches} if stage["stage"] == "race" else stage for stage in stages]

    first, *others = next(stage["branches"] for stage in stages if stage["stage"] == "race")
    without = [stage for stage in first if stage["stage"] != "match"]
    variants = {"Race without MMD": [without, *others], "MMD branch alone": [first], "That, less MMD": [without]}
    header("Set", *variants)
    for name in SETS:
        recipes = [recipe_file(racing(branches)) for branches in variants.values()]
        scores = [over_seeds(task(name), "--recipe", recipe) for recipe in recipes]
        row(name, *(f"{median(five):.1f} / {min(five):.1f}" for five in scores))


if __name__ == "__main__":
    run_parts(__doc__, auto, methods, robustness, supervised, ablation)
