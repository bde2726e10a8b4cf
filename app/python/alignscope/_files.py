"""Reading vectors and pairs from files."""

from pathlib import Path
from typing import Any, Literal, NamedTuple

from alignscope import _engine
from alignscope._arrays import typed_column
from alignscope._calls import Call, FilePath, path_bytes, whole_number
from alignscope._embeddings import Embeddings


def read(
    path: FilePath,
    *,
    labels: FilePath | None = None,
    metadata: FilePath | None = None,
    tensor: str | None = None,
    label_column: str | None = None,
    vector_column: str | None = None,
    max_rows: int | None = None,
    encoding: str | None = None,
    lower_case: bool = False,
    raw_tokens: bool = False,
    threads: int | None = None,
    progress: bool = False,
) -> Embeddings:
    """Reads a file of vectors, or a folder of shards or of a model. The keywords are as the command line's flags.

    Every row of the file is there, in its place. A missing vector is a row of NaN. HDF5 and AnnData need the wheel
    that ./dev wheel makes.

    >>> _ = Path("tiny.vec").write_text("2 3\\nyes 1 0 0\\nno 0 1 0\\n")
    >>> words = alignscope.read("tiny.vec")
    >>> words.labels, words.vectors.shape
    (['yes', 'no'], (2, 3))
    """
    encoded = path_bytes(path)
    given: dict[str, Any] = {
        "labels": labels if labels is None else path_bytes(labels),
        "metadata": metadata if metadata is None else path_bytes(metadata),
        "tensor": tensor,
        "label_column": label_column,
        "vector_column": vector_column,
        "max_rows": max_rows if max_rows is None else whole_number("max-rows", max_rows, 1, 10**15),
        "encoding": encoding,
    }
    choices = {choice: value for choice, value in given.items() if value is not None}
    with Call(threads, progress) as call:
        try:
            table = _engine.read(call, encoded, choices)
        except ValueError as error:
            if "is HDF5, which this build" not in str(error):
                raise
            raise ValueError(
                f"{error}. Install the wheel, or open the file with h5py or anndata and pass the arrays, as in "
                'Embeddings(adata.obsm["X_pca"], adata.obs_names, adata.obs)'
            ) from None
    columns = {column: typed_column(texts) for column, texts in table["columns"].items()}
    side = Embeddings(table["vectors"], columns=columns, name=table["name"])
    side.labels, side.label_column = table["labels"], table["label_column"]
    side._keeps_repeats = table["keeps_repeats"]
    side.dimension_names = table["dimension_names"] or None
    side.lower_case, side.raw_tokens = lower_case, raw_tokens
    return side


def read_pairs(path: FilePath, *, encoding: str | None = None) -> list[tuple[str, str]]:
    """Reads pairs of labels, one a line and source first.

    >>> _ = Path("pairs.csv").write_text("source,target\\nhouse,maison\\n")
    >>> alignscope.read_pairs("pairs.csv")
    [('house', 'maison')]
    """
    with Call() as call:
        return _engine.read_pairs(call, path_bytes(path), encoding or "")


class Sample(NamedTuple):
    """Two sides, some pairs to learn from, and others to test on."""

    source: Embeddings
    target: Embeddings
    pairs: list[tuple[str, str]]
    test: list[tuple[str, str]]


def sample(name: Literal["words", "cells"] = "words") -> Sample:
    """The bundled data: English and French words, or two assays of the same cells.

    The README files in the package's folder share/alignscope credit their sources.

    >>> alignscope.sample("cells").source
    <Embeddings: 1,047 rows of 19 dimensions, with labels and the column 'cell_type'>
    """
    files = {
        "words": ("sample", "en.npy", "fr.npy", "seed.txt"),
        "cells": ("cells", "atac.csv", "rna.csv", "train.txt"),
    }
    if name not in files:
        raise ValueError(f'there is no sample "{name}"; there are {", ".join(files)}')
    folder = Path(__file__).parent / "share/alignscope" / files[name][0]
    source, target, pairs = (folder / file for file in files[name][1:])
    sides = read(source), read(target)
    for side in sides:
        side.name = Path(side.name or "").name
    return Sample(*sides, read_pairs(pairs), read_pairs(folder / "test.txt"))
