"""Whether sets differ, and where."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import Floats, as_column, spread, text_of
from alignscope._calls import Call, FilePath, flags, with_options
from alignscope._embeddings import Embeddings, engine_rows
from alignscope._inputs import Reading, Vectors
from alignscope._map import Map, engine_map
from alignscope._report import report_order
from alignscope._space import SharedSpace, load


@dataclass(frozen=True, eq=False)
class Region:
    """Alike rows of which one side has more than chance explains."""

    name: str
    more_in: str  # "source" or "target".
    source_rows: int
    target_rows: int
    p_value: float  # It allows for the whole search.
    examples: list[str]  # Labels, the most typical first.
    values: list[dict[str, Any]]  # Values of the columns that are commoner here than elsewhere.
    source_members: NDArray[np.int64] = field(repr=False)  # Its rows, by their numbers in the arrays.
    target_members: NDArray[np.int64] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Difference:
    """One set, the target, against the first, the source. The names are the keys of `alignscope-cli compare --json`."""

    p_value: float
    different: bool
    effect: float
    source: str
    target: str
    source_rows: int
    target_rows: int
    repeats: int
    regions: list[Region]
    values: list[dict[str, Any]]
    statistics: dict[str, float] = field(repr=False)
    # One for each row of the array. Higher means that the other side has fewer rows like it. NaN if it took no part.
    source_scores: Floats = field(repr=False)
    target_scores: Floats = field(repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Difference):
    """The clearest difference, with each later set's own in `comparisons`. It prints as the command line does."""

    comparisons: list[Difference]
    level: float
    permutations: int
    text: str

    def __repr__(self) -> str:
        return self.text.rstrip()


def _difference(keys: dict[str, Any], sides: list[Any], lengths: tuple[int, int]) -> Difference:
    (source_rows, source_scores, in_source), (target_rows, target_scores, in_target) = sides
    regions = [
        Region(**region, source_members=source_rows[first], target_members=target_rows[second])
        for region, first, second in zip(keys["regions"], in_source, in_target, strict=True)
    ]
    return Difference(
        **{name: value for name, value in keys.items() if name != "regions"},
        regions=regions,
        source_scores=spread(source_scores, source_rows, lengths[0], np.nan),
        target_scores=spread(target_scores, target_rows, lengths[1], np.nan),
    )


def _splitting_column(side: Embeddings, by: Any) -> str:
    if isinstance(by, str):
        return by
    values = as_column(by, "by")
    if len(values) != len(side):
        raise ValueError(f"{side.name}: {len(side):,} rows, but {len(values):,} values in by")
    side.columns = side.columns | {"set": values}
    return "set"


@with_options
def compare(
    a: Vectors,
    *others: Vectors,
    by: Any = None,
    reference: object = None,
    map: Map | SharedSpace | FilePath | None = None,
    parts: Sequence[object] | None = None,
    report: FilePath | None = None,
    report_labels: bool = True,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Comparison:
    """Tests whether sets of vectors differ, and says by how much and where. Each is compared with the first.

    a, others: Arrays, CPU tensors, data frames, Embeddings or files, with one vector a row.
    by: Splits the one set `a`: a column's name, or a value for each row. `reference` is the value that comes first.
    map: What fit() or join() gave, or its file. Compares in its shared space, to see what is left after aligning.
    parts: Of a join: the part that each set is. By default the values of `by`, the files' stems or the sets' names say.
    report: An .html file to write, for someone who has installed nothing. `report_labels=False` keeps labels out of it.

    >>> rng = np.random.default_rng(0)
    >>> a, b = rng.normal(size=(2, 300, 10))
    >>> b[:40] += 3
    >>> found = alignscope.compare(a, b)
    >>> found.different, found.regions[0].more_in
    (True, 'target')
    """
    if bool(others) == (by is not None):
        raise TypeError("compare() takes two or more sets, or one with by")
    if reference is not None and by is None:
        raise TypeError("reference names a value of by. Of several sets, the first is the reference")
    names = ["a", "b"] if len(others) == 1 else [f"set{number}" for number in range(1, len(others) + 2)]
    given = list(zip(names, (a, *others), strict=True))
    order = report_order(
        report,
        report_labels,
        "compare",
        given,
        {"by": by, "reference": reference, "map": map, "parts": parts, **options},
    )
    reading = Reading(options)
    keywords = flags("compare", options)
    sides = [reading.side(data, name, first=number == 0) for number, (name, data) in enumerate(given)]
    column = "" if by is None else _splitting_column(sides[0], by)
    aligner = load(map) if isinstance(map, str | os.PathLike) else map
    space = aligner._result if isinstance(aligner, SharedSpace) else None
    if parts is not None and (space is None or isinstance(parts, str)):
        raise TypeError("parts is a list with a part's name for each set, and needs a map from join()")
    if parts is None and others:
        parts = [
            Path(data).stem if isinstance(data, str | os.PathLike) else side.name
            for (_, data), side in zip(given, sides, strict=True)
        ]
    with Call(threads, progress) as call:
        keys, text, clearest, placed = _engine.compare(
            call,
            [engine_rows(side, "") for side in sides],
            column,
            "" if reference is None else str(reference),
            None if aligner is None or isinstance(aligner, SharedSpace) else engine_map(aligner),
            space,
            [] if parts is None else [text_of(part) or "" for part in parts],
            order,
            keywords,
        )
    differences = [
        _difference(own, rows, (len(sides[0]), len(sides[number + 1 if others else 0])))
        for number, (own, rows) in enumerate(zip(keys["comparisons"], placed, strict=True))
    ]
    return Comparison(
        **vars(differences[clearest]),
        comparisons=differences,
        level=keys["level"],
        permutations=keys["permutations"],
        text=text,
    )
