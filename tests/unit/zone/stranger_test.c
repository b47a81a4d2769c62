/* BUILD-7, BUILD-8, BUILD-10: Ben cannot open, take from, build on, damage or reach through Ann's
 * hut.
 */
#include "building_rig.h"
#include "partner_rig.h"
#include "prop_rig.h"

#include "messages/piles.h"
#include "motion/motion.h"
#include "motion/solid_set.h"
#include "sim-node/zone/harvest/harvest.h"
#include "sim-node/zone/solids/solids.h"

/* Against the north wall, on either side of it. */
static const Vec3 OUTSIDE = {0.6F, 0, 2.01F};
static const Vec3 BEHIND_WALL = {0.6F, 0.2F, 1.3F};

static Hut hut_and_stranger(Rig *rig)
{
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0, -14});
    rig_join_builder(rig, BEN, OUTSIDE);
    return hut;
}

static void assert_unharmed(const Rig *rig)
{
    const Building *building = zone_building(rig->zone);
    assert_int_equal(building->pieces.count, 13);
    size_t cursor = 0;
    for (const Piece *piece; (piece = map_next(&building->pieces, &cursor));)
        assert_true(piece->hp_lost == 0 && !piece->is_open);
    assert_false(is_in_hut(rig_avatar(rig, BEN)->position));
}

static void assert_whole(const Rig *rig, uint32_t id)
{
    assert_near(rig_entity(rig, id)->hp, rig_entity(rig, id)->max_hp);
}

static void he_is_refused_every_command_that_names_a_piece(void **state)
{
    Rig *rig = *state;
    services_give_pal(rig, BEN);
    Hut hut = hut_and_stranger(rig);
    rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){0, 0, 9}, 0);
    rig_summon(rig, BEN);
    rig_join(rig, BEN, (Vec3){1.5F, 0.2F, -0.5F}); /* even if an admin puts him inside */
    const uint32_t targets[] = {hut.door, hut.chest, hut.workbench};
    for (size_t index = 0; index < COUNT_OF(targets); index++) {
        uint32_t id = targets[index];
        assert_string_equal(rig_use(rig, BEN, id), "no_access");
        assert_string_equal(rig_do(rig, BEN, COMMAND_CANCEL_JOB, &(Target){.target = id}),
                            "no_access");
        assert_string_equal(rig_do(rig, BEN, COMMAND_ORDER_WORK, &(WorkOrder){"wood", .store = id}),
                            "no_access");
        assert_string_equal(rig_do(rig, BEN, COMMAND_REPAIR, &(RepairOrder){id}), "no_access");
        assert_string_equal(rig_demolish(rig, BEN, id, true), "no_access");
        assert_string_equal(rig_set_access(rig, BEN, id, OPEN_TO_EVERYONE), "no_access");
        assert_string_equal(rig_do(rig, BEN, COMMAND_TAKE, &(TakeOrder){id}), "no_such_target");
    }
    assert_string_equal(rig_do(rig, BEN, COMMAND_CRAFT, &(CraftOrder){hut.workbench, "club", 1}),
                        "menu_not_open");
    assert_string_equal(rig_do(rig, BEN, COMMAND_WITHDRAW, &(PartOfStack){.count = 1}),
                        "container_not_open");
    assert_string_equal(rig_do(rig, BEN, COMMAND_DEPOSIT, &(PartOfStack){.count = 1}),
                        "container_not_open");
    assert_string_equal(rig_do(rig, BEN, COMMAND_ARRANGE_CONTAINER, &(Arrangement){0}),
                        "container_not_open");
    const BuildOrder orders[] = {{"wood_wall", .structure = hut.structure, .cell.y = 1},
                                 {"chest", .position = {0, 3.2F, 0}},
                                 {"wood_foundation", .position = {0, 0, 3.1F}}};
    for (size_t index = 0; index < COUNT_OF(orders); index++)
        assert_string_equal(rig_order(rig, BEN, orders[index])->code, "no_access");
    assert_int_equal(services_count(rig, BEN, "wood"), STARTING_WOOD);
}

static void drop_loot(Rig *rig, Vec3 place, Pickup pickup, const char *name)
{
    const Drop drop = {content_item(rig->content, "stone"), 100, pickup, 1, 1};
    loot_roll(rig->zone, &(LootRoll){{&drop, 1}, place, .name = name});
}

static void he_reaches_nothing_through_a_wall_even_if_it_is_anyones(void **state)
{
    Rig *rig = *state;
    rig->content->rules.harvest.drop_radius_m = 0;
    rig->content->rules.interaction.auto_pickup_m = 2;
    Hut hut = hut_and_stranger(rig);
    rig_join(rig, ANN, (Vec3){0, 0, -9});
    assert_string_equal(rig_set_access(rig, ANN, hut.chest, OPEN_TO_EVERYONE), "");
    assert_string_equal(rig_set_access(rig, ANN, hut.workbench, OPEN_TO_EVERYONE), "");
    drop_loot(rig, BEHIND_WALL, PICKUP_HOLD, "held");
    rig_step(rig);
    uint32_t loot = rig_nearest(rig, ENTITY_ITEM, BEHIND_WALL)->id;
    drop_loot(rig, BEHIND_WALL, PICKUP_AUTO, "auto");
    uint32_t box = rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){1.5F, 0.2F, 0.9F}, 0);
    const Prop *mug = rig_prop(rig, "mug", (Vec3){0.6F, 0.2F, 1.2F});
    assert_string_equal(rig_use(rig, BEN, loot), "out_of_reach");
    assert_string_equal(rig_use(rig, BEN, box), "out_of_reach");
    assert_string_equal(rig_use(rig, BEN, hut.chest), "out_of_reach");
    assert_string_equal(rig_do(rig, BEN, COMMAND_TAKE, &(TakeOrder){state_of(mug)->id}),
                        "out_of_reach");
    rig_run(rig, 2);
    const Vec3 by_the_workbench[] = {{3.6F, 0, 2.01F}, {4.95F, 0, 0.6F}, {3.6F, 3.2F, 0.6F}};
    rig->content->rules.interaction.station_reach_m = 5;
    for (size_t index = 0; index < COUNT_OF(by_the_workbench); index++) {
        rig_join(rig, BEN, by_the_workbench[index]);
        assert_string_equal(rig_use(rig, BEN, hut.workbench), "out_of_reach");
    }
    assert_int_equal(services_count(rig, BEN, "stone"), 0);
}

static void his_weapons_and_spheres_stop_at_the_wall(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    rig->content->rules.creatures.patrol_radius_m = 0;
    uint32_t sprout = rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){0.6F, 0.2F, 0.9F}, 0);
    uint32_t bush = rig_spawn(rig, ENTITY_NODE, "berry_bush", (Vec3){1.5F, 0.2F, 0.8F}, 0);
    services_give(rig, BEN, "shell", 9);
    services_give(rig, BEN, "sphere", 9);
    const char *const weapons[] = {NULL, "axe", "iron_maul", "shotgun"};
    for (size_t index = 0; index < COUNT_OF(weapons); index++) {
        rig->services.players[BEN].weapon = weapons[index];
        services_push_character(rig, BEN);
        rig_run(rig, 3);
        Aim aim = {PI, .pitch = -0.3F};
        assert_string_equal(rig_do(rig, BEN, COMMAND_ATTACK, &aim), "");
        rig_run(rig, 1);
        assert_string_equal(rig_do(rig, BEN, COMMAND_THROW_SPHERE, &aim), "");
    }
    assert_int_equal(rig_count_events(rig, 0, EVENT_REVEAL), 0);
    assert_whole(rig, sprout);
    assert_whole(rig, bush);
    assert_unharmed(rig);
}

static void his_partner_stays_outside_and_hurts_nothing(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    uint32_t bush = rig_spawn(rig, ENTITY_NODE, "berry_bush", (Vec3){0.6F, 0.2F, 0.8F}, 0);
    /* Its place beside him is then the wall's face, with a rock that pushes it on. */
    solid_add(rig->zone, (Vec3){1.2F, 0, 2.3F}, (Vec3){0.2F, 1, 0.2F}, 0);
    const char *const species[] = {"barrowhorn", "spark", "sprout", "ember"};
    for (size_t index = 0; index < COUNT_OF(species); index++) {
        services_give_pal_of(rig, BEN, species[index]);
        SummonOrder order = {rig->services.players[BEN].pals[index].id};
        rig_join(rig, BEN, (Vec3){1.2F, 0, 2.85F});
        rig_move(rig, BEN, (Vec3){-0.01F, 0, 0}, 0);
        rig_step(rig);
        assert_string_equal(rig_do(rig, BEN, COMMAND_SUMMON, &order), "");
        for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
            assert_false(is_in_hut(rig_partner(rig, BEN)->position));
            rig_step(rig);
        }
    }
    rig_join(rig, BEN, OUTSIDE);
    assert_string_equal(rig_do(rig, BEN, COMMAND_PARTNER_SKILL, &(Held){true}), "");
    assert_string_equal(rig_do(rig, BEN, COMMAND_ATTACK, &(Aim){.yaw = PI}), "");
    rig_run(rig, 3);
    assert_whole(rig, bush);
    assert_unharmed(rig);
}

static void what_he_drops_throws_or_blows_up_stays_outside(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    const Prop *mug = rig_prop(rig, "mug", (Vec3){0.6F, 0.2F, 1.2F});
    rig_push(rig, BEN, (Vec3){0, 0, -1}, 0, 0.2);
    rig_do(rig, BEN, COMMAND_DROP, &(PartOfStack){.count = 1});
    assert_false(is_in_hut(
        ((const DropOrder *)rig_last_call(rig, &inventory_drop_method)->output.body)->position));

    const char *const types[] = {"can", "signpost", "crate", "barrel"};
    for (size_t index = 0; index < 3 * COUNT_OF(types); index++) {
        rig_join(rig, BEN, (Vec3){0.6F, 0, 9});
        Prop *prop = rig_prop(rig, types[index / 3], (Vec3){0.6F, 0, 9.9F});
        rig_take(rig, BEN, prop);
        rig_walk(rig, BEN, (Vec3){0.6F, 0, 4});
        rig_push(rig, BEN, (Vec3){0, 0, -1}, 0, 0.4);
        rig_push(rig, BEN, (Vec3){0, 0, -1}, 0, 0.2);
        if (index % 3 == 0)
            assert_string_equal(rig_do(rig, BEN, COMMAND_PUT_DOWN, NULL), "");
        else
            rig_throw(rig, BEN, PI, index % 3 == 1 ? 0 : -0.7F);
        rig_push(rig, BEN, (Vec3){0, 0, -1}, BUTTON_SPRINT, 2);
        assert_false(is_in_hut(state_of(prop)->position));
    }
    rig_strike(rig, BEN, rig_prop(rig, "barrel", (Vec3){1.6F, 0, 2}), 100, 1);
    rig_run(rig, 2);
    assert_true(rig_count_events(rig, 0, EVENT_BLAST) > 0);
    assert_true(is_whole(mug) && mug->rigid.asleep);
    assert_unharmed(rig);
}

static void a_prop_that_flies_at_the_wall_strikes_nothing_behind_it(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    rig_join(rig, BEN, (Vec3){0, 0, 9});
    const Prop *mug = rig_prop(rig, "mug", (Vec3){0.6F, 0.2F, 1.25F});
    const Prop *can = rig_prop(rig, "can", (Vec3){0.6F, 0, 2});
    physics_push(bodies_world(rig->zone), can->rigid.body, (Vec3){0, 0, -30});
    rig_run(rig, 1);
    assert_true(is_whole(mug) && !is_in_hut(state_of(can)->position));
}

static void he_cannot_shove_a_prop_through_the_wall(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    rig_join(rig, BEN, (Vec3){0.6F, 0, 5});
    const Prop *props[] = {rig_prop(rig, "can", (Vec3){0.6F, 0, 1.9F}),
                           rig_prop(rig, "signpost", (Vec3){0.6F, 0, 2.6F})};
    rig_push(rig, BEN, (Vec3){0, 0, -1}, BUTTON_SPRINT, 5);
    for (size_t index = 0; index < COUNT_OF(props); index++)
        assert_false(is_in_hut(state_of(props[index])->position));
    assert_unharmed(rig);
}

/* Into the wedge between the wall and a rock, at every angle, and as fast as any blow sends him. */
static void he_cannot_be_squeezed_or_knocked_through_the_wall(void **state)
{
    Rig *rig = *state;
    hut_and_stranger(rig);
    const GameRules *rules = &rig->content->rules;
    MotionBody body = motion_body(&rules->movement, rules->player.body);
    Rng rng = rng_seeded(4);
    for (int round = 0; round < 300; round++) {
        /* With the highest id it is met before the wall, as a map's obstacle is. */
        SolidBox rock = {UINT32_MAX,
                         {2, 0, (float)rng_between(&rng, 2, 3)},
                         {(float)rng_between(&rng, 0.5, 4), 2, 0.5F},
                         .yaw = (float)rng_between(&rng, 0, PI)};
        solid_set_put(rig->zone->solids, &rock);
        MotionState motion = motion_place(rig->zone->collision, &body,
                                          (Vec3){(float)rng_between(&rng, 0, 3), 0, 1.7F}, 0);
        for (int tick = 0; tick < 60; tick++) {
            assert_false(is_in_hut(motion.position));
            Vec3 way = vec3_from_angles((float)rng_between(&rng, PI / 3, 5 * PI / 3), 0);
            motion_step_velocity(rig->zone->collision, &body, vec3_scale(way, tick % 2 ? 12 : 60),
                                 &motion);
        }
    }
    /* A full stride at a stake by the wall ends on it, and he is pushed off it sideways. */
    solid_set_put(rig->zone->solids,
                  &(SolidBox){UINT32_MAX, {2.307F, 0, 1.74F}, .size = {0.002F, 2, 0.002F}});
    for (int degrees = 130; degrees < 160; degrees++) {
        MotionState motion = {.position = {2, 0, 2.002F}};
        Vec3 way = vec3_from_angles((float)degrees * PI / 180, 0);
        motion_step_velocity(rig->zone->collision, &body, vec3_scale(way, 11.99F), &motion);
        assert_false(is_in_hut(motion.position));
    }
    solid_set_remove(rig->zone->solids, UINT32_MAX);
    const uint16_t tricks[] = {BUTTON_SPRINT, BUTTON_JUMP, BUTTON_ROLL};
    for (size_t index = 0; index < COUNT_OF(tricks); index++) {
        rig_join(rig, BEN, (Vec3){-4, 0, 0});
        rig_push(rig, BEN, (Vec3){1, 0, 0}, tricks[index], 3);
        assert_unharmed(rig);
    }
}

static void he_neither_signs_in_nor_respawns_nor_travels_inside(void **state)
{
    Rig *rig = *state;
    rig_join(rig, BEN, (Vec3){1, 0, 0});
    rig_leave(rig, BEN);
    rig_build_hut(rig);
    rig_rejoin(rig, BEN);
    assert_unharmed(rig);
    rig_rejoin(rig, CAL); /* for the first time, and so at the spawn */
    assert_false(is_in_hut(rig_avatar(rig, CAL)->position));

    for (uint64_t player = ANN; player <= BEN; player++) {
        Actor *actor = actor_of(entity_find(rig->zone, rig_avatar(rig, player)->id));
        health_set(rig->zone, &actor->entity, 0);
        action_enter(rig->zone, actor, ACTION_DEAD);
        assert_string_equal(rig_do(rig, player, COMMAND_RESPAWN, NULL), "");
        assert_int_equal(is_in_hut(rig_avatar(rig, player)->position), player == ANN);
    }

    TravelStone *stone = (TravelStone *)rig->content->stones.items;
    stone->map = rig->zone->map;
    stone->arrival = (Vec3){1, 0, 0};
    assert_string_equal(rig_do(rig, BEN, COMMAND_FAST_TRAVEL, &(StoneChoice){stone->key}), "");
    assert_unharmed(rig);
    rig_leave(rig, BEN);
    rig_join(rig, BEN, stone->arrival); /* from another map */
    assert_unharmed(rig);
}

static void he_cannot_hide_in_a_house_that_is_not_finished(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
    uint32_t structure = rig_place(rig, ANN, "wood_foundation", (Vec3){0}) & ~PIECE_ID_BIT;
    rig_join(rig, BEN, (Vec3){0, 0.2F, 0});
    for (int visit = 0; visit < 2; visit++) {
        rig_leave(rig, BEN);
        if (visit == 1)
            rig_build(rig, structure, "wood_wall", (Vec3){0}, SIDE_NORTH);
        rig_run(rig, 0.2);
        rig_rejoin(rig, BEN);
        assert_int_equal(is_in_hut(rig_avatar(rig, BEN)->position) &&
                             rig_avatar(rig, BEN)->position.y > 0,
                         visit == 0);
    }
}

static void he_does_not_sign_in_inside_what_stands_where_his_own_house_stood(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, BEN, (Vec3){1, 0, 0});
    uint32_t own = rig_place(rig, BEN, "wood_foundation", (Vec3){0});
    rig_leave(rig, BEN);
    rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){own});
    rig_build_hut(rig);
    rig_rejoin(rig, BEN);
    assert_unharmed(rig);
}

static void one_who_had_access_signs_in_inside_whatever_has_been_added(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_join_builder(rig, BEN, (Vec3){1, 0.2F, 0});
    rig_set_mate(rig, BEN, ANN);
    rig_leave(rig, BEN);
    rig_build(rig, hut.structure, "wood_wall", (Vec3){0, 1, 0}, SIDE_NORTH);
    rig_rejoin(rig, BEN);
    assert_true(is_in_hut(rig_avatar(rig, BEN)->position));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(he_is_refused_every_command_that_names_a_piece),
        ZONE_TEST(he_reaches_nothing_through_a_wall_even_if_it_is_anyones),
        ZONE_TEST(his_weapons_and_spheres_stop_at_the_wall),
        ZONE_TEST(his_partner_stays_outside_and_hurts_nothing),
        ZONE_TEST(what_he_drops_throws_or_blows_up_stays_outside),
        ZONE_TEST(a_prop_that_flies_at_the_wall_strikes_nothing_behind_it),
        ZONE_TEST(he_cannot_shove_a_prop_through_the_wall),
        ZONE_TEST(he_cannot_be_squeezed_or_knocked_through_the_wall),
        ZONE_TEST(he_neither_signs_in_nor_respawns_nor_travels_inside),
        ZONE_TEST(he_cannot_hide_in_a_house_that_is_not_finished),
        ZONE_TEST(he_does_not_sign_in_inside_what_stands_where_his_own_house_stood),
        ZONE_TEST(one_who_had_access_signs_in_inside_whatever_has_been_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
