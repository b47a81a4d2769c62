"""The routes of effects, meters and stat points."""

CHARACTER = "/admin/v1/zones/{zone}/characters/{character}"


def tour(call, world):
    player = world.new_player()
    world.admin.post(f"/admin/v1/players/{player.id}/xp", {"xp": 8}).ok()
    call(player, "POST", "/v1/me/stats/spend", {"stat": "hp", "points": 1})
    with player.play():
        [avatar] = [
            each
            for each in world.entities("meadow", kind="player")
            if each["player_id"] == player.id
        ]
        call.parameters |= {"zone": "meadow", "character": avatar["id"]}
        call(world.admin, "POST", f"{CHARACTER}/meters", {"meter": "hunger", "value": 80})
    creature = world.spawn("sandbox", "creature", "fleece", [-91, 0, 91])
    call.parameters |= {"zone": "sandbox", "character": creature}
    call(world.admin, "POST", f"{CHARACTER}/effects", {"effect": "chill"})
    call(world.admin, "POST", f"{CHARACTER}/effects/cure", {"effect": "chill"})
    call(world.admin, "GET", CHARACTER)
