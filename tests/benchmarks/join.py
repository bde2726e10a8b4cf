"""join beside doing nothing and harmonypy, with the kinds hidden: on real batches, cases to leave alone, at scale."""

import json
import subprocess
import sys
import time
from typing import Any

import numpy as np
import pandas as pd
from beyond_words import harmony, table
from harness import CLI, DATA, cli, header, row, run_parts, scratch
from sets import Array, unit

sys.path.append(str(DATA.parent / "tools"))
import score_batches


def joined(rows: Array, batches: Array, *flags: Any, **columns: Array) -> tuple[Any, dict[str, Any]]:
    path, output = scratch("batches.parquet"), scratch("joined.npy")
    pd.DataFrame(rows).add_prefix("x").assign(batch=batches, **columns).to_parquet(path)
    report = cli("join", path, "--by", "batch", "--aligned", output, *flags)
    return np.load(output), report


def by_compound(z: Array, kinds: Array, compounds: Array) -> float:
    """How often a treated well's nearest well of another compound has its kind, by cosine around the controls' mean."""
    treated = compounds != "DMSO"
    wells, kinds, compounds = unit(z[treated] - z[~treated].mean(axis=0)), kinds[treated], compounds[treated]
    nearest = np.where(compounds[:, None] == compounds, -2, wells @ wells.T).argmax(axis=1)
    return 100 * float(np.mean(kinds[nearest] == kinds))


def scored(name: str, z: Array) -> str:
    x, batches, kinds = table(name)
    scores = score_batches.scores(x, z, batches, kinds)
    if name == "plates":
        scores["transfer"] = by_compound(z, kinds, compounds_of_plates())
    return "{transfer:.1f} / {mixing:.2f} / {kept:.2f}".format(**scores)


def compounds_of_plates() -> Any:
    return pd.read_csv(DATA / "batches/plates.csv")["compound"].to_numpy(str)


def real() -> None:
    """Each cell is transfer / mixing / kept."""
    header("Table", "Nothing", "Harmony", "join", "Verdict")
    for name in ("cell-lines", "pbmc", "cytof", "gas", "photos", "plates"):
        x, batches, _ = table(name)
        peers = [scored(name, z) for z in (x, harmony(x, batches))]
        z, report = joined(x, batches)
        row(name, *peers, scored(name, z), report["verdict"])
        if name == "plates":
            z, report = joined(x, batches, "--controls", "compound=DMSO", compound=compounds_of_plates())
            row("plates, with --controls", *peers, scored(name, z), report["verdict"])


def moved(x: Array, z: Array) -> str:
    return f"{np.sqrt(np.square(z - x).sum() / np.square(x - x.mean(axis=0)).sum()):.1%}"


def alone() -> None:
    """How far the rows move, over their spread, where nothing should move."""
    header("Case", "Harmony", "join", "Verdict")
    x, batches, _ = table("cell-lines")
    cases = {"jurkat and t293": (x[batches != "half"], batches[batches != "half"])}
    for name, count in (("pbmc", 2), ("cytof", 5), ("gas", 3)):
        x, batches, _ = table(name)
        x = x[batches == batches[0]]
        cases[f"{count} random parts of a batch of {name}"] = x, np.random.default_rng(0).integers(count, size=len(x))
    for name, (x, batches) in cases.items():
        z, report = joined(x, batches.astype(str))
        row(name, moved(x, harmony(x, batches.astype(str))), moved(x, z), report["verdict"])


def generated(rows: int, count: int) -> tuple[Array, Array, Array]:
    """Twelve kinds in 50 dimensions. Each batch has its own shares, a shift, and a smaller one for each kind."""
    rng = np.random.default_rng(0)
    batches = rng.integers(count, size=rows)
    kinds = (rng.random((rows, 1)) > rng.dirichlet(np.full(12, 3), count).cumsum(axis=1)[batches, :-1]).sum(axis=1)
    centres = rng.normal(0, 1.5, (12, 50)) + rng.normal(0, 0.5, (count, 1, 50)) + rng.normal(0, 0.25, (count, 12, 50))
    return (centres[batches, kinds] + rng.normal(size=(rows, 50))).astype("f4"), batches.astype(str), kinds


def timed(x: Array, batches: Array) -> tuple[Any, float, float]:
    """The corrected rows, the seconds from file to file, and the peak memory over the size of the vectors."""
    path, output = scratch("batches.parquet"), scratch("joined.parquet")
    pd.DataFrame(x).add_prefix("x").assign(batch=batches).to_parquet(path)
    # Through a small parent, since a child's peak starts at its parent's size.
    measure = (
        "import json, resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
        "print(json.dumps(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))"
    )
    command = [sys.executable, "-c", measure, CLI, "join", path, "--by", "batch", "--aligned", output]
    start = time.perf_counter()
    peak = json.loads(subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout)
    seconds = time.perf_counter() - start
    return pd.read_parquet(output).select_dtypes("number").to_numpy(), seconds, 1024 * peak / x.nbytes


def scale() -> None:
    """Mixing is scored on the first 10,000 rows."""
    header(
        "Rows", "Batches", "join, seconds", "Memory over the vectors", "Mixing", "harmonypy, times as long", "Mixing"
    )
    for rows, count, with_peer in ((50_000, 10, False), (50_000, 100, False), (500_000, 10, True)):
        x, batches, kinds = generated(rows, count)
        z, seconds, memory = timed(x, batches)
        peer = ["", ""]
        if with_peer:
            start = time.perf_counter()
            theirs = harmony(x, batches)[:10_000]
            ratio = (time.perf_counter() - start) / seconds
            peer = [f"{ratio:.1f}", f"{score_batches.mixing(theirs, batches[:10_000], kinds[:10_000]):.2f}"]
        mixing = score_batches.mixing(z[:10_000], batches[:10_000], kinds[:10_000])
        row(f"{rows:,}", count, seconds, memory, f"{mixing:.2f}", *peer)


if __name__ == "__main__":
    run_parts(__doc__, real, alone, scale)
