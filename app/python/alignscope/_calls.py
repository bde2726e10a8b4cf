"""What all calls into the engine share: warnings, progress, and options as keywords."""

import difflib
import inspect
import numbers
import os
import sys
import textwrap
import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from alignscope import _engine

FilePath = str | os.PathLike[str]
Function = TypeVar("Function", bound=Callable[..., Any])


class AlignscopeWarning(UserWarning):
    """What the command line prints as a warning, such as that rows were left out."""


def warn(message: str) -> None:
    """Names the line that called into the package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == "alignscope":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, AlignscopeWarning, stacklevel=level)


class Call:
    """Gives the engine its threads and a line on standard error for progress, which is wiped at the end."""

    def __init__(self, threads: int | None = None, progress: bool = False) -> None:
        self._threads = "auto" if threads is None else _flag_text("threads", threads)
        self._progress = progress
        self._shown = 0
        self.warnings: list[str] = []

    def __enter__(self) -> _engine.Call:
        return _engine.Call(self._threads, self._warn, self._show if self._progress else None)

    def __exit__(self, *_: object) -> None:
        if self._shown:
            print("\r" + " " * self._shown, end="\r", file=sys.stderr, flush=True)

    def _warn(self, message: str) -> None:
        self.warnings.append(message)
        warn(message)

    def _show(self, title: str, estimate: str) -> None:
        line = f"{title}: {estimate}"
        self._shown = max(self._shown, len(line))
        print("\r" + line.ljust(self._shown), end="", file=sys.stderr, flush=True)


def path_bytes(path: FilePath) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError(f"{path!r}: a file's name cannot hold a null character")
    return encoded


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    if not least <= int(value) <= most:
        raise ValueError(f'{name} must be a whole number from {least} to {most}, not "{value}"')
    return int(value)


def _flag_text(name: str, value: object) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str):
        return value
    raise TypeError(f"{name} must be a number, a bool or a str, not {type(value).__name__}")


def flags(function: str, keywords: Mapping[str, object]) -> dict[str, str]:
    """The keywords as flags, without their dashes. None leaves an option at its default."""
    known = _engine.keywords.get(function, {})
    given = {}
    for keyword, value in keywords.items():
        stage, dot, name = keyword.rpartition(".")
        if not dot:
            stage, dot, name = keyword.replace("__", ".").replace("_", "-").rpartition(".")
        name = name.replace("_", "-")
        if name not in known or (dot and function != "fit"):
            close = difflib.get_close_matches(name, known, 1)
            hint = f". Did you mean {close[0].replace('-', '_')!r}?" if close else ""
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}{hint}")
        if value is not None:
            given[stage + dot + name] = _flag_text(keyword, value)
    return given


def with_options(function: Function) -> Function:
    """Adds the engine's options for this function to its signature and its docstring, for help() and completion."""
    signature = inspect.signature(function)
    *named, rest = signature.parameters.values()
    lines = []
    for flag, option in _engine.keywords[function.__name__].items():
        name = flag.replace("-", "_")
        if name not in signature.parameters:
            named.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=option["default"]))
        lines += [f"{name}: {option['allowed']}", textwrap.indent(textwrap.fill(option["help"], 100), "    ")]
    function.__signature__ = signature.replace(parameters=[*named, rest])  # type: ignore[attr-defined]
    function.__doc__ = "\n".join([inspect.getdoc(function) or "", "", "Options", "-------", *lines])
    return function
