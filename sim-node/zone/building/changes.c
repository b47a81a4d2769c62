/* Each structure's changes are stored one at a time. What is asked for takes effect once it is
 * stored. Damage and doors take effect at once, and are stored afterwards. */
#include "core/log.h"
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/harvest/harvest.h"

enum {
    SAVE_TICKS = 2 * TICKS_PER_SECOND,
    RETRY_TICKS = TICKS_PER_SECOND,
    WAITING_LIMIT = PLAYER_CALL_LIMIT, /* of one player's changes, or admins', to one structure */
};

static void list_as_unsettled(Zone *zone, ZoneStructure *structure)
{
    if (!structure->is_listed)
        *ARRAY_PUSH(&structures_of(zone)->unsettled) = structure;
    structure->is_listed = true;
}

bool structures_are_settled(const Zone *zone)
{
    return structures_of(zone)->unsettled.count == 0;
}

static void answer(Zone *zone, const Structure *structure, const Change *change, Refusal refusal,
                   Done done)
{
    done.code = refusal_code(refusal);
    ticket_settle_with(zone, change->ticket, done);
    if (change->request_id == 0)
        return;
    if (refusal != ACCEPTED)
        output_refusal(zone, change->request_id, refusal);
    else if (change->piece != 0)
        output_answer(zone, change->request_id, &sim_remove_entity_method,
                      &(EntityChoice){PIECE_ID_BIT | change->piece});
    else
        output_answer(zone, change->request_id, &sim_remove_structure_method,
                      &(StructureChoice){structure->number});
}

/* Only a durable command has the client's op id. */
Refusal change_send(Zone *zone, ZoneStructure *structure, ZoneCall call)
{
    const Change *change = &structure->current;
    Player *player = player_find(zone, change->ticket.player_id);
    call.context.state = structure;
    call.priority = player ? CALL_REQUESTED : CALL_REPEATED;
    call.payer = player ? &player->actor.entity : NULL;
    Refusal refusal =
        player && change->kind != CHANGE_ACCESS
            ? command_forward(zone, &(ZoneCommand){.player = player, change->ticket}, call)
            : call_send(zone, call);
    structure->is_busy = refusal == ACCEPTED;
    return refusal;
}

void change_finish(Zone *zone, const CallReply *reply, Done done)
{
    ZoneStructure *structure = reply->context.state;
    structure->is_busy = false;
    answer(zone, &structure->base, &structure->current, reply->refusal, done);
}

static PieceList pieces_numbered(Zone *zone, const PieceNumbers *numbers)
{
    PieceList list = {ARENA_ARRAY(&zone->scratch, Piece *, numbers->count), 0};
    for (size_t index = 0; index < numbers->count; index++) {
        list.items[list.count] = building_piece(zone_building(zone), numbers->items[index]);
        list.count += list.items[list.count] != NULL;
    }
    return list;
}

static void find_spills(Zone *zone, const CallReply *reply)
{
    if (reply->body && ((const PiecesRemoved *)reply->body)->has_spilt)
        piles_find_spilt(zone);
}

static void take_removal_reply(Zone *zone, const CallReply *reply)
{
    ZoneStructure *structure = reply->context.state;
    bool is_collapse = structure->current.piece != 0 && structure->going.count > 1;
    if (reply->refusal == ACCEPTED)
        pieces_remove(zone, pieces_numbered(zone, &structure->going), is_collapse);
    find_spills(zone, reply);
    change_finish(zone, reply, (Done){0});
}

Refusal change_send_removal(Zone *zone, ZoneStructure *structure, PieceList pieces, ZoneCall call)
{
    PieceHealthList healths = {ARENA_ARRAY(&zone->scratch, PieceHealth, pieces.count),
                               pieces.count};
    structure->going.count = 0;
    for (size_t index = 0; index < pieces.count; index++) {
        const Piece *piece = pieces.items[index];
        healths.items[index] =
            (PieceHealth){piece->number, piece_hp(piece), .max_hp = piece_max_hp(piece)};
        *ARRAY_PUSH(&structure->going) = piece->number;
    }
    healths.items[0].nonce = rng_next(&zone->rng); /* another zone has the same numbers */
    bool may_spill = structure->current.kind != CHANGE_DEMOLISH;
    call.method = &inventory_remove_pieces_method;
    call.body = &(PieceRemoval){structure->base.number, healths, may_spill};
    call.on_reply = take_removal_reply;
    return change_send(zone, structure, call);
}

Refusal change_send_states(Zone *zone, ZoneStructure *structure, StructureState state,
                           PieceState *piece, CallReplyHandler *on_reply)
{
    PieceStates states = {{&state, 1}, {piece, piece != NULL}};
    return change_send(
        zone, structure,
        (ZoneCall){&inventory_save_pieces_method, .body = &states, .on_reply = on_reply});
}

static void mark_unsaved(Zone *zone, Piece *piece)
{
    ZoneStructure *structure = zone_structure(piece->structure);
    if (structure->unsaved.count == 0)
        structure->save_at = zone->tick + SAVE_TICKS;
    if (!zone_piece(piece)->is_unsaved)
        *ARRAY_PUSH(&structure->unsaved) = piece->number;
    zone_piece(piece)->is_unsaved = true;
}

void piece_touch(Zone *zone, Piece *piece)
{
    mark_unsaved(zone, piece);
    list_as_unsettled(zone, zone_structure(piece->structure));
    piece_publish_change(zone, piece);
}

void piece_hurt(Zone *zone, Piece *piece, double amount)
{
    piece->hp_lost = fmin(piece->hp_lost + amount, piece_max_hp(piece));
    if (piece_hp(piece) == 0 && !zone_piece(piece)->is_broken) {
        zone_piece(piece)->is_broken = true;
        *ARRAY_PUSH(&zone_structure(piece->structure)->broken) = piece->number;
    }
    piece_touch(zone, piece);
}

/* Whether one of the zone's own ops is to be sent again. A zone that is closing cannot wait. */
static bool must_repeat(Zone *zone, const CallReply *reply)
{
    ZoneStructure *structure = reply->context.state;
    structure->is_busy = false;
    if (reply->refusal == ACCEPTED)
        return false;
    LOG(LOG_WARNING, "a structure's state was not stored", LOG_TEXT("zone", zone->name),
        LOG_INTEGER("structure", structure->base.number),
        LOG_TEXT("code", refusal_code(reply->refusal)));
    structure->retry_at = zone->tick + RETRY_TICKS;
    return !zone->closing && reply->refusal != REFUSE_NO_SUCH_TARGET &&
           reply->refusal != REFUSE_NO_SUCH_STRUCTURE;
}

static void take_save_reply(Zone *zone, const CallReply *reply)
{
    const Structure *structure = reply->context.state;
    if (!must_repeat(zone, reply))
        return;
    for (size_t index = 0; index < structure->pieces.count; index++)
        mark_unsaved(zone, structure->pieces.items[index]);
}

static void save(Zone *zone, ZoneStructure *structure)
{
    PieceList pieces = pieces_numbered(zone, &structure->unsaved);
    PieceStates states = {
        .pieces = {ARENA_ARRAY(&zone->scratch, PieceState, pieces.count), pieces.count}};
    for (size_t index = 0; index < pieces.count; index++) {
        const Piece *piece = pieces.items[index];
        states.pieces.items[index] =
            (PieceState){piece->number, piece->hp_lost, piece->is_open, piece->is_public};
    }
    structure->current = (Change){0};
    ZoneCall call = {&inventory_save_pieces_method, .body = &states, .on_reply = take_save_reply};
    if (pieces.count > 0 && change_send(zone, structure, call) != ACCEPTED)
        return;
    for (size_t index = 0; index < pieces.count; index++)
        zone_piece(pieces.items[index])->is_unsaved = false;
    structure->unsaved.count = 0;
}

/* BUILD-10, BUILD-11: what has no HP left goes, with all that it alone carried. A repair that was
 * under way may have saved it. */
static void bring_down_broken(Zone *zone, ZoneStructure *structure)
{
    PieceList broken = pieces_numbered(zone, &structure->broken);
    size_t kept = 0;
    for (size_t index = 0; index < broken.count; index++) {
        zone_piece(broken.items[index])->is_broken = false;
        if (piece_hp(broken.items[index]) == 0)
            broken.items[kept++] = broken.items[index];
    }
    structure->broken.count = 0;
    if (kept == 0)
        return;
    PieceList falling =
        building_find_falling(&structures_of(zone)->building, (PieceList){broken.items, kept});
    for (size_t index = 0; index < falling.count; index++)
        *ARRAY_PUSH(&structure->fallen) = falling.items[index]->number;
    pieces_remove(zone, falling, true);
}

static void take_fall_reply(Zone *zone, const CallReply *reply)
{
    ZoneStructure *structure = reply->context.state;
    if (!must_repeat(zone, reply))
        structure->fallen.count = 0;
    find_spills(zone, reply);
}

/* BUILD-10, BUILD-12: they refund nothing, and what they held spills. */
static void store_fall(Zone *zone, ZoneStructure *structure)
{
    size_t count = structure->fallen.count;
    PieceRemoval removal = {
        structure->base.number, {ARENA_ARRAY(&zone->scratch, PieceHealth, count), count}, true};
    for (size_t index = 0; index < count; index++)
        removal.pieces.items[index].number = structure->fallen.items[index];
    structure->current = (Change){0};
    change_send(
        zone, structure,
        (ZoneCall){&inventory_remove_pieces_method, .body = &removal, .on_reply = take_fall_reply});
}

/* A command whose presence has ended is dropped unsent, so its recall finds that it had no effect.
 */
static void start_next(Zone *zone, ZoneStructure *structure)
{
    static ChangeStarter *const starters[CHANGE_KIND_COUNT] = {
        [CHANGE_BUILD] = build_start,    [CHANGE_DEMOLISH] = demolish_start,
        [CHANGE_REPAIR] = repair_start,  [CHANGE_ACCESS] = access_start,
        [CHANGE_REMOVE] = removal_start, [CHANGE_ABANDON] = abandonment_start,
    };
    Change *queue = structure->queue.items;
    const Change *change = &structure->current;
    structure->current = queue[0];
    memmove(queue, queue + 1, --structure->queue.count * sizeof *queue);
    Player *player = player_find(zone, change->ticket.player_id);
    bool is_there = player && player->presence == change->ticket.presence && !player->leaves_at;
    if (change->ticket.player_id != 0 && !is_there)
        return;
    Refusal refusal = starters[change->kind](zone, structure, player);
    if (refusal != ACCEPTED)
        answer(zone, &structure->base, change, refusal, (Done){0});
}

static void advance(Zone *zone, ZoneStructure *structure)
{
    if (structure->is_busy || zone->tick < structure->retry_at)
        return;
    bring_down_broken(zone, structure);
    if (structure->fallen.count > 0) {
        store_fall(zone, structure);
        return;
    }
    if (structure->unsaved.count > 0 && (zone->closing || zone->tick >= structure->save_at))
        save(zone, structure);
    while (!structure->is_busy && structure->queue.count > 0)
        start_next(zone, structure);
}

void change_submit(Zone *zone, Structure *target, Change change)
{
    ZoneStructure *structure = zone_structure(target);
    size_t waiting = 0;
    for (size_t index = 0; index < structure->queue.count; index++)
        waiting += structure->queue.items[index].ticket.player_id == change.ticket.player_id;
    if (waiting >= WAITING_LIMIT) {
        answer(zone, target, &change, REFUSE_OVERLOADED, (Done){0});
        return;
    }
    *ARRAY_PUSH(&structure->queue) = change;
    list_as_unsettled(zone, structure);
    advance(zone, structure);
}

static void tick(Zone *zone)
{
    Structures *structures = structures_of(zone);
    size_t kept = 0;
    for (size_t index = 0; index < structures->unsettled.count; index++) {
        ZoneStructure *structure = structures->unsettled.items[index];
        advance(zone, structure);
        structure->is_listed = structure->is_busy || structure->queue.count > 0 ||
                               structure->fallen.count > 0 || structure->unsaved.count > 0;
        if (structure->is_listed)
            structures->unsettled.items[kept++] = structure;
        else if (structure->base.pieces.count == 0)
            structures_remove(zone, structure);
    }
    structures->unsettled.count = kept;
}

const System structure_changes_system = {.tick = {[PHASE_UPKEEP] = tick}};
