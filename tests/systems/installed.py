"""Uses all of the installed wheel, with a display, in a folder that holds the files of neighbours.py."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import alignscope
import numpy as np

PROGRAMS = Path(sys.executable).parent
PACKAGE = Path(alignscope.__file__).parent
CELLS = PACKAGE / "share/alignscope/cells"
PAIRS = ["--pairs", str(CELLS / "train.txt")]


def fit(source: Path | str, target: Path | str, *flags: str) -> Any:
    command = [PROGRAMS / "alignscope-cli", "fit", source, target, *PAIRS, "--json", "-o", "map.safetensors", *flags]
    return json.loads(subprocess.check_output(list(map(str, command))))


def check_the_command_line() -> None:
    """The same cells give the same map from each format."""
    cells = alignscope.read(CELLS / "atac.csv")
    mapped = []
    for sides in ((CELLS / "atac.csv", CELLS / "rna.csv"), ("atac.h5ad", "rna.h5ad"), ("atac.parquet", "rna.parquet")):
        assert fit(*sides)["verdict"] == "aligned"
        mapped.append(alignscope.load("map.safetensors").transform(cells.vectors))
        assert np.allclose(mapped[-1], mapped[0], atol=1e-4)


def check_the_package() -> None:
    cells, others, pairs, _ = alignscope.sample("cells")
    for name in ("atac.h5ad", "atac.parquet"):
        read = alignscope.read(name)
        assert read.labels == cells.labels and np.allclose(read, cells)
    found = alignscope.fit(cells, others, pairs)
    assert found.verdict == "aligned"
    assert alignscope.show(cells, others, map=found, screenshot="shown.png").wait() == 0
    assert Path("shown.png").read_bytes().startswith(b"\x89PNG")


def check_the_window() -> None:
    """It must use the display, and every plugin must find its libraries."""
    window = [str(PROGRAMS / "alignscope"), "atac.h5ad", "rna.parquet", *PAIRS, "--start", "--screenshot", "window.png"]
    subprocess.run(window, check=True, env=os.environ | {"QT_QPA_PLATFORM": "xcb"})
    for plugin in PACKAGE.glob("lib/alignscope/plugins/*/*.so"):
        report = subprocess.run(["ldd", "-r", plugin], capture_output=True, text=True, check=True)
        assert not any(fault in report.stdout + report.stderr for fault in ("not found", "undefined symbol")), report


if __name__ == "__main__":
    check_the_command_line()
    check_the_package()
    check_the_window()
