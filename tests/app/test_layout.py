"""The layout command."""

import csv
import unittest
from xml.etree import ElementTree

import numpy as np
from programs import ROOT, InFolder, result

CELLS = ROOT / "resources/cells"


class Layout(InFolder):
    def layout(self, *arguments):
        report = result("layout", *arguments, "-o", self.folder / "out.csv")
        with (self.folder / "out.csv").open() as written:
            return report, list(csv.DictReader(written))

    def cells(self):
        sides = [self.folder / "map", CELLS / "atac.csv", CELLS / "rna.csv"]
        result("fit", *sides[1:], "--pairs", CELLS / "train.txt", "--method", "procrustes", "-o", sides[0])
        return sides

    def test_regions_are_named_by_the_cell_types_in_them(self):
        sides = self.cells()
        report, rows = self.layout(*sides)
        self.assertEqual(list(rows[0]), ["side", "label", "x", "y", "region"])
        self.assertEqual([row["side"] for row in rows], ["source"] * 1047 + ["target"] * 1047)
        tables = [csv.DictReader(path.read_text().splitlines()) for path in sides[1:]]
        types = {cell["cell"]: cell["cell_type"] for table in tables for cell in table}
        self.assertGreater(np.mean([types[row["label"]] in row["region"] for row in rows]), 0.9)
        self.assertEqual({region["name"] for region in report["regions"]}, {row["region"] for row in rows})

        finer, again = self.layout(*sides, "--regions", "fine", "--threads", 1)
        self.assertGreater(len(finer["regions"]), len(report["regions"]))
        self.assertEqual([row["x"] for row in again], [row["x"] for row in rows])
        self.refused('It has "cell", "cell_type"', "layout", *sides, "--region-column", "x", "-o", self.folder / "x")

    def test_a_picture_has_the_width_asked_for_and_its_names_as_text(self):
        picture = self.folder / "atlas.svg"
        result("layout", *self.cells(), "-o", picture, "--width", 8.5)
        svg = ElementTree.parse(picture).getroot()
        self.assertAlmostEqual(float(svg.get("width").removesuffix("mm")), 85, delta=0.2)
        self.assertLessEqual({"H1", "GM", "BJ", "K562"}, {text.strip() for text in svg.itertext()})

    def test_unusable_rows_keep_their_places_in_the_table(self):
        source = self.file("s.vec", "=a 1 0\nlost nan 0\nb 0 1\ntwin 0 1\n")
        rows = self.layout(self.identity(2), source, self.file("t.vec", "c 1 0.1\nd 0.1 1\n"))[1]
        self.assertEqual([row["label"] for row in rows], ["'=a", "lost", "b", "twin", "c", "d"])
        self.assertEqual([row["x"] == "" for row in rows], [False, True, False, False, False, False])
        self.refused("s.vec", "layout", self.identity(2), source, source, "-o", source)


if __name__ == "__main__":
    unittest.main()
