/* A player's creatures, as the zone plays them. The pals service says who they are and what level
 * they have. While their owner is here the zone decides their wounds and who is out, and saves that
 * for whichever zone comes next. */
#pragma once

#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/players/player.h"

/* What a creature keeps while it is stored (PAL-2), besides its wounds. */
typedef struct {
    Cooldowns cooldowns;
    Tick pattern_ready_at[BOSS_PATTERN_LIMIT];
    Tick stun_ends;
    double stamina_missing;
} PalTimers;

/* One that `has_only_timers` is not in the party just now, and is remembered in case it returns. */
typedef struct {
    PalCondition condition;
    PalTimers timers;
    Bytes status; /* its own copy of a SavedStatus, while it is not out */
    int level;
    bool has_only_timers;
} PartyMember;

/* `pal_id` is 0 between summons. */
typedef struct {
    uint64_t pal_id;
    CommandTicket ticket;
} Summon;

/* `resource` is NULL without an order. */
typedef struct {
    const Item *resource;
    Handle store;
    bool hurried;

    Machine machine; /* run for the owner's entity */
    Handle node;
    bool has_set_out;
    Tick strike_ends;
    Handle load[WORKER_LOAD_LIMIT];
    size_t load_count;
} Worker;

typedef struct {
    Machine machine;
    Handle target;
    Tick next_stroll;
    CommandTicket call; /* of a partner skill, until the partner has come */
    Worker worker;
} PartnerAi;

typedef struct {
    int64_t version; /* of the view that `members` follows */
    PartyMember members[PARTY_LIMIT];
    size_t member_count;

    Handle partner;
    PartnerAi ai;
    Summon summon;
    int64_t births_version; /* of the last view whose births were asked for */

    bool unsaved;
    int saves_under_way;
    int64_t last_save;
    Tick saved_at;
} Party;

/* NULL for one that the zone knows nothing of. */
PartyMember *party_member(Party *party, uint64_t pal_id);

/* Copies it, in place of what the member had. */
void party_keep_status(PartyMember *member, Bytes status);

/* NULL for one that is not in the party. */
const PalView *party_pal(const Player *player, uint64_t pal_id);

Party *party_of(const Player *player);

/* A partner is the one creature of a party that is out. It is an entity only for that time. */

/* Each NULL where there is none. */
Creature *partner_of(const Zone *zone, const Player *player);
Player *partner_owner(const Zone *zone, const Entity *entity);

/* For the states of a machine, which are given an entity. */
static inline Creature *partner_for(const Zone *zone, Entity *owner)
{
    return partner_of(zone, player_of(owner));
}

/* Whether this member of the party could come out now, or go back. */
Refusal partner_check(Zone *zone, Player *player, uint64_t pal_id);

/* PAL-2, for a player who has nobody out. */
Refusal partner_bring_out(Zone *zone, Player *player, uint64_t pal_id);

/* For an owner who has somebody out. */
PalTimers partner_timers(const Zone *zone, const Player *owner);

/* Does nothing if nobody is out. */
void partner_store(Zone *zone, Player *player);

/* Brings the partner into line with the party's view. One that has evolved is a new entity. */
void partner_follow_view(Zone *zone, Player *player);

/* Cancels whatever it is casting. */
void partner_stop_casting(Zone *zone, Creature *partner);

/* BREED-2: has the player, and the scripts, told of any eggs that have hatched. For each tick. */
void births_announce(Zone *zone, Player *player);

/* PAL-3: what a partner attends to. Its states are run for the owner's entity. */

/* It breaks off what it is doing, and chooses afresh. */
void partner_ai_interrupt(Zone *zone, Player *owner);

/* PAL-5: a partner that gathers one resource for a store. What it carries is still loot, and
 * becomes an item only when inventory accepts its claim. */

/* As a state of the partner's AI. Stopping drops the load, but keeps the order. */
void worker_start(Zone *zone, Entity *owner);
void worker_tick(Zone *zone, Entity *owner);
void worker_stop(Zone *zone, Entity *owner);
