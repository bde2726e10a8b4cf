"""Every format of vectors, packed and not, through the command line."""

import csv
import pickle
import unittest

import formats
import numpy as np
from formats import LABELS, ROWS
from programs import SHARED, InFolder, read_safetensors, result, run


class Formats(InFolder):
    def test_every_format_packed_in_every_way(self):
        for name, data in formats.companions(LABELS).items():
            self.file(name, data)
        for name, data in formats.every_format(LABELS, ROWS).items():
            for suffix, pack in {"": lambda _, same: same, **formats.PACKERS}.items():
                with self.subTest(name + suffix):
                    labels, rows = self.read(self.file(name + suffix, pack(name, data)))
                    self.assertEqual((labels, rows.tolist()), (LABELS, ROWS.tolist()))
            self.assertEqual(self.read(self.folder / name, "--max-rows", 2)[0], LABELS[:2])

    def test_projector_metadata_as_a_spreadsheet_quotes_them(self):
        self.file("metadata.tsv", "".join(f'"{label}"\t"1"\n' for label in ["word", *LABELS]))
        self.assertEqual(
            self.read(self.file("vectors.tsv", formats.every_format(LABELS, ROWS)["vectors.tsv"]))[0], LABELS
        )

    def test_an_extent_of_one_is_passed_over(self):
        self.assertEqual(self.read(self.file("pooled.npy", ROWS[:, None]))[1].tolist(), ROWS.tolist())

    def test_fasttext_words_are_composed_with_their_subwords(self):
        for modern in (True, False):
            model, vectors = formats.fasttext(LABELS, modern)
            for count in (5, 2):
                labels, rows = self.read(self.file("model.bin", model), "--max-rows", count)
                self.assertEqual(labels, LABELS[:count])
                np.testing.assert_allclose(rows, vectors[:count], atol=1e-6)

    def test_several_tensors_need_a_choice(self):
        two = {"a": ROWS[:2], "b": ROWS}
        for name, data in (
            ("two.safetensors", formats.safetensors(two)),
            ("two.npz", formats.zipped({f"{key}.npy": formats.npy(rows) for key, rows in two.items()})),
        ):
            self.refused("--tensor", "info", self.file(name, data))
            self.refused('"c"', "info", self.folder / name, "--tensor", "c")
            self.assertEqual(self.read(self.folder / name, "--tensor", "b")[1].tolist(), ROWS.tolist())
        self.file("tokenizer.json", formats.tokenizer(LABELS))
        self.assertEqual(self.read(self.folder / "two.safetensors")[0], LABELS)

    def test_what_is_written_reads_back_with_its_bytes(self):
        labels = [b"=1+1", b'"a"', b"x,y", b"ca\xc3", b"1.5"]
        rows = np.random.default_rng(0).standard_normal((5, 3), dtype=np.float32) * np.float32([1e-20, 1, 1e20])
        self.file("in.vocab", b"\n".join(labels))
        for extension in ("vec", "bin", "csv", "tsv", "safetensors"):
            written = self.folder / f"written.{extension}"
            result("apply", self.identity(3), self.file("in.npy", rows), "-o", written)
            result("apply", self.identity(3), written, "-o", self.folder / "back.npy")
            self.assertEqual((self.folder / "back.vocab").read_bytes().split(), labels, extension)
            np.testing.assert_array_equal(np.load(self.folder / "back.npy"), rows)
        np.testing.assert_array_equal(read_safetensors(written)[1]["embeddings"], rows)
        with (self.folder / "written.csv").open(encoding="latin-1", newline="") as table:
            self.assertEqual([row[0].encode("latin-1") for row in csv.reader(table)][1:], labels)
        self.refused(
            "has a space", "apply", self.identity(3), self.file("a.vec", "a b 1 2 3\n"), "-o", self.folder / "a.bin"
        )

    def test_the_labels_of_another_file_are_never_replaced(self):
        english = self.file("en.vec", "a 1 2 3\nb 4 5 6\n")
        arguments = ["apply", self.identity(3), english, "-o", self.folder / "fr.safetensors"]
        for others, message in (
            ({"fr.vocab": "x\ny\n"}, "is there already"),
            ({"fr.npy": ROWS[:2]}, "belongs to"),
            ({"fr.vocab": "x\ny\n", "fr.npy": ROWS[:2], "fr.safetensors": "old"}, "belongs to"),
            ({"fr.vocab": "a\nb\nc\n", "fr.npy.gz": "packed"}, "belongs to"),
        ):
            before = {path: path.read_bytes() for path in map(self.file, others, others.values())}
            self.refused(message, *arguments)
            self.assertEqual({path: path.read_bytes() for path in self.folder.glob("fr.*")}, before)
            for path in before:
                path.unlink()
        for name in ("fr.npy", "fr.safetensors", "fr.npy"):
            result(*arguments[:-1], self.folder / name)
            self.assertEqual(self.read(self.folder / name)[0], ["a", "b"])

    def test_rows_that_come_in_several_blocks_get_a_true_header(self):
        rows = np.random.default_rng(0).integers(1, 9, (22000, 100))
        text = "".join(f"w{number} {' '.join(map(str, row))}\n" for number, row in enumerate(rows))
        for header in ("", "7 100\n"):
            np.testing.assert_array_equal(self.read(self.file("many.vec", header + text), width=100)[1], rows)
        result("apply", self.identity(100), self.folder / "many.vec", "-o", self.folder / "out.vec")
        self.assertEqual((self.folder / "out.vec").read_text(), "22000 100\n" + text)

    def test_numbers_are_read_as_numpy_reads_them(self):
        values = np.random.default_rng(0).standard_normal(3000) * 10.0 ** np.arange(-5, 5).repeat(300)
        texts = [style.format(value) for style in ("{:.4f}", "{:.9g}", "{!r}", "{:+e}") for value in values.tolist()]
        lines = "".join(f"w 1 {a} {b}\n" for a, b in zip(texts[::2], texts[1::2], strict=True))
        np.testing.assert_array_equal(
            self.read(self.file("n.vec", lines))[1][:, 1:].ravel(), np.array(texts, "f8").astype("f4")
        )

    def test_a_matrix_goes_in_and_comes_out(self):
        matrix = np.array([[0, 2], [1, 0], [3, 1]], dtype="f4")
        np.savetxt(self.folder / "w.txt", matrix.T, fmt="%g")
        result("import", self.folder / "w.txt", "--transpose", "-o", self.folder / "map")
        result("export", self.folder / "map", "-o", self.folder / "w.npy")
        np.testing.assert_array_equal(np.load(self.folder / "w.npy"), matrix)
        sides = [self.file("a.npy", ROWS + np.eye(5, 3)), self.file("b.npy", (ROWS + np.eye(5, 3)) @ matrix)]
        fit = ["fit", *sides, "--identical", "--method", "least-squares", "-o", self.folder / "map"]
        result(*fit)
        self.refused("centres", "export", self.folder / "map", "-o", self.folder / "w.npy")
        result(*fit, "--normalise", "none")
        result("export", self.folder / "map", "-o", self.folder / "w.npy")
        np.testing.assert_allclose(np.load(self.folder / "w.npy"), matrix, atol=1e-4)

    def test_pickles_are_never_run(self):
        class Trap:
            def __reduce__(_):
                return open, (str(self.folder / "sprung"), "w")

        for name, data in (
            ("x.model", pickle.dumps(Trap())),
            ("x.pkl", pickle.dumps(Trap(), protocol=0)),
            ("x.pt", formats.zipped({"x/data.pkl": pickle.dumps(Trap())})),
            ("x.npy", formats.npy(np.array([Trap()]))),
        ):
            self.refused("numpy.save", "info", self.file(name, data))
            self.refused("numpy.save", "import", self.folder / name, "-o", self.folder / "map")
        self.assertFalse((self.folder / "sprung").exists())

    def test_cut_off_files_say_so(self):
        files = formats.every_format(LABELS, ROWS) | {"model.bin": formats.fasttext(LABELS, True)[0][:-150]}
        files["x.vec.gz"] = formats.PACKERS[".gz"]("", files["x.vec"])[:-10]
        for name in ("x.bin", "x.npy", "x.fvecs", "x.fbin", "x.jsonl", "x.safetensors", "model.bin", "x.vec.gz"):
            self.assertIn("cut off", run("info", self.file(name, files[name][:-5])).stderr, name)

    @unittest.skipUnless(SHARED.exists(), "../shared/data is absent")
    def test_public_files(self):
        folder = SHARED / "formats"
        for name, shape in {
            "word2vec_pre_kv_c": (1750, 10),
            "test_glove.txt": (76, 50),
            "en-sample.txt.gz": (10000, 40),
            "euclidean_vectors.bin": (2747, 10),
            "high_precision.kv.bin": (2, 2),
            "lee_fasttext.bin": (1762, 10),
            "lee_fasttext_new.bin": (1763, 10),
            "non_ascii_fasttext.bin": (171, 2),
            "wiki.en.partial-download.vec": (704, 300),
            "embeddings.npz": (945, 300),
            "word2vec_old_sep.syn1neg.npy": (12, 100),
            "vectors.tsv": (9999, 16),
            "model-float16.safetensors": (29528, 2),
            "siftsmall_query.fvecs": (100, 128),
        }.items():
            facts = result("info", folder / name)
            self.assertEqual((facts["rows"], facts["dimensions"]), shape, name)
        for name, width in (("crime-and-punishment", 5), ("lee_fasttext", 10)):
            composed, saved = (self.read(folder / f"{name}.{kind}", width=width) for kind in ("bin", "vec"))
            self.assertEqual(composed[0], saved[0])
            np.testing.assert_allclose(composed[1], saved[1], atol=1e-4)


if __name__ == "__main__":
    unittest.main()
