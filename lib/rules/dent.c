#include "rules/dent.h"

#include "core/map.h"
#include "core/memory.h"
#include "core/rng.h"

#include <stdlib.h>
#include <string.h>

/* An edge is halved whenever it is too long, and both its triangles get the same middle, so the
 * surface stays closed. */
typedef struct {
    float edge_limit_m;
    ARRAY(Vec3) vertices;
    ARRAY(Triangle) triangles;
    Map middles; /* a vertex's index, by the edge that it halves */
    Arena scratch;
} Refinement;

static uint32_t edge_middle(Refinement *mesh, uint32_t from, uint32_t to)
{
    uint64_t edge = from < to ? (uint64_t)from << 32 | to : (uint64_t)to << 32 | from;
    uint32_t *middle = map_get_id(&mesh->middles, edge);
    if (!middle) {
        middle = ARENA_NEW(&mesh->scratch, uint32_t);
        *middle = (uint32_t)mesh->vertices.count;
        map_put_id(&mesh->middles, edge, middle);
        Vec3 point =
            vec3_scale(vec3_add(mesh->vertices.items[from], mesh->vertices.items[to]), 0.5F);
        *ARRAY_PUSH(&mesh->vertices) = point;
    }
    return *middle;
}

/* In doubles, which hold the products exactly: every machine then splits the same edges. */
static double edge_squared(const Refinement *mesh, Triangle triangle, size_t side)
{
    Vec3 edge = vec3_subtract(mesh->vertices.items[triangle.corners[side]],
                              mesh->vertices.items[triangle.corners[(side + 1) % 3]]);
    return (double)edge.x * edge.x + (double)edge.y * edge.y + (double)edge.z * edge.z;
}

static void refine(Refinement *mesh, Triangle triangle)
{
    size_t longest = 0;
    for (size_t side = 1; side < 3; side++) {
        if (edge_squared(mesh, triangle, side) > edge_squared(mesh, triangle, longest))
            longest = side;
    }
    if (edge_squared(mesh, triangle, longest) <= (double)mesh->edge_limit_m * mesh->edge_limit_m) {
        *ARRAY_PUSH(&mesh->triangles) = triangle;
        return;
    }
    uint32_t from = triangle.corners[longest];
    uint32_t to = triangle.corners[(longest + 1) % 3];
    uint32_t apex = triangle.corners[(longest + 2) % 3];
    uint32_t middle = edge_middle(mesh, from, to);
    refine(mesh, (Triangle){{from, middle, apex}});
    refine(mesh, (Triangle){{middle, to, apex}});
}

static void *keep(Arena *arena, void *items, size_t count, size_t size)
{
    void *kept = arena_allocate(arena, count, size);
    if (items)
        memcpy(kept, items, count * size);
    free(items);
    return kept;
}

Mesh dent_mesh_make(const PhysicsRules *rules, const PropType *type, Arena *arena)
{
    Refinement fine = {.edge_limit_m = rules->dent_edge_m};
    Mesh coarse = hull_mesh(&type->hull, &fine.scratch);
    for (size_t index = 0; index < coarse.vertex_count; index++)
        *ARRAY_PUSH(&fine.vertices) = coarse.vertices[index];
    for (size_t index = 0; index < coarse.triangle_count; index++)
        refine(&fine, coarse.triangles[index]);
    map_free(&fine.middles);
    arena_free(&fine.scratch);
    return (Mesh){
        .vertices = keep(arena, fine.vertices.items, fine.vertices.count, sizeof(Vec3)),
        .vertex_count = fine.vertices.count,
        .triangles = keep(arena, fine.triangles.items, fine.triangles.count, sizeof(Triangle)),
        .triangle_count = fine.triangles.count,
    };
}

static int16_t to_steps(float metres, float steps_per_metre)
{
    return (int16_t)lroundf(fminf(fmaxf(metres * steps_per_metre, -INT16_MAX), INT16_MAX));
}

static void store(int16_t steps[3], Vec3 vector, float steps_per_metre)
{
    steps[0] = to_steps(vector.x, steps_per_metre);
    steps[1] = to_steps(vector.y, steps_per_metre);
    steps[2] = to_steps(vector.z, steps_per_metre);
}

static Dent dent_of(Vec3 point, Vec3 push)
{
    Dent dent;
    store(dent.point, point, DENT_POINT_STEPS_PER_METRE);
    store(dent.push, push, DENT_PUSH_STEPS_PER_METRE);
    return dent;
}

static Vec3 point_of(const Dent *dent)
{
    Vec3 steps = {dent->point[0], dent->point[1], dent->point[2]};
    return vec3_scale(steps, 1.0F / DENT_POINT_STEPS_PER_METRE);
}

static Vec3 push_of(const Dent *dent)
{
    Vec3 steps = {dent->push[0], dent->push[1], dent->push[2]};
    return vec3_scale(steps, 1.0F / DENT_PUSH_STEPS_PER_METRE);
}

static bool dent_is_blank(const Dent *dent)
{
    return dent->push[0] == 0 && dent->push[1] == 0 && dent->push[2] == 0;
}

size_t dents_count(const Dents *dents)
{
    size_t count = 0;
    while (count < DENT_LIMIT && !dent_is_blank(&dents->items[count]))
        count++;
    return count;
}

uint32_t dents_digest(const Dents *dents)
{
    uint64_t digest = 0;
    size_t count = dents_count(dents);
    for (const Dent *dent = dents->items; dent < dents->items + count; dent++) {
        for (size_t axis = 0; axis < COUNT_OF(dent->point); axis++)
            digest =
                rng_mix(rng_mix(digest + (uint16_t)dent->point[axis]) + (uint16_t)dent->push[axis]);
    }
    return (uint32_t)digest | (count > 0);
}

/* How much the mesh would change if they were one: how far the shallower would have to move. */
static float merge_cost(const Dent *one, const Dent *other)
{
    return vec3_distance(point_of(one), point_of(other)) *
           fminf(vec3_length(push_of(one)), vec3_length(push_of(other)));
}

static void make_room(Dents *dents)
{
    Dent *end = dents->items + DENT_LIMIT;
    Dent *kept = &dents->items[0];
    Dent *merged = &dents->items[1];
    for (Dent *one = dents->items; one < end; one++) {
        for (Dent *other = one + 1; other < end; other++) {
            if (merge_cost(one, other) < merge_cost(kept, merged)) {
                kept = one;
                merged = other;
            }
        }
    }
    float depth = vec3_length(push_of(merged));
    float share = depth / (depth + vec3_length(push_of(kept)));
    Dent both = dent_of(vec3_lerp(point_of(kept), point_of(merged), share),
                        vec3_add(push_of(kept), push_of(merged)));
    if (!dent_is_blank(&both))
        *kept = both;
    memmove(merged, merged + 1, (size_t)(end - merged - 1) * sizeof *merged);
    end[-1] = (Dent){0};
}

void dents_record(Dents *dents, Vec3 point, Vec3 direction, float depth)
{
    Dent dent = dent_of(point, vec3_scale(direction, depth));
    if (dent_is_blank(&dent))
        return;
    if (dents_count(dents) == DENT_LIMIT)
        make_room(dents);
    dents->items[dents_count(dents)] = dent;
}

static float smallest_half_extent(const Hull *hull)
{
    HullMeasures measures = hull_measure(hull);
    Vec3 size = vec3_subtract(measures.high, measures.low);
    return fminf(size.x, fminf(size.y, size.z)) / 2;
}

void dent_mesh_deform(const PhysicsRules *rules, const PropType *type, const Mesh *whole,
                      const Dents *dents, Vec3 *vertices)
{
    float limit = rules->dent_limit_share * smallest_half_extent(&type->hull);
    memcpy(vertices, whole->vertices, whole->vertex_count * sizeof *vertices);
    for (size_t number = 0, count = dents_count(dents); number < count; number++) {
        Vec3 point = point_of(&dents->items[number]);
        Vec3 push = push_of(&dents->items[number]);
        for (size_t index = 0; index < whole->vertex_count; index++) {
            float falloff = 1 - vec3_distance(vertices[index], point) / rules->dent_radius_m;
            if (falloff <= 0)
                continue;
            Vec3 start = whole->vertices[index];
            Vec3 moved = vec3_advance(vertices[index], push, falloff);
            float travel = vec3_distance(start, moved);
            vertices[index] = travel > limit ? vec3_lerp(start, moved, limit / travel) : moved;
        }
    }
}
