/* The stand-in for inventory's part in building. It fails the test if the zone asks for a state
 * that no store should hold. */
#include "rig.h"

StoredPiece *services_piece(const Rig *rig, uint32_t id)
{
    const PieceStore *store = &rig->services.building;
    for (size_t index = 0; index < store->pieces.count; index++) {
        if (store->pieces.items[index].number == (id & ~PIECE_ID_BIT))
            return &store->pieces.items[index];
    }
    return NULL;
}

StoredStructure *services_structure(const Rig *rig, uint32_t number)
{
    const PieceStore *store = &rig->services.building;
    for (size_t index = 0; index < store->structures.count; index++) {
        if (store->structures.items[index].number == number)
            return &store->structures.items[index];
    }
    return NULL;
}

static Refusal load(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    const PieceStore *store = &rig->services.building;
    PiecePage *page = reply;
    uint32_t after = ((const PieceQuery *)request)->after;
    size_t size = store->page_size ? store->page_size : PIECE_PAGE_LIMIT;
    page->pieces.items = ARENA_ARRAY(&rig->arena, StoredPiece, size);
    page->structures.items = ARENA_ARRAY(&rig->arena, StoredStructure, size);
    page->last_number = store->last_number;
    uint32_t through = after + (uint32_t)size;
    page->next = through < store->last_number ? through : 0;
    for (size_t index = 0; index < store->pieces.count; index++) {
        StoredPiece piece = store->pieces.items[index];
        if (piece.number > after && piece.number <= through)
            page->pieces.items[page->pieces.count++] = piece;
    }
    for (size_t index = 0; index < store->structures.count; index++) {
        StoredStructure structure = store->structures.items[index];
        if (structure.number > after && structure.number <= through)
            page->structures.items[page->structures.count++] = structure;
    }
    return ACCEPTED;
}

static bool share_a_slot(const StoredPiece *left, const StoredPiece *right)
{
    return left->structure == right->structure && left->slot == right->slot &&
           left->slot != PIECE_SLOT_FREE && left->x == right->x && left->level == right->level &&
           left->z == right->z;
}

static Refusal place(Rig *rig, uint64_t player, const void *request, void *reply)
{
    PieceStore *store = &rig->services.building;
    const PieceOrder *order = request;
    const ItemCount *cost = order->cost.items;
    if (services_count(rig, player, cost->item) < cost->count)
        return REFUSE_NOT_ENOUGH_ITEMS;
    services_give(rig, player, cost->item, -cost->count);
    StoredPiece piece = order->piece;
    assert_true(piece.number > store->last_number || !services_piece(rig, piece.number));
    assert_int_equal(services_structure(rig, piece.structure) == NULL, order->new_structure.count);
    for (size_t index = 0; index < store->pieces.count; index++)
        assert_false(share_a_slot(&store->pieces.items[index], &piece));
    if (order->new_structure.count > 0)
        *ARRAY_PUSH(&store->structures) = *order->new_structure.items;
    piece.builder = player;
    piece.durable_id = order->holds_items ? FURNITURE_ID_BIT | piece.number : 0;
    store->last_number = piece.number > store->last_number ? piece.number : store->last_number;
    *(StoredPiece *)reply = *ARRAY_PUSH(&store->pieces) = piece;
    return ACCEPTED;
}

static ItemAmount cost_of(const Rig *rig, const StoredPiece *piece)
{
    return *content_piece(rig->content, piece->type)->cost.items;
}

static Refusal repair(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const PieceHealth *health = request;
    StoredPiece *piece = services_piece(rig, health->number);
    ItemAmount cost = cost_of(rig, piece);
    services_give(rig, player, cost.item->key,
                  -(int)ceil(cost.count * (1 - health->hp / health->max_hp)));
    piece->hp_lost = 0;
    return ACCEPTED;
}

static Refusal remove_pieces(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    PieceStore *store = &rig->services.building;
    const PieceRemoval *removal = request;
    bool *has_spilt = &((PiecesRemoved *)reply)->has_spilt;
    for (size_t index = 0; index < removal->pieces.count; index++)
        *has_spilt |= (PIECE_ID_BIT | removal->pieces.items[index].number) == store->full_chest;
    if (*has_spilt && !removal->may_spill)
        return REFUSE_ENTITY_IN_USE;
    for (size_t index = 0; index < removal->pieces.count; index++) {
        const PieceHealth *health = &removal->pieces.items[index];
        StoredPiece *piece = services_piece(rig, health->number);
        assert_true(piece && piece->structure == removal->structure);
        ItemAmount cost = cost_of(rig, piece);
        if (health->max_hp > 0)
            services_give(rig, piece->builder, cost.item->key,
                          (int)(cost.count * health->hp / health->max_hp));
        memmove(piece, piece + 1,
                (size_t)(store->pieces.items + --store->pieces.count - piece) * sizeof *piece);
    }
    for (size_t index = 0; index < store->pieces.count; index++) {
        if (store->pieces.items[index].structure == removal->structure)
            return ACCEPTED;
    }
    StoredStructure *emptied = services_structure(rig, removal->structure);
    *emptied = store->structures.items[--store->structures.count];
    return ACCEPTED;
}

static Refusal save(Rig *rig, UNUSED uint64_t subject, const void *request, UNUSED void *reply)
{
    const PieceStates *states = request;
    for (size_t index = 0; index < states->structures.count; index++) {
        StructureState state = states->structures.items[index];
        services_structure(rig, state.number)->owner = state.owner;
        services_structure(rig, state.number)->is_shared = state.is_shared;
    }
    for (size_t index = 0; index < states->pieces.count; index++) {
        PieceState state = states->pieces.items[index];
        StoredPiece *piece = services_piece(rig, state.number);
        piece->hp_lost = state.hp_lost;
        piece->is_open = state.is_open;
        piece->is_public = state.is_public;
    }
    return ACCEPTED;
}

static Refusal find_absent(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    StructureOwnerList asked = ((const StructureOwners *)request)->owners;
    StructureOwner *absent = &rig->services.building.absent;
    for (size_t index = 0; index < asked.count; index++) {
        if (asked.items[index].player_id == absent->player_id)
            ((StructureOwners *)reply)->owners = (StructureOwnerList){absent, 1};
    }
    return ACCEPTED;
}

Answerer *services_building_answerer(const Method *method)
{
    static const struct {
        const Method *method;
        Answerer *answer;
    } answerers[] = {
        {&inventory_load_pieces_method, load},    {&inventory_place_piece_method, place},
        {&inventory_repair_piece_method, repair}, {&inventory_remove_pieces_method, remove_pieces},
        {&inventory_save_pieces_method, save},    {&world_find_absent_owners_method, find_absent},
    };
    for (size_t index = 0; index < COUNT_OF(answerers); index++) {
        if (method_equal(answerers[index].method, method))
            return answerers[index].answer;
    }
    return NULL;
}
