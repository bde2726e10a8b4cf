"""What is done with columns and labels: transfer, scores, and the tokens of language models."""

import csv
import json
import unittest

import formats
import numpy as np
from programs import ROOT, InFolder, result, run, unit
from records import table

CELLS = ROOT / "resources/cells"


class Transfer(InFolder):
    def transfer(self, *arguments):
        report = result("transfer", *arguments, "-o", self.folder / "out.csv")
        with (self.folder / "out.csv").open() as written:
            return report, list(csv.DictReader(written))

    def test_cell_types_cross_the_map(self):
        sides = [self.folder / "map", CELLS / "atac.csv", CELLS / "rna.csv"]
        result("fit", *sides[1:], "--pairs", CELLS / "train.txt", "--method", "procrustes", "-o", sides[0])
        report, rows = self.transfer(*sides, "--column", "cell_type")
        self.assertGreaterEqual(report["accuracy"], 0.93)
        self.assertEqual(report["accuracy"], np.mean([row["cell_type"] == row["source_cell_type"] for row in rows]))
        self.assertEqual(np.trace(report["confusion"]["counts"]) / 1047, report["accuracy"])

        scores = result("eval", *sides, "--pairs", CELLS / "test.txt", "--by", "cell_type")
        self.assertEqual(sum(group["queries"] for group in scores["groups"]), 847)
        self.assertAlmostEqual(
            sum(group["queries"] * group["p_at_10"] for group in scores["groups"]) / 847, scores["p_at_10"]
        )
        self.assertIn("of the test rows", run("eval", *sides, "--pairs", CELLS / "test.txt").stdout)
        self.refused('It has "cell", "cell_type"', "transfer", *sides, "--column", "kind", "-o", self.folder / "x")

    def test_the_nearest_rows_with_a_value_vote(self):
        known = [("", 0.5, 0.1), ("=a\x1b", 1.5, 0.2), ("b", 2.5, 0.3), ("b", 9.5, 0.4), ("=a\x1b", 0.1, 9)]
        rows = [[f"t{at}", kind, depth, [1, y]] for at, (kind, depth, y) in enumerate(known)]
        target = self.file("t.csv", table(["id", "kind", "depth", "v"], rows))
        sides = [self.identity(2), self.file("s.vec", "near 1 0\nlost nan 0\nfar 0 1\n"), target]
        report, rows = self.transfer(*sides, "--column", "kind", "--neighbours", 3)
        self.assertEqual((report["accuracy"], report["confusion"]), (None, None))
        # Two votes of three, and an imported map is uncertain.
        self.assertEqual([list(row.values()) for row in rows[:2]], [["near", "b", "0.33333333"], ["lost", "", ""]])
        self.assertEqual(self.transfer(*sides, "--column", "kind", "--neighbours", 2)[1][0]["kind"], "'=a\x1b")
        self.assertEqual(self.transfer(*sides, "--column", "depth", "--neighbours", 3)[1][0]["depth"], "1.5")
        shown = run("transfer", sides[0], target, target, "--column", "kind", "-o", self.folder / "x").stdout
        self.assertIn("=a\ufffd", shown)

    def test_ranks_are_those_of_numpy(self):
        draw = np.random.default_rng(0)
        a = draw.standard_normal((1500, 5))
        b = np.vstack([a + 0.5 * draw.standard_normal(a.shape), draw.standard_normal((300, 5))])
        pairs = self.file("pairs.txt", "".join(f"{row} {row}\n" for row in range(400)))
        sides = [self.identity(5), self.file("a.npy", a), self.file("b.npy", b), "--pairs", pairs]
        cosines = unit(a) @ unit(b).T

        def ranks(scores):
            return (scores[:400] > scores.diagonal()[:400, None]).sum(1)

        found = result("eval", *sides)
        self.assertAlmostEqual(found["foscttm"], (ranks(cosines).mean() / 1799 + ranks(cosines.T).mean() / 1499) / 2, 5)
        self.assertAlmostEqual(found["mean_reciprocal_rank"], (1 / (ranks(cosines) + 1)).mean(), 4)
        by_csls = ranks(2 * cosines - np.sort(cosines, axis=0)[-10:].mean(0))
        found = result("eval", *sides, "--retrieval", "csls")
        self.assertAlmostEqual(found["mean_reciprocal_rank"], ((by_csls < 100) / (by_csls + 1)).mean(), 4)


class LanguageModels(InFolder):
    def model(self, name, tokens, shards):
        (self.folder / name).mkdir()
        self.file(f"{name}/tokenizer.json", formats.tokenizer(tokens))
        index = {}
        for number, tensors in enumerate(shards):
            shard = "model.safetensors" if len(shards) == 1 else f"model-{number}.safetensors"
            self.file(f"{name}/{shard}", formats.safetensors(tensors))
            index |= dict.fromkeys(tensors, shard)
        if len(shards) > 1:
            self.file(f"{name}/model.safetensors.index.json", json.dumps({"weight_map": index}))
        return self.folder / name

    def test_a_folder_opens_and_only_one_tensor_is_read(self):
        rows, layers = formats.ROWS, {f"layer.{at}": formats.ROWS[:2] for at in range(30)}
        model = self.model("sharded", formats.LABELS, [layers, {"embed": rows}])
        shard = model / "model-0.safetensors"
        shard.write_bytes(shard.read_bytes()[:-100])
        for path in (model, model / "model.safetensors.index.json"):
            labels, read = self.read(path)
            self.assertEqual((labels, read.tolist()), (formats.LABELS, rows.tolist()))
        self.refused("one of the inputs", "apply", self.identity(3), model, "-o", shard)

        untied = self.model("untied", formats.LABELS, [layers | {"shared": rows, "lm_head": -rows}])
        for path in (untied, untied / "model.safetensors"):
            self.refused('2 tensors with a row for each label: "lm_head", "shared". Choose', "info", path)
        self.assertEqual(self.read(untied, "--tensor", "shared")[1].tolist(), rows.tolist())
        self.refused("no .safetensors file", "info", self.folder)

    def test_plain_words_name_whole_words_and_our_tables_stay_exact(self):
        rows = np.eye(4, dtype="f4")
        bert = self.model("bert", ["house", "ate", "##ate", "[CLS]"], [{"words": rows}])
        gpt = self.model("gpt", ["Ġhouse", "Ġate", "ate", "house"], [{"words": rows}])
        sides, plain = [self.identity(4), bert, gpt], self.file("pairs.txt", "house house\nate ate\n")
        self.assertEqual(result("eval", *sides, "--pairs", plain)["p_at_1"], 1)
        self.assertEqual(result("eval", *sides, "--pairs", plain, "--raw-tokens")["p_at_1"], 0)
        self.assertEqual(
            result("translate", *sides, "--reverse", "ate")["translations"][0]["candidates"][0]["word"], "ate"
        )
        self.assertEqual(
            result("fit", bert, gpt, "--identical", "--method", "procrustes", "-o", self.folder / "map")["pairs_used"],
            3,
        )
        result("dictionary", *sides, "-o", self.folder / "words.csv")
        self.assertEqual(result("eval", *sides, "--pairs", self.folder / "words.csv")["p_at_1"], 1)

    def test_lower_case_is_suggested_and_helps(self):
        source, target = (
            self.file("a.vec", "paris 1 0\nriver 0 1\n"),
            self.file("b.vec", "Paris 1 0\nfleuve 0 1\nparis 1 1\n"),
        )
        scoring = [
            "eval",
            self.identity(2),
            source,
            target,
            "--pairs",
            self.file("p.txt", "paris paris\nriver fleuve\n"),
        ]
        self.assertEqual((result(*scoring)["p_at_1"], result(*scoring, "--lower-case")["p_at_1"]), (0.5, 1))
        self.assertIn("--lower-case", result(*scoring)["warnings"][0])
        self.assertEqual(self.read(target, "--lower-case", width=2)[0], ["paris", "fleuve"])


if __name__ == "__main__":
    unittest.main()
