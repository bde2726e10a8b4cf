"""How good the maps are: precision@1 by nearest neighbour, or FOSCTTM where only groups correspond."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import median
from typing import Any

import numpy as np
import sets
from harness import Task, cli, header, on_all_cores, pair_file, read_vectors, recipe_file, row, run_parts, scratch, task

SETS = ["wiki-es-en", "wiki-it-en", "parl-en-fr", "novels-en-es"]


@cache
def over_seeds(data: Task, pairs: int, *flags: object, seeds: int = 5) -> list[Any]:
    return on_all_cores(lambda seed: data.fit(pairs, "--seed", seed, *flags), range(seeds))


def summary(data: Task, reports: list[Any]) -> str:
    """The median, and the worst if there are several."""
    scores = [report["foscttm" if data.groups else "precision"] for report in reports]
    shown = [median(scores), max(scores) if data.groups else min(scores)][: len(scores)]
    return " / ".join(f"{score:.{3 if data.groups else 1}f}" for score in shown)


def tabulate(cases: list[tuple[Task, int]]) -> None:
    header("Set", "Pairs", "Median / worst of 5 seeds", "Verdicts")
    for data, pairs in cases:
        reports = over_seeds(data, pairs)
        verdicts = Counter(f"{report['verdict']} by {report['grain']}" for report in reports)
        row(data.name, pairs, summary(data, reports), ", ".join(f"{count} {name}" for name, count in verdicts.items()))


def auto() -> None:
    cases = [(name, 0) for name in SETS] + [("novels-en-es", 5000), ("sample", 25)]
    tabulate([(task(name), pairs) for name, pairs in cases])


def beyond_words() -> None:
    tabulate([(sets.cells(), 0), (sets.cells(), 10), (sets.half("half-es-en"), 0), (sets.tokens(), 0)])


def glosses() -> None:
    tabulate([(sets.glosses(), 0)])


def given_pairs() -> None:
    """Whether auto is ever behind a method that it could have used."""
    names = ("auto", "procrustes", "ridge", "mmd-net")
    cases = [(task("wiki-es-en"), (25, 2500)), (sets.half("half-it-en"), (25, 500)), (sets.cells(), (10, 100))]
    cases += [(sets.digits(view), (25, 500)) for view in ("features", "halves")] + [(sets.abstracts(), (100, 2000))]
    header("Set", "Pairs", *names)
    for data, counts in cases:
        for pairs in counts:
            row(
                data.name, pairs, *(summary(data, over_seeds(data, pairs, "--method", name, seeds=1)) for name in names)
            )


def unmatched() -> None:
    """The area under the ROC curve: the chance that a word without a counterpart scores higher than one with."""
    header("Set", "Area under the curve")
    for data in map(sets.half, ("half-es-en", "half-it-en")):
        table = scratch("unmatched.tsv")
        cli("unmatched", data.fit(0)["output"], data.source, data.target, "-o", table)
        lacking = set(data.source.with_name("unmatched.txt").read_text(encoding="utf-8").split())
        lines = [
            line.split("\t") for line in table.read_text(encoding="utf-8").splitlines() if line.startswith("source")
        ]
        high, low = (
            np.array([float(line[2]) for line in lines if (line[1] in lacking) == kind]) for kind in (True, False)
        )
        row(data.name, f"{np.mean(high[:, None] > low):.2f}")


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


def without_mmd(stages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    kept = []
    for stage in stages:
        branches = [
            rest
            for branch in stage.get("branches", [])
            if branch[0].get("seed-from") != "mmd"
            and "mmd" not in branch[0].get("label", "")
            and (rest := without_mmd(branch))
        ]
        if branches or ("branches" not in stage and stage["stage"] not in ("match", "modes")):
            kept.append(stage | {"branches": branches} if branches else stage)
    return kept


def ablation() -> None:
    """The plan that auto makes for each set, with and without the stages that minimise MMD."""
    cases = [(task("wiki-es-en"), 0), (sets.cells(), 0), (sets.cells(), 10)]
    cases += [(sets.turned("square", sets.SHAPES["square"], 0.05, True), 2)]
    header("Set", "Pairs", "auto", "Without MMD")
    for data, pairs in cases:
        reports = over_seeds(data, pairs)
        plan = cli("info", reports[0]["output"])["recipe"]
        recipe = recipe_file(without_mmd(plan["stages"]))
        others = over_seeds(data, pairs, "--recipe", recipe, "--row-order", plan["row-order"])
        row(data.name, pairs, summary(data, reports), summary(data, others))


if __name__ == "__main__":
    run_parts(__doc__, auto, beyond_words, glosses, given_pairs, unmatched, methods, robustness, supervised, ablation)
