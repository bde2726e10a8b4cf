#!/bin/sh
# Tries the wheel in dist/: beside other packages in one process, and in bare roots of Debian 11 and 13.
# The screenshots stay in dist/.
set -eu
. "$(dirname "$0")/roots.sh"
cd "$repository"
wheel=$(echo dist/alignscope-*-manylinux_2_28_x86_64.whl)
[ -f "$wheel" ] || { echo "Run ./dev wheel first." >&2; exit 2; }
./dev install-packages python3-venv tesseract-ocr

neighbours=$cache/neighbours
[ -x "$neighbours/bin/pip" ] || /usr/bin/python3 -m venv "$neighbours"
"$neighbours/bin/pip" install -q anndata h5py pyarrow PyQt6 PySide6-Essentials pytest torch
"$neighbours/bin/pip" install -q --no-deps --force-reinstall "$wheel"
# Debian 12 has a PyTorch without torch.func, so ./dev test skips some of these.
"$neighbours/bin/python" -B -m pytest -q -p no:cacheprovider tests/python/test_torch.py
files=$(mktemp -d)
trap 'rm -rf "$files"' EXIT
"$neighbours/bin/python" -B tests/systems/neighbours.py "$files"

# try_in_root PYTHON
try_in_root() {
    install_in_root xvfb xauth libgl1 libgl1-mesa-dri fontconfig
    rm -rf "$root/trial"
    cp -r "$files" "$root/trial"
    in_root "$1 -m venv /trial/env && /trial/env/bin/pip install -q $wheel && chown -R nobody /trial && cd /trial &&
        setpriv --reuid nobody --regid nogroup --clear-groups env HOME=/trial \
            xvfb-run -a -s '-screen 0 1600x1000x24' env/bin/python -B /sources/tests/systems/installed.py"
    picture=dist/$(basename "$root").png
    cp "$root/trial/window.png" "$picture"
    OMP_THREAD_LIMIT=1 tesseract "$picture" - 2>/dev/null | grep -q Experiments ||
        { echo "The text in $picture cannot be read." >&2; exit 1; }
    echo "Passed in $(basename "$root"), and $picture has its text."
}

# Its own Python is too old.
make_root debian-11 bullseye
[ -x "$root/opt/python/bin/python" ] || CONDA_OVERRIDE_GLIBC=2.28 micromamba create -q -y -p "$root/opt/python" \
    --relocate-prefix /opt/python --override-channels -c conda-forge python=3.11
try_in_root /opt/python/bin/python

make_root debian-13 trixie
install_in_root python3-venv
try_in_root python3
