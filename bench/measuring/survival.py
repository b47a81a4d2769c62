"""The loads that `world` has only with --survival, and with --scripts."""

import shutil
from typing import Any

from harness.pack import Pack

from .wilds import ZONE, Wilds

OBJECTS = {"shopkeeper": 60, "fire_pit": 100, "beacon": 10}  # for every 1,000 players

STRIPS = 4
STRIP_HEIGHT_M = 40
MIASMA = {
    "id": 1000,
    "key": "miasma",
    "name": "Miasma",
    "lasting": True,
    "period_s": 2,
    "changes": [{"meter": "hp", "amount": -0.5}],
    "modifiers": [{"stat": "run_speed", "kind": "multiply", "value": -0.05}],
}
FIELDS = {
    "items": {"use", "effects"},
    "skills": {"effects", "caster_effects", "friends"},
    "species": {"immune"},
    "levels": {"stat_choices"},
    "maps/meadow": {"volumes"},
}


def _without(fields: set[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without(fields, each) for key, each in value.items() if key not in fields}
    return [_without(fields, each) for each in value] if isinstance(value, list) else value


def remove_survival(pack: Pack) -> None:
    """Leaves no attribute and no effect, and so no trait."""
    for file, fields in FIELDS.items():
        pack.write(file, _without(fields, pack.read(file)))
    for table in ("attributes", "effects", "traits"):
        (pack.folder / f"{table}.json").unlink()


def remove_scripts(pack: Pack) -> None:
    """Leaves no script, and no key of data."""
    shutil.rmtree(pack.folder / "scripts")
    (pack.folder / "data.json").unlink()


def spread_objects(pack: Pack, wilds: Wilds) -> None:
    """Gives the default scripts their shops and fires."""
    pack.set(f"maps/{ZONE}", "objects", wilds.placements(OBJECTS))


def keep_script_load(pack: Pack, wilds: Wilds) -> None:
    """Leaves the default scripts with the one effect that they use, and spreads their objects."""
    [warm] = [row for row in pack.read("effects") if row["key"] == "warm"]
    remove_survival(pack)
    pack.write("effects", [warm | {"cures": []}])
    spread_objects(pack, wilds)


def keep_survival_load(pack: Pack, side_m: int) -> None:
    """Leaves hunger on every player, and an effect on whoever is in a third of the map."""
    attributes = pack.read("attributes")
    held = {row.get("when_empty") for row in attributes}
    effects = [row for row in pack.read("effects") if row["key"] in held]
    remove_survival(pack)
    pack.write("attributes", attributes)
    pack.write("effects", [*effects, MIASMA])
    spacing = side_m / STRIPS
    volumes = [
        {
            "position": [(index + 0.5) * spacing - side_m / 2, -STRIP_HEIGHT_M / 2, 0],
            "size": [spacing / 3, STRIP_HEIGHT_M, side_m],
            "effects": [MIASMA["key"]],
        }
        for index in range(STRIPS)
    ]
    pack.set(f"maps/{ZONE}", "volumes", volumes)
