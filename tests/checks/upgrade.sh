#!/usr/bin/env bash
# Makes a world with the first release on Debian 12 and PostgreSQL 15, and plays it with the last
# commit on Debian 13, in both ways that docs/running/operations.md gives. It needs root.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/checks/install/debian_tree.sh

first_release=f6bc3c1
old=$work/bookworm/paddock
new=$work/trixie/paddock

echo "== The first release, on Debian 12"
make_tree trixie &
bootstrap=$!
make_tree bookworm
check_out bookworm $first_release /paddock
in_tree bookworm /newcomer.sh /paddock first
in_tree bookworm env -C /paddock build/bin/paddock backup world.backup

echo "== Copied to a machine that has only PostgreSQL 17"
wait "$bootstrap"
check_out trixie HEAD /paddock
cp -r "$old"/{paddock-data,world.backup} "$new"
if in_tree trixie /newcomer.sh /paddock again >"$work/refusal"; then
    exit 1
fi
grep 'error: .*Install postgresql-15.*paddock restore --force' "$work/refusal"
in_tree trixie env -C /paddock build/bin/paddock restore --force world.backup
in_tree trixie /newcomer.sh /paddock again
in_tree trixie env -C /paddock build/bin/paddock backup newer.backup

echo "== On the same machine, upgraded to Debian 13"
sed -i s/bookworm/trixie/ "$work/bookworm/etc/apt/sources.list"
in_tree bookworm sh -c 'apt-get update && apt-get --yes full-upgrade' >/dev/null
git -C "$old" checkout --quiet "$(git rev-parse HEAD)"
rm -rf "$old/build"
in_tree bookworm /newcomer.sh /paddock again
[[ $(cat "$old"/paddock-data/postgres{.old-*,}/PG_VERSION | xargs) == "15 17" ]]

echo "== PostgreSQL 15's tools are too old for a backup of 17"
cp "$new/newer.backup" "$old"
{
    in_tree bookworm env -C /paddock build/bin/paddock backup --verify newer.backup \
        --postgres-bin /usr/lib/postgresql/15/bin 2>&1 || true
} | grep 'takes the tools of PostgreSQL 17'
echo "The world plays both ways."
