"""A Windows game that has nothing but the SDK's zip, under Wine."""

import hashlib
import json
import os
import re
import ssl
import struct
import subprocess
import threading
import zipfile
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from harness.certificates import write_certificate
from harness.paths import ROOT
from harness.ports import free_port
from harness.waiting import wait_until
from harness.world import World

NAME = "paddock-sdk-windows-x64"
TOOLS = "x86_64-w64-mingw32"
PLAY_LIMIT_S = 300

UNREAL_MODULE = """
#include <windows.h>
#define PADDOCK_API "the module's own"
#define check(condition) not code
#define verify(condition) not code
#define ensure(condition) not code
#define PI not code
#include <paddock_records.h>
static_assert(sizeof(PADDOCK_API) == sizeof("the module's own"));
"""


def run(*command, **options):
    result = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=PLAY_LIMIT_S, **options
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


class Game:
    """The example `first-capture`, with the DLL beside it, in a new Windows of its own."""

    def __init__(self, sdk, folder):
        self.folder = folder
        source = sdk / "share/paddock/examples/first-capture"
        cross = ["-DCMAKE_SYSTEM_NAME=Windows", f"-DCMAKE_C_COMPILER={TOOLS}-gcc"]
        run("cmake", "-S", source, "-B", folder, f"-DCMAKE_PREFIX_PATH={sdk}", *cross)
        run("cmake", "--build", folder)
        (folder / "paddock.dll").write_bytes((sdk / "bin/paddock.dll").read_bytes())
        wine = {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
        wine["WINEDLLOVERRIDES"] = "mscoree,mshtml="  # it would offer to download these
        self._options = {"cwd": folder, "env": {"PATH": os.environ["PATH"]} | wine}
        self.wine("wineboot", "--init")

    def wine(self, *arguments):
        return run("wine", *arguments, **self._options)

    def play(self, *arguments):
        return self.wine("first-capture.exe", *arguments)

    def wait_to_print(self, url, text):
        """Runs it until it has printed that, and returns all that it printed."""
        log = self.folder / "log"
        command = ["wine", "first-capture.exe", url, "a-device-that-never-joins"]
        with open(log, "w") as out, subprocess.Popen(command, stdout=out, **self._options) as game:
            try:
                wait_until(lambda: text in log.read_text(), f"{text!r} in {log}")
            finally:
                game.kill()
        return log.read_text()

    def trust(self, certificate):
        """Adds it to the root store, in the registry's form: its hash, then itself."""
        der = ssl.PEM_cert_to_DER_cert(certificate.read_text())
        digest = hashlib.sha1(der)
        parts = ((3, digest.digest()), (32, der))
        blob = b"".join(struct.pack("<III", kind, 1, len(part)) + part for kind, part in parts)
        store = r"HKLM\Software\Microsoft\SystemCertificates\Root\Certificates"
        key = f"{store}\\{digest.hexdigest().upper()}"
        self.wine("reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob.hex())

    def close(self):
        run("wineserver", "--wait", **self._options)


@pytest.fixture(scope="module")
def sdk(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    with zipfile.ZipFile(ROOT / f"build-windows/{NAME}.zip") as archive:
        archive.extractall(folder)
    return folder / NAME


@pytest.fixture(scope="module")
def game(sdk, tmp_path_factory):
    with closing(Game(sdk, tmp_path_factory.mktemp("game"))) as built:
        yield built


@contextmanager
def answering(answer):
    """A server that sends these bytes to every request. Gives its URL and the paths asked for."""
    paths = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            paths.append(self.path)
            self.wfile.write(answer)

        do_GET = do_POST

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", paths
        finally:
            server.shutdown()


def test_the_dll_has_the_whole_header_and_needs_only_windows(sdk):
    header = re.sub(r"/\*.*?\*/", "", (sdk / "include/paddock.h").read_text(), flags=re.S)
    dump = run(f"{TOOLS}-objdump", "--private-headers", sdk / "bin/paddock.dll")
    exports = dump.partition("Name Pointer] Table")[2].partition("\n\n")[0]
    assert set(re.findall(r"\] (\w+)", exports)) == set(re.findall(r"(paddock_\w+)\(", header))
    needed = {name.lower() for name in re.findall(r"DLL Name: (\w+)", dump)}
    assert needed == {"advapi32", "kernel32", "msvcrt", "winhttp", "ws2_32"}


def test_the_zip_has_the_reference_and_the_openapi_document(sdk):
    reference = sdk / "share/doc/paddock/docs/reference/sdk-reference.md"
    assert "paddock_update" in reference.read_text()
    assert "/v1/join" in json.loads((sdk / "share/paddock/sdk/openapi.json").read_text())["paths"]


def test_the_headers_compile_as_an_unreal_module_named_paddock_has_them(sdk, tmp_path):
    (source := tmp_path / "module.cpp").write_text(UNREAL_MODULE)
    windows = [f"--target={TOOLS}", "-isystem", f"/usr/{TOOLS}/include", "-fms-extensions"]
    strict = ["-std=c++20", "-Wall", "-Wextra", "-Wshadow", "-Wundef", "-Wconversion", "-Werror"]
    run("clang", *windows, *strict, "-fsyntax-only", f"-I{sdk}/include", source)


def test_a_newcomer_makes_their_first_capture_over_https(game, tmp_path):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    write_certificate(chain, key)
    with closing(World(tmp_path, "--tls-cert", chain, "--tls-key", key, ca_file=chain)) as world:
        world.start()
        url = f"https://localhost:{world.port}"
        assert "joined" not in game.wait_to_print(url, "certificate is not trusted")

        game.trust(chain)
        gateways = f"https://localhost:{free_port()},{url}"  # the first is down
        printed = game.play(gateways, "a-player-on-windows", "C:\\saved games\\cache")
        assert re.search(r'^captured .*"species": ?"sprout"', printed, flags=re.M), printed
        pals = world.new_player("a-player-on-windows").get("/v1/me/pals").ok()["pals"]
        assert [pal["species"] for pal in pals] == ["sprout"]
        assert any((game.folder / "wine/drive_c/saved games/cache").glob("*.chunk"))
        world.assert_audit_clean()


def test_an_answer_that_is_cut_short_is_no_answer(game):
    with answering(b'HTTP/1.1 200 OK\r\nContent-Length: 90\r\n\r\n{"token":') as (url, _):
        game.wait_to_print(url, "the connection broke")


def test_a_redirect_is_not_followed(game):
    redirect = b"HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n"
    with answering(redirect) as (url, paths):
        game.wait_to_print(url, "307")
    assert set(paths) == {"/v1/sessions/device"}
