/* Swapping a spare item, and now and then a creature, with whoever is near. A bot answers any
 * invitation, and accepts whatever it is offered. */
#include "cli/bots/world/activities.h"
#include "cli/bots/world/senses.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { TRADER_RANGE_M = 20, TALKING_DISTANCE_M = 5, CREATURE_PERCENT = 30 };

static const double ANSWER_WAIT_S = 1;
static const double WINDOW_PATIENCE_S = 10;

bool trade_is_open(const Mind *mind)
{
    return text_equal(paddock_record_text(senses_view(mind, "trade"), "state"), "open");
}

void trade_note_event(Mind *mind, paddock_record window)
{
    if (paddock_record_integer(window, "revision") == 1)
        mind->trade = (BotTrade){.opened_at = mind->actor->clock};
}

static bool approach_trader(Mind *mind)
{
    Search search = {"player", senses_is_someone_else, TRADER_RANGE_M, .near_spawn_too = true};
    return senses_choose(mind, search) &&
           mind_order(mind, "walk", "walk", "\"target\": \"%u\", \"within\": %d", mind->target,
                      TALKING_DISTANCE_M);
}

static bool invite(Mind *mind)
{
    return !trade_is_open(mind) &&
           mind_order(mind, "trade", "trade", "\"target\": \"%u\"", mind->target);
}

static bool await_answer(Mind *mind)
{
    return !trade_is_open(mind) &&
           mind_order(mind, "wait", "wait", "\"seconds\": %g", ANSWER_WAIT_S);
}

const Activity trade_activity = {2, {approach_trader, invite, await_answer}};

const Activity *trade_response(const Mind *mind)
{
    static const Activity answer_activity = {0, {invite}};
    bool is_free =
        !trade_is_open(mind) && !journey_is_in_dungeon(mind) && !hunting_is_engaged(mind);
    return is_free && mind_is_allowed(mind, &trade_activity) ? &answer_activity : NULL;
}

/* Each writes one element of an offer's list, or leaves it empty. */

static void choose_item(Mind *mind, char *json, size_t size)
{
    paddock_record stack = senses_pick(mind, "inventory", "bag");
    const char *item = paddock_record_text(stack, "item");
    if (senses_count_in_bag(mind, item) >= SPARE_COUNT)
        snprintf(json, size, "{\"item\": \"%s\", \"count\": 1}", item);
}

static void choose_creature(Mind *mind, char *json, size_t size)
{
    int64_t id = paddock_record_integer(senses_pick(mind, "party", "pals"), "id");
    if (id != 0 && id != paddock_record_integer(senses_view(mind, "party"), "out") &&
        mind_chances(mind, CREATURE_PERCENT))
        snprintf(json, size, "{\"pal\": \"%" PRId64 "\"}", id);
}

static bool make_offer(Mind *mind)
{
    char item[2 * KEY_LIMIT] = "";
    char creature[KEY_LIMIT] = "";
    choose_item(mind, item, sizeof item);
    choose_creature(mind, creature, sizeof creature);
    mind->trade.has_offered = true;
    return mind_order(mind, "trade_offer", "trade_offer", "\"items\": [%s], \"pals\": [%s]", item,
                      creature);
}

static bool has_accepted(paddock_record window, const char *side)
{
    return paddock_record_bool(paddock_record_nested(window, side), "accepted");
}

/* It is drawn again for as long as the window is open. */
static bool take_turn(Mind *mind)
{
    paddock_record window = senses_view(mind, "trade");
    if (!mind->trade.has_offered)
        return make_offer(mind);
    if (!has_accepted(window, "theirs") &&
        mind->actor->clock - mind->trade.opened_at > WINDOW_PATIENCE_S)
        return mind_command(mind, "trade_cancel");
    return !has_accepted(window, "mine") &&
           mind_order(mind, "trade_accept", "trade_accept", "\"revision\": %" PRId64,
                      paddock_record_integer(window, "revision"));
}

const Activity bargain_activity = {0, {take_turn}};
