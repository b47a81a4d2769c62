"""Writes the typed C header, the generated C#, Unity's .meta files and the SDK's reference."""

import argparse
import sys
from pathlib import Path

from .c_records import c_records
from .csharp_calls import csharp_calls
from .csharp_native import csharp_native
from .csharp_records import csharp_events, csharp_records
from .csharp_structs import csharp_structs
from .header import read_header
from .messages import read_messages
from .reference import reference
from .text import ROOT, Unsupported
from .unity import PACKAGE, meta_files

GENERATED = PACKAGE / "Runtime/Generated"


def outputs() -> dict[Path, str]:
    """Every file's text. That of a file that should be gone is empty."""
    header = read_header()
    messages = read_messages(header)
    files = {
        ROOT / "client/include/paddock_records.h": c_records(messages),
        ROOT / "docs/reference/sdk-reference.md": reference(header, messages),
        GENERATED / "Native.cs": csharp_native(header),
        GENERATED / "Structs.cs": csharp_structs(header),
        GENERATED / "Calls.cs": csharp_calls(header, messages),
        GENERATED / "Records.cs": csharp_records(messages),
        GENERATED / "Events.cs": csharp_events(messages),
    }
    files |= meta_files(files)
    return dict.fromkeys([*PACKAGE.rglob("*.meta"), *GENERATED.glob("*")], "") | files


def main() -> None:
    """Touches only the files that differ."""
    parser = argparse.ArgumentParser(prog="scripts/generate-sdk", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    options = parser.parse_args()
    try:
        files = outputs()
    except Unsupported as problem:
        sys.exit(f"error: {problem}")
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    if options.check and stale:
        names = ", ".join(sorted(str(path.relative_to(ROOT)) for path in stale))
        sys.exit(f"error: run scripts/generate-sdk, since these are stale: {names}")
    for path in stale:
        path.parent.mkdir(exist_ok=True)
        if files[path]:
            path.write_text(files[path])
        else:
            path.unlink()


if __name__ == "__main__":
    main()
