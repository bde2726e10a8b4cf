"""Standard streams, pipes, links and checksums: nothing is lost, and nothing is wrong without a word."""

import gzip
import io
import json
import os
import pty
import signal
import subprocess
import tarfile
import time
import unittest
import zipfile
from pathlib import Path

import formats
import numpy as np
from programs import BIN, FIXTURES, NO_DISPLAY, InFolder, result

CLI = BIN / "alignscope-cli"


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


class Streams(InFolder):
    def setUp(self):
        super().setUp()
        # The repeated label makes each command warn.
        self.rows = self.file("x.vec", "a 1 0\nb 0 1\nc 1 1\na 2 2\n")
        self.sides = [self.identity(2), self.rows, self.rows]
        self.fit = ["fit", self.rows, self.rows, "--identical", "--method", "procrustes"]

    def shell(self, redirection, *arguments, **streams):
        command = ["sh", "-c", f'exec "$@" {redirection}', "sh", CLI, *arguments]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.run(command, cwd=self.folder, env=NO_DISPLAY, text=True, **streams)

    def broken_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def test_standard_output_is_appended_to_and_holds_only_the_data(self):
        result("dictionary", *self.sides, "-o", self.folder / "table")
        os.symlink("/dev/stdout", self.folder / "link")
        for name, redirection in (("/dev/stdout", ">>log"), ("link", ">>log"), ("/dev/fd/3", "3>>log")):
            self.file("log", "before\n")
            done = self.shell(redirection, "dictionary", *self.sides, "-o", name)
            self.assertEqual((self.folder / "log").read_text(), "before\n" + (self.folder / "table").read_text())
            self.assertIn("Wrote 3 pairs", done.stdout + done.stderr)
        done = self.shell("", "dictionary", *self.sides, "-o", "/dev/stdout", "--json", "--quiet")
        self.assertEqual((done.stdout, json.loads(done.stderr)["pairs"]), ((self.folder / "table").read_text(), 3))
        self.assertIn("one of the inputs", self.shell(">>x.vec", "dictionary", *self.sides, "-o", "/dev/stdout").stderr)

    def test_a_dangling_link_is_followed(self):
        (self.folder / "real").mkdir()
        os.symlink("real/map", self.folder / "second")
        os.symlink("second", self.folder / "first")
        result(*self.fit, "-o", self.folder / "first")
        self.assertTrue((self.folder / "first").is_symlink() and (self.folder / "second").is_symlink())
        self.assertEqual(result("info", self.folder / "real/map")["method"], "procrustes")
        os.symlink("loop", self.folder / "loop")
        self.refused("symbolic links", *self.fit, "-o", self.folder / "loop")

    def test_a_closed_or_broken_stream_costs_no_output(self):
        for command in (self.fit, ["dictionary", *self.sides], ["apply", *self.sides[:2]]):
            output = self.folder / "out.csv"
            result(*command, "-o", output)
            expected = output.read_bytes()
            for status, redirection, streams in (
                (0, "2>&-", {}),
                (0, "", {"stderr": self.broken_pipe()}),
                (1, ">&-", {}),
                (1, "<&- >&- 2>&-", {}),
                (1, "", {"stdout": self.broken_pipe()}),
            ):
                output.unlink()
                done = self.shell(redirection, *command, "-o", output, **streams)
                self.assertEqual((done.returncode, output.read_bytes()), (status, expected), (command, redirection))
        self.assertIn("standard output cannot be written", self.shell(">&-", "--help").stderr)
        self.assertEqual(self.shell("", "reference", stdout=self.broken_pipe()).stderr, "")

    def stopped(self, arguments, is_waiting, stop=signal.SIGINT, **streams):
        """The program must end by itself on the first signal, and leave no draft."""
        with subprocess.Popen([CLI, *arguments], stderr=subprocess.PIPE, text=True, **streams) as program:
            try:
                wait_until(lambda: is_waiting(program))
                program.send_signal(stop)
                self.assertEqual(program.wait(60), 1)
                self.assertIn("stopped", program.stderr.read())
            finally:
                program.kill()
        self.assertEqual(list(self.folder.glob(".*")), [])

    def test_a_stop_ends_the_wait_for_a_terminal_a_pipe_or_a_fifo(self):
        def watches_signals(program):
            return len(list(Path(f"/proc/{program.pid}/task").iterdir())) > 1

        fifo = self.folder / "fifo"
        os.mkfifo(fifo)
        ends = [*pty.openpty(), *os.pipe()]
        for end in ends:
            self.addCleanup(os.close, end)
        self.stopped(["info", fifo], watches_signals)
        self.stopped(["info", os.ttyname(ends[1])], watches_signals)
        self.stopped(["translate", *self.sides], watches_signals, stdin=ends[2])
        self.stopped(["import", self.file("w.npy", np.eye(2)), "-o", fifo], watches_signals)
        self.stopped(["import", self.file("w.npy", np.eye(300)), "-o", "/dev/stdout"], watches_signals, stdout=ends[3])

    def test_a_hangup_leaves_no_draft(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, writer)
        self.addCleanup(os.close, reader)
        lines = f"w {' 1' * 4}\n" * 1_500_000
        with subprocess.Popen(["cat", self.file("many.vec", lines)], stdout=writer) as feeder:
            apply = ["apply", FIXTURES / "map-v1.safetensors", "/dev/stdin", "-o", self.folder / "out.npy", "--quiet"]
            try:
                self.stopped(apply, lambda _: len(list(self.folder.glob(".*.part"))) == 2, signal.SIGHUP, stdin=reader)
            finally:
                feeder.kill()

    def test_each_checksum_is_checked(self):
        rows = np.random.default_rng(0).standard_normal((3000, 8)).astype("f4")
        data, value = formats.npy(rows), rows[1500].tobytes()
        tar, zipped, labelled = io.BytesIO(), io.BytesIO(), io.BytesIO()
        with tarfile.open(fileobj=tar, mode="w") as archive:
            archive.add(self.file("plain.npy", data), "x.npy")
        with zipfile.ZipFile(zipped, "w") as archive:
            archive.writestr("x.safetensors", formats.safetensors({"x": rows}))
        np.savez(labelled, rows=rows, words=np.array([f"w{row}" for row in range(3000)], dtype="S"))
        for name, whole, part in (
            ("x.npy.gz", gzip.compress(data, 0), value),
            ("x.tar.gz", gzip.compress(tar.getvalue(), 0), value),
            ("x.zip", zipped.getvalue(), value),
            ("x.npz", labelled.getvalue(), value),
            ("x.npz", labelled.getvalue(), b"w1500"),
            ("x.vec.gz", gzip.compress(b"a 1 2\n" * 3000 + b"b 4 4\n", 0), b"4 4"),
        ):
            with self.subTest(name):
                result("info", self.file(name, whole))
                damaged = self.file(name, flipped(whole, whole.index(part)))
                self.refused("checksum does not match", "info", damaged)
        self.refused("checksum", "info", self.file("x.gz", flipped(gzip.compress(data), -8)), "--max-rows", 3000)
        for suffix, at in ((".bz2", -3), (".xz", -30)):
            self.refused("damaged", "info", self.file("x" + suffix, flipped(formats.PACKERS[suffix]("", data), at)))
        members = gzip.compress(data[:5000]) + gzip.compress(data[5000:]) + b"\0" * 9
        np.testing.assert_array_equal(self.read(self.file("members.gz", members), width=8)[1], rows)


if __name__ == "__main__":
    unittest.main()
