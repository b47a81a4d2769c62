#include "sim-node/physics/separation.h"

/* A later kind of axis must be better by this much, so that a resting contact does not flicker. */
static const float PREFERENCE_M = 0.0005F;
static const float PARALLEL_SINE = 0.01F;

typedef struct {
    const Polyhedron *sides[2];
    Vec3 travel;
    float margin;
    Separation best;
    float to_beat;
} Search;

/* True once the search can stop. */
static bool offer(Search *search, Separation candidate)
{
    bool lasts = separation_lasts(&candidate, search->travel, search->margin);
    if (lasts || candidate.gap > search->to_beat) {
        search->best = candidate;
        search->to_beat = candidate.gap;
    }
    return lasts;
}

/* Gives up on reaching `floor`. */
static float lowest_along(const Polyhedron *polyhedron, Vec3 direction, float floor)
{
    float lowest = INFINITY;
    for (size_t index = 0; index < polyhedron->shape->vertex_count && lowest > floor; index++) {
        float along = vec3_dot(polyhedron->vertices[index], direction);
        lowest = along < lowest ? along : lowest;
    }
    return lowest;
}

static bool try_faces(Search *search, AxisKind kind)
{
    bool is_first = kind == AXIS_OF_FIRST_FACE;
    const Polyhedron *own = search->sides[!is_first];
    const Polyhedron *other = search->sides[is_first];
    for (size_t face = 0; face < own->shape->face_count; face++) {
        Vec3 normal = own->normals[face];
        float level = vec3_dot(polyhedron_corner(own, face, 0), normal);
        float floor = level + (search->to_beat < search->margin ? search->to_beat : search->margin);
        float lowest = lowest_along(other, normal, floor);
        if (lowest <= floor)
            continue;
        float gap = lowest - level;
        if (offer(search,
                  (Separation){kind, {face, face}, vec3_scale(normal, is_first ? 1 : -1), gap}))
            return true;
    }
    search->to_beat += PREFERENCE_M;
    return false;
}

static Vec3 edge_direction(const Polyhedron *polyhedron, ShapeEdge edge)
{
    return vec3_subtract(polyhedron->vertices[edge.to], polyhedron->vertices[edge.from]);
}

/* Two edges can touch only if their arcs cross on the sphere of normals, with the second shape's
 * turned inside out. `heights` are the second's normals along the first edge. */
static bool try_edge_pair(Search *search, size_t first_index, size_t second_index,
                          const float *heights)
{
    const Polyhedron *first = search->sides[0];
    const Polyhedron *second = search->sides[1];
    ShapeEdge own = first->shape->edges[first_index];
    ShapeEdge other = second->shape->edges[second_index];
    Vec3 other_way = edge_direction(second, other);
    float left = vec3_dot(first->normals[own.left_face], other_way);
    float right = vec3_dot(first->normals[own.right_face], other_way);
    if (left * right >= 0 || heights[other.left_face] * right >= 0)
        return false;

    Vec3 own_way = edge_direction(first, own);
    Vec3 normal = vec3_cross(own_way, other_way);
    float square = vec3_dot(normal, normal);
    if (square <=
        PARALLEL_SINE * PARALLEL_SINE * vec3_dot(own_way, own_way) * vec3_dot(other_way, other_way))
        return false;
    Vec3 start = first->vertices[own.from];
    normal = vec3_scale(normal, copysignf(1 / sqrtf(square), vec3_dot(normal, start)));
    float gap = vec3_dot(normal, vec3_subtract(second->vertices[other.from], start));
    return offer(search, (Separation){AXIS_OF_EDGES, {first_index, second_index}, normal, gap});
}

static void try_edges(Search *search)
{
    const Polyhedron *first = search->sides[0];
    const Polyhedron *second = search->sides[1];
    float heights[SHAPE_FACE_LIMIT];
    for (size_t own = 0; own < first->shape->edge_count; own++) {
        Vec3 way = edge_direction(first, first->shape->edges[own]);
        for (size_t face = 0; face < second->shape->face_count; face++)
            heights[face] = vec3_dot(second->normals[face], way);
        for (size_t other = 0; other < second->shape->edge_count; other++) {
            ShapeEdge edge = second->shape->edges[other];
            if (heights[edge.left_face] * heights[edge.right_face] < 0 &&
                try_edge_pair(search, own, other, heights))
                return;
        }
    }
}

Separation separation_find(const Polyhedron *first, const Polyhedron *second, Vec3 travel,
                           float margin)
{
    Search search = {{first, second}, travel, margin, .to_beat = -INFINITY};
    if (!try_faces(&search, AXIS_OF_FIRST_FACE) && !try_faces(&search, AXIS_OF_SECOND_FACE) &&
        !(first->is_rough && second->is_rough))
        try_edges(&search);
    return search.best;
}
