/* TRADE-1 to TRADE-4, as far as the zone decides them: all but the exchange itself. */
#include "messages/social.h"
#include "partner_rig.h"
#include "script_rig.h"
#include "wounding.h"

#define TRADE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_tear_down)

#define ITEMS(...) .items = {(ItemCount[]){__VA_ARGS__}, COUNT_OF(((ItemCount[]){__VA_ARGS__}))}
#define PALS(...) .pals = {(PalChoice[]){__VA_ARGS__}, COUNT_OF(((PalChoice[]){__VA_ARGS__}))}

static const Vec3 PLACES[] = {[ANN] = {0, 0, 0}, [BEN] = {9, 0, 0}, [CAL] = {0, 0, 3}};

static void gather(Rig *rig)
{
    for (uint64_t player = ANN; player <= CAL; player++)
        rig_join(rig, player, PLACES[player]);
    rig_run(rig, 0.1);
}

/* Three players, each with an account, ten wood and a sprout. */
static int set_up(void **state)
{
    rig_set_up(state);
    Rig *rig = *state;
    for (uint64_t player = ANN; player <= CAL; player++) {
        rig->services.players[player].account_id = player;
        services_give(rig, player, "wood", 10);
        services_give_pal(rig, player);
    }
    gather(rig);
    return 0;
}

static uint64_t sprout_of(const Rig *rig, uint64_t player)
{
    return rig->services.players[player].pals[0].id;
}

static uint64_t send_invitation(Rig *rig, uint64_t host, uint64_t guest)
{
    return rig_send(rig, host, COMMAND_TRADE, &(TradeTarget){rig_avatar(rig, guest)->id});
}

static const char *invite(Rig *rig, uint64_t host, uint64_t guest)
{
    return rig_await(rig, send_invitation(rig, host, guest))->code;
}

static const TradeView *window(const Rig *rig, uint64_t player)
{
    const Said *said = rig_last_event(rig, player, EVENT_TRADE);
    return said ? said->output.body : NULL;
}

/* Between Ann and Ben. */
static void open_window(Rig *rig)
{
    assert_string_equal(invite(rig, ANN, BEN), "");
    assert_string_equal(invite(rig, BEN, ANN), "");
    assert_int_equal(window(rig, ANN)->state, TRADE_OPEN);
}

static const char *offer(Rig *rig, uint64_t player, TradeOffer goods)
{
    return rig_do(rig, player, COMMAND_TRADE_OFFER, &goods);
}

static const char *accept_it(Rig *rig, uint64_t player)
{
    return rig_do(rig, player, COMMAND_TRADE_ACCEPT,
                  &(TradeAcceptance){window(rig, player)->revision});
}

static void accept_both(Rig *rig)
{
    assert_string_equal(accept_it(rig, ANN), "");
    assert_string_equal(accept_it(rig, BEN), "");
}

/* Ann's sprout for two of Ben's wood. */
static void lay_out_goods(Rig *rig)
{
    open_window(rig);
    assert_string_equal(offer(rig, ANN, (TradeOffer){PALS({sprout_of(rig, ANN)})}), "");
    assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 2})}), "");
}

static void assert_ended(const Rig *rig, uint64_t player, const char *code)
{
    assert_int_equal(window(rig, player)->state, *code ? TRADE_CANCELLED : TRADE_COMPLETED);
    assert_string_equal(text_or_empty(window(rig, player)->code), code);
}

static void assert_cancelled_unsent(const Rig *rig, const char *code)
{
    assert_ended(rig, ANN, code);
    assert_ended(rig, BEN, code);
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 0);
}

static void trade_1_a_window_opens_once_each_has_invited_the_other(void **state)
{
    Rig *rig = *state;
    assert_string_equal(invite(rig, ANN, BEN), "");
    assert_string_equal(invite(rig, ANN, BEN), "");
    assert_null(window(rig, BEN));
    assert_int_equal(rig_count_events(rig, BEN, EVENT_TRADE_INVITATION), 1);
    const TradeInvitation *told = rig_last_event(rig, BEN, EVENT_TRADE_INVITATION)->output.body;
    assert_int_equal(told->entity, rig_avatar(rig, ANN)->id);
    assert_int_equal(told->player_id, ANN);

    assert_string_equal(invite(rig, BEN, ANN), "");
    assert_int_equal(window(rig, ANN)->theirs.player_id, BEN);
    assert_int_equal(window(rig, BEN)->theirs.player_id, ANN);
    assert_int_equal(window(rig, BEN)->revision, 1);
    assert_null(window(rig, CAL));
}

static void trade_1_both_are_alive_within_10_m_and_of_two_accounts(void **state)
{
    Rig *rig = *state;
    uint32_t tree = rig_spawn(rig, ENTITY_NODE, "tree", (Vec3){-3, 0, 0}, 0);
    assert_string_equal(rig_do(rig, ANN, COMMAND_TRADE, &(TradeTarget){tree}), "no_such_target");
    assert_string_equal(invite(rig, ANN, ANN), "own_account");
    rig->services.players[CAL].account_id = ANN;
    rig_join(rig, CAL, PLACES[CAL]);
    assert_string_equal(invite(rig, ANN, CAL), "own_account");

    assert_string_equal(invite(rig, ANN, BEN), "");
    rig_walk(rig, BEN, (Vec3){10.3F, 0, 0});
    assert_string_equal(invite(rig, BEN, ANN), "out_of_reach");
    rig_walk(rig, BEN, (Vec3){9.7F, 0, 0});
    rig_wound(rig, rig_avatar(rig, ANN)->id, 1000);
    assert_string_equal(invite(rig, BEN, ANN), "trader_dead");
    assert_string_equal(invite(rig, ANN, BEN), "wrong_state");
    assert_null(window(rig, ANN));
}

static void trade_1_two_answers_in_one_tick_open_one_window(void **state)
{
    Rig *rig = *state;
    assert_string_equal(invite(rig, ANN, BEN), "");
    assert_string_equal(invite(rig, ANN, CAL), "");
    uint64_t bens = send_invitation(rig, BEN, ANN);
    uint64_t cals = send_invitation(rig, CAL, ANN);
    rig_step(rig);
    assert_int_equal(rig_count_events(rig, ANN, EVENT_TRADE), 1);
    bool is_with_ben = window(rig, ANN)->theirs.player_id == BEN;
    uint64_t loser = is_with_ben ? CAL : BEN;
    assert_string_equal(rig_await(rig, is_with_ben ? cals : bens)->code, "already_trading");
    assert_null(window(rig, loser));
    assert_string_equal(invite(rig, ANN, loser), "already_trading");

    assert_string_equal(rig_do(rig, ANN, COMMAND_TRADE_CANCEL, NULL), "");
    assert_string_equal(invite(rig, loser, ANN), "");
    assert_null(window(rig, loser)); /* her invitation ended as the other window opened */
}

static void an_invitation_expires_and_ends_with_a_cancel_or_a_new_presence(void **state)
{
    Rig *rig = *state;
    assert_string_equal(invite(rig, ANN, BEN), "");
    rig_run(rig, rig->content->rules.trade.invitation_s);
    assert_string_equal(invite(rig, BEN, ANN), "");
    assert_string_equal(rig_do(rig, BEN, COMMAND_TRADE_CANCEL, NULL), "");
    assert_string_equal(rig_do(rig, BEN, COMMAND_TRADE_CANCEL, NULL), "no_trade");
    assert_string_equal(invite(rig, ANN, BEN), "");
    rig_join(rig, ANN, PLACES[ANN]);
    assert_string_equal(invite(rig, BEN, ANN), "");
    assert_null(window(rig, ANN));
}

static void a_player_has_four_invitations_standing_at_most(void **state)
{
    Rig *rig = *state;
    for (uint64_t guest = CAL + 1; guest <= CAL + 5; guest++) {
        rig->services.players[guest].account_id = guest;
        rig_join(rig, guest, PLACES[CAL]);
        assert_string_equal(invite(rig, ANN, guest), guest < CAL + 5 ? "" : "too_many_invitations");
    }
    rig_leave(rig, CAL + 1);
    assert_string_equal(invite(rig, ANN, BEN), "");
}

static void a_block_hides_an_invitation_and_keeps_the_window_shut(void **state)
{
    Rig *rig = *state;
    TopicView blocks = {topic_subject(TOPIC_ACCOUNT, BEN), 2,
                        .blocks = {&(BlockedAccount){ANN}, 1}};
    rig_request(rig, &sim_topics_changed_method, &(TopicViews){{&blocks, 1}});
    assert_string_equal(invite(rig, ANN, BEN), "");
    assert_string_equal(invite(rig, BEN, ANN), "");
    assert_int_equal(rig_count_events(rig, BEN, EVENT_TRADE_INVITATION), 0);
    assert_null(window(rig, BEN));
}

static void trade_2_each_sees_the_others_offer_in_full(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].boxed = (PalView){900,
                                                 "ember",
                                                 7,
                                                 .sex = SEX_MALE,
                                                 .talents = {1, 2, 3},
                                                 .traits = {&(PalTrait){"hardy"}, 1}};
    open_window(rig);
    assert_string_equal(offer(rig, ANN, (TradeOffer){ITEMS({"wood", 10}), PALS({900})}), "");
    const TradeOfferView *seen = &window(rig, BEN)->theirs;
    assert_int_equal(seen->items.items->count, 10);
    assert_int_equal(seen->pals.items->talents.defence, 3);
    assert_string_equal(seen->pals.items->traits.items->trait, "hardy");
    assert_int_equal(window(rig, ANN)->mine.pals.items->id, 900);
    assert_int_equal(window(rig, BEN)->mine.items.count, 0);

    assert_string_equal(offer(rig, ANN, (TradeOffer){ITEMS({"wood", 1})}), "");
    assert_int_equal(window(rig, BEN)->theirs.pals.count, 0);
}

static void trade_2_an_offer_has_up_to_12_kinds_of_item_and_5_creatures(void **state)
{
    Rig *rig = *state;
    ItemCount items[13];
    PalChoice pals[6];
    for (size_t index = 0; index < COUNT_OF(items); index++) {
        items[index] = (ItemCount){rig->content->items.items[index].key, 1};
        services_give(rig, ANN, items[index].item, 1);
    }
    for (size_t index = 0; index < COUNT_OF(pals); index++) {
        services_give_pal(rig, ANN);
        pals[index].pal = rig->services.players[ANN].pals[index].id;
    }
    open_window(rig);
    assert_string_equal(offer(rig, ANN, (TradeOffer){{items, 13}, {pals, 5}}), "out_of_range");
    assert_string_equal(offer(rig, ANN, (TradeOffer){{items, 12}, {pals, 6}}), "out_of_range");
    assert_string_equal(offer(rig, ANN, (TradeOffer){{items, 12}, {pals, 5}}), "");
}

static void trade_2_an_offer_of_what_is_not_at_hand_changes_nothing(void **state)
{
    Rig *rig = *state;
    uint64_t out = sprout_of(rig, ANN);
    rig->services.players[ANN].boxed = (PalView){900, "ember", 1, .reserved = true};
    rig->services.players[ANN].weapon = "axe";
    services_push_character(rig, ANN);
    assert_string_equal(offer(rig, ANN, (TradeOffer){ITEMS({"wood", 1})}), "no_trade");
    assert_string_equal(rig_summon(rig, ANN), "");
    open_window(rig);
    assert_string_equal(accept_it(rig, BEN), "");
    const struct {
        TradeOffer goods;
        const char *code;
    } cases[] = {
        {{ITEMS({"wood", 11})}, "not_enough_items"},
        {{ITEMS({"axe", 1})}, "not_enough_items"}, /* it is worn */
        {{ITEMS({"wood", 6}, {"wood", 6})}, "bad_trade"},
        {{ITEMS({"moonbeam", 1})}, "unknown_item"},
        {{PALS({900}, {900})}, "bad_trade"},
        {{PALS({sprout_of(rig, BEN)})}, "no_such_pal"},
        {{PALS({out})}, "pal_is_out"},
        {{PALS({900})}, "pal_is_reserved"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(offer(rig, ANN, cases[index].goods), cases[index].code);
    assert_int_equal(window(rig, BEN)->revision, 1);
    assert_true(window(rig, BEN)->mine.accepted);
}

static void trade_2_a_change_raises_the_revision_and_clears_the_acceptances(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    TradeAcceptance seen = {window(rig, ANN)->revision};
    assert_int_equal(seen.revision, 3);
    assert_string_equal(accept_it(rig, ANN), "");
    assert_true(window(rig, BEN)->theirs.accepted);

    assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 1})}), "");
    assert_false(window(rig, ANN)->mine.accepted);
    assert_string_equal(accept_it(rig, BEN), "");
    assert_string_equal(rig_do(rig, ANN, COMMAND_TRADE_ACCEPT, &seen), "stale_version");
    assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 1})}), "");
    assert_false(window(rig, ANN)->theirs.accepted);
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 0);
}

/* The turn order is reversed in every other tick, so either command may come first. */
static void trade_2_an_offer_in_the_tick_of_the_last_acceptance_stops_the_trade(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    for (Tick parity = 0; parity < 4; parity++) {
        assert_string_equal(accept_it(rig, BEN), "");
        while (zone_tick(rig->zone) % 4 != parity)
            rig_step(rig);
        rig_send(rig, ANN, COMMAND_TRADE_ACCEPT, &(TradeAcceptance){window(rig, ANN)->revision});
        assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 1})}), "");
        assert_false(window(rig, ANN)->mine.accepted);
    }
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 0);
}

static void a_late_description_does_not_overwrite_a_newer_offer(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].boxed = (PalView){900, "ember", .level = 1};
    open_window(rig);
    rig->services.withheld = "pals.find";
    uint64_t older = rig_send(rig, ANN, COMMAND_TRADE_OFFER, &(TradeOffer){PALS({900})});
    uint64_t newer =
        rig_send(rig, ANN, COMMAND_TRADE_OFFER, &(TradeOffer){PALS({sprout_of(rig, ANN)})});
    assert_string_equal(rig_await(rig, older)->code, "interrupted");
    rig->services.withheld = NULL;
    assert_string_equal(rig_await(rig, newer)->code, "");
    assert_int_equal(window(rig, BEN)->revision, 2);
    assert_int_equal(window(rig, BEN)->theirs.pals.items->id, sprout_of(rig, ANN));

    rig->services.withheld = "pals.find";
    uint64_t orphan = rig_send(rig, ANN, COMMAND_TRADE_OFFER, &(TradeOffer){PALS({900})});
    rig_step(rig);
    assert_string_equal(rig_do(rig, BEN, COMMAND_TRADE_CANCEL, NULL), "");
    assert_string_equal(rig_await(rig, orphan)->code, "no_trade");
    open_window(rig);
    rig->services.withheld = NULL;
    rig_run(rig, 0.2);
    assert_int_equal(window(rig, BEN)->revision, 1);
}

static void the_op_waits_for_an_offer_that_is_still_being_described(void **state)
{
    Rig *rig = *state;
    open_window(rig);
    rig->services.withheld = "pals.find";
    rig_send(rig, ANN, COMMAND_TRADE_OFFER, &(TradeOffer){PALS({sprout_of(rig, ANN)})});
    accept_both(rig);
    rig->services.withheld = NULL;
    rig_run(rig, 0.2);
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 0);
    assert_false(window(rig, BEN)->mine.accepted);
}

static void trade_3_both_acceptances_send_one_op_with_what_was_shown(void **state)
{
    Rig *rig = *state;
    rig->services.players[ANN].pals[0].talents.hp = 77;
    lay_out_goods(rig);
    rig->services.players[ANN].pals[0].talents.hp = 0;
    services_push_party(rig, ANN);
    accept_both(rig);
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 1);
    const TradeOrder *order = rig_last_call(rig, &pals_trade_method)->output.body;
    assert_int_equal(order->one.player_id, ANN);
    assert_int_equal(order->one.pals.items->talents.hp, 77);
    assert_int_equal(order->other.player_id, BEN);
    assert_int_equal(order->other.items.items->count, 2);
    assert_ended(rig, ANN, "");
    assert_ended(rig, BEN, "");
    assert_string_equal(accept_it(rig, ANN), "no_trade");
}

static void trade_3_a_refusal_cancels_it_with_the_reason(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    rig->services.refused = &pals_trade_method;
    rig->services.refusal = REFUSE_BAG_FULL;
    accept_both(rig);
    rig_step(rig);
    assert_ended(rig, ANN, "bag_full");
    assert_ended(rig, BEN, "bag_full");
    assert_string_equal(rig_summon(rig, ANN), "");
}

static void trade_3_a_creature_that_has_come_out_cancels_it(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    assert_string_equal(rig_summon(rig, ANN), "");
    accept_both(rig);
    assert_cancelled_unsent(rig, "pal_is_out");
}

static void trade_3_once_the_op_has_left_only_its_answer_ends_the_window(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    rig->services.withheld = "pals.trade";
    uint64_t summon = rig_send(rig, ANN, COMMAND_SUMMON, &(SummonOrder){0});
    accept_both(rig);
    assert_true(window(rig, ANN)->mine.accepted && window(rig, ANN)->theirs.accepted);
    assert_string_equal(rig_await(rig, summon)->code, "pal_is_reserved");
    assert_string_equal(rig_summon(rig, BEN), "");
    assert_string_equal(rig_do(rig, ANN, COMMAND_TRADE_CANCEL, NULL), "trade_is_final");
    assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 1})}), "trade_is_final");

    rig_leave(rig, ANN);
    size_t told = rig_count_events(rig, ANN, EVENT_TRADE);
    rig_join(rig, ANN, PLACES[ANN]);
    assert_int_equal(rig_count_events(rig, ANN, EVENT_TRADE), told + 1);
    assert_string_equal(rig_summon(rig, ANN), "pal_is_reserved");
    assert_string_equal(invite(rig, ANN, CAL), "already_trading");
    rig_walk(rig, BEN, (Vec3){15, 0, 0});
    rig_wound(rig, rig_avatar(rig, ANN)->id, 1000);
    rig_run(rig, 61);
    rig_leave(rig, BEN);
    assert_int_equal(window(rig, ANN)->state, TRADE_OPEN);

    rig->services.withheld = NULL;
    rig_step(rig);
    assert_ended(rig, ANN, "");
    assert_int_equal(rig_count_calls(rig, &pals_trade_method), 1);
}

static void trade_3_a_closing_zone_waits_for_the_op(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    rig->services.withheld = "pals.trade";
    accept_both(rig);
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_CLOSE};
    rig_run(rig, 1);
    assert_false(zone_is_closed(rig->zone));
    rig->services.withheld = NULL;
    rig_close(rig);
}

static void trade_4_either_may_cancel(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    assert_string_equal(accept_it(rig, BEN), "");
    assert_string_equal(rig_do(rig, BEN, COMMAND_TRADE_CANCEL, NULL), "");
    assert_string_equal(accept_it(rig, ANN), "no_trade");
    assert_cancelled_unsent(rig, "trade_cancelled");
}

static void trade_4_walking_off_cancels_it(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    rig_walk(rig, BEN, (Vec3){9.8F, 0, 0});
    assert_int_equal(window(rig, ANN)->state, TRADE_OPEN);
    rig_walk(rig, BEN, (Vec3){10.3F, 0, 0});
    assert_cancelled_unsent(rig, "out_of_reach");
}

static void trade_4_dying_cancels_it_even_with_the_last_acceptance(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    assert_string_equal(accept_it(rig, ANN), "");
    rig_send(rig, BEN, COMMAND_TRADE_ACCEPT, &(TradeAcceptance){window(rig, BEN)->revision});
    rig_wound(rig, rig_avatar(rig, ANN)->id, 1000);
    assert_cancelled_unsent(rig, "trader_dead");
}

static void trade_4_leaving_cancels_it_and_so_does_a_new_presence(void **state)
{
    Rig *rig = *state;
    lay_out_goods(rig);
    rig_join(rig, ANN, PLACES[ANN]);
    assert_ended(rig, BEN, "trader_left");
    lay_out_goods(rig);
    assert_string_equal(accept_it(rig, BEN), "");
    rig_leave(rig, BEN);
    assert_string_equal(accept_it(rig, ANN), "no_trade");
    assert_cancelled_unsent(rig, "trader_left");
}

static void trade_4_a_minute_of_silence_cancels_it(void **state)
{
    Rig *rig = *state;
    open_window(rig);
    rig_run(rig, 59);
    assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 2})}), "");
    rig_run(rig, 59);
    assert_string_equal(accept_it(rig, ANN), "");
    rig_run(rig, 59.9);
    assert_int_equal(window(rig, ANN)->state, TRADE_OPEN);
    rig_run(rig, 0.1);
    assert_cancelled_unsent(rig, "trade_expired");
}

static void script_2_a_script_may_refuse_a_trade_and_hears_of_a_stored_one(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.before('trade', function(player, other, gives, gets)\n"
                  "  if gets.items.wood > 1 then return 'too_dear' end end)\n"
                  "paddock.on('trade', function(player, other, gave, got)\n"
                  "  say(player.player_id, other.player_id, gave.pals[1].species, #got.pals,\n"
                  "      got.items.wood) end)");
    gather(rig);
    lay_out_goods(rig);
    accept_both(rig);
    assert_cancelled_unsent(rig, "too_dear");

    const Method *refused[] = {&pals_trade_method, NULL};
    for (size_t index = 0; index < COUNT_OF(refused); index++) {
        rig->services.refused = refused[index];
        rig->services.refusal = REFUSE_BOX_FULL;
        lay_out_goods(rig);
        assert_string_equal(offer(rig, BEN, (TradeOffer){ITEMS({"wood", 1})}), "");
        accept_both(rig);
        assert_string_equal(rig_sayings(rig), "");
        rig_run(rig, 0.2);
    }
    assert_string_equal(rig_sayings(rig), "1 2 sprout 0 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TRADE_TEST(trade_1_a_window_opens_once_each_has_invited_the_other),
        TRADE_TEST(trade_1_both_are_alive_within_10_m_and_of_two_accounts),
        TRADE_TEST(trade_1_two_answers_in_one_tick_open_one_window),
        TRADE_TEST(an_invitation_expires_and_ends_with_a_cancel_or_a_new_presence),
        TRADE_TEST(a_player_has_four_invitations_standing_at_most),
        TRADE_TEST(a_block_hides_an_invitation_and_keeps_the_window_shut),
        TRADE_TEST(trade_2_each_sees_the_others_offer_in_full),
        TRADE_TEST(trade_2_an_offer_has_up_to_12_kinds_of_item_and_5_creatures),
        TRADE_TEST(trade_2_an_offer_of_what_is_not_at_hand_changes_nothing),
        TRADE_TEST(trade_2_a_change_raises_the_revision_and_clears_the_acceptances),
        TRADE_TEST(trade_2_an_offer_in_the_tick_of_the_last_acceptance_stops_the_trade),
        TRADE_TEST(a_late_description_does_not_overwrite_a_newer_offer),
        TRADE_TEST(the_op_waits_for_an_offer_that_is_still_being_described),
        TRADE_TEST(trade_3_both_acceptances_send_one_op_with_what_was_shown),
        TRADE_TEST(trade_3_a_refusal_cancels_it_with_the_reason),
        TRADE_TEST(trade_3_a_creature_that_has_come_out_cancels_it),
        TRADE_TEST(trade_3_once_the_op_has_left_only_its_answer_ends_the_window),
        TRADE_TEST(trade_3_a_closing_zone_waits_for_the_op),
        TRADE_TEST(trade_4_either_may_cancel),
        TRADE_TEST(trade_4_walking_off_cancels_it),
        TRADE_TEST(trade_4_dying_cancels_it_even_with_the_last_acceptance),
        TRADE_TEST(trade_4_leaving_cancels_it_and_so_does_a_new_presence),
        TRADE_TEST(trade_4_a_minute_of_silence_cancels_it),
        TRADE_TEST(script_2_a_script_may_refuse_a_trade_and_hears_of_a_stored_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
