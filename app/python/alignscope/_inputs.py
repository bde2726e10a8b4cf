"""Sides and pairs, in whichever form they are given."""

import copy
import operator
import os
from collections.abc import Iterable, Mapping
from typing import Any

from alignscope import _engine
from alignscope._calls import FilePath, path_bytes, whole_number
from alignscope._embeddings import Embeddings
from alignscope._files import read
from alignscope._frames import is_frame
from alignscope._tables import is_of

# An array, a tensor, a data frame, Embeddings, or a file's name.
Vectors = Any
# Each is two row numbers or two labels. A file's name serves too.
Pairs = Iterable[Any] | FilePath | None

_FOR_BOTH_SIDES = ("label_column", "vector_column", "max_rows", "encoding", "lower_case", "raw_tokens")
_FOR_ONE_SIDE = ("label_column", "vector_column", "labels", "metadata", "tensor")


def as_side(data: Vectors, name: str, choices: Mapping[str, Any]) -> Embeddings:
    """`choices` are keywords of read(). For data in memory, `labels` and `metadata` are values and not files."""
    if isinstance(data, str | os.PathLike):
        return read(data, **choices)
    if "tensor" in choices:
        raise TypeError(f"{name} is no file, so it has no tensor to choose")
    relabelled = "labels" in choices or "label_column" in choices
    if isinstance(data, Embeddings) and not relabelled and "metadata" not in choices:
        side = copy.copy(data)
    elif isinstance(data, Embeddings):
        columns = {**({data.label_column: data.labels} if data.label_column and relabelled else {}), **data.columns}
        side = Embeddings(
            data.vectors,
            choices.get("labels") if relabelled else data.labels,
            columns | dict(choices.get("metadata", {})),
            name=data.name or name,
            label_column=choices.get("label_column") if relabelled else data.label_column,
            lower_case=data.lower_case,
            raw_tokens=data.raw_tokens,
        )
        side.dimension_names = data.dimension_names
    else:
        # A keyword for both sides may meet a bare array.
        has_columns = is_frame(data) or "metadata" in choices
        side = Embeddings(
            data,
            choices.get("labels"),
            choices.get("metadata"),
            name=name,
            label_column=choices.get("label_column") if has_columns else None,
            vector_column=choices.get("vector_column"),
        )
    side.name = side.name or name
    side.lower_case = choices.get("lower_case", side.lower_case)
    side.raw_tokens = choices.get("raw_tokens", side.raw_tokens)
    if "max_rows" in choices:
        rows = whole_number("max-rows", choices["max_rows"], 1, 10**15)
        side.vectors, side.labels = side.vectors[:rows], side.labels and side.labels[:rows]
        side.columns = {column: values[:rows] for column, values in side.columns.items()}
    return side


class Reading:
    """Takes the command line's flags for reading two sides out of a function's keywords."""

    def __init__(self, keywords: dict[str, Any]) -> None:
        def take(prefix: str, choices: Iterable[str]) -> dict[str, Any]:
            taken = {choice: keywords.pop(prefix + choice, None) for choice in choices}
            return {choice: value for choice, value in taken.items() if value is not None}

        shared = take("", _FOR_BOTH_SIDES)
        self._choices = [shared | take(prefix, _FOR_ONE_SIDE) for prefix in ("source_", "target_")]
        self.encoding: str = shared.get("encoding", "")

    def side(self, data: Vectors, name: str, *, first: bool) -> Embeddings:
        """Of any number of sets, all but the first are read as the target."""
        return as_side(data, name, self._choices[0 if first else 1])

    def sides(
        self, source: Vectors, target: Vectors, names: tuple[str, str] = ("source", "target")
    ) -> tuple[Embeddings, Embeddings]:
        return as_side(source, names[0], self._choices[0]), as_side(target, names[1], self._choices[1])

    def pairs(self, pairs: Pairs, name: str) -> _engine.Pairs:
        if isinstance(pairs, str | os.PathLike):
            return _engine.Pairs(path_bytes(pairs), None, self.encoding)
        return _engine.Pairs(name, listed_pairs(pairs, name), self.encoding)


def row_name(row: Any, name: str) -> int | str:
    if isinstance(row, str):
        return row
    if isinstance(row, bool) or not hasattr(row, "__index__"):
        raise TypeError(f"{name} must name rows by whole numbers or by labels, not by {row!r}")
    if abs(number := operator.index(row)) >= 2**63:
        raise ValueError(f"{name}: there is no row {number}")
    return number


def listed_pairs(pairs: Any, name: str) -> list[tuple[int | str, int | str]]:
    if pairs is None:
        return []
    if is_of(pairs, "pandas", "DataFrame"):
        pairs = pairs.itertuples(index=False, name=None)
    elif is_of(pairs, "polars", "DataFrame"):
        pairs = pairs.iter_rows()
    elif hasattr(pairs, "items"):
        pairs = pairs.items()
    elif hasattr(pairs, "tolist"):
        pairs = pairs.tolist()
    if not isinstance(pairs, Iterable):
        raise TypeError(f"{name} must be a list of pairs or a file's name, not {type(pairs).__name__}")
    listed = []
    for pair in pairs:
        if isinstance(pair, str | bytes) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise ValueError(f"{name}: each must be a source row and a target row, but one is {pair!r:.80}")
        source, target = pair
        listed.append((row_name(source, name), row_name(target, name)))
    return listed
