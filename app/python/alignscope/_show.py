"""Handing data to the window."""

import contextlib
import csv
import os
import re
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

import numpy as np

from alignscope._arrays import text_of
from alignscope._calls import FilePath, whole_number
from alignscope._embeddings import Embeddings, label_of
from alignscope._inputs import Pairs, Reading, Vectors, listed_pairs
from alignscope._map import Map, engine_map


class _Detached(subprocess.Popen[bytes]):
    def __del__(self) -> None:
        """It is meant to outlive Python, which would warn of that as it exits."""


# Those that have ended are reaped when the next one starts.
_children: list[_Detached] = []


def _write_table(path: Path, header: Iterable[str], rows: Iterable[Iterable[str | None]]) -> Path:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(header)
        writer.writerows(rows)
    return path


def _on_one_line(label: str) -> str:
    """A list of pairs cannot name a label that has a line break."""
    return re.sub(r"[\r\n]+", " ", label)


def _side_flags(folder: Path, role: str, side: Embeddings) -> list[str]:
    np.save(folder / f"{role}.npy", side.vectors)
    columns: dict[str, Any] = dict(side.columns)
    flags = [str(folder / f"{role}.npy")]
    if side.labels is not None:
        key = side.label_column or "label"
        while key in columns:
            key = "_" + key
        columns = {key: map(_on_one_line, side.labels)} | columns
        flags.append(f"--{role}-label-column={key}")
    if columns:
        rows = zip(*(map(text_of, values) for values in columns.values()), strict=True)
        flags.append(f"--{role}-metadata={_write_table(folder / f'{role}-columns.csv', columns, rows)}")
    return flags


def _pair_flags(folder: Path, role: str, pairs: Pairs, sides: tuple[Embeddings, Embeddings]) -> list[str]:
    if isinstance(pairs, str | os.PathLike):
        return [f"--{role}={os.fspath(pairs)}"]

    def label(side: Embeddings, row: int | str) -> str:
        if not isinstance(row, str):
            row = label_of(side, whole_number(f"a row in {role}", row, 0, len(side) - 1))
        return _on_one_line(row)

    rows = [list(map(label, sides, pair)) for pair in listed_pairs(pairs, role)]
    return [f"--{role}={_write_table(folder / f'{role}.csv', ['source', 'target'], rows)}"] if rows else []


def _window_program() -> str:
    if program := shutil.which("alignscope", path=Path(__file__).parent / "bin") or shutil.which("alignscope"):
        return program
    raise RuntimeError(
        "the window is not installed: this package was built without it, and there is no program alignscope in the "
        "PATH. In Alignscope's sources, run ./dev wheel and install the wheel in dist/, or run ./dev package and "
        "then: sudo apt install ./build/alignscope_*.deb"
    )


def _start(command: list[str], temporary: Path | None) -> subprocess.Popen[bytes]:
    _children[:] = [child for child in _children if child.poll() is None]
    # Sessions of their own keep Ctrl-C in the notebook from them.
    apart: dict[str, Any] = {"stdout": subprocess.DEVNULL, "start_new_session": True}
    watched, held = os.pipe()
    with open(watched, "rb"), open(held, "wb"), tempfile.NamedTemporaryFile() as errors:
        window = _Detached(command, stdin=subprocess.DEVNULL, stderr=errors, pass_fds=[held], **apart)
        _children.append(window)
        # A pipe would hold the window up once it is full, and break when this process ends.
        window.stderr = Path(errors.name).open("rb")  # noqa: SIM115
        weakref.finalize(window, window.stderr.close)
        if temporary is not None:
            # The window may outlive this process, so a shell waits for it to let go of the pipe.
            tidy = ["/bin/sh", "-c", 'read -r _; rm -rf -- "$0"', str(temporary)]
            _children.append(_Detached(tidy, stdin=watched, stderr=subprocess.DEVNULL, **apart))
        with contextlib.suppress(subprocess.TimeoutExpired):
            if status := window.wait(0.3):
                message = window.stderr.read().decode(errors="replace").strip().rpartition("error: ")[2]
                raise ValueError(message) if status == 2 else RuntimeError(f"the window did not open: {message}")
    return window


def show(
    source: Vectors,
    target: Vectors,
    *,
    map: Map | FilePath | None = None,
    pairs: Pairs = None,
    test: Pairs = None,
    view: Literal["clouds", "atlas", "modes"] | None = None,
    colour_by: str | None = None,
    theme: Literal["light", "dark"] | None = None,
    screenshot: FilePath | None = None,
    folder: FilePath | None = None,
    **options: Any,
) -> subprocess.Popen[bytes]:
    """Opens both sides with their labels and columns, and a map, in Alignscope's window. Returns its process at once.

    The window is the program `alignscope`, from the wheel or else from the PATH. It reads the data from a temporary
    folder, which goes when the window closes. To save a workspace that can be opened again, name a `folder` to keep
    them in. With `screenshot`, the window saves a picture of itself and exits, and needs no display. If the process
    fails later, its `stderr` says why.

    >>> window = alignscope.show(english, french, map=found, test=test, screenshot="window.png")
    >>> window.wait()
    0
    """
    reading = Reading(options)
    if options:
        raise TypeError(f"show() got an unexpected keyword argument {next(iter(options))!r}")
    sides = reading.sides(source, target)
    result = None if map is None else engine_map(map)
    program = _window_program()
    if screenshot is None and not any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    ):
        raise RuntimeError('there is no display to open the window on; with screenshot="FILE.png" it needs none')

    place = Path(tempfile.mkdtemp(prefix="alignscope-") if folder is None else folder).absolute()
    try:
        place.mkdir(parents=True, exist_ok=True)
        if any(place.iterdir()):
            raise ValueError(f"{place}: is not empty, and nothing in it may be overwritten")
        command = [program, *_side_flags(place, "source", sides[0]), *_side_flags(place, "target", sides[1])]
        command += _pair_flags(place, "pairs", pairs, sides) + _pair_flags(place, "test", test, sides)
        if result is not None:
            Map(result).save(place / "map.safetensors")
            command.append(f"--map={place / 'map.safetensors'}")
        choices = {"view": view, "colour-by": colour_by, "theme": theme, "screenshot": screenshot}
        command += [f"--{flag}={value}" for flag, value in choices.items() if value is not None]
        command += ["--lower-case"] * any(side.lower_case for side in sides)
        command += ["--raw-tokens"] * any(side.raw_tokens for side in sides)
        return _start(command, place if folder is None else None)
    except BaseException:
        if folder is None:
            shutil.rmtree(place, ignore_errors=True)
        raise
