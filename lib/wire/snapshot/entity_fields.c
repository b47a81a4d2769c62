#include "wire/snapshot/entity_fields.h"

#include "core/record_wire.h"
#include "core/text.h"
#include "wire/snapshot/rotation_word.h"

#include <string.h>

#define MEMBER_SIZE(member) sizeof(((EntityState *)NULL)->member)

const EntityField entity_fields[ENTITY_FIELD_TOTAL] = {
#define FIELD(NAME, member, CODING) \
    {offsetof(EntityState, member), MEMBER_SIZE(member), CODING_##CODING},
    ENTITY_FIELDS(FIELD)
#undef FIELD
};

#define FIELD(NAME, member, CODING)                                                            \
    _Static_assert(CODING_##CODING < CODING_ROTATION ? MEMBER_SIZE(member) == sizeof(uint32_t) \
                                                     : MEMBER_SIZE(member) <= UINT8_MAX,       \
                   #member " does not fit its coding");
ENTITY_FIELDS(FIELD)
#undef FIELD

static float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

static uint32_t distance_to_word(float metres)
{
    float inside = clamp_float(metres, -RECORD_COORDINATE_LIMIT, RECORD_COORDINATE_LIMIT);
    return (uint32_t)lroundf(inside * STEPS_PER_METRE);
}

static uint32_t angle_to_word(float radians)
{
    float turns = remainderf(radians, FULL_TURN) / FULL_TURN;
    return (uint32_t)lroundf(turns * STEPS_PER_TURN) % STEPS_PER_TURN;
}

/* From half a turn back to just under half a turn on. */
static int angle_steps(uint32_t word)
{
    return (int)((word + STEPS_PER_TURN / 2) % STEPS_PER_TURN) - STEPS_PER_TURN / 2;
}

uint32_t entity_field_word(const EntityField *field, const EntityState *state)
{
    if (field->coding == CODING_ROTATION)
        return rotation_to_word(*(const Quat *)((const char *)state + field->offset));
    FloatBits member;
    memcpy(&member, (const char *)state + field->offset, sizeof member);
    if (field->coding == CODING_DISTANCE)
        return distance_to_word(finite_or_zero(member.value));
    if (field->coding == CODING_ANGLE)
        return angle_to_word(finite_or_zero(member.value));
    return member.bits;
}

void entity_field_set_word(const EntityField *field, EntityState *state, uint32_t word)
{
    if (field->coding == CODING_ROTATION) {
        *(Quat *)((char *)state + field->offset) = rotation_from_word(word);
        return;
    }
    FloatBits member = {.bits = word};
    if (field->coding == CODING_DISTANCE)
        member.value = (float)(int32_t)word / STEPS_PER_METRE;
    else if (field->coding == CODING_ANGLE)
        member.value = (float)angle_steps(word) * (FULL_TURN / STEPS_PER_TURN);
    else if (field->coding == CODING_AMOUNT)
        member.value = finite_or_zero(member.value);
    memcpy((char *)state + field->offset, &member, sizeof member);
}

uint32_t entity_field_gap(const EntityField *field, uint32_t from, uint32_t to)
{
    uint32_t forward = to - from;
    if (field->coding == CODING_ANGLE)
        forward = (uint32_t)angle_steps(forward);
    return forward <= INT32_MAX ? forward : -forward;
}

Bytes entity_field_bytes(const EntityField *field, const EntityState *state)
{
    Bytes bytes = {(const uint8_t *)state + field->offset, field->size};
    if (field->coding == CODING_TEXT)
        bytes.size = strnlen((const char *)bytes.data, field->size - 1);
    while (bytes.size > 0 && bytes.data[bytes.size - 1] == 0)
        bytes.size--;
    return bytes;
}

void entity_field_set_bytes(const EntityField *field, EntityState *state, Bytes bytes)
{
    char *member = (char *)state + field->offset;
    bool acceptable = field->coding == CODING_TEXT
                          ? bytes.size < field->size && text_is_valid(bytes)
                          : bytes.size <= field->size;
    memset(member, 0, field->size);
    if (acceptable && bytes.size > 0)
        memcpy(member, bytes.data, bytes.size);
}
