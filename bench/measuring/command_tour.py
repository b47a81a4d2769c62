"""One use that succeeds of every UDP command, through `paddock play`.

A command's time is until its `done`, so it includes any hold, wind-up or reveal.
"""

from collections.abc import Iterator

from harness.pack import Pack
from harness.pals import grant_pal
from harness.play import Play
from harness.player import Player
from harness.waiting import wait_until

Timed = Iterator[tuple[str, float]]
DEADLY_PLACE = [-50, 0, -50]


def add_kill_zone(pack: Pack) -> None:
    """The tour needs one, to respawn."""
    pack.set("maps/sandbox", "kill_zones", [{"position": DEADLY_PLACE, "size": [4, 4, 4]}])


def timed(play: Play, command: str, **arguments: object) -> tuple[str, float]:
    """The verbs of `paddock play` have the commands' names."""
    return command, play.time(command, **arguments)


def spawn_in_view(player: Player, play: Play, kind: str, key: str, x: float, z: float) -> str:
    """Returns its id."""
    entity: str = player.world.spawn("sandbox", kind, key, [x, 0, z])
    wait_until(lambda: play.seen(id=entity), f"the {key} to be seen")
    return entity


def use_the_camp(player: Player, play: Play) -> Timed:
    """Quests and travel stones are on the meadow."""
    play.do("walk", target="warden")
    quest = f"/admin/v1/players/{player.id}/quests"
    yield timed(play, "accept_quest", quest="first_catch")
    player.world.admin.post(quest, {"quest": "first_catch", "state": "ready"}).ok()
    yield timed(play, "turn_in_quest", quest="first_catch")
    play.do("walk", target="camp_stone")
    yield timed(play, "interact", target="camp_stone")
    yield timed(play, "fast_travel", stone="camp_stone")


def use_fixtures(player: Player, play: Play) -> Timed:
    """The first stack of the bag is a berry, and the next is wood."""
    yield timed(play, "use_item", index=0)
    bench = spawn_in_view(player, play, "station", "workbench", -2, 0)
    box = spawn_in_view(player, play, "container", "small_box", 0, 1.5)
    play.do("interact", target=bench)
    yield timed(play, "close_menu")
    play.do("interact", target=bench)
    yield timed(play, "craft", station=bench, recipe="sphere")
    yield timed(play, "cancel_job", station=bench)
    yield "release", play.time("interact", "interrupted", target=box, seconds=0.1)
    play.do("interact", target=box)
    yield timed(play, "deposit", index=0, count=4)
    yield timed(play, "arrange_container", how="split", count=1, **{"from": 0})
    yield timed(play, "withdraw", index=0, count=1)
    yield timed(play, "close_container")
    yield timed(play, "summon")
    spawn_in_view(player, play, "node", "tree", -4, 5)
    yield timed(play, "order_work", item="wood", store=box)
    yield timed(play, "stop_work")
    yield timed(play, "select_pal", step=1)
    play.do("summon")
    wait_until(lambda: play.seen(type="ember"), "the second partner")
    yield timed(play, "partner_skill", held=True)
    play.do("partner_skill", held=False)
    play.do("summon")
    yield timed(play, "drop", index=0, count=1)
    yield timed(play, "command", name="claim_gift")
    yield timed(play, "say", channel="world", text="Hello")


def use_building(play: Play) -> Timed:
    """Leaves nothing standing."""
    yield timed(play, "build", piece="chest", position=[1.2, 0, 0])
    chest = play.seen(kind="piece", type="chest", has_access=True)[0]["id"]
    yield timed(play, "set_access", target=chest, access="everyone")
    play.do("attack", target=chest)
    yield timed(play, "repair", target=chest)
    yield timed(play, "demolish", target=chest)


def raise_and_trade(player: Player, play: Play) -> Timed:
    """Takes 13 berries, and leaves the party as it was."""
    player.grant("berry", 13)
    mother = grant_pal(player, "sprout", level=5, sex="female")["id"]
    father = grant_pal(player, "sprout", sex="male")["id"]
    nest = spawn_in_view(player, play, "station", "nest", 2, -1.5)
    yield timed(play, "breed", station=nest, mother=mother, father=father)
    yield timed(play, "evolve", pal=mother)
    friend = player.world.new_player()
    friend.teleport("sandbox", [-3, 0, -3])
    with friend.play() as other:
        yield timed(play, "trade", target=other.joined["entity"])
        yield timed(play, "trade_cancel")
        play.open_trade(other)
        yield timed(play, "trade_offer", pals=[{"pal": mother}, {"pal": father}])
        other.do("trade_accept", revision=2)
        yield timed(play, "trade_accept", revision=2)
        play.wait_for_event("trade", state="completed")


def use_hands(player: Player, play: Play) -> Timed:
    """Ends with a death."""
    mug = spawn_in_view(player, play, "prop", "mug", 1, 0)
    yield timed(play, "take", target=mug)
    yield timed(play, "put_down")
    play.do("take", target=mug)
    yield timed(play, "throw", at=[6, 0, -6])
    yield timed(play, "switch_weapon", step=1)
    rock = spawn_in_view(player, play, "node", "rock", 0, -1.5)
    yield timed(play, "attack", target=rock)
    yield timed(play, "use_skill", name="punch", target=rock)
    sprout = spawn_in_view(player, play, "creature", "sprout", 4, 0)
    yield timed(play, "throw_sphere", target=sprout)
    player.teleport("sandbox", DEADLY_PLACE)
    wait_until(lambda: play.seen(player_id=player.id, dead=True), "death")
    yield timed(play, "respawn")


def play_every_command(player: Player) -> Timed:
    """Each command's name, with its seconds."""
    for item, count in {"berry": 1, "wood": 20, "stone": 5, "sphere": 5}.items():
        player.grant(item, count)
    for species in ("sprout", "ember"):
        grant_pal(player, species)
    with player.play() as play:
        yield from use_the_camp(player, play)
        player.teleport("sandbox", [0, 0, 0])
        play.wait_for_event("joined", zone="sandbox")
        yield from use_building(play)
        yield from use_fixtures(player, play)
        yield from raise_and_trade(player, play)
        yield from use_hands(player, play)
