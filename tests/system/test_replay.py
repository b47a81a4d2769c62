"""Recording a world's zones, and replaying them in another process."""

import json
import re
import shutil
import stat
import struct
import subprocess
from types import SimpleNamespace

import pytest

from harness.bots import equip_bots, running_bots, things_done, yard_pack
from harness.paths import BIN, CONTENT
from harness.programs import assert_no_faults, environment
from harness.recording import (
    HEADER_SIZE,
    INPUT_BODY,
    INPUT_KINDS,
    START_SEED,
    TICK_INPUTS,
    Recording,
    fields,
    kind_of,
    record_of,
)
from harness.waiting import PATIENCE_S, wait_until
from harness.world import World

BOT_COUNT = 16
DEEDS = ("craft", "collect", "picked_up", "captured", "break")

# SCRIPT-9: it sends what plain Lua would order or name differently in each process.
RESTLESS_SCRIPT = """
paddock.every(0.1, function()
    local mixed, order, ties = {}, {}, {}
    for n = 1, 150 do mixed["k" .. n], mixed[{}], ties[n] = n, -n, {n // 50, n} end
    for _, player in ipairs(paddock.players()) do mixed[player] = player.id end
    for _, value in pairs(mixed) do order[#order + 1] = value end
    table.sort(ties, function(a, b) return a[1] > b[1] end)
    paddock.broadcast("state", {order[math.random(#order)], ties[75][2], tostring(mixed)})
end)
paddock.before("damage", function(_, amount) return amount + math.random() end)
"""


def play(world, pack, record):
    """Bots play in the sandbox through a reload, while crates tumble there and wake the meadow."""

    def drop_crates():
        for height in (1, 2.5, 4):
            world.spawn("sandbox", "prop", "crate", [30 + height / 9, height, 30])
            world.spawn("meadow", "prop", "crate", [height / 9, 20 + height, 0])

    def calls_of(file):
        handlers = world.admin.get("/admin/v1/zones/sandbox/scripts").ok()["handlers"]
        return sum(each["calls"] - each["errors"] for each in handlers if file in each["file"])

    equip_bots(world, BOT_COUNT)
    record.touch()
    with running_bots(
        world, "--count", BOT_COUNT, "--seed", 7, "--record", record, "--chat-rate", 4
    ):
        wait_until(lambda: "picked_up" in things_done(record), "a bot to gather")
        wait_until(lambda: world.zones()["meadow"]["state"] == "asleep", "the meadow to sleep")
        drop_crates()
        pack.set("species", "sprout.hp", 25)
        (pack.folder / "scripts/restless.lua").write_text(RESTLESS_SCRIPT)
        assert world.admin.post("/admin/v1/content/reload").ok()["changed"]
        drop_crates()
        wait_until(lambda: calls_of("restless.lua") > 20, "the new script to run")
        for deed in DEEDS:
            wait_until(lambda deed=deed: deed in things_done(record), f"a bot to be told of {deed}")


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The files of a world whose one sim-node was killed once, and then stopped after play."""
    folder = tmp_path_factory.mktemp("replay")
    pack, zones = yard_pack(folder), folder / "zones"
    first_pack = shutil.copytree(pack.folder, folder / "first")
    world = World(folder, "--content", pack.folder, PADDOCK_RECORD_ZONES=str(zones))
    try:
        world.start()
        world.entities("meadow")
        [killed] = wait_until(lambda: list(zones.glob("meadow.*")), "a recording")
        wait_until(lambda: len(Recording(killed).frames) > 10, "ten ticks")
        world.kill("sim-node-1")
        wait_until(lambda: world.zones()["meadow"]["state"] == "unloaded", "the node to be back")
        world.entities("meadow")
        play(world, pack, folder / "bots.jsonl")
    finally:
        world.close()
        shutil.rmtree(world.data / "postgres", ignore_errors=True)
    lines = [json.loads(line) for line in world.log().splitlines() if "recording has end" in line]
    ends = {line["file"].partition(".")[0]: line for line in lines}
    return SimpleNamespace(
        world=world,
        zones=zones,
        killed=killed,
        ends=ends,
        sandbox=zones / ends["sandbox"]["file"],
        first_pack=first_pack,
        packs=f"{first_pack}:{pack.folder}",
    )


def replay(path, packs):
    """The exit status and all that it printed. The heap is filled with junk as it is handed out."""
    result = subprocess.run(
        [BIN / "paddock-sim-node", "replay", path, "--content", packs],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE_S,
        env=environment(MALLOC_PERTURB_="165"),
    )
    assert_no_faults(result.stdout)
    return result.returncode, result.stdout


@pytest.fixture
def replay_bytes(played, tmp_path):
    def run(data):
        (tmp_path / "changed.zone").write_bytes(data)
        return replay(tmp_path / "changed.zone", played.packs)

    return run


@pytest.mark.parametrize("zone", ["sandbox", "meadow"])
def test_a_replay_reaches_the_hash_that_the_sim_node_ended_on(played, zone):
    end = played.ends[zone]
    status, output = replay(played.zones / end["file"], played.packs)
    assert f"Every hash matches, up to {end['hash']} at tick {end['tick']}." in output
    assert status == 0 and "cut short" not in output
    mean, worst = re.search(r"step: (\S+) ms on average, and (\S+) ms at worst", output).groups()
    assert 0 < float(mean) < float(worst)


def test_the_recording_has_every_kind_of_input_and_no_secret(played):
    recording = Recording(played.sandbox)
    assert all(map(recording.ticks_with, INPUT_KINDS))
    keys = [
        (played.world.data / name).read_text().strip() for name in ("admin-token", "cluster-key")
    ]
    secrets = [*map(str.encode, keys), bytes.fromhex(keys[1]), b"paddock-bot-7-"]
    assert stat.S_IMODE(played.zones.stat().st_mode) == 0o700
    for path in played.zones.iterdir():
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        assert not any(secret in path.read_bytes() for secret in secrets)


def test_another_seed_differs_from_the_start(played, replay_bytes):
    recording = Recording(played.sandbox)
    recording.change(0, START_SEED, lambda seed: seed ^ 1)
    status, output = replay_bytes(recording.encode())
    assert status == 1 and "first differs at tick 0:" in output


def test_a_changed_move_differs_at_its_tick(played, replay_bytes):
    def turn_aside(recorded):
        if kind_of(recorded) != "move":
            return recorded
        values = dict(fields(recorded))
        values[INPUT_BODY] = values[INPUT_BODY][:4] + struct.pack("<bbHhH", 33, -77, 0, 0, 0)
        return record_of(values.items())

    recording = Recording(played.sandbox)
    early = recording.ticks_with("move")[:60]
    tick = max(early, key=lambda tick: [*map(kind_of, recording.inputs(tick))].count("move"))
    recording.change(tick, TICK_INPUTS, turn_aside)
    status, output = replay_bytes(recording.encode())
    assert status == 1 and f"first differs at tick {tick}:" in output


def test_a_killed_nodes_file_replays_as_far_as_it_goes(played):
    last = len(Recording(played.killed).frames) - 1
    status, output = replay(played.killed, played.first_pack)
    assert status == 0 and f"at tick {last}." in output and "cut short" in output


@pytest.mark.parametrize("kept", [0, 3, 8, 20, -1])
def test_a_file_cut_within_a_tick_replays_to_the_one_before(played, replay_bytes, kept):
    recording = Recording(played.sandbox)
    whole = recording.encode(6)
    status, output = replay_bytes(whole + recording.encode(7)[len(whole) :][:kept])
    assert status == 0 and "at tick 5." in output and "cut short" in output


@pytest.mark.parametrize("offset", [2, 6, 9, -1])
def test_damage_is_refused_and_placed(played, replay_bytes, offset):
    recording = Recording(played.sandbox)
    data = bytearray(recording.encode(7))
    data[offset + (len(recording.encode(6)) if offset > 0 else 0)] ^= 1
    status, output = replay_bytes(data)
    assert status == 2 and "damaged after tick 5" in output


def test_a_missing_tick_is_refused(played, replay_bytes):
    recording = Recording(played.sandbox)
    del recording.frames[3]
    status, output = replay_bytes(recording.encode())
    assert status == 2 and "damaged after tick 2: tick 4 comes next" in output


def test_what_is_not_a_recording_of_this_format_is_refused(played, replay_bytes):
    data = played.sandbox.read_bytes()
    for changed, reason in [
        (b"", "not a zone's recording"),
        (b"{}" + data, "not a zone's recording"),
        (data[:8] + struct.pack("<I", 2) + data[HEADER_SIZE:], "from a newer release"),
        (data[: HEADER_SIZE + 20], "ends before the zone's start"),
    ]:
        status, output = replay_bytes(changed)
        assert status == 2 and reason in output


def test_another_pack_is_refused_at_the_start_and_at_a_reload(played):
    status, output = replay(played.sandbox, CONTENT)
    assert status == 2 and "from tick 0 it needs another pack" in output
    [tick] = Recording(played.sandbox).ticks_with("reload")
    status, output = replay(played.sandbox, played.first_pack)
    assert status == 2 and f"from tick {tick} it needs another pack" in output
