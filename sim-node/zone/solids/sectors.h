/* Keeps each client's copy of things that stand still, such as solids and pieces: it is given each
 * once as it comes near, nearest first, and then only the changes. The user makes the events. */
#pragma once

#include "core/map.h"
#include "core/memory.h"
#include "motion/collision.h"
#include "sim-node/zone/core/grid.h"

typedef struct Sector Sector;
typedef struct SectorSubscription SectorSubscription;

/* What one client is to be told: first to forget these ids, and then to take these items. */
typedef struct {
    ARRAY(uint32_t) removed;
    ARRAY(const void *) items;
} SectorNews;

/* With `item_size` set and the rest zeroed, it is empty and holds no memory. */
typedef struct {
    size_t item_size; /* an item begins with its uint32_t id, which is never 0 or used again */
    Map by_place;     /* private, like the rest */
    ARRAY(Sector *) touched; /* in this tick */
    bool has_changed;
    GridCell least_changed; /* these two bound the places of this tick's changes */
    GridCell most_changed;
    uint64_t surveys;
    SectorNews news;
} Sectors;

/* What one client holds. Zeroed, it holds nothing. All members are private. */
typedef struct {
    ARRAY(SectorSubscription) subscriptions; /* nearest first */
    GridCell place;                          /* these two as at the last survey */
    size_t sector_count;
    bool is_up_to_date;
} SectorView;

/* `bounds` is the same each time for one item. Adding copies it, and removing gives a copy back
 * unless `item` is NULL. */
void sectors_add(Sectors *sectors, Bounds bounds, const void *item);
void sectors_note_change(Sectors *sectors, Bounds bounds, uint32_t id);
void sectors_remove(Sectors *sectors, Bounds bounds, uint32_t id, void *item);

/* Equal for the items of one sector. A client that holds one of them holds all with lower ids. */
uint64_t sector_key(Bounds bounds);

/* Whether it has never had an item. */
static inline bool sectors_are_unused(const Sectors *sectors)
{
    return sectors->by_place.count == 0;
}

/* Each tick, once the changes are made: begin, ask for each client's news, and end. */
void sectors_begin_news(Sectors *sectors);
void sectors_end_news(Sectors *sectors);

/* All the changes to what the client holds, and up to `ration` items that enter its range, and as
 * many that leave it. NULL if there are none; else it lasts until the next call. */
SectorNews *sectors_news_for(Sectors *sectors, SectorView *view, Vec3 position, int ration);

void sectors_free(Sectors *sectors);

/* Leaves it zeroed. */
void sector_view_free(SectorView *view);
