"""Running the two programs, for the tests that do so as a user would."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("ALIGNSCOPE_BIN", ROOT / "build/bin"))
FIXTURES = ROOT / "tests/fixtures"
SAMPLE = ROOT / "resources/sample"
SIDES = [SAMPLE / "en.npy", SAMPLE / "fr.npy"]
SHARED = ROOT.parent / "shared/data"
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def run(
    *arguments: object, program: str = "alignscope-cli", env: Any = NO_DISPLAY, stdin: str = "", limit: str = ""
) -> Any:
    """`limit` is an option of the shell's ulimit."""
    command = [str(BIN / program), *map(str, arguments)]
    if limit:
        command = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", *command]
    return subprocess.run(command, capture_output=True, text=True, env=env, input=stdin, check=False)


def result(*arguments: object) -> Any:
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def read_safetensors(path: Path) -> tuple[dict[str, str], dict[str, NDArray[Any]]]:
    data = path.read_bytes()
    start = 8 + int.from_bytes(data[:8], "little")
    header = json.loads(data[8:start])
    metadata = header.pop("__metadata__", {})
    return metadata, {
        name: np.frombuffer(data[start:][slice(*entry["data_offsets"])], "<f4").reshape(entry["shape"])
        for name, entry in header.items()
    }


def unit(rows: NDArray[Any]) -> Any:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


class InFolder(unittest.TestCase):
    """Each test has a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def file(self, name: str, data: bytes | str | NDArray[Any]) -> Path:
        path = self.folder / name
        if isinstance(data, np.ndarray):
            np.save(path, data)
        else:
            path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    def refused(self, message: str, *arguments: object, status: int = 1, limit: str = "") -> None:
        done = run(*arguments, "--quiet", limit=limit)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1), done.stderr)
        self.assertIn(message, done.stderr)

    def identity(self, width: int) -> Path:
        """A map that changes nothing."""
        path = self.folder / f"identity-{width}"
        if not path.exists():
            result("import", self.file("identity.npy", np.eye(width)), "-o", path)
        return path

    def read(self, path: Path, *flags: object, width: int = 3) -> tuple[list[str], NDArray[Any]]:
        """The labels and the rows, as apply passes them on."""
        result("apply", self.identity(width), path, "-o", self.folder / "out.npy", *flags)
        return (self.folder / "out.vocab").read_text().split("\n")[:-1], np.load(self.folder / "out.npy")
