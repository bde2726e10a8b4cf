"""Which columns are the vectors and the labels: the same in every format, or refused where two readings fit."""

import base64
import json
import unittest

import numpy as np
from programs import result
from record_test import HAS_PARQUET, RecordTest, needs_parquet
from records import KINDS, TRUTH, WORDS, json_lines, parquet, table

OTHER = np.random.default_rng(1).uniform(1, 9, (8, 20)).round(3).tolist()
MARKERS = ["CD68", "CD56", "CD34", "CD19", "CD14", "CD8", "CD4", "HLA-DR"]
COUNTS = np.round(4 * np.abs(TRUTH)) + 1
BYTES = np.round(40 * TRUTH) + 128


def family(stem, rows=TRUTH, start=1):
    return {f"{stem}{at + start}": column for at, column in enumerate(np.transpose(rows).tolist())}


def named(names, rows=TRUTH):
    return dict(zip(names, rows.T.tolist(), strict=True))


class EveryFormat(RecordTest):
    def files(self, columns):
        rows = list(zip(*columns.values(), strict=True))
        yield self.file("x.csv", table(list(columns), rows))
        yield self.file("x.tsv", table(list(columns), rows, delimiter="\t"))
        yield self.file("x.jsonl", json_lines(dict(zip(columns, row, strict=True)) for row in rows))
        if HAS_PARQUET:
            yield self.file("x.parquet", parquet(columns))

    def test_other_numbers_are_no_dimensions(self):
        word, lists = {"word": WORDS}, TRUTH.tolist()
        for columns in (
            word | family("PC_") | family("UMAP_", np.transpose(OTHER[:2])),
            family("tSNE", np.transpose(OTHER[:3])) | word | family("PC"),
            word | {"nCount_RNA": OTHER[0], "percent_mt": OTHER[1], "depth": OTHER[2]} | family("x", start=0),
            word | {"lat": OTHER[0], "lon": OTHER[1]} | named(MARKERS) | {"plate": [7, 9] * 10},
            word | {"a": OTHER[0], "b": OTHER[1], "kind": KINDS} | named(MARKERS),
            word | {"embedding": lists, "place": np.transpose(OTHER[:2]).tolist()},
            word | {"embedding": lists, "token_ids": [[101] * (2 + row % 5) for row in range(20)]},
            word | family("e") | {"token_ids": [[101] * (2 + row % 5) for row in range(20)]},
            word | {"price": OTHER[0], "rating": OTHER[1], "embedding": [str(row) for row in lists]},
        ):
            for path in self.files(columns):
                with self.subTest(path.name, columns=list(columns)):
                    self.assert_truth(path, labels=WORDS)

    def test_a_few_genes_are_no_family(self):
        genes = ["IFIT1", "IFIT2", "ACTB", "CD3E", "MS4A1", "GNLY", "LYZ", "NKG7"]
        for path in self.files({"barcode": WORDS} | named(genes, COUNTS.astype(int))):
            self.assert_truth(path, labels=WORDS, truth=COUNTS)

    def test_two_readings_are_both_named(self):
        for columns, message in (
            (family("PC_") | family("harmony_", -TRUTH), '"PC_1:PC_8" or "harmony_1:harmony_8"'),
            (named(MARKERS) | family("UMAP_", TRUTH[:, :2]), '"UMAP_1:UMAP_2" or "CD68:HLA-DR"'),
            (family("PC_") | {"codes": BYTES.astype(int).tolist()}, '"codes" or "PC_1:PC_8"'),
            (family("x", TRUTH[:, :4]) | {"kind": KINDS} | family("x", TRUTH[:, 4:], 5), '"x1:x4", "x5:x8"'),
        ):
            for path in self.files({"word": WORDS} | columns):
                self.refused(message, "info", path)
                self.refused("--vector-column", "info", path)

    def test_stray_numbers_are_not_taken_beside_what_was_not_decoded(self):
        for vectors, message in (
            ([base64.b64encode(row.tobytes()).decode() for row in TRUTH], "base64"),
            (["\\x" + row.tobytes().hex() for row in TRUTH], "bytes"),
            ([f"(8,[0,1,2,3],{row[:4].tolist()})" for row in TRUTH], "sparse"),
            ([[row.tolist()] * 2 for row in TRUTH], "several vectors"),
        ):
            for path in self.files({"id": WORDS, "x1": OTHER[0], "x2": OTHER[1], "vector": vectors}):
                self.refused(message, "info", path)
                self.assertEqual(result("info", path, "--vector-column", "x1:x2")["dimensions"], 2)

    def test_totals_and_means_are_left_out(self):
        for extra in ([TRUTH.sum(0)], [TRUTH.mean(0)], [TRUTH.mean(0), TRUTH.sum(0)]):
            rows = np.vstack([TRUTH, np.round(extra, 3)])
            for path in self.files({"word": [*WORDS, "Summe", "x"][: len(rows)]} | family("d", rows)):
                self.assert_truth(path, labels=WORDS)
                self.assertIn('row 21, "Summe"', result("info", path)["warnings"][0])
        first = {"word": ["All", *WORDS]} | family("d", np.vstack([TRUTH.sum(0), TRUTH]))
        self.refused("first row holds the sums", "info", next(self.files(first)))
        centred = TRUTH - TRUTH.mean(0)
        self.assertEqual(result("info", next(self.files({"word": WORDS} | family("d", centred))))["rows"], 20)


class Text(RecordTest):
    def test_a_first_column_of_whole_numbers(self):
        ids = [str(key) for key in range(1000, 1060, 3)]
        for separator in ",\t ":
            path = self.file("x.txt", table([], BYTES.astype(int), delimiter=separator))
            self.assert_truth(path, truth=BYTES)
            self.assertIn("first column", result("info", path)["warnings"][0])
            for keys in (ids, ids[::-1]):
                rows = [[key, *row] for key, row in zip(keys, BYTES.astype(int), strict=True)]
                self.assert_truth(self.file("x.txt", table([], rows, delimiter=separator)), labels=keys, truth=BYTES)

    def test_a_family_survives_units_and_loses_no_member(self):
        header = [*family("PC_"), "UMAP_1", "UMAP_2", "id"]
        rows = [[*row, 0.5, 1.5, 100 + at] for at, row in enumerate(TRUTH)]
        ids = [str(row[-1]) for row in rows]
        self.assert_truth(self.file("x.csv", table(header, [["a.u."] * 11, *rows])), labels=ids)
        for row in rows:
            row[7] = f"({row[7]})"
        self.refused("is not a number", "info", self.file("x.csv", table(header, rows)))

    def test_a_sparse_vector_of_postgresql(self):
        sparse = np.where(np.abs(TRUTH) > 0.5, TRUTH, 0)
        cells = ["{" + ",".join(f"{at + 1}:{x}" for at, x in enumerate(row) if x) + "}/8" for row in sparse]
        path = self.file("x.csv", table(["id", "a", "b", "v"], zip(WORDS, *OTHER[:2], cells, strict=True)))
        self.assert_truth(path, labels=WORDS, truth=sparse)
        self.assertEqual(
            self.read(self.narrowed(path, "out.csv", "--keep-columns"))[1].tolist(), (2 * sparse[:, :3]).tolist()
        )
        self.refused('"9:1" is no place', "info", self.file("x.csv", 'id,v\na,"{1:1,9:1}/8"\n'))

    def test_cells_that_look_like_other_things(self):
        texts = [f"Founded in May, {1990 + row}\nby two sisters" for row in range(20)]
        lists = [str(row) for row in TRUTH.tolist()]
        self.assert_truth(self.file("x.csv", table(["text", "v"], zip(texts, lists, strict=True))))
        for separator in "\t;|":
            text = table(["id", "v"], zip(WORDS, lists, strict=True), delimiter=separator)
            self.assert_truth(self.file("x.tsv", text), labels=WORDS)

    def test_ids_that_were_written_as_real_numbers(self):
        ids = [str(key) for key in range(99_990, 100_010)]
        spelled = [key.replace("100000", "1e+05") for key in ids]
        for own, others in ((spelled, ids), (ids, spelled), (ids, [key + ".0" for key in ids])):
            path = self.file(
                "x.csv", table(["id", *family("V")], [[key, *row] for key, row in zip(own, TRUTH, strict=True)])
            )
            pairs = self.file("pairs.txt", "".join(f"{key} {key}\n" for key in others))
            report = result("fit", path, path, "--pairs", pairs, "--method", "procrustes", "-o", self.folder / "map")
            self.assertEqual((report["pairs_used"], report["warnings"]), (20, []))
            metadata = self.file("m.csv", table(["key", "kind"], [*zip(others, KINDS, strict=True)][::-1]))
            self.assertEqual(self.joined(path, metadata, "kind"), KINDS)

    def test_a_transposed_table_is_called_so(self):
        turned = self.file("x.csv", table(["gene", *WORDS], [[gene, *row] for gene, row in named(MARKERS).items()]))
        pairs = self.file("pairs.txt", "".join(f"{word} {word}\n" for word in WORDS))
        self.refused("looks transposed", "fit", turned, turned, "--pairs", pairs, "-o", self.folder / "map")


class Metadata(RecordTest):
    def vectors(self, labels=WORDS):
        return self.file("x.csv", table(["word", *family("d")], [[a, *b] for a, b in zip(labels, TRUTH, strict=True)]))

    def test_labels_that_do_not_match_are_never_joined_by_order(self):
        path = self.vectors([word + "-1" for word in WORDS])
        for key in ("cell", "word", ""):
            dotted = self.file("m.csv", table([key, "kind"], [[word + ".1", "B"] for word in WORDS[::-1]]))
            self.refused('has "tree.1", but the vectors have "the-1"', "info", path, "--metadata", dotted)
        bare = self.file("m.csv", table(["", "kind"], enumerate(KINDS)))
        self.assertEqual(self.joined(path, bare, "kind"), KINDS)

    def test_the_header_of_r_lacks_a_cell(self):
        for values in (KINDS, [word.upper() for word in WORDS]):
            for separator in "\t, ":
                for quote in ("", '"'):
                    lines = [
                        f"{quote}{a}{quote}{separator}{quote}{b}{quote}\n" for a, b in zip(WORDS, values, strict=True)
                    ]
                    metadata = self.file("m.txt", f"{quote}note{quote}\n" + "".join(lines[::-1]))
                    self.assertEqual(self.joined(self.vectors(), metadata, "note"), values)
        titled = self.file("m.csv", "Notes\n" + table(["word", "note"], zip(WORDS, KINDS, strict=True)))
        self.assertEqual(self.joined(self.vectors(), titled, "note"), KINDS)

    def test_decimal_commas(self):
        for separator, score, kind in ((";", "6,{:03}", "number"), ("\t", "6,{}", "number"), ("\t", "6,{:03}", "text")):
            rows = [[word, score.format(row)] for row, word in enumerate(WORDS)]
            metadata = self.file("m.csv", table(["word", "score"], rows, delimiter=separator))
            self.assertEqual(self.columns(self.vectors(), "--metadata", metadata), {"score": kind})

    def test_our_own_tables_join(self):
        path = self.vectors(["-ing", "=x", "+1a", "@you", "'-", "-", *WORDS[6:]])
        ours = self.folder / "lonely.csv"
        result("dictionary", self.identity(8), path, path, "--retrieval", "nn", "-o", ours)
        self.assertEqual(result("info", path, "--metadata", ours)["warnings"], [])
        self.assertNotIn(None, self.joined(path, ours, "cosine"))


class JsonLines(RecordTest):
    @staticmethod
    def batch(vectors):
        def line(number, word, answers):
            data = [{"index": at, "embedding": one} for at, one in enumerate(answers)]
            response = {"status_code": 200, "body": {"data": data, "usage": {"prompt_tokens": 3, "total_tokens": 3}}}
            return {"id": f"batch_req_{number}", "custom_id": word, "response": response if answers else None}

        return json_lines(line(number, *one) for number, one in enumerate(zip(WORDS, vectors, strict=True)))

    def test_batches_of_openai(self):
        answers = [[] if row in (0, 7) else [vector] for row, vector in enumerate(TRUTH.tolist())]
        self.assert_truth(self.file("x.jsonl", self.batch(answers)), labels=WORDS, missing=[0, 7])
        answers[9] *= 2
        self.refused("line 10: it has several vectors", "info", self.file("x.jsonl", self.batch(answers)))
        self.refused("several vectors", "info", self.file("x.jsonl", self.batch([[row] * 2 for row in TRUTH.tolist()])))

    def test_the_list_that_goes_with_indices_is_not_the_vector(self):
        sparse = {"indices": list(range(9)), "values": [0.5] * 9}
        lines = [
            {"id": word, "values": row, "sparse_values": sparse}
            for word, row in zip(WORDS, TRUTH.tolist(), strict=True)
        ]
        self.assert_truth(self.file("x.jsonl", json_lines(lines)), labels=WORDS)
        self.refused(
            "sparse", "info", self.file("x.jsonl", json_lines({"a": 1.5, "b": 2.5, "v": sparse} for _ in WORDS))
        )

    def test_comments_and_halves_of_a_surrogate_pair(self):
        lines = [
            json.dumps({"id": word, "text": "😀 \\ud83d \ud83d", "v": row})
            for word, row in zip(WORDS, TRUTH.tolist(), strict=True)
        ]
        path = self.file("x.jsonl", "# exported, 1, 2\n// twice\n" + "\n".join(lines) + "\n")
        self.assert_truth(path, labels=WORDS)
        self.assertEqual(self.read(path, "--label-column", "text", width=8)[0][0], "😀 \\ud83d \ufffd")
        self.assertIn('\\\\ud83d \\ud83d"', self.narrowed(path, "out.jsonl").read_text())


@needs_parquet
class Declared(RecordTest):
    def with_index(self, columns, index):
        return self.file(
            "x.parquet", parquet(columns, metadata={"pandas": json.dumps({"index_columns": [index], "columns": []})})
        )

    def test_the_index_of_pandas(self):
        stored = family("d", COUNTS.astype(int)) | {"__index_level_0__": range(1, 41, 2)}
        self.assert_truth(self.with_index({"word": WORDS} | stored, "__index_level_0__"), labels=WORDS, truth=COUNTS)
        self.assert_truth(self.with_index({"text": KINDS, "v": TRUTH.tolist(), "n": WORDS}, "n"), labels=WORDS)
        for name, start, stop, step in (("doc", 100, 120, 1), (None, 1, 21, 1), (None, 40, 0, -2)):
            index = {"kind": "range", "name": name, "start": start, "stop": stop, "step": step}
            self.assert_truth(
                self.with_index({"v": TRUTH.tolist()}, index), labels=[*map(str, range(start, stop, step))]
            )
        stale = index | {"stop": 10}
        self.assert_truth(self.with_index({"v": TRUTH.tolist()}, stale), labels=[*map(str, range(20))])

    def test_lists_of_every_type_and_within_structs(self):
        import pyarrow as pa
        from records import spark_vectors

        lists = pa.array(TRUTH.tolist())
        for vectors in (
            pa.array(TRUTH.tolist(), pa.list_view(pa.float32())),
            lists.cast(pa.list_(pa.decimal128(38, 18))),
            [{"model": "mini", "answer": {"embedding": row}} for row in TRUTH.tolist()],
            spark_vectors(TRUTH),
        ):
            path = self.file("x.parquet", parquet({"id": WORDS, "a": OTHER[0], "b": OTHER[1], "item": vectors}))
            self.assert_truth(path, labels=WORDS)
            for name in ("out.parquet", "out.jsonl"):
                self.assertEqual(self.read(self.narrowed(path, name))[1].tolist(), (2 * TRUTH[:, :3]).tolist())

    def test_bytes_are_named(self):
        import pyarrow as pa

        for kind in (pa.binary(), pa.binary(16)):
            vectors = pa.array([row.astype("f2").tobytes() for row in TRUTH], kind)
            path = self.file("x.parquet", parquet({"a": range(20), "b": range(20), "vector": vectors}))
            self.refused('"vector" holds bytes', "info", path)


if __name__ == "__main__":
    unittest.main()
