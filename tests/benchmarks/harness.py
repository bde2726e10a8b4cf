"""What the benchmarks share: the data sets, and running the command line on them."""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ALIGNSCOPE_BUILD", ROOT / "build"))
CLI = BUILD / "bin/alignscope-cli"
DATA = ROOT.parent / "shared/data"
CORES = len(os.sched_getaffinity(0))
SCRATCH = tempfile.TemporaryDirectory()

Pairs = list[tuple[str, str]]
Vectors = NDArray[np.float32]
Item = TypeVar("Item")
Result = TypeVar("Result")


def scratch(name: str) -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH.name)) / name


def cli(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([CLI, *map(str, arguments), "--json", "--quiet"]))


def measured(*arguments: object) -> tuple[float, float]:
    """One command's seconds, and its peak memory in MB."""
    # Through GNU time, because a child of ours would count the memory that it inherits.
    command = ["/usr/bin/time", "-f", "%e %M", str(CLI), *map(str, arguments), "--quiet"]
    seconds, kilobytes = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    return float(seconds), float(kilobytes) * 1024 / 1e6


def read_pairs(path: Path) -> Pairs:
    return [(words[0], words[1]) for words in map(str.split, path.read_text(encoding="utf-8").splitlines())]


def pair_file(pairs: Pairs) -> Path:
    path = scratch("pairs.txt")
    path.write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
    return path


def read_vectors(path: Path) -> tuple[list[str], Vectors]:
    if path.suffix == ".npy":
        return path.with_suffix(".vocab").read_text(encoding="utf-8").split("\n")[:-1], np.load(path).astype("f4")
    rows = [line.rstrip().split(" ") for line in path.read_text(encoding="utf-8").split("\n")[1:-1]]
    return [row[0] for row in rows], np.array([row[1:] for row in rows], dtype="f4")


def vector_file(labels: list[str], vectors: NDArray[Any]) -> Path:
    path = scratch("vectors.npy")
    np.save(path, vectors.astype("f4"))
    path.with_suffix(".vocab").write_text("".join(f"{label}\n" for label in labels), encoding="utf-8")
    return path


def recipe_file(stages: list[dict[str, Any]]) -> Path:
    path = scratch("recipe.json")
    path.write_text(json.dumps({"stages": stages}), encoding="utf-8")
    return path


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    source: Path
    target: Path
    train: Pairs
    test: Pairs
    groups: bool = False  # Only groups correspond, so FOSCTTM is the measure.
    scored_on: Sequence[Path] = ()  # Two files that take the place of the sides in the test.

    def reversed(self) -> "Task":
        train, test = ([(b, a) for a, b in pairs] for pairs in (self.train, self.test))
        return Task(f"{self.name}, reversed", self.target, self.source, train, test, self.groups)

    def with_target(self, note: str, labels: list[str], vectors: NDArray[Any]) -> "Task":
        return replace(self, name=f"{self.name}, {note}", target=vector_file(labels, vectors))

    def fit(self, pairs: int, *flags: object) -> Any:
        """On one thread, from the first training pairs. The report gains precision@1 in percent, and FOSCTTM."""
        known = ["--pairs", pair_file(self.train[:pairs])] if pairs else []
        report = cli("fit", self.source, self.target, "-o", scratch("map"), "--threads", 1, *known, *flags)
        scores = {"p_at_1": 0, "foscttm": 0.5}
        if self.test:
            sides = self.scored_on or (self.source, self.target)
            scores = cli("eval", report["output"], *sides, "--pairs", pair_file(self.test), "--threads", 1)
        return report | {"precision": 100 * scores["p_at_1"], "foscttm": scores["foscttm"]}


@cache
def task(name: str) -> Task:
    source, target = {
        "wiki-es-en": ("es.vec", "en.vec"),
        "wiki-it-en": ("it.vec", "en.vec"),
        "parl-en-fr": ("en.npy", "fr.npy"),
        "novels-en-es": ("en.npy", "es.npy"),
        "sample": ("en.npy", "fr.npy"),
    }[name]
    folder = DATA / name
    train = read_pairs(folder / ("seed.txt" if name == "sample" else "train.txt"))
    return Task(name, folder / source, folder / target, train, read_pairs(folder / "test.txt"))


def on_all_cores(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(work, items))


def row(*cells: object) -> None:
    """Prints one row of a Markdown table."""
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def run_parts(description: str | None, *parts: Callable[[], None]) -> None:
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("parts", nargs="+", choices=by_name)
    for name in parser.parse_args().parts:
        by_name[name]()
