"""Follows docs/making/tutorial.md, with the commands and the JSON taken from the page."""

import json
import os
import re
import shlex
import subprocess

from harness.paths import BIN, CONTENT
from harness.programs import environment
from harness.waiting import wait_until

GUIDE = (CONTENT.parent / "docs/making/tutorial.md").read_text()


def blocks(language):
    """Each block's text, after the words that follow the language on its fence."""
    found = re.findall(rf"^```{language}( .*)?\n((?:.*\n)*?)```", GUIDE, re.MULTILINE)
    return [(words.split(), text) for words, text in found]


def run(command, folder, **variables):
    variables["PATH"] = f"{BIN}:{os.environ['PATH']}"
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=environment(**variables),
        capture_output=True,
        text=True,
    )


def insert(pack, file, path, row):
    """At the front, which moves every other row."""
    rows = document = json.loads((pack / f"{file}.json").read_text())
    for step in path:
        rows = rows[step] if isinstance(rows, dict) else next(r for r in rows if r["key"] == step)
    rows.insert(0, row)
    (pack / f"{file}.json").write_text(json.dumps(document))


def test_a_studio_adds_content_reloads_and_plays_it(tmp_path, start_world):
    new, up, *reload = [line for _, text in blocks("sh") for line in text.splitlines()]
    assert run(new, tmp_path).returncode == 0
    paddock, verb, *words = shlex.split(up)
    flags = dict(zip(words[::2], words[1::2]))
    assert (paddock, verb) == ("paddock", "up")
    folder = flags["--content"]
    world = start_world("--content", tmp_path / folder)
    (tmp_path / flags["--data"]).symlink_to(world.data)
    player = world.new_player()

    with player.play() as play:
        for (file, *path), text in blocks("json"):
            insert(tmp_path / folder, file, path, json.loads(text))
        for command in reload:
            done = run(command, tmp_path, PADDOCK_PORT=str(world.port))
            assert done.returncode == 0, done.stderr
        assert f"reloaded: pack {play.wait_for_event('content')['hash']}" in done.stdout
        wait_until(lambda: play.seen(type="clay_pot"), "the pot to appear")

        for line in blocks("jsonl")[0][1].splitlines():
            command = json.loads(line)
            play.do(command.pop("do"), **command)
        assert len(play.events("joined")) == 1 and not play.events("disconnected")
        assert play.events("break", type="clay_pot")

    wait_until(lambda: player.bag()["sphere"] == 4, "the quest's reward")
    assert player.inventory()["equipment"]["weapon_1"]["item"] == "oak_bat"
    assert player.get("/v1/me").ok()["score"] == 75
    kills = {each["species"]: each["kills"] for each in player.get("/v1/me/dex").ok()["entries"]}
    assert kills["mossling"] == 1
    world.assert_audit_clean()


def test_the_guide_leaves_the_readmes_world_alone_and_sets_up_both_terminals():
    assert "paddock-data" not in GUIDE and "paddock up --data " in GUIDE
    assert ["export PATH=" in part for part in GUIDE.split("another terminal")] == [True, True]


def test_a_new_pack_names_schemas_that_it_has_and_overwrites_nothing(tmp_path):
    assert run("paddock content new packs/mine", tmp_path).returncode == 0
    pack = tmp_path / "packs" / "mine"
    for file in (pack / "rules.json", pack / "maps" / "meadow.json"):
        assert (file.parent / json.loads(file.read_text())["$schema"]).is_file()
    hints = json.loads((pack / ".vscode" / "settings.json").read_text())["json.schemas"]
    assert {"fileMatch": ["/items.json"], "url": "./schemas/items.schema.json"} in hints
    assert all((pack / hint["url"]).is_file() for hint in hints)

    (pack / "items.json").write_text("mine")
    again = run("paddock content new packs/mine", tmp_path)
    assert again.returncode == 1 and "has files in it" in again.stderr
    assert (pack / "items.json").read_text() == "mine"
