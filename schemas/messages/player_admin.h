/* What an admin asks about a player, and does to one. The subject is the player. */
#pragma once

#include "messages/admin_access.h"
#include "messages/identities.h"
#include "messages/inventory.h"
#include "messages/pals.h"
#include "messages/quests.h"
#include "messages/registry.h"
#include "messages/status.h"

enum {
    XP_AMOUNT_LIMIT = 1000000000,
    PENALTY_LIMIT_YEARS = 50,
    PENALTY_LIMIT_S = PENALTY_LIMIT_YEARS * 365 * 24 * 60 * 60,
    OTHER_PLAYER_LIMIT = 200,        /* as in search_players.sql */
    EXPORT_LIMIT = 11 * 1024 * 1024, /* characters */
};

/* Finding and inspecting */

/* No subject. */
RECORD(PlayerSearch,
       (1, TEXT, q, .optional = true, .doc = "An id or the start of a name."),
       (2, TEXT, cursor, PAGE_CURSOR, .max = 1024),
       (3, INT, limit, PAGE_SIZE_UP_TO(ADMIN_PAGE_LIMIT, ADMIN_PAGE_SIZE)));

RECORD(AccountView,
       (1, ID, player_id),
       (2, ID, account_id),
       (3, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (4, TEXT, world, .max = KEY_LIMIT),
       (5, LONG, created_at_ms, .doc = "Unix time."),
       (6, LIST(IdentityView), identities, .max = IDENTITY_LIMIT),
       (7, NESTED(Ban), ban, .optional = true),
       (8, LIST(OwnPlayer), other_players, .optional = true, .max = OTHER_PLAYER_LIMIT,
        .doc = "The account's, oldest first. Only an inspection has them."));

RECORD(AccountPage,
       (1, LIST(AccountView), players, .max = ADMIN_PAGE_LIMIT),
       (2, TEXT, next_cursor, NEXT_CURSOR, .max = 1024));

/* With a subject, the page has that player alone. */
METHOD(accounts, search_players, METHOD_QUERY, PlayerSearch, AccountPage);

/* As last saved. `gateway` is the bus address of the last one that the player came through. */
RECORD(Location,
       (1, TEXT, zone, .optional = true),
       (2, VEC3, position, .optional = true, .shown_with = "zone"),
       (3, REAL, hp, .optional = true, .shown_with = "dead",
        .doc = "Left out before the first save, when it is full."),
       (4, TEXT, gateway, .optional = true, .max = ADDRESS_LIMIT, .internal = true),
       (5, BOOL, dead, .optional = true, .doc = "Left out for the living."),
       (6, NESTED(StatusView), status, .optional = true,
        .doc = "Effects and meters. Left out if there are none."));

METHOD(world, locate, METHOD_QUERY, Nothing, Location);

RECORD(InspectionParameters,
       (1, TEXT, parts, .optional = true,
        .doc = "Some of account, presence, progress, inventory, party, quests and data, with "
               "commas between; all unless given. The account always comes. The presence is online "
               "and location."));

/* What an inspection adds to the AccountView, as far as it was asked for. */
RECORD(InspectionParts,
       (1, BOOL, online, .optional = true),
       (2, NESTED(Location), location, .optional = true),
       (3, NESTED(ProgressView), progress, .optional = true),
       (4, NESTED(InventoryView), inventory, .optional = true),
       (5, NESTED(PartyView), party, .optional = true),
       (6, NESTED(QuestLog), quests, .optional = true),
       (7, LIST(DataEntry), data, .optional = true, .mapped = true, .max = PLAYER_DATA_LIMIT,
        .doc = "Custom data, with keys that nobody is shown or that the pack has lost."));

RECORD(HistoryQuery,
       (1, LONG, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(ADMIN_PAGE_LIMIT, ADMIN_PAGE_SIZE)));

RECORD(ItemMove,
       (1, ID, id),
       (2, LONG, at_ms, .doc = "Unix time."),
       (3, TEXT, from, .doc = "A holder: player:12/bag, source:loot."),
       (4, TEXT, to),
       (5, TEXT, item, PACK_KEY),
       (6, LONG, count),
       (7, ID, instance, .optional = true),
       (8, TEXT, reason, .max = 2 * CLAIM_LIMIT),
       (9, TEXT, op, .max = 2 * CLAIM_LIMIT));

RECORD(ItemHistory,
       (1, LIST(ItemMove), moves, .max = ADMIN_PAGE_LIMIT),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(inventory, read_history, METHOD_QUERY, HistoryQuery, ItemHistory);

/* TRADE-5: the kinds of move in a creature's history. */
typedef enum {
    MOVE_CAPTURE,
    MOVE_BREEDING, /* stores an egg */
    MOVE_BIRTH,    /* hatches it */
    MOVE_GRANT,
    MOVE_EVOLUTION,
    MOVE_TRADE,
    MOVE_RELEASE,
    MOVE_REMOVAL,
    MOVE_ERASURE,
} PalMoveKind;

static const char *const PalMoveKind_names[] = {
    "capture", "breeding", "birth",   "grant",   "evolution",
    "trade",   "release",  "removal", "erasure", NULL,
};

RECORD(PalMove,
       (1, ID, id),
       (2, LONG, at_ms, .doc = "Unix time."),
       (3, ENUM(PalMoveKind), kind),
       (4, ID, pal),
       (5, ID, from, .optional = true, .doc = "A player. Left out where the creature began."),
       (6, ID, to, .optional = true, .doc = "A player. Left out where it ended."),
       (7, TEXT, species, PACK_KEY),
       (8, INT, level),
       (9, TEXT, op, .max = 2 * CLAIM_LIMIT),
       (10, ID, trade_id, .optional = true),
       (11, ID, mother, .optional = true),
       (12, ID, father, .optional = true));

RECORD(PalHistoryQuery,
       (1, LONG, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(ADMIN_PAGE_LIMIT, ADMIN_PAGE_SIZE)),
       (3, ID, pal, .optional = true,
        .doc = "Gives that creature's moves, whoever owned it, in place of the player's."));

RECORD(PalHistory,
       (1, LIST(PalMove), moves, .max = ADMIN_PAGE_LIMIT),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(pals, read_history, METHOD_QUERY, PalHistoryQuery, PalHistory);

/* Giving and taking */

RECORD(XpAmount,
       (1, INT, xp, .min = 1, .max = XP_AMOUNT_LIMIT));

METHOD(inventory, remove, METHOD_OP, ItemCount, InventoryView);
METHOD(inventory, grant_xp, METHOD_OP, XpAmount, ProgressView);
METHOD(inventory, remove_xp, METHOD_OP, XpAmount, ProgressView);

METHOD(pals, grant, METHOD_OP, PalGift, PalView);

/* The reply has no names, so that no op result of an admin's needs erasing. */
METHOD(pals, remove, METHOD_OP, PalChoice, PalChoice);

typedef enum {
    WANTED_ACTIVE = QUEST_ACTIVE,
    WANTED_READY = QUEST_READY,
    WANTED_COMPLETED = QUEST_COMPLETED,
    WANTED_NOT_TAKEN,
} WantedState;

static const char *const WantedState_names[] = {"active", "ready", "completed", "not_taken", NULL};

RECORD(QuestSetting,
       (1, TEXT, quest, .min = 1, PACK_KEY),
       (2, ENUM(WantedState), state),
       (3, INT, step, .optional = true, .doc = "Steps done in an active quest."));

METHOD(quests, set_state, METHOD_OP, QuestSetting, QuestLog);

/* Kicks and bans */

RECORD(Kick,
       (1, TEXT, reason, .optional = true, .max = REASON_LIMIT, .not_blank = true));

/* Only gateways know who is online. The op records what the first attempt found. */
RECORD(KickOrder,
       (1, TEXT, reason, .optional = true, .max = REASON_LIMIT),
       (2, BOOL, is_online, .optional = true, .per_attempt = true));

RECORD(KickResult,
       (1, BOOL, was_online));

METHOD(world, kick, METHOD_OP, KickOrder, KickResult);

RECORD(BanOrder,
       (1, TEXT, reason, .min = 1, .max = REASON_LIMIT, .not_blank = true),
       (2, INT, duration_s, .optional = true, .min = 1, .max = PENALTY_LIMIT_S),
       (3, LONG, expires_at_ms, .optional = true, .min = 1,
        .doc = "Unix time. With neither, the ban is for good."));

RECORD(PlayerBan,
       (1, ID, player_id),
       (2, NESTED(Ban), ban, .optional = true));

METHOD(accounts, ban, METHOD_OP, BanOrder, PlayerBan);
METHOD(accounts, unban, METHOD_OP, Nothing, PlayerBan);

/* From accounts: ends the player's session, and keeps them out. An empty one lets them in again. */
METHOD(world, bar, METHOD_EFFECT, Ban, Nothing);

/* Export and erasure */

RECORD(JsonDocument,
       (1, TEXT, json, .max = EXPORT_LIMIT));

/* Like the audit, it reads every schema on one snapshot. */
METHOD(world, export_player, METHOD_QUERY, Nothing, JsonDocument);

/* Deletes the whole account, and sends the three effects below for each of its players. */
METHOD(accounts, erase, METHOD_OP, Nothing, Nothing);

/* The same from a restore. Should the account have gone already, it only sends the effects. */
METHOD(accounts, finish_erasure, METHOD_EFFECT, Nothing, Nothing);
METHOD(inventory, erase, METHOD_EFFECT, Nothing, Nothing);
METHOD(pals, erase, METHOD_EFFECT, Nothing, Nothing);
METHOD(world, erase, METHOD_EFFECT, Nothing, Nothing);

/* How each recorded reply about the player begins. Both are left out where the account stays. */
RECORD(ReplyMark,
       (1, BYTES, start, .optional = true, .max = 16),
       (2, ID, account_id, .optional = true));

/* A service that held names sends these to itself, to clear its logs once the rows have gone. */
METHOD(accounts, forget, METHOD_EFFECT, ReplyMark, Nothing);
METHOD(pals, forget, METHOD_EFFECT, Nothing, Nothing);
METHOD(world, forget, METHOD_EFFECT, Nothing, Nothing);
