"""The two-sample test."""

from typing import Any

from alignscope import _engine
from alignscope._calls import Call, flags, with_options
from alignscope._embeddings import engine_rows
from alignscope._inputs import Reading, Vectors


class MmdReport(dict[str, Any]):
    """The keys of `alignscope-cli mmd --json`, but for its timing. As a float it is `mmd2`."""

    def __float__(self) -> float:
        return float(self["mmd2"])


@with_options
def mmd(
    a: Vectors,
    b: Vectors,
    *,
    gradient: bool = False,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> MmdReport:
    """The squared maximum mean discrepancy (MMD²) between two sets of vectors as they are.

    Returns `mmd2`, `scale` and `estimator`. With `permutations` it also tests whether both sets come from one
    distribution, and returns `p_value`. With `gradient` it also returns that, with respect to `a`.

    >>> rng = np.random.default_rng(0)
    >>> a, b = rng.normal(size=(200, 5)), rng.normal(0.5, size=(200, 5))
    >>> alignscope.mmd(a, b, permutations=99)["p_value"]
    0.01
    """
    reading = Reading(options)
    keywords = flags("mmd", options)
    sides = reading.sides(a, b, ("a", "b"))
    with (measuring := Call(threads, progress)) as call:
        report = _engine.mmd(call, engine_rows(sides[0]), engine_rows(sides[1]), bool(gradient), keywords)
    return MmdReport(report, warnings=measuring.warnings)
