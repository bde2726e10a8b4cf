"""Learning a map."""

import json
import sys
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from alignscope import _engine
from alignscope._calls import AlignscopeWarning, Call, FilePath, flags, path_bytes, with_options
from alignscope._embeddings import RowNumber, engine_rows
from alignscope._inputs import Pairs, Reading, Vectors
from alignscope._map import Map, engine_map
from alignscope._report import report_order


@dataclass(frozen=True)
class Step:
    """What a callback of fit() is told after each step."""

    step: int  # From 1, counted through all stages.
    stage: str
    progress: float  # The estimated share of the run that is done.
    losses: dict[str, float]
    scores: dict[str, float]  # Measures that need no labels, higher being better.


def methods() -> dict[str, str]:
    """Each method's name, with what it does.

    >>> alignscope.methods()["procrustes"]
    'The rotation that fits the pairs best.'
    """
    return dict(_engine.methods)


def _engine_recipe(recipe: Mapping[str, Any] | FilePath | None) -> str | bytes | None:
    if recipe is None:
        return None
    return json.dumps(dict(recipe)) if isinstance(recipe, Mapping) else path_bytes(recipe)


def _until_stopped(callback: Callable[[Step], object]) -> Callable[..., bool]:
    if not callable(callback):
        raise TypeError(f"callback must be a function, not {type(callback).__name__}")

    def goes_on(*report: Any) -> bool:
        try:
            callback(Step(*report))
        except StopIteration:
            return False
        return True

    return goes_on


@with_options
def fit(
    source: Vectors,
    target: Vectors,
    pairs: Pairs = None,
    *,
    method: str = "auto",
    seed: int = 0,
    test: Pairs = None,
    accept: Pairs = None,
    reject: Pairs = None,
    recipe: Mapping[str, Any] | FilePath | None = None,
    start: Map | FilePath | None = None,
    callback: Callable[[Step], object] | None = None,
    scores: bool | None = None,
    report: FilePath | None = None,
    report_labels: bool = True,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Map:
    """Learns a map from the source's space to the target's. The same seed gives the command line's map.

    source, target: Arrays, CPU tensors, data frames, Embeddings or files, with one vector a row. They may differ in
        rows and in dimensions. The first rows are used most: see `row_order`.
    pairs: Known pairs, if there are any. Each is two row numbers or two labels, source first.
    method: One of methods(). `recipe`, a dict or a file, runs in its place.
    test: Pairs to score the finished map on, for Map.test. They take no part in the fit.
    accept, reject: More known pairs, and wrong ones that training never uses.
    start: A map to go on from.
    callback: Gets a Step after each step, on this thread, while the run waits. Raising StopIteration ends the run with
        its best map so far. Any other exception, and Ctrl-C, ends it without one.
    scores: Whether to measure the agreement of the two sides after each round, for Map.curves and the callback. It
        takes time, and does not change the map. By default only in a notebook, or with a callback or a report.
    report: An .html file to write, for someone who has installed nothing. `report_labels=False` keeps labels out of it.
    progress: Whether to show a line of progress on standard error.

    The other options are the flags of `alignscope-cli fit`, with underscores. `anneal__rounds=30` aims one at a stage.
    Where the default is None, the method chooses.

    >>> rng = np.random.default_rng(0)
    >>> x = rng.exponential(size=(500, 8))
    >>> y = x @ np.linalg.qr(rng.normal(size=(8, 8)))[0]
    >>> found = alignscope.fit(x, y, pairs=[(row, row) for row in range(10)])
    >>> found.verdict
    'aligned'
    """
    given: dict[str, object] = {"pairs": pairs, "method": method, "seed": seed, "test": test, "accept": accept}
    given |= {"reject": reject, "recipe": recipe, "start": start, **options}
    order = report_order(report, report_labels, "fit", [("source", source), ("target", target)], given)
    reading = Reading(options)
    if not isinstance(method, str):
        raise TypeError(f"method must be a name, not {type(method).__name__}")
    spec = _engine.RunSpec(method, flags("fit", options | {"seed": seed}), _engine_recipe(recipe), reading.encoding)
    sides = reading.sides(source, target)
    groups = options.get("groups") or None
    if scores is None:
        scores = callback is not None or order is not None or "ipykernel" in sys.modules
    with Call(threads, progress) as call:
        result, curves, tested = _engine.fit(
            call,
            spec,
            engine_rows(sides[0], groups),
            engine_rows(sides[1], groups),
            reading.pairs(pairs, "pairs"),
            reading.pairs(test, "test"),
            reading.pairs(accept, "accept"),
            reading.pairs(reject, "reject"),
            None if start is None else engine_map(start),
            None if callback is None else _until_stopped(callback),
            bool(scores),
        )
    if order is not None:
        with Call(threads, progress) as call, warnings.catch_warnings():
            # The fit has given them all.
            warnings.simplefilter("ignore", AlignscopeWarning)
            rows = [engine_rows(side, "") for side in sides]
            _engine.report_fit(call, result, rows[0], rows[1], reading.pairs(test, "test"), curves, order)
    found = Map(result, curves={name: np.array(curve, float) for name, curve in curves.items()}, test=tested)
    if sides[0].labels is None:
        found.questions = [RowNumber(label) for label in found.questions]
    return found
