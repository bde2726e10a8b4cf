"""The Python package beside its peers, in the same run and on the same cores. Leave the machine idle meanwhile."""

import multiprocessing
import os
import re
import signal
import sys
import threading
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import BUILD, CORES, cli, header, pair_file, read_vectors, row, run_parts, scratch, task, vector_file
from speed import torch_mmd, unit_rows

sys.path.append(str(BUILD / "python"))
import alignscope  # noqa: E402


def in_turns(*works: Callable[[], object], turns: int, clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """The median seconds of each. Taking turns evens out what else the machine does."""
    times = [[timeit.timeit(work, timer=clock, number=1) for work in works] for _ in range(turns)]
    return [median(of_one) for of_one in zip(*times, strict=True)]


def fit_row(name: str, method: str, count: int, turns: int) -> None:
    data = task(name)
    (words, x), (others, y) = read_vectors(data.source), read_vectors(data.target)
    pairs = [(words.index(a), others.index(b)) for a, b in data.train[:count]]
    files = vector_file(words, x), vector_file(others, y), "--pairs", pair_file(data.train[:count])
    for time_name, clock in {"elapsed": time.perf_counter, "processor": lambda: sum(os.times()[:4])}.items():
        ours, theirs = in_turns(
            lambda: alignscope.fit(x, y, pairs, method=method),
            lambda: cli("fit", *files, "--method", method, "-o", scratch("map")),
            turns=turns,
            clock=clock,
        )
        row(name, method, time_name, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}")


def fit() -> None:
    header("Data", "Method", "Time", "On arrays, s", "Command line, s", "Ratio")
    fit_row("sample", "auto", 25, 5)
    fit_row("parl-en-fr", "procrustes", 500, 5)


def transform_row(name: str) -> None:
    from safetensors import safe_open

    data = task(name)
    source = alignscope.read(data.source)
    found = alignscope.fit(source, data.target, data.train, method="procrustes")
    found.save(path := scratch("map"))
    with safe_open(path, "np") as file:
        names = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
        names["unit"] = lambda x: x / np.linalg.norm(x, axis=1, keepdims=True)
        formula = eval("lambda x: " + file.metadata()["formula"], names)
    x = source.vectors[:1]
    assert np.allclose(found.transform(x), formula(x), atol=1e-4)
    ours, theirs = in_turns(
        lambda: timeit.timeit(lambda: found.transform(x), number=100),
        lambda: timeit.timeit(lambda: formula(x), number=100),
        turns=101,
    )
    row(x.shape[1], 1e4 * ours, 1e4 * theirs, f"{ours / theirs:.2f}")


def transform() -> None:
    header("Dimensions", "One row, µs", "The formula in NumPy, µs", "Ratio")
    transform_row("parl-en-fr")
    transform_row("wiki-es-en")


def loss_row(name: str, threads: int) -> None:
    import torch

    torch.set_num_threads(threads)
    x, y = (unit_rows(path)[:1280] for path in (task(name).source, task(name).target))

    def gradients(loss: Any, precision: Any = torch.float32, **options: Any) -> Any:
        sets = [torch.tensor(rows, dtype=precision, requires_grad=True) for rows in (x, y)]
        return torch.cat(torch.autograd.grad(loss(*sets, **options), sets))

    fused = alignscope.torch.mmd_loss
    exact = gradients(torch_mmd, torch.float64)
    error = (gradients(fused, scale=1) - exact).norm() / exact.norm()
    ours, own_scale, theirs = in_turns(
        lambda: gradients(fused, scale=1),
        lambda: gradients(fused),
        lambda: gradients(torch_mmd),
        turns=11,
        clock=time.process_time if threads == 1 else time.perf_counter,
    )
    row(x.shape[1], threads, 1000 * ours, 1000 * own_scale, 1000 * theirs, theirs / ours, f"{error:.0e}")


def loss() -> None:
    """On one thread it counts processor time, which other work on the machine hardly changes."""
    header("Dimensions", "Threads", "Ours, ms", "With the median scale, ms", "PyTorch, ms", "Ratio", "Gradients' error")
    for threads in (1, CORES):
        loss_row("parl-en-fr", threads)
        loss_row("wiki-es-en", threads)


def megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6


def extra_memory() -> float:
    import torch

    a, b = (torch.randn(20_000, 300, requires_grad=True) for _ in range(2))
    before = megabytes("VmRSS")
    torch.autograd.backward(alignscope.torch.mmd_loss(a, b))
    return megabytes("VmHWM") - before


def memory() -> None:
    header("Points a side", "Dimensions", "Peak beyond the inputs, MB")
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        row("20,000", 300, fresh.apply(extra_memory))


def answer_time(work: Callable[[], object], delay: float) -> float:
    """From a Ctrl-C after `delay` seconds to KeyboardInterrupt."""
    start = time.perf_counter()
    threading.Timer(delay, os.kill, [os.getpid(), signal.SIGINT]).start()
    try:
        work()
        time.sleep(delay)
    except KeyboardInterrupt:
        return time.perf_counter() - start - delay
    raise RuntimeError("the work was not interrupted")


def interrupt() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    data = task("parl-en-fr")
    x, y = (alignscope.read(path) for path in (data.source, data.target))
    found = alignscope.fit(x, y, data.train, method="procrustes")
    wide = np.random.default_rng(0).random((2, 10_000, 3072), "f4")
    works: dict[str, Callable[[], object]] = {
        "fit": lambda: alignscope.fit(x, y),
        "fit, 3,072 dimensions": lambda: alignscope.fit(wide[0], wide[1], [(i, i) for i in range(5000)]),
        "matches": lambda: alignscope.matches(found, x, y, retrieval="gc"),
        "unmatched": lambda: alignscope.unmatched(found, x, y),
        "mmd": lambda: alignscope.mmd(x, y, permutations=1000),
    }
    header("Work", "Slowest of three answers to Ctrl-C, s")
    for name, work in works.items():
        row(name, f"{max(answer_time(work, delay) for delay in (0.1, 0.7, 2)):.2f}")


if __name__ == "__main__":
    run_parts(__doc__, fit, transform, loss, memory, interrupt)
