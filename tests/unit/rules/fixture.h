/* A player with nothing, in the default pack with the items of gear.json added. */
#pragma once

#include "rules/bag.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    Content *content;
    Arena arena;
    uint64_t last_instance;
    Ledger *ledger;
    Belongings player;
} Fixture;

int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* Back to a player with nothing, and an empty ledger. */
void fixture_start_again(Fixture *fixture);

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)
#define assert_near(actual, expected) assert_true(fabs((actual) - (expected)) < 1e-6)

Holder *fixture_holder(Fixture *fixture, HolderSpec spec, Stacks stacks);

/* Replaces the bag with one that has these stacks, unknown to the ledger. */
#define SET_BAG(fixture, ...) \
    fixture_set_bag(fixture, (Stacks){(Stack[]){__VA_ARGS__}, COUNT_OF(((Stack[]){__VA_ARGS__}))})
#define STACK(key, amount) ((Stack){.item = (key), .count = (amount)})
void fixture_set_bag(Fixture *fixture, Stacks stacks);

/* As an admin's grant. */
void fixture_give(Fixture *fixture, const char *item, int64_t count);

/* Fills the bag's free slots with full stacks of stone. */
void fixture_fill_bag(Fixture *fixture);

/* "wood 3, stone 1", or for equipment "weapon_1 axe, head test_cap". */
const char *fixture_describe(Fixture *fixture, const Holder *holder);

#define assert_holds(fixture, holder, expected) \
    assert_string_equal(fixture_describe(fixture, holder), expected)
