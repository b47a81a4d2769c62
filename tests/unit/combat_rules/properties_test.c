/* The combat formulas over seeded cases, each against a second statement of its rule. */
#include "pack.h"

#include "content/content.h"
#include "rules/damage.h"
#include "rules/hit_shape.h"
#include "rules/roulette.h"
#include "rules/tactics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum { CASES = 5000 };

static const char *const ELEMENTS[] = {
    "neutral", "fire", "water", "grass", "ground", "electric", "ice", "dragon", "dark",
};

static bool beats(const Element *winner, const Element *loser)
{
    char pair[32];
    snprintf(pair, sizeof pair, "%s>%s", winner->key, loser->key);
    return strstr("water>fire>grass>ground>electric>water fire>ice>dragon>dark>neutral", pair);
}

static double chart(const Element *attack, const Element *target)
{
    return (beats(attack, target) ? 2 : 1) * (beats(target, attack) ? 0.5 : 1);
}

static const Element *random_element(const Content *pack, Rng *rng)
{
    size_t count = COUNT_OF(ELEMENTS);
    return content_element(pack, ELEMENTS[(size_t)rng_between(rng, 0, (double)count)]);
}

/* DMG-1, DMG-2 */
static void dmg_1_and_dmg_2_take_their_steps_in_order(void **state)
{
    const Content *pack = *state;
    const DamageRules *rules = &pack->rules.damage;
    Rng rng = rng_seeded(1);
    for (int round = 0; round < CASES; round++) {
        const Element *own[] = {random_element(pack, &rng), NULL};
        own[1] = random_element(pack, &rng);
        Fighter wild = {FACTION_WILD, .elements = {own, 2}};
        Fighter player = {FACTION_PLAYER, .attack = rng_between(&rng, 0, 100)};
        player.defence = rng_between(&rng, 0, 60);
        AttackData attack = {.min_damage = 3, .max_damage = rng_between(&rng, 3, 80)};
        DamageRoll roll = {.roll = damage_roll(&attack, &rng), .weak_point = round % 2};
        roll.element = random_element(pack, &rng);
        assert_true(roll.roll >= attack.min_damage && roll.roll <= attack.max_damage);

        double weak = roll.weak_point ? 1.5 : 1;
        double factor = chart(roll.element, own[0]) * chart(roll.element, own[1]);
        DamageResult dealt = damage_compute(rules, &player, &wild, roll);
        assert_true(fabs(dealt.amount - (roll.roll + player.attack) * weak * factor) < 1e-6);
        assert_true(dealt.element_factor == factor);

        double same = roll.element == own[0] || roll.element == own[1] ? 1.2 : 1;
        double taken = damage_compute(rules, &wild, &player, roll).amount;
        assert_true(fabs(taken - fmax(1, roll.roll * same - player.defence) * weak) < 1e-6);
    }
}

/* DMG-3 */
static void dmg_3_the_weak_arc_turns_with_the_creature(void **state)
{
    const Content *pack = *state;
    Rng rng = rng_seeded(2);
    for (int round = 0; round < CASES; round++) {
        float yaw = (float)rng_between(&rng, -PI, PI);
        float bearing = (float)rng_between(&rng, -PI, PI);
        Vec3 centre = {5, 1, -7};
        Vec3 hit = vec3_advance(centre, vec3_from_angles(yaw + bearing, 0), 0.5F);
        assert_int_equal(damage_is_from_behind(&pack->rules.damage, centre, yaw, hit),
                         fabsf(bearing) > acosf(-0.2F));
    }
}

/* DMG-5 */
static void dmg_5_a_roll_fades_evenly_past_five_metres(void **state)
{
    const SkillRays *rays = content_skill(*state, "shotgun")->rays;
    Rng rng = rng_seeded(3);
    for (int round = 0; round < CASES; round++) {
        double distance = rng_between(&rng, 0, 15);
        double expected = distance > 5 ? 1.35 - 0.07 * distance : 1;
        assert_true(fabs(damage_falloff(rays, distance) - expected) < 1e-6);
    }
}

/* SKL-3 */
static void skl_3_a_sweep_touches_what_any_pose_on_its_way_is_well_into(UNUSED void **state)
{
    Rng rng = rng_seeded(4);
    int touched = 0;
    for (int round = 0; round < CASES; round++) {
        HitShape shape = {(HitShapeKind)(round % 4), 0.2F, 2, 1, 0.8F, 0.4F};
        HitSweep sweep = {&shape, .from = {-1, 0, 2}, .yaw = (float)rng_between(&rng, -PI, PI)};
        HitBody body = {.feet.x = (float)rng_between(&rng, -4, 4), .size = {0.4F, 1.2F}};
        body.feet.z = (float)rng_between(&rng, -4, 4);
        Vec3 pose = vec3_lerp(sweep.from, sweep.to, (float)rng_unit(&rng));
        bool pose_touches = hit_sweep_touches(&(HitSweep){&shape, pose, pose, sweep.yaw}, body);
        body.size.radius_m = 0.5F;
        bool sweep_touches = hit_sweep_touches(&sweep, body);
        assert_true(sweep_touches || !pose_touches);
        assert_true(!sweep_touches || vec3_length(body.feet) <= hit_sweep_reach(&sweep) + 0.5F);
        touched += pose_touches;
    }
    assert_in_range(touched, CASES / 50, CASES / 5);
}

/* AI-4 */
static void ai_4_picks_are_as_frequent_as_their_weights(UNUSED void **state)
{
    enum { SPINS = 100000 };
    const double weights[] = {0, 1, 0, 3, 0.5, 5.5};
    int picks[COUNT_OF(weights)] = {0};
    Rng rng = rng_seeded(5);
    for (int spin = 0; spin < SPINS; spin++)
        picks[roulette_pick(weights, COUNT_OF(weights), rng_unit(&rng))]++;
    for (size_t index = 0; index < COUNT_OF(weights); index++) {
        double expected = SPINS * weights[index] / 10;
        assert_true(fabs(picks[index] - expected) <= 4 * sqrt(expected));
    }
}

/* AI-5 */
static void ai_5_only_the_first_match_changes_a_weight(void **state)
{
    static const struct {
        Situation situation;
        double weights[4]; /* of a skill of weight 2: untagged, long, weave, back */
    } cases[] = {
        {{TAG_BACK, 20, true}, {2, 2000, 2, 2}},    {{TAG_LONG, 20, true}, {2, 0.5, 2, 2}},
        {{TAG_WEAVE, 10.1F, true}, {2, 800, 2, 2}}, {{TAG_NONE, 4, true}, {2, 2, 3, 2}},
        {{TAG_NONE, 10, true}, {2, 2, 2, 3}},       {{TAG_NONE, 4.1F, false}, {2, 2, 2, 2}},
    };
    const Content *pack = *state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        for (SkillTag tag = TAG_NONE; tag <= TAG_BACK; tag++) {
            double weight = tactics_weight(&pack->rules.creatures.tactics, cases[index].situation,
                                           &(SpeciesSkill){.weight = 2, .tag = tag});
            assert_float_equal(weight, cases[index].weights[tag], 1e-6);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dmg_1_and_dmg_2_take_their_steps_in_order),
        cmocka_unit_test(dmg_3_the_weak_arc_turns_with_the_creature),
        cmocka_unit_test(dmg_5_a_roll_fades_evenly_past_five_metres),
        cmocka_unit_test(skl_3_a_sweep_touches_what_any_pose_on_its_way_is_well_into),
        cmocka_unit_test(ai_4_picks_are_as_frequent_as_their_weights),
        cmocka_unit_test(ai_5_only_the_first_match_changes_a_weight),
    };
    return cmocka_run_group_tests(tests, pack_set_up, pack_tear_down);
}
