/* A player's one avatar, and all that the zone keeps for them. It is absent until its views have
 * come. */
#pragma once

#include "building/access.h"
#include "sim-node/zone/actors/actor.h"
#include "sim-node/zone/players/character.h"
#include "sim-node/zone/players/command.h"

/* DIE-1: the last checkpoint that a player reached. Both are 0 before the first. On any other map
 * the player respawns at its spawn. */
typedef struct {
    uint32_t map;
    uint32_t point;
} LastCheckpoint;

/* What a player's limits become after the tick `last_tick`, as an effect ends. That is 0 for none.
 */
typedef struct {
    Tick last_tick;
    MotionLimits limits;
} LimitChange;

/* One that the client has been told of, as from an input. That is 0 for none. */
typedef struct {
    uint32_t input;
    MotionLimits before;
    LimitChange change;
} Forecast;

typedef struct {
    PlayerInput input; /* the latest */
    bool has_input;    /* in this tick */
    float ticks_hung;  /* lately spent waiting for one, in mid-air or mid-roll */
    Gait gait;
    MotionLimits limits; /* as stats and effects have them */
    LimitChange next_change;
    Forecast forecast;
    float burden_factor;     /* multiplies the run speed while something is carried */
    uint32_t imposed_stance; /* STANCE_LOCKED_ON and STANCE_WEAPON_HIDDEN, whatever the input */
} Walking;

typedef struct {
    uint32_t weapon; /* the item in hand */
    uint32_t stance;
    float aim_pitch; /* while locked on or aiming a throw */
    uint32_t xp;     /* toward the next level */
    ShownGear gear;
    ShownStats stats;
    uint32_t partner;       /* the entity that they have out */
    uint32_t summoning;     /* 1 during a summon, which began at `action_start` */
    uint32_t partner_skill; /* that they are holding the call for */
    uint32_t carried;       /* the prop */
    char name[ENTITY_NAME_SIZE];
    char group[ENTITY_NAME_SIZE];
} PlayerState;

struct Player {
    Actor actor;
    PlayerState shown;
    uint64_t id;
    uint64_t account_id;
    int64_t presence;
    bool has_played;     /* in an earlier presence of this connection */
    Whereabouts arrival; /* as the join gave them; it owns its carryover */
    Tick combat_ends;
    Tick leaves_at; /* of one who has quit in combat, or else 0 */
    PlayerViews views;
    StatsView stats;           /* the view's, with effects */
    const Skill *weapon_skill; /* STAT-4: the active weapon's, or the punch */
    CommandQueue commands;
    Walking walking;
    LastCheckpoint last_checkpoint;
    Spending spending;
    GroupMateList mates; /* their group's members, once the social service has told them */
    uint64_t pal_out;    /* the creature of their party that is summoned, or 0 */
};

/* NULL for no entity, or one of another kind. */
static inline Player *player_of(Entity *entity)
{
    return entity && entity->state.kind == ENTITY_PLAYER ? (Player *)entity : NULL;
}

static inline bool player_has_arrived(const Player *player)
{
    return player->actor.entity.present;
}

static inline bool player_is_alive(const Player *player)
{
    return health_is_alive(&player->actor.entity);
}

static inline bool player_is_in_combat(const Zone *zone, const Player *player)
{
    return zone->tick < player->combat_ends;
}

/* BUILD-8: whether the player is the owner, or is in the group of one who shares. */
static inline bool player_has_access(const Player *player, uint64_t owner, bool is_shared)
{
    return access_is_granted(player->id, player->mates, owner, is_shared);
}

static inline bool player_may_use(const Player *player, const Entity *entity)
{
    return entity->owner == 0 || player_has_access(player, entity->owner, entity->is_shared);
}

/* What a command names by `id`, which may be a piece that the player can use. */
Refusal player_find_target(Zone *zone, Player *player, uint32_t id, Entity **target);

/* Both reach whichever presence the player has now, and nobody if they are not here. */
void player_tell(Zone *zone, uint64_t player_id, EventKind event, const void *body);
void player_notify(Zone *zone, uint64_t player_id, Refusal reason);

/* Tells all who have arrived. */
void players_tell(Zone *zone, EventKind event, const void *body);

/* Brings the avatar into the zone, or hands it to a new presence, and greets the client. */
void player_arrive(Zone *zone, Player *player);

/* What it points to lasts through the step. */
PlayerSave player_save(Zone *zone, const Player *player, bool has_left);

extern const EntityClass player_class;

RequestHandler join_request, leave_request, announce_notice;

/* Moves each avatar by its client's inputs: one step for one input, as the client predicts, and
 * never more than one in a tick. */

OwnState walking_own_state(const Zone *zone, const Player *player);
void walking_set_limits(const Zone *zone, Player *player, MotionLimits limits, LimitChange next);

/* Tells a player to forget the attributes of an entity that has gone. */
void attributes_forget(Zone *zone, uint64_t player_id, uint32_t entity_id);

/* Who is in the zone: joining, leaving, and whose turn comes first. */

typedef void PlayerVisitor(Zone *zone, Player *player);

/* NULL for one who is not here. The player may not have arrived yet. */
Player *player_find(const Zone *zone, uint64_t player_id);

/* GEN-3: the players who have arrived, in an order that changes each tick so that nobody always
 * wins a tie. For the systems' ticks only. */
EntityList players_in_turn(const Zone *zone);
void players_each(Zone *zone, PlayerVisitor *visit);

/* Ends the player's presence, and tells the host. The character of one who is in combat stays, as
 * after a quit, unless the zone is closing. */
void player_evict(Zone *zone, Player *player);
