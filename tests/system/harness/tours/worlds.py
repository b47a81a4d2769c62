"""The routes of worlds, their members and a shutdown."""

OWN = "/v1/worlds/{world}"
ANY = "/admin/v1/worlds/{world}"


def tour(call, world):
    owner, guest, admin = world.new_player(), world.new_player(), world.admin
    made = call(owner, "POST", "/v1/worlds", {"name": "Toured", "settings": {"pvp": True}})
    call.parameters["world"] = made["id"]
    entrance = {"invite": call(owner, "POST", f"{OWN}/invite")["invite"]}
    member = {"player_id": call(guest, "POST", "/v1/worlds/join", entrance)["player_id"]}
    call(guest, "POST", f"{OWN}/leave")
    for action in ("remove", "ban", "unban"):
        call(owner, "POST", f"{OWN}/{action}", member)
    call(guest, "POST", "/v1/worlds/join", entrance)
    for api, path in ((owner, OWN), (admin, ANY)):
        call(api, "POST", f"{path}/rename", {"name": "Renamed"})
        call(api, "POST", f"{path}/settings", {"settings": {"xp_rate": 2}})
        call(api, "GET", path)
        call(api, "GET", f"{path}/members")
    call(owner, "POST", f"{OWN}/delete")
    call(owner, "POST", f"{OWN}/restore")
    call(owner, "POST", f"{OWN}/transfer", member)
    call(admin, "POST", f"{ANY}/transfer", {"player_id": made["player_id"]})
    call.parameters["world"] = call(admin, "POST", "/admin/v1/worlds", {"name": "For all"})["id"]
    call(admin, "DELETE", ANY)
    call(admin, "POST", f"{ANY}/restore")
    call(admin, "DELETE", ANY)
    call(admin, "POST", "/admin/v1/shutdown", {"in_s": 86400, "message": "Maintenance"})
    call(admin, "GET", "/admin/v1/shutdown")
    call(admin, "DELETE", "/admin/v1/shutdown")
