"""Tables whose rows are records: their formats, their columns, and writing them again."""

import csv
import gzip
import io
import json
import pickle
import re
import shutil
import struct
import subprocess
import unittest

import formats
import numpy as np
from programs import BIN, SHARED, result, run
from record_test import HAS_PARQUET, RecordTest, needs_h5py, needs_parquet
from records import IDS, KINDS, TEXTS, TRUTH, anndata, hdf5, json_lines, parquet, records, table

LISTS = [str(row.tolist()) for row in TRUTH]
WITH_GAPS = [None if row in (0, 5) else vector for row, vector in enumerate(TRUTH)]


class Tables(RecordTest):
    def test_every_way_of_printing_an_array(self):
        with np.printoptions(linewidth=40):
            for style in (
                str,
                repr,
                lambda row: str(row[None]),
                lambda row: str(tuple(row.tolist())),
                lambda row: f"[{', '.join(f'np.float32({value})' for value in row)}]",
                lambda row: f"tensor({row.tolist()}, device='cuda:0')",
                lambda row: "{" + ",".join(map(str, row)) + "}",
                lambda row: f"c{tuple(row.tolist())}",
            ):
                for separator in ",\t":
                    text = table(["id", "embedding"], zip(IDS, map(style, TRUTH), strict=True), delimiter=separator)
                    self.assert_truth(self.file("x.csv", text), labels=IDS)
        self.refused('cut to "..."', "info", self.file("x.csv", table(["t", "v"], [["a", np.ones(2000) / 3]] * 3)))

    def test_text_may_span_lines_in_any_column(self):
        for order in ([0, 1, 2], [2, 0, 1], [1, 2, 0]):
            for dialect in ({}, {"delimiter": ";", "lineterminator": "\r\n"}, {"quoting": csv.QUOTE_ALL}):
                rows = [
                    [row[at] for at in order] for row in [("id", "text", "v"), *zip(IDS, TEXTS, LISTS, strict=True)]
                ]
                path = self.file("x.csv", table([], rows, **dialect))
                self.assert_truth(path)
                self.assert_truth(path, "--label-column", "id", labels=IDS)

    def test_a_missing_vector_spoils_only_its_row(self):
        for missing in ("", "NULL", "\\N", "None", "nan", "NA", "[]", "<NA>"):
            for gaps in ([5], [0, 19], range(18)):
                names = [f"k{key}" for key in IDS]
                cells = [missing if row in gaps else text for row, text in enumerate(LISTS)]
                path = self.file("x.csv", table(["name", "embedding"], zip(names, cells, strict=True)))
                self.assert_truth(path, labels=names, missing=gaps)
        rows = [[row, row % 9 or "[1,2]", ""] for row in range(500)] + [
            [row, 1999, text] for row, text in enumerate(LISTS)
        ]
        facts = result("info", self.file("x.csv", table(["id", "year", "embedding"], rows)))
        self.assertEqual((facts["rows"], facts["usable_rows"], facts["dimensions"]), (520, 20, 8))

    def test_postgresql_text_format_knows_no_quotes(self):
        texts = ['"opens', "plain", 'closes"', "\\N"] * 5
        lists = ["\\N", *(text.replace(" ", "") for text in LISTS[1:])]
        text = "".join(f"k{key}\t{text}\t{cell}\n" for key, text, cell in zip(IDS, texts, lists, strict=True))
        path = self.file("x.tsv", text)
        self.assert_truth(path, "--label-column", 1, labels=[f"k{key}" for key in IDS], missing=[0])
        result("apply", self.identity(8), path, "--keep-columns", "-o", self.folder / "out.tsv")
        self.assertEqual((self.folder / "out.tsv").read_text(), text)

    def test_flags_name_the_columns(self):
        rows = zip(IDS, TEXTS, LISTS, map(str, (-TRUTH).tolist()), strict=True)
        path = self.file("two.csv", table(["id", "text", "old", "new"], rows))
        self.assertRegex(result("info", path)["warnings"][0], '"old", "new".*--vector-column')
        self.assert_truth(path, "--vector-column", "old", "--label-column", "id", labels=IDS)
        self.refused('no column "key" for --label-column. It has "id", "text"', "info", path, "--label-column", "key")
        self.refused('no column "v" for --vector-column', "info", path, "--vector-column", "v")
        sides = [path, path, "--source-vector-column", "old", "--target-vector-column", "new", "--label-column", "id"]
        result("fit", *sides, "--identical", "--method", "least-squares", "-o", self.folder / "map")
        pairs = self.file("pairs.txt", "".join(f"{key} {key}\n" for key in IDS))
        self.assertEqual(result("eval", self.folder / "map", *sides, "--pairs", pairs)["p_at_1"], 1)

        header = ["key", "weight", *(f"c{at}" for at in range(1, 9)), "depth"]
        plain = [[key, 0.5, *row, 1.5] for key, row in zip(IDS, TRUTH, strict=True)]
        self.assert_truth(self.file("plain.csv", table(header, plain)), "--vector-column", "c1:c8", labels=IDS)
        self.assert_truth(
            self.file("bare.csv", table([], plain)), "--vector-column", "3:10", "--label-column", 1, labels=IDS
        )

    def test_rows_that_share_a_label_stay(self):
        self.file("metadata.tsv", "\n".join(KINDS))
        self.file("x.vocab", "\n".join(KINDS))
        lines = [[kind, *row] for kind, row in zip(KINDS, TRUTH, strict=True)]
        for path, rows in (
            (self.file("vectors.tsv", table([], TRUTH, delimiter="\t")), 20),
            (self.file("x.npy", TRUTH), 20),
            (self.file("x.csv", table(["title", *range(8)], lines)), 20),
            (self.file("x.vec", table([], lines, delimiter=" ")), 3),
        ):
            self.assertEqual(result("info", path)["rows"], rows, path.name)

    def test_metadata_join_by_label_or_by_order(self):
        keyed = self.file(
            "x.jsonl", json_lines({"id": key, "v": row.tolist()} for key, row in zip(IDS, TRUTH, strict=True))
        )
        shuffled = self.file("m.tsv", table(["kind", "doc"], [*zip(KINDS, IDS, strict=True)][:0:-1], delimiter="\t"))
        report = result(
            "apply", self.identity(8), keyed, "--metadata", shuffled, "--keep-columns", "-o", self.folder / "out.csv"
        )
        self.assertIn('lacks the labels of 1 row, first "007"', report["warnings"][0])
        written = csv.DictReader((self.folder / "out.csv").read_text().splitlines())
        self.assertEqual([record["kind"] for record in written], ["", *KINDS[1:]])

        bare, ordered = (
            self.file("x.npy", TRUTH),
            self.file("m.csv", table(["id", "text", "kind"], zip(IDS, TEXTS, KINDS, strict=True))),
        )
        self.assertEqual(
            self.columns(bare, "--metadata", ordered), {"id": "number", "text": "text", "kind": "category"}
        )
        self.assert_truth(bare, "--metadata", ordered, "--label-column", "id", labels=IDS)
        self.assert_truth(bare, "--labels", ordered, "--label-column", "kind", labels=KINDS)
        self.refused("19 rows below its header", "info", bare, "--metadata", shuffled)

    def test_kept_columns_keep_their_bytes(self):
        def text(vectors):
            lists = ["" if row is None else f'"{row.tolist()}"' for row in vectors]
            rows = zip([" 007", *IDS[1:]], lists, ["", '""'] * 10, strict=True)
            return 'Title\r\nid,"text",v,note\r\n' + "".join('{},"a\r\n""b"" ",{},{}\r\n'.format(*row) for row in rows)

        path = self.file("x.csv", text(WITH_GAPS))
        expected = text([None if row is None else 2 * row[:3] for row in WITH_GAPS])
        self.assertEqual(self.narrowed(path, "out.csv", "--keep-columns").read_bytes(), expected.encode())
        warnings = result("apply", self.identity(8), path, "--label-column", "id", "-o", self.folder / "out.vec")[
            "warnings"
        ]
        self.assertIn('1 column dropped: "text"', warnings[-1])
        self.refused(
            "--keep-columns needs",
            "apply",
            self.identity(8),
            path,
            "--keep-columns",
            "-o",
            self.folder / "o.npy",
            status=2,
        )

        def sheet(vectors):
            rows = [
                [key, *(str(value).replace(".", ",") for value in row), kind]
                for key, row, kind in zip(IDS, vectors, KINDS, strict=True)
            ]
            return table(["id", *(f"PC{at + 1}" for at in range(vectors.shape[1])), "kind"], rows, delimiter=";")

        self.assertEqual(
            self.narrowed(self.file("x.csv", sheet(TRUTH)), "out.csv", "--keep-columns").read_text(),
            sheet(2 * TRUTH[:, :3]),
        )

    def test_a_table_without_a_header_gets_none(self):
        for labels in ([[]] * 20, [[kind] for kind in KINDS]):
            before, after = (
                table([], [[*label, *row] for label, row in zip(labels, rows, strict=True)], delimiter="\t")
                for rows in (TRUTH, 2 * TRUTH[:, :3])
            )
            self.assertEqual(self.narrowed(self.file("x.tsv", before), "out.tsv", "--keep-columns").read_text(), after)

    def test_the_columns_pass_from_format_to_format(self):
        path = self.file("0.jsonl", json_lines(records(WITH_GAPS)))
        for name in ("1.csv", "2.tsv", *["3.parquet"] * bool(HAS_PARQUET), "4.jsonl"):
            result("apply", self.identity(8), path, "--keep-columns", "-o", path := self.folder / name)
        self.assertEqual(
            [list(json.loads(line).items()) for line in path.read_text().splitlines()],
            [list(one.items()) for one in records(WITH_GAPS)],
        )

    def test_many_blocks_keep_their_columns_in_step(self):
        count = 60_000
        path = self.file("0.csv", "id,v\n" + "".join(f'k{row},"[{row + 1},0.5]"\n' for row in range(count)))
        extra = [
            "--metadata",
            self.file("m.csv", "id,twice\n" + "".join(f"k{row},{2 * row}\n" for row in range(count)[::-1])),
        ]
        for name in (*["1.parquet", "2.parquet"] * bool(HAS_PARQUET), "3.jsonl", "4.jsonl"):
            result("apply", self.identity(2), path, "-o", path := self.folder / name, *extra)
            extra = []
        expected = [{"id": f"k{row}", "v": [row + 1, 0.5], "twice": str(2 * row)} for row in range(count)]
        self.assertTrue([json.loads(line) for line in path.read_text().splitlines()] == expected)


class JsonLines(RecordTest):
    def test_the_forms_that_programs_write(self):
        for change in (
            lambda one: one,
            lambda one: one | {"embedding": str(one["embedding"])},
            lambda one: one | {"tokens": [1, 2, 3], "score": float("nan"), "tags": [{"a": "]"}, {}]},
            lambda one: {"custom_id": one["id"], "response": {"data": [{"index": 0, "embedding": one["embedding"]}]}},
            lambda one: {"id": one["id"]} | {f"x{at}": value for at, value in enumerate(one["embedding"])},
        ):
            self.assert_truth(self.file("x.jsonl", json_lines(map(change, records()))), labels=IDS)
        gaps = records(WITH_GAPS)
        del gaps[5]["embedding"]
        self.assert_truth(self.file("x.jsonl.gz", gzip.compress(json_lines(gaps).encode("utf-16"))), missing=[0, 5])

    def test_only_the_vectors_change(self):
        def text(vectors):
            return json_lines(one | {"big": 2**70, "meta": {"a": [1, {"b": None}]}} for one in records(vectors))

        written = self.narrowed(self.file("x.jsonl", text(WITH_GAPS)), "out.jsonl")
        self.assertEqual(written.read_text(), text([None if row is None else 2 * row[:3] for row in WITH_GAPS]))

    def test_faults_name_their_line(self):
        for whole in (dict(zip(IDS, TRUTH.tolist(), strict=True)), {"ids": IDS, "embeddings": TRUTH.tolist()}):
            self.refused("is one JSON object", "info", self.file("x.json", json.dumps(whole)))
        for line, message in (
            ('{"v": [1.5, 2, 3]}', "line 2: 2 values expected, 3 found"),
            ('{"v": [1.5, "x"]}', "is not a number"),
            ('{"v": [1.5, 2], "a": [0}}', "line 2: not valid JSON Lines"),
            ('{"v": [1.5, 2], "a": tru}', "line 2: not valid JSON Lines"),
            ('{"v": [1.5, 2]}{"v": [1.5, 2]}', "line 2: not valid JSON Lines"),
            ('{"a":' * 99 + "1" + "}" * 99, "nested more than 64"),
            (json.dumps({f"k{at}": 1 for at in range(10_001)}), "10,000 columns"),
        ):
            self.refused(message, "info", self.file("x.jsonl", f'{{"v": [0.5, 1]}}\n{line}\n'))


@needs_parquet
class Parquet(RecordTest):
    def test_every_kind_of_vector_column(self):
        import pyarrow as pa

        rows = TRUTH.tolist()
        for vectors in (
            {"v": rows},
            {"v": pa.array(rows, pa.large_list(pa.float32()))},
            {"v": pa.FixedSizeListArray.from_arrays(TRUTH.astype("f2").ravel(), 8)},
            {"v": pa.FixedShapeTensorArray.from_numpy_ndarray(TRUTH)},
            {"v": LISTS},
            {f"x{at}": TRUTH[:, at] for at in range(8)},
        ):
            data = parquet(
                {"text": TEXTS, "id": IDS} | vectors | {"n": range(20)}, row_group_size=7, compression="zstd"
            )
            self.assert_truth(self.file("x.parquet", data), labels=IDS)
        self.assert_truth(self.file("x.parquet.gz", gzip.compress(data)), "--vector-column", "x0:x7", labels=IDS)
        gaps = [None if row is None else row.tolist() for row in WITH_GAPS]
        for kind in (pa.list_(pa.float32()), pa.list_(pa.float32(), 8)):
            self.assert_truth(self.file("x.parquet", parquet({"v": pa.array(gaps, kind)})), missing=[0, 5])

    def test_only_the_vectors_change(self):
        import pyarrow as pa
        import pyarrow.parquet as pq

        def columns(vectors, kind):
            return {
                "id": pa.array([2**63 + row for row in range(20)], pa.uint64()),
                "v": pa.array([None if row is None else row.tolist() for row in vectors], kind),
                "when": pa.array(range(20), pa.timestamp("ms", "UTC")),
                "kind": pa.array(KINDS).dictionary_encode(),
                "meta": [{"text": text, "tags": ["a", None]} for text in TEXTS],
            }

        for vectors, kind in (
            (WITH_GAPS, lambda _: pa.list_(pa.float64())),
            (TRUTH, lambda width: pa.list_(pa.float32(), width)),
        ):
            path = self.file("x.parquet", parquet(columns(vectors, kind(8))))
            expected = parquet(columns([None if row is None else 2 * row[:3] for row in vectors], kind(3)))
            self.assertEqual(pq.read_table(self.narrowed(path, "out.parquet")), pq.read_table(io.BytesIO(expected)))
        first = json.loads(self.narrowed(path, "out.jsonl").read_text().split("\n")[0])
        self.assertEqual((first["id"], first["kind"], first["meta"]["text"]), (2**63, "coat", TEXTS[0]))

    def test_faults_are_named(self):
        data = parquet({"v": TRUTH.tolist()}, compression="none", use_dictionary=False, write_page_checksum=True)
        value = TRUTH[9].astype("f8").tobytes()
        for message, damaged in (
            ("cut off", data[:-20]),
            ("checksum", data.replace(value, value[::-1])),
            ("row 2: 2 values expected, 3 found", parquet({"v": [[1.0, 2.0], [1.0, 2.0, 3.0]]})),
            ("--vector-column", parquet({"id": IDS})),
            ("200 times its size", parquet({"v": np.zeros(70_000_000, "i1")})),
        ):
            self.refused(message, "info", self.file("x.parquet", damaged))

    def test_a_build_without_arrow_says_so(self):
        (self.folder / "bin").mkdir()
        program = shutil.copy(BIN / "alignscope-cli", self.folder / "bin")
        path = self.file("x.parquet", parquet({"v": TRUTH.tolist()}))
        for arguments in (["info", path], ["apply", "map", "x.npy", "-o", self.folder / "out.parquet"]):
            self.assertIn(
                "built without Apache Arrow",
                subprocess.run([program, *arguments], capture_output=True, text=True).stderr,
            )


@needs_h5py
class Hdf5(RecordTest):
    def test_a_data_set_is_chosen_and_has_its_columns_beside_it(self):
        path = self.file("ann.hdf5", hdf5({"train": TRUTH, "test": TRUTH[:4]}))
        self.refused('2 data sets: "test", "train"', "info", path)
        self.assert_truth(path, "--tensor", "train")
        items = {"a/rows": TRUTH.astype("f2"), "a/ids": np.array(IDS, dtype="S"), "a/kind": KINDS, "a/other": ["x"]}
        path = self.file("x.h5.gz", gzip.compress(hdf5(items, compression="gzip")))
        self.assert_truth(path, labels=IDS)
        self.assertEqual(self.columns(path), {"kind": "category"})

    def test_anndata(self):
        sparse = {"X/data": np.ones(2), "X/indices": np.zeros(2, "i4"), "X/indptr": np.zeros(21, "i4")}
        self.assert_truth(self.file("x.h5ad", anndata({"X": TRUTH})), labels=IDS)
        self.assert_truth(self.file("x.h5ad", anndata(sparse | {"obsm/X_pca": TRUTH})), labels=IDS)
        path = self.file("x.h5ad", anndata({"X": -TRUTH, "obsm/X_pca": TRUTH}))
        self.refused('"X_pca", "X"', "info", path)
        for flags in (["--tensor", "X_pca"], ["--tensor", "obsm/X_pca"], ["--vector-column", "X_pca"]):
            self.assert_truth(path, *flags)
        lines = self.narrowed(path, "out.jsonl", "--tensor", "X").read_text().splitlines()
        self.assertEqual(
            [list(json.loads(line).values())[:5] for line in lines[:2]],
            [["007", None, 0.5, 0, True], ["014", "shoe", 1, None, False]],
        )

    def test_apply_adds_an_entry_to_a_copy(self):
        import h5py

        written = self.narrowed(self.file("x.h5ad", anndata({"X": TRUTH})), "out.h5ad")
        with h5py.File(written) as file:
            np.testing.assert_array_equal(file["obsm/X_aligned"], 2 * TRUTH[:, :3])
            np.testing.assert_array_equal(file["X"], TRUTH)
            self.assertEqual((file["obsm/X_aligned"].attrs["encoding-type"], len(file["obs"])), ("array", 5))
        again = ["apply", self.identity(8), written, "--tensor", "X", "-o", self.folder / "again.h5ad"]
        self.refused("--obsm-key", *again)
        self.assertEqual(result(*again, "--obsm-key", "X_other")["obsm_key"], "X_other")
        self.refused(
            "only as a copy", "apply", self.identity(8), self.file("x.npy", TRUTH), "-o", self.folder / "a.h5ad"
        )

    def test_faults_are_named_and_no_other_file_is_read(self):
        import h5py

        other = self.file("other.h5", hdf5({"rows": TRUTH}))
        with h5py.File(self.folder / "odd.h5", "w") as file:
            file.create_dataset("huge", (10**12, 8), "f4", chunks=(10, 8))
            file.create_dataset("outside", (2, 2), "f4", external=[(other, 0, 16)])
            file["linked"] = h5py.ExternalLink(other, "rows")
            file["loop"] = file
        for name, message in (("huge", "200 times"), ("outside", "other files"), ("linked", 'no data set "linked"')):
            self.refused(message, "info", self.folder / "odd.h5", "--tensor", name)
        self.refused("cut off", "info", self.file("x.h5", other.read_bytes()[:-100]))
        checked = hdf5({"rows": TRUTH}, fletcher32=True)
        self.refused("damaged", "info", self.file("x.h5", checked.replace(TRUTH[3].tobytes(), TRUTH[4].tobytes())))


class OtherFiles(RecordTest):
    def test_binary_labels_with_spaces(self):
        labels = [" ", "the", "new york", "a b c", "x yes", "  ", *IDS[6:]]
        for end in (b"", b"\n"):
            rows = b"".join(
                label.encode() + b" " + row.tobytes() + end for label, row in zip(labels, TRUTH, strict=True)
            )
            self.assert_truth(self.file("x.bin", b"20 8\n" + rows), labels=labels)

    def test_no_width_makes_fvecs_a_pickle(self):
        for width in (640, 896, 1152, 1408):
            data = (struct.pack("<i", width) + np.ones(width, "f4").tobytes()) * 3
            for name in ("x.fvecs", "unnamed"):
                facts = result("info", self.file(name, data))
                self.assertEqual((facts["rows"], facts["dimensions"]), (3, width))

    def test_an_array_of_one_dimension_is_one_row(self):
        for name, data in (
            ("x.npy", formats.npy(TRUTH[0])),
            ("x.npz", formats.zipped({"query.npy": formats.npy(TRUTH[0])})),
            ("x.safetensors", formats.safetensors({"query": TRUTH[0]})),
        ):
            np.testing.assert_array_equal(self.read(self.file(name, data), width=8)[1], TRUTH[:1])

    def follow(self, pattern, path, *arguments):
        """Runs the line of Python that the refusal advises."""
        advice = re.search(pattern, run(*arguments).stderr)[0].replace('save("', f'save("{self.folder}/')
        with path.open("rb") as opened:
            exec(advice, {"numpy": np, "pickle": pickle, "path": path, "WIDTH": 8, "open": lambda *_: opened})

    def test_the_advised_conversions_open(self):
        bare = self.file("bare.bin", TRUTH.tobytes())
        self.follow(r"numpy.save.*WIDTH\)\)", bare, "info", bare)
        for protocol in range(6):
            words = self.file("vocab", pickle.dumps(IDS, protocol))
            self.follow(r'numpy.save\("labels.*?str\)\)', words, "info", self.folder / "x.npy", "--labels", words)
            self.assert_truth(self.folder / "x.npy", "--labels", self.folder / "labels.npy", labels=IDS)
        self.refused("reconstruct_n", "info", self.file("flat", b"IxF2" + struct.pack("<iq", 8, 20) + TRUTH.tobytes()))

    @unittest.skipUnless(SHARED.exists(), "../shared/data is absent")
    def test_files_from_public_reports(self):
        folder = SHARED / "records"
        truth = np.load(folder / "truth.npy")
        names = ["trailing-commas.vec", "space-label.bin", "tab-label.vec", "classes/vectors.tsv", "export.jsonl"]
        names += ["two-vector-columns.csv", "pg-id-content.csv", "pg-id-time.csv", "two-part-key.csv", "base.fbin"]
        names += ["multiline-text.csv", "numpy-cells.csv"]
        for name in names + ["vectors.parquet"] * bool(HAS_PARQUET):
            np.testing.assert_allclose(self.read(folder / name, width=8)[1], truth, atol=1e-6, err_msg=name)
            self.assertEqual(result("info", folder / name)["usable_rows"], 20, name)
        for name, message in (
            ("numpy-ellipsis.csv", '"..."'),
            ("ann.hdf5", '"test", "train"'),
            ("flat.faiss", "FAISS"),
            ("glove-vectors.bin", "numpy.fromfile"),
            ("damaged.npy.gz", "checksum does not match"),
        ):
            self.refused(message, "info", folder / name)


if __name__ == "__main__":
    unittest.main()
