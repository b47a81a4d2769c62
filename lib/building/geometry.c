#include "building/geometry.h"

#define CUBE ((float)BUILDING_CELL_M)
#define SEAM 0.005F /* neighbours overlap by this, so that no ray slips between them */
#define SPAN (CUBE + 2 * SEAM)
#define THICKNESS 0.2F
#define FOOTING 4.0F /* a foundation's depth */
#define OPENING_WIDTH 2.4F
#define OPENING_HEIGHT 2.6F
#define POST ((SPAN - OPENING_WIDTH) / 2)
#define POST_X ((OPENING_WIDTH + POST) / 2)
#define DOOR_THICKNESS 0.1F

/* Stairs begin this far from their cell's edge, so a climber's head clears a ceiling behind. */
#define TREAD 0.27F
#define RISE (CUBE / STAIR_STEPS)
#define STEP(index)                                                     \
    {                                                                   \
        {0, 0, CUBE / 2 - (STAIR_STEPS - (index)-0.5F) * TREAD},        \
            {CUBE - THICKNESS, RISE * ((index) + 1), TREAD + 2 * SEAM}, \
    }

/* In a piece's own frame. */
typedef struct {
    Vec3 base;
    Vec3 size;
} Part;

/* Without parts, it fills its outline. */
typedef struct {
    PieceSlot slot;
    Part outline;
    size_t part_count;
    Part parts[PIECE_BOX_LIMIT];
} Form;

#define SLAB(depth) PIECE_SLOT_SLAB, .outline = {{0, -(depth), 0}, {SPAN, (depth), SPAN}}
#define WALL PIECE_SLOT_NORTH_WALL, .outline = {{0, -SEAM, 0}, {SPAN, CUBE + SEAM, THICKNESS}}

static const Form FORMS[PIECE_SHAPE_COUNT] = {
    [PIECE_FOUNDATION] = {SLAB(FOOTING)},
    [PIECE_FLOOR] = {SLAB(THICKNESS)},
    [PIECE_ROOF] = {SLAB(THICKNESS)},
    [PIECE_WALL] = {WALL},
    [PIECE_WINDOW] = {WALL},
    [PIECE_DOORWAY] = {WALL,
                       3,
                       {{{0, OPENING_HEIGHT, 0}, {SPAN, CUBE - OPENING_HEIGHT, THICKNESS}},
                        {{-POST_X, -SEAM, 0}, {POST, CUBE, THICKNESS}},
                        {{POST_X, -SEAM, 0}, {POST, CUBE, THICKNESS}}}},
    [PIECE_DOOR] = {PIECE_SLOT_NORTH_DOOR,
                    .outline = {{0, -SEAM, 0},
                                {OPENING_WIDTH + 2 * SEAM, OPENING_HEIGHT + 2 * SEAM,
                                 DOOR_THICKNESS}}},
    [PIECE_STAIRS] = {PIECE_SLOT_STAIRS,
                      {{0, 0, (CUBE - STAIR_STEPS * TREAD) / 2},
                       {CUBE - THICKNESS, CUBE, STAIR_STEPS *TREAD}},
                      STAIR_STEPS,
                      {STEP(0), STEP(1), STEP(2), STEP(3), STEP(4), STEP(5), STEP(6), STEP(7)}},
    [PIECE_FURNITURE] = {.slot = PIECE_SLOT_FREE},
};

static Vec3 turned(Vec3 vector, float yaw)
{
    float sine = sinf(yaw);
    float cosine = cosf(yaw);
    return (Vec3){vector.x * cosine + vector.z * sine, vector.y,
                  vector.z * cosine - vector.x * sine};
}

Vec3 frame_to_world(Frame frame, Vec3 local)
{
    return vec3_add(frame.position, turned(local, frame.yaw));
}

Vec3 frame_to_local(Frame frame, Vec3 point)
{
    return turned(vec3_subtract(point, frame.position), -frame.yaw);
}

static int16_t cubes_in(float metres)
{
    return (int16_t)clamp_float(roundf(metres / CUBE), -ORDER_CELL_LIMIT, ORDER_CELL_LIMIT);
}

PieceCell frame_cell_at(Frame frame, Vec3 point)
{
    Vec3 local = frame_to_local(frame, point);
    return (PieceCell){cubes_in(local.x), cubes_in(local.y), cubes_in(local.z)};
}

Side frame_side_of(Frame frame, float yaw)
{
    long quarters = lroundf(angle_between(frame.yaw, yaw) / (PI / 2));
    return (Side)((quarters + SIDE_COUNT) % SIDE_COUNT);
}

PiecePlace piece_place(Frame frame, PieceShape shape, PieceCell cell, Side side)
{
    PieceSlot slot = FORMS[shape].slot;
    Vec3 offset = {0};
    if (slot == PIECE_SLOT_NORTH_WALL || slot == PIECE_SLOT_NORTH_DOOR) {
        cell.z = (int16_t)(cell.z - (side == SIDE_SOUTH));
        cell.x = (int16_t)(cell.x - (side == SIDE_WEST));
        side = side == SIDE_NORTH || side == SIDE_SOUTH ? SIDE_NORTH : SIDE_EAST;
        offset = side == SIDE_NORTH ? (Vec3){.z = CUBE / 2} : (Vec3){.x = CUBE / 2};
        if (side == SIDE_EAST)
            slot = shape == PIECE_DOOR ? PIECE_SLOT_EAST_DOOR : PIECE_SLOT_EAST_WALL;
    } else if (slot == PIECE_SLOT_SLAB) {
        side = SIDE_NORTH;
    }
    Vec3 local = vec3_advance(offset, (Vec3){cell.x, cell.level, cell.z}, CUBE);
    return (PiecePlace){slot, cell, frame_to_world(frame, local),
                        angle_between(0, frame.yaw + (float)side * (PI / 2))};
}

static SolidBox box_of(Part part, const PiecePlace *place)
{
    Vec3 position = frame_to_world((Frame){place->position, place->yaw}, part.base);
    return (SolidBox){.position = position, .size = part.size, .yaw = place->yaw};
}

SolidBox piece_outline(const PieceType *type, const PiecePlace *place)
{
    float width = 2 * type->body.radius_m;
    Part furniture = {.size = {width, type->body.height_m, width}};
    return box_of(type->shape == PIECE_FURNITURE ? furniture : FORMS[type->shape].outline, place);
}

PieceBoxes piece_boxes(const PieceType *type, const PiecePlace *place)
{
    const Form *form = &FORMS[type->shape];
    if (form->part_count == 0)
        return (PieceBoxes){{piece_outline(type, place)}, 1};
    PieceBoxes boxes = {.count = form->part_count};
    for (size_t index = 0; index < boxes.count; index++)
        boxes.items[index] = box_of(form->parts[index], place);
    return boxes;
}
