"""A game on .NET finds the native library with no help from the system's search."""

import json
import shutil
from pathlib import Path

from harness.sdk import Dotnet, attempt


def test_an_assembly_that_is_loaded_from_memory_finds_the_library_beside_it(tmp_path):
    dotnet = Dotnet(tmp_path)
    libraries = dotnet.variables.pop("LD_LIBRARY_PATH")
    _, game = dotnet.example()
    host = dotnet.program("MemoryHost", Path(__file__).with_name("MemoryHost.cs"))
    assert "DllNotFoundException" in attempt(*host, game, **dotnet.variables).stdout

    shutil.copy(libraries / "libpaddock.so", game.parent)
    version = json.loads((dotnet.shared / "csharp/package.json").read_text())["version"]
    assert dotnet.run(host, game).startswith(version)
