/* CHAT-1, CHAT-3, CHAT-4, and SCRIPT-2's hooks of chat. The tests play the social service. */
#include "script_rig.h"

#include "messages/social.h"

#include <string.h>

enum { ACCOUNT = 100, STORED_LIMIT = 64, GROUP = 7 };

/* What the service has stored of every topic. */
static struct {
    uint64_t topics[STORED_LIMIT];
    AccountMessage messages[STORED_LIMIT];
    size_t count;
    int64_t version;
} stored;

static uint64_t world_topic(void)
{
    return topic_subject(TOPIC_WORLD, 0);
}

static uint64_t last_id_of(uint64_t topic)
{
    uint64_t last = 0;
    for (size_t index = 0; index < stored.count; index++)
        last = stored.topics[index] == topic ? stored.messages[index].message.id : last;
    return last;
}

static void push(Rig *rig, TopicView view)
{
    view.version = ++stored.version;
    view.last_id = last_id_of(view.subject);
    rig_request(rig, &sim_topics_changed_method, &(TopicViews){{&view, 1}});
}

/* Cal says it from some other zone. */
static void post(Rig *rig, uint64_t topic, const char *text, bool is_pushed)
{
    uint64_t previous_id = last_id_of(topic);
    AccountMessage posted = {
        {CHAT_WORLD, CAL, "Cal", text, .id = message_id_at(rig->unix_ms) + stored.count + 1},
        ACCOUNT + CAL};
    stored.topics[stored.count] = topic;
    stored.messages[stored.count++] = posted;
    if (is_pushed)
        push(rig, (TopicView){topic, .posted = posted, previous_id});
}

static void reply(Rig *rig, Said *call, Refusal refusal, const void *body)
{
    call->answered = true;
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){ZONE_INPUT_REPLY, .request_id = call->output.request_id,
                                            .refusal = refusal, .body = refusal ? NULL : body};
}

/* Two at a time, so that a longer backlog takes several calls. */
static const Backlog *read_backlog(Rig *rig, uint64_t topic, uint64_t after_id)
{
    Backlog *backlog = ARENA_NEW(&rig->arena, Backlog);
    *backlog = (Backlog){{ARENA_ARRAY(&rig->arena, AccountMessage, 2), 0}, .through_id = after_id};
    for (size_t index = 0; index < stored.count; index++) {
        if (stored.topics[index] != topic || stored.messages[index].message.id <= after_id)
            continue;
        backlog->has_more = backlog->messages.count == 2;
        if (backlog->has_more)
            break;
        backlog->messages.items[backlog->messages.count++] = stored.messages[index];
        backlog->through_id = stored.messages[index].message.id;
    }
    return backlog;
}

/* Steps for a while, with the service answering. */
static void serve(Rig *rig, double seconds)
{
    for (Tick tick = 0; tick < ticks_from_seconds(seconds); tick++) {
        for (Said *said = rig->said.items; said != rig->said.items + rig->said.count; said++) {
            const ZoneOutput *call = &said->output;
            uint64_t subject = call->envelope.subject;
            if (said->answered || !call->method || call->method->receiver != ROLE_SOCIAL)
                continue;
            said->answered = true;
            if (call->kind == ZONE_OUTPUT_SUBSCRIBE)
                push(rig, (TopicView){.subject = subject});
            else if (method_equal(call->method, &social_read_backlog_method))
                reply(rig, said, ACCEPTED,
                      read_backlog(rig, subject, ((const BacklogQuery *)call->body)->after_id));
            else if (call->kind == ZONE_OUTPUT_CALL)
                reply(rig, said, ACCEPTED, ARENA_NEW(&rig->arena, Nothing));
        }
        rig_step(rig);
    }
}

static int set_up(void **state)
{
    memset(&stored, 0, sizeof stored);
    rig_set_up(state);
    Rig *rig = *state;
    rig->services.withheld = "social";
    for (uint64_t player = ANN; player <= CAL; player++)
        rig->services.players[player].account_id = ACCOUNT + player;
    return 0;
}

#define CHAT_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_tear_down)

static void join(Rig *rig, uint64_t player, float x)
{
    rig_join(rig, player, (Vec3){x, 0, 0});
    serve(rig, 0.2);
}

/* With the connection that they had. */
static void travel_in(Rig *rig, uint64_t player)
{
    StoredPlayer *who = &rig->services.players[player];
    JoinZone join = {.player_id = player,
                     "Tester",
                     ++who->presence,
                     who->saved,
                     .has_played = true,
                     who->account_id};
    rig_ask(rig, &sim_join_method, &join);
    rig_step(rig);
}

/* The texts that the player has been told since this was last called, end to end. */
static const char *heard(Rig *rig, uint64_t player)
{
    const char *all = "";
    for (Said *said = rig->said.items; said != rig->said.items + rig->said.count; said++) {
        const ZoneOutput *told = &said->output;
        if (said->answered || told->kind != ZONE_OUTPUT_EVENT || told->event != EVENT_CHAT ||
            told->player_id != player)
            continue;
        said->answered = true;
        all = arena_format(&rig->arena, "%s%s", all, ((const ChatMessage *)told->body)->text);
    }
    return all;
}

static const char *say_near(Rig *rig, uint64_t player, const char *text)
{
    return rig_do(rig, player, COMMAND_SAY, &(Say){CHAT_NEAR, .text = text});
}

static void near_carries_40_m(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    join(rig, BEN, 39.9F);
    join(rig, CAL, -40.1F);
    assert_string_equal(say_near(rig, ANN, "hi"), "");
    assert_string_equal(heard(rig, ANN), "hi");
    assert_string_equal(heard(rig, BEN), "hi");
    assert_string_equal(heard(rig, CAL), "");
    assert_int_equal(rig_count_calls(rig, &social_post_method), 0);
}

static void the_pack_sets_the_distance_and_the_rate(void **state)
{
    Rig *rig = *state;
    rig->content->rules.world.chat_near_m = 5;
    rig->content->rules.world.chat_burst = 1;
    rig->content->rules.world.chat_interval_s = 4;
    join(rig, ANN, 0);
    join(rig, BEN, 6);
    assert_string_equal(say_near(rig, ANN, "1"), "");
    rig_run(rig, 3.8);
    assert_string_equal(say_near(rig, ANN, "2"), "chat_too_fast");
    rig_run(rig, 0.2);
    assert_string_equal(say_near(rig, ANN, "3"), "");
    assert_string_equal(heard(rig, BEN), "");
}

static void a_message_has_any_script_but_no_control_or_override(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    static const char *const barred[] = {
        "a\nb",   "\t",           "\x1B[0m",      "\x7F",         "\xC2\x85",
        "\u2028", "\xE2\x80\xAA", "\xE2\x80\xAE", "\xE2\x81\xA6", "\xE2\x81\xA9"};
    for (size_t index = 0; index < COUNT_OF(barred); index++)
        assert_string_equal(say_near(rig, ANN, barred[index]), "bad_message");
    char longest[4 * (CHAT_TEXT_LIMIT + 1) + 1] = "";
    for (size_t count = 0; count <= CHAT_TEXT_LIMIT; count++)
        memcpy(longest + 4 * count, "\U0001F411", sizeof "\U0001F411");
    assert_string_equal(say_near(rig, ANN, longest), "out_of_range");
    assert_string_equal(say_near(rig, ANN, ""), "out_of_range");
    assert_string_equal(say_near(rig, ANN, longest + 4), "");
    assert_string_equal(say_near(rig, ANN, "\U0001F469\u200D\U0001F33E \u05D0\u200F \u732B"), "");
    assert_string_equal(rig_do(rig, ANN, COMMAND_SAY, &(Say){CHAT_DIRECT, .text = "x"}),
                        "missing_field");
    assert_string_equal(rig_do(rig, ANN, COMMAND_SAY, &(Say){CHAT_WORLD, "x", BEN}),
                        "unknown_field");
}

static void five_go_at_once_and_then_one_a_second_across_channels_and_visits(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    for (int count = 0; count < 5; count++)
        rig_send(rig, ANN, COMMAND_SAY, &(Say){(ChatChannel)(count % 2), .text = "x"});
    serve(rig, 0.2);
    assert_string_equal(heard(rig, ANN), "xxx");
    assert_string_equal(say_near(rig, ANN, "6"), "chat_too_fast");
    rig_close(rig);
    rig_open(rig, "sandbox", 1);
    rig_rejoin(rig, ANN);
    serve(rig, 0.1);
    assert_string_equal(say_near(rig, ANN, "6"), "chat_too_fast");
    int sent = 0;
    for (int tick = 0; tick < 10 * TICKS_PER_SECOND; tick++)
        sent += text_is_empty(say_near(rig, ANN, "x"));
    assert_int_equal(sent, 10);
}

static void a_players_messages_leave_one_at_a_time(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    uint64_t first = rig_send(rig, ANN, COMMAND_SAY, &(Say){CHAT_WORLD, .text = "1"});
    rig_send(rig, ANN, COMMAND_SAY, &(Say){CHAT_GROUP, .text = "2"});
    rig_send(rig, ANN, COMMAND_SAY, &(Say){CHAT_NEAR, .text = "3"});
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &social_post_method), 1);
    assert_string_equal(heard(rig, ANN), "");
    reply(rig, (Said *)rig_last_call(rig, &social_post_method), REFUSE_UNAVAILABLE, NULL);
    assert_string_equal(rig_await(rig, first)->code, "chat_unavailable");
    serve(rig, 0.2);
    assert_int_equal(rig_count_calls(rig, &social_post_method), 2);
    assert_string_equal(heard(rig, ANN), "3");
}

static void a_lost_push_is_found_by_the_next_or_by_the_version(void **state)
{
    Rig *rig = *state;
    post(rig, world_topic(), "old", false);
    rig_step(rig);
    join(rig, ANN, 0);
    join(rig, BEN, 0);
    post(rig, world_topic(), "1", true);
    serve(rig, 0.1);
    assert_int_equal(rig_count_calls(rig, &social_read_backlog_method), 0);
    post(rig, world_topic(), "2", false);
    post(rig, world_topic(), "3", true);
    serve(rig, 0.2);
    assert_int_equal(rig_count_calls(rig, &social_read_backlog_method), 1);
    post(rig, world_topic(), "4", false);
    post(rig, world_topic(), "5", false);
    post(rig, world_topic(), "6", false);
    push(rig, (TopicView){.subject = world_topic()});
    rig_step(rig);
    reply(rig, (Said *)rig_last_call(rig, &social_read_backlog_method), REFUSE_UNAVAILABLE, NULL);
    post(rig, world_topic(), "7", true);
    serve(rig, 2);
    assert_string_equal(heard(rig, ANN), "1234567");
    assert_string_equal(heard(rig, BEN), "1234567");
}

static void what_is_said_before_the_topics_have_come_is_not_lost(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    rig_join(rig, BEN, (Vec3){0});
    assert_string_equal(say_near(rig, ANN, "1"), "");
    post(rig, world_topic(), "2", true);
    rig_run(rig, 1);
    assert_string_equal(heard(rig, BEN), "");
    serve(rig, 0.3);
    assert_string_equal(heard(rig, BEN), "12");
    assert_string_equal(heard(rig, ANN), "12");
}

static void a_traveller_gets_what_they_missed_and_only_the_last_seconds_again(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    post(rig, world_topic(), "a", true);
    post(rig, ANN, "A", true);
    serve(rig, 15);
    post(rig, world_topic(), "b", true);
    serve(rig, 0.1);
    assert_string_equal(heard(rig, ANN), "aAb");
    rig_close(rig);
    post(rig, world_topic(), "c", false);
    rig_open(rig, "sandbox", 1);
    travel_in(rig, ANN);
    serve(rig, 1);
    assert_string_equal(heard(rig, ANN), "bc");
}

static void a_new_visit_gets_only_the_direct_messages_that_waited(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    post(rig, ANN, "A", true);
    rig_step(rig);
    assert_string_equal(heard(rig, ANN), "A");
    rig_leave(rig, ANN);
    post(rig, world_topic(), "b", false);
    post(rig, ANN, "B", false);
    rig_run(rig, 1);
    rig_rejoin(rig, ANN);
    serve(rig, 1);
    assert_string_equal(heard(rig, ANN), "B");
}

static void a_member_hears_their_group_from_joining_to_leaving(void **state)
{
    Rig *rig = *state;
    uint64_t topic = topic_subject(TOPIC_GROUP, GROUP);
    join(rig, ANN, 0);
    join(rig, BEN, 0);
    push(rig, (TopicView){BEN, .membership.group = GROUP});
    post(rig, topic, "1", true);
    Membership membership = {GROUP, "Herd", .joined_after = last_id_of(topic)};
    post(rig, topic, "2", true);
    push(rig, (TopicView){ANN, .membership = membership});
    serve(rig, 1);
    assert_string_equal(rig_avatar(rig, ANN)->group, "Herd");
    push(rig, (TopicView){.subject = ANN});
    post(rig, topic, "3", true);
    serve(rig, 1);
    assert_string_equal(heard(rig, ANN), "2");
    assert_string_equal(heard(rig, BEN), "123");
    assert_string_equal(rig_avatar(rig, ANN)->group, "");
}

static void blocks_and_mutes_hold_for_near_too(void **state)
{
    Rig *rig = *state;
    join(rig, ANN, 0);
    join(rig, CAL, 0);
    push(rig, (TopicView){topic_subject(TOPIC_ACCOUNT, ACCOUNT + ANN),
                          .mute = {"Spam", rig->unix_ms + 2000},
                          .blocks = {&(BlockedAccount){ACCOUNT + CAL}, 1}});
    assert_string_equal(say_near(rig, CAL, "1"), "");
    post(rig, world_topic(), "2", true);
    post(rig, ANN, "3", true);
    assert_string_equal(say_near(rig, ANN, "4"), "muted");
    serve(rig, 2);
    assert_string_equal(say_near(rig, ANN, "5"), "");
    assert_string_equal(heard(rig, ANN), "5");
    assert_string_equal(heard(rig, CAL), "125");
}

static void without_the_service_chat_says_so_and_a_zone_still_closes(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){0});
    assert_string_equal(say_near(rig, ANN, "x"), "chat_unavailable");
    rig_close(rig);
}

static void scripts_change_refuse_and_hear_of_messages(void **state)
{
    Rig *rig = *state;
    rig_load(rig, "paddock.before('chat', function(player, channel, text)\n"
                  "  if text == 'no' then return false, 'too_rude' end\n"
                  "  if text == 'bad' then return 'a\\nb' end\n"
                  "  return (text:gsub('darn', '****')) end)\n"
                  "paddock.before('chat', function(_, _, text) return text .. '!' end)\n"
                  "paddock.on('chat', function(player, channel, text, to)\n"
                  "  say(player.group, player.group_id, channel, text, to,\n"
                  "      paddock.settings().xp_rate == 1) end)");
    serve(rig, 0.2);
    assert_string_equal(say_near(rig, ANN, "no"), "too_rude");
    assert_string_equal(say_near(rig, ANN, "darn it"), "");
    assert_string_equal(rig_sayings(rig), "nil nil near **** it! nil true");
    assert_string_equal(say_near(rig, ANN, "bad"), "");
    assert_contains(rig_error(rig), "not one that can be sent");
    assert_string_equal(heard(rig, ANN), "**** it!bad!");
    rig_sayings(rig);

    push(rig, (TopicView){ANN, .membership = {.group = GROUP, "Herd"}});
    rig_send(rig, ANN, COMMAND_SAY, &(Say){CHAT_DIRECT, "darn", BEN});
    rig_run(rig, 0.5);
    const Post *sent = rig_last_call(rig, &social_post_method)->output.body;
    assert_string_equal(sent->say.text, "****!");
    assert_string_equal(rig_sayings(rig), "");
    serve(rig, 0.1);
    assert_string_equal(rig_sayings(rig), "Herd 7 direct ****! 2 true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHAT_TEST(near_carries_40_m),
        CHAT_TEST(the_pack_sets_the_distance_and_the_rate),
        CHAT_TEST(a_message_has_any_script_but_no_control_or_override),
        CHAT_TEST(five_go_at_once_and_then_one_a_second_across_channels_and_visits),
        CHAT_TEST(a_players_messages_leave_one_at_a_time),
        CHAT_TEST(a_lost_push_is_found_by_the_next_or_by_the_version),
        CHAT_TEST(what_is_said_before_the_topics_have_come_is_not_lost),
        CHAT_TEST(a_traveller_gets_what_they_missed_and_only_the_last_seconds_again),
        CHAT_TEST(a_new_visit_gets_only_the_direct_messages_that_waited),
        CHAT_TEST(a_member_hears_their_group_from_joining_to_leaving),
        CHAT_TEST(blocks_and_mutes_hold_for_near_too),
        CHAT_TEST(without_the_service_chat_says_so_and_a_zone_still_closes),
        CHAT_TEST(scripts_change_refuse_and_hear_of_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
