/* What players ask of building. A command finds its structure at once, and is judged in its turn.
 */
#include "sim-node/zone/building/state.h"

/* SCRIPT-2: false, with the command settled, if a script refuses. */
static bool scripts_allow(Zone *zone, ZoneEventKind kind, Player *player, CommandTicket ticket,
                          Pending pending)
{
    zone_publish(zone, (ZoneEvent){kind, &player->actor.entity, .pending = &pending});
    if (pending.refusal)
        ticket_settle_with(zone, ticket, (Done){.code = pending.refusal});
    return !pending.refusal;
}

/* BUILD-13: whether the player may build another piece with an object. Those that are being stored
 * count too. */
static Refusal check_object_limits(const Zone *zone, const Player *player)
{
    const Structures *structures = structures_of(zone);
    size_t all = structures->with_object.count;
    int own = 0;
    size_t cursor = 0;
    for (const ZonePiece *piece; (piece = map_next(&structures->with_object, &cursor));)
        own += piece->builder == player->id;
    for (size_t index = 0; index < structures->reserved.count; index++) {
        const PiecePlan *plan = structures->reserved.items[index];
        if (!plan->type->object)
            continue;
        all++;
        own += zone_structure(plan->structure)->current.ticket.player_id == player->id;
    }
    if (own >= zone->rules->building.objects_per_player)
        return REFUSE_TOO_MANY_OBJECTS;
    return all < OBJECT_LIMIT ? ACCEPTED : REFUSE_ZONE_FULL;
}

static Refusal judge(Zone *zone, const Player *player, const PiecePlan *plan)
{
    const Structures *structures = structures_of(zone);
    EntityList near = grid_near(zone, ~(KindSet)0, plan->place.position, PIECE_RADIUS_M);
    Cylinder *bodies = ARENA_ARRAY(&zone->scratch, Cylinder, near.count);
    Builder builder = {player->id,
                       player->mates,
                       player->actor.entity.state.position,
                       {bodies, 0},
                       {structures->reserved.items, structures->reserved.count}};
    for (size_t index = 0; index < near.count; index++) {
        const Entity *entity = near.items[index];
        if (!entity_is_piece(entity) &&
            builder_is_blocked_by(player->id, entity->state.kind, entity->state.player_id))
            bodies[builder.bodies.count++] =
                (Cylinder){entity->state.position, entity->body.radius_m, entity->body.height_m};
    }
    Refusal refusal = building_judge(&structures->building, &builder, plan);
    if (refusal != ACCEPTED)
        return refusal;
    if (plan->structure && plan->structure->pieces.count >= STRUCTURE_PIECE_LIMIT)
        return REFUSE_STRUCTURE_FULL;
    if (structures->last_number >= PIECE_NUMBER_LIMIT)
        return REFUSE_TOO_MANY_ZONE_PIECES;
    return plan->type->object ? check_object_limits(zone, player) : ACCEPTED;
}

static Done done_of(const Zone *zone, const CallReply *reply)
{
    const StoredPiece *stored = reply->body;
    if (!stored)
        return (Done){.code = refusal_code(reply->refusal)};
    const Piece *piece = building_piece(zone_building(zone), stored->number);
    return (Done){.code = "",
                  .id = PIECE_ID_BIT | stored->number,
                  .structure = stored->structure,
                  .support = piece ? piece->support : 0};
}

static void take_build_reply(Zone *zone, const CallReply *reply)
{
    Structures *structures = structures_of(zone);
    ZoneStructure *structure = reply->context.state;
    size_t index = 0;
    while (structures->reserved.items[index] != &structure->plan)
        index++;
    structures->reserved.items[index] = structures->reserved.items[--structures->reserved.count];
    if (reply->refusal == ACCEPTED)
        pieces_add(zone, reply->body);
    change_finish(zone, reply, done_of(zone, reply));
}

/* BUILD-4: inventory takes the cost and stores the piece, both or neither. Until it sets the
 * `durable_id`, that is a nonce: a client could repeat an op id, and all else, in another zone. */
static Refusal send_piece(Zone *zone, ZoneStructure *structure, const Player *player)
{
    const Structure *base = &structure->base;
    const PieceType *type = structure->plan.type;
    const PiecePlace *place = &structure->plan.place;
    bool is_first = base->pieces.count == 0;
    ItemCount cost[PIECE_COST_LIMIT];
    for (size_t index = 0; index < type->cost.count; index++)
        cost[index] = (ItemCount){type->cost.items[index].item->key, type->cost.items[index].count};
    StoredStructure stored = {base->number, base->frame.position, base->frame.yaw, base->owner,
                              base->is_shared};
    PieceOrder order = {
        .piece = {is_first ? base->number : ++structures_of(zone)->last_number, base->number,
                  type->key, place->slot, place->cell.x, place->cell.level, place->cell.z,
                  place->position, .yaw = place->yaw, .durable_id = rng_next(&zone->rng)},
        .new_structure = {&stored, is_first},
        .cost = {cost, type->cost.count},
        .holds_items = type->container || type->station,
    };
    Deed deed = {DEED_BUILD,
                 {&(KillShare){.player_id = player->id}, 1},
                 type->key,
                 .position = place->position};
    Refusal refusal = change_send(zone, structure,
                                  (ZoneCall){&inventory_place_piece_method, player->id, &order,
                                             .deed = &deed, .on_reply = take_build_reply});
    if (refusal == ACCEPTED)
        *ARRAY_PUSH(&structures_of(zone)->reserved) = &structure->plan;
    return refusal;
}

/* Only the order that began a structure may give it its first piece. */
Refusal build_start(Zone *zone, ZoneStructure *structure, Player *player)
{
    const Change *change = &structure->current;
    PiecePlan *plan = &structure->plan;
    BuildOrder order = change->build.order;
    order.piece = content_piece_by_id(zone->content, change->build.type)->key;
    Refusal refusal = building_plan(zone_building(zone), &order, plan);
    if (refusal != ACCEPTED)
        return refusal;
    bool is_first = change->piece == structure->base.number;
    if (!is_first && structure->base.pieces.count == 0)
        return REFUSE_NO_SUCH_STRUCTURE;
    if (!is_first && plan->structure != &structure->base)
        return REFUSE_UNSUPPORTED; /* the slab under that furniture has gone */
    refusal = is_first ? ACCEPTED : judge(zone, player, plan);
    Pending pending = {.piece = plan->type, .position = plan->place.position};
    if (refusal != ACCEPTED ||
        !scripts_allow(zone, ZONE_BUILD_PENDING, player, change->ticket, pending))
        return refusal;
    plan->structure = &structure->base;
    return send_piece(zone, structure, player);
}

static void take_recalled_build(Zone *zone, const CallReply *reply)
{
    ticket_settle_with(zone, reply->context.ticket, done_of(zone, reply));
}

/* A recall needs only a body that is well formed. */
static Refusal recall(Zone *zone, const ZoneCommand *command, const Method *method,
                      const void *body, CallReplyHandler *on_reply)
{
    return command_forward(zone, command,
                           (ZoneCall){method, command->player->id, body, .on_reply = on_reply});
}

Refusal build_command(Zone *zone, const ZoneCommand *command)
{
    if (command->recall)
        return recall(zone, command, &inventory_place_piece_method,
                      &(PieceOrder){.piece = {1, 1, .type = "recalled"}}, take_recalled_build);
    const BuildOrder *order = command->body;
    const Player *player = command->player;
    PiecePlan plan;
    Refusal refusal = building_plan(zone_building(zone), order, &plan);
    if (refusal == ACCEPTED && !plan.structure)
        refusal = judge(zone, player, &plan);
    else if (refusal == ACCEPTED && !structure_admits(plan.structure, player))
        refusal = REFUSE_NO_ACCESS;
    if (refusal != ACCEPTED)
        return refusal;
    Change change = {CHANGE_BUILD, command->ticket, .build = {*order, plan.type->id}};
    change.build.order.piece = NULL;
    if (!plan.structure) {
        change.piece = ++structures_of(zone)->last_number;
        StoredStructure begun = {change.piece, plan.frame.position, plan.frame.yaw, player->id,
                                 true};
        plan.structure = &structures_add(zone, &begun)->base;
    }
    change_submit(zone, plan.structure, change);
    return ACCEPTED;
}

/* BUILD-3, BUILD-8: the piece exists, is in reach, and the player has access. */
static Refusal check_target(const Zone *zone, const Player *player, const Piece *piece)
{
    if (!piece)
        return REFUSE_NO_SUCH_TARGET;
    if (!structure_admits(piece->structure, player))
        return REFUSE_NO_ACCESS;
    Vec3 position = player->actor.entity.state.position;
    return building_is_in_reach(zone_building(zone), position, &piece->place) ? ACCEPTED
                                                                              : REFUSE_OUT_OF_REACH;
}

static Refusal submit_for_piece(Zone *zone, const ZoneCommand *command, uint32_t id, Change change)
{
    const Piece *piece = building_piece_by_id(zone_building(zone), id);
    Refusal refusal = check_target(zone, command->player, piece);
    if (refusal != ACCEPTED)
        return refusal;
    change.ticket = command->ticket;
    change.piece = piece->number;
    change_submit(zone, piece->structure, change);
    return ACCEPTED;
}

static Piece *target_of(const Zone *zone, const ZoneStructure *structure)
{
    return building_piece(zone_building(zone), structure->current.piece);
}

/* BUILD-9: inventory refuses it if any furniture that would go holds something. */
Refusal demolish_start(Zone *zone, ZoneStructure *structure, Player *player)
{
    const Change *change = &structure->current;
    Piece *piece = target_of(zone, structure);
    Refusal refusal = check_target(zone, player, piece);
    if (refusal != ACCEPTED)
        return refusal;
    PieceList going = building_find_falling(&structures_of(zone)->building, (PieceList){&piece, 1});
    if (going.count > 1 && !change->force)
        return REFUSE_WOULD_COLLAPSE;
    Pending pending = {.piece = piece->type, .position = piece->place.position};
    if (!scripts_allow(zone, ZONE_DEMOLITION_PENDING, player, change->ticket, pending))
        return ACCEPTED;
    Deed deed = {DEED_DEMOLISH,
                 {&(KillShare){.player_id = player->id}, 1},
                 piece->type->key,
                 (int32_t)going.count,
                 .position = piece->place.position};
    return change_send_removal(zone, structure, going,
                               (ZoneCall){.subject = player->id, .deed = &deed});
}

Refusal demolish_command(Zone *zone, const ZoneCommand *command)
{
    const DemolishOrder *order = command->body;
    if (command->recall)
        return recall(zone, command, &inventory_remove_pieces_method,
                      &(PieceRemoval){1, .pieces = {&(PieceHealth){.number = 1}, 1}}, NULL);
    return submit_for_piece(zone, command, order->target,
                            (Change){CHANGE_DEMOLISH, .force = order->force});
}

/* What it has lost since the repair was asked for stays lost. */
static void take_repair_reply(Zone *zone, const CallReply *reply)
{
    const ZoneStructure *structure = reply->context.state;
    Piece *piece = target_of(zone, structure);
    if (reply->refusal == ACCEPTED) {
        piece->hp_lost = fmax(piece->hp_lost - structure->current.hp_repaired, 0);
        piece_touch(zone, piece);
    }
    change_finish(zone, reply, (Done){0});
}

/* BUILD-10: a repair costs the share of materials that the piece has lost in HP. */
Refusal repair_start(Zone *zone, ZoneStructure *structure, Player *player)
{
    const Piece *piece = target_of(zone, structure);
    Refusal refusal = check_target(zone, player, piece);
    if (refusal != ACCEPTED)
        return refusal;
    if (piece->hp_lost == 0)
        return REFUSE_NOT_DAMAGED;
    structure->current.hp_repaired = piece->hp_lost;
    PieceHealth health = {piece->number, piece_hp(piece), piece_max_hp(piece),
                          rng_next(&zone->rng)};
    return change_send(zone, structure,
                       (ZoneCall){&inventory_repair_piece_method, player->id, &health,
                                  .on_reply = take_repair_reply});
}

Refusal repair_command(Zone *zone, const ZoneCommand *command)
{
    if (command->recall)
        return recall(zone, command, &inventory_repair_piece_method, &(PieceHealth){.number = 1},
                      NULL);
    return submit_for_piece(zone, command, ((const RepairOrder *)command->body)->target,
                            (Change){.kind = CHANGE_REPAIR});
}

static bool would_be_shared(const ZoneStructure *structure)
{
    OpenTo access = structure->current.access;
    return access == OPEN_TO_EVERYONE ? structure->base.is_shared : access == OPEN_TO_GROUP;
}

static void take_access_reply(Zone *zone, const CallReply *reply)
{
    ZoneStructure *structure = reply->context.state;
    Piece *piece = target_of(zone, structure);
    if (reply->refusal == ACCEPTED) {
        piece->is_public = structure->current.access == OPEN_TO_EVERYONE;
        structure->base.is_shared = would_be_shared(structure);
        piece_publish_change(zone, piece);
        zone_publish(zone, (ZoneEvent){ZONE_STRUCTURE_CHANGED, .structure = &structure->base});
    }
    change_finish(zone, reply, (Done){0});
}

/* BUILD-8: whether the group shares a structure is for its owner alone to say. */
Refusal access_start(Zone *zone, ZoneStructure *structure, Player *player)
{
    const Structure *base = &structure->base;
    const Piece *piece = target_of(zone, structure);
    Refusal refusal = check_target(zone, player, piece);
    if (refusal != ACCEPTED)
        return refusal;
    bool is_public = structure->current.access == OPEN_TO_EVERYONE;
    if (is_public && !piece_is_usable(piece))
        return REFUSE_NOT_USABLE;
    if (would_be_shared(structure) != base->is_shared && player->id != base->owner)
        return REFUSE_NO_ACCESS;
    return change_send_states(
        zone, structure, (StructureState){base->number, base->owner, would_be_shared(structure)},
        &(PieceState){piece->number, piece->hp_lost, piece->is_open, is_public}, take_access_reply);
}

Refusal set_access_command(Zone *zone, const ZoneCommand *command)
{
    const AccessOrder *order = command->body;
    return submit_for_piece(zone, command, order->target,
                            (Change){CHANGE_ACCESS, .access = order->access});
}
