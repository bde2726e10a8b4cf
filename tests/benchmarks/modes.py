"""How many pairs it takes to reach the right mode: answers to the verdict's questions, against random pairs."""

from dataclasses import replace
from statistics import mean
from typing import Any

import numpy as np
import sets
from harness import DATA, Task, header, on_all_cores, read_pairs, row, run_parts

MOST_PAIRS = 8


def pairs_needed(data: Task, seed: int, asks: bool) -> tuple[int, bool]:
    """Adds one pair at a time for as long as there are rivals. Also returns whether the mode left is the right one."""
    partners = dict(data.train + data.test)
    unused = [str(label) for label in np.random.default_rng(seed).permutation(list(partners))]
    given = replace(data, train=[])
    while (report := given.fit(len(given.train), "--seed", seed))["modes"] > 1 and len(given.train) < MOST_PAIRS:
        label = report["questions"][0] if asks else unused.pop()
        given = replace(given, train=[*given.train, (label, partners[label])])
    return len(given.train), report["foscttm"] < data.fit(100, "--method", "procrustes")["foscttm"] + 0.03


def answers() -> None:
    shapes = [
        sets.turned(name, sets.SHAPES[name], 0.05, True, count=1000) for name in ("moons", "triangle", "square", "star")
    ]
    header("Set", "Answers: mean; right of 5 seeds", "Random pairs")
    for data in (*shapes, sets.equal_cells()):
        runs = on_all_cores(
            lambda case: pairs_needed(*case), [(data, seed, asks) for asks in (True, False) for seed in range(5)]
        )
        halves = (runs[:5], runs[5:])
        row(
            data.name,
            *(f"{mean(count for count, _ in half):.1f}; {sum(right for _, right in half)}" for half in halves),
        )


def square() -> None:
    folder = DATA / "square"
    data = Task("square", folder / "source.npy", folder / "target.npy", read_pairs(folder / "pairs.txt"), [])
    truth = np.load(data.source) @ np.load(folder / "turn.npy")

    def distance(report: Any) -> str:
        mapped = np.array(list(sets.applied(report["output"], data.source).values()))
        return f"{np.sqrt(np.square(mapped - truth).sum(axis=1).mean()):.3f}"

    header("Pairs", "Seed", "Verdict", "Modes", "Root mean square distance from the true turn")
    for pairs in (0, 2):
        for seed in range(5):
            report = data.fit(pairs, "--seed", seed)
            row(pairs, seed, report["verdict"], report["modes"], distance(report))


if __name__ == "__main__":
    run_parts(__doc__, answers, square)
