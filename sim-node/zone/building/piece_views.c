/* Tells each client of the pieces near its player. */
#include "building/packing.h"
#include "sim-node/zone/building/structures.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/solids/sectors.h"

#include <stdlib.h>

DECLARE_SYSTEM(piece_views);

/* For each player. The reliable channel carries that over a round trip of up to 0.3 s. */
enum {
    PIECES_PER_TICK = 128,
    BYTES_PER_TICK = 1024,
    STRUCTURE_BYTES = 40, /* about, for each that an event names */
};

typedef struct {
    Sectors sectors;             /* of pieces' numbers */
    ARRAY(const Piece *) pieces; /* these two for the event that is being put together */
    Buffer bytes;
} PieceViews;

typedef struct {
    SectorView sectors;
    int excess; /* bytes that it was sent beyond its share, for which new pieces wait */
} PieceView;

static PieceViews *views_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, piece_views);
}

static Bounds spot_of(const Piece *piece)
{
    return (Bounds){piece->place.position, piece->place.position};
}

static int compare_pieces(const void *left, const void *right)
{
    const Piece *first = *(const Piece *const *)left;
    const Piece *second = *(const Piece *const *)right;
    if (first->structure != second->structure)
        return first->structure->number < second->structure->number ? -1 : 1;
    return first->number < second->number ? -1 : first->number > second->number;
}

static size_t at_most(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

/* These two give the bytes that they sent. */
static size_t send_removals(Zone *zone, const Player *player, const uint32_t *numbers, size_t count)
{
    Buffer *bytes = &views_of(zone)->bytes;
    buffer_clear(bytes);
    uint32_t previous = 0;
    for (size_t index = 0; index < count; index++)
        packed_number_write(bytes, &previous, numbers[index]);
    output_event(zone, player->id, EVENT_PIECES, &(PieceChanges){.removed = buffer_bytes(bytes)});
    return bytes->size;
}

static size_t send_pieces(Zone *zone, const Player *player, const Piece *const *pieces,
                          size_t count)
{
    Buffer *bytes = &views_of(zone)->bytes;
    StructurePiecesList runs = {ARENA_ARRAY(&zone->scratch, StructurePieces, count), 0};
    size_t size = 0;
    for (size_t index = 0; index < count;) {
        const Structure *structure = pieces[index]->structure;
        buffer_clear(bytes);
        for (uint32_t previous = 0; index < count && pieces[index]->structure == structure;) {
            PackedPiece packed = packed_piece_of(pieces[index++]);
            packed_piece_write(bytes, &previous, &packed);
        }
        runs.items[runs.count++] = (StructurePieces){
            packed_structure_of(structure), arena_copy_bytes(&zone->scratch, buffer_bytes(bytes))};
        size += STRUCTURE_BYTES + bytes->size;
    }
    output_event(zone, player->id, EVENT_PIECES, &(PieceChanges){.structures = runs});
    return size;
}

static size_t send_news(Zone *zone, const Player *player, const SectorNews *news)
{
    PieceViews *views = views_of(zone);
    size_t size = 0;
    for (size_t at = 0; at < news->removed.count; at += PIECE_REMOVAL_LIMIT)
        size += send_removals(zone, player, news->removed.items + at,
                              at_most(news->removed.count - at, PIECE_REMOVAL_LIMIT));
    views->pieces.count = 0;
    for (size_t at = 0; at < news->items.count; at++)
        *ARRAY_PUSH(&views->pieces) =
            building_piece(zone_building(zone), *(const uint32_t *)news->items.items[at]);
    if (views->pieces.count > 1)
        qsort((void *)views->pieces.items, views->pieces.count, sizeof(Piece *), compare_pieces);
    for (size_t at = 0; at < views->pieces.count; at += PIECE_CHANGE_LIMIT)
        size += send_pieces(zone, player, views->pieces.items + at,
                            at_most(views->pieces.count - at, PIECE_CHANGE_LIMIT));
    return size;
}

static void update_client(Zone *zone, Player *player)
{
    Entity *entity = &player->actor.entity;
    PieceView *view = COMPONENT(entity, piece_views);
    if (player->leaves_at != 0)
        return;
    int room = view->excess < BYTES_PER_TICK ? BYTES_PER_TICK - view->excess : 0;
    const SectorNews *news =
        sectors_news_for(&views_of(zone)->sectors, &view->sectors, entity->state.position,
                         PIECES_PER_TICK * room / BYTES_PER_TICK);
    int excess = view->excess + (news ? (int)send_news(zone, player, news) : 0) - BYTES_PER_TICK;
    view->excess = excess > 0 ? excess : 0;
}

static void tick(Zone *zone)
{
    Sectors *sectors = &views_of(zone)->sectors;
    if (sectors_are_unused(sectors))
        return;
    sectors_begin_news(sectors);
    players_each(zone, update_client);
    sectors_end_news(sectors);
}

static void on_piece_added(Zone *zone, const ZoneEvent *event)
{
    sectors_add(&views_of(zone)->sectors, spot_of(event->piece), &event->piece->number);
}

static void on_piece_changed(Zone *zone, const ZoneEvent *event)
{
    sectors_note_change(&views_of(zone)->sectors, spot_of(event->piece), event->piece->number);
}

static void on_pieces_going(Zone *zone, const ZoneEvent *event)
{
    for (size_t index = 0; index < event->going.pieces.count; index++) {
        const Piece *piece = event->going.pieces.items[index];
        sectors_remove(&views_of(zone)->sectors, spot_of(piece), piece->number, NULL);
    }
}

/* A structure goes along with any of its pieces, so the oldest in each sector is sent again. */
static void on_structure_changed(Zone *zone, const ZoneEvent *event)
{
    const PieceArray *pieces = &event->structure->pieces;
    Map oldest = {0};
    for (size_t index = 0; index < pieces->count; index++) {
        Piece *piece = pieces->items[index];
        const Piece *rival = map_get_id(&oldest, sector_key(spot_of(piece)));
        if (!rival || piece->number < rival->number)
            map_put_id(&oldest, sector_key(spot_of(piece)), piece);
    }
    size_t cursor = 0;
    for (const Piece *piece; (piece = map_next(&oldest, &cursor));)
        sectors_note_change(&views_of(zone)->sectors, spot_of(piece), piece->number);
    map_free(&oldest);
}

static void release_view(Entity *player)
{
    PieceView *view = COMPONENT(player, piece_views);
    sector_view_free(&view->sectors);
    view->excess = 0;
}

/* The next presence's client starts with none. */
static void on_presence_ended(UNUSED Zone *zone, const ZoneEvent *event)
{
    release_view(event->entity);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    views_of(zone)->sectors.item_size = sizeof(uint32_t);
    return true;
}

static void stop(Zone *zone)
{
    PieceViews *views = views_of(zone);
    sectors_free(&views->sectors);
    free((void *)views->pieces.items);
    buffer_free(&views->bytes);
}

const System piece_views_system = {
    .state_size = sizeof(PieceViews),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(PieceView), .release = release_view},
    .start = start,
    .tick = {[PHASE_SOLIDS] = tick},
    .stop = stop,
    .on = {[ZONE_PIECE_ADDED] = on_piece_added,
           [ZONE_PIECE_CHANGED] = on_piece_changed,
           [ZONE_PIECES_GOING] = on_pieces_going,
           [ZONE_STRUCTURE_CHANGED] = on_structure_changed,
           [ZONE_PRESENCE_ENDED] = on_presence_ended},
};
