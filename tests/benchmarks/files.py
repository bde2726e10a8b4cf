"""Reading and writing, beside gensim, safetensors, pyarrow and pandas, and each command at ten times the usual size."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import cli, header, measured, pair_file, read_vectors, row, run_parts, scratch, task, vector_file


def loading() -> None:
    from gensim.models import KeyedVectors

    labels, vectors = read_vectors(task("parl-en-fr").source)
    vectors = np.resize(vectors, (52_587, 300))
    header("Digits", "MB", "Ours, s", "gensim, s", "Ratio", "Ours with --max-rows 100, s")
    for name, style in (("5", "%.5g"), ("6 decimals", "%.6f"), ("9", "%.9g")):
        text = scratch("vectors.vec")
        line = " ".join(["%s%d", *[style] * 300]) + "\n"
        rows = (line % (labels[at % len(labels)], at, *vector) for at, vector in enumerate(vectors.tolist()))
        text.write_text("52587 300\n" + "".join(rows), encoding="utf-8")
        ours = median(measured("info", text)[0] for _ in range(5))
        start = time.perf_counter()
        KeyedVectors.load_word2vec_format(text)
        theirs = time.perf_counter() - start
        early = measured("info", text, "--max-rows", 100)[0]
        row(name, text.stat().st_size / 1e6, f"{ours:.2f}", theirs, f"{theirs / ours:.0f}×", f"{early:.2f}")


def identity(width: int) -> Path:
    matrix, path = scratch("identity.npy"), scratch("map")
    np.save(matrix, np.eye(width))
    cli("import", matrix, "-o", path)
    return path


def peers() -> None:
    """Whether other libraries get the same labels and values from what we write, and we from what they read."""
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors
    from safetensors.numpy import load_file

    source = task("sample").source
    labels, vectors = read_vectors(source)
    header("File", "Peer", "Largest difference")
    for name in ("x.vec", "x.bin", "x.npy", "x.safetensors"):
        cli("apply", identity(100), source, "-o", path := scratch(name))
        if path.suffix in (".vec", ".bin"):
            theirs = KeyedVectors.load_word2vec_format(path, binary=path.suffix == ".bin")
            peer, values = "gensim", theirs[labels]
        else:
            peer, values = (
                ("NumPy", np.load(path)) if path.suffix == ".npy" else ("safetensors", load_file(path)["embeddings"])
            )
        row(name, peer, f"{abs(values - vectors).max():.0e}")
    for name in ("lee_fasttext_new.bin", "non_ascii_fasttext.bin"):
        model = load_facebook_vectors(path := source.parents[1] / "formats" / name)
        cli("apply", identity(model.vector_size), path, "-o", out := scratch("x.npy"))
        # fastText gives the end of a sentence no subwords, and gensim does.
        gaps = [abs(model[word] - ours).max() for word, ours in zip(*read_vectors(out), strict=True) if word != "</s>"]
        row(name, "gensim", f"{max(gaps):.0e}")


def streaming() -> None:
    big = scratch("big.npy")
    rows = np.lib.format.open_memmap(big, "w+", "f2", (2_000_000, 300))
    rows.reshape(100, 20_000, 300)[:] = np.load(task("parl-en-fr").source)
    rows.flush()
    big.with_suffix(".vocab").write_text("".join(f"word{number}\n" for number in range(len(rows))))
    header("2,000,000 × 300", "Seconds", "Peak memory, MB")
    row(".npy to .bin", *measured("apply", identity(300), big, "-o", big.with_suffix(".bin")))
    big.unlink()
    row(".bin to .npy", *measured("apply", identity(300), big.with_suffix(".bin"), "-o", big))


def record_table(rows: int) -> Any:
    """An id, a text, and 300 normal values."""
    import pyarrow as pa

    values = np.random.default_rng(0).standard_normal(rows * 300, dtype=np.float32)
    texts = [f"Document {row}, with about as many words as a short sentence has." for row in range(rows)]
    vectors = pa.ListArray.from_arrays(np.arange(0, len(values) + 1, 300, dtype="i4"), values)
    return pa.table({"id": np.arange(rows), "text": texts, "embedding": vectors})


def first_call(setup: str, call: str) -> float:
    """The seconds of one call in a new Python, without its start and its imports."""
    script = f"import time; {setup}; start = time.perf_counter(); kept = {call}; print(time.perf_counter() - start)"
    return float(subprocess.check_output([sys.executable, "-c", script]))


def records() -> None:
    """Our whole process against the peer's one call, in turns."""
    import pyarrow.parquet as pq

    table, parquet, lines = record_table(200_000), scratch("x.parquet"), scratch("x.jsonl")
    pq.write_table(table, parquet)
    lines.write_text("".join(json.dumps(record) + "\n" for record in table.slice(0, 50_000).to_pylist()))
    readers = {
        parquet: ("import pyarrow.dataset, pyarrow.parquet as pq", f"pq.read_table('{parquet}')"),
        lines: ("import pandas", f"pandas.read_json('{lines}', lines=True)"),
    }
    header("File", "MB", "Ours, s", "Peer, s", "Ours / peer")
    for path, peer in readers.items():
        turns = [(measured("info", path)[0], first_call(*peer)) for _ in range(5)]
        ours, theirs = (median(times) for times in zip(*turns, strict=True))
        row(path.name, path.stat().st_size / 1e6, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}")


def streaming_parquet() -> None:
    """With pyarrow's defaults, under which a row group has a million rows."""
    import pyarrow.parquet as pq

    pq.write_table(record_table(2_000_000), big := scratch("big.parquet"))
    header("2,000,000 × 300", "Seconds", "Peak memory, MB")
    row(".parquet to .parquet", *measured("apply", identity(300), big, "-o", scratch("out.parquet")))


def scaling() -> None:
    """The sample's rows with blurred copies after them, 20,000 and 200,000 a side."""
    data, draw = task("sample"), np.random.default_rng(0)
    pairs, test, scores, spec = pair_file(data.train), pair_file(data.test), scratch("scores"), scratch("spec")
    scores.write_text("".join(f"{a}\t{b}\t{len(a)}\n" for a, b in data.test), encoding="utf-8")
    costs: dict[str, list[str]] = {}
    for size in (20_000, 200_000):
        sides = []
        for path in (data.source, data.target):
            labels, own = read_vectors(path)
            vectors = np.resize(own, (size, own.shape[1]))
            vectors[len(own) :] += own.std() * draw.standard_normal(vectors[len(own) :].shape, dtype=np.float32)
            sides.append(vector_file(labels + [f"#{number}" for number in range(len(own), size)], vectors))
        files = {"source": str(sides[0]), "target": str(sides[1]), "pairs": str(pairs)}
        spec.write_text(json.dumps(files | {"method": "procrustes", "seeds": [0]}))
        both = [fitted := scratch("map"), *sides]
        commands: dict[str, list[object]] = {
            "fit": [*sides, "--pairs", pairs, "-o", fitted],
            "info": [sides[0]],
            "apply": [fitted, sides[0], "-o", scratch("x.vec")],
            "eval": [*both, "--pairs", test],
            "translate": [*both, "water"],
            "similarity": [*both, scores],
            "drift": [*both],
            "suggest": [*sides],
            "sweep": [spec, "-o", scratch("sweep")],
            "reproduce": ["hamilton-table-1", *sides, "--pairs", pairs, "--test", test, "-o", scratch("out")],
            # These two compare every row with every other, so they get a quarter of the rows.
            "dictionary": [*both, "--max-rows", size // 4, "-o", scratch("x.csv")],
            "mmd": [*sides, "--max-rows", size // 4],
        }
        for name, arguments in commands.items():
            seconds, megabytes = measured(name, *arguments)
            costs.setdefault(name, []).append(f"{seconds:.2f} s, {megabytes:.0f} MB")
    header("Command", "Usual size", "Ten times that")
    for name, cells in costs.items():
        row(f"`{name}`", *cells)


if __name__ == "__main__":
    run_parts(__doc__, loading, peers, streaming, records, streaming_parquet, scaling)
