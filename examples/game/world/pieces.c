/* What players have built, made from each piece's boxes and dressed by its shape. It is put
 * together again only when the library says that something has changed. */

#include "pack.h"
#include "world/world.h"

#define BEAM_M 0.14F /* half the thickness of a wall's frame */
#define BOARD_M 0.5F
#define EAVES_M 0.25F
#define OPEN_DOOR_DEGREES 100

enum { GLASS = 0xa8dcf0, TILES = 0xa8483c };

static GLuint list;
static uint64_t listed_version;

/* In the piece's own frame, from one corner to the other. */
static void block_draw(paddock_vec3 low, paddock_vec3 high, Colour colour)
{
    paddock_vec3 half = advanced((paddock_vec3){0}, advanced(high, low, -1), 0.5F);
    shape_draw(BOX, advanced(low, half, 1), half, colour);
}

static void boxes_draw(const paddock_piece *piece, float margin, Colour colour)
{
    for (uint32_t i = 0; i < piece->box_count; i++) {
        const paddock_box *box = &piece->boxes[i];
        paddock_vec3 half = advanced((paddock_vec3){margin, margin, margin}, box->extent, 0.5F);
        glPushMatrix();
        glTranslatef(box->position.x, box->position.y, box->position.z);
        glRotatef(degrees(piece->yaw), 0, 1, 0);
        shape_draw(BOX, (paddock_vec3){.y = box->extent.y / 2}, half, colour);
        glPopMatrix();
    }
}

/* An upright panel of boards, each a little lighter or darker than the last. */
static void boards_draw(paddock_vec3 low, paddock_vec3 high, Colour colour)
{
    for (int row = (int)(low.y / BOARD_M); (float)row * BOARD_M < high.y; row++) {
        float bottom = fmaxf((float)row * BOARD_M, low.y);
        float top = fminf((float)(row + 1) * BOARD_M, high.y);
        block_draw((paddock_vec3){low.x, bottom, low.z}, (paddock_vec3){high.x, top, high.z},
                   blended(colour, WHITE, row % 2 ? 0.2F : 0.12F));
    }
}

static void frame_draw(float width, float height, Colour colour)
{
    Colour dark = blended(colour, 0, 0.3F);
    for (int end = -1; end <= 1; end += 2)
        shape_draw(BOX, (paddock_vec3){(float)end * width / 2, height / 2, 0},
                   (paddock_vec3){BEAM_M, height / 2 + 0.02F, BEAM_M}, dark);
    shape_draw(BOX, (paddock_vec3){0, height - BEAM_M + 0.01F, 0},
               (paddock_vec3){width / 2, BEAM_M, BEAM_M - 0.01F}, dark);
}

static void wall_draw(paddock_vec3 extent, Colour colour)
{
    paddock_vec3 high = {extent.x / 2, extent.y - BEAM_M, extent.z / 2};
    boards_draw((paddock_vec3){-high.x, 0, -high.z}, high, colour);
    frame_draw(extent.x, extent.y, colour);
}

static void window_draw(paddock_vec3 extent, Colour colour)
{
    paddock_vec3 pane = {extent.x / 4, extent.y / 6, extent.z / 2 + 0.02F};
    paddock_vec3 middle = {.y = 0.55F * extent.y};
    Colour dark = blended(colour, 0, 0.3F);
    wall_draw(extent, colour);
    shape_draw(BOX, middle, (paddock_vec3){pane.x + 0.1F, pane.y + 0.1F, pane.z}, dark);
    shape_draw(BOX, middle, (paddock_vec3){pane.x, pane.y, pane.z + 0.02F}, GLASS);
    shape_draw(BOX, middle, (paddock_vec3){0.04F, pane.y, pane.z + 0.04F}, dark);
}

static void door_draw(const paddock_piece *door, Colour colour)
{
    paddock_vec3 extent = door->boxes[0].extent;
    glTranslatef(-extent.x / 2, 0, 0);
    glRotatef(door->open ? -OPEN_DOOR_DEGREES : 0, 0, 1, 0);
    block_draw((paddock_vec3){0, 0, -extent.z / 2},
               (paddock_vec3){extent.x, extent.y, extent.z / 2}, blended(colour, 0x401c10, 0.5F));
    ball_draw((paddock_vec3){0.85F * extent.x, 0.42F * extent.y, 0}, extent.z * 1.2F, GOLD);
}

/* It lies just above the walls, which end at the same height. */
static void roof_draw(paddock_vec3 extent, Colour colour)
{
    paddock_vec3 high = {extent.x / 2 + EAVES_M, 0.05F, extent.z / 2 + EAVES_M};
    block_draw((paddock_vec3){-high.x, -extent.y / 2, -high.z}, high,
               blended(colour, TILES, 0.75F));
}

static void furniture_draw(const Game *game, const paddock_piece *piece)
{
    paddock_entity entity = {.size = sizeof entity};
    if (pack_find_fixture(game, piece->id, &entity))
        figure_draw(game, &entity, (Pose){0});
}

static void piece_draw(const Game *game, const paddock_piece *piece)
{
    Colour whole = row_colour(game, "materials", piece->material, GREY);
    Colour colour = blended(0x201810, whole, 0.4F + 0.6F * piece->hp / piece->max_hp);
    paddock_vec3 extent = piece->boxes[0].extent;
    if (same(piece->shape, "foundation"))
        boxes_draw(piece, 0, blended(colour, 0, 0.12F));
    else if (same(piece->shape, "floor") || same(piece->shape, "stairs"))
        boxes_draw(piece, 0, blended(colour, WHITE, 0.25F));
    else if (same(piece->shape, "doorway"))
        boxes_draw(piece, -0.004F, blended(colour, WHITE, 0.12F));

    glPushMatrix();
    glTranslatef(piece->position.x, piece->position.y, piece->position.z);
    glRotatef(degrees(piece->yaw), 0, 1, 0);
    if (same(piece->shape, "wall"))
        wall_draw(extent, colour);
    else if (same(piece->shape, "window"))
        window_draw(extent, colour);
    else if (same(piece->shape, "doorway")) /* whose first box is its lintel */
        frame_draw(extent.x, piece->boxes[0].position.y + extent.y - piece->position.y, colour);
    else if (same(piece->shape, "door"))
        door_draw(piece, colour);
    else if (same(piece->shape, "roof"))
        roof_draw(extent, colour);
    else if (same(piece->shape, "furniture"))
        furniture_draw(game, piece);
    glPopMatrix();
}

void pieces_draw(const Game *game)
{
    uint64_t version = paddock_pieces_version(game->client);
    if (!list || version != listed_version) {
        list = list ? list : glGenLists(1);
        listed_version = version;
        glNewList(list, GL_COMPILE);
        paddock_piece piece = {.size = sizeof piece};
        for (size_t cursor = 0; paddock_next_piece(game->client, &cursor, &piece);)
            piece_draw(game, &piece);
        glEndList();
    }
    glCallList(list);
}

/* From blue with full support to gold with the least, and red where it cannot go. */
static Colour ghost_colour(const BuildMode *build)
{
    if (*build->verdict)
        return RED;
    return blended(GOLD, BLUE, (float)build->ghost.support / (float)build->ghost.max_support);
}

void pieces_draw_ghost(const Game *game)
{
    const BuildMode *build = &game->build;
    if (!build->is_on)
        return;
    glPushAttrib(GL_DEPTH_BUFFER_BIT);
    glDepthMask(GL_FALSE);
    paddock_piece picked = {.size = sizeof picked};
    if (paddock_find_piece(game->client, build->picked, &picked) && picked.has_access)
        boxes_draw(&picked, 0.06F, faded(WHITE, 0.15F));
    if (build->ghost.box_count > 0)
        boxes_draw(&build->ghost, 0.02F, faded(ghost_colour(build), 0.7F));
    glPopAttrib();
}
