"""Runs both programs as a user would, and checks their files with NumPy."""

import os
import tempfile
import unittest
from pathlib import Path

import numpy as np
from programs import NO_DISPLAY, SAMPLE, SHARED, SIDES, read_safetensors, result, run, unit


class Programs(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.map = cls.folder / "map.safetensors"
        cls.fitted = result("fit", *SIDES, "--pairs", SAMPLE / "seed.txt", "-o", cls.map)

    def test_the_sample_is_aligned(self):
        self.assertEqual([self.fitted[key] for key in ("method", "pairs_used", "verdict")], ["auto", 25, "aligned"])
        scores = result("eval", self.map, *SIDES, "--pairs", SAMPLE / "test.txt")
        self.assertGreaterEqual(scores["p_at_1"], 0.48)
        self.assertEqual([scores[key] for key in ("queries", "coverage", "retrieval")], [1000, 1, "nn"])
        self.assertEqual(sum(entry["queries"] for entry in scores["bins"]), 1000)
        for flags in (["--retrieval", "csls"], ["--retrieval", "gc"], ["--space", "target"], ["--reverse"]):
            other = result("eval", self.map, *SIDES, "--pairs", SAMPLE / "test.txt", *flags)
            self.assertGreater(other["p_at_1"], 0.35, flags)

    def test_each_formula_gives_what_apply_writes(self):
        metadata, tensors = read_safetensors(self.map)
        for key, side, flags in (
            ("formula", SIDES[0], []),
            ("formula_reverse", SIDES[1], ["--reverse"]),
            ("formula_source", SIDES[0], ["--shared", "source"]),
            ("formula_target", SIDES[1], ["--shared", "target"]),
        ):
            result("apply", self.map, side, "-o", self.folder / "out.npy", *flags)
            expected = eval(metadata[key], {"unit": unit, "x": np.load(side).astype("f4"), **tensors})
            np.testing.assert_allclose(np.load(self.folder / "out.npy"), expected, atol=1e-4, rtol=1e-4)

    def test_translations_come_with_confidences(self):
        known, unknown = result("translate", self.map, *SIDES, "Water", "qqq")["translations"]
        self.assertEqual(known["candidates"][0]["word"], "eau")
        self.assertGreater(known["candidates"][0]["confidence"], 0.5)
        self.assertFalse(unknown["known"])
        self.assertIn("water", run("translate", self.map, *SIDES, "--reverse", stdin="eau\r\n").stdout)

    def test_the_dictionary_serves_as_a_pair_list(self):
        words = self.folder / "words.csv"
        result("dictionary", self.map, *SIDES, "--words", 500, "-o", words)
        scores = result("eval", self.map, *SIDES, "--pairs", words, "--retrieval", "csls")
        self.assertEqual((scores["queries"], scores["p_at_1"]), (500, 1))

    def test_suggestions_have_no_pair_yet(self):
        words = result("suggest", *SIDES, "--pairs", SAMPLE / "seed.txt", "--words", 40)["words"]
        self.assertEqual(len(set(words) - set((SAMPLE / "seed.txt").read_text().split()[::2])), 40)

    def test_drift_ranks_shared_labels(self):
        found = result("drift", self.map, *SIDES, "--top", 30, "--words", 4000)
        distances = [entry["distance"] for entry in found["words"]]
        self.assertEqual(distances, sorted(distances, reverse=True))
        self.assertGreater(distances[-1], found["median_distance"])
        self.assertEqual(len(found["words"][0]["new_neighbours"]), 5)

    def test_drift_by_excess_does_not_favour_rare_words(self):
        rows = {word: row for row, word in enumerate((SAMPLE / "en.vocab").read_text().split())}
        by_distance, by_excess = (
            result("drift", self.map, *SIDES, "--top", 30, "--rank-by", order)["words"]
            for order in ("distance", "excess")
        )
        excesses = [entry["excess"] for entry in by_excess]
        self.assertEqual(excesses, sorted(excesses, reverse=True))
        self.assertTrue(all(entry["distance"] > entry["noise"] for entry in by_excess))
        self.assertLess(*(sum(rows[entry["word"]] for entry in found) for found in (by_excess, by_distance)))

    def test_info(self):
        facts = result("info", SIDES[0], "--max-rows", 10)
        self.assertEqual([facts[key] for key in ("format", "rows", "dimensions", "warnings")], ["npy", 10, 100, []])
        self.assertEqual(result("info", self.map)["verdict"], "aligned")

    def test_mmd_matches_numpy(self):
        random = np.random.default_rng(0)
        a, b = random.normal(size=(150, 5)), 1 + random.normal(size=(200, 5))
        np.save(self.folder / "a.npy", np.asfortranarray(a))
        np.save(self.folder / "b.npy", b.astype(">f4"))

        def kernel(x, y):
            squares = ((x[:, None] - y) ** 2).sum(2)
            return sum(np.exp(-squares / (2 * sigma**2)) for sigma in 2 * np.logspace(-2, 2, 11)).mean()

        gradient = self.folder / "gradient.npy"
        found = result(
            "mmd", self.folder / "a.npy", self.folder / "b.npy", "--scale", 2, "--biased", "--gradient", gradient
        )
        self.assertAlmostEqual(found["mmd2"], kernel(a, a) + kernel(b, b) - 2 * kernel(a, b), 5)
        self.assertEqual(np.load(gradient).shape, a.shape)

    def test_landscape_needs_no_display(self):
        figure, table = self.folder / "landscape.pdf", self.folder / "landscape.csv"
        found = result("landscape", "--shape", "triangle", "--angle", 100, "--figure", figure, "--csv", table)
        np.testing.assert_allclose(found["modes"], [100, 220, 340], atol=4)
        np.testing.assert_allclose(np.genfromtxt(table, delimiter=",", names=True)["mmd"], found["mmd"], rtol=1e-5)
        self.assertEqual((len(found["angles"]), len(found["paired"])), (360, 360))
        self.assertTrue(figure.read_bytes().startswith(b"%PDF"))

    def test_faults_give_one_message_and_no_output(self):
        output, bad = self.folder / "never", self.folder / "bad.vec"
        bad.write_text("2 2\na 1 2\nb 3\n")
        for status, message, arguments in (
            (1, "bad.vec, line 3", ["fit", bad, SIDES[1], "-o", output]),
            (1, "needs known pairs", ["fit", *SIDES, "--method", "procrustes", "-o", output]),
            (1, "no-folder", ["fit", *SIDES, "-o", self.folder / "no-folder/map"]),
            (1, "an Alignscope map", ["dictionary", bad, *SIDES, "-o", output]),
            (2, "method must be one of", ["fit", *SIDES, "--method", "magic", "-o", output]),
            (2, "--output", ["fit", *SIDES]),
            (2, "points must be", ["landscape", "--points", 0, "--csv", output]),
        ):
            done = run(*arguments)
            self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1), done.stderr)
            self.assertIn(message, done.stderr)
            self.assertFalse(output.exists())

    def test_screenshots_with_and_without_a_display(self):
        picture = self.folder / "window.png"
        for env in (os.environ, NO_DISPLAY):
            for flags in (["--toy"], ["--sample", "--method", "procrustes", "--start"]):
                picture.unlink(missing_ok=True)
                self.assertEqual(run(*flags, "--screenshot", picture, program="alignscope", env=env).returncode, 0)
                self.assertGreaterEqual(int.from_bytes(picture.read_bytes()[16:20], "big"), 1280)
        self.assertEqual(run("absent", "absent", "--screenshot", picture, program="alignscope").returncode, 1)

    @unittest.skipUnless(SHARED.exists(), "../shared/data is absent")
    def test_real_languages_align_with_no_pairs(self):
        folder = SHARED / "wiki-it-en"
        sides = [folder / "it.vec", folder / "en.vec"]
        fitted = result("fit", *sides, "--test", folder / "test.txt", "-o", self.folder / "it-en")
        self.assertEqual(fitted["verdict"], "aligned")
        self.assertGreater(fitted["test"]["p_at_1"], 0.69)


if __name__ == "__main__":
    unittest.main()
