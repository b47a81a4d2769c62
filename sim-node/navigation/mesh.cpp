#include "sim-node/navigation/mesh.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

struct Floor {
    int column;
    int row;
    float height;
};

/* Of the tile that is being built. */
struct Samples {
    TilePlace place;
    int cells; /* that have been sampled, row by row */
    std::vector<Floor> floors;
};

struct NavMesh {
    MeshOptions options;
    Samples samples = {};
    dtNavMesh tiles;
    dtNavMeshQuery query;
    size_t size = 0;
};

namespace
{

constexpr float CELL_M = 0.25F;
constexpr float LAYER_M = 0.05F;
constexpr int BORDER_CELLS = 3; /* sampled beyond the tile, so that its edges meet the next's */
static_assert(BORDER_CELLS * CELL_M <= static_cast<float>(MESH_BORDER_M));
constexpr int CELLS_ACROSS = static_cast<int>(MESH_TILE_M / CELL_M) + 2 * BORDER_CELLS;
constexpr int CLEARANCE_CELLS = 1; /* from walls, drops and steep ground */
constexpr float OUTLINE_ERROR_CELLS = 0.9F;
constexpr float DETAIL_SPACING_M = 4;
constexpr float DETAIL_ERROR_M = 0.5F;
constexpr int TILE_POLYGON_LIMIT = 1024;
constexpr int SEARCH_NODE_LIMIT = 2048;
constexpr int CORRIDOR_LIMIT = 256;

/* How far from the mesh the two ends of a way may be. */
constexpr float SNAP_M[] = {2, 4, 2};

/* Where the samples of a tile begin, along X or Z. */
float first_edge(int tile)
{
    return static_cast<float>(tile * MESH_TILE_M) - BORDER_CELLS * CELL_M;
}

float cell_middle(int tile, int cell)
{
    return first_edge(tile) + (static_cast<float>(cell) + 0.5F) * CELL_M;
}

void sample_strip(const MeshOptions &options, Samples &samples)
{
    static_assert(CELLS_ACROSS % MESH_STRIP_POINTS == 0);
    int row = samples.cells / CELLS_ACROSS;
    int column = samples.cells % CELLS_ACROSS;
    samples.cells += MESH_STRIP_POINTS;
    Strip strip = {{}, cell_middle(samples.place.z, row)};
    for (int point = 0; point < MESH_STRIP_POINTS; point++)
        strip.x[point] = cell_middle(samples.place.x, column + point);
    Floors found[MESH_STRIP_POINTS];
    options.find_floors(options.context, &strip, found);
    for (int point = 0; point < MESH_STRIP_POINTS; point++) {
        for (size_t index = 0; index < found[point].count; index++)
            samples.floors.push_back({column + point, row, found[point].heights[index]});
    }
}

bool fill_heightfield(const Samples &samples, rcContext &context, rcHeightfield &field)
{
    const std::vector<Floor> &floors = samples.floors;
    float west = first_edge(samples.place.x);
    float north = first_edge(samples.place.z);
    float low[] = {west, INFINITY, north};
    float high[] = {west + CELLS_ACROSS * CELL_M, -INFINITY, north + CELLS_ACROSS * CELL_M};
    for (const Floor &floor : floors) {
        low[1] = std::min(low[1], floor.height - LAYER_M);
        high[1] = std::max(high[1], floor.height);
    }
    if (floors.empty() || !rcCreateHeightfield(&context, field, CELLS_ACROSS, CELLS_ACROSS, low,
                                               high, CELL_M, LAYER_M))
        return false;
    for (const Floor &floor : floors) {
        long top = std::lround((floor.height - low[1]) / LAYER_M);
        if (top <= RC_SPAN_MAX_HEIGHT)
            rcAddSpan(&context, field, floor.column, floor.row, top - 1, top, RC_WALKABLE_AREA, 0);
    }
    return true;
}

/* The floors already allow for the body's size, so the clearance is only for the coarse cells. */
bool trace_polygons(const MeshOptions &options, const Samples &samples, rcPolyMesh &polygons,
                    rcPolyMeshDetail &detail)
{
    constexpr int ANY_HEADROOM = 1;
    int climb = static_cast<int>(std::lround(options.step_height / LAYER_M));
    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield surface;
    rcContourSet outlines;
    return fill_heightfield(samples, context, field) &&
           rcBuildCompactHeightfield(&context, ANY_HEADROOM, climb, field, surface) &&
           rcErodeWalkableArea(&context, CLEARANCE_CELLS, surface) &&
           rcBuildLayerRegions(&context, surface, BORDER_CELLS, 0) &&
           rcBuildContours(&context, surface, OUTLINE_ERROR_CELLS, 0, outlines) &&
           rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons) &&
           polygons.npolys > 0 && polygons.npolys <= TILE_POLYGON_LIMIT &&
           rcBuildPolyMeshDetail(&context, polygons, surface, DETAIL_SPACING_M, DETAIL_ERROR_M,
                                 detail);
}

dtNavMeshCreateParams describe_tile(const rcPolyMesh &polygons, const rcPolyMeshDetail &detail)
{
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = detail.meshes;
    tile.detailVerts = detail.verts;
    tile.detailVertsCount = detail.nverts;
    tile.detailTris = detail.tris;
    tile.detailTriCount = detail.ntris;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    return tile;
}

/* A point on the mesh. Off it, the polygon is 0. */
struct Foothold {
    dtPolyRef polygon;
    float point[3];
};

Foothold find_foothold(const NavMesh *mesh, Vec3 place, const dtQueryFilter &filter)
{
    const float centre[] = {place.x, place.y, place.z};
    Foothold foothold = {};
    mesh->query.findNearestPoly(centre, SNAP_M, &filter, &foothold.polygon, foothold.point);
    return foothold;
}

} // namespace

NavMesh *mesh_create(MeshOptions options)
{
    const dtNavMeshParams layout = {
        {0, 0, 0}, MESH_TILE_M, MESH_TILE_M, MESH_TILE_LIMIT, TILE_POLYGON_LIMIT};
    NavMesh *mesh = new NavMesh;
    mesh->options = options;
    if (dtStatusFailed(mesh->tiles.init(&layout)) ||
        dtStatusFailed(mesh->query.init(&mesh->tiles, SEARCH_NODE_LIMIT)))
        std::abort(); /* out of memory */
    return mesh;
}

void mesh_destroy(NavMesh *mesh)
{
    delete mesh;
}

void mesh_begin_tile(NavMesh *mesh, TilePlace place)
{
    mesh->samples = {place, 0, {}};
}

bool mesh_sample_tile(NavMesh *mesh, int parts)
{
    constexpr int ALL = CELLS_ACROSS * CELLS_ACROSS;
    int end = std::min(mesh->samples.cells + (ALL + parts - 1) / parts, ALL);
    while (mesh->samples.cells < end)
        sample_strip(mesh->options, mesh->samples);
    return mesh->samples.cells == ALL;
}

void mesh_add_tile(NavMesh *mesh)
{
    const Samples samples = std::exchange(mesh->samples, {});
    const TilePlace place = samples.place;
    rcPolyMesh polygons;
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail *)> detail(rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail);
    if (!trace_polygons(mesh->options, samples, polygons, *detail))
        return;
    std::fill_n(polygons.flags, polygons.npolys, 1); /* Detour passes over those with no flag */

    dtNavMeshCreateParams tile = describe_tile(polygons, *detail);
    tile.tileX = place.x;
    tile.tileY = place.z;
    /* Two tiles may cut the ground along their shared edge differently. Detour joins edges that
     * are within twice this, which is still less than lies between two floors. */
    tile.walkableClimb = mesh->options.body_height / 2;
    unsigned char *data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&tile, &data, &size))
        return;
    if (dtStatusFailed(mesh->tiles.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
        dtFree(data);
    else
        mesh->size += size;
}

void mesh_remove_tile(NavMesh *mesh, TilePlace place)
{
    const dtMeshTile *tile = mesh->tiles.getTileAt(place.x, place.z, 0);
    if (!tile)
        return;
    mesh->size -= tile->dataSize;
    mesh->tiles.removeTile(mesh->tiles.getTileRef(tile), nullptr, nullptr);
}

size_t mesh_size(const NavMesh *mesh)
{
    return mesh->size;
}

Way mesh_find_way(const NavMesh *mesh, Vec3 from, Vec3 to)
{
    const dtQueryFilter filter;
    Way way = {};
    way.end = WAY_DEAD_END;
    Foothold start = find_foothold(mesh, from, filter);
    Foothold goal = find_foothold(mesh, to, filter);
    dtPolyRef corridor[CORRIDOR_LIMIT];
    int length = 0;
    dtStatus searched = mesh->query.findPath(start.polygon, goal.polygon, start.point, goal.point,
                                             &filter, corridor, &length, CORRIDOR_LIMIT);
    if (dtStatusFailed(searched))
        return way;

    /* The first point is the start itself. */
    float points[1 + WAY_CORNER_LIMIT][3];
    int count = 0;
    mesh->query.findStraightPath(start.point, goal.point, corridor, length, points[0], nullptr,
                                 nullptr, &count, 1 + WAY_CORNER_LIMIT);
    for (int index = 1; index < count; index++)
        way.corners[way.count++] = {points[index][0], points[index][1], points[index][2]};
    if (dtStatusDetail(searched, DT_PARTIAL_RESULT))
        return way;
    bool is_cut = way.count == WAY_CORNER_LIMIT || corridor[length - 1] != goal.polygon;
    way.end = is_cut ? WAY_GOES_ON : WAY_REACHES;
    if (!is_cut && way.count > 0)
        way.count--;
    return way;
}
