#include "rules/destruction.h"

float throw_speed(const PhysicsRules *rules, float mass)
{
    return rules->throw_speed * fminf(1, sqrtf(rules->throw_full_speed_mass / mass));
}

float throw_scatter(const PhysicsRules *rules, Vec3 facing, Vec3 aim)
{
    return vec3_dot(facing, aim) >= rules->throw_level_dot ? 1 : rules->throw_low_scatter;
}

double throw_damage(const PhysicsRules *rules, float mass, float speed)
{
    if (speed <= rules->throw_hurt_speed)
        return 0;
    return fmin(rules->throw_damage_limit, (double)rules->throw_damage_factor * mass * speed);
}

double strain_of_collision(const PhysicsRules *rules, float mass, float other_mass, float speed)
{
    return rules->strain_per_speed * speed / (1 + (double)mass / other_mass);
}

Vec3 shard_kick(const PhysicsRules *rules, Vec3 from_hit_point, Vec3 hit_direction, float scatter)
{
    Vec3 burst = vec3_scale(vec3_normalise(from_hit_point), rules->shard_burst_speed);
    return vec3_advance(burst, hit_direction, rules->shard_hit_speed * scatter);
}

float blast_falloff(const PhysicsRules *rules, float distance)
{
    return fmaxf(1 - distance / rules->blast_radius_m, 0);
}

float blast_speed(const PhysicsRules *rules, float mass, float falloff)
{
    return rules->blast_speed * falloff * fminf(1, rules->blast_full_speed_mass / mass);
}

float dent_depth(const PhysicsRules *rules, float mass, double strain)
{
    double impulse = mass * strain / rules->strain_per_speed;
    if (impulse < rules->dent_least_impulse)
        return 0;
    return (float)fmin(rules->dent_depth_limit_m, rules->dent_depth_per_impulse * impulse);
}
