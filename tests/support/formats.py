"""Small files in each format that we read, written from the formats' descriptions and not by our own writers."""

import bz2
import gzip
import io
import json
import lzma
import struct
import tarfile
import zipfile
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.float32]

LABELS = ["house", "río", "北京", "=1+1", "</s>"]
# Exact in bfloat16 too.
ROWS: Rows = (np.arange(15, dtype=np.float32).reshape(5, 3) - 6.5) / 4


def npy(array: NDArray[Any]) -> bytes:
    out = io.BytesIO()
    np.save(out, array)
    return out.getvalue()


def strings(labels: list[str]) -> NDArray[Any]:
    return np.array(labels, dtype=str)


def zipped(members: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def tarred(name: str, data: bytes) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


PACKERS: dict[str, Callable[[str, bytes], bytes]] = {
    ".gz": lambda _, data: gzip.compress(data),
    ".bz2": lambda _, data: bz2.compress(data),
    ".xz": lambda _, data: lzma.compress(data),
    ".zip": lambda name, data: zipped({"README": b"Hello", f"día/{name}": data, f"__MACOSX/._{name}": b"\0"}),
    ".tar.gz": tarred,
}


def safetensors(tensors: dict[str, Rows], kind: str = "F32") -> bytes:
    header, data = {}, b""
    for name, rows in tensors.items():
        stored: dict[str, NDArray[Any]] = {"F32": rows, "F16": rows.astype("<f2"), "BF16": rows.view("<u2")[..., 1::2]}
        values = stored[kind].tobytes()
        header[name] = {"dtype": kind, "shape": rows.shape, "data_offsets": [len(data), len(data) + len(values)]}
        data += values
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def tokenizer(labels: list[str]) -> bytes:
    vocabulary = {label: number for number, label in sorted(enumerate(labels[:-1]), reverse=True)}
    added = [{"id": len(labels) - 1, "content": labels[-1]}]
    return json.dumps({"model": {"vocab": vocabulary}, "added_tokens": added}).encode()


def fasttext(labels: list[str], modern: bool) -> tuple[bytes, Rows]:
    """A model with subwords of one to three characters, and the vectors that fastText gives for its words."""
    buckets, width = 17, 3
    matrix = np.random.default_rng(0).standard_normal((len(labels) + buckets, width), dtype=np.float32)

    def bucket(subword: str) -> int:
        value = 2166136261
        for byte in np.frombuffer(subword.encode(), "i1"):
            value = (value ^ int(byte) % 2**32) * 16777619 % 2**32
        return len(labels) + value % buckets

    vectors = []
    for number, label in enumerate(labels):
        text = f"<{label}>"
        runs = [text[at : at + size] for size in (1, 2, 3) for at in range(len(text) - size + 1)]
        # The two marks are no subwords by themselves.
        del runs[len(text) - 1], runs[0]
        rows = [] if label == "</s>" and modern else [bucket(run) for run in runs]
        vectors.append(matrix[[number, *rows]].mean(axis=0))
    parts = [
        struct.pack("<2i", 793712314, 12) * modern,
        struct.pack("<12id", width, 5, 5, 1, 5, 1, 2, 2, buckets, 1, 3, 100, 1e-4),
        struct.pack("<3iq", len(labels), len(labels), 0, 99) + struct.pack("<q", -1) * modern,
        *(label.encode() + struct.pack("<bqb", 0, 1, 0) for label in labels),
        b"\0" * modern + struct.pack("<2q", *matrix.shape) + matrix.tobytes(),
    ]
    return b"".join(parts), np.array(vectors)


def every_format(labels: list[str], rows: Rows) -> dict[str, bytes]:
    """By file name. Those without labels of their own find them in companions()."""

    def lines(separator: str, labelled: bool = True) -> bytes:
        cells = ([label] * labelled + [str(value) for value in row] for label, row in zip(labels, rows, strict=True))
        return "".join(separator.join(line) + "\n" for line in cells).encode()

    shape = f"{len(rows)} {rows.shape[1]}\n".encode()
    records = [label.encode() + b" " + row.tobytes() for label, row in zip(labels, rows, strict=True)]
    return {
        "x.vec": shape + lines(" "),
        "glove.txt": lines(" "),
        "x.csv": lines(","),
        "labelled.tsv": lines("\t"),
        "vectors.tsv": lines("\t", labelled=False),
        "x.bin": shape + b"\n".join(records) + b"\n",
        "gensim.bin": shape + b"".join(records),
        "x.npy": npy(rows),
        "x.npz": zipped({"words.npy": npy(strings(labels)), "counts.npy": npy(rows[:, 0]), "rows.npy": npy(rows)}),
        "x.fvecs": b"".join(struct.pack("<i", len(row)) + row.tobytes() for row in rows),
        "x.fbin": struct.pack("<2I", *rows.shape) + rows.tobytes(),
        "x.jsonl": "".join(
            json.dumps({"word": label, "vector": row.tolist()}) + "\n" for label, row in zip(labels, rows, strict=True)
        ).encode(),
        "x.safetensors": safetensors({"rows": rows}),
        "half.safetensors": safetensors({"rows": rows}, "F16"),
        "brain.safetensors": safetensors({"rows": rows}, "BF16"),
    }


def companions(labels: list[str]) -> dict[str, bytes]:
    metadata = "count\tword\r\n" + "".join(f"7\t{label}\r\n" for label in labels)
    return {
        "x.vocab": "\n".join(labels).encode(),
        "tokenizer.json": tokenizer(labels),
        "metadata.tsv": metadata.encode(),
    }
