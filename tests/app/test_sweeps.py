"""Sweeps: ranking, resuming, shards and job arrays."""

import csv
import json
import os
import subprocess
import time
import unittest

import numpy as np
from programs import BIN, InFolder, result


class Sweeps(InFolder):
    def spec(self, **more):
        draw = np.random.default_rng(0)
        rows = draw.standard_normal((300, 8))
        self.file("a.npy", rows)
        self.file("b.npy", rows @ draw.standard_normal((8, 8)))
        self.file("pairs.txt", "".join(f"{row} {row}\n" for row in range(60)))
        spec = {"source": "a.npy", "target": "b.npy", "pairs": "pairs.txt", "method": "least-squares"}
        return self.file("it's $a spec.json", json.dumps(spec | more))

    def table(self, name):
        with (self.folder / name / "results.csv").open() as table:
            return list(csv.DictReader(table))

    def test_runs_are_ranked_and_a_failure_ends_nothing(self):
        spec = self.spec(grid={"ridge": [100, 0], "first-pairs": [0, 50]}, rank="validation")
        self.assertEqual(result("sweep", spec, "-o", self.folder / "out")["failed"], 2)
        rows = self.table("out")
        self.assertEqual(
            [(row["rank"], row["ridge"]) for row in rows], [("1", "0"), ("2", "100"), ("", "100"), ("", "0")]
        )
        self.assertIn("needs known pairs", rows[-1]["error"])

    def test_a_killed_sweep_repeats_nothing(self):
        spec = self.spec(method="mmd-net", options={"steps": 150}, seeds=list(range(8)))
        runs = self.folder / "out/runs"
        with subprocess.Popen([BIN / "alignscope-cli", "sweep", spec, "-o", runs.parent, "--quiet"]) as sweep:
            while not list(runs.glob("*.json")) and sweep.poll() is None:
                time.sleep(0.005)
            sweep.kill()
        before = {path: path.read_bytes() for path in runs.glob("*.json")}
        self.assertEqual(result("sweep", spec, "-o", runs.parent)["executed"], 8 - len(before))
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(len(self.table("out")), 8)

    def test_merged_shards_equal_the_whole(self):
        search = {
            "runs": 7,
            "options": {"ridge": {"from": 0.01, "to": 10, "log": True}, "pca-source": {"from": 2, "to": 8}},
        }
        spec = self.spec(random=search)
        result("sweep", spec, "-o", self.folder / "whole")
        for shard in (1, 2, 3):
            result("sweep", spec, "-o", self.folder / f"part{shard}", "--shard", f"{shard}/3")
        merge = ["sweep", spec, "-o", self.folder / "merged", "--merge", self.folder / "part1", self.folder / "part2"]
        self.refused("2 of 7 runs have no result", *merge)
        result(*merge, self.folder / "part3")
        self.assertEqual(self.table("merged"), self.table("whole"))

        for scheduler, variable in (
            ("slurm", "SLURM_ARRAY_TASK_ID"),
            ("pbs", "PBS_ARRAY_INDEX"),
            ("torque", "PBS_ARRAYID"),
        ):
            name = f"{scheduler} `false`\n#PBS 'x'"
            jobs = result("sweep", spec, "-o", self.folder / name, "--jobs", scheduler, "--shards", 2)
            for task in ("1", "2"):
                subprocess.run(["sh", jobs["script"]], env=os.environ | {variable: task}, check=True)
            subprocess.run(jobs["merge"], shell=True, check=True, capture_output=True)
            self.assertEqual(self.table(name), self.table("whole"))

    def test_slurm_keeps_its_own_messages_and_its_limit_is_told(self):
        jobs = ["sweep", self.spec(seeds=[0, 1]), "-o", self.folder / "out", "--jobs", "slurm", "--shards"]
        self.assertIn("MaxArraySize", result(*jobs, 1001)["warnings"][0])
        largest = result(*jobs, 1000)
        self.assertEqual(largest["warnings"], [])
        self.assertIn("#SBATCH --output=slurm-%A_%a.out\n", (self.folder / "out/sweep.slurm").read_text())
        self.assertIn(f"--chdir={self.folder / 'out'} ", largest["submit"])

    def test_a_spec_names_columns_as_the_flags_do(self):
        rows = np.random.default_rng(0).standard_normal((60, 4))
        self.file(
            "t.csv",
            "key,text,a1,a2,b1,b2\n"
            + "".join(f"{at},t{at},{','.join(map(str, row))}\n" for at, row in enumerate(rows)),
        )
        columns = {"label-column": "key", "source-vector-column": "a1:a2", "target-vector-column": "b1:b2"}
        spec = self.spec(source="t.csv", target="t.csv", seeds=[0], **columns)
        self.assertEqual(result("sweep", spec, "-o", self.folder / "out")["failed"], 0)

    def test_stored_results_keep_their_names(self):
        """As release 0.1.0 named them, for a table and for word2vec text."""
        self.file("a.csv", "word,kind,x,y\na,n,1.5,0\nb,n,0,1\nnan,v,NA,1\nc,v,2,1\n")
        self.file("b.vec", "a 0 1\nb 1 0\na 5 5\nc 1 2\n")
        spec = self.spec(source="a.csv", target="b.vec", pairs=self.file("p.txt", "A a\nb b\n").name, seeds=[0])
        result("sweep", spec, "-o", self.folder / "out")
        self.assertEqual([path.name for path in (self.folder / "out/runs").iterdir()], ["76bf6616657df299.json"])

    def test_a_bad_spec_is_refused_before_any_run(self):
        for message, more in (
            ("ridge must be", {"grid": {"ridge": [1, -1]}}),
            ("applies to none", {"grid": {"steps": [1]}}),
            ("method must be one of", {"grid": {"method": ["ridge", "magic"]}}),
            ('no key "gird"', {"gird": {}}),
            ("must be a list", {"seeds": 3}),
            ("more than 100,000", {"grid": {"seed": list(range(400)), "ridge": list(range(400))}}),
            ("absent.npy", {"seeds": [1], "source": "absent.npy"}),
        ):
            self.refused(message, "sweep", self.spec(**more), "-o", self.folder / "out")
            self.assertFalse((self.folder / "out").exists())


if __name__ == "__main__":
    unittest.main()
