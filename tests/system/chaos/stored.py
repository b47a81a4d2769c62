"""What the database holds, read with SQL of our own and not through the services."""

import re
from collections import Counter, defaultdict

from harness.world import SERVICES

MOVES = """
    SELECT from_holder, to_holder, item, count, reason, at_ms FROM inventory.ledger ORDER BY id"""

OTHER_CHANGES = """
    SELECT to_player, 'capture', pal_id::text, at_ms FROM pals.ledger WHERE kind = 'capture'
    UNION ALL SELECT from_player, 'release', pal_id::text, at_ms FROM pals.ledger
    WHERE to_player = 0
    UNION ALL SELECT from_player, 'trade_away', pal_id::text, at_ms FROM pals.ledger
    WHERE kind = 'trade'
    UNION ALL SELECT to_player, 'trade_for', pal_id::text, at_ms FROM pals.ledger
    WHERE kind = 'trade'
    UNION ALL SELECT to_player, 'grant_pal', pal_id::text, at_ms FROM pals.ledger
    WHERE kind = 'grant'
    UNION ALL SELECT to_player, 'egg', mother || ' and ' || father, at_ms FROM pals.ledger
    WHERE kind = 'breeding'
    UNION ALL SELECT to_player, 'birth', pal_id::text, at_ms FROM pals.ledger WHERE kind = 'birth'
    UNION ALL SELECT to_player, 'evolution', pal_id || ' into ' || species, at_ms FROM pals.ledger
    WHERE kind = 'evolution'
    UNION ALL SELECT player_id, 'boss_kill', data::json->>'species', at_ms FROM world.events
    WHERE name = 'player.boss_kill'
    UNION ALL SELECT player_id, 'score', 'break', at_ms FROM inventory.score_ledger
    UNION ALL SELECT player_id, 'clear', dungeon::text, rewarded_at_ms
    FROM world.dungeon_records, generate_series(1, clears)"""

# A piece's id is its number with bit 31 set.
PIECES = (
    "SELECT builder::text, zone, (number + (1::bigint << 31))::text, type FROM inventory.pieces"
)

# A world without a member has a row too.
MEMBERS = """
    SELECT world, name, player_id::text FROM world.worlds LEFT JOIN world.members USING (world)
    WHERE world <> 'main'"""

PARTIES = """
    SELECT player_id::text, version, ARRAY(
        SELECT id || ' ' || species FROM pals.creatures
        WHERE holder = parties.player_id || '/party' ORDER BY slot)
    FROM pals.parties"""

PAID_TWICE = """
    SELECT reason FROM inventory.ledger WHERE from_holder = 'source:loot'
    GROUP BY reason
    HAVING count(DISTINCT op) > 1 OR count(*) > count(DISTINCT (to_holder, instance))
    UNION ALL SELECT reason FROM inventory.ledger WHERE reason LIKE 'dungeon:%'
    GROUP BY reason HAVING sum(count) > 1
    UNION ALL SELECT reason FROM inventory.xp_ledger
    GROUP BY player_id, reason, CASE WHEN reason LIKE 'script:%' THEN op END HAVING count(*) > 1
    UNION ALL SELECT op FROM inventory.ledger WHERE reason LIKE 'script:%'
    GROUP BY op HAVING count(DISTINCT at_ms) > 1
    UNION ALL SELECT reason FROM inventory.score_ledger GROUP BY reason HAVING count(*) > 1
    UNION ALL SELECT claim FROM pals.ledger WHERE kind = 'capture'
    GROUP BY claim HAVING count(*) > 1"""

UNFINISHED = {
    "blocked benches": "crafting.benches WHERE awaits <> 'nothing'",
    "deliveries under way": "quests.visits",
    "exchanges under way": "pals.exchanges",
    "eggs": "pals.creatures WHERE place = 'eggs'",
    "dungeon runs": "world.runs",
    **{f"rows in {service}'s outbox": f"{service}.outbox" for service in SERVICES},
    **{f"open ops in {service}": f"{service}.ops WHERE is_open" for service in SERVICES},
}

# Reasons that go on to name a claim, a recipe or the like, and the word for each in claims.py.
SHORT_REASONS = {"loot": "pick_up"} | {
    word: word for word in ("start", "dungeon", "build", "trade", "evolve", "breed")
}


def _player_of(holder):
    kind, _, number = holder.partition("/")[0].partition(":")
    return number if kind == "player" else None


class Stored:
    """Each by player id.

    `changes` has the time of each unit, by (reason, thing), and `sums` what the moves come to.
    """

    def __init__(self, sql):
        self.changes = defaultdict(lambda: defaultdict(list))
        self.sums = defaultdict(Counter)
        self.items = defaultdict(Counter)
        self.pals = defaultdict(set)
        self.pieces = defaultdict(dict)
        self.kill_loot = defaultdict(list)
        self._builders = {}
        for move in sql(MOVES):
            self._note_move(*move)
        for player, reason, thing, at_ms in sql(OTHER_CHANGES):
            self.changes[str(player)][reason, thing].append(at_ms)
        for owner, item, count in sql("SELECT owner, item, count FROM inventory.stacks"):
            self.items[_player_of(owner)][item] += count
        for player, pal in sql("SELECT player_id::text, id::text FROM pals.creatures"):
            self.pals[player].add(pal)
        for player, zone, piece, kind in sql(PIECES):
            self.pieces[player][zone, piece] = kind
        self.members = set(sql(MEMBERS))
        self.discoveries = set(sql("SELECT player_id::text, kind, place FROM world.discoveries"))
        self.views = self._read_views(sql)
        self.paid_twice = [claim for (claim,) in sql(PAID_TWICE)]

    def _read_views(self, sql):
        """In the form that views.py reads them into."""
        rows = sql(
            "SELECT player_id::text, versions.version, level, xp, score"
            " FROM inventory.characters JOIN inventory.versions USING (player_id)"
        )
        dex = "species, ARRAY[kills, captures, claimed_tiers] FROM quests.dex"
        return {
            "inventory": {player: (version, self.items[player]) for player, version, *_ in rows},
            "progress": {player: tuple(progress) for player, _, *progress in rows},
            "party": {player: tuple(party) for player, *party in sql(PARTIES)},
            "quests": self._by_player(sql, "quest, state FROM quests.records"),
            "dex": self._by_player(sql, dex),
        }

    @staticmethod
    def _by_player(sql, pairs):
        found = defaultdict(dict)
        for player, key, value in sql(f"SELECT player_id::text, {pairs}"):
            found[player][key] = value
        return found

    def _note_move(self, source, target, item, count, reason, at_ms):
        giver, taker = _player_of(source), _player_of(target)
        if re.fullmatch(rf"loot:wild/.*/{taker}\.\d+", reason):
            self.kill_loot[taker].append((item, count, at_ms))
        if reason.startswith("build:"):
            self._builders[target] = giver
        if reason == "demolish" and not taker:
            # What damage took off a refund, so that a piece always counts for its whole cost.
            self.changes[self._builders.get(source)][reason, item] += [at_ms] * count
        if giver != taker:
            reason = SHORT_REASONS.get(reason.partition(":")[0], reason)
            self.changes[giver or taker][reason, item] += [at_ms] * count
            self.sums[giver or taker][item] += count if taker else -count


def unfinished_flows(sql):
    counts = " UNION ALL ".join(
        f"SELECT {index}, count(*) FROM {rows}" for index, rows in enumerate(UNFINISHED.values())
    )
    return [f"{count} {list(UNFINISHED)[index]}" for index, count in sql(counts) if count]
