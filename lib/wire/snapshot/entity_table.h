/* The server's record of a zone's entities as the wire sees them, shared by all its viewers. Each
 * entity is quantised and compared once a tick, and each distinct update is encoded once a tick,
 * however many clients get it. */
#pragma once

#include "wire/snapshot/update_format.h"

typedef struct EntityTable EntityTable;

/* When a client's budget runs short, nothing is sent ahead of one of a higher precedence. */
typedef enum {
    PRECEDENCE_SHARD,
    PRECEDENCE_LOOSE_PROP,
    PRECEDENCE_FULL,
    PRECEDENCE_COUNT,
} Precedence;

/* The little that a viewer needs for every entity in view, kept close together. */
typedef struct {
    uint32_t id;     /* 0 for an empty slot */
    Tick changed_at; /* or was emptied */
    Tick arrived_at; /* when it appeared, or last jumped further than anything runs */
    float x;
    float z;
    Precedence precedence;
} EntitySpot;

/* Something to wait for: a change to the entity in a slot, or one of the coming ticks. Both kinds
 * are looked up in one array, which makes the wait of a whole view cheap to check. */
typedef uint32_t Alarm;

enum {
    LONGEST_ALARM_TICKS = 4,
    ALARM_NEVER = LONGEST_ALARM_TICKS,
    ALARM_FIRST_SLOT,
};

static inline Alarm alarm_at(Tick tick)
{
    return tick % LONGEST_ALARM_TICKS;
}

static inline Alarm alarm_on_change(uint32_t slot)
{
    return ALARM_FIRST_SLOT + slot;
}

/* Bits as bits.h packs them, at an offset in entity_table_encoded. They hold for the tick. */
typedef struct {
    uint32_t offset;
    uint32_t bit_count;
} EncodedUpdate;

#define ENCODED_REMOVAL ((EncodedUpdate){.offset = 0, .bit_count = UPDATE_OTHER_WIDTH})

EntityTable *entity_table_create(void);
void entity_table_destroy(EntityTable *table);

/* Starts a later tick than the last. Then put each slot: NULL empties it, and one that is not put
 * stays as it was. Slots are below ZONE_ENTITY_LIMIT. */
void entity_table_begin(EntityTable *table, Tick tick);
void entity_table_put(EntityTable *table, uint32_t slot, const EntityState *state);

/* Hints that the slot is about to be put. */
void entity_table_prefetch(const EntityTable *table, uint32_t slot, const EntityState *state);

/* Hints that an update of the slot is about to be asked for. */
void entity_table_prefetch_update(const EntityTable *table, uint32_t slot);

Tick entity_table_tick(const EntityTable *table);

/* By slot. They hold until the next put. */
const EntitySpot *entity_table_spots(const EntityTable *table);
uint32_t entity_table_slot_count(const EntityTable *table);

/* By Alarm: the ticks since it last rang, up to UINT8_MAX. */
const uint8_t *entity_table_quiet_ticks(const EntityTable *table);

/* What brings a client up to date that holds the entity as it was at `baseline` or any later tick.
 * With a baseline of 0, or one too old, it is the whole entity. */
EncodedUpdate entity_table_update(EntityTable *table, uint32_t slot, Tick baseline);

/* It holds until the next update is asked for. */
const uint8_t *entity_table_encoded(const EntityTable *table);

/* Scratch for one viewer at a time: a number for each slot, and one that none of them holds. */
uint32_t *entity_table_marks(EntityTable *table, uint32_t *fresh_mark);
