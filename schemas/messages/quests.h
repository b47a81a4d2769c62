/* The quests service: quest progress and the dex, which together are a player's journal. The
 * subject is the player; one who has no entries has version 1. */
#pragma once

#include "messages/common.h"
#include "messages/dex.h"
#include "messages/method.h"

enum {
    QUEST_LIMIT = 4096,
    OBJECTIVE_LIMIT = 16,
    LINE_LIMIT = 1024, /* characters of dialogue */
    SITE_LIMIT = 1024,
};

/* A build site's `mode`. */
enum { SITE_UNBUILT = 1, SITE_BUILT = 2 };

typedef enum {
    QUEST_ACTIVE,
    QUEST_READY,
    QUEST_COMPLETED,
} QuestState;

static const char *const QuestState_names[] = {"active", "ready", "completed", NULL};

RECORD(ObjectiveView,
       (1, INT, progress),
       (2, INT, required));

/* `objectives` are those of the open step. */
RECORD(QuestView,
       (1, TEXT, quest, PACK_KEY),
       (2, ENUM(QuestState), state),
       (3, INT, step, .doc = "The number of steps done."),
       (4, LIST(ObjectiveView), objectives, .max = OBJECTIVE_LIMIT),
       (5, BOOL, tracked));

/* QST-6: a record whose quest, or whose open step, the pack no longer has. */
RECORD(StrandedQuest,
       (1, TEXT, quest, PACK_KEY),
       (2, ENUM(QuestState), state),
       (3, TEXT, step, .max = KEY_LIMIT, .doc = "The open step's key, or empty."));

RECORD(QuestLog,
       (1, LIST(QuestView), quests, .max = QUEST_LIMIT),
       (2, LIST(StrandedQuest), stranded, .max = QUEST_LIMIT,
        .doc = "Kept records whose quest or open step the pack no longer has."));

RECORD(JournalView,
       (1, ID, player_id),
       (2, LONG, version),
       (3, NESTED(QuestLog), log),
       (4, NESTED(DexView), dex));

RECORD(JournalViews,
       (1, LIST(JournalView), views, .max = ZONE_PLAYER_LIMIT));

METHOD(quests, get_log, METHOD_QUERY, Nothing, QuestLog);
METHOD(quests, refresh, METHOD_QUERY, HeldVersions, JournalViews);

/* To subscribers after a commit, ahead of the commit's replies. */
METHOD(sim, journals_changed, METHOD_NOTICE, JournalViews, Nothing);

/* From a sim-node, which has checked that the giver or receiver is near. */

RECORD(QuestChoice,
       (1, TEXT, quest, .min = 1, PACK_KEY));

RECORD(GiverVisit,
       (1, TEXT, giver, .min = 1, .max = KEY_LIMIT));

/* What a giver has for one player. */
RECORD(GiverOffers,
       (1, TEXT, giver, .max = KEY_LIMIT),
       (2, LIST(QuestChoice), offers, .max = QUEST_LIMIT),
       (3, LIST(QuestChoice), turn_ins, .max = QUEST_LIMIT),
       (4, TEXT, says, .max = LINE_LIMIT));

RECORD(SiteVisit,
       (1, TEXT, site, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, zone, .min = 1));

RECORD(SiteState,
       (1, TEXT, site, .max = KEY_LIMIT),
       (2, BOOL, built));

RECORD(RegionEvent,
       (1, TEXT, region, .min = 1, .max = KEY_LIMIT));

/* A visit is answered once any delivery has been made: see parcels.h. */
METHOD(quests, visit_giver, METHOD_OP, GiverVisit, GiverOffers);
METHOD(quests, visit_site, METHOD_OP, SiteVisit, SiteState);
BACKGROUND_METHOD(quests, reached, METHOD_OP, RegionEvent, Nothing);
METHOD(quests, accept, METHOD_OP, QuestChoice, Nothing);
METHOD(quests, turn_in, METHOD_OP, QuestChoice, Nothing);

/* SCRIPT-7: counts towards each open objective of the kind `script` that has this signal. */
RECORD(QuestSignal,
       (1, TEXT, signal, .min = 1, .max = KEY_LIMIT),
       (2, INT, count, .min = 1, .max = ITEM_COUNT_LIMIT));

BACKGROUND_METHOD(quests, signal, METHOD_OP, QuestSignal, Nothing);

RECORD(ZoneChoice,
       (1, TEXT, zone, .min = 1));

RECORD(SiteStates,
       (1, LIST(SiteState), sites, .max = SITE_LIMIT));

/* No subject. */
METHOD(quests, list_built_sites, METHOD_QUERY, ZoneChoice, SiteStates);

/* From the player, wherever they are. */
RECORD(QuestTracking,
       (1, TEXT, quest, .min = 1, PACK_KEY),
       (2, BOOL, tracked));

METHOD(quests, track, METHOD_OP, QuestTracking, QuestLog);
METHOD(quests, abandon, METHOD_OP, QuestChoice, QuestLog);

/* REFUSE_OUT_OF_REACH for a quest that has a giver. */
METHOD(quests, accept_anywhere, METHOD_OP, QuestChoice, QuestLog);

/* What inventory reports. Effects from one sender arrive in order, so each meets the step that was
 * open when it happened, however long it waited. */

RECORD(SpeciesEvent,
       (1, TEXT, species, .min = 1, .max = KEY_LIMIT));

/* DEX-4, from a sim-node. */
BACKGROUND_METHOD(quests, saw, METHOD_OP, SpeciesEvent, Nothing);

/* With a piece's key after it, this is held once for each that the player built and that stands. */
#define PIECE_HOLDING_PREFIX "piece:"

RECORD(Holding,
       (1, TEXT, item, .min = 1, .max = KEY_LIMIT + sizeof PIECE_HOLDING_PREFIX),
       (2, LONG, count));

/* Bag and equipment together, for items that a possess objective names; and pieces. */
RECORD(Holdings,
       (1, LIST(Holding), holdings, .max = 4096));

BACKGROUND_METHOD(quests, killed, METHOD_EFFECT, SpeciesEvent, Nothing);
BACKGROUND_METHOD(quests, captured, METHOD_EFFECT, SpeciesEvent, Nothing);
BACKGROUND_METHOD(quests, crafted, METHOD_EFFECT, ItemCount, Nothing);
BACKGROUND_METHOD(quests, holdings_changed, METHOD_EFFECT, Holdings, Nothing);

/* From pals. Inventory only passes it on as quests.captured, to give it its place in that order. */
BACKGROUND_METHOD(inventory, relay_capture, METHOD_EFFECT, SpeciesEvent, Nothing);

/* From the service that records a clear, for each final member (DUN-9). */
RECORD(DungeonEvent,
       (1, TEXT, dungeon, .min = 1, .max = KEY_LIMIT));

METHOD(quests, dungeon_cleared, METHOD_EFFECT, DungeonEvent, Nothing);
