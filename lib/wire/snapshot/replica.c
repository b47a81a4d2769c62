#include "wire/snapshot/replica.h"

#include "core/prefetch.h"
#include "wire/snapshot/bits.h"
#include "wire/snapshot/rotation_word.h"
#include "wire/snapshot/update_format.h"

#include <stdlib.h>
#include <string.h>

/* Updates are decoded this many at a time, so that the waits for their entities' memory overlap. */
enum { GROUP_SIZE = 32 };

/* Ten full snapshots' worth, which is further back than anything is drawn. */
enum { LOG_SIZE = 2048 };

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
    size_t detail_count;
    MotionBits motion[MOTION_FIELD_COUNT];
    size_t details_at; /* in bits */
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

static void skip_field(BitReader *reader)
{
    uint32_t size = bits_read(reader, FIELD_NUMBER_WIDTH + SIZE_CODE_WIDTH) >> FIELD_NUMBER_WIDTH;
    uint32_t value = bits_read(reader, size == SIZE_BYTES ? CHAR_BIT : value_widths[size]);
    for (uint32_t count = 0; size == SIZE_BYTES && count < value; count++)
        bits_read(reader, CHAR_BIT);
}

static EntityState *state_at(const Replica *replica, size_t place)
{
    return &replica->entities.items[place]->state;
}

static void copy_word(Latest *latest, EntityState *state)
{
    if (latest->field != 0)
        entity_field_set_word(&entity_fields[latest->field], state, latest->word);
    latest->field = 0;
}

static void take_word(Replica *replica, size_t place, uint32_t number, uint32_t word)
{
    Latest *latest = &replica->latest.items[place];
    if (number == ENTITY_FIELD_ROTATION) {
        latest->sample.rotation_word = word;
        return;
    }
    if (number == ENTITY_FIELD_ID)
        replica->ids.items[place] = word;
    if (number != latest->field)
        copy_word(latest, state_at(replica, place));
    latest->field = (uint8_t)number;
    latest->word = word;
}

/* Passes over a field that this release does not know, or knows in another form. */
static void read_field(BitReader *reader, Replica *replica, size_t place)
{
    uint32_t number = bits_read(reader, FIELD_NUMBER_WIDTH);
    uint32_t size = bits_read(reader, SIZE_CODE_WIDTH);
    bool known = number >= MOTION_FIELD_COUNT && number < ENTITY_FIELD_TOTAL;
    const EntityField *field = known ? &entity_fields[number] : NULL;
    if (size != SIZE_BYTES) {
        uint32_t word = bits_read(reader, value_widths[size]);
        if (field && entity_field_is_word(field))
            take_word(replica, place, number, word);
        return;
    }

    uint8_t bytes[UINT8_MAX];
    size_t count = bits_read(reader, CHAR_BIT);
    for (size_t index = 0; index < count; index++)
        bytes[index] = (uint8_t)bits_read(reader, CHAR_BIT);
    if (field && !entity_field_is_word(field))
        entity_field_set_bytes(field, state_at(replica, place), (Bytes){bytes, count});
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
    update->detail_count = 0;
    if (update->is_removal)
        return !reader->failed;
    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++)
        update->motion[number] = read_motion(reader);
    update->details_at = reader->bit_count;
    for (; bits_read(reader, 1); update->detail_count++)
        skip_field(reader);
    return !reader->failed;
}

static size_t read_updates(Replica *replica, BitReader *reader, size_t next_place,
                           Update group[GROUP_SIZE])
{
    size_t count = 0;
    for (; count < GROUP_SIZE && read_update(reader, next_place, &group[count]); count++) {
        size_t place = group[count].place;
        while (replica->ids.count <= place) {
            *ARRAY_PUSH(&replica->ids) = 0;
            *ARRAY_PUSH(&replica->latest) = (Latest){0};
            HeldEntity *entity = NEW(HeldEntity);
            entity->place = replica->entities.count;
            *ARRAY_PUSH(&replica->entities) = entity;
        }
        prefetch_line(&replica->ids.items[place]);
        prefetch(&replica->latest.items[place], sizeof(Latest));
        prefetch_line(&replica->log[(replica->logged_count + count) % LOG_SIZE]);
        if (group[count].detail_count > 1)
            prefetch_line(&state_at(replica, place)->stamina);
        next_place = place + 1;
    }
    return count;
}

/* False for a change to an empty place. */
static bool apply_update(Replica *replica, Tick tick, const Update *update, Bytes updates)
{
    uint32_t *id = &replica->ids.items[update->place];
    uint32_t held_id = *id;
    if (!update->is_whole && held_id == 0)
        return false;
    if (update->is_removal) {
        *id = 0;
        return true;
    }

    Latest *latest = &replica->latest.items[update->place];
    PoseSample *sample = &latest->sample;
    replica->log[replica->logged_count % LOG_SIZE] = *sample;
    if (update->is_whole) {
        *state_at(replica, update->place) = (EntityState){0};
        *latest = (Latest){0};
        *id = 0;
    }
    latest->is_copied = false;
    sample->tick = tick;
    sample->previous = replica->logged_count++;
    for (size_t number = 0; number < MOTION_FIELD_COUNT; number++) {
        MotionBits bits = update->motion[number];
        uint32_t *word = &sample->motion_words[number];
        *word = bits.width > 0 ? nearest_word(*word, bits.lowest, bits.width) : *word;
    }
    BitReader details = {updates, .bit_count = update->details_at};
    while (update->detail_count > 0 && bits_read(&details, 1))
        read_field(&details, replica, update->place);
    if (*id != held_id)
        sample->previous -= LOG_SIZE; /* as if that had left the log */
    return true;
}

bool replica_apply(Replica *replica, Tick tick, Bytes updates)
{
    if (!replica->log)
        replica->log = NEW_ARRAY(PoseSample, LOG_SIZE);
    BitReader reader = {.bytes = updates};
    for (size_t next_place = 0;;) {
        Update group[GROUP_SIZE];
        size_t count = read_updates(replica, &reader, next_place, group);
        for (size_t index = 0; index < count; index++) {
            if (!apply_update(replica, tick, &group[index], updates))
                return false;
        }
        if (count < GROUP_SIZE)
            return !reader.failed;
        next_place = group[count - 1].place + 1;
    }
}

static Pose pose_of(const PoseSample *sample)
{
    const uint32_t *words = sample->motion_words;
    return (Pose){
        .tick = sample->tick,
        .position = {word_to_distance(words[ENTITY_FIELD_X]),
                     word_to_distance(words[ENTITY_FIELD_Y]),
                     word_to_distance(words[ENTITY_FIELD_Z])},
        .yaw = word_to_angle(words[ENTITY_FIELD_YAW]),
        .rotation =
            sample->rotation_word ? rotation_from_word(sample->rotation_word) : QUAT_IDENTITY,
    };
}

static const EntityState *entity_at(const Replica *replica, size_t place)
{
    Latest *latest = &replica->latest.items[place];
    EntityState *state = state_at(replica, place);
    if (latest->is_copied)
        return state;
    Pose pose = pose_of(&latest->sample);
    state->position = pose.position;
    state->yaw = pose.yaw;
    state->rotation = pose.rotation;
    copy_word(latest, state);
    latest->is_copied = true;
    return state;
}

const EntityState *replica_next(const Replica *replica, size_t *cursor)
{
    while (*cursor < replica->ids.count) {
        size_t place = (*cursor)++;
        if (place + 2 < replica->ids.count)
            prefetch(state_at(replica, place + 2), offsetof(EntityState, name[1]));
        if (replica->ids.items[place] != 0)
            return entity_at(replica, place);
    }
    return NULL;
}

const EntityState *replica_find(const Replica *replica, uint32_t id)
{
    for (size_t place = 0; id != 0 && place < replica->ids.count; place++) {
        if (replica->ids.items[place] == id)
            return entity_at(replica, place);
    }
    return NULL;
}

void replica_poses(const Replica *replica, const EntityState *entity, double tick,
                   PoseHistory *history)
{
    const PoseSample *sample = &replica->latest.items[((const HeldEntity *)entity)->place].sample;
    history->count = 0;
    for (;; sample = &replica->log[sample->previous % LOG_SIZE]) {
        history->poses[history->count++] = pose_of(sample);
        bool has_enough =
            history->count == POSE_HISTORY || (history->count > 1 && sample->tick <= tick);
        if (has_enough || replica->logged_count - sample->previous > LOG_SIZE)
            return;
    }
}

void replica_free(Replica *replica)
{
    free(replica->ids.items);
    free(replica->latest.items);
    for (size_t place = 0; place < replica->entities.count; place++)
        free(replica->entities.items[place]);
    free((void *)replica->entities.items);
    free(replica->log);
    *replica = (Replica){0};
}
