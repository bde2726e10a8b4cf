import os

import alignscope
import numpy as np
import pytest
from programs import BIN


@pytest.fixture(autouse=True)
def in_a_folder_with_the_programs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BIN}:{os.environ['PATH']}")
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def planted():
    """Row i of y is row i of x, turned."""
    rng = np.random.default_rng(1)
    x = rng.exponential(size=(300, 8)) * np.linspace(1, 2, 8)
    y = x @ np.linalg.qr(rng.normal(size=(8, 8)))[0]
    return x.astype("f4"), y.astype("f4"), [(row, row) for row in range(20)]


@pytest.fixture
def turn(planted):
    return alignscope.fit(*planted, method="procrustes")


@pytest.fixture(scope="session")
def words():
    english, french, pairs, test = alignscope.sample()
    found = alignscope.fit(english, french, pairs)
    return {"english": english, "french": french, "pairs": pairs, "test": test, "found": found}
