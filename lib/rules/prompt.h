/* INT-1, INT-6: what an entity offers a player, as far as its replicated state tells, and which one
 * a camera points at. Clients show this. The server checks each hold for itself. */
#pragma once

#include "content/content.h"
#include "messages/entity_state.h"
#include "rules/hit_shape.h"

typedef struct {
    const char *action; /* what a hold does: "pick_up", "open" and so on; NULL if it offers none */
    float reach_m;
    double hold_s;
    bool has_cancel; /* INT-5: cancelling is a hold of its own */
    double cancel_hold_s;
} Prompt;

/* An object's `action` is its script's, and points into `target`. */
Prompt prompt_of(const Content *content, const EntityState *target);

/* A search for the nearest usable target on a ray. Fill it in, and consider each entity. */
typedef struct {
    const Content *content;
    uint64_t player_id;
    Vec3 feet;
    Vec3 ray_start;
    Vec3 ray_end; /* short of any wall */

    uint32_t target; /* the best so far, or 0 */
    float fraction;  /* how far along the ray that is */
} TargetSearch;

void target_search_consider(TargetSearch *search, const EntityState *entity, BodySize body);
