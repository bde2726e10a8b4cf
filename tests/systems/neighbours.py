"""Uses the installed wheel in one process with packages that bring their own Qt, HDF5, Arrow, OpenMP or C++ library.

It first writes the bundled cells into the given folder as AnnData and Parquet, by those packages.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

CELLS = Path(__file__).resolve().parents[2] / "resources/cells"
SHAPE = (1047, 19)


def write_cells() -> None:
    import anndata
    import pandas

    for name in ("atac", "rna"):
        table = pandas.read_csv(CELLS / f"{name}.csv", index_col=0)
        table.to_parquet(f"{name}.parquet")
        vectors = table.drop(columns="cell_type").to_numpy("float32")
        anndata.AnnData(obs=table[["cell_type"]], obsm={"X_pca": vectors}).write_h5ad(f"{name}.h5ad")


def use_alignscope() -> None:
    import alignscope

    assert alignscope.read("atac.parquet").vectors.shape == alignscope.read("atac.h5ad").vectors.shape == SHAPE
    assert alignscope.fit("atac.parquet", "rna.h5ad", CELLS / "train.txt", method="procrustes").pairs_used
    Path("cut.parquet").write_bytes(Path("atac.parquet").read_bytes()[:9999])
    try:
        alignscope.read("cut.parquet")
    except ValueError:
        return
    raise AssertionError("an error of Arrow did not reach Python")


def use_h5py() -> None:
    with import_module("h5py").File("atac.h5ad") as file:
        assert file["obsm/X_pca"][:].shape == SHAPE


def use_pyarrow() -> None:
    assert import_module("pyarrow.parquet").read_table("atac.parquet").num_rows == SHAPE[0]


def use_torch() -> None:
    ones = import_module("torch").ones(500, 500)
    assert (ones @ ones).max() == 500


def use_qt(binding: str) -> None:
    widgets = import_module(f"{binding}.QtWidgets")
    application = widgets.QApplication.instance() or widgets.QApplication(["-", "-platform", "offscreen"])
    assert widgets.QLabel("text").grab().width() > 0 and application


USES: dict[str, Callable[[], None]] = {
    "alignscope": use_alignscope,
    "h5py": use_h5py,
    "pyarrow": use_pyarrow,
    "torch": use_torch,
    "PyQt6": lambda: use_qt("PyQt6"),
    "PySide6": lambda: use_qt("PySide6"),
    # Some packages do this, which offers all that is loaded later to everyone.
    "RTLD_GLOBAL": lambda: sys.setdlopenflags(os.RTLD_GLOBAL | os.RTLD_NOW),
}
ORDERS = [
    ["alignscope", "PyQt6", "h5py", "pyarrow", "torch"],
    ["torch", "pyarrow", "h5py", "PyQt6", "alignscope"],
    ["alignscope", "torch", "pyarrow", "PySide6", "h5py"],
    ["PySide6", "h5py", "pyarrow", "torch", "alignscope"],
    ["pyarrow", "PySide6", "alignscope", "torch", "h5py"],
    ["RTLD_GLOBAL", "h5py", "pyarrow", "alignscope"],
    ["RTLD_GLOBAL", "alignscope", "pyarrow", "h5py"],
]


def use_in_order(names: list[str]) -> None:
    """Each is used before the next is imported, and again after all are."""
    for name in 2 * names:
        USES[name]()
    import alignscope

    if "torch" in names:
        moving = import_module("torch").randn(300, 8, requires_grad=True)
        assert alignscope.torch.mmd_loss(moving, moving.detach() + 1) > 0
    if {"PyQt6", "PySide6"}.intersection(names):
        assert alignscope.show("atac.h5ad", "rna.h5ad", screenshot="beside.png").wait() == 0


if __name__ == "__main__":
    os.chdir(folder := sys.argv[1])
    if sys.argv[2:]:
        use_in_order(sys.argv[2:])
    else:
        write_cells()
        for order in ORDERS:
            subprocess.run([sys.executable, "-B", __file__, folder, *order], check=True)
            print("Passed in one process:", ", ".join(order), flush=True)
