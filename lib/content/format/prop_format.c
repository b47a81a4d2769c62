#include "content/format/notation.h"

enum { POINT_LIMIT = 64, TETRAHEDRON_POINTS = 4 };

#define KILOGRAMS .kind = VALUE_FLOAT, .min = POSITIVE_MIN, .max = 1e5
#define QUANTITY(low, high) .kind = VALUE_FLOAT, .min = (low), .max = (high)
#define POINTS POSITION, .min_count = TETRAHEDRON_POINTS, .max_count = POINT_LIMIT

static const char *const Material_names[] = {"solid", "brittle", "explosive", "ductile", NULL};

static void check_points(Loader *loader, const Vec3 *points, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (isnan(points[i].y))
            loader_error_at(loader, arena_format(&loader->scratch, "points[%zu]", i),
                            "must be [x, y, z]");
    }
}

static const ShapeField cloud_fields[] = {
    FIELD(PointCloud, points, "The shard is their convex hull.", POINTS),
};

static void cloud_check(Loader *loader, void *object)
{
    const PointCloud *cloud = object;
    check_points(loader, cloud->points.items, cloud->points.count);
}

static const Shape cloud_shape = {SHAPE(PointCloud, cloud_fields), .check = cloud_check};

static const ShapeField cylinder_fields[] = {
    FIELD(PropCylinder, radius_m, "About the Y axis.", METRES, POSITIVE),
    FIELD(PropCylinder, height_m, "From end to end.", METRES, POSITIVE),
};

static const Shape cylinder_shape = {SHAPE(PropCylinder, cylinder_fields)};

static const ShapeField outline_fields[] = {
    FIELD(PropOutline, box, "Whole extents.", .kind = VALUE_EXTENTS, OPTIONAL),
    FIELD(PropOutline, cylinder, "An upright one.", PART(cylinder_shape)),
    FIELD(PropOutline, points, "The shape is their convex hull.", POINTS, OPTIONAL),
};

static void outline_check(Loader *loader, void *object)
{
    const PropOutline *outline = object;
    if ((outline->box.x > 0) + (outline->cylinder != NULL) + (outline->points.count > 0) != 1)
        loader_error(loader, "must have just one of box, cylinder and points");
    check_points(loader, outline->points.items, outline->points.count);
}

static const Shape outline_shape = {SHAPE(PropOutline, outline_fields), .is_union = true,
                                    .check = outline_check};

static const ShapeField hold_fields[] = {
    FIELD(HoldSet, skill, "The swing: its box, damage and knock.", REFERENCE(Skill)),
    FIELD(HoldSet, swing_rate, "How fast its timeline runs.", QUANTITY(0.1, 10), DEFAULT(1)),
    FIELD(HoldSet, run_factor, "For the carrier's speed.", QUANTITY(0, 10), DEFAULT(1)),
    FIELD(HoldSet, durability, "Victims that it outlasts (HOLD-3).", INTEGER(0, 1e6)),
};

static const Shape hold_shape = {SHAPE(HoldSet, hold_fields)};

static const ShapeField prop_fields[] = {
    FIELD(PropType, shape, "Convex (PROP-1).", OBJECT(outline_shape)),
    FIELD(PropType, mass, "In kilograms.", KILOGRAMS),
    FIELD(PropType, friction, "Its coefficient.", QUANTITY(0, 10), DEFAULT(0.6)),
    FIELD(PropType, score, "For whoever breaks it (SCORE-1).", INTEGER(0, 1e9), OPTIONAL),
    FIELD(PropType, material, "What strain does to it.", CHOICE(Material_names), DEFAULT("solid")),
    FIELD(PropType, threshold, "The strain that breaks it (FRAC-2).", AMOUNT, POSITIVE, OPTIONAL),
    FIELD(PropType, shard_count, "Voronoi cells that it breaks into (FRAC-3).",
          INTEGER(2, PROP_SHARD_LIMIT), OPTIONAL),
    NAMED_FIELD(PropType, own_shards, "shards", "Its own, in place of shard_count.",
                OBJECT(cloud_shape), LIST_OF_ANY(PROP_SHARD_LIMIT)),
    FIELD(PropType, hold, "Lets it be swung (HOLD-2).", PART(hold_shape)),
};

static void prop_check(Loader *loader, void *object)
{
    const PropType *prop = object;
    bool breaks = prop->material == MATERIAL_BRITTLE || prop->material == MATERIAL_EXPLOSIVE;
    int shard_sources = (prop->shard_count > 0) + (prop->own_shards.count > 0);
    if (breaks != (prop->threshold > 0))
        loader_error_at(loader, "threshold", "is %s for a %s prop", breaks ? "needed" : "not",
                        Material_names[prop->material]);
    if (shard_sources > 1)
        loader_error(loader, "must not have both shard_count and shards");
    if (breaks && shard_sources == 0)
        loader_error(loader, "needs shard_count or shards, as it can break");
}

const Shape prop_shape = {ROW_SHAPE(PropType, prop_fields), .check = prop_check};

#define RULE(member, help_text, ...) FIELD(PhysicsRules, member, help_text, __VA_ARGS__)

static const ShapeField physics_fields[] = {
    RULE(actor_mass, "What an actor weighs in a collision (PROP-2).", KILOGRAMS),
    RULE(push_mass, "Actors push props up to this, and heavier ones block them.", KILOGRAMS),
    RULE(carry_mass, "The heaviest prop that can be taken (PROP-3).", KILOGRAMS),
    RULE(reach_m, "For taking a prop (HOLD-1).", METRES),
    RULE(handle_s, "How long a take or a drop lasts.", SECONDS),
    RULE(handle_apply_s, "When in that it takes effect.", SECONDS),
    RULE(return_broken_s, "Until a destroyed prop returns (PROP-5).", SECONDS),
    RULE(return_moved_s, "Until a moved or dented one does.", SECONDS),
    RULE(throw_speed, "Of a light prop (THROW-1).", SPEED),
    RULE(throw_full_speed_mass, "Heavier props leave more slowly.", KILOGRAMS),
    RULE(throw_level_dot, "Facing times aim, below which a throw is low (THROW-2).",
         QUANTITY(-1, 1)),
    RULE(throw_low_scatter, "The scatter factor of a low throw.", QUANTITY(0, 1)),
    RULE(throw_hurt_speed, "A thrown prop hurts above this (THROW-3).", SPEED),
    RULE(throw_damage_factor, "Damage for each kilogram and metre a second.", QUANTITY(0, 1e6)),
    RULE(throw_damage_limit, "The most damage.", QUANTITY(0, 1e9)),
    RULE(strain_per_speed, "For each metre a second of a collision (FRAC-1).", AMOUNT, POSITIVE),
    RULE(strain_per_damage, "For each point of an attack's damage.", AMOUNT),
    RULE(blast_strain, "At the centre of a blast.", AMOUNT),
    RULE(shard_burst_speed, "Of shards, away from the hit point (FRAC-4).", SPEED),
    RULE(shard_hit_speed, "Of shards, along the hit.", SPEED),
    RULE(shard_lifetime_s, "How long a shard stays (FRAC-5); 0 for ever.", SECONDS),
    RULE(shard_limit, "In a zone. Beyond it the oldest go.", INTEGER(1, SHARD_LIMIT)),
    RULE(blast_radius_m, "How far a blast reaches (BLAST-1).", METRES, POSITIVE),
    RULE(blast_speed, "What a light body at its centre gains (BLAST-2).", SPEED),
    RULE(blast_full_speed_mass, "Heavier bodies gain less.", KILOGRAMS),
    RULE(blast_damage, "At its centre (BLAST-3).", QUANTITY(0, 1e9)),
    RULE(dent_edge_m, "The longest edge in a ductile prop's mesh (DENT-1).", QUANTITY(0.05, 10)),
    RULE(dent_least_impulse, "Less leaves no dent, in newton seconds.", QUANTITY(0, 1e9)),
    RULE(dent_depth_per_impulse, "Metres for each newton second.", QUANTITY(0, 1)),
    RULE(dent_depth_limit_m, "The deepest single dent.", QUANTITY(0, 0.5)),
    RULE(dent_radius_m, "Vertices this near to the hit move (DENT-2).", METRES, POSITIVE),
    RULE(dent_limit_share, "The furthest they go, as a share of the smallest half-extent.",
         QUANTITY(0, 0.9)),
    RULE(credit_s, "A break pays whoever set it going within this (SCORE-1).", SECONDS),
};

static void physics_check(Loader *loader, void *object)
{
    const PhysicsRules *rules = object;
    if (rules->handle_apply_s > rules->handle_s)
        loader_error_at(loader, "handle_apply_s", "must not be above handle_s");
}

const Shape physics_rules_shape = {SHAPE(PhysicsRules, physics_fields), .check = physics_check};

static const ShapeField score_fields[] = {
    FIELD(ScoreRules, counter_s_per_point, "How long the counter takes (SCORE-2).", SECONDS),
    FIELD(ScoreRules, counter_min_s, "The shortest that it takes.", SECONDS, POSITIVE),
    FIELD(ScoreRules, counter_max_s, "The longest.", SECONDS, POSITIVE),
    FIELD(ScoreRules, streak_breaks, "Breaks that make a streak (SCORE-3).", INTEGER(1, 1e6)),
    FIELD(ScoreRules, streak_gap_s, "The longest wait between two of them.", SECONDS),
};

static void score_check(Loader *loader, void *object)
{
    const ScoreRules *rules = object;
    CHECK_NOT_BELOW(loader, rules, counter_max_s, counter_min_s);
}

const Shape score_rules_shape = {SHAPE(ScoreRules, score_fields), .check = score_check};
