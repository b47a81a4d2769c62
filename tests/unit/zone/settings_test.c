/* WORLD-3: what a world's settings do in its zones. */
#include "partner_rig.h"

#include "rules/day.h"
#include "rules/world_settings.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/players/clock.h"

static const Vec3 FAR_OUT = {60, 0, 0}; /* from the spawn */
static const Vec3 BESIDE = {61, 0, 0};

/* A fresh zone, in which Ann stands with a club. */
static void open_with(Rig *rig, WorldSettings settings)
{
    rig->services.players[ANN].weapon = "club";
    rig_open(rig, "sandbox", 1);
    rig_request(rig, &sim_settings_set_method, &settings);
    rig_join(rig, ANN, FAR_OUT);
}

static WorldSettings defaults(const Rig *rig)
{
    return world_settings_default(rig->content, true);
}

static double lost_to_club(Rig *rig, uint32_t target)
{
    double before = rig_entity(rig, target)->hp;
    assert_string_equal(rig_attack(rig, ANN, target), "");
    return before - rig_entity(rig, target)->hp;
}

static double lost_to_burn(Rig *rig, uint32_t target, uint64_t from_player)
{
    double before = rig_entity(rig, target)->hp;
    status_apply(rig->zone, actor_of(entity_find(rig->zone, target)),
                 content_effect(rig->content, "burn"), (EffectSource){.player_id = from_player});
    rig_run(rig, 1.5);
    return before - rig_entity(rig, target)->hp;
}

static void world_3_pvp_holds_on_any_map_and_takes_both_damage_rates(void **state)
{
    Rig *rig = *state;
    WorldSettings settings = defaults(rig);
    settings.damage_dealt_rate = 2;
    settings.damage_taken_rate = 3;
    open_with(rig, settings);
    rig_join(rig, BEN, BESIDE);
    assert_near(lost_to_club(rig, rig_avatar(rig, BEN)->id), 0);
    settings.pvp = true;
    rig_request(rig, &sim_settings_set_method, &settings);
    rig_run(rig, 2);
    assert_near(lost_to_club(rig, rig_avatar(rig, BEN)->id), 7.5 * 2 * 3);
}

typedef struct {
    double creature_by_club;
    double creature_by_burn;
    double player_by_burn;
    double player_by_own_burn;
} Losses;

static Losses losses_under(Rig *rig, WorldSettings settings)
{
    Losses losses;
    open_with(rig, settings);
    losses.creature_by_club =
        lost_to_club(rig, rig_spawn(rig, ENTITY_CREATURE, "sprout", BESIDE, 900));
    open_with(rig, settings);
    losses.player_by_burn = lost_to_burn(rig, rig_avatar(rig, ANN)->id, 0);
    open_with(rig, settings);
    losses.player_by_own_burn = lost_to_burn(rig, rig_avatar(rig, ANN)->id, ANN);
    losses.creature_by_burn =
        lost_to_burn(rig, rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){0}, 900), ANN);
    return losses;
}

static void world_3_damage_rates_go_by_who_deals_and_who_takes(void **state)
{
    Rig *rig = *state;
    WorldSettings settings = defaults(rig);
    Losses usual = losses_under(rig, settings);
    assert_true(usual.creature_by_club > 0 && usual.creature_by_burn > 0);
    assert_true(usual.player_by_burn > 0);
    settings.damage_dealt_rate = 2;
    settings.damage_taken_rate = 0.5;
    Losses scaled = losses_under(rig, settings);
    assert_near(scaled.creature_by_club, usual.creature_by_club * 2);
    assert_near(scaled.creature_by_burn, usual.creature_by_burn * 2);
    assert_near(scaled.player_by_burn, usual.player_by_burn / 2);
    assert_near(scaled.player_by_own_burn, usual.player_by_burn / 2);
}

/* Ann destroys it with one blow, and gathers what falls. */
static int yield_of(Rig *rig, double drop_rate, EntityKind kind, const char *type, const char *item)
{
    WorldSettings settings = defaults(rig);
    settings.drop_rate = drop_rate;
    settings.damage_dealt_rate = 1000;
    int before = services_count(rig, ANN, item);
    open_with(rig, settings);
    rig_attack(rig, ANN, rig_spawn(rig, kind, type, BESIDE, 0));
    rig_run(rig, 2);
    rig_gather(rig, ANN);
    return services_count(rig, ANN, item) - before;
}

static void world_3_drop_rate_scales_the_drops_of_nodes_and_creatures(void **state)
{
    Rig *rig = *state;
    assert_int_equal(yield_of(rig, 0, ENTITY_NODE, "tree", "wood"), 0);
    assert_int_equal(yield_of(rig, 3, ENTITY_NODE, "tree", "wood"), 3 * 21);
    assert_in_range(yield_of(rig, 0.5, ENTITY_NODE, "tree", "wood"), 4, 17);

    Drop gold = {content_item(rig->content, "gold"), .chance_percent = 100, .min_count = 4};
    ((Species *)content_species(rig->content, "sprout"))->drops = (Drops){&gold, 1};
    assert_int_equal(yield_of(rig, 2.5, ENTITY_CREATURE, "sprout", "gold"), 10);
}

static double chance_under(Rig *rig, double capture_rate)
{
    WorldSettings settings = defaults(rig);
    settings.capture_rate = capture_rate;
    services_give(rig, ANN, "sphere", 1);
    open_with(rig, settings);
    Aim aim =
        rig_aim_throw(rig, ANN, rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){60, 0, 8}, 0));
    rig_await(rig, rig_send(rig, ANN, COMMAND_THROW_SPHERE, &aim));
    return ((const Reveal *)rig_last_event(rig, 0, EVENT_REVEAL)->output.body)->chance;
}

static void world_3_capture_rate_scales_the_odds_up_to_certainty(void **state)
{
    Rig *rig = *state;
    double usual = chance_under(rig, 1);
    assert_true(usual > 0.05 && usual < 1);
    assert_near(chance_under(rig, 0.5), usual / 2);
    assert_near(chance_under(rig, 20), 1);
}

static void world_3_the_clock_follows_day_s_and_clients_hear_of_each_change(void **state)
{
    Rig *rig = *state;
    WorldSettings settings = defaults(rig);
    settings.day_s = 240;
    open_with(rig, settings);
    double hour = zone_hour(rig->zone);
    rig_run(rig, 10);
    assert_float_equal(zone_hour(rig->zone), day_hour_after(240, hour, 10), 0.01);

    size_t readings = rig_count_events(rig, ANN, EVENT_CLOCK);
    settings.capture_rate = 2;
    for (int repeat = 0; repeat < 2; repeat++) {
        rig_request(rig, &sim_settings_set_method, &settings);
        rig_step(rig);
    }
    assert_int_equal(rig_count_events(rig, ANN, EVENT_CLOCK), readings + 1);
    const HourReading *told = rig_last_event(rig, ANN, EVENT_CLOCK)->output.body;
    assert_true(told->time.day_s == 240 && world_settings_equal(&told->settings, &settings));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(world_3_pvp_holds_on_any_map_and_takes_both_damage_rates),
        ZONE_TEST(world_3_damage_rates_go_by_who_deals_and_who_takes),
        ZONE_TEST(world_3_drop_rate_scales_the_drops_of_nodes_and_creatures),
        ZONE_TEST(world_3_capture_rate_scales_the_odds_up_to_certainty),
        ZONE_TEST(world_3_the_clock_follows_day_s_and_clients_hear_of_each_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
