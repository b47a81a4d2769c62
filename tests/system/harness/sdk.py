"""Installing the SDK, and building C and C# on it as a game would."""

import json
import os
import re
import subprocess
from pathlib import Path

from .paths import BUILD
from .programs import environment
from .waiting import PATIENCE_S

SANITIZED = "PADDOCK_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


def attempt(*command, **variables):
    """Runs a command to its end. The CompletedProcess has both of its streams as `stdout`."""
    try:
        return subprocess.run(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=2 * PATIENCE_S,
            env=environment(**variables),
        )
    except subprocess.TimeoutExpired as late:
        raise AssertionError(f"{late}, having printed {(late.stdout or b'')[-4000:]}") from None


def run(*command, **variables):
    """The output of a command that must succeed."""
    result = attempt(*command, **variables)
    assert result.returncode == 0, result.stdout[-4000:]
    return result.stdout


def without_comments(header):
    """The code of a C file."""
    return re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)


class CSharp:
    """Installs the SDK below `folder`, and compiles its C# package, with warnings as errors."""

    def __init__(self, folder):
        self.folder = folder
        run("cmake", "--install", BUILD, "--prefix", folder, "--component", "sdk")
        self.shared = folder / "share/paddock"
        self.package = folder / "Paddock.Client.dll"
        libraries = next(folder.rglob("libpaddock.so")).parent
        self.variables = {"LD_LIBRARY_PATH": libraries, "LC_ALL": "C.UTF-8"}
        if SANITIZED:
            # ASan must be loaded first. Mono frees little, and has its own use for SIGSEGV.
            self.variables["LD_PRELOAD"] = run("cc", "-print-file-name=libasan.so").strip()
            self.variables["ASAN_OPTIONS"] = "detect_leaks=0:handle_segv=0:use_sigaltstack=0"
        self.compile(self.package, *(self.shared / "csharp/Runtime").rglob("*.cs"))

    def compile(self, output, *sources):
        """The package, or a program that uses it."""
        kind = "-target:library" if output == self.package else f"-reference:{self.package}"
        options = ["-unsafe", "-optimize", "-warnaserror", "-langversion:7.2", f"-out:{output}"]
        run(*self.compiler(output), *options, kind, *sources)

    def run(self, command, *arguments):
        """The output of a program that must succeed."""
        return run(*command, *arguments, **self.variables)


class Mono(CSharp):
    """With Mono's own compiler."""

    def compiler(self, output):
        """Its command."""
        return ["mcs"]

    def program(self, name, *sources):
        """Builds one, and gives the command that runs it."""
        self.compile(output := self.folder / f"{name}.exe", *sources)
        return ["mono", output]

    def example(self):
        """The same for the installed example."""
        return self.program("FirstDay", *(self.shared / "examples/csharp").glob("*.cs"))


class Dotnet(CSharp):
    """With the `dotnet` on PATH, and no network."""

    QUIET = {
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
        "DOTNET_GENERATE_ASPNET_CERTIFICATE": "0",
    }

    def __init__(self, folder):
        listed = run("dotnet", "--list-sdks", **self.QUIET).splitlines()[-1]
        version, parent = re.fullmatch(r"(\S+) \[(.*)\]", listed).groups()
        self.sdk = Path(parent) / version
        self.release = ".".join(version.split(".")[:2])
        super().__init__(folder)

    def compiler(self, output):
        """The package is held to .NET Standard 2.0, which the SDK has, and which 2.1 includes."""
        packs = self.sdk.parents[1] / "packs/Microsoft.NETCore.App.Ref"
        references = max(packs.glob(f"*/ref/net{self.release}")).glob("*.dll")
        if output == self.package:
            references = [self.sdk / "ref/netstandard.dll"]
        command = ["dotnet", self.sdk / "Roslyn/bincore/csc.dll", "-nologo", "-nowarn:SYSLIB0014"]
        return command + [f"-reference:{each}" for each in references]

    def program(self, name, *sources):
        """Builds one, and gives the command that runs it."""
        self.compile(output := self.folder / f"{name}.dll", *sources)
        framework = {"name": "Microsoft.NETCore.App", "version": f"{self.release}.0"}
        settings = {"runtimeOptions": {"framework": framework}}
        output.with_suffix(".runtimeconfig.json").write_text(json.dumps(settings))
        return ["dotnet", output]

    def example(self):
        """The same for the installed example, by its project file, with no source of packages."""
        (empty := self.folder / "no-packages").mkdir()
        options = ["--source", empty, "-p:NuGetAudit=false", "--disable-build-servers"]
        project, output = self.shared / "examples/csharp", self.folder / "example"
        run("dotnet", "build", project, "--output", output, *options, **self.QUIET)
        return ["dotnet", output / "FirstDay.dll"]


def chosen_runtime(folder):
    """Mono, unless TEST_CSHARP is `dotnet`."""
    return {"mono": Mono, "dotnet": Dotnet}[os.environ.get("TEST_CSHARP", "mono")](folder)
