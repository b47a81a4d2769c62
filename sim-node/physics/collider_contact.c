#include "sim-node/physics/collider_contact.h"

#include "sim-node/physics/separation.h"

enum {
    ADVANCE_LIMIT = 8,
    ROUGH_POINT_LIMIT = 2,
    POLYGON_LIMIT = 2 * HULL_VERTEX_LIMIT,
    CANDIDATE_LIMIT = POLYGON_LIMIT + HULL_VERTEX_LIMIT,
};

typedef struct {
    Vec3 points[POLYGON_LIMIT];
    size_t count;
} Polygon;

typedef struct {
    ContactPoint items[CANDIDATE_LIMIT];
    size_t count;
} Candidates;

/* A side of a face, which holds the points with dot(outward, point) <= offset. */
typedef struct {
    Vec3 outward;
    float offset;
} Fence;

static Fence fence_of(const Polyhedron *polyhedron, size_t face, size_t corner)
{
    size_t next = (corner + 1) % polyhedron->shape->faces[face].corner_count;
    Vec3 from = polyhedron_corner(polyhedron, face, corner);
    Vec3 along = vec3_subtract(polyhedron_corner(polyhedron, face, next), from);
    Vec3 outward = vec3_cross(along, polyhedron->normals[face]);
    return (Fence){outward, vec3_dot(outward, from)};
}

static void clip(const Polygon *whole, Fence fence, Polygon *part)
{
    part->count = 0;
    for (size_t index = 0; index < whole->count && part->count + 2 <= POLYGON_LIMIT; index++) {
        Vec3 from = whole->points[index];
        Vec3 to = whole->points[index + 1 < whole->count ? index + 1 : 0];
        float from_height = vec3_dot(fence.outward, from) - fence.offset;
        float to_height = vec3_dot(fence.outward, to) - fence.offset;
        if (from_height <= 0)
            part->points[part->count++] = from;
        if ((from_height <= 0) != (to_height <= 0))
            part->points[part->count++] =
                vec3_lerp(from, to, from_height / (from_height - to_height));
    }
}

static bool is_over_face(const Polyhedron *polyhedron, size_t face, Vec3 point)
{
    for (size_t corner = 0; corner < polyhedron->shape->faces[face].corner_count; corner++) {
        Fence fence = fence_of(polyhedron, face, corner);
        if (vec3_dot(fence.outward, point) > fence.offset)
            return false;
    }
    return true;
}

static size_t lowest_of(const Vec3 *vectors, size_t count, Vec3 up)
{
    size_t lowest = 0;
    float least = INFINITY;
    for (size_t index = 0; index < count; index++) {
        float height = vec3_dot(vectors[index], up);
        lowest = height < least ? index : lowest;
        least = height < least ? height : least;
    }
    return lowest;
}

/* What of `other` lies over a face of `own`: the face that it turns that way, cut to fit, and its
 * vertices within `reach`, which steady a collider of many small faces. */
static void gather_over_face(const Polyhedron *own, size_t face, const Polyhedron *other,
                             float reach, Candidates *candidates)
{
    Vec3 up = own->normals[face];
    float level = vec3_dot(up, polyhedron_corner(own, face, 0));
    size_t facing = lowest_of(other->normals, other->shape->face_count, up);
    Polygon polygons[2];
    polygons[0].count = other->shape->faces[facing].corner_count;
    for (size_t corner = 0; corner < polygons[0].count; corner++)
        polygons[0].points[corner] = polyhedron_corner(other, facing, corner);
    size_t sides = own->shape->faces[face].corner_count;
    for (size_t side = 0; side < sides; side++)
        clip(&polygons[side % 2], fence_of(own, face, side), &polygons[(side + 1) % 2]);

    const Polygon *cut = &polygons[sides % 2];
    for (size_t index = 0; index < cut->count; index++)
        candidates->items[candidates->count++].position = cut->points[index];
    bool is_rough = own->is_rough && other->is_rough;
    for (size_t index = 0; !is_rough && index < other->shape->vertex_count; index++) {
        Vec3 vertex = other->vertices[index];
        if (vec3_dot(up, vertex) - level <= reach && is_over_face(own, face, vertex))
            candidates->items[candidates->count++].position = vertex;
    }
    if (candidates->count == 0 && !is_rough)
        candidates->items[candidates->count++].position =
            other->vertices[lowest_of(other->vertices, other->shape->vertex_count, up)];
    for (size_t index = 0; index < candidates->count; index++)
        candidates->items[index].gap = vec3_dot(up, candidates->items[index].position) - level;
}

/* The point of the second's edge that is nearest to the first's. */
static Vec3 edge_crossing(const Polyhedron *first, const Polyhedron *second,
                          const Separation *separation)
{
    ShapeEdge own = first->shape->edges[separation->features[0]];
    ShapeEdge other = second->shape->edges[separation->features[1]];
    Vec3 start = first->vertices[own.from];
    Vec3 across = vec3_cross(vec3_subtract(first->vertices[own.to], start), separation->normal);
    Vec3 from = second->vertices[other.from];
    Vec3 to = second->vertices[other.to];
    float share =
        vec3_dot(across, vec3_subtract(start, from)) / vec3_dot(across, vec3_subtract(to, from));
    return vec3_lerp(from, to, clamp_float(share, 0, 1));
}

static Manifold manifold_of(const Polyhedron *first, const Polyhedron *second,
                            const Separation *separation, float depth)
{
    Candidates candidates;
    candidates.count = 0;
    float reach = separation->gap + depth;
    if (separation->kind == AXIS_OF_FIRST_FACE)
        gather_over_face(first, separation->features[0], second, reach, &candidates);
    else if (separation->kind == AXIS_OF_SECOND_FACE)
        gather_over_face(second, separation->features[1], first, reach, &candidates);
    else
        candidates.items[candidates.count++] = (ContactPoint){
            .position = edge_crossing(first, second, separation), .gap = separation->gap};
    for (size_t index = 0; index < candidates.count; index++)
        candidates.items[index].normal = separation->normal;
    Manifold manifold = manifold_choose(candidates.items, candidates.count, depth);
    if (first->is_rough && second->is_rough && manifold.count > ROUGH_POINT_LIMIT)
        manifold.count = ROUGH_POINT_LIMIT;
    return manifold;
}

/* The cheap test: their bounding spheres never meet in the step. */
static bool pass_by(const Collider *first, const Collider *second)
{
    Vec3 apart = vec3_subtract(second->centre, first->centre);
    Vec3 travel = vec3_subtract(second->travel, first->travel);
    float closing = -vec3_dot(apart, travel);
    float square = vec3_dot(travel, travel);
    if (closing > 0)
        apart = vec3_advance(apart, travel, closing < square ? closing / square : 1);
    float reach = first->shape->radius + second->shape->radius + TOUCH_M;
    return vec3_dot(apart, apart) > reach * reach;
}

/* The next cheapest: a gap lasts along the line between their centres. */
static bool stay_apart(const Collider *first, const Collider *second)
{
    Vec3 apart = vec3_subtract(second->centre, first->centre);
    Separation along = {.normal = vec3_normalise(apart)};
    along.gap = vec3_length(apart) - collider_reach(first, along.normal) -
                collider_reach(second, vec3_scale(along.normal, -1));
    return separation_lasts(&along, vec3_subtract(second->travel, first->travel), TOUCH_M);
}

/* Slides the second shape along `travel` until it touches. `slid` is how far that was. */
static bool slide_to_touch(const Polyhedron *first, const Polyhedron *second, Vec3 *vertices,
                           Vec3 travel, float margin, Separation *separation, Vec3 *slid)
{
    for (int advance = 0;; advance++) {
        *separation = separation_find(first, second, travel, margin);
        if (separation_lasts(separation, travel, margin))
            return false;
        if (separation->gap <= margin || advance == ADVANCE_LIMIT)
            return true;
        float share = (separation->gap - margin / 2) / -vec3_dot(separation->normal, travel);
        Vec3 move = vec3_scale(travel, fminf(share, 1));
        for (size_t index = 0; index < second->shape->vertex_count; index++)
            vertices[index] = vec3_add(vertices[index], move);
        *slid = vec3_add(*slid, move);
        travel = vec3_subtract(travel, move);
    }
}

Manifold collider_contact(const Collider *first, const Collider *second)
{
    if (pass_by(first, second) || stay_apart(first, second))
        return (Manifold){0};

    /* The work is done in the first collider's frame. */
    Quat inward = quat_inverse(first->rotation);
    Axes turn = axes_of(quat_multiply(inward, second->rotation));
    Vec3 centre = quat_rotate(inward, vec3_subtract(second->centre, first->centre));
    Vec3 travel = quat_rotate(inward, vec3_subtract(second->travel, first->travel));
    Vec3 vertices[HULL_VERTEX_LIMIT];
    Vec3 normals[SHAPE_FACE_LIMIT];
    for (size_t index = 0; index < second->shape->vertex_count; index++)
        vertices[index] = vec3_add(centre, axes_turn(&turn, second->shape->vertices[index]));
    for (size_t index = 0; index < second->shape->face_count; index++)
        normals[index] = axes_turn(&turn, second->shape->normals[index]);
    Polyhedron own = {first->shape, first->shape->vertices, first->shape->normals, first->is_rough};
    Polyhedron other = {second->shape, vertices, normals, second->is_rough};

    Separation separation;
    Vec3 slid = {0};
    if (!slide_to_touch(&own, &other, vertices, travel, TOUCH_M, &separation, &slid))
        return (Manifold){0};
    float depth = manifold_depth(second, first->sway - vec3_dot(separation.normal, travel));
    Manifold manifold = manifold_of(&own, &other, &separation, depth);
    for (size_t index = 0; index < manifold.count; index++) {
        ContactPoint *point = &manifold.points[index];
        Vec3 position = quat_rotate(first->rotation, vec3_subtract(point->position, slid));
        point->position = vec3_add(first->centre, position);
        point->gap -= vec3_dot(slid, separation.normal);
        point->normal = quat_rotate(first->rotation, separation.normal);
    }
    return manifold;
}
