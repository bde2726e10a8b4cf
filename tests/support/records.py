"""Small tables of records in each format that we read, written by the formats' usual libraries."""

import csv
import io
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]

# Exact in float16, and in few digits.
TRUTH: Rows = (np.random.default_rng(0).integers(-64, 64, (20, 8)) / 32 + 1 / 64).astype(np.float32)
IDS = [f"{number:03}" for number in range(7, 147, 7)]
TEXTS = [f' Slide {row}\r\n- a, "b"\n\n=1+1 ' if row % 3 == 0 else f"río {row}" for row in range(20)]
WORDS = ["the", "of", "and", "house", "river", "stone", "bread", "water", "night", "green"]
WORDS += ["dog", "cat", "sun", "moon", "road", "fire", "milk", "book", "hand", "tree"]
KINDS = [("coat", "shoe", "bag")[row % 3] for row in range(20)]


def table(header: list[str], rows: Any, **dialect: Any) -> str:
    out = io.StringIO()
    dialect.setdefault("lineterminator", "\n")
    csv.writer(out, **dialect).writerows([header, *rows] if header else rows)
    return out.getvalue()


def json_lines(records: Any) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def records(rows: Any = TRUTH) -> list[dict[str, Any]]:
    return [
        {"id": key, "text": text, "embedding": None if row is None else row.tolist(), "kind": kind}
        for key, text, row, kind in zip(IDS, TEXTS, rows, KINDS, strict=True)
    ]


def parquet(columns: dict[str, Any], metadata: dict[str, str] | None = None, **options: Any) -> bytes:
    import pyarrow
    import pyarrow.parquet

    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns, metadata=metadata), out, **options)
    return out.getvalue()


def arrow_stream(columns: dict[str, Any]) -> bytes:
    import pyarrow

    whole = pyarrow.table(columns)
    with pyarrow.ipc.new_stream(out := io.BytesIO(), whole.schema) as writer:
        writer.write_table(whole)
    return out.getvalue()


def spark_vectors(rows: Rows) -> Any:
    """Every other one is sparse, with its entries backwards."""
    import pyarrow as pa

    kind = pa.struct(
        {"type": pa.int8(), "size": pa.int32(), "indices": pa.list_(pa.int32()), "values": pa.list_(pa.float64())}
    )
    width = rows.shape[1]
    cells = [
        (0, width, list(range(width))[::-1], row[::-1]) if at % 2 else (1, None, None, row)
        for at, row in enumerate(rows.tolist())
    ]
    return pa.array(cells, kind)


def compressed(lines: Rows) -> dict[str, Any]:
    """The three arrays of a sparse matrix that is stored row after row."""
    starts = np.concatenate([[0], np.cumsum(np.count_nonzero(lines, axis=1))])
    return {"data": lines[lines != 0], "indices": np.nonzero(lines)[1], "indptr": starts}


def matrix_market(matrix: Rows) -> str:
    entries = [f"{row + 1} {column + 1} {matrix[row, column]}\n" for row, column in np.argwhere(matrix)]
    size = f"{matrix.shape[0]} {matrix.shape[1]} {len(entries)}"
    return f"%%MatrixMarket matrix coordinate real general\n%\n{size}\n" + "".join(entries)


def hdf5(items: dict[str, Any], attributes: dict[str, dict[str, Any]] | None = None, **options: Any) -> bytes:
    """By their paths. Lists are of text, and `options` are for the arrays."""
    import h5py

    out = io.BytesIO()
    with h5py.File(out, "w") as file:
        for name, item in items.items():
            if isinstance(item, list):
                file.create_dataset(name, data=item, dtype=h5py.string_dtype())
            elif isinstance(item, np.ndarray):
                file.create_dataset(name, data=item, **options)
            else:
                file[name] = item
        for name, values in (attributes or {}).items():
            file[name].attrs.update(values)
    return out.getvalue()


def anndata(matrices: dict[str, Any], attributes: dict[str, dict[str, Any]] | None = None) -> bytes:
    """With those entries, and a column of obs in each of AnnData's encodings."""
    kinds = sorted(set(KINDS))
    obs = {
        "obs/_index": IDS,
        "obs/kind/categories": kinds,
        "obs/kind/codes": np.array([-1] + [kinds.index(kind) for kind in KINDS[1:]], dtype="i1"),
        "obs/depth": np.linspace(0.5, 10, 20),
        "obs/count/values": np.arange(20),
        "obs/count/mask": np.arange(20) == 1,
        "obs/kept": np.arange(20) % 2 == 0,
        "var/_index": ["gene"],
    }
    described = {"_index": "_index", "column-order": ["kind", "depth", "count", "kept"], "encoding-type": "dataframe"}
    return hdf5(obs | matrices, {"/": {"encoding-type": "anndata"}, "obs": described, **(attributes or {})})
