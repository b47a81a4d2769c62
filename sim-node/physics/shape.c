#include "sim-node/physics/shape.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMN_SIDES = 12, PRISM_SIDE_LIMIT = COLUMN_SIDES };

static const float LEAST_VOLUME = 1e-12F;

static Vec3 corner_of(const PhysicsShape *shape, ShapeFace face, size_t corner)
{
    return shape->vertices[shape->corners[face.first_corner + corner]];
}

static Vec3 face_normal(const PhysicsShape *shape, ShapeFace face)
{
    Vec3 first = corner_of(shape, face, 0);
    Vec3 area = {0};
    for (size_t corner = 2; corner < face.corner_count; corner++)
        area = vec3_add(area, vec3_cross(vec3_subtract(corner_of(shape, face, corner - 1), first),
                                         vec3_subtract(corner_of(shape, face, corner), first)));
    float length = vec3_length(area);
    return length > 0 ? vec3_scale(area, 1 / length) : area;
}

/* Integrals over the volume. */
typedef struct {
    float volume;
    Vec3 first;    /* of x, y and z */
    Vec3 squares;  /* of xx, yy and zz */
    Vec3 products; /* of xy, xz and yz */
} Moments;

static void add_tetrahedron(Moments *moments, Vec3 first, Vec3 second, Vec3 third)
{
    float volume = vec3_dot(first, vec3_cross(second, third)) / 6;
    Vec3 sum = vec3_add(first, vec3_add(second, third));
    moments->volume += volume;
    moments->first = vec3_advance(moments->first, sum, volume / 4);
    const Vec3 terms[] = {first, second, third, sum};
    for (size_t index = 0; index < COUNT_OF(terms); index++) {
        Vec3 at = terms[index];
        Vec3 squares = {at.x * at.x, at.y * at.y, at.z * at.z};
        Vec3 products = {at.x * at.y, at.x * at.z, at.y * at.z};
        moments->squares = vec3_advance(moments->squares, squares, volume / 20);
        moments->products = vec3_advance(moments->products, products, volume / 20);
    }
}

static Moments moments_of(const PhysicsShape *shape)
{
    Moments moments = {0};
    for (size_t index = 0; index < shape->face_count; index++) {
        ShapeFace face = shape->faces[index];
        for (size_t corner = 2; corner < face.corner_count; corner++)
            add_tetrahedron(&moments, corner_of(shape, face, 0), corner_of(shape, face, corner - 1),
                            corner_of(shape, face, corner));
    }
    return moments;
}

static bool weigh(PhysicsShape *shape)
{
    Moments moments = moments_of(shape);
    if (!isfinite(moments.volume) || moments.volume < LEAST_VOLUME)
        return false;
    shape->centre = vec3_scale(moments.first, 1 / moments.volume);
    for (size_t index = 0; index < shape->vertex_count; index++) {
        shape->vertices[index] = vec3_subtract(shape->vertices[index], shape->centre);
        shape->radius = fmaxf(shape->radius, vec3_length(shape->vertices[index]));
    }
    moments = moments_of(shape);
    Vec3 squares = vec3_scale(moments.squares, 1 / moments.volume);
    shape->inertia_diagonal =
        (Vec3){squares.y + squares.z, squares.x + squares.z, squares.x + squares.y};
    shape->inertia_products = vec3_scale(moments.products, -1 / moments.volume);
    return vec3_is_finite(shape->inertia_diagonal);
}

/* An edge that only one face lists keeps that face on both sides, and so never collides. */
static void add_edge(PhysicsShape *shape, uint16_t from, uint16_t to, uint16_t face)
{
    for (size_t index = 0; index < shape->edge_count; index++) {
        if (shape->edges[index].from == to && shape->edges[index].to == from) {
            shape->edges[index].right_face = face;
            return;
        }
    }
    if (shape->edge_count < SHAPE_EDGE_LIMIT)
        shape->edges[shape->edge_count++] = (ShapeEdge){from, to, face, face};
}

static void add_face(PhysicsShape *shape, ShapeFace face)
{
    uint16_t index = (uint16_t)shape->face_count++;
    shape->faces[index] = face;
    shape->normals[index] = face_normal(shape, face);
    const uint16_t *corners = shape->corners + face.first_corner;
    for (size_t corner = 0; corner < face.corner_count; corner++)
        add_edge(shape, corners[corner], corners[(corner + 1) % face.corner_count], index);
}

/* 0 for a hull that cannot be used. */
static size_t count_corners(const Hull *hull)
{
    if (hull->vertex_count > HULL_VERTEX_LIMIT || hull->face_count > SHAPE_FACE_LIMIT)
        return 0;
    size_t count = 0;
    for (size_t face = 0; face < hull->face_count; face++) {
        if (hull->face_sizes[face] < 3 || hull->face_sizes[face] > hull->vertex_count)
            return 0;
        count += hull->face_sizes[face];
    }
    for (size_t corner = 0; corner < count; corner++) {
        if (hull->corners[corner] >= hull->vertex_count)
            return 0;
    }
    return count / 2 <= SHAPE_EDGE_LIMIT ? count : 0;
}

PhysicsShape *shape_create(const Hull *hull)
{
    size_t corner_count = count_corners(hull);
    if (corner_count == 0)
        return NULL;
    PhysicsShape *shape = NEW(PhysicsShape);
    shape->vertices = NEW_ARRAY(Vec3, hull->vertex_count);
    shape->vertex_count = hull->vertex_count;
    shape->faces = NEW_ARRAY(ShapeFace, hull->face_count);
    shape->normals = NEW_ARRAY(Vec3, hull->face_count);
    shape->corners = NEW_ARRAY(uint16_t, corner_count);
    shape->edges = NEW_ARRAY(ShapeEdge, corner_count);
    memcpy(shape->vertices, hull->vertices, hull->vertex_count * sizeof(Vec3));
    memcpy(shape->corners, hull->corners, corner_count * sizeof(uint16_t));
    uint16_t first_corner = 0;
    for (size_t face = 0; face < hull->face_count; face++) {
        add_face(shape, (ShapeFace){first_corner, hull->face_sizes[face]});
        first_corner += hull->face_sizes[face];
    }
    if (weigh(shape))
        return shape;
    shape_destroy(shape);
    return NULL;
}

/* `ring` goes round by rising yaw. */
static PhysicsShape *create_prism(const Vec3 *ring, uint16_t sides, float height)
{
    Vec3 vertices[2 * PRISM_SIDE_LIMIT];
    uint16_t corners[6 * PRISM_SIDE_LIMIT];
    uint16_t face_sizes[2 + PRISM_SIDE_LIMIT] = {sides, sides};
    size_t wall = 2 * (size_t)sides;
    for (uint16_t side = 0; side < sides; side++) {
        uint16_t next = (side + 1) % sides;
        vertices[side] = (Vec3){ring[side].x, height / 2, ring[side].z};
        vertices[sides + side] = (Vec3){ring[side].x, -height / 2, ring[side].z};
        corners[side] = side;
        corners[sides + side] = 2 * sides - 1 - side;
        corners[wall++] = side;
        corners[wall++] = sides + side;
        corners[wall++] = sides + next;
        corners[wall++] = next;
        face_sizes[2 + side] = 4;
    }
    return shape_create(&(Hull){vertices, 2 * (size_t)sides, corners, face_sizes, sides + 2U});
}

PhysicsShape *shape_create_box(Vec3 size)
{
    float x = size.x / 2;
    float z = size.z / 2;
    const Vec3 ring[] = {{x, 0, z}, {x, 0, -z}, {-x, 0, -z}, {-x, 0, z}};
    return create_prism(ring, COUNT_OF(ring), size.y);
}

PhysicsShape *shape_create_column(float radius, float height)
{
    Vec3 ring[COLUMN_SIDES];
    for (size_t side = 0; side < COLUMN_SIDES; side++) {
        float yaw = FULL_TURN * ((float)side + 0.5F) / COLUMN_SIDES;
        ring[side] = vec3_scale(vec3_from_angles(yaw, 0), radius);
    }
    return create_prism(ring, COLUMN_SIDES, height);
}

void shape_destroy(PhysicsShape *shape)
{
    if (!shape)
        return;
    free(shape->vertices);
    free(shape->faces);
    free(shape->normals);
    free(shape->corners);
    free(shape->edges);
    free(shape);
}

float shape_reach(const PhysicsShape *shape, Vec3 direction)
{
    float reach = -INFINITY;
    for (size_t index = 0; index < shape->vertex_count; index++) {
        float along = vec3_dot(shape->vertices[index], direction);
        reach = along > reach ? along : reach;
    }
    return reach;
}
