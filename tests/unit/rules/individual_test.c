/* IND-1, IND-2, EVO-1, BREED-3 and BREED-4, on the default pack. */
#include "rules/individual.h"
#include "rules/level.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { ROLLS = 100000, TRAIT_ID_LIMIT = 64 };

static int load_pack(void **state)
{
    *state = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    return *state == NULL;
}

static int free_pack(void **state)
{
    content_free(*state);
    return 0;
}

/* Within four standard deviations, and exactly for what is certain or impossible. */
static void assert_odds(int count, int trials, double odds)
{
    double allowed = 4 * sqrt(trials * odds * (1 - odds));
    if (fabs(count - trials * odds) > allowed)
        fail_msg("%d of %d, at odds of %g", count, trials, odds);
}

static void assert_distinct_traits(const Individual *individual)
{
    for (size_t index = 0; index < individual->trait_count; index++) {
        for (size_t earlier = 0; earlier < index; earlier++)
            assert_int_not_equal(individual->traits[index], individual->traits[earlier]);
    }
}

static void ind_1_rolls_match_the_odds(void **state)
{
    const Content *content = *state;
    int females = 0;
    int talents[3][TALENT_LIMIT + 1] = {0};
    int trait_counts[PAL_TRAIT_LIMIT + 1] = {0};
    int first_traits[TRAIT_ID_LIMIT] = {0};
    Rng rng = rng_seeded(1);
    for (int roll = 0; roll < ROLLS; roll++) {
        Individual rolled = individual_roll(content, 1, &rng);
        assert_distinct_traits(&rolled);
        females += rolled.sex == SEX_FEMALE;
        talents[0][rolled.talents.hp]++;
        talents[1][rolled.talents.attack]++;
        talents[2][rolled.talents.defence]++;
        trait_counts[rolled.trait_count]++;
        first_traits[rolled.traits[0]]++;
    }
    assert_odds(females, ROLLS, 0.5);
    for (size_t which = 0; which < COUNT_OF(talents); which++) {
        for (int value = 0; value <= 100; value++)
            assert_odds(talents[which][value], ROLLS, 1.0 / 101);
    }
    const double count_odds[] = {0.4, 0.3, 0.2, 0.1, 0};
    for (size_t count = 0; count < COUNT_OF(count_odds); count++)
        assert_odds(trait_counts[count], ROLLS, count_odds[count]);

    double weights = 0;
    assert_true(content->traits.count >= 12);
    for (size_t index = 0; index < content->traits.count; index++)
        weights += content->traits.items[index].weight;
    for (size_t index = 0; index < content->traits.count; index++) {
        const TraitType *trait = &content->traits.items[index];
        assert_odds(first_traits[trait->id], ROLLS - trait_counts[0], trait->weight / weights);
    }
}

static void ind_1_a_pack_from_before_traits_uses_no_dice(UNUSED void **state)
{
    Content *content = content_load(PADDOCK_SOURCE_DIR "/tests/releases/1/content", NULL);
    Rng rng = rng_seeded(2);
    for (uint64_t id = 1; id <= 2; id++) {
        Individual rolled = individual_roll(content, id, &rng);
        assert_int_equal(rolled.sex, id == 1 ? SEX_FEMALE : SEX_MALE);
        assert_int_equal(rolled.talents.hp + rolled.talents.attack + rolled.talents.defence, 0);
        assert_int_equal(rolled.trait_count, 0);
    }
    assert_int_equal(rng.state, rng_seeded(2).state);
    content_free(content);
}

static void ind_1_an_individual_is_the_same_after_a_message(void **state)
{
    Arena arena = {0};
    Rng rng = rng_seeded(3);
    for (uint64_t id = 0; id < 200; id++) {
        Individual sent = individual_roll(*state, id, &rng);
        Individual read =
            individual_as_given(*state, id, individual_to_give(*state, &sent, &arena));
        assert_int_equal(read.sex, sent.sex);
        assert_memory_equal(&read.talents, &sent.talents, sizeof sent.talents);
        assert_memory_equal(read.traits, sent.traits, sizeof sent.traits);
    }
    arena_free(&arena);
}

static void ind_2_a_talent_is_worth_a_share_for_each_point(void **state)
{
    const Content *content = *state;
    double sprout_hp = content_species(content, "sprout")->hp *
                       level_creature_scale(&content->levels, 1) *
                       talent_hp_factor(content, (Talents){.hp = 50});
    assert_float_equal(sprout_hp, 115, 1e-4);
    assert_float_equal(talent_dealt_factor(content, (Talents){.attack = 100}), 1.3, 1e-6);
    assert_float_equal(talent_taken_factor(content, (Talents){.defence = 100}), 0.8, 1e-6);
}

static void evo_1_the_first_evolution_that_the_level_allows_is_chosen(UNUSED void **state)
{
    const Species late = {.key = "late"};
    const Species early = {.key = "early"};
    const Evolution both[] = {{&late, .level = 20}, {&early, .level = 5}};
    const Species young = {.evolutions = {both, COUNT_OF(both)}};
    const Evolution *chosen = NULL;
    assert_int_equal(evolution_choose(&young, 4, "", &chosen), REFUSE_LEVEL_TOO_LOW);
    assert_int_equal(evolution_choose(&young, 19, "late", &chosen), REFUSE_LEVEL_TOO_LOW);
    assert_int_equal(evolution_choose(&young, 20, "other", &chosen), REFUSE_NO_EVOLUTION);
    assert_int_equal(evolution_choose(&late, 20, "", &chosen), REFUSE_NO_EVOLUTION);
    assert_int_equal(evolution_choose(NULL, 20, "", &chosen), REFUSE_NO_EVOLUTION);
    assert_int_equal(evolution_choose(&young, 5, "", &chosen), ACCEPTED);
    assert_ptr_equal(chosen->into, &early);
    assert_int_equal(evolution_choose(&young, 20, "", &chosen), ACCEPTED);
    assert_ptr_equal(chosen->into, &late);
    assert_int_equal(evolution_choose(&young, 20, "early", &chosen), ACCEPTED);
    assert_ptr_equal(chosen->into, &early);
}

static void breed_3_the_nearest_rank_wins_and_a_tie_goes_to_the_lower_id(UNUSED void **state)
{
    Species rows[] = {
        {.id = 7, .breeding_rank = 100},
        {.id = 8, .breeding_rank = 301},
        {.id = 4, .breeding_rank = 150},
        {.id = 2, .breeding_rank = 252},
        {.id = 1},
    };
    Content content = {.species = {rows, COUNT_OF(rows)}};
    assert_int_equal(breeding_child(&content, &rows[0], &rows[1])->id, 2);
    rows[3].id = 5;
    assert_int_equal(breeding_child(&content, &rows[1], &rows[0])->id, 4);

    rows[0].breeding_rank = 1; /* so that no rank at all would be as near as any */
    rows[1].breeding_rank = 1;
    assert_int_equal(breeding_child(&content, &rows[0], &rows[1])->id, 7);
    assert_int_equal(breeding_child(&content, &rows[1], &rows[1])->id, 8);
    assert_null(breeding_child(&content, &rows[0], &rows[4]));
    assert_null(breeding_child(&content, &rows[0], NULL));
}

static void breed_3_a_listed_pair_comes_before_the_ranks(void **state)
{
    Content content = *(const Content *)*state;
    const Species *ember = content_species(*state, "ember");
    const Species *dabbler = content_species(*state, "dabbler");
    assert_string_equal(breeding_child(&content, ember, dabbler)->key, "gloam");
    assert_string_equal(breeding_child(&content, dabbler, ember)->key, "gloam");
    content.rules.breeding.pairs.count = 0;
    assert_string_equal(breeding_child(&content, ember, dabbler)->key, "ember");
}

/* The parents' talents are out of a roll's range, so each of the child's shows where it came from.
 */
static void breed_4_talents_are_inherited_at_the_odds(void **state)
{
    const Individual mother = {.talents = {1001, 1002, 1003}};
    const Individual father = {.talents = {2001, 2002, 2003}};
    int females = 0;
    int inherited_counts[4] = {0};
    int sources[3][3] = {0};
    Rng rng = rng_seeded(4);
    for (int birth = 0; birth < ROLLS; birth++) {
        Individual child = individual_inherit(*state, &mother, &father, &rng);
        const int talents[] = {child.talents.hp, child.talents.attack, child.talents.defence};
        int inherited = 0;
        for (int which = 0; which < 3; which++) {
            assert_true(talents[which] <= TALENT_LIMIT || talents[which] % 1000 == which + 1);
            sources[which][talents[which] / 1000]++;
            inherited += talents[which] > TALENT_LIMIT;
        }
        inherited_counts[inherited]++;
        females += child.sex == SEX_FEMALE;
    }
    assert_odds(females, ROLLS, 0.5);
    for (int count = 0; count <= 3; count++)
        assert_odds(inherited_counts[count], ROLLS, count == 0 ? 0 : (4 - count) / 6.0);
    double from_each = (1 * 3 + 2 * 2 + 3 * 1) / 6.0 / 3 / 2;
    for (int which = 0; which < 3; which++) {
        assert_odds(sources[which][1], ROLLS, from_each);
        assert_odds(sources[which][2], ROLLS, from_each);
    }
}

/* The parents' distinct traits are those with ids up to `distinct`. */
static void check_trait_odds(const Content *content, Individual mother, Individual father,
                             int distinct, const double count_odds[PAL_TRAIT_LIMIT + 1])
{
    int inherited_counts[PAL_TRAIT_LIMIT + 1] = {0};
    int by_id[TRAIT_ID_LIMIT] = {0};
    int gained = 0;
    Rng rng = rng_seeded(5);
    for (int birth = 0; birth < ROLLS; birth++) {
        Individual child = individual_inherit(content, &mother, &father, &rng);
        assert_distinct_traits(&child);
        int inherited = 0;
        for (size_t index = 0; index < child.trait_count; index++) {
            by_id[child.traits[index]]++;
            inherited += child.traits[index] <= distinct;
        }
        assert_in_range(child.trait_count - inherited, 0, 1);
        inherited_counts[inherited]++;
        gained += child.trait_count - inherited;
    }
    double mean = 0;
    for (int count = 0; count <= PAL_TRAIT_LIMIT; count++) {
        assert_odds(inherited_counts[count], ROLLS, count_odds[count]);
        mean += count * count_odds[count];
    }
    for (int id = 1; id <= distinct; id++)
        assert_odds(by_id[id], ROLLS, mean / distinct);
    assert_odds(gained, ROLLS - inherited_counts[PAL_TRAIT_LIMIT], 0.1);
}

static void breed_4_traits_are_inherited_and_gained_at_the_odds(void **state)
{
    const Individual four = {.traits = {1, 2, 3, 4}, .trait_count = 4};
    const Individual three = {.traits = {4, 5, 6}, .trait_count = 3};
    const Individual two = {.traits = {2, 1}, .trait_count = 2};
    check_trait_odds(*state, four, three, 6, (double[]){0, 0.4, 0.3, 0.2, 0.1});
    check_trait_odds(*state, two, two, 2, (double[]){0, 0.4, 0.6, 0, 0});
    check_trait_odds(*state, (Individual){0}, (Individual){0}, 0, (double[]){1, 0, 0, 0, 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ind_1_rolls_match_the_odds),
        cmocka_unit_test(ind_1_a_pack_from_before_traits_uses_no_dice),
        cmocka_unit_test(ind_1_an_individual_is_the_same_after_a_message),
        cmocka_unit_test(ind_2_a_talent_is_worth_a_share_for_each_point),
        cmocka_unit_test(evo_1_the_first_evolution_that_the_level_allows_is_chosen),
        cmocka_unit_test(breed_3_the_nearest_rank_wins_and_a_tie_goes_to_the_lower_id),
        cmocka_unit_test(breed_3_a_listed_pair_comes_before_the_ranks),
        cmocka_unit_test(breed_4_talents_are_inherited_at_the_odds),
        cmocka_unit_test(breed_4_traits_are_inherited_and_gained_at_the_odds),
    };
    return cmocka_run_group_tests(tests, load_pack, free_pack);
}
