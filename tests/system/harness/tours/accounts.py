"""The routes of an account's players and identities."""

import uuid

from ..providers import world_with_providers


def tour(call, world):
    player = world.new_player()
    name, password = uuid.uuid4().hex[:20], "long enough"
    second = call(player, "POST", "/v1/me/players", {"world": "main", "name": name})
    call(player, "GET", "/v1/me/players")
    call(player, "POST", "/v1/sessions/player", second)
    call(player, "POST", "/v1/me/rename", {"name": name})

    added = {"provider": "password", "name": name, "password": password}
    identities = call(player, "POST", "/v1/me/identities", added)["identities"]
    call(player, "GET", "/v1/me/identities")
    (device,) = [each["id"] for each in identities if each["provider"] == "device"]
    call(player, "POST", "/v1/me/identities/remove", {"id": device})
    call(player, "POST", "/v1/me/password", {"old_password": password, "password": password * 2})

    call.parameters["id"] = player.id
    call(world.admin, "POST", "/admin/v1/players/{id}/rename", {"name": f"{name}2"})
    code = call(world.admin, "POST", "/admin/v1/players/{id}/password-reset")["code"]
    call(world.api, "POST", "/v1/sessions/reset", {"code": code, "password": password})

    with world_with_providers() as other:
        call(other.api, "POST", "/v1/sessions/steam", {"ticket": other.steam.ticket()})
        call(other.api, "POST", "/v1/sessions/oidc", {"id_token": other.issuer.id_token()})
