/* Finds ways round what stands in a collision world. Nothing is built at the start, whatever the
 * map's size: a straight way needs no mesh, and for any other the tiles around it are built as they
 * are asked for. Work is rationed by count and never by the clock, so a tick is short and a zone
 * replays. */
#pragma once

#include "motion/motion.h"
#include "sim-node/navigation/mesh.h"

enum {
    NAVIGATION_TILES_PER_TICK = 1,
    NAVIGATION_SOLIDS_PER_TICK = 32, /* a tile takes a tick more for each this many in it */
    NAVIGATION_SEARCHES_PER_TICK = 16,
    NAVIGATION_REACH_M = 64,  /* a further goal is approached in legs of this length */
    NAVIGATION_DETOUR_M = 40, /* a way that strays up to this far is found */
};

typedef struct Navigation Navigation;

/* The world must outlive it. It keeps `tile_limit` tiles for each size of body: no more than
 * MESH_TILE_LIMIT, and no fewer than a search covers. */
Navigation *navigation_create(const CollisionWorld *world, size_t tile_limit);
void navigation_destroy(Navigation *navigation);

/* For where a solid has come or gone: drops the tiles that it bears on, to be built when asked for.
 */
void navigation_forget(Navigation *navigation, Bounds changed);

/* Renews the rations. */
void navigation_begin_tick(Navigation *navigation);

/* False, with `way` untouched, if this tick's rations do not cover it: ask again in the next. */
bool navigation_find_way(Navigation *navigation, const MotionBody *body, Vec3 from, Vec3 to,
                         Way *way);

/* The bytes of the tiles that it holds. */
size_t navigation_size(const Navigation *navigation);
