"""The window under Xvfb, with no graphics card. Leave the machine idle meanwhile."""

import json
import subprocess
from statistics import median
from typing import Any

import numpy as np
from harness import BUILD, cli, header, pair_file, read_vectors, row, run_parts, scratch, task, vector_file


def window(*arguments: object) -> Any:
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", BUILD / "tests/bench_window", *arguments]
    return json.loads(subprocess.check_output(list(map(str, command))))


def large() -> None:
    """The sample's first 64 columns, with blurred copies of each side after its own rows."""
    data, draw = task("sample"), np.random.default_rng(0)
    sides = []
    for path in (data.source, data.target):
        labels, own = read_vectors(path)
        vectors = np.resize(own[:, :64], (500_000, 64))
        vectors[len(own) :] += 0.3 * own.std() * draw.standard_normal(vectors[len(own) :].shape, dtype=np.float32)
        sides.append(vector_file(labels + [f"#{number}" for number in range(len(own), len(vectors))], vectors))
    report = window("large", *sides, pair_file(data.test))
    header("On screen after, s", "Frames a second: six zoom levels, then 3-D")
    row(report["on_screen"], ", ".join(f"{rate:.0f}" for rate in report["frames"]))
    header(*(f"Longest block while {name}, ms" for name in report["blocks"]))
    row(*(1000 * seconds for seconds in report["blocks"].values()))


def watched() -> None:
    data = task("parl-en-fr")
    header("Command line, s", "Watched, s", "Longer by", "Longest block, ms")
    runs = []
    for _ in range(3):
        alone = cli("fit", data.source, data.target, "-o", scratch("map"))["seconds"]
        report = window("watched", data.source, data.target, pair_file(data.test))
        runs.append(report["seconds"] / alone - 1)
        row(alone, report["seconds"], f"{runs[-1]:.0%}", 1000 * report["longest_block"])
    row("Median", "", f"{median(runs):.0%}", "")


def memory() -> None:
    sizes = window("memory")
    header(*(f"Runs {first + 1} to {first + 10}, median MB" for first in range(0, 50, 10)))
    row(*(median(sizes[first : first + 10]) for first in range(0, 50, 10)))


if __name__ == "__main__":
    run_parts(__doc__, large, watched, memory)
