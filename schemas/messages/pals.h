/* The pals service: owned creatures. The subject is the player; one who has none has version 1. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum { PARTY_LIMIT = 16 };

RECORD(PalView,
       (1, ID, id),
       (2, TEXT, species, .max = KEY_LIMIT),
       (3, INT, level),
       (4, LONG, xp));

/* `selected` is an index into `pals`, and 0 while that is empty. */
RECORD(PartyView,
       (1, ID, player_id),
       (2, LONG, version),
       (3, LIST(PalView), pals, .max = PARTY_LIMIT),
       (4, INT, selected));

RECORD(PartyViews,
       (1, LIST(PartyView), views, .max = ZONE_PLAYER_LIMIT));

METHOD(pals, get, METHOD_QUERY, Nothing, PartyView);
METHOD(pals, refresh, METHOD_QUERY, HeldVersions, PartyViews);

/* To every sim-node after a commit, ahead of the commit's replies. */
METHOD(sim, parties_changed, METHOD_NOTICE, PartyViews, Nothing);

/* From a sim-node, as a reveal ends. The claim names the wild creature, which one player gets. */
RECORD(CaptureClaim,
       (1, TEXT, claim, .min = 1, .max = CLAIM_LIMIT),
       (2, TEXT, species, .min = 1, .max = KEY_LIMIT),
       (3, INT, level, .min = 1));

METHOD(pals, capture, METHOD_OP, CaptureClaim, PalView);
