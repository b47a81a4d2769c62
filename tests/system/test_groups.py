"""Groups: their ranks, invitations and members."""

import uuid
from concurrent.futures import ThreadPoolExecutor

from harness.social import form_group
from harness.waiting import wait_until


def act(player, group, verb, other=None):
    """Gives the refusal's code, or ""."""
    answer = player.post(f"/v1/groups/{group}/{verb}", {"player_id": other.id} if other else {})
    return answer.json.get("code", "")


def rank(player):
    return player.get("/v1/me/group").ok().get("rank")


def invited_to(player):
    return [each["group"] for each in player.get("/v1/me/group").ok()["invitations"]]


def test_group_1_a_player_needs_an_invitation_and_is_in_one_group_at_most(world):
    ann, ben, cal = (world.new_player() for _ in range(3))
    made = [ann.post("/v1/groups", {"name": "<b>Éclair</b>"}, key="once") for _ in range(2)]
    assert made[0].status == 201 and made[0].json == made[1].json
    first, second = made[0].json["id"], form_group(ben)
    assert ann.post("/v1/groups", {"name": "Another"}).problem == (409, "already_in_group")
    for name in (" ", "a\nb", "a\u202eb", "x" * 33):
        assert cal.post("/v1/groups", {"name": name}).problem == (400, "bad_name")
    assert act(cal, first, "join") == "not_invited"
    assert act(cal, 2**62 + 5, "join") == "no_such_group"
    for nobody in ("0", "999999999999", str(2**63 - 1)):
        answer = ann.post(f"/v1/groups/{first}/invite", {"player_id": nobody})
        assert answer.problem == (404, "no_such_player")

    assert act(ann, first, "invite", cal) == act(ben, second, "invite", cal) == ""
    assert cal.get("/v1/me/group").ok()["invitations"][0]["name"] == "<b>Éclair</b>"
    with ThreadPoolExecutor(2) as pool:
        codes = list(pool.map(lambda group: act(cal, group, "join"), (first, second)))
    assert sorted(codes) == ["", "already_in_group"]
    joined, other = (first, second) if codes[0] == "" else (second, first)
    assert act(cal, joined, "leave") == ""
    assert act(cal, joined, "join") == "not_invited"
    assert act(cal, other, "decline") == ""
    assert act(cal, other, "join") == "not_invited"


def test_group_1_officers_invite_and_remove_members_and_the_leader_does_the_rest(world):
    leader, officer, peer, member, outsider = (world.new_player() for _ in range(5))
    group = form_group(leader, officer, peer, member)
    assert act(leader, group, "promote", officer) == act(leader, group, "promote", peer) == ""
    for verb in ("invite", "remove", "promote", "demote", "transfer"):
        assert act(outsider, group, verb, member) == "not_in_group"
        assert act(member, group, verb, outsider) == "rank_too_low"
    for verb in ("promote", "demote", "transfer"):
        assert act(officer, group, verb, member) == "rank_too_low"
        assert act(leader, group, verb, leader) == "rank_too_low"
        assert act(leader, group, verb, outsider) == "no_such_player"
    assert act(officer, group, "disband") == "rank_too_low"
    for too_high in (leader, peer, officer):
        assert act(officer, group, "remove", too_high) == "rank_too_low"
    assert outsider.get(f"/v1/groups/{group}").problem == (403, "not_in_group")

    assert act(officer, group, "invite", outsider) == act(officer, group, "remove", member) == ""
    assert act(leader, group, "demote", peer) == act(leader, group, "transfer", officer) == ""
    assert list(map(rank, (leader, officer, peer, member))) == ["officer", "leader", "member", None]
    assert invited_to(outsider) == [group]
    assert act(officer, group, "disband") == ""
    assert (rank(leader), invited_to(outsider)) == (None, [])
    assert act(outsider, group, "join") == "no_such_group"
    world.assert_audit_clean()


def test_group_1_the_longest_standing_officer_or_else_member_succeeds_a_leader(world):
    newest, late, early, oldest, leader = (world.new_player() for _ in range(5))
    group = form_group(leader, oldest, early, late, newest)
    assert act(leader, group, "promote", late) == act(leader, group, "promote", early) == ""
    for leaver, heir in ((leader, early), (early, late), (late, oldest), (oldest, newest)):
        assert act(leaver, group, "leave") == ""
        assert rank(heir) == "leader"
    assert act(newest, group, "leave") == ""
    assert world.admin.get(f"/admin/v1/groups/{group}").problem == (404, "no_such_group")


def test_group_1_a_group_holds_100(world):
    leader, last, extra = (world.new_player() for _ in range(3))
    group = form_group(leader)
    with ThreadPoolExecutor(8) as pool:
        members = list(pool.map(lambda _: world.new_player(), range(98)))
    world.sql(
        """WITH added AS (
               INSERT INTO social.members
               SELECT %s, 1 + number, id, 'member', 0, 0
               FROM unnest(%s::bigint[]) WITH ORDINALITY AS given (id, number)
               RETURNING player_id, group_id)
           INSERT INTO social.players SELECT *, 0, 0, 0, false FROM added""",
        group,
        [int(each.id) for each in members],
    )
    assert act(leader, group, "invite", last) == act(leader, group, "invite", extra) == ""
    assert act(last, group, "join") == ""
    assert act(extra, group, "join") == act(leader, group, "invite", extra) == "group_full"
    assert act(leader, group, "disband") == ""
    assert rank(members[-1]) is None
    world.assert_audit_clean()


def test_a_player_holds_the_latest_20_invitations(world, player):
    groups = []
    for _ in range(21):
        leader = world.new_player()
        groups.append(form_group(leader))
        assert act(leader, groups[-1], "invite", player) == ""
    assert len(invited_to(player)) == 20 and groups[-1] in invited_to(player)
    world.sql("UPDATE social.invitations SET expires_at_ms = 1 WHERE player_id = %s", player.id)
    assert act(player, groups[-1], "join") == "not_invited"


def test_group_2_members_see_who_is_online_and_where(world):
    ann, ben = world.new_player(), world.new_player()
    name = f"Herd {uuid.uuid4().hex[:8]}"
    group = form_group(ann, ben, name=name)

    def members():
        listed = ann.get(f"/v1/groups/{group}").ok()["members"]
        return [(each["name"], each["rank"], each["online"], each.get("zone")) for each in listed]

    names = [each.get("/v1/me").ok()["name"] for each in (ann, ben)]
    ben.teleport("sandbox", [70, 0, -70])
    with ben.play() as play:
        assert members() == [
            (names[0], "leader", False, None),
            (names[1], "member", True, "sandbox"),
        ]
        assert play.wait_for_event("group")["name"] == name
    wait_until(lambda: members()[1][2:] == (False, None), "Ben to be offline")
    for query in (f"q={name.upper().replace(' ', '%20')}", f"q={group}", f"player_id={ben.id}"):
        [found] = world.admin.get(f"/admin/v1/groups?{query}").ok()["groups"]
        assert (found["id"], found["members"], found["leader"]) == (group, 2, ann.id)
    assert world.admin.get(f"/admin/v1/groups?q={group}&world=7").ok()["groups"] == []


def test_group_2_others_see_a_players_group_by_name(world, join):
    ann, ben = world.new_player(), world.new_player()
    with ann.play():
        ann.teleport("sandbox", [-70, 0, -70])
        onlooker = join(ben, -72, -70)

        def sees(name):
            def shown(link):
                return [
                    e["group"] for e in link.entities().values() if e["player_id"] == int(ann.id)
                ]

            onlooker.play_until(lambda link: shown(link) == [name])

        sees("")
        group = form_group(ann, name="Стадо")
        sees("Стадо")
        assert act(ann, group, "leave") == ""
        sees("")
