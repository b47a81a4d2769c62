#include "default_pack.h"

#include <string.h>

static void rows_are_found_by_key_and_by_id(void **state)
{
    const Content *content = *state;
    assert_ptr_equal(content_item(content, "wood"), content_item_by_id(content, 1));
    assert_string_equal(content_item_by_id(content, 5)->key, "stone");
    assert_null(content_item(content, "sprout"));
    assert_null(content_item(content, NULL));
    assert_null(content_item_by_id(content, 0));
    assert_null(content_map_by_id(content, UINT32_MAX));
#define CONTENT_TABLE(Type, row, table)                                       \
    for (size_t i = 0; i < content->table.count; i++) {                       \
        const Type *listed = &content->table.items[i];                        \
        assert_int_equal(listed->index, i);                                   \
        assert_ptr_equal(content_##row(content, listed->key), listed);        \
        assert_ptr_equal(content_##row##_by_id(content, listed->id), listed); \
    }
    CONTENT_TABLES(CONTENT_TABLE)
#undef CONTENT_TABLE
}

static void references_are_resolved_in_both_directions(void **state)
{
    const Content *content = *state;
    const Skill *blast = content_item(content, "shotgun")->skill;
    assert_ptr_equal(blast, content_skill(content, "shotgun"));
    assert_ptr_equal(blast->costs[COST_AT_START].item, content_item(content, "shell"));
    assert_ptr_equal(content->rules.world.start_map, content_map(content, "meadow"));
    assert_true(station_type_offers(content_station(content, "workbench"),
                                    content_recipe(content, "sphere")));
    assert_false(station_type_offers(content_station(content, "workbench"), NULL));
}

static void what_is_left_out_is_neutral(void **state)
{
    const Content *content = *state;
    const NodeType *tree = content_node(content, "tree"); /* NODE-1 */
    assert_true(tree->multipliers[ATTACK_CHOP] == 3 && tree->multipliers[ATTACK_MINE] == 1);
    assert_true(isinf(content_skill(content, "charge")->range_m));
    assert_null(content_skill(content, "punch")->projectile);
    assert_true(content_item(content, "wood")->stackable);
    assert_string_equal(content_item(content, "wood")->client, "");
}

static void derived_values_follow_from_the_pack(void **state)
{
    const Content *content = *state;
    assert_true(content_species(content, "sprout")->capturable);
    assert_false(content_species(content, "spark")->capturable);
    assert_true(content_item(content, "wood")->counted_by_quests);
    assert_false(content_item(content, "sphere")->counted_by_quests);
    assert_float_equal(content_skill(content, "shotgun")->rays->half_angle, PI / 12, 1e-6F);
}

/* LVL-2, LVL-3 */
static void lvl_2_and_3_curves_grow_past_their_lists(void **state)
{
    const Levels *levels = &((const Content *)*state)->levels;
    assert_int_equal(xp_curve_at(&levels->player_need, 1), 8);
    assert_int_equal(xp_curve_at(&levels->player_need, 10), 4290);
    assert_int_equal(xp_curve_at(&levels->player_need, 12), 6384);
    assert_int_equal(xp_curve_at(&levels->kill_xp, 12), 47);
    assert_int_equal(xp_curve_at(&levels->player_need, INT32_MAX), INT32_MAX);
}

static size_t count_near_spawn(const GameMap *map, Placements placements, const char *key_start)
{
    size_t count = 0;
    for (size_t i = 0; i < placements.count; i++) {
        const Placement *placement = &placements.items[i];
        count += strncmp(placement->key, key_start, strlen(key_start)) == 0 &&
                 vec3_distance(placement->position, map->spawn) <= 15;
    }
    return count;
}

static void the_first_quest_can_be_done_beside_the_spawn(void **state)
{
    const GameMap *meadow = content_map(*state, "meadow");
    assert_int_equal(count_near_spawn(meadow, meadow->givers, "warden"), 1);
    assert_int_equal(count_near_spawn(meadow, meadow->stations, "workbench"), 1);
    assert_true(meadow->stations.items[0].is_public);
    assert_true(count_near_spawn(meadow, meadow->nodes, "tree") >= 3);
    assert_true(count_near_spawn(meadow, meadow->nodes, "rock") >= 3);
    assert_true(count_near_spawn(meadow, meadow->creatures, "sprout") >= 2);
}

static void placements_stand_on_the_terrain(void **state)
{
    const GameMap *meadow = content_map(*state, "meadow");
    float highest = 0;
    for (size_t i = 0; i < meadow->nodes.count; i++) {
        Vec3 position = meadow->nodes.items[i].position;
        assert_true(position.y == terrain_height(&meadow->terrain, position.x, position.z));
        highest = fmaxf(highest, position.y);
    }
    assert_true(highest > 1);
}

static void the_sandbox_is_flat_and_empty(void **state)
{
    const GameMap *sandbox = content_map(*state, "sandbox");
    assert_true(terrain_height(&sandbox->terrain, -37, 81) == 0);
    assert_true(game_map_contains(sandbox, (Vec3){100, 0, -100}));
    assert_false(game_map_contains(sandbox, (Vec3){0, 0, 100.01F}));
    assert_int_equal(sandbox->obstacles.count + sandbox->nodes.count + sandbox->creatures.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_found_by_key_and_by_id),
        cmocka_unit_test(references_are_resolved_in_both_directions),
        cmocka_unit_test(what_is_left_out_is_neutral),
        cmocka_unit_test(derived_values_follow_from_the_pack),
        cmocka_unit_test(lvl_2_and_3_curves_grow_past_their_lists),
        cmocka_unit_test(the_first_quest_can_be_done_beside_the_spawn),
        cmocka_unit_test(placements_stand_on_the_terrain),
        cmocka_unit_test(the_sandbox_is_flat_and_empty),
    };
    return cmocka_run_group_tests(tests, default_pack_load, default_pack_free);
}
