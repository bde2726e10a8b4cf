"""The frames of pandas, polars and pyarrow, as plain columns."""

import uuid
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import as_column
from alignscope._tables import Columns, Table, VectorColumn, is_of, objects_of, split_table


def _is_arrow(data: object) -> bool:
    return is_of(data, "pyarrow", "Table", "RecordBatch")


def is_frame(data: object) -> bool:
    return is_of(data, "pandas", "DataFrame") or is_of(data, "polars", "DataFrame") or _is_arrow(data)


def _arrow_values(array: Any) -> NDArray[Any]:
    """Of one chunk. A missing value is NaN among numbers, and otherwise None."""
    import pyarrow

    types, kind = pyarrow.types, array.type
    if isinstance(kind, pyarrow.BaseExtensionType):
        return _arrow_values(array.storage)
    if types.is_dictionary(kind):
        values = np.append(_arrow_values(array.dictionary).astype(object), [None])
        return np.asarray(values[array.indices.cast("int64").fill_null(-1).to_numpy()])
    if types.is_fixed_size_binary(kind) and kind.byte_width == 16:
        return objects_of([cell and str(uuid.UUID(bytes=cell)) for cell in array.to_pylist()])
    # A float would round a long id.
    if types.is_integer(kind) and array.null_count and max(map(abs, array.drop_null().to_pylist()), default=0) > 2**53:
        return objects_of(array.to_pylist())
    if "list_view" in str(kind) or types.is_struct(kind) or types.is_map(kind):
        return objects_of(array.to_pylist())
    plain: NDArray[Any] = array.to_numpy(zero_copy_only=False)
    return plain


def _arrow_column(column: Any) -> NDArray[Any]:
    chunks = [_arrow_values(chunk) for chunk in getattr(column, "chunks", [column])]
    return np.concatenate(chunks) if chunks else np.empty(0)


def _polars_column(series: Any) -> NDArray[Any]:
    values: NDArray[Any] = series.to_numpy() if str(series.dtype.base_type()) != "Struct" else series.to_list()
    return objects_of(list(values)) if isinstance(values, list) or values.ndim > 1 else values


def _named_columns(table: Any, name: str) -> Iterable[tuple[object, Any]]:
    if _is_arrow(table):
        return zip(table.schema.names, map(_arrow_column, table.columns), strict=True)
    if is_of(table, "polars", "DataFrame"):
        return ((series.name, _polars_column(series)) for series in table.get_columns())
    if not hasattr(table, "items"):
        raise TypeError(f"the columns of {name} must be a dict or a data frame, not {type(table).__name__}")
    items: Iterable[tuple[object, Any]] = table.items()
    return items


def columns_of(table: Any, name: str) -> Columns:
    """Of a data frame, or of a mapping from names to values."""
    columns: Columns = {}
    for key, values in _named_columns(table, name):
        if str(key) in columns:
            raise ValueError(f'{name} has two columns called "{key}"')
        column = as_column(values, f'the column "{key}" of {name}')
        # The types of pandas that can lack a value.
        if column.dtype == "O" and getattr(getattr(values, "dtype", None), "kind", "O") in "fiu":
            column = values.to_numpy(float, na_value=np.nan)
        columns[str(key)] = column
    return columns


def _unused(key: str, columns: Columns) -> str:
    while key in columns:
        key = "_" + key
    return key


def _split_arrow(table: Any, vector_column: VectorColumn, name: str, label_column: str | None) -> Table:
    """With the index that pandas has declared in its metadata."""
    import pyarrow

    columns = columns_of(table, name)
    declared: dict[str, dict[str, Any]] = {field.name: {} for field in table.schema}
    for field in table.schema:
        if pyarrow.types.is_integer(field.type):
            declared[field.name]["type"] = "whole"
        elif pyarrow.types.is_fixed_size_binary(field.type):
            declared[field.name]["undecoded"] = "bytes"
    stored, counted = _engine.pandas_index((table.schema.metadata or {}).get(b"pandas", b""), table.num_rows)
    for column in stored:
        declared.get(column, {})["is_index"] = True
    if counted:
        called, start, step = counted
        key = _unused(called or "index", columns)
        columns[key] = start + step * np.arange(table.num_rows)
        declared[key] = {"is_index": True, "name": called}
    return split_table(columns, vector_column, name, label_column, declared)


def split_frame(frame: Any, vector_column: VectorColumn, name: str, label_column: str | None) -> Table:
    """An index of text, or one with a name, gives the labels. Any other only numbers the rows."""
    if _is_arrow(frame):
        return _split_arrow(frame, vector_column, name, label_column)
    columns = columns_of(frame, name)
    table = split_table(columns, vector_column, name, label_column, {})
    index = frame.index if is_of(frame, "pandas", "DataFrame") else None
    if index is None or (index.name is None and index.dtype.kind in "iu"):
        return table
    key = _unused("label" if index.name is None else str(index.name), table.columns)
    return table._replace(columns=table.columns | {key: as_column(index, name)}, label_column=key)
