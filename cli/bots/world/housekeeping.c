/* Looking after the bag and the gear, over REST, at containers and on the ground. Things move one
 * at a time, so a transfer either moves all that was asked or is refused. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <inttypes.h>

enum { STORE_RANGE_M = 50, TIDY_STACK_LIMIT = 10, HALF_THE_TIME = 50 };

#define VERSION_FIELD "\"version\": %" PRId64

/* A stack of the bag or of a container, as one version of it has it. */
typedef struct {
    int64_t version;
    size_t stack_count;
    size_t index;
    const char *item;
    int64_t count; /* 0 if there are no stacks */
} Choice;

static Choice pick_stack(Mind *mind, const char *view, const char *list)
{
    paddock_record holder = senses_view(mind, view);
    size_t count = paddock_record_count(holder, list);
    size_t index = count > 0 ? mind_pick(mind, count) : 0;
    paddock_record stack = paddock_record_item(holder, list, index);
    return (Choice){paddock_record_integer(holder, "version"), count, index,
                    paddock_record_text(stack, "item"), paddock_record_integer(stack, "count")};
}

static Choice pick_from_bag(Mind *mind)
{
    return pick_stack(mind, "inventory", "bag");
}

static bool order_one_of(Mind *mind, const char *verb, Choice stack, int gain)
{
    mind_order(mind, verb, verb, "\"index\": %zu, \"count\": 1, " VERSION_FIELD, stack.index,
               stack.version);
    return mind_stake_item(mind, stack.item, gain);
}

static bool part_with_spare(Mind *mind, const char *verb)
{
    Choice stack = pick_from_bag(mind);
    bool is_spare = senses_count_in_bag(mind, stack.item) >= SPARE_COUNT;
    return is_spare && order_one_of(mind, verb, stack, -1);
}

static bool drop(Mind *mind)
{
    return part_with_spare(mind, "drop");
}

const Activity drop_activity = {3, {drop}};

static bool discard(Mind *mind)
{
    return part_with_spare(mind, "discard");
}

const Activity discard_activity = {2, {discard}};

static bool approach_container(Mind *mind)
{
    return pick_from_bag(mind).count > 0 &&
           senses_choose(mind, (Search){"container", .range_m = STORE_RANGE_M}) &&
           mind_approach(mind);
}

static bool open_container(Mind *mind)
{
    return mind_interact(mind, "open_container");
}

static bool deposit(Mind *mind)
{
    Choice stack = pick_from_bag(mind);
    return stack.count == 0 || order_one_of(mind, "deposit", stack, -1);
}

static bool withdraw(Mind *mind)
{
    Choice stack = pick_stack(mind, "container", "stacks");
    return stack.count == 0 || order_one_of(mind, "withdraw", stack, 1);
}

static bool deposit_or_not(Mind *mind)
{
    return mind_chances(mind, HALF_THE_TIME) || deposit(mind);
}

static bool close_container(Mind *mind)
{
    return mind_command(mind, "close_container");
}

const Activity store_activity = {
    2, {approach_container, open_container, deposit, deposit_or_not, withdraw, close_container}};

static bool order_two_stacks(Mind *mind, const char *verb, Choice from, size_t to)
{
    return mind_order(mind, verb, verb, "\"from\": %zu, \"to\": %zu, " VERSION_FIELD, from.index,
                      to, from.version) &&
           mind_stake(mind, json_object());
}

static bool rearrange(Mind *mind)
{
    Choice stack = pick_from_bag(mind);
    Choice other = pick_from_bag(mind);
    if (stack.index == other.index)
        return stack.count > 1 && stack.stack_count < TIDY_STACK_LIMIT &&
               order_one_of(mind, "split", stack, 0);
    if (text_equal(stack.item, other.item))
        return order_two_stacks(mind, "merge", stack, other.index);
    return order_two_stacks(mind, mind_chances(mind, HALF_THE_TIME) ? "swap" : "move", stack,
                            other.index);
}

const Activity tidy_activity = {3, {rearrange}};

static bool take_off(Mind *mind)
{
    paddock_record inventory = senses_view(mind, "inventory");
    size_t count = paddock_record_count(inventory, "equipment");
    if (count == 0)
        return true;
    paddock_record worn = paddock_record_item(inventory, "equipment", mind_pick(mind, count));
    return mind_order(mind, "unequip", "unequip", "\"slot\": \"%s\"",
                      paddock_record_text(worn, "slot")) &&
           mind_stake(mind, json_object());
}

static bool put_on(Mind *mind)
{
    paddock_record inventory = senses_view(mind, "inventory");
    for (size_t i = paddock_record_count(inventory, "bag"); i-- > 0;) {
        if (paddock_record_integer(paddock_record_item(inventory, "bag", i), "instance"))
            return mind_order(mind, "equip", "equip", "\"index\": %zu", i) &&
                   mind_stake(mind, json_object());
    }
    return false;
}

const Activity gear_activity = {1, {take_off, put_on}};
