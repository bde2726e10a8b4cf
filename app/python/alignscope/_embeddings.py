"""One side of an alignment."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from alignscope import _engine
from alignscope._arrays import Floats, as_column, as_floats, require_rows, text_of
from alignscope._frames import columns_of, is_frame, split_frame
from alignscope._tables import Columns, VectorColumn, no_such_column


class RowNumber(str):
    """The label of a row that has no other: its number as text. It also serves as an index."""

    __slots__ = ()

    def __index__(self) -> int:
        return int(str(self))


class Embeddings:
    """Vectors with their labels and further columns. Every function takes one wherever it takes an array.

    `vectors` is an array, a CPU tensor or a data frame, with one vector a row. Contiguous float32 is not copied.
    `labels` has one for each row, and `columns` is a dict or a frame. `label_column` takes the labels from one of
    the columns. In a frame, `vector_column` names a column of lists, a range such as "c1:c19", or a list of columns.
    `lower_case` and `raw_tokens` are as the flags.

    >>> cells = alignscope.Embeddings(np.eye(3), ["a", "b", "c"], {"type": ["B", "T", "T"]})
    >>> cells
    <Embeddings: 3 rows of 3 dimensions, with labels and the column 'type'>
    >>> cells.columns["type"]
    array(['B', 'T', 'T'], dtype=object)
    """

    vectors: Floats
    labels: list[str] | None  # Without any, the rows are known by their numbers from 0.
    columns: Columns
    dimension_names: list[str] | None  # Of the columns that held the vectors. A map matches by them.
    name: str | None  # What messages call it.

    def __init__(
        self,
        vectors: Any,
        labels: Iterable[object] | None = None,
        columns: Any = None,
        *,
        name: str | None = None,
        label_column: str | None = None,
        vector_column: VectorColumn = None,
        lower_case: bool = False,
        raw_tokens: bool = False,
    ) -> None:
        called = name or "vectors"
        self.name, self.lower_case, self.raw_tokens = name, lower_case, raw_tokens
        self.columns = {} if columns is None else columns_of(columns, called)
        self.dimension_names = None
        if is_frame(vectors):
            vectors, own, likely, self.dimension_names = split_frame(vectors, vector_column, called, label_column)
            self.columns = own | self.columns
            if labels is None and label_column is None:
                label_column = likely
        self.vectors = require_rows(as_floats(vectors, called), called)
        if label_column is not None and labels is None:
            if label_column not in self.columns:
                raise no_such_column(called, label_column, self.columns)
            labels = self.columns.pop(label_column)
        self.label_column = label_column or ""
        self.labels = None
        if labels is not None:
            self.labels = [text_of(label) or "" for label in as_column(labels, f"the labels of {called}")]
        # In a word2vec file, only the first row with a label counts.
        self._keeps_repeats = True
        for noun, values in {"labels": self.labels, **{f'values of "{k}"': v for k, v in self.columns.items()}}.items():
            if values is not None and len(values) != len(self):
                raise ValueError(f"{called}: {len(self):,} rows, but {len(values):,} {noun}")

    def __len__(self) -> int:
        return len(self.vectors)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.vectors, dtype) if copy else np.asarray(self.vectors, dtype)

    def __repr__(self) -> str:
        extras = ["labels"] if self.labels is not None else []
        if self.columns:
            extras.append(f"the column{'s' * (len(self.columns) > 1)} {', '.join(map(repr, self.columns))}")
        size = f"{len(self):,} rows of {self.vectors.shape[1]:,} dimensions"
        return f"<Embeddings: {size}{', with ' * bool(extras)}{' and '.join(extras)}>"


def label_of(side: Embeddings, row: int) -> str:
    return RowNumber(row) if side.labels is None else side.labels[row]


def engine_rows(side: Embeddings, needed: str | None = None) -> _engine.Rows:
    """Only the column that is `needed` goes along. If there is none such, all do, for the engine to choose or list."""
    name = side.name or "vectors"
    vectors = require_rows(as_floats(side.vectors, name), name)
    if not len(vectors):
        raise ValueError(f"{name}: holds no vectors")
    names = [] if needed is None else [needed] if needed in side.columns else list(side.columns)
    columns = {column: [text_of(value) for value in side.columns[column]] for column in names}
    labels = None if side.labels is None else list(side.labels)
    rules = side._keeps_repeats, bool(side.lower_case), bool(side.raw_tokens)
    return _engine.Rows(vectors, name, labels, columns, side.label_column, *rules, side.dimension_names or [])
