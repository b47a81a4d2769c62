/* Loads the zone's pieces a ration at a time, so that the node's other zones keep their ticks. A
 * page takes longer than a tick to come, so the next ones are asked for ahead, by a guess at where
 * they begin. A guess that is too low only brings some pieces twice. */
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/system.h"

DECLARE_SYSTEM(piece_loading);

enum {
    PAGES_AHEAD = 3,
    PIECES_PER_TICK = 2560,
    RETRY_TICKS = TICKS_PER_SECOND / 2,
};

typedef struct {
    uint32_t after;
    bool is_answered;
    const PiecePage *page; /* NULL if it was refused */
    size_t pieces_taken;
    Arena arena;
} PageRequest;

typedef struct {
    PageRequest requests[PAGES_AHEAD]; /* a ring */
    size_t asked;
    size_t finished;
    uint32_t loaded_through; /* a number, like the next */
    uint32_t guess;
    uint32_t stride; /* a little less than the numbers that the last page covered */
    Tick ask_at;
} Loading;

static Loading *loading_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, piece_loading);
}

static void stop(Zone *zone)
{
    for (size_t index = 0; index < PAGES_AHEAD; index++)
        arena_free(&loading_of(zone)->requests[index].arena);
}

static void take_page(Zone *zone, const CallReply *reply)
{
    PageRequest *request = reply->context.state;
    request->is_answered = true;
    if (reply->body && zone->is_loading)
        request->page = record_clone(&PiecePage_type, reply->body, &request->arena);
}

static void ask_for_page(Zone *zone)
{
    Loading *loading = loading_of(zone);
    size_t open = loading->asked - loading->finished;
    bool is_guess = open > 0 && loading->guess > loading->loaded_through;
    uint32_t after = is_guess ? loading->guess : loading->loaded_through;
    if (open == PAGES_AHEAD || (open > 0 && after >= structures_of(zone)->last_number) ||
        zone->tick < loading->ask_at)
        return;
    PageRequest *request = &loading->requests[loading->asked++ % PAGES_AHEAD];
    loading->guess = after + loading->stride;
    arena_reset(&request->arena);
    *request = (PageRequest){after, .arena = request->arena};
    call_send(zone,
              (ZoneCall){&inventory_load_pieces_method, .body = &(PieceQuery){zone->name, after},
                         .priority = CALL_UPKEEP, .on_reply = take_page, .context.state = request});
}

/* False while some of the page is left for the next tick. */
static bool add_pieces(Zone *zone, PageRequest *request, size_t *ration)
{
    Loading *loading = loading_of(zone);
    const PiecePage *page = request->page;
    structures_of(zone)->last_number = page->last_number;
    for (size_t index = 0; request->pieces_taken == 0 && index < page->structures.count; index++)
        structures_add(zone, &page->structures.items[index]);
    for (; request->pieces_taken < page->pieces.count; request->pieces_taken++) {
        const StoredPiece *piece = &page->pieces.items[request->pieces_taken];
        if (piece->number <= loading->loaded_through)
            continue;
        if (*ration == 0)
            return false;
        --*ration;
        pieces_add(zone, piece);
    }
    if (page->next > loading->loaded_through) {
        loading->loaded_through = page->next;
        loading->stride = (page->next - request->after) / 8 * 7;
    }
    zone->is_loading = page->next != 0;
    return true;
}

/* In order. One that would leave a gap, as its guess was too high, is thrown away. */
static void take_pages(Zone *zone)
{
    Loading *loading = loading_of(zone);
    for (size_t ration = PIECES_PER_TICK; zone->is_loading && loading->finished < loading->asked;
         loading->finished++) {
        PageRequest *request = &loading->requests[loading->finished % PAGES_AHEAD];
        if (!request->is_answered)
            return;
        if (!request->page)
            loading->ask_at = zone->tick + RETRY_TICKS;
        if (!request->page || request->after > loading->loaded_through)
            loading->guess = 0;
        else if (!add_pieces(zone, request, &ration))
            return;
    }
}

static void tick(Zone *zone)
{
    if (!zone->is_loading || zone->closing)
        return;
    take_pages(zone);
    if (zone->is_loading) {
        ask_for_page(zone);
        return;
    }
    stop(zone);
    zone_publish(zone, (ZoneEvent){.kind = ZONE_LOADED});
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    zone->is_loading = !zone->map->is_dungeon;
    return true;
}

/* It ticks before the players' system, so those who have waited for it act in that tick. */
const System piece_loading_system = {
    .state_size = sizeof(Loading),
    .start = start,
    .tick = {[PHASE_PRESENCE] = tick},
    .stop = stop,
};
