"""Interrupts, and the threads that a fit runs on."""

import json
import os
import signal
import subprocess
import time
import unittest
from contextlib import contextmanager
from pathlib import Path

from programs import BIN, NO_DISPLAY, SIDES, InFolder, result

STOPS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]


def threads_of(process):
    """Each thread's lines in /proc, by their names."""
    paths = Path(f"/proc/{process.pid}/task").glob("*/status")
    return [dict(line.partition(":\t")[::2] for line in path.read_text().splitlines()) for path in paths]


def holds(mask, number):
    return bool(int(mask, 16) >> (number - 1) & 1)


class Signals(InFolder):
    @contextmanager
    def training(self, *flags, before=(), old=None, **variables):
        """A fit that is in its endless training."""
        self.map = self.folder / "map"
        self.map.unlink(missing_ok=True)
        if old:
            self.map.write_text(old)
        command = [*before, BIN / "alignscope-cli", "fit", *SIDES, "--steps", "100000000", "-o", self.map, "--json"]
        env = {name: value for name, value in NO_DISPLAY.items() if not name.startswith("OMP_")} | variables
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*command, *flags], text=True, env=env, **pipes) as fit:
            try:
                self.assertIn("%", next(line for line in fit.stderr if line.startswith("Try")))
                yield fit
            finally:
                fit.kill()

    def assert_saves_on(self, fit, number):
        fit.send_signal(number)
        self.assertTrue(json.loads(fit.communicate()[0])["stopped"])
        self.assertEqual(fit.returncode, 128 + number)
        self.assertEqual(result("info", self.map)["verdict"], "uncertain")
        self.assertEqual(list(self.folder.iterdir()), [self.map])

    def test_each_signal_leaves_a_map(self):
        for number in STOPS:
            with self.subTest(number), self.training(before=["env", "--default-signal"]) as fit:
                self.assert_saves_on(fit, number)

    def test_a_rough_map_replaces_no_file(self):
        for name in ("map.stopped", "map.stopped-2"):
            with self.training("--save-modes", self.folder / "modes", old="finished") as fit:
                fit.terminate()
                report = json.loads(fit.communicate()[0])
            self.assertEqual((fit.returncode, report["output"]), (143, str(self.folder / name)))
            self.assertEqual(result("info", report["output"])["verdict"], "uncertain")
            self.assertEqual((self.map.read_text(), list((self.folder / "modes").iterdir())), ("finished", []))

    def test_no_mode_is_written_over_the_map_or_an_input(self):
        modes = self.folder / "modes"
        fit = ["fit", *SIDES, "--steps", "100000000", "--save-modes", modes]
        self.refused("written twice", *fit, "-o", modes / "../modes/mode-2.safetensors")
        start = self.identity(100).rename(modes / "mode-3.safetensors")
        self.refused("one of the inputs", *fit, "--from", start, "-o", self.folder / "map")

    def test_only_the_watcher_can_receive_them(self):
        with self.training("--threads", "3", before=["env", "--default-signal"]) as fit:
            threads = threads_of(fit)
        for number in STOPS:
            # The kernel shows them as unblocked in the thread that waits for them.
            self.assertEqual(sum(not holds(thread["SigBlk"], number) for thread in threads), 1)
            self.assertFalse(holds(threads[0]["SigCgt"], number))

    def test_under_nohup_a_hangup_is_ignored(self):
        with self.training(before=["nohup"]) as fit:
            fit.send_signal(signal.SIGHUP)
            time.sleep(0.3)
            self.assertIn("%", fit.stderr.readline())
            self.assertIsNone(fit.poll())
            self.assert_saves_on(fit, signal.SIGTERM)

    def test_omp_num_threads_sets_the_default(self):
        with self.training(OMP_NUM_THREADS="1") as fit:
            # The main thread, and the watcher.
            self.assertEqual(len(threads_of(fit)), 2)

    @unittest.skipUnless(len(os.sched_getaffinity(0)) > 1, "there is only one processor")
    def test_omp_proc_bind_pins_no_thread(self):
        ours = next(line for line in Path("/proc/self/status").read_text().splitlines() if "Cpus_allowed:" in line)
        with self.training("--threads", "2", OMP_PROC_BIND="true") as fit:
            self.assertEqual({thread["Cpus_allowed"] for thread in threads_of(fit)}, {ours.split()[1]})


if __name__ == "__main__":
    unittest.main()
