"""The sets beyond word vectors: those in ../shared/data, those from models, and generated ones."""

import csv
import os
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from harness import DATA, Pairs, Task, cli, read_pairs, scratch, vector_file
from numpy.typing import NDArray

Array = NDArray[Any]
Draw = Callable[[np.random.Generator, int], Array]
# Folders that embed_glosses.py fills, and that holds the Hugging Face models by their short names.
GLOSSES = Path(os.environ.get("GLOSSES", "glosses"))
MODELS = Path(os.environ.get("MODELS", "models"))


def numbered(prefix: str, rows: range) -> list[str]:
    return [f"{prefix}{row}" for row in rows]


def same(labels: list[str]) -> Pairs:
    return [(label, label) for label in labels]


def unit(rows: Array) -> Any:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@cache
def half(name: str) -> Task:
    folder = DATA / name
    source = folder / f"{name.split('-')[1]}.npy"
    return Task(name, source, folder / "en.npy", read_pairs(folder / "train.txt"), read_pairs(folder / "test.txt"))


@cache
def cells() -> Task:
    """Scored on all 1,047 cells, as the field does."""
    folder = DATA / "cells-snare"
    train = read_pairs(folder / "train.txt")
    return Task(
        "cells-snare", folder / "atac.csv", folder / "rna.csv", train, train + read_pairs(folder / "test.txt"), True
    )


@cache
def equal_cells() -> Task:
    """As many cells of each type as the rarest has, so that sizes no longer tell the types apart."""
    data = cells()
    tables = [
        list(csv.reader(path.read_text(encoding="utf-8").splitlines()))[1:] for path in (data.source, data.target)
    ]
    by_type: dict[str, list[str]] = {}
    for line in tables[0]:
        by_type.setdefault(line[1], []).append(line[0])
    kept = {label for labels in by_type.values() for label in labels[: min(map(len, by_type.values()))]}
    pairs = [pair for pair in data.test if pair[0] in kept]
    kept |= {target for _, target in pairs}
    tables = [[line for line in table if line[0] in kept] for table in tables]
    source, target = (
        vector_file([line[0] for line in table], np.array([line[2:] for line in table], "f4")) for table in tables
    )
    return Task("cells, types of equal size", source, target, pairs, pairs, True)


@cache
def tokens(source: str = "bert-base-uncased", target: str = "gpt2") -> Task:
    """Pairs are the lower-case words of three letters or more that both models have whole."""
    words = []
    for name in (source, target):
        labels = list(applied(None, MODELS / name))
        marked = [label[1:] for label in labels if label.startswith("Ġ")]
        words.append(
            {
                word
                for word in marked or labels
                if len(word) > 2 and word.isascii() and word.isalpha() and word.islower()
            }
        )
    shared = [str(word) for word in np.random.default_rng(0).permutation(sorted(words[0] & words[1]))]
    return Task(f"{source} to {target}", MODELS / source, MODELS / target, same(shared[2000:7000]), same(shared[:2000]))


@cache
def identity(width: int) -> Path:
    matrix, path = scratch("identity.npy"), scratch("identity")
    np.save(matrix, np.eye(width, dtype="f4"))
    cli("import", matrix, "-o", path)
    return path


def applied(mapping: Path | None, vectors: Path, *flags: object) -> dict[str, Array]:
    """The rows of any file by their labels, after `apply`. Without a map they stay as they are."""
    path = scratch("applied.npy")
    cli("apply", mapping or identity(cli("info", vectors)["dimensions"]), vectors, "-o", path, *flags)
    rows, vocabulary = np.load(path), path.with_suffix(".vocab")
    labels = (
        vocabulary.read_text(encoding="utf-8").split("\n")[:-1]
        if vocabulary.exists()
        else numbered("", range(len(rows)))
    )
    return dict(zip(labels, rows, strict=True))


@cache
def glosses() -> Task:
    """The sides share no text among the 20,000 rows that a fit reads. The 5,000 held-out texts come after those."""
    shared = numbered("text", range(5000))
    sides, held_out = [], []
    for model, part in (("e5", "source"), ("mpnet", "target")):
        own, common = (np.load(GLOSSES / f"{model}-{name}.npy") for name in (part, "heldout"))
        sides.append(vector_file(numbered(part, range(len(own))) + shared, np.vstack([own, common])))
        held_out.append(vector_file(shared, common))
    pairs = same(shared)
    return Task("glosses, e5 to mpnet", sides[0], sides[1], pairs[:3000], pairs[3000:], scored_on=held_out)


@cache
def abstracts(old: str = "minilm", new: str = "e5") -> Task:
    """The same 5,183 documents on both sides."""
    labels = numbered("", range(5183))
    source, target = (DATA / f"search-scifact/{model}-docs.npy" for model in (old, new))
    return Task(f"abstracts, {old} to {new}", source, target, same(labels[:3000]), same(labels[3000:]))


def rotation(draw: np.random.Generator, width: int) -> Any:
    return np.linalg.qr(draw.normal(size=(width, width)))[0]


def polar(angles: Array, radii: Array | float) -> Array:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])


def polygon(corners: Array) -> Draw:
    """Filled, for corners that all can be seen from the origin and lie evenly around it."""

    def points(draw: np.random.Generator, count: int) -> Any:
        first, weights = draw.integers(len(corners), size=count), draw.dirichlet([1, 1, 1], count)
        return weights[:, :1] * corners[first] + weights[:, 1:2] * corners[(first + 1) % len(corners)]

    return points


def moons(draw: np.random.Generator, count: int) -> Any:
    return draw.choice([-1, 1], (count, 1)) * (polar(draw.uniform(0, np.pi, count), 1) - [0.5, 0.25])


def spiral(draw: np.random.Generator, count: int) -> Array:
    along = np.sqrt(draw.uniform(0.02, 1, count))
    return polar(3 * np.pi * along, along)


SHAPES: dict[str, Draw] = {
    "square": lambda draw, count: draw.uniform(-1, 1, (count, 2)),
    "triangle": polygon(polar(np.arange(3) * 2 * np.pi / 3, 1.3)),
    "star": polygon(polar(np.arange(10) * np.pi / 5, np.tile([1.3, 0.5], 5))),
    "ring": lambda draw, count: polar(draw.uniform(0, 2 * np.pi, count), draw.uniform(0.8, 1, count)),
    "moons": moons,
    "spiral": spiral,
}


def mixture(width: int, clusters: int, seed: int, blur: float = 0.35) -> Draw:
    """Round clusters of unequal sizes."""
    fixed = np.random.default_rng([seed, width, clusters])
    centres, sizes = fixed.normal(size=(clusters, width)), fixed.dirichlet(np.full(clusters, 4.0))
    return lambda draw, count: centres[draw.choice(clusters, count, p=sizes)] + blur * draw.normal(size=(count, width))


def paired_task(name: str, source: Array, target: Array, groups: bool = False) -> Task:
    """Row i belongs with row i. The target's file is shuffled."""
    labels = numbered("r", range(len(source)))
    order = np.random.default_rng(1).permutation(len(source))
    files = vector_file(labels, source), vector_file([labels[row] for row in order], target[order])
    return Task(name, *files, same(labels[: len(labels) // 2]), same(labels[len(labels) // 2 :]), groups)


def turned(name: str, points: Draw, noise: float, groups: bool, seed: int = 0, count: int = 2000) -> Task:
    """The same points on both sides, each with noise of its own. With enough of that, only groups correspond."""
    draw = np.random.default_rng(seed)
    rows = points(draw, count)
    source, target = (rows + noise * draw.normal(size=rows.shape) for _ in range(2))
    return paired_task(name, source, target @ rotation(draw, rows.shape[1]), groups)


def unrelated(name: str, source: Array, target: Array) -> Task:
    return replace(paired_task(name, source, target), test=[])


@cache
def digits(view: str) -> Task:
    """scikit-learn's 1,797 images of digits. The target sees a random network's features, or their lower half."""
    from sklearn.datasets import load_digits

    draw, images = np.random.default_rng(0), load_digits().data / 16
    if view == "halves":
        return paired_task("digits, upper to lower half", images[:, :32], images[:, 32:], True)
    features = np.tanh((images - images.mean(axis=0)) @ draw.normal(size=(64, 96)) / 2)
    return paired_task("digits, pixels to features", images, features + 0.2 * draw.normal(size=features.shape))


def tumours() -> Task:
    """scikit-learn's 569 breast tumours (Wolberg, Street and Mangasarian): the mean of ten measures, and the worst."""
    from sklearn.datasets import load_breast_cancer

    values = load_breast_cancer().data
    values = (values - values.mean(axis=0)) / values.std(axis=0)
    return paired_task("tumours, mean to worst", values[:, :10], values[:, 20:], True)


def curved(width: int, seed: int, inner: int = 3) -> Draw:
    """A smooth surface of few dimensions, bent through many."""
    waves = np.random.default_rng([seed, width]).normal(size=(inner + 1, width))
    return lambda draw, count: np.sin(draw.beta(2, 3, (count, inner)) @ waves[:-1] * 3 + waves[-1])


def heavy_tailed(width: int, seed: int) -> Draw:
    """Skewed, with far outliers and no clusters."""
    mixing = np.random.default_rng([seed, width]).normal(size=(width, width)) / np.arange(1, width + 1)[:, None] ** 0.5
    return lambda draw, count: draw.lognormal(0, 0.8, (count, width)) @ mixing / np.sqrt(width)
