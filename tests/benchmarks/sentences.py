"""Moving an index from one sentence model to another: top-1 among 5,000 held-out texts. Run embed_glosses.py first."""

import argparse
from pathlib import Path

import numpy as np
from embed_glosses import MOVES, PARTS
from harness import Task, cli, header, on_all_cores, pair_file, row, vector_file


def joined(folder: Path, model: str, **counts: int) -> Path:
    labels = [f"{part}{index}" for part, count in counts.items() for index in range(count)]
    return vector_file(labels, np.vstack([np.load(folder / f"{model}-{part}.npy")[:n] for part, n in counts.items()]))


def outcome(folder: Path, old: str, new: str, method: str, pairs: int) -> str:
    source = joined(folder, old, source=PARTS["source"], pairs=pairs)
    target = joined(folder, new, target=PARTS["target"], pairs=pairs)
    known = [(f"pairs{index}", f"pairs{index}") for index in range(pairs)]
    report = Task(old, source, target, known, []).fit(pairs, "--method", method)
    held_out = [joined(folder, model, heldout=PARTS["heldout"]) for model in (old, new)]
    test = pair_file([(f"heldout{index}", f"heldout{index}") for index in range(PARTS["heldout"])])
    scores = [
        cli("eval", report["output"], *held_out, "--pairs", test, "--space", space) for space in ("shared", "target")
    ]
    return " / ".join(f"{100 * score['p_at_1']:.1f}" for score in scores) + f", {report['verdict']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    ways = [("procrustes", PARTS["pairs"]), ("auto", 25), ("auto", 0)]
    cells = on_all_cores(lambda case: outcome(folder, *case), [(*move, *way) for move in MOVES for way in ways])
    print("Each cell: in the shared space / against the untouched target, and the verdict.")
    header("From", "To", *(f"{method}, {pairs} pairs" for method, pairs in ways))
    for index, move in enumerate(MOVES):
        row(*move, *cells[len(ways) * index : len(ways) * (index + 1)])


if __name__ == "__main__":
    main()
