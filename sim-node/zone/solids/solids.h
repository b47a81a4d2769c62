/* The solids that come and go while a zone runs. One blocks movement, bodies, rays and sight from
 * the moment that it is added. Near the end of that tick ZONE_SOLIDS_CHANGED is published, and the
 * clients near it are told. Solids are not saved: whatever added one adds it again after a load. */
#pragma once

#include "sim-node/zone/core/types.h"

/* An upright box: the middle of its underside, its whole extents, and a turn of up to a full one
 * either way. Gives its id, or 0 past SOLID_LIMIT or if it has no volume or is not finite. */
uint32_t solid_add(Zone *zone, Vec3 position, Vec3 size, float yaw);

/* SOLID-1: a cylinder that stops nothing but characters. */
uint32_t solid_add_body(Zone *zone, Vec3 feet, BodySize body);

/* For a piece, whose solids come and go by themselves and are never sent as solids. `outline` holds
 * them all, and has the id of the first. */
void solids_note_change(Zone *zone, const SolidBox *outline);

/* An id that the zone lacks, such as 0, is ignored. */
void solid_remove(Zone *zone, uint32_t id);
