"""Copies into the package the libraries that its binaries need, and keeps them apart from those of other packages.

auditwheel cannot do this. It takes the C++ library, X11, GLib and OpenGL from the system, where they may be missing or
too old for conda-forge's builds, and it renames only files, which does not part two copies of the C++ library.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

# Drivers for graphics cards, which bring their own needs, are loaded from the system at run time.
C_LIBRARY = re.compile(r"ld-linux-.*|lib(c|dl|m|pthread|resolv|rt|util)\.so\.\d+")
QT_PLUGINS = [
    "iconengines/libqsvgicon.so",
    "imageformats/libqjpeg.so",
    "imageformats/libqsvg.so",
    "platforminputcontexts/*.so",
    "platforms/libqoffscreen.so",
    "platforms/libqwayland.so",
    "platforms/libqxcb.so",
    "platformthemes/libqxdgdesktopportal.so",
    "wayland-decoration-client/*.so",
    "wayland-graphics-integration-client/libqt-plugin-wayland-egl.so",
    "wayland-shell-integration/libxdg-shell.so",
    "xcbglintegrations/*.so",
]
GCC_RUNTIME = "libgcc_s.so.1"


def _output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), text=True)


def _needs(binary: Path) -> list[str]:
    return [name for name in _output("patchelf", "--print-needed", binary).split() if not C_LIBRARY.fullmatch(name)]


def _gather(binaries: Iterable[Path], source: Path, folder: Path) -> set[Path]:
    """All the libraries that they need, in `folder`. Those that are not there yet come from `source`."""
    found: set[Path] = set()
    waiting = list(binaries)
    while waiting:
        for library in {folder / name for name in _needs(waiting.pop())} - found:
            if not library.exists():
                shutil.copy(source / library.name, library)
            found.add(library)
            waiting.append(library)
    return found


def _point_at_system(binary: Path, prefix: Path) -> None:
    """conda has written its own folder into libraries that look for fonts, keyboards, cursors or drivers."""
    old = os.fsencode(prefix)

    def moved(text: re.Match[bytes]) -> bytes:
        at_root = re.sub(re.escape(old) + rb"(?=/etc|/var)", b"", text[0])
        return at_root.replace(old, b"/usr").ljust(len(text[0]), b"\0")

    binary.write_bytes(re.sub(re.escape(old) + rb"[^\0]*", moved, binary.read_bytes()))


def _symbols(binary: Path, *flags: str) -> set[str]:
    listed = _output("x86_64-conda-linux-gnu-nm", "--dynamic", "--portability", *flags, binary)
    # An absolute symbol is the name of a version.
    return {name.partition("@")[0] for name, kind, *_ in map(str.split, listed.splitlines()) if kind != "A"}


def _rename_symbols(binary: Path, symbols: set[str]) -> None:
    with tempfile.NamedTemporaryFile("w") as names:
        names.writelines(f"{symbol} {symbol}.alignscope\n" for symbol in symbols & _symbols(binary))
        names.flush()
        _output("patchelf", "--rename-dynamic-symbols", names.name, binary)


def _rename_versions(binary: Path) -> None:
    """Tools take a need for GLIBCXX_3.4.30 as one on the system, whichever library meets it."""
    data = binary.read_bytes()
    for version in (rb"GLIBCXX_3\.4[\d.]*\0", rb"CXXABI_[\w.]+\0", rb"GCC_1\d\.0\.0\0"):
        data = re.sub(version, lambda name: name[0].lower(), data)
    binary.write_bytes(data)


def _make_private(libraries: set[Path], binaries: set[Path]) -> None:
    """Gives the libraries and their symbols names of our own, in all `binaries`, which they are among.

    Otherwise the dynamic linker would mix them with the Arrow, HDF5, OpenMP or C++ library of other Python packages.
    """
    names = {library.name: library.name.replace(".so", "-alignscope.so", 1) for library in libraries}
    symbols = {symbol for library in libraries for symbol in _symbols(library, "--defined-only")}
    # A process must have one unwinder, since the C library uses the system's to end a thread.
    unwinder = {symbol for symbol in symbols if re.match("_Unwind_|__gcc_personality|__(de)?register_frame", symbol)}
    for binary in binaries:
        _rename_symbols(binary, symbols if binary.name == GCC_RUNTIME else symbols - unwinder)
        if replaced := [
            word for old in _needs(binary) if old in names for word in ("--replace-needed", old, names[old])
        ]:
            _output("patchelf", *replaced, binary)
        _rename_versions(binary)
        if binary.name == GCC_RUNTIME:
            _output("patchelf", "--add-needed", GCC_RUNTIME, binary)
    for library in libraries:
        _output("patchelf", "--set-soname", names[library.name], library)
        library.rename(library.with_name(names[library.name]))


def bundle(package: Path, prefix: Path) -> set[str]:
    """Completes an installation in `package` from the environment in `prefix`. Returns the libraries' own names."""
    folder, qt = package / "lib/alignscope", prefix / "lib/qt6"
    plugins = []
    for pattern in QT_PLUGINS:
        for plugin in list((qt / "plugins").glob(pattern)) or [qt / "plugins" / pattern]:
            plugins.append(copy := folder / plugin.relative_to(qt))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(plugin, copy)
    (package / "bin/qt.conf").write_text("[Paths]\nPrefix = ../lib/alignscope\n")

    in_python = [*package.glob("_engine.*.so"), folder / "alignscope-parquet.so"]
    in_programs = [*package.glob("bin/alignscope*"), *plugins]
    private = _gather(in_python, prefix / "lib", folder)
    libraries = private | _gather(in_programs, prefix / "lib", folder)
    binaries = {*in_python, *in_programs, *libraries}
    for binary in binaries:
        binary.chmod(0o755)
        _output("x86_64-conda-linux-gnu-strip", "--strip-unneeded", binary)
        _point_at_system(binary, prefix)
        # Unlike the newer RUNPATH, this comes before a cluster's LD_LIBRARY_PATH.
        _output("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{os.path.relpath(folder, binary.parent)}", binary)
    _make_private(private, binaries)
    return {library.name for library in libraries}
