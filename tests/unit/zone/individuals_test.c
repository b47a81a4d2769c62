/* IND-1, IND-2, EVO-1, BREED-1 and BREED-2, as far as the zone decides them. */
#include "building_rig.h"
#include "dungeon_rig.h"
#include "messages/transact.h"
#include "partner_rig.h"
#include "script_rig.h"
#include "sim-node/zone/combat/combat.h"
#include "sim-node/zone/creatures/creature.h"
#include "status_rig.h"
#include "wounding.h"

#define TRAITS(...)                                                      \
    {                                                                    \
        (PalTrait[]){__VA_ARGS__}, COUNT_OF(((PalTrait[]){__VA_ARGS__})) \
    }

static const Vec3 AHEAD = {0, 0, 2};

static const ZoneOutput *ask_spawn(Rig *rig, SpawnRequest request)
{
    return &rig_ask(rig, &sim_spawn_method, &request)->output;
}

static uint32_t spawn_sprout(Rig *rig, SpawnRequest request)
{
    request.kind = ENTITY_CREATURE;
    request.type = "sprout";
    request.position = (Vec3){0, 0, 8};
    return ((const Spawned *)ask_spawn(rig, request)->body)->id;
}

static Creature *creature(const Rig *rig, uint32_t id)
{
    return creature_of(entity_find(rig->zone, id));
}

static uint16_t trait_id(const Rig *rig, const char *key)
{
    return (uint16_t)content_trait(rig->content, key)->id;
}

typedef struct {
    size_t creatures;
    size_t females;
    size_t with_talents;
    size_t with_traits;
} Census;

/* Each of them must be whole, and show its sex and traits. */
static Census take_census(const Rig *rig)
{
    Census census = {0};
    uint32_t cursor = 0;
    for (const Creature *each; (each = entity_next(rig->zone, &creature_class, &cursor));) {
        const EntityState *seen = rig_entity(rig, each->actor.entity.state.id);
        assert_near(seen->hp, seen->max_hp);
        assert_int_equal(seen->individual.sex, each->individual.sex + 1);
        assert_memory_equal(seen->individual.traits, each->individual.traits,
                            sizeof seen->individual.traits);
        census.creatures++;
        census.females += each->individual.sex == SEX_FEMALE;
        census.with_talents += each->individual.talents.hp > 0;
        census.with_traits += each->individual.trait_count > 0;
    }
    return census;
}

static void ind_1_the_creatures_of_spawn_points_roll_and_appear_whole(void **state)
{
    Rig *rig = *state;
    rig->content->rules.individuals.rolled = true;
    rig_open(rig, "meadow", 1);
    rig_run(rig, 0.2);
    Census census = take_census(rig);
    assert_in_range(census.females, 1, census.creatures - 1);
    assert_in_range(census.with_traits, 1, census.creatures - 1);
    assert_true(census.with_talents > census.creatures / 2);
}

static void ind_1_a_dungeons_monsters_roll_too(void **state)
{
    Rig *rig = *state;
    rig->content->rules.individuals.rolled = true;
    rig_begin_run(rig);
    rig_join(rig, ANN, WINCH);
    rig_run(rig, 0.2);
    assert_true(take_census(rig).with_talents > 0);
}

static void in_a_pack_that_does_not_roll_they_are_plain(void **state)
{
    Rig *rig = *state;
    rig_open(rig, "meadow", 1);
    Census census = take_census(rig);
    assert_in_range(census.females, 1, census.creatures - 1);
    assert_int_equal(census.with_talents + census.with_traits, 0);
}

static void ind_1_a_capture_claims_the_very_same_individual(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.on('capture', function(_, _, pal)\n"
                  "  say(pal.sex, pal.talents.defence, pal.traits[2].trait) end)");
    services_give(rig, ANN, "sphere", 1);
    uint32_t sprout = spawn_sprout(rig, (SpawnRequest){.hp = 1,
                                                       .level = 4,
                                                       .sex = GIVEN_MALE,
                                                       .talents = {11, 22, 33},
                                                       .traits = TRAITS({"meek"}, {"hardy"})});
    Aim aim = rig_aim_throw(rig, ANN, sprout);
    assert_true(rig_await(rig, rig_send(rig, ANN, COMMAND_THROW_SPHERE, &aim))->caught);
    const CaptureClaim *claim = rig_last_call(rig, &pals_capture_method)->output.body;
    assert_int_equal(claim->level, 4);
    assert_int_equal(claim->individual.sex, GIVEN_MALE);
    assert_memory_equal(&claim->individual.talents, (&(GivenTalents){11, 22, 33}),
                        sizeof(GivenTalents));
    assert_int_equal(claim->individual.traits.count, 2);
    assert_string_equal(claim->individual.traits.items->trait, "meek");
    assert_string_equal(rig_sayings(rig), "male 33 hardy");
}

static void an_admins_spawn_is_plain_unless_it_says_more(void **state)
{
    Rig *rig = *state;
    rig->content->rules.individuals.rolled = true;
    spawn_sprout(rig, (SpawnRequest){.hp = 0});
    assert_int_equal(take_census(rig).with_talents, 0);

    const struct {
        SpawnRequest request;
        Refusal refusal;
    } cases[] = {
        {{ENTITY_CREATURE, "sprout", .level = rig->content->levels.max_level + 1},
         REFUSE_OUT_OF_RANGE},
        {{ENTITY_CREATURE, "sprout", .traits = TRAITS({"winged"})}, REFUSE_UNKNOWN_TRAIT},
        {{ENTITY_CREATURE, "sprout", .traits = TRAITS({"meek"}, {"meek"})}, REFUSE_DUPLICATE_TRAIT},
        {{ENTITY_NODE, "tree", .sex = GIVEN_MALE}, REFUSE_OUT_OF_RANGE},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_int_equal(ask_spawn(rig, cases[index].request)->refusal, cases[index].refusal);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 1);
}

/* Of a blow of 10 at a tree. */
static double damage_dealt(Rig *rig, uint32_t id)
{
    Entity *tree = entity_find(rig->zone, rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){30, 0, 0}, 0));
    tree->health.multipliers = NULL;
    Attacker attacker = attacker_of(&creature(rig, id)->actor);
    AttackData blow = {.min_damage = 10, .max_damage = 10};
    hit_land(rig->zone, &(Hit){&attacker, .attack = &blow}, tree);
    return tree->health.max_hp - tree->health.hp;
}

static void assert_talents_count(Rig *rig, uint32_t id)
{
    assert_true(creature(rig, id)->actor.entity.health.max_hp == 115);
    assert_near(damage_dealt(rig, id), 13);
    rig_wound(rig, id, 50);
    assert_near(rig_entity(rig, id)->hp, 115 - 46);
}

static void ind_2_talents_scale_a_wild_creatures_hp_and_damage(void **state)
{
    Rig *rig = *state;
    assert_talents_count(rig, spawn_sprout(rig, (SpawnRequest){.talents = {50, 100, 40}}));
}

static void ind_2_talents_scale_a_partners_too(void **state)
{
    Rig *rig = *state;
    services_give_pal(rig, ANN);
    rig->services.players[ANN].pals[0].talents = (Talents){50, 100, 40};
    rig_join(rig, ANN, (Vec3){0});
    assert_string_equal(rig_summon(rig, ANN), "");
    assert_talents_count(rig, rig_partner(rig, ANN)->id);
}

static void ind_2_the_defence_talent_also_takes_off_what_an_effect_drains(void **state)
{
    Rig *rig = *state;
    uint32_t plain = spawn_sprout(rig, (SpawnRequest){.hp = 0});
    uint32_t tough = spawn_sprout(rig, (SpawnRequest){.talents.defence = 100});
    assert_int_equal(rig_apply(rig, plain, "burn"), ACCEPTED);
    assert_int_equal(rig_apply(rig, tough, "burn"), ACCEPTED);
    rig_run(rig, 1.5);
    assert_true(rig_entity(rig, plain)->hp < 100);
    assert_near(100 - rig_entity(rig, tough)->hp, 0.8 * (100 - rig_entity(rig, plain)->hp));
}

static void ind_2_a_trait_holds_its_effect_past_any_cure(void **state)
{
    Rig *rig = *state;
    uint32_t sprout = spawn_sprout(rig, (SpawnRequest){.traits = TRAITS({"hardy"}, {"fierce"})});
    rig_ask(rig, &sim_cure_effect_method, &(EffectOrder){sprout, {"hardy"}});
    assert_int_equal(rig_entity(rig, sprout)->individual.traits[1], trait_id(rig, "fierce"));
    assert_int_equal(rig_effect(rig, sprout, "hardy").stacks, 1);
    assert_near(rig_entity(rig, sprout)->hp, 115);
    assert_near(damage_dealt(rig, sprout), 11.5);
}

static void a_trait_does_not_keep_a_waiting_creature_awake(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0});
    uint32_t sprout = spawn_sprout(rig, (SpawnRequest){.traits = TRAITS({"hardy"})});
    creature(rig, sprout)->ai.next_stroll = zone_tick_after(rig->zone, 10);
    rig_run(rig, 1);
    assert_true(
        rig->zone->entities.shown.items[creature(rig, sprout)->actor.entity.handle.index].is_still);
}

static void ind_2_a_partner_keeps_its_wounds_under_a_trait_and_follows_a_change(void **state)
{
    Rig *rig = *state;
    services_give_pal(rig, ANN);
    PalView *pal = rig->services.players[ANN].pals;
    pal->traits = (PalTraitList)TRAITS({"hardy"});
    pal->hp_lost = 23;
    rig_join(rig, ANN, (Vec3){0});
    for (int summons = 0; summons < 3; summons++)
        assert_string_equal(rig_summon(rig, ANN), "");
    assert_near(rig_partner(rig, ANN)->max_hp, 115);
    assert_near(rig_partner(rig, ANN)->hp, 92);

    pal->traits = (PalTraitList)TRAITS({"frail"});
    services_push_party(rig, ANN);
    rig_run(rig, 3);
    const EntityState *partner = rig_partner(rig, ANN);
    assert_int_equal(partner->individual.traits[0], trait_id(rig, "frail"));
    assert_int_equal(rig_effect(rig, partner->id, "hardy").stacks, 0);
    assert_near(partner->max_hp, 85);
    assert_near(pal->hp_lost, 17);
}

static void a_reserved_creature_is_neither_summoned_nor_set_to_work_but_may_go_back(void **state)
{
    Rig *rig = *state;
    rig_join_with_partner(rig, "sprout");
    rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){5, 0, 0}, 0);
    WorkOrder order = {"wood", .store = rig_spawn(rig, ENTITY_CONTAINER, "small_box", AHEAD, 0)};
    rig->services.players[ANN].pals[0].reserved = true;
    services_push_party(rig, ANN);
    assert_string_equal(rig_do(rig, ANN, COMMAND_ORDER_WORK, &order), "pal_is_reserved");
    assert_string_equal(rig_summon(rig, ANN), "");
    assert_string_equal(rig_summon(rig, ANN), "pal_is_reserved");
}

static uint64_t give_grown_sprout(Rig *rig)
{
    services_give_pal(rig, ANN);
    PalView *pal = rig->services.players[ANN].pals;
    *pal = (PalView){pal->id, "sprout", 5, .name = "Bud", .talents.hp = 100};
    services_push_party(rig, ANN);
    return pal->id;
}

static void evo_1_a_partner_that_is_out_takes_its_new_form_where_it_stands(void **state)
{
    Rig *rig = *state;
    uint64_t pal = give_grown_sprout(rig);
    rig_join(rig, ANN, (Vec3){0});
    assert_string_equal(rig_summon(rig, ANN), "");
    actor_place(rig->zone, &creature(rig, rig_partner(rig, ANN)->id)->actor, (Vec3){0, 0, 4}, 0);
    double old_hp = rig_partner(rig, ANN)->max_hp;
    assert_string_equal(rig_do(rig, ANN, COMMAND_EVOLVE, &(EvolutionOrder){.pal = pal}), "");

    const EntityState *partner = rig_partner(rig, ANN);
    const Species *bramble = content_species(rig->content, "bramble");
    assert_int_equal(partner->type, bramble->id);
    assert_near(partner->max_hp, old_hp * bramble->hp / 100);
    assert_string_equal(partner->name, "Bud");
    assert_true(vec3_distance(partner->position, (Vec3){0, 0, 4}) < 0.5);
    assert_int_equal(rig_count_entities(rig, ENTITY_CREATURE), 1);
}

static void send_again(Rig *rig, CommandKind kind, uint64_t op, const void *body, bool recall)
{
    Buffer encoded = {0};
    record_encode(command_type(kind)->record, body, &encoded);
    rig_send_frame(rig, ANN, (CommandFrame){kind, op, buffer_bytes(&encoded), recall});
    buffer_free(&encoded);
    rig_run(rig, 0.2);
}

static void evo_1_scripts_hear_of_an_evolution_once(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.on('evolution', function(player, pal, old_species)\n"
                  "  say(player.player_id, old_species, pal.species, pal.talents.hp) end)");
    EvolutionOrder order = {.pal = give_grown_sprout(rig)};
    uint64_t op = rig_send(rig, ANN, COMMAND_EVOLVE, &order);
    assert_string_equal(rig_await(rig, op)->code, "");
    const EvolutionOrder *first = rig_last_call(rig, &pals_evolve_method)->output.body;
    send_again(rig, COMMAND_EVOLVE, op, &order, true);
    assert_true(rig_last_call(rig, &pals_evolve_method)->output.envelope.recall);
    send_again(rig, COMMAND_EVOLVE, op, &order, false);
    const EvolutionOrder *repeat = rig_last_call(rig, &pals_evolve_method)->output.body;
    assert_string_not_equal(repeat->run, first->run);
    assert_string_equal(rig_sayings(rig), "1 sprout bramble 100");
}

static const char *breed(Rig *rig, uint64_t player, uint32_t station, uint64_t mother)
{
    return rig_do(rig, player, COMMAND_BREED, &(BreedOrder){station, mother, 901});
}

static void breed_1_it_takes_a_station_that_breeds_in_reach_and_parents_that_are_in(void **state)
{
    Rig *rig = *state;
    rig_join_with_partner(rig, "sprout");
    uint64_t out = rig->services.players[ANN].out;
    uint32_t nest = rig_spawn(rig, ENTITY_STATION, "nest", AHEAD, 0);
    uint32_t far_nest = rig_spawn(rig, ENTITY_STATION, "nest", (Vec3){0, 0, 9}, 0);
    uint32_t bench = rig_spawn(rig, ENTITY_STATION, "workbench", (Vec3){0, 0, -2}, 0);
    assert_string_equal(breed(rig, ANN, 9999, 900), "no_such_target");
    assert_string_equal(breed(rig, ANN, bench, 900), "not_usable");
    assert_string_equal(breed(rig, ANN, rig_id(rig, ANN), 900), "not_usable");
    assert_string_equal(breed(rig, ANN, far_nest, 900), "out_of_reach");
    assert_string_equal(breed(rig, ANN, nest, out), "pal_is_out");
    assert_string_equal(rig_do(rig, ANN, COMMAND_BREED, &(BreedOrder){nest, 900, out}),
                        "pal_is_out");
    assert_null(rig_last_call(rig, &pals_breed_method));

    assert_string_equal(breed(rig, ANN, nest, 900), "");
    assert_memory_equal(rig_last_call(rig, &pals_breed_method)->output.body, (&(Pairing){900, 901}),
                        sizeof(Pairing));
    send_again(rig, COMMAND_BREED, ++rig->last_id, &(BreedOrder){9999, 900, 901}, true);
    assert_true(rig_last_call(rig, &pals_breed_method)->output.envelope.recall);
}

static void breed_1_a_built_nest_is_for_those_with_access(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0});
    rig_join_builder(rig, BEN, (Vec3){1, 0, 0});
    ItemAmounts cost = content_piece(rig->content, "nest")->cost;
    for (size_t index = 0; index < cost.count; index++)
        services_give(rig, ANN, cost.items[index].item->key, cost.items[index].count);
    uint32_t nest = rig_place(rig, ANN, "nest", AHEAD);
    assert_string_equal(breed(rig, ANN, nest, 900), "");
    assert_string_equal(breed(rig, BEN, nest, 900), "no_access");
    assert_string_equal(rig_set_access(rig, ANN, nest, OPEN_TO_EVERYONE), "");
    assert_string_equal(breed(rig, BEN, nest, 900), "");
}

static void hatch(Rig *rig, const char *species)
{
    rig->services.players[ANN].hatched = (PalView){++rig->last_id, species, .level = 1};
    services_push_party(rig, ANN);
}

static void breed_2_a_birth_is_told_once_and_at_the_next_join_if_need_be(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.on('birth', function(player, pal) say(player.name, pal.species) end)");
    rig->services.withheld = "pals.take_births";
    hatch(rig, "ember");
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &pals_take_births_method), 1);
    services_push_party(rig, ANN);
    rig_step(rig);
    assert_int_equal(rig_count_events(rig, ANN, EVENT_HATCHED), 0);
    rig->services.withheld = NULL;
    rig_run(rig, 1);
    assert_string_equal(rig_sayings(rig), "Tester ember");

    rig_leave(rig, ANN);
    hatch(rig, "fleece");
    rig_run(rig, 1);
    rig_rejoin(rig, ANN);
    rig_run(rig, 1);
    assert_string_equal(rig_sayings(rig), "Tester fleece");
    assert_int_equal(rig_count_events(rig, ANN, EVENT_HATCHED), 2);
    const PalView *told = rig_last_event(rig, ANN, EVENT_HATCHED)->output.body;
    assert_string_equal(told->species, "fleece");
}

static void a_script_spawns_reads_and_changes_a_wild_individual(void **state)
{
    Rig *rig = *state;
    rig_check(rig, "local it = paddock.spawn('creature', 'sprout', {0, 5},\n"
                   "  {sex = 'male', talents = {hp = 50}, traits = {'meek'}})\n"
                   "say(it.sex, it.talents.hp, it.traits[1].trait, it.hp, player.sex)\n"
                   "it:set_talents{hp = 100, attack = 0, defence = 0} it:set_traits(it.traits)\n"
                   "say(it.hp, #it.traits) it:set_traits{} say(#it.traits, next(it:effects()))\n"
                   "say(paddock.spawn('creature', 'sprout', {0, 5}, {level = 3}).level)");
    assert_string_equal(rig_sayings(rig), "male 50 meek 115.0 nil; 130.0 1; 0 nil; 3");

    const char *const mistakes[][2] = {
        {"it:set_traits{'winged'}", "no such trait"},
        {"it:set_traits{'meek', 'hardy', 'swift', 'frail', 'fierce'}", "traits"},
        {"it:set_talents{hp = 101, attack = 0, defence = 0}", "hp"},
        {"player:set_traits{}", "wild creature"},
    };
    for (size_t index = 0; index < COUNT_OF(mistakes); index++) {
        const char *body =
            arena_format(&rig->arena, "local it = paddock.spawn('creature', 'sprout', {0, 5}) %s",
                         mistakes[index][0]);
        assert_string_equal(rig_try(rig, body), "script_error");
        assert_contains(rig_error(rig), mistakes[index][1]);
    }
}

static void a_script_reads_changes_and_grants_an_owned_one(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].boxed = (PalView){900, "ember", .level = 1};
    rig_check(rig, "say(player:set_pal_talents('900', {hp = 1, attack = 2, defence = 3}))\n"
                   "say(player:set_pal_traits(900, {'hardy'}))\n"
                   "local pal = player:pal(900) say(pal.talents.attack, pal.traits[1].trait)\n"
                   "say(player:pal(901), player:set_pal_traits(901, {}))\n"
                   "player:transact{pals = {{species = 'ember', traits = {'swift'}}}}");
    assert_string_equal(rig_sayings(rig), "true; true; 2 hardy; nil false no_such_pal");
    const Transact *gift = rig_last_call(rig, &inventory_transact_method)->output.body;
    assert_string_equal(gift->pals.items->traits.items->trait, "swift");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(ind_1_the_creatures_of_spawn_points_roll_and_appear_whole),
        ZONE_TEST(ind_1_a_dungeons_monsters_roll_too),
        ZONE_TEST(in_a_pack_that_does_not_roll_they_are_plain),
        ZONE_TEST(ind_1_a_capture_claims_the_very_same_individual),
        ZONE_TEST(an_admins_spawn_is_plain_unless_it_says_more),
        ZONE_TEST(ind_2_talents_scale_a_wild_creatures_hp_and_damage),
        ZONE_TEST(ind_2_talents_scale_a_partners_too),
        ZONE_TEST(ind_2_the_defence_talent_also_takes_off_what_an_effect_drains),
        ZONE_TEST(ind_2_a_trait_holds_its_effect_past_any_cure),
        ZONE_TEST(a_trait_does_not_keep_a_waiting_creature_awake),
        ZONE_TEST(ind_2_a_partner_keeps_its_wounds_under_a_trait_and_follows_a_change),
        ZONE_TEST(a_reserved_creature_is_neither_summoned_nor_set_to_work_but_may_go_back),
        ZONE_TEST(evo_1_a_partner_that_is_out_takes_its_new_form_where_it_stands),
        ZONE_TEST(evo_1_scripts_hear_of_an_evolution_once),
        ZONE_TEST(breed_1_it_takes_a_station_that_breeds_in_reach_and_parents_that_are_in),
        ZONE_TEST(breed_1_a_built_nest_is_for_those_with_access),
        ZONE_TEST(breed_2_a_birth_is_told_once_and_at_the_next_join_if_need_be),
        ZONE_TEST(a_script_spawns_reads_and_changes_a_wild_individual),
        ZONE_TEST(a_script_reads_changes_and_grants_an_owned_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
