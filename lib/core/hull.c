#include "core/hull.h"

static size_t triangle_count(const Hull *hull)
{
    size_t count = 0;
    for (size_t face = 0; face < hull->face_count; face++)
        count += hull->face_sizes[face] - 2U;
    return count;
}

static void measure_bounds(const Hull *hull, HullMeasures *measures)
{
    Vec3 low = hull->vertices[0];
    Vec3 high = low;
    for (size_t index = 1; index < hull->vertex_count; index++) {
        Vec3 vertex = hull->vertices[index];
        low = (Vec3){fminf(low.x, vertex.x), fminf(low.y, vertex.y), fminf(low.z, vertex.z)};
        high = (Vec3){fmaxf(high.x, vertex.x), fmaxf(high.y, vertex.y), fmaxf(high.z, vertex.z)};
    }
    measures->low = low;
    measures->high = high;
}

/* Sums the tetrahedra between the first vertex and each triangle of each face. */
HullMeasures hull_measure(const Hull *hull)
{
    HullMeasures measures = {0};
    Vec3 apex = hull->vertices[0];
    Vec3 moment = {0};
    const uint16_t *corners = hull->corners;
    for (size_t face = 0; face < hull->face_count; corners += hull->face_sizes[face++]) {
        Vec3 first = vec3_subtract(hull->vertices[corners[0]], apex);
        for (size_t corner = 2; corner < hull->face_sizes[face]; corner++) {
            Vec3 second = vec3_subtract(hull->vertices[corners[corner - 1]], apex);
            Vec3 third = vec3_subtract(hull->vertices[corners[corner]], apex);
            float volume = vec3_dot(first, vec3_cross(second, third)) / 6;
            measures.volume += volume;
            moment = vec3_advance(moment, vec3_add(first, vec3_add(second, third)), volume / 4);
        }
    }
    if (measures.volume > 0)
        measures.centre = vec3_advance(apex, moment, (float)(1 / measures.volume));
    measure_bounds(hull, &measures);
    return measures;
}

static HalfSpace face_half_space(const Vec3 *vertices, const uint16_t *corners, size_t count)
{
    Vec3 first = vertices[corners[0]];
    Vec3 area = {0};
    for (size_t corner = 2; corner < count; corner++)
        area = vec3_add(area, vec3_cross(vec3_subtract(vertices[corners[corner - 1]], first),
                                         vec3_subtract(vertices[corners[corner]], first)));
    float length = vec3_length(area);
    Vec3 normal = length > 0 ? vec3_scale(area, 1 / length) : area;
    return (HalfSpace){normal, vec3_dot(normal, first)};
}

HalfSpace *hull_half_spaces(const Hull *hull, Arena *arena)
{
    HalfSpace *spaces = ARENA_ARRAY(arena, HalfSpace, hull->face_count);
    const uint16_t *corners = hull->corners;
    for (size_t face = 0; face < hull->face_count; corners += hull->face_sizes[face++])
        spaces[face] = face_half_space(hull->vertices, corners, hull->face_sizes[face]);
    return spaces;
}

float half_spaces_depth(const HalfSpace *spaces, size_t count, Vec3 point)
{
    float depth = INFINITY;
    for (size_t index = 0; index < count; index++)
        depth = fminf(depth, spaces[index].offset - vec3_dot(spaces[index].normal, point));
    return depth;
}

static Vec3 *moved_vertices(const Hull *hull, Vec3 offset, Arena *arena)
{
    Vec3 *vertices = ARENA_ARRAY(arena, Vec3, hull->vertex_count);
    for (size_t index = 0; index < hull->vertex_count; index++)
        vertices[index] = vec3_add(hull->vertices[index], offset);
    return vertices;
}

Hull hull_moved(const Hull *hull, Vec3 offset, Arena *arena)
{
    Hull moved = *hull;
    moved.vertices = moved_vertices(hull, offset, arena);
    return moved;
}

Mesh hull_mesh(const Hull *hull, Arena *arena)
{
    Triangle *triangles = ARENA_ARRAY(arena, Triangle, triangle_count(hull));
    size_t count = 0;
    const uint16_t *corners = hull->corners;
    for (size_t face = 0; face < hull->face_count; corners += hull->face_sizes[face++]) {
        for (size_t corner = 2; corner < hull->face_sizes[face]; corner++)
            triangles[count++] = (Triangle){{corners[0], corners[corner - 1], corners[corner]}};
    }
    return (Mesh){moved_vertices(hull, (Vec3){0}, arena), hull->vertex_count, triangles, count};
}
