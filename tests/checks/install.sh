#!/usr/bin/env bash
# Installs Paddock both ways, deletes the checkout, and plays from outside projects. It checks the
# last commit, and needs root: the package goes into a bare Debian 12 of its own, where only its
# declared dependencies can make it run.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/install-packages install-check

work=$(mktemp -d)
chmod 755 "$work"
root=$work/debian
trap 'wait; rm -rf --one-file-system "$work"' EXIT

in_debian() {
    unshare --mount --pid --fork --mount-proc="$root/proc" chroot "$root" \
        env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive "$@"
}

apt_install() {
    in_debian apt-get --quiet --yes install --no-install-recommends "$@" >/dev/null
}

debootstrap --variant=minbase bookworm "$root" >/dev/null &
bootstrap=$!

echo "== From a clone"
git clone --quiet "file://$PWD" "$work/checkout"
"$work/checkout/scripts/build" | tail -n 1
cmake --install "$work/checkout/build" --prefix "$work/prefix" >/dev/null
cpack --config "$work/checkout/build/CPackConfig.cmake" -B "$work/package" >/dev/null
rm -rf "$work/checkout"
tests/checks/install/play.sh "$work/prefix" minimal

echo "== From the package"
wait "$bootstrap"
cp "$work"/package/paddock_*.deb "$root/paddock.deb"
cp tests/checks/install/play.sh "$root"
dpkg-deb --field "$root/paddock.deb" Depends
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d" # no package starts a service
chmod +x "$root/usr/sbin/policy-rc.d"
in_debian apt-get --quiet update >/dev/null
apt_install /paddock.deb
in_debian useradd studio
in_debian runuser -u studio /play.sh /usr

echo "== The SDK from the package"
apt_install gcc libc6-dev cmake make pkg-config lib{curl4-openssl,jansson,sodium}-dev
in_debian runuser -u studio /play.sh /usr minimal
echo "Both installations play."
