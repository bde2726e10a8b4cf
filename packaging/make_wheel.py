"""Builds the Python package as a manylinux wheel, with the libraries that it needs and their licences inside."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def module(*arguments: object) -> None:
    if status := subprocess.call([sys.executable, "-m", *map(str, arguments)], stdout=sys.stderr):
        sys.exit(status)


def add_licences(unpacked: Path) -> None:
    """auditwheel has put a hash into the name of each library that it copied."""
    (licences,) = unpacked.glob("*.dist-info/licenses")
    for library in (unpacked / "alignscope.libs").iterdir():
        name = re.sub(r"-[0-9a-f]{8}(?=\.so)", "", library.name)
        package = subprocess.check_output(["dpkg", "--search", f"*-linux-gnu/{name}"], text=True).partition(":")[0]
        shutil.copy(f"/usr/share/doc/{package}/copyright", licences / f"{package}.txt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="CMake's folder, which is kept for the next time")
    parser.add_argument("output", type=Path, help="where the wheel goes")
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        plain, whole, unpacked, packed = (Path(scratch, name) for name in ("plain", "whole", "unpacked", "packed"))
        build = f"--config-settings=build-dir={arguments.build.resolve()}"
        module("pip", "wheel", "--verbose", "--no-deps", "--no-build-isolation", build, "-w", plain, ROOT)
        module("auditwheel", "repair", "-w", whole, *plain.iterdir())
        module("wheel", "unpack", "-d", unpacked, *whole.iterdir())
        add_licences(*unpacked.iterdir())
        packed.mkdir()
        module("wheel", "pack", "-d", packed, *unpacked.iterdir())
        for wheel in packed.iterdir():
            print(shutil.copy(wheel, arguments.output))


if __name__ == "__main__":
    main()
