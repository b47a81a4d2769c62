/* PROP-1: things that are carried, thrown, broken and dented. */
#pragma once

#include "content/row.h"
#include "core/hull.h"

enum {
    SHARD_LIMIT = 2048,    /* in a zone */
    PROP_SHARD_LIMIT = 64, /* of one prop */
};

typedef enum {
    MATERIAL_SOLID,
    MATERIAL_BRITTLE,
    MATERIAL_EXPLOSIVE,
    MATERIAL_DUCTILE,
    MATERIAL_COUNT,
} Material;

typedef struct {
    CONTENT_LIST(Vec3) points;
} PointCloud;

typedef struct {
    float radius_m;
    float height_m;
} PropCylinder;

/* As the pack gives it: one of the three is set. */
typedef struct {
    Vec3 box;
    const PropCylinder *cylinder;
    CONTENT_LIST(Vec3) points;
} PropOutline;

/* HOLD-2: how a prop is swung as a weapon. */
typedef struct {
    const Skill *skill; /* its box, damage and knock */
    float swing_rate;
    float run_factor;
    int durability;
} HoldSet;

/* FRAC-3: a type always breaks into the same convex pieces. */
typedef struct {
    Hull hull;   /* about its own centre of mass */
    Vec3 centre; /* where that is in the prop */
    float mass;
} PropShard;

struct PropType {
    CONTENT_ROW;
    PropOutline shape;
    float mass;
    float friction;
    int score;
    Material material;
    double threshold;
    int shard_count;                     /* to be cut; 0 if it lists its own, or has none */
    CONTENT_LIST(PointCloud) own_shards; /* in the frame of `shape` */
    const HoldSet *hold;                 /* or NULL */

    /* Worked out by the server as it loads the pack, and part of the client view. */
    Hull hull;     /* about its centre of mass */
    BodySize body; /* around it, upright */
    CONTENT_LIST(PropShard) shards;
};

/* The zone's rigid bodies. Masses are kilograms. */
typedef struct {
    float actor_mass;
    float push_mass;
    float carry_mass; /* PROP-3: the most that can be carried */
    float reach_m;
    double handle_s;
    double handle_apply_s;
    double return_broken_s;
    double return_moved_s;
    float throw_speed;
    float throw_full_speed_mass;
    float throw_level_dot; /* THROW-2: a steeper throw scatters shards less */
    float throw_low_scatter;
    float throw_hurt_speed;
    float throw_damage_factor;
    float throw_damage_limit;
    double strain_per_speed;
    double strain_per_damage;
    double blast_strain;
    float shard_burst_speed;
    float shard_hit_speed;
    double shard_lifetime_s; /* FRAC-5; 0 for ever */
    int shard_limit;
    float blast_radius_m;
    float blast_speed;
    float blast_full_speed_mass;
    float blast_damage;
    float dent_edge_m;
    float dent_least_impulse;
    float dent_depth_per_impulse;
    float dent_depth_limit_m;
    float dent_radius_m;
    float dent_limit_share;
    double credit_s; /* SCORE-1: whoever set a prop going gets its score for this long */
} PhysicsRules;

typedef struct {
    double counter_s_per_point;
    double counter_min_s;
    double counter_max_s;
    int streak_breaks;
    double streak_gap_s;
} ScoreRules;
