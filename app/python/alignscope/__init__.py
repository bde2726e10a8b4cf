"""Learns a map between two embedding spaces, from a few pairs or none, and says whether it worked.

>>> import alignscope
>>> english, french, pairs, test = alignscope.sample()
>>> found = alignscope.fit(english, french, pairs, method="procrustes")
>>> found.transform(english).shape
(8000, 100)
"""

import importlib
import os
from typing import TYPE_CHECKING

# With OMP_PROC_BIND set, the OpenMP library under the engine pins the thread that loads it to one processor.
_processors = os.sched_getaffinity(0)
__version__: str = importlib.import_module("alignscope._engine").version
if os.sched_getaffinity(0) != _processors:
    os.sched_setaffinity(0, _processors)

from alignscope._calls import AlignscopeWarning
from alignscope._compare import Comparison, Difference, Region, compare
from alignscope._embeddings import Embeddings
from alignscope._files import Sample, read, read_pairs, sample
from alignscope._fit import Step, fit, methods
from alignscope._join import integrate, join
from alignscope._layout import Layout, layout
from alignscope._map import Map
from alignscope._mmd import MmdReport, mmd
from alignscope._show import show
from alignscope._space import SharedSpace, load
from alignscope._studies import Matches, Transfer, Unmatched, evaluate, matches, suggest, transfer, unmatched

__all__ = [
    "AlignscopeWarning",
    "Comparison",
    "Difference",
    "Embeddings",
    "Layout",
    "Map",
    "Matches",
    "MmdReport",
    "Region",
    "Sample",
    "SharedSpace",
    "Step",
    "Transfer",
    "Unmatched",
    "compare",
    "evaluate",
    "fit",
    "integrate",
    "join",
    "layout",
    "load",
    "matches",
    "methods",
    "mmd",
    "read",
    "read_pairs",
    "sample",
    "show",
    "suggest",
    "transfer",
    "unmatched",
]

if TYPE_CHECKING:
    from alignscope import sklearn as sklearn
    from alignscope import torch as torch
else:

    def __getattr__(name: str) -> object:
        if name in ("sklearn", "torch"):
            return importlib.import_module(f"alignscope.{name}")
        raise AttributeError(f"module 'alignscope' has no attribute {name!r}")
