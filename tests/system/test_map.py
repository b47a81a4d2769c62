"""Fog, regions, travel stones and the quest routes, as a client meets them."""

import math

from harness.waiting import wait_until

CAMP_ARRIVAL = [11.5, 0, 5]


def atlas(player):
    """GET /v1/me/map."""
    return player.get("/v1/me/map").ok()


def fog_cells(player):
    """The (row, column) of each cell of the meadow that they have seen."""
    fogs = [each["fog"] for each in atlas(player)["maps"] if each["map"] == "meadow"]
    bits = int.from_bytes(bytes.fromhex("".join(fogs)), "little")
    return {divmod(cell, 64) for cell in range(64 * 64) if bits >> cell & 1}


def cells_around(x, z):
    """Those centred within 40 m, on a map of 400 m."""
    centre = [(line + 0.5) * 400 / 64 for line in range(64)]
    return {
        (row, column)
        for row in range(64)
        for column in range(64)
        if math.dist((200 - centre[row], centre[column] - 200), (x, z)) <= 40
    }


# MAP-1, MAP-2
def test_map_1_and_2_fog_and_regions_add_up_over_sessions(player):
    assert atlas(player) == {"maps": [], "regions": [], "stones": []}
    expected = set()
    for x, z, region in [(-1, -2, "camp"), (-15, -56, "barrow_field")]:
        player.teleport("meadow", [x, 0, z])
        expected |= cells_around(x, z)
        with player.play() as play:
            play.wait_for_event("discovered", kind="region", key=region)
            assert region in [each["key"] for each in atlas(player)["regions"]]
            wait_until(lambda: fog_cells(player) == expected, "the fog to be saved")
    assert atlas(player)["maps"][0]["revealed"] == len(expected)


# MAP-3
def test_map_3_only_who_activated_a_stone_travels_to_it(world, player):
    with world.new_player().play() as stranger, player.play() as play:
        play.do("walk", to=[12, 5])
        play.do("interact", target="camp_stone")
        play.do("interact", target="camp_stone")
        assert len(play.events("discovered", key="camp_stone")) == 1
        assert [each["key"] for each in play.do("fetch", name="map")["stones"]] == ["camp_stone"]
        assert stranger.attempt("fast_travel", stone="camp_stone")["code"] == "stone_not_activated"
        assert play.attempt("fast_travel", stone="pebble")["code"] == "unknown_stone"

        play.do("walk", to=[16, 8])
        play.do("fast_travel", stone="camp_stone")
        assert math.dist(play.do("look")["position"], CAMP_ARRIVAL) < 0.1
        assert len(play.events("joined")) == 1

        player.teleport("sandbox", [-95, 0, 95])
        play.wait_for_event("joined", zone="sandbox")
        play.do("fast_travel", stone="camp_stone")
        arrival = play.wait_for_event("joined", count=2, zone="meadow")
        assert math.dist(arrival["position"], CAMP_ARRIVAL) < 0.1


# QST-8
def test_qst_8_a_giver_speaks_to_the_state_of_its_quest(player):
    lines = player.get("/v1/content").ok()["quests"][0]["dialogue"]
    with player.play() as play:

        def says():
            play.do("interact", target="warden")
            return play.events("offers")[-1]["says"]

        play.do("walk", target="warden")
        assert says() == lines["offer"]
        play.do("accept_quest", quest="first_catch")
        assert says() == lines["reminder"]
        play.do("track_quest", quest="first_catch", tracked=False)
        assert not play.do("fetch", name="quests")["quests"][0]["tracked"]
        play.do("abandon_quest", quest="first_catch")
        assert says() == lines["offer"]
        assert play.attempt("claim_tier", species="sprout", tier=0)["code"] == "tier_not_ready"


# DEX-2
def test_dex_2_clients_are_not_given_descriptions_with_the_pack(player):
    assert not any("description" in each for each in player.get("/v1/content").ok()["species"])
