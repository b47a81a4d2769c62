/* NODE-1 to NODE-4: trees, rocks and the like. A destroyed node is absent until it returns.
 *
 * Each drop's claim names the node, its generation and the roll's place in its life. A node that is
 * restored from an older checkpoint makes the same claims again, and inventory pays each once. */
#pragma once

#include "sim-node/zone/core/entity.h"

enum { NODE_LIMIT = 16384 };

typedef struct {
    Entity entity;
    const NodeType *type;
    char placement[KEY_LIMIT + 1];
    bool is_spawned; /* by an admin: the map does not have it */
    int64_t generation;
    int64_t returns_at_ms;
} ResourceNode;

/* ITEM-1, ITEM-2: drops that lie on the ground until someone takes them. Loot exists
 * only here, and becomes an item when inventory accepts its claim. */

/* One roll of some drops. */
typedef struct {
    Drops drops;
    Vec3 centre;
    uint64_t earner;  /* at first only this player may take them, unless it is 0 */
    bool is_private;  /* and nobody else ever may */
    const char *name; /* their claims are this, and each one's index */
} LootRoll;

/* NODE-3, LOOT-1. A zone that holds all the loot that it can gets no more. */
void loot_roll(Zone *zone, const LootRoll *roll);

/* PAL-5. Lifts the nearest loot of that item within `radius` that a partner's owner may take, or
 * gives NULL. Nobody sees or takes lifted loot and it does not expire, until it is set down or
 * stowed. */
Entity *loot_lift(Zone *zone, const Entity *partner, const Item *item, float radius);
void loot_set_down(Zone *zone, Entity *lifted, Vec3 position);

/* Puts it in a container, locked or not, and in a personal one with `owner`'s things. What that
 * cannot take ends up on the ground beside it. */
void loot_stow(Zone *zone, Entity *lifted, const Entity *container, uint64_t owner);

extern const EntityClass loot_class;

/* BUILD-12: has the zone show the piles that a removal of pieces has spilt. */
void piles_find_spilt(Zone *zone);
