#include "rig.h"

#include "motion/input.h"
#include "rules/sphere_flight.h"
#include "tests/support/allocations.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PATIENCE_TICKS = 60 * TICKS_PER_SECOND };

int rig_set_up(void **state)
{
    Rig *rig = NEW(Rig);
    Failure failure;
    rig->content = content_load(PADDOCK_SOURCE_DIR "/content", &failure);
    assert_non_null(rig->content);
    rig->content->scripts.count = 0;                /* a test that wants any brings its own */
    rig->content->rules.individuals.rolled = false; /* and one that wants the roll asks for it */
    rig->watched = NEW(Watched);
    rig->unix_ms = 1700000000000;
    for (size_t index = 0; index < RIG_PLAYER_LIMIT; index++)
        rig->services.players[index] = (StoredPlayer){.version = 1, .level = 1};
    rig->services.station_version = 1;
    rig_open(rig, "sandbox", 1);
    *state = rig;
    return 0;
}

int rig_tear_down(void **state)
{
    Rig *rig = *state;
    zone_destroy(rig->zone);
    content_free(rig->content);
    arena_free(&rig->arena);
    arena_free(&rig->watched->arena);
    map_free(&rig->watched->by_id);
    free(rig->watched);
    free(rig->inputs.items);
    free(rig->said.items);
    free(rig->services.claims.items);
    free(rig->services.building.structures.items);
    free(rig->services.building.pieces.items);
    free(rig);
    return 0;
}

void rig_open(Rig *rig, const char *map, uint64_t seed)
{
    zone_destroy(rig->zone);
    rig->inputs.count = 0;
    rig->said.count = 0;
    map_clear(&rig->watched->by_id);
    services_load_fixtures(rig, map);
    SavedZone saved = {{rig->services.fixtures, rig->services.fixture_count},
                       rig->services.checkpoint,
                       .run = rig->services.run};
    ZoneOptions options = {rig->content, map, map, ++rig->epoch, seed, .saved = &saved};
    rig->zone = zone_create(&options, NULL);
    assert_non_null(rig->zone);
}

/* Whatever the zone sends must be within its record's limits. */
static void note_output(Rig *rig, ZoneOutput output)
{
    const RecordType *type = NULL;
    if (output.kind == ZONE_OUTPUT_EVENT || output.kind == ZONE_OUTPUT_AREA_EVENT)
        type = event_type(output.event)->record;
    if (output.kind == ZONE_OUTPUT_CALL) {
        type = output.method->request;
        output.envelope = *(Envelope *)record_clone(&Envelope_type, &output.envelope, &rig->arena);
    }
    if (output.kind == ZONE_OUTPUT_ANSWER && output.refusal == ACCEPTED)
        type = output.method->reply;
    if (type) {
        assert_int_equal(record_check(type, output.body, NULL), ACCEPTED);
        output.body = record_clone(type, output.body, &rig->arena);
    }
    *ARRAY_PUSH(&rig->said) = (Said){output, zone_tick(rig->zone), false};
}

void rig_step(Rig *rig)
{
    services_answer_calls(rig);
    rig->unix_ms += zone_tick(rig->zone) % 3 == 0 ? 34 : 33;
    ZoneInputs inputs = {rig->inputs.items, rig->inputs.count, .unix_ms = rig->unix_ms};
    size_t allocations_before = allocation_count();
    ZoneOutputs outputs = zone_step(rig->zone, inputs);
    rig->allocations += allocation_count() - allocations_before;
    rig->inputs.count = 0;
    rig_refresh_watched(rig);
    for (size_t index = 0; index < outputs.count; index++)
        note_output(rig, outputs.items[index]);
}

void rig_run(Rig *rig, double seconds)
{
    for (Tick tick = 0; tick < ticks_from_seconds(seconds); tick++)
        rig_step(rig);
}

void rig_close(Rig *rig)
{
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_CLOSE};
    for (int tick = 0; !zone_is_closed(rig->zone); tick++) {
        assert_true(tick < PATIENCE_TICKS);
        rig_step(rig);
    }
}

uint64_t rig_request(Rig *rig, const Method *method, const void *body)
{
    uint64_t id = method->kind == METHOD_NOTICE ? 0 : ++rig->last_id;
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){
        .kind = ZONE_INPUT_REQUEST,
        .request_id = id,
        .method = method,
        .envelope.op = {"admin", arena_format(&rig->arena, "%" PRIu64, id)},
        .body = record_clone(method->request, body, &rig->arena),
    };
    return id;
}

void rig_send_frame(Rig *rig, uint64_t player, CommandFrame frame)
{
    const CommandFrame *copy = record_clone(&CommandFrame_type, &frame, &rig->arena);
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){ZONE_INPUT_COMMAND, player, .command = copy};
}

uint64_t rig_send(Rig *rig, uint64_t player, CommandKind kind, const void *body)
{
    Buffer encoded = {0};
    record_encode(command_type(kind)->record, body, &encoded);
    rig_send_frame(rig, player,
                   (CommandFrame){kind, ++rig->last_id, buffer_bytes(&encoded), false});
    buffer_free(&encoded);
    return rig->last_id;
}

void rig_move(Rig *rig, uint64_t player, Vec3 direction, uint16_t buttons)
{
    PlayerInput input = input_quantise(direction, 0, 0, buttons);
    input.sequence = ++rig->sequences[player];
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){ZONE_INPUT_MOVE, player, .move = input};
}

static const Said *step_until(Rig *rig, const Said *(*find)(const Rig *, uint64_t), uint64_t id)
{
    for (int tick = 0; !find(rig, id); tick++) {
        assert_true(tick < PATIENCE_TICKS);
        rig_step(rig);
    }
    return find(rig, id);
}

const Said *rig_ask(Rig *rig, const Method *method, const void *body)
{
    return step_until(rig, rig_find_answer, rig_request(rig, method, body));
}

const Done *rig_await(Rig *rig, uint64_t op)
{
    return step_until(rig, rig_find_done, op)->output.body;
}

const char *rig_do(Rig *rig, uint64_t player, CommandKind kind, const void *body)
{
    return rig_await(rig, rig_send(rig, player, kind, body))->code;
}

uint32_t rig_spawn(Rig *rig, EntityKind kind, const char *type, Vec3 position, double hp)
{
    const Said *answer =
        rig_ask(rig, &sim_spawn_method, &(SpawnRequest){kind, type, position, .hp = hp});
    assert_int_equal(answer->output.refusal, ACCEPTED);
    return ((const Spawned *)answer->output.body)->id;
}

static void join_with(Rig *rig, uint64_t player, Whereabouts whereabouts)
{
    JoinZone join = {
        .player_id = player,
        .name = "Tester",
        .presence = ++rig->services.players[player].presence,
        .whereabouts = whereabouts,
        .account_id = rig->services.players[player].account_id,
    };
    rig->sequences[player] = 0;
    assert_int_equal(rig_ask(rig, &sim_join_method, &join)->output.refusal, ACCEPTED);
    rig_step(rig);
    assert_non_null(rig_avatar(rig, player));
}

void rig_join(Rig *rig, uint64_t player, Vec3 position)
{
    join_with(rig, player, (Whereabouts){true, position, .placed = true});
}

void rig_rejoin(Rig *rig, uint64_t player)
{
    join_with(rig, player, rig->services.players[player].saved);
}

void rig_leave(Rig *rig, uint64_t player)
{
    rig_request(rig, &sim_leave_method,
                &(LeaveZone){"", player, .presence = rig->services.players[player].presence});
    rig_step(rig);
}

void rig_walk(Rig *rig, uint64_t player, Vec3 goal)
{
    for (int tick = 0; vec3_horizontal_distance(rig_avatar(rig, player)->position, goal) > 0.15;
         tick++) {
        assert_true(tick < PATIENCE_TICKS);
        Vec3 way = vec3_horizontal(vec3_subtract(goal, rig_avatar(rig, player)->position));
        rig_move(rig, player, vec3_normalise(way), 0);
        rig_step(rig);
    }
}

Aim rig_aim(const Rig *rig, uint64_t player, uint32_t target)
{
    Vec3 way = vec3_subtract(rig_entity(rig, target)->position, rig_avatar(rig, player)->position);
    return (Aim){.yaw = vec3_yaw(way)};
}

Aim rig_aim_throw(const Rig *rig, uint64_t player, uint32_t target)
{
    const PlayerRules *rules = &rig->content->rules.player;
    Vec3 chest = vec3_add(rig_avatar(rig, player)->position, (Vec3){0, rules->chest_height_m, 0});
    Vec3 middle = vec3_add(rig_entity(rig, target)->position, (Vec3){0, 0.6F, 0});
    SphereAim aim = sphere_flight_aim(rules->throw_skill->projectile, chest, middle);
    return (Aim){.yaw = aim.yaw, .pitch = aim.pitch};
}

const char *rig_attack(Rig *rig, uint64_t player, uint32_t target)
{
    Aim aim = rig_aim(rig, player, target);
    return rig_do(rig, player, COMMAND_ATTACK, &aim);
}

/* A little to one side of each, so as to slide round a solid node that is in the way. */
void rig_gather(Rig *rig, uint64_t player)
{
    static const float VEER = 0.2F;
    rig_run(rig, 1);
    for (int tick = 0; rig_count_entities(rig, ENTITY_ITEM) > 0; tick++) {
        assert_true(tick < PATIENCE_TICKS);
        Vec3 feet = rig_avatar(rig, player)->position;
        Vec3 way = vec3_subtract(rig_nearest(rig, ENTITY_ITEM, feet)->position, feet);
        rig_move(rig, player, vec3_from_angles(vec3_yaw(way) + VEER, 0), 0);
        rig_step(rig);
    }
    rig_run(rig, 0.1);
}
