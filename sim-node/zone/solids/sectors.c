/* An item belongs to the sector that its middle is in, and a client is sent the sectors around its
 * player. Of each it holds exactly the items up to some id. So a new item and an old one that has
 * come into range are sent the same way: that id is raised, a few items a tick. */
#include "sim-node/zone/solids/sectors.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECTOR_M = 32,
    OVERHANG_M = 16, /* an item that reaches further from its middle is sent to everyone */
    NEAR_RINGS = 3,  /* of sectors: with the overhang, these hold all that is within 80 m */
    KEPT_RINGS = 4,
};

static const GridCell EVERYWHERE = {INT32_MAX, INT32_MAX};

typedef ARRAY(uint32_t) Ids;

struct Sector {
    GridCell place;
    size_t item_size;
    uint8_t *items; /* by rising id */
    size_t count;
    size_t capacity;
    uint32_t highest_id; /* that it has ever had */
    Ids changed;         /* these two in this tick */
    Ids removed;
    uint64_t last_survey; /* that found it among a player's */
};

struct SectorSubscription {
    Sector *sector;
    uint32_t sent_up_to; /* an id */
    bool is_wanted;
    float distance_m;
};

static GridCell place_of(Vec3 point)
{
    return (GridCell){(int32_t)floorf(point.x / SECTOR_M), (int32_t)floorf(point.z / SECTOR_M)};
}

static GridCell place_for(Bounds bounds)
{
    Vec3 extent = vec3_subtract(bounds.high, bounds.low);
    bool is_wide = fmaxf(extent.x, extent.z) > 2 * OVERHANG_M;
    return is_wide ? EVERYWHERE : place_of(vec3_lerp(bounds.low, bounds.high, 0.5F));
}

static uint64_t key_of(GridCell place)
{
    return (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.z;
}

uint64_t sector_key(Bounds bounds)
{
    return key_of(place_for(bounds));
}

static Sector *sector_for(Sectors *sectors, Bounds bounds)
{
    Sector *sector = map_get_id(&sectors->by_place, sector_key(bounds));
    if (!sector) {
        sector = NEW(Sector);
        *sector = (Sector){place_for(bounds), .item_size = sectors->item_size};
        map_put_id(&sectors->by_place, sector_key(bounds), sector);
    }
    return sector;
}

static void *item_at(const Sector *sector, size_t index)
{
    return sector->items + index * sector->item_size;
}

static uint32_t id_at(const Sector *sector, size_t index)
{
    return *(const uint32_t *)item_at(sector, index);
}

/* How many of its items have this id or a lower one. */
static size_t count_up_to(const Sector *sector, uint32_t id)
{
    size_t low = 0;
    size_t high = sector->count;
    if (high == 0 || id_at(sector, high - 1) <= id)
        return high;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (id_at(sector, middle) <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void widen_changes(Sectors *sectors, GridCell place)
{
    GridCell *least = &sectors->least_changed;
    GridCell *most = &sectors->most_changed;
    if (!sectors->has_changed)
        *least = *most = place;
    sectors->has_changed = true;
    *least = (GridCell){(int32_t)fmin(least->x, place.x), (int32_t)fmin(least->z, place.z)};
    *most = (GridCell){(int32_t)fmax(most->x, place.x), (int32_t)fmax(most->z, place.z)};
}

static bool may_have_changed_near(const Sectors *sectors, GridCell place)
{
    GridCell least = sectors->least_changed;
    GridCell most = sectors->most_changed;
    bool is_near = place.x + KEPT_RINGS >= least.x && place.x - KEPT_RINGS <= most.x &&
                   place.z + KEPT_RINGS >= least.z && place.z - KEPT_RINGS <= most.z;
    return sectors->has_changed && (is_near || key_of(most) == key_of(EVERYWHERE));
}

static void touch(Sectors *sectors, Sector *sector, Ids *list, uint32_t id)
{
    if (sector->changed.count == 0 && sector->removed.count == 0)
        *ARRAY_PUSH(&sectors->touched) = sector;
    *ARRAY_PUSH(list) = id;
    widen_changes(sectors, sector->place);
}

void sectors_add(Sectors *sectors, Bounds bounds, const void *item)
{
    Sector *sector = sector_for(sectors, bounds);
    uint32_t id = *(const uint32_t *)item;
    size_t size = sector->item_size;
    size_t index = count_up_to(sector, id);
    sector->items = memory_reserve(sector->items, &sector->capacity, sector->count + 1, size);
    memmove(item_at(sector, index + 1), item_at(sector, index), (sector->count++ - index) * size);
    memcpy(item_at(sector, index), item, size);
    widen_changes(sectors, sector->place);
    if (id > sector->highest_id)
        sector->highest_id = id;
    else /* some clients are already past it */
        touch(sectors, sector, &sector->changed, id);
}

void sectors_note_change(Sectors *sectors, Bounds bounds, uint32_t id)
{
    Sector *sector = sector_for(sectors, bounds);
    touch(sectors, sector, &sector->changed, id);
}

void sectors_remove(Sectors *sectors, Bounds bounds, uint32_t id, void *item)
{
    Sector *sector = sector_for(sectors, bounds);
    size_t through = count_up_to(sector, id);
    ASSERT(through > 0 && id_at(sector, through - 1) == id);
    if (item)
        memcpy(item, item_at(sector, through - 1), sector->item_size);
    memmove(item_at(sector, through - 1), item_at(sector, through),
            (sector->count-- - through) * sector->item_size);
    touch(sectors, sector, &sector->removed, id);
}

static int compare_ids(const void *left, const void *right)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

static void sort_ids(Ids *ids)
{
    if (ids->count > 1)
        qsort(ids->items, ids->count, sizeof *ids->items, compare_ids);
}

/* Leaves each id listed once, and as changed only if its item still stands. */
static void settle_changes(Sector *sector)
{
    Ids *changed = &sector->changed;
    sort_ids(&sector->removed);
    sort_ids(changed);
    size_t kept = 0;
    for (size_t index = 0; index < changed->count; index++) {
        uint32_t id = changed->items[index];
        size_t through = count_up_to(sector, id);
        bool stands = through > 0 && id_at(sector, through - 1) == id;
        if (stands && (kept == 0 || changed->items[kept - 1] != id))
            changed->items[kept++] = id;
    }
    changed->count = kept;
}

void sectors_begin_news(Sectors *sectors)
{
    for (size_t index = 0; index < sectors->touched.count; index++)
        settle_changes(sectors->touched.items[index]);
}

void sectors_end_news(Sectors *sectors)
{
    while (sectors->touched.count > 0) {
        Sector *sector = sectors->touched.items[--sectors->touched.count];
        sector->changed.count = sector->removed.count = 0;
    }
    sectors->has_changed = false;
}

static void subscribe(const Sectors *sectors, SectorView *view, GridCell place)
{
    Sector *sector = map_get_id(&sectors->by_place, key_of(place));
    if (sector && sector->last_survey != sectors->surveys)
        *ARRAY_PUSH(&view->subscriptions) = (SectorSubscription){sector, .is_wanted = true};
}

static void rank(SectorView *view, Vec3 position)
{
    SectorSubscription *items = view->subscriptions.items;
    for (size_t index = 0; index < view->subscriptions.count; index++) {
        SectorSubscription next = items[index];
        GridCell place = next.sector->place;
        if (key_of(place) != key_of(EVERYWHERE)) {
            int rings = (int)fmax(abs(place.x - view->place.x), abs(place.z - view->place.z));
            Vec3 middle = {((float)place.x + 0.5F) * SECTOR_M, 0,
                           ((float)place.z + 0.5F) * SECTOR_M};
            next.is_wanted = rings <= (next.is_wanted ? KEPT_RINGS : NEAR_RINGS);
            next.distance_m = vec3_horizontal_distance(middle, position);
        }
        size_t slot = index;
        for (; slot > 0 && items[slot - 1].distance_m > next.distance_m; slot--)
            items[slot] = items[slot - 1];
        items[slot] = next;
    }
}

/* Decides which sectors the client should hold. */
static void survey(Sectors *sectors, SectorView *view, Vec3 position)
{
    view->place = place_of(position);
    view->sector_count = sectors->by_place.count;
    sectors->surveys++;
    for (size_t index = 0; index < view->subscriptions.count; index++)
        view->subscriptions.items[index].sector->last_survey = sectors->surveys;
    subscribe(sectors, view, EVERYWHERE);
    for (int32_t z = view->place.z - NEAR_RINGS; z <= view->place.z + NEAR_RINGS; z++) {
        for (int32_t x = view->place.x - NEAR_RINGS; x <= view->place.x + NEAR_RINGS; x++)
            subscribe(sectors, view, (GridCell){x, z});
    }
    rank(view, position);
}

/* What is left of one player's share of a tick. */
typedef struct {
    int to_add;
    int to_drop;
} Allowance;

/* Whether the client now holds all of a sector that is wanted, or none of another. */
static bool catch_up(SectorSubscription *subscription, Allowance *allowance, SectorNews *news)
{
    const Sector *sector = subscription->sector;
    const Ids *removed = &sector->removed;
    for (size_t at = 0; at < removed->count && removed->items[at] <= subscription->sent_up_to; at++)
        *ARRAY_PUSH(&news->removed) = removed->items[at];
    size_t held = count_up_to(sector, subscription->sent_up_to);
    size_t due = subscription->is_wanted ? sector->count : 0;
    for (; held > due && allowance->to_drop > 0; allowance->to_drop--)
        *ARRAY_PUSH(&news->removed) = id_at(sector, --held);
    for (size_t at = 0; at < sector->changed.count; at++) {
        size_t through = count_up_to(sector, sector->changed.items[at]);
        if (through <= held)
            *ARRAY_PUSH(&news->items) = item_at(sector, through - 1);
    }
    for (; held < due && allowance->to_add > 0; allowance->to_add--)
        *ARRAY_PUSH(&news->items) = item_at(sector, held++);
    subscription->sent_up_to = held > 0 ? id_at(sector, held - 1) : 0;
    return held == due;
}

SectorNews *sectors_news_for(Sectors *sectors, SectorView *view, Vec3 position, int ration)
{
    if (view->sector_count != sectors->by_place.count ||
        key_of(view->place) != key_of(place_of(position)))
        survey(sectors, view, position);
    else if (view->is_up_to_date && !may_have_changed_near(sectors, view->place))
        return NULL;
    SectorNews *news = &sectors->news;
    news->removed.count = news->items.count = 0;
    Allowance allowance = {ration, ration};
    view->is_up_to_date = true;
    size_t kept = 0;
    for (size_t index = 0; index < view->subscriptions.count; index++) {
        SectorSubscription *subscription = &view->subscriptions.items[index];
        bool is_done = catch_up(subscription, &allowance, news);
        view->is_up_to_date &= is_done;
        if (subscription->is_wanted || !is_done)
            view->subscriptions.items[kept++] = *subscription;
    }
    view->subscriptions.count = kept;
    return news->removed.count > 0 || news->items.count > 0 ? news : NULL;
}

void sectors_free(Sectors *sectors)
{
    size_t cursor = 0;
    for (Sector *sector; (sector = map_next(&sectors->by_place, &cursor));) {
        free(sector->items);
        free(sector->changed.items);
        free(sector->removed.items);
        free(sector);
    }
    map_free(&sectors->by_place);
    free((void *)sectors->touched.items);
    free(sectors->news.removed.items);
    free((void *)sectors->news.items.items);
}

void sector_view_free(SectorView *view)
{
    free(view->subscriptions.items);
    *view = (SectorView){0};
}
