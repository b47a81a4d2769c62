#include "content/format/notation.h"
#include "messages/structures.h"

enum { SUPPORT_LIMIT = 10000, ZONE_PIECE_LIMIT = 100000 };

static const ShapeField material_fields[] = {
    FIELD(BuildMaterial, support, "What a foundation has, and the most for any piece (BUILD-5).",
          INTEGER(1, SUPPORT_LIMIT)),
    FIELD(BuildMaterial, loss_up, "What a piece loses by being carried up (BUILD-6).",
          INTEGER(0, SUPPORT_LIMIT)),
    FIELD(BuildMaterial, loss_across, "What a slab loses by being carried by a neighbour.",
          INTEGER(0, SUPPORT_LIMIT)),
    FIELD(BuildMaterial, hp, "Of each piece, when whole (BUILD-10).", AMOUNT, POSITIVE),
};

const Shape material_shape = {ROW_SHAPE(BuildMaterial, material_fields)};

static const ShapeField piece_fields[] = {
    FIELD(PieceType, shape, "Gives its slot and its geometry (BUILD-2).", CHOICE(PieceShape_names)),
    FIELD(PieceType, material, "Gives its support and HP.", REFERENCE(BuildMaterial)),
    FIELD(PieceType, cost, "What placing it takes (BUILD-4).", OBJECT(item_amount_shape),
          LIST_OF_ANY(PIECE_COST_LIMIT), UNIQUE_BY(item)),
    FIELD(PieceType, debris, "The prop whose shards it shatters into, lying flat (BUILD-11).",
          REFERENCE(PropType), OPTIONAL),
    FIELD(PieceType, container, "Makes furniture a chest of this type.", REFERENCE(ContainerType),
          OPTIONAL),
    FIELD(PieceType, station, "Makes furniture a station of this type.", REFERENCE(StationType),
          OPTIONAL),
    FIELD(PieceType, object, "Gives furniture the scripted use of this object (SCRIPT-6).",
          REFERENCE(ObjectType), OPTIONAL),
    FIELD(PieceType, body, "The size of furniture that has no use.", OBJECT(body_shape), OPTIONAL),
};

static void piece_check(Loader *loader, void *object)
{
    const PieceType *piece = object;
    int uses = (piece->container != NULL) + (piece->station != NULL) + (piece->object != NULL) +
               (piece->body.radius_m > 0);
    if (piece->shape == PIECE_FURNITURE && uses != 1)
        loader_error(loader,
                     "must have just one of container, station, object and body, as furniture");
    if (piece->shape != PIECE_FURNITURE && uses > 0)
        loader_error(loader,
                     "must not have container, station, object or body, which are for furniture");
}

const Shape piece_shape = {ROW_SHAPE(PieceType, piece_fields), .check = piece_check};

#define RULE(member, help_text, ...) FIELD(BuildingRules, member, help_text, __VA_ARGS__)
#define NEAR_METRES .kind = VALUE_FLOAT, .max = 32
#define CUBE_METRES .kind = VALUE_FLOAT, .max = BUILDING_CELL_M

static const ShapeField building_fields[] = {
    RULE(reach_m, "From a builder to the piece, over the ground (BUILD-3).", NEAR_METRES,
         DEFAULT(15)),
    RULE(foundation_lift_m, "From the ground up to a first foundation's top (BUILD-1).",
         CUBE_METRES, POSITIVE, DEFAULT(0.2)),
    RULE(foundation_gap_m, "The most for any foundation (BUILD-3).", CUBE_METRES, DEFAULT(2)),
    RULE(claim_m, "How far around its pieces a structure claims the ground (BUILD-8).", NEAR_METRES,
         DEFAULT(12)),
    RULE(door_reach_m, "For opening and shutting one.", NEAR_METRES, DEFAULT(3)),
    RULE(door_hold_s, "How long that takes.", SECONDS, DEFAULT(0)),
    RULE(collapse_shards, "The most that falling pieces make in a second (BUILD-11).",
         INTEGER(0, SHARD_LIMIT), DEFAULT(160)),
    RULE(pieces_per_player, "That one player may have built in a world (BUILD-13).",
         INTEGER(0, 1e9), DEFAULT(2000)),
    RULE(pieces_per_zone, "That a zone may hold.", INTEGER(0, ZONE_PIECE_LIMIT), DEFAULT(100000)),
    RULE(objects_per_player, "Pieces with an `object` that one player may have built in a zone.",
         INTEGER(0, OBJECT_LIMIT), DEFAULT(256)),
};

static void building_check(Loader *loader, void *object)
{
    const BuildingRules *rules = object;
    CHECK_NOT_BELOW(loader, rules, foundation_gap_m, foundation_lift_m);
}

const Shape building_rules_shape = {SHAPE(BuildingRules, building_fields), .check = building_check};

static void piece_finish(Loader *loader, const Content *content, PieceType *piece)
{
    const float step_m = (float)BUILDING_CELL_M / STAIR_STEPS;
    float climbed_m = content->rules.movement.step_height_m;
    if (piece->container)
        piece->body = piece->container->body;
    if (piece->station)
        piece->body = piece->station->body;
    if (piece->object)
        piece->body = piece->object->body;
    if (2 * piece->body.radius_m > BUILDING_CELL_M || piece->body.height_m > BUILDING_CELL_M)
        loader_error(loader, "must fit in a cube of %d m, as furniture", BUILDING_CELL_M);
    if (piece->shape == PIECE_STAIRS && climbed_m > 0 && climbed_m <= step_m)
        loader_error_at(loader, "shape",
                        "has steps of %g m: raise movement.step_height_m above that",
                        (double)step_m);
}

void pieces_finish(Loader *loader, Content *content)
{
    for (size_t i = 0; i < content->pieces.count; i++) {
        PieceType *piece = (PieceType *)&content->pieces.items[i];
        loader_enter_row(loader, TABLE_OF_PieceType, &piece->row);
        piece_finish(loader, content, piece);
    }
}
