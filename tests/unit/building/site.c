#include "site.h"

#include "motion/solid_set.h"

#include <stdlib.h>

int site_set_up(void **state)
{
    Site *site = *state = NEW(Site);
    site->content = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    assert_non_null(site->content);
    site->map = (GameMap){.size_m = 200, .terrain = {2, 200, 200, .heights = site->heights}};
    site->map_world = collision_create(&site->map);
    site->solids = solid_set_create_for(&site->map);
    site->world = collision_with_solids(site->map_world, site->solids);
    site->building.options =
        (BuildingOptions){site->content, &site->map, site->world, .solids = site->solids};
    site->builder.player_id = OWNER;
    return 0;
}

int site_tear_down(void **state)
{
    Site *site = *state;
    building_free(&site->building);
    collision_destroy(site->world);
    solid_set_destroy(site->solids);
    collision_destroy(site->map_world);
    content_free(site->content);
    free(site);
    return 0;
}

Refusal site_order(Site *site, BuildOrder order)
{
    PiecePlan plan;
    Refusal refusal = building_plan(&site->building, &order, &plan);
    if (refusal == ACCEPTED)
        refusal = building_judge(&site->building, &site->builder, &plan);
    if (refusal != ACCEPTED)
        return refusal;
    uint32_t number = ++site->last_number;
    if (!plan.structure) {
        plan.structure = building_add_structure(&site->building, number, plan.frame);
        plan.structure->owner = site->builder.player_id;
        plan.structure->is_shared = true;
    }
    site->last = building_add(&site->building, plan.structure, number, plan.type, plan.place);
    assert_int_equal(site->last->support, plan.support);
    return ACCEPTED;
}

Refusal site_try(Site *site, const char *piece, Vec3 cell, Side side)
{
    return site_order(site, (BuildOrder){piece, .structure = 1, .cell = cell, .side = side});
}

Piece *site_build(Site *site, const char *piece, Vec3 cell, Side side)
{
    assert_string_equal(refusal_code(site_try(site, piece, cell, side)), "");
    return site->last;
}

Piece *site_place(Site *site, const char *piece, Vec3 position, float yaw_degrees)
{
    BuildOrder order = {piece, position, .yaw_degrees = yaw_degrees};
    assert_string_equal(refusal_code(site_order(site, order)), "");
    return site->last;
}
