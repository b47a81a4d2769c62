/* How a creature gets somewhere. A mind says where and how fast, and learns only whether it is
 * still on its way. The way leads round whatever is static in the map. */
#pragma once

#include "sim-node/navigation/mesh.h"
#include "sim-node/zone/core/types.h"

typedef struct {
    bool active;
    Vec3 goal;
    float speed;
    Tick ticks_stuck;

    Way way;
    size_t next_corner;
    bool planned;
    Vec3 planned_goal;
    Tick planned_at;
} Route;

/* May be called again on the way, for a goal that moves. */
void route_go_to(Route *route, Vec3 goal, float speed);
void route_stop(Route *route);

/* False once it has arrived, or has found no way on. */
bool route_is_under_way(const Route *route);

/* Moves the actor for one tick, along the route if it has one. */
void route_follow(const Zone *zone, Route *route, Actor *actor);

/* The bytes of navigation mesh that the zone holds. */
size_t routes_mesh_size(const Zone *zone);
