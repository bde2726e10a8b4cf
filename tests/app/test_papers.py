"""The papers' commands: similarity, the two-sample test, and reproduce on data small enough for a test."""

import csv
import unittest

import numpy as np
from programs import SHARED, InFolder, result


class Papers(InFolder):
    def test_similarity_matches_numpy(self):
        draw = np.random.default_rng(0)
        a, b, scores = draw.standard_normal((30, 4)), draw.standard_normal((30, 4)), draw.integers(0, 5, 30) / 2
        self.file("a.vocab", "".join(f"a_{row}\n" for row in range(30)))
        result("import", self.file("w.npy", np.eye(4)), "-o", self.folder / "map")
        call = ["similarity", self.folder / "map", self.file("a.npy", a), self.file("b.npy", b)]
        cosines = (a * b).sum(1) / np.linalg.norm(a, axis=1) / np.linalg.norm(b, axis=1)
        ranks = [
            (values[:, None] > values).sum(1) + (values[:, None] == values).sum(1) / 2 for values in (cosines, scores)
        ]
        lines = "".join(f"A {row};{row};{score}\r\n" for row, score in enumerate(scores)).replace(".", ",")
        found = result(*call, self.file("scores.csv", f"word 1;word 2;score\r\n{lines}unknown;3;1\r\n"))
        expected = [np.corrcoef(cosines, scores)[0, 1], np.corrcoef(*ranks)[0, 1], 30 / 31]
        np.testing.assert_allclose([found[key] for key in ("pearson", "spearman", "coverage")], expected, atol=1e-6)
        turned = self.file("turned.txt", "".join(f"{row} a_{row} {score}\n" for row, score in enumerate(scores)))
        self.refused("--swap", *call, turned)
        self.assertAlmostEqual(result(*call, turned, "--swap")["pearson"], found["pearson"])

    def test_the_two_sample_test_finds_a_shift(self):
        rows = np.random.default_rng(0).standard_normal((200, 3))
        sides = [self.file("a.npy", rows[:100]), self.file("b.npy", rows[100:] + 1)]
        self.assertEqual(result("mmd", *sides, "--permutations", 99)["p_value"], 0.01)

    def test_experiments_write_a_table_and_a_figure(self):
        self.assertEqual(len(result("reproduce")["experiments"]), 9)
        rows = np.random.default_rng(0).exponential(size=(150, 6))
        own = [self.file("a.npy", rows), self.file("b.npy", rows[:, ::-1])]
        for flag, numbers in (("--pairs", range(0, 150, 2)), ("--test", range(1, 150, 2))):
            own += [flag, self.file(flag[2:], "".join(f"{row} {row}\n" for row in numbers))]
        for name, series in (
            ("hamilton-figure-1", 7),
            ("hamilton-figure-4", 4),
            ("hamilton-table-1", 10),
            ("yang-table-3", 6),
            ("yang-figure-1", 3),
        ):
            result("reproduce", name, *own, "-o", self.folder / "out")
            with (self.folder / f"out/{name}.csv").open() as table:
                self.assertEqual(len({row["series"] for row in csv.DictReader(table)}), series, name)
            self.assertTrue((self.folder / f"out/{name}.pdf").read_bytes().startswith(b"%PDF"))
        self.refused("similarity scores", "reproduce", "yang-table-2", "-o", self.folder / "out", status=2)
        self.refused("must be one of", "reproduce", "table-9", "-o", self.folder / "out", status=2)

    @unittest.skipUnless(SHARED.exists(), "../shared/data is absent")
    def test_baselines_are_fair_ones(self):
        data = SHARED / "wiki-es-en"
        call = ["fit", data / "es.vec", data / "en.vec", "--pairs", data / "train.txt", "--test", data / "test.txt"]
        for method, least in {
            "least-squares": 70,
            "self-learning": 75,
            "sinkhorn": 65,
            "adversarial": 60,
            "kernel-ridge": 40,
            "random-forest": 5,
        }.items():
            report = result(*call, "--first-pairs", 750, "--method", method, "-o", self.folder / "map")
            self.assertGreaterEqual(100 * report["test"]["p_at_1"], least, method)


if __name__ == "__main__":
    unittest.main()
