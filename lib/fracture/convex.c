#include "fracture/convex.h"

#include <libqhull_r/qhull_ra.h>

enum { AXES = 3, SIMPLEX_VERTICES = 4 };

/* As a share of the points' spread: faces this close to one plane are merged. It is well above the
 * rounding of a float, so that every face has a normal that can be trusted. */
static const double FLATNESS = 2e-5;

/* Makes something of the hull that qhull has just built. */
typedef bool HullReader(qhT *qh, Arena *arena, void *result);

static bool run_qhull(const Vec3 *points, size_t count, const char *options, Arena *arena,
                      HullReader *read, void *result)
{
    coordT *coordinates = ARENA_ARRAY(arena, coordT, AXES * count);
    for (size_t index = 0; index < count; index++) {
        if (!vec3_is_finite(points[index]))
            return false;
        coordinates[AXES * index] = points[index].x;
        coordinates[AXES * index + 1] = points[index].y;
        coordinates[AXES * index + 2] = points[index].z;
    }
    /* qhull explains a flat input at length, and to stderr unless it is given a stream. */
    FILE *unread = count >= SIMPLEX_VERTICES ? fopen("/dev/null", "we") : NULL;
    if (!unread)
        return false;
    qhT qh;
    qh_zero(&qh, unread);
    char *command = arena_format(arena, "qhull Pp %s", options);
    bool made = qh_new_qhull(&qh, AXES, (int)count, coordinates, False, command, NULL, unread) == 0;
    made = made && read(&qh, arena, result);
    int leaked_blocks = 0;
    int leaked_bytes = 0;
    qh_freeqhull(&qh, !qh_ALL);
    qh_memfreeshort(&qh, &leaked_blocks, &leaked_bytes);
    fclose(unread);
    return made;
}

static Vec3 vec3_of(const coordT *coordinates)
{
    return (Vec3){(float)coordinates[0], (float)coordinates[1], (float)coordinates[2]};
}

/* qhull lists a facet's vertices clockwise from outside, or the other way, by its own setting. */
static uint16_t read_face(qhT *qh, facetT *facet, const uint16_t *index_of_point, uint16_t *corners)
{
    setT *ring = qh_facet3vertex(qh, facet);
    int size = qh_setsize(qh, ring);
    for (int corner = 0; corner < size; corner++) {
        const vertexT *vertex = SETelem_(ring, qh_ORIENTclock ? corner : size - 1 - corner);
        corners[corner] = index_of_point[qh_pointid(qh, vertex->point)];
    }
    qh_settempfree(qh, &ring);
    return (uint16_t)size;
}

static bool read_hull(qhT *qh, Arena *arena, void *result)
{
    if (qh->num_vertices > HULL_VERTEX_LIMIT)
        return false;
    size_t edge_count = (size_t)qh->num_vertices + (size_t)qh->num_facets - 2;
    Vec3 *vertices = ARENA_ARRAY(arena, Vec3, (size_t)qh->num_vertices);
    uint16_t *index_of_point = ARENA_ARRAY(arena, uint16_t, (size_t)qh->num_points);
    uint16_t *corners = ARENA_ARRAY(arena, uint16_t, 2 * edge_count);
    uint16_t *face_sizes = ARENA_ARRAY(arena, uint16_t, (size_t)qh->num_facets);
    Hull *hull = result;
    *hull = (Hull){.vertices = vertices, .corners = corners, .face_sizes = face_sizes};

    vertexT *vertex = NULL;
    FORALLvertices
    {
        index_of_point[qh_pointid(qh, vertex->point)] = (uint16_t)hull->vertex_count;
        vertices[hull->vertex_count++] = vec3_of(vertex->point);
    }
    size_t corner_count = 0;
    facetT *facet = NULL;
    FORALLfacets
    {
        if (corner_count + (size_t)qh_setsize(qh, facet->vertices) > 2 * edge_count)
            return false;
        face_sizes[hull->face_count] = read_face(qh, facet, index_of_point, corners + corner_count);
        corner_count += face_sizes[hull->face_count++];
    }
    return hull_measure(hull).volume > 0;
}

static const char *merging(const Vec3 *points, size_t count, Arena *arena)
{
    float spread = 0;
    for (size_t index = 1; index < count; index++)
        spread = fmaxf(spread, vec3_distance(points[0], points[index]));
    return arena_format(arena, "C-%g", FLATNESS * spread);
}

bool convex_hull(const Vec3 *points, size_t count, Arena *arena, Hull *hull)
{
    return run_qhull(points, count, merging(points, count, arena), arena, read_hull, hull);
}

bool convex_hull_simplified(const Vec3 *points, size_t count, size_t vertex_limit, Arena *arena,
                            Hull *hull)
{
    ASSERT(vertex_limit > SIMPLEX_VERTICES);
    /* Q9 adds the furthest point first, and TAn stops after n have been added to the simplex. */
    const char *options = arena_format(arena, "%s Q9 TA%zu", merging(points, count, arena),
                                       vertex_limit - SIMPLEX_VERTICES);
    return run_qhull(points, count, options, arena, read_hull, hull);
}

typedef struct {
    Vec3 inside;
    Vec3 *corners;
    size_t count;
} Intersection;

static bool read_intersection(qhT *qh, Arena *arena, void *result)
{
    Intersection *intersection = result;
    intersection->corners = ARENA_ARRAY(arena, Vec3, (size_t)qh->num_facets);
    facetT *facet = NULL;
    FORALLfacets
    {
        if (facet->offset >= 0)
            return false;
        intersection->corners[intersection->count++] =
            vec3_advance(intersection->inside, vec3_of(facet->normal), (float)(-1 / facet->offset));
    }
    return true;
}

/* By duality about `inside`: each plane is a point, and each face of their hull is a corner. */
bool convex_intersection(const HalfSpace *spaces, size_t count, Vec3 inside, Arena *arena,
                         Hull *hull)
{
    Vec3 *duals = ARENA_ARRAY(arena, Vec3, count);
    for (size_t index = 0; index < count; index++) {
        float depth = half_spaces_depth(&spaces[index], 1, inside);
        if (depth <= 0)
            return false;
        duals[index] = vec3_scale(spaces[index].normal, 1 / depth);
    }
    Intersection intersection = {.inside = inside};
    return run_qhull(duals, count, "", arena, read_intersection, &intersection) &&
           convex_hull(intersection.corners, intersection.count, arena, hull);
}
