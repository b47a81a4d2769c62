/* Something that a skill has sent flying: a creature's projectile, or a capture sphere. */
#pragma once

#include "rules/sphere_flight.h"
#include "sim-node/zone/core/entity.h"

/* Begins the struct of each class that flies. */
typedef struct {
    Entity entity;
    SphereFlight path;
    Tick ticks_flown;
} Flyer;

typedef bool FlightFilter(const Zone *zone, const Flyer *flyer, const Entity *target);

typedef struct {
    bool ended;
    Entity *touched; /* what ended it, if not the map or its range */
} FlightStep;

typedef struct {
    const Skill *skill; /* one with a projectile */
    float yaw;
    float pitch;
} Shot;

/* From the caster's chest along the shot, or its cast's aim. NULL at the class's cap. */
void *flight_launch_shot(Zone *zone, const EntityClass *class, const Actor *caster, Shot shot);
void *flight_launch(Zone *zone, const EntityClass *class, const Actor *caster);

/* Flies one tick, or as far as the first body of these kinds that `stops_at` accepts. */
FlightStep flight_advance(Zone *zone, Flyer *flyer, KindSet kinds, FlightFilter *stops_at);
