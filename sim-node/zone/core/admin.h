/* An admin's requests to list, spawn and remove entities. What each does to a kind is in its
 * EntityClass. What an admin spawned goes for good. What the map places comes back in its usual
 * time, and nobody is paid for either. */
#pragma once

#include "sim-node/zone/core/entity.h"
#include "sim-node/zone/core/types.h"

RequestHandler spawn_request, remove_entity_request;

/* Answers sim.list_entities with the entities, and after them `pieces`, which rise by id. */
void listing_answer(Zone *zone, const ZoneInput *request, EntitySummaryList pieces);
size_t listing_page_size(const EntityQuery *query);

/* The same for a script, whose request id is 0. The order's `ground` is filled in. */
Refusal spawn_begin(Zone *zone, SpawnOrder order);
Refusal removal_begin(Zone *zone, Entity *entity, uint64_t request_id);

/* The rest are for a class's `spawn` and `remove`. */

/* The host answers a repeated op id from memory. What outlasts the host is named after the op, so
 * a repeat after a restart finds it and makes no second one. The name lasts through the step. */
const char *spawn_placement(Zone *zone, const SpawnOrder *order);
void spawn_answer(Zone *zone, uint64_t request_id, const Entity *entity);
/* A `remove` that accepts sees that this is called. Gives ACCEPTED. */
Refusal removal_answer(Zone *zone, const Entity *entity, uint64_t request_id);
