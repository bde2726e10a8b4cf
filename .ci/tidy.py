"""Runs clang-tidy on each of our source files, unless the same content has passed before."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-22"


@functools.cache
def included(path: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.MULTILINE)
    return [folder / name for name in names for folder in (ROOT, path.parent) if (folder / name).is_file()]


def with_headers(source: Path) -> list[Path]:
    files = [source]
    for path in files:
        files += [header for header in included(path) if header not in files]
    return files


def flags_of(command: str) -> list[str]:
    """Without the compiler, its files, and GCC's precompiled header, which clang cannot read."""
    words = iter(shlex.split(command)[1:])
    flags = []
    for word in words:
        if word in ("-include", "-o", "-c"):
            next(words)
        elif word not in ("-Winvalid-pch", "-Werror"):
            flags.append(word)
    return flags


def fingerprint(source: Path, flags: list[str], version: bytes) -> str:
    digest = hashlib.sha256(version + " ".join(flags).replace(str(ROOT), "").encode())
    settings = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    for path in with_headers(source) + [path for path in settings if path.exists()]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def sources_of(unit: Path, build: Path) -> list[Path]:
    """Our files in a unit that the compiler sees: itself, or those that a unity build's file includes."""
    files = included(unit) if unit.parent.name == "Unity" else [unit]
    return [path for path in files if path.is_relative_to(ROOT) and not path.is_relative_to(build)]


def passes(source: Path, flags: list[str], cache: Path, version: bytes) -> bool:
    verdict = cache / fingerprint(source, flags, version)
    if verdict.exists():
        return True
    # The standard library's stable_sort calls a deprecated function. The compiler checks our own code for that.
    command = [TIDY, "--quiet", str(source), "--", *flags, "-Wno-deprecated-declarations"]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode == 0:
        verdict.touch()
    else:
        print(run.stdout or run.stderr, flush=True)
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("files", type=Path, nargs="*", help="only these .cpp files")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    build = arguments.build.resolve()
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    flags = {path: flags_of(entry["command"]) for entry in entries for path in sources_of(Path(entry["file"]), build)}
    sources = [path.resolve() for path in arguments.files] or list(flags)
    version = subprocess.check_output([TIDY, "--version"]).splitlines()[0]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda path: passes(path, flags[path], arguments.cache, version), sources))
    print(f"clang-tidy: {sum(results)} of {len(results)} files pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
