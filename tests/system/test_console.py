"""What keeps the admin console safe, in a real browser. `scripts/check console` has the rest."""

import json

import pytest
from harness.admin import new_admin
from harness.api import Api
from harness.browser import MARKUP, Console, card
from harness.pack import Pack
from harness.waiting import wait_until
from harness.worlds import new_owner
from selenium.webdriver.common.keys import Keys

pytest_plugins = ["harness.console_fixtures"]

LOSE_NEXT_ANSWER = """const real = fetch;
    window.fetch = async (url, request) => {
        const response = await real(url, request);
        if (request.method !== "POST") return response;
        window.fetch = real;
        throw new TypeError("lost");
    };"""
THOUSAND_ZONES = """const real = fetch;
    const zones = Array.from({ length: 1000 }, (_, n) => ({ zone: `${n}-meadow`, node: "a",
        state: n === 7 ? "unowned" : "asleep", players: n, capacity: 1000 }));
    window.fetch = (url, request) => url.endsWith("/zones")
        ? Promise.resolve(new Response(JSON.stringify({ zones }))) : real(url, request);"""
# Controls that are off the screen, and words that are split across lines or leave their card.
LAYOUT_FAULTS = """const faults = [...document.querySelectorAll("button, a, input, select, td")]
        .filter((each) => each.getBoundingClientRect().right > document.body.clientWidth)
        .map((each) => `off screen: ${each.outerHTML}`);
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(`split: ${word[0]}`);
            const box = walker.currentNode.parentElement.closest(".card") ?? document.body;
            if (range.getBoundingClientRect().right > box.getBoundingClientRect().right)
                faults.push(`spills: ${word[0]}`);
        }
    }
    return faults;"""


def lose_answer(console, label, **fields):
    """Does an action, whose answer does not arrive. Its dialog stays open."""
    console.run(LOSE_NEXT_ANSWER)
    console.submit(label, **fields)
    console.wait_for_text("dialog .error", "did not answer")


def open_player(console, player):
    """Returns their name."""
    console.go(f"players/{player.id}")
    return player.get("/v1/me").ok()["name"]


def test_its_files_come_with_a_strict_policy_and_only_on_the_admin_port(world):
    api = Api(world.admin.port)
    for path in ("/", "/console/main.js"):
        headers = api.get(path).headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none';") and "unsafe" not in policy
        assert "frame-ancestors 'none'" in policy and headers["X-Content-Type-Options"] == "nosniff"
        assert world.api.get(path).problem == (404, "not_found")
    for path in ("/console/none.js", "/console/../tsconfig.json"):
        assert api.get(path).problem == (404, "not_found")


@pytest.mark.parametrize(
    "role, pages, on_overview, on_player",
    [
        ("viewer", [], [], []),
        (
            "moderator",
            ["Reports", "Admin log"],
            ["Announce"],
            ["Teleport", "Kick", "Ban", "Rename", "Mute", "Read messages"],
        ),
    ],
)
def test_a_role_sees_only_what_it_may_do(
    world, console, player, role, pages, on_overview, on_player
):
    player.grant("wood", 1)
    console.sign_in(new_admin(world, role).token)
    console.wait_for_text(card("Zones"), "meadow")
    console.wait_for_text(card("Processes"), "sim-node-1")
    for_all = ["Overview", "Live map", "Players", "Worlds", "Groups", "Scripts", "Feed", "Audit"]
    assert console.texts("nav a") == for_all + pages
    assert console.texts("main button:not([hidden])") == on_overview
    console.go(f"players/{player.id}")
    console.wait_for_text(card("Inventory"), "wood")
    console.wait_for_text(card("Chat"), "allowed")
    assert console.texts("main button:not([hidden])") == on_player
    console.go("map/meadow")
    console.wait_for_text(".legend", "Creature")
    console.type("canvas", "n")
    console.wait_for_text(card("Selected"), "Kind")
    assert console.texts("main button") == ["+", "−", "Fit"]


def test_an_admin_sees_and_changes_a_characters_status(world, console, player):
    name = player.get("/v1/me").ok()["name"]
    with player.play():
        console.go("map/meadow")
        console.wait_for_text(".legend", "Player")

        def selects_them():
            console.type("canvas", "n")
            return name in console.texts(card("Selected"))[0]

        wait_until(selects_them, "the player to be selected")
        console.act(f"Set meter: {name}", meter="hunger", value=10)
        console.act(f"Apply effect: {name}", effect="well_fed")
        console.wait_for_text(card("Selected"), "Well fed")
        console.act(f"Cure: {name}", effect="well_fed")
    console.go(f"players/{player.id}")
    console.wait_for_text(card("Presence"), "Hunger")


def test_the_map_shows_what_tells_one_creature_from_another(world, console):
    zone = new_owner(world).zone("sandbox")
    path = f"/admin/v1/zones/{zone}/entities"
    plain = {"level": 1, "sex": "female", "talents": {"hp": 0, "attack": 0, "defence": 0}}
    gifted = {"level": 4, "sex": "male", "talents": {"hp": 11, "attack": 22, "defence": 33}}
    given = [plain | {"traits": []}, gifted | {"traits": [{"trait": "meek"}, {"trait": "hardy"}]}]
    for each in given:
        body = {"kind": "creature", "type": "sprout", "position": [0, 0, 0]} | each
        world.admin.post(path, body).ok()
    world.admin.post(path, {"kind": "node", "type": "tree", "position": [9, 0, 9]}).ok()
    listed = world.admin.get(f"{path}?kinds=creature,node").ok()["entities"][-3:]
    assert [{key: each[key] for key in given[0] if key in each} for each in listed] == [*given, {}]

    console.go(f"map/{zone}")
    console.wait_for_text(".legend", "Creature")

    def selects_it():
        console.type("canvas", "n")
        selected = console.texts(card("Selected"))[0]
        return "11 / 22 / 33" in selected and "meek, hardy" in selected

    wait_until(selects_it, "the creature to be selected")


def test_an_admin_finds_a_structure_on_the_map_and_removes_it(world, console):
    """BUILD-13."""
    owner = new_owner(world)
    name, zone = owner.get("/v1/me").ok()["name"], owner.zone("sandbox")
    owner.grant("wood", 4)
    owner.teleport(zone, [5, 0, 5])
    with owner.play() as play:
        for x in (0, -9):
            play.do("build", piece="wood_foundation", position=[x, 0, 0], yaw_degrees=30)
    console.go(f"map/{zone}")
    console.wait_for_text(".legend", "Structure")
    console.find("canvas").click()
    console.wait_for_text(card("Selected"), name)
    console.act(f"Remove: structure 1 of {zone}")
    console.wait_for_text(card("Selected"), "Ground")
    console.go(f"players/{owner.id}")
    console.act(f"Remove: structure 2 of {zone}")
    console.wait_for_text(card("Structures"), "They own no structure.")
    assert owner.bag() == {"wood": 4}


def test_markup_stays_text_from_search_to_erasure(world, console):
    credentials = {"name": MARKUP, "password": "long enough"}
    id = world.api.post("/v1/accounts", credentials).ok()["player_id"]
    path = f"/admin/v1/players/{id}"
    console.go("players")
    console.type("[name=q]", "<IMG")
    wait_until(lambda: console.texts("tbody a") == [MARKUP], "the search")
    console.press(MARKUP)
    console.act(f"Ban: {MARKUP}", reason=MARKUP, length=2, unit_s=3600)
    console.wait_for_text(card("Ban"), MARKUP)
    account = world.admin.get(path).ok()
    assert round((account["ban"]["expires_at_ms"] - account["created_at_ms"]) / 3_600_000) == 2
    assert console.texts("h1") == [MARKUP] and console.texts("main img") == []
    console.act(f"Unban: {MARKUP}")
    assert "ban" not in world.admin.get(path).ok()
    console.press("Entries about them")
    console.wait_for_text("tbody", f"root banned {MARKUP} for 2 hours: “{MARKUP}”")
    assert len(console.texts("tbody tr")) == 2 and console.texts("main img") == []

    console.go(f"players/{id}")
    console.act(f"Export: {MARKUP}")
    export = console.folder / f"player-{id}.json"
    text = wait_until(lambda: export.exists() and export.read_text(), "the download")
    assert json.loads(text)["tables"]["accounts.players"][0]["name"] == MARKUP
    console.submit(f"Erase: {MARKUP}", id="yes")
    console.wait_for_text("dialog .error", "not their id")
    console.press("Cancel", "dialog")
    world.admin.get(path).ok()
    console.act(f"Erase: {MARKUP}", id=id)
    assert world.admin.get(path).problem == (404, "no_such_player")


def test_markup_in_a_worlds_name_a_groups_name_and_a_message_stays_text(world, console, player):
    made = player.post("/v1/worlds", {"name": MARKUP}).ok()
    guest = world.new_player()
    joined = guest.post("/v1/worlds/join", {"invite": made["invite"]}).ok()
    host, guest = player.as_player(made["player_id"]), guest.as_player(joined["player_id"])
    name = host.get("/v1/me").ok()["name"]
    group = host.post("/v1/groups", {"name": MARKUP}).ok()["id"]
    with host.play() as play:
        play.do("say", channel="direct", text=MARKUP, to=guest.id)
    message = guest.get("/v1/me/messages?channel=direct").ok()["messages"][0]["id"]
    guest.post("/v1/me/reports", {"message_id": message, "reason": MARKUP}).ok()

    for page, selectors in {
        "worlds": ["tbody"],
        f"worlds/{made['id']}": ["h1", card("Groups")],
        "groups": ["tbody"],
        f"groups/{group}": ["h1"],
        f"players/{host.id}": [card("Worlds"), card("Chat")],
        "reports": ["td[data-title=Text]", "td[data-title='Reported by']"],
    }.items():
        console.go(page)
        for selector in selectors:
            console.wait_for_text(selector, MARKUP)
        assert console.texts("main img") == [], page

    console.act(f"Mute: {name}", reason=MARKUP, length=1)
    host.post(f"/v1/groups/{group}/invite", {"player_id": guest.id}).ok()
    console.go(f"players/{guest.id}")
    console.wait_for_text(card("Chat"), MARKUP)
    guest.post("/v1/me/blocks", {"player_id": host.id}).ok()
    console.wait_for_text(card("Chat"), name)
    guest.post("/v1/me/blocks/remove", {"player_id": host.id}).ok()
    console.go(f"players/{host.id}")
    console.wait_for_text(card("Chat"), "muted")
    console.press("Read messages")
    console.wait_for_text(card("Messages"), MARKUP)
    assert console.texts("main img") == []
    console.act(f"Delete: message {message}")
    assert guest.get("/v1/me/messages?channel=direct").ok()["messages"] == []
    console.act(f"Unmute: {name}")
    console.go(f"groups/{group}")
    console.act(f"Disband: {MARKUP}")
    assert "id" not in host.get("/v1/me/group").ok()
    console.go(f"log/{host.id}")
    console.wait_for_text("tbody", f"root muted {name} for 1 day: “{MARKUP}”")


def test_an_admin_tunes_deletes_and_restores_a_world(world, console, player):
    made = player.post("/v1/worlds", {"name": "Tuned", "settings": {"drop_rate": 3}}).ok()
    path = f"/admin/v1/worlds/{made['id']}"
    console.go("worlds")
    console.type("[name=q]", made["id"])
    wait_until(lambda: console.texts("tbody a") == ["Tuned"], "the search")
    console.press("Tuned")
    console.wait_for_text(card("Members"), "owner")
    console.act("Change settings", xp_rate=2.5, pvp="true")
    assert world.admin.get(path).ok()["settings"] == made["settings"] | {
        "xp_rate": 2.5,
        "pvp": True,
    }
    console.act("Set data", key="mine", value="1")
    assert world.admin.get(f"/admin/v1/world/data?world={made['id']}").ok()["entries"]
    console.act("Delete world")
    console.wait_for_text(card("World"), "deleted")
    console.act("Restore")
    assert "restorable_until_ms" not in world.admin.get(path).ok()

    console.go(f"players/{player.id}")
    console.wait_for_text(card("Other players"), made["player_id"])
    console.act("Rename", name=f"Renamed {player.id}")
    console.wait_for_text("h1", f"Renamed {player.id}")
    console.submit("Reset password")
    reset = {"code": console.find("[name=code]").get_property("value"), "password": "long enough"}
    assert world.api.post("/v1/sessions/reset", reset).ok()["player_id"] == player.id
    console.press("Done", "dialog")


def test_the_overview_schedules_a_shutdown_and_shows_the_busiest_of_many_zones(world, console):
    console.run(THOUSAND_ZONES)
    try:
        console.go("overview")
        console.wait_for_text(card("Zones"), "The busiest 25 of 1,000.")
        assert console.texts(f"{card('Zones')} a")[:2] == ["7-meadow", "999-meadow"]
        console.type("[name=q]", "512-")
        wait_until(lambda: console.texts(f"{card('Zones')} a") == ["512-meadow"], "the filter")
        console.act("Schedule shutdown", minutes=600, message=MARKUP)
        console.wait_for_text(".banner.row", MARKUP)
        console.act("Call it off")
        assert world.admin.get("/admin/v1/shutdown").ok() == {}
    finally:
        world.admin.request("DELETE", "/admin/v1/shutdown")
        console.driver.refresh()
        console.find("nav")


def test_a_lost_connection_is_shown_and_a_retry_is_applied_once(console, player):
    console.go(f"players/{player.id}")
    lose_answer(console, "Give items", item="wood", count=3)
    console.confirm()
    wait_until(lambda: not console.texts("dialog"), "the retry")
    assert player.bag() == {"wood": 3}
    console.act("Give items", item="wood", count=3)
    assert player.bag() == {"wood": 6}

    console.driver.set_network_conditions(offline=True, latency=0, throughput=0)
    console.wait_for_text(".banner:not([hidden])", "No connection")
    console.driver.delete_network_conditions()
    wait_until(lambda: not console.texts(".banner:not([hidden])"), "the banner to go")


def test_a_gift_that_is_sent_again_after_a_reload_is_given_once(console, player):
    open_player(console, player)
    lose_answer(console, "Give items", item="stone", count=100)
    console.driver.refresh()
    console.act("Give items", item="wood", count=1)
    console.act("Take: wood", count=1)
    console.act("Give items", item="stone", count=100)
    assert player.bag() == {"stone": 100}
    console.wait_for_text(".toasts", "applied once")


def test_a_new_action_gets_a_new_key(world, console, player):
    name, path = open_player(console, player), f"/admin/v1/players/{player.id}"
    lose_answer(console, f"Ban: {name}", reason="Spam")
    console.press("Cancel", "dialog")
    world.admin.request("DELETE", f"{path}/ban").ok()
    console.act(f"Ban: {name}", reason="Spam")
    assert world.admin.get(path).ok().get("ban") == {"reason": "Spam"}
    console.act(f"Unban: {name}")

    lose_answer(console, "Give items", item="wood", count=2)
    console.press("Cancel", "dialog")
    console.act("Take: wood", count=2)
    console.act("Give items", item="wood", count=2)
    assert world.admin.get(path).ok()["inventory"]["bag"][0]["count"] == 2


def test_the_history_keeps_up_with_the_bag(console, player):
    open_player(console, player)
    console.wait_for_text(card("Item history"), "No item has moved.")
    player.grant("wood", 7)
    console.wait_for_text(card("Inventory"), "wood")
    assert "wood\t7" in console.texts(card("Item history"))[0]


def test_an_action_that_does_nothing_says_why(world, console, player):
    name = open_player(console, player)
    console.act(f"Kick: {name}")
    assert f"Nothing happened: {name} is not online." in console.texts(".toasts p")
    console.go("overview")
    world.admin.post("/admin/v1/zones/sandbox/save").ok()
    try:
        console.act("Drain: sim-node-1")
        assert "No zone has moved: there is no other sim-node" in console.texts(".toasts p")[-1]
    finally:
        world.admin.post("/admin/v1/nodes/sim-node-1/undrain").ok()


def test_a_refusal_names_the_field_and_its_limit(console, player):
    open_player(console, player)
    console.submit("Give creature", species="ember", level=100)
    wait_until(lambda: console.texts("dialog .error") != [""], "the refusal")
    assert console.texts("dialog .error") == ["level must be from 1 to 50 (out_of_range)"]
    console.press("Cancel", "dialog")


def test_the_log_is_filtered_by_name_and_reads_as_sentences(world, console, player):
    name = player.get("/v1/me").ok()["name"]
    world.new_player().grant("wood", 1)
    player.grant("stone", 3)
    world.admin.post(f"/admin/v1/players/{player.id}/xp/remove", {"xp": 5})
    console.go("log")
    console.find("tbody tr")
    console.type("[name=player]", name.upper(), Keys.ENTER)
    wait_until(lambda: len(console.texts("tbody tr")) == 2, "the filter")
    assert console.texts("tbody td:nth-child(2)") == [
        f"root tried to take 5 XP from {name}",
        f"root gave 3 stone to {name}",
    ]
    console.type("[name=admin]", "x" * 129, Keys.ENTER)
    console.wait_for_text("main .error", "admin must be from 0 to 128 characters")
    assert console.texts("tbody tr") == []


def test_a_transaction_shows_in_the_data_the_feed_and_the_log(world, console, player):
    name = open_player(console, player)
    console.act("Set data", key="look", value=json.dumps(MARKUP))
    console.wait_for_text(card("Data"), "<img src=x")
    order = {"give": {"wood": 2}, "world_set": {MARKUP: 1}, "emit": [{"name": "n", "data": MARKUP}]}
    console.act("Transact", order=json.dumps(order))
    assert player.bag() == {"wood": 2} and console.texts("main img") == []
    console.go("feed")
    console.wait_for_text(card("Webhook"), "off")
    console.wait_for_text(card("Latest events"), "<img src=x")
    console.go("worlds/main")
    console.act(f"Delete: {MARKUP}")
    assert MARKUP not in [e["key"] for e in world.admin.get("/admin/v1/world/data").ok()["entries"]]
    console.wait_for_text(card("Clock"), "A day takes")
    console.act("Set the hour", hour=f"{world.admin.get('/admin/v1/clock').ok()['hour']:.2f}")
    console.go("log")
    console.wait_for_text("tbody", "root set the clock to ")
    console.wait_for_text(
        "tbody", f"made a transaction for {name}: give 2 wood, change the world's {MARKUP}, emit n"
    )


def test_every_page_fits_a_phone(console, player):
    player.grant("wood", 1)
    shown = {
        "overview": ("main", "The pack's hash"),
        "players": ("tbody", "device"),
        f"players/{player.id}": (card("Item history"), "wood"),
        "log": ("tbody", "wood"),
        "worlds/main": (card("Clock"), "A day takes"),
        "scripts/meadow": (card("Handlers"), "command buy"),
        "map/sandbox": (card("Selected"), "Nothing yet."),
    }
    phone = {"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": True}
    console.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
    try:
        for page, (selector, text) in shown.items():
            console.go(page)
            console.wait_for_text(selector, text)
            assert console.run(LAYOUT_FAULTS) == [], page
    finally:
        console.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_scripts_error_and_a_reloads_warnings_are_shown_as_text(start_world, tmp_path):
    pack = Pack(tmp_path)
    faulty = f"paddock.on('join', function()\n    error([[{MARKUP}]])\nend)"
    (pack.folder / "scripts/faulty.lua").write_text(faulty)
    world = start_world("--content", pack.folder)
    with Console(world, tmp_path) as console, world.new_player().play():
        wait_until(lambda: world.admin.get("/admin/v1/zones/meadow/scripts").ok()["errors"])
        console.sign_in(world.admin.token)
        console.press("A script has failed in meadow")
        for text in "scripts/faulty.lua:2\ton join", "<img src=x", "stack traceback":
            console.wait_for_text(card("Latest errors"), text)
        console.wait_for_text(card("Handlers"), "on join\tscripts/faulty.lua:1\t1\t1")
        assert console.texts("main img") == []

        (pack.folder / f"{MARKUP}.json.txt").touch()
        warning = f"{MARKUP}.json.txt: is not read; remove .txt from its name"
        console.go("overview")
        console.act("Reload content")
        assert console.texts("dialog .warn") == [warning] and console.texts("dialog img") == []
        console.confirm()
        wait_until(lambda: console.texts("dialog") == [], "the warnings to be dismissed")
        pack.set("items", "axe.wieght", 1)
        console.submit("Reload content")
        for text in "bad_pack", "wieght", f"Warning: {warning}":
            console.wait_for_text("dialog .error", text)
        assert console.texts("dialog img") == [] and console.complaints() == []


# TRADE-5
def test_an_admin_gives_changes_and_traces_a_creature(world, console, player):
    open_player(console, player)
    console.act("Give creature", species="ember", sex="male", hp=7, traits="swift, meek")
    console.wait_for_text(card("Party"), "swift, meek")
    [pal] = player.get("/v1/me/pals").ok()["pals"]
    console.act(f"Talents: ember {pal['id']}", defence=99)
    console.wait_for_text(card("Party"), "7 / 0 / 99")
    console.act(f"Traits: ember {pal['id']}", traits="hardy")
    console.wait_for_text(card("Party"), "hardy")
    world.admin.post(f"/admin/v1/players/{player.id}/pals", {"species": "gloam"}).ok()
    console.wait_for_text(card("Creature history"), "gloam")
    console.press(f"History of {pal['id']}", card("Party"))
    wait_until(lambda: "gloam" not in console.texts(card("Creature history"))[0], "one's history")
    console.wait_for_text(card("Creature history"), "grant")
