#include "content/load/prop_geometry.h"

#include "content/load/read.h"

enum { FACE_LIMIT = 2 * HULL_VERTEX_LIMIT, TRIANGLE_CORNERS = 3 };

/* Coordinates are rounded to this many steps a metre, which keeps the client view short. */
static const double STEPS = 1e7;

static double rounded(float metres)
{
    return round(metres * STEPS) / STEPS;
}

static json_t *hull_to_json(const Hull *hull)
{
    json_t *vertices = json_array();
    for (size_t i = 0; i < hull->vertex_count; i++) {
        Vec3 vertex = hull->vertices[i];
        json_array_append_new(vertices, json_pack("[f, f, f]", rounded(vertex.x), rounded(vertex.y),
                                                  rounded(vertex.z)));
    }
    json_t *faces = json_array();
    const uint16_t *corner = hull->corners;
    for (size_t i = 0; i < hull->face_count; i++) {
        json_t *face = json_array();
        while (json_array_size(face) < hull->face_sizes[i])
            json_array_append_new(face, json_integer(*corner++));
        json_array_append_new(faces, face);
    }
    return json_pack("{s:o, s:o}", "vertices", vertices, "faces", faces);
}

json_t *prop_geometry_to_json(const Hull *hull, const Hull *shards, size_t shard_count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < shard_count; i++)
        json_array_append_new(list, hull_to_json(&shards[i]));
    return json_pack("{s:o, s:o}", "hull", hull_to_json(hull), "shards", list);
}

static bool read_vertices(Loader *loader, const json_t *json, Hull *hull)
{
    hull->vertex_count = json_array_size(json);
    if (hull->vertex_count == 0 || hull->vertex_count > HULL_VERTEX_LIMIT)
        return false;
    Vec3 *vertices = ARENA_ARRAY(&loader->pack->arena, Vec3, hull->vertex_count);
    hull->vertices = vertices;
    for (size_t i = 0; i < hull->vertex_count; i++) {
        if (!read_position(loader, NULL, json_array_get(json, i), &vertices[i]) ||
            !vec3_is_finite(vertices[i]))
            return false;
    }
    return true;
}

static bool read_face(const json_t *json, size_t vertex_count, uint16_t *corners)
{
    size_t size = json_array_size(json);
    for (size_t i = 0; i < size; i++) {
        const json_t *corner = json_array_get(json, i);
        if (!json_is_integer(corner) || (uint64_t)json_integer_value(corner) >= vertex_count)
            return false;
        corners[i] = (uint16_t)json_integer_value(corner);
    }
    return size >= TRIANGLE_CORNERS && size <= vertex_count;
}

static bool read_faces(Arena *arena, const json_t *json, Hull *hull)
{
    hull->face_count = json_array_size(json);
    size_t corner_count = 0;
    for (size_t i = 0; i < hull->face_count; i++)
        corner_count += json_array_size(json_array_get(json, i));
    uint16_t *corners = ARENA_ARRAY(arena, uint16_t, corner_count);
    uint16_t *face_sizes = ARENA_ARRAY(arena, uint16_t, hull->face_count);
    hull->corners = corners;
    hull->face_sizes = face_sizes;
    for (size_t i = 0; i < hull->face_count; corners += face_sizes[i++]) {
        if (!read_face(json_array_get(json, i), hull->vertex_count, corners))
            return false;
        face_sizes[i] = (uint16_t)json_array_size(json_array_get(json, i));
    }
    return hull->face_count <= FACE_LIMIT;
}

static bool read_hull(Loader *loader, const json_t *json, Hull *hull)
{
    return read_vertices(loader, json_object_get(json, "vertices"), hull) &&
           read_faces(&loader->pack->arena, json_object_get(json, "faces"), hull) &&
           hull_measure(hull).volume > 0;
}

/* Each gets its share of the prop's mass, by volume. */
static bool read_shards(Loader *loader, const json_t *json, PropType *prop)
{
    size_t count = json_array_size(json);
    if (count > PROP_SHARD_LIMIT)
        return false;
    PropShard *shards = ARENA_ARRAY(&loader->pack->arena, PropShard, count);
    double volumes[PROP_SHARD_LIMIT];
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        Hull hull;
        if (!read_hull(loader, json_array_get(json, i), &hull))
            return false;
        HullMeasures measures = hull_measure(&hull);
        shards[i].centre = measures.centre;
        shards[i].hull = hull_moved(&hull, vec3_scale(measures.centre, -1), &loader->pack->arena);
        volumes[i] = measures.volume;
        total += measures.volume;
    }
    for (size_t i = 0; i < count; i++)
        shards[i].mass = (float)(prop->mass * volumes[i] / total);
    prop->shards.items = shards;
    prop->shards.count = count;
    return true;
}

static BodySize body_around(const Hull *hull)
{
    HullMeasures measures = hull_measure(hull);
    Vec3 size = vec3_subtract(measures.high, measures.low);
    return (BodySize){fmaxf(size.x, size.z) / 2, size.y};
}

void prop_geometry_read(Loader *loader, const json_t *document)
{
    const Content *content = &loader->pack->content;
    for (size_t i = 0; i < content->props.count; i++) {
        PropType *prop = (PropType *)&content->props.items[i];
        const json_t *entry =
            json_object_get(json_object_get(document, PROP_GEOMETRY_MEMBER), prop->key);
        loader_enter_row(loader, TABLE_OF_PropType, &prop->row);
        if (!read_hull(loader, json_object_get(entry, "hull"), &prop->hull) ||
            !read_shards(loader, json_object_get(entry, "shards"), prop))
            loader_error(loader, "has no sound entry in " PROP_GEOMETRY_MEMBER);
        else
            prop->body = body_around(&prop->hull);
    }
}
