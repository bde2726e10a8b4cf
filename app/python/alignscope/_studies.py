"""What a map tells about the rows of its two sides. Row i of each result is row i of the input."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import Floats, as_column, spread, text_of, typed_column
from alignscope._calls import Call, FilePath, flags, whole_number, with_options
from alignscope._embeddings import engine_rows, label_of
from alignscope._inputs import Pairs, Reading, Vectors, row_name
from alignscope._map import Map, engine_map


@with_options
def evaluate(
    map: Map | FilePath,
    source: Vectors,
    target: Vectors,
    pairs: Pairs,
    *,
    by: str | None = None,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> dict[str, Any]:
    """Scores a map on test pairs. Returns the keys of `alignscope-cli eval --json`.

    Among them are `p_at_1`, `p_at_5`, `p_at_10`, `mean_reciprocal_rank`, `foscttm` and `coverage`. `by` also breaks the
    precision down by a column of the source.

    >>> alignscope.evaluate(found, english, french, test, retrieval="csls")["p_at_10"] > 0.5
    True
    """
    reading = Reading(options)
    keywords = flags("evaluate", options)
    sides = [engine_rows(side, by) for side in reading.sides(source, target)]
    with (scoring := Call(threads, progress)) as call:
        test = reading.pairs(pairs, "pairs")
        report = _engine.evaluate(call, engine_map(map), sides[0], sides[1], test, by or "", keywords)
    return report | {"warnings": scoring.warnings}


@dataclass(frozen=True, eq=False)
class Matches:
    """Each array has a row for each query, and a column for each of its matches, best first.

    A query that was left out for its values has the rows -1, the labels None, and NaN elsewhere.
    """

    rows: NDArray[np.int64]  # Of the other side.
    labels: NDArray[np.object_]
    scores: Floats  # By the retrieval rule.
    cosines: Floats
    confidences: Floats  # The estimated chance that the match is right.


@with_options
def matches(
    map: Map | FilePath,
    source: Vectors,
    target: Vectors,
    rows: Iterable[int | str] | int | str | None = None,
    *,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Matches:
    """The best matches of every source row, or of those that `rows` names by their numbers or labels.

    >>> best = alignscope.matches(found, english, french, ["three", "children"], top=5)
    >>> best.labels[:, 0].tolist(), best.confidences.shape
    (['trois', 'enfants'], (2, 5))
    """
    reading = Reading(options)
    keywords = flags("matches", options)
    sides = reading.sides(source, target)
    queries, answers = sides[::-1] if keywords.get("reverse") == "true" else sides
    if rows is not None and (isinstance(rows, str) or not isinstance(rows, Iterable)):
        rows = [rows]
    wanted = None if rows is None else [row_name(row, "rows") for row in rows]
    with Call(threads, progress) as call:
        kept, found, *values = _engine.matches(
            call, engine_map(map), engine_rows(sides[0]), engine_rows(sides[1]), wanted, keywords
        )
    labels = np.fromiter((label_of(answers, row) for row in found.ravel().tolist()), object).reshape(found.shape)
    count = len(queries) if wanted is None else len(wanted)
    return Matches(
        spread(found, kept, count, -1),
        spread(labels, kept, count, None),
        *(spread(array, kept, count, np.nan) for array in values),
    )


@dataclass(frozen=True, eq=False)
class Transfer:
    """A value and a confidence for each source row. One that was left out has None and NaN.

    The rest compares with the source's own column of that name, if it has one: `correlation` for measurements, and
    otherwise `accuracy` and `confusion`, whose counts[i][j] rows had values[i] and were given values[j].
    """

    values: NDArray[Any]
    confidences: NDArray[np.float64]  # The share of the neighbours that voted for the value.
    accuracy: float | None = None
    confusion: dict[str, Any] | None = None
    correlation: float | None = None


def _like(column: NDArray[Any] | None, texts: list[str]) -> NDArray[Any]:
    """The column's own values that these texts stand for. A median may be none of them."""
    if column is None:
        return np.fromiter(texts, object)
    own = {(text_of(value) or "").strip(" \t"): value for value in column}
    return np.fromiter((own[text] for text in texts), column.dtype) if own.keys() >= set(texts) else typed_column(texts)


@with_options
def transfer(
    map: Map | FilePath,
    source: Vectors,
    target: Vectors,
    column: str | Iterable[object],
    *,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Transfer:
    """Gives each source row the target's value of a column, such as a cell type, by a vote of its nearest target rows.

    `column` is the name of one of the target's columns, or a value for each target row. Rows without a value have no
    vote. A column with fractions holds measurements, and a row gets its neighbours' median.

    >>> kinds = ["adverb" if word.endswith("ment") else "other" for word in french.labels]
    >>> given = alignscope.transfer(found, english, french, kinds)
    >>> given.values[english.labels.index("children")], given.confidences.shape
    ('other', (8000,))
    """
    reading = Reading(options)
    keywords = flags("transfer", options)
    sides = reading.sides(source, target)
    queries, answers = sides[::-1] if keywords.get("reverse") == "true" else sides
    if not isinstance(column, str):
        values, column = as_column(column, "column"), "column"
        queries.columns, answers.columns = {}, {column: values}
    with Call(threads, progress) as call:
        kept, texts, confidences, report = _engine.transfer(
            call, engine_map(map), engine_rows(sides[0], column), engine_rows(sides[1], column), column, keywords
        )
    given = _like(answers.columns.get(column), texts)
    missing = np.nan if given.dtype.kind == "f" else None
    return Transfer(
        spread(given, kept, len(queries), missing), spread(confidences, kept, len(queries), np.nan), **report
    )


class Unmatched(NamedTuple):
    """A score for each row of each side, in standard deviations of that side. A row that was left out has NaN."""

    source: Floats
    target: Floats


def unmatched(
    map: Map | FilePath,
    source: Vectors,
    target: Vectors,
    *,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Unmatched:
    """Scores every row by how unlikely it is to have a counterpart on the other side. Higher is less likely.

    >>> scores = alignscope.unmatched(found, english, french)
    >>> scores.source.shape, scores.target.shape
    ((8000,), (8000,))
    """
    reading = Reading(options)
    flags("unmatched", options)
    sides = reading.sides(source, target)
    with Call(threads, progress) as call:
        found = _engine.unmatched(call, engine_map(map), engine_rows(sides[0]), engine_rows(sides[1]))
    return Unmatched(
        *(spread(scores, kept, len(side), np.nan) for side, (kept, scores) in zip(sides, found, strict=True))
    )


def suggest(
    source: Vectors,
    target: Vectors,
    pairs: Pairs = None,
    *,
    count: int = 25,
    threads: int | None = None,
    **options: Any,
) -> list[str]:
    """The labels of the source rows whose partners would help a fit most, best first, beside the pairs that you have.

    >>> len(alignscope.suggest(english, french, pairs, count=10))
    10
    """
    reading = Reading(options)
    flags("suggest", options)
    sides = reading.sides(source, target)
    with Call(threads) as call:
        known = reading.pairs(pairs, "pairs")
        rows = _engine.suggest(
            call, engine_rows(sides[0]), engine_rows(sides[1]), known, whole_number("count", count, 1, 5000)
        )
    return [label_of(sides[0], row) for row in rows.tolist()]
