/* DENT-1, DENT-2: a ductile prop's mesh, and what dents do to it. Pure. */
#pragma once

#include "content/props.h"
#include "messages/dents.h"

/* The prop's closed surface before any dent, with no edge longer than `dent_edge_m`. */
Mesh dent_mesh_make(const PhysicsRules *rules, const PropType *type, Arena *arena);

/* Fills `vertices` with those of `whole`, moved by each dent in turn. */
void dent_mesh_deform(const PhysicsRules *rules, const PropType *type, const Mesh *whole,
                      const Dents *dents, Vec3 *vertices);

/* In the prop's frame; `direction` is a unit vector. A full list first makes room, by merging the
 * two dents that are most alike. */
void dents_record(Dents *dents, Vec3 point, Vec3 direction, float depth);

size_t dents_count(const Dents *dents);

/* 0 for no dents. Two lists that differ all but surely differ in this. */
uint32_t dents_digest(const Dents *dents);
