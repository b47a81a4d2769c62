/* Props and shards, drawn from the same triangles that the server collides. A mesh is fetched when
 * its entity appears, and again after each dent. */

#include "pack.h"
#include "world/world.h"

#include <cglm/cglm.h>

enum { SLOT_COUNT = 4093 }; /* two entities that share a slot only cost a fetch each frame */

typedef struct {
    uint32_t id;
    uint32_t version;
    GLuint list;
} Slot;

static Slot slots[SLOT_COUNT];

static Colour colour_of(const Game *game, const char *prop)
{
    static const struct {
        const char *material;
        Colour colour;
    } colours[] = {{"brittle", 0xe0b27c}, {"explosive", 0xd0402e}, {"ductile", 0xc8d4e2}};
    const char *material = pack_text(game, "props/%s/material", prop);
    for (size_t i = 0; i < COUNT_OF(colours); i++) {
        if (same(colours[i].material, material))
            return colours[i].colour;
    }
    return 0x8a6238;
}

static GLuint list_for(const Game *game, const paddock_entity *entity)
{
    Slot *slot = &slots[entity->id % SLOT_COUNT];
    if (slot->id == entity->id && slot->version == entity->mesh_version)
        return slot->list;

    paddock_mesh mesh = {.size = sizeof mesh};
    if (!paddock_get_mesh(game->client, entity->id, &mesh))
        return 0;
    *slot = (Slot){entity->id, entity->mesh_version, slot->list ? slot->list : glGenLists(1)};
    glNewList(slot->list, GL_COMPILE);
    colour_use(row_colour(game, "props", entity->type, colour_of(game, entity->type)));
    triangles_draw(mesh.vertices, mesh.indices, mesh.triangle_count);
    glEndList();
    return slot->list;
}

void prop_draw(const Game *game, const paddock_entity *entity)
{
    paddock_vec3 position = entity->position;
    /* In the player's hands it keeps up with the predicted character. */
    if (entity->carrier == game->me.entity) {
        position = advanced(position, game->body.position, -1);
        position = advanced(position, game->me.display_position, 1);
    }
    paddock_quat turn = entity->rotation;
    mat4 rotation;
    glm_quat_mat4((versor){turn.x, turn.y, turn.z, turn.w}, rotation);

    glPushMatrix();
    glTranslatef(position.x, position.y, position.z);
    glMultMatrixf(rotation[0]);
    glCallList(list_for(game, entity));
    glPopMatrix();
}

void props_forget(void)
{
    for (size_t i = 0; i < SLOT_COUNT; i++)
        slots[i].id = 0;
}
