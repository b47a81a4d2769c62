/* What a bot sees around it, and what it knows that it owns. */
#pragma once

#include "cli/bots/world/mind.h"

/* Bots leave alone what is this near the spawn and can be used up, in metres: newcomers need it. */
enum { SPAWN_RESERVE_RADIUS = 30 };

/* With this many of an item, a bot will part with one. */
enum { SPARE_COUNT = 3 };

typedef bool Suits(const Mind *mind, const paddock_entity *entity);

Suits senses_is_someone_else; /* for players */

typedef struct {
    const char *kind;
    Suits *suits;  /* or NULL for any */
    float range_m; /* or 0 for all in view */
    bool near_spawn_too;
} Search;

/* Sets the mind's target to one of the nearer finds, so that bots side by side part ways. This is a
 * pass over all that is in view: once for an activity, never once a tick. */
bool senses_choose(Mind *mind, Search search);

/* Zeroed if it has left the view. */
paddock_entity senses_target(const Mind *mind);

paddock_record senses_view(const Mind *mind, const char *name);

/* Any one of a view's list, or an empty record. */
paddock_record senses_pick(Mind *mind, const char *view, const char *list);

/* Whether the bag holds all of a list of {item, count}. */
bool senses_can_afford(const Mind *mind, const json_t *amounts);
int64_t senses_count_in_bag(const Mind *mind, const char *item);
bool senses_owns(const Mind *mind, const char *item);
