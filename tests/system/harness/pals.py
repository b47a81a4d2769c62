"""Owned creatures in a running world."""

import tempfile
import uuid

from .bus import Peer


def give_pals(player, *species):
    """Stores a capture of each, as a sim-node would, and returns their ids."""
    address = player.world.run_file("pals.bus")
    with tempfile.TemporaryDirectory() as folder:
        peer = Peer(f"ipc://{folder}/peer.sock")
        try:
            claims = [{"claim": uuid.uuid4().hex, "species": each, "level": 1} for each in species]
            return [
                peer.send(address, "pals.capture", claim, player.id).result().ok()["id"]
                for claim in claims
            ]
        finally:
            peer.close()


def grant_pal(player, species, **more):
    """Has the admin give them one, and returns it."""
    path = f"/admin/v1/players/{player.id}/pals"
    return player.world.admin.post(path, {"species": species, **more}).ok()


def party(player):
    """GET /v1/me/pals."""
    return player.get("/v1/me/pals").ok()


def party_ids(player):
    """The party's creatures, in order."""
    return [pal["id"] for pal in party(player)["pals"]]
