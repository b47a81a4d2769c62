/* Props and shards, ready to draw, and the score that breaking them earns. */

#include "client/src/boundary.h"
#include "client/src/client.h"
#include "rules/dent.h"

_Static_assert(sizeof(paddock_vec3) == sizeof(Vec3) && sizeof(Triangle) == 3 * sizeof(uint32_t),
               "a Mesh's arrays are handed out as they are");

static bool hand_out(Mesh ours, paddock_mesh *mesh)
{
    paddock_mesh theirs = {
        .vertices = (const paddock_vec3 *)ours.vertices,
        .vertex_count = ours.vertex_count,
        .indices = (const uint32_t *)ours.triangles,
        .triangle_count = ours.triangle_count,
    };
    SIZED_WRITE(mesh, &theirs);
    return true;
}

static bool get_prop_mesh(const paddock_client *client, const PropType *type, const Dents *dents,
                          paddock_mesh *mesh)
{
    Arena *scratch = &client->context->scratch;
    if (!type)
        return false;
    if (type->material != MATERIAL_DUCTILE)
        return hand_out(hull_mesh(&type->hull, scratch), mesh);
    const PhysicsRules *rules = &client->pack->content->rules.physics;
    Mesh whole = dent_mesh_make(rules, type, scratch);
    Mesh dented = whole;
    dented.vertices = ARENA_ARRAY(scratch, Vec3, whole.vertex_count);
    dent_mesh_deform(rules, type, &whole, dents, dented.vertices);
    return hand_out(dented, mesh);
}

static bool get_shard_mesh(const paddock_client *client, const PropType *type, uint32_t shard,
                           paddock_mesh *mesh)
{
    return type && shard < type->shards.count &&
           hand_out(hull_mesh(&type->shards.items[shard].hull, &client->context->scratch), mesh);
}

bool paddock_get_mesh(const paddock_client *client, uint32_t id, paddock_mesh *mesh)
{
    const EntityState *state = presence_find_state(client, id);
    if (!state)
        return false;
    const PropType *type = content_prop_by_id(client->pack->content, state->type);
    if (state->kind == ENTITY_SHARD)
        return get_shard_mesh(client, type, state->shard, mesh);
    return state->kind == ENTITY_PROP && get_prop_mesh(client, type, &state->dents, mesh);
}

bool paddock_get_prop_mesh(const paddock_client *client, const char *prop, paddock_mesh *mesh)
{
    return client->pack &&
           get_prop_mesh(client, content_prop(client->pack->content, prop), &(Dents){0}, mesh);
}

bool paddock_get_shard_mesh(const paddock_client *client, const char *prop, uint32_t shard,
                            paddock_mesh *mesh)
{
    return client->pack &&
           get_shard_mesh(client, content_prop(client->pack->content, prop), shard, mesh);
}

int64_t paddock_shown_score(const paddock_client *client)
{
    return score_counter_shown(&client->score, client->context->now);
}
