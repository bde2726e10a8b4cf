"""Data frames, described for the engine's rule on which columns hold the vectors, and which the labels."""

import sys
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import Floats, as_floats, is_vector, text_of
from alignscope._calls import warn

Columns = dict[str, NDArray[Any]]
VectorColumn = str | Sequence[object] | None

_FIRST_ROWS = 40


class Table(NamedTuple):
    vectors: Floats
    columns: Columns
    label_column: str | None  # Which of the columns looks like labels.
    dimension_names: list[str] | None


class Description(NamedTuple):
    """As ColumnDescription in the engine."""

    name: str
    type: str
    first: list[str | None]
    lengths: list[int]
    is_index: bool = False
    undecoded: str = ""


def is_of(data: object, module: str, *classes: str) -> bool:
    """Without importing the module."""
    return any(isinstance(data, getattr(sys.modules.get(module), name, ())) for name in classes)


def no_such_column(name: str, wanted: object, columns: Columns) -> ValueError:
    known = ", ".join(f'"{column}"' for column in list(columns)[:12]) + (", …" if len(columns) > 12 else "")
    return ValueError(f'{name} has no column "{wanted}". It has {known or "none"}')


def objects_of(cells: Sequence[Any]) -> NDArray[np.object_]:
    return np.fromiter(cells, object, len(cells))


def _present(column: NDArray[Any]) -> list[Any]:
    """The first cells that are not missing. A database may list many rows without a vector first."""
    if column.dtype != object:
        return []
    found = (cell for cell in column if isinstance(cell, dict) or is_vector(cell) or text_of(cell) not in (None, "[]"))
    return [cell for _, cell in zip(range(_FIRST_ROWS), found, strict=False)]


def _type_of_numbers(items: Sequence[Any]) -> str | None:
    items = [item for item in items if item is not None]
    if not items or not all(isinstance(item, Real | Decimal) and not isinstance(item, bool) for item in items):
        return None
    return "whole" if all(isinstance(item, Integral) for item in items) else "real"


def _type_of_lists(cells: list[Any]) -> str | None:
    if not cells or not all(map(is_vector, cells)):
        return None
    numbers = _type_of_numbers([item for cell in cells for item in _items(cell)[:8]])
    return numbers and f"{numbers} list"


def _items(vector: Any) -> Any:
    return vector.tolist() if hasattr(vector, "tolist") else vector


def _spark_vector(cell: dict[str, Any] | None) -> NDArray[Any] | None:
    if cell is None or cell["type"] != 0:
        return None if cell is None else np.asarray(cell["values"], float)
    dense = np.zeros(int(cell["size"]), np.float32)
    if not all(0 <= place < len(dense) for place in cell["indices"]):
        raise ValueError("the indices of a sparse vector do not fit its size")
    dense[np.asarray(cell["indices"], int)] = cell["values"]
    return dense


def _has_list_inside(cell: Any) -> bool:
    return isinstance(cell, dict) and any(_type_of_lists([one]) or _has_list_inside(one) for one in cell.values())


def _opened(name: str, column: NDArray[Any]) -> Columns:
    """A column of dicts with a list of numbers inside gives a column for each key, as a struct does in a file."""
    first = _present(column)
    if not any(map(_has_list_inside, first)):
        return {name: column}
    cells = [cell if isinstance(cell, dict) else None for cell in column]
    keys = list(dict.fromkeys(key for cell in first if isinstance(cell, dict) for key in cell))
    if keys == ["type", "size", "indices", "values"]:
        return {name: objects_of([_spark_vector(cell) for cell in cells])}
    opened: Columns = {}
    for key in keys:
        opened |= _opened(f"{name}.{key}", objects_of([cell and cell.get(key) for cell in cells]))
    return opened


def _describe(name: str, column: NDArray[Any]) -> Description:
    present = _present(column)
    if lists := _type_of_lists(present):
        return Description(name, lists, [], [len(cell) for cell in present])
    first = [text_of(cell) for cell in column[:_FIRST_ROWS]]
    if present and all(isinstance(cell, str | bytes) for cell in present):
        return Description(name, "text", first if any(first) else [text_of(cell) for cell in present], [])
    # Such as a matrix in each cell, or a sparse one.
    if any(hasattr(cell, "toarray") or getattr(cell, "ndim", 0) > 1 for cell in present):
        return Description(name, "other", first, [], undecoded="a matrix in each row")
    kind = {"f": "real", "i": "whole", "u": "whole"}.get(column.dtype.kind) or _type_of_numbers(present)
    return Description(name, kind or "other", first, [])


def _vectors_in_lists(column: NDArray[Any], name: str) -> Floats:
    if all(isinstance(cell, str | bytes) for cell in _present(column)):
        return _engine.parse_lists(name, [text_of(cell) for cell in column])
    return as_floats(column, name)


def _vectors_in_columns(columns: list[NDArray[Any]], name: str) -> Floats:
    def numbers(column: NDArray[Any]) -> NDArray[Any]:
        return column.astype(float) if _type_of_numbers(_present(column)) else column

    return as_floats(np.array([numbers(column) for column in columns]).T, name)


def split_table(
    columns: Columns,
    vector_column: VectorColumn,
    name: str,
    label_column: str | None,
    declared: Mapping[str, Mapping[str, Any]],
) -> Table:
    """`declared` has, for some columns, fields of their Description that the values alone do not show."""
    columns = {key: values for column in columns for key, values in _opened(column, columns[column]).items()}
    names = list(columns)
    described = [_describe(column, columns[column])._replace(**declared.get(column, {})) for column in names]
    if vector_column is None or isinstance(vector_column, str):
        places, is_list, label_place, warnings = _engine.choose_columns(
            name, described, vector_column or "", label_column or ""
        )
        chosen, labels = [names[place] for place in places], None if label_place is None else names[label_place]
        for warning in warnings:
            warn(f"{name}: {warning}")
    else:
        chosen = [str(column) for column in vector_column]
        for column in chosen or [""]:
            if column not in columns:
                raise no_such_column(name, column, columns)
        is_list = len(chosen) == 1 and columns[chosen[0]].dtype == object
        rest = [column for column in described if column.name not in set(chosen)]
        labels = None if (label_place := _engine.choose_labels(rest)) is None else rest[label_place].name
    taken = set(chosen)
    others = {column: values for column, values in columns.items() if column not in taken}
    if is_list:
        return Table(_vectors_in_lists(columns[chosen[0]], name), others, labels, None)
    return Table(_vectors_in_columns([columns[column] for column in chosen], name), others, labels, chosen)
