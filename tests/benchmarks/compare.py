"""The figures of compare, beside the textbook test, mmd --permutations, and beside alibi-detect.

DRAWS is the number of draws for each figure, and SETS names the vectors that they are drawn from, with commas.
"""

import os
import subprocess
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import CLI, DATA, Vectors, cli, header, row, run_parts, scratch
from numpy.typing import NDArray

DRAWS = int(os.environ.get("DRAWS", "200"))
SETS = os.environ.get("SETS", "minilm,mpnet,e5,words,cells").split(",")
FILES = [scratch("a.npy"), scratch("b.npy")]
RESULTS = "compare, %", "with a region, %", "mmd, %"
Draw = Callable[[np.random.Generator], tuple[Vectors, Vectors]]
Pick = Callable[[np.random.Generator], NDArray[Any]]


@cache
def vectors(name: str) -> Vectors:
    """About 5,000 word vectors, cells, or abstracts as a model embeds them."""
    if name == "words":
        rows = np.load(DATA / "parl-en-fr/en.npy")[:5183]
    elif name == "cells":
        rows = np.load(DATA / "views/cells-tea.npz")["rna"]
    else:
        rows = np.load(DATA / f"search-scifact/{name}-docs.npy")
    return np.asarray(rows, dtype="f4")


def saved(*sides: Vectors) -> list[Path]:
    for path, side in zip(FILES, sides, strict=True):
        np.save(path, side.astype("f4"))
    return FILES


def alarms(title: str, draw: Draw, textbook: bool = True) -> None:
    """The share of draws in which each test says that the sides differ, and in which compare names a region."""
    found = []
    for seed in range(DRAWS):
        files = saved(*draw(np.random.default_rng(seed)))
        ours = cli("compare", *files, "--seed", seed, "--threads", 1)
        theirs = (
            textbook and cli("mmd", *files, "--permutations", 199, "--seed", seed, "--threads", 1)["p_value"] <= 0.05
        )
        found.append([ours["different"], bool(ours["regions"]), theirs])
    shares = 100 * np.mean(found, axis=0)
    row(title, float(shares[0]), float(shares[1]), float(shares[2]) if textbook else "not run")


def halves(rows: Vectors, rng: np.random.Generator, first: int = 500, second: int = 500) -> tuple[Vectors, Vectors]:
    order = rng.permutation(len(rows))
    return rows[order[:first]], rows[order[first : first + second]]


def in_families(rows: Vectors, noise: float, rng: np.random.Generator) -> tuple[Vectors, Vectors]:
    """Each side has 150 rows of its own, each about four times, with noise of that share of the rows' spread."""
    a, b = (np.repeat(side, rng.geometric(0.25, 150), axis=0) for side in halves(rows, rng, 150, 150))
    blur = noise * np.sqrt(a.var(axis=0).mean())
    return (a + blur * rng.normal(size=a.shape)).astype("f4"), (b + blur * rng.normal(size=b.shape)).astype("f4")


def with_replacement(rows: Vectors, rng: np.random.Generator) -> tuple[Vectors, Vectors]:
    return halves(rows[rng.integers(300, size=1000)], rng)


def false_alarms() -> None:
    header("Two samples of one source", *RESULTS)
    for name in SETS:
        alarms(f"{name}, 500 a side", partial(halves, vectors(name)), textbook=False)


def calibration() -> None:
    """Enough draws to show a small error, which few rows, dimensions and permutations make affordable."""
    rows = vectors("minilm") - vectors("minilm").mean(axis=0)
    rows = rows @ np.linalg.eigh(rows.T @ rows)[1][:, -32:]
    rng = np.random.default_rng(777)
    header("Rows", "Draws", "p ≤ 0.01, %", "p ≤ 0.05, %", "p ≤ 0.2, %")
    for first, second, draws in ((100, 100, 3000), (10, 400, 1500)):
        found = [
            cli("compare", *saved(*halves(rows, rng, first, second)), "--seed", seed, "--permutations", 199)["p_value"]
            for seed in range(draws)
        ]
        row(f"{first} and {second}", draws, *(100 * np.mean(np.array(found) <= level) for level in (0.01, 0.05, 0.2)))


def repeats() -> None:
    header("Two samples of one source", *RESULTS)
    for name in SETS:
        rows = vectors(name)
        alarms(f"{name}, drawn with replacement from 300 rows", partial(with_replacement, rows), textbook=False)
        alarms(f"{name}, each side repeats its own rows", partial(in_families, rows, 0), textbook=False)
        alarms(f"{name}, the same with noise", partial(in_families, rows, 0.3), textbook=False)


def uneven_sides() -> None:
    header("Two samples of one source", *RESULTS)
    for name in SETS:
        alarms(f"{name}, 50 and 5,000", partial(halves, vectors(name), first=50, second=5000), textbook=False)


def cluster_topic(rows: Vectors, count: int) -> Pick:
    from sklearn.cluster import KMeans

    clusters = KMeans(count, n_init=1, random_state=0).fit_predict(rows)
    large = np.flatnonzero(np.bincount(clusters) >= 50)
    return lambda rng: np.flatnonzero(clusters == rng.choice(large))


def topics(rows: Vectors) -> dict[str, Pick]:
    unit = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    return {
        "one of 60 k-means clusters": cluster_topic(rows, 60),
        "one of 30 k-means clusters": cluster_topic(rows, 30),
        "the 100 nearest to one row": lambda rng: np.argsort(-unit @ rng.choice(unit))[:100],
    }


def with_topic(rows: Vectors, topic: Pick, new: int, rng: np.random.Generator) -> tuple[Vectors, Vectors]:
    """500 rows a side. The second's last rows are from a topic that is otherwise absent."""
    members = topic(rng)
    a, b = halves(np.delete(rows, members, axis=0), rng, 500, 500 - new)
    return a, np.vstack([b, rows[rng.choice(members, new, replace=False)]])


def new_topic() -> None:
    header("25 new rows of 500, from", *RESULTS)
    for name in SETS:
        for title, topic in topics(vectors(name)).items():
            alarms(f"{name}, {title}", partial(with_topic, vectors(name), topic, 25))


def shifted(rows: Vectors, direction: Pick, rng: np.random.Generator) -> tuple[Vectors, Vectors]:
    a, b = halves(rows, rng)
    step = direction(rng)
    return a, b + 0.04 * np.sqrt(rows.var(axis=0).sum()) * step / np.linalg.norm(step)


def directions(rows: Vectors) -> dict[str, Pick]:
    centred = rows - rows.mean(axis=0)
    widest = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    return {
        "in a random direction": lambda rng: rng.normal(size=rows.shape[1]),
        "toward one row": lambda rng: rng.choice(centred),
        "along the first principal axis": lambda _: widest,
    }


def shift() -> None:
    header("All rows shifted by 4% of their spread", *RESULTS)
    for name in SETS:
        for title, direction in directions(vectors(name)).items():
            alarms(f"{name}, {title}", partial(shifted, vectors(name), direction))


def scores() -> None:
    header("50 new rows of 500, from", "Area under the ROC curve")
    table = scratch("scores.csv")
    for name in SETS:
        for title, topic in topics(vectors(name)).items():
            areas = []
            for seed in range(DRAWS):
                sides = with_topic(vectors(name), topic, 50, np.random.default_rng(seed))
                cli("compare", *saved(*sides), "-o", table, "--threads", 1)
                values = np.loadtxt(table, delimiter=",", skiprows=501, usecols=2)
                areas.append(np.mean(np.sign(values[450:, None] - values[:450]) + 1) / 2)
            row(f"{name}, {title}", f"{np.mean(areas):.3f}")


def blends(rows: int, seed: int) -> Vectors:
    """Any number of distinct rows that are shaped like the abstracts: each is a blend of three, at length 1."""
    rng = np.random.default_rng(seed)
    mixed: Vectors = sum(weight * vectors("minilm")[rng.integers(5183, size=rows)] for weight in (1, 0.8, 0.6))  # type: ignore[assignment]
    mixed /= np.linalg.norm(mixed, axis=1, keepdims=True)
    return mixed


def cost(*arguments: object) -> tuple[float, float]:
    """One command's seconds of processor time on one thread, and its peak memory in MB."""
    command = ["/usr/bin/time", "-f", "%U %S %M", str(CLI), *map(str, arguments), "--quiet", "--threads", "1"]
    user, system, kilobytes = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    return float(user) + float(system), float(kilobytes) * 1024 / 1e6


def speed() -> None:
    header("Rows a side", "Processor seconds", "Peak memory, MB", "Vectors, MB")
    for rows in (5000, 20_000, 200_000):
        row(rows, *cost("compare", *saved(blends(rows, 0), blends(rows, 1))), 2 * rows * 384 * 4 / 1e6)


def alibi() -> None:
    """Its MMD test on one thread. The default of 100 permutations takes minutes, so it is extrapolated from fewer."""
    import torch
    from alibi_detect.cd import MMDDrift

    torch.set_num_threads(1)
    a, b = blends(5000, 0), blends(5000, 1)
    header("alibi-detect's permutations, 5,000 rows a side", "Processor seconds")
    seconds = {}
    for permutations in (2, 12):
        start = time.process_time()
        MMDDrift(a, backend="pytorch", device="cpu", n_permutations=permutations).predict(b)
        seconds[permutations] = time.process_time() - start
        row(permutations, seconds[permutations])
    row("100, extrapolated", seconds[2] + 98 * (seconds[12] - seconds[2]) / 10)


def unmatched() -> None:
    identity = scratch("identity")
    np.save(FILES[0], np.eye(384))
    cli("import", FILES[0], "-o", identity)
    header("unmatched: rows a side", "Processor seconds", "Peak memory, MB")
    for rows in (8000, 80_000):
        row(rows, *cost("unmatched", identity, *saved(blends(rows, 0), blends(rows, 1)), "-o", scratch("scores.csv")))


if __name__ == "__main__":
    run_parts(
        __doc__, false_alarms, calibration, repeats, uneven_sides, new_topic, shift, scores, speed, alibi, unmatched
    )
