"""What a player's record says must be stored, and what it says may be."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from harness.testimony import change_of

from .yards import BOSS

# The longest that a change may be stored before its news comes, or after its request was given up.
# It is as long as a bot waits for an answer: overlapping faults can stop all commits for a minute.
LATENESS_MS = 120_000
EARLINESS_MS = 100  # by which a service may date a change too early

# Around a lost connection, gains can be stored whose news never comes.
BLIND_BEFORE_MS, BLIND_AFTER_MS = 10_000, 3_000
UNTOLD_LIMIT = 3

# The ledger's word for each deed that has a `change`.
REASONS = {
    "throw_sphere": "spend",
    "craft": "start",
    "cancel_job": "refund",
    "buy": "script:shop.lua",
    "sell": "script:shop.lua",
    "claim_gift": "script:daily_gift.lua",
    "light_fire": "script:fire_pit.lua",
    "tend_beacon": "script:beacon.lua",
}

DEMOLITIONS = ("demolish", "collapse")

# The client asks after these once it is back, so `interrupted` means that they took no effect.
RECALLED = {
    *("craft", "drop", "deposit", "withdraw", "use_item", "evolve"),
    *("buy", "sell", "claim_gift", "breed", "build", *DEMOLITIONS),
}

# Paid once to a player, and told to no bot.
ACHIEVEMENT = ("script:hunters.lua", "gold"), 100


@dataclass(frozen=True)
class Claim:
    """That `count` of `what`, a (reason, thing) pair, were stored between two times, or may be."""

    what: tuple
    count: int = 1
    since_ms: float = 0
    until_ms: float = math.inf
    is_certain: bool = True


def is_unknown(done):
    is_settled = done["deed"] in RECALLED and done["code"] == "interrupted"
    return done["outcome"] == "unknown" and not is_settled


def _changes(done, pack):
    """(what, count) for each thing that the request stores if it succeeds."""
    deed = done["deed"]
    if deed == "release_pal":
        return [(("release", done["pal_id"]), 1)]
    if deed == "use_station" and is_unknown(done):
        return [(("collect", row["result"]), row["yield"]) for row in pack.read("recipes")]
    changes = change_of(done).items()
    found = [((REASONS.get(deed, deed), item), abs(count)) for item, count in changes]
    if deed == "evolve":
        found.append((("evolution", f"{done['pal_id']} into {done['into']}"), 1))
    if deed == "breed":
        found.append((("egg", f"{done['mother']} and {done['father']}"), 1))
    return found


def _refund(pack, kind, *when):
    [row] = (row for row in pack.read("pieces") if row["key"] == kind)
    return [Claim(("demolish", each["item"]), each["count"], *when) for each in row["cost"]]


def _requests(testimony):
    """(done, since, until, whether it is certain) for each that may have had an effect.

    A bot has one request under way at most, so each began after the last one's answer.
    """
    began_ms = 0
    for at_ms, done in testimony.timed("done"):
        is_ok = done["outcome"] == "ok"
        if is_ok or is_unknown(done):
            yield done, began_ms - EARLINESS_MS, at_ms if is_ok else at_ms + LATENESS_MS, is_ok
        began_ms = at_ms


def _deeds(testimony, pack):
    for done, *when in _requests(testimony):
        if done["deed"] not in DEMOLITIONS:
            yield from (Claim(what, count, *when) for what, count in _changes(done, pack))


def _demolitions(testimony, pack):
    """A change whose outcome is unknown may still be on its way as the bot lists what will fall."""
    perhaps_gone = set()
    for done, since_ms, until_ms, is_ok in _requests(testimony):
        if done["deed"] == "build" and not is_ok:
            yield from _refund(pack, done["piece"], since_ms, until_ms, False)
        for number, kind in done.get("pieces", {}).items():
            piece = done["zone"], number
            yield from _refund(pack, kind, since_ms, until_ms, is_ok and piece not in perhaps_gone)
            if not is_ok:
                perhaps_gone.add(piece)


def _births(testimony, stored):
    """Each egg that was shown hatches, told or not. Each that was not is held to its breeding."""
    told = [(pal["id"], at_ms) for at_ms, pal in testimony.timed("hatched")]
    shown = {egg["id"] for party in testimony.told("party") for egg in party.get("eggs", [])}
    born = {pal for reason, pal in stored if reason == "birth"}
    yield from (Claim(("birth", pal), until_ms=at_ms) for pal, at_ms in told)
    for pal in (shown | born) - {pal for pal, _ in told}:
        yield Claim(("birth", pal), is_certain=pal in shown)


def _boss_kills(testimony):
    """The feed has each that the dex showed, and perhaps one that came as the bot left."""
    yield Claim(("boss_kill", BOSS), len(testimony.kills(BOSS)))
    for at_ms, _ in testimony.timed("left"):
        yield Claim(("boss_kill", BOSS), since_ms=at_ms - BLIND_AFTER_MS, is_certain=False)


def _gains(testimony):
    for at_ms, pickup in testimony.timed("picked_up"):
        yield Claim(("pick_up", pickup["item"]), pickup["count"], at_ms - LATENESS_MS, at_ms)
    for at_ms, capture in testimony.timed("captured"):
        yield Claim(("capture", capture["pal_id"]), until_ms=at_ms)

    # A break is shown at once. It is the `progress` view that acknowledges its score.
    for at_ms, _ in testimony.timed("break"):
        yield Claim(("score", "break"), 1, at_ms - LATENESS_MS, at_ms + LATENESS_MS, False)


def _trades(testimony):
    for trade in testimony.trades():
        until_ms = trade.until_ms + (0 if trade.is_certain else LATENESS_MS)
        when = trade.since_ms - EARLINESS_MS, until_ms, trade.is_certain
        for item, count in trade.items():
            yield Claim(("trade", item), abs(count), *when)
        for pal, count in trade.pals():
            yield Claim(("trade_for" if count > 0 else "trade_away", pal), 1, *when)


def _rewards(reason, row, is_certain=True):
    for each in row["reward"].get("items", []):
        yield Claim((reason, each["item"]), each["count"], is_certain=is_certain)


def _quests(states, pack):
    for quest in pack.read("quests"):
        key, state = quest["key"], states.get(quest["key"])
        if state == "completed":
            yield from _rewards(f"quest:{key}", quest)
        for objective in (each for step in quest["steps"] for each in step["objectives"]):
            if state and objective["kind"] == "deliver":
                what = f"deliver:{key}", objective["item"]
                yield Claim(what, objective["count"], is_certain=state != "active")


def _dex_tiers(testimony, pack):
    """A tier pays once, however often it is asked for."""
    species = {row["key"]: row for row in pack.read("species")}
    asked = defaultdict(bool)
    for done in testimony.told("done"):
        if done["deed"] == "claim_tier" and done["outcome"] != "refused":
            asked[done["species"], done["tier"]] |= done["outcome"] == "ok"
    for (key, tier), is_certain in asked.items():
        yield from _rewards(f"dex:{key}:{tier}", species[key]["dex_tiers"][tier], is_certain)


def _dungeon_rewards(dungeon):
    """All of them: the yards' dungeon has one way through."""
    rules = [rule for stage in dungeon["stages"] for rule in stage.get("rules", [])]
    actions = [action for rule in rules for action in rule.get("actions", [])]
    return [(each["item"], each.get("count", 1)) for each in actions if each["kind"] == "reward"]


def _runs(testimony, pack):
    """A clear that was told is recorded and paid. Any other run that was begun may be."""
    cleared = Counter(dungeon for dungeon, _ in testimony.clears())
    begun = Counter(
        done["dungeon"]
        for done in testimony.told("done")
        if done["deed"] == "enter_dungeon" and done["outcome"] != "refused"
    )
    for dungeon in pack.read("dungeons"):
        key = dungeon["key"]
        for runs, is_certain in (cleared[key], True), (max(begun[key] - cleared[key], 0), False):
            yield Claim(("clear", str(dungeon["id"])), runs, is_certain=is_certain)
            for item, count in _dungeon_rewards(dungeon):
                yield Claim(("dungeon", item), runs * count, is_certain=is_certain)


def blind_spells(testimony):
    """(since, until) around each time that the player joined again."""
    heard_ms = None
    for at_ms, (event, _) in zip(testimony.times_ms, testimony.lines):
        if event == "joined" and heard_ms:
            yield heard_ms - BLIND_BEFORE_MS, at_ms + BLIND_AFTER_MS
        if event not in ("done", "disconnected"):
            heard_ms = at_ms


def _untold_gains(testimony, stored):
    told_of = {("capture", capture["pal_id"]) for capture in testimony.told("captured")}
    leavings = [(at - BLIND_AFTER_MS, at + BLIND_BEFORE_MS) for at, _ in testimony.timed("left")]
    for since_ms, until_ms in *blind_spells(testimony), *leavings:
        for what in stored:
            if what[0] in ("pick_up", "score"):
                yield Claim(what, UNTOLD_LIMIT, since_ms, until_ms, False)

    # A capture that was not told takes a throw that went unanswered.
    throws = [
        at_ms
        for at_ms, done in testimony.timed("done")
        if done["deed"] == "throw_sphere" and is_unknown(done)
    ]
    for what in sorted(stored.keys() - told_of, key=stored.get):
        throw_ms = next((at for at in throws if abs(at - stored[what][0]) < LATENESS_MS), None)
        if what[0] == "capture" and throw_ms:
            throws.remove(throw_ms)
            yield Claim(what, is_certain=False)


def kill_loot_claims(rows):
    """A zone that closes gives each kill's loot to its earner, untold. So any may be stored once.

    That it is only once is checked by its claim key, and not by the pairing.
    """
    return [Claim(("pick_up", item), count, at_ms, at_ms, False) for item, count, at_ms in rows]


def claims_of(testimony, grants, granted_pals, pack, stored, quests):
    """`stored` has the times of each `what`. It serves only to name what may have gone untold.

    `quests` has the stored state of each, which the checker holds to the record.
    """
    return [
        *(
            Claim(("grant", item), count, asked_ms - EARLINESS_MS, told_ms)
            for item, count, asked_ms, told_ms in grants
        ),
        *(Claim(("grant_pal", pal)) for pal in granted_pals),
        Claim(*ACHIEVEMENT, is_certain=False),
        *_deeds(testimony, pack),
        *_demolitions(testimony, pack),
        *_births(testimony, stored),
        *_boss_kills(testimony),
        *_gains(testimony),
        *_trades(testimony),
        *_quests(quests, pack),
        *_dex_tiers(testimony, pack),
        *_runs(testimony, pack),
        *_untold_gains(testimony, stored),
    ]
