/* What everyone in range may know of an entity. lib/wire quantises it and sends what changed. */
#pragma once

#include "core/quat.h"
#include "core/ticks.h"
#include "messages/boss_state.h"
#include "messages/common.h"
#include "messages/dents.h"
#include "messages/individual.h"

/* Numbers are part of the protocol: add to the end. */
typedef enum {
    ACTION_NORMAL,
    ACTION_ACTION,
    ACTION_CAN_ACTION,
    ACTION_ONLY_ROTATE,
    ACTION_ROLL,
    ACTION_FALL,
    ACTION_GLIDE,
    ACTION_TAKE,
    ACTION_DROP,
    ACTION_STUN,
    ACTION_DEAD,
    ACTION_STATE_COUNT,
} ActionState;

/* What an action state may leave a character free to do, as bits: see motion/permission.h. */
typedef enum {
    MAY_MOVE = 1 << 0,
    MAY_TURN = 1 << 1,
    MAY_JUMP = 1 << 2,
    MAY_SPRINT = 1 << 3,
    MAY_ROLL = 1 << 4,
    MAY_GLIDE = 1 << 5,
    MAY_ATTACK = 1 << 6, /* with what is in hand */
    MAY_CAST = 1 << 7,   /* any skill */
    MAY_SWITCH_WEAPON = 1 << 8,
    MAY_USE = 1 << 9, /* things in the world */
    MAY_RESPAWN = 1 << 10,
    BARRED_BY_ROOT = MAY_MOVE | MAY_JUMP | MAY_SPRINT | MAY_ROLL | MAY_GLIDE,
} Permission;

static const char *const ActionState_names[] = {
    "normal", "action", "can_action", "only_rotate", "roll", "fall",
    "glide",  "take",   "drop",       "stun",        "dead", NULL,
};

/* Bits of `conditions`. */
enum {
    CONDITION_DEAD = 1,
    CONDITION_INVINCIBLE = 2,
    CONDITION_HIDDEN = 4,
};

/* Bits of `stance`. */
enum {
    STANCE_SPRINTING = 1,
    STANCE_LOCKED_ON = 2,
    STANCE_AIMING_THROW = 4,
    STANCE_WEAPON_HIDDEN = 8,
};

/* The items that can be seen on a player. NET-1 keeps all other gear to its owner. */
typedef struct {
    uint32_t head;
    uint32_t body;
    uint32_t shield;
    uint32_t glider;
} ShownGear;

/* A player's final stats, besides `max_hp`. */
typedef struct {
    float attack;
    float defence;
    float stamina;
    float run_speed;
    float jump_speed;
    float work_speed;
    float max_weight;
} ShownStats;

enum { ENTITY_NAME_SIZE = 4 * PLAYER_NAME_LIMIT + 1 };

enum { SHOWN_COOLDOWN_LIMIT = 4 };

typedef struct {
    uint32_t skill;
    Tick ends;
} SkillCooldown;

enum { ACTIVE_EFFECT_LIMIT = 16 };

typedef struct {
    uint16_t effect;
    uint16_t stacks;
    Tick ends; /* 0 while no end is in sight */
} ShownEffect;

/* Oldest first, and then zeros. */
typedef struct {
    ShownEffect items[ACTIVE_EFFECT_LIMIT];
} ShownEffects;

/* IND-2: what anyone may see of one creature, which leaves out its talents. */
typedef struct {
    uint16_t sex;                     /* a Sex plus one */
    uint16_t traits[PAL_TRAIT_LIMIT]; /* and then zeros */
} ShownIndividual;

enum { PROMPT_LIMIT = 64 }; /* bytes */

/* SCRIPT-6: how an object is used, besides its prompt. */
typedef struct {
    float reach_m;
    float hold_s;
    uint32_t has_cancel;
    float cancel_hold_s;
} ShownUse;

/* Every field that any class may show, as a client holds them. A zone's entities each keep only
 * their own. Content is named by its row's numeric id, and 0 is none. */
typedef struct {
    uint32_t id; /* from 1, and never reused in an epoch */
    EntityKind kind;
    uint32_t type; /* the species, node, item, station, container or giver; a projectile's skill */
    Vec3 position; /* at the feet or base */
    float yaw;
    Quat rotation; /* of a prop or shard */
    float hp;
    float max_hp;
    float stamina;
    uint64_t player_id;
    uint32_t level;
    uint32_t conditions;
    ActionState action;
    Tick action_start;
    uint32_t skill; /* being cast since `cast_start` */
    Tick cast_start;
    SkillCooldown cooldowns[SHOWN_COOLDOWN_LIMIT];
    uint32_t weapon; /* the item in hand */
    uint32_t mode;   /* an interactable's mode code */
    uint32_t count;  /* of an item */
    uint32_t stance;
    float aim_pitch; /* while locked on or aiming a throw */
    uint32_t xp;     /* toward the next level */
    ShownGear gear;
    ShownStats stats;
    BossState boss;
    MarkState mark;
    uint32_t owner;         /* a partner's, as an entity; its `player_id` is theirs too */
    uint32_t attached_to;   /* the entity that a partner rides on, or an object's piece */
    uint32_t partner;       /* the entity that a player has out */
    uint32_t summoning;     /* 1 during a summon, which began at `action_start` */
    uint32_t partner_skill; /* that a player is holding the call for */

    /* Of props and shards, whose `type` is the prop's and whose position is their middle. */
    uint32_t asleep;
    uint32_t shard;   /* which of its prop's shards it is */
    uint32_t carrier; /* the entity that carries it */
    uint32_t carried; /* on a player: the prop */
    uint32_t durability;

    char name[ENTITY_NAME_SIZE];
    char prompt[PROMPT_LIMIT + 1]; /* of an object */
    Dents dents;                   /* of a prop */
    ShownEffects effects;          /* of a character */
    char group[ENTITY_NAME_SIZE];  /* the name of a player's */
    ShownUse use;                  /* of an object */
    ShownIndividual individual;    /* of a creature */
} EntityState;

/* Each row: a name, the member, its FieldCoding. A row's place is its number in the protocol, so
 * add to the end; a client skips the numbers that it does not know. */
#define ENTITY_FIELDS(FIELD)                   \
    FIELD(X, position.x, DISTANCE)             \
    FIELD(Y, position.y, DISTANCE)             \
    FIELD(Z, position.z, DISTANCE)             \
    FIELD(YAW, yaw, ANGLE)                     \
    FIELD(ID, id, WHOLE)                       \
    FIELD(KIND, kind, WHOLE)                   \
    FIELD(TYPE, type, WHOLE)                   \
    FIELD(HP, hp, AMOUNT)                      \
    FIELD(MAX_HP, max_hp, AMOUNT)              \
    FIELD(STAMINA, stamina, AMOUNT)            \
    FIELD(LEVEL, level, WHOLE)                 \
    FIELD(CONDITIONS, conditions, WHOLE)       \
    FIELD(ACTION, action, WHOLE)               \
    FIELD(ACTION_START, action_start, WHOLE)   \
    FIELD(SKILL, skill, WHOLE)                 \
    FIELD(CAST_START, cast_start, WHOLE)       \
    FIELD(WEAPON, weapon, WHOLE)               \
    FIELD(MODE, mode, WHOLE)                   \
    FIELD(COUNT, count, WHOLE)                 \
    FIELD(PLAYER_ID, player_id, BYTES)         \
    FIELD(NAME, name, TEXT)                    \
    FIELD(COOLDOWNS, cooldowns, BYTES)         \
    FIELD(STANCE, stance, WHOLE)               \
    FIELD(AIM_PITCH, aim_pitch, ANGLE)         \
    FIELD(XP, xp, WHOLE)                       \
    FIELD(GEAR, gear, BYTES)                   \
    FIELD(STATS, stats, BYTES)                 \
    FIELD(BOSS, boss, BYTES)                   \
    FIELD(MARK, mark, BYTES)                   \
    FIELD(ROTATION, rotation, ROTATION)        \
    FIELD(ASLEEP, asleep, WHOLE)               \
    FIELD(SHARD, shard, WHOLE)                 \
    FIELD(CARRIER, carrier, WHOLE)             \
    FIELD(CARRIED, carried, WHOLE)             \
    FIELD(DURABILITY, durability, WHOLE)       \
    FIELD(DENTS, dents, BYTES)                 \
    FIELD(OWNER, owner, WHOLE)                 \
    FIELD(ATTACHED_TO, attached_to, WHOLE)     \
    FIELD(PARTNER, partner, WHOLE)             \
    FIELD(SUMMONING, summoning, WHOLE)         \
    FIELD(PARTNER_SKILL, partner_skill, WHOLE) \
    FIELD(EFFECTS, effects, BYTES)             \
    FIELD(USE, use, BYTES)                     \
    FIELD(PROMPT, prompt, TEXT)                \
    FIELD(GROUP, group, TEXT)                  \
    FIELD(INDIVIDUAL, individual, BYTES)

enum {
#define FIELD(NAME, member, CODING) ENTITY_FIELD_##NAME,
    ENTITY_FIELDS(FIELD)
#undef FIELD
        ENTITY_FIELD_TOTAL
};

/* A member of a class's struct that travels as a field. It has the type of EntityState's. */
typedef struct {
    size_t number;
    size_t offset;
    size_t size;
} ShownField;

typedef struct {
    const ShownField *items;
    size_t count;
} ShownFields;

#define SHOWN(FIELD, Struct, member)                                                     \
    {                                                                                    \
        ENTITY_FIELD_##FIELD, offsetof(Struct, member), sizeof(((Struct *)NULL)->member) \
    }

/* For use outside functions. */
#define SHOWN_FIELDS(...)                                                                \
    {                                                                                    \
        (const ShownField[]){__VA_ARGS__}, COUNT_OF(((const ShownField[]){__VA_ARGS__})) \
    }
