#!/bin/sh
# Runs the README's two commands on the last commit, in a bare root of Debian 13, or of the suite that is given.
# The screenshot stays in dist/.
set -eu
. "$(dirname "$0")/roots.sh"
suite=${1:-trixie}
make_root "readme-$suite" "$suite"
install_in_root git
in_root "git config --global safe.directory '*'
    [ -d /clone ] || git init -q /clone
    cd /clone && git fetch -q /sources && git checkout -q --detach FETCH_HEAD
    ./dev run"

# The display stands for the user's desktop.
install_in_root xvfb xauth
in_root "cd /clone && xvfb-run -a -s '-screen 0 1600x1000x24' ./dev run --screenshot /window.png"
mkdir -p "$repository/dist"
cp "$root/window.png" "$repository/dist/readme-$suite.png"

in_root "cd /clone && ./dev test"
echo "Both commands work in $suite."
