"""A new account plays the default pack from its first quest to its last.

This is the longest test, so its file is named to start first and run beside the others."""

import time
from collections import Counter

from harness.adventurer import Adventurer
from harness.pack import Pack
from harness.waiting import wait_until


def test_a_bot_plays_every_quest_and_the_dungeon_with_player_actions_alone(start_world, tmp_path):
    pack = Pack(tmp_path)
    pack.make_creatures_plain()
    world = start_world("--content", pack.folder)
    player = world.new_player()
    with player.play() as play:
        bot = Adventurer(player, play)
        quests = bot.pack["quests"]
        assert player.bag() == {} and player.get("/v1/me/quests").ok()["quests"] == []
        began = time.monotonic()
        for quest in quests:
            bot.complete(quest)
            print(f"{time.monotonic() - began:5.0f} s  {quest['key']}", *bot.setbacks, sep="\n    ")
            bot.setbacks.clear()
            reward = quest["reward"]["items"][0]["item"]
            wait_until(lambda item=reward: item in str(player.inventory()), "the reward")
        play.do("claim_tier", species="sprout", tier=1)
        assert [site["mode"] for site in play.seen(type="lookout")] == [2]

        bot.do_at_peace("fast_travel", stone=player.get("/v1/me/map").ok()["stones"][0]["key"])
        bot.visit("keeper")
        bot.enter_dungeon()
        refusal = play.attempt("fast_travel", stone="camp_stone")["code"]
        assert refusal == "off_the_map", "MAP-3: no fast travel leaves a dungeon"

    kinds = {o["kind"] for quest in quests for step in quest["steps"] for o in step["objectives"]}
    assert len(quests) >= 8 and len(kinds) == 9 and len(bot.pack["recipes"]) >= 12
    log = player.get("/v1/me/quests").ok()["quests"]
    assert Counter(each["state"] for each in log) == {"completed": len(quests)}
    succeeded = {line["done"] for line in play.lines if line.get("ok")}
    assert {"harvest", "craft", "capture", "summon", "fast_travel", "build"} <= succeeded
    assert not world.sql("SELECT 1 FROM inventory.ledger WHERE from_holder = 'source:admin'")
    world.assert_audit_clean()
