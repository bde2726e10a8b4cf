"""The figures of docs/compare.md: compare beside the textbook test, mmd --permutations, and beside alibi-detect."""

import os
import subprocess
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness import CLI, DATA, Vectors, cli, header, row, run_parts, scratch
from numpy.typing import NDArray

DRAWS = int(os.environ.get("DRAWS", "200"))
FILES = [scratch("a.npy"), scratch("b.npy")]
Draw = Callable[[np.random.Generator], tuple[Vectors, Vectors]]


@cache
def abstracts(model: str = "minilm") -> Vectors:
    vectors: Vectors = np.load(DATA / f"search-scifact/{model}-docs.npy").astype("f4")
    return vectors


@cache
def words() -> Vectors:
    vectors: Vectors = np.load(DATA / "parl-en-fr/en.npy").astype("f4")
    return vectors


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


def in_families(rng: np.random.Generator, noise: float) -> tuple[Vectors, Vectors]:
    """Each side has 150 rows of its own, each about four times, with noise of that length."""
    a, b = (np.repeat(side, rng.geometric(0.25, 150), axis=0) for side in halves(abstracts(), rng, 150, 150))
    blur = noise / np.sqrt(a.shape[1])
    return (a + blur * rng.normal(size=a.shape)).astype("f4"), (b + blur * rng.normal(size=b.shape)).astype("f4")


def false_alarms() -> None:
    header("Two samples of one source", "compare, %", "with a region, %", "mmd, %")
    alarms("500 a side", lambda rng: halves(abstracts(), rng))
    alarms("500 a side, word vectors", lambda rng: halves(words(), rng))
    alarms("Drawn with replacement from 300 rows", lambda rng: halves(abstracts()[rng.integers(300, size=1000)], rng))
    alarms("Each side repeats its own rows", lambda rng: in_families(rng, 0))
    alarms("The same, with cosines of 0.92 in a family", lambda rng: in_families(rng, 0.3))


def uneven_sides() -> None:
    header("Two samples of one source", "compare, %", "with a region, %", "mmd, %")
    alarms("50 and 5,000", lambda rng: halves(abstracts(), rng, 50, 5000), textbook=False)


@cache
def clusters(count: int) -> NDArray[Any]:
    from sklearn.cluster import KMeans

    return np.asarray(KMeans(count, n_init=1, random_state=0).fit_predict(abstracts()))


def cluster_topic(count: int) -> Callable[[np.random.Generator], NDArray[Any]]:
    large = np.flatnonzero(np.bincount(clusters(count)) >= 50)
    return lambda rng: np.flatnonzero(clusters(count) == rng.choice(large))


def near_one_abstract(rng: np.random.Generator) -> NDArray[Any]:
    return np.argsort(-abstracts() @ rng.choice(abstracts()))[:100]


def topics() -> dict[str, Callable[[np.random.Generator], NDArray[Any]]]:
    return {
        "the 100 nearest to one abstract": near_one_abstract,
        "one of 60 k-means clusters": cluster_topic(60),
        "one of 30 k-means clusters": cluster_topic(30),
    }


def with_topic(topic: Callable[[np.random.Generator], NDArray[Any]], new: int) -> Draw:
    """500 rows a side. The second's last rows are from a topic that is otherwise absent."""

    def draw(rng: np.random.Generator) -> tuple[Vectors, Vectors]:
        members = topic(rng)
        a, b = halves(np.delete(abstracts(), members, axis=0), rng, 500, 500 - new)
        return a, np.vstack([b, abstracts()[rng.choice(members, new, replace=False)]])

    return draw


def new_topic() -> None:
    header("25 new rows of 500, from", "compare, %", "with a region, %", "mmd, %")
    for name, topic in topics().items():
        alarms(name, with_topic(topic, 25))


def shifted(direction: Callable[[np.random.Generator], NDArray[Any]]) -> Draw:
    def draw(rng: np.random.Generator) -> tuple[Vectors, Vectors]:
        a, b = halves(abstracts(), rng)
        step = direction(rng)
        return a, b + 0.035 * step / np.linalg.norm(step)

    return draw


def shift() -> None:
    centred = abstracts() - abstracts().mean(axis=0)
    widest = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    header("All rows shifted by 0.035", "compare, %", "with a region, %", "mmd, %")
    alarms("in a random direction", shifted(lambda rng: rng.normal(size=centred.shape[1])))
    alarms("toward one abstract", shifted(lambda rng: rng.choice(centred)))
    alarms("along the first principal axis", shifted(lambda _: widest))


def scores() -> None:
    header("50 new rows of 500, from", "Area under the ROC curve")
    table = scratch("scores.csv")
    for name, topic in topics().items():
        areas = []
        for seed in range(DRAWS // 4):
            cli("compare", *saved(*with_topic(topic, 50)(np.random.default_rng(seed))), "-o", table, "--threads", 1)
            values = np.loadtxt(table, delimiter=",", skiprows=501, usecols=2)
            areas.append(np.mean(np.sign(values[450:, None] - values[:450]) + 1) / 2)
        row(name, f"{np.mean(areas):.3f}")


def blends(rows: int, seed: int) -> Vectors:
    """Any number of distinct rows that are shaped like the abstracts: each is a blend of three, at length 1."""
    rng = np.random.default_rng(seed)
    mixed: Vectors = sum(weight * abstracts()[rng.integers(5183, size=rows)] for weight in (1, 0.8, 0.6))  # type: ignore[assignment]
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
    """Its MMD test with the defaults, 100 permutations, on one thread."""
    import torch
    from alibi_detect.cd import MMDDrift

    torch.set_num_threads(1)
    header("alibi-detect's rows a side", "Processor seconds")
    start = time.process_time()
    MMDDrift(blends(5000, 0), backend="pytorch", device="cpu").predict(blends(5000, 1))
    row(5000, time.process_time() - start)


def unmatched() -> None:
    identity = scratch("identity")
    np.save(FILES[0], np.eye(384))
    cli("import", FILES[0], "-o", identity)
    header("unmatched: rows a side", "Processor seconds", "Peak memory, MB")
    for rows in (8000, 80_000):
        row(rows, *cost("unmatched", identity, *saved(blends(rows, 0), blends(rows, 1)), "-o", scratch("scores.csv")))


if __name__ == "__main__":
    run_parts(__doc__, false_alarms, uneven_sides, new_topic, shift, scores, speed, alibi, unmatched)
