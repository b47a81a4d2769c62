"""Plays the example as a person would. The admin API only moves the player between scenes and sets
the stage. The camera starts facing +Z, so each scene begins just short of its subject in Z."""

import math
import subprocess
import time

import pytest
from harness.example import Example
from harness.pals import give_pals, party_ids
from harness.paths import BUILD, ROOT
from harness.waiting import wait_until

SCREENSHOTS = BUILD / "screenshots"
GOLD = (0xFF, 0xD2, 0x5A)
GREEN = (0x74, 0xD8, 0x68)
SKY = (0xB2, 0xD6, 0xEE)
BURN = (0xE8, 0x60, 0x2C)
EFFECT_ICONS = (14, 340, 44, 410)
MENU_TITLE = (285, 70, 380, 96)
SCORE = (400, 14, 425, 44)  # where the text reaches once the number has grown
HOLD_RING = (336, 470, 380, 514)
PIXELS_PER_RADIAN = 1 / 0.003


class Tour:
    """One player at the keys."""

    def __init__(self, game, guest):
        self.game = game
        self.player = guest
        self.world = guest.world
        self.zone = "meadow"

    def me(self):
        return wait_until(lambda: self.world.entities(self.zone, player_id=self.player.id))[0]

    def frames(self, count=3):
        """Lets what the server has done reach the screen."""
        time.sleep(count / 10)

    def go(self, x, z, zone="meadow"):
        self.zone = zone
        joins = self.game.log().count("Joined")
        self.player.teleport(zone, [x, 0, z])
        wait_until(lambda: self.game.log().count("Joined") > joins, "the teleport")
        self.frames(8)
        self.game.wait_for_hud()

    def turn(self, radians, down=0):
        pixels = round(-radians * PIXELS_PER_RADIAN), round(down * PIXELS_PER_RADIAN)
        self.game.xdotool("mousemove_relative", "--", *pixels)
        self.frames()

    def shoot(self, name):
        SCREENSHOTS.mkdir(exist_ok=True)
        self.game.picture().quantize(256, dither=0).save(SCREENSHOTS / f"{name}.png", optimize=True)

    def press(self, *keys):
        for key in keys:
            self.game.xdotool("key", key)
            self.frames()

    def wait_for_menu(self, is_open=True):
        wait_until(lambda: (self.game.share(GOLD, MENU_TITLE) > 0.005) == is_open, "the menu")

    def set_hour(self, hour):
        self.world.admin.post("/admin/v1/clock", {"hour": hour}).ok()
        self.frames(6)

    def character(self, entity):
        return f"/admin/v1/zones/{self.zone}/characters/{entity}"

    def afflict(self, entity, *effects):
        for effect in effects:
            self.world.admin.post(f"{self.character(entity)}/effects", {"effect": effect}).ok()

    def quest(self, key):
        log = self.player.get("/v1/me/quests").ok()["quests"]
        return next((each for each in log if each["quest"] == key), {})

    def talk_to_warden(self, quest, state):
        self.go(0, 2.5)
        self.press("e")
        self.wait_for_menu()
        self.shoot("giver")
        self.press("Return")
        wait_until(lambda: self.quest(quest).get("state") == state, f"{quest} to be {state}")

    def harvest(self, x, z, item, count):
        def drops():
            return self.world.entities(self.zone, kind="item", type=item)

        while self.player.bag()[item] < count:
            self.go(x, z - 1.4)
            with self.game.holding(1):
                wait_until(lambda: drops() or self.player.bag()[item] >= count, item, timeout=180)
                self.shoot("harvest")
            for drop in drops():
                self.go(*drop["position"][::2])


@pytest.fixture
def tour(world, player, tmp_path):  # noqa: F811
    world.admin.post("/admin/v1/clock", {"hour": 10}).ok()
    with Example(tmp_path, "--url", world.url, "--device", player.device_id) as game:
        yield Tour(game, player)
        print(game.log())


def craft_a_sphere(tour):
    game = tour.game
    tour.go(5, 1)
    with game.holding("e"):
        wait_until(lambda: game.share(GOLD, HOLD_RING) > 0.05, "the hold's ring to fill")
        tour.shoot("hold")
        tour.wait_for_menu()
    tour.shoot("station")
    tour.press("Return")
    tour.wait_for_menu(False)

    def hold_once():
        with game.holding("e"):
            tour.frames(12)
            tour.shoot("work")
            tour.frames(12)
        return tour.player.bag()["sphere"]

    wait_until(hold_once, "the sphere")


def catch_a_sprout(tour):
    game = tour.game
    tour.player.grant("sphere", 10)
    tour.go(0, -1)
    tour.world.spawn("meadow", "creature", "sprout", [-2, 0, 4], hp=25)
    tour.frames(5)

    def throw():
        with game.holding("q"):
            tour.frames(4)
            tour.shoot("aim")
        for _ in range(40):
            tour.frames(1)
            if game.share(GREEN, (260, 60, 670, 330)) > 0.005:
                tour.shoot("reveal")
                return True

    wait_until(throw, "a catch")
    game.wait_for_line("Sprout joins your party")


def test_the_first_quest(tour):
    tour.shoot("start")
    tour.talk_to_warden("first_catch", "active")
    tour.press("h")
    tour.harvest(-6, 2, "wood", 2)
    tour.harvest(6, -3, "stone", 1)
    craft_a_sphere(tour)
    catch_a_sprout(tour)
    tour.talk_to_warden("first_catch", "completed")
    tour.talk_to_warden("side_by_side", "active")


def test_a_partner_and_an_aimed_sphere(tour):
    give_pals(tour.player, "ember", "sprout")
    tour.player.grant("straw_hat", 1)
    tour.talk_to_warden("first_catch", "active")
    tour.go(1.5, -3)
    tour.press("r")
    wait_until(lambda: tour.player.get("/v1/me/pals").ok().get("out"), "the partner")
    tour.world.spawn("meadow", "creature", "fleece", [-1.5, 0, 6.5])
    with tour.game.holding("q"):
        tour.frames(20)
        tour.shoot("example")


def test_the_bag_and_a_container(tour):
    player = tour.player
    player.grant("axe", 1)
    player.grant("wood", 5)
    player.grant("straw_hat", 1)
    tour.frames(10)
    tour.press("Tab")
    tour.wait_for_menu()
    tour.game.xdotool("mousemove", 480, 160, "click", 1)
    wait_until(lambda: player.bag()["axe"], "the axe to be taken off")
    tour.frames(10)
    tour.press("Return")
    wait_until(lambda: not player.bag()["axe"], "the axe to be equipped")
    tour.frames(10)
    tour.press("Up")
    tour.frames()
    tour.press("Delete")
    wait_until(lambda: player.bag()["wood"] == 4, "a discard")
    tour.frames()
    tour.shoot("bag")
    tour.press("Tab")

    tour.go(7, -3.2)
    with tour.game.holding("e"):
        tour.wait_for_menu()
    tour.press("Return")
    wait_until(lambda: not player.bag()["wood"], "a deposit")
    tour.frames()
    tour.shoot("container")
    tour.press("Return")
    wait_until(lambda: player.bag()["wood"] == 4, "a withdrawal")


def test_eating_and_spending_points(tour):
    player, admin = tour.player, tour.world.admin
    for item, count in (("berry_stew", 2), ("salve", 1), ("gold", 1250)):
        player.grant(item, count)
    admin.post(f"/admin/v1/players/{player.id}/xp", {"xp": 8}).ok()
    me = tour.character(tour.me()["id"])
    admin.post(f"{me}/meters", {"meter": "hunger", "value": 20}).ok()
    tour.frames(10)
    tour.press("Tab")
    tour.wait_for_menu()
    tour.press("Return")
    tour.game.wait_for_line("Used Berry stew")
    assert player.bag()["berry_stew"] == 1
    assert [each["effect"] for each in admin.get(me).ok()["effects"]] == ["well_fed"]
    tour.frames()
    tour.shoot("use")
    tour.press("Tab", "p", "Down", "Return")
    spent = wait_until(lambda: player.get("/v1/me").ok().get("spent_points"), "a point to be spent")
    assert spent == [{"stat": "stamina", "points": 1}]
    tour.frames()
    tour.shoot("stats")


def test_the_packs_scripts(tour):
    player, game = tour.player, tour.game
    player.grant("wood", 14)
    tour.go(-9, 7)
    tour.press("h", "k", "l")
    game.wait_for_line("Today's gift is in your bag")
    wait_until(lambda: player.get("/v1/me/data").ok()["data"].get("look") == {"colour": "#d8483c"})
    tour.press("e")
    tour.wait_for_menu()
    tour.press("Down", "Return")
    wait_until(lambda: player.bag()["berry"] == 4, "a purchase")
    tour.press(*["Down"] * 13, "Return")
    wait_until(lambda: player.bag()["wood"] == 13, "a sale")
    tour.shoot("shop")
    tour.press("Tab")

    tour.go(9.8, 10.2)
    with game.holding("e"):
        wait_until(lambda: player.bag()["wood"] == 10, "the fire to be lit")
    tour.frames()
    tour.shoot("fire_pit")
    tour.go(-2.2, 14)
    tour.set_hour(18.5)
    game.wait_for_line("The beacon needs 100 wood by midnight")
    with game.holding("e"):
        game.wait_for_line("The beacon has 10 of 100 wood")
    tour.shoot("beacon")


def test_the_wild_by_day_and_by_night(tour):
    world = tour.world
    tour.press("h")
    tour.go(14, -1)
    sprout = world.spawn("meadow", "creature", "sprout", [14, 0, 0.3], hp=1)
    with tour.game.holding(1):
        wait_until(lambda: world.entities("meadow", kind="item", type="gold"), f"{sprout} to fall")
    tour.go(14, -3)
    duskmaw = world.spawn("meadow", "creature", "duskmaw", [11.5, 0, 1])
    skitter = world.spawn("meadow", "creature", "skitter", [17, 0, 0])
    for name, hour in (("day", 12), ("dusk", 18.5), ("night", 22)):
        tour.afflict(tour.me()["id"], "burn", "burn", "well_fed")
        tour.afflict(duskmaw, "chill", "chill", "poison")
        tour.set_hour(hour)
        assert tour.game.share(BURN, EFFECT_ICONS, tolerance=0) > 0.01
        tour.shoot(name)
    for creature in (duskmaw, skitter):
        world.admin.request("DELETE", f"/admin/v1/zones/meadow/entities/{creature}").ok()
    tour.go(-92, -155)
    tour.shoot("volume")


def test_every_species_and_a_crowd_of_labels(tour):
    world = tour.world
    tour.press("h")
    tour.go(-30, 30, "sandbox")
    species = world.api.get("/v1/content").ok()["species"]
    keys = [row["key"] for row in species if "boss" not in row and row.get("temper") != "hostile"]
    for index, key in enumerate(keys):
        place = [-36 + index % 6 * 2.2, 0, 34.5 + index // 6 * 3]
        world.spawn("sandbox", "creature", key, place)
    tour.frames(4)
    tour.shoot("species")


def test_the_camera_stays_out_of_a_tree(tour):
    tour.press("h")
    tour.go(30, 30, "sandbox")
    tour.world.spawn("sandbox", "node", "tree", [29.3, 0, 25])
    tour.frames(6)
    tour.shoot("tree_behind")
    assert tour.game.share(SKY) > 0.05


def test_creatures_are_sorted_evolved_bred_and_traded(tour):
    world, player, game = tour.world, tour.player, tour.game
    friend = world.new_player()

    def grant(owner, species, sex, talent, *traits):
        talents = {"hp": talent, "attack": 100 - talent, "defence": 55}
        gift = {"species": species, "level": 6, "sex": sex, "talents": talents}
        gift["traits"] = [{"trait": trait} for trait in traits]
        return world.admin.post(f"/admin/v1/players/{owner.id}/pals", gift).ok()

    grant(player, "sprout", "female", 80, "hardy", "swift")
    grant(player, "sprout", "male", 35)
    for talent, species in enumerate(("ember", "fleece", "dabbler", "gloam", "rimeback", "ember")):
        grant(player, species, "male", 15 * talent, "fierce")
    grant(friend, "pyrelisk", "female", 97, "fierce", "thick_hide")
    player.grant("berry", 20)
    friend.grant("amber", 2)

    tour.go(4, 14.2)
    tour.press("h", "v")
    tour.wait_for_menu()
    tour.press(*["Down"] * 5, "Return", "Return", "Return")
    tour.shoot("box")
    tour.press(*["Up"] * 5, "Return")
    tour.shoot("creature")
    tour.press(*["Down"] * 5, "Return")
    game.wait_for_line("It has evolved into Bramble")
    tour.press("Tab", "Tab", "e")
    tour.wait_for_menu()
    tour.press("Down", "Return", "Down", "Return", "Up", "Up")
    tour.shoot("nest")
    tour.press("Return")
    game.wait_for_line("You have an egg")

    friend.teleport("meadow", [3, 0, 18])
    with friend.play() as play:
        play.do("trade", target=tour.me()["id"])
        game.wait_for_line("wants to trade")
        tour.press("y")
        play.wait_for_event("trade", state="open")
        offer = {"items": [{"item": "amber", "count": 2}], "pals": [{"pal": party_ids(friend)[0]}]}
        play.do("trade_offer", **offer)
        tour.frames()
        tour.press(*["Down"] * 6, "space", *["Up"] * 6)
        play.wait_for_event("trade", revision=3)
        play.do("trade_accept", revision=3)
        tour.frames(16)
        tour.shoot("trade")
        tour.press("Return")
        game.wait_for_line("Traded with")
    assert (player.bag()["amber"], friend.bag()["berry"]) == (2, 7)


def test_props_break_and_dent(tour):
    world, game = tour.world, tour.game
    tour.press("h")
    tour.go(0, 0, "sandbox")
    world.spawn("sandbox", "prop", "crate", [0, 0, 1.1])
    world.spawn("sandbox", "prop", "statue", [2.5, 0, 6])
    tour.frames(10)
    tour.press("f")
    tour.frames(8)
    tour.turn(0, down=0.2)
    no_score = game.picture().crop(SCORE).tobytes()
    with game.holding("q"):
        tour.frames()
        tour.shoot("carry")
    wait_until(lambda: tour.player.get("/v1/me").ok()["score"] >= 250, "a score")
    wait_until(lambda: game.picture().crop(SCORE).tobytes() != no_score, "the counter to run")
    tour.frames(5)
    tour.shoot("shards")

    tour.go(20, 0, "sandbox")
    can = world.spawn("sandbox", "prop", "can", [20, 0, 1])
    tour.turn(0, down=0.5)
    tour.frames(10)
    tour.press("f")
    tour.frames(15)
    tour.press("q")
    tour.frames(40)
    x, _, z = world.entities("sandbox", id=can)[0]["position"]
    tour.go(x + 1.2, z, "sandbox")
    world.spawn("sandbox", "prop", "can", [x - 0.8, 0, z])
    tour.frames(10)
    tour.shoot("dents")


def test_the_mouse_steers_and_the_house_stands(tour):
    tour.go(6, 150)
    tour.shoot("house")
    tour.turn(math.pi / 2)
    with tour.game.holding("w"):
        wait_until(lambda: tour.me()["position"][0] > 9, "a walk along +X")
    assert abs(tour.me()["position"][2] - 150) < 1


HOUSE = (26, -80)
GROUND_FLOOR = [
    *(("wood_foundation", x, z, "north") for x in (-1, 0, 1) for z in (0, 1) if x or z),
    *(("wood_window", x, 0, "south") for x in (-1, 1)),
    *(("wood_wall", x, 1, "north") for x in (-1, 0, 1)),
    *(("wood_wall", x, z, side) for x, side in ((-1, "west"), (1, "east")) for z in (0, 1)),
    ("wood_door", 0, 0, "south"),
    ("wood_stairs", 0, 1, "east"),
]
UPPER_FLOOR = [
    *(("wood_floor", x, z, "north") for x in (-1, 0, 1) for z in (0, 1) if (x, z) != (0, 1)),
    *(("wood_window", x, 0, "south") for x in (-1, 0)),
    *(("wood_wall", x, 1, "north") for x in (-1, 0, 1)),
    *(("wood_window", x, z, side) for x, side in ((-1, "west"), (1, "east")) for z in (0, 1)),
]
ROOF = [("wood_roof", x, z, "north") for x in (-1, 0) for z in (0, 1)]
WHEEL_UP, WHEEL_DOWN = 4, 5


def build_with_the_mouse(tour, wheel_steps, piece, name):
    """Shoots the ghost, and gives the piece that a click then builds."""
    before = {each["id"] for each in tour.world.entities("meadow", kind="piece")}
    for _ in range(abs(wheel_steps)):
        tour.game.xdotool("click", WHEEL_DOWN if wheel_steps > 0 else WHEEL_UP)
    tour.frames(6)
    tour.shoot(name)
    tour.game.xdotool("click", 1)

    def built():
        found = tour.world.entities("meadow", kind="piece", type=piece)
        return [each for each in found if each["id"] not in before]

    return wait_until(built, f"a {piece}")[0]


def test_a_house_is_built_and_its_ground_floor_blown_out(tour):
    world, player = tour.world, tour.player
    mate = world.new_player()
    group = player.post("/v1/groups", {"name": "Carpenters"}).ok()["id"]
    player.post(f"/v1/groups/{group}/invite", {"player_id": mate.id}).ok()
    mate.post(f"/v1/groups/{group}/join", {}).ok()
    mate.grant("wood", 120)
    mate.grant("iron_maul", 1)
    tour.go(HOUSE[0], HOUSE[1] - 4)
    tour.press("h", "b")
    tour.turn(0, down=0.1)
    tour.shoot("ghost_refused")
    player.grant("wood", 20)
    x, y, z = build_with_the_mouse(tour, 0, "wood_foundation", "ghost")["position"]
    tour.go(x + 0.7, z - 5)
    build_with_the_mouse(tour, 5, "wood_doorway", "ghost_doorway")
    mate.teleport("meadow", [x - 8, 0, z + 2])
    with mate.play() as play:
        structure = wait_until(lambda: play.seen(kind="piece", has_access=True))[0]["structure"]
        for level, pieces in enumerate((GROUND_FLOOR, UPPER_FLOOR, ROOF)):
            for piece, east, north, side in pieces:
                play.do(
                    "build", piece=piece, structure=structure, cell=[east, level, north], side=side
                )
        play.do("build", piece="chest", position=[x + 3, y + 3, z + 0.5], yaw_degrees=180)
        play.do("build", piece="workbench", position=[x - 6.5, y, z], yaw_degrees=180)

        tour.press("b")
        tour.go(x, z - 3)
        tour.shoot("door_shut")
        tour.press("e")
        wait_until(lambda: play.seen(type="wood_door", open=True), "the door to open")
        tour.frames()
        tour.shoot("door_open")
        tour.press("e", "b")
        tour.go(x + 7, z - 9.5)
        tour.turn(-0.4, down=-0.6)
        window = build_with_the_mouse(tour, -1, "wood_window", "building")
        assert [each["cell"] for each in play.seen(id=window["id"])] == [[1, 1, -1]]

        tour.press("b")
        tour.go(x + 7.5, z - 7)
        tour.turn(0.03, down=0.15)
        standing = len(play.seen(kind="piece"))
        for index in range(36):
            place = [x - 3.8 + index % 12 * 0.72, y, z + (-0.6, 0.2, 3.8)[index // 12]]
            world.spawn("meadow", "prop", "barrel", place)
        mate.teleport("meadow", [x, y, z - 2.2])
        play.wait_for_event("joined", count=2)
        play.do("interact", target="wood_door")
        play.do("walk", target="barrel", within=0.9)
        play.send("attack", target="barrel", times=3)
        play.wait_for_event("blast")
        for moment in range(8):
            tour.shoot(f"collapse_{moment}")
        assert len(world.entities("meadow", kind="piece")) < standing / 3
        play.kill()


def test_a_boss_kills_and_the_player_gets_up(tour):
    tour.press("h")
    tour.go(-60, -60, "sandbox")
    tour.world.spawn("sandbox", "creature", "barrowhorn", [-60, 0, -56])
    wait_until(lambda: tour.world.entities("sandbox", kind="mark"), "a mark")
    tour.frames(4)
    tour.shoot("boss")
    for x in (-63, -57, -60):
        tour.world.spawn("sandbox", "creature", "barrowhorn", [x, 0, -64])
    wait_until(lambda: not tour.me().get("hp"), "death", timeout=180)
    tour.frames(20)
    tour.shoot("death")
    tour.press("Return")
    wait_until(lambda: tour.me().get("hp"), "the respawn")


def test_it_builds_alone_against_an_installed_sdk(tmp_path):
    prefix = tmp_path / "sdk"
    source = prefix / "share/paddock/examples/game"
    for command in (
        ["--install", BUILD, "--prefix", prefix, "--component", "sdk"],
        ["-S", source, "-B", tmp_path / "build", f"-DCMAKE_PREFIX_PATH={prefix}"],
        ["--build", tmp_path / "build"],
    ):
        subprocess.run(["cmake", *command], check=True, cwd=ROOT)
    assert (tmp_path / "build/bin/paddock-example").exists()
