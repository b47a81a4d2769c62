/* BUILD-7: creatures, partners, props and arrivals, in and around a house. */
#include "building_rig.h"
#include "partner_rig.h"
#include "prop_rig.h"

static const Vec3 UPSTAIRS = {0, 3.2F, 6};

/* Three cells from south to north: a hall behind a doorway, the stairs, and a room above. */
static Frame build_house(Rig *rig, float yaw_degrees)
{
    rig_join_builder(rig, ANN, (Vec3){-6, 0, 0});
    uint32_t house =
        rig_order(rig, ANN, (BuildOrder){"wood_foundation", .yaw_degrees = yaw_degrees})->structure;
    for (int z = 0; z < 3; z++) {
        Vec3 cell = {0, 0, (float)z};
        if (z > 0)
            rig_build(rig, house, "wood_foundation", cell, 0);
        for (cell.y = 0; cell.y < 2; cell.y++) { /* NOLINT(cert-flp30-c): whole numbers */
            rig_build(rig, house, "wood_wall", cell, SIDE_EAST);
            rig_build(rig, house, "wood_wall", cell, SIDE_WEST);
        }
    }
    rig_build(rig, house, "wood_doorway", (Vec3){0}, SIDE_SOUTH);
    rig_build(rig, house, "wood_wall", (Vec3){0, 0, 2}, SIDE_NORTH);
    rig_build(rig, house, "wood_wall", (Vec3){0, 1, 2}, SIDE_NORTH);
    rig_build(rig, house, "wood_stairs", (Vec3){0, 0, 1}, SIDE_NORTH);
    rig_build(rig, house, "wood_floor", (Vec3){0, 1, 0}, 0);
    rig_build(rig, house, "wood_floor", (Vec3){0, 1, 2}, 0);
    rig_build(rig, house, "wood_roof", (Vec3){0, 2, 2}, 0);
    return (Frame){{0}, yaw_degrees * PI / 180};
}

static float climb(Rig *rig, const char *species, float yaw_degrees)
{
    rig->services.players[ANN].pal_count = 0;
    rig->services.players[ANN].out = 0;
    rig->services.building.pieces.count = rig->services.building.structures.count = 0;
    rig_restart(rig);
    services_give_pal_of(rig, ANN, species);
    Frame frame = build_house(rig, yaw_degrees);
    rig_join(rig, ANN, frame_to_world(frame, (Vec3){-5, 0, 4}));
    assert_string_equal(rig_summon(rig, ANN), "");
    rig_join(rig, ANN, frame_to_world(frame, UPSTAIRS));
    float highest = 0;
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++) {
        rig_step(rig);
        highest = fmaxf(highest, rig_partner(rig, ANN)->position.y);
    }
    return highest;
}

static void a_partner_finds_the_doorway_and_the_stairs_however_the_house_is_turned(void **state)
{
    Rig *rig = *state;
    rig->content->rules.partners.wander_m = 1; /* so that it comes all the way */
    const char *const species[] = {"sprout", "fleece", "skitter", "rimeback"};
    for (size_t index = 0; index < 16; index++) {
        float yaw_degrees = 23.0F * (float)index;
        if (climb(rig, species[index % 4], yaw_degrees) < 3.1F)
            fail_msg("%s at %g degrees", species[index % 4], (double)yaw_degrees);
    }
}

static void a_wild_creature_chases_a_player_upstairs(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].weapon = "club";
    build_house(rig, 0);
    rig_join(rig, ANN, (Vec3){-4, 0, 2});
    uint32_t foe = rig_spawn(rig, ENTITY_CREATURE, "duskmaw", (Vec3){-4, 0, 3}, 0);
    rig_attack(rig, ANN, foe);
    rig_join(rig, ANN, UPSTAIRS);
    for (int tick = 0; rig_entity(rig, foe)->position.y < 1; tick++) {
        assert_true(tick < 20 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    assert_true(fabsf(rig_entity(rig, foe)->position.x) < 1.5F);
}

static void who_and_what_was_upstairs_is_there_after_a_slow_load(void **state)
{
    Rig *rig = *state;
    build_house(rig, 0);
    rig_join_builder(rig, BEN, UPSTAIRS);
    rig_set_mate(rig, BEN, ANN);
    rig_prop(rig, "can", (Vec3){1, 3.2F, 7});
    rig_run(rig, 3);
    rig_leave(rig, BEN);
    rig_place(rig, ANN, "chest", (Vec3){0, 3.2F, 0});
    rig->services.building.page_size = 1;
    rig_restart(rig);
    rig_rejoin(rig, BEN);
    rig_run(rig, 1);
    assert_near(vec3_distance(rig_avatar(rig, BEN)->position, UPSTAIRS), 0);
    assert_true(rig_nearest(rig, ENTITY_PROP, UPSTAIRS)->position.y > 3.2F);
}

static void no_creature_spawns_inside_and_no_node_comes_back_there(void **state)
{
    Rig *rig = *state;
    GameMap *map = (GameMap *)content_map(rig->content, "sandbox");
    const Placement den = {
        "den", {1, 0, 0}, .species = content_species(rig->content, "sprout"), .level = 1};
    const Placement bush = {
        "bush", {1.5F, 0, -0.5F}, .node = content_node(rig->content, "berry_bush")};
    map->nodes = (Placements){&bush, 1};
    rig->content->rules.harvest.respawn_s = rig->content->rules.creatures.respawn_s = 5;
    rig_restart(rig);
    rig_ask(rig, &sim_remove_entity_method,
            &(EntityChoice){rig_nearest(rig, ENTITY_NODE, bush.position)->id});
    Hut hut = rig_build_hut(rig);
    rig_run(rig, 3);
    map->creatures = (Placements){&den, 1};
    rig_restart(rig);
    for (int life = 0; life < 2; life++) {
        const EntityState *sprout = rig_nearest(rig, ENTITY_CREATURE, den.position);
        assert_near(fabsf(sprout->position.z), 3);
        rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){sprout->id});
        rig_run(rig, 5.5);
    }
    assert_int_equal(rig_count_entities(rig, ENTITY_NODE), 0);
    rig_ask(rig, &sim_remove_structure_method, &(StructureChoice){hut.structure});
    rig_run(rig, 11);
    assert_int_equal(rig_count_entities(rig, ENTITY_NODE), 1);
}

static void a_hostile_creature_does_not_see_through_a_wall(void **state)
{
    Rig *rig = *state;
    ((GameMap *)content_map(rig->content, "sandbox"))->spawn = (Vec3){90, 0, 90};
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0.2F, -0.5F});
    uint32_t foe = rig_spawn(rig, ENTITY_CREATURE, "duskmaw", (Vec3){0, 0, -5}, 0);
    rig_run(rig, 2);
    assert_near(rig_entity(rig, foe)->cast_start, 0);
    rig_use(rig, ANN, hut.door);
    rig_run(rig, 5);
    assert_true(rig_count_hits_by(rig, foe) > 0);
}

static void a_worker_carries_to_a_built_chest_while_its_owner_may_use_that(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_use(rig, ANN, hut.door);
    services_give_pal(rig, BEN);
    rig_join_builder(rig, BEN, (Vec3){0, 0, -20});
    rig_set_mate(rig, BEN, ANN);
    rig_join(rig, ANN, (Vec3){0, 0, 14});
    rig_summon(rig, BEN);
    rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){4, 0, -14}, 0);
    WorkOrder order = {"wood", hut.chest, true};
    assert_string_equal(rig_do(rig, BEN, COMMAND_ORDER_WORK, &order), "");
    for (int tick = 0; rig_count_calls(rig, &inventory_stow_loot_method) == 0; tick++) {
        assert_true(tick < 60 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    rig_set_mate(rig, BEN, 0);
    size_t stowed = rig_count_calls(rig, &inventory_stow_loot_method);
    rig_run(rig, 60);
    assert_int_equal(rig_count_calls(rig, &inventory_stow_loot_method), stowed);
}

static void a_partner_finds_the_doorway_at_the_foot_of_a_tower(void **state)
{
    Rig *rig = *state;
    rig->content->rules.partners.wander_m = 1;
    services_give_pal(rig, ANN);
    Hut hut = rig_build_hut(rig);
    ((BuildMaterial *)content_material(rig->content, "wood"))->loss_up = 0;
    for (int level = 1; level <= 10; level++) {
        rig_build(rig, hut.structure, "wood_wall", (Vec3){0, (float)level, 0}, SIDE_EAST);
        rig_build(rig, hut.structure, "wood_floor", (Vec3){0, (float)level + 1, 0}, 0);
    }
    rig_use(rig, ANN, hut.door);
    rig_join(rig, ANN, (Vec3){0, 0, 5});
    rig_summon(rig, ANN);
    rig_join(rig, ANN, (Vec3){1.5F, 0.2F, -0.5F});
    rig_run(rig, 4);
    assert_true(is_in_hut(rig_partner(rig, ANN)->position));
}

static void a_prop_whose_place_is_built_over_comes_back_outside(void **state)
{
    Rig *rig = *state;
    rig->content->rules.physics.return_broken_s = 5;
    Prop *crate = rig_prop(rig, "crate", (Vec3){1.5F, 0, -0.5F});
    rig_strain(rig, crate, 1e6);
    rig_build_hut(rig);
    rig_run(rig, 6);
    assert_true(is_whole(crate) && fabsf(state_of(crate)->position.z) > 1.6F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(a_partner_finds_the_doorway_and_the_stairs_however_the_house_is_turned),
        ZONE_TEST(a_wild_creature_chases_a_player_upstairs),
        ZONE_TEST(who_and_what_was_upstairs_is_there_after_a_slow_load),
        ZONE_TEST(no_creature_spawns_inside_and_no_node_comes_back_there),
        ZONE_TEST(a_hostile_creature_does_not_see_through_a_wall),
        ZONE_TEST(a_worker_carries_to_a_built_chest_while_its_owner_may_use_that),
        ZONE_TEST(a_partner_finds_the_doorway_at_the_foot_of_a_tower),
        ZONE_TEST(a_prop_whose_place_is_built_over_comes_back_outside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
