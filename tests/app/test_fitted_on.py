"""A map knows what it was fitted on: the names of its columns, and what the rows looked like."""

import csv
import unittest

import numpy as np
from programs import SIDES, InFolder, result, run
from records import TRUTH, WORDS, table

MARKERS = ["CD68", "CD56", "CD34", "CD19", "CD14", "CD8", "CD4", "HLA-DR"]
SHUFFLED = [3, 0, 7, 1, 6, 2, 5, 4]


class Columns(InFolder):
    def markers(self, name, order=range(8), names=MARKERS, rows=TRUTH):
        order = list(order)
        lines = [[word, *row[order]] for word, row in zip(WORDS, rows, strict=True)]
        return self.file(name, table(["id", *np.array(names)[order]], lines))

    def setUp(self):
        super().setUp()
        self.map, self.source = self.folder / "map", self.markers("a.csv")
        self.target = self.markers("b.csv", range(7, -1, -1), rows=2 * TRUTH)
        flags = ["--identical", "--method", "least-squares", "--normalise", "none"]
        result("fit", self.source, self.target, *flags, "-o", self.map)

    def mapped(self, path, *flags):
        self.assertEqual(result("apply", self.map, path, "-o", self.folder / "out.npy", *flags)["warnings"], [])
        return np.load(self.folder / "out.npy")

    def test_they_are_matched_by_name_either_way(self):
        dotted = [name.replace("-", ".") for name in MARKERS]
        for path in (self.source, self.markers("c.csv", SHUFFLED), self.markers("d.csv", SHUFFLED, dotted)):
            np.testing.assert_allclose(self.mapped(path), 2 * TRUTH[:, ::-1], atol=1e-3)
            np.testing.assert_allclose(self.mapped(path, "--reverse"), TRUTH / 2, atol=1e-3)
            pairs = self.file("pairs.txt", "".join(f"{word} {word}\n" for word in WORDS))
            self.assertEqual(result("eval", self.map, path, path, "--pairs", pairs)["p_at_1"], 1)

    def test_a_table_that_is_written_again_has_each_value_under_its_name(self):
        for path in (self.source, self.markers("c.csv", SHUFFLED)):
            result("apply", self.map, path, "--keep-columns", "-o", out := self.folder / "out.csv")
            written = [[float(row[name]) for name in MARKERS] for row in csv.DictReader(out.read_text().splitlines())]
            np.testing.assert_allclose(written, 2 * TRUTH, atol=1e-3)

    def test_other_names(self):
        arguments = ["apply", self.map, self.folder / "c.csv", "-o", self.folder / "out.npy"]
        self.markers("c.csv", names=["CD45", *MARKERS[1:]])
        self.refused('lacks 1 column of the map\'s source, a.csv: "CD68"', *arguments)
        self.markers("c.csv", names=list("abcdefgh"))
        self.assertIn("taken in their order", result(*arguments)["warnings"][0])
        np.testing.assert_array_equal(self.mapped(self.file("x.npy", TRUTH)), self.mapped(self.source))

    def test_info_shows_it(self):
        self.assertEqual(
            result("info", self.map)["fitted_on"]["source"], {"name": "a.csv", "rows": 20, "columns": MARKERS}
        )
        self.assertRegex(run("info", self.map).stdout, 'Target +b.csv, 20 rows, with the columns "HLA-DR", "CD4"')
        self.assertIsNone(result("info", self.identity(2))["fitted_on"])


class Spaces(InFolder):
    def test_another_space_is_noticed_and_new_rows_pass(self):
        english, french = map(np.load, SIDES)
        result("fit", *SIDES, "--max-rows", 5000, "--identical", "--method", "procrustes", "-o", self.folder / "map")

        def warnings(rows):
            path = self.file("x.npy", rows)
            report = result("apply", self.folder / "map", path, "-o", self.folder / "out.npy")
            return " ".join(warning for warning in report["warnings"] if "failed" not in warning)

        draw = np.random.default_rng(0)
        near = english[np.argsort(-english @ english[7000])[:60]]
        for rows in (english, english[5000:], english[-30:], english[-1:], near, 3 * english):
            self.assertEqual(warnings(rows), "")
        for rows in (english @ np.linalg.qr(draw.normal(size=(100, 100)))[0], english * draw.choice([-1, 1], 100)):
            self.assertIn("do not look like those of the map's source, en.npy", warnings(rows))
        self.assertIn("but like those of its target", warnings(french))


if __name__ == "__main__":
    unittest.main()
