"""VAL-2 to VAL-4: what `paddock content check` says of a dungeon."""

import subprocess

import pytest
from harness.pack import REMOVED, Pack
from harness.paths import BIN

ALARM = "stages.porch.rules.0"
BRANCH = "stages.guards.rules.3"
MISTAKES = [
    ("VAL-2", "start", "cellar", "is no stage of this dungeon"),
    ("VAL-2", "stages.lost.key", "won", 'lists "won" twice'),
    ("VAL-2", f"{BRANCH}.transitions.0.key", "alarm", "is used twice in this dungeon"),
    ("VAL-2", f"{BRANCH}.transitions.0.to", "porch", "is part of a cycle"),
    ("VAL-2", "stages.won.outcome", REMOVED, "has neither an outcome nor a transition"),
    ("VAL-2", "stages.hall.outcome", "failed", "must be empty in a stage that ends the run"),
    ("VAL-2", "stages.hall.rules.1.on", "boss_done", "event and source of an earlier rule"),
    ("VAL-2", f"{BRANCH}.transitions.0.to", "roots", "warning: nothing leads to it"),
    ("VAL-3", f"{BRANCH}.transitions.0.if", [], "must be an array of 1 to"),
    ("VAL-3", f"{BRANCH}.transitions.0.if", [{"kind": "always"}], "can never be taken"),
    ("VAL-3", f"{ALARM}.source", "winch", "is no area of this dungeon"),
    ("VAL-3", "stages.porch.time_limit_s", REMOVED, "a time_limit_s and a timeout rule"),
    ("VAL-3", f"{ALARM}.actions.0", {"kind": "emit", "event": "used"}, "nothing else can be"),
    ("VAL-3", "stages.roots.rules.0.actions.0", {"kind": "emit"}, "its own rule is for"),
    ("VAL-4", f"{ALARM}.actions", [], 'awaits "guards"'),
    ("VAL-4", f"{BRANCH}.on", "boss_done", "never raises this event"),
    ("VAL-4", "groups.guards.count", 17, "from 1 to 16"),
    ("VAL-4", "stages.hall.rules.1.actions.0.count", 100, "from 1 to 99"),
    ("VAL-4", "grades.bronze.objectives", 1, "one that every clear earns"),
]


@pytest.mark.parametrize("rule, path, value, cause", MISTAKES)
def test_a_mistake_is_reported(tmp_path, rule, path, value, cause):
    pack = Pack(tmp_path)
    pack.set("dungeons", f"old_barrow.{path}", value)
    command = [BIN / "paddock", "content", "check", pack.folder]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert cause in result.stderr, rule
    assert result.returncode == (0 if cause.startswith("warning") else 1)
