"""Both sides in one plane."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from alignscope import _engine
from alignscope._arrays import Floats, spread
from alignscope._calls import Call, FilePath, flags, with_options
from alignscope._embeddings import engine_rows
from alignscope._inputs import Reading, Vectors
from alignscope._map import Map, engine_map


@dataclass(frozen=True, eq=False)
class Layout:
    """A point (x, y) within -1 and 1 for each row, and its region's name. A row that was left out has NaN and None."""

    source: Floats
    target: Floats
    source_regions: NDArray[np.object_]
    target_regions: NDArray[np.object_]
    centres: dict[str, tuple[float, float]]  # Where each region's name belongs, the largest region first.
    mixing: float  # The share of a row's ten nearest that are of the other side: 0.5 if the sides mix fully.


@with_options
def layout(
    map: Map | FilePath,
    source: Vectors,
    target: Vectors,
    *,
    region_column: str | None = None,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Layout:
    """The atlas: both sides in one plane, by their neighbours in the shared space (t-SNE), with named regions.

    `region_column` names the regions. By default typical words do, or for other rows the first column of categories.

    >>> atlas = alignscope.layout(found, english, french, max_rows=1000)
    >>> atlas.source.shape, atlas.source_regions[0] in atlas.centres
    ((1000, 2), True)
    """
    reading = Reading(options)
    keywords = flags("layout", options)
    if not isinstance(region_column, str | None):
        raise TypeError(f"region_column must be a column's name, not {type(region_column).__name__}")
    sides = reading.sides(source, target)
    rows = [engine_rows(side, region_column or "") for side in sides]
    with Call(threads, progress) as call:
        placed, names, centres, mixing = _engine.layout(
            call, engine_map(map), rows[0], rows[1], region_column, keywords
        )
    points, regions = [], []
    for side, (kept, own_points, numbers) in zip(sides, placed, strict=True):
        points.append(spread(own_points, kept, len(side), np.nan))
        regions.append(spread(np.array(names, object)[numbers], kept, len(side), None))
    return Layout(points[0], points[1], regions[0], regions[1], dict(zip(names, centres, strict=True)), mixing)
