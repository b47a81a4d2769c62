/* How a part of the zone tells those above it what has happened, without knowing them. An event is
 * on one entity or on the zone, and reaches its listeners at once, in the systems' order. */
#pragma once

#include "building/building.h"
#include "motion/collision.h"
#include "rules/damage.h"
#include "sim-node/zone/core/types.h"

/* An actor as it was when it attacked. A projectile may outlast it. */
typedef struct {
    Handle handle;
    uint32_t entity_id;
    uint64_t player_id; /* who gets the credit, or 0 */
    Vec3 position;
    Fighter fighter;
    double damage_factor;
} Attacker;

typedef enum {
    ENTITY_READY,            /* a creature has spawned and been set up */
    ENTITY_PRESENCE_CHANGED, /* also as it spawns, before its class has set it up */
    ENTITY_HEALTH_CHANGED,
    ENTITY_HURT,           /* hit */
    ENTITY_DRAINED,        /* hit: HP lost to an effect, which is no hit (FX-5) */
    ENTITY_DIED,           /* hit: the one that killed, after either of those */
    ENTITY_STATE_LEFT,     /* action */
    ENTITY_STATE_ENTERED,  /* action */
    ENTITY_SKILL_FIRED,    /* the actor's cast has reached its fire mark and is paid for */
    ENTITY_SKILL_ADVANCED, /* cast_age: once for each tick of a cast */
    ENTITY_CAST_PAYING,    /* payment: whoever holds the actor's items takes the cost, or refuses */
    ENTITY_CAST_ENDED,     /* ending */
    ENTITY_HOLDS_WANTED,   /* holds: add the effects that something holds on it just now */
    ENTITY_EFFECTS_CHANGED,    /* in any way, so its stats must be worked out again */
    ENTITY_EFFECT_BEGAN,       /* effect: after that; not for a further stack, or an instant one */
    ENTITY_EFFECT_ENDED,       /* effect: likewise */
    ENTITY_ATTRIBUTES_CHANGED, /* one that a client may see, other than by drift */
    ENTITY_EVENT_COUNT,
} EntityEventKind;

typedef struct {
    EntityEventKind kind;
    union {
        struct {
            const Attacker *attacker;
            const AttackData *attack;
            double hp_lost;
            double damage; /* DMG-1's result, however little HP there was */
            Vec3 point;
            double old_hp;
        } hit;
        ActionState action;
        Tick cast_age;
        EffectHolds *holds;
        const Effect *effect;
        struct {
            ItemAmount items;
            uint64_t cast_serial;
            int *unconfirmed_spends;
            Refusal *refusal;
        } payment;
        struct {
            CommandTicket ticket;
            Refusal outcome;
        } ending;
    };
} EntityEvent;

typedef void EntityHandler(Zone *zone, Entity *entity, const EntityEvent *event);

typedef struct {
    EntityHandler *on[ENTITY_EVENT_COUNT];
} EntityListener;

typedef enum {
    DEED_KILL,
    DEED_CAPTURE,
    DEED_BREAK,
    DEED_LOOT,
    DEED_PILE,
    DEED_CRAFT,
    DEED_BUILD,
    DEED_DEMOLISH,
    DEED_EVOLUTION,
    DEED_BIRTH,
} DeedKind;

static const char *const DeedKind_names[] = {"kill",      "capture", "break", "loot",
                                             "pile",      "craft",   "build", "demolish",
                                             "evolution", "birth",   NULL};

/* What players have done, and a service has stored. `key` is the species, prop, item or piece, and
 * for an evolution the former species. Only a kill has more than one player. `pal` is the creature
 * that was captured, has evolved or has hatched. */
RECORD(Deed,
       (1, ENUM(DeedKind), kind),
       (2, LIST(KillShare), players, .min = 1, .max = KILL_SHARE_LIMIT),
       (3, TEXT, key, .max = KEY_LIMIT),
       (4, INT, count),
       (5, INT, level),
       (6, VEC3, position),
       (7, NESTED(PalView), pal, .optional = true));

/* Something that is about to happen. A listener may change its `value`, or refuse it with a code.
 */
typedef struct {
    const Entity *by; /* or NULL */
    uint64_t player_id;
    const Effect *effect;
    const PieceType *piece;
    Vec3 position;
    double value;
    const char *refusal;
} Pending;

/* A chat message. While it is pending, a listener may change its text, or refuse it with a code. */
typedef struct {
    uint64_t player_id;
    Say say;
    const char *refusal;
} Saying;

typedef enum {
    ZONE_PLAYER_INPUT,       /* entity, input */
    ZONE_PLAYER_ARRIVED,     /* entity: a new presence has been greeted */
    ZONE_CHARACTER_CHANGED,  /* entity: a player who is here has a new character view */
    ZONE_JOURNAL_CHANGED,    /* entity: the same for their quests and dex */
    ZONE_PRESENCE_ENDED,     /* entity: the player is leaving, or is being taken over */
    ZONE_PLAYER_LEAVING,     /* entity, before its last save is made */
    ZONE_PLAYER_SAVING,      /* entity; carryover: add to it */
    ZONE_PLAYER_RESTORING,   /* entity, which has just come to life; carryover */
    ZONE_ATTACK_CHOOSING,    /* entity: a player; attack: change what it does */
    ZONE_REMOVAL_ASKED,      /* entity, by an admin; is_in_use: set it to refuse */
    ZONE_OLD_PACKS_UNUSED,   /* after a reload, nothing in flight needs an older pack any more */
    ZONE_PLAYER_LEFT,        /* entity, just before it is removed; last_save */
    ZONE_SPEND_SETTLED,      /* entity (NULL if the spender has left), spend */
    ZONE_KILL,               /* entity: a wild creature; earners: by LVL-3 */
    ZONE_CAPTURE,            /* entity: the same, just before it is removed */
    ZONE_STATION_CHANGED,    /* entity: it has a new view */
    ZONE_BREAK,              /* entity: a prop, now absent; breaker_id: the player credited, or 0 */
    ZONE_SOLIDS_CHANGED,     /* changed: those that have come or gone, once near the tick's end */
    ZONE_REGION_ENTERED,     /* entity: a player; region */
    ZONE_DEED_STORED,        /* deed: for the first time, so a restored zone does not repeat it */
    ZONE_DAMAGE_PENDING,     /* entity: the target; pending: by, any effect, and the HP as value */
    ZONE_CAPTURE_PENDING,    /* entity: the creature; pending: player_id, and the chance as value */
    ZONE_HOLD_PENDING,       /* entity: the target; pending: by */
    ZONE_CHAT_PENDING,       /* entity: the player; saying */
    ZONE_CHAT_SENT,          /* saying, whose player may have left */
    ZONE_BUILD_PENDING,      /* entity: the builder; pending: piece and position */
    ZONE_DEMOLITION_PENDING, /* the same */
    ZONE_LOADED,             /* its structures have come */
    ZONE_PIECE_ADDED,        /* piece: also as it is loaded */
    ZONE_PIECE_CHANGED,      /* piece: its HP, its mode, or whether it is open or public */
    ZONE_PIECES_GOING,       /* going: of one structure, just before they are freed */
    ZONE_STRUCTURE_CHANGED,  /* structure: its owner, or whether it is shared */
    ZONE_OBJECT_REMOVED,     /* entity: still whole. Not as the zone stops. */
    ZONE_SOLID_STRUCK,       /* struck: by an attack, a thrown prop or a blast */
    ZONE_TARGET_WANTED,      /* entity: a player; wanted: give that piece an entity, or refuse */
    ZONE_PLACE_CHOOSING,     /* entity, or NULL; place: move it out of what they may not enter */
    ZONE_SUMMON_ASKED,       /* entity: a player; summon: set is_reserved to refuse */
    ZONE_TRADE_PENDING,      /* trade: both have accepted; set a code to cancel it */
    ZONE_TRADE_STORED,       /* trade: its order, whose players may have left */
    ZONE_CLOSING,
    ZONE_EVENT_COUNT,
} ZoneEventKind;

typedef struct {
    ZoneEventKind kind;
    Entity *entity;
    union {
        const PlayerInput *input;
        const PlayerSave *last_save;
        KillShareList earners;
        uint64_t breaker_id;
        CarryoverWork *carryover;
        AttackChoice *attack;
        bool *is_in_use;
        const SolidSet *changed;
        const Region *region;
        const Deed *deed;
        Pending *pending;
        Saying *saying;
        const Piece *piece;
        const Structure *structure;
        struct {
            PieceList pieces;
            bool shatter; /* they are destroyed or fall, and are not taken down */
        } going;
        struct {
            uint32_t solid;
            const Hit *hit;
            bool is_blast;
        } struck;
        struct {
            uint32_t *id; /* a piece's, which may be replaced by that of its entity */
            Refusal *refusal;
        } wanted;
        struct {
            uint64_t pal_id;
            bool *is_reserved;
        } summon;
        struct {
            const TradeOrder *order;
            const char **refusal;
        } trade;
        Vec3 *place;
        struct {
            uint64_t cast_serial;
            Refusal refusal;
        } spend;
    };
} ZoneEvent;

typedef void ZoneHandler(Zone *zone, const ZoneEvent *event);

void entity_publish(Zone *zone, Entity *entity, EntityEvent event);

/* Reaches every System that has a handler for the event. */
void zone_publish(Zone *zone, ZoneEvent event);

/* For one player's. */
void deed_publish(Zone *zone, uint64_t player_id, Deed deed);
