#include "tests/fuzz/targets/sandbox.h"

#include "content/versions.h"
#include "tests/fuzz/harness/default_pack.h"

static const struct {
    const char *type;
    EntityKind kind;
    Vec3 position;
    double hp;
} furniture[] = {
    {"sprout", ENTITY_CREATURE, {0, 0, 4}, 3},   {"tree", ENTITY_NODE, {-1.6F, 0, 0}, 5},
    {"workbench", ENTITY_STATION, {2, 0, 0}, 0}, {"small_box", ENTITY_CONTAINER, {0, 0, -1.5F}, 0},
    {"can", ENTITY_PROP, {0, 0, 1}, 0},          {"crate", ENTITY_PROP, {1, 0, 1.5F}, 0},
    {"signpost", ENTITY_PROP, {-1, 0, 1.5F}, 0},
};

const BuildOrder sandbox_hut[SANDBOX_HUT_SIZE] = {
    {"wood_foundation", {-6, 0, -6}, .yaw_degrees = 30},
    {"wood_doorway", .structure = 1, .side = SIDE_NORTH},
    {"wood_door", .structure = 1, .side = SIDE_NORTH},
    {"stone_floor", .structure = 1, .cell = {0, 1, 0}},
    {"chest", .position = {-6, 3, -6}},
    {"wood_stairs", .structure = 1, .side = SIDE_WEST},
    {"workbench", .position = {-1, 0, -2.5F}},
};

Rig *sandbox_create(void)
{
    Rig *rig = NEW(Rig);
    rig->watched = NEW(Watched);
    rig->content = (Content *)content_retain(default_pack());
    rig->unix_ms = SANDBOX_START_MS;
    rig->services.station_version = 1;
    for (size_t index = 0; index < RIG_PLAYER_LIMIT; index++)
        rig->services.players[index] = (StoredPlayer){.version = 1, .level = 1};
    return rig;
}

void sandbox_destroy(Rig *rig)
{
    void *state = rig;
    rig_tear_down(&state);
}

void sandbox_furnish(Rig *rig)
{
    for (size_t index = 0; index < COUNT_OF(furniture); index++)
        rig_request(rig, &sim_spawn_method,
                    &(SpawnRequest){furniture[index].kind, furniture[index].type,
                                    furniture[index].position, .hp = furniture[index].hp});
}
