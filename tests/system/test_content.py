"""`paddock content`: what a pack's author is told, and the JSON Schemas."""

import json
import os
import re

import jsonschema
import pytest
from harness.pack import REMOVED, Pack
from harness.paths import CONTENT, ROOT
from harness.programs import run_paddock

SCHEMAS = ROOT / "schemas" / "content"
WOOD = {"item": "wood", "count": 1}
FIRST_STEP = "first_catch.steps.0"
DELIVERY = "the_lookout.steps.0.objectives.0"
PIT = {"position": [0, -1, 0], "size": [4, 2, 4]}
TIER = {"kills": 1, "reward": {"xp": 1}}
FLAT = [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]
PAIR = {"one": "ember", "other": "fleece", "child": "gloam"}

# Each row: the file, the path, its new value, and part of the one line that must result.
# The schemas catch these too.
FIELD_MISTAKES = [
    ("effects", "burn.max_stacks", 0, "burn.max_stacks: must be from 1 to 100"),
    ("attributes", "hunger.shown_to", "all", 'hunger.shown_to: must be one of "owner"'),
    ("items", "wood.wieght", 1, 'wood: has an unknown field "wieght"; did you mean "weight"?'),
    ("items", "wood.weight", "1", "wood.weight: must be a number"),
    ("items", "wood.name", REMOVED, "wood.name: is missing"),
    ("items", "wood.name", "木" * 129, "wood.name: must have 1 to 128 characters"),
    ("items", "wood.client", [], "wood.client: must be an object"),
    ("items", "wood.id", 0, "wood.id: must be from 1 to 65535, not 0"),
    ("items", "axe.gear", "sword", 'axe.gear: must be one of "none", "head"'),
    ("stones", "storm_stone.key", "Storm\nStone", "must have only a-z, 0-9 and _"),
    ("nodes", "tree.hp", 0, "tree.hp: must be from 0.001"),
    ("nodes", "rock.drops.1.chance_percent", 101, "rock.drops[1].chance_percent: must be from 0"),
    ("recipes", "sphere.work", -1, "sphere.work: must be from 0.001"),
    ("recipes", "sphere.materials", [], "sphere.materials: must be an array of 1 to 16"),
    ("recipes", "sphere.materials.0.count", 0, "sphere.materials[0].count: must be from 1"),
    ("recipes", "sphere.materials.0.count", 1.5, "count: must be a whole number, not 1.5"),
    ("recipes", "sphere.yield", 2**32 + 1, "sphere.yield: must be from 1 to 100"),
    ("containers", "small_box.slots", 0, "small_box.slots: must be from 1 to 256"),
    ("skills", "punch.cooldown_s", -1, "punch.cooldown_s: must be from 0"),
    ("quests", "first_catch.steps", [], "first_catch.steps: must be an array of 1 to 64"),
    ("quests", f"{FIRST_STEP}.objectives", [], "steps[0].objectives: must be an array of 1 to 16"),
    ("species", "sprout.dex_tiers", [TIER] * 33, "sprout.dex_tiers: must be an array of 0 to 32"),
    ("species", "sprout.dex_tiers.0.reward.items.0.count", 0, "items[0].count: must be from 1"),
    ("species", "sprout.hp", -5, "sprout.hp: must be from 0.001"),
    ("species", "sprout.temper", "hostil", 'sprout.temper: must be one of "neutral", "hostile"'),
    ("species", "sprout.breeding_rank", 0, "sprout.breeding_rank: must be from 1"),
    ("traits", "swift.weight", -1, "swift.weight: must be from 0"),
    ("rules", "breeding.trait_count_weights", [1] * 5, "must be an array of 1 to 4"),
    ("items", "gold.stack_cap", 10**9 + 1, "gold.stack_cap: must be from 1 to 1000000000"),
    ("maps/meadow", "creatures.0.hours", [20, 25], "creatures[0].hours[1]: must be from 0 to 24"),
    ("regions", "camp.radius_m", 0, "camp.radius_m: must be from 0.001"),
    ("rules", "capture.party_size", 17, "capture.party_size: must be from 1 to 16"),
    ("rules", "creatures", REMOVED, "creatures: is missing"),
    ("maps/meadow", "nodes.0.yaw", 9, 'unknown field "yaw"; did you mean "yaw_degrees"?'),
    ("maps/meadow", "spawn", [1], "spawn: must be [x, z] or [x, y, z]"),
    ("maps/meadow", "heights.3.7", None, "heights[3][7]: must be a number"),
    ("maps/meadow", "obstacles.0.size", [1, 0, 1], "obstacles[0].size: must be [x, y, z]"),
]

# Only the loader can see these.
RELATION_MISTAKES = [
    ("traits", "swift.effects", ["mend"], '"mend" needs duration_s or lasting'),
    ("species", "sprout.evolutions.0.into", "sprout", "cannot name the species itself"),
    ("stations", "nest.breeds", False, "needs at least one, unless the station breeds"),
    ("rules", "breeding.talent_count_weights", [0, 0], "needs a weight above 0"),
    ("rules", "breeding.pairs", [PAIR, PAIR], "pairs[1]: has the same parents as pairs[0]"),
    ("attributes", "hunger.when_empty", "starvng", 'did you mean "starving"?'),
    ("attributes", "hunger.when_empty", "snack", '"snack" needs duration_s or lasting'),
    ("attributes", "hunger.base", 5, "hunger.base: only a stat has one"),
    ("effects", "snack.changes.0.meter", "hungr", 'did you mean "hunger"?'),
    ("effects", "snack.stun", True, "snack.stun: needs duration_s or lasting"),
    ("effects", "burn.period_s", 7, "burn.period_s: must not be above duration_s"),
    ("effects", "chill.modifiers.0.stat", "hunger", '"hunger" is a meter, and this needs a stat'),
    ("items", "berry.effects", ["regrowth"], 'only gear can have them; did you mean "use"?'),
    ("levels", "stat_choices.0.stat", "atack", 'did you mean "attack"?'),
    ("pieces", "chest.object", "beacon", "chest: must have just one of container, station, object"),
    ("pieces", "wood_wall.object", "beacon", "object or body, which are for furniture"),
    ("pieces", "chest.object", "becon", '"becon" is not in objects; did you mean "beacon"?'),
    ("maps/meadow", "checkpoints.1.id", 1, "checkpoints[1].id: 1 is used twice in this map"),
    ("maps/sandbox", "kill_zones", [PIT], "spawn: is inside kill_zones[0]"),
    # PROP-1
    ("props", "statue.shape.points", FLAT, "statue.shape: is degenerate"),
    ("props", "statue.shape.points", [[1, 1, 1]] * 4, "statue.shape: is degenerate"),
    ("props", "statue.shape.points", [*FLAT, [0, 1e-4, 0]], "statue.shape: is degenerate"),
    ("props", "statue.shape.points.2", [0, 1], "statue.shape.points[2]: must be [x, y, z]"),
    ("props", "signpost.shards", [{"points": FLAT}], "signpost.shards[0]: is degenerate"),
    ("props", "crate.shards", [{"points": FLAT}], "must not have both shard_count and shards"),
    ("props", "crate.shape.points", FLAT, "must have just one of box, cylinder and points"),
    ("props", "crate.shape.box", [1, 17, 1], "crate.shape: must be at most 16 m"),
    ("props", "crate.shard_count", REMOVED, "crate: needs shard_count or shards"),
    ("props", "mug.threshold", REMOVED, "mug.threshold: is needed for a brittle prop"),
    ("items", "axe.stack_cap", 5, "axe.stack_cap: only a stackable item can have one"),
    ("species", "sprout.drops.0.min_count", 3, "drops[0].max_count: must not be below min_count"),
    ("species", "barrowhorn.temper", "timid", "barrowhorn.temper: is not for a boss"),
    ("maps/meadow", "creatures.0.type", REMOVED, "creatures[0].type: is missing"),
    ("maps/meadow", "creatures.0.types", [{"type": "ember"}], "types: cannot be given beside type"),
    ("maps/meadow", "creatures.4.max_level", 1, "creatures[4].max_level: must not be below level"),
    ("maps/meadow", "creatures.0.max_level", 51, "creatures[0].max_level: is above that of levels"),
    ("maps/meadow", "creatures.0.hours", [5, 5], "creatures[0].hours: must differ"),
    ("items", "stone.id", 1, 'stone.id: 1 is also the id of "wood"'),
    ("stones", "storm_stone.key", "camp_stone", '"camp_stone" is used twice'),
    ("items", "axe.stackable", True, "axe.stackable: must be false for gear"),
    ("items", "wood.skill", "axe", "wood.skill: only gear can grant one"),
    ("items", "wood.client", {"x": "y" * 65536}, "wood.client: is larger than the limit"),
    ("recipes", "sphere.result", "spere", '"spere" is not in items; did you mean "sphere"?'),
    ("recipes", "sphere.materials", [WOOD, WOOD], 'sphere.materials: lists "wood" twice'),
    ("skills", "punch.hits.1.to_s", 0.9, "punch.hits[1].to_s: must be after from_s"),
    ("skills", "punch.hits.0.attack.max_damage", 1, "must not be below min_damage"),
    ("skills", "punch.hits.0.shape.kind", "sphere", "shape.radius_m: must be above 0"),
    ("skills", "throw.fire_cost.count", REMOVED, "needs both item and count"),
    ("quests", "first_catch.prerequisites", ["woolly_trouble"], "prerequisites: form a cycle"),
    ("quests", "first_catch.prerequisites", ["first_catch"], "prerequisites: form a cycle"),
    ("quests", f"{FIRST_STEP}.key", "craft", 'first_catch.steps: lists "craft" twice'),
    ("quests", f"{FIRST_STEP}.objectives.0.item", REMOVED, "item: is required for this kind"),
    ("quests", f"{FIRST_STEP}.objectives.0", {"kind": "script"}, "signal: is required for this"),
    ("quests", f"{FIRST_STEP}.objectives.0.signal", "lit", "signal: means nothing to this kind"),
    ("quests", "first_catch.steps.2.objectives.0.species", "spark", '"spark" cannot be captured'),
    ("quests", f"{DELIVERY}.site", "tower", 'objectives[0].site: "tower" is not in sites'),
    ("quests", f"{DELIVERY}.site", REMOVED, "must name either a giver or a site"),
    ("quests", f"{DELIVERY}.giver", "warden", "must name either a giver or a site"),
    ("quests", "the_diggings.steps.0.objectives.0.count", 2, "one visit meets a reach objective"),
    ("species", "sprout.dex_tiers.0.kills", 0, "must ask for at least one kill or capture"),
    ("stones", "camp_stone.map", "medow", '"medow" is not in maps; did you mean "meadow"?'),
    ("stones", "camp_stone.position", [-199, 0], "puts the arrival point outside the map"),
    ("sites", "lookout.position", [0, 201], "lookout.position: is outside the map"),
    ("levels", "player_need.growth_numerator", 200, "player_need: grows past 2147483647 XP"),
    ("rules", "player.throw_skill", "punch", '"punch" needs a projectile that captures'),
    ("rules", "capture.segment_thresholds", [0.2, 0.5], "must each be below the one before"),
    ("maps/meadow", "nodes.0.position", [201, 0], "nodes[0].position: is outside the map"),
    ("maps/meadow", "creatures.0.key", "tree_1", '"tree_1" is used twice in this map'),
    ("maps/meadow", "creatures.0.level", 51, "creatures[0].level: is above max_level, 50"),
    ("maps/meadow", "heights.3", [0, 0], "heights[3]: must be 51 numbers"),
]


@pytest.fixture
def pack(tmp_path):
    return Pack(tmp_path)


def errors_in(folder):
    """The error lines of a pack that must fail its check."""
    result = run_paddock("content", "check", folder)
    assert result.returncode == 1, result.stdout
    *lines, total = result.stderr.splitlines()
    assert total.startswith(f"{len(lines)} error")
    return lines


def hash_of(folder):
    """The hash of a pack that must pass its check."""
    result = run_paddock("content", "check", folder)
    assert result.returncode == 0, result.stderr
    return result.stdout.split()[2]


def fits_schema(file, document):
    """Whether the JSON of "items" or "maps/meadow" passes its committed schema."""
    schema = json.loads((SCHEMAS / f"{file.split('/')[0]}.schema.json").read_text())
    return jsonschema.Draft202012Validator(schema).is_valid(document)


# VAL-1
@pytest.mark.parametrize("mistake", FIELD_MISTAKES + RELATION_MISTAKES, ids=lambda row: row[1])
def test_val_1_a_mistake_gets_one_line_with_file_place_and_cause(pack, mistake):
    file, path, value, expected = mistake
    pack.set(file, path, value)
    [line] = errors_in(pack.folder)
    assert line.startswith(f"{file}.json: ") and expected in line
    assert fits_schema(file, pack.read(file)) == (mistake in RELATION_MISTAKES)


def test_one_run_reports_every_mistake(pack):
    pack.set("items", "wood.weight", -1)
    pack.set("items", "wood.colour", "brown")
    pack.set("items", "axe.skill", "fly")
    pack.set("items", "axe.stackable", True)
    pack.set("quests", "first_catch.prerequisites", ["proper_tools"])
    pack.set("maps/meadow", "nodes.0.type", 7)
    pack.set("maps/meadow", "nodes.1.position", [0, -300])
    (pack.folder / "levels.json").write_text("{")
    files = sorted(line.split(".json")[0] for line in errors_in(pack.folder))
    assert files == ["items"] * 4 + ["levels"] + ["maps/meadow"] * 2 + ["quests"]


@pytest.mark.parametrize(
    "text, expected",
    [
        (b'[\n{"id": 1,}]', "line 2: JSON allows no comma before '}'"),
        (b'[\n{"id" 1}]', "line 2, column 7"),
        (b'[{"id": 1, "id": 2}]', "duplicate object key"),
        (b'["\xff"]', "line 1: is not valid UTF-8"),
        (b"", "line 1"),
        (b"[" * 100_000, "depth"),
        (b"{}", "must be an array of at most 4096 rows"),
        (b"[" + b"{}," * 4096 + b"{}]", "must be an array of at most 4096 rows"),
    ],
    ids=range(8),
)
def test_an_unreadable_table_is_one_error_not_one_for_each_reference(pack, text, expected):
    (pack.folder / "items.json").write_bytes(text)
    [line] = errors_in(pack.folder)
    assert line.startswith("items.json: ") and expected in line


def grid(side):
    return "[" + ",".join(["[" + ",".join("0" * side) + "]"] * side) + "]"


@pytest.mark.parametrize(
    "file, make, expected",
    [
        (
            "items",
            lambda: "[" + "{}," * 1_000_000 + "{}]",
            "limit of 65536 entries in one array or object; this table may have 4096 rows",
        ),
        (
            "items",
            lambda: "[" + ("[" + "{}," * 1000 + "{}],") * 2300 + "[]]",
            "limit of 512 MiB of parsed JSON in one file; this table may have 4096",
        ),
        (
            "maps/vast",
            lambda: '{"heights": ' + grid(2500) + "}",
            "limit of 6000000 values in one file; heights may have 2049 samples a side",
        ),
    ],
    ids=["rows", "objects", "heights"],
)
def test_json_that_would_fill_memory_is_refused_unparsed(pack, file, make, expected):
    (pack.folder / f"{file}.json").write_text(make() + " is not JSON from here on")
    [line] = errors_in(pack.folder)
    assert line.startswith(f"{file}.json: line 1: ") and expected in line


def test_the_files_of_a_pack_have_a_limit_together(pack):
    # Each is counted, and then fails to parse at its first character.
    for index, text in enumerate(["[]" * 1_480_000, "[]" * 1_480_000, grid(2500)[:-1_000_000]]):
        (pack.folder / f"maps/vast_{index}.json").write_text("x" + text)
    last = errors_in(pack.folder)[-1]
    assert last.startswith("maps/vast_2.json: ") and "768 MiB of parsed JSON in all" in last


def test_too_many_maps_are_refused_unread(pack):
    for index in range(256):
        (pack.folder / f"maps/empty_{index}.json").touch()
    assert errors_in(pack.folder) == ["maps: goes past the limit of 256 files"]


def test_ragged_heights_are_one_error(pack):
    pack.set("maps/meadow", "heights", [[]] * 2049)
    [line] = errors_in(pack.folder)
    assert "heights[0]: must be 2049 numbers" in line


def test_files_have_a_size_limit_and_must_be_ordinary(pack):
    os.truncate(pack.folder / "items.json", (32 << 20) + 1)
    os.mkfifo(pack.folder / "maps" / "pipe.json")
    too_large, pipe = errors_in(pack.folder)
    assert "larger than the limit of 33554432 bytes" in too_large
    assert pipe == "maps/pipe.json: is not an ordinary file"


def test_misnamed_and_missing_files_are_named(pack, tmp_path):
    (pack.folder / "rules.json").rename(pack.folder / "rule.json")
    assert errors_in(pack.folder) == [
        'rule.json: is not one of a pack\'s files; did you mean "rules.json"?',
        "rules.json: is missing",
    ]
    (pack.folder / "rule.json").rename(pack.folder / "Rules.JSON")
    assert errors_in(pack.folder)[0].endswith('did you mean "rules.json"?')
    assert "No such file or directory" in errors_in(tmp_path / "absent")[0]
    assert "it has no .json files" in errors_in(tmp_path)[0]


@pytest.mark.parametrize("ending", ["", "/"])
def test_a_table_or_script_that_is_not_read_gets_a_warning(pack, ending):
    unread = [
        "data.json.txt",
        "fish.lua",
        "maps/a.json.txt",
        "scripts/a.lua.txt",
        "scripts/b/c.lua",
    ]
    for name in [*unread, "notes.txt", "schemas/paddock.lua"]:
        (pack.folder / name).parent.mkdir(exist_ok=True)
        (pack.folder / name).touch()
    result = run_paddock("content", "check", f"{pack.folder}{ending}")
    assert result.returncode == 0
    assert sorted(re.findall(r"^(.*): warning: is not read", result.stderr, re.M)) == unread


def test_the_hash_follows_the_meaning_not_the_layout(pack):
    for path in pack.folder.rglob("*.json"):
        text = json.dumps(json.loads(path.read_text()), indent=3, sort_keys=True)
        path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert hash_of(pack.folder) == hash_of(CONTENT)
    pack.set("givers", "warden.name", "守" * 128)
    assert hash_of(pack.folder) != hash_of(CONTENT)


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["bare", "marked"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_pack_in_utf_16_is_the_same_pack_with_the_same_lines(pack, encoding, mark):
    def save(path, text):
        path.write_bytes((mark + text.replace("\n", "\r\n")).encode(encoding))

    for path in [*pack.folder.rglob("*.json"), *pack.folder.rglob("*.obj")]:
        save(path, path.read_text(encoding="utf-8"))
    assert hash_of(pack.folder) == hash_of(CONTENT)
    stones = (CONTENT / "stones.json").read_text()
    save(pack.folder / "stones.json", "\n" * 100 + stones.replace('"meadow"', '"medow"', 1))
    line = 101 + stones[: stones.index('"meadow"')].count("\n")
    assert errors_in(pack.folder)[0].startswith(f"stones.json: line {line}: ")


def add_misspellings(value, place, meant):
    """Doubles the first letter of one copy of each field. `meant` gets the right names by place."""
    members = list(value.items()) if isinstance(value, dict) else []
    for name, member in members:
        if name not in ("$schema", "client"):
            add_misspellings(member, f"{place}.{name}", meant)
            if f"{place}.{name}" not in meant:
                meant[f"{place}.{name}"] = name
                value[name[0] + name] = 0
    for entry in value if isinstance(value, list) else []:
        add_misspellings(entry, place, meant)


def test_a_misspelt_field_at_any_depth_gets_its_line_and_the_right_name(pack):
    meant = {}
    lines = {}
    for path in pack.folder.rglob("*.json"):
        document = json.loads(path.read_text())
        add_misspellings(document, path.name, meant)
        path.write_text(json.dumps(document, indent=1))
        lines[str(path.relative_to(pack.folder))] = path.read_text().splitlines()
    pattern = r'(\S+): line (\d+): .*unknown field "(\w+)"; did you mean "(\w+)"\?'
    found = re.findall(pattern, "\n".join(errors_in(pack.folder)))
    assert sorted(right for *_, right in found) == sorted(meant.values())
    for file, number, wrong, _ in found:
        assert f'"{wrong}"' in lines[file][int(number) - 1]


def test_the_committed_schemas_are_the_loaders_own(tmp_path):
    assert run_paddock("content", "schema", tmp_path).returncode == 0
    written, committed = (
        {path.name: path.read_text() for path in folder.iterdir()} for folder in (tmp_path, SCHEMAS)
    )
    assert written == committed, "run `paddock content schema schemas/content`"
    for text in written.values():
        jsonschema.Draft202012Validator.check_schema(json.loads(text))


def test_the_default_pack_fits_the_schemas(pack):
    for path in CONTENT.rglob("*.json"):
        file = str(path.relative_to(CONTENT).with_suffix(""))
        assert fits_schema(file, pack.read(file)), file


def test_the_default_scripts_load_in_a_pack_of_2000_species(tmp_path):
    pack = Pack(tmp_path)
    rows = pack.read("species")
    rows += [rows[0] | {"id": 1000 + number, "key": f"kind_{number}"} for number in range(2000)]
    pack.write("species", rows)
    assert hash_of(pack.folder)


def test_a_studios_tables_go_into_a_minimal_pack_and_a_world_runs_it(tmp_path, start_world):
    pack = tmp_path / "mine"
    assert run_paddock("content", "new", "--minimal", pack).returncode == 0
    assert hash_of(pack)
    for file in pack / "rules.json", pack / "maps" / "start.json":
        assert (file.parent / json.loads(file.read_text())["$schema"]).is_file()
    for table, sheet in {
        "items": "id,name\n1,Reed\n2,Rope",
        "recipes": "id,name,materials,result,work\n1,Rope,Reed: 3,Rope,10",
        "species": "id,name,hp,stamina,speed,body\n1,Hare,9,9,3,0.3; 0.5",
        "nodes": "id,name,hp,drops\n1,Reed bed,5,Reed: 100",
        "levels": "level,player_need,creature_need,kill_xp\n1,5,5,1\n2,9,9,2",
    }.items():
        (tmp_path / "sheet").write_text(sheet)
        result = run_paddock(
            "content", "import", "--table", table, "--content", pack, tmp_path / "sheet"
        )
        assert result.returncode == 0, result.stderr
        (pack / f"{table}.json").write_text(result.stdout)
        assert hash_of(pack)

    world = start_world("--content", pack)
    player = world.new_player()
    player.grant("reed", 3)
    world.spawn("start", "creature", "hare", [20, 0, 20])
    with player.play() as hero:
        assert hero.do("walk", to=[0, 2], within=0.3)["position"][2] == pytest.approx(2, abs=0.5)
    assert player.bag() == {"reed": 3}
    world.assert_audit_clean()


def test_a_wrong_command_line_says_what_is_right(tmp_path):
    for arguments in (["check"], ["chek", CONTENT]):
        result = run_paddock("content", *arguments)
        assert result.returncode == 2 and "paddock content" in result.stderr
    result = run_paddock("content", "schema", tmp_path / "absent")
    assert result.returncode == 1 and "cannot write" in result.stderr
