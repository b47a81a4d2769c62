#include "client/src/targeting.h"

#include "client/src/boundary.h"
#include "client/src/building.h"
#include "client/src/client.h"
#include "client/src/entities.h"
#include "motion/solid_set.h"
#include "rules/prompt.h"

/* NULL unless it is in view. */
static const EntityState *object_of_piece(const paddock_client *client, const Piece *piece)
{
    const Replica *replica = client_link_entities(client->session.link);
    size_t cursor = 0;
    for (const EntityState *entity; (entity = replica_next(replica, &cursor));) {
        if (entity->attached_to == piece_id(piece))
            return entity;
    }
    return NULL;
}

/* BUILD-8: a piece's object is only for those who may use the piece. */
static bool is_denied(const paddock_client *client, const EntityState *entity)
{
    if (entity->kind != ENTITY_OBJECT || entity->attached_to == 0)
        return false;
    const Piece *piece = piece_in_view(client, entity->attached_to);
    return !piece || !piece_may_be_used(client, piece);
}

static void consider_piece(const paddock_client *client, TargetSearch *search, const Piece *piece,
                           BodySize body)
{
    if (!piece || !piece_may_be_used(client, piece))
        return;
    EntityState state = piece_as_entity(piece);
    target_search_consider(search, &state, body);
}

/* An open door has no solid, so it is found by its doorway's. */
static const Piece *open_door_in(const Piece *doorway)
{
    if (doorway->type->shape != PIECE_DOORWAY)
        return NULL;
    bool is_east = doorway->place.slot == PIECE_SLOT_EAST_WALL;
    const Piece *door = structure_piece_at(doorway->structure,
                                           is_east ? PIECE_SLOT_EAST_DOOR : PIECE_SLOT_NORTH_DOOR,
                                           doorway->place.cell);
    return door && door->is_open ? door : NULL;
}

/* A door is picked only if nothing else is: a shut one if the ray ends on it. */
static void consider_pieces(const paddock_client *client, TargetSearch *search, uint32_t last_solid)
{
    const Building *building = &client->presence.pieces.building;
    const BodySize opening = {0.9F, BUILDING_CELL_M};
    const BodySize whole_door = {BUILDING_CELL_M / 2.0F, BUILDING_CELL_M};
    Bounds around =
        bounds_widen((Bounds){search->ray_start, search->ray_start},
                     vec3_distance(search->ray_start, search->ray_end) + BUILDING_CELL_M);
    TargetSearch doors = *search;
    doors.target = 0;
    SolidSearch near;
    solid_search_begin(&near, client->presence.solids, NULL, around);
    for (const Solid *solid; (solid = solid_search_next(&near));) {
        const Piece *piece = building_piece_of_solid(building, solid->id);
        if (piece && piece->type->shape == PIECE_FURNITURE)
            consider_piece(client, search, piece, piece->type->body);
        else if (piece && piece->type->shape == PIECE_DOOR && solid->id == last_solid)
            consider_piece(client, &doors, piece, whole_door);
        else if (piece)
            consider_piece(client, &doors, open_door_in(piece), opening);
    }
    if (search->target == 0)
        search->target = doors.target;
}

static uint32_t pick_target(const paddock_client *client, const paddock_camera *camera)
{
    const Prediction *prediction = &client->presence.prediction;
    const Content *content = client->pack->content;
    const EntityState *own = presence_find_state(client, client->presence.entity);
    if (!own || own->conditions & CONDITION_DEAD)
        return 0;
    Vec3 start = vec3_private(camera->position);
    Vec3 direction = vec3_from_angles(camera->aim.yaw, camera->aim.pitch);
    if (!vec3_is_finite(start) || !vec3_is_finite(direction))
        return 0;
    float length = content->rules.interaction.pick_ray_m;
    RayHit wall;
    bool is_blocked = collision_cast_ray(prediction->world, start, direction, length, &wall);
    TargetSearch search = {
        .content = content,
        .player_id = own->player_id,
        .feet = prediction->state.position,
        .ray_start = start,
        .ray_end = is_blocked ? wall.position : vec3_advance(start, direction, length),
    };
    const Replica *replica = client_link_entities(client->session.link);
    size_t cursor = 0;
    for (const EntityState *entity; (entity = replica_next(replica, &cursor));) {
        if (!is_denied(client, entity))
            target_search_consider(&search, entity, entity_body_size(content, entity));
    }
    consider_pieces(client, &search, is_blocked ? wall.solid : 0);
    return search.target;
}

/* A public station's own mode says nothing of this player's bench, but its "bench" view does. */
static Prompt prompt_for(const paddock_client *client, uint32_t id)
{
    const Piece *piece = piece_in_view(client, id);
    if (piece && !piece->type->object && piece_may_be_used(client, piece)) {
        EntityState target = piece_as_entity(piece);
        return prompt_of(client->pack->content, &target);
    }
    const EntityState *state = piece && piece->type->object ? object_of_piece(client, piece)
                                                            : presence_find_state(client, id);
    if (!state || is_denied(client, state))
        return (Prompt){0};
    const BenchStatus *status = inbox_view(&client->inbox, EVENT_BENCH);
    if (state->kind != ENTITY_STATION || !status || status->station != id)
        return prompt_of(client->pack->content, state);
    EntityState target = *state;
    target.mode = (uint32_t)status->mode;
    return prompt_of(client->pack->content, &target);
}

bool paddock_get_prompt(paddock_client *client, const paddock_camera *camera,
                        paddock_prompt *prompt)
{
    if (!client->presence.prediction.started)
        return false;
    Targeting *targeting = &client->presence.targeting;
    double now = client->context->now;
    if (now >= targeting->next_pick) {
        targeting->target = pick_target(client, camera);
        targeting->next_pick = now + client->pack->content->rules.interaction.pick_interval_s;
    }
    Prompt offer = prompt_for(client, targeting->target);
    if (!offer.action)
        return false;
    paddock_prompt ours = {
        .target = targeting->target,
        .action = offer.action,
        .hold_s = (float)offer.hold_s,
        .has_cancel = offer.has_cancel,
    };
    SIZED_WRITE(prompt, &ours);
    return true;
}

void targeting_note_command(paddock_client *client, CommandKind kind, const void *record,
                            paddock_request request)
{
    Targeting *targeting = &client->presence.targeting;
    if (kind == COMMAND_RELEASE)
        targeting->hold = 0;
    if (kind != COMMAND_INTERACT && kind != COMMAND_CANCEL_JOB)
        return;
    targeting->hold = request;
    targeting->held_target = ((const Target *)record)->target;
    targeting->hold_cancels = kind == COMMAND_CANCEL_JOB;
    targeting->held_since = client->context->now;
}

static bool is_pending(const paddock_client *client, paddock_request request)
{
    for (size_t i = 0; i < client->commands.count; i++) {
        if (client->commands.items[i].op == request)
            return true;
    }
    return false;
}

bool paddock_get_hold(const paddock_client *client, paddock_hold *hold)
{
    const Targeting *targeting = &client->presence.targeting;
    if (!is_pending(client, targeting->hold))
        return false;
    Prompt offer = prompt_for(client, targeting->held_target);
    double hold_s = targeting->hold_cancels ? offer.cancel_hold_s : offer.hold_s;
    double held_s = client->context->now - targeting->held_since;
    paddock_hold ours = {
        .target = targeting->held_target,
        .cancels = targeting->hold_cancels,
        .progress = held_s < hold_s ? (float)(held_s / hold_s) : 1,
    };
    SIZED_WRITE(hold, &ours);
    return true;
}
