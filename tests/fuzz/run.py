"""Fuzzes each parser with libFuzzer, from small seeds. Findings land in the build folder, under fuzz/."""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "support"))
import formats  # noqa: E402
import records  # noqa: E402


def seeds() -> dict[str, list[bytes]]:
    labels, rows = formats.LABELS, formats.ROWS
    files = formats.every_format(labels, rows)
    fixtures = {path.name: path.read_bytes() for path in (TESTS / "fixtures").iterdir()}
    index = {"index_columns": [{"kind": "range", "name": "n", "start": 1, "stop": 6, "step": 1}]}
    cells = records.compressed(rows) | {"shape": np.array(rows.shape[::-1]), "barcodes": labels}
    return {
        "word2vec-text": [files["x.vec"], files["glove.txt"], "2 2\r\na b\t0.5 1\r\nc 1e3 nan\r\n".encode("utf-16")],
        "table": [
            files["x.csv"],
            files["vectors.tsv"],
            b"Title\nword;count;x1;x2\na;7;0,5;1\nb;3;NA;\n",
            b',text,embedding\n0,a,"[0.5, 1]"\n1,b,"[2, 3]"\n',
            b'# note\n"V1" "V2"\n"a" 0.5 1\n"b" 2 3\n',
            b'id,PC_1,PC_2,UMAP_1,v\n1e+05,0.5,1,2,"{1:0.5,3:1}/3"\n7,2,3,4,{}/3\n',
            b"0,1,word\n0.5,1,a\n,,\n2,3,b\n",
            b'id,text,v\r\n1,"a\n""b""","array([0.5,\n 1. ])"\r\n2,,NULL\r\n3,c,"{2,3}"\r\n',
        ],
        "json-lines": [
            files["x.jsonl"],
            b'{"a":{"b":[{"v":[0.5,NaN]}]},"c":true}\n{"d":"\\u00e9","e":[{},"x"]}\n',
            b'# c\n{"t":"\\ud83d","s":{"indices":[1],"values":[0.5]},"v":[0.5,1]}\n',
        ],
        "parquet": [
            records.parquet({"id": labels, "v": vectors}, {"pandas": json.dumps(index)}, compression="none")
            for vectors in (rows.tolist(), records.spark_vectors(rows), [{"a": 1, "b": row} for row in rows.tolist()])
        ],
        "arrow": [records.arrow_stream({"id": labels, "v": records.spark_vectors(rows)})],
        "hdf5": [
            records.hdf5({"v": rows, "id": labels}, compression="lzf"),
            records.anndata({"X": records.TRUTH}),
            records.hdf5({f"m/{name}": part for name, part in cells.items()}),
        ],
        "matrix-market": [records.matrix_market(rows).encode()],
        "metadata": [b"id,n,kind\nb,0.5,x\na,NA,x\n", b'{"id":"a","n":1}\n{"id":"b"}\n'],
        "fbin": [files["x.fbin"]],
        "word2vec-binary": [files["x.bin"]],
        "fvecs": [files["x.fvecs"]],
        "npy": [files["x.npy"], formats.npy(rows.T.astype(">f8").copy().T), formats.npy(formats.strings(labels))],
        "fasttext": [formats.fasttext(labels, modern)[0] for modern in (True, False)],
        "safetensors": [formats.safetensors({"a": rows}, kind) for kind in ("F32", "F16", "BF16")],
        "archive": [files["x.npz"], *(pack("x.vec", files["x.vec"]) for pack in formats.PACKERS.values())],
        "labels": [b"a 3\nb 2\nc 1\n", b"n\tlabel\n1\ta\n", b',word\n0,"a, b"\n'],
        "tokenizer": [formats.tokenizer(labels), b'{"model":{"vocab":[["a",0.5]]}}'],
        "pairs": [
            b"a b\nc d\n",
            b'source,target\n"a, b",c\n',
            b",x,y\n0,a,b\n1,c,d\n",
            b"English,French\n1. a, b\n- c, d\n",
            b"|en|fr|\n|--|--|\n|a|b|\n",
        ],
        "scores": [b"a\tb\t0,5\nc\td\t2\n", b"word1,word2,score\na,b,1.5\n"],
        "map": [data for name, data in fixtures.items() if name.startswith("map-")],
        "joined-map": [data for name, data in fixtures.items() if "-map-" in name],
        "recipe": [fixtures["recipe-v1.json"]],
        "sweep": [fixtures["sweep-v1.json"]],
        "sweep-results": [
            b"rank,run,rate,seed,validation_mrr,agreement,p_at_1,p_at_10,verdict,error\n"
            b"1,2,0.1,0,0.5,0.4,0.3,0.6,aligned,\n,1,0.2,1,,,,,,no\n"
        ],
        "workspace": [data for name, data in fixtures.items() if name.startswith("workspace-")],
        "join-workspace": [fixtures["join-workspace-v1.alignscope"]],
        "toy-workspace": [fixtures["toy-workspace-v1.alignscope"]],
    }


def fuzz(build: Path, name: str, inputs: list[bytes], seconds: int) -> bool:
    corpus = build / "fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (corpus / f"seed-{number}").write_bytes(data)
    flags = [f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=2000", f"-artifact_prefix={corpus}-"]
    done = subprocess.run(
        [build / "tests/fuzz_readers", corpus, *flags],
        env=os.environ | {"ALIGNSCOPE_FUZZ": name},
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    print(f"{name}: {done.stderr[-4000:] if done.returncode else done.stderr.splitlines()[-1]}", flush=True)
    return done.returncode == 0


def main() -> int:
    every = seeds()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("parsers", nargs="*", help=f"by default all: {', '.join(every)}")
    parser.add_argument("--seconds", type=int, default=300)
    given = parser.parse_intermixed_args()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(lambda name: fuzz(given.build, name, every[name], given.seconds), given.parsers or every))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
