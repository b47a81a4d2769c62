#include "content/pack/prop_cutting.h"

#include "content/load/prop_geometry.h"
#include "fracture/convex.h"
#include "fracture/voronoi.h"

enum { BOX_CORNERS = 8, CYLINDER_SIDES = 12 };

/* What the physics and the wire can stand. A ductile prop's mesh grows with its area. */
static const float THINNEST_M = 0.01F;
static const float THINNEST_SHARD_M = 0.002F;
static const float WIDEST_M = 16;
static const float WIDEST_DUCTILE_M = 4;

static PointCloud outline_points(const PropOutline *outline, Arena *arena)
{
    if (outline->points.count > 0)
        return (PointCloud){{outline->points.items, outline->points.count}};
    const PropCylinder *cylinder = outline->cylinder;
    size_t count = cylinder ? 2 * CYLINDER_SIDES : BOX_CORNERS;
    Vec3 *points = ARENA_ARRAY(arena, Vec3, count);
    for (size_t i = 0; i < count; i++) {
        float up = i & 1 ? 0.5F : -0.5F;
        if (cylinder) {
            size_t side = i / 2;
            Vec3 out = vec3_from_angles(FULL_TURN * (float)side / CYLINDER_SIDES, 0);
            points[i] =
                vec3_advance((Vec3){0, up * cylinder->height_m, 0}, out, cylinder->radius_m);
        } else {
            Vec3 box = outline->box;
            points[i] =
                (Vec3){box.x / (i & 2 ? 2.F : -2.F), box.y * up, box.z / (i & 4 ? 2.F : -2.F)};
        }
    }
    return (PointCloud){{points, count}};
}

/* The least of its depths behind each face. */
static float thickness(const Hull *hull, Arena *arena)
{
    const HalfSpace *faces = hull_half_spaces(hull, arena);
    float least = INFINITY;
    for (size_t face = 0; face < hull->face_count; face++) {
        float depth = 0;
        for (size_t i = 0; i < hull->vertex_count; i++)
            depth = fmaxf(depth, half_spaces_depth(&faces[face], 1, hull->vertices[i]));
        least = fminf(least, depth);
    }
    return least;
}

static bool wrap(Loader *loader, const char *place, PointCloud cloud, float thinnest_m,
                 float widest_m, Hull *hull)
{
    const float rounding = 0.999F;
    if (!convex_hull(cloud.points.items, cloud.points.count, &loader->scratch, hull) ||
        thickness(hull, &loader->scratch) < thinnest_m * rounding)
        return loader_error_at(loader, place, "is degenerate: it must be at least %g m thick",
                               thinnest_m);
    HullMeasures measures = hull_measure(hull);
    Vec3 size = vec3_subtract(measures.high, measures.low);
    if (fmaxf(size.x, fmaxf(size.y, size.z)) > widest_m)
        return loader_error_at(loader, place, "must be at most %g m along each axis", widest_m);
    return true;
}

static Hull *wrap_own_shards(Loader *loader, const PropType *prop, Vec3 shift)
{
    Hull *shards = ARENA_ARRAY(&loader->scratch, Hull, prop->own_shards.count);
    for (size_t i = 0; i < prop->own_shards.count; i++) {
        const char *place = arena_format(&loader->scratch, "shards[%zu]", i);
        if (!wrap(loader, place, prop->own_shards.items[i], THINNEST_SHARD_M, WIDEST_M, &shards[i]))
            return NULL;
        shards[i] = hull_moved(&shards[i], shift, &loader->scratch);
    }
    return shards;
}

static Hull *cut_shards(Loader *loader, const PropType *prop, const Hull *hull)
{
    Hull *shards = voronoi_cells(hull, (size_t)prop->shard_count, prop->id, &loader->scratch);
    if (!shards)
        loader_error_at(loader, "shard_count", "is more than this shape can be cut into");
    return shards;
}

static json_t *prop_cut(Loader *loader, const PropType *prop)
{
    Hull hull;
    float widest_m = prop->material == MATERIAL_DUCTILE ? WIDEST_DUCTILE_M : WIDEST_M;
    PointCloud outline = outline_points(&prop->shape, &loader->scratch);
    if (!wrap(loader, "shape", outline, THINNEST_M, widest_m, &hull))
        return NULL;
    Vec3 shift = vec3_scale(hull_measure(&hull).centre, -1);
    hull = hull_moved(&hull, shift, &loader->scratch);
    const Hull *shards = prop->shard_count > 0 ? cut_shards(loader, prop, &hull)
                                               : wrap_own_shards(loader, prop, shift);
    size_t count = (size_t)prop->shard_count + prop->own_shards.count;
    return shards ? prop_geometry_to_json(&hull, shards, count) : NULL;
}

json_t *props_cut(Loader *loader)
{
    const Content *content = &loader->pack->content;
    json_t *geometry = json_object();
    for (size_t i = 0; i < content->props.count; i++) {
        const PropType *prop = &content->props.items[i];
        loader_enter_row(loader, TABLE_OF_PropType, &prop->row);
        json_object_set_new(geometry, prop->key, prop_cut(loader, prop));
    }
    return geometry;
}
