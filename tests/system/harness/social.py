"""Groups and chat, as a test sets them up and watches them."""

from .waiting import wait_until


def form_group(leader, *members, name="The Herd"):
    """They join in that order. Returns the group's id."""
    group = leader.post("/v1/groups", {"name": name}).ok()["id"]
    for member in members:
        leader.post(f"/v1/groups/{group}/invite", {"player_id": member.id}).ok()
        member.post(f"/v1/groups/{group}/join", {}).ok()
    return group


def say(play, channel, text, to=None):
    """Gives the refusal's code, or ""."""
    more = {"to": to.id} if to else {}
    return play.attempt("say", channel=channel, text=text, **more).get("code", "")


def say_in_time(play, channel, text, to=None):
    """Says it as soon as the rate allows, which must succeed."""

    def outcome():
        code = say(play, channel, text, to)
        return code != "chat_too_fast" and [code]

    assert wait_until(outcome, "the rate to allow a message") == [""]


def heard(play, sender):
    """The texts that have come from one player, in order."""
    return [each["text"] for each in play.events("chat", **{"from": sender.id})]


def stored(player, channel):
    """The newest page of a channel."""
    return player.get(f"/v1/me/messages?channel={channel}").ok()["messages"]
