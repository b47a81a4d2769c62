/* The worked examples of damage, harvest, roulette and capture, on the default pack's numbers. */
#include "pack.h"

#include "content/content.h"
#include "rules/capture.h"
#include "rules/damage.h"
#include "rules/harvest.h"
#include "rules/hit_shape.h"
#include "rules/roulette.h"
#include "rules/sphere_flight.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-4)

static double damage(const Content *pack, Fighter attacker, Fighter target, DamageRoll roll)
{
    return damage_compute(&pack->rules.damage, &attacker, &target, roll).amount;
}

/* DMG-1, DMG-3 */
static void dmg_1_to_dmg_3(void **state)
{
    const Content *pack = *state;
    const Element *fire = content_element(pack, "fire");
    const Element *water = content_element(pack, "water");
    const Element *ground = content_element(pack, "ground");
    Fighter player = {FACTION_PLAYER, .attack = 10, .defence = 5};
    Fighter sprout = {FACTION_WILD, .elements = content_species(pack, "sprout")->elements};
    assert_near(damage(pack, player, sprout, (DamageRoll){4, fire, false}), 28);
    assert_near(damage(pack, sprout, player, (DamageRoll){50, ground, false}), 55);
    player = (Fighter){FACTION_PLAYER, .attack = 12, .defence = 20};
    assert_near(damage(pack, sprout, player, (DamageRoll){7, NULL, false}), 1);
    Fighter wet = {FACTION_WILD, .elements = {&water, 1}};
    assert_near(damage(pack, player, wet, (DamageRoll){3, fire, true}), 11.25);

    const DamageRules *rules = &pack->rules.damage;
    assert_true(damage_is_from_behind(rules, (Vec3){0}, 0, (Vec3){1, 0, -0.3F}));
    assert_false(damage_is_from_behind(rules, (Vec3){0}, 0, (Vec3){1, 0, -0.1F}));
}

/* DMG-5 */
static void dmg_5(void **state)
{
    const SkillRays *rays = content_skill(*state, "shotgun")->rays;
    assert_near(10 + 4 * damage_falloff(rays, 10), 12.6);
    assert_near(damage_falloff(rays, 3), 1);
}

/* FOE-1 */
static void foe_1(UNUSED void **state)
{
    for (Faction side = FACTION_PLAYER; side <= FACTION_WILD; side++) {
        bool wild = side == FACTION_WILD;
        assert_int_equal(faction_may_hurt(side, FACTION_PLAYER), wild);
        assert_int_equal(faction_may_hurt(side, FACTION_OWNED), wild);
        assert_int_equal(faction_may_hurt(side, FACTION_WILD), !wild);
        assert_true(faction_may_hurt(side, FACTION_RESOURCE));
        assert_false(faction_may_hurt(side, FACTION_NONE));
    }
}

/* NODE-2 */
static void node_2_each_roll_has_one_number_however_hits_fall(void **state)
{
    const HarvestRules *rules = &((const Content *)*state)->rules.harvest;
    assert_int_equal(harvest_rolls(rules, 2000, 2000, 1999).count, 1);
    assert_int_equal(harvest_rolls(rules, 2000, 1999, 0).count, 20);
    Rng rng = rng_seeded(1);
    for (int life = 0; life < 200; life++) {
        double max_hp = rng_between(&rng, 1, 5000);
        int next = 0;
        for (double hp = max_hp; hp > 0;) {
            double left = fmax(hp - rng_between(&rng, 0, max_hp / 8), 0);
            HarvestRolls rolls = harvest_rolls(rules, max_hp, hp, left);
            assert_int_equal(rolls.first, next);
            next += rolls.count;
            hp = left;
        }
        assert_int_equal(next, 21);
    }
}

/* AI-4 */
static void ai_4(UNUSED void **state)
{
    const double weights[] = {1, 0, 3};
    assert_int_equal(roulette_pick(weights, 3, 0.3), 2);
    assert_int_equal(roulette_pick(weights, 3, 0.25), 0);
    assert_int_equal(roulette_pick(weights + 1, 2, 0), 1);
    assert_int_equal(roulette_pick(weights + 1, 1, 0.5), 1);
}

/* Dice whose next draws fall below `limit`, or not, as `pattern` says with '<' and '>'. */
static Rng dice_that_fall(const char *pattern, double limit)
{
    for (uint64_t seed = 0;; seed++) {
        Rng trial = rng_seeded(seed);
        const char *next = pattern;
        while (*next && (rng_unit(&trial) < limit) == (*next == '<'))
            next++;
        if (!*next)
            return rng_seeded(seed);
    }
}

/* CAP-2, CAP-3, CAP-4, CAP-5 and CAP-6, with worked examples 15 to 17. */
static void cap_2_to_cap_6(void **state)
{
    const Content *pack = *state;
    const CaptureRules *rules = &pack->rules.capture;
    const struct {
        const char *species;
        double hp_fraction;
        int roll;
        const char *draws;
        CaptureReveal expected;
    } examples[] = {
        {"sprout", 1, 60, "", {0.6, true, 2, 2, 5.9}},
        {"fleece", 0.65, 71, "<", {0.7, false, 2, 1, 4.6}},
        {"ember", 1, 21, "<<>", {0.2, false, 4, 2, 5.9}},
    };
    for (size_t index = 0; index < COUNT_OF(examples); index++) {
        const Species *species = content_species(pack, examples[index].species);
        CaptureReveal expected = examples[index].expected;
        double chance = capture_chance(rules, species, examples[index].hp_fraction);
        Rng rng = dice_that_fall(examples[index].draws, 0.25 + 0.65 * expected.chance);
        CaptureReveal reveal =
            capture_reveal(rules, chance, capture_succeeds(chance, examples[index].roll), &rng);
        assert_near(reveal.chance, expected.chance);
        assert_int_equal(reveal.caught, expected.caught);
        assert_int_equal(reveal.segments, expected.segments);
        assert_int_equal(reveal.segments_filled, expected.segments_filled);
        assert_near(reveal.duration_s, expected.duration_s);
    }
    Species stubborn = {.capture = {0.5, 0.3, 1}};
    assert_near(capture_chance(rules, &stubborn, 0.3), 0.05);
    assert_near(capture_chance(rules, &(Species){.capture = {0.6, 0.3, 0.5}}, 1), 0.3);
    assert_near(capture_chance(rules, &(Species){.capture = {0.6, 0.3, 1}}, 1), 0.03);
    assert_true(capture_succeeds(0.285, 29));
}

/* CAP-3 */
static void cap_3_captures_are_as_frequent_as_the_odds_say(void **state)
{
    const CaptureRules *rules = &((const Content *)*state)->rules.capture;
    Rng rng = rng_seeded(1);
    int caught = 0;
    for (int attempt = 0; attempt < 100000; attempt++) {
        caught += capture_roll(rules, 0.37, true, &rng).caught;
        assert_false(capture_roll(rules, 1, false, &rng).caught);
    }
    assert_in_range(caught, 36500, 37500);
}

/* CAP-1 */
static void cap_1_the_solved_aim_passes_through_its_target(void **state)
{
    SkillProjectile projectile = *((const Content *)*state)->rules.player.throw_skill->projectile;
    Rng rng = rng_seeded(1);
    for (int attempt = 0; attempt < 500; attempt++) {
        projectile.gravity = attempt % 2 ? 9.8F : 0;
        Vec3 direction =
            vec3_from_angles((float)rng_between(&rng, -PI, PI), (float)rng_between(&rng, -1, 1));
        Vec3 target = vec3_scale(direction, (float)rng_between(&rng, 0.5, 11.9));
        SphereAim aim = sphere_flight_aim(&projectile, (Vec3){0}, target);
        assert_true(aim.reaches);
        SphereFlight flight = sphere_flight_start(&projectile, (Vec3){0}, aim.yaw, aim.pitch);
        float seconds =
            vec3_length(vec3_horizontal(target)) / vec3_length(vec3_horizontal(flight.velocity));
        assert_true(vec3_distance(sphere_flight_at(&flight, seconds), target) < 0.01);
    }
    assert_false(sphere_flight_aim(&projectile, (Vec3){0}, (Vec3){0, 0, 12.1F}).reaches);
    assert_false(sphere_flight_aim(&projectile, (Vec3){0}, (Vec3){0, 11.9F, 0}).reaches);
}

static bool touches(HitShape shape, Vec3 to, Vec3 feet)
{
    return hit_sweep_touches(&(HitSweep){&shape, {0, 0, 0}, to, PI / 2},
                             (HitBody){feet, {0.5F, 1}});
}

/* SKL-3 */
static void skl_3_shapes_count_their_edges_and_sweep(UNUSED void **state)
{
    const Vec3 still = {0, 0, 0};
    HitShape box = {HIT_SHAPE_BOX, .length_m = 1, .width_m = 1, .height_m = 2};
    assert_true(touches(box, still, (Vec3){1.5F, 0, 0}));
    assert_false(touches(box, still, (Vec3){1.51F, 0, 0}));
    assert_false(touches(box, still, (Vec3){1.4F, 0, 0.9F}));
    assert_false(touches(box, still, (Vec3){1, 2.1F, 0}));
    assert_true(touches(box, (Vec3){0, 0, 6}, (Vec3){1, 0, 3}));

    HitShape round = {HIT_SHAPE_SPHERE, .length_m = 3, .height_m = 0.5F, .radius_m = 1};
    assert_true(touches(round, still, (Vec3){0, 0, 1.5F}));
    assert_false(touches(round, still, (Vec3){3, 0, 1.4F}));
    round.kind = HIT_SHAPE_CAPSULE;
    assert_true(touches(round, still, (Vec3){3, 0, 1.4F}));
    round.kind = HIT_SHAPE_LINE;
    assert_false(touches(round, still, (Vec3){2, 0, 0.6F}));
    assert_true(touches(round, still, (Vec3){2, 0, 0.4F}));

    HitBody body = {{0, 0, 5}, {0.5F, 1}};
    assert_near(hit_ball_contact((Vec3){0, 0.5F, 0}, (Vec3){0, 0.5F, 10}, 0.5F, body), 0.4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dmg_1_to_dmg_3),
        cmocka_unit_test(dmg_5),
        cmocka_unit_test(foe_1),
        cmocka_unit_test(node_2_each_roll_has_one_number_however_hits_fall),
        cmocka_unit_test(ai_4),
        cmocka_unit_test(cap_2_to_cap_6),
        cmocka_unit_test(cap_3_captures_are_as_frequent_as_the_odds_say),
        cmocka_unit_test(cap_1_the_solved_aim_passes_through_its_target),
        cmocka_unit_test(skl_3_shapes_count_their_edges_and_sweep),
    };
    return cmocka_run_group_tests(tests, pack_set_up, pack_tear_down);
}
