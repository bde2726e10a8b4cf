"""The atlas: the neighbours that it keeps beside openTSNE, its growth in processor time, and its window."""

import csv
import resource
import time
from pathlib import Path
from typing import Any

import numpy as np
from harness import CORES, Vectors, cli, header, pair_file, read_vectors, row, run_parts, scratch, task, vector_file
from window import window


def layout(*inputs: Path) -> tuple[Any, float]:
    """The points, and the seconds of the whole command: reading, the search, the layout, the regions and writing."""
    table = scratch("layout.csv")
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    cli("layout", *inputs, "-o", table, "--threads", CORES)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    with table.open(encoding="utf-8") as lines:
        points = np.array([(line["x"], line["y"]) for line in csv.DictReader(lines)], dtype="f4")
    return points, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def fitted_map(name: str) -> Path:
    data, path = task(name), scratch("map")
    cli("fit", data.source, data.target, "--pairs", pair_file(data.train), "-o", path)
    return path


def shared_rows(map_file: Path, source: Path, target: Path) -> Vectors:
    sides = []
    for side, path in (("source", source), ("target", target)):
        cli("apply", map_file, path, "--shared", side, "-o", out := scratch("shared.npy"))
        sides.append(np.load(out))
    rows: Vectors = np.vstack(sides)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows


def kept_neighbours(rows: Vectors, points: Any) -> str:
    """The share of a row's 10 nearest by cosine, of either side, that are among its 10 nearest points. Sampled."""
    kept = []
    for block in np.split(np.random.default_rng(0).choice(len(rows), 4000, replace=False), 20):
        in_space = -rows[block] @ rows.T
        in_plane = np.square(points[block, None] - points).sum(axis=2)
        for own, true, drawn in zip(block, in_space, in_plane, strict=True):
            true[own] = drawn[own] = np.inf
            kept.append(len(set(np.argpartition(true, 10)[:10]) & set(np.argpartition(drawn, 10)[:10])))
    return f"{np.mean(kept) / 10:.3f}"


def neighbours() -> None:
    from openTSNE import TSNE

    data, map_file = task("parl-en-fr"), fitted_map("parl-en-fr")
    rows = shared_rows(map_file, data.source, data.target)
    header("Both sides of parl-en-fr", "Neighbours kept", "Seconds", "Share of openTSNE's")
    points, ours = layout(map_file, data.source, data.target)
    start = time.process_time()
    peer = np.asarray(TSNE(metric="cosine", n_jobs=CORES, random_state=0).fit(rows))
    theirs = time.process_time() - start
    row("Alignscope", kept_neighbours(rows, points), ours, f"{ours / theirs:.2f}")
    row("openTSNE", kept_neighbours(rows, peer), theirs, 1)


def enlarged_sample(rows: int) -> list[Path]:
    """Half of the rows for each side: the sample's first ones, and beyond its 8,000 blurred copies of them."""
    data, draw, sides = task("sample"), np.random.default_rng(0), []
    for path in (data.source, data.target):
        own = read_vectors(path)[1]
        vectors = np.resize(own, (rows // 2, own.shape[1]))
        vectors[len(own) :] += 0.3 * own.std() * draw.standard_normal(vectors[len(own) :].shape, dtype=np.float32)
        sides.append(vector_file([f"#{number}" for number in range(len(vectors))], vectors))
    return sides


def growth() -> None:
    map_file = fitted_map("sample")
    header("Rows of both sides", "Seconds", "Against a tenth of the rows")
    seconds: dict[int, float] = {}
    for rows in (1000, 5000, 10_000, 50_000, 100_000, 500_000, 1_000_000):
        seconds[rows] = layout(map_file, *enlarged_sample(rows))[1]
        row(f"{rows:,}", seconds[rows], seconds[rows] / seconds[rows // 10] if rows // 10 in seconds else "")


def million() -> None:
    """The window under Xvfb. Leave the machine idle, or trust only the processor time."""
    report = window("atlas", *enlarged_sample(1_000_000), fitted_map("sample"))
    header("First picture, s", "Finished, s", "Longest block, ms")
    row(report["first_picture"], report["finished"], 1000 * report["longest_block"])
    header("Frames a second", "At six zoom levels, then hovering")
    for title, key in (("By the clock", "frames"), ("By processor time", "frames_by_processor")):
        row(title, ", ".join(f"{rate:.0f}" for rate in report[key]))


if __name__ == "__main__":
    run_parts(__doc__, neighbours, growth, million)
