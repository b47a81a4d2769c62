/* SCRIPT-1, SCRIPT-3 to SCRIPT-5: commands, events, transactions and reloads. */
#include "script_rig.h"

#include "messages/transact.h"
#include "script/script.h"
#include "json/record_json.h"

#include <inttypes.h>
#include <string.h>

static const char SHOP[] =
    "paddock.command('buy', {}, function(player)\n"
    "  local ok, code = player:transact{take = {gold = 5}, give = {sphere = 1}}\n"
    "  say(ok, code)\n"
    "  if not ok then return code end\n"
    "  player:transact{xp = 1}\n"
    "  return 'changed_my_mind'\n"
    "end)";

static void script_3_arguments_are_checked_before_the_script_runs(void **state)
{
    static const char *const cases[][3] = {
        {"{\"n\":3.0}", "", "3 nil 0.5 nil nil"},
        {"{\"n\":1,\"s\":\"żó\",\"x\":-1,\"b\":false,\"k\":\"b\"}", "", "1 żó -1.0 false b"},
        {NULL, "missing_field", ""},
        {"{\"n\":0}", "out_of_range", ""},
        {"{\"n\":11}", "out_of_range", ""},
        {"{\"n\":1.5}", "wrong_type", ""},
        {"{\"n\":\"1\"}", "wrong_type", ""},
        {"{\"n\":1,\"s\":\"abc\"}", "out_of_range", ""},
        {"{\"n\":1,\"b\":0}", "wrong_type", ""},
        {"{\"n\":1,\"k\":\"c\"}", "out_of_range", ""},
        {"{\"n\":1,\"unsigned\":-1}", "out_of_range", ""},
        {"{\"n\":1,\"e\":\"4000\"}", "no_such_target", ""},
        {"{\"n\":1,\"m\":1}", "unknown_field", ""},
        {"{\"n\":1,\"n\":2}", "bad_json", ""},
        {"[1]", "wrong_type", ""},
    };
    Rig *rig = *state;
    rig_load(rig,
             "paddock.command('c', {n = {type = 'integer', min = 1, max = 10},\n"
             "s = {type = 'string', max = 2, optional = true},\n"
             "x = {type = 'number', min = -1, default = 0.5},\n"
             "unsigned = {type = 'integer', optional = true},\n"
             "b = {type = 'boolean', optional = true}, e = {type = 'entity', optional = true},\n"
             "k = {type = 'string', one_of = {'a', 'b'}, optional = true}},\n"
             "function(_, a) say(a.n, a.s, a.x, a.b, a.k) end)");
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_string_equal(rig_command(rig, "c", cases[index][0]), cases[index][1]);
        assert_string_equal(rig_sayings(rig), cases[index][2]);
    }
    assert_string_equal(rig_command(rig, "d", NULL), "unknown_command");
}

static void script_3_a_refusal_names_the_argument(void **state)
{
    Rig *rig = *state;
    const char *cases[][2] = {
        {"{\"n\":1,\"cuont\":1}", "has no argument \"cuont\""},
        {"{}", "Argument \"n\": "},
        {"{\"n\":true}", "Argument \"n\": "},
        /* A long name is cut, here within a character. */
        {arena_format(&rig->arena, "{\"%063dż%01000d\":1}", 0, 0), "has no argument \"000"},
    };
    rig_load(rig, "paddock.command('c', {n = {type = 'integer'}}, function() end)");
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        uint64_t op = rig_send(rig, ANN, COMMAND_SCRIPT, &(ScriptCommand){"c", cases[index][0]});
        assert_contains(rig_await(rig, op)->detail, cases[index][1]);
    }
}

static void script_3_arguments_may_have_1780_bytes(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.command('c', {s = {type = 'string', max = 2000}}, function() end)");
    const char *longest = arena_format(&rig->arena, "{\"s\":\"%01772d\"}", 0);
    const char *too_long = arena_format(&rig->arena, "{\"s\":\"%01773d\"}", 0);
    assert_string_equal(rig_command(rig, "c", longest), "");
    assert_string_equal(rig_command(rig, "c", too_long), "out_of_range");
}

static void script_3_the_deepest_argument_that_fits_is_refused(void **state)
{
    Rig *rig = *state;
    enum { DEPTH = (COMMAND_ARGUMENTS_LIMIT - sizeof "{'v':}") / 2 };
    char value[2 * DEPTH + 1] = "";
    for (size_t index = 0; index < (size_t)2 * DEPTH; index++)
        value[index] = index < DEPTH ? '[' : ']';
    rig_load(rig, "paddock.command('keep', {v = {type = 'any'}}, function() end)");
    assert_string_equal(rig_command(rig, "keep", arena_format(&rig->arena, "{\"v\":%s}", value)),
                        "out_of_range");
    assert_string_equal(rig_command(rig, "keep", "{\"v\":[[]]}"), "");
}

static void script_3_a_handler_refuses_with_its_own_code(void **state)
{
    assert_string_equal(rig_try(*state, "return 'too_poor'"), "too_poor");
    assert_string_equal(rig_try(*state, "return false, 'closed'"), "closed");
    assert_string_equal(rig_try(*state, "return false"), "refused");
    assert_string_equal(rig_try(*state, "return true, 'fine'"), "");
    assert_string_equal(rig_try(*state, "return ('x'):rep(65)"), "script_error");
    assert_string_equal(rig_try(*state, "return '\\xff'"), "script_error");
}

static const char *last_data(const Rig *rig, uint64_t player)
{
    return ((const ScriptEvent *)rig_last_event(rig, player, EVENT_SCRIPT)->output.body)->data;
}

static void script_3_events_carry_json_to_one_player_or_to_all(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.command('one', {v = {type = 'any'}}, function(player, args)\n"
                  "player:send('e', {args.v, paddock.list(), {}, 2.0, player}) end)\n"
                  "paddock.command('all', {n = {type = 'integer'}}, function(_, args)\n"
                  "paddock.broadcast('e', ('x'):rep(args.n)) end)");
    rig_join(rig, BEN, (Vec3){90, 0, 90});
    rig_command(rig, "one", "{\"v\":{\"b\":[],\"a\":[null,0.1]}}");
    assert_string_equal(last_data(rig, ANN),
                        arena_format(&rig->arena, "[{\"a\":[null,0.1],\"b\":[]},[],{},2,\"%u\"]",
                                     rig_avatar(rig, ANN)->id));
    assert_null(rig_last_event(rig, BEN, EVENT_SCRIPT));
    assert_string_equal(rig_command(rig, "all", "{\"n\":16382}"), "");
    assert_int_equal(strlen(last_data(rig, BEN)), 16 * 1024);
    assert_string_equal(rig_command(rig, "all", "{\"n\":16383}"), "script_error");

    rig_check(rig,
              "local loop = {} loop.self = loop\n"
              "for _, bad in ipairs{loop, {1, x = 2}, {[2] = 1}, 0/0, print, '\\xff', 'a\\0'} do\n"
              "assert(not pcall(player.send, player, 'e', bad)) end");
}

static void script_4_a_transaction_is_one_op_with_all_its_parts(void **state)
{
    Rig *rig = *state;
    rig_check(rig,
              "assert(player:transact{take = {}, give = {wood = 2}, xp = 5,\n"
              "pals = {'sprout', {species = 'ember', level = 3}}, set = {look = {hat = 1.0}},\n"
              "expect = {title = paddock.null}, once = 'a', world_once = 'b', keep_days = 2})");
    const ZoneOutput *call = &rig_last_call(rig, &inventory_transact_method)->output;
    Transact sent = *(const Transact *)call->body;
    sent.run = "";
    Buffer text = {0};
    record_append_json(&Transact_type, &sent, &text);
    assert_string_equal(
        buffer_text(&text),
        "{\"give\":{\"wood\":2},\"pals\":[{\"species\":\"sprout\"},"
        "{\"species\":\"ember\",\"level\":3}],\"xp\":5,\"set\":{\"look\":{\"hat\":1}},"
        "\"expect\":{\"title\":null},\"once\":\"a\",\"world_once\":\"b\","
        "\"keep_days\":2.0,\"script\":\"test.lua\"}");
    buffer_free(&text);
    assert_true(call->envelope.subject == ANN && call->until_answered);
}

static void script_4_a_mistaken_transaction_is_an_error_and_is_not_sent(void **state)
{
    static const char *const cases[][2] = {
        {"{take = {gold = -5}}", "take: count must be from 1"},
        {"{give = {gold = 0.5}}", "give: count must be a whole number"},
        {"{gvie = {gold = 1}}", "there is no field \"gvie\""},
        {"{expect = {look = nil}}", "give paddock.null"},
        {"{script = 'other.lua'}", "there is no field \"script\""},
    };
    Rig *rig = *state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        assert_string_equal(
            rig_try(rig, arena_format(&rig->arena, "player:transact%s", cases[index][0])),
            "script_error");
        assert_contains(rig_error(rig), cases[index][1]);
        assert_null(rig_last_call(rig, &inventory_transact_method));
    }
    rig_try(rig, "coroutine.wrap(function() player:transact{xp = 1} end)()");
    assert_contains(rig_error(rig), "cannot wait in a coroutine");
    assert_null(rig_last_call(rig, &inventory_transact_method));
}

static uint64_t begin_buying(Rig *rig)
{
    rig_load(rig, SHOP);
    services_give(rig, ANN, "gold", 5);
    rig->services.withheld = "inventory.transact";
    uint64_t op = rig_send(rig, ANN, COMMAND_SCRIPT, &(ScriptCommand){"buy", NULL});
    rig_run(rig, 1);
    assert_null(rig_find_done(rig, op));
    return op;
}

static void script_4_it_waits_while_the_zone_goes_on_and_then_gets_the_outcome(void **state)
{
    Rig *rig = *state;
    uint64_t op = begin_buying(rig);
    rig->services.withheld = NULL;
    /* SCRIPT-5: it has been paid, so whatever it returns, it is not refused. */
    assert_string_equal(rig_await(rig, op)->code, "");
    assert_string_equal(rig_command(rig, "buy", NULL), "not_enough_items");
    assert_string_equal(rig_sayings(rig), "true nil; false not_enough_items");
    assert_string_equal(rig_try(rig, "player:transact{xp = 1} error('late')"), "");
}

static const ZoneOutput *last_transaction(const Rig *rig)
{
    return &rig_last_call(rig, &inventory_transact_method)->output;
}

static void
script_5_the_first_transaction_is_the_commands_op_and_a_recall_runs_no_script(void **state)
{
    Rig *rig = *state;
    uint64_t op = begin_buying(rig);
    const char *key = arena_format(&rig->arena, "%" PRIu64, op);
    assert_string_equal(last_transaction(rig)->envelope.op.caller, "player:1");
    assert_string_equal(last_transaction(rig)->envelope.op.key, key);
    const char *run = ((const Transact *)last_transaction(rig)->body)->run;
    rig->services.withheld = NULL;
    rig_await(rig, op);
    assert_string_equal(last_transaction(rig)->envelope.op.caller, "zone:sandbox");
    rig_sayings(rig);

    Bytes buy = bytes_of_text("\x0a\x03"
                              "buy");
    rig_send_frame(rig, ANN, (CommandFrame){COMMAND_SCRIPT, op, buy, .recall = true});
    rig_run(rig, 0.2);
    assert_true(last_transaction(rig)->envelope.recall);
    assert_string_equal(last_transaction(rig)->envelope.op.key, key);
    assert_string_equal(rig_sayings(rig), "");

    /* Sent anew under the old id, it is another request, which inventory refuses. */
    rig_send_frame(rig, ANN, (CommandFrame){COMMAND_SCRIPT, op, buy, .recall = false});
    rig_step(rig);
    assert_string_not_equal(((const Transact *)last_transaction(rig)->body)->run, run);
}

static void script_9_a_transactions_lists_are_in_the_order_of_their_keys(void **state)
{
    Rig *rig = *state;
    rig_check(rig, "player:transact{give = {wood = 1, stone = 1, ore = 1, iron = 1, gold = 1,\n"
                   "berry = 1, jade = 1, amber = 1}}");
    const Transact *sent = rig_last_call(rig, &inventory_transact_method)->output.body;
    const char *const items[] = {"amber", "berry", "gold", "iron", "jade", "ore", "stone", "wood"};
    assert_int_equal(sent->give.count, COUNT_OF(items));
    for (size_t index = 0; index < COUNT_OF(items); index++)
        assert_string_equal(sent->give.items[index].item, items[index]);
}

static void script_5_the_date_is_the_real_one_in_utc(void **state)
{
    rig_check(*state,
              "assert(paddock.date() == '2023-11-14' and paddock.time() // 100 == 17000000)");
}

static void a_call_that_waits_outlasts_its_player_and_holds_its_zone_open(void **state)
{
    Rig *rig = *state;
    begin_buying(rig);
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_CLOSE};
    rig_run(rig, 1);
    assert_false(zone_is_closed(rig->zone));
    rig->services.withheld = NULL;
    rig_close(rig);
    assert_int_equal(((const Transact *)last_transaction(rig)->body)->xp, 1);
    assert_int_equal(last_transaction(rig)->envelope.subject, ANN);
}

static void script_8_a_misspelt_key_in_a_transaction_is_reported_and_returned(void **state)
{
    Rig *rig = *state;
    rig->services.refused = &inventory_transact_method;
    rig->services.refusal = REFUSE_UNKNOWN_ITEM;
    assert_string_equal(rig_try(rig, "return player:transact{give = {bery = 3}}"), "unknown_item");
    assert_string_equal(rig_error(rig),
                        "1: transact: \"bery\" is not in items; did you mean \"berry\"?");
    assert_string_equal(rig_try(rig, "return player:transact{give = {berry = 3}}"), "unknown_item");
    assert_string_equal(rig_error(rig), "1: transact: unknown_item");
    assert_string_equal(rig_try(rig, "player.transact{xp = 1}"), "script_error");
    assert_non_null(strstr(rig_error(rig), "call a method with a colon"));
}

static void script_1_a_reload_starts_afresh_and_lets_what_waits_finish(void **state)
{
    static const char counter[] = "count = (count or 0) + 1\n"
                                  "paddock.on('start', function() say('start', count) end)\n"
                                  "paddock.every(1, function() say('%s') end)";
    Rig *rig = *state;
    uint64_t op = begin_buying(rig);
    rig_reload(rig, arena_format(&rig->arena, counter, "old"));
    rig->services.withheld = NULL;
    assert_string_equal(rig_await(rig, op)->code, "");
    rig_reload(rig, arena_format(&rig->arena, counter, "new"));
    rig_run(rig, 2);
    assert_string_equal(rig_sayings(rig), "start 1; true nil; start 1; new; new");
    assert_string_equal(rig_command(rig, "buy", NULL), "unknown_command");
}

static void script_1_start_runs_before_a_command_that_comes_with_the_reload(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "");
    uint64_t op = rig_send(rig, ANN, COMMAND_SCRIPT, &(ScriptCommand){"ask", NULL});
    rig_reload(rig, "paddock.on('start', function() answer = 'ready' end)\n"
                    "paddock.command('ask', {}, function() return answer or 'early' end)");
    assert_string_equal(rig_await(rig, op)->code, "ready");
}

static void a_misspelt_type_is_an_error_and_not_an_empty_list(void **state)
{
    assert_string_equal(rig_try(*state, "paddock.entities('object', 'fire_pt')"), "script_error");
    assert_contains(rig_error(*state), "did you mean \"fire_pit\"");
}

static void script_8_a_timers_calls_leave_room_for_players(void **state)
{
    Rig *rig = *state;
    rig_load(rig,
             "paddock.every(0, function() for _ = 1, 900 do paddock.emit('x', 1) end end)\n"
             "paddock.command('buy', {}, function(player) return player:transact{xp = 1} end)");
    rig->services.withheld = world_emit_method.name;
    rig_run(rig, 0.5);
    assert_string_equal(rig_command(rig, "buy", NULL), "");
}

static void data_2_world_data_is_read_and_no_answer_is_not_taken_for_no_value(void **state)
{
    Rig *rig = *state;
    rig_check(rig,
              "assert(paddock.world_data('seven')[1] == 7 and paddock.world_data('x') == nil)\n"
              "assert(paddock.transact{world_set = {x = 1}, world_expect = {x = paddock.null}})");
    assert_int_equal(last_transaction(rig)->envelope.subject, 0);
    rig->services.refused = &inventory_get_world_data_method;
    rig->services.refusal = REFUSE_INTERNAL;
    assert_string_equal(rig_try(rig, "paddock.world_data('x') say('went on')"), "script_error");
    assert_string_equal(rig_sayings(rig), "");
}

static void keep_line(const char *line, void *failure)
{
    failure_set(failure, "%s", line);
}

static void script_1_a_script_that_does_not_load_says_where_and_why(void **state)
{
    static const char *const cases[][2] = {
        {"\nif then", "line 2: unexpected symbol near 'then'"},
        {"\n\npaddock.on('jion', print)",
         "line 3: \"jion\" is not a hook of paddock.on; did you mean \"join\"?"},
        {"paddock.before('join', print)", "line 1: \"join\" is not a hook of paddock.before"},
        {"paddock.comand('a', {}, print)", "is not in paddock; did you mean \"command\"?"},
        {"paddock.command('a', {n = {type = 'int'}}, print)", "is not a type of argument"},
        {"paddock.command('a', {n = {type = 'integer', maks = 1}}, print)",
         "\"maks\" is not a member"},
        {"paddock.command('a', {n = 'integer'}, print)", "n must be declared as {type = ...}"},
        {"for _ = 1, 2 do paddock.command('a', {}, print) end", "there is a command \"a\" already"},
        {"paddock.interactable('fire_pot', {})", "is not in objects; did you mean \"fire_pit\"?"},
        {"paddock.interactable('beacon', {hold_s = -1})", "hold_s must be a number from 0 to 600"},
        {"paddock.interactable('beacon', {use = print})", "needs a prompt"},
        {"paddock.players()", "line 1: players cannot be called as a file loads"},
        {"\nwhile true do end", "line 2: the call ran for more than 200,000 instructions"},
    };
    Rig *rig = *state;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Content content = *rig->content;
        rig->content->scripts.items = &(ScriptFile){"scripts/a.lua", cases[index][0]};
        rig->content->scripts.count = 1;
        Failure failure = {""};
        assert_false(script_check(rig->content, keep_line, &failure));
        rig->content->scripts = content.scripts;
        assert_contains(failure.text, "scripts/a.lua: line ");
        assert_contains(failure.text, cases[index][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(script_3_arguments_are_checked_before_the_script_runs),
        ZONE_TEST(script_3_a_refusal_names_the_argument),
        ZONE_TEST(script_3_arguments_may_have_1780_bytes),
        ZONE_TEST(script_3_the_deepest_argument_that_fits_is_refused),
        ZONE_TEST(script_3_a_handler_refuses_with_its_own_code),
        ZONE_TEST(script_3_events_carry_json_to_one_player_or_to_all),
        ZONE_TEST(script_4_a_transaction_is_one_op_with_all_its_parts),
        ZONE_TEST(script_4_a_mistaken_transaction_is_an_error_and_is_not_sent),
        ZONE_TEST(script_4_it_waits_while_the_zone_goes_on_and_then_gets_the_outcome),
        ZONE_TEST(script_5_the_first_transaction_is_the_commands_op_and_a_recall_runs_no_script),
        ZONE_TEST(script_9_a_transactions_lists_are_in_the_order_of_their_keys),
        ZONE_TEST(script_5_the_date_is_the_real_one_in_utc),
        ZONE_TEST(a_call_that_waits_outlasts_its_player_and_holds_its_zone_open),
        ZONE_TEST(script_8_a_misspelt_key_in_a_transaction_is_reported_and_returned),
        ZONE_TEST(script_1_a_reload_starts_afresh_and_lets_what_waits_finish),
        ZONE_TEST(script_1_start_runs_before_a_command_that_comes_with_the_reload),
        ZONE_TEST(a_misspelt_type_is_an_error_and_not_an_empty_list),
        ZONE_TEST(script_8_a_timers_calls_leave_room_for_players),
        ZONE_TEST(data_2_world_data_is_read_and_no_answer_is_not_taken_for_no_value),
        ZONE_TEST(script_1_a_script_that_does_not_load_says_where_and_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
