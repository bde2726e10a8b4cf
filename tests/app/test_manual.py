"""The manual and what is installed: generated pages are current, and the examples run."""

import os
import re
import shutil
import subprocess
import unittest

import numpy as np
from programs import BIN, FIXTURES, NO_DISPLAY, ROOT, InFolder, read_safetensors, result, run

DOCS = ROOT / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


class Manual(InFolder):
    def test_the_reference_page_is_current(self):
        self.assertEqual(run("reference").stdout, (ROOT / "docs/reference.md").read_text())

    def test_the_windows_man_page_has_every_flag(self):
        page = (ROOT / "packaging/alignscope.1").read_text().replace("\\-", "-")
        flags = re.findall(r"^  (?:-h, )?(--[a-z-]+)", run("--help", program="alignscope").stdout, re.M)
        self.assertGreater(len(flags), 10)
        self.assertEqual([flag for flag in flags if flag not in page], [])

    def test_each_how_to_runs_on_the_bundled_data(self):
        path = NO_DISPLAY | {"PATH": f"{BIN}:{os.environ['PATH']}"}
        # Python's pages are run by the package's tests.
        pages = [page for page in [DOCS / "tutorial.md", *DOCS.glob("how-to/*.md")] if page.stem != "python"]
        self.assertGreater(len(pages), 7)
        for page in pages:
            with self.subTest(page.name):
                folder = self.folder / page.stem
                shutil.copytree(ROOT / re.findall(r"a copy of `(resources/\w+)`", page.read_text())[0], folder)
                for name, text in re.findall(r"this as `(\S+)`:\s+```json\n(.*?)```", page.read_text(), re.S):
                    (folder / name).write_text(text)
                script = "".join(blocks(page, "sh"))
                self.assertIn("alignscope-cli", script)
                done = subprocess.run(["sh", "-ec", script], cwd=folder, env=path, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(len((self.folder / "cells/types.csv").read_text().splitlines()), 1 + 1047)

    def test_the_manual_is_short_and_its_links_lead_somewhere(self):
        pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.rglob("*.md")]
        self.assertLessEqual(sum(len(page.read_text().split()) for page in pages), 20000)
        for page in pages:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name} links to {name}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings])

    def test_help_leads_with_the_three_questions_and_fits_a_screen(self):
        listed = re.findall(r"^  ([a-z]+) ", run("--help").stdout, re.M)
        self.assertEqual(listed[:3], ["compare", "fit", "join"])
        for command in listed[:3]:
            lines = run(command, "--help").stdout.splitlines()
            self.assertLessEqual(len(lines), 24)
            self.assertLessEqual(max(map(len, lines)), 80)
            self.assertTrue(any(line.startswith(f"  alignscope-cli {command} ") for line in lines))
        self.assertTrue("--source-tensor" in run("fit", "--help-all").stdout)

    def test_the_functions_for_formulas_give_what_apply_writes(self):
        functions = {"np": np}
        exec(blocks(DOCS / "files.md", "python")[-1], functions)
        rows = np.loadtxt(FIXTURES / "source.vec", skiprows=1, usecols=range(1, 5), dtype="f4")
        for path in FIXTURES.glob("map-*.safetensors"):
            metadata, tensors = read_safetensors(path)
            result("apply", path, FIXTURES / "source.vec", "-o", self.folder / "out.npy")
            expected = eval(metadata["formula"], functions | tensors | {"x": rows})
            np.testing.assert_allclose(np.load(self.folder / "out.npy"), expected, atol=1e-3, err_msg=path.name)

    def test_an_installed_copy_finds_its_sample_and_completes(self):
        subprocess.run(["cmake", "--install", BIN.parent, "--prefix", self.folder], check=True, capture_output=True)
        script = """bin/alignscope --sample --screenshot window.png
            . share/bash-completion/completions/alignscope-cli
            COMP_WORDS=(alignscope-cli fit --method proc) COMP_CWORD=3; _alignscope_cli _ proc --method
            echo "${COMPREPLY[@]}" """
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=NO_DISPLAY, capture_output=True, text=True)
        self.assertEqual(done.stdout, "procrustes\n", done.stderr)


if __name__ == "__main__":
    unittest.main()
