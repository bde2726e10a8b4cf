"""Speed, memory, stops and progress at the widths of current embedding models. Leave the machine idle meanwhile.

The part auto also runs the alignscope-cli that the variable EARLIER names, if any.
"""

import functools
import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import CLI, Task, cli, header, pair_file, row, run_parts, scratch, vector_file

ROWS = 10000
SCIPY = """
import sys, time, numpy as np
from scipy.linalg import orthogonal_procrustes
x, y = (np.load(path) for path in sys.argv[1:])
start = time.process_time()
orthogonal_procrustes(x, y)
print(time.process_time() - start)
"""


@functools.cache
def generated(width: int, rows: int = ROWS) -> Task:
    """100 clusters of uneven size, whose variance falls as 1 / component. Each side has its own noise, rotation and
    order of rows, and row "i" belongs with row "i"."""
    draw = np.random.default_rng(0)

    def normal(count: int) -> Any:
        return draw.standard_normal((count, width), dtype=np.float32)

    points = normal(100)[draw.choice(100, rows, p=draw.dirichlet(np.full(100, 3)))] + 0.7 * normal(rows)
    deviations = np.arange(1, width + 1, dtype=np.float32) ** -0.5
    files = []
    for _ in range(2):
        order = draw.permutation(rows)
        vectors = ((points + 0.2 * normal(rows)) * deviations)[order] @ np.linalg.qr(normal(width))[0]
        files.append(vector_file([str(index) for index in order], vectors))
    pairs = [(str(index), str(index)) for index in range(rows)]
    return Task(f"{rows:,} × {width:,}", files[0], files[1], pairs[: rows // 2], pairs[rows // 2 :][:2000])


@dataclass
class Cost:
    seconds: float
    processor_seconds: float
    megabytes: float
    report: Any


def fit(data: Task, *flags: object, threads: int = 1, program: Path = CLI) -> Cost:
    command = ["/usr/bin/time", "-f", "%e %U %S %M", program, "fit", data.source, data.target, "-o", scratch("map")]
    command += ["--threads", threads, "--json", "--quiet", *flags]
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    seconds, user, system, kilobytes = map(float, done.stderr.split())
    return Cost(seconds, user + system, kilobytes * 1024 / 1e6, json.loads(done.stdout))


def precision(data: Task, cost: Cost, space: str) -> float:
    flags = ["--pairs", pair_file(data.test), "--space", space]
    return float(100 * cli("eval", cost.report["output"], data.source, data.target, *flags)["p_at_1"])


def report(name: str, data: Task, cost: Cost) -> None:
    scores = [precision(data, cost, space) for space in ("shared", "target")]
    row(name, data.name, cost.processor_seconds, cost.seconds, round(cost.megabytes), *scores, cost.report["verdict"])


def cost_header() -> None:
    header("Fit", "Data", "Processor, s", "Clock, s", "Memory, MB", "Precision@1", "In the target's space", "Verdict")


def auto() -> None:
    cost_header()
    if "EARLIER" in os.environ:
        report("The earlier program", generated(768), fit(generated(768), program=Path(os.environ["EARLIER"])))
    for data in map(generated, (768, 3072)):
        report("One thread", data, fit(data))
        report("Two threads", data, fit(data, threads=2))


def widest() -> None:
    cost_header()
    for data in (generated(4096), generated(4096, 200)):
        report("Two threads", data, fit(data, threads=2))


def procrustes() -> None:
    data = generated(1536)
    paired = []
    for path in (data.source, data.target):
        labels = np.loadtxt(path.with_suffix(".vocab"), dtype=int)
        paired.append(scratch("paired.npy"))
        np.save(paired[-1], np.load(path)[np.argsort(labels)[: len(data.train)]])
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    peer = median(
        float(subprocess.check_output([sys.executable, "-c", SCIPY, *paired], env=one_thread)) for _ in range(3)
    )
    flags = ["--method", "procrustes", "--pairs", pair_file(data.train)]
    ours = fit(data, *flags)
    cost_header()
    report("One thread", data, ours)
    report("Two threads", data, fit(data, *flags, threads=2))
    print(f"SciPy's solve alone: {peer:.2f} s. Ours takes {ours.processor_seconds / peer:.1f} times that.")


def interrupted(data: Task, flags: list[object], delay: float) -> tuple[float | None, float]:
    """Interrupts a fit so long after its first report from training. Returns the seconds until its map was on disk,
    or None if it ended first; and its longest silence."""
    command = [CLI, "fit", data.source, data.target, "-o", scratch("map"), "--json", *flags]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        heard: list[float] = []
        for line in run.stderr or []:
            if heard or not line.startswith("Reading"):
                heard.append(time.perf_counter())
            if heard and heard[-1] - heard[0] >= delay:
                break
        asked = time.perf_counter()
        run.send_signal(signal.SIGINT)
        result = json.loads(run.communicate()[0])
        wait = time.perf_counter() - asked
    Path(result["output"]).unlink()
    return wait if result["stopped"] else None, max((b - a for a, b in pairwise([*heard, asked])), default=0)


def stopping() -> None:
    data = generated(4096)
    header("Method", "Stops", "Median wait, s", "Longest wait, s", "Longest silence, s")
    with_pairs: list[object] = ["--pairs", pair_file(data.train)]
    for method, flags in (("auto", []), ("procrustes", with_pairs)):
        runs = [interrupted(data, ["--method", method, *flags], delay) for delay in (0, 2, 5, 9, 14, 20, 35)]
        waits = [wait for wait, _ in runs if wait is not None]
        row(method, len(waits), median(waits), max(waits), max(silence for _, silence in runs))


if __name__ == "__main__":
    run_parts(__doc__, auto, procrustes, widest, stopping)
