"""Bosses, over the network."""

from harness.waiting import wait_until


def armed(world, position):
    """With armour enough to outlast a fight in which a stalled client dodges nothing."""
    player = world.new_player()
    for item in ("iron_maul", "iron_helm", "padded_vest", "plank_shield", "jade_amulet"):
        player.grant(item, 1)
    player.grant("sphere", 5)
    player.teleport("sandbox", position)
    return player


# BOSS-1, NET-2
def test_boss_1_and_net_2_two_bots_beat_a_boss_whose_marks_a_late_joiner_sees(world):
    boss = world.spawn("sandbox", "creature", "barrowhorn", [-70, 0, 70], hp=950)
    first, second = armed(world, [-70, 0, 62]), armed(world, [-76, 0, 70])
    with first.play() as ann:
        ann.wait_to_see(kind="mark")
        with second.play() as ben:
            assert ben.wait_to_see(id=boss)[0]["boss"]["stage"] == "fighting"
            mark = ben.wait_to_see(kind="mark")[0]["mark"]
            assert mark["caster"] == boss
            for bot in ann, ben:
                bot.send("fight", target=boss)
            assert ann.next_done()["ok"] and ben.next_done()["ok"]

    def kills():
        entries = [e for bot in (first, second) for e in bot.get("/v1/me/dex").ok()["entries"]]
        return sum(e["kills"] for e in entries if e.get("species") == "barrowhorn")

    wait_until(kills, "the kill to be credited")


# CAP-1
def test_cap_1_a_bot_captures_a_boss_while_it_rests(world):
    boss = world.spawn("sandbox", "creature", "barrowhorn", [-70, 0, -70], hp=250)
    player = armed(world, [-70, 0, -62])
    with player.play() as hero:
        assert "capture_chance" not in hero.wait_to_see(id=boss)[0]
        assert hero.do("subdue", target=boss)["caught"]
    assert [pal["species"] for pal in player.get("/v1/me/pals").ok()["pals"]] == ["barrowhorn"]
