/* How each member of an EntityState travels: the one table that both ends work from. */
#pragma once

#include "messages/entity_state.h"

enum {
    STEPS_PER_METRE = 256,
    STEPS_PER_TURN = 1024,
};

typedef enum {
    CODING_WHOLE,    /* a uint32_t or an enum, as it is */
    CODING_DISTANCE, /* a float, in steps of a metre */
    CODING_ANGLE,    /* a float, in steps of a turn */
    CODING_AMOUNT,   /* a float, as its 32 bits */
    CODING_ROTATION, /* a Quat, as rotation_word.h packs it */
    CODING_BYTES,    /* a wider number, as its bytes without the trailing zeros */
    CODING_TEXT,     /* a char array, up to its NUL */
} FieldCoding;

/* Each row: a name, the member, its coding. A row's place is its number in the protocol, so add to
 * the end; a client skips the numbers that it does not know. */
#define ENTITY_FIELDS(FIELD)                 \
    FIELD(X, position.x, DISTANCE)           \
    FIELD(Y, position.y, DISTANCE)           \
    FIELD(Z, position.z, DISTANCE)           \
    FIELD(YAW, yaw, ANGLE)                   \
    FIELD(ID, id, WHOLE)                     \
    FIELD(KIND, kind, WHOLE)                 \
    FIELD(TYPE, type, WHOLE)                 \
    FIELD(HP, hp, AMOUNT)                    \
    FIELD(MAX_HP, max_hp, AMOUNT)            \
    FIELD(STAMINA, stamina, AMOUNT)          \
    FIELD(LEVEL, level, WHOLE)               \
    FIELD(CONDITIONS, conditions, WHOLE)     \
    FIELD(ACTION, action, WHOLE)             \
    FIELD(ACTION_START, action_start, WHOLE) \
    FIELD(SKILL, skill, WHOLE)               \
    FIELD(CAST_START, cast_start, WHOLE)     \
    FIELD(WEAPON, weapon, WHOLE)             \
    FIELD(MODE, mode, WHOLE)                 \
    FIELD(COUNT, count, WHOLE)               \
    FIELD(PLAYER_ID, player_id, BYTES)       \
    FIELD(NAME, name, TEXT)                  \
    FIELD(COOLDOWNS, cooldowns, BYTES)       \
    FIELD(STANCE, stance, WHOLE)             \
    FIELD(AIM_PITCH, aim_pitch, ANGLE)       \
    FIELD(XP, xp, WHOLE)                     \
    FIELD(GEAR, gear, BYTES)                 \
    FIELD(STATS, stats, BYTES)               \
    FIELD(BOSS, boss, BYTES)                 \
    FIELD(MARK, mark, BYTES)                 \
    FIELD(ROTATION, rotation, ROTATION)      \
    FIELD(ASLEEP, asleep, WHOLE)             \
    FIELD(SHARD, shard, WHOLE)               \
    FIELD(CARRIER, carrier, WHOLE)           \
    FIELD(CARRIED, carried, WHOLE)           \
    FIELD(DURABILITY, durability, WHOLE)     \
    FIELD(DENTS, dents, BYTES)               \
    FIELD(OWNER, owner, WHOLE)               \
    FIELD(ATTACHED_TO, attached_to, WHOLE)   \
    FIELD(PARTNER, partner, WHOLE)           \
    FIELD(SUMMONING, summoning, WHOLE)       \
    FIELD(PARTNER_SKILL, partner_skill, WHOLE)

enum {
#define FIELD(NAME, member, CODING) ENTITY_FIELD_##NAME,
    ENTITY_FIELDS(FIELD)
#undef FIELD
        ENTITY_FIELD_TOTAL
};

/* The first rows change nearly every tick, and have a shorter form on the wire. */
enum { MOTION_FIELD_COUNT = ENTITY_FIELD_YAW + 1 };

typedef struct {
    size_t offset;
    size_t size;
    FieldCoding coding;
} EntityField;

extern const EntityField entity_fields[ENTITY_FIELD_TOTAL];

/* A field travels either as one 32-bit word or as bytes. */
static inline bool entity_field_is_word(const EntityField *field)
{
    return field->coding < CODING_BYTES;
}

uint32_t entity_field_word(const EntityField *field, const EntityState *state);
Bytes entity_field_bytes(const EntityField *field, const EntityState *state);

/* How far apart two of the field's words are, the short way round. */
uint32_t entity_field_gap(const EntityField *field, uint32_t from, uint32_t to);

/* Whatever they are given, floats end up finite and text valid. */
void entity_field_set_word(const EntityField *field, EntityState *state, uint32_t word);
void entity_field_set_bytes(const EntityField *field, EntityState *state, Bytes bytes);
