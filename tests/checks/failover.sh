#!/usr/bin/env bash
# Kills, freezes and drains the parts of a cluster under 200 bots, and prints each recovery time.
set -euo pipefail
cd "$(dirname "$0")/../.."

TEST_BOTS=${TEST_BOTS:-200} PYTHONPATH=tests/system /usr/bin/python3 -m pytest --quiet --capture no \
    tests/system/test_failover.py tests/checks/failover/timed.py "$@"
