/* A tiled navigation mesh: Recast builds its tiles and Detour searches them. This header is all
 * that the project sees of either, and is read as both C and C++. */
#pragma once

#include "core/vec3.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    MESH_TILE_M = 16,
    MESH_BORDER_M = 1,      /* a tile depends on no floor that is further outside it */
    MESH_TILE_LIMIT = 1024, /* held at once */
    MESH_FLOOR_LIMIT = 8,   /* above one another */
    MESH_STRIP_POINTS = 10,
    WAY_CORNER_LIMIT = 8,
};

typedef struct NavMesh NavMesh;

/* Tile (0, 0) begins at the origin, and lies toward +X and +Z. */
typedef struct {
    int x;
    int z;
} TilePlace;

/* Points that are sampled together, by rising X. */
typedef struct {
    float x[MESH_STRIP_POINTS];
    float z;
} Strip;

/* The heights at which a body can stand over a point. */
typedef struct {
    size_t count;
    float heights[MESH_FLOOR_LIMIT];
} Floors;

typedef void FloorFinder(const void *context, const Strip *strip, Floors floors[MESH_STRIP_POINTS]);

typedef struct {
    float body_height;
    float step_height;
    FloorFinder *find_floors;
    const void *context;
} MeshOptions;

typedef enum {
    WAY_REACHES,  /* the goal lies straight on from the last corner */
    WAY_GOES_ON,  /* there are more corners: ask again from the last */
    WAY_DEAD_END, /* the last corner is as near as one can get */
} WayEnd;

typedef struct {
    Vec3 corners[WAY_CORNER_LIMIT];
    size_t count;
    WayEnd end;
} Way;

NavMesh *mesh_create(MeshOptions options);
void mesh_destroy(NavMesh *mesh);

/* A mesh builds one tile at a time: begin it, sample it until that gives true, and add it. Each
 * call samples one of `parts` equal parts. Beginning another gives up the one under way. */
void mesh_begin_tile(NavMesh *mesh, TilePlace place);
bool mesh_sample_tile(NavMesh *mesh, int parts);
/* A tile with no floor, or too intricate to be held, is left as a hole. */
void mesh_add_tile(NavMesh *mesh);
void mesh_remove_tile(NavMesh *mesh, TilePlace place);

/* The bytes of the tiles that it holds. */
size_t mesh_size(const NavMesh *mesh);

/* Over the tiles that it holds. Takes nothing from the heap. */
Way mesh_find_way(const NavMesh *mesh, Vec3 from, Vec3 to);

#ifdef __cplusplus
}
#endif
