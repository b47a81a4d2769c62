/* BUILD-13: what admins see and remove, and what becomes of an absent owner's structures. */
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/system.h"

#include <stdlib.h>

DECLARE_SYSTEM(absent_owners);

enum { ASK_TICKS = 60 * TICKS_PER_SECOND };

static int compare_numbers(const void *left, const void *right)
{
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

/* One more than a page, by rising id. */
static EntitySummaryList summarise_pieces(Zone *zone, const EntityQuery *query)
{
    const Building *building = zone_building(zone);
    if (query->kinds != 0 && !(query->kinds & KIND_BIT(ENTITY_PIECE)))
        return (EntitySummaryList){0};
    uint32_t *numbers = ARENA_ARRAY(&zone->scratch, uint32_t, building->pieces.count + 1);
    size_t count = 0;
    size_t cursor = 0;
    for (const Piece *piece; (piece = map_next(&building->pieces, &cursor));) {
        if (piece_id(piece) > query->after)
            numbers[count++] = piece->number;
    }
    qsort(numbers, count, sizeof *numbers, compare_numbers);
    count = count > listing_page_size(query) ? listing_page_size(query) + 1 : count;
    EntitySummaryList list = {ARENA_ARRAY(&zone->scratch, EntitySummary, count), count};
    for (size_t index = 0; index < count; index++) {
        const Piece *piece = building_piece(building, numbers[index]);
        list.items[index] = (EntitySummary){
            .id = piece_id(piece),
            .kind = ENTITY_PIECE,
            .type = piece->type->key,
            .position = piece->place.position,
            .hp = piece_hp(piece),
            .max_hp = piece_max_hp(piece),
            .player_id = piece->structure->owner,
            .name = "",
        };
    }
    return list;
}

void list_entities_and_pieces_request(Zone *zone, const ZoneInput *request)
{
    if (zone->is_loading && zone_building(zone)->pieces.count > 0)
        output_refusal(zone, request->request_id, REFUSE_ZONE_UNAVAILABLE);
    else
        listing_answer(zone, request, summarise_pieces(zone, request->body));
}

static Refusal send_all(Zone *zone, ZoneStructure *structure)
{
    const PieceArray *all = &structure->base.pieces;
    if (all->count == 0)
        return REFUSE_NO_SUCH_STRUCTURE;
    return change_send_removal(zone, structure, (PieceList){all->items, all->count}, (ZoneCall){0});
}

Refusal removal_start(Zone *zone, ZoneStructure *structure, UNUSED Player *player)
{
    Building *building = &structures_of(zone)->building;
    if (structure->current.piece == 0)
        return send_all(zone, structure);
    Piece *piece = building_piece(building, structure->current.piece);
    if (!piece)
        return REFUSE_NO_SUCH_TARGET;
    PieceList going = building_find_falling(building, (PieceList){&piece, 1});
    return change_send_removal(zone, structure, going, (ZoneCall){0});
}

static void submit_removal(Zone *zone, uint64_t request_id, Structure *structure, uint32_t piece,
                           Refusal if_absent)
{
    if (zone->closing || zone->is_loading)
        output_refusal(zone, request_id, REFUSE_ZONE_UNAVAILABLE);
    else if (!structure)
        output_refusal(zone, request_id, if_absent);
    else
        change_submit(zone, structure,
                      (Change){CHANGE_REMOVE, .request_id = request_id, .piece = piece});
}

void remove_entity_or_piece_request(Zone *zone, const ZoneInput *request)
{
    uint32_t id = ((const EntityChoice *)request->body)->id;
    const Piece *piece = building_piece_by_id(zone_building(zone), id);
    if (id & PIECE_ID_BIT)
        submit_removal(zone, request->request_id, piece ? piece->structure : NULL,
                       id & ~PIECE_ID_BIT, REFUSE_NO_SUCH_TARGET);
    else
        remove_entity_request(zone, request);
}

void remove_structure_request(Zone *zone, const ZoneInput *request)
{
    uint32_t number = ((const StructureChoice *)request->body)->id;
    submit_removal(zone, request->request_id, building_structure(zone_building(zone), number), 0,
                   REFUSE_NO_SUCH_STRUCTURE);
}

/* Whoever built most of the pieces that the owner did not, or 0. The first to reach that many wins.
 */
static uint64_t find_heir(Zone *zone, const Structure *structure)
{
    Map tallies = {0};
    uint64_t heir = 0;
    size_t most = 0;
    for (size_t index = 0; index < structure->pieces.count; index++) {
        uint64_t builder = zone_piece(structure->pieces.items[index])->builder;
        if (builder == 0 || builder == structure->owner)
            continue;
        size_t *tally = map_get_id(&tallies, builder);
        if (!tally)
            map_put_id(&tallies, builder, tally = ARENA_NEW(&zone->scratch, size_t));
        if (++*tally > most) {
            most = *tally;
            heir = builder;
        }
    }
    map_free(&tallies);
    return heir;
}

/* The erased owner's pieces are then nobody's, so that the structure never passes back. */
static void take_inheritance_reply(Zone *zone, const CallReply *reply)
{
    Structure *structure = reply->context.state;
    if (reply->refusal == ACCEPTED) {
        uint64_t heir = find_heir(zone, structure);
        for (size_t index = 0; index < structure->pieces.count; index++) {
            ZonePiece *piece = zone_piece(structure->pieces.items[index]);
            piece->builder = piece->builder == structure->owner ? 0 : piece->builder;
        }
        structure->owner = heir;
        zone_publish(zone, (ZoneEvent){ZONE_STRUCTURE_CHANGED, .structure = structure});
    }
    change_finish(zone, reply, (Done){0});
}

Refusal abandonment_start(Zone *zone, ZoneStructure *structure, UNUSED Player *player)
{
    const Structure *base = &structure->base;
    StructureOwner absent = structure->current.absent;
    if (base->owner != absent.player_id || player_find(zone, base->owner))
        return ACCEPTED;
    uint64_t heir = absent.is_erased ? find_heir(zone, base) : 0;
    if (heir == 0)
        return send_all(zone, structure);
    return change_send_states(zone, structure,
                              (StructureState){base->number, heir, base->is_shared}, NULL,
                              take_inheritance_reply);
}

static void take_absent_owners(Zone *zone, const CallReply *reply)
{
    const StructureOwners *absent = reply->body;
    if (!absent || absent->owners.count == 0 || zone->closing)
        return;
    Map by_id = {0};
    for (size_t index = 0; index < absent->owners.count; index++)
        map_put_id(&by_id, absent->owners.items[index].player_id, &absent->owners.items[index]);
    size_t cursor = 0;
    for (Structure *next; (next = map_next(&zone_building(zone)->structures, &cursor));) {
        const StructureOwner *owner = map_get_id(&by_id, next->owner);
        if (owner)
            change_submit(zone, next, (Change){CHANGE_ABANDON, .absent = *owner});
    }
    map_free(&by_id);
}

static void ask_after(Zone *zone, StructureOwners *page)
{
    if (page->owners.count > 0)
        call_send(zone, (ZoneCall){&world_find_absent_owners_method, .body = page,
                                   .priority = CALL_UNPAID, .on_reply = take_absent_owners});
    page->owners.count = 0;
}

static void tick(Zone *zone)
{
    Tick *ask_at = SYSTEM_STATE(zone, absent_owners);
    const Map *structures = &zone_building(zone)->structures;
    if (structures->count == 0 || zone->tick < *ask_at || zone->is_loading || zone->closing)
        return;
    *ask_at = zone->tick + ASK_TICKS;
    StructureOwners page = {{ARENA_ARRAY(&zone->scratch, StructureOwner, OWNER_PAGE_LIMIT), 0}};
    Map seen = {0};
    size_t cursor = 0;
    for (Structure *next; (next = map_next(structures, &cursor));) {
        if (map_get_id(&seen, next->owner) || player_find(zone, next->owner))
            continue;
        map_put_id(&seen, next->owner, next);
        page.owners.items[page.owners.count++] = (StructureOwner){.player_id = next->owner};
        if (page.owners.count == OWNER_PAGE_LIMIT)
            ask_after(zone, &page);
    }
    ask_after(zone, &page);
    map_free(&seen);
}

const System absent_owners_system = {.state_size = sizeof(Tick), .tick = {[PHASE_UPKEEP] = tick}};
