#!/bin/sh
# Builds the engine for 64-bit Arm, and runs the tests of its kernels under QEMU, as a processor with NEON and as one
# with SVE. Debian's libraries for Arm would crowd out those of this system, so all of it happens in a root of its own.
set -eu
. "$(dirname "$0")/roots.sh"
make_root arm bookworm
in_root "dpkg --add-architecture arm64"
for_arm="libarchive-dev libcgif-dev libcsv-dev libdnnl-dev libhdf5-dev libhwy-dev libicu-dev liblzf-dev
    libqcustomplot-dev libqt6opengl6-dev libsimdjson-dev libtbb-dev qt6-base-dev qt6-svg-dev zlib1g-dev"
# shellcheck disable=SC2046,SC2086
install_in_root cmake g++-aarch64-linux-gnu libcli11-dev libeigen3-dev ninja-build nlohmann-json3-dev qemu-user \
    qt6-base-dev $(printf '%s:arm64 ' $for_arm)

tests=$(cd "$repository/tests/core/compute" && basename -s .cpp tst_*.cpp | xargs)
in_root "cmake -S . -B /build -GNinja -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR=/usr/lib/x86_64-linux-gnu/cmake \
        -DALIGNSCOPE_WERROR=ON
    cmake --build /build --parallel $(nproc) --target $tests
    failed=0
    for processor in cortex-a72 max,sve256=on; do
        for test in $tests; do
            echo \"\$test on \$processor\"
            qemu-aarch64 -cpu \$processor /build/tests/\$test -silent || failed=1
        done
    done
    exit \$failed"
