"""The SDK and the servers as they are installed, in a folder that has since been moved."""

import json
import re

import pytest
from harness import world as worlds
from harness.manual import dead_links
from harness.openapi import openapi_document
from harness.pals import give_pals, grant_pal
from harness.paths import BIN, BUILD, ROOT
from harness.release import Release
from harness.sdk import SANITIZED, attempt, run, without_comments

HEADER = without_comments(ROOT / "client/include/paddock.h")
FUNCTIONS = set(re.findall(r"\b(paddock_\w+)\(", HEADER))
REFERENCE = ROOT / "docs/reference/sdk-reference.md"
CLIENT_PAGE = ROOT / "docs/making/client.md"
C_FLAGS = ["-fsanitize=address,undefined"] if SANITIZED else []


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    for component in ("server", "sdk"):
        run("cmake", "--install", BUILD, "--prefix", folder / "first", "--component", component)
        assert any((folder / "first").rglob("*paddock.h")) == (component == "sdk")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def libraries(prefix):
    return next(prefix.rglob("libpaddock.so")).parent


@pytest.fixture(scope="module")
def world(prefix, tmp_path_factory):
    """Run by the installed executables, with the installed pack."""
    installed = worlds.World(tmp_path_factory.mktemp("world"))
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(worlds, "BIN", prefix / "bin")
            installed.start()
        yield installed
    finally:
        installed.close()


def test_no_tool_of_the_tests_is_installed(prefix):
    built = {path.name for path in BIN.iterdir()}
    tools = {name for name in built if name.startswith(("paddock-test-", "paddock-bench-"))}
    assert built - tools >= {path.name for path in (prefix / "bin").iterdir()} > {"paddock"}


@pytest.mark.parametrize("file, flag", [("libpaddock.so", "--dynamic"), ("libpaddock.a", "-g")])
def test_a_library_shows_the_headers_functions_and_nothing_else(libraries, file, flag):
    symbols = run("nm", "--defined-only", flag, libraries / file)
    assert set(re.findall(r"^\w+ \w (\S+)$", symbols, re.M)) == FUNCTIONS


def test_the_shared_library_is_versioned_and_needs_nothing_of_the_servers(libraries):
    headers = run("objdump", "--private-headers", libraries / "libpaddock.so")
    assert re.findall(r"SONAME +(\S+)", headers) == ["libpaddock.so.1"]
    needed = set(re.findall(r"NEEDED +lib([\w-]+)", headers)) - {"asan", "ubsan"}
    assert needed == {"c", "m", "curl", "jansson", "sodium", "z"}


@pytest.mark.parametrize("language, standard", [("c", "c99"), ("c++", "c++11")])
@pytest.mark.parametrize("header", ["paddock.h", "paddock_records.h"])
def test_a_header_compiles_by_itself(prefix, header, language, standard):
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-fsyntax-only"]
    (source := prefix.parent / "source").write_text(f"#include <{header}>\n")
    run("cc", "-x", language, f"-std={standard}", *strict, "-I", prefix / "include", source)


@pytest.mark.parametrize(
    "right, wrong, error",
    [
        ("got.item", "got.itme", "has no member named .itme."),
        ("paddock_item_count_record", "paddock_bag_stack_record", "incompatible pointer type"),
    ],
)
def test_a_misspelt_field_or_another_record_does_not_compile(prefix, tmp_path, right, wrong, error):
    source = (ROOT / "examples/minimal/minimal.c").read_text()
    (wrong_source := tmp_path / "wrong.c").write_text(source.replace(right, wrong))
    result = attempt("cc", "-fsyntax-only", "-Werror", "-I", prefix / "include", wrong_source)
    assert result.returncode != 0 and re.search(error, result.stdout), result.stdout


def test_it_has_a_reference_of_every_function_and_the_openapi_document(prefix):
    reference = (prefix / "share/doc/paddock/docs/reference/sdk-reference.md").read_text()
    assert FUNCTIONS <= set(re.findall(r"\b(paddock_\w+)\(", reference))
    assert json.loads((prefix / "share/paddock/sdk/openapi.json").read_text()) == openapi_document()


def test_its_manual_has_no_dead_link(prefix):
    assert dead_links(prefix / "share/doc/paddock") == []


def test_the_header_has_no_type_whose_width_varies():
    assert not re.findall(r"typedef enum|\b(?:int|long|short|unsigned|wchar_t)\b", HEADER)


def assert_minimal_client_plays(world, program, x, **variables):
    player = world.new_player()
    player.teleport("sandbox", [x, 0, -90])
    world.spawn("sandbox", "node", "tree", [x, 0, -87])
    assert "picked_up" in run(program, world.url, player.device_id, **variables)
    assert player.bag()["wood"] > 0


def build_project(source, prefix, folder):
    settings = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={' '.join(C_FLAGS)}"]
    run("cmake", "-S", source, "-B", folder, *settings)
    run("cmake", "--build", folder)


def test_an_outside_cmake_project_links_it_and_plays(prefix, world, tmp_path):
    build_project(prefix / "share/paddock/examples/minimal", prefix, tmp_path)
    assert "libpaddock" not in run("objdump", "--private-headers", tmp_path / "minimal-static")
    assert_minimal_client_plays(world, tmp_path / "minimal", -90)


def test_the_example_of_release_1_builds_unchanged_and_plays(prefix, world, tmp_path):
    build_project(Release("1").folder / "minimal", prefix, tmp_path)
    assert_minimal_client_plays(world, tmp_path / "minimal", 0)


def test_pkg_config_links_it_into_a_game_that_has_the_same_inner_names(libraries, world, tmp_path):
    (clash := tmp_path / "clash.c").write_text("int arena_free, memory_allocate, udp_open;\n")
    for package in ("paddock", "paddock-static"):
        flags = run(
            "pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=libraries / "pkgconfig"
        )
        sources = [ROOT / "examples/minimal/minimal.c", clash]
        run("cc", *C_FLAGS, *sources, *flags.split(), "-lm", "-o", tmp_path / package)
    assert_minimal_client_plays(world, tmp_path / "paddock-static", 90)


def play_scene(world, player, scene):
    output = run(BIN / "paddock-test-sdk", world.url, player.device_id, scene)
    assert f"OK ] {scene}" in output


def test_the_map_and_the_pack_can_be_drawn(world, player):
    play_scene(world, player, "scenery")
    play_scene(world, player, "content_values")


def test_props_and_a_spheres_arc_can_be_drawn(world, player):
    player.teleport("sandbox", [-90, 0, 90])
    world.spawn("sandbox", "prop", "crate", [-90, 0, 84])
    play_scene(world, player, "meshes")
    play_scene(world, player, "sphere_arc")


@pytest.mark.parametrize("scene", ["partners", "pal_box"])
def test_the_typed_calls_for_creatures(world, player, scene):
    give_pals(player, "sprout", "ember")
    player.teleport("sandbox", [90, 0, 90])
    world.spawn("sandbox", "container", "small_box", [88, 0, 90])
    world.spawn("sandbox", "node", "tree", [90, 0, 84])
    play_scene(world, player, scene)


def test_the_typed_calls_for_raising_and_trading_creatures(world, player):
    grant_pal(player, "sprout", level=5, sex="female")
    grant_pal(player, "ember", sex="male")
    player.grant("berry", 13)
    player.grant("wood", 1)
    for each in player, world.new_player(f"friend of {player.device_id}"):
        each.teleport("sandbox", [90, 0, -90])
    world.spawn("sandbox", "station", "nest", [90, 0, -88])
    hardy = {"sex": "male", "traits": [{"trait": "hardy"}]}
    world.spawn("sandbox", "creature", "fleece", [70, 0, -90], **hardy)
    play_scene(world, player, "raising")
    play_scene(world, player, "trading")


def test_the_typed_calls_for_building(world, player):
    player.grant("wood", 4)
    player.teleport("sandbox", [0, 0, 60])
    play_scene(world, player, "building")


@pytest.mark.parametrize("scene", ["worlds", "identities", "groups"])
def test_the_typed_calls_for_accounts_worlds_and_groups(world, player, scene):
    play_scene(world, player, scene)


def message_names(kind):
    rows = (ROOT / f"schemas/messages/{kind.lower()}s.h").read_text()
    return dict(re.findall(rf'{kind}\(\d+, (\w+), "(\w+)"', rows))


def test_the_header_covers_every_command_event_and_route():
    sources = "".join(path.read_text() for path in (ROOT / "client/src").glob("*.c"))
    commands = message_names("COMMAND")
    assert [name for name in commands if not re.search(rf"\bCOMMAND_{name}\b", sources)] == []
    described = REFERENCE.read_text().partition("## Views")[0] + CLIENT_PAGE.read_text()
    assert [name for name in message_names("EVENT").values() if f"`{name}`" not in described] == []

    paths = openapi_document()["paths"]
    routes = {path for path in paths if path.startswith("/v1/")}
    sent_as_commands = {"/v1/me/pals/select"}
    table = "".join(each.read_text() for each in (ROOT / "schemas/messages/routes").glob("*.h"))
    rows = {row.split('"')[0]: row for row in re.split(r'\{"[A-Z]+", "', table)}
    by_name = {route for route in routes if ".sdk_name" in rows[route]}
    unused = {route for route in routes - by_name if f'"{route.split("{")[0]}"' not in sources}
    assert unused == sent_as_commands | {"/v1/content"}  # which it takes in parts
