"""Sparse matrices, the layouts of HDF5, Arrow, folders of shards, and what all that costs."""

import gzip
import io
import json
import subprocess
import sys
import unittest

import formats
import numpy as np
from programs import BIN, SHARED, result, run
from record_test import HAS_PARQUET, RecordTest, needs_h5py, needs_parquet
from records import IDS, KINDS, TRUTH, WORDS, anndata, compressed, hdf5, json_lines, matrix_market, parquet, table

SPARSE = np.where(np.abs(TRUTH) > 0.5, TRUTH, 0)
GENES = [f"gene{letter}" for letter in "ABCDEFGH"]


def within(group, items):
    return {f"{group}/{name}": item for name, item in items.items()}


class MatrixMarket(RecordTest):
    def test_the_barcodes_say_which_way_it_lies(self):
        for start, end, pack in (("", "", bytes), ("GSM1_", ".gz", gzip.compress)):
            self.file(f"{start}barcodes.tsv{end}", pack("\n".join(WORDS).encode()))
            for matrix in (SPARSE.T, SPARSE):
                path = self.file(f"{start}matrix.mtx{end}", pack(matrix_market(matrix).encode()))
                self.assert_truth(path, labels=WORDS, truth=SPARSE)
            if not start:
                self.file("features.tsv", "".join(f"id\t{gene}\n" for gene in GENES))
                self.assert_truth(self.folder, labels=WORDS, truth=SPARSE)

    def test_its_other_forms_and_its_faults(self):
        for text, rows in (
            ("coordinate pattern symmetric\n3 3 2\n2 1\n3 3\n", [[0, 1, 0], [1, 0, 0], [0, 0, 1]]),
            ("array real general\n% note\n2 3\n1\n2\n3\n4\n5\n6\n", [[1, 3, 5], [2, 4, 6]]),
        ):
            self.assertEqual(self.read(self.file("x.mtx", "%%MatrixMarket matrix " + text))[1].tolist(), rows)
        for text, message in (
            ("2 2 2\n1 1 5\n", "cut off"),
            ("2 2 1\n3 1 5\n", 'line 3: "3 1 5" is no entry'),
            ("2000000000 9 1\n1 1 5\n", "has only 1 value"),
        ):
            self.refused(message, "info", self.file("x.mtx", "%%MatrixMarket matrix coordinate real general\n" + text))


@needs_h5py
class Hdf5(RecordTest):
    def test_sparse_matrices(self):
        for form, lines in (("csr_matrix", SPARSE), ("csc_matrix", SPARSE.T)):
            data = anndata(within("X", compressed(lines)), {"X": {"encoding-type": form, "shape": [20, 8]}})
            self.assert_truth(path := self.file("x.h5ad", data), labels=IDS, truth=SPARSE)
            self.assertEqual(self.read(path, "--max-rows", 3, width=8)[1].tolist(), SPARSE[:3].tolist())
        for group in ("matrix", "GRCh38"):
            cells = compressed(SPARSE) | {"shape": np.array([8, 20]), "barcodes": WORDS, "gene_names": GENES}
            self.assert_truth(self.file("x.h5", hdf5(within(group, cells))), labels=WORDS, truth=SPARSE)
        cells["indices"] = cells["indices"] + 1
        self.refused("outside its shape", "info", self.file("x.h5", hdf5(within("matrix", cells))))

    def test_a_frame_in_obsm_is_a_choice(self):
        frame = {f"PC_{at + 1}": TRUTH[:, at] for at in range(8)}
        described = {"obsm/X_harmony": {"encoding-type": "dataframe", "column-order": list(frame)}}
        path = self.file("x.h5ad", anndata(within("obsm/X_harmony", frame) | {"obsm/X_umap": TRUTH[:, :2]}, described))
        self.refused('"X_harmony", "X_umap"', "info", path)
        self.assert_truth(path, "--tensor", "X_harmony", labels=IDS)

    def test_rows_get_the_labels_that_belong_to_them(self):
        def frames(group, cells, genes):
            items = {f"{group}obs/_index": cells, f"{group}var/_index": genes}
            return items, {name.removesuffix("/_index"): {"_index": "_index"} for name in items}

        (top, of_top), (own, of_own) = frames("", WORDS[::-1], GENES), frames("mod/rna/", WORDS, IDS)
        matrices = {"mod/rna/obsm/X_pca": TRUTH, "mod/rna/varm/PCs": TRUTH, "obsm/rna": np.ones((20, 1), bool)}
        path = self.file("x.h5mu", hdf5(top | own | matrices, of_top | of_own))
        self.assert_truth(path, labels=WORDS)
        self.assert_truth(path, "--tensor", "mod/rna/varm/PCs", labels=IDS)

    def test_matrices_that_are_stored_turned(self):
        loom = {"matrix": TRUTH.T, "col_attrs/CellID": WORDS, "col_attrs/kind": KINDS, "row_attrs/Gene": GENES}
        self.assert_truth(path := self.file("x.loom", hdf5(loom)), labels=WORDS)
        self.assertEqual(self.columns(path), {"kind": "category"})
        self.assert_truth(self.file("x.mat", hdf5({"X": TRUTH.T}, {"X": {"MATLAB_class": np.bytes_("single")}})))

    def test_a_data_set_is_transposed_on_request(self):
        self.assert_truth(self.file("julia.h5", hdf5({"g/X": TRUTH.T})), "--tensor", "g/X.T")
        matlab = hdf5({"X": TRUTH}, {"X": {"MATLAB_class": np.bytes_("single")}})
        self.assert_truth(self.file("x.mat", matlab), "--tensor", "X.T")
        self.assert_truth(self.file("named.h5", hdf5({"X": TRUTH, "X.T": TRUTH})), "--tensor", "X.T")

    def test_rows_are_numbered_on_request(self):
        path = self.file("x.h5", hdf5({"X": TRUTH, "word": WORDS}))
        self.assert_truth(path, "--label-column", "none", labels=[str(row) for row in range(len(TRUTH))])
        self.assert_truth(
            self.file("y.h5", hdf5({"X": TRUTH, "word": IDS, "none": WORDS})), "--label-column", "none", labels=WORDS
        )

    def test_lzf(self):
        rows = np.repeat(TRUTH, 500, axis=0)
        self.assert_truth(self.file("x.h5", hdf5({"rows": rows}, compression="lzf", shuffle=True)), truth=rows)

    def test_a_disk_that_fills_after_the_copy(self):
        rows = np.tile(TRUTH, (5000, 1))
        items = {"obs/_index": np.arange(len(rows)), "var/_index": GENES, "X": rows}
        path = self.file("x.h5ad", hdf5(items, {"obs": {"_index": "_index"}}, compression="gzip"))
        arguments = ["apply", self.identity(8), path, "-o", old := self.file("out.h5ad", "old")]
        for spare in (0, 1, 1000):
            self.refused("out.h5ad", *arguments, limit=f"-f {-(-path.stat().st_size // 512) + spare}")
            self.assertEqual((old.read_text(), list(self.folder.glob(".*"))), ("old", []))


class Shards(RecordTest):
    def shards(self, name, write, cuts=(0, 7, 7, 12, 20)):
        (folder := self.folder / name.format("")).mkdir()
        for number, (first, end) in zip((1, 2, 3, 10), zip(cuts, cuts[1:], strict=False), strict=True):
            columns = {"id": WORDS[first:end], "v": TRUTH[first:end].tolist(), "kind": KINDS[first:end]}
            self.file(f"{folder.name}/{name.format(number)}", write(columns))
        self.file(f"{folder.name}/_SUCCESS", "")
        self.file(f"{folder.name}/README.md", "notes")
        return folder

    def test_they_are_one_table_in_the_order_of_their_names(self):
        def rows(columns):
            return zip(*columns.values(), strict=True)

        writers = {"a{}.jsonl": lambda one: json_lines(dict(zip(one, row, strict=True)) for row in rows(one))}
        writers |= {"b{}.parquet": parquet} if HAS_PARQUET else {}
        for name, write in writers.items():
            folder = self.shards(name, write)
            self.assert_truth(folder, labels=WORDS)
            self.assertEqual(self.read(folder, "--max-rows", 9, width=8)[0], WORDS[:9])
            written = self.narrowed(folder, "out" + folder.suffix)
            self.assertEqual((self.read(written)[0], self.columns(written)), (WORDS, {"kind": "category"}))
            self.refused("one of the inputs", "apply", self.identity(8), folder, "-o", folder / name.format(3))
        folder = self.shards("c{}.csv", lambda one: table(list(one), rows(one)), (0, 5, 10, 15, 20))
        self.assertEqual(self.narrowed(folder, "out.csv", "--keep-columns").read_text().count("id,v,kind"), 1)
        self.file("c.csv/c11.csv", 'id,v\na,"[1.5,2]"\n')
        self.refused("does not continue", "info", folder)

    def test_formats_that_are_not_read_are_named_with_a_conversion(self):
        for name, data, message in (
            ("x.mat", b"MATLAB 5.0 MAT-file, Platform: posix" + bytes(200), "scipy.io.loadmat"),
            ("x", gzip.compress(b"X\n\0\0\0\3" + bytes(50)), "readRDS"),
            (
                "x.npz",
                formats.zipped({f"{key}.npy": formats.npy(TRUTH[0]) for key in ("format", "shape", "data")}),
                "mmwrite",
            ),
        ):
            self.refused(message, "info", self.file(name, data))
        self.file(".zgroup", "{}")
        self.refused("read_zarr", "info", self.folder)


@needs_parquet
class Arrow(RecordTest):
    def test_streams_and_files(self):
        import pyarrow as pa

        whole = pa.table({"text": pa.array(WORDS, pa.string_view()), "v": TRUTH.tolist()})
        whole = whole.append_column("kind", pa.array(KINDS, pa.string_view()).dictionary_encode())
        for begin in (pa.ipc.new_stream, pa.ipc.new_file):
            with begin(out := io.BytesIO(), whole.schema, options=pa.ipc.IpcWriteOptions(compression="zstd")) as writer:
                writer.write_table(whole, max_chunksize=7)
            self.assert_truth(path := self.file("x.arrow", out.getvalue()), labels=WORDS)
            self.assertEqual(self.read(self.narrowed(path, "out.parquet"))[0], WORDS)
            self.refused("cut off", "info", self.file("x.arrow", out.getvalue()[:-200]))

    def test_types_are_kept(self):
        import pyarrow as pa
        import pyarrow.parquet as pq

        def fixed(rows, gap):
            return pa.array(
                [None if at == gap else row for at, row in enumerate(rows.tolist())], pa.list_(pa.float32(), 8)
            )

        logical = {
            "id": pa.array([bytes([row] * 16) for row in range(20)], pa.uuid()),
            "meta": pa.array(["{}"] * 20, pa.json_()),
        }
        stored = {
            "kind": pa.array(KINDS).dictionary_encode(),
            "seen": pa.array(range(20), pa.timestamp("ms", "Europe/Oslo")),
        }
        for columns, options in (
            (logical | {"v": TRUTH.tolist()}, {"store_schema": False}),
            (stored | {"other": fixed(-TRUTH, -1), "v": fixed(TRUTH, 5)}, {}),
        ):
            path = self.file("x.parquet", parquet(columns, **options))
            result("apply", self.identity(8), path, "-o", out := self.folder / "out.parquet")
            self.assertEqual(pq.read_table(out).schema.types[:-1], pq.read_schema(path).types[:-1])
        self.assert_truth(out, missing=[5])
        self.assert_truth(out, "--vector-column", "other", truth=-TRUTH)

        spoiled = np.where(np.arange(20)[:, None] == 3, np.nan, TRUTH)
        written = pq.read_table(
            self.narrowed(self.file("x.parquet", parquet({"v": fixed(spoiled, -1)})), "out.parquet")
        )
        np.testing.assert_array_equal(written["v"].to_pylist(), 2 * spoiled[:, :3])

    def test_the_metadata_of_pandas_follow_the_new_columns(self):
        import pyarrow.parquet as pq

        def entry(name, kind):
            return {"name": name, "field_name": name, "pandas_type": kind, "numpy_type": kind, "metadata": None}

        values = {
            f"('{part}', '{at}')": TRUTH[:, 4 * half + at]
            for half, part in enumerate(("mean", "max"))
            for at in range(4)
        }
        entries = [*(entry(name, "float32") for name in values), entry("word", "unicode")]
        frame = {"index_columns": ["word"], "column_indexes": [{}, {}], "columns": entries}
        path = self.file("x.parquet", parquet(values | {"word": WORDS}, metadata={"pandas": json.dumps(frame)}))
        schema = pq.read_schema(self.narrowed(path, "out.parquet"))
        expected = [*(entry(name, "float32") for name in schema.names[:3]), entries[-1]]
        self.assertEqual(schema.pandas_metadata, frame | {"column_indexes": [], "columns": expected})


class Cost(RecordTest):
    def megabytes(self, *arguments):
        """The peak of a command that succeeds. A small Python starts it, so that ours does not count."""
        script = "import os, sys; _, s, u = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], {}), 0)"
        script += "; print(s, u.ru_maxrss)"
        command = [sys.executable, "-c", script, BIN / "alignscope-cli", *arguments, "--quiet"]
        status, kilobytes = subprocess.run(command, capture_output=True, text=True).stdout.split()[-2:]
        self.assertEqual(status, "0")
        return int(kilobytes) / 1000

    def test_many_different_keys(self):
        lines = ({"id": f"k{row}", "v": [row + 0.5, 1], f"key{row % 9000}x": row} for row in range(45_000))
        path = self.file("x.jsonl", json_lines(lines))
        self.assertLess(self.megabytes("info", path), 200)
        self.assertLess(self.megabytes("apply", self.identity(2), path, "-o", self.folder / "out.npy"), 200)

    @needs_parquet
    def test_text_that_repeats_and_too_many_columns(self):
        import pyarrow as pa

        codes = pa.array(np.arange(100_000) % 7, pa.int8())
        columns = {f"{at}th": pa.DictionaryArray.from_arrays(codes, list("abcdefg")) for at in range(100)}
        columns["long"] = pa.DictionaryArray.from_arrays(codes, [letter * 8000 for letter in "abcdefg"])
        columns["v"] = pa.FixedSizeListArray.from_arrays(np.random.default_rng(0).random(400_000), 4)
        self.assertLess(self.megabytes("info", self.file("x.parquet", parquet(columns, store_schema=False))), 250)
        wide = parquet(
            dict.fromkeys(map(str, range(70_000)), pa.array([0.5])), store_schema=False, write_statistics=False
        )
        self.refused("has 70000 columns", "info", self.file("x.parquet", wide))

    def test_a_sparse_matrix_is_never_whole(self):
        entries = "".join(f"{row + 1} {(7 * row + at) % 20_000 + 1} 1\n" for row in range(10_000) for at in range(3))
        path = self.file("x.mtx", "%%MatrixMarket matrix coordinate integer general\n10000 20000 30000\n" + entries)
        self.assertLess(self.megabytes("info", path), 200)


@unittest.skipUnless(SHARED.exists(), "../shared/data is absent")
@needs_parquet
class PublicReports(RecordTest):
    def test_tables_that_were_read_wrongly_or_not_at_all(self):
        truth = np.load(SHARED / "records/truth.npy")
        forms = {"counts": np.round(4 * np.abs(truth)), "sparse": np.where(np.abs(truth) > 0.3, truth, 0)}
        expected = dict.fromkeys(["pandas-filtered.parquet", "10x.h5", "mtx/matrix.mtx"], forms["counts"])
        expected |= {"integers.csv": np.round(40 * truth) + 128, "pg-sparsevec.csv": forms["sparse"]}
        names = "openai-batch.jsonl struct.parquet spark-vector.parquet pinecone.jsonl matlab-v73.mat cells.loom"
        names += " cells-umap.csv cells-qc.parquet total-row.csv comment.jsonl r-ids.csv polars-id.parquet shards"
        names += " comma-and-newline.csv lone-surrogate.jsonl hf-cache.arrow list-view.parquet decimal-list.parquet"
        names += " lzf.h5ad unquoted-lists.tsv token-ids.parquet pandas-range-named.parquet"
        for name, rows in (expected | dict.fromkeys(names.split(), truth)).items():
            np.testing.assert_allclose(self.read(SHARED / "tables" / name, width=8)[1], rows, atol=1e-6, err_msg=name)

    def test_a_file_of_hdf5_2(self):
        path = SHARED / "tables/libver-latest.h5"
        if "needs HDF5 2" in run("info", path).stderr:
            self.skipTest("this build has Debian's HDF5")
        np.testing.assert_allclose(self.read(path, width=8)[1], np.load(SHARED / "records/truth.npy"), atol=1e-6)


if __name__ == "__main__":
    unittest.main()
