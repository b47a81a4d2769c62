/* How wild creatures choose, get about and sleep. */
#include "rig.h"

#include "sim-node/zone/creatures/creature.h"
#include "sim-node/zone/creatures/dormancy.h"

static const Vec3 ORIGIN = {0, 0, 0};

static Entity *avatar_of(const Rig *rig, uint64_t player)
{
    return entity_find(rig->zone, rig_avatar(rig, player)->id);
}

static Creature *set_on_ann(Rig *rig, const char *species, Vec3 position)
{
    Entity *entity = entity_find(rig->zone, rig_spawn(rig, ENTITY_CREATURE, species, position, 0));
    wild_ai_provoke(rig->zone, entity, avatar_of(rig, ANN)->handle);
    return creature_of(entity);
}

/* Ann is healed as it goes, so that the fight lasts. */
static const char *await_cast(Rig *rig, const Creature *creature)
{
    const Cast *cast = &creature->actor.cast;
    uint64_t last = cast->serial;
    for (int tick = 0; cast->serial == last; tick++) {
        assert_true(tick < 30 * TICKS_PER_SECOND);
        health_set(rig->zone, avatar_of(rig, ANN), 300);
        rig_step(rig);
    }
    return cast->skill->key;
}

/* AI-1 */
static void ai_1_the_latest_attacker_is_the_target(void **state)
{
    Rig *rig = *state;
    uint32_t spark = rig_spawn(rig, ENTITY_CREATURE, "spark", (Vec3){0, 0, 1}, 0);
    for (uint64_t player = ANN; player <= BEN; player++) {
        rig_join(rig, player, vec3_subtract(rig_entity(rig, spark)->position, (Vec3){.z = 1}));
        rig_attack(rig, player, spark);
    }
    rig_join(rig, ANN, (Vec3){-8, 0, 0});
    rig_run(rig, 4);
    assert_near(rig_avatar(rig, ANN)->hp, 300);
    assert_true(rig_avatar(rig, BEN)->hp < 300);
}

/* AI-2 */
static void ai_2_a_target_that_is_immune_or_far_is_dropped(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    const Creature *far = set_on_ann(rig, "fleece", (Vec3){0, 0, 50.5F});
    const Creature *near = set_on_ann(rig, "fleece", (Vec3){0, 0, 49.5F});
    rig_step(rig);
    assert_true(wild_ai_is_at_peace(&far->ai));
    assert_false(wild_ai_is_at_peace(&near->ai));
    condition_add(rig->zone, avatar_of(rig, ANN), CONDITION_INVINCIBLE, 1);
    rig_step(rig);
    assert_true(wild_ai_is_at_peace(&near->ai));
}

/* AI-3 */
static void ai_3_a_chase_leads_round_a_wall(void **state)
{
    Rig *rig = *state;
    static const Obstacle wall = {.position = {0, 0, 22}, .size = {14, 3, 1}};
    GameMap *sandbox = (GameMap *)content_map(rig->content, "sandbox");
    sandbox->obstacles.items = &wall;
    sandbox->obstacles.count = 1;
    Vec3 ends[2];
    for (size_t run = 0; run < COUNT_OF(ends); run++) {
        rig_open(rig, "sandbox", 1);
        rig_join(rig, ANN, ORIGIN);
        const Creature *ember = set_on_ann(rig, "ember", (Vec3){0.5F, 0, 25});
        await_cast(rig, ember);
        ends[run] = ember->actor.entity.state.position;
        assert_float_equal(vec3_length(ends[run]), 15, 0.15);
        assert_true(fabsf(ends[run].x) > 3);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof(Vec3));
}

/* AI-4 */
static void ai_4_only_ready_skills_are_picked(void **state)
{
    Rig *rig = *state;
    ((Skill *)content_skill(rig->content, "jolt"))->cooldown_s = 20;
    ((Skill *)content_skill(rig->content, "thunderclap"))->cooldown_s = 20;
    rig_join(rig, ANN, ORIGIN);
    const Creature *spark = set_on_ann(rig, "spark", (Vec3){0, 0, 8});
    const char *first = await_cast(rig, spark);
    Tick began = zone_tick(rig->zone);
    assert_string_not_equal(await_cast(rig, spark), first);
    assert_string_equal(await_cast(rig, spark), first);
    assert_in_range(zone_tick(rig->zone) - began, ticks_from_seconds(22.5), ticks_from_seconds(24));
}

/* AI-5 */
static void ai_5_a_back_skill_is_for_a_target_behind_and_a_long_one_follows(void **state)
{
    Rig *rig = *state;
    SpeciesSkill *skills = (SpeciesSkill *)content_species(rig->content, "cragwing")->skills.items;
    skills[0].weight = 0.01;
    skills[1].weight = 0.01;
    rig_join(rig, ANN, ORIGIN);
    const Creature *facing_away = set_on_ann(rig, "cragwing", (Vec3){0, 0, 8});
    assert_string_equal(await_cast(rig, facing_away), "tail_quill");
    skills[1].weight = 0.1;
    assert_string_equal(await_cast(rig, facing_away), "sky_lance");
    for (int cast = 0; cast < 8; cast++)
        assert_string_not_equal(await_cast(rig, facing_away), "tail_quill");
}

/* AI-6 */
static void ai_6_a_charge_runs_ten_metres_from_any_range(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    const Creature *fleece = set_on_ann(rig, "fleece", (Vec3){0, 0, 40});
    await_cast(rig, fleece);
    rig_run(rig, 1.5);
    assert_near(fleece->actor.entity.state.position.z, 30);
}

/* SKL-4 */
static void skl_4_a_creatures_next_needs_its_target_in_range(void **state)
{
    Rig *rig = *state;
    ((Species *)content_species(rig->content, "gloam"))->skills.count = 1;
    rig_join(rig, ANN, ORIGIN);
    const Creature *gloam = set_on_ann(rig, "gloam", (Vec3){0, 0, 8});
    assert_string_equal(await_cast(rig, gloam), "shade");
    assert_string_equal(await_cast(rig, gloam), "afterimage");
    assert_string_equal(await_cast(rig, gloam), "shade");
    rig_join(rig, ANN, (Vec3){0, 0, -10});
    rig_run(rig, 1.1);
    assert_null(gloam->actor.cast.skill);
}

/* AI-7 */
static void ai_7_the_meadow_has_every_element_at_its_spawn_points_levels(void **state)
{
    Rig *rig = *state;
    rig_open(rig, "meadow", 1);
    uint32_t elements = 0;
    const Placements *points = &rig->zone->map->creatures;
    for (size_t index = 0; index < points->count; index++) {
        const Placement *point = &points->items[index];
        if (!point->species || point->max_level > point->level)
            continue; /* AI-9 */
        const EntityState *creature = rig_nearest(rig, ENTITY_CREATURE, point->position);
        assert_int_equal(creature->type, point->species->id);
        assert_int_equal(creature->level, point->level);
        assert_true(vec3_distance(creature->position, point->position) < 0.1F);
        for (size_t element = 0; element < point->species->elements.count; element++)
            elements |= 1U << point->species->elements.items[element]->index;
    }
    assert_int_equal(elements, (1U << 9) - 1);
}

/* In the time that each may wait. */
static int count_those_that_stroll(Rig *rig)
{
    Map moved = {0};
    for (Tick tick = 0; tick <= ticks_from_seconds(rig->content->rules.creatures.patrol_max_s);
         tick++) {
        rig_step(rig);
        EntityList awake = creatures_awake(rig->zone);
        for (size_t index = 0; index < awake.count; index++) {
            if (route_is_under_way(&creature_of(awake.items[index])->route))
                map_put_id(&moved, awake.items[index]->state.id, awake.items[index]);
        }
    }
    int count = (int)moved.count;
    map_free(&moved);
    return count;
}

static void only_creatures_near_a_player_or_in_a_fight_are_awake(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){-90, 0, -90});
    for (int index = 0; index < 20; index++)
        rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){90, 0, 70 + (float)index}, 0);
    rig_run(rig, 1);
    assert_int_equal(count_those_that_stroll(rig), 0);
    const Creature *provoked = set_on_ann(rig, "sprout", (Vec3){90, 0, 60});
    rig_step(rig);
    assert_true(wild_ai_is_at_peace(&provoked->ai));
    rig_join(rig, BEN, (Vec3){20, 0, 80});
    assert_int_equal(count_those_that_stroll(rig), 21);
    rig_leave(rig, BEN);
    rig_run(rig, 1);
    assert_int_equal(creatures_awake(rig->zone).count, 0);
}

static void a_player_wakes_no_creature_a_kilometre_away(void **state)
{
    Rig *rig = *state;
    GameMap *map = (GameMap *)content_map(rig->content, "sandbox");
    map->size_m = map->terrain.size_m = 2000;
    map->terrain.cell_m = map->size_m / (float)(map->terrain.samples - 1);
    rig_open(rig, "sandbox", 1);
    rig_join(rig, ANN, (Vec3){-512, 0, -1});
    rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){512, 0, 0}, 0);
    rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){-512, 0, 75}, 0);
    assert_int_equal(count_those_that_stroll(rig), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(a_player_wakes_no_creature_a_kilometre_away),
        ZONE_TEST(ai_1_the_latest_attacker_is_the_target),
        ZONE_TEST(ai_2_a_target_that_is_immune_or_far_is_dropped),
        ZONE_TEST(ai_3_a_chase_leads_round_a_wall),
        ZONE_TEST(ai_4_only_ready_skills_are_picked),
        ZONE_TEST(ai_5_a_back_skill_is_for_a_target_behind_and_a_long_one_follows),
        ZONE_TEST(ai_6_a_charge_runs_ten_metres_from_any_range),
        ZONE_TEST(skl_4_a_creatures_next_needs_its_target_in_range),
        ZONE_TEST(ai_7_the_meadow_has_every_element_at_its_spawn_points_levels),
        ZONE_TEST(only_creatures_near_a_player_or_in_a_fight_are_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
