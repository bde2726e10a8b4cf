"""Speed and memory, each beside its peer in the same run and on the same cores. Leave the machine idle meanwhile.

The part vecmap needs the variable VECMAP to name a copy of github.com/artetxem/vecmap.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import (
    BUILD,
    CORES,
    Vectors,
    cli,
    header,
    measured,
    read_vectors,
    row,
    run_parts,
    scratch,
    task,
    vector_file,
)


def engine(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([BUILD / "tests/bench_engine", *map(str, arguments)]))


def seconds_of(work: Callable[[], object], runs: int = 5) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def unit_rows(path: Path) -> Vectors:
    vectors = read_vectors(path)[1]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def saved(vectors: Vectors) -> Path:
    return vector_file([str(index) for index in range(len(vectors))], vectors)


def torch_mmd(x: Any, y: Any) -> Any:
    """The unbiased estimate with Hamilton's kernel at scale 1, as one would write it."""

    def mean_kernel(a: Any, b: Any) -> Any:
        squares = ((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T).clamp_min(0)
        values: Any = sum((squares * (-0.5 / sigma**2)).exp() for sigma in np.logspace(-2, 2, 11))
        return (values.sum() - values.trace()) / (len(a) * (len(a) - 1)) if a is b else values.mean()

    return mean_kernel(x, x) + mean_kernel(y, y) - 2 * mean_kernel(x, y)


def mmd_row(name: str) -> None:
    import torch

    x, y = (unit_rows(path)[:1280] for path in (task(name).source, task(name).target))

    def peer(precision: Any) -> tuple[float, Any]:
        moving: Any = torch.tensor(x, dtype=precision, requires_grad=True)
        value = torch_mmd(moving, torch.tensor(y, dtype=precision))
        value.backward()
        return value.item(), moving.grad.numpy()

    gradient = scratch("gradient.npy")
    reports = [cli("mmd", saved(x), saved(y), "--scale", 1, "--gradient", gradient, "--repeat", 50) for _ in range(5)]
    ours = median(report["seconds"] for report in reports) / 50
    products = engine("products", *x.shape)
    theirs = seconds_of(lambda: peer(torch.float32), 15)
    value, exact = peer(torch.float64)
    error = max(abs(reports[0]["mmd2"] / value - 1), np.linalg.norm(np.load(gradient) - exact) / np.linalg.norm(exact))
    row(x.shape[1], 1000 * ours, 1000 * theirs, f"{theirs / ours:.1f}×", 1000 * products, f"{error:.0e}")


def mmd() -> None:
    header("Dimensions", "Ours, ms", "PyTorch, ms", "Ratio", "Our products alone, ms", "Error against float64")
    mmd_row("parl-en-fr")
    mmd_row("wiki-es-en")


def landscape() -> None:
    import torch

    ours = engine("landscape")
    x, y = torch.rand(2000, 2), torch.rand(2000, 2)
    # A turn changes only the cross term, which is one of the three.
    theirs = 360 * seconds_of(lambda: torch_mmd(x, y)) / 3
    header("Coarse, ms", "All 360 angles, ms", "PyTorch, extrapolated from 5 angles, s", "Ratio")
    row(1000 * ours["coarse"], 1000 * ours["full"], theirs, f"{theirs / ours['full']:.0f}×")


def retrieval_row(name: str) -> None:
    import faiss

    candidates = unit_rows(task(name).target)
    queries = unit_rows(task(name).source)[:5000]
    answers = scratch("answers.npy")
    ours = engine("retrieval", saved(queries), saved(candidates), answers)
    index = faiss.IndexFlatIP(candidates.shape[1])
    index.add(candidates)
    theirs = seconds_of(lambda: index.search(queries, 10), 3)
    found, wanted = np.load(answers).astype(int), index.search(queries, 10)[1]
    gaps = abs(np.einsum("qd,qkd->qk", queries, candidates[found] - candidates[wanted]))
    size = " × ".join(f"{number:,}" for number in (len(queries), *candidates.shape))
    row(size, 1000 * ours, 1000 * theirs, f"{theirs / ours:.1f}×", int((gaps > 1e-6).sum()))


def retrieval() -> None:
    header("Queries × rows × dimensions", "Ours, ms", "FAISS, ms", "Ratio", "Answers that differ, ties aside")
    retrieval_row("parl-en-fr")
    retrieval_row("wiki-es-en")


def whole_fit(source: Path, target: Path) -> tuple[float, float]:
    return measured("fit", source, target, "-o", scratch("map"))


def as_text(path: Path) -> Path:
    labels, vectors = read_vectors(path)
    lines = (" ".join([label, *map(str, vector)]) for label, vector in zip(labels, vectors, strict=True))
    text = scratch("vectors.vec")
    text.write_text("\n".join([f"{len(vectors)} {vectors.shape[1]}", *lines, ""]), encoding="utf-8")
    return text


def vecmap_row(name: str, timed_rounds: int | None) -> None:
    # Its own rule for stopping needs 50 rounds without gain at each of five rates of dropout.
    fewest_rounds = 255
    sides = [as_text(task(name).source), as_text(task(name).target)]
    ours = median(whole_fit(*sides)[0] for _ in range(3))
    script = Path(os.environ["VECMAP"]) / "map_embeddings.py"
    command: list[str | Path] = [
        sys.executable,
        script,
        "--unsupervised",
        "-v",
        *sides,
        scratch("source"),
        scratch("target"),
    ]
    start = time.perf_counter()
    ends = []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as peer:
        for line in peer.stderr or []:
            if line.startswith("ITERATION"):
                ends.append(time.perf_counter() - start)
            if len(ends) == timed_rounds:
                peer.terminate()
                break
    theirs, how = time.perf_counter() - start, f"{len(ends)} rounds"
    if timed_rounds:
        theirs += (fewest_rounds - timed_rounds) * float(np.diff(ends).min())
        how = f"extrapolated from {timed_rounds} rounds to {fewest_rounds}"
    row(name, ours, f"{theirs:.0f} ({how})", f"{theirs / ours:.0f}×")


def vecmap() -> None:
    header("Set", "Our whole fit, s", "VecMap, s", "Ratio")
    vecmap_row("wiki-es-en", None)
    vecmap_row("parl-en-fr", 4)


def scale() -> None:
    """parl-en-fr, with nine blurred copies of each side after its own rows."""
    data = task("parl-en-fr")
    draw = np.random.default_rng(0)
    header("Rows a side", "Seconds", "Peak memory, MB", "The two matrices, MB")
    for copies in (1, 10):
        sides = []
        for path in (data.source, data.target):
            vectors = np.tile(unit_rows(path), (copies, 1))
            vectors[20000:] += 0.03 * draw.standard_normal(vectors[20000:].shape, dtype=np.float32)
            sides.append(saved(vectors))
        row(f"{len(vectors):,}", *whole_fit(*sides), 2 * vectors.nbytes / 1e6)


def stopping() -> None:
    header("Set", "Median wait for a stop, ms", "Longest, ms")
    for name in ("sample", "parl-en-fr"):
        waits = engine("stopping", task(name).source, task(name).target)
        row(name, 1000 * median(waits), 1000 * max(waits))


if __name__ == "__main__":
    print(f"On {CORES} cores")
    run_parts(__doc__, mmd, landscape, retrieval, vecmap, scale, stopping)
