"""What a fit learns."""

import os
import tempfile
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import Floats, as_floats, require_rows
from alignscope._calls import Call, FilePath, path_bytes, whole_number
from alignscope._display import verdict_html
from alignscope._embeddings import Embeddings
from alignscope._frames import is_frame
from alignscope._inputs import Vectors, as_side


class Map:
    """A map between two embedding spaces, with the verdict on it. fit() and load() make one.

    verdict: "aligned", "uncertain" or "failed", judged without test pairs. `reason` says why.
    grain: "rows" if single rows correspond, "groups" if only groups do, and None if nothing does or it is not known.
    modes: How many clearly different maps fit about as well as this one, itself included. See mode().
    questions: The source labels whose partners would best tell those maps apart. Pairs take them as they are.
    explained: The share of the target's variance that the map predicts for unseen pairs. None with too few pairs.
    features: "same" if the map stays in features that both sides have, and otherwise "different".
    candidates: The maps that were tried, each with its name, measure and score, and whether it was chosen.
    method, seed, recipe: What made it.
    fitted_on: The `name`, `rows` and `columns` of its "source" and its "target". None if they are not known.

    These are not kept in a file, so a loaded map has them empty:

    advice: What to try next.
    curves: The run's losses and label-free scores by name, each an array of (step, value).
    test: What evaluate() gives, if fit() had test pairs.
    seconds, pairs_used, evidence, stopped: As in the report of `alignscope-cli fit --json`.
    """

    verdict: Literal["aligned", "uncertain", "failed"]
    reason: str
    grain: Literal["rows", "groups"] | None
    modes: int
    questions: list[str]
    explained: float | None
    features: Literal["same", "different"]
    candidates: list[dict[str, Any]]
    method: str
    seed: int
    recipe: dict[str, Any]
    fitted_on: dict[str, dict[str, Any]] | None
    source_dimensions: int
    target_dimensions: int
    advice: str
    curves: dict[str, NDArray[np.float64]]
    test: dict[str, Any] | None
    seconds: float | None
    pairs_used: int | None
    evidence: float | None
    stopped: bool

    def __init__(self, result: _engine.FitResult, **attributes: Any) -> None:
        self._result = result
        vars(self).update({"curves": {}, "test": None} | result.summary() | attributes)

    def transform(
        self,
        vectors: Vectors,
        *,
        shared: Literal["source", "target"] | None = None,
        reverse: bool = False,
        threads: int | None = None,
        progress: bool = False,
    ) -> Floats:
        """Maps source vectors, or a single one, into the target's own space, as `alignscope-cli apply` does.

        With `reverse`, it maps target vectors into the source's space. `shared` says which side the vectors are of, and
        maps them into the space where both sides are compared by cosine. Row i of the result is row i of the input. One
        that is all zero or not finite becomes zeros, with a warning. The columns of a frame or a table are matched by
        their names.

        >>> found.transform(english.vectors[0]).shape
        (100,)
        >>> a, b = found.transform(english, shared="source"), found.transform(french, shared="target")
        >>> french.labels[(b @ a[english.labels.index("three")]).argmax()]
        'trois'
        """
        name, columns = "vectors", None
        if type(vectors) is not np.ndarray and (
            isinstance(vectors, Embeddings | str | os.PathLike) or is_frame(vectors)
        ):
            side = as_side(vectors, name, {})
            vectors, name, columns = side.vectors, side.name or name, side.dimension_names
        array = as_floats(vectors, name)
        keywords = {} if shared is None else {"shared": str(shared)}
        if reverse:
            keywords["reverse"] = "true"
        with Call(threads, progress) as call:
            rows = require_rows(array[None] if array.ndim == 1 else array, name)
            mapped = self._result.transform(call, rows, name, columns or [], keywords)
        return mapped.ravel() if array.ndim == 1 else mapped

    def mode(self, number: int) -> "Map":
        """One of the maps that fit about as well. Number 0 is this one, and a file keeps no other.

        >>> found.mode(0).verdict == found.verdict
        True
        """
        if whole_number("mode", number, 0, self.modes - 1) == 0:
            return self
        if number >= self._result.modes_held():
            raise ValueError(f"mode {number} was counted, but not kept with this map")
        of_run = ("questions", "curves", "advice", "seconds", "pairs_used", "evidence", "stopped")
        return Map(self._result.with_mode(int(number)), **{name: getattr(self, name) for name in of_run})

    def save(self, path: FilePath) -> None:
        """Writes the map as a safetensors file, which load(), the command line and the window open."""
        with Call() as call:
            self._result.save(call, path_bytes(path))

    def __getstate__(self) -> dict[str, Any]:
        """Each mode goes as the bytes of its file."""
        with tempfile.TemporaryDirectory() as folder:
            files = []
            for number in range(self._result.modes_held()):
                self.mode(number).save(path := Path(folder, "map"))
                files.append(path.read_bytes())
            return vars(self) | {"_result": files[0], "_rivals": files[1:]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            modes = []
            for data in [state["_result"], *state.get("_rivals", [])]:
                (path := Path(folder, "map")).write_bytes(data)
                modes.append(load_map(path)._result)
        vars(self).update({"fitted_on": None} | state, _result=modes[0].with_rivals(modes[1:]))
        vars(self).pop("_rivals", None)

    def __repr__(self) -> str:
        widths = f"{self.source_dimensions:,} to {self.target_dimensions:,} dimensions"
        return f"<Map from {widths}, by {self.method}: {self.verdict}>"

    def _repr_html_(self) -> str:
        facts = [f"{self.source_dimensions:,} → {self.target_dimensions:,} dimensions", self.method]
        if self.pairs_used is not None:
            facts += [f"{self.pairs_used:,} pair{'s' * (self.pairs_used != 1)}", f"{self.seconds:.1f} s"]
        if self.grain:
            facts.append(f"{self.grain} correspond")
        if self.modes > 1:
            facts.append(f"{self.modes} modes")
        if self.test:
            facts.append(f"precision@1 {self.test['p_at_1']:.1%}")
        # The advice names the questions, but a file does not keep it.
        advice = self.advice or (f"Questions: {', '.join(self.questions)}" if self.questions else "")
        return verdict_html(self.verdict, facts, [self.reason, advice], self.curves)


def load_map(path: FilePath) -> Map:
    if _engine.is_joined_map(path_bytes(path)):
        raise TypeError(f"{os.fspath(path)} is the map of a join: load() it, and take two of its parts with between()")
    with Call() as call:
        return Map(_engine.load(call, path_bytes(path)), seconds=None, pairs_used=None, evidence=None)


def engine_map(map: Map | FilePath) -> _engine.FitResult:
    if isinstance(map, str | os.PathLike):
        map = load_map(map)
    if not isinstance(map, Map):
        raise TypeError(f"a map must be a Map or a file's name, not {type(map).__name__}")
    return map._result
