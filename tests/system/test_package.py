"""The Debian package, and the versions that the programs give. `scripts/check install` runs it."""

import platform
import re
import subprocess

import pytest
from harness.deployment import unknown_settings
from harness.paths import BIN, BUILD, ROOT

PROGRAMS = [
    path for path in BIN.iterdir() if not re.match("paddock-(test-|bench-|example)", path.name)
]


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


@pytest.fixture(scope="module")
def version():
    return output(BIN / "paddock", "--version").split()[1]


def test_every_program_gives_the_release_and_the_commit(version):
    assert len(PROGRAMS) == 10
    assert {output(program, "--version") for program in PROGRAMS} == {f"paddock {version}\n"}
    release, _, commit = re.fullmatch(r"([\d.]+)(\+.*g(\w+))?", version).groups()
    assert re.search(rf"^## {release}\b", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)
    assert bool(commit) == (ROOT / ".git").exists()


def test_the_package_has_a_service_a_user_and_the_docs(version, tmp_path):
    quick = ["-D", "CPACK_DEBIAN_PACKAGE_SHLIBDEPS=OFF", "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"]
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, *quick)
    [package] = tmp_path.glob("*.deb")
    system = platform.freedesktop_os_release()
    assert package.name.startswith(f"paddock_{version}-{system['ID']}{system['VERSION_ID']}_")

    output("dpkg-deb", "--raw-extract", package, root := tmp_path / "root")
    for name in (
        "CHANGELOG.md",
        "README.md",
        "docs/running/operations.md",
        "docs/running/dependencies.md",
    ):
        assert (root / "usr/share/doc/paddock" / name).is_file()
    unit = (root / "usr/lib/systemd/system/paddock.service").read_text()
    assert "User=paddock" in unit and "useradd" in (root / "DEBIAN/postinst").read_text()
    command = re.search("ExecStart=/usr/bin/(.*)", unit)[1].split()
    variables = re.findall(r"#(PADDOCK_\w+)=", (root / "etc/default/paddock").read_text())
    assert variables and not unknown_settings(command, variables)


def test_each_library_has_its_licence_listed():
    libraries = re.findall(
        r"^(?:build|example) (lib\S+-dev)$", (ROOT / "scripts/packages.txt").read_text(), re.M
    )
    page = (ROOT / "docs/running/dependencies.md").read_text()
    assert len(libraries) > 15 and [name for name in libraries if f"`{name}`" not in page] == []
