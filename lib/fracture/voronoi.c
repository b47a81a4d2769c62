#include "fracture/voronoi.h"

#include "core/rng.h"
#include "fracture/convex.h"

#include <string.h>

/* Of this many random points, the one furthest from the others becomes a site: no slivers. */
enum { CANDIDATES_PER_SITE = 4 };

/* Sites are drawn in toward the centre by this much, so that none lies on a face. */
static const float SITE_MARGIN = 0.1F;
static const double VOLUME_TOLERANCE = 0.01;

typedef struct {
    Mesh surface;
    HullMeasures measures;
    Rng rng;
} Sampler;

/* Uniform in the shape: picks one of the tetrahedra about its centre by volume, then a point. */
static Vec3 random_point(Sampler *sampler)
{
    Vec3 centre = sampler->measures.centre;
    Vec3 spokes[3] = {0};
    double left = rng_unit(&sampler->rng) * sampler->measures.volume;
    for (size_t index = 0; index < sampler->surface.triangle_count && left >= 0; index++) {
        const uint32_t *corners = sampler->surface.triangles[index].corners;
        for (size_t corner = 0; corner < COUNT_OF(spokes); corner++)
            spokes[corner] = vec3_subtract(sampler->surface.vertices[corners[corner]], centre);
        left -= vec3_dot(spokes[0], vec3_cross(spokes[1], spokes[2])) / 6;
    }
    Vec3 on_edge = vec3_lerp(spokes[0], spokes[1], (float)rng_unit(&sampler->rng));
    Vec3 on_face = vec3_lerp(spokes[2], on_edge, (float)sqrt(rng_unit(&sampler->rng)));
    return vec3_advance(centre, on_face, (1 - SITE_MARGIN) * (float)cbrt(rng_unit(&sampler->rng)));
}

static Vec3 next_site(Sampler *sampler, const Vec3 *sites, size_t count)
{
    Vec3 best = {0};
    float best_room = -1;
    for (int attempt = 0; attempt < CANDIDATES_PER_SITE; attempt++) {
        Vec3 candidate = random_point(sampler);
        float room = INFINITY;
        for (size_t index = 0; index < count; index++)
            room = fminf(room, vec3_distance(candidate, sites[index]));
        if (room > best_room) {
            best = candidate;
            best_room = room;
        }
    }
    return best;
}

static HalfSpace nearer_to(Vec3 site, Vec3 other)
{
    Vec3 normal = vec3_normalise(vec3_subtract(other, site));
    return (HalfSpace){normal, vec3_dot(normal, vec3_lerp(site, other, 0.5F))};
}

Hull *voronoi_cells(const Hull *shape, size_t count, uint64_t seed, Arena *arena)
{
    Sampler sampler = {hull_mesh(shape, arena), hull_measure(shape), rng_seeded(seed)};
    Vec3 *sites = ARENA_ARRAY(arena, Vec3, count);
    for (size_t index = 0; index < count; index++)
        sites[index] = next_site(&sampler, sites, index);

    HalfSpace *spaces = ARENA_ARRAY(arena, HalfSpace, shape->face_count + count);
    memcpy(spaces, hull_half_spaces(shape, arena), shape->face_count * sizeof *spaces);
    Hull *cells = ARENA_ARRAY(arena, Hull, count);
    double volume = 0;
    for (size_t cell = 0; cell < count; cell++) {
        size_t space_count = shape->face_count;
        for (size_t other = 0; other < count; other++) {
            if (other != cell)
                spaces[space_count++] = nearer_to(sites[cell], sites[other]);
        }
        if (!convex_intersection(spaces, space_count, sites[cell], arena, &cells[cell]))
            return NULL;
        volume += hull_measure(&cells[cell]).volume;
    }
    return fabs(volume / sampler.measures.volume - 1) <= VOLUME_TOLERANCE ? cells : NULL;
}
