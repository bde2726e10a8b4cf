"""Gets the sources of the libraries that conda-forge lacks, from Debian."""

import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from pathlib import Path
from typing import NamedTuple

POOL = "http://deb.debian.org/debian/pool/main"


class Archive(NamedTuple):
    url: str
    sha256: str

    def unpack(self, folder: str) -> Path:
        """Returns the one folder that it holds."""
        with urllib.request.urlopen(self.url) as response:
            data = response.read()
        if hashlib.sha256(data).hexdigest() != self.sha256:
            raise SystemExit(f"{self.url} is not the file that was expected")
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            archive.extractall(folder, filter="data")
            return Path(folder, archive.getnames()[0].partition("/")[0])


class Source(NamedTuple):
    archive: Archive
    licence: str
    licence_file: str
    patch: tuple[Archive, str] | None = None


SOURCES = {
    "cgif": Source(
        Archive(
            f"{POOL}/c/cgif/cgif_0.5.0.orig.tar.gz",
            "d6cb312c7da2c6c9f310811aa3658120c0316ba130c48a012e7baf3698920fe9",
        ),
        "MIT",
        "LICENSE",
    ),
    "libcsv": Source(
        Archive(
            f"{POOL}/libc/libcsv/libcsv_3.0.3+dfsg.orig.tar.gz",
            "06fddfaca720a4be7603bad63eb1833bca5b6c5a69b42b1c518a02cda2a73aef",
        ),
        "LGPL-2.1-or-later",
        "COPYING.LESSER",
    ),
    "qcustomplot": Source(
        Archive(
            f"{POOL}/q/qcustomplot/qcustomplot_2.1.0+dfsg1.orig.tar.gz",
            "b633167e3d4352ea5aa66bb7d51f7db43b82558cdab9231823ae8af338ab22d4",
        ),
        "GPL-3.0-or-later",
        "GPL.txt",
        # Qt 6 cannot compile it without this.
        (
            Archive(
                f"{POOL}/q/qcustomplot/qcustomplot_2.1.0+dfsg1-3.1.debian.tar.xz",
                "d176bc930aae1f5e3152fa55a6488c21791db4efc0fcc243998aedee1338ce4c",
            ),
            "patches/02_fix_header_build.patch",
        ),
    ),
}


def fetch_sources(folder: Path) -> None:
    """Each goes into a folder of its name, unless that is there."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in SOURCES.items():
        if (folder / name).exists():
            continue
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            unpacked = source.archive.unpack(scratch)
            if source.patch:
                archive, patch = source.patch
                subprocess.check_call(["patch", "-s", "-p1", "-d", unpacked, "-i", archive.unpack(scratch) / patch])
            shutil.move(unpacked, folder / name)
