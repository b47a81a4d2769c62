#include "site.h"

#include "core/rng.h"
#include "motion/box_queries.h"
#include "motion/motion.h"
#include "motion/solid_set.h"
#include "motion/triangle_tree.h"

static void assert_near(Vec3 point, Vec3 expected)
{
    assert_true(vec3_distance(point, expected) < 0.001F);
}

static Refusal try_at(Site *site, const char *piece, Vec3 position)
{
    return site_order(site, (BuildOrder){piece, .position = position});
}

/* From X = 0 the ground rises by half a metre for each one eastward. */
static void tilt(Site *site)
{
    site->heights[0] = site->heights[2] = -50;
    site->heights[1] = site->heights[3] = 50;
}

/* BUILD-1 */
static void test_the_first_foundation_sets_the_grid(void **state)
{
    Site *site = *state;
    tilt(site);
    Piece *first = site_place(site, "wood_foundation", (Vec3){0, 99, 4}, 90);
    assert_near(first->place.position, (Vec3){0, 0.95F, 4});
    assert_near(site_build(site, "wood_wall", (Vec3){0}, SIDE_NORTH)->place.position,
                (Vec3){1.5F, 0.95F, 4});
    assert_near(site_build(site, "wood_floor", (Vec3){0, 1, 0}, 0)->place.position,
                (Vec3){0, 3.95F, 4});
    assert_near(site_build(site, "wood_foundation", (Vec3){1, 0, 0}, 0)->place.position,
                (Vec3){0, 0.95F, 1});
}

/* BUILD-2 */
static void test_each_slot_holds_one_piece_and_neighbours_share_a_side(void **state)
{
    Site *site = *state;
    site_place(site, "wood_foundation", (Vec3){0}, 0);
    assert_int_equal(site_try(site, "stone_roof", (Vec3){0}, 0), REFUSE_SLOT_TAKEN);
    site_build(site, "wood_wall", (Vec3){0}, SIDE_WEST);
    assert_int_equal(site_try(site, "wood_window", (Vec3){-1, 0, 0}, SIDE_EAST), REFUSE_SLOT_TAKEN);
    site_build(site, "wood_stairs", (Vec3){0}, SIDE_EAST);
    assert_int_equal(site_try(site, "wood_stairs", (Vec3){0}, SIDE_SOUTH), REFUSE_SLOT_TAKEN);
    assert_int_equal(site_try(site, "wood_wall", (Vec3){0.5F, 0, 0}, 0), REFUSE_OUT_OF_RANGE);
    assert_int_equal(site_try(site, "wood_wall", (Vec3){65536, 0, 0}, 0), REFUSE_OUT_OF_RANGE);
    assert_int_equal(site_try(site, "chest", (Vec3){1, -1, 0}, 0), REFUSE_UNSUPPORTED);
    assert_int_equal(try_at(site, "wood_wall", (Vec3){5, 0, 5}), REFUSE_UNSUPPORTED);
    assert_int_equal(try_at(site, "moat", (Vec3){0}), REFUSE_UNKNOWN_TYPE);
}

/* BUILD-2 */
static void test_furniture_stands_on_a_slab_or_the_ground(void **state)
{
    Site *site = *state;
    Structure *house = site_place(site, "wood_foundation", (Vec3){0}, 0)->structure;
    site_build(site, "wood_wall", (Vec3){0}, SIDE_NORTH);
    site_build(site, "wood_floor", (Vec3){0, 1, 0}, 0);
    site_build(site, "wood_floor", (Vec3){0, 1, 1}, 0);
    assert_near(site_place(site, "chest", (Vec3){0.5F, 0, 0}, 0)->place.position,
                (Vec3){0.5F, 0.2F, 0});
    assert_near(site_place(site, "chest", (Vec3){0.5F, 3, 0}, 0)->place.position,
                (Vec3){0.5F, 3.2F, 0});
    assert_ptr_equal(site->last->structure, house);
    assert_int_equal(try_at(site, "chest", (Vec3){0, 0, 0}), REFUSE_OBSTRUCTED);
    assert_int_equal(try_at(site, "chest", (Vec3){-0.9F, 0, 1.2F}), REFUSE_OBSTRUCTED);
    assert_int_equal(site_try(site, "wood_stairs", (Vec3){0}, 0), REFUSE_OBSTRUCTED);

    Piece *outside = site_place(site, "chest", (Vec3){0, 0, 3}, 0);
    assert_near(outside->place.position, (Vec3){0, 0, 3});
    assert_ptr_not_equal(outside->structure, house);
    BuildOrder onto = {"wood_foundation", .structure = outside->number, .cell = {2, 0, 0}};
    assert_int_equal(site_order(site, onto), REFUSE_UNSUPPORTED);
}

/* BUILD-3 */
static void test_a_foundation_is_above_the_ground_and_near_it(void **state)
{
    Site *site = *state;
    tilt(site);
    site_place(site, "wood_foundation", (Vec3){0}, 0);
    assert_int_equal(site_try(site, "wood_foundation", (Vec3){1, 0, 0}, 0), REFUSE_OBSTRUCTED);
    site_build(site, "wood_foundation", (Vec3){-1, 0, 0}, 0);
    assert_int_equal(site_try(site, "wood_foundation", (Vec3){-2, 0, 0}, 0), REFUSE_UNSUPPORTED);
    assert_int_equal(site_try(site, "wood_foundation", (Vec3){2, 1, 0}, 0), REFUSE_UNSUPPORTED);
}

/* BUILD-3 */
static void test_a_piece_overlaps_nothing_and_is_within_reach(void **state)
{
    Site *site = *state;
    solid_set_put(site->solids, &(SolidBox){1, {8, 0, 0}, {1, 1, 1}, .yaw = 1});
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){6.2F, 0, 0}), REFUSE_OBSTRUCTED);
    site->builder.bodies.items = &(Cylinder){{0, 0, 8}, 0.4F, 1.8F};
    site->builder.bodies.count = 1;
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){0, 0, 6.2F}), REFUSE_OBSTRUCTED);
    site_place(site, "wood_foundation", (Vec3){0, 0, 6}, 0);
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){2.9F, 0, 6}), REFUSE_OBSTRUCTED);
    site_place(site, "wood_foundation", (Vec3){3, 0, 6}, 0);
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){-15.1F, 0, 0}), REFUSE_OUT_OF_REACH);
    site->builder.position.y = 50;
    site_place(site, "wood_foundation", (Vec3){-15, 0, 0}, 0);
    site->builder.position.x = 99;
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){99, 0, 0}), REFUSE_OUTSIDE_ZONE);
}

/* BUILD-3 */
static void test_a_box_meets_a_mesh_only_where_a_triangle_crosses_it(UNUSED void **state)
{
    Vec3 vertices[] = {{0, 1, 0}, {10, 1, 0}, {0, 1, 10}};
    StaticMesh mesh = {.unit_m = 1, .scale = {1, 1, 1}};
    mesh.model = (Mesh){vertices, 3, &(Triangle){{0, 1, 2}}, 1};
    TriangleTree *tree = triangle_tree_create(&(GameMap){.meshes = {&mesh, 1}});
    const Vec3 bases[] = {{3, 0, 3}, {5.5F, 0, 5.5F}, {7, 0, 7}, {3, 1.1F, 3}};
    for (size_t index = 0; index < COUNT_OF(bases); index++) {
        Solid box = solid_from_box(&(SolidBox){1, bases[index], .size = {2, 2, 2}});
        assert_int_equal(box_overlaps_meshes(&box, tree), index < 2);
    }
    triangle_tree_destroy(tree);
}

/* BUILD-8 */
static void test_a_claim_keeps_out_all_but_the_owners_group(void **state)
{
    Site *site = *state;
    Structure *house = site_place(site, "wood_foundation", (Vec3){0}, 0)->structure;
    site->builder = (Builder){OWNER + 1, .position = {10, 0, 0}};
    assert_int_equal(site_try(site, "wood_wall", (Vec3){0}, 0), REFUSE_NO_ACCESS);
    assert_int_equal(try_at(site, "wood_foundation", (Vec3){14.9F, 0, 0}), REFUSE_NO_ACCESS);
    assert_int_equal(try_at(site, "chest", (Vec3){0, 0, 5}), REFUSE_NO_ACCESS);
    uint32_t next_door = site_place(site, "wood_foundation", (Vec3){15.1F, 0, 0}, 0)->number;
    BuildOrder nearer = {"wood_foundation", .structure = next_door, .cell = {-1, 0, 0}};
    assert_int_equal(site_order(site, nearer), REFUSE_NO_ACCESS);

    site->builder.mates = (GroupMateList){&(GroupMate){OWNER}, 1};
    site_build(site, "wood_wall", (Vec3){0}, 0);
    house->is_shared = false;
    assert_int_equal(site_try(site, "wood_wall", (Vec3){0}, SIDE_EAST), REFUSE_NO_ACCESS);
}

/* BUILD-8 */
static void test_the_meadow_is_closed_near_its_landmarks_and_a_dungeon_everywhere(void **state)
{
    Site *site = *state;
    const GameMap *meadow = site->building.options.map = content_map(site->content, "meadow");
    const Vec3 landmarks[] = {meadow->spawn,
                              meadow->givers.items[meadow->givers.count - 1].position,
                              site->content->stones.items[1].position,
                              site->content->dungeons.items[0].entrance.position};
    for (size_t index = 0; index < COUNT_OF(landmarks); index++) {
        Vec3 outward = vec3_from_angles(vec3_yaw(vec3_horizontal(landmarks[index])), 0);
        site->builder.position = vec3_advance(landmarks[index], outward, 20.3F);
        assert_int_equal(try_at(site, "chest", site->builder.position), REFUSE_NO_ACCESS);
    }
    site->builder.position = (Vec3){0};
    site->building.options.map = &site->map;
    site->map.is_dungeon = true;
    assert_int_equal(try_at(site, "chest", (Vec3){0}), REFUSE_NO_ACCESS);
    site->map.is_dungeon = false;
    site_place(site, "chest", (Vec3){0}, 0);
}

static PiecePlace aim(Site *site, const char *piece, Vec3 point, float yaw)
{
    BuildOrder order =
        building_aim(&site->building, content_piece(site->content, piece), point, yaw);
    assert_int_equal(site_order(site, order), ACCEPTED);
    return site->last->place;
}

/* BUILD-4 */
static void test_an_aim_snaps_to_the_nearest_slot_that_would_do(void **state)
{
    Site *site = *state;
    assert_near(aim(site, "wood_foundation", (Vec3){0}, 0).position, (Vec3){0, 0.2F, 0});
    assert_near(aim(site, "wood_foundation", (Vec3){1, 0.2F, 0}, 1).position, (Vec3){3, 0.2F, 0});
    assert_near(aim(site, "wood_wall", (Vec3){0, 0.2F, -1}, 0).position, (Vec3){0, 0.2F, -1.5F});
    assert_near(aim(site, "wood_wall", (Vec3){0, 3, -1.4F}, 0).position, (Vec3){0, 3.2F, -1.5F});
    assert_near(aim(site, "wood_floor", (Vec3){0, 3, -1.4F}, 0).position, (Vec3){0, 3.2F, 0});
    assert_float_equal(aim(site, "wood_stairs", (Vec3){3, 0.2F, 0}, -1.4F).yaw, -PI / 2, 0.001);
    assert_near(aim(site, "wood_foundation", (Vec3){0, 0, 9}, 0).position, (Vec3){0, 0.2F, 9});
}

/* BUILD-7: the lintel and the ceiling behind the stairs leave room for the head. */
static void test_a_character_walks_through_a_doorway_and_up_the_stairs(void **state)
{
    Site *site = *state;
    Frame frame = site_place(site, "wood_foundation", (Vec3){0}, 25)->structure->frame;
    site_build(site, "wood_doorway", (Vec3){0}, SIDE_SOUTH);
    Piece *door = site_build(site, "wood_door", (Vec3){0}, SIDE_SOUTH);
    site_build(site, "wood_floor", (Vec3){0, 1, -1}, 0);
    site_build(site, "wood_stairs", (Vec3){0}, SIDE_NORTH);
    site_build(site, "wood_wall", (Vec3){0}, SIDE_NORTH);
    site_build(site, "wood_floor", (Vec3){0, 1, 1}, 0);
    site_build(site, "wood_wall", (Vec3){0, 1, 1}, SIDE_NORTH);
    const GameRules *rules = &site->content->rules;
    MotionBody body = motion_body(&rules->movement, rules->player.body);
    MotionState walker = {.position = frame_to_world(frame, (Vec3){0, -0.2F, -5})};
    const Vec3 stops[] = {{0, 0, -1.95F}, {0, 3, 4}};
    for (size_t leg = 0; leg < COUNT_OF(stops); leg++) {
        for (int tick = 0; tick < 45; tick++)
            motion_step_velocity(site->world, &body, vec3_scale(vec3_from_angles(frame.yaw, 0), 6),
                                 &walker);
        Vec3 local = frame_to_local(frame, walker.position);
        assert_float_equal(local.z, stops[leg].z, 0.02);
        assert_float_equal(local.y, stops[leg].y, 0.21);
        building_set_open(&site->building, door, true);
    }
}

/* BUILD-7 */
static void test_no_ray_leaves_a_shut_room_by_a_seam(void **state)
{
    Site *site = *state;
    site->builder.position = (Vec3){90, 0, -90};
    Frame frame = site_place(site, "wood_foundation", site->builder.position, 37)->structure->frame;
    site_build(site, "wood_foundation", (Vec3){1, 0, 0}, 0);
    for (int x = 0; x < 2; x++) {
        site_build(site, "wood_window", (Vec3){(float)x, 0, 0}, SIDE_NORTH);
        site_build(site, "wood_doorway", (Vec3){(float)x, 0, 0}, SIDE_SOUTH);
        site_build(site, "wood_door", (Vec3){(float)x, 0, 0}, SIDE_SOUTH);
        site_build(site, "wood_wall", (Vec3){(float)x, 0, 0}, x ? SIDE_EAST : SIDE_WEST);
        site_build(site, "wood_roof", (Vec3){(float)x, 1, 0}, 0);
    }
    const float seams_x[] = {1.5F, 1.2F, -1.2F, 1.8F};
    Rng rng = rng_seeded(3);
    for (size_t shot = 0; shot < 4000; shot++) {
        Vec3 from = {seams_x[shot % 4], shot % 3 ? (float)rng_between(&rng, 0.1, 2.7) : 2.6F, 0};
        float turn = (float)rng_between(&rng, 0, FULL_TURN);
        Vec3 to = vec3_add(from, (Vec3){0, shot % 5 ? 9 * sinf(turn) : 0, 9 * cosf(turn)});
        Vec3 origin = frame_to_world(frame, from);
        Vec3 direction = vec3_normalise(vec3_subtract(frame_to_world(frame, to), origin));
        RayHit hit;
        assert_true(collision_cast_ray(site->world, origin, direction, 9, &hit));
        assert_non_null(building_piece_of_solid(&site->building, hit.solid));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SITE_TEST(test_the_first_foundation_sets_the_grid),
        SITE_TEST(test_each_slot_holds_one_piece_and_neighbours_share_a_side),
        SITE_TEST(test_furniture_stands_on_a_slab_or_the_ground),
        SITE_TEST(test_a_foundation_is_above_the_ground_and_near_it),
        SITE_TEST(test_a_piece_overlaps_nothing_and_is_within_reach),
        cmocka_unit_test(test_a_box_meets_a_mesh_only_where_a_triangle_crosses_it),
        SITE_TEST(test_a_claim_keeps_out_all_but_the_owners_group),
        SITE_TEST(test_the_meadow_is_closed_near_its_landmarks_and_a_dungeon_everywhere),
        SITE_TEST(test_an_aim_snaps_to_the_nearest_slot_that_would_do),
        SITE_TEST(test_a_character_walks_through_a_doorway_and_up_the_stairs),
        SITE_TEST(test_no_ray_leaves_a_shut_room_by_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
