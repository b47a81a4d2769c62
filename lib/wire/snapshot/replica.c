#include "wire/snapshot/replica.h"

#include "core/prefetch.h"
#include "wire/snapshot/bits.h"
#include "wire/snapshot/update_format.h"

#include <stdlib.h>
#include <string.h>

/* Updates are decoded this many at a time, so that the waits for their entities' memory overlap. */
enum { GROUP_SIZE = 32 };

/* The word nearest to `held` that ends in these `width` bits. */
static uint32_t nearest_word(uint32_t held, uint32_t lowest, unsigned width)
{
    uint32_t half = UINT32_C(1) << (width - 1);
    return held + bits_lowest(lowest - held + half, width) - half;
}

typedef struct {
    uint32_t lowest;
    unsigned width; /* 0 for a field that has not changed */
} MotionBits;

/* An update, decoded as far as it can be without its entity. */
typedef struct {
    size_t place;
    bool is_whole;
    bool is_removal;
    bool has_details;
    MotionBits motion[MOTION_FIELD_COUNT];
    BitReader details; /* at the first of them */
} Update;

static MotionBits read_motion(BitReader *reader)
{
    uint32_t size = bits_read(reader, SIZE_CODE_WIDTH);
    if (size == SIZE_BYTES) {
        reader->failed = true;
        return (MotionBits){0};
    }
    return (MotionBits){bits_read(reader, value_widths[size]), value_widths[size]};
}

static void apply_motion(MotionBits bits, size_t number, SeenEntity *entity)
{
    if (bits.width == 0)
        return;
    uint32_t *word = &entity->motion_words[number];
    *word = nearest_word(*word, bits.lowest, bits.width);
    entity_field_set_word(&entity_fields[number], &entity->state, *word);
}

/* Passes over a field that this release does not know, or knows in another form, and with no
 * `state` over any. */
static void read_field(BitReader *reader, EntityState *state)
{
    uint32_t number = bits_read(reader, FIELD_NUMBER_WIDTH);
    uint32_t size = bits_read(reader, SIZE_CODE_WIDTH);
    bool known = state && number >= MOTION_FIELD_COUNT && number < ENTITY_FIELD_TOTAL;
    const EntityField *field = known ? &entity_fields[number] : NULL;
    if (size != SIZE_BYTES) {
        uint32_t word = bits_read(reader, value_widths[size]);
        if (field && entity_field_is_word(field))
            entity_field_set_word(field, state, word);
        return;
    }

    uint8_t bytes[UINT8_MAX];
    size_t count = bits_read(reader, CHAR_BIT);
    for (size_t index = 0; index < count; index++)
        bytes[index] = (uint8_t)bits_read(reader, CHAR_BIT);
    if (field && !entity_field_is_word(field))
        entity_field_set_bytes(field, state, (Bytes){bytes, count});
}

static void remember_pose(SeenEntity *entity, Tick tick)
{
    entity->poses[--entity->newest_pose % POSE_HISTORY] =
        (Pose){tick, entity->state.position, entity->state.yaw, entity->state.rotation};
    if (entity->pose_count < POSE_HISTORY)
        entity->pose_count++;
}

static void read_details(BitReader *reader, EntityState *state)
{
    do
        read_field(reader, state);
    while (bits_read(reader, 1));
}

static size_t read_place(BitReader *reader, PlaceStep step, size_t next_place)
{
    if (step == STEP_JUMP)
        return bits_read(reader, PLACE_WIDTH);
    return step == STEP_SKIP ? next_place + 1 + bits_read(reader, SKIP_WIDTH) : next_place;
}

/* False at the end of the updates, and at a fault. */
static bool read_update(BitReader *reader, size_t next_place, Update *update)
{
    PlaceStep step = bits_read(reader, STEP_WIDTH);
    if (step == STEP_END)
        return false;
    update->place = read_place(reader, step, next_place);
    reader->failed |= update->place < next_place || update->place >= VIEW_ENTITY_LIMIT;
    update->is_whole = bits_read(reader, 1);
    update->is_removal = update->is_whole && bits_read(reader, 1);
    if (update->is_removal)
        return !reader->failed;
    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
        update->motion[number] = read_motion(reader);
    update->has_details = bits_read(reader, 1);
    if (update->has_details) {
        update->details = *reader;
        read_details(reader, NULL);
    }
    return !reader->failed;
}

static size_t read_updates(Replica *replica, BitReader *reader, size_t next_place,
                           Update group[GROUP_SIZE])
{
    size_t count = 0;
    while (count < GROUP_SIZE && read_update(reader, next_place, &group[count])) {
        size_t place = group[count++].place;
        while (replica->places.count <= place) {
            *ARRAY_PUSH(&replica->places) = (SeenEntity){0};
            *ARRAY_PUSH(&replica->ids) = 0;
        }
        prefetch(&replica->places.items[place], offsetof(SeenEntity, state.hp));
        next_place = place + 1;
    }
    for (size_t index = 0; index < count; index++) {
        const SeenEntity *entity = &replica->places.items[group[index].place];
        prefetch(seen_pose(entity, POSE_HISTORY - 1), sizeof(Pose));
    }
    return count;
}

/* False for a change to an empty place. */
static bool apply_update(Replica *replica, Tick tick, Update *update)
{
    SeenEntity *entity = &replica->places.items[update->place];
    uint32_t id_before = entity->state.id;
    if (update->is_whole) {
        entity->state = (EntityState){.rotation = QUAT_IDENTITY};
        memset(entity->motion_words, 0, sizeof entity->motion_words);
    } else if (id_before == 0) {
        return false;
    }
    if (!update->is_removal) {
        for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
            apply_motion(update->motion[number], number, entity);
        if (update->has_details)
            read_details(&update->details, &entity->state);
    }
    if (entity->state.id != id_before) {
        entity->pose_count = 0;
        replica->ids.items[update->place] = entity->state.id;
    }
    remember_pose(entity, tick);
    return true;
}

bool replica_apply(Replica *replica, Tick tick, Bytes updates)
{
    BitReader reader = {.bytes = updates};
    for (size_t next_place = 0;;) {
        Update group[GROUP_SIZE];
        size_t count = read_updates(replica, &reader, next_place, group);
        for (size_t index = 0; index < count; index++) {
            if (!apply_update(replica, tick, &group[index]))
                return false;
        }
        if (count < GROUP_SIZE)
            return !reader.failed;
        next_place = group[count - 1].place + 1;
    }
}

const SeenEntity *replica_next(const Replica *replica, size_t *cursor)
{
    while (*cursor < replica->places.count) {
        const SeenEntity *entity = &replica->places.items[(*cursor)++];
        if (*cursor + 1 < replica->places.count)
            prefetch(entity + 2, sizeof *entity);
        if (entity->state.id != 0)
            return entity;
    }
    return NULL;
}

const SeenEntity *replica_find(const Replica *replica, uint32_t id)
{
    for (size_t place = 0; id != 0 && place < replica->ids.count; place++) {
        if (replica->ids.items[place] == id)
            return &replica->places.items[place];
    }
    return NULL;
}

void replica_free(Replica *replica)
{
    free(replica->places.items);
    free(replica->ids.items);
    *replica = (Replica){0};
}
