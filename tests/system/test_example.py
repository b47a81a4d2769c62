"""The playable example, briefly. `scripts/check example` plays it at length."""

import re
import subprocess

import pytest
from harness.example import PROGRAM, Example
from harness.programs import environment
from harness.waiting import wait_until

SKY = (0xB2, 0xD6, 0xEE)
NIGHT_SKY = (0x10, 0x18, 0x34)
HUNGER_BAR = (0xC0, 0x7C, 0x28)
SUNLIT_GRASS = (124, 176, 78)


def test_it_joins_draws_and_walks_as_the_guest_that_it_keeps(world, tmp_path):
    def start():
        return Example(tmp_path, "--url", world.url, size=(640, 400), fps=2)

    with start():
        kept = (tmp_path / "paddock/example/device-id").read_text()
    player_id = world.api.post("/v1/sessions/device", {"device_id": kept}).ok()["player_id"]
    wait_until(lambda: not world.entities("meadow", player_id=player_id), "it to leave")

    def position():
        return wait_until(lambda: world.entities("meadow", player_id=player_id))[0]["position"]

    world.admin.post("/admin/v1/clock", {"hour": 8}).ok()
    with start() as game:
        assert game.share(SKY) > 0.02 and game.share(SUNLIT_GRASS) > 0.1
        assert game.share(HUNGER_BAR, tolerance=0) > 0.001
        world.admin.post("/admin/v1/clock", {"hour": 21}).ok()
        wait_until(lambda: game.share(NIGHT_SKY, tolerance=2) > 0.02, "night to fall")

        before = position()
        with game.holding("s"):
            wait_until(lambda: position()[2] < before[2] - 1, "the character to back away")

        game.xdotool("key", "q")
        game.wait_for_line("The bag does not hold enough.")


def test_it_makes_a_world_and_chats_there_with_a_friend(world, tmp_path):
    friend = world.new_player()
    with Example(tmp_path, "--url", world.url, size=(640, 400), fps=2, joins=False) as game:
        game.type_line("Fern Hollow", "Down", "Return")
        game.wait_for_line("Joined")
        game.wait_for_hud()
        invite = re.search("the invite (.+)", game.log())[1]
        joined = friend.post("/v1/worlds/join", {"invite": invite}).ok()
        assert joined["name"] == "Fern Hollow"
        world.admin.post(f"/admin/v1/clock?world={joined['id']}", {"hour": 12}).ok()
        with friend.play("--player", joined["player_id"]) as play:
            play.do("say", channel="near", text="100%s <b>sure</b>")
            game.wait_for_line(": 100%s <b>sure</b>")
            game.type_line("welcome", "Return", "Tab")
            play.wait_for_event("chat", channel="world", text="welcome")


@pytest.mark.parametrize("arguments", [["--fps", "0"], ["--width", "wide"], ["--what"], ["extra"]])
def test_a_bad_option_gets_the_usage(arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, env=environment())
    assert result.returncode == 2 and b"usage:" in result.stderr
