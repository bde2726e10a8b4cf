"""Starting and ending the window, as a process."""

import json
import os
import re
import shutil
import signal
import struct
import subprocess
import time
import unittest
from pathlib import Path

from programs import BIN, FIXTURES, NO_DISPLAY, InFolder, read_safetensors, run

SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def threads(process):
    return list(Path(f"/proc/{process.pid}/task").iterdir())


def blocks_all_signals(thread):
    mask = next(line for line in (thread / "status").read_text().splitlines() if line.startswith("SigBlk"))
    return all(int(mask.split()[1], 16) >> (number - 1) & 1 for number in SIGNALS)


class Window(InFolder):
    def start(self, *arguments):
        home = {"XDG_CONFIG_HOME": str(self.folder), "XDG_DATA_HOME": str(self.folder)}
        platform = [] if "DISPLAY" in os.environ else ["-platform", "offscreen"]
        command = [BIN / "alignscope", *platform, *arguments]
        window = self.enterContext(subprocess.Popen(command, env=os.environ | home))
        self.addCleanup(window.kill)
        return window

    def wait_for(self, window, condition):
        deadline = time.monotonic() + 300
        while not condition():
            self.assertIsNone(window.poll())
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)

    def saved_workspaces(self):
        return list(self.folder.glob("alignscope/untitled/*.alignscope"))

    def test_a_signal_saves_the_run_that_is_training(self):
        recipe = self.file("endless.json", run("recipe", "--method", "mmd-net", "--steps", "100000000").stdout)
        for number in SIGNALS:
            window = self.start("--sample", "--recipe", recipe, "--start")
            # Fields 14 and 15 count clock ticks. Starting up and loading take far less than five seconds of them.
            stat = Path(f"/proc/{window.pid}/stat")
            enough = 5 * os.sysconf("SC_CLK_TCK")
            self.wait_for(window, lambda s=stat, e=enough: sum(map(int, s.read_text().split()[13:15])) > e)
            # A thread that waits in sigwait shows the signals as unblocked.
            self.assertLessEqual(sum(not blocks_all_signals(thread) for thread in threads(window)), 1)
            self.assertTrue(blocks_all_signals(Path(f"/proc/{window.pid}/task/{window.pid}")))
            window.send_signal(number)
            self.assertEqual(window.wait(300), 0)
            (workspace,) = self.saved_workspaces()
            runs = json.loads(read_safetensors(workspace)[0]["workspace"])["runs"]
            self.assertEqual([one["stopped"] for one in runs], [True])
            self.assertEqual(list(workspace.parent.iterdir()), [workspace])
            workspace.unlink()

    def test_two_workspaces_open_together(self):
        shutil.copytree(FIXTURES, self.folder, dirs_exist_ok=True)
        workspaces = [
            shutil.copy(self.folder / "workspace-v1.alignscope", self.folder / f"{n}.alignscope") for n in "ab"
        ]
        window = self.start(*workspaces)
        self.wait_for(window, lambda: len(list(self.folder.glob(".?.alignscope.lock"))) == 2)
        window.terminate()
        self.assertEqual(window.wait(300), 0)
        self.assertEqual(list(self.folder.glob(".*.lock")), [])
        mixed = run(workspaces[0], self.folder / "source.vec", program="alignscope")
        self.assertEqual(mixed.returncode, 2)
        self.assertIn("either", mixed.stderr)

    def test_the_clouds_are_coloured_by_a_column_or_a_built_in_name(self):
        pictures = set()
        for name in ("cell_type", "side", "frequency"):
            done = run("--cells", "--colour-by", name, "--screenshot", self.folder / "w.png", program="alignscope")
            self.assertEqual(done.returncode, 0, done.stderr)
            pictures.add((self.folder / "w.png").read_bytes())
        self.assertEqual(len(pictures), 3)
        done = run("--cells", "--colour-by", "kind", "--screenshot", self.folder / "w.png", program="alignscope")
        self.assertEqual(done.returncode, 1)
        self.assertIn("cell_type", done.stderr)

    def test_a_flag_chooses_the_view(self):
        pictures = set()
        for name in ("clouds", "modes", "transfer"):
            done = run("--cells", "--view", name, "--screenshot", self.folder / "w.png", program="alignscope")
            self.assertEqual(done.returncode, 0, done.stderr)
            pictures.add((self.folder / "w.png").read_bytes())
        self.assertEqual(len(pictures), 3)
        done = run("--cells", "--view", "sea", program="alignscope")
        self.assertEqual(done.returncode, 2)
        self.assertIn("modes", done.stderr)

    def test_the_atlas_and_its_replay_are_saved_without_a_display(self):
        flags = ["--cells", "--method", "procrustes", "--view", "atlas", "--screenshot", self.folder / "w.png"]
        replay = ["--export-replay", self.folder / "run.png"]
        self.assertEqual(run(*flags, *replay, program="alignscope").returncode, 2)
        done = run(*flags, *replay, "--start", "--renderer", "software", program="alignscope", env=NO_DISPLAY)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertGreater(len({frame.read_bytes() for frame in self.folder.glob("run-*.png")}), 10)
        done = run(*flags, "--renderer", "opengl", program="alignscope", env=NO_DISPLAY)
        self.assertEqual(done.returncode, 1)
        self.assertIn("--renderer software", done.stderr)

    def test_a_flag_sets_the_size_of_the_screenshot_and_the_replay(self):
        picture, film = self.folder / "w.png", self.folder / "run.gif"
        flags = ["--cells", "--method", "procrustes", "--start", "--screenshot", picture, "--export-replay", film]
        done = run(*flags, "--size", "1300x700", program="alignscope", env=NO_DISPLAY)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(struct.unpack(">II", picture.read_bytes()[16:24]), (1300, 700))
        self.assertEqual(struct.unpack("<6sHH", film.read_bytes()[:10]), (b"GIF89a", 1300, 700))
        self.assertEqual(run(*flags, "--size", "large", program="alignscope").returncode, 2)

    def test_flags_that_both_programs_have_are_described_alike(self):
        window = " ".join(run("--help", program="alignscope").stdout.split())
        command = " ".join(run("fit", "--help-all").stdout.split())
        for flag in ("--test", "--source-metadata", "--max-rows", "--lower-case", "--identical", "--threads"):
            sentence = re.search(rf" {flag} (?:[A-Z]+ )?([A-Z].+?\.)", command)[1]
            self.assertTrue(sentence in window, sentence)

    def test_the_flags_of_qt_are_taken(self):
        picture = self.folder / "window.png"
        flags = ["-platform", "offscreen", "-style=fusion", "--qwindowtitle", "A title", "-reverse"]
        done = run(
            *flags, "--screenshot", picture, program="alignscope", env=NO_DISPLAY | {"QT_QPA_PLATFORM": "absent"}
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertTrue(picture.exists())
        self.assertEqual(run("-plattform", "offscreen", program="alignscope").returncode, 2)


if __name__ == "__main__":
    unittest.main()
