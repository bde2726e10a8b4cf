"""What a join learns."""

import os
import tempfile
from pathlib import Path
from typing import Any, Literal

import numpy as np

from alignscope import _engine
from alignscope._arrays import Floats, as_column, as_floats, require_rows, text_of
from alignscope._calls import Call, FilePath, path_bytes
from alignscope._embeddings import Embeddings
from alignscope._frames import is_frame
from alignscope._inputs import Vectors, as_side
from alignscope._map import Map, load_map


class SharedSpace:
    """Batches or spaces in one space, with the verdict on each. join() and load() make one.

    aligned: The rows in the shared space, in the input's order. Of a dict, those of its parts one below the other, and
        `aligned_parts` has them by name. A loaded or pickled space has neither.
    features: "same" if the shared space is the parts' own features, in their units, and otherwise "different".
    verdict: "aligned", "uncertain" or "failed". `reason` says why, and `advice` what to try.
    parts: For each part a dict, with `name`, `rows`, `verdict` and the measures of `alignscope-cli join --json`.
    links: For each map that was fitted between two parts, a dict with the keys of that JSON. Batches have none.
    check: How well neighbours tell the checked column, `before` and `after`. None if none was named.
    """

    verdict: Literal["aligned", "uncertain", "failed"]
    reason: str
    advice: str
    features: str
    dimensions: int
    parts: list[dict[str, Any]]
    links: list[dict[str, Any]]
    candidates: list[dict[str, Any]]
    check: dict[str, Any] | None
    aligned: Floats | None = None
    aligned_parts: dict[str, Floats] | None = None

    def __init__(self, result: _engine.JoinResult) -> None:
        self._result = result
        vars(self).update({"links": []} | result.summary())

    def transform(self, vectors: Vectors, part: Any = None, *, into: Any = None, threads: int | None = None) -> Floats:
        """Takes rows of a part, or a single one, into the shared space, as `alignscope-cli apply --part` does.

        `part` is a name, or one for each row. A table that has the column of batches needs none. With `into`, the rows
        go on into that part's own space. A row without a part, or that is all zero or not finite, stays as it is among
        batches, and is otherwise 0. The columns of a table are matched by their names.
        """
        columns: list[str] = []
        if isinstance(vectors, Embeddings | str | os.PathLike) or is_frame(vectors):
            side = as_side(vectors, "vectors", {})
            vectors, columns = side.vectors, side.dimension_names or []
            part = side.columns.get(self._result.by()) if part is None else part
        if part is None:
            raise TypeError(f"say which part the rows are of: {', '.join(repr(one['name']) for one in self.parts)}")
        array = as_floats(vectors, "vectors")
        rows = require_rows(array[None] if array.ndim == 1 else array, "vectors")
        names = [part] if np.ndim(part) == 0 else list(as_column(part, "part"))
        if np.ndim(part) > 0 and len(names) != len(rows):
            raise ValueError(f"there are {len(rows):,} rows, but {len(names):,} names of parts")
        with Call(threads) as call:
            texts = [text_of(name) or "" for name in names]
            mapped: Floats = self._result.transform(call, rows, columns, texts, text_of(into))
        return mapped.ravel() if array.ndim == 1 else mapped

    def between(self, source: Any, target: Any) -> Map:
        """The map between two parts, for every function that takes one."""
        result = self._result.between(text_of(source) or "", text_of(target) or "")
        return Map(result, seconds=None, pairs_used=None, evidence=None)

    def save(self, path: FilePath) -> None:
        """Writes it as a safetensors file, which load() and the command line open."""
        with Call() as call:
            self._result.save(call, path_bytes(path))

    def __getstate__(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.save(path := Path(folder, "map"))
            return path.read_bytes()

    def __setstate__(self, state: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "map")).write_bytes(state)
            vars(self).update(vars(load_space(path)))

    def __repr__(self) -> str:
        return f"<SharedSpace of {len(self.parts)} parts in {self.dimensions:,} dimensions: {self.verdict}>"


def load_space(path: FilePath) -> SharedSpace:
    with Call() as call:
        return SharedSpace(_engine.load_joined(call, path_bytes(path)))


def load(path: FilePath) -> Any:
    """Opens a file that save(), the command line or the window wrote: a Map, or the SharedSpace of a join.

    >>> found.save("map.safetensors")
    >>> alignscope.load("map.safetensors")
    <Map from 100 to 100 dimensions, by auto: aligned>
    """
    return load_space(path) if _engine.is_joined_map(path_bytes(path)) else load_map(path)
