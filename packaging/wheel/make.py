"""Builds the wheel: the package, both programs, and every library that they need but the C library.

./dev wheel runs this with the Python of the environment that environment.txt describes.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bundle import bundle
from licences import add_licences
from sources import fetch_sources

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PREFIX = Path(sys.prefix)
SOURCES = PREFIX.parent / "sources"
PLATFORM = "manylinux_2_28_x86_64"
# nanobind can use the stable ABI from Python 3.12 on. So there is a second module, which 3.11 prefers by its name.
TAG = f"cp311-abi3-{PLATFORM}"
# What belongs in the share folder of the environment, where the desktop, man and bash look.
FOR_THE_ENVIRONMENT = ["applications", "bash-completion", "icons", "man", "metainfo", "mime"]


def run(*command: object) -> None:
    if status := subprocess.call(list(map(str, command)), stdout=sys.stderr):
        sys.exit(status)


def build(source: Path, folder: Path, *flags: str) -> None:
    toolchain = [
        f"-DCMAKE_PREFIX_PATH={PREFIX}",
        "-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_SCAN_FOR_MODULES=OFF",
    ]
    run("cmake", "-S", source, "-B", folder, "-GNinja", *toolchain, *flags)
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", len(os.sched_getaffinity(0)))
    run("cmake", "--build", folder, "--parallel", jobs)


def install(folder: Path, package: Path, pythons: list[Path]) -> None:
    """Builds in `folder`, and installs into `package` the programs, and a module for each Python."""
    fetch_sources(SOURCES)
    build(HERE, folder / "libraries", f"-DSOURCES={SOURCES}", f"-DCMAKE_INSTALL_PREFIX={PREFIX}")
    run("cmake", "--install", folder / "libraries")
    options = [
        "-DALIGNSCOPE_TESTS=OFF",
        "-DALIGNSCOPE_PYTHON_HDF5=ON",
        "-DSKBUILD_SABI_COMPONENT=Development.SABIModule",
    ]
    # With no folder of its own, HDF5 is the environment's, like every other library.
    options.append(f"-DALIGNSCOPE_HDF5_FOLDER={os.devnull}")
    for python in pythons:
        build(ROOT, folder / "alignscope", *options, "-U*Python*", "-UNB_*", f"-DPython_EXECUTABLE={python}")
        run("cmake", "--install", folder / "alignscope", "--prefix", package, "--component", "python")
    run("cmake", "--install", folder / "alignscope", "--prefix", package)


def complete(unpacked: Path, from_pypi: list[Path]) -> None:
    """Makes a whole wheel of the Python files and the installation beside them."""
    package = unpacked / "alignscope"
    (info,) = unpacked.glob("*.dist-info")
    libraries = bundle(package, PREFIX)
    parts = [found for folder in from_pypi for found in folder.glob("*.dist-info")]
    add_licences(info / "licenses/bundled", libraries, PREFIX, SOURCES, parts)

    share = info.with_suffix(".data") / "data/share"
    share.mkdir(parents=True)
    for name in FOR_THE_ENVIRONMENT:
        shutil.move(package / "share" / name, share)
    shutil.copy(HERE / "launcher.py", unpacked / "_alignscope_launcher.py")
    (info / "entry_points.txt").write_text(
        "[console_scripts]\n"
        "alignscope = _alignscope_launcher:window\n"
        "alignscope-cli = _alignscope_launcher:command_line\n"
    )
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: alignscope\nRoot-Is-Purelib: false\nTag: {TAG}\n")


def check_platform(wheel: Path) -> None:
    report = subprocess.check_output([sys.executable, "-m", "auditwheel", "show", wheel], text=True)
    if PLATFORM not in re.findall(r'platform\s+tag:\s+"(\w+)"', report)[:1]:
        sys.exit(f"The wheel is not {PLATFORM}.\n{report}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="CMake's folder, which is kept for the next time")
    parser.add_argument("output", type=Path, help="where the wheel goes")
    parser.add_argument("--python-3-11", type=Path, required=True, help="that interpreter")
    parser.add_argument("--from-pypi", type=Path, nargs="+", required=True, help="the folders of nanobind and pyarrow")
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{PREFIX / 'bin'}:{os.environ['PATH']}"
    os.environ |= {"CC": "x86_64-conda-linux-gnu-gcc", "CXX": "x86_64-conda-linux-gnu-g++"}
    with tempfile.TemporaryDirectory() as scratch:
        plain, unpacked, packed = (Path(scratch, name) for name in ("plain", "unpacked", "packed"))
        only_python_files = "--no-deps", "--no-build-isolation", "-Cwheel.cmake=false", "-Cwheel.py-api=py3"
        run(sys.executable, "-m", "pip", "wheel", "--quiet", *only_python_files, "-w", plain, ROOT)
        shutil.unpack_archive(next(plain.iterdir()), unpacked, "zip")
        install(arguments.build, unpacked / "alignscope", [Path(sys.executable), arguments.python_3_11])
        complete(unpacked, arguments.from_pypi)
        packed.mkdir()
        run(sys.executable, "-m", "wheel", "pack", "-d", packed, unpacked)
        (wheel,) = packed.iterdir()
        check_platform(wheel)
        arguments.output.mkdir(parents=True, exist_ok=True)
        print(shutil.copy(wheel, arguments.output))


if __name__ == "__main__":
    main()
