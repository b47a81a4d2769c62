"""Building as a client sees it: through `paddock play`, and by the letter of the protocol."""

import pytest
from harness.raw_client import RawClient
from harness.spec_client import SpecClient
from harness.waiting import wait_until

HUT = [
    ("wood_wall", [0, 0, 0], "north"),
    ("wood_window", [0, 0, 0], "east"),
    ("wood_wall", [0, 0, 0], "west"),
    ("wood_doorway", [0, 0, 0], "south"),
    ("wood_door", [0, 0, 0], "south"),
    ("wood_roof", [0, 1, 0], "north"),
]


def arrive(world, x, z, **items):
    player = world.new_player()
    for item, count in items.items():
        player.grant(item, count)
    player.teleport("sandbox", [x, 0, z])
    return player


def pieces(play):
    return {each.pop("id"): each for each in play.seen(kind="piece")}


def test_a_hut_is_used_and_is_there_after_a_restart_and_for_a_second_client(start_world):
    world = start_world()
    owner, guest = arrive(world, 0, -3.5, wood=30, stone=1), arrive(world, 2.5, -3.5)
    with owner.play() as play:
        first = play.do("build", piece="wood_foundation", position=[0, 0, 0])
        built = [
            play.do("build", piece=piece, structure=first["structure"], cell=cell, side=side)
            for piece, cell, side in HUT
        ]
        assert [each["support"] for each in (first, *built)] == [100, 90, 90, 90, 90, 90, 80]
        chest = play.do("build", piece="chest", position=[0.7, 0.2, 0.8])["id"]
        bench = play.do("build", piece="workbench", position=[-3, 0, -4])["id"]

        play.do("walk", target="wood_door")
        assert play.do("prompt", target="wood_door")["action"] == "open"
        play.do("interact", target="wood_door")
        play.do("walk", to=[0, -0.5])
        assert play.do("prompt", target="chest")["target"] == chest
        play.do("interact", target="chest")
        play.do("deposit", index=0, count=3)
        play.do("close_container")
        assert play.attempt("demolish", target="chest")["code"] == "entity_in_use"
        assert play.attempt("demolish", target="wood_doorway")["code"] == "would_collapse"
        play.do("attack", target="wood_window")
        play.do("set_access", target="wood_door", access="everyone")
        play.do("walk", to=[0, -3])
        play.do("walk", target=bench)
        assert play.do("prompt", target=bench)["action"] == "craft"
        play.do("interact", target=bench)
        play.do("craft", station=bench, recipe="sphere")
        before = pieces(play)

    by_type = {each["type"]: each for each in before.values()}
    assert len(before) == 9 and by_type["wood_door"]["open"] and by_type["workbench"]["mode"] == 1
    assert by_type["wood_window"]["hp"] < 200 == by_type["wood_wall"]["hp"]
    assert world.stop() == 0
    world.start()
    with guest.play() as visit, owner.play() as play:
        play.do("walk", to=[0, -3])
        wait_until(lambda: pieces(play) == before, "the same hut")
        shut_out = {id: each | {"has_access": False} for id, each in before.items()}
        wait_until(lambda: pieces(visit) == shut_out, "the guest to see it too")
        assert "action" not in visit.do("prompt", target=bench)
        visit.do("walk", to=[0.8, -2.6])
        assert visit.do("prompt", target="wood_door")["action"] == "shut"
        visit.do("interact", target="wood_door")
        play.do("repair", target="wood_window")
        play.do("demolish", target="wood_roof")
        wait_until(lambda: len(pieces(visit)) == len(before) - 1, "the guest to see the roof go")
        seen = {each["type"]: each for each in pieces(visit).values()}
    assert "wood_roof" not in seen and "open" not in seen["wood_door"]
    assert seen["wood_window"]["hp"] == 200
    world.assert_audit_clean()


@pytest.fixture(scope="module")
def world(start_module_world):
    return start_module_world()


def verdict_of(play, **order):
    """Builds it, and fails unless the preview has foretold the answer."""
    preview, done = play.do("preview", **order), play.attempt("build", **order)
    assert preview["verdict"] == done.get("code", ""), order
    if done["ok"]:
        [piece] = play.seen(id=done["id"])
        assert preview["position"] == piece["position"], order
        assert preview["support"] == done["support"] == piece["support"], order
    return preview["verdict"]


def test_build_4_the_preview_foretells_the_servers_answers(world):
    owner, other = arrive(world, -4, 0, wood=26, stone=2), arrive(world, 0, -9, wood=20)
    world.spawn("sandbox", "node", "rock", [-9, 0, 0])
    group = owner.post("/v1/groups", {"name": "Masons"}).ok()["id"]
    owner.post(f"/v1/groups/{group}/invite", {"player_id": other.id}).ok()
    with owner.play() as play, other.play() as visit:

        def on(piece, x, level, z, side="north", by=play):
            order = {"piece": piece, "cell": [x, level, z], "side": side}
            return verdict_of(by, structure=structure, **order)

        assert verdict_of(play, piece="stone_foundation", position=[0, 5, 0], yaw_degrees=30) == ""
        [foundation] = play.seen(kind="piece")
        structure = foundation["structure"]
        assert [on("wood_wall", 0, 0, 0), on("wood_window", 0, 0, 1, "south")] == ["", "slot_taken"]
        assert [on("wood_floor", x, 1, 0) for x in range(0, -5, -1)] == [
            "",
            "",
            "",
            "",
            "unsupported",
        ]
        assert [on("wood_door", 0, 0, 0), on("wood_wall", 0, -1, 0)] == ["unsupported"] * 2
        assert on("stone_stairs", 0, 0, 0) == "not_enough_items"
        assert on("wood_foundation", 9, 0, 0) == "out_of_reach"
        assert verdict_of(play, piece="chest", position=[0.3, 3, 0.2], yaw_degrees=-200) == ""
        for place in ([-9, 0, 0], [0, 0, -9], [1, 0, 1]):  # a rock, a player, a structure
            assert verdict_of(play, piece="wood_foundation", position=place) == "obstructed"
        assert verdict_of(play, piece="wood_roof", position=[5, 0, 5]) == "unsupported"
        assert verdict_of(play, piece="tent", position=[5, 0, 5]) == "unknown_type"
        assert verdict_of(play, piece="wood_wall", structure="99999") == "no_such_structure"

        assert on("wood_wall", 0, 0, 0, "east", by=visit) == "no_access"
        assert verdict_of(visit, piece="chest", position=[3, 0, -9]) == "no_access"
        other.post(f"/v1/groups/{group}/join", {}).ok()
        wait_until(lambda: visit.seen(id=foundation["id"], has_access=True), "the group's access")
        assert on("wood_wall", 0, 0, 0, "east", by=visit) == ""
        play.do("set_access", target="stone_foundation", access="owner")
        wait_until(lambda: visit.seen(id=foundation["id"], has_access=False), "its end")
        assert on("wood_wall", 0, 0, 0, "west", by=visit) == "no_access"


def test_a_client_that_follows_the_specification_builds_and_holds_pieces(world):
    player = arrive(world, 70, 70, wood=10)
    with RawClient(player.post("/v1/join").ok()) as session:
        client = SpecClient(session.connect())
        client.wait_for_join()

        def do(command, **values):
            done = client.wait_for_done(client.link.queue_command(command, **values))
            assert done["code"] == "", done
            return done

        def held(id):
            return client.play_until(lambda link: link.pieces.get(id - 2**31))

        first = do("build", piece="wood_foundation", position=(75, 0, 70))
        wall = do("build", piece="wood_wall", structure=first["structure"], cell=(0, 0, 0), side=3)
        chest = do("build", piece="chest", position=(75.5, 0.2, 70.25))
        assert held(wall["id"])["structure"]["owner"] == int(player.id)
        assert [held(wall["id"])[name] for name in ("type", "cell", "side")] == [4, [-1, 0, 0], 1]
        assert held(chest["id"])["place"] == pytest.approx([75.5, 0.2, 70.25, 0])
        do("demolish", target=first["id"], force=True)
        gone = {each["id"] - 2**31 for each in (first, wall, chest)}
        client.play_until(lambda link: not gone & link.pieces.keys())
    assert player.bag()["wood"] == 10
