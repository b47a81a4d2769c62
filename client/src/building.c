/* The pieces near the player as a game sees them, the preview, and the commands of building. */

#include "client/src/building.h"

#include "building/plan.h"
#include "client/src/boundary.h"
#include "client/src/client.h"
#include "client/src/entities.h"
#include "core/text.h"
#include "motion/box_queries.h"

#include <stdlib.h>

_Static_assert((int)PADDOCK_PIECE_BOX_LIMIT >= (int)PIECE_BOX_LIMIT, "a piece's boxes all show");
_Static_assert((int)PADDOCK_NORTH == (int)SIDE_NORTH && (int)PADDOCK_EAST == (int)SIDE_EAST &&
                   (int)PADDOCK_SOUTH == (int)SIDE_SOUTH && (int)PADDOCK_WEST == (int)SIDE_WEST,
               "sides go on the wire as they are");

static const float DEGREE = PI / 180;
static const float GAZE_STEP_M = 1;

static const Building *building_of(const paddock_client *client)
{
    return &client->presence.pieces.building;
}

const Piece *piece_in_view(const paddock_client *client, uint32_t id)
{
    return client->presence.entity ? building_piece_by_id(building_of(client), id) : NULL;
}

static bool has_access(const paddock_client *client, const Structure *structure)
{
    return access_is_granted(client->presence.player_id,
                             known_pieces_mates(&client->presence.pieces), structure->owner,
                             structure->is_shared);
}

bool piece_may_be_used(const paddock_client *client, const Piece *piece)
{
    return piece_is_usable(piece) && (piece->is_public || has_access(client, piece->structure));
}

EntityState piece_as_entity(const Piece *piece)
{
    return (EntityState){
        .id = piece_id(piece),
        .kind = ENTITY_PIECE,
        .type = piece->type->id,
        .position = piece->place.position,
        .yaw = piece->place.yaw,
        .hp = (float)piece_hp(piece),
        .max_hp = (float)piece_max_hp(piece),
        .mode = piece->type->station ? piece->mode : piece->is_open,
    };
}

/* The widest cylinder that fits in it. A slab lies under its position, and so has none. */
BodySize piece_body(const Piece *piece)
{
    Vec3 size = piece_outline(piece->type, &piece->place).size;
    if (piece->place.slot == PIECE_SLOT_SLAB)
        return (BodySize){0};
    return (BodySize){fminf(size.x, size.z) / 2, size.y};
}

static float held_within(float value, float size, float margin)
{
    float most = fmaxf(size / 2 - margin, 0);
    return clamp_float(value, -most, most);
}

Vec3 piece_aim_point(const Piece *piece, Vec3 from)
{
    const float edge_m = 0.4F;
    float top_m = piece->place.slot == PIECE_SLOT_SLAB ? 0.05F : edge_m;
    PieceBoxes boxes = piece_boxes(piece->type, &piece->place);
    Vec3 best = {0};
    for (size_t index = 0; index < boxes.count; index++) {
        const SolidBox *box = &boxes.items[index];
        Frame middle = {vec3_add(box->position, (Vec3){.y = box->size.y / 2}), box->yaw};
        Vec3 local = frame_to_local(middle, from);
        Vec3 point = frame_to_world(middle, (Vec3){held_within(local.x, box->size.x, edge_m),
                                                   held_within(local.y, box->size.y, top_m),
                                                   held_within(local.z, box->size.z, edge_m)});
        if (index == 0 || vec3_distance(point, from) < vec3_distance(best, from))
            best = point;
    }
    return best;
}

static paddock_piece describe(const paddock_client *client, const Piece *piece)
{
    const Structure *structure = piece->structure;
    const PiecePlace *place = &piece->place;
    PieceBoxes boxes = piece_boxes(piece->type, place);
    paddock_piece ours = {
        .id = piece->number ? piece_id(piece) : 0,
        .structure = structure->number,
        .type = piece->type->key,
        .shape = PieceShape_names[piece->type->shape],
        .material = piece->type->material->key,
        .position = vec3_public(place->position),
        .yaw = place->yaw,
        .cell = {place->cell.x, place->cell.level, place->cell.z},
        .side = (paddock_side)frame_side_of(structure->frame, place->yaw),
        .box_count = (uint32_t)boxes.count,
        .hp = (float)piece_hp(piece),
        .max_hp = (float)piece_max_hp(piece),
        .support = piece->support,
        .max_support = piece->type->material->support,
        .owner = structure->owner,
        .shared = structure->is_shared,
        .has_access = has_access(client, structure),
        .open_to_all = piece->is_public,
        .open = piece->is_open,
    };
    for (size_t index = 0; index < boxes.count; index++)
        ours.boxes[index] = (paddock_box){vec3_public(boxes.items[index].position),
                                          vec3_public(boxes.items[index].size)};
    return ours;
}

static bool give(const paddock_client *client, const Piece *piece, paddock_piece *theirs)
{
    if (!piece || !client->presence.entity)
        return false;
    paddock_piece ours = describe(client, piece);
    SIZED_WRITE(theirs, &ours);
    return true;
}

bool paddock_next_piece(const paddock_client *client, size_t *cursor, paddock_piece *piece)
{
    const Map *pieces = &building_of(client)->pieces;
    return *cursor <= pieces->count && give(client, map_next(pieces, cursor), piece);
}

bool paddock_find_piece(const paddock_client *client, uint32_t id, paddock_piece *piece)
{
    return give(client, piece_in_view(client, id), piece);
}

uint64_t paddock_pieces_version(const paddock_client *client)
{
    return client->pieces_version;
}

uint32_t paddock_count_falling(paddock_client *client, uint32_t id)
{
    Building *building = &client->presence.pieces.building;
    Piece *piece = building_piece_by_id(building, id);
    return piece ? (uint32_t)building_find_falling(building, (PieceList){&piece, 1}).count - 1 : 0;
}

/* A camera's ray, as far as a builder reaches. */
typedef struct {
    Vec3 direction;
    bool is_blocked;
    RayHit end;
} Gaze;

static bool cast_from(const paddock_client *client, const paddock_camera *camera, Gaze *gaze)
{
    const Prediction *prediction = &client->presence.prediction;
    Vec3 start = vec3_private(camera->position);
    Vec3 direction = vec3_from_angles(camera->aim.yaw, camera->aim.pitch);
    if (!prediction->started || !vec3_is_finite(direction) ||
        !(vec3_length(start) < RECORD_COORDINATE_LIMIT))
        return false;
    float behind = vec3_dot(vec3_subtract(prediction->state.position, start), direction);
    float range = fmaxf(behind, 0) + prediction->rules->building.reach_m;
    *gaze = (Gaze){direction, .end.position = vec3_advance(start, direction, range)};
    gaze->is_blocked = collision_cast_ray(prediction->world, start, direction, range, &gaze->end);
    return true;
}

uint32_t paddock_pick_piece(const paddock_client *client, const paddock_camera *camera)
{
    Gaze gaze;
    if (!cast_from(client, camera, &gaze))
        return 0;
    const Piece *piece = building_piece_of_solid(building_of(client), gaze.end.solid);
    return piece ? piece_id(piece) : 0;
}

/* Whether the order fills a gap in a structure, at about that point. */
static bool fills_gap(const Building *building, const BuildOrder *order, Vec3 point)
{
    PiecePlan plan;
    if (order->structure == 0 || building_plan(building, order, &plan) != ACCEPTED ||
        plan.support < 1 || structure_piece_at(plan.structure, plan.place.slot, plan.place.cell))
        return false;
    SolidBox outline = piece_outline(plan.type, &plan.place);
    Solid box = solid_from_box(&outline);
    return vec3_distance(box_nearest(&box, point), point) <= GAZE_STEP_M / 2;
}

/* A ray that meets nothing is for the first gap that it passes through. */
static BuildOrder aim_along(const Building *building, const PieceType *type, const Gaze *gaze,
                            float yaw)
{
    float reach_m = building->options.content->rules.building.reach_m;
    for (int left = gaze->is_blocked ? 0 : (int)(reach_m / GAZE_STEP_M); left > 0; left--) {
        Vec3 point = vec3_advance(gaze->end.position, gaze->direction, -GAZE_STEP_M * (float)left);
        BuildOrder order = building_aim(building, type, point, yaw);
        if (fills_gap(building, &order, point))
            return order;
    }
    return building_aim(building, type, gaze->end.position, yaw);
}

bool paddock_aim_placement(const paddock_client *client, const char *piece,
                           const paddock_camera *camera, float turn, paddock_placement *placement)
{
    Gaze gaze;
    if (!cast_from(client, camera, &gaze) || !isfinite(turn))
        return false;
    const PieceType *type = content_piece(client->pack->content, text_or_empty(piece));
    if (!type)
        return false;
    BuildOrder order =
        aim_along(building_of(client), type, &gaze, angle_between(0, camera->aim.yaw + turn));
    paddock_placement ours = {
        .piece = type->key,
        .position = vec3_public(order.position),
        .yaw = order.yaw_degrees * DEGREE,
        .structure = order.structure,
        .cell = {(int32_t)order.cell.x, (int32_t)order.cell.y, (int32_t)order.cell.z},
        .side = (paddock_side)order.side,
    };
    SIZED_WRITE(placement, &ours);
    return true;
}

static BuildOrder order_of(const paddock_placement *placement)
{
    paddock_placement ours = {0};
    SIZED_READ(&ours, placement);
    return (BuildOrder){
        .piece = text_or_empty(ours.piece),
        .position = vec3_private(ours.position),
        .yaw_degrees = angle_between(0, ours.yaw) / DEGREE,
        .structure = ours.structure,
        .cell = {(float)ours.cell.x, (float)ours.cell.level, (float)ours.cell.z},
        .side = (Side)ours.side,
    };
}

static Refusal judge(const paddock_client *client, const PiecePlan *plan)
{
    const Replica *replica = client_link_entities(client->session.link);
    ARRAY(Cylinder) bodies = {0};
    size_t cursor = 0;
    for (const EntityState *entity; (entity = replica_next(replica, &cursor));) {
        if (!builder_is_blocked_by(client->presence.player_id, entity->kind, entity->player_id))
            continue;
        BodySize body = entity_body_size(client->pack->content, entity);
        *ARRAY_PUSH(&bodies) = (Cylinder){entity->position, body.radius_m, body.height_m};
    }
    Builder builder = {client->presence.player_id, known_pieces_mates(&client->presence.pieces),
                       client->presence.prediction.state.position,
                       .bodies = {bodies.items, bodies.count}};
    Refusal refusal = building_judge(building_of(client), &builder, plan);
    free(bodies.items);
    return refusal;
}

static bool can_pay(const paddock_client *client, ItemAmounts cost)
{
    const InventoryView *inventory = inbox_view(&client->inbox, EVENT_INVENTORY);
    for (size_t index = 0; index < cost.count; index++) {
        int64_t lacking = cost.items[index].count;
        for (size_t stack = 0; inventory && stack < inventory->bag.count; stack++) {
            if (text_equal(inventory->bag.items[stack].item, cost.items[index].item->key))
                lacking -= inventory->bag.items[stack].count;
        }
        if (lacking > 0)
            return false;
    }
    return true;
}

static paddock_piece describe_plan(const paddock_client *client, const PiecePlan *plan)
{
    Structure begun = {
        .frame = plan->frame, .owner = client->presence.player_id, .is_shared = true};
    return describe(client, &(Piece){.support = plan->support,
                                     .type = plan->type,
                                     .structure = plan->structure ? plan->structure : &begun,
                                     .place = plan->place});
}

const char *paddock_preview(const paddock_client *client, const paddock_placement *placement,
                            paddock_piece *ghost)
{
    paddock_piece ours = {.type = "", .shape = "", .material = ""};
    SIZED_WRITE(ghost, &ours);
    if (!client->presence.prediction.started)
        return OUTCOME_NOT_JOINED.code;
    BuildOrder order = order_of(placement);
    PiecePlan plan;
    Refusal refusal = record_check(&BuildOrder_type, &order, NULL);
    if (refusal == ACCEPTED)
        refusal = building_plan(building_of(client), &order, &plan);
    if (refusal != ACCEPTED)
        return refusal_code(refusal);
    ours = describe_plan(client, &plan);
    SIZED_WRITE(ghost, &ours);
    refusal = judge(client, &plan);
    if (refusal == ACCEPTED && !can_pay(client, plan.type->cost))
        refusal = REFUSE_NOT_ENOUGH_ITEMS;
    return refusal_code(refusal);
}

paddock_request paddock_build(paddock_client *client, const paddock_placement *placement)
{
    BuildOrder order = order_of(placement);
    return command_send(client, COMMAND_BUILD, &order);
}

paddock_request paddock_demolish(paddock_client *client, uint32_t piece, bool force)
{
    return command_send(client, COMMAND_DEMOLISH, &(DemolishOrder){piece, force});
}

paddock_request paddock_repair(paddock_client *client, uint32_t piece)
{
    return command_send(client, COMMAND_REPAIR, &(RepairOrder){piece});
}

paddock_request paddock_set_access(paddock_client *client, uint32_t piece, const char *access)
{
    AccessOrder order = {.target = piece};
    while (OpenTo_names[order.access] && !text_equal(OpenTo_names[order.access], access))
        order.access++;
    return command_send(client, COMMAND_SET_ACCESS, &order);
}
