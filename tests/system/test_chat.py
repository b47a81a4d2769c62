"""Chat across two nodes, two gateways and two replicas, and its moderation."""

import json
import shutil
import uuid
from contextlib import ExitStack

import pytest
from harness.admin import new_admin, tables_holding
from harness.backups import refusal, succeed
from harness.bots import running_bots
from harness.bus import Cluster
from harness.pack import Pack
from harness.play import Play
from harness.programs import frozen
from harness.release import Release
from harness.social import form_group, heard, say, say_in_time, stored
from harness.waiting import wait_until

DAY_MS = 86400000


@pytest.fixture(scope="module")
def spread(start_module_world):
    """A world with two of everything."""
    return start_module_world("--sim-nodes", 2, "--gateways", 2, "--replicas", 2)


@pytest.fixture
def enter():
    """Joins a player through one of their world's gateways, and gives their client."""
    with ExitStack() as stack:

        def enter_at(player, zone="sandbox", x=0, gateway=0):
            player.teleport(zone, [x, 0, 0])
            return stack.enter_context(Play(player.world.urls[gateway], player.device_id))

        yield enter_at


def texts(messages):
    return [each["text"] for each in messages]


def test_chat_1_each_channel_reaches_its_hearers_once_and_in_order(spread, enter):
    ann, near, far, mate, friend = (spread.new_player() for _ in range(5))
    group = form_group(ann, mate)
    plays = {
        ann: enter(ann),
        near: enter(near, x=39, gateway=1),
        far: enter(far, x=41),
        mate: enter(mate, "meadow", gateway=1),
        friend: enter(friend, "meadow"),
    }
    assert len({zone["node"] for zone in spread.zones().values() if zone.get("node")}) == 2
    longest = "🐑" * 300
    lines = [("world", longest), ("near", "مرحبا"), ("group", "<b>'\""), ("direct", "👩‍🌾")]
    for channel, text in [*lines, ("world", "end")]:
        more = {"to": friend.id} if channel == "direct" else {}
        plays[ann].send("say", channel=channel, text=text, **more)
    assert all(plays[ann].next_done()["ok"] for _ in range(5))
    for play in plays.values():
        play.wait_for_event("chat", text="end", **{"from": ann.id})
    assert {player: heard(play, ann)[:-1] for player, play in plays.items()} == {
        ann: [longest, "مرحبا", "<b>'\""],
        near: [longest, "مرحبا"],
        far: [longest],
        mate: [longest, "<b>'\""],
        friend: [longest, "👩‍🌾"],
    }
    [told] = plays[mate].events("chat", channel="group")
    assert (told["name"], told["to"]) == (ann.get("/v1/me").ok()["name"], group)

    assert say(plays[far], "world", "x" * 301) == "out_of_range"
    assert say(plays[far], "world", "a\u202eb") == "bad_message"
    assert say(plays[far], "group", "Anyone?") == "not_in_group"
    assert plays[far].attempt("say", channel="direct", text="Hi", to="99999")["code"] == (
        "no_such_player"
    )
    assert say(plays[far], "near", "Still here") == ""


def test_chat_1_a_raw_clients_longer_text_is_refused_and_the_session_goes_on(player, join):
    client = join(player, 75, 75)
    for text, code in (("🐑" * 301, "out_of_range"), ("x" * 2040, "out_of_range"), ("🐑" * 300, "")):
        op = client.link.queue_command("say", channel=0, text=text)
        assert client.wait_for_done(op)["code"] == code


def test_chat_1_a_traveller_and_a_restart_lose_and_repeat_nothing(spread, enter):
    speakers = [spread.new_player() for _ in range(3)]
    traveller = spread.new_player()
    form_group(traveller, *speakers)
    voices = [enter(speaker) for speaker in speakers]
    play = enter(traveller, gateway=1)
    said = []
    for turn in range(6):
        if turn == 3:
            spread.kill("social")
            spread.kill("social-2")
            spread.wait_until_ready()
            wait_until(lambda: say(voices[0], "direct", "Back?", speakers[1]) == "", "social")
        for voice, channel in zip(voices, ("world", "group", "direct")):
            if channel == "group":
                traveller.teleport(("meadow", "sandbox")[turn % 2], [0, 0, 0])
            say_in_time(voice, channel, f"{turn}", traveller if channel == "direct" else None)
        said.append(f"{turn}")
    for speaker in speakers:
        play.wait_for_event("chat", text="5", **{"from": speaker.id})
    assert [heard(play, speaker) for speaker in speakers] == [said] * 3


def test_chat_1_a_copy_of_a_post_is_stored_once_and_a_late_one_never(database_url):
    def post(text, presence, serial):
        body = {"say": {"channel": "world", "text": text}, "presence": presence, "serial": serial}
        return cluster.call("social.post", body | {"account_id": "1"}, subject=2).refusal

    with Cluster(database_url, "world", "social") as cluster:
        assert post("first", 1, 5) == post("first", 1, 5) == post("second", 2, 1) == ""
        assert post("late", 1, 6) == post("later", 2, 0) == "interrupted"
        assert cluster.sql("SELECT text FROM social.messages ORDER BY id") == [
            ("first",),
            ("second",),
        ]
        cluster.effect("social.erase", {}, 2)
        assert post("from beyond", 3, 1) == "no_such_player"


def test_posts_that_two_replicas_take_at_once_are_all_stored(database_url):
    with Cluster(database_url, "world", "social") as cluster:
        cluster.launch("other", program="paddock-social")
        cluster.wait_until_ready("other")
        body = {"say": {"channel": "world", "text": "Hi"}, "presence": 1}
        for serial in range(1, 11):
            posts = [
                cluster.send("social.post", body | {"serial": serial}, to=replica, subject=player)
                for player, replica in enumerate(["social", "other"] * 10, 1)
            ]
            assert {post.result().refusal for post in posts} == {""}
        assert cluster.sql("SELECT count(*) FROM social.messages") == [(200,)]


def test_chat_2_a_direct_message_waits_for_one_who_has_never_connected(world, enter):
    ann, ben, cal = (world.new_player() for _ in range(3))
    play = enter(ann)
    assert [say(play, "direct", text, ben) for text in "abc"] == [""] * 3
    assert say(play, "world", "Before Ben came") == say(play, "near", "Not stored") == ""
    first = ben.get("/v1/me/messages?channel=direct&limit=2").ok()
    rest = ben.get(f"/v1/me/messages?channel=direct&limit=2&cursor={first['next_cursor']}").ok()
    assert texts(first["messages"] + rest["messages"]) == list("cba") and "next_cursor" not in rest
    assert texts(stored(ann, "direct")) == list("cba") and stored(cal, "direct") == []
    assert texts(stored(cal, "world"))[0] == "Before Ben came"
    assert cal.get("/v1/me/messages?channel=near").problem == (400, "out_of_range")

    for expected in (list("abcd"), ["e"]):
        with ben.play() as visit:
            say_in_time(play, "direct", expected[-1], ben)
            visit.wait_for_event("chat", text=expected[-1])
            assert heard(visit, ann) == expected


def test_chat_2_a_new_member_reads_nothing_from_before_they_joined(world, enter):
    ann, ben = world.new_player(), world.new_player()
    group = form_group(ann)
    play, late = enter(ann), enter(ben)
    assert say(play, "group", "Secret") == ""
    ann.post(f"/v1/groups/{group}/invite", {"player_id": ben.id}).ok()
    assert late.wait_for_event("group")["invitations"][0]["group"] == group
    ben.post(f"/v1/groups/{group}/join", {}).ok()
    assert say(play, "group", "Welcome") == ""
    late.wait_for_event("chat", text="Welcome")
    assert texts(stored(ben, "group")) == ["Welcome"]
    secret = {"message_id": stored(ann, "group")[1]["id"]}
    assert ben.post("/v1/me/reports", secret).problem == (404, "no_such_message")

    ann.post(f"/v1/groups/{group}/remove", {"player_id": ben.id}).ok()
    assert say(play, "group", "Good riddance") == say(play, "direct", "Bye", ben) == ""
    late.wait_for_event("chat", text="Bye")
    assert heard(late, ann) == ["Welcome", "Bye"] and stored(ben, "group") == []


def test_chat_3_a_block_hides_messages_and_invitations_and_is_not_told(world, enter):
    pest, ann, cal = (world.new_player() for _ in range(3))
    group = form_group(pest)
    invite = f"/v1/groups/{group}/invite"
    pest.post(invite, {"player_id": ann.id}).ok()
    ann.post("/v1/me/blocks", {"player_id": pest.id}).ok()
    assert ann.post("/v1/me/blocks", {"player_id": ann.id}).problem == (422, "own_account")
    assert ann.get("/v1/me/blocks").ok()["players"] == [
        {"player_id": pest.id, "name": pest.get("/v1/me").ok()["name"]}
    ]
    assert (
        world.admin.get(f"/admin/v1/players/{ann.id}/blocks").ok() == ann.get("/v1/me/blocks").ok()
    )
    voice, play, other = enter(pest), enter(ann), enter(cal)
    assert pest.post(invite, {"player_id": ann.id}).status == 200
    assert say(voice, "near", "1") == say(voice, "world", "2") == ""
    assert say(voice, "direct", "3", ann) == say(other, "direct", "After", ann) == ""
    play.wait_for_event("chat", text="After")
    other.wait_for_event("chat", text="2")
    assert (heard(play, pest), heard(other, pest), play.events("group")) == ([], ["1", "2"], [])
    assert pest.id not in [each["from"] for each in stored(ann, "world") + stored(ann, "direct")]
    assert texts(stored(pest, "direct")) == ["3"]
    assert ann.get("/v1/me/group").ok()["invitations"] == []
    assert ann.post(f"/v1/groups/{group}/join", {}).problem == (403, "not_invited")

    ann.post("/v1/me/blocks/remove", {"player_id": pest.id}).ok()
    assert say(voice, "direct", "Sorry", ann) == ""
    play.wait_for_event("chat", text="Sorry")
    assert heard(play, pest) == ["Sorry"]


def test_chat_4_a_mute_has_a_reason_and_an_expiry(world, player, enter):
    moderator, path = new_admin(world, "moderator"), f"/admin/v1/players/{player.id}/mute"
    assert moderator.post(path, {"reason": "Spam", "expires_at_ms": 5}).status == 400
    mute = moderator.post(path, {"reason": "Spam", "duration_s": 3600}).ok()["mute"]
    play = enter(player)
    assert mute.items() <= play.wait_for_event("mute").items()
    assert say(play, "near", "Hi") == say(play, "world", "Hi") == "muted"
    assert moderator.get(path).ok()["mute"] == mute
    assert "mute" not in moderator.request("DELETE", path).ok()
    play.wait_for_event("mute", reason="")
    assert say(play, "world", "Thanks") == ""
    moderator.post(path, {"reason": "Briefly", "duration_s": 1}).ok()
    wait_until(lambda: "mute" not in moderator.get(path).ok(), "the mute to end")
    assert say(play, "world", "At last") == ""


def test_chat_4_a_report_keeps_a_message_past_its_7_days(world, enter):
    ann, ben, cal = (world.new_player() for _ in range(3))
    moderator, play = new_admin(world, "moderator"), enter(ann)
    assert [say(play, "direct", text, ben) for text in ("Old", "Rude", "Vile", "New")] == [""] * 4
    ids = {each["text"]: each["id"] for each in stored(ben, "direct")}
    assert cal.post("/v1/me/reports", {"message_id": ids["Rude"]}).status == 404
    assert ann.post("/v1/me/reports", {"message_id": ids["Rude"]}).status == 422
    for text in ("Rude", "Rude", "Vile"):
        ben.post("/v1/me/reports", {"message_id": ids[text], "reason": "<i>Ugh</i>"}).ok()

    def kept():
        return texts(moderator.get(f"/admin/v1/players/{ann.id}/messages").ok()["messages"])

    def reported():
        listed = moderator.get("/admin/v1/reports").ok()["reported"]
        return {
            each["message"]["text"]: [(one["player_id"], one["reason"]) for one in each["reports"]]
            for each in listed
            if each["message"]["from"] == ann.id
        }

    age = """UPDATE social.messages SET at_ms = at_ms - %s, expires_at_ms = expires_at_ms
             - CASE WHEN expires_at_ms < 9e18 THEN %s ELSE 0 END WHERE id = ANY (%s)"""
    for days, aged in ((7.01, ["Old", "Rude", "Vile"]), (6.99, ["New"])):
        world.sql(age, *[int(days * DAY_MS)] * 2, [int(ids[text]) for text in aged])
    wait_until(lambda: kept() == ["New", "Vile", "Rude"], "the old message to be pruned")
    assert texts(stored(ben, "direct")) == ["New"]
    assert reported() == dict.fromkeys(["Vile", "Rude"], [(ben.id, "<i>Ugh</i>")])
    world.assert_audit_clean()

    moderator.request("DELETE", f"/admin/v1/messages/{ids['Vile']}").ok()
    moderator.request("DELETE", f"/admin/v1/reports/{ids['Rude']}").ok()
    assert reported() == {}
    wait_until(lambda: kept() == ["New"], "the dismissed message to be pruned")
    assert moderator.request("DELETE", f"/admin/v1/messages/{ids['Vile']}").status == 404


def test_an_account_has_100_blocks_and_a_player_reports_10_at_once(world, player):
    others = [world.new_player() for _ in range(3)]
    account = world.admin.get(f"/admin/v1/players/{player.id}").ok()["account_id"]
    world.sql("INSERT INTO social.blocks SELECT %s, -generate_series(1, 99), %s", account, account)
    blocks = [player.post("/v1/me/blocks", {"player_id": each.id}) for each in others[:2]]
    world.sql("DELETE FROM social.blocks WHERE account_id = %s", account)
    assert (blocks[0].status, blocks[1].json["code"]) == (200, "too_many_blocks")

    for other in others:
        with other.play() as play:
            assert [say(play, "direct", "Spam", player) for _ in range(4)] == [""] * 4
    ids = [each["id"] for each in stored(player, "direct")[:11]]
    reports = [player.post("/v1/me/reports", {"message_id": each}) for each in ids]
    assert [each.json.get("code") for each in reports] == [None] * 10 + ["too_many_reports"]
    for each in ids:
        world.admin.request("DELETE", f"/admin/v1/messages/{each}").ok()


def test_erasure_takes_all_that_names_a_player_and_an_export_has_it(world, enter):
    ann, ben, cal = (world.new_player() for _ in range(3))
    secret, name = uuid.uuid4().hex, ann.get("/v1/me").ok()["name"]
    group = form_group(ann, ben)
    ann.post(f"/v1/groups/{group}/invite", {"player_id": cal.id}).ok()
    with ann.play() as play:
        assert say(play, "world", secret) == say(play, "group", secret) == ""
    other = enter(ben)
    assert say(other, "direct", secret, ann) == say(other, "group", "Stays") == ""
    ben.post("/v1/me/reports", {"message_id": stored(ben, "group")[1]["id"]}).ok()
    ann.post("/v1/me/reports", {"message_id": stored(ann, "group")[0]["id"], "reason": secret}).ok()
    for blocker, blocked in ((ann, cal), (cal, ann)):
        blocker.post("/v1/me/blocks", {"player_id": blocked.id}).ok()
    world.admin.post(f"/admin/v1/players/{ann.id}/mute", {"reason": secret}).ok()
    tables = world.admin.get(f"/admin/v1/players/{ann.id}/export").ok()["tables"]
    counts = {"messages": 3, "reports": 1, "blocks": 1, "mutes": 1, "members": 1, "invitations": 1}
    assert {table: len(tables[f"social.{table}"]) for table in counts} == counts
    assert "_account" not in str([tables[f"social.{table}"] for table in counts])

    world.admin.request("DELETE", f"/admin/v1/players/{ann.id}").ok()
    world.assert_audit_clean()
    assert tables_holding(world, secret) == tables_holding(world, name) == []
    assert ben.get("/v1/me/group").ok()["rank"] == "leader"
    assert texts(stored(ben, "group")) == ["Stays"]
    assert cal.get("/v1/me/blocks").ok()["players"] == []
    assert cal.get("/v1/me/group").ok()["invitations"] == []


def test_a_request_that_was_under_way_as_an_account_was_erased_stores_nothing(database_url):
    with Cluster(database_url, "world", "accounts", "social") as cluster:

        def sign_up():
            made = cluster.call("accounts.sign_in_device", {"device_id": uuid.uuid4().hex}).ok()
            return cluster.call("accounts.find_player", subject=made["player_id"]).ok()

        gone, other = sign_up(), sign_up()
        group = cluster.call(
            "social.create_group", {"name": "Ours"}, subject=gone["player_id"]
        ).ok()
        cluster.effect("social.erase_account", {}, gone["account_id"])
        for verb, body, subject in (
            ("block", {"player_id": other["player_id"]}, gone["account_id"]),
            ("block", {"player_id": gone["player_id"]}, other["account_id"]),
            ("invite", {"group": group["id"], "player_id": other["player_id"]}, gone["player_id"]),
            ("mute", {"reason": "Spam"}, gone["player_id"]),
        ):
            assert cluster.call(f"social.{verb}", body, subject=subject).refusal == "no_such_player"


def test_the_game_goes_on_while_social_is_away(start_world, enter):
    world = start_world()
    ann, ben = world.new_player(), world.new_player()
    play = enter(ann)
    assert say(play, "near", "Before") == ""
    with frozen(world.pid("social")):
        late = enter(ben, "meadow")
        play.send("say", channel="direct", text="Anyone?", to=ann.id)
        assert say(late, "near", "Hello?") == play.next_done()["code"] == "chat_unavailable"
        assert say(play, "near", "Still heard") == ""
        assert world.api.is_ready()
    wait_until(lambda: say(play, "world", "After") == "", "social to be back")
    late.wait_for_event("chat", text="After")


def test_world_5_no_group_or_message_crosses_and_blocks_and_mutes_cover_the_account(world, enter):
    ann, ben, cal = (world.new_player() for _ in range(3))
    made = ann.post("/v1/worlds", {"name": "Elsewhere"}).ok()
    joined = ben.post("/v1/worlds/join", {"invite": made["invite"]}).ok()
    far_ann, far_ben = ann.as_player(made["player_id"]), ben.as_player(joined["player_id"])
    group, home = form_group(far_ann, far_ben), form_group(cal)
    outsider = enter(cal)
    with far_ann.play() as voice, far_ben.play() as play:
        assert say(voice, "world", "Inside") == say(outsider, "world", "Outside") == ""
        assert say(outsider, "direct", "Hi", far_ben) == "no_such_player"
        assert say(voice, "direct", "Hi", cal) == "no_such_player"
        assert texts(stored(far_ben, "world")) == ["Inside"]
        assert "Inside" not in texts(stored(cal, "world"))
        report = {"message_id": stored(far_ben, "world")[0]["id"]}
        assert cal.post("/v1/me/reports", report).problem == (404, "no_such_message")
        assert cal.get(f"/v1/groups/{group}").problem == (404, "no_such_group")
        for verb in ("join", "decline", "leave", "disband"):
            assert ann.post(f"/v1/groups/{group}/{verb}", {}).problem == (404, "no_such_group")
        for path in (f"/v1/groups/{home}/invite", "/v1/me/blocks"):
            assert cal.post(path, {"player_id": far_ben.id}).problem == (404, "no_such_player")

        ben.post("/v1/me/blocks", {"player_id": ann.id}).ok()
        assert say(voice, "group", "Blocked") == say(play, "group", "Last") == ""
        play.wait_for_event("chat", text="Last")
        assert texts(play.events("chat")) == ["Inside", "Last"] and heard(outsider, far_ann) == []
        world.admin.post(f"/admin/v1/players/{ann.id}/mute", {"reason": "Spam"}).ok()
        assert say(voice, "world", "Muted") == "muted"

    ann.post(f"/v1/worlds/{made['id']}/remove", {"player_id": far_ben.id}).ok()
    wait_until(lambda: len(far_ann.get(f"/v1/groups/{group}").ok()["members"]) == 1, "Ben to go")

    ann.post(f"/v1/worlds/{made['id']}/delete").ok()
    world.sql("UPDATE world.worlds SET purge_at_ms = 1 WHERE world = %s", made["id"])
    world.sql("UPDATE world.schedule SET at_ms = 0 WHERE task = 'purge'")
    wait_until(lambda: world.admin.get(f"/admin/v1/worlds/{made['id']}").status == 404, "the purge")
    world.assert_audit_clean()
    for table in ("groups", "messages"):
        assert not world.sql(f"SELECT FROM social.{table} WHERE world = %s", made["id"])
    topics = [3 << 60 | int(made["id"]), 2 << 60 | int(group), int(far_ann.id), int(far_ben.id)]
    assert not world.sql("SELECT FROM social.topics WHERE subject = ANY (%s)", topics)


def test_a_restore_keeps_mutes_and_deletions(start_world, tmp_path):
    world = start_world()
    ann, ben = world.new_player(), world.new_player()
    with ann.play() as play:
        assert say(play, "world", "Kept") == say(play, "world", "Deleted") == ""
    mutes = {each: f"/admin/v1/players/{each.id}/mute" for each in (ann, ben)}
    world.admin.post(mutes[ben], {"reason": "A mistake"}).ok()
    succeed("backup", "--data", world.data, tmp_path / "before")
    world.admin.post(mutes[ann], {"reason": "Spam"}).ok()
    world.admin.request("DELETE", mutes[ben]).ok()
    world.admin.request("DELETE", f"/admin/v1/messages/{stored(ann, 'world')[0]['id']}").ok()
    assert world.stop() == 0
    succeed("restore", "--force", "--data", world.data, tmp_path / "before")
    world.start()
    assert [world.admin.get(path).ok().get("mute") for path in mutes.values()] == [
        {"reason": "Spam"},
        None,
    ]
    assert texts(stored(world.new_player(), "world")) == ["Kept"]
    world.assert_audit_clean()


def test_a_restore_of_a_backup_with_no_social_schema_keeps_mutes_and_no_more(
    database_url, tmp_path
):
    restore = ["restore", "--force", "--database-url", database_url]
    old_backup = shutil.copy(Release("1").backup, tmp_path)
    succeed(*restore, old_backup)
    with Cluster(database_url, "world", "social") as cluster:
        cluster.call("social.create_group", {"name": "Later"}, subject=2).ok()
        cluster.sql("INSERT INTO social.mutes VALUES (1, 'Spam', 0, 1)")
    succeed(*restore, old_backup)
    with Cluster(database_url, "world", "social") as cluster:
        assert cluster.sql("SELECT reason FROM social.mutes") == [("Spam",)]
        assert cluster.sql("SELECT name FROM social.groups") == []
        cluster.call("social.create_group", {"name": "Again"}, subject=2).ok()


def test_the_audit_finds_what_breaks_a_group_or_a_message(world):
    ann, ben = world.new_player(), world.new_player()
    group = form_group(ann, ben)
    with ann.play() as play:
        assert say(play, "group", "Hello") == ""
    message = f"id = {stored(ben, 'group')[0]['id']}"
    for check, table, where, column, wrong in (
        ("groups", "members", f"player_id = {ben.id}", "rank", "leader"),
        ("groups", "players", f"player_id = {ben.id}", "group_id", 0),
        ("groups", "groups", f"id = {group}", "world", "9"),
        ("messages", "messages", message, "world", "9"),
        ("messages", "messages", message, "expires_at_ms", 2**63 - 1),
        ("erasures", "messages", message, "sender", 2**50),
    ):
        [(right,)] = world.sql(f"SELECT {column} FROM social.{table} WHERE {where}")
        change = f"UPDATE social.{table} SET {column} = %s WHERE {where}"
        world.sql(change, wrong)
        problems = world.audit()["problems"]
        world.sql(change, right)
        assert {each["check"] for each in problems} == {f"social_{check}"}


def test_bots_chat_at_a_rate_and_count_what_arrives(spread):
    form_group(*(spread.new_player(f"paddock-bot-7-{number:04}") for number in range(4)))
    flags = ["--count", 8, "--seed", 7, "--scenario", "crowd", "--warm-up", 1, "--seconds", 4]
    urls = ",".join(spread.urls)
    output = succeed("bots", "--url", urls, *flags, "--chat-rate", 8, "--chat-world", 25)
    chat = json.loads(output.splitlines()[-1])["chat"]
    assert chat["heard"] > 2 * chat["sent"] >= 30
    assert chat["refused"] == chat["missing"] == chat["repeated"] == chat["out_of_order"] == 0


def test_world_bots_play_as_the_players_given_and_chat_and_form_groups(start_world, tmp_path):
    (pack := Pack(tmp_path)).set("rules", "world.start_map", "sandbox")
    pack.set("maps/sandbox", "size_m", 40)
    world = start_world("--content", pack.folder)
    owner, *guests = (world.new_player(f"paddock-bot-7-{number:04}") for number in range(24))
    made = owner.post("/v1/worlds", {"name": "For bots"}).ok()
    joined = [guest.post("/v1/worlds/join", {"invite": made["invite"]}).ok() for guest in guests]
    (players := tmp_path / "players").write_text("12\nAnn\n")
    assert "line 2" in refusal("bots", "--url", world.url, "--players", players)
    players.write_text("".join(f"{each['player_id']}\n" for each in (made, *joined)))
    members = "SELECT 1 FROM social.members JOIN social.groups ON id = group_id WHERE number > 1"
    with running_bots(world, "--count", 24, "--seed", 7, "--players", players) as summary:
        wait_until(lambda: world.sql(f"{members} AND world = %s", made["id"]), "a group")
        wait_until(lambda: world.sql("SELECT 1 FROM social.messages"), "a message")
    assert {"say", "create_group", "invite_to_group"} <= summary["succeeded"].keys()
    world.assert_audit_clean()
