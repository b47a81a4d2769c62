/* The formulas of throwing, strain, blasts and dents. Pure. */
#pragma once

#include "content/game_rules.h"
#include "core/vec3.h"

/* THROW-1, before the thrower's own velocity is added. */
float throw_speed(const PhysicsRules *rules, float mass);

/* THROW-2. Both are unit vectors. */
float throw_scatter(const PhysicsRules *rules, Vec3 facing, Vec3 aim);

/* THROW-3: the roll that goes into DMG-1, or 0 for a contact that is too slow. */
double throw_damage(const PhysicsRules *rules, float mass, float speed);

/* FRAC-1. The ground's mass is INFINITY. */
double strain_of_collision(const PhysicsRules *rules, float mass, float other_mass, float speed);

/* FRAC-4: what a shard gains over the velocity that the prop had at its place. */
Vec3 shard_kick(const PhysicsRules *rules, Vec3 from_hit_point, Vec3 hit_direction, float scatter);

/* BLAST-1: 0 at the radius and beyond. */
float blast_falloff(const PhysicsRules *rules, float distance);

/* BLAST-2: the push outward, which is less for a heavy body. */
float blast_speed(const PhysicsRules *rules, float mass, float falloff);

/* DENT-1: 0 for a blow that leaves no mark. */
float dent_depth(const PhysicsRules *rules, float mass, double strain);
