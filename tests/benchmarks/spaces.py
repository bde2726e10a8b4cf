"""join on parts whose features differ, beside separate fits and the textbook's generalised CCA."""

import itertools
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from harness import DATA, cli, header, read_vectors, row, run_parts, scratch
from sets import Array, unit

sys.path.append(str(DATA.parent / "tools"))
import textbook

LANGUAGES = ("en", "es", "it", "ja", "zh")
Parts = Mapping[str, tuple[list[str], Array]]


def files_of(parts: Parts) -> dict[str, Path]:
    folder = scratch("parts").parent
    for name, (labels, rows) in parts.items():
        np.save(folder / f"{name}.npy", rows.astype("f4"))
        (folder / f"{name}.vocab").write_text("".join(f"{label}\n" for label in labels), encoding="utf-8")
    return {name: folder / f"{name}.npy" for name in parts}


def aligned(command: str, parts: Parts, *flags: object) -> tuple[Any, dict[str, Any]]:
    """The report of fit or join, and each part in the shared space."""
    path = scratch("aligned.npy")
    report = cli(command, *files_of(parts).values(), "--aligned", path, "-o", scratch("map"), *flags)
    ends = np.cumsum([len(rows) for _, rows in parts.values()])
    return report, dict(zip(parts, np.split(np.load(path), ends[:-1]), strict=True))


def rotated_languages(seed: int) -> dict[str, tuple[list[str], Array]]:
    draw = np.random.default_rng(seed)
    read = {str(name): read_vectors(DATA / f"languages/{name}.npy") for name in draw.permutation(LANGUAGES)}
    return {name: (labels, rows @ np.linalg.qr(draw.normal(size=(50, 50)))[0]) for name, (labels, rows) in read.items()}


@cache
def concepts() -> Any:
    return textbook.concepts([DATA / "languages"])


def precision(spaces: Mapping[str, Array]) -> float:
    couples = itertools.permutations([name for name in spaces if name in LANGUAGES], 2)
    return mean(
        float(textbook.precision_between(spaces[a], spaces[b], concepts()[a], concepts()[b])) for a, b in couples
    )


def verdicts(report: Any) -> str:
    others = [f"{part['name']} {part['verdict']}" for part in report["parts"] if part["verdict"] != "aligned"]
    return ", ".join(others) or "all aligned"


def languages() -> None:
    parts = rotated_languages(0)
    fits = [aligned("fit", {a: parts[a], b: parts[b]}) for a, b in itertools.combinations(parts, 2)]
    one_fit = mean(report["seconds"] for report, _ in fits)
    header("Five languages", "Precision@1", "Links", "Time, in fits of one pair", "Verdicts")
    row("Doing nothing", precision({name: rows for name, (_, rows) in parts.items()}), "", "", "")
    row("Ten separate fits", mean(precision(spaces) for _, spaces in fits), 10, 10.0, "")

    def show(title: str, some: Parts) -> Any:
        report, spaces = aligned("join", some)
        row(title, precision(spaces), len(report["links"]), report["seconds"] / one_fit, verdicts(report))
        return report

    for seed in range(3):
        show(f"join, order and rotations {seed}", rotated_languages(seed))
    draw = np.random.default_rng(0)
    show("With noise", parts | {"noise": (list(map(str, range(7000))), draw.normal(size=(7000, 50)))})
    copies = {
        f"{name}{copy}": (labels, unit(rows) + 0.04 * draw.normal(size=rows.shape))
        for copy in (1, 2, 3)
        for name, (labels, rows) in rotated_languages(copy).items()
    }
    show("With three noisy copies of each", parts | copies)


def harder() -> None:
    """Japanese is cut down and made noisy, until some of the others no longer link to it."""
    parts = rotated_languages(0)
    labels, rows = parts.pop("ja")
    header("Rows", "Noise", "Separate fits that are aligned", "join")
    for count, noise in ((2000, 0.08), (1500, 0.1)):
        hard = labels[:count], unit(rows[:count]) + noise * np.random.default_rng(0).normal(size=(count, 50))
        fits = [aligned("fit", {"hard": hard, name: part})[0]["verdict"] for name, part in parts.items()]
        row(
            count,
            str(noise),
            f"{fits.count('aligned')} of {len(fits)}",
            verdicts(aligned("join", parts | {"hard": hard})[0]),
        )


def brains() -> None:
    people = {path.stem: np.load(path).astype("f4") for path in sorted((DATA / "brains").glob("*.npy"))}
    report, _ = aligned(
        "join", {name: (list(map(str, range(946))), rows[:946]) for name, rows in people.items()}, "--identical"
    )
    ours = []
    for name in people:
        cli("apply", report["output"], DATA / f"brains/{name}.npy", "-o", path := scratch("applied.npy"))
        ours.append(np.load(path)[946:])
    maps = textbook.generalised_cca(list(people.values()), np.arange(946), 20)
    theirs = [rows[946:] @ matrix for rows, matrix in zip(people.values(), maps, strict=True)]
    header("Segment matching: doing nothing", "Generalised CCA", "join", "Verdicts")
    spaces = [rows[946:] for rows in people.values()], theirs, ours
    row(*(float(textbook.segment_matching(one)) for one in spaces), verdicts(report))


def views() -> None:
    """Only the first 100 rows of each view share their labels, and the others are shuffled apart."""
    digits = {name: rows for name, rows in np.load(DATA / "views/digits.npz").items() if name != "kind"}
    header("Draw", "FOSCTTM of generalised CCA", "Separate fits", "join", "Verdicts")
    for seed in range(2):
        draw = np.random.default_rng(seed)
        order = draw.permutation(2000)
        orders = {name: np.r_[order[:100], draw.permutation(order[100:])] for name in digits}
        parts = {
            name: ([f"{'' if at < 100 else name}#{one}" for at, one in enumerate(own)], digits[name][own])
            for name, own in orders.items()
        }

        def foscttm(spaces: Mapping[str, Array], orders: Any = orders, rest: Any = order[100:]) -> float:
            rows = [unit(one[np.argsort(orders[name])][rest]) for name, one in spaces.items()]
            cosines = (a @ b.T for a, b in itertools.permutations(rows, 2))
            return mean(float(np.mean(one > np.diag(one)[:, None])) for one in cosines)

        scaled = [textbook.standardised(rows) for _, rows in parts.values()]
        maps = textbook.generalised_cca(scaled, np.arange(100), 20, ridge=1)
        theirs = {name: rows @ matrix for name, rows, matrix in zip(parts, scaled, maps, strict=True)}
        fits = (
            aligned("fit", {a: parts[a], b: parts[b]}, "--identical")[1] for a, b in itertools.combinations(parts, 2)
        )
        report, spaces = aligned("join", parts, "--identical")
        scores = foscttm(theirs), mean(map(foscttm, fits)), foscttm(spaces)
        row(seed, *(f"{score:.3f}" for score in scores), verdicts(report))


if __name__ == "__main__":
    run_parts(__doc__, languages, harder, brains, views)
