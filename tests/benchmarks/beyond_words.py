"""auto beside doing nothing and the textbook methods, on views, batches, spectra and generated hard cases."""

import csv
import itertools
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import DATA, cli, header, on_all_cores, pair_file, row, run_parts, scratch
from sets import Array, unit

sys.path.append(str(DATA.parent / "tools"))
import hard_cases
import score_batches
import textbook


def saved(rows: Array) -> Path:
    path = scratch("rows.npy")
    np.save(path, rows.astype("f4"))
    return path


class Fit:
    """auto on two arrays, with no options but the seed."""

    def __init__(self, x: Array, y: Array, pairs: Any = (), seed: int = 0) -> None:
        self.sides = saved(x), saved(y)
        known = ["--pairs", pair_file([(str(a), str(b)) for a, b in pairs])] if len(pairs) else []
        self.report = cli("fit", *self.sides, "-o", scratch("map"), "--threads", 1, "--seed", seed, *known)
        self.verdict: str = self.report["verdict"]
        self.winner: str = next(one["name"] for one in self.report["candidates"] if one["chosen"])

    def applied(self, side: int = 0, *flags: str) -> Any:
        path = scratch("applied.npy")
        cli("apply", self.report["output"], self.sides[side], "-o", path, "--threads", 1, *flags)
        return np.load(path)

    def shared(self) -> tuple[Array, Array]:
        return self.applied(0, "--shared", "source"), self.applied(1, "--shared", "target")


def foscttm(a: Array, b: Array) -> float:
    cosines = unit(a.astype("f8")) @ unit(b.astype("f8")).T
    own = np.diag(cosines)
    return float(np.mean(cosines > own[:, None]) + np.mean(cosines > own)) / 2


def view_pairs() -> Iterator[tuple[str, Array, Array]]:
    digits, tea = (np.load(DATA / f"views/{name}.npz") for name in ("digits", "cells-tea"))
    for a, b in itertools.combinations([name for name in digits.files if name != "kind"], 2):
        yield f"{a} to {b}", digits[a], digits[b]
    yield "cells-tea", tea["atac"], tea["rna"]


def against_cca(name: str, x: Array, y: Array, count: int, seed: int = 0) -> tuple[str, float, float, Fit]:
    """On rows that were not pairs. The textbook's figure is the best of its nine, in hindsight."""
    order = np.random.default_rng([seed, count, *name.encode()]).permutation(len(x))
    x, y, rest = x[order], y[order], slice(count, count + 1500)
    fit = Fit(x, y, np.c_[:count, :count])
    best = min(foscttm(a[rest], b[rest]) for a, b in textbook.every_cca(x, y, np.arange(count)))
    return name, foscttm(*(side[rest] for side in fit.shared())), best, fit


def views(counts: tuple[int, ...] = (25, 100, 500), seed: int = 0) -> None:
    header("Pairs", "Ahead of the best CCA", "Within the goal", "Median ratio", "Worst", "aligned under 0.15", "failed")
    for count in counts:
        runs = on_all_cores(lambda case: against_cca(*case), [(*case, count, seed) for case in view_pairs()])
        allowed = 1.25 if count < 100 else 1.1
        name, ours, best, _ = max(runs, key=lambda run: run[1] - allowed * run[2])
        good = [fit.verdict for _, score, _, fit in runs if score < 0.15]
        row(
            count,
            f"{sum(ours < best for _, ours, best, _ in runs)} of {len(runs)}",
            sum(ours <= allowed * best + 0.005 for _, ours, best, _ in runs),
            f"{median((ours + 1e-4) / (best + 1e-4) for _, ours, best, _ in runs):.2f}",
            f"{name}, {ours:.3f} against {best:.3f}",
            f"{good.count('aligned')} of {len(good)}",
            sum(fit.verdict == "failed" for *_, fit in runs),
        )


def vote(x: Array, y: Array, of_x: Array, of_y: Array) -> float:
    """In percent, over the source rows whose kind the target has."""
    known, (kinds, codes) = np.isin(of_x, of_y), np.unique(of_y, return_inverse=True)
    votes = codes[score_batches.nearest(x[known] - y.mean(axis=0), y - y.mean(axis=0), 15)]
    return 100 * float(np.mean(kinds[[np.bincount(each).argmax() for each in votes]] == of_x[known]))


def harmony(x: Array, batches: Array) -> Any:
    import harmonypy
    import pandas as pd

    rows = np.asarray(harmonypy.run_harmony(x, pd.DataFrame({"batch": batches}), "batch", verbose=False).Z_corr)
    return rows if len(rows) == len(x) else rows.T


@cache
def table(name: str) -> Any:
    return score_batches.read(str(DATA / f"batches/{name}.csv"))


def two_batches(x: Array, batches: Array, kinds: Array, a: str, b: str) -> tuple[Fit, list[float]]:
    """The votes after doing nothing, Harmony and auto. Without a common kind: the share of the distance left."""
    first, second = batches == a, batches == b
    fit = Fit(x[first], x[second])
    if not np.isin(kinds[first], kinds[second]).any():
        apart = [np.linalg.norm(rows.mean(axis=0) - x[second].mean(axis=0)) for rows in (fit.applied(), x[first])]
        return fit, [float(apart[0] / apart[1])]
    joint = harmony(np.r_[x[first], x[second]], np.r_[batches[first], batches[second]])
    sides = (x[first], x[second]), (joint[: first.sum()], joint[first.sum() :]), (fit.applied(), x[second])
    return fit, [vote(*both, kinds[first], kinds[second]) for both in sides]


def batches() -> None:
    header("Table", "Ordered pairs", "Nothing", "Harmony", "auto", "Worst against its peer", "Same features")
    for name in ("cell-lines", "pbmc", "cytof", "gas", "photos", "plates"):
        cases = [(*table(name), a, b) for a, b in itertools.permutations(np.unique(table(name)[1]), 2)]
        runs = on_all_cores(lambda case: two_batches(*case), cases)
        scores = np.array([score for _, score in runs if len(score) == 3])
        peer = scores[:, 1 if name in ("cell-lines", "pbmc", "cytof") else 0]
        same = sum(fit.report["features"] == "same" for fit, _ in runs)
        row(name, len(runs), *scores.mean(axis=0).tolist(), f"{min(scores[:, 2] - peer):+.1f}", same)
        for fit, score in runs:
            if len(score) == 1:
                row(f"{name}, no common kind", 1, "", "", f"{score[0]:.0%} of the distance left, {fit.verdict}", "", "")


def spectra() -> None:
    data = np.load(DATA / "views/spectra-tablet.npz")
    x, y = (data[name].astype("f8") for name in ("first", "second"))
    fit = Fit(x, y, np.c_[:30, :30])
    header("Nothing", "A shift", "Textbook ridge", "auto", "Verdict")
    maps = x, x + (y - x)[:30].mean(axis=0), textbook.residual_ridge(x, y, np.arange(30)), fit.applied()
    row(*(f"{np.sqrt(np.square(rows - y)[30:].mean()):.4f}" for rows in maps), f"{fit.verdict}, {fit.winner}")


def confidences(fit: Fit, kinds: Array) -> Array:
    metadata, output = scratch("kinds.csv"), scratch("transfer.csv")
    metadata.write_text("kind\n" + "".join(f"k{kind}\n" for kind in kinds), encoding="utf-8")
    cli("transfer", fit.report["output"], *fit.sides, "--target-metadata", metadata, "--column", "kind", "-o", output)
    return np.array([float(line["confidence"]) for line in csv.DictReader(output.read_text("utf-8").splitlines())])


def hard_case(name: str, seed: int) -> str:
    case = getattr(hard_cases, name)(np.random.default_rng(seed))
    fit = Fit(case["x"], case["y"], case["pairs"])
    if name == "new_kind":
        stated, new = confidences(fit, case["y_kind"]), case["x_kind"] == 5
        return f"{stated[new].mean():.2f} and {stated[~new].mean():.2f}"
    if "x_kind" in case:
        return f"{vote(fit.applied(), case['y'], case['x_kind'], case['y_kind']):.0f}"
    if "partner" not in case:
        return fit.verdict
    rows = np.setdiff1d(np.flatnonzero(case["partner"] >= 0), case["pairs"][:, 0])
    rows, (a, b) = rows[:: 1 + len(rows) // 2000], fit.shared()
    return f"{100 * np.mean((a[rows] @ unit(b).T).argmax(axis=1) == case['partner'][rows]):.0f}"


def generated() -> None:
    """Precision@1, or the vote on kinds, or the verdict, or the confidence for the new kind and the others."""
    header("Case", "Each seed")
    seeds = {"sorted_by_kind": 3, "unequal_shares": 3, "bent": 3, "partly_shared": 10, "new_kind": 3}
    for name, count in (seeds | {"unrelated_counts": 6, "unrelated_with_outliers": 6}).items():
        row(name, ", ".join(on_all_cores(lambda case: hard_case(*case), [(name, seed) for seed in range(count)])))


if __name__ == "__main__":
    run_parts(__doc__, views, batches, spectra, generated)
