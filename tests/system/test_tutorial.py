"""Follows the tutorial, with the commands and the files taken from the page."""

import json
import os
import shlex

from harness.manual import blocks
from harness.paths import BIN, BUILD, ROOT
from harness.sdk import SANITIZED, attempt

TUTORIAL = ROOT / "docs/making/tutorial.md"
C_FLAGS = "-Wall -Wextra -Werror" + " -fsanitize=address,undefined" * SANITIZED


def shell(commands, folder, **variables):
    """Runs them as if the build were installed."""
    setup = f'cd {shlex.quote(str(folder))}; cc() {{ command cc {C_FLAGS} "$@"; }}'
    return attempt(
        *("bash", "-e", "-o", "pipefail", "-c", f"{setup}\n{commands}"),
        PATH=f"{BIN}:{os.environ['PATH']}",
        CPATH=ROOT / "client/include",
        LIBRARY_PATH=BUILD / "client",
        LD_LIBRARY_PATH=BUILD / "client",
        **variables,
    )


def test_a_studio_makes_its_own_game_and_client(tmp_path, start_world):
    new, up, reload, play, create, client = [text for _, text in blocks(TUTORIAL, "sh")]
    assert shell(new, tmp_path).returncode == 0
    paddock, verb, *words = shlex.split(up)
    flags = dict(zip(words[::2], words[1::2]))
    assert (paddock, verb, set(flags)) == ("paddock", "up", {"--data", "--content"})
    world = start_world("--content", tmp_path / flags["--content"])
    (tmp_path / flags["--data"]).symlink_to(world.data)

    def run(commands):
        commands = commands.replace("http://127.0.0.1:7480", world.url)
        done = shell(commands, tmp_path, PADDOCK_PORT=str(world.port), PADDOCK_URL=world.url)
        assert done.returncode == 0, done.stdout
        return done.stdout

    for [name], text in blocks(TUTORIAL, "json", "jsonl", "lua", "c"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    run(reload)

    answers = [line for line in map(json.loads, run(play).splitlines()) if "done" in line]
    assert [answer["ok"] for answer in answers] == [True] * 6, answers
    seen = {entity["kind"]: entity for entity in answers[-1]["entities"]}
    assert len(world.admin.get("/admin/v1/zones/start/structures").ok()["structures"]) == 1
    assert [each["effect"] for each in seen["player"]["effects"]] == ["haste"]
    assert world.new_player("my-first-device-id").bag() == {"coin": 13}

    valley = json.loads(run(create))
    [(_, printed)] = blocks(TUTORIAL, "text")
    assert run(client.replace("INVITE", valley["invite"])) == printed
    friend = world.new_player("my-friends-device-id")
    there = friend.as_player(friend.get(f"/v1/worlds/{valley['id']}").ok()["player_id"])
    assert (friend.bag(), there.bag()) == ({}, {"coin": 15, "tonic": 1})
    world.assert_audit_clean()


def test_a_new_pack_names_schemas_that_it_has_and_overwrites_nothing(tmp_path):
    assert shell("paddock content new packs/mine", tmp_path).returncode == 0
    pack = tmp_path / "packs" / "mine"
    for file in (pack / "rules.json", pack / "maps" / "meadow.json"):
        assert (file.parent / json.loads(file.read_text())["$schema"]).is_file()
    hints = json.loads((pack / ".vscode" / "settings.json").read_text())["json.schemas"]
    assert {"fileMatch": ["/items.json"], "url": "./schemas/items.schema.json"} in hints
    assert all((pack / hint["url"]).is_file() for hint in hints)

    (pack / "items.json").write_text("mine")
    again = shell("paddock content new packs/mine", tmp_path)
    assert again.returncode == 1 and "has files in it" in again.stdout
    assert (pack / "items.json").read_text() == "mine"
