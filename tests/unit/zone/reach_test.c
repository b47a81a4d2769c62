/* Nothing is used through anything solid (INT-2), and what holds items can be reached. */
#include "building_rig.h"
#include "partner_rig.h"

#include "messages/containers.h"
#include "messages/piles.h"
#include "sim-node/zone/core/zone_state.h"

static const Vec3 ORIGIN = {0, 0, 0};
static const Vec3 SOUTH = {0, 0, -1};
static const Vec3 NORTH = {0, 0, 0.8F};
static const Vec3 FAR_NORTH = {0, 0, 2};

static GameMap *sandbox_of(const Rig *rig)
{
    return (GameMap *)content_map(rig->content, "sandbox");
}

/* Starts the zone again, with this as the map's one obstacle. */
static void build(Rig *rig, Vec3 position, Vec3 size)
{
    Obstacle *obstacle = ARENA_NEW(&rig->arena, Obstacle);
    *obstacle = (Obstacle){OBSTACLE_BOX, position, .size = size};
    sandbox_of(rig)->obstacles.items = obstacle;
    sandbox_of(rig)->obstacles.count = 1;
    rig_open(rig, "sandbox", 1);
}

static void build_wall(Rig *rig, float height_m)
{
    build(rig, ORIGIN, (Vec3){12, height_m, 0.2F});
}

static const char *use_from(Rig *rig, Vec3 feet, EntityKind kind)
{
    rig_join(rig, ANN, feet);
    return rig_do(rig, ANN, COMMAND_INTERACT,
                  &(Target){.target = rig_nearest(rig, kind, feet)->id});
}

static void nothing_is_used_through_an_obstacle(void **state)
{
    Rig *rig = *state;
    build_wall(rig, 3);
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){0, 0, 0.2F}, 0);
    rig_spawn(rig, ENTITY_STATION, "workbench", NORTH, 0);
    assert_string_equal(use_from(rig, SOUTH, ENTITY_CONTAINER), "out_of_reach");
    assert_string_equal(use_from(rig, SOUTH, ENTITY_STATION), "out_of_reach");
    assert_string_equal(use_from(rig, FAR_NORTH, ENTITY_CONTAINER), "");
    assert_string_equal(use_from(rig, FAR_NORTH, ENTITY_STATION), "");
}

static void a_box_is_used_over_a_wall_that_leaves_its_top_in_sight(void **state)
{
    Rig *rig = *state;
    build_wall(rig, 0.82F);
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", NORTH, 0);
    assert_string_equal(use_from(rig, SOUTH, ENTITY_CONTAINER), "");
}

static void nothing_is_used_through_a_ridge(void **state)
{
    Rig *rig = *state;
    enum { SAMPLES = 201 };
    float *heights = ARENA_ARRAY(&rig->arena, float, (size_t)SAMPLES *SAMPLES);
    for (size_t column = 0; column < SAMPLES; column++)
        heights[(size_t)SAMPLES / 2 * SAMPLES + column] = 5;
    sandbox_of(rig)->terrain = (Terrain){SAMPLES, SAMPLES - 1, 1, .heights = heights};
    rig_open(rig, "sandbox", 1);
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){0, 0, 1.2F}, 0);
    assert_string_equal(use_from(rig, (Vec3){0, 0, -1.5F}, ENTITY_CONTAINER), "out_of_reach");
}

static void place_warden(Rig *rig, Vec3 position)
{
    Placement *warden = ARENA_NEW(&rig->arena, Placement);
    *warden = (Placement){"warden", position, .giver = content_giver(rig->content, "warden")};
    sandbox_of(rig)->givers = (Placements){warden, 1};
}

static void no_quest_is_taken_or_turned_in_through_a_wall(void **state)
{
    Rig *rig = *state;
    place_warden(rig, NORTH);
    build_wall(rig, 3);
    QuestChoice quest = {"first_catch"};
    assert_string_equal(use_from(rig, SOUTH, ENTITY_GIVER), "out_of_reach");
    assert_string_equal(rig_do(rig, ANN, COMMAND_ACCEPT_QUEST, &quest), "out_of_reach");
    assert_string_equal(rig_do(rig, ANN, COMMAND_TURN_IN_QUEST, &quest), "out_of_reach");
    rig_join(rig, ANN, FAR_NORTH);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ACCEPT_QUEST, &quest), "");
}

static void an_obstacle_that_makes_a_thing_solid_does_not_hide_it(void **state)
{
    Rig *rig = *state;
    place_warden(rig, NORTH);
    build(rig, NORTH, (Vec3){1, 2.5F, 1});
    assert_string_equal(use_from(rig, SOUTH, ENTITY_GIVER), "");
}

static void a_worker_goes_round_a_wall_to_strike_and_to_unload(void **state)
{
    Rig *rig = *state;
    build_wall(rig, 3);
    services_give_pal_of(rig, ANN, "fleece");
    rig_join(rig, ANN, SOUTH);
    rig_summon(rig, ANN);
    uint32_t tree = rig_spawn(rig, ENTITY_NODE, "tree", FAR_NORTH, 0);
    WorkOrder order = {.item = "wood"};
    order.store = rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){0, 0, -0.6F}, 0);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &order), "");
    for (int tick = 0; rig_entity(rig, tree)->hp == 2000; tick++) {
        assert_true(tick < 30 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    Vec3 striker = rig_partner(rig, ANN)->position;
    assert_true(striker.z > 0);
    for (int tick = 0; !rig_last_call(rig, &inventory_stow_loot_method); tick++) {
        assert_true(tick < 30 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    assert_true(rig_partner(rig, ANN)->position.z < 0);
}

/* Starts the zone again on level ground of this height, with a pile where `pile` says. */
static void reload_on_ground(Rig *rig, float height, Vec3 pile)
{
    float *heights = ARENA_ARRAY(&rig->arena, float, 4);
    for (size_t corner = 0; corner < 4; corner++)
        heights[corner] = height;
    sandbox_of(rig)->terrain.heights = heights;
    rig_restart(rig);
    Said *listing = (Said *)rig_last_call(rig, &inventory_list_piles_method);
    listing->answered = true;
    PileViews piles = {.piles = {&(PileView){{ANN, 1}, "wood", 5, .position = pile}, 1}};
    *ARRAY_PUSH(&rig->inputs) =
        (ZoneInput){ZONE_INPUT_REPLY, .request_id = listing->output.request_id, .body = &piles};
    rig_step(rig);
}

static const EntityKind HOLDERS[] = {ENTITY_CONTAINER, ENTITY_STATION, ENTITY_ITEM};

static void spawn_fixtures(Rig *rig)
{
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", NORTH, 0);
    rig_spawn(rig, ENTITY_STATION, "workbench", NORTH, 0);
}

static void what_holds_items_follows_the_ground_up_and_down(void **state)
{
    Rig *rig = *state;
    spawn_fixtures(rig);
    const float heights[] = {8, -8};
    for (size_t index = 0; index < COUNT_OF(heights); index++) {
        reload_on_ground(rig, heights[index], NORTH);
        for (size_t kind = 0; kind < COUNT_OF(HOLDERS); kind++) {
            Vec3 expected = {NORTH.x, heights[index], NORTH.z};
            assert_near(vec3_distance(rig_nearest(rig, HOLDERS[kind], NORTH)->position, expected),
                        0);
        }
    }
}

static void what_holds_items_comes_out_of_a_new_obstacle_at_its_side(void **state)
{
    Rig *rig = *state;
    spawn_fixtures(rig);
    build(rig, ORIGIN, (Vec3){20, 20, 20});
    reload_on_ground(rig, 0, NORTH);
    for (size_t kind = 0; kind < COUNT_OF(HOLDERS); kind++) {
        Vec3 position = rig_nearest(rig, HOLDERS[kind], NORTH)->position;
        assert_true(position.z > 10);
        assert_near(position.y, 0);
    }
    assert_string_equal(use_from(rig, (Vec3){0, 0, 12}, ENTITY_CONTAINER), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(nothing_is_used_through_an_obstacle),
        ZONE_TEST(a_box_is_used_over_a_wall_that_leaves_its_top_in_sight),
        ZONE_TEST(nothing_is_used_through_a_ridge),
        ZONE_TEST(no_quest_is_taken_or_turned_in_through_a_wall),
        ZONE_TEST(an_obstacle_that_makes_a_thing_solid_does_not_hide_it),
        ZONE_TEST(a_worker_goes_round_a_wall_to_strike_and_to_unload),
        ZONE_TEST(what_holds_items_follows_the_ground_up_and_down),
        ZONE_TEST(what_holds_items_comes_out_of_a_new_obstacle_at_its_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
