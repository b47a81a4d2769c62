#!/usr/bin/env bash
# Builds the examples from the Windows SDK's zip alone, and runs them under Wine.
set -euo pipefail
cd "$(dirname "$0")/../.."

scripts/install-packages windows-check
scripts/build-windows >&2
PYTHONPATH=tests:tests/system /usr/bin/python3 -m pytest --quiet tests/checks/windows/wine.py "$@"
