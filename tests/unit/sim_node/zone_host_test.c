/* A host on a real bus, which calls itself as an admin would. */
#include "content/load/loader.h"
#include "core/clock.h"
#include "messages/piles.h"
#include "messages/views.h"
#include "messages/zone_admin.h"
#include "sim-node/node/zone_host.h"
#include "tests/unit/zone/entity_reader.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { CALL_TIMEOUT_S = 60, STORE_TIMEOUT_S = 15 };

typedef struct {
    uv_loop_t loop;
    Metrics *metrics;
    Bus *bus;
    ConnectionTable *connections;
    Content *old; /* lacks the crate */
    Content *next;
    NodeSubscriber *subscriber;
    ZoneHost *host;
    bool are_services_up;
    int fixtures_stored;
    bool is_taken;
    bool is_answered;
    Refusal refusal;
} Hosting;

/* The test plays every service, once they are up. */
static const char *find_service(void *context, UNUSED Role role, UNUSED uint64_t subject)
{
    const Hosting *hosting = context;
    return hosting->are_services_up ? bus_address(hosting->bus) : NULL;
}

static void start_zone(Hosting *hosting, const Content *content)
{
    ZoneOptions zone = {content, "sandbox", "sandbox", 1, .saved = &(SavedZone){.fixtures = {0}}};
    HostOptions options = {hosting->bus, .connections = hosting->connections,
                           .subscriber = hosting->subscriber};
    hosting->host =
        zone_host_create(options, (Fence){"sandbox", 1}, zone_create(&zone, NULL), NULL);
}

static void on_request(void *context, const BusRequest *request)
{
    Hosting *hosting = context;
    zone_host_take(hosting->host, request);
    hosting->is_taken = true;
}

static void on_reply(void *context, const BusReply *reply)
{
    Hosting *hosting = context;
    hosting->refusal = reply->refusal;
    hosting->is_answered = true;
}

static int set_up(void **state)
{
    static const uint8_t key[BUS_KEY_SIZE] = {1};
    Hosting *hosting = *state = NEW(Hosting);
    uv_loop_init(&hosting->loop);
    hosting->metrics = metrics_create();
    BusOptions options = {
        &hosting->loop,          "tcp://127.0.0.1:0",       .key = key, .metrics = hosting->metrics,
        .resolve = find_service, .resolve_context = hosting};
    hosting->bus = bus_create(options, NULL);
    bus_handle(hosting->bus, &sim_spawn_method, on_request, hosting);
    hosting->connections = connection_table_create(hosting->metrics, NULL, NULL);
    hosting->subscriber = subscriber_create(hosting->bus, zone_host_take_notice);
    hosting->old = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    hosting->next = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    for (size_t table = 0; table < TABLE_COUNT; table++)
        map_remove_text(&pack_of(hosting->old)->rows_by_key[table], "crate");
    start_zone(hosting, hosting->old);
    return 0;
}

static int tear_down(void **state)
{
    Hosting *hosting = *state;
    zone_host_destroy(hosting->host);
    subscriber_destroy(hosting->subscriber);
    connection_table_destroy(hosting->connections);
    bus_destroy(hosting->bus);
    uv_run(&hosting->loop, UV_RUN_DEFAULT);
    uv_loop_close(&hosting->loop);
    metrics_destroy(hosting->metrics);
    content_free(hosting->old);
    content_free(hosting->next);
    free(hosting);
    return 0;
}

static void ask_for_a_crate_as_the_pack_changes(Hosting *hosting)
{
    BusCall call = {
        .method = &sim_spawn_method,
        .address = bus_address(hosting->bus),
        .envelope = {.op = {"admin", "crate"}, .fence = {"sandbox", 1}},
        .body = &(SpawnRequest){ENTITY_PROP, .type = "crate"},
        .timeout_s = CALL_TIMEOUT_S,
        .on_reply = on_reply,
        .context = hosting,
    };
    bus_call(hosting->bus, &call);
    while (!hosting->is_taken && !hosting->is_answered)
        uv_run(&hosting->loop, UV_RUN_ONCE);
    zone_host_offer_pack(hosting->host, hosting->next);
    zone_host_step(hosting->host, 0, 0);
}

static Refusal await_answer(Hosting *hosting)
{
    while (!hosting->is_answered) {
        uv_run(&hosting->loop, UV_RUN_ONCE);
        zone_host_step(hosting->host, 0, 0);
    }
    return hosting->refusal;
}

static void a_request_that_waited_for_the_step_meets_the_new_pack(void **state)
{
    Hosting *hosting = *state;
    ask_for_a_crate_as_the_pack_changes(hosting);
    assert_ptr_equal(zone_content(zone_host_zone(hosting->host)), hosting->next);
    assert_int_equal(await_answer(hosting), ACCEPTED);
}

static void it_is_left_for_the_next_start_if_the_pack_needs_one(void **state)
{
    Hosting *hosting = *state;
    ((GameMap *)content_map(hosting->next, "sandbox"))->is_dungeon = true;
    ask_for_a_crate_as_the_pack_changes(hosting);
    assert_ptr_equal(zone_content(zone_host_zone(hosting->host)), hosting->old);

    ((GameMap *)content_map(hosting->next, "sandbox"))->is_dungeon = false;
    zone_host_destroy(hosting->host);
    start_zone(hosting, hosting->next);
    assert_int_equal(await_answer(hosting), ACCEPTED);
}

static void store_fixture(void *context, const BusRequest *request)
{
    Hosting *hosting = context;
    Fixture stored = *(const Fixture *)request->body;
    stored.id = 7;
    hosting->fixtures_stored++;
    bus_reply(hosting->bus, &request->token, request->method, &stored);
}

static void an_op_outlasts_a_bus_that_other_zones_have_filled(void **state)
{
    Hosting *hosting = *state;
    bus_handle(hosting->bus, &world_add_fixture_method, store_fixture, hosting);
    BusRequest once = {&sim_spawn_method, .envelope = {.op = {"admin", "box"}, .fence = {"", 0}},
                       .body = &(SpawnRequest){ENTITY_CONTAINER, .type = "small_box"}};
    zone_host_take(hosting->host, &once);
    BusCall backlog = {&world_list_runs_method, .context = &backlog};
    while (bus_pending_calls(hosting->bus) < BUS_CALL_LIMIT)
        bus_call(hosting->bus, &backlog);
    zone_host_step(hosting->host, 0, 0);

    bus_cancel_all(hosting->bus, &backlog);
    hosting->are_services_up = true;
    double deadline_s = clock_seconds() + STORE_TIMEOUT_S;
    while (hosting->fixtures_stored == 0) {
        assert_true(clock_seconds() < deadline_s);
        zone_host_step(hosting->host, 0, 0);
        uv_run(&hosting->loop, UV_RUN_ONCE);
    }
}

/* Its delta goes ahead of the reply, and fits nothing that the node holds. */
static void list_one_pile(void *context, const BusRequest *request)
{
    Hosting *hosting = context;
    ViewDeltas deltas = {ROLE_INVENTORY, {&(ViewDelta){7, 4, .version = 5}, 1}};
    bus_notify(hosting->bus, bus_address(hosting->bus), &sim_view_deltas_method, NULL, &deltas);
    PileView pile = {{7, 1}, "wood", .count = 1};
    bus_reply(hosting->bus, &request->token, request->method, &(PileViews){.piles = {&pile, 1}});
}

static void answer_refresh(void *context, const BusRequest *request)
{
    bus_reply(((Hosting *)context)->bus, &request->token, request->method, &(CharacterViews){{0}});
}

static int count_items_after_step(Hosting *hosting)
{
    while (bus_pending_calls(hosting->bus) > 0)
        uv_run(&hosting->loop, UV_RUN_ONCE);
    zone_host_step(hosting->host, 0, 0);
    const Zone *zone = zone_host_zone(hosting->host);
    int count = 0;
    for (uint32_t slot = 0; slot < zone_slot_count(zone); slot++)
        count +=
            entity_in_slot(zone, slot) && entity_in_slot(zone, slot)->state.kind == ENTITY_ITEM;
    return count;
}

static void load_no_pieces(void *context, const BusRequest *request)
{
    bus_reply(((Hosting *)context)->bus, &request->token, request->method, NULL);
}

static void a_reply_waits_for_the_view_that_a_delta_failed_to_bring(void **state)
{
    Hosting *hosting = *state;
    hosting->are_services_up = true;
    bus_handle(hosting->bus, &inventory_list_piles_method, list_one_pile, hosting);
    bus_handle(hosting->bus, &inventory_refresh_method, answer_refresh, hosting);
    bus_handle(hosting->bus, &inventory_load_pieces_method, load_no_pieces, hosting);
    assert_int_equal(count_items_after_step(hosting), 0);
    while (bus_pending_calls(hosting->bus) > 0)
        uv_run(&hosting->loop, UV_RUN_ONCE);
    subscriber_add(hosting->subscriber, hosting->host, ROLE_INVENTORY, 7);
    zone_host_step(hosting->host, 0, 0);
    assert_int_equal(count_items_after_step(hosting), 0);
    subscriber_flush(hosting->subscriber, &(Directory){.processes = {0}}, 0);
    assert_int_equal(count_items_after_step(hosting), 1);
}

/* The services of a zone that is left alone, and a clock that runs as fast as it is stepped. */
typedef struct {
    Hosting *hosting;
    double now_s;
    bool refuses_saves;
    size_t listed;
} Quiet;

static void answer_plainly(void *context, const BusRequest *request)
{
    Quiet *quiet = context;
    bool is_save = method_equal(request->method, &world_save_zone_method);
    if (is_save && quiet->refuses_saves)
        bus_refuse(quiet->hosting->bus, &request->token, REFUSE_INTERNAL, "");
    else
        bus_reply(quiet->hosting->bus, &request->token, request->method, NULL);
}

static void serve_quietly(Quiet *quiet)
{
    quiet->hosting->are_services_up = true;
    bus_handle(quiet->hosting->bus, &world_save_zone_method, answer_plainly, quiet);
    bus_handle(quiet->hosting->bus, &inventory_load_pieces_method, answer_plainly, quiet);
    bus_handle(quiet->hosting->bus, &inventory_list_piles_method, answer_plainly, quiet);
    bus_handle(quiet->hosting->bus, &sim_list_entities_method, on_request, quiet->hosting);
}

/* Gives how long it stayed awake, up to `limit_s`. */
static double run_until_asleep(Quiet *quiet, double limit_s)
{
    Hosting *hosting = quiet->hosting;
    double began_s = quiet->now_s;
    while (!zone_host_is_asleep(hosting->host) && quiet->now_s < began_s + limit_s) {
        quiet->now_s += TICK_SECONDS;
        zone_host_step(hosting->host, quiet->now_s, llround(quiet->now_s * MS_PER_SECOND));
        while (bus_pending_calls(hosting->bus) > 0)
            uv_run(&hosting->loop, UV_RUN_ONCE);
    }
    return quiet->now_s - began_s;
}

static void a_zone_sleeps_only_once_it_is_saved_and_then_closes_at_once(void **state)
{
    Quiet quiet = {*state, .refuses_saves = true};
    ZoneHost *host = quiet.hosting->host;
    serve_quietly(&quiet);
    run_until_asleep(&quiet, 20);
    assert_false(zone_host_is_asleep(host));
    quiet.refuses_saves = false;
    assert_true(run_until_asleep(&quiet, 20) < 3);

    BusRequest notice = {&sim_leave_method, .body = &(LeaveZone){"sandbox", .player_id = 7}};
    zone_host_take(host, &notice);
    assert_true(zone_host_is_asleep(host) && !zone_host_is_closed(host));
    zone_host_close(host);
    assert_true(zone_host_is_closed(host));
}

static void a_zone_stays_awake_until_a_falling_prop_has_come_to_rest(void **state)
{
    Quiet quiet = {*state, .now_s = 0};
    serve_quietly(&quiet);
    run_until_asleep(&quiet, 20);
    zone_host_offer_pack(quiet.hosting->host, quiet.hosting->next);
    BusRequest drop = {&sim_spawn_method, .envelope = {.op = {"admin", "crate"}, .fence = {"", 0}},
                       .body = &(SpawnRequest){ENTITY_PROP, "crate", .position = {0, 150, 0}}};
    zone_host_take(quiet.hosting->host, &drop);
    double fall_s = sqrt(2 * 150 / 9.81);
    assert_in_range(run_until_asleep(&quiet, 100), fall_s + 3, 60);
}

static void on_listed(void *context, const BusReply *reply)
{
    Quiet *quiet = context;
    assert_int_equal(reply->refusal, ACCEPTED);
    quiet->listed = ((const EntityListing *)reply->body)->entities.count;
}

static size_t count_shards_after(Quiet *quiet, double slept_s)
{
    Hosting *hosting = quiet->hosting;
    BusCall call = {&sim_list_entities_method, .address = bus_address(hosting->bus),
                    .body = &(EntityQuery){.kinds = 1U << ENTITY_SHARD}, .on_reply = on_listed,
                    .context = quiet};
    bus_call(hosting->bus, &call);
    while (zone_host_is_asleep(hosting->host))
        uv_run(&hosting->loop, UV_RUN_ONCE);
    quiet->now_s += slept_s;
    run_until_asleep(quiet, 20);
    return quiet->listed;
}

static void whoever_wakes_a_zone_finds_that_its_timers_have_caught_up(void **state)
{
    Quiet quiet = {*state, .now_s = 0};
    serve_quietly(&quiet);
    quiet.hosting->old->rules.physics.shard_lifetime_s = 200;
    quiet.hosting->old->rules.physics.return_broken_s = 1000;
    BusRequest drop = {&sim_spawn_method, .envelope = {.op = {"admin", "mug"}, .fence = {"", 0}},
                       .body = &(SpawnRequest){ENTITY_PROP, "mug", .position = {0, 20, 0}}};
    zone_host_take(quiet.hosting->host, &drop);
    run_until_asleep(&quiet, 100);
    assert_true(count_shards_after(&quiet, 190 - quiet.now_s) > 0);
    assert_int_equal(count_shards_after(&quiet, 210 - quiet.now_s), 0);
    Tick tick = zone_tick(zone_host_zone(quiet.hosting->host));
    assert_float_equal(ticks_to_seconds(tick), quiet.now_s, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_request_that_waited_for_the_step_meets_the_new_pack,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(it_is_left_for_the_next_start_if_the_pack_needs_one, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(an_op_outlasts_a_bus_that_other_zones_have_filled, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_reply_waits_for_the_view_that_a_delta_failed_to_bring,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_zone_sleeps_only_once_it_is_saved_and_then_closes_at_once,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_zone_stays_awake_until_a_falling_prop_has_come_to_rest,
                                        set_up, tear_down),
        cmocka_unit_test_setup_teardown(whoever_wakes_a_zone_finds_that_its_timers_have_caught_up,
                                        set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
