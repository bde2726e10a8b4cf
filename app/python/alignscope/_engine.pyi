# The extension module, whose sources are in ../engine.

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

_Floats = NDArray[np.float32]
_Numbers = NDArray[np.int64]
_Keywords = dict[str, str]

version: str
keywords: dict[str, dict[str, dict[str, Any]]]
methods: dict[str, str]

class Call:
    def __init__(
        self, threads: str, warn: Callable[[str], None], progress: Callable[[str, str], None] | None
    ) -> None: ...

class Rows:
    def __init__(
        self,
        vectors: _Floats,
        name: str,
        labels: list[str] | None,
        columns: dict[str, list[str | None]],
        label_column: str,
        keeps_repeats: bool,
        lower_case: bool,
        raw_tokens: bool,
        dimension_names: list[str],
    ) -> None: ...

class Pairs:
    def __init__(self, name: str | bytes, pairs: list[tuple[int | str, int | str]] | None, encoding: str) -> None: ...

class ReportOrder:
    def __init__(self, path: bytes, with_labels: bool, command: str, inputs: list[bytes], /) -> None: ...

class RunSpec:
    def __init__(self, method: str, keywords: _Keywords, recipe: str | bytes | None, encoding: str) -> None: ...

class FitResult:
    def summary(self) -> dict[str, Any]: ...
    def modes_held(self) -> int: ...
    def with_mode(self, mode: int, /) -> FitResult: ...
    def with_rivals(self, rivals: list[FitResult], /) -> FitResult: ...
    def save(self, call: Call, path: bytes, /) -> None: ...
    def transform(
        self, call: Call, rows: _Floats, name: str, columns: list[str], keywords: _Keywords, /
    ) -> _Floats: ...

def read(call: Call, path: bytes, choices: dict[str, Any], /) -> dict[str, Any]: ...
def choose_columns(
    name: str, columns: list[Any], vectors: str, labels: str, /
) -> tuple[_Numbers, bool, int | None, list[str]]: ...
def choose_labels(columns: list[Any], /) -> int | None: ...
def parse_lists(name: str, texts: list[str | None], /) -> _Floats: ...
def pandas_index(metadata: bytes, rows: int, /) -> tuple[list[str], tuple[str, int, int] | None]: ...
def read_pairs(call: Call, path: bytes, encoding: str, /) -> list[tuple[str, str]]: ...
def load(call: Call, path: bytes, /) -> FitResult: ...
def fit(
    call: Call,
    spec: RunSpec,
    source: Rows,
    target: Rows,
    known: Pairs,
    test: Pairs,
    accepted: Pairs,
    rejected: Pairs,
    start: FitResult | None,
    callback: Callable[[int, str, float, dict[str, float], dict[str, float]], bool] | None,
    scores: bool,
) -> tuple[FitResult, dict[str, list[list[float]]], dict[str, Any] | None]: ...
def compare(
    call: Call,
    sets: list[Rows],
    by: str,
    reference: str,
    map: FitResult | None,
    space: JoinResult | None,
    parts: list[str],
    report: ReportOrder | None,
    keywords: _Keywords,
) -> tuple[dict[str, Any], str, int, list[list[Any]]]: ...
def report_fit(
    call: Call,
    map: FitResult,
    source: Rows,
    target: Rows,
    test: Pairs,
    curves: dict[str, list[list[float]]],
    report: ReportOrder,
    /,
) -> None: ...
def evaluate(
    call: Call, map: FitResult, source: Rows, target: Rows, pairs: Pairs, by: str, keywords: _Keywords, /
) -> dict[str, Any]: ...
def matches(
    call: Call, map: FitResult, source: Rows, target: Rows, rows: list[int | str] | None, keywords: _Keywords
) -> tuple[_Numbers, _Numbers, _Floats, _Floats, _Floats]: ...
def transfer(
    call: Call, map: FitResult, source: Rows, target: Rows, column: str, keywords: _Keywords, /
) -> tuple[_Numbers, list[str], NDArray[np.float64], dict[str, Any]]: ...
def unmatched(call: Call, map: FitResult, source: Rows, target: Rows, /) -> list[tuple[_Numbers, _Floats]]: ...
def layout(
    call: Call, map: FitResult, source: Rows, target: Rows, column: str | None, keywords: _Keywords
) -> tuple[list[tuple[_Numbers, _Floats, NDArray[np.int32]]], list[str], list[tuple[float, float]], float]: ...
def suggest(call: Call, source: Rows, target: Rows, known: Pairs, count: int, /) -> _Numbers: ...
def mmd(call: Call, a: Rows, b: Rows, gradient: bool, keywords: _Keywords, /) -> dict[str, Any]: ...
def mmd_loss(
    call: Call, a: _Floats, b: _Floats, gradients: int, keywords: _Keywords, threads_of_pytorch: int, /
) -> tuple[float, _Floats, _Floats]: ...

class JoinResult:
    def summary(self) -> dict[str, Any]: ...
    def columns(self) -> list[str]: ...
    def by(self) -> str: ...
    def between(self, source: str, target: str) -> FitResult: ...
    def save(self, call: Call, file: bytes) -> None: ...
    def transform(self, call: Call, rows: Any, columns: list[str], parts: list[str], into: str | None) -> Any: ...

def join(
    call: Call,
    inputs: list[Rows],
    names: list[str],
    keywords: dict[str, str],
    pairs: list[tuple[str, str, Pairs]],
    onto: JoinResult | None,
    report: ReportOrder | None,
) -> tuple[JoinResult, list[Any]]: ...
def is_joined_map(file: bytes) -> bool: ...
def load_joined(call: Call, file: bytes) -> JoinResult: ...
