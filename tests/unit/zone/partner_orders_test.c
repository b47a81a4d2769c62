/* PAL-4 and PAL-5: what a partner does on its owner's word. */
#include "partner_rig.h"

#include "rules/harvest.h"
#include "sim-node/zone/core/entity.h"

static const char *hold_skill(Rig *rig, bool held)
{
    return rig_do(rig, ANN, COMMAND_PARTNER_SKILL, &(Held){held});
}

/* PAL-4 */
static void pal_4_it_comes_attaches_and_detaches(void **state)
{
    Rig *rig = *state;
    uint32_t ember = rig_join_with_partner(rig, "ember");
    rig_join(rig, ANN, (Vec3){8, 0, 0});
    uint64_t op = rig_send(rig, ANN, COMMAND_PARTNER_SKILL, &(Held){true});
    rig_run(rig, 0.5);
    assert_int_equal(rig_entity(rig, ember)->attached_to, 0);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ATTACK, &(Aim){0}), "wrong_state");
    assert_string_equal(rig_await(rig, op)->code, "");
    const EntityState *ann = rig_avatar(rig, ANN);
    assert_int_equal(rig_entity(rig, ember)->attached_to, ann->id); /* NET-2 */
    assert_int_equal(rig_entity(rig, ember)->conditions, CONDITION_INVINCIBLE);
    assert_int_equal(ann->partner_skill, content_skill(rig->content, "flame")->id);
    assert_int_equal(ann->stance, STANCE_LOCKED_ON | STANCE_WEAPON_HIDDEN);

    rig_walk(rig, ANN, (Vec3){20, 0, 0});
    assert_near(vec3_horizontal_distance(rig_entity(rig, ember)->position, ann->position), 0);
    assert_string_equal(hold_skill(rig, false), "");
    assert_int_equal(rig_entity(rig, ember)->attached_to, 0);
    assert_int_equal(rig_entity(rig, ember)->conditions, 0);
    assert_int_equal(ann->stance, 0);
    assert_near(rig_partner_distance(rig, ANN), 1);
}

/* PAL-4 */
static void pal_4_an_attack_fires_the_flame(void **state)
{
    Rig *rig = *state;
    uint32_t ember = rig_join_with_partner(rig, "ember");
    hold_skill(rig, true);
    uint32_t near = rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){0, 0, 2}, 0);
    rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){6, 0, 0}, 0);
    assert_string_equal(rig_attack(rig, ANN, near), "");
    assert_int_equal(rig_count_hits_by(rig, ember), 20);
    assert_near(rig_entity(rig, near)->hp, 2000 - 20 * 7 * 1.2 * 0.5);
    assert_near(rig_avatar(rig, ANN)->stamina, 100);

    rig_summon(rig, ANN); /* PAL-2: it ends the skill, and the cooldown is kept */
    assert_int_equal(rig_avatar(rig, ANN)->partner_skill, 0);
    rig_summon(rig, ANN);
    hold_skill(rig, true);
    assert_string_equal(rig_attack(rig, ANN, near), "not_ready");
    rig_run(rig, 3);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ATTACK, &(Aim){.yaw = PI / 2}), "");
    assert_int_equal(rig_count_hits_by(rig, rig_partner(rig, ANN)->id), 0);
}

/* PAL-4 */
static void pal_4_needs_a_partner_that_has_a_skill(void **state)
{
    Rig *rig = *state;
    rig_join_with_partner(rig, "sprout");
    assert_string_equal(hold_skill(rig, true), "not_granted");
    rig_summon(rig, ANN);
    assert_string_equal(hold_skill(rig, true), "no_partner");
}

typedef struct {
    uint32_t worker;
    uint32_t tree;
    uint32_t box;
} Yard;

static Yard set_to_work(Rig *rig, bool hurry)
{
    Yard yard = {.worker = rig_join_with_partner(rig, "sprout")};
    rig_spawn(rig, ENTITY_NODE, "rock", (Vec3){-6, 0, 0}, 0);
    rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){-30, 0, -30}, 0);
    yard.tree = rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){-1, 0, 30}, 0);
    yard.box = rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){12, 0, 30}, 0);
    WorkOrder order = {"wood", yard.box, hurry};
    assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &order), "");
    return yard;
}

static void run_until_loaded(Rig *rig, Yard yard, bool loaded)
{
    for (int tick = 0; (rig_entity(rig, yard.worker)->count > 0) != loaded; tick++) {
        assert_true(tick < 30 * TICKS_PER_SECOND);
        rig_step(rig);
    }
}

static float distance_between(const Rig *rig, uint32_t one, uint32_t other)
{
    return vec3_distance(rig_entity(rig, one)->position, rig_entity(rig, other)->position);
}

/* PAL-5 */
static void pal_5_it_strikes_lifts_carries_and_unloads(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, false);
    size_t carried = 0;
    for (int trip = 0; trip < 3; trip++) {
        run_until_loaded(rig, yard, true);
        assert_float_equal(distance_between(rig, yard.worker, yard.tree), 3.9, 0.1);
        assert_in_range(rig_entity(rig, yard.worker)->count, 1, 3);
        carried += rig_entity(rig, yard.worker)->count;
        run_until_loaded(rig, yard, false);
        assert_float_equal(distance_between(rig, yard.worker, yard.box), 1.9, 0.1);
        assert_int_equal(rig_count_calls(rig, &inventory_stow_loot_method), carried);
    }
    int dropped =
        harvest_rolls(&rig->content->rules.harvest, 2000, 2000, rig_entity(rig, yard.tree)->hp)
            .count;
    assert_int_equal(carried + rig_count_entities(rig, ENTITY_ITEM), dropped);
}

static void evo_1_a_worker_that_evolves_keeps_its_order(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, true);
    PalView *pal = rig->services.players[ANN].pals;
    pal->level = 5;
    services_push_party(rig, ANN);
    run_until_loaded(rig, yard, true);
    assert_string_equal(rig_do(rig, ANN, COMMAND_EVOLVE, &(EvolutionOrder){.pal = pal->id}), "");
    assert_int_not_equal(rig_partner(rig, ANN)->id, yard.worker);

    yard.worker = rig_partner(rig, ANN)->id;
    size_t stowed = rig_count_calls(rig, &inventory_stow_loot_method);
    run_until_loaded(rig, yard, true);
    run_until_loaded(rig, yard, false);
    assert_true(distance_between(rig, yard.worker, yard.box) < 2.1);
    assert_true(rig_count_calls(rig, &inventory_stow_loot_method) > stowed);
}

/* PAL-5 */
static void pal_5_a_new_store_is_not_filled_from_afar(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, false);
    WorkOrder order = {"wood", rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){30, 0, 0}, 0),
                       false};
    for (int tick = 0; distance_between(rig, yard.worker, yard.box) > 2; tick++) {
        assert_true(tick < 30 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    rig_run(rig, 0.2);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &order), "");
    rig_run(rig, 2);
    assert_int_equal(rig_count_calls(rig, &inventory_stow_loot_method), 0);
}

/* PAL-5 */
static void pal_5_a_hurried_worker_is_five_times_as_fast(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, true);
    float before = distance_between(rig, yard.worker, yard.tree);
    rig_run(rig, 1);
    assert_float_equal(before - distance_between(rig, yard.worker, yard.tree), 20, 0.1);
}

/* PAL-5 */
static void pal_5_with_its_node_gone_it_drops_the_load_and_idles(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, false);
    run_until_loaded(rig, yard, true);
    size_t loot = rig_entity(rig, yard.worker)->count + rig_count_entities(rig, ENTITY_ITEM);
    entity_set_present(rig->zone, entity_find(rig->zone, yard.tree), false);
    rig_run(rig, 10);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), loot);
    assert_int_equal(rig_count_calls(rig, &inventory_stow_loot_method), 0);
    assert_true(rig_partner_distance(rig, ANN) <= 5);
}

/* PAL-5 */
static void pal_5_a_worker_whose_owner_leaves_loses_nothing(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, false);
    run_until_loaded(rig, yard, true);
    size_t loot = rig_entity(rig, yard.worker)->count + rig_count_entities(rig, ENTITY_ITEM);
    rig_leave(rig, ANN);
    rig_step(rig);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), loot);
}

/* PAL-5 */
static void pal_5_refuses_an_order_that_cannot_be_carried_out(void **state)
{
    Rig *rig = *state;
    Yard yard = set_to_work(rig, false);
    assert_string_equal(rig_do(rig, ANN, COMMAND_STOP_WORK, NULL), "");
    uint32_t far_box = rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){60, 0, 0}, 0);
    const struct {
        WorkOrder order;
        const char *code;
    } cases[] = {
        {{"moonlight", yard.box, false}, "unknown_item"},
        {{"iron", yard.box, false}, "no_such_target"},
        {{"wood", yard.tree, false}, "no_such_target"},
        {{"wood", far_box, false}, "out_of_reach"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &cases[index].order),
                            cases[index].code);
    rig_run(rig, 15);
    assert_int_equal(rig_count_hits_by(rig, yard.worker), 0);
    rig_summon(rig, ANN);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &cases[0].order), "no_partner");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(pal_4_it_comes_attaches_and_detaches),
        ZONE_TEST(pal_4_an_attack_fires_the_flame),
        ZONE_TEST(pal_4_needs_a_partner_that_has_a_skill),
        ZONE_TEST(pal_5_it_strikes_lifts_carries_and_unloads),
        ZONE_TEST(evo_1_a_worker_that_evolves_keeps_its_order),
        ZONE_TEST(pal_5_a_new_store_is_not_filled_from_afar),
        ZONE_TEST(pal_5_a_hurried_worker_is_five_times_as_fast),
        ZONE_TEST(pal_5_with_its_node_gone_it_drops_the_load_and_idles),
        ZONE_TEST(pal_5_a_worker_whose_owner_leaves_loses_nothing),
        ZONE_TEST(pal_5_refuses_an_order_that_cannot_be_carried_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
