"""Which columns of a data frame hold the vectors, and which the labels."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignscope._arrays import Floats, as_column, as_floats, is_vector, text_of
from alignscope._calls import warn

Columns = dict[str, NDArray[Any]]
VectorColumn = str | Sequence[object] | None


class Table(NamedTuple):
    vectors: Floats
    columns: Columns
    label_column: str | None  # Which of the columns looks like labels.


def is_frame(data: object) -> bool:
    return isinstance(data, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def no_such_column(name: str, wanted: object, columns: Columns) -> ValueError:
    known = ", ".join(f'"{column}"' for column in list(columns)[:12]) + (", …" if len(columns) > 12 else "")
    return ValueError(f'{name} has no column "{wanted}". It has {known or "none"}')


def _holds_vectors(column: NDArray[Any]) -> bool:
    first = next(filter(is_vector, column[:1000]), None) if column.dtype == "O" else None
    return first is not None and not isinstance(first[0], str | dict | list)


def _vector_columns(columns: Columns, wanted: VectorColumn, name: str) -> list[str]:
    names = list(columns)
    if isinstance(wanted, str) and wanted not in columns:
        first, _, last = wanted.partition(":")
        if first not in columns or last not in names[names.index(first) :]:
            raise no_such_column(name, wanted, columns)
        return names[names.index(first) : names.index(last) + 1]
    if wanted is not None:
        chosen = [wanted] if isinstance(wanted, str) else [str(column) for column in wanted]
        for column in chosen:
            if column not in columns:
                raise no_such_column(name, column, columns)
        return chosen
    if lists := [column for column in names if _holds_vectors(columns[column])]:
        if len(lists) > 1:
            warn(f'{name}: of several columns of lists, "{lists[-1]}" was taken. vector_column chooses another')
        return lists[-1:]
    numeric = [column for column in names if columns[column].dtype.kind in "fiu"]
    floats = [column for column in numeric if columns[column].dtype.kind == "f"]
    if len(floats) < len(numeric) < 2 * len(floats):
        others = ", ".join(f'"{column}"' for column in numeric if column not in floats)
        warn(f"{name}: the whole numbers in {others} are not taken for dimensions. vector_column chooses otherwise")
        return floats
    return numeric


def _label_column(columns: Columns) -> str | None:
    """As for Parquet files on the command line: one whose first values differ, by its name or else the first text."""
    preferred = ["word", "token", "term", "label", "id", "key", "name", "text"]
    candidates = [
        name
        for name, values in columns.items()
        if (name.lower() in preferred or (len(values) and isinstance(values[0], str)))
        and len(set(map(text_of, values[:100]))) == len(values[:100])
    ]
    return min(candidates, key=lambda name: [*preferred, name.lower()].index(name.lower()), default=None)


def split_table(columns: Columns, vector_column: VectorColumn, name: str, label_column: str | None) -> Table:
    chosen = _vector_columns({key: columns[key] for key in columns if key != label_column}, vector_column, name)
    if not chosen:
        raise ValueError(f"{name} has no column of numbers or of lists that could hold the vectors")
    if len(chosen) == 1 and _holds_vectors(columns[chosen[0]]):
        vectors = as_floats(columns[chosen[0]], name)
    else:
        vectors = as_floats(np.array([columns[column] for column in chosen]).T, name)
    taken = set(chosen)
    others = {column: values for column, values in columns.items() if column not in taken}
    return Table(vectors, others, _label_column(others))


def columns_of(table: Any, name: str) -> Columns:
    """Of a data frame, or of a mapping from names to values."""
    if not hasattr(table, "items"):
        raise TypeError(f"the columns of {name} must be a dict or a data frame, not {type(table).__name__}")
    columns: Columns = {}
    for key, values in table.items():
        if str(key) in columns:
            raise ValueError(f'{name} has two columns called "{key}"')
        column = as_column(values, f'the column "{key}" of {name}')
        # The types of pandas that can lack a value.
        if column.dtype == "O" and getattr(getattr(values, "dtype", None), "kind", "O") in "fiu":
            column = values.to_numpy(float, na_value=np.nan)
        columns[str(key)] = column
    return columns


def split_frame(frame: Any, vector_column: VectorColumn, name: str, label_column: str | None) -> Table:
    """An index of text, or one with a name, gives the labels. Any other only numbers the rows."""
    table = split_table(columns_of(frame, name), vector_column, name, label_column)
    index = frame.index
    if index.name is None and index.dtype.kind in "iu":
        return table
    key = "label" if index.name is None else str(index.name)
    while key in table.columns:
        key = "_" + key
    return Table(table.vectors, table.columns | {key: as_column(index, name)}, key)
