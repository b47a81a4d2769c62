/* FEED-1: what has happened in the worlds, for a studio's own servers. The world service keeps it.
 */
#pragma once

#include "messages/ban.h"
#include "messages/data.h"
#include "messages/pals.h"

#include <string.h>

enum { FEED_PAGE_LIMIT = 200, FEED_PAGE_SIZE = 100 };

typedef enum {
    FEED_SIGN_UP,
    FEED_JOIN,
    FEED_LEAVE,
    FEED_CAPTURE,
    FEED_BOSS_KILL,
    FEED_QUEST_COMPLETE,
    FEED_DUNGEON_CLEAR,
    FEED_BAN,
    FEED_UNBAN,
    FEED_TRADE,
} BuiltInEvent;

/* Each has a full stop, which a script's name cannot. So a new one never collides with a pack's. */
static const char *const BuiltInEvent_names[] = {
    "player.sign_up",
    "player.join",
    "player.leave",
    "player.capture",
    "player.boss_kill",
    "player.quest_complete",
    "player.dungeon_clear",
    "player.ban",
    "player.unban",
    "player.trade",
    NULL,
};

static inline bool custom_event_name_is_valid(const char *name)
{
    size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_");
    return size > 0 && size <= KEY_LIMIT && name[size] == '\0';
}

RECORD(TradedGoods,
       (1, LIST(ItemCount), items, .max = TRADE_ITEM_LIMIT),
       (2, LIST(PalChoice), pals, .max = TRADE_PAL_LIMIT));

/* The `data` of a built-in event, which is about one player: see docs/running/feed.md. */
RECORD(EventDetails,
       (1, ID, player_id),
       (2, TEXT, name, .optional = true, .max = PLAYER_NAME_LIMIT),
       (3, TEXT, species, .optional = true, PACK_KEY),
       (4, INT, level, .optional = true),
       (5, ID, pal_id, .optional = true),
       (6, TEXT, kill, .optional = true, .max = CLAIM_LIMIT),
       (7, TEXT, quest, .optional = true, PACK_KEY),
       (8, TEXT, dungeon, .optional = true, PACK_KEY),
       (9, ID, run_id, .optional = true),
       (10, LONG, time_ms, .optional = true),
       (11, TEXT, reason, .optional = true, .max = REASON_LIMIT),
       (12, LONG, expires_at_ms, .optional = true),
       (13, ID, trade_id, .optional = true),
       (14, ID, other_player_id, .optional = true),
       (15, NESTED(TradedGoods), gave, .optional = true, .shown_with = "trade_id"),
       (16, NESTED(TradedGoods), got, .optional = true, .shown_with = "trade_id"));

/* As a script's paddock.emit gives it. The name is in the form of a key. */
RECORD(CustomEvent,
       (1, TEXT, name, .min = 1, .max = KEY_LIMIT),
       (2, TEXT, data, .is_json = true, .optional = true, .max = DATA_VALUE_LIMIT));

/* From a sim-node, for the world of its fence's zone. The event is exported and erased with the
 * subject, or if there is none, with the player whose id is its data's `player_id`. */
BACKGROUND_METHOD(world, emit, METHOD_OP, CustomEvent, Nothing);

RECORD(FeedEvent,
       (1, ID, id, .doc = "Rises along the feed, with gaps, and is never given again."),
       (2, TEXT, name, .min = 1, .max = KEY_LIMIT,
        .doc = "A built-in event's has a full stop, and a script's has none."),
       (3, TEXT, world, .max = KEY_LIMIT),
       (4, LONG, at_ms, .doc = "Unix time."),
       (5, TEXT, data, .is_json = true, .max = DATA_VALUE_LIMIT));

/* From any service, through service/feed.h, with no id yet. The subject is as world.emit's. */
BACKGROUND_METHOD(world, publish, METHOD_EFFECT, FeedEvent, Nothing);

/* Subject: an erased player. The world service sends it to itself. */
METHOD(world, forget_events, METHOD_EFFECT, Nothing, Nothing);

RECORD(FeedQuery,
       (1, LONG, cursor, PAGE_CURSOR),
       (2, INT, limit, PAGE_SIZE_UP_TO(FEED_PAGE_LIMIT, FEED_PAGE_SIZE)),
       (3, INT, last, .optional = true, .min = 1, .max = FEED_PAGE_LIMIT,
        .doc = "With no cursor, begins this many events from the end, not at the oldest."));

RECORD(FeedPage,
       (1, LIST(FeedEvent), events, .max = FEED_PAGE_LIMIT),
       (2, ID, next_cursor, .doc = "To ask with next, also after an empty page."));

METHOD(world, read_feed, METHOD_QUERY, FeedQuery, FeedPage);

typedef enum { WEBHOOK_OFF, WEBHOOK_ON, WEBHOOK_FAILING } WebhookState;

static const char *const WebhookState_names[] = {"off", "on", "failing", NULL};

RECORD(WebhookStatus,
       (1, ENUM(WebhookState), state, .doc = "It is off while no replica is sending."),
       (2, INT, waiting, .doc = "Events that the receiver has yet to take, counted up to 10,000."),
       (3, LONG, oldest_waiting_at_ms, .optional = true, .doc = "Unix time."),
       (4, LONG, delivered_at_ms, .optional = true, .doc = "When it last took one."),
       (5, INT, failures, .doc = "Since then."),
       (6, TEXT, error, .optional = true, .doc = "Of the latest of those."),
       (7, LONG, skipped_at_ms, .optional = true,
        .doc = "When events were last found to have been pruned unsent."));

METHOD(world, get_webhook, METHOD_QUERY, Nothing, WebhookStatus);
