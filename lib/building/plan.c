#include "building/plan.h"

#include "motion/box_queries.h"
#include "motion/solid_set.h"

enum { GROUND_SAMPLES = 12 }; /* spaces between them, along a foundation's side */

static const float TOUCHING_M = 0.02F; /* boxes may overlap by this, as neighbours' seams do */
static const float DEGREE = PI / 180;

static const BuildingRules *rules_of(const Building *building)
{
    return &building->options.content->rules.building;
}

static float highest_ground(const GameMap *map, Frame square)
{
    float highest = -INFINITY;
    for (int row = 0; row <= GROUND_SAMPLES; row++) {
        for (int column = 0; column <= GROUND_SAMPLES; column++) {
            Vec3 share = {(float)column / GROUND_SAMPLES - 0.5F, 0,
                          (float)row / GROUND_SAMPLES - 0.5F};
            Vec3 point = frame_to_world(square, vec3_scale(share, BUILDING_CELL_M));
            highest = fmaxf(highest, terrain_height(&map->terrain, point.x, point.z));
        }
    }
    return highest;
}

/* BUILD-1: it sets the structure's height, just above the highest ground under it. */
static void plan_first_foundation(const Building *building, PiecePlan *plan)
{
    plan->frame.position.y =
        highest_ground(building->options.map, plan->frame) + rules_of(building)->foundation_lift_m;
    plan->place = piece_place(plan->frame, PIECE_FOUNDATION, (PieceCell){0}, SIDE_NORTH);
}

/* On the slab of the storey that was named, unless that is buried or overhead. Else on the ground.
 */
static void plan_furniture(const Building *building, PiecePlan *plan)
{
    Vec3 asked = plan->frame.position;
    float ground = terrain_height(&building->options.map->terrain, asked.x, asked.z);
    float highest = fmaxf(asked.y, ground) + BUILDING_CELL_M / 2.0F;
    const Piece *slab = building_slab_at(building, asked, highest);
    float top = slab ? slab->place.position.y : -INFINITY;
    plan->place = (PiecePlace){PIECE_SLOT_FREE, {0, GROUND_LEVEL, 0}, asked, plan->frame.yaw};
    if (slab && top >= ground && (top <= highest || slab->type->shape == PIECE_FOUNDATION)) {
        plan->structure = slab->structure;
        plan->frame = slab->structure->frame;
        plan->place.cell = slab->place.cell;
        plan->place.position.y = top;
    } else {
        plan->frame.position.y = plan->place.position.y = ground;
    }
}

static bool is_whole(float cubes)
{
    return fabsf(cubes) <= ORDER_CELL_LIMIT && cubes == floorf(cubes);
}

static Refusal plan_in_cell(const Building *building, const BuildOrder *order, PiecePlan *plan)
{
    Vec3 cell = order->cell;
    plan->structure = building_structure(building, order->structure);
    if (!plan->structure)
        return REFUSE_NO_SUCH_STRUCTURE;
    if (!is_whole(cell.x) || !is_whole(cell.y) || !is_whole(cell.z))
        return REFUSE_OUT_OF_RANGE;
    plan->frame = plan->structure->frame;
    plan->place =
        piece_place(plan->frame, plan->type->shape,
                    (PieceCell){(int16_t)cell.x, (int16_t)cell.y, (int16_t)cell.z}, order->side);
    return cell.y < 0 ? REFUSE_UNSUPPORTED : ACCEPTED;
}

Refusal building_plan(const Building *building, const BuildOrder *order, PiecePlan *plan)
{
    *plan = (PiecePlan){content_piece(building->options.content, order->piece),
                        .frame = {order->position, angle_between(0, order->yaw_degrees * DEGREE)}};
    if (!plan->type)
        return REFUSE_UNKNOWN_TYPE;
    Refusal refusal = ACCEPTED;
    if (order->structure != 0)
        refusal = plan_in_cell(building, order, plan);
    else if (plan->type->shape == PIECE_FOUNDATION)
        plan_first_foundation(building, plan);
    else if (plan->type->shape == PIECE_FURNITURE)
        plan_furniture(building, plan);
    else
        refusal = REFUSE_UNSUPPORTED;
    if (refusal == ACCEPTED)
        plan->support = structure_support_at(plan->structure, plan->type, &plan->place);
    return refusal;
}

static bool is_taken(const Structure *structure, const PiecePlace *place)
{
    return structure && place->slot != PIECE_SLOT_FREE &&
           structure_piece_at(structure, place->slot, place->cell);
}

static bool is_on_open_ground(const Structure *structure)
{
    return structure &&
           structure_piece_at(structure, PIECE_SLOT_FREE, (PieceCell){0, GROUND_LEVEL, 0});
}

static Structure *structure_near(const Building *building, Vec3 point)
{
    float nearest = BUILDING_CELL_M;
    Structure *found = NULL;
    SolidSearch search;
    solid_search_begin(&search, building->options.solids, NULL,
                       bounds_widen((Bounds){point, point}, nearest));
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        const Piece *piece = building_piece_of_solid(building, solid->id);
        if (!piece)
            continue;
        float distance = vec3_distance(point, box_nearest(solid, point));
        if (distance < nearest && !is_on_open_ground(piece->structure)) {
            nearest = distance;
            found = piece->structure;
        }
    }
    return found;
}

/* Lower is better. What stands is aimed at a little above its foot. */
static float score_of(const Structure *structure, const PieceType *type, PiecePlace place,
                      Vec3 point)
{
    bool can_stand = !is_taken(structure, &place) &&
                     structure_support_at(structure, type, &place) > 0 &&
                     (type->shape != PIECE_FOUNDATION || place.cell.level == 0);
    place.position.y += place.slot == PIECE_SLOT_SLAB ? 0.F : 1.F;
    return vec3_distance(place.position, point) + (can_stand ? 0.F : (float)BUILDING_CELL_M);
}

BuildOrder building_aim(const Building *building, const PieceType *type, Vec3 point, float yaw)
{
    BuildOrder order = {type->key, point, .yaw_degrees = angle_between(0, yaw) / DEGREE};
    const Structure *structure =
        type->shape == PIECE_FURNITURE ? NULL : structure_near(building, point);
    if (!structure)
        return order;
    PieceCell near = frame_cell_at(structure->frame, point);
    Side facing = frame_side_of(structure->frame, yaw);
    float best = INFINITY;
    for (int index = 0; index < 3 * 3 * 3 * SIDE_COUNT; index++) {
        PieceCell cell = {(int16_t)(near.x + index % 3 - 1),
                          (int16_t)(near.level + index / 3 % 3 - 1),
                          (int16_t)(near.z + index / 9 % 3 - 1)};
        Side side = (Side)(((int)facing + index / 27) % SIDE_COUNT); /* so a tie goes to `facing` */
        PiecePlace place = piece_place(structure->frame, type->shape, cell, side);
        float score = cell.level < 0 ? INFINITY : score_of(structure, type, place, point);
        if (score < best) {
            best = score;
            order = (BuildOrder){type->key, .structure = structure->number,
                                 .cell = {cell.x, cell.level, cell.z}, .side = side};
        }
    }
    return order;
}

bool building_is_in_reach(const Building *building, Vec3 position, const PiecePlace *place)
{
    return vec3_horizontal_distance(position, place->position) <= rules_of(building)->reach_m;
}

bool builder_is_blocked_by(uint64_t builder_id, uint32_t kind, uint64_t player_id)
{
    if (kind == ENTITY_PLAYER || kind == ENTITY_CREATURE)
        return player_id != 0 && player_id != builder_id;
    return kind == ENTITY_NODE || kind == ENTITY_STATION || kind == ENTITY_CONTAINER ||
           kind == ENTITY_GIVER || kind == ENTITY_OBJECT || kind == ENTITY_TRAVEL_STONE ||
           kind == ENTITY_ENTRANCE;
}

static bool may_change(const Builder *builder, const Structure *structure)
{
    return access_is_granted(builder->player_id, builder->mates, structure->owner,
                             structure->is_shared);
}

static Solid outline_of(const PiecePlan *plan)
{
    SolidBox box = piece_outline(plan->type, &plan->place);
    return solid_from_box(&box);
}

static bool is_inside_map(const GameMap *map, const Solid *outline)
{
    return game_map_contains(map, outline->bounds.low) &&
           game_map_contains(map, outline->bounds.high);
}

/* BUILD-8: dungeons, and the places that everyone needs. */
static bool is_closed(const Building *building, const Solid *outline)
{
    const Content *content = building->options.content;
    const GameMap *map = building->options.map;
    float gap = box_gap_to_point(outline, map->spawn);
    for (size_t index = 0; index < map->givers.count; index++)
        gap = fminf(gap, box_gap_to_point(outline, map->givers.items[index].position));
    for (size_t index = 0; index < content->stones.count; index++) {
        if (content->stones.items[index].map == map)
            gap = fminf(gap, box_gap_to_point(outline, content->stones.items[index].position));
    }
    for (size_t index = 0; index < content->dungeons.count; index++) {
        const DungeonEntrance *entrance = &content->dungeons.items[index].entrance;
        if (entrance->map == map)
            gap = fminf(gap, box_gap_to_point(outline, entrance->position));
    }
    return map->is_dungeon || gap < map->no_building_m;
}

/* BUILD-8: a claim has no top and no bottom. */
static bool is_claimed(const Building *building, const Builder *builder, const Solid *outline)
{
    float claim_m = rules_of(building)->claim_m;
    for (size_t index = 0; index < builder->reserved.count; index++) {
        const PiecePlan *other = builder->reserved.items[index];
        Solid solid = outline_of(other);
        if (box_gap_to_box(outline, &solid) < claim_m && !may_change(builder, other->structure))
            return true;
    }
    Bounds around = bounds_widen(outline->bounds, claim_m);
    around.low.y = -INFINITY;
    around.high.y = INFINITY;
    SolidSearch search;
    solid_search_begin(&search, building->options.solids, NULL, around);
    const Structure *own = NULL;
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        const Piece *piece = building_piece_of_solid(building, solid->id);
        if (!piece || piece->structure == own)
            continue;
        if (may_change(builder, piece->structure))
            own = piece->structure;
        else if (box_gap_to_box(outline, solid) < claim_m)
            return true;
    }
    return false;
}

/* BUILD-3: its top is above the ground everywhere, and near it somewhere. */
static Refusal check_foundation(const Building *building, const PiecePlace *place)
{
    float gap = place->position.y -
                highest_ground(building->options.map, (Frame){place->position, place->yaw});
    if (place->cell.level != 0 || gap > rules_of(building)->foundation_gap_m + SOLID_SKIN_M)
        return REFUSE_UNSUPPORTED;
    return gap > 0 ? ACCEPTED : REFUSE_OBSTRUCTED;
}

/* The pieces of one grid are made to meet. */
static bool share_a_grid(const PiecePlan *plan, const Piece *piece)
{
    return piece->structure == plan->structure && piece->place.slot != PIECE_SLOT_FREE &&
           plan->place.slot != PIECE_SLOT_FREE;
}

static bool meets_a_solid(const Building *building, const PiecePlan *plan, const Solid *box)
{
    SolidSearch search;
    collision_search(building->options.world, box->bounds, &search);
    for (const Solid *solid; (solid = solid_search_next(&search));) {
        const Piece *piece = building_piece_of_solid(building, solid->id);
        if (piece && share_a_grid(plan, piece))
            continue;
        if (solid->is_body ? box_overlaps_cylinder(box, solid->body) : box_overlaps_box(box, solid))
            return true;
    }
    return box_overlaps_meshes(box, collision_triangles(building->options.world));
}

static bool is_obstructed(const Building *building, const Builder *builder, const PiecePlan *plan,
                          SolidBox part)
{
    part.position.y += TOUCHING_M;
    part.size = vec3_advance(part.size, (Vec3){1, 1, 1}, -2 * TOUCHING_M);
    Solid box = solid_from_box(&part);
    for (size_t index = 0; index < builder->bodies.count; index++) {
        if (box_overlaps_cylinder(&box, builder->bodies.items[index]))
            return true;
    }
    for (size_t index = 0; index < builder->reserved.count; index++) {
        Solid other = outline_of(builder->reserved.items[index]);
        if (box_overlaps_box(&box, &other))
            return true;
    }
    return meets_a_solid(building, plan, &box);
}

static Refusal check_rights(const Building *building, const Builder *builder, const PiecePlan *plan)
{
    Solid outline = outline_of(plan);
    if (plan->structure && !may_change(builder, plan->structure))
        return REFUSE_NO_ACCESS;
    if (!building_is_in_reach(building, builder->position, &plan->place))
        return REFUSE_OUT_OF_REACH;
    if (!is_inside_map(building->options.map, &outline))
        return REFUSE_OUTSIDE_ZONE;
    return is_closed(building, &outline) || is_claimed(building, builder, &outline)
               ? REFUSE_NO_ACCESS
               : ACCEPTED;
}

Refusal building_judge(const Building *building, const Builder *builder, const PiecePlan *plan)
{
    Refusal refusal = check_rights(building, builder, plan);
    if (refusal != ACCEPTED)
        return refusal;
    if (is_taken(plan->structure, &plan->place))
        return REFUSE_SLOT_TAKEN;
    if (plan->support < 1 || is_on_open_ground(plan->structure))
        return REFUSE_UNSUPPORTED;
    if (plan->type->shape == PIECE_FOUNDATION)
        refusal = check_foundation(building, &plan->place);
    PieceBoxes boxes = piece_boxes(plan->type, &plan->place);
    for (size_t index = 0; refusal == ACCEPTED && index < boxes.count; index++) {
        if (is_obstructed(building, builder, plan, boxes.items[index]))
            refusal = REFUSE_OBSTRUCTED;
    }
    return refusal;
}
