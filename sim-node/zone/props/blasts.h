/* BLAST-1 to BLAST-3 */
#pragma once

#include "sim-node/zone/props/credit.h"

/* It goes off at the end of this tick's combat, or that of `delay` ticks later. */
void blast_prime(Zone *zone, Vec3 centre, const Credit *credit, Tick delay);
