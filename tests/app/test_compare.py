"""The command compare, as an engineer would use it."""

import csv
import unittest

import numpy as np
from programs import InFolder, result, run


def table(rows, **columns):
    names = [*columns, *(f"c{i}" for i in range(rows.shape[1]))]
    lines = [[*(values[i] for values in columns.values()), *row] for i, row in enumerate(rows.round(4))]
    return "\n".join(",".join(map(str, line)) for line in [names, *lines]) + "\n"


def read(path):
    with path.open() as file:
        return list(csv.DictReader(file))


class Compare(InFolder):
    def setUp(self):
        super().setUp()
        self.rng = np.random.default_rng(1)
        self.before, self.same, self.after = self.rng.normal(size=(3, 300, 12))
        self.after[:40] += 3
        self.a = self.file("a.npy", self.before)
        self.b = self.file("b.npy", self.after)
        self.c = self.file("c.npy", self.same)

    def test_a_monitor_gets_the_status_3(self):
        self.assertEqual(run("compare", self.a, self.b).returncode, 0)
        self.assertEqual(run("compare", self.a, self.c, "--fail-if-different").returncode, 0)
        alarm = run("compare", self.a, self.b, "--fail-if-different")
        self.assertEqual((alarm.returncode, alarm.stdout.splitlines()[0]), (3, "a.npy and b.npy differ"))

    def test_scores_keep_the_files_order(self):
        self.after[50] = np.nan
        found = result("compare", self.a, self.file("b.npy", self.after), "-o", self.folder / "scores.csv")
        self.assertEqual((found["p_value"], found["regions"][0]["more_in"]), (0.001, "target"))
        rows = read(self.folder / "scores.csv")
        self.assertEqual(list(rows[0]), ["side", "label", "score"])
        self.assertEqual([row["label"] for row in rows], [str(i) for i in range(300)] * 2)
        self.assertEqual((rows[299]["side"], rows[350]["side"], rows[350]["score"]), ("source", "target", ""))
        self.assertGreater(min(float(row["score"]) for row in rows[300:340]), 0.8)

    def test_a_column_splits_one_file_and_another_names_the_change(self):
        months = [12] * 300 + [9] * 300 + [10] * 300
        topics = ["new"] * 40 + list(self.rng.choice(["sport", "art"], 860))
        rows = np.vstack([self.after, self.before, self.same])
        path = self.file("all.csv", table(rows, id=[f"r{i}" for i in range(900)], month=months, topic=topics))
        found = result("compare", path, "--by", "month", "-o", self.folder / "scores.csv")
        each = [(one["source"], one["target"], one["different"]) for one in found["comparisons"]]
        self.assertEqual(each, [("9", "10", False), ("9", "12", True)])
        self.assertEqual((found["p_value"], found["regions"][0]["name"]), (0.002, "topic: new"))
        self.assertEqual((found["values"][0]["value"], found["values"][0]["source_share"]), ("new", 0))
        self.assertEqual({row["set"] for row in read(self.folder / "scores.csv")}, {"10", "12"})
        self.assertEqual(result("compare", path, "--by", "month", "--reference", 12)["source"], "12")
        self.refused('no set "13"', "compare", path, "--by", "month", "--reference", 13)
        self.refused("more than 100 values", "compare", path, "--by", "id")

    def test_a_map_shows_what_is_left(self):
        turn = np.linalg.qr(self.rng.normal(size=(12, 12)))[0]
        first = self.file("first.npy", self.before + 1)
        second = self.file("second.npy", (self.same + 1) @ turn)
        result("import", self.file("turn.npy", turn), "-o", self.folder / "map")
        self.assertTrue(result("compare", first, second)["different"])
        self.assertFalse(result("compare", first, second, "--map", self.folder / "map")["different"])

    def test_a_joins_map_takes_each_set_as_its_part(self):
        shifted = self.file("shifted.npy", self.same + 0.5)
        result("join", self.a, shifted, "--features", "same", "-o", self.folder / "space")
        before = result("compare", self.a, shifted)["effect"]
        self.assertLess(result("compare", self.a, shifted, "--map", self.folder / "space")["effect"], before / 10)

        # Batches keep their units, so rows that are only longer still differ.
        longer = self.file("later.npy", 2 * self.same + 0.5)
        self.refused("--parts", "compare", self.a, longer, "--map", self.folder / "space", status=2)
        found = result("compare", self.a, longer, "--map", self.folder / "space", "--parts", "a,shifted")
        self.assertGreater(found["statistics"]["spread"], 10)

    def test_dimensions_are_matched_by_name(self):
        offsets = np.arange(12)
        first = self.file("first.csv", table(self.before + offsets))
        lines = [line.split(",") for line in table(self.same + offsets).splitlines()]
        second = self.file("second.csv", "".join(",".join(line[::-1]) + "\n" for line in lines))
        self.assertFalse(result("compare", first, second)["different"])

    def test_a_column_can_name_loose_families(self):
        def passages(name, first):
            rows = np.repeat(self.rng.normal(size=(30, 12)), 10, axis=0) + self.rng.normal(size=(300, 12))
            ids = [f"{name}-{i}" for i in range(300)]
            return self.file(name, table(rows, id=ids, document=[f"d{first + i // 10}" for i in range(300)]))

        files = passages("x.csv", 0), passages("y.csv", 30)
        self.assertTrue(result("compare", *files)["different"])
        found = result("compare", *files, "--family-column", "document")
        self.assertFalse(found["different"])
        self.assertGreaterEqual(found["repeats"], 500)

    def test_wrong_calls_are_refused(self):
        self.refused("two or more files", "compare", self.a, status=2)
        self.refused("two or more files", "compare", self.a, self.b, "--by", "x", status=2)
        self.refused("dimensions", "compare", self.a, self.file("narrow.npy", self.same[:, :5]))
        kept = self.b.read_bytes()
        for flag in ("-o", "--report"):
            self.assertEqual(run("compare", self.a, self.b, self.c, flag, self.b).returncode, 1)
        self.assertEqual(self.b.read_bytes(), kept)
        both = self.folder / "out"
        self.assertNotEqual(run("compare", self.a, self.b, "-o", both, "--report", both).returncode, 0)
        self.assertFalse(both.exists())


if __name__ == "__main__":
    unittest.main()
