#include "services/inventory/structures.h"

#include "messages/quests.h"
#include "services/inventory/handlers.h"
#include "services/inventory/storage.h"

#include <inttypes.h>

enum { BLOCK_SIZE = 16 }; /* as in the SQL function block_of */

RECORD(FoundBlock,
       (1, UINT, index));

RECORD(FoundBlocks,
       (1, LIST(FoundBlock), blocks, .max = PIECE_PAGE_LIMIT),
       (2, BOOL, has_more));

static const char *block_of(Work *work, const char *zone, uint32_t number)
{
    return arena_format(work->arena, "%s/%09" PRIu32, zone, number / BLOCK_SIZE);
}

static StructureRow *find_structure(Work *work, const char *zone, uint32_t number)
{
    return structures_find(work, &(StructureRow){block_of(work, zone, number), .number = number});
}

static PieceRow *find_piece(Work *work, const char *zone, uint32_t number)
{
    return pieces_find(work, &(PieceRow){block_of(work, zone, number), .number = number});
}

static StoredPiece piece_view(const PieceRow *row)
{
    return (StoredPiece){
        .number = row->number,
        .structure = row->structure,
        .type = row->type,
        .slot = row->slot,
        .x = row->x,
        .level = row->level,
        .z = row->z,
        .position = row->position,
        .yaw = row->yaw,
        .builder = row->builder,
        .hp_lost = row->hp_lost,
        .is_open = row->is_open,
        .is_public = row->is_public,
        .durable_id = row->durable_id,
    };
}

/* Also tells quests, whose build objectives read the counts. */
static void change_count(Work *work, uint64_t builder, const char *type, int change)
{
    PieceCountRow row = {builder, type, change};
    const PieceCountRow *stored = piece_counts_find(work, &row);
    row.count += stored ? stored->count : 0;
    (row.count > 0 ? piece_counts_put : piece_counts_delete)(work, &row);
    Holding holding = {arena_format(work->arena, PIECE_HOLDING_PREFIX "%s", type),
                       row.count > 0 ? row.count : 0};
    work_send(work, &quests_holdings_changed_method, builder, &(Holdings){{&holding, 1}});
}

static Refusal check_limits(Work *work, const BuiltZoneRow *zone, const StructureRow *structure)
{
    const BuildingRules *rules = &work->content->rules.building;
    PieceCountRowList counts = piece_counts_rows(work, BY_ID(work->subject));
    int64_t built = 0;
    for (size_t index = 0; index < counts.count; index++)
        built += counts.items[index].count;
    if (built >= rules->pieces_per_player)
        return REFUSE_TOO_MANY_PIECES;
    if (zone->pieces >= rules->pieces_per_zone)
        return REFUSE_TOO_MANY_ZONE_PIECES;
    return structure && structure->pieces >= STRUCTURE_PIECE_LIMIT ? REFUSE_STRUCTURE_FULL
                                                                   : ACCEPTED;
}

static Refusal pay(Work *work, Transaction *transaction, Stacks cost, Holder *to)
{
    Belongings *belongings = transaction_belongings(transaction, work->subject);
    for (size_t index = 0; index < cost.count; index++) {
        Refusal refusal = bag_remove(belongings, transaction_ledger(transaction),
                                     cost.items[index].item, cost.items[index].count, to);
        if (refusal)
            return refusal;
    }
    transaction_close(transaction);
    return ACCEPTED;
}

static StructureRow *new_structure(Work *work, const StoredStructure *first)
{
    StructureRow *row = ARENA_NEW(work->arena, StructureRow);
    *row = (StructureRow){
        .block = block_of(work, work->fence.zone, first->number),
        .number = first->number,
        .zone = work->fence.zone,
        .position = first->position,
        .yaw = first->yaw,
        .owner = first->owner,
        .is_shared = first->is_shared,
    };
    return row;
}

static PieceRow new_piece(Work *work, const PieceOrder *order, Stacks cost)
{
    const StoredPiece *piece = &order->piece;
    return (PieceRow){
        .block = block_of(work, work->fence.zone, piece->number),
        .number = piece->number,
        .zone = work->fence.zone,
        .structure = piece->structure,
        .type = piece->type,
        .slot = piece->slot,
        .x = piece->x,
        .level = piece->level,
        .z = piece->z,
        .position = piece->position,
        .yaw = piece->yaw,
        .builder = work->subject,
        .hp_lost = piece->hp_lost,
        .is_open = piece->is_open,
        .is_public = piece->is_public,
        .durable_id = order->holds_items ? furniture_add(work) : 0,
        .paid = storage_format_list(work, cost),
    };
}

Refusal inventory_place_piece(Work *work)
{
    const PieceOrder *order = work->request;
    const StoredStructure *first = order->new_structure.count ? order->new_structure.items : NULL;
    Stacks cost = stacks_of(work->arena, order->cost);
    PieceRow piece = new_piece(work, order, cost);
    BuiltZoneRow zone = built_zone(work, piece.zone);
    StructureRow *structure = find_structure(work, piece.zone, piece.structure);
    bool is_taken = pieces_find(work, &piece) || (first && structure);
    Refusal past_limit = check_limits(work, &zone, structure);
    Transaction *transaction =
        transaction_open(work, arena_format(work->arena, "build:%s", piece.type));
    Refusal unpaid = pay(work, transaction, cost,
                         transaction_materials(transaction, piece.zone, piece.structure));

    if (text_is_empty(piece.zone))
        return REFUSE_NO_SUCH_ZONE;
    if (is_taken || piece.number < piece.structure || (first && first->number != piece.structure))
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "a number is in use, or out of order");
    if (!first && !structure)
        return REFUSE_NO_SUCH_STRUCTURE;
    if (past_limit || unpaid)
        return past_limit ? past_limit : unpaid;

    structure = first ? new_structure(work, first) : structure;
    structure->pieces++;
    zone.pieces++;
    zone.last_number = piece.number > zone.last_number ? piece.number : zone.last_number;
    built_zones_put(work, &zone);
    structures_put(work, structure);
    pieces_put(work, &piece);
    change_count(work, piece.builder, piece.type, 1);
    *(StoredPiece *)work->reply = piece_view(&piece);
    return ACCEPTED;
}

/* Of `count`, rounded down. Multiplying first keeps whole results exact. */
static int64_t share_left(const PieceHealth *health, int64_t count)
{
    if (health->hp >= health->max_hp)
        return health->max_hp > 0 ? count : 0;
    return (int64_t)((double)count * health->hp / health->max_hp);
}

/* BUILD-10. A repair adds nothing to what a demolition can refund. */
Refusal inventory_repair_piece(Work *work)
{
    const PieceHealth *health = work->request;
    PieceRow *piece = find_piece(work, work->fence.zone, health->number);
    if (!piece)
        return REFUSE_NO_SUCH_TARGET;
    Stacks paid = storage_parse_list(work, piece->paid);
    Stack *missing = ARENA_ARRAY(work->arena, Stack, paid.count);
    for (size_t index = 0; index < paid.count; index++) {
        missing[index] = paid.items[index];
        missing[index].count -= share_left(health, paid.items[index].count);
    }
    piece->hp_lost = 0;
    pieces_put(work, piece);
    Transaction *transaction =
        transaction_open(work, arena_format(work->arena, "repair:%s", piece->type));
    return pay(work, transaction, (Stacks){missing, paid.count},
               ledger_sink(transaction_ledger(transaction), SINK_REPAIR));
}

/* A sum for one player and one item or type of piece. A removal of thousands of pieces has few. */
typedef struct Tally {
    uint64_t player_id;
    const char *key;
    int64_t count;
    struct Tally *next;
} Tally;

static void tally_add(Arena *arena, Tally **list, uint64_t player_id, const char *key,
                      int64_t count)
{
    while (*list && ((*list)->player_id != player_id || !text_equal((*list)->key, key)))
        list = &(*list)->next;
    if (!*list) {
        *list = ARENA_NEW(arena, Tally);
        **list = (Tally){player_id, .key = key};
    }
    (*list)->count += count;
}

typedef struct {
    Tally *types;
    Tally *refunds;
    Tally *losses; /* of no player */
} RemovalTotals;

static void add_to_totals(Work *work, RemovalTotals *totals, const PieceRow *piece,
                          const PieceHealth *health)
{
    tally_add(work->arena, &totals->types, piece->builder, piece->type, 1);
    Stacks paid = storage_parse_list(work, piece->paid);
    for (const Stack *stack = paid.items; stack != paid.items + paid.count; stack++) {
        int64_t refund = share_left(health, stack->count);
        if (refund > 0)
            tally_add(work->arena, &totals->refunds, piece->builder, stack->item, refund);
        tally_add(work->arena, &totals->losses, 0, stack->item, stack->count - refund);
    }
}

/* BUILD-9: what does not fit in a builder's bag is owed. */
static void settle(Work *work, const StructureRow *structure, const RemovalTotals *totals,
                   const char *reason, Sink sink)
{
    Transaction *transaction = transaction_open(work, reason);
    Ledger *ledger = transaction_ledger(transaction);
    Holder *materials = transaction_materials(transaction, structure->zone, structure->number);
    for (const Tally *refund = totals->refunds; refund; refund = refund->next) {
        const Belongings *belongings = transaction_belongings(transaction, refund->player_id);
        int64_t fitted =
            ledger_move_item(ledger, materials, refund->key, refund->count, belongings->bag);
        ledger_move_item(ledger, materials, refund->key, refund->count - fitted, belongings->owed);
    }
    for (const Tally *loss = totals->losses; loss; loss = loss->next)
        ledger_move_item(ledger, materials, loss->key, loss->count, ledger_sink(ledger, sink));
    transaction_close(transaction);
    for (const Tally *type = totals->types; type; type = type->next)
        change_count(work, type->player_id, type->key, (int)-type->count);
}

/* NULL unless the structure has them all. */
static const PieceRow **find_pieces(Work *work, const char *zone, const PieceRemoval *removal)
{
    const PieceRow **pieces = ARENA_ARRAY(work->arena, const PieceRow *, removal->pieces.count);
    bool has_all = true;
    for (size_t index = 0; index < removal->pieces.count; index++) {
        pieces[index] = find_piece(work, zone, removal->pieces.items[index].number);
        has_all &= pieces[index] && pieces[index]->structure == removal->structure;
    }
    return has_all ? pieces : NULL;
}

Refusal pieces_remove(Work *work, const char *zone_name, const PieceRemoval *removal,
                      const char *reason, Sink sink)
{
    BuiltZoneRow zone = built_zone(work, zone_name);
    StructureRow *structure = find_structure(work, zone_name, removal->structure);
    const PieceRow **pieces = find_pieces(work, zone_name, removal);
    if (!structure || !pieces)
        return REFUSE_NO_SUCH_TARGET;

    RemovalTotals totals = {0};
    for (size_t index = 0; index < removal->pieces.count; index++) {
        const PieceRow *piece = pieces[index];
        if (!pieces_find(work, piece))
            continue; /* it is listed twice */
        add_to_totals(work, &totals, piece, &removal->pieces.items[index]);
        if (piece->durable_id)
            zone.spilt_piles += furniture_remove(work, structure, piece);
        pieces_delete(work, piece);
        structure->pieces--;
        zone.pieces--;
    }
    settle(work, structure, &totals, reason, sink);
    (structure->pieces > 0 ? structures_put : structures_delete)(work, structure);
    built_zones_put(work, &zone);
    return ACCEPTED;
}

Refusal inventory_remove_pieces(Work *work)
{
    const PieceRemoval *removal = work->request;
    int64_t piles_before = built_zone(work, work->fence.zone).spilt_piles;
    Refusal refusal = pieces_remove(work, work->fence.zone, removal, "demolish", SINK_DESTRUCTION);
    if (refusal)
        return refusal;
    bool has_spilt = built_zone(work, work->fence.zone).spilt_piles > piles_before;
    ((PiecesRemoved *)work->reply)->has_spilt = has_spilt;
    return has_spilt && !removal->may_spill ? REFUSE_ENTITY_IN_USE : ACCEPTED;
}

Refusal inventory_save_pieces(Work *work)
{
    const PieceStates *states = work->request;
    for (size_t index = 0; index < states->structures.count; index++) {
        const StructureState *state = &states->structures.items[index];
        StructureRow *structure = find_structure(work, work->fence.zone, state->number);
        if (!structure)
            continue;
        structure->owner = state->owner;
        structure->is_shared = state->is_shared;
        structures_put(work, structure);
    }
    for (size_t index = 0; index < states->pieces.count; index++) {
        const PieceState *state = &states->pieces.items[index];
        PieceRow *piece = find_piece(work, work->fence.zone, state->number);
        if (!piece)
            continue;
        piece->hp_lost = state->hp_lost;
        piece->is_open = state->is_open;
        piece->is_public = state->is_public;
        pieces_put(work, piece);
    }
    return ACCEPTED;
}

static Refusal read_zone(Work *work)
{
    *(BuiltZoneRow *)work->prepared = built_zone(work, ((const PieceQuery *)work->request)->zone);
    return ACCEPTED;
}

static void search_unless_empty(PreHandler *pre)
{
    const BuiltZoneRow *zone = pre->prepared;
    if (zone->pieces > 0) {
        pre_handler_search(pre, "find_blocks.sql", &FoundBlocks_type);
        return;
    }
    ((PiecePage *)pre->reply)->last_number = zone->last_number;
    pre_handler_answer(pre, ACCEPTED);
}

/* Most zones have no pieces. Those are answered in a batch, and never wait for a statement. */
void inventory_find_blocks(PreHandler *pre)
{
    pre->prepared = ARENA_NEW(pre->arena, BuiltZoneRow);
    if (((const PieceQuery *)pre->request)->after == 0)
        pre_handler_look_up(pre, read_zone, search_unless_empty);
    else
        pre_handler_search(pre, "find_blocks.sql", &FoundBlocks_type);
}

/* False, with nothing added, if the page has no room. */
static bool add_block(Work *work, const char *block, PiecePage *page)
{
    StructureRowList structures = structures_rows(work, BY_TEXT(block));
    PieceRowList pieces = pieces_rows(work, BY_TEXT(block));
    if (page->structures.count + structures.count > PIECE_PAGE_LIMIT ||
        page->pieces.count + pieces.count > PIECE_PAGE_LIMIT)
        return false;
    for (size_t index = 0; index < structures.count; index++) {
        const StructureRow *row = &structures.items[index];
        page->structures.items[page->structures.count++] =
            (StoredStructure){row->number, row->position, row->yaw, row->owner, row->is_shared};
    }
    for (size_t index = 0; index < pieces.count; index++)
        page->pieces.items[page->pieces.count++] = piece_view(&pieces.items[index]);
    return true;
}

Refusal inventory_load_pieces(Work *work)
{
    const char *zone = ((const PieceQuery *)work->request)->zone;
    const FoundBlocks *found = work->prepared;
    size_t room = (size_t)count_min((int64_t)found->blocks.count * BLOCK_SIZE, PIECE_PAGE_LIMIT);
    PiecePage *page = work->reply;
    *page = (PiecePage){
        .structures.items = ARENA_ARRAY(work->arena, StoredStructure, room),
        .pieces.items = ARENA_ARRAY(work->arena, StoredPiece, room),
        .last_number = built_zone(work, zone).last_number,
    };
    for (size_t index = 0; index < found->blocks.count; index++) {
        uint32_t first = found->blocks.items[index].index * BLOCK_SIZE;
        if (!add_block(work, block_of(work, zone, first), page))
            return ACCEPTED;
        page->next = first + BLOCK_SIZE - 1;
    }
    if (!found->has_more)
        page->next = 0;
    return ACCEPTED;
}

void inventory_list_structures(PreHandler *pre)
{
    pre_handler_run_statement(pre, "list_structures.sql");
}
