"""The routes of groups, blocks, messages and moderation."""

from ..social import form_group, say, stored

GROUP = "/v1/groups/{group}"


def tour_groups(call, leader, member):
    admin, chosen = leader.world.admin, {"player_id": member.id}
    call.parameters["group"] = call(leader, "POST", "/v1/groups", {"name": "Tourists"})["id"]
    call(leader, "POST", f"{GROUP}/invite", chosen)
    call(member, "GET", "/v1/me/group")
    call(member, "POST", f"{GROUP}/decline")
    for parting in ("remove", "leave", None):
        call(leader, "POST", f"{GROUP}/invite", chosen)
        call(member, "POST", f"{GROUP}/join")
        if parting == "remove":
            call(leader, "POST", f"{GROUP}/remove", chosen)
        elif parting:
            call(member, "POST", f"{GROUP}/leave")
    for change in ("promote", "demote", "transfer"):
        call(leader, "POST", f"{GROUP}/{change}", chosen)
    call(member, "POST", f"{GROUP}/disband")
    call.parameters["group"] = form_group(leader, member)
    call(leader, "GET", GROUP)
    call(admin, "GET", "/admin/v1/groups")
    call(admin, "GET", "/admin/v1/groups/{group}")
    call(admin, "DELETE", "/admin/v1/groups/{group}")


def tour_moderation(call, speaker, hearer):
    admin, own_id = speaker.world.admin, call.parameters.get("id")
    with speaker.play() as play:
        assert say(play, "world", "Hello") == say(play, "direct", "Psst", hearer) == ""
    message = stored(hearer, "direct")[0]["id"]
    call.parameters |= {"message": message, "id": speaker.id}
    call(hearer, "GET", "/v1/me/messages")
    call(hearer, "POST", "/v1/me/reports", {"message_id": message, "reason": "Rude"})
    call(admin, "GET", "/admin/v1/reports")
    call(admin, "GET", "/admin/v1/players/{id}/messages")
    call(admin, "DELETE", "/admin/v1/reports/{message}")
    call(admin, "DELETE", "/admin/v1/messages/{message}")
    call(admin, "POST", "/admin/v1/players/{id}/mute", {"reason": "Rude", "duration_s": 60})
    call(admin, "GET", "/admin/v1/players/{id}/mute")
    call(admin, "DELETE", "/admin/v1/players/{id}/mute")
    call(hearer, "POST", "/v1/me/blocks", {"player_id": speaker.id})
    call(hearer, "GET", "/v1/me/blocks")
    call(admin, "GET", "/admin/v1/players/{id}/blocks")
    call(admin, "GET", "/admin/v1/players/{id}/group")
    call(hearer, "POST", "/v1/me/blocks/remove", {"player_id": speaker.id})
    call.parameters["id"] = own_id


def tour(call, world):
    first, second = world.new_player(), world.new_player()
    tour_groups(call, first, second)
    tour_moderation(call, first, second)
