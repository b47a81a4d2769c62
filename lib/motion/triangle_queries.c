#include "motion/triangle_queries.h"

enum { CLIPPED_CORNER_LIMIT = 8 };

static const Vec3 UP = {0, 1, 0};

/* A face whose normal rises less than this is a wall: only its edges can be stood on. */
static const float WALL_RISE = 0.001F;

/* A triangle is widened by this share for rays, so that none slips between two of them. */
static const float SEAM_SHARE = 1e-4F;

typedef struct {
    Vec3 corners[CLIPPED_CORNER_LIMIT];
    size_t count;
} Outline;

/* X and Z are taken from `centre`, which keeps their precision at the edge of a large map. */
static Outline outline_about(const MapTriangle *triangle, Vec3 centre)
{
    Outline outline = {.count = 3};
    for (size_t i = 0; i < outline.count; i++)
        outline.corners[i] = vec3_subtract(triangle->corners[i], vec3_horizontal(centre));
    return outline;
}

/* Seen from above, and edges included. */
static bool outline_covers(const Outline *outline, Vec3 point)
{
    bool left = false;
    bool right = false;
    for (size_t i = 0; i < outline->count; i++) {
        Vec3 from = vec3_subtract(outline->corners[i], point);
        Vec3 to = vec3_subtract(outline->corners[(i + 1) % outline->count], point);
        float side = vec3_cross(from, to).y;
        left |= side > 0;
        right |= side < 0;
    }
    return left != right;
}

static void span_include(SolidSpan *span, float height, Vec3 normal)
{
    span->bottom = fminf(span->bottom, height);
    if (height > span->top.height)
        span->top = (Ground){height, normal};
}

/* The edge's corner, and where the edge crosses the disc's rim. A disc that rests on an edge has
 * that edge's slope under it, so the lip of a stair is level ground. */
static void span_edge(SolidSpan *span, Vec3 from, Vec3 to, float radius)
{
    Vec3 start = vec3_horizontal(from);
    if (vec3_dot(start, start) <= radius * radius)
        span_include(span, from.y, UP);
    Vec3 edge = vec3_subtract(to, from);
    Vec3 run = vec3_horizontal(edge);
    float square = vec3_dot(run, run);
    if (square == 0)
        return;
    float middle = -vec3_dot(start, run) / square;
    Vec3 nearest = vec3_advance(start, run, middle);
    float slack = radius * radius - vec3_dot(nearest, nearest);
    if (slack < 0)
        return;
    Vec3 normal = vec3_normalise(vec3_advance(UP, run, -edge.y / square));
    float half = sqrtf(slack / square);
    const float shares[] = {middle - half, middle + half};
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        if (shares[i] >= 0 && shares[i] <= 1)
            span_include(span, from.y + edge.y * shares[i], normal);
    }
}

/* The points of the rim that are furthest uphill and downhill, where they are on the face. */
static void span_face(SolidSpan *span, const Outline *outline, Vec3 normal, float radius)
{
    Vec3 downhill = vec3_scale(vec3_normalise(vec3_horizontal(normal)), radius);
    const Vec3 points[] = {vec3_scale(downhill, -1), downhill};
    Vec3 corner = outline->corners[0];
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        Vec3 offset = vec3_horizontal(vec3_subtract(points[i], corner));
        if (outline_covers(outline, points[i]))
            span_include(span, corner.y - vec3_dot(offset, normal) / normal.y, normal);
    }
}

bool triangle_span(const MapTriangle *triangle, Vec3 centre, float radius, SolidSpan *span)
{
    Outline outline = outline_about(triangle, centre);
    *span = (SolidSpan){INFINITY, {-INFINITY, UP}};
    Vec3 normal = map_triangle_normal(triangle);
    if (fabsf(normal.y) > WALL_RISE)
        span_face(span, &outline, vec3_scale(normal, copysignf(1, normal.y)), radius);
    for (size_t i = 0; i < outline.count; i++)
        span_edge(span, outline.corners[i], outline.corners[(i + 1) % outline.count], radius);
    return span->bottom <= span->top.height;
}

/* The part above `height` for a `side` of 1, or below it for -1. */
static Outline outline_clip(const Outline *whole, float height, float side)
{
    Outline part = {.count = 0};
    for (size_t i = 0; i < whole->count; i++) {
        Vec3 from = whole->corners[i];
        Vec3 to = whole->corners[(i + 1) % whole->count];
        bool is_kept = (from.y - height) * side >= 0;
        if (is_kept)
            part.corners[part.count++] = from;
        if (is_kept != ((to.y - height) * side >= 0))
            part.corners[part.count++] = vec3_lerp(from, to, (height - from.y) / (to.y - from.y));
    }
    return part;
}

static Vec3 nearest_to_axis(Vec3 from, Vec3 to)
{
    Vec3 start = vec3_horizontal(from);
    Vec3 run = vec3_horizontal(vec3_subtract(to, from));
    float square = vec3_dot(run, run);
    float share = square > 0 ? -vec3_dot(start, run) / square : 0;
    return vec3_advance(start, run, clamp_float(share, 0, 1));
}

Vec3 triangle_way_out(const MapTriangle *triangle, const Cylinder *cylinder)
{
    Outline outline = outline_about(triangle, cylinder->feet);
    outline = outline_clip(&outline, cylinder->feet.y, 1);
    outline = outline_clip(&outline, cylinder->feet.y + cylinder->height, -1);
    if (outline.count == 0 || outline_covers(&outline, (Vec3){0}))
        return (Vec3){0};
    Vec3 nearest = vec3_horizontal(outline.corners[0]);
    for (size_t i = 0; i < outline.count; i++) {
        Vec3 point = nearest_to_axis(outline.corners[i], outline.corners[(i + 1) % outline.count]);
        nearest = vec3_dot(point, point) < vec3_dot(nearest, nearest) ? point : nearest;
    }
    float depth = cylinder->radius + SOLID_SKIN_M - vec3_length(nearest);
    return vec3_scale(vec3_normalise(nearest), -depth);
}

bool triangle_cast_ray(const MapTriangle *triangle, Ray ray, RayHit *hit)
{
    Vec3 first = vec3_subtract(triangle->corners[1], triangle->corners[0]);
    Vec3 second = vec3_subtract(triangle->corners[2], triangle->corners[0]);
    Vec3 area = vec3_cross(first, second);
    float facing = -vec3_dot(ray.direction, area);
    if (facing == 0)
        return false;
    Vec3 offset = vec3_subtract(ray.origin, triangle->corners[0]);
    Vec3 swept = vec3_cross(offset, ray.direction);
    float along_first = vec3_dot(second, swept) / facing;
    float along_second = -vec3_dot(first, swept) / facing;
    float distance = vec3_dot(offset, area) / facing;
    bool meets = along_first >= -SEAM_SHARE && along_second >= -SEAM_SHARE &&
                 along_first + along_second <= 1 + SEAM_SHARE && distance >= 0 &&
                 distance <= hit->distance;
    if (meets)
        *hit = (RayHit){distance, vec3_advance(ray.origin, ray.direction, distance),
                        vec3_scale(map_triangle_normal(triangle), copysignf(1, facing)), 0};
    return meets;
}
