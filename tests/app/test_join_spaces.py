"""Joining parts with different features through the command line."""

import csv
import unittest

import numpy as np
from programs import FIXTURES, InFolder, result, unit

ROWS = 500


def lines(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def found(a, b):
    """The share of rows whose nearest has their number."""
    return np.mean((unit(a) @ unit(b).T).argmax(axis=1) == np.arange(len(a)))


class JoinSpaces(InFolder):
    def setUp(self):
        super().setUp()
        self.rng = np.random.default_rng(0)
        self.kinds = self.rng.choice(8, ROWS, p=np.arange(1, 9) / 36)
        self.things = (
            2 * self.rng.normal(size=(8, 12))[self.kinds] + self.rng.normal(size=(ROWS, 12))
        ) * 0.85 ** np.arange(12)
        self.map = self.folder / "map"

    def view(self, name, width, prefix=None, things=None):
        turn = np.linalg.qr(self.rng.normal(size=(width, 12)))[0].T
        rows = (self.things if things is None else things) @ turn + 0.01 * self.rng.normal(size=(ROWS, width))
        self.file(name + ".vocab", "".join(f"{prefix or name}_{row}\n" for row in range(ROWS)))
        return self.file(name + ".npy", rows.astype("f4"))

    def applied(self, path, *flags):
        result("apply", self.map, path, "-o", self.folder / "out.npy", *flags)
        return np.load(self.folder / "out.npy")

    def test_every_command_takes_any_two_parts(self):
        a, b, c = self.view("a", 12), self.view("b", 15), self.view("c", 20)
        report = result(
            "join", a, b, c, "-o", self.map, "--aligned", self.folder / "all.csv", "--report", self.folder / "r.html"
        )
        self.assertEqual((report["verdict"], report["features"], len(report["links"])), ("aligned", "different", 3))
        self.assertEqual(
            [(part["name"], part["dimensions"]) for part in report["parts"]], [("a", 12), ("b", 15), ("c", 20)]
        )
        self.assertEqual([line["part"] for line in lines(self.folder / "all.csv")[::ROWS]], ["a", "b", "c"])
        self.assertTrue("The links" in (self.folder / "r.html").read_text())
        self.assertEqual(result("info", self.map)["links"], report["links"])

        self.assertGreater(found(self.applied(a), self.applied(c)), 0.95)
        self.assertGreater(found(self.applied(a, "--part", "a", "--into", "c"), np.load(c)), 0.9)
        self.refused("dimensions", "apply", self.map, a, "--part", "b", "-o", self.folder / "x.npy")
        pairs = self.file("test.txt", "".join(f"c_{row} b_{row}\n" for row in range(ROWS)))
        self.assertGreater(result("eval", self.map, c, b, "--pairs", pairs)["p_at_1"], 0.95)

        again = result("fit", c, b, "--from", self.map, "--test", pairs, "-o", self.folder / "again")
        self.assertGreater(again["test"]["p_at_1"], 0.95)

        result("dictionary", self.map, b, c, a, "-o", self.folder / "wide.csv")
        wide = lines(self.folder / "wide.csv")
        self.assertEqual(list(wide[0]), ["b", "c", "a", "confidence"])
        self.assertGreater(np.mean([line["b"][1:] == line["c"][1:] == line["a"][1:] for line in wide]), 0.95)
        self.assertGreater(np.mean([float(line["confidence"]) for line in wide]), 0.7)

        before = self.applied(b)
        d = self.view("d", 13)
        known = self.file("known.txt", "".join(f"d_{row} a_{row}\n" for row in range(30)))
        grown = result("join", d, "--onto", self.map, "--pairs", f"d,a={known}", "-o", self.map)
        self.assertEqual((grown["verdict"], grown["links"][3]["pairs"]), ("aligned", 30))
        np.testing.assert_array_equal(self.applied(b), before)
        self.assertGreater(found(self.applied(d), before), 0.95)

    def test_drift_gives_each_label_its_path(self):
        decades = []
        for step in range(4):
            things = self.things.copy()
            # It stays for a decade, and then wanders to the other side.
            things[7] *= [1, 1, -1, -1][step]
            decades.append(self.view(f"{1950 + 10 * step}s", 12, "word", things))
        result("join", *decades, "--identical", "-o", self.map)
        first = result("drift", self.map, *decades, "--top", 3, "-o", self.folder / "paths.csv")["words"][0]
        self.assertEqual(first["word"], "word_7")
        self.assertEqual([point["part"] for point in first["path"] if point["step"] > 0.3], ["1970s"])
        self.assertGreater(float(lines(self.folder / "paths.csv")[0]["step_1970s"]), 0.3)

    def test_groups_join_parts_that_share_no_row(self):
        paths = []
        for name, width in (("x", 6), ("y", 9), ("z", 14)):
            rows = 2 * self.rng.normal(size=(8, width))[self.kinds] + self.rng.normal(size=(ROWS, width))
            header = ",".join(["id", "kind", "truth", *(f"{name}{column}" for column in range(width))])
            body = [
                ",".join([f"{name}_{at}", f"k{kind}" if at % 3 == 0 else "", f"k{kind}", *map(str, row)])
                for at, (kind, row) in enumerate(zip(self.kinds, rows, strict=True))
            ]
            paths.append(self.file(name + ".csv", "\n".join([header, *body, ""])))
        report = result("join", *paths, "--groups", "kind", "--check", "truth", "-o", self.map)
        self.assertEqual(report["verdict"], "aligned")
        nearest = (unit(self.applied(paths[0])) @ unit(self.applied(paths[2])).T).argmax(axis=1)
        self.assertGreater(np.mean(self.kinds[nearest] == self.kinds), 0.85)
        self.assertGreater(report["check"]["after"], 0.85)

    def test_what_cannot_be_meant_is_refused(self):
        a, b = self.view("a", 12), self.view("b", 15)
        known = self.file("known.txt", "a_1 b_1\n")
        self.refused('among the parts "a", "b"', "join", a, b, "--pairs", f"a,c={known}", "-o", self.map, status=2)
        self.refused("A,B=FILE", "join", a, b, "--pairs", known, "-o", self.map, status=2)
        self.refused("known.txt", "join", a, b, "--pairs", f"a,b={known}", "-o", known)
        self.refused("the same features", "join", a, b, "--features", "same", "-o", self.map)

    def test_opens_a_linked_map_of_version_1(self):
        self.map = FIXTURES / "linked-map-v1.safetensors"
        report = result("info", self.map)
        self.assertEqual([(link["source"], link["target"]) for link in report["links"]], [("narrow", "wide")])
        rows = self.file("rows.npy", np.random.default_rng(0).normal(size=(20, 3)).astype("f4"))
        np.testing.assert_allclose(
            self.applied(rows, "--part", "narrow", "--into", "wide")[:, 3], 2 * np.load(rows)[:, 0], atol=0.2
        )


if __name__ == "__main__":
    unittest.main()
