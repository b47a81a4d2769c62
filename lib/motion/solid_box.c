#include "motion/box_queries.h"
#include "motion/triangle_tree.h"

static const Vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static Vec3 turn_into_box(const TurnedBox *box, Vec3 vector)
{
    return (Vec3){
        vector.x * box->yaw_cosine - vector.z * box->yaw_sine,
        vector.y,
        vector.x * box->yaw_sine + vector.z * box->yaw_cosine,
    };
}

static Vec3 turn_out_of_box(const TurnedBox *box, Vec3 vector)
{
    return (Vec3){
        vector.x * box->yaw_cosine + vector.z * box->yaw_sine,
        vector.y,
        vector.z * box->yaw_cosine - vector.x * box->yaw_sine,
    };
}

static Vec3 point_in_box(const TurnedBox *box, Vec3 point)
{
    return turn_into_box(box, vec3_subtract(point, box->centre));
}

/* From the nearest point of the box's footprint: zero inside it. */
static Vec3 offset_from_footprint(const TurnedBox *box, Vec3 local)
{
    return (Vec3){
        .x = copysignf(fmaxf(fabsf(local.x) - box->half_size.x, 0), local.x),
        .z = copysignf(fmaxf(fabsf(local.z) - box->half_size.z, 0), local.z),
    };
}

static bool box_span(const Solid *solid, Vec3 centre, float radius, SolidSpan *span)
{
    Vec3 offset = offset_from_footprint(&solid->box, point_in_box(&solid->box, centre));
    *span = (SolidSpan){solid->bounds.low.y, {solid->bounds.high.y, {0, 1, 0}}};
    return vec3_dot(offset, offset) <= radius * radius;
}

static Vec3 box_way_out(const Solid *solid, const Cylinder *cylinder)
{
    const TurnedBox *box = &solid->box;
    Vec3 local = point_in_box(box, cylinder->feet);
    Vec3 offset = offset_from_footprint(box, local);
    float gap = vec3_length(offset);
    float clearance = cylinder->radius + SOLID_SKIN_M;
    if (gap > SOLID_SKIN_M)
        return turn_out_of_box(box, vec3_scale(offset, (clearance - gap) / gap));

    float depth_x = box->half_size.x - fabsf(local.x) + clearance;
    float depth_z = box->half_size.z - fabsf(local.z) + clearance;
    if (depth_x < depth_z)
        return turn_out_of_box(box, (Vec3){.x = copysignf(depth_x, local.x)});
    return turn_out_of_box(box, (Vec3){.z = copysignf(depth_z, local.z)});
}

static bool box_cast_ray(const Solid *solid, Ray ray, float range, RayHit *hit)
{
    const TurnedBox *box = &solid->box;
    Vec3 origin = point_in_box(box, ray.origin);
    Vec3 direction = turn_into_box(box, ray.direction);

    Stretch inside = {0, range};
    Vec3 normal = vec3_scale(direction, -1);
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        float half = vec3_dot(box->half_size, AXES[i]);
        float heading = vec3_dot(direction, AXES[i]);
        Stretch clipped = stretch_clip(inside, vec3_dot(origin, AXES[i]), heading, -half, half);
        if (clipped.enter > inside.enter)
            normal = vec3_scale(AXES[i], heading > 0 ? -1 : 1);
        inside = clipped;
    }
    if (inside.enter > inside.leave)
        return false;
    hit->distance = inside.enter;
    hit->position = vec3_advance(ray.origin, ray.direction, inside.enter);
    hit->normal = turn_out_of_box(box, normal);
    return true;
}

Solid solid_from_box(const SolidBox *box)
{
    static const SolidKind kind = {box_span, box_way_out, box_cast_ray};
    float sine = sinf(box->yaw);
    float cosine = cosf(box->yaw);
    Vec3 half_size = vec3_scale(box->size, 0.5F);
    Vec3 centre = vec3_add(box->position, (Vec3){.y = half_size.y});
    Vec3 reach = {
        fabsf(cosine) * half_size.x + fabsf(sine) * half_size.z,
        half_size.y,
        fabsf(sine) * half_size.x + fabsf(cosine) * half_size.z,
    };
    return (Solid){
        .kind = &kind,
        .id = box->id,
        .bounds = {vec3_subtract(centre, reach), vec3_add(centre, reach)},
        .box = {centre, half_size, box->yaw, sine, cosine},
    };
}

Vec3 box_nearest(const Solid *box, Vec3 point)
{
    Vec3 offset = offset_from_footprint(&box->box, point_in_box(&box->box, point));
    Vec3 nearest = vec3_subtract(point, turn_out_of_box(&box->box, offset));
    nearest.y = clamp_float(point.y, box->bounds.low.y, box->bounds.high.y);
    return nearest;
}

float box_gap_to_point(const Solid *box, Vec3 point)
{
    return vec3_length(offset_from_footprint(&box->box, point_in_box(&box->box, point)));
}

/* Going round. They are level with its centre. */
static void box_corners(const Solid *box, Vec3 corners[4])
{
    Vec3 half = box->box.half_size;
    for (size_t i = 0; i < 4; i++) {
        Vec3 local = {i < 2 ? half.x : -half.x, 0, i == 0 || i == 3 ? half.z : -half.z};
        corners[i] = vec3_add(box->box.centre, turn_out_of_box(&box->box, local));
    }
}

/* Whether all of the other's footprint lies beyond one of the box's four sides. */
static bool a_side_separates(const TurnedBox *box, const TurnedBox *other)
{
    Vec3 centre = point_in_box(box, other->centre);
    Vec3 across = turn_into_box(box, turn_out_of_box(other, (Vec3){.x = other->half_size.x}));
    Vec3 along = turn_into_box(box, turn_out_of_box(other, (Vec3){.z = other->half_size.z}));
    return fabsf(centre.x) >= box->half_size.x + fabsf(across.x) + fabsf(along.x) ||
           fabsf(centre.z) >= box->half_size.z + fabsf(across.z) + fabsf(along.z);
}

static bool footprints_overlap(const Solid *box, const Solid *other)
{
    return !a_side_separates(&box->box, &other->box) && !a_side_separates(&other->box, &box->box);
}

static float gap_to_corners(const Solid *box, const Solid *cornered)
{
    Vec3 corners[4];
    box_corners(cornered, corners);
    float gap = INFINITY;
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        gap = fminf(gap, box_gap_to_point(box, corners[i]));
    return gap;
}

float box_gap_to_box(const Solid *box, const Solid *other)
{
    return footprints_overlap(box, other)
               ? 0
               : fminf(gap_to_corners(box, other), gap_to_corners(other, box));
}

static bool heights_overlap(const Solid *box, float low, float high)
{
    return low < box->bounds.high.y && high > box->bounds.low.y;
}

bool box_overlaps_box(const Solid *box, const Solid *other)
{
    return heights_overlap(box, other->bounds.low.y, other->bounds.high.y) &&
           footprints_overlap(box, other);
}

bool box_overlaps_cylinder(const Solid *box, Cylinder cylinder)
{
    return heights_overlap(box, cylinder.feet.y, cylinder.feet.y + cylinder.height) &&
           box_gap_to_point(box, cylinder.feet) < cylinder.radius;
}

typedef struct {
    const TurnedBox *box;
    bool overlaps;
} TriangleTest;

/* The corners are in the box's frame. */
static bool axis_separates(Vec3 axis, Vec3 half_size, const Vec3 corners[3])
{
    float reach = vec3_dot((Vec3){fabsf(axis.x), fabsf(axis.y), fabsf(axis.z)}, half_size);
    int above = 0;
    int below = 0;
    for (size_t i = 0; i < 3; i++) {
        above += vec3_dot(axis, corners[i]) > reach;
        below += vec3_dot(axis, corners[i]) < -reach;
    }
    return above == 3 || below == 3;
}

static void test_triangle(const MapTriangle *triangle, void *context)
{
    TriangleTest *test = context;
    Vec3 half_size = test->box->half_size;
    Vec3 corners[3];
    for (size_t i = 0; i < 3; i++)
        corners[i] = point_in_box(test->box, triangle->corners[i]);
    Vec3 normal = turn_into_box(test->box, map_triangle_normal(triangle));
    bool is_apart = axis_separates(normal, half_size, corners);
    for (size_t i = 0; !is_apart && i < 3; i++) {
        is_apart = axis_separates(AXES[i], half_size, corners);
        for (size_t from = 0; from < 3; from++) {
            Vec3 edge = vec3_subtract(corners[(from + 1) % 3], corners[from]);
            is_apart |= axis_separates(vec3_cross(AXES[i], edge), half_size, corners);
        }
    }
    test->overlaps |= !is_apart;
}

bool box_overlaps_meshes(const Solid *box, const TriangleTree *tree)
{
    TriangleTest test = {&box->box, false};
    triangle_tree_visit_box(tree, box->bounds.low, box->bounds.high, test_triangle, &test);
    return test.overlaps;
}
