"""The manual and what is installed: generated pages are current, and the examples run."""

import os
import re
import shutil
import subprocess
import unittest

import numpy as np
from programs import BIN, FIXTURES, NO_DISPLAY, ROOT, SAMPLE, InFolder, read_safetensors, result, run


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


class Manual(InFolder):
    def test_the_reference_page_is_current(self):
        self.assertEqual(run("reference").stdout, (ROOT / "docs/reference.md").read_text())

    def test_the_windows_man_page_has_every_flag(self):
        page = (ROOT / "packaging/alignscope.1").read_text().replace("\\-", "-")
        flags = re.findall(r"^  (?:-h, )?(--[a-z-]+)", run("--help", program="alignscope").stdout, re.M)
        self.assertGreater(len(flags), 10)
        self.assertEqual([flag for flag in flags if flag not in page], [])

    def test_the_examples_run(self):
        shutil.copytree(SAMPLE, self.folder, dirs_exist_ok=True)
        self.file("recipe.json", blocks("files.md", "json")[0])
        self.file("sweep.json", blocks("sweeps.md", "json")[0])
        np.save(self.folder / "w.npy", np.eye(100))
        path = NO_DISPLAY | {"PATH": f"{BIN}:{os.environ['PATH']}"}
        for page in ("vecmap-and-muse.md", "files.md", "python.md", "sweeps.md"):
            for script in blocks(page, "sh"):
                done = subprocess.run(["sh", "-ec", script], cwd=self.folder, env=path, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, script + done.stderr)

    def test_the_walk_through_for_cells_runs(self):
        shutil.copytree(ROOT / "resources/cells", self.folder, dirs_exist_ok=True)
        path = NO_DISPLAY | {"PATH": f"{BIN}:{os.environ['PATH']}"}
        subprocess.run(["sh", "-ec", "".join(blocks("cells.md", "sh"))], cwd=self.folder, env=path, check=True)
        self.assertEqual(len((self.folder / "types.csv").read_text().splitlines()), 1 + 1047)

    def test_the_python_page_gives_what_apply_writes(self):
        functions = {"np": np}
        exec(blocks("python.md", "python")[-1], functions)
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
