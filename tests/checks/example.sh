#!/usr/bin/env bash
# Plays the example with real keys and mouse under Xvfb, and leaves its screenshots in the build
# folder's screenshots/. docs/images has copies of example.png, building.png and a collapse.
set -euo pipefail
cd "$(dirname "$0")/../.."

PYTHONPATH=tests:tests/system /usr/bin/python3 -m pytest --quiet tests/checks/example/drive.py "$@"
