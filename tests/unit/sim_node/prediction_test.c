/* The client's prediction against a real zone over a poor link. Time is counted in ticks and the
 * losses come from a seed, so the figure does not depend on how busy the machine is. */
#include "theatre.h"

#include "client/src/known_pieces.h"
#include "client/src/prediction.h"
#include "messages/zone_admin.h"
#include "motion/input.h"
#include "motion/solid_set.h"
#include "sim-node/zone/building/state.h"
#include "sim-node/zone/core/entity.h"
#include "sim-node/zone/solids/solids.h"

#include <stdlib.h>

enum { LEG_TICKS = 9 * TICKS_PER_SECOND, LEGS = 12 };

static const float LARGE_CORRECTION_M = 0.05F;
static const Weather POOR_LINK = {.loss = 0.05, .least_delay = 2, .most_delay = 3}; /* 150 ms */

/* The client of the first seat, as client/src/presence.c runs it. */
typedef struct {
    Theatre *theatre;
    CollisionWorld *map_world;
    CollisionWorld *world;
    SolidSet *solids;
    KnownPieces pieces;
    Prediction prediction;
    const OwnState *news; /* if the last tick brought a snapshot */
} Client;

static Client client_join(Theatre *theatre, Vec3 position, Weather weather)
{
    theatre_join(theatre, 0, 1, position);
    theatre_set_weather(theatre, 0, weather);
    theatre->seats[0].is_steered = true;
    const GameRules *rules = &theatre->content->rules;
    Client client = {theatre, collision_create(content_map(theatre->content, "sandbox")),
                     .solids = solid_set_create()};
    client.world = collision_with_solids(client.map_world, client.solids);
    client.prediction = (Prediction){client.world, rules,
                                     .body = motion_body(&rules->movement, rules->player.body)};
    known_pieces_rebind(&client.pieces,
                        (BuildingOptions){theatre->content, .solids = client.solids});
    return client;
}

static void client_free(Client *client)
{
    known_pieces_free(&client->pieces);
    collision_destroy(client->world);
    collision_destroy(client->map_world);
    solid_set_destroy(client->solids);
}

static float reconcile(Client *client)
{
    const OwnState *own = client_link_own_state(client->theatre->seats[0].link);
    return prediction_reconcile(&client->prediction, own,
                                ticks_to_seconds(zone_tick(client->theatre->zone)));
}

/* Gives the tick's largest correction. */
static float play_a_tick(Client *client, PlayerInput input)
{
    Theatre *theatre = client->theatre;
    Seat *seat = &theatre->seats[0];
    Tick known = client_link_tick(seat->link);
    seat->input = input;
    theatre_tick(theatre, NULL);
    prediction_step(&client->prediction, &seat->input, ticks_to_seconds(zone_tick(theatre->zone)));
    client->news = client_link_tick(seat->link) == known ? NULL : client_link_own_state(seat->link);
    float largest = client->news ? reconcile(client) : 0;
    for (EventFrame event; client_link_next_event(seat->link, &theatre->arena, &event);) {
        if (event.kind != EVENT_SOLIDS && event.kind != EVENT_PIECES)
            continue;
        const RecordType *type = event_type(event.kind)->record;
        void *changes = arena_allocate(&theatre->arena, 1, type->size);
        assert_int_equal(record_decode(type, event.body, &theatre->arena, changes, NULL), ACCEPTED);
        if (event.kind == EVENT_SOLIDS)
            solid_set_apply(client->solids, changes);
        else
            known_pieces_take(&client->pieces, changes);
        largest = fmaxf(largest, reconcile(client));
    }
    return largest;
}

static float run_a_tick(Client *client, float yaw)
{
    return play_a_tick(client, input_quantise(vec3_from_angles(yaw, 0), yaw, 0, 0));
}

/* Each leg sprints for longer than stamina lasts, jumps, glides and rolls, and the next goes back.
 */
static PlayerInput input_at(int tick)
{
    static const struct {
        int from;
        int until;
        uint16_t button;
    } presses[] = {
        {0, 120, BUTTON_SPRINT},
        {130, 131, BUTTON_JUMP},
        {145, 146, BUTTON_GLIDE},
        {240, 241, BUTTON_ROLL},
    };
    uint16_t buttons = 0;
    for (size_t index = 0; index < COUNT_OF(presses); index++) {
        if (tick % LEG_TICKS >= presses[index].from && tick % LEG_TICKS < presses[index].until)
            buttons = presses[index].button;
    }
    Vec3 way = {tick / LEG_TICKS % 2 ? -1 : 1, 0, 0};
    return input_quantise(way, vec3_yaw(way), 0, buttons);
}

static void under_one_snapshot_in_a_hundred_corrects_by_5_cm(void **state)
{
    Client client = client_join(*state, (Vec3){-40, 0, 0}, POOR_LINK);
    int snapshots = 0;
    int corrections = 0;
    uint32_t actions = 0;
    for (int tick = 0; tick < LEGS * LEG_TICKS; tick++) {
        corrections += play_a_tick(&client, input_at(tick)) >= LARGE_CORRECTION_M;
        if (!client.news)
            continue;
        snapshots++;
        actions |= 1U << client.news->gait.action;
    }
    client_free(&client);

    print_message("%d snapshots, %d large corrections\n", snapshots, corrections);
    assert_true(actions & 1U << ACTION_GLIDE && actions & 1U << ACTION_ROLL);
    assert_in_range(snapshots, LEGS * LEG_TICKS / 2, LEGS * LEG_TICKS - 1);
    assert_true(corrections * 100 < snapshots);
}

typedef struct {
    int changes;
    int felt; /* those that corrected the player by 5 cm within a round trip */
    int late; /* and after it */
} Corrections;

static void watch_change(Client *client, float yaw, int round_trip, Corrections *corrections)
{
    float largest[2] = {0};
    for (int tick = 1; tick <= TICKS_PER_SECOND; tick++)
        largest[tick > round_trip] = fmaxf(largest[tick > round_trip], run_a_tick(client, yaw));
    corrections->changes++;
    corrections->felt += largest[0] > LARGE_CORRECTION_M;
    corrections->late += largest[1] > LARGE_CORRECTION_M;
}

/* Walls, steps and blocks appear just ahead of the player and around them, and vanish while they
 * are pushed against or stood on. A thousand other solids are in range. */
static Corrections run_among_changes(Theatre *theatre, Weather weather)
{
    enum { CHANGES = 200, OTHERS = 1000 };
    static const struct {
        float ahead_m;
        Vec3 size;
    } shapes[] = {{0.6F, {12, 3, 0.3F}}, {5, {4, 0.3F, 10}}, {0, {1, 2, 1}}};
    Rng rng = rng_seeded(1);
    for (int count = 0; count < OTHERS; count++)
        solid_add(theatre->zone,
                  (Vec3){(float)rng_between(&rng, -50, 50), 10, (float)rng_between(&rng, -50, 50)},
                  (Vec3){3, 3, 0.2F}, 0);
    Client client = client_join(theatre, (Vec3){0}, weather);
    /* Inputs that come late cause corrections of their own, with or without solids. */
    theatre->seats[0].up.weather =
        (Weather){.least_delay = weather.most_delay, .most_delay = weather.most_delay};
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++)
        run_a_tick(&client, 0);
    assert_int_equal(solid_set_count(client.solids), OTHERS);

    Corrections corrections = {0};
    int round_trip = 2 * weather.most_delay;
    for (size_t turn = 0; corrections.changes < CHANGES; turn++) {
        ZoneAvatar avatar;
        assert_true(zone_find_avatar(theatre->zone, 1, &avatar));
        Vec3 feet = vec3_horizontal(avatar.own.motion.position);
        float yaw = vec3_yaw(vec3_scale(feet, -1));
        size_t shape = turn % COUNT_OF(shapes);
        Vec3 place = vec3_advance(feet, vec3_from_angles(yaw, 0), shapes[shape].ahead_m);
        uint32_t id = solid_add(theatre->zone, place, shapes[shape].size,
                                yaw + (float)rng_between(&rng, -0.3, 0.3));
        watch_change(&client, yaw, round_trip, &corrections);
        solid_remove(theatre->zone, id);
        watch_change(&client, yaw, round_trip, &corrections);
    }
    client_free(&client);
    print_message("%d changes: %d felt within a round trip, %d after it\n", corrections.changes,
                  corrections.felt, corrections.late);
    assert_true(corrections.felt > CHANGES / 4);
    return corrections;
}

static void a_changed_solid_corrects_by_5_cm_only_within_a_round_trip(void **state)
{
    assert_int_equal(run_among_changes(*state, (Weather){.least_delay = 3, .most_delay = 3}).late,
                     0);
}

static void that_holds_for_19_changes_in_20_when_one_payload_in_20_is_lost(void **state)
{
    Corrections corrections = run_among_changes(*state, POOR_LINK);
    assert_true(corrections.late * 20 <= corrections.changes);
}

static void chill(Theatre *theatre)
{
    ZoneAvatar avatar;
    assert_true(zone_find_avatar(theatre->zone, 1, &avatar));
    const Entity *entity = zone_entity(theatre->zone, avatar.slot).entity;
    theatre_request(theatre, &sim_apply_effect_method, &(EffectOrder){entity->state.id, {"chill"}});
}

static void plant_a_wood(Theatre *theatre)
{
    Rng rng = rng_seeded(2);
    for (int x = -15; x <= 15; x += 3) {
        for (int z = -15; z <= 15; z += 3)
            theatre_spawn(theatre, ENTITY_NODE, "tree",
                          (Vec3){(float)rng_between(&rng, x - 0.4, x + 0.4), 0,
                                 (float)rng_between(&rng, z - 0.4, z + 0.4)});
    }
}

/* FX-8, SOLID-1 */
static void a_chilled_player_among_trees_is_corrected_only_as_the_chill_begins(void **state)
{
    enum {
        CYCLE_TICKS = 7 * TICKS_PER_SECOND, /* a chill of 4 s, and a pause */
        CHILL_TICKS = 4 * TICKS_PER_SECOND,
        CYCLES = 40,
        NEAR_TICKS = 12, /* a round trip, with a loss or two */
    };
    Theatre *theatre = *state;
    plant_a_wood(theatre);
    Client client = client_join(theatre, (Vec3){1.5F, 0, 1.5F}, POOR_LINK);
    int snapshots = 0;
    int slowed = 0;
    int blocked = 0;
    int large = 0;
    int large_as_it_ends = 0;
    for (int tick = 0; tick < CYCLES * CYCLE_TICKS; tick++) {
        int phase = tick % CYCLE_TICKS;
        if (phase == 0)
            chill(theatre);
        float yaw = (float)tick / 40;
        bool is_large = run_a_tick(&client, yaw) >= LARGE_CORRECTION_M;
        if (!client.news || phase <= NEAR_TICKS)
            continue;
        snapshots++;
        slowed += client.news->limits.run_speed < THEATRE_RUN_SPEED;
        blocked += fabsf(remainderf(vec3_yaw(client.prediction.last_move) - yaw, FULL_TURN)) > 0.3F;
        large += is_large;
        large_as_it_ends += is_large && abs(phase - CHILL_TICKS) <= NEAR_TICKS;
    }
    client_free(&client);

    print_message("%d snapshots, %d against a tree: %d large corrections, %d as the chill ends\n",
                  snapshots, blocked, large, large_as_it_ends);
    assert_in_range(slowed, snapshots / 2, 2 * snapshots / 3);
    assert_in_range(blocked, snapshots / 10, snapshots / 2);
    assert_true(large * 100 < snapshots);
    /* Without the forecast of its end there is one each time. */
    assert_true(large_as_it_ends < CYCLES / 4);
}

/* From south to north: a hall behind a doorway, the stairs, and two rooms above. */
static void raise_house(Zone *zone, Frame frame)
{
    uint32_t number = 1;
    structures_add(zone, &(StoredStructure){number, frame.position, frame.yaw, .owner = 1});
    StoredPiece parts[32] = {
        {.type = "wood_doorway", .slot = PIECE_SLOT_NORTH_WALL, .z = -1},
        {.type = "wood_stairs", .slot = PIECE_SLOT_STAIRS, .z = 1, .yaw = frame.yaw},
        {.type = "wood_floor", .level = 1},
        {.type = "wood_floor", .level = 1, .z = 2},
        {.type = "wood_floor", .level = 1, .z = 3},
        {.type = "wood_wall", .slot = PIECE_SLOT_NORTH_WALL, .z = 3},
        {.type = "wood_wall", .slot = PIECE_SLOT_NORTH_WALL, .level = 1, .z = 3},
    };
    size_t count = 7;
    for (int z = 0; z < 4; z++) {
        parts[count++] = (StoredPiece){.type = "wood_foundation", .z = z};
        for (int wall = 0; wall < 4; wall++)
            parts[count++] = (StoredPiece){.type = "wood_wall",
                                           .slot = PIECE_SLOT_EAST_WALL,
                                           .x = -(wall % 2),
                                           .level = wall / 2,
                                           .z = z};
    }
    for (size_t index = 0; index < count; index++) {
        parts[index].number = number++;
        parts[index].structure = 1;
        assert_non_null(pieces_add(zone, &parts[index]));
    }
}

static Vec3 partner_position(const Theatre *theatre)
{
    const Replica *replica = client_link_entities(theatre->seats[0].link);
    size_t cursor = 0;
    for (const EntityState *entity; (entity = replica_next(replica, &cursor));) {
        if (entity->owner)
            return entity->position;
    }
    return (Vec3){0};
}

/* BUILD-7. The player steers by what the client shows, and brushes the doorposts and the walls. */
static void a_player_goes_through_a_doorway_and_upstairs_and_their_partner_follows(void **state)
{
    enum { TRIPS = 8, WAYPOINT_TICKS = 3 * TICKS_PER_SECOND };
    static const Vec3 way[] = {{1, 0, 0}, {-0.8F, 0, 10}, {-0.8F, 0, 10}, {-1, 0, -1}, {0, 0, -9}};
    const Frame frame = {{10, 0.2F, 10}, 0.6F};
    Theatre *theatre = *state;
    theatre->content->rules.partners.wander_m = 1; /* so that it comes all the way */
    raise_house(theatre->zone, frame);
    Client client = client_join(theatre, frame_to_world(frame, (Vec3){0, 0, -9}), POOR_LINK);
    PartyView party = {1, 2, .pals = {&(PalView){7, "sprout", .level = 1}, 1}};
    theatre_request(theatre, &sim_parties_changed_method, &(PartyViews){{&party, 1}});
    client_link_queue_command(theatre->seats[0].link, &(CommandFrame){COMMAND_SUMMON, .op = 1});
    for (int tick = 0; tick < WAYPOINT_TICKS; tick++)
        play_a_tick(&client, (PlayerInput){0});
    int snapshots = 0;
    int large = 0;
    for (size_t leg = 0; leg < TRIPS * COUNT_OF(way); leg++) {
        Vec3 goal = frame_to_world(frame, way[leg % COUNT_OF(way)]);
        for (int tick = 0; tick < WAYPOINT_TICKS; tick++) {
            Vec3 offset = vec3_horizontal(vec3_subtract(goal, client.prediction.state.position));
            PlayerInput input = input_quantise(offset, vec3_yaw(offset), 0, 0);
            large += play_a_tick(&client, input) >= LARGE_CORRECTION_M;
            snapshots += client.news != NULL;
        }
        if (leg % COUNT_OF(way) != 2)
            continue;
        assert_true(client.prediction.confirmed.motion.position.y > 3.1F);
        assert_true(partner_position(theatre).y > 3.1F);
    }
    assert_true(client.prediction.confirmed.motion.position.y < 0.1F);
    client_free(&client);
    print_message("%d snapshots, %d large corrections\n", snapshots, large);
    assert_true(large * 100 < snapshots);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(under_one_snapshot_in_a_hundred_corrects_by_5_cm,
                                        theatre_create, theatre_destroy),
        cmocka_unit_test_setup_teardown(a_changed_solid_corrects_by_5_cm_only_within_a_round_trip,
                                        theatre_create, theatre_destroy),
        cmocka_unit_test_setup_teardown(
            that_holds_for_19_changes_in_20_when_one_payload_in_20_is_lost, theatre_create,
            theatre_destroy),
        cmocka_unit_test_setup_teardown(
            a_chilled_player_among_trees_is_corrected_only_as_the_chill_begins, theatre_create,
            theatre_destroy),
        cmocka_unit_test_setup_teardown(
            a_player_goes_through_a_doorway_and_upstairs_and_their_partner_follows, theatre_create,
            theatre_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
