"""What the tests of tables share."""

import importlib.util
import json
import unittest
from pathlib import Path
from typing import Any

import numpy as np
from programs import BIN, InFolder, result
from records import TRUTH

HAS_PARQUET = (BIN.parent / "lib/alignscope/alignscope-parquet.so").exists() and importlib.util.find_spec("pyarrow")
needs_parquet = unittest.skipUnless(HAS_PARQUET, "this build has no Apache Arrow")
needs_h5py = unittest.skipUnless(importlib.util.find_spec("h5py"), "h5py is absent")


class RecordTest(InFolder):
    def assert_truth(
        self, path: Path, *flags: object, labels: list[str] | None = None, missing: Any = (), truth: Any = TRUTH
    ) -> None:
        found, rows = self.read(path, *flags, width=8)
        expected = truth.copy()
        expected[list(missing)] = 0
        np.testing.assert_array_equal(rows, expected, path.name)
        self.assertEqual(found, labels or found)

    def narrowed(self, path: Path, name: str, *flags: object) -> Path:
        """The file with only the first three dimensions, doubled."""
        result("import", self.file("w.npy", 2 * np.eye(8, 3)), "-o", self.folder / "narrow")
        result("apply", self.folder / "narrow", path, "-o", self.folder / name, *flags)
        return self.folder / name

    def columns(self, path: Path, *flags: object) -> dict[str, str]:
        return {column["name"]: column["kind"] for column in result("info", path, *flags)["columns"]}

    def joined(self, path: Path, metadata: Path, column: str) -> list[Any]:
        """That column's value for each row."""
        result("apply", self.identity(8), path, "--metadata", metadata, "-o", out := self.folder / "joined.jsonl")
        return [json.loads(line)[column] for line in out.read_text().splitlines()]
