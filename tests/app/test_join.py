"""Correcting batches through the command line."""

import csv
import json
import unittest

import numpy as np
from programs import FIXTURES, ROOT, InFolder, read_safetensors, result, run

CELLS = ROOT / "resources/batches/cell-lines.csv"


def batches(sizes=(300, 300, 300), seed=0):
    """Three kinds, with a shift for each batch. Returns the rows without it, the rows, and their batches and kinds."""
    rng = np.random.default_rng(seed)
    batch = np.repeat(np.arange(len(sizes)), sizes)
    kind = rng.integers(3, size=len(batch))
    clean = 20 + 7 * np.eye(8)[kind] + rng.normal(size=(len(batch), 8))
    return clean, clean + 0.7 * rng.normal(size=(len(sizes), 8))[batch], batch, kind


def offset(rows, clean, batch):
    """How far the batches' mean errors lie from each other."""
    return np.linalg.norm(np.std([(rows - clean)[batch == one].mean(axis=0) for one in set(batch)], axis=0))


def lines(path):
    return list(csv.DictReader(path.read_text().splitlines()))


class Join(InFolder):
    def table(self, name, rows, **columns):
        header = ["id", *columns, *(f"gene_{letter}" for letter in "abcdefgh")]
        body = [[f"{name}{at}", *(each[at] for each in columns.values()), *row] for at, row in enumerate(rows)]
        return self.file(name + ".csv", "".join(",".join(map(str, line)) + "\n" for line in [header, *body]))

    def joined(self, *arguments):
        report = result("join", *arguments, "--aligned", self.folder / "out.npy", "-o", self.folder / "map")
        return np.load(self.folder / "out.npy"), report

    def applied(self, path, *flags, map="map"):
        result("apply", self.folder / map, path, "-o", self.folder / "applied.npy", *flags)
        return np.load(self.folder / "applied.npy")

    def test_the_table_comes_back_whole_and_the_map_corrects_it_alike(self):
        output = self.folder / "out.csv"
        report = result(
            "join", CELLS, "--by", "batch", "--check", "kind", "--aligned", output, "-o", self.folder / "map"
        )
        self.assertEqual((report["verdict"], len(report["parts"])), ("aligned", 3))
        self.assertGreater(report["check"]["after"], 0.98)
        for part in report["parts"]:
            self.assertGreater(part["mixing_after"], part["mixing_before"] + 0.2)
            self.assertGreater(part["kept"], 0.9)
        before, after = lines(CELLS), lines(output)
        self.assertEqual(list(before[0]), list(after[0]))
        text = [name for name, value in before[0].items() if value[-1].isalpha() or name in ("batch", "kind", "id")]
        self.assertEqual(*([[line[name] for name in text] for line in table] for table in (before, after)))
        values = [[float(value) for name, value in line.items() if name not in text] for line in after]
        np.testing.assert_allclose(self.applied(CELLS), values, atol=1e-6)

    def test_a_column_of_numbers_and_several_files_divide_the_rows_alike(self):
        clean, rows, batch, _ = batches()
        whole, _ = self.joined(self.table("all", rows, run=batch), "--by", "run")
        self.assertLess(offset(whole, clean, batch), 0.25 * offset(rows, clean, batch))
        np.testing.assert_allclose(self.applied(self.folder / "all.csv"), whole, atol=1e-5)
        split, report = self.joined(*(self.table(f"day{one}", rows[batch == one]) for one in range(3)))
        self.assertEqual([part["name"] for part in report["parts"]], ["day0", "day1", "day2"])
        np.testing.assert_allclose(split, whole, atol=1e-4)

    def test_the_checked_column_and_the_threads_change_nothing(self):
        _, rows, batch, kind = batches()
        path = self.table("all", rows, batch=batch, kind=[f"k{one}" for one in kind])
        plain, _ = self.joined(path, "--by", "batch", "--threads", 1)
        np.testing.assert_array_equal(self.joined(path, "--by", "batch", "--check", "kind")[0], plain)

    def test_a_reference_stays_and_a_later_batch_moves_no_old_one(self):
        clean, rows, batch, _ = batches()
        first = self.table("first", rows[:600], batch=batch)
        old, _ = self.joined(first, "--by", "batch", "--reference", "0")
        np.testing.assert_allclose(old[:300], rows[:300], rtol=1e-6)
        (self.folder / "map").rename(self.folder / "old")
        new, report = self.joined(self.table("later", rows[600:]), "--onto", self.folder / "old")
        self.assertEqual([part["name"] for part in report["parts"]], ["0", "1", "later"])
        np.testing.assert_array_equal(self.applied(first), old)
        self.assertLess(offset(np.r_[old, new], clean, batch), 0.25 * offset(rows, clean, batch))
        back = self.applied(self.folder / "later.csv", "--part", "later", "--into", "later")
        np.testing.assert_allclose(back, rows[600:], atol=0.1)
        self.refused('"later"', "apply", self.folder / "map", first, "--part", "nope", "-o", self.folder / "x.npy")

    def test_controls_keep_a_treatment_that_goes_with_the_batch(self):
        rng = np.random.default_rng(1)
        batch, treated = np.repeat([0, 1], 400), np.tile(np.arange(400) >= 100, 2)
        clean = rng.normal(size=(800, 8)) + np.outer(treated * (batch - 0.5), np.eye(8)[0] * 2)
        rows = clean + np.outer(batch, np.eye(8)[1] * 2)
        path = self.table("wells", rows, batch=batch, compound=np.where(treated, "drug", "DMSO"))
        out, _ = self.joined(path, "--by", "batch", "--controls", "compound=DMSO")
        gap = out[treated & (batch == 1)].mean(axis=0) - out[treated & (batch == 0)].mean(axis=0)
        np.testing.assert_allclose(gap[:2], [2, 0], atol=0.5)

    def test_batches_without_a_common_kind_are_left_apart(self):
        apart = [line for line in CELLS.read_text().splitlines() if ",half," not in line]
        _, report = self.joined(self.file("apart.csv", "\n".join(apart)), "--by", "batch")
        self.assertEqual((report["verdict"], [part["moved"] for part in report["parts"]]), ("failed", [0, 0]))

    def test_a_tiny_batch_and_a_missing_value_stay_as_they_are(self):
        _, rows, batch, _ = batches((300, 300, 3, 2))
        path = self.table("all", rows, batch=np.array(["a", "b", "tiny", ""])[batch])
        out, report = self.joined(path, "--by", "batch")
        np.testing.assert_allclose(out[600:], rows[600:], rtol=1e-6)
        self.assertEqual([part["verdict"] for part in report["parts"]], ["aligned", "aligned", "uncertain"])
        self.assertIn("2 rows", run("join", path, "--by", "batch", "--aligned", self.folder / "out.csv").stderr)
        self.assertEqual(len(lines(self.folder / "out.csv")), 605)

    def test_the_report_names_the_batches_as_text_and_may_leave_labels_out(self):
        _, rows, batch, _ = batches((150, 150))
        path, page = self.table("secret", rows, batch=np.array(["a", "</script>"])[batch]), self.folder / "page.html"
        for flags, has_labels in (([], True), (["--no-report-labels"], False)):
            result("join", path, "--by", "batch", "--report", page, *flags)
            self.assertEqual("secret17" in page.read_text(), has_labels)
            self.assertTrue(">&#60;/script&#62;</td>" in page.read_text())

    def test_a_column_that_makes_no_batches_is_refused(self):
        _, rows, batch, _ = batches()
        path = self.table("all", rows, batch=batch, lab=["x"] * 900, well=[f"w{at}" for at in range(900)])
        for column, message in (("lab", "only one part"), ("well", '"well"'), ("donor", '"batch"')):
            done = run("join", path, "--by", column, "-o", self.folder / "map")
            self.assertNotEqual(done.returncode, 0)
            self.assertIn(message, done.stderr)
        self.assertNotEqual(run("join", path, "--by", "batch", "--aligned", path).returncode, 0)
        self.assertEqual(sorted(self.folder.iterdir()), [path])

    def test_a_map_of_version_1_opens_and_its_formulas_give_what_apply_writes(self):
        path = FIXTURES / "joined-map-v1.safetensors"
        metadata, tensors = read_safetensors(path)
        self.assertIn("field", metadata["part1_steps_into"])
        rows = np.loadtxt(FIXTURES / "batches.csv", delimiter=",", skiprows=1, usecols=range(2, 6), dtype="f4")
        for place, part in enumerate(json.loads(metadata["parts"]), 1):
            expected = eval(metadata[f"part{place}_formula_into"], tensors | {"x": rows})
            mapped = self.applied(FIXTURES / "batches.csv", "--part", part["name"], map=path)
            np.testing.assert_allclose(mapped, expected, atol=1e-4)
        self.assertEqual(result("info", path)["verdict"], "aligned")


if __name__ == "__main__":
    unittest.main()
