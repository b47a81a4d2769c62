/* COND-1: the CONDITION_ bits of an entity, each with one timer. */
#pragma once

#include "sim-node/zone/core/entity.h"

/* A duration above 0 replaces the timer, even with a shorter one. A duration of 0 leaves it be. */
void condition_add(const Zone *zone, Entity *entity, uint32_t conditions, double seconds);
void condition_remove(Entity *entity, uint32_t conditions);

void conditions_tick(const Zone *zone, Entity *entity);

/* FOE-1 */
bool conditions_make_immune(const Entity *entity);
