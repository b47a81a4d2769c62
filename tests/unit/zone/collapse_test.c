/* BUILD-10 to BUILD-12: damage, and what falls. */
#include "building_rig.h"
#include "partner_rig.h"
#include "prop_rig.h"

#include "messages/piles.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/harvest/harvest.h"

static double hp_of(const Rig *rig, uint32_t id)
{
    return piece_hp(rig_piece(rig, id));
}

static void attack(Rig *rig, uint64_t player, float yaw, float pitch)
{
    assert_string_equal(rig_do(rig, player, COMMAND_ATTACK, &(Aim){yaw, .pitch = pitch}), "");
    rig_run(rig, 1);
}

/* BUILD-10 */
static void a_swing_or_a_shot_hurts_the_piece_that_it_is_aimed_at(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].weapon = "club";
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0, -4});
    attack(rig, ANN, 0, 0);
    assert_near(hp_of(rig, hut.door), 200);
    rig_join(rig, ANN, (Vec3){0, 0, -2.5F});
    attack(rig, ANN, 0, 0);
    const Damage *damage = rig_last_event(rig, 0, EVENT_DAMAGE)->output.body;
    assert_int_equal(damage->target, hut.door);
    assert_true(damage->amount >= 20);
    assert_near(hp_of(rig, hut.door), 200 - damage->amount);
    assert_near(hp_of(rig, hut.foundation), 200);

    rig->services.players[ANN].weapon = "shotgun";
    services_give(rig, ANN, "shell", 1);
    rig_join(rig, ANN, (Vec3){0, 0, 6});
    attack(rig, ANN, PI, 0);
    assert_true(hp_of(rig, hut.wall) < 150);
}

/* BUILD-10 */
static void a_swing_that_meets_a_creature_spares_the_wall_behind_it(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].weapon = "club";
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0, 3});
    uint32_t sprout = rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){0, 0, 2.2F}, 0);
    rig_attack(rig, ANN, sprout);
    assert_true(rig_entity(rig, sprout)->hp < rig_entity(rig, sprout)->max_hp);
    assert_near(hp_of(rig, hut.wall), 200);
}

/* BUILD-10 */
static void thrown_props_and_blasts_hurt_what_is_in_the_open(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0, 4});
    rig_take(rig, ANN, rig_prop(rig, "can", (Vec3){0, 0, 5}));
    rig_throw(rig, ANN, PI, 0);
    rig_run(rig, 2);
    double after_throw = hp_of(rig, hut.wall);
    assert_true(after_throw < 200);

    rig_strike(rig, ANN, rig_prop(rig, "barrel", (Vec3){0, 0, 2.6F}), 100, 1);
    assert_int_equal(rig_count_events(rig, 0, EVENT_DAMAGE), 1); /* the throw's */
    assert_near(hp_of(rig, hut.wall), after_throw - 60 * (1 - 1.0 / 5));
    assert_near(hp_of(rig, hut.chest), 200);
    assert_near(hp_of(rig, hut.door), 200);
}

/* BUILD-10: a partner's attack is credited to its owner, and a wild creature's to nobody. */
static void only_access_or_pvp_lets_an_attack_hurt(void **state)
{
    Rig *rig = *state;
    GameMap *map = (GameMap *)content_map(rig->content, "sandbox");
    Hut hut = rig_build_hut(rig);
    rig_join_builder(rig, BEN, (Vec3){0, 0, 9});
    rig_set_access(rig, ANN, hut.door, OPEN_TO_EVERYONE);
    rig_hurt_piece(rig, BEN, hut.door, 10);
    map->pvp = true;
    rig_hurt_piece(rig, BEN, hut.door, 10);
    rig_join(rig, BEN, (Vec3){0, 0, 40});
    rig_hurt_piece(rig, BEN, hut.door, 10);
    map->spawn = (Vec3){0, 0, 50};
    rig_hurt_piece(rig, BEN, hut.door, 10);
    assert_near(hp_of(rig, hut.door), 200);
    map->spawn = (Vec3){90, 0, 90};
    rig_hurt_piece(rig, BEN, hut.door, 10);
    assert_near(hp_of(rig, hut.door), 195);
    AttackData bite = {.min_damage = 9, .max_damage = 9};
    hit_strike_solid(rig->zone, &(Hit){&(Attacker){.damage_factor = 1}, .attack = &bite},
                     piece_solid_id(hut.door & ~PIECE_ID_BIT, 0));
    map->pvp = false;
    rig_set_mate(rig, BEN, ANN);
    rig_hurt_piece(rig, BEN, hut.door, 10);
    assert_near(hp_of(rig, hut.door), 185);
}

/* BUILD-10, PVP-1 */
static void pvp_does_not_let_a_group_hurt_what_its_member_keeps_from_it(void **state)
{
    Rig *rig = *state;
    GameMap *map = (GameMap *)content_map(rig->content, "sandbox");
    map->pvp = true;
    map->spawn = (Vec3){90, 0, 90};
    Hut hut = rig_build_hut(rig);
    rig_join_builder(rig, BEN, (Vec3){0, 0, 9});
    rig_set_mate(rig, BEN, ANN);
    rig_hurt_piece(rig, BEN, hut.door, 10);
    assert_near(hp_of(rig, hut.door), 190);
    assert_string_equal(rig_set_access(rig, ANN, hut.door, OPEN_TO_OWNER), "");
    rig_hurt_piece(rig, BEN, hut.door, 10);
    assert_near(hp_of(rig, hut.door), 190);
}

/* BUILD-10, BUILD-11, BUILD-12 */
static void all_that_is_left_without_support_falls_in_that_tick_and_refunds_nothing(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
    uint32_t structure = rig_place(rig, ANN, "wood_foundation", (Vec3){0}) & ~PIECE_ID_BIT;
    uint32_t wall = rig_build(rig, structure, "wood_wall", (Vec3){0}, SIDE_NORTH);
    rig_build(rig, structure, "wood_floor", (Vec3){0, 1, 1}, 0);
    uint32_t chest = rig->services.building.full_chest =
        rig_place(rig, ANN, "chest", (Vec3){1, 3.2F, 4});
    rig_join(rig, BEN, (Vec3){-1, 3.2F, 4});
    Prop *crate = rig_prop(rig, "can", (Vec3){-1, 3.2F, 2.2F});
    const Drop drop = {content_item(rig->content, "stone"), 100, PICKUP_HOLD, 1, 1};
    rig->content->rules.harvest.drop_radius_m = 0;
    loot_roll(rig->zone, &(LootRoll){{&drop, 1}, {1, 3.2F, 2.5F}, .name = "test"});
    rig_run(rig, 2);
    assert_near(rig_nearest(rig, ENTITY_ITEM, (Vec3){0})->position.y, 3.2);
    int wood = services_count(rig, ANN, "wood");

    rig_hurt_piece(rig, ANN, wall, 200);
    rig_step(rig);
    assert_int_equal(zone_building(rig->zone)->pieces.count, 1);
    assert_int_equal(rig_count_entities(rig, ENTITY_SHARD), 8 + 8 + 12);
    rig_run(rig, 3);
    assert_null(services_piece(rig, chest));
    assert_int_equal(rig_count_calls(rig, &inventory_list_spilt_piles_method), 1);
    assert_int_equal(services_count(rig, ANN, "wood"), wood);
    assert_near(rig_avatar(rig, BEN)->position.y, 0);
    assert_near(rig_nearest(rig, ENTITY_ITEM, (Vec3){0})->position.y, 0);
    assert_true(state_of(crate)->position.y < 1);
    assert_true(rig_nearest(rig, ENTITY_SHARD, (Vec3){0, 9, 3})->position.y < 1.5F);
}

/* BUILD-12: the store is only ever asked for a state that the zone has had. */
static void a_fall_waits_for_the_op_under_way_and_is_stored_before_the_next(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
    uint32_t structure = rig_place(rig, ANN, "wood_foundation", (Vec3){0}) & ~PIECE_ID_BIT;
    uint32_t wall = rig_build(rig, structure, "wood_wall", (Vec3){0}, SIDE_NORTH);
    rig->services.withheld = "inventory.place";
    uint64_t floor = rig_send(rig, ANN, COMMAND_BUILD,
                              &(BuildOrder){"wood_floor", .structure = structure, .cell.y = 1});
    uint64_t again =
        rig_send(rig, ANN, COMMAND_BUILD, &(BuildOrder){"wood_wall", .structure = structure});
    rig_step(rig);
    rig_hurt_piece(rig, ANN, wall, 999);
    rig_hurt_piece(rig, ANN, wall, 999);
    rig_run(rig, 1);
    assert_non_null(rig_piece(rig, wall));

    rig->services.withheld = NULL;
    rig->services.refused = &inventory_remove_pieces_method;
    rig->services.refusal = REFUSE_INTERNAL;
    assert_null(rig_piece(rig, rig_await(rig, floor)->id));
    rig_run(rig, 1.5);
    assert_null(rig_find_done(rig, again));
    rig->services.refused = NULL;
    assert_string_equal(rig_await(rig, again)->code, "");
    assert_int_equal(rig->services.building.pieces.count, 2);
}

/* BUILD-11 */
static void a_large_collapse_makes_fewer_shards(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -9});
    uint32_t foundation = rig_place(rig, ANN, "wood_foundation", (Vec3){0});
    for (int index = 0; index < 9 * SIDE_COUNT; index++) {
        int level = index / SIDE_COUNT;
        rig_build(rig, foundation & ~PIECE_ID_BIT, "wood_wall", (Vec3){.y = (float)level},
                  (Side)(index % SIDE_COUNT));
    }
    uint32_t chest = rig_place(rig, ANN, "chest", (Vec3){8, 0, -9});
    rig_hurt_piece(rig, ANN, foundation, 200);
    rig_step(rig);
    size_t most = (size_t)rig->content->rules.building.collapse_shards;
    assert_int_equal(rig_count_entities(rig, ENTITY_SHARD), most);
    assert_true(rig_nearest(rig, ENTITY_SHARD, (Vec3){0, 99, 0})->position.y > 24);
    rig_hurt_piece(rig, ANN, chest, 200);
    rig_step(rig);
    assert_in_range(rig_count_entities(rig, ENTITY_SHARD), most + 1, most + 11);
}

/* BUILD-10 */
static void a_partners_projectile_hurts_the_piece_that_stops_it(void **state)
{
    Rig *rig = *state;
    services_give_pal(rig, ANN);
    Hut hut = rig_build_hut(rig);
    rig_summon(rig, ANN);
    Actor *partner = actor_of(entity_find(rig->zone, rig_partner(rig, ANN)->id));
    actor_place(rig->zone, partner, (Vec3){0, 0, -5}, 0);
    projectile_launch(rig->zone, partner,
                      (Shot){.skill = content_skill(rig->content, "seed_spit")});
    rig_run(rig, 1);
    assert_true(hp_of(rig, hut.door) <= 160);
}

/* BUILD-10 */
static void a_repair_that_is_under_way_saves_a_piece_from_the_last_blow(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_hurt_piece(rig, ANN, hut.wall, 190);
    uint64_t op = rig_send(rig, ANN, COMMAND_REPAIR, &(RepairOrder){hut.wall});
    rig_step(rig);
    rig_hurt_piece(rig, ANN, hut.wall, 10);
    assert_string_equal(rig_await(rig, op)->code, "");
    assert_near(hp_of(rig, hut.wall), 190);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(a_swing_or_a_shot_hurts_the_piece_that_it_is_aimed_at),
        ZONE_TEST(a_swing_that_meets_a_creature_spares_the_wall_behind_it),
        ZONE_TEST(thrown_props_and_blasts_hurt_what_is_in_the_open),
        ZONE_TEST(only_access_or_pvp_lets_an_attack_hurt),
        ZONE_TEST(pvp_does_not_let_a_group_hurt_what_its_member_keeps_from_it),
        ZONE_TEST(all_that_is_left_without_support_falls_in_that_tick_and_refunds_nothing),
        ZONE_TEST(a_fall_waits_for_the_op_under_way_and_is_stored_before_the_next),
        ZONE_TEST(a_large_collapse_makes_fewer_shards),
        ZONE_TEST(a_partners_projectile_hurts_the_piece_that_stops_it),
        ZONE_TEST(a_repair_that_is_under_way_saves_a_piece_from_the_last_blow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
