/* PROP-3, HOLD-1, HOLD-2: what a player carries. */
#pragma once

#include "sim-node/zone/props/prop.h"

typedef struct {
    Prop *prop;    /* carried, or NULL */
    Prop *wanted;  /* by the take that is under way */
    Ticket ticket; /* of that take, or of a drop */
    bool has_applied;
    Refusal outcome;
    uint64_t swing_serial;  /* the last cast that wore the prop, */
    size_t victims_counted; /* and for how many of its victims */
} Hands;

/* Leaves the hands empty, and the prop loose with this motion. */
void hands_release(Zone *zone, Player *player, BodyMotion motion);

/* What the carried prop multiplies the run speed by. */
float hands_run_factor(const Hands *hands);

/* What an attack with the carried prop casts. NULL if it cannot be swung. */
const Skill *hands_swing(const Zone *zone, const Hands *hands);
