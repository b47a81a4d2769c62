"""Where the checkout and the programs under test are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / os.environ.get("TEST_BUILD_DIR", "build")
BIN = BUILD / "bin"
CONTENT = ROOT / "content"
