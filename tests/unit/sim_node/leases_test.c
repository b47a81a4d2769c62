/* A node's leases on a real bus. The test plays the process, and every service. */
#include "content/held_maps.h"
#include "content/pack/source.h"
#include "core/clock.h"
#include "messages/piles.h"
#include "rules/world_settings.h"
#include "sim-node/node/leases.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define MAP "meadow"

enum { TIMEOUT_S = 60, EPOCH_LIMIT = 4 };

struct Process {
    uv_loop_t loop;
    const Content *content;
    bool is_stopping;
};

uv_loop_t *process_loop(Process *process)
{
    return &process->loop;
}

const Content *process_content(const Process *process)
{
    return process->content;
}

bool process_content_is_confirmed(UNUSED const Process *process)
{
    return true;
}

bool process_is_stopping(const Process *process)
{
    return process->is_stopping;
}

void process_set_ready(UNUSED Process *process)
{
}

const ProcessEntry *process_entry(UNUSED const Process *process)
{
    static const ProcessEntry entry = {.role = ROLE_SIM_NODE, .name = "node", .address = "here"};
    return &entry;
}

typedef struct {
    Process process;
    Metrics *metrics;
    HostOptions host;
    CollisionCache collision_cache;
    TickTimes tick_times;
    Leaseholder *holder;
    Content *old;
    Content *next;
    double now_s;
    double deadline_s;

    ZoneEntry lease; /* as the world service has it */
    bool refuses_renewals;
    bool moves_once_running;
    bool reloads_during_load;
    int loads[EPOCH_LIMIT]; /* by epoch */
    bool was_map_ready;     /* in the node's pack, as the last load was answered */
} Scene;

static const char *find_service(void *context, UNUSED Role role, UNUSED uint64_t subject)
{
    return bus_address(((Scene *)context)->host.bus);
}

static void answer_plainly(void *context, const BusRequest *request)
{
    bus_reply(((Scene *)context)->host.bus, &request->token, request->method, NULL);
}

/* Like the world service, it raises the epoch only for a dropped zone that it knew to run. */
static void answer_renewal(void *context, const BusRequest *request)
{
    Scene *scene = context;
    if (scene->refuses_renewals) {
        bus_refuse(scene->host.bus, &request->token, REFUSE_INTERNAL, "");
        return;
    }
    const LeaseRenewal *renewal = request->body;
    bool is_held = renewal->held.count > 0;
    scene->lease.epoch += scene->lease.running && !is_held;
    scene->lease.running = is_held && renewal->held.items[0].running;
    ZoneEntry told = scene->lease;
    told.leaving = told.running && scene->moves_once_running;
    told.running &= !told.leaving;
    bus_reply(scene->host.bus, &request->token, request->method, &(Leases){{&told, 1}});
}

static void answer_load(void *context, const BusRequest *request)
{
    Scene *scene = context;
    assert_in_range(request->envelope.fence.epoch, 1, EPOCH_LIMIT - 1);
    scene->loads[request->envelope.fence.epoch]++;
    if (scene->reloads_during_load)
        scene->process.content = scene->next;
    const GameMap *map = content_map(scene->process.content, MAP);
    scene->was_map_ready = content_map_is_unpacked(scene->process.content, map) &&
                           collision_cache_has(&scene->collision_cache, map);
    answer_plainly(scene, request);
}

static Content *load_pack(void)
{
    PackSource source = {.directory = PADDOCK_SOURCE_DIR "/content"};
    Content *content = content_load_source(&source, (PackOptions){.use = PACK_FOR_ZONES});
    pack_source_free(&source);
    return content;
}

static void serve(Scene *scene)
{
    static const uint8_t key[BUS_KEY_SIZE] = {1};
    BusOptions options = {
        &scene->process.loop,      "tcp://127.0.0.1:0",     .key = key,
        .metrics = scene->metrics, .resolve = find_service, .resolve_context = scene};
    Bus *bus = scene->host.bus = bus_create(options, NULL);
    bus_handle(bus, &world_renew_leases_method, answer_renewal, scene);
    bus_handle(bus, &world_load_zone_method, answer_load, scene);
    bus_handle(bus, &service_raise_fence_method, answer_plainly, scene);
    bus_handle(bus, &world_save_zone_method, answer_plainly, scene);
    bus_handle(bus, &inventory_list_piles_method, answer_plainly, scene);
}

static int set_up(void **state)
{
    Scene *scene = *state = NEW(Scene);
    uv_loop_init(&scene->process.loop);
    scene->metrics = metrics_create();
    serve(scene);
    scene->host.connections = connection_table_create(scene->metrics, NULL, NULL);
    scene->host.subscriber = subscriber_create(scene->host.bus, zone_host_take_notice);
    scene->host.collision_cache = &scene->collision_cache;
    scene->process.content = scene->old = load_pack();
    scene->next = load_pack();
    scene->lease = (ZoneEntry){.zone = MAP, .world = "main", .map = MAP, .epoch = 1, .node = ""};
    scene->lease.state.settings = world_settings_default(scene->old, true);
    LoadOptions options = {scene->host, &scene->process, .unload_after_s = TIMEOUT_S};
    scene->holder = leaseholder_create(options, &scene->tick_times);
    scene->deadline_s = clock_seconds() + TIMEOUT_S;
    return 0;
}

static int tear_down(void **state)
{
    Scene *scene = *state;
    leaseholder_destroy(scene->holder);
    subscriber_destroy(scene->host.subscriber);
    connection_table_destroy(scene->host.connections);
    bus_destroy(scene->host.bus);
    uv_run(&scene->process.loop, UV_RUN_DEFAULT);
    uv_loop_close(&scene->process.loop);
    metrics_destroy(scene->metrics);
    content_free(scene->old);
    content_free(scene->next);
    free(scene);
    return 0;
}

static ZoneHost *find_host(const Scene *scene, int64_t epoch)
{
    return leaseholder_find(scene->holder, (Fence){MAP, epoch});
}

/* Waits for whatever is under way on the bus or on another thread. */
static void settle(Scene *scene)
{
    while (bus_pending_calls(scene->host.bus) > 0 || scene->process.loop.active_reqs.count > 0)
        uv_run(&scene->process.loop, UV_RUN_ONCE);
}

static void tick(Scene *scene)
{
    assert_true(clock_seconds() < scene->deadline_s);
    scene->now_s += TICK_SECONDS;
    leaseholder_update(scene->holder, scene->now_s);
    ZoneHost *host = find_host(scene, 0);
    if (host && !zone_host_is_asleep(host)) {
        zone_host_offer_pack(host, scene->process.content);
        zone_host_step(host, scene->now_s, 0);
    }
    settle(scene);
}

static ZoneHost *await_host(Scene *scene, int64_t epoch)
{
    while (!find_host(scene, epoch))
        tick(scene);
    return find_host(scene, epoch);
}

static void assert_next_start_has_a_new_epoch(Scene *scene)
{
    while (!find_host(scene, 2)) {
        tick(scene);
        assert_int_equal(scene->loads[1], 1);
    }
}

static void a_reload_before_the_first_step_restarts_it_under_a_new_epoch(void **state)
{
    Scene *scene = *state;
    await_host(scene, 1);
    ((GameMap *)content_map(scene->next, MAP))->is_dungeon = true;
    scene->process.content = scene->next;
    assert_next_start_has_a_new_epoch(scene);
}

static void so_does_any_close_that_the_world_service_has_yet_to_hear_of(void **state)
{
    Scene *scene = *state;
    ZoneHost *host = await_host(scene, 1);
    scene->refuses_renewals = true;
    while (!zone_host_is_asleep(host))
        tick(scene);
    zone_host_close(host);
    tick(scene);
    scene->refuses_renewals = false;
    assert_next_start_has_a_new_epoch(scene);
}

static void a_zone_that_is_moved_as_soon_as_it_runs_is_let_go(void **state)
{
    Scene *scene = *state;
    scene->moves_once_running = true;
    await_host(scene, 1);
    assert_next_start_has_a_new_epoch(scene);
}

static void a_node_that_stops_waits_for_no_renewal(void **state)
{
    Scene *scene = *state;
    ZoneHost *host = await_host(scene, 1);
    scene->process.is_stopping = true;
    zone_host_close(host);
    while (!zone_host_is_closed(host))
        tick(scene);
    tick(scene);
    assert_null(find_host(scene, 0));
}

static void a_pack_that_comes_during_the_load_has_its_map_prepared_too(void **state)
{
    Scene *scene = *state;
    scene->reloads_during_load = true;
    assert_ptr_equal(zone_content(zone_host_zone(await_host(scene, 1))), scene->next);
    assert_true(scene->was_map_ready);
}

static void fail_if_held(UNUSED void *context)
{
    fail();
}

static void a_load_that_is_given_up_at_any_stage_holds_nothing(void **state)
{
    Scene *scene = *state;
    const GameMap *map = content_map(scene->old, MAP);
    for (int is_unpacked = 0; is_unpacked < 2; is_unpacked++) {
        if (is_unpacked)
            content_hold_map(scene->old, map, NULL);
        map_load_end(
            map_load_start(&scene->process, &scene->collision_cache, MAP, fail_if_held, NULL));
        if (is_unpacked)
            content_release_map(scene->old, map);
        settle(scene);
        assert_false(content_map_is_unpacked(scene->old, map));
        assert_false(collision_cache_has(&scene->collision_cache, map));
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_reload_before_the_first_step_restarts_it_under_a_new_epoch),
        TEST(so_does_any_close_that_the_world_service_has_yet_to_hear_of),
        TEST(a_zone_that_is_moved_as_soon_as_it_runs_is_let_go),
        TEST(a_node_that_stops_waits_for_no_renewal),
        TEST(a_pack_that_comes_during_the_load_has_its_map_prepared_too),
        TEST(a_load_that_is_given_up_at_any_stage_holds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
