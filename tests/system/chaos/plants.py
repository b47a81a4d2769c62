"""Damage that keeps the ledgers balanced, to show that the checker sees what the audit cannot.

Each plant is given a settler, and returns how the checker's reports of it should start.
"""

from harness.database import on_stacks

from .yards import PLOT

# Moves of one item into a bag, newest first, whose stack would outlast their loss.
SINGLE_GAINS = """
    SELECT id, substr(owner, length('player:') + 1), ledger.item, at_ms
    FROM inventory.ledger JOIN inventory.stacks
        ON to_holder = owner || '/' || place AND stacks.item = ledger.item
    WHERE place = 'bag' AND ledger.count = 1 AND stacks.count > 1
        AND starts_with(reason, %s) AND owner LIKE %s
    ORDER BY id DESC"""

COLUMNS = "from_holder, to_holder, item, count, instance, reason, op, at_ms, checksum"
DELETE_MOVE = "DELETE FROM inventory.ledger WHERE id = %s"
REPEAT_MOVE = f"""
    INSERT INTO inventory.ledger ({COLUMNS})
    SELECT {COLUMNS} FROM inventory.ledger WHERE id = %s"""

# The largest stack of that item.
RESTACK = on_stacks(
    """
    UPDATE {table} SET count = count + %s WHERE ctid = (
        SELECT ctid FROM {table} WHERE (owner, place, item) = (%s, %s, %s)
        ORDER BY count DESC LIMIT 1)"""
)

COUNT_CAPTURES = "UPDATE quests.dex SET captures = captures + %s WHERE player_id = %s"
DELETE_CREATURE = """
    DELETE FROM pals.creatures WHERE id = %s; DELETE FROM pals.ledger WHERE pal_id = %s"""
COPY_CREATURE = """
    INSERT INTO pals.creatures
        (holder, id, slot, species, level, xp, name, hp_lost, revives_at_ms, sex)
    SELECT holder, %s, slot + 1, species, level, xp, name, hp_lost, revives_at_ms, sex
    FROM pals.creatures WHERE id = %s;
    INSERT INTO pals.ledger (pal_id, kind, from_player, to_player, species, level, op, at_ms)
    SELECT %s, kind, from_player, to_player, species, level, op, at_ms
    FROM pals.ledger WHERE pal_id = %s"""
SPARE_ID = str(1 << 62)

# A settler has built one piece, by one move.
THE_PIECE = """
    SELECT structure, ledger.id, ledger.item, ledger.count
    FROM inventory.pieces JOIN inventory.ledger
        ON to_holder = concat('structure:', zone, ':', structure, '/materials')
    WHERE builder = %s"""
DELETE_PIECE = """
    DELETE FROM inventory.holders WHERE owner = %s;
    WITH gone AS (DELETE FROM inventory.pieces WHERE builder = %s RETURNING zone, builder),
        a AS (DELETE FROM inventory.structures WHERE owner IN (SELECT builder FROM gone)),
        b AS (DELETE FROM inventory.piece_counts WHERE player_id IN (SELECT builder FROM gone))
    UPDATE inventory.built_zones SET pieces = pieces - 1 WHERE zone IN (SELECT zone FROM gone)"""
COPY_PIECE = """
    CREATE TEMP TABLE copy ON COMMIT DROP AS SELECT * FROM inventory.pieces WHERE builder = %s;
    UPDATE inventory.built_zones SET pieces = pieces + 1, last_number = last_number + 1
    WHERE zone IN (SELECT zone FROM copy);
    UPDATE copy SET x = x + 1, number = last_number,
        block = inventory.block_of(copy.zone, last_number)
    FROM inventory.built_zones WHERE built_zones.zone = copy.zone;
    INSERT INTO inventory.pieces TABLE copy;
    UPDATE inventory.structures SET pieces = 2 WHERE owner IN (SELECT builder FROM copy);
    UPDATE inventory.piece_counts SET count = 2 WHERE player_id IN (SELECT builder FROM copy)"""


def _add_to_bag(sql, player, item, count):
    sql(RESTACK, count, f"player:{player}", "bag", item)


def _lose_item(sql, settler, checker):
    """A pickup that a bot was told of, if there is one, and else a grant."""
    for reason, word, owner in ("loot:", "pick_up", "%"), ("grant", "grant", settler):
        for move, player, item, at_ms in sql(SINGLE_GAINS, reason, f"player:{owner}"):
            if checker.accounts[player, (word, item)].would_notice_loss(at_ms):
                sql(DELETE_MOVE, move)
                _add_to_bag(sql, player, item, -1)
                return [f"lost: player {player}'s {word} {item},"]
    raise AssertionError("there is no acknowledged item to lose")


def _double_item(sql, settler):
    move, _, item, _ = sql(SINGLE_GAINS, "grant", f"player:{settler}")[0]
    sql(REPEAT_MOVE, move)
    _add_to_bag(sql, settler, item, 1)
    return [f"doubled: player {settler}'s grant {item},"]


def _lose_creature(sql, settler, last_pal):
    sql(DELETE_CREATURE, last_pal, last_pal)
    sql(COUNT_CAPTURES, -1, settler)
    return [f"lost: player {settler}'s grant_pal {last_pal},"]


def _double_creature(sql, settler, last_pal):
    sql(COPY_CREATURE, SPARE_ID, last_pal, SPARE_ID, last_pal)
    sql(COUNT_CAPTURES, 1, settler)
    return [f"doubled: player {settler}'s grant_pal {SPARE_ID},"]


def _lose_piece(sql, settler):
    [(structure, move, item, count)] = sql(THE_PIECE, settler)
    sql(DELETE_PIECE, f"structure:{PLOT}:{structure}", settler)
    sql(DELETE_MOVE, move)
    _add_to_bag(sql, settler, item, count)
    return [f"lost: player {settler}'s piece ", f"lost: player {settler}'s build {item},"]


def _double_piece(sql, settler):
    [(structure, move, item, count)] = sql(THE_PIECE, settler)
    sql(COPY_PIECE, settler)
    sql(REPEAT_MOVE, move)
    sql(RESTACK, count, f"structure:{PLOT}:{structure}", "materials", item)
    _add_to_bag(sql, settler, item, -count)
    return [f"doubled: player {settler}'s piece ", f"doubled: player {settler}'s build {item},"]


def plant_damage(players, checker, sql):
    """Loses and doubles an item, a creature and a piece. Returns how the reports should start."""
    loser, gainer = players.settlers
    pals = players.steward.pals
    return {
        "lost item": _lose_item(sql, loser, checker),
        "doubled item": _double_item(sql, gainer),
        "lost creature": _lose_creature(sql, loser, pals[loser][-1]),
        "doubled creature": _double_creature(sql, gainer, pals[gainer][-1]),
        "lost piece": _lose_piece(sql, loser),
        "doubled piece": _double_piece(sql, gainer),
    }
