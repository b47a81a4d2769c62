/* FRAC-1, FRAC-2: what a blow does to a prop, by its material. */
#pragma once

#include "sim-node/zone/props/prop.h"

typedef struct {
    double strain;
    Vec3 point;
    Vec3 direction; /* a unit vector, into the prop */
    float scatter;  /* THROW-2 */
    bool is_blast;
    float recoil; /* the speed along `direction` that a collision has yet to give the prop */
} Blow;

/* For a loose prop. */
void strain_apply(Zone *zone, Prop *prop, const Blow *blow);

/* Replaces a loose prop with its shards, if it has any, and pays for it. */
void strain_break(Zone *zone, Prop *prop, const Blow *blow);
