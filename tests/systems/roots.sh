# Roots of other Debians, for the scripts in this folder. They need root, and keep the roots for the next time.
repository=$(cd "$(dirname "$0")/../.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/alignscope
[ "$(id -u)" = 0 ] || { echo "$0 needs root, for debootstrap and chroot." >&2; exit 2; }

# make_root NAME SUITE: sets $root to a folder with the least of that Debian in it.
make_root() {
    root=$cache/roots/$1
    [ ! -e "$root/made" ] || return 0
    "$repository/dev" install-packages debootstrap
    echo "Making $root" >&2
    rm -rf --one-file-system "$root"
    mkdir -p "$root"
    # Its mounts then end with it, even if it is stopped.
    unshare --mount debootstrap --variant=minbase "$2" "$root" >"$root.log"
    # No package may start a service.
    printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
    chmod +x "$root/usr/sbin/policy-rc.d"
    mkdir "$root/sources"
    touch "$root/made"
}

# in_root COMMAND: runs it there, in a read-only view of the repository at /sources, with a bare environment.
in_root() {
    # A network may have certificates of its own.
    [ -z "${PIP_CERT:-}" ] || cp "$PIP_CERT" "$root/etc/pip.pem"
    unshare --mount --pid --fork --kill-child sh -euc '
        mount -t proc proc "$0/proc"
        mount --rbind /dev "$0/dev"
        mount --bind -o ro "$1" "$0/sources"
        exec chroot "$0" env -i -C /sources HOME=/root LANG=C.UTF-8 PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
            ${PIP_CERT:+PIP_CERT=/etc/pip.pem} DEBIAN_FRONTEND=noninteractive sh -euc "$2"' "$root" "$repository" "$1"
}

install_in_root() {
    in_root "apt-get update -qq && apt-get install -y -qq --no-install-recommends $(echo "$@")" >>"$root.log"
}
