"""Joining batches or spaces."""

import copy
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np

from alignscope import _engine
from alignscope._arrays import as_column, text_of
from alignscope._calls import Call, FilePath
from alignscope._embeddings import Embeddings, engine_rows
from alignscope._inputs import Pairs, Reading, Vectors, as_side, listed_pairs
from alignscope._report import report_order
from alignscope._space import SharedSpace, load_space


def _named_inputs(data: Any) -> dict[str, Any]:
    if isinstance(data, Mapping):
        return {text_of(name) or "": rows for name, rows in data.items()}
    if isinstance(data, list | tuple) and data and all(isinstance(one, str | os.PathLike) for one in data):
        named = {Path(one).stem: one for one in data}
        if len(named) < len(data):
            raise ValueError("two of the files have the same name: give a dict, which names each part")
        return named
    return {Path(data).stem if isinstance(data, str | os.PathLike) else "vectors": data}


def _as_column_name(value: Any, role: str, sides: list[Embeddings]) -> str:
    """Values for the rows become a column of the sides, which is named for their role."""
    if isinstance(value, str):
        return value
    rows = sum(map(len, sides))
    if isinstance(value, list | tuple) and len(value) != rows and all(name in sides[0].columns for name in value):
        return ",".join(value)
    values = as_column(value, role)
    if len(values) != rows:
        raise ValueError(f"there are {rows:,} rows, but {len(values):,} values of {role}")
    if role == "controls":
        if not all(isinstance(flag, bool | np.bool_) for flag in values):
            raise TypeError('controls must be "COLUMN=VALUE", or true or false for each row')
        values = np.where(values.astype(bool), "yes", "no")
    name = "batch" if role == "by" else role
    for side, own in zip(sides, np.split(values, np.cumsum([len(side) for side in sides])[:-1]), strict=True):
        side.columns = side.columns | {name: own}
    return "controls=yes" if role == "controls" else name


def _with_only(side: Embeddings, names: list[str]) -> _engine.Rows:
    """If a column is unknown, all go along, for the engine to list."""
    if all(name in side.columns for name in names):
        side = copy.copy(side)
        side.columns = {name: side.columns[name] for name in names}
    return engine_rows(side, "")


def _known_pairs(
    pairs: Mapping[tuple[Any, Any], Pairs], given: list[str], reading: Reading
) -> list[tuple[str, str, _engine.Pairs]]:
    """A saved space knows its rows by their labels, which for a bare array are their numbers."""
    if not isinstance(pairs, Mapping) or not all(isinstance(key, tuple) and len(key) == 2 for key in pairs):
        raise TypeError('pairs must be a dict such as {("es", "en"): pairs}')
    known = []
    for couple, some in pairs.items():
        source, target = (text_of(name) or "" for name in couple)
        name = f"the pairs of {source} and {target}"
        if not isinstance(some, str | os.PathLike):
            some = [
                (a if source in given else str(a), b if target in given else str(b))
                for a, b in listed_pairs(some, name)
            ]
        known.append((source, target, reading.pairs(some, name)))
    return known


def join(
    data: Vectors,
    by: Any = None,
    *,
    pairs: Mapping[tuple[Any, Any], Pairs] | None = None,
    identical: bool = False,
    reference: Any = None,
    controls: Any = None,
    groups: Any = None,
    check: Any = None,
    onto: SharedSpace | FilePath | None = None,
    features: Literal["auto", "same", "different"] = "auto",
    seed: int = 0,
    report: FilePath | None = None,
    report_labels: bool = True,
    threads: int | None = None,
    progress: bool = False,
    **reading: Any,
) -> SharedSpace:
    """Brings batches, or spaces of any widths, into one space. The same seed gives the command line's result.

    data: An array, a frame, Embeddings or a file, which `by` divides. Or a dict of those, or a list of files, each of
        which is a part.
    by: A column's name, several in a list, or a value for each row.
    pairs: Known pairs between any two parts, as in {("es", "en"): [("perro", "dog")]}. Each value is as fit() takes it.
    identical: Rows that share a label, or in bare arrays a number, are pairs.
    features: Whether column i means the same in all parts. By default the data decide.
    reference: A part that stays where it is. By default all move.
    controls: "COLUMN=VALUE", or true or false for each row. Only those rows show what a batch does.
    groups: A column's name, or a value for each row, which most may lack. A row moves toward rows with its value.
    check: The same, of what should survive the correction. It is measured, and never trains.
    onto: A space to add these parts to. Its own parts do not move.
    report: An .html file to write, as for fit().

    The other keywords are those of read().

    >>> draw = np.random.default_rng(0)
    >>> cells = draw.normal(size=(3, 10))[draw.integers(3, size=900)] * 3 + draw.normal(size=(900, 10))
    >>> runs = np.repeat(["monday", "friday"], 450)
    >>> space = alignscope.join(cells + 0.5 * (runs == "friday")[:, None], by=runs)
    >>> space
    <SharedSpace of 2 parts in 10 dimensions: aligned>
    >>> space.aligned.shape, space.transform(cells[:5], part="friday").shape
    ((900, 10), (5, 10))
    >>> views = {name: cells @ draw.normal(size=(10, width)) for name, width in (("a", 10), ("b", 14), ("c", 20))}
    >>> space = alignscope.join(views, identical=True)
    >>> space.verdict, space.transform(views["a"], part="a", into="c").shape
    ('aligned', (900, 20))
    """
    inputs = _named_inputs(data)
    if not inputs:
        raise ValueError("there is nothing to join")
    sides = [copy.copy(as_side(rows, name, reading)) for name, rows in inputs.items()]
    roles = {"by": by, "controls": controls, "groups": groups, "check": check}
    given = {"pairs": pairs, "identical": identical or None} | {
        **roles,
        "reference": reference,
        "onto": onto,
        "features": features,
        "seed": seed,
        **reading,
    }
    order = report_order(report, report_labels, "join", [("data", data)], given)
    keywords = {role: _as_column_name(value, role, sides) for role, value in roles.items() if value is not None}
    needed = [name.split("=")[0] for value in keywords.values() for name in value.split(",")]
    keywords |= {"reference": text_of(reference) or "", "features": features, "seed": str(seed)}
    keywords["identical"] = str(bool(identical)).lower()
    known = _known_pairs({} if pairs is None else pairs, list(inputs) if by is None else [], Reading(dict(reading)))
    earlier = load_space(onto) if isinstance(onto, str | os.PathLike) else onto
    with Call(threads, progress) as call:
        rows = [_with_only(side, needed) for side in sides]
        onto_result = earlier._result if earlier else None
        result, aligned = _engine.join(call, rows, list(inputs), keywords, known, onto_result, order)
    space = SharedSpace(result)
    space.aligned = aligned[0] if len(aligned) == 1 else np.concatenate(aligned)
    if by is None:
        ends = np.cumsum([len(rows) for rows in aligned])[:-1]
        space.aligned_parts = dict(zip(inputs, np.split(space.aligned, ends), strict=True))
    return space


def integrate(
    adata: Any, key: str | list[str], *, basis: str = "X_pca", adjusted_basis: str = "X_aligned", **options: Any
) -> SharedSpace:
    """Corrects `adata.obsm[basis]` for the batches in `adata.obs[key]`, into `adata.obsm[adjusted_basis]`.

    The arguments are those of scanpy's harmony_integrate(). With `basis="X"` all genes are corrected. The options are
    those of join(), and name columns of `obs`. The verdict goes into `adata.uns["alignscope"]`.

    >>> from types import SimpleNamespace
    >>> draw = np.random.default_rng(0)
    >>> obs, obsm = {"donor": np.repeat(["a", "b"], 200)}, {"X_pca": draw.normal(size=(400, 10))}
    >>> adata = SimpleNamespace(obs=obs, obs_names=None, obsm=obsm, uns={})  # as an AnnData has them
    >>> _ = alignscope.integrate(adata, "donor")
    >>> adata.obsm["X_aligned"].shape
    (400, 10)
    """
    if basis != "X" and basis not in adata.obsm:
        raise ValueError(f"obsm has no {basis!r}, only {', '.join(map(repr, adata.obsm)) or 'nothing'}")
    vectors = adata.X if basis == "X" else adata.obsm[basis]
    vectors = vectors.toarray() if hasattr(vectors, "toarray") else np.asarray(vectors)
    cells = Embeddings(vectors, adata.obs_names, adata.obs, name=basis)
    space = join(cells, key if isinstance(key, str) else ",".join(key), **options)
    adata.obsm[adjusted_basis] = space.aligned
    adata.uns["alignscope"] = {"verdict": space.verdict, "reason": space.reason}
    return space
