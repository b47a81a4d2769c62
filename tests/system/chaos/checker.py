"""Compares what the players were told with what is stored."""

import math
from collections import Counter, defaultdict
from itertools import pairwise

from .claims import blind_spells, claims_of, is_unknown, kill_loot_claims
from .matching import Account
from .pieces import piece_problems
from .stored import Stored
from .views import VIEWS, rank
from .yards import FEED

# The kit's feed would outnumber all the rest.
UNCOUNTED = ("score", "break"), ("grant", FEED)

QUEST_DEEDS = {"accept_quest": "active", "turn_in_quest": "completed"}
PAL_GAINS = dict.fromkeys(("capture", "grant_pal", "birth", "trade_for"), 1)
PAL_GAINS |= dict.fromkeys(("trade_away", "release"), -1)


class Checker:
    """Reads the database once. The players must have finished."""

    def __init__(self, players, pack, sql):
        self.testimonies = players.testimonies()
        self.members = players.founder.members
        self.stored = Stored(sql)
        self.accounts = defaultdict(lambda: Account([], []))
        for player, testimony in self.testimonies.items():
            changes = self.stored.changes[player]
            quests = self.stored.views["quests"][player]
            grants = players.steward.grants[player], players.steward.pals[player]
            claims = claims_of(testimony, *grants, pack, changes, quests)
            for claim in claims + kill_loot_claims(self.stored.kill_loot[player]):
                self.accounts[player, claim.what].claims.append(claim)
            for what, times_ms in changes.items():
                self.accounts[player, what].times_ms = times_ms

    def problems(self):
        found = [f"doubled: {claim} was paid twice" for claim in self.stored.paid_twice]
        for (player, what), account in self.accounts.items():
            whose = f"player {player}'s {' '.join(what)}"
            for claim in account.lost():
                when = "as told" if claim.until_ms == math.inf else f"told at {claim.until_ms}"
                found.append(f"lost: {whose}, {when}")
            found += [f"doubled: {whose}, stored at {at_ms}" for at_ms in account.unexplained()]
        for word, members in [
            ("lost", self.members - self.stored.members),
            ("doubled", self.stored.members - self.members),
        ]:
            found += [f"{word}: player {each[2]}'s place in world {each[0]}" for each in members]
        for player, testimony in self.testimonies.items():
            for word, what in piece_problems(testimony, self.stored.pieces[player]):
                found.append(f"{word}: player {player}'s {what}")
            found += [
                f"undone: player {player}'s {each}" for each in self._undone(player, testimony)
            ]
            for name, told, stored in self._sums(player):
                if told != stored:
                    found.append(f"differs: player {player}'s {name}: {told}, but {stored} stored")
        return found

    def _undone(self, player, testimony):
        """What is stored counts as the last view. It may be newer than any that was seen."""
        for name, (read, follows) in VIEWS.items():
            views = [(at_ms, read(view)) for at_ms, view in testimony.timed(name)]
            views.append(("the end", self.stored.views[name][player]))
            for (_, old), (when, new) in pairwise(views):
                if not follows(old, new):
                    yield f"{name} went from {old} to {new} at {when}"
        quests = self.stored.views["quests"][player]
        for done in testimony.deeds("ok"):
            deed = done["deed"]
            if deed in QUEST_DEEDS and rank(quests.get(done["quest"])) < rank(QUEST_DEEDS[deed]):
                yield f"{deed} of {done['quest']}"
        for found in testimony.told("discovered"):
            if (player, found["kind"], found["key"]) not in self.stored.discoveries:
                yield f"discovery of {found['key']}"

    def _sums(self, player):
        """(name, what the changes come to, what is held)"""
        stored = self.stored
        pals = Counter()
        for (reason, thing), times_ms in stored.changes[player].items():
            pals[thing] += PAL_GAINS.get(reason, 0) * len(times_ms)
        return [
            ("items", stored.sums[player], stored.items[player]),
            ("creatures", set(+pals), stored.pals[player]),
        ]

    def slack(self):
        """How much the record leaves open, of items and creatures."""
        figures = Counter()
        for testimony in self.testimonies.values():
            figures["rejoins"] += len(list(blind_spells(testimony)))
            figures["unknown_outcomes"] += sum(map(is_unknown, testimony.told("done")))
        for (_, what), account in self.accounts.items():
            if what not in UNCOUNTED:
                figures["units_stored"] += len(account.times_ms)
                figures["units_untold"] += len(account.times_ms) - account.acknowledged()
                figures["loss_would_show"] += sum(map(account.would_notice_loss, account.times_ms))
                figures["double_would_show"] += sum(
                    map(account.would_notice_double, account.times_ms)
                )
        return dict(figures)
