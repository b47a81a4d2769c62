/* Each way is judged by walking it with lib/motion. */
#include "core/memory.h"
#include "core/rng.h"
#include "motion/solid_set.h"
#include "sim-node/navigation/navigation.h"
#include "tests/support/tile_count.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SAMPLES = 33, OBSTACLE_LIMIT = 64, SIZE_M = 128, STEP_LIMIT = 4000 };

static const MotionBody SMALL = {0.5F, 1.2F, 0.4F, 1.2F, 9.8F, 55};
static const MotionBody LARGE = {1, 2.4F, 0.4F, 1.2F, 9.8F, 55};

typedef struct {
    float heights[SAMPLES * SAMPLES];
    Obstacle obstacles[OBSTACLE_LIMIT];
    GameMap map;
    size_t tile_limit;
    CollisionWorld *world;
    Navigation *navigation;
} Field;

typedef struct {
    bool arrived;
    Vec3 end;
    float length;
} Walk;

static void resize(Field *field, float size_m)
{
    field->map.size_m = size_m;
    field->map.terrain =
        (Terrain){SAMPLES, size_m, size_m / (SAMPLES - 1), .heights = field->heights};
}

static int set_up(void **state)
{
    tiles_built = 0;
    Field *field = NEW(Field);
    resize(field, SIZE_M);
    field->tile_limit = MESH_TILE_LIMIT;
    field->map.obstacles.items = field->obstacles;
    *state = field;
    return 0;
}

static int tear_down(void **state)
{
    Field *field = *state;
    navigation_destroy(field->navigation);
    collision_destroy(field->world);
    free(field);
    return 0;
}

static void add_box(Field *field, Vec3 base, Vec3 size, float yaw)
{
    field->obstacles[field->map.obstacles.count++] =
        (Obstacle){.shape = OBSTACLE_BOX, .position = base, .size = size, .yaw = yaw};
}

static void open_field(Field *field)
{
    field->world = collision_create(&field->map);
    field->navigation = navigation_create(field->world, field->tile_limit);
}

static Way await_way(Field *field, const MotionBody *body, Vec3 from, Vec3 to)
{
    Way way;
    for (bool found = false; !found;) {
        uint64_t built = tiles_built;
        navigation_begin_tick(field->navigation);
        found = navigation_find_way(field->navigation, body, from, to, &way);
        assert_in_range(tiles_built - built, !found, NAVIGATION_TILES_PER_TICK);
    }
    return way;
}

static void walk_to(const Field *field, const MotionBody *body, MotionState *state, Vec3 point,
                    Walk *walk)
{
    for (int step = 0; step < STEP_LIMIT; step++) {
        Vec3 before = state->position;
        Vec3 line = vec3_horizontal(vec3_subtract(point, before));
        if (vec3_length(line) < 0.15F)
            return;
        motion_step_velocity(field->world, body, vec3_scale(vec3_normalise(line), 4), state);
        walk->length += vec3_horizontal_distance(before, state->position);
    }
}

static Walk walk_between(Field *field, const MotionBody *body, Vec3 from, Vec3 to)
{
    MotionState state = motion_place(field->world, body, from, 0);
    Walk walk = {0};
    Way way = {.end = WAY_GOES_ON};
    for (int leg = 0; way.end == WAY_GOES_ON; leg++) {
        assert_true(leg < 10);
        way = await_way(field, body, state.position, to);
        for (size_t index = 0; index < way.count; index++)
            walk_to(field, body, &state, way.corners[index], &walk);
    }
    if (way.end == WAY_REACHES)
        walk_to(field, body, &state, to, &walk);
    walk.end = state.position;
    walk.arrived = vec3_distance(walk.end, to) < 0.5F;
    assert_int_equal(walk.arrived, way.end == WAY_REACHES);
    return walk;
}

static void open_ground_needs_no_mesh(void **state)
{
    Field *field = *state;
    open_field(field);
    Walk walk = walk_between(field, &SMALL, (Vec3){-60, 0, -60}, (Vec3){60, 0, 60});
    assert_true(walk.arrived);
    assert_int_equal(tiles_built, 0);
}

static void the_far_corner_of_the_largest_map_costs_a_few_tiles(void **state)
{
    Field *field = *state;
    resize(field, 8000);
    add_box(field, (Vec3){3980, 0, -3980}, (Vec3){10, 3, 0.1F}, 0);
    open_field(field);
    assert_int_equal(tiles_built, 0);
    Walk walk = walk_between(field, &SMALL, (Vec3){3980, 0, -3985}, (Vec3){3980, 0, -3975});
    assert_true(walk.arrived);
    assert_in_range(walk.length, 14, 17);
    assert_in_range(tiles_built, 1, 4);
}

static void a_deep_pocket_is_left_by_its_mouth(void **state)
{
    Field *field = *state;
    add_box(field, (Vec3){0, 0, 2}, (Vec3){8, 3, 1}, 0);
    add_box(field, (Vec3){-4, 0, -13}, (Vec3){1, 3, 30}, 0);
    add_box(field, (Vec3){4, 0, -13}, (Vec3){1, 3, 30}, 0);
    open_field(field);
    Walk walk = walk_between(field, &SMALL, (Vec3){0}, (Vec3){0, 0, 5});
    assert_true(walk.arrived);
    assert_in_range(walk.length, 62, 72);
}

static void a_gap_admits_only_the_bodies_that_fit(void **state)
{
    Field *field = *state;
    add_box(field, (Vec3){-5.9F, 0, 0}, (Vec3){10, 3, 1}, 0);
    add_box(field, (Vec3){5.9F, 0, 0}, (Vec3){10, 3, 1}, 0);
    open_field(field);
    Vec3 from = {3, 0, -4};
    Vec3 to = {3, 0, 4};
    assert_in_range(walk_between(field, &SMALL, from, to).length, 9, 12);
    assert_in_range(walk_between(field, &LARGE, from, to).length, 19, 24);
}

static void a_sealed_goal_ends_at_the_nearest_place(void **state)
{
    Field *field = *state;
    resize(field, 48);
    for (int side = 0; side < 4; side++) {
        float yaw = (float)side * PI / 2;
        add_box(field, vec3_scale(vec3_from_angles(yaw, 0), 3), (Vec3){7, 6, 1}, yaw);
    }
    open_field(field);
    Walk walk = walk_between(field, &SMALL, (Vec3){0, 0, 20}, (Vec3){0});
    assert_false(walk.arrived);
    assert_true(vec3_length(walk.end) < 6.5F);
}

static void a_floor_overhead_is_reached_by_its_stairs(void **state)
{
    Field *field = *state;
    add_box(field, (Vec3){0, 2.7F, 0}, (Vec3){8, 0.3F, 8}, 0);
    for (int stair = 1; stair <= 9; stair++)
        add_box(field, (Vec3){13.5F - (float)stair, 0, 0}, (Vec3){1, 0.3F * (float)stair, 3}, 0);
    open_field(field);
    Walk walk = walk_between(field, &SMALL, (Vec3){0}, (Vec3){0, 3, 0});
    assert_true(walk.arrived);
    assert_true(walk.length > 20);
}

static void a_ridge_too_steep_is_walked_round(void **state)
{
    Field *field = *state;
    for (int column = 13; column < 20; column++)
        field->heights[16 * SAMPLES + column] = 12;
    open_field(field);
    Walk walk = walk_between(field, &SMALL, (Vec3){0, 0, -8}, (Vec3){0, 0, 8});
    assert_true(walk.arrived);
    assert_true(walk.length > 30);
}

static Vec3 random_ground(const Field *field, Rng *rng, float reach)
{
    Vec3 point = {.x = (float)rng_between(rng, -reach, reach)};
    point.z = (float)rng_between(rng, -reach, reach);
    point.y = terrain_height(&field->map.terrain, point.x, point.z);
    return point;
}

static Vec3 random_free_ground(const Field *field, Rng *rng)
{
    for (;;) {
        Vec3 point = random_ground(field, rng, 30);
        if (collision_ground(field->world, (Vec3){point.x, INFINITY, point.z}, 1).height == point.y)
            return point;
    }
}

static void every_way_over_hills_and_round_walls_can_be_walked(void **state)
{
    Field *field = *state;
    Rng rng = rng_seeded(7);
    for (size_t index = 0; index < COUNT_OF(field->heights); index++)
        field->heights[index] = (float)rng_between(&rng, 0, 2.5);
    for (int wall = 0; wall < 24; wall++) {
        Vec3 base = random_ground(field, &rng, 28);
        base.y = -1;
        add_box(field, base, (Vec3){8, 12, 1}, (float)rng_between(&rng, -PI, PI));
    }
    open_field(field);
    for (int trip = 0; trip < 100; trip++) {
        Vec3 from = random_free_ground(field, &rng);
        Vec3 to = random_free_ground(field, &rng);
        Walk walk = walk_between(field, &SMALL, from, to);
        assert_true(walk.arrived);
        assert_true(walk.length < 1.5F * vec3_distance(from, to) + 20);
    }
}

static void searches_are_rationed_by_the_tick(void **state)
{
    Field *field = *state;
    add_box(field, (Vec3){8, 0, 8}, (Vec3){2, 3, 1}, 0);
    open_field(field);
    Vec3 from = {8, 0, 6};
    Vec3 to = {8, 0, 10};
    Way way = await_way(field, &SMALL, from, to);
    for (int search = 1; search < NAVIGATION_SEARCHES_PER_TICK; search++)
        assert_true(navigation_find_way(field->navigation, &SMALL, from, to, &way));
    assert_false(navigation_find_way(field->navigation, &SMALL, from, to, &way));
    navigation_begin_tick(field->navigation);
    assert_true(navigation_find_way(field->navigation, &SMALL, from, to, &way));
}

static void the_tile_unused_for_longest_makes_way(void **state)
{
    static const struct {
        float x;
        uint64_t tiles_built;
    } trips[] = {{8, 1}, {24, 2}, {8, 2}, {40, 3}, {8, 3}, {24, 4}};
    Field *field = *state;
    field->tile_limit = 2;
    for (int wall = 0; wall < 3; wall++)
        add_box(field, (Vec3){8 + 16 * (float)wall, 0, 8}, (Vec3){2, 3, 1}, 0);
    open_field(field);
    size_t tile_size = 0;
    for (size_t index = 0; index < COUNT_OF(trips); index++) {
        float x = trips[index].x;
        assert_true(walk_between(field, &SMALL, (Vec3){x, 0, 6}, (Vec3){x, 0, 10}).arrived);
        assert_int_equal(tiles_built, trips[index].tiles_built);
        if (index == 0)
            tile_size = navigation_size(field->navigation);
    }
    assert_in_range(navigation_size(field->navigation), tile_size + 1, 3 * tile_size - 1);
}

#define FIELD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

static void a_solid_that_comes_or_goes_rebuilds_only_the_tiles_that_it_touches(void **state)
{
    Field *field = *state;
    add_box(field, (Vec3){8, 0, 4}, (Vec3){6, 3, 1}, 0);
    CollisionWorld *map_world = collision_create(&field->map);
    SolidSet *solids = solid_set_create();
    field->world = collision_with_solids(map_world, solids);
    field->navigation = navigation_create(field->world, field->tile_limit);
    const MotionBody body = {0.4F, 1, 0.4F, 1, 10, 50};
    const Vec3 from = {8, 0, -6};
    const Vec3 to = {8, 0, 20};
    float open_length = walk_between(field, &body, from, to).length;
    uint64_t built = tiles_built;
    assert_true(built >= 3);

    solid_set_put(solids, &(SolidBox){1, {8, 0, 10}, .size = {12, 3, 1}});
    Bounds bounds = solid_set_find(solids, 1)->bounds;
    navigation_forget(field->navigation, bounds);
    Walk walk = walk_between(field, &body, from, to);
    assert_true(walk.arrived && walk.length > open_length + 1);
    assert_int_equal(tiles_built, built + 1);

    solid_set_remove(solids, 1);
    navigation_forget(field->navigation, bounds);
    assert_float_equal(walk_between(field, &body, from, to).length, open_length, 0.01);
    assert_int_equal(tiles_built, built + 2);
    solid_set_destroy(solids);
    collision_destroy(map_world);
}

/* The wall comes when the part of the tile that it stands in has been sampled already. */
static void a_crowded_tile_takes_several_ticks_and_misses_no_change_meanwhile(void **state)
{
    Field *field = *state;
    CollisionWorld *map_world = collision_create(&field->map);
    SolidSet *solids = solid_set_create();
    field->world = collision_with_solids(map_world, solids);
    field->navigation = navigation_create(field->world, field->tile_limit);
    const MotionBody body = {0.4F, 1, 0.4F, 1, 10, 50};
    const Vec3 from = {8, 0, 4.5F};
    const Vec3 to = {8, 0, 11};
    uint32_t id = 0;
    while (id < 4 * NAVIGATION_SOLIDS_PER_TICK)
        solid_set_put(solids, &(SolidBox){++id, {8, 0, 9}, .size = {1, 3, 1}});
    Way way;
    for (int tick = 0; tick < 3; tick++) {
        navigation_begin_tick(field->navigation);
        assert_false(navigation_find_way(field->navigation, &body, from, to, &way));
    }
    solid_set_put(solids, &(SolidBox){++id, {8, 0, 6}, .size = {9, 3, 0.5F}});
    navigation_forget(field->navigation, solid_set_find(solids, id)->bounds);
    int ticks = 0;
    for (bool found = false; !found; ticks++) {
        navigation_begin_tick(field->navigation);
        found = navigation_find_way(field->navigation, &body, from, to, &way);
    }
    assert_int_equal(ticks, 5);
    assert_true(walk_between(field, &body, from, to).arrived);
    solid_set_destroy(solids);
    collision_destroy(map_world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIELD_TEST(open_ground_needs_no_mesh),
        FIELD_TEST(the_far_corner_of_the_largest_map_costs_a_few_tiles),
        FIELD_TEST(a_deep_pocket_is_left_by_its_mouth),
        FIELD_TEST(a_gap_admits_only_the_bodies_that_fit),
        FIELD_TEST(a_sealed_goal_ends_at_the_nearest_place),
        FIELD_TEST(a_crowded_tile_takes_several_ticks_and_misses_no_change_meanwhile),
        FIELD_TEST(a_solid_that_comes_or_goes_rebuilds_only_the_tiles_that_it_touches),
        FIELD_TEST(a_floor_overhead_is_reached_by_its_stairs),
        FIELD_TEST(a_ridge_too_steep_is_walked_round),
        FIELD_TEST(every_way_over_hills_and_round_walls_can_be_walked),
        FIELD_TEST(searches_are_rationed_by_the_tick),
        FIELD_TEST(the_tile_unused_for_longest_makes_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
