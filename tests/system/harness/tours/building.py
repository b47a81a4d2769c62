"""The admin's routes for structures."""


def tour(call, world):
    player = world.new_player()
    player.grant("wood", 2)
    player.teleport("sandbox", [91, 0, -87])
    with player.play() as play:
        built = play.do("build", piece="wood_foundation", position=[91, 0, -91])
    call.parameters |= {"zone": "sandbox", "structure": built["structure"]}
    call(world.admin, "GET", "/admin/v1/zones/{zone}/structures")
    call(world.admin, "DELETE", "/admin/v1/zones/{zone}/structures/{structure}")
