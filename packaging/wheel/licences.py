"""Collects the licences of all that the wheel holds, with a list that says where each part's sources are."""

import json
import shutil
from pathlib import Path
from typing import Any

from sources import SOURCES

# Packages whose headers are compiled into our binaries.
COMPILED_IN = {"cli11", "eigen", "nlohmann_json"}
# Packages that leave their licence to another, which is built from the same sources.
LICENSED_WITH = {"libfreetype6": "freetype"}


def _copy_texts(record: dict[str, Any], folder: Path) -> None:
    package = Path(record["extracted_package_dir"])
    # GCC's libraries install only their exception to the GPL, which is our own licence.
    shutil.copytree(package / ("info/licenses" if (package / "info/licenses").exists() else "share/licenses"), folder)


def add_licences(folder: Path, libraries: set[str], prefix: Path, sources: Path, from_pypi: list[Path]) -> None:
    """`libraries` are names of files in `prefix`/lib, and `from_pypi` the .dist-info folders of further parts."""
    records = [json.loads(path.read_text()) for path in prefix.glob("conda-meta/*.json")]
    packages = {record["name"]: record for record in records}
    files = {f"lib/{name}" for name in libraries}
    lines = []
    for name, record in sorted(packages.items()):
        if name in COMPILED_IN or files.intersection(record["files"]):
            _copy_texts(packages[LICENSED_WITH.get(name, name)], folder / name)
            package = f"https://conda.anaconda.org/conda-forge/{record['subdir']}/{record['fn']}"
            lines.append(f"{name} {record['version']}: {record['license']}\n    {package}")
    for name, source in SOURCES.items():
        (folder / name).mkdir()
        shutil.copy(sources / name / source.licence_file, folder / name)
        lines.append(f"{name}: {source.licence}\n    {source.archive.url}")
    for info in from_pypi:
        name, version = info.stem.split("-")
        shutil.copytree(info / "licenses", folder / name)
        lines.append(f"{name} {version}\n    https://pypi.org/project/{name}/{version}/")
    (folder / "README.txt").write_text(
        "This wheel holds parts of these packages. Each has its licence in the folder of its name.\n"
        "In a package of conda-forge, info/recipe names its sources and holds its patches.\n"
        "Some libraries and their symbols were renamed, and their paths changed, by packaging/wheel/bundle.py\n"
        "in Alignscope's sources.\n\n" + "\n".join(lines) + "\n"
    )
