/* Seeded random actions, after each of which every item is accounted for: against the ledger, and
 * against a count that the test keeps by itself. */
#include "fixture.h"

#include "core/rng.h"
#include "core/text.h"
#include "rules/arrange.h"
#include "rules/equipment.h"

enum { SEEDS = 8, STEPS = 1500, BAG_SLOTS = 6 };
enum { BAG, EQUIPMENT, OWED, ESCROW, HOLDER_COUNT };

static const char *const items[] = {"wood", "stone", "axe", "test_ring", "test_cap", "relic"};
static const char *const slots[] = {"", "weapon_1", "weapon_4", "accessory_1", "head", "tail"};

static const HolderSpec specs[HOLDER_COUNT] = {
    [BAG] = {"bag", HOLDER_SLOTTED, BAG_SLOTS},
    [EQUIPMENT] = {"equipment", HOLDER_EQUIPMENT, 0},
    [OWED] = {"owed", HOLDER_UNLIMITED, 0},
    [ESCROW] = {"escrow", HOLDER_UNLIMITED, 0},
};

typedef struct {
    Fixture *fixture;
    Belongings *player;
    Ledger *ledger;
    Holder *holders[HOLDER_COUNT];
    Rng rng;
    int64_t existing[COUNT_OF(items)];
    int64_t balances[HOLDER_COUNT][COUNT_OF(items)];
    const LedgerEntry *last_read;
} Run;

static size_t pick(Run *run, size_t count)
{
    return (size_t)rng_integer(&run->rng, 0, (int)count - 1);
}

static size_t any_index(Run *run)
{
    return pick(run, BAG_SLOTS + 1);
}

static int64_t any_count(Run *run, const char *key)
{
    const Item *item = content_item(run->fixture->content, key);
    return rng_integer(&run->rng, 1, item && item->stackable && pick(run, 2) ? 12000 : 2);
}

static size_t item_number(const char *key)
{
    size_t number = 0;
    while (number + 1 < COUNT_OF(items) && !text_equal(items[number], key))
        number++;
    return number;
}

static Refusal give(Run *run)
{
    size_t item = pick(run, COUNT_OF(items));
    int64_t count = any_count(run, items[item]);
    fixture_give(run->fixture, items[item], count);
    run->existing[item] += count;
    return ACCEPTED;
}

static Refusal discard(Run *run)
{
    size_t index = any_index(run);
    int64_t count = rng_integer(&run->rng, 1, 30000);
    const Stack *stack = holder_at(run->player->bag, index);
    if (stack)
        run->existing[item_number(stack->item)] -= count_min(count, stack->count);
    return bag_discard(run->player, run->ledger, index, count);
}

static Refusal rearrange(Run *run)
{
    Refusal (*const ways[])(Holder *, size_t, size_t) = {arrange_swap, arrange_move, arrange_merge};
    size_t from = any_index(run);
    size_t to = any_index(run);
    return ways[pick(run, COUNT_OF(ways))](run->player->bag, from, to);
}

static Refusal split(Run *run)
{
    size_t index = any_index(run);
    return arrange_split(run->player->bag, index, any_count(run, "wood"));
}

static Refusal equip(Run *run)
{
    size_t index = any_index(run);
    return equipment_equip(run->player, run->ledger, index, slots[pick(run, COUNT_OF(slots))]);
}

static Refusal unequip(Run *run)
{
    return equipment_unequip(run->player, run->ledger, slots[pick(run, COUNT_OF(slots))]);
}

static Refusal escrow(Run *run)
{
    const char *item = items[pick(run, COUNT_OF(items))];
    return bag_remove(run->player, run->ledger, item, any_count(run, item), run->holders[ESCROW]);
}

static Refusal refund(Run *run)
{
    bag_take_back(run->player, run->ledger, run->holders[ESCROW]);
    return ACCEPTED;
}

static Refusal (*const actions[])(Run *) = {
    give, discard, discard, discard, rearrange, split, equip, unequip, escrow, refund,
};

/* Returns how many entries were new. */
static int read_ledger(Run *run)
{
    int count = 0;
    const LedgerEntry *entry = run->last_read ? run->last_read->next : ledger_entries(run->ledger);
    for (; entry; entry = entry->next, count++) {
        assert_true(entry->count > 0);
        for (size_t holder = 0; holder < HOLDER_COUNT; holder++) {
            const char *name = specs[holder].name;
            int sign = text_equal(entry->to, name) - text_equal(entry->from, name);
            run->balances[holder][item_number(entry->item)] += sign * entry->count;
        }
        run->last_read = entry;
    }
    return count;
}

static void expect_conservation(const Run *run)
{
    for (size_t item = 0; item < COUNT_OF(items); item++) {
        int64_t total = 0;
        for (size_t holder = 0; holder < HOLDER_COUNT; holder++) {
            int64_t held = holder_count(run->holders[holder], items[item]);
            assert_int_equal(held, run->balances[holder][item]);
            total += held;
        }
        assert_int_equal(total, run->existing[item]);
    }
}

static void expect_sound_stacks(Run *run)
{
    bool *seen = ARENA_ARRAY(&run->fixture->arena, bool, run->fixture->last_instance + 1);
    assert_true(holder_stacks(run->holders[BAG]).count <= BAG_SLOTS);
    for (size_t holder = 0; holder < HOLDER_COUNT; holder++) {
        Stacks stacks = holder_stacks(run->holders[holder]);
        for (size_t i = 0; i < stacks.count; i++) {
            const Stack *stack = &stacks.items[i];
            const Item *item = content_item(run->fixture->content, stack->item);
            assert_true(stack->count > 0);
            assert_int_equal(stack->slot != NULL, holder == EQUIPMENT);
            assert_false(stack->instance && seen[stack->instance]);
            seen[stack->instance] = true;
            if (specs[holder].kind == HOLDER_UNLIMITED)
                continue;
            assert_true(stack->count <= (item->stackable ? 9999 : 1));
            assert_int_equal(stack->instance != 0, item->gear != GEAR_NONE);
        }
    }
}

static Refusal act(Run *run, size_t action)
{
    const char *bag_before = fixture_describe(run->fixture, run->player->bag);
    Refusal refusal = actions[action](run);
    int entries = read_ledger(run);
    if (refusal) {
        assert_int_equal(entries, 0);
        assert_holds(run->fixture, run->player->bag, bag_before);
    }
    bag_settle_owed(run->player, run->ledger);
    read_ledger(run);
    return refusal;
}

static Run start_run(Fixture *fixture, uint64_t seed)
{
    fixture_start_again(fixture);
    Run run = {fixture, &fixture->player, fixture->ledger, .rng = rng_seeded(seed)};
    for (size_t holder = 0; holder < HOLDER_COUNT; holder++)
        run.holders[holder] = fixture_holder(fixture, specs[holder], (Stacks){0});
    fixture->player.bag = run.holders[BAG];
    fixture->player.equipment = run.holders[EQUIPMENT];
    fixture->player.owed = run.holders[OWED];
    return run;
}

/* GEN-1 */
static void gen_1_no_item_is_lost_or_doubled_and_refusals_change_nothing(void **state)
{
    int accepted[COUNT_OF(actions)] = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Run run = start_run(*state, seed);
        for (int step = 0; step < STEPS; step++) {
            size_t action = pick(&run, COUNT_OF(actions));
            accepted[action] += act(&run, action) == ACCEPTED;
            expect_conservation(&run);
            expect_sound_stacks(&run);
        }
    }
    for (size_t action = 0; action < COUNT_OF(actions); action++)
        assert_in_range(accepted[action], 20, SEEDS * STEPS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(gen_1_no_item_is_lost_or_doubled_and_refusals_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
