/* What a zone tells a client, over the reliable channel. */
#pragma once

#include "messages/announcement.h"
#include "messages/atlas.h"
#include "messages/chat.h"
#include "messages/clock.h"
#include "messages/crafting.h"
#include "messages/inventory.h"
#include "messages/pals.h"
#include "messages/pieces.h"
#include "messages/quests.h"
#include "messages/runs.h"
#include "messages/scripts.h"
#include "messages/solids.h"
#include "messages/status.h"
#include "messages/trade.h"

/* The first event of each presence. The owner's five views follow in the same tick. */
RECORD(Joined,
       (1, ID, player_id),
       (2, ENTITY, entity),
       (3, TEXT, zone),
       (4, TEXT, map, .max = KEY_LIMIT),
       (5, VEC3, position),
       (6, UINT, tick),
       (15, TEXT, content, .optional = true, .max = KEY_LIMIT));

/* The zone runs a new content pack. Joined's `content` is such a hash too. */
RECORD(ContentChanged,
       (1, TEXT, hash, .max = KEY_LIMIT));

/* Settles the command `op`. `code` is a refusal's, or empty. Fields 4 to 6 are of the piece that
 * a `build` has placed. `detail` says more than the code, for a developer. */
RECORD(Done,
       (1, ID, op),
       (2, TEXT, code, .optional = true, .max = CODE_LIMIT),
       (3, BOOL, caught, .optional = true),
       (4, ENTITY, id, .optional = true),
       (5, ENTITY, structure, .optional = true),
       (6, INT, support, .optional = true),
       (7, TEXT, detail, .optional = true, .max = FAILURE_TEXT_SIZE));

RECORD(Damage,
       (1, ENTITY, attacker),
       (2, ENTITY, target),
       (3, REAL, amount),
       (4, VEC3, position),
       (5, BOOL, weak_point),
       (6, REAL, element_factor));

RECORD(Blast,
       (1, VEC3, position),
       (2, FLOAT, radius));

/* Provisional: only Captured says that the creature is owned. */
RECORD(Reveal,
       (1, ENTITY, thrower),
       (2, ENTITY, target),
       (3, REAL, chance),
       (4, BOOL, caught),
       (5, INT, segments),
       (6, INT, segments_filled),
       (7, REAL, duration_s));

RECORD(Captured,
       (1, ENTITY, target),
       (2, ID, pal_id),
       (3, TEXT, species, .max = KEY_LIMIT),
       (4, INT, level));

/* Something that the player tried came to nothing, outside any command. */
RECORD(Notice,
       (1, TEXT, code, .max = CODE_LIMIT));

/* `station` is 0 once the player's menu has closed. */
RECORD(Menu,
       (1, ENTITY, station));

/* BOX-2: to its user alone. `container` is 0 once they have none open. */
RECORD(OpenContainer,
       (1, ENTITY, container),
       (2, LONG, version),
       (3, INT, slots),
       (4, LIST(BagStack), stacks, .max = BAG_SLOT_LIMIT));

/* The bench that this player would use at a station. */
RECORD(BenchStatus,
       (1, ENTITY, station),
       (2, INT, mode),
       (3, NESTED(BenchView), bench));

/* To everyone in range. `player_id` is whoever earned its score, if anyone. */
RECORD(Break,
       (1, ENTITY, prop),
       (2, TEXT, type, .max = KEY_LIMIT),
       (3, VEC3, position),
       (4, ID, player_id, .optional = true));

/* SCORE-3: a cue for slow motion, after several breaks in quick succession. */
RECORD(StreakCue,
       (1, INT, breaks));

/* Each row: number, name, the name as text, record. Numbers are part of the protocol. Damage and
 * reveals go to everyone in range, and the rest to one player. */
#define EVENTS(EVENT)                                                \
    EVENT(1, JOINED, "joined", Joined)                               \
    EVENT(2, DONE, "done", Done)                                     \
    EVENT(3, INVENTORY, "inventory", InventoryView)                  \
    EVENT(4, PROGRESS, "progress", ProgressView)                     \
    EVENT(5, PARTY, "party", PartyView)                              \
    EVENT(6, QUESTS, "quests", QuestLog)                             \
    EVENT(7, DEX, "dex", DexView)                                    \
    EVENT(8, DAMAGE, "damage", Damage)                               \
    EVENT(9, REVEAL, "reveal", Reveal)                               \
    EVENT(10, CAPTURED, "captured", Captured)                        \
    EVENT(11, NOTICE, "notice", Notice)                              \
    EVENT(12, PICKED_UP, "picked_up", ItemCount)                     \
    EVENT(13, MENU, "menu", Menu)                                    \
    EVENT(14, BENCH, "bench", BenchStatus)                           \
    EVENT(15, OFFERS, "offers", GiverOffers)                         \
    EVENT(16, DISCOVERED, "discovered", Discovery)                   \
    EVENT(17, CONTAINER, "container", OpenContainer)                 \
    EVENT(18, BLAST, "blast", Blast)                                 \
    EVENT(19, BREAK, "break", Break)                                 \
    EVENT(20, STREAK, "streak", StreakCue)                           \
    EVENT(21, RUN, "run", RunView)                                   \
    EVENT(22, ANNOUNCEMENT, "announcement", Announcement)            \
    EVENT(23, CONTENT, "content", ContentChanged)                    \
    EVENT(24, SOLIDS, "solids", SolidChanges)                        \
    EVENT(25, ATTRIBUTES, "attributes", EntityAttributes)            \
    EVENT(26, CLOCK, "clock", HourReading)                           \
    EVENT(27, SCRIPT, "script", ScriptEvent)                         \
    EVENT(28, DATA, "data", EntityData)                              \
    EVENT(29, CHAT, "chat", ChatMessage)                             \
    EVENT(30, GROUP, "group", GroupStanding)                         \
    EVENT(31, MUTE, "mute", Mute)                                    \
    EVENT(32, PIECES, "pieces", PieceChanges)                        \
    EVENT(33, MATES, "mates", GroupMates)                            \
    EVENT(34, HATCHED, "hatched", PalView)                           \
    EVENT(35, TRADE_INVITATION, "trade_invitation", TradeInvitation) \
    EVENT(36, TRADE, "trade", TradeView)

typedef enum {
#define EVENT(number, NAME, name, Record) EVENT_##NAME = (number),
    EVENTS(EVENT)
#undef EVENT
} EventKind;

typedef struct {
    const char *name;
    const RecordType *record;
} EventType;

/* NULL for a number that this release does not know. A client skips such an event. */
static inline const EventType *event_type(uint32_t kind)
{
    static const EventType types[] = {
#define EVENT(number, NAME, name, Record) [number] = {name, &Record##_type},
        EVENTS(EVENT)
#undef EVENT
    };
    return kind < COUNT_OF(types) && types[kind].name ? &types[kind] : NULL;
}

/* One message on the channel. */
RECORD(EventFrame,
       (1, UINT, kind),
       (2, BYTES, body, .max = 256 * 1024));
