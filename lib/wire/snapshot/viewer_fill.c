#include "wire/snapshot/viewer_fill.h"

#include "wire/snapshot/bits.h"
#include "wire/snapshot/update_format.h"

/* Priorities are counted into ranks rather than sorted, so a crowd costs linear time. */
enum {
    RANKS_PER_PRECEDENCE = 128,
    RANK_COUNT = PRECEDENCE_COUNT * RANKS_PER_PRECEDENCE,
    LONGEST_STEP_WIDTH = STEP_WIDTH + PLACE_WIDTH,
};

/* Every update above `rank` fits, in at most `reserved` bits. Those at it share what is left. */
typedef struct {
    unsigned shift; /* from a priority to its rank */
    uint32_t rank;
    size_t reserved;
} Cutoff;

static size_t most_bits(const ViewPlace *place)
{
    return (size_t)place->bit_count + LONGEST_STEP_WIDTH;
}

static uint32_t rank_of(const ViewPlace *place, unsigned shift)
{
    return place->precedence * RANKS_PER_PRECEDENCE + (place->priority >> shift);
}

/* In bits. Only entities of full precedence take a snapshot past the debris budget. */
static size_t find_room(const Viewer *viewer, size_t size_limit)
{
    size_t needed = 0;
    for (size_t index = 0; index < viewer->places.count; index++) {
        const ViewPlace *place = &viewer->places.items[index];
        needed += place->priority && place->precedence == PRECEDENCE_FULL ? most_bits(place) : 0;
    }
    size_t for_debris = (size_t)DEBRIS_BUDGET * CHAR_BIT;
    size_t wanted = needed > for_debris ? needed : for_debris;
    size_t most = size_limit * CHAR_BIT - STEP_WIDTH;
    return wanted < most ? wanted : most;
}

static Cutoff find_cutoff(const Viewer *viewer, size_t room)
{
    const ViewPlace *places = viewer->places.items;
    size_t wanted = 0;
    uint32_t highest = 0;
    for (size_t index = 0; index < viewer->places.count; index++) {
        wanted += places[index].priority ? most_bits(&places[index]) : 0;
        highest = places[index].priority > highest ? places[index].priority : highest;
    }
    if (wanted <= room)
        return (Cutoff){.reserved = wanted};

    Cutoff cutoff = {.rank = RANK_COUNT - 1};
    while (highest >> cutoff.shift >= RANKS_PER_PRECEDENCE)
        cutoff.shift++;
    size_t bits_by_rank[RANK_COUNT] = {0};
    for (size_t index = 0; index < viewer->places.count; index++) {
        if (places[index].priority)
            bits_by_rank[rank_of(&places[index], cutoff.shift)] += most_bits(&places[index]);
    }
    while (cutoff.reserved + bits_by_rank[cutoff.rank] <= room)
        cutoff.reserved += bits_by_rank[cutoff.rank--];
    return cutoff;
}

static void write_step(BitWriter *writer, size_t next_place, size_t place)
{
    uint32_t passed = (uint32_t)(place - next_place);
    if (passed == 0)
        bits_write(writer, STEP_NEXT, STEP_WIDTH);
    else if (passed <= 1 << SKIP_WIDTH)
        bits_write(writer, STEP_SKIP | (passed - 1) << STEP_WIDTH, STEP_WIDTH + SKIP_WIDTH);
    else
        bits_write(writer, STEP_JUMP | (uint32_t)place << STEP_WIDTH, LONGEST_STEP_WIDTH);
}

static void write_update(BitWriter *writer, const ViewPlace *place, EntityTable *table)
{
    if (place->use == PLACE_LEAVING) {
        bits_write(writer, UPDATE_REMOVAL, UPDATE_OTHER_WIDTH);
        return;
    }
    EncodedUpdate update = entity_table_update(table, place->slot, place->baseline);
    const uint8_t *byte = update.data;
    uint32_t left = update.bit_count;
    for (; left > CHAR_BIT; left -= CHAR_BIT)
        bits_write(writer, *byte++, CHAR_BIT);
    bits_write(writer, *byte, left);
}

void viewer_fill(Viewer *viewer, EntityTable *table, size_t size_limit, Buffer *updates)
{
    ASSERT(size_limit > 0);
    size_t start = updates->size;
    size_t room = find_room(viewer, size_limit);
    Cutoff cutoff = find_cutoff(viewer, room);
    BitWriter writer = {.data = buffer_extend(updates, size_limit)};
    size_t next_place = 0;
    for (size_t index = 0; index < viewer->places.count; index++) {
        ViewPlace *place = &viewer->places.items[index];
        uint32_t rank = rank_of(place, cutoff.shift);
        if (!place->priority || rank < cutoff.rank)
            continue;
        if (rank > cutoff.rank)
            cutoff.reserved -= most_bits(place);
        else if (writer.bit_count + cutoff.reserved + most_bits(place) > room)
            continue;
        write_step(&writer, next_place, index);
        write_update(&writer, place, table);
        next_place = index + 1;
        place->sent |= 1;
        place->waited = 0;
    }
    bits_write(&writer, STEP_END, STEP_WIDTH);
    updates->size = start + bits_to_bytes(writer.bit_count);
}
