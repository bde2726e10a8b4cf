"""Limits, failed writes and degenerate data: a result or a message, and nothing lost."""

import gzip
import struct
import unittest

import formats
import numpy as np
from programs import FIXTURES, InFolder, read_safetensors, result, run

TWO_GB = "-v 2000000"


class HardCases(InFolder):
    def test_what_passes_a_limit_is_refused_in_little_memory(self):
        nested = b"a 1 2\n"
        for _ in range(6):
            nested = formats.zipped({"x": nested})
        for name, data, message in (
            ("wide.vec", b"a" + b" 1" * 100_001, "beyond the limit"),
            ("wider.vec", b"a" + b" 1" * 20_000_000, "beyond the limit"),
            ("wide.bin", b"1 99999999999\na \0\0\0\0", "beyond the limit"),
            ("long.vec.gz", gzip.compress(b"x" * 2**20) * 100, "longer than 64 MB"),
            ("blank.vec.gz", gzip.compress((b" " * 999 + b"\n") * 1000) * 1000, "200 times its size"),
            (
                "tall.npy",
                formats.npy(np.ones((2, 2))).replace(b"(2, 2), }" + b" " * 12, b"(2000000000000, 2), }"),
                "cut off",
            ),
            ("head.safetensors", struct.pack("<Q", 2**40) + b'{"a"', "100 MB"),
            ("deep.safetensors", struct.pack("<Q", 9005) + b'{"a":' + b"[" * 9000, "nested more than 64"),
            ("deep.zip", nested, "nested more than 4"),
        ):
            with self.subTest(name):
                self.refused(message, "info", self.file(name, data), limit=TWO_GB)

    def test_running_out_of_memory_is_a_message(self):
        wide = self.file("wide.npy", np.random.default_rng(0).standard_normal((3, 16000)))
        self.refused("out of memory", "fit", wide, wide, "-o", self.folder / "map", limit=TWO_GB)

    def test_a_failed_write_leaves_the_old_files(self):
        rows = self.file("rows.npy", np.ones((5000, 4)))
        for name in ("old.vec", "old.npy", "old.vocab"):
            self.file(name, "old")
        before = sorted(self.folder.iterdir())
        for name in ("old.vec", "old.npy"):
            self.refused(
                "cannot be written",
                "apply",
                FIXTURES / "map-v1.safetensors",
                rows,
                "-o",
                self.folder / name,
                limit="-f 8",
            )
        self.assertEqual({path.read_bytes() for path in self.folder.glob("old.*")}, {b"old"})
        self.assertEqual(sorted(self.folder.iterdir()), before)
        self.file("rows.vocab", "")
        self.refused(
            "one of the inputs", "apply", FIXTURES / "map-v1.safetensors", rows, "-o", rows.with_suffix(".safetensors")
        )

    def test_degenerate_data_give_a_finite_map_or_a_message(self):
        draw = np.random.default_rng(0)
        plain = draw.standard_normal((120, 6))
        cases = {
            "one row": plain[:1],
            "two rows": plain[:2],
            "identical": np.ones((120, 6)),
            "low rank": plain[:, :1] * plain[0],
            "huge": plain * 1e37,
            "tiny": plain * 1e-37,
            "one column": plain[:, :1],
        }
        pairs, output = self.file("pairs.txt", "0 0\n1 1\n2 2\n"), self.folder / "map"
        methods = [
            ["auto"],
            ["mikolov-2013"],
            ["kernel-ridge"],
            ["random-forest"],
            ["mmd-net", "--steps", 20, "--rate", 1e30],
        ]
        methods += [[name, "--steps", 20] for name in ("mmd-both-ways", "mmd-critic-gan", "sinkhorn")]
        for name, rows in cases.items():
            for method in methods:
                with self.subTest(name, method=method):
                    sides = [self.file("a.npy", rows), self.file("b.npy", rows[::-1])]
                    done = run("fit", *sides, "--pairs", pairs, "--method", *method, "-o", output, "--json", "--quiet")
                    self.assertEqual(done.stderr.startswith("error: "), done.returncode == 1, done.stderr)
                    self.assertIn(done.returncode, (0, 1))
                    if done.returncode == 0:
                        self.assertTrue(all(np.isfinite(one).all() for one in read_safetensors(output)[1].values()))
                        # JSON has null for a number that is not finite. These two may be null by right.
                        report = done.stdout.replace('"grain":null', "").replace('"explained":null', "")
                        self.assertNotIn("null", report + run("translate", output, *sides, 0, "--json").stdout)

    def test_labels_stay_text(self):
        rows = self.file("x.vec", "=cmd() 1 0\n\x1b[2J 0 1\n@x 1 1\n")
        result("import", self.file("w.npy", np.eye(2)), "-o", self.folder / "map")
        sides = [self.folder / "map", rows, rows]
        for arguments in (["info", rows], ["translate", *sides, "@x"], ["drift", *sides], ["suggest", rows, rows]):
            self.assertIn("\ufffd[2J", run(*arguments).stdout)
        for command in ("dictionary", "drift"):
            result(command, *sides, "-o", self.folder / "words.csv")
            self.assertIn("\n'=cmd()", (self.folder / "words.csv").read_text())


if __name__ == "__main__":
    unittest.main()
