#include "sim-node/navigation/navigation.h"

#include "core/map.h"
#include "core/memory.h"
#include "motion/solid_set.h"
#include "sim-node/navigation/footing.h"

#include <stdlib.h>

/* Bodies are rounded up to these, so that those of about one size share a mesh. */
static const float RADIUS_STEP_M = 0.25F;
static const float HEIGHT_STEP_M = 0.5F;

/* How far around its two ends a search looks: first nearby, and wider while it finds no way. */
static const float MARGINS_M[] = {4, MESH_TILE_M, NAVIGATION_DETOUR_M};

typedef struct {
    TilePlace place;
    uint64_t used_at; /* 0 for a free one */
} Tile;

/* The mesh for one size of body, and the tiles that it holds. */
typedef struct {
    Footing footing;
    NavMesh *mesh;
    Tile tiles[MESH_TILE_LIMIT];
    Map tiles_by_place;
    TilePlace next_place; /* of the tile that is being built, */
    int next_parts;       /* and in how many ticks; 0 for none */
} Chart;

struct Navigation {
    const CollisionWorld *world;
    size_t tile_limit;
    ARRAY(Chart *) charts;
    uint64_t tick;
    int tiles_left;
    int searches_left;
};

Navigation *navigation_create(const CollisionWorld *world, size_t tile_limit)
{
    ASSERT(tile_limit <= MESH_TILE_LIMIT);
    Navigation *navigation = NEW(Navigation);
    navigation->world = world;
    navigation->tile_limit = tile_limit;
    navigation_begin_tick(navigation);
    return navigation;
}

void navigation_destroy(Navigation *navigation)
{
    if (!navigation)
        return;
    for (size_t index = 0; index < navigation->charts.count; index++) {
        Chart *chart = navigation->charts.items[index];
        mesh_destroy(chart->mesh);
        map_free(&chart->tiles_by_place);
        free(chart);
    }
    free(navigation->charts.items);
    free(navigation);
}

void navigation_begin_tick(Navigation *navigation)
{
    navigation->tick++;
    navigation->tiles_left = NAVIGATION_TILES_PER_TICK;
    navigation->searches_left = NAVIGATION_SEARCHES_PER_TICK;
}

size_t navigation_size(const Navigation *navigation)
{
    size_t size = 0;
    for (size_t index = 0; index < navigation->charts.count; index++)
        size += mesh_size(navigation->charts.items[index]->mesh);
    return size;
}

static Chart *chart_for(Navigation *navigation, MotionBody body)
{
    body.radius = ceilf(body.radius / RADIUS_STEP_M) * RADIUS_STEP_M;
    body.height = ceilf(body.height / HEIGHT_STEP_M) * HEIGHT_STEP_M;
    for (size_t index = 0; index < navigation->charts.count; index++) {
        Chart *chart = navigation->charts.items[index];
        if (chart->footing.body.radius == body.radius && chart->footing.body.height == body.height)
            return chart;
    }
    Chart *chart = NEW(Chart);
    chart->footing = (Footing){navigation->world, body};
    chart->mesh = mesh_create(
        (MeshOptions){body.height, body.step_height, footing_find_floors, &chart->footing});
    *ARRAY_PUSH(&navigation->charts) = chart;
    return chart;
}

static uint64_t key_of(TilePlace place)
{
    return (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.z;
}

static void drop_tile(Chart *chart, Tile *tile)
{
    mesh_remove_tile(chart->mesh, tile->place);
    map_remove_id(&chart->tiles_by_place, key_of(tile->place));
    tile->used_at = 0;
}

/* It takes the place of the tile that has gone unused for longest. */
static void add_tile(Chart *chart, size_t tile_limit, uint64_t tick)
{
    TilePlace place = chart->next_place;
    Tile *tile = &chart->tiles[0];
    for (size_t index = 1; index < tile_limit; index++) {
        if (chart->tiles[index].used_at < tile->used_at)
            tile = &chart->tiles[index];
    }
    if (tile->used_at != 0)
        drop_tile(chart, tile);
    *tile = (Tile){place, tick};
    chart->next_parts = 0;
    mesh_add_tile(chart->mesh);
    map_put_id(&chart->tiles_by_place, key_of(place), tile);
}

static int count_parts(const Navigation *navigation, TilePlace place)
{
    Vec3 corner = {(float)(place.x * MESH_TILE_M), -INFINITY, (float)(place.z * MESH_TILE_M)};
    Bounds tile = {corner, {corner.x + MESH_TILE_M, INFINITY, corner.z + MESH_TILE_M}};
    SolidSearch search;
    collision_search(navigation->world, tile, &search);
    int solids = 0;
    while (solid_search_next(&search))
        solids++;
    return 1 + solids / NAVIGATION_SOLIDS_PER_TICK;
}

/* A tile that has been begun is finished first, whoever asks. */
static void work_toward(Navigation *navigation, Chart *chart, TilePlace place)
{
    navigation->tiles_left--;
    if (chart->next_parts == 0) {
        chart->next_place = place;
        chart->next_parts = count_parts(navigation, place);
        mesh_begin_tile(chart->mesh, place);
    }
    if (mesh_sample_tile(chart->mesh, chart->next_parts))
        add_tile(chart, navigation->tile_limit, navigation->tick);
}

static bool have_tile(Navigation *navigation, Chart *chart, TilePlace place)
{
    if (navigation->tiles_left > 0 && !map_get_id(&chart->tiles_by_place, key_of(place)))
        work_toward(navigation, chart, place);
    Tile *tile = map_get_id(&chart->tiles_by_place, key_of(place));
    if (tile)
        tile->used_at = navigation->tick;
    return tile != NULL;
}

static TilePlace tile_under(const Navigation *navigation, float x, float z)
{
    Vec3 point = collision_clamp(navigation->world, (Vec3){x, 0, z}, RADIUS_STEP_M);
    return (TilePlace){(int)floorf(point.x / MESH_TILE_M), (int)floorf(point.z / MESH_TILE_M)};
}

void navigation_forget(Navigation *navigation, Bounds changed)
{
    for (size_t index = 0; index < navigation->charts.count; index++) {
        Chart *chart = navigation->charts.items[index];
        Bounds reach = bounds_widen(changed, chart->footing.body.radius + MESH_BORDER_M);
        TilePlace first = tile_under(navigation, reach.low.x, reach.low.z);
        TilePlace last = tile_under(navigation, reach.high.x, reach.high.z);
        for (int z = first.z; z <= last.z; z++) {
            for (int x = first.x; x <= last.x; x++) {
                Tile *tile = map_get_id(&chart->tiles_by_place, key_of((TilePlace){x, z}));
                if (tile)
                    drop_tile(chart, tile);
                if (x == chart->next_place.x && z == chart->next_place.z)
                    chart->next_parts = 0;
            }
        }
    }
}

static bool have_tiles_around(Navigation *navigation, Chart *chart, Vec3 from, Vec3 to,
                              float margin)
{
    TilePlace first =
        tile_under(navigation, fminf(from.x, to.x) - margin, fminf(from.z, to.z) - margin);
    TilePlace last =
        tile_under(navigation, fmaxf(from.x, to.x) + margin, fmaxf(from.z, to.z) + margin);
    for (int z = first.z; z <= last.z; z++) {
        for (int x = first.x; x <= last.x; x++) {
            if (!have_tile(navigation, chart, (TilePlace){x, z}))
                return false;
        }
    }
    return true;
}

static bool search(Navigation *navigation, Chart *chart, Vec3 from, Vec3 to, Way *way)
{
    Way found = {.end = WAY_DEAD_END};
    for (size_t index = 0; found.end == WAY_DEAD_END && index < COUNT_OF(MARGINS_M); index++) {
        if (navigation->searches_left == 0 ||
            !have_tiles_around(navigation, chart, from, to, MARGINS_M[index]))
            return false;
        navigation->searches_left--;
        found = mesh_find_way(chart->mesh, from, to);
    }
    *way = found;
    return true;
}

/* A goal in the air stands for the ground beneath it, and one inside a solid for a place beside. */
static Vec3 place_to_stand(const Footing *footing, Vec3 goal)
{
    const MotionBody *body = &footing->body;
    Vec3 place = motion_place(footing->world, body, goal, 0).position;
    place.y += body->step_height;
    place.y = collision_ground(footing->world, place, body->radius).height;
    return place;
}

bool navigation_find_way(Navigation *navigation, const MotionBody *body, Vec3 from, Vec3 to,
                         Way *way)
{
    Footing footing = {navigation->world, *body};
    float distance = vec3_horizontal_distance(from, to);
    bool is_leg = distance > NAVIGATION_REACH_M;
    Vec3 goal = is_leg ? vec3_lerp(from, to, NAVIGATION_REACH_M / distance) : to;
    goal = place_to_stand(&footing, goal);

    if (footing_way_is_straight(&footing, from, goal))
        *way = (Way){.end = WAY_REACHES};
    else if (!search(navigation, chart_for(navigation, *body), from, goal, way))
        return false;
    if (is_leg && way->end == WAY_REACHES) {
        way->corners[way->count++] = goal;
        way->end = WAY_GOES_ON;
    }
    return true;
}
