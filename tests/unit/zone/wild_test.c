/* Creatures' loot (LOOT-1), tempers (AI-8), spawn points (AI-9) and sightings (DEX-4), and the
 * clock that they keep (CLOCK-1). */
#include "partner_rig.h"

#include "rules/day.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"
#include "sim-node/zone/players/clock.h"
#include "sim-node/zone/solids/solids.h"

static const Vec3 FAR_OUT = {60, 0, 0}; /* from the spawn */

static Vec3 ahead_of(Vec3 place, float metres)
{
    return (Vec3){place.x, 0, place.z + metres};
}

static Creature *spawn(Rig *rig, const char *species, Vec3 position)
{
    return creature_of(
        entity_find(rig->zone, rig_spawn(rig, ENTITY_CREATURE, species, position, 0)));
}

static Entity *avatar_of(const Rig *rig, uint64_t player)
{
    return entity_find(rig->zone, rig_avatar(rig, player)->id);
}

static void strike(Rig *rig, uint64_t player, Creature *creature, double damage)
{
    Attacker attacker = attacker_of(actor_of(avatar_of(rig, player)));
    attacker.fighter.attack = 0;
    AttackData attack = {.min_damage = damage, .max_damage = damage};
    hit_land(rig->zone, &(Hit){&attacker, &attack, .type = ATTACK_NORMAL}, &creature->actor.entity);
}

static void set_hour(Rig *rig, double hour)
{
    int64_t offset_ms = day_offset_ms(rig->content->rules.world.day_s, rig->unix_ms, hour);
    rig_request(rig, &sim_clock_set_method, &(ClockSetting){(int64_t)++rig->last_id, offset_ms});
    rig_step(rig);
}

static void give_drops(Rig *rig, const char *species, Drop drop)
{
    Drop *kept = ARENA_NEW(&rig->arena, Drop);
    *kept = drop;
    ((Species *)content_species(rig->content, species))->drops = (Drops){kept, 1};
}

static const EntityState *loot_of(Rig *rig, uint64_t player)
{
    EntityList loot = grid_near(rig->zone, KIND_BIT(ENTITY_ITEM), FAR_OUT, 20);
    for (size_t index = 0; index < loot.count; index++) {
        if (loot.items[index]->state.player_id == player)
            return rig_entity(rig, loot.items[index]->state.id);
    }
    return NULL;
}

static void loot_1_each_earner_gets_a_roll_that_only_they_can_ever_take(void **state)
{
    Rig *rig = *state;
    give_drops(rig, "sprout", (Drop){content_item(rig->content, "gold"), 100, PICKUP_AUTO, 7, 7});
    for (uint64_t player = ANN; player <= CAL; player++)
        rig_join(rig, player, ahead_of(FAR_OUT, -4));
    Creature *sprout = spawn(rig, "sprout", FAR_OUT);
    strike(rig, ANN, sprout, 60);
    strike(rig, CAL, sprout, 5);
    strike(rig, BEN, sprout, 35);
    rig_run(rig, rig->content->rules.harvest.earner_only_s + 1);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 2);
    assert_int_equal(loot_of(rig, ANN)->count, 7);

    Vec3 anns = loot_of(rig, ANN)->position;
    Vec3 bens = loot_of(rig, BEN)->position;
    for (uint64_t player = CAL; player >= ANN; player--) {
        rig_walk(rig, player, anns);
        rig_walk(rig, player, bens);
        rig_run(rig, 0.2);
        assert_int_equal(services_count(rig, player, "gold"), player == CAL ? 0 : 7);
    }
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
    const ItemCount *taken = rig_last_event(rig, ANN, EVENT_PICKED_UP)->output.body;
    assert_int_equal(taken->count, 7);
}

static void loot_1_a_creature_that_nobody_earned_drops_nothing(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ahead_of(FAR_OUT, -4));
    Creature *fleece = spawn(rig, "fleece", FAR_OUT);
    strike(rig, ANN, fleece, 100);
    rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){fleece->actor.entity.state.id});
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 0);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
}

static void ai_8_a_hostile_one_attacks_the_nearest_player_in_sight(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ahead_of(FAR_OUT, 10));
    rig_join(rig, BEN, ahead_of(FAR_OUT, -7));
    rig_join(rig, CAL, (Vec3){FAR_OUT.x + 4, 0, 0});
    solid_add(rig->zone, (Vec3){FAR_OUT.x + 2, 0, 0}, (Vec3){0.5F, 4, 3}, 0);
    const Creature *duskmaw = spawn(rig, "duskmaw", FAR_OUT);
    rig_run(rig, 0.4);
    assert_true(handle_equal(duskmaw->ai.target, avatar_of(rig, BEN)->handle));
    rig_run(rig, 6);
    assert_true(rig_count_hits_by(rig, duskmaw->actor.entity.state.id) > 0);
}

static void ai_8_nobody_is_attacked_unprovoked_out_of_sight_or_near_the_spawn(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ahead_of(FAR_OUT, 14.5F));
    rig_join(rig, BEN, (Vec3){0, 0, 29.5F});
    rig_join(rig, CAL, (Vec3){-60, 0, 0});
    Creature *creatures[] = {spawn(rig, "duskmaw", FAR_OUT),
                             spawn(rig, "duskmaw", (Vec3){0, 0, 33}),
                             spawn(rig, "sprout", (Vec3){-60, 0, 2})};
    rig_run(rig, 3);
    for (size_t index = 0; index < COUNT_OF(creatures); index++)
        assert_true(creature_is_at_peace(creatures[index]));

    rig_walk(rig, BEN, (Vec3){0, 0, 30.5F});
    rig_run(rig, 0.4);
    assert_false(creature_is_at_peace(creatures[1]));
    rig_walk(rig, BEN, (Vec3){0, 0, 29.5F});
    assert_true(creature_is_at_peace(creatures[1]));

    strike(rig, BEN, creatures[1], 1);
    rig_run(rig, 0.5);
    assert_false(creature_is_at_peace(creatures[1]));
}

static void ai_8_a_timid_one_runs_from_whoever_it_sees_or_is_hurt_by(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0});
    Creature *skitter = spawn(rig, "skitter", (Vec3){0, 0, 3});
    const Entity *entity = &skitter->actor.entity;
    rig_run(rig, 5);
    assert_true(creature_is_at_peace(skitter));
    float rested_at = entity->state.position.z;
    assert_true(rested_at > skitter->species->sight_m);

    strike(rig, ANN, skitter, 1);
    rig_run(rig, 1.5);
    assert_true(entity->state.position.z > rested_at + 5);
    rig_run(rig, 20);
    assert_int_equal(rig_count_hits_by(rig, entity->state.id), 0);
}

static void ai_8_a_partner_has_no_temper(void **state)
{
    Rig *rig = *state;
    uint32_t skitter = rig_join_with_partner(rig, "skitter");
    rig_spawn(rig, ENTITY_CREATURE, "spark", (Vec3){0, 0, 6}, 0);
    rig_run(rig, 8);
    assert_true(rig_count_hits_by(rig, skitter) > 0);
}

static void open_with_points(Rig *rig, Placement point, size_t count)
{
    Placement *points = ARENA_ARRAY(&rig->arena, Placement, count);
    for (size_t index = 0; index < count; index++) {
        points[index] = point;
        points[index].key = arena_format(&rig->arena, "point_%zu", index);
    }
    ((GameMap *)content_map(rig->content, "sandbox"))->creatures = (Placements){points, count};
    rig_open(rig, "sandbox", 1);
}

static void ai_9_species_follow_the_weights_and_levels_cover_the_range(void **state)
{
    enum { POINTS = 2000 };
    Rig *rig = *state;
    const Species *sprout = content_species(rig->content, "sprout");
    SpawnChoice choices[] = {{sprout, 3}, {content_species(rig->content, "fleece"), 1}};
    open_with_points(rig, (Placement){.choices = {choices, 2}, .level = 2, .max_level = 5}, POINTS);
    size_t sprouts = 0;
    size_t by_level[6] = {0};
    uint32_t cursor = 0;
    for (const Creature *creature; (creature = entity_next(rig->zone, &creature_class, &cursor));) {
        sprouts += creature->species == sprout;
        assert_in_range(creature->actor.shown.level, 2, 5);
        by_level[creature->actor.shown.level]++;
    }
    assert_in_range(sprouts, 1420, 1580);
    for (size_t level = 2; level <= 5; level++)
        assert_in_range(by_level[level], 420, 580);
}

static void ai_9_a_creature_comes_in_its_hours_and_leaves_once_at_peace(void **state)
{
    Rig *rig = *state;
    const double night[] = {20, 5};
    const Species *sprout = content_species(rig->content, "sprout");
    open_with_points(rig, (Placement){.species = sprout, .level = 1, .hours = {night, 2}}, 2);
    set_hour(rig, 19.9);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 0);
    rig_run(rig, 7);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 2);

    rig_join(rig, ANN, (Vec3){0, 0, 8});
    uint32_t fighter = rig_nearest(rig, ENTITY_CREATURE, (Vec3){0})->id;
    strike(rig, ANN, creature_of(entity_find(rig->zone, fighter)), 1);
    set_hour(rig, 5);
    rig_run(rig, 2);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 1);
    assert_non_null(rig_entity(rig, fighter));

    rig_join(rig, ANN, (Vec3){0, 0, 90});
    rig_run(rig, 2);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 0);
    assert_int_equal(rig_count_calls(rig, &inventory_claim_kill_method), 0);
    set_hour(rig, 23);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 2);
}

static double hour_told(const Rig *rig)
{
    const HourReading *reading = rig_last_event(rig, ANN, EVENT_CLOCK)->output.body;
    return day_hour_after(reading->time.day_s, reading->time.hour,
                          ticks_to_seconds(zone_tick(rig->zone) - reading->tick));
}

static void clock_1_clients_are_told_only_when_their_own_count_would_be_wrong(void **state)
{
    Rig *rig = *state;
    set_hour(rig, 23.5);
    rig_join(rig, ANN, (Vec3){0});
    rig_run(rig, 60);
    assert_float_equal(zone_hour(rig->zone), 0.5, 0.01);
    assert_near(hour_told(rig), zone_hour(rig->zone));
    assert_int_equal(rig_count_events(rig, ANN, EVENT_CLOCK), 1);

    set_hour(rig, 12);
    assert_float_equal(hour_told(rig), 12, 0.01);
    rig->unix_ms += 30 * (int64_t)MS_PER_SECOND;
    rig_request(rig, &sim_clock_set_method, &(ClockSetting){.version = 1});
    rig_step(rig);
    assert_float_equal(hour_told(rig), 12.5, 0.01);
}

static void dex_4_a_species_is_reported_once_it_is_near_and_in_sight(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0});
    uint32_t wall = solid_add(rig->zone, (Vec3){0, 0, -3}, (Vec3){8, 4, 0.5F}, 0);
    spawn(rig, "fleece", (Vec3){0, 0, 15.2F});
    spawn(rig, "ember", (Vec3){0, 0, -6});
    spawn(rig, "ember", (Vec3){1, 0, -6});
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &quests_saw_method), 0);

    solid_remove(rig->zone, wall);
    rig_run(rig, 2);
    assert_int_equal(rig_count_calls(rig, &quests_saw_method), 1);
    const ZoneOutput *call = &rig_last_call(rig, &quests_saw_method)->output;
    assert_int_equal(call->envelope.subject, ANN);
    assert_string_equal(((const SpeciesEvent *)call->body)->species, "ember");

    rig_walk(rig, ANN, (Vec3){0, 0, 0.5F});
    rig_run(rig, 0.5);
    assert_int_equal(rig_count_calls(rig, &quests_saw_method), 2);
}

static void ai_8_a_hostile_one_chases_as_far_as_it_sees(void **state)
{
    Rig *rig = *state;
    Species *species = (Species *)content_species(rig->content, "duskmaw");
    species->sight_m = 48;
    species->skills.items++; /* only its shot, which has a range */
    species->skills.count = 1;
    rig_join(rig, ANN, ahead_of(FAR_OUT, 40));
    uint32_t duskmaw = spawn(rig, "duskmaw", FAR_OUT)->actor.entity.state.id;
    rig_run(rig, 20);
    assert_true(rig_count_hits_by(rig, duskmaw) > 0);
}

static void loot_1_it_outlasts_its_earner_only_for_a_time_where_drops_lie_for_ever(void **state)
{
    Rig *rig = *state;
    rig->content->rules.harvest.drop_lifetime_s = 0;
    rig_join(rig, ANN, ahead_of(FAR_OUT, -4));
    strike(rig, ANN, spawn(rig, "fleece", FAR_OUT), 1000);
    rig_run(rig, 301);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 1);
    rig_leave(rig, ANN);
    rig_run(rig, 30);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
}

static void ai_8_a_player_near_the_spawn_does_not_shield_one_who_is_further_off(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0, 0, 29.5F});
    rig_join(rig, BEN, (Vec3){0, 0, 42});
    const Creature *duskmaw = spawn(rig, "duskmaw", (Vec3){0, 0, 33});
    rig_run(rig, 0.4);
    assert_true(handle_equal(duskmaw->ai.target, avatar_of(rig, BEN)->handle));
}

static void dex_4_a_hidden_creature_is_not_seen(void **state)
{
    Rig *rig = *state;
    condition_add(rig->zone, &spawn(rig, "ember", (Vec3){0, 0, 5})->actor.entity, CONDITION_HIDDEN,
                  0);
    rig_join(rig, ANN, (Vec3){0});
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &quests_saw_method), 0);
}

static void loot_1_nobody_else_takes_it_by_hand_and_a_closing_zone_pays_it(void **state)
{
    Rig *rig = *state;
    const Drops *drops = &content_species(rig->content, "fleece")->drops;
    ((Drop *)drops->items)->pickup = PICKUP_INSTANT;
    rig_join(rig, ANN, (Vec3){0});
    rig_attack(rig, ANN, rig_spawn(rig, ENTITY_CREATURE, "fleece", (Vec3){0, 0, 1.4F}, 1));
    rig_join(rig, BEN, (Vec3){1, 0, 0});
    rig_run(rig, 11);
    const EntityState *gold = rig_nearest(rig, ENTITY_ITEM, (Vec3){0});
    int count = (int)gold->count;
    assert_string_equal(rig_do(rig, BEN, COMMAND_INTERACT, &(Target){.target = gold->id}),
                        "not_yours");
    rig_close(rig);
    assert_int_equal(services_count(rig, ANN, "gold"), count);
}

static bool is_awake(const Rig *rig, const Creature *creature)
{
    EntityList awake = creatures_awake(rig->zone);
    for (size_t index = 0; index < awake.count; index++) {
        if (awake.items[index] == &creature->actor.entity)
            return true;
    }
    return false;
}

static void ai_1_a_creature_is_dormant_between_strolls_until_something_befalls_it(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, FAR_OUT);
    Creature *creature = spawn(rig, "fleece", ahead_of(FAR_OUT, 20));
    Entity *entity = &creature->actor.entity;
    enum { TICKS = 60 * TICKS_PER_SECOND };
    int awake_ticks = 0;
    int strolls = 0;
    for (int tick = 0; tick < TICKS || is_awake(rig, creature); tick++) {
        Vec3 before = entity->state.position;
        bool was_under_way = route_is_under_way(&creature->route);
        rig_step(rig);
        awake_ticks += is_awake(rig, creature);
        strolls += !was_under_way && vec3_distance(before, entity->state.position) > 0;
    }
    assert_in_range(strolls, 7, 12);
    assert_in_range(awake_ticks, strolls, TICKS / 2);

    actor_place(rig->zone, &creature->actor, ahead_of(FAR_OUT, 10), 0);
    rig_step(rig);
    assert_true(is_awake(rig, creature));
    while (is_awake(rig, creature))
        rig_step(rig);
    strike(rig, ANN, creature, 1);
    rig_step(rig);
    assert_true(is_awake(rig, creature));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(ai_1_a_creature_is_dormant_between_strolls_until_something_befalls_it),
        ZONE_TEST(loot_1_nobody_else_takes_it_by_hand_and_a_closing_zone_pays_it),
        ZONE_TEST(loot_1_each_earner_gets_a_roll_that_only_they_can_ever_take),
        ZONE_TEST(loot_1_a_creature_that_nobody_earned_drops_nothing),
        ZONE_TEST(ai_8_a_hostile_one_attacks_the_nearest_player_in_sight),
        ZONE_TEST(ai_8_nobody_is_attacked_unprovoked_out_of_sight_or_near_the_spawn),
        ZONE_TEST(ai_8_a_timid_one_runs_from_whoever_it_sees_or_is_hurt_by),
        ZONE_TEST(ai_8_a_partner_has_no_temper),
        ZONE_TEST(ai_9_species_follow_the_weights_and_levels_cover_the_range),
        ZONE_TEST(ai_9_a_creature_comes_in_its_hours_and_leaves_once_at_peace),
        ZONE_TEST(clock_1_clients_are_told_only_when_their_own_count_would_be_wrong),
        ZONE_TEST(dex_4_a_species_is_reported_once_it_is_near_and_in_sight),
        ZONE_TEST(ai_8_a_hostile_one_chases_as_far_as_it_sees),
        ZONE_TEST(loot_1_it_outlasts_its_earner_only_for_a_time_where_drops_lie_for_ever),
        ZONE_TEST(ai_8_a_player_near_the_spawn_does_not_shield_one_who_is_further_off),
        ZONE_TEST(dex_4_a_hidden_creature_is_not_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
