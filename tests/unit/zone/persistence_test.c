/* Checkpoints, player saves, closing, and what an admin spawns. */
#include "rig.h"

#include "sim-node/zone/core/zone_state.h"

#include "messages/checkpoint.h"

#include <string.h>

static const Vec3 ORIGIN = {0, 0, 0};
static const Vec3 AHEAD = {0, 0, 1};

static const ZoneSave *last_save(const Rig *rig)
{
    return rig_last_call(rig, &world_save_zone_method)->output.body;
}

static void nodes_come_back_as_they_were_saved(void **state)
{
    Rig *rig = *state;
    rig_open(rig, "meadow", 1);
    size_t placed = rig_count_entities(rig, ENTITY_NODE);
    const EntityState *tree = rig_nearest(rig, ENTITY_NODE, ORIGIN);
    Vec3 place = tree->position;
    rig_join(rig, ANN, vec3_subtract(place, AHEAD));
    rig_spawn(rig, ENTITY_NODE, "rock", vec3_add(place, (Vec3){0.1F, 0, 0}), 1);
    rig_attack(rig, ANN, tree->id);
    float hp = tree->hp;
    assert_true(hp < tree->max_hp);
    rig_run(rig, 2.1);

    /* A pack without the placement keeps its record for one that has it again. */
    rig_open(rig, "sandbox", 1);
    rig_run(rig, 2.1);
    rig_open(rig, "meadow", 1);
    rig_step(rig);
    assert_near(rig_nearest(rig, ENTITY_NODE, place)->hp, hp);
    assert_int_equal(rig_count_entities(rig, ENTITY_NODE), placed);
    rig->unix_ms += 300000;
    rig_step(rig);
    assert_int_equal(rig_count_entities(rig, ENTITY_NODE), placed + 1);
}

static void a_checkpoint_that_cannot_be_read_stops_the_zone(void **state)
{
    Rig *rig = *state;
    Failure failure;
    SavedZone saved = {.checkpoint = bytes_of_text("\xff\xff")};
    ZoneOptions options = {rig->content, "meadow", "meadow", 1, 1, .saved = &saved};
    assert_null(zone_create(&options, &failure));
    assert_non_null(strstr(failure.text, "cannot be read"));

    Buffer newer = {0};
    record_encode(&ZoneCheckpoint_type, &(ZoneCheckpoint){.format = CHECKPOINT_FORMAT + 1}, &newer);
    saved.checkpoint = buffer_bytes(&newer);
    assert_null(zone_create(&options, &failure));
    assert_non_null(strstr(failure.text, "format"));
    buffer_free(&newer);

    options.map = "atlantis";
    assert_null(zone_create(&options, &failure));
    assert_non_null(strstr(failure.text, "atlantis"));
}

static void a_leaver_is_saved_at_once_and_until_it_works(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){4, 0, 5});
    rig->services.refused = &world_save_zone_method;
    rig->services.refusal = REFUSE_UNAVAILABLE;
    rig_leave(rig, ANN);
    assert_null(rig_avatar(rig, ANN));
    assert_int_equal(last_save(rig)->tick, zone_tick(rig->zone));
    rig_run(rig, 5);
    Whereabouts saved = last_save(rig)->players.items[0].whereabouts;
    assert_near(saved.position.z, 5);
    assert_near(saved.hp, 300);
    assert_false(saved.placed);

    rig->services.refused = NULL;
    rig_run(rig, 3);
    assert_int_equal(last_save(rig)->players.count, 0);
}

static void a_stale_presence_is_evicted(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    rig_join(rig, BEN, ORIGIN);
    rig->services.players[ANN].presence++;
    rig_run(rig, 2.1);
    assert_null(rig_avatar(rig, ANN));
    assert_non_null(rig_avatar(rig, BEN));
    size_t evictions = 0;
    for (size_t index = 0; index < rig->said.count; index++) {
        const ZoneOutput *output = &rig->said.items[index].output;
        evictions += output->kind == ZONE_OUTPUT_EVICTED && output->player_id == ANN &&
                     output->presence == 1;
    }
    assert_int_equal(evictions, 1);
}

static void a_closing_zone_saves_and_waits_for_its_ops(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, (Vec3){4, 0, 5});
    rig_spawn(rig, ENTITY_NODE, "rock", AHEAD, 77);
    rig->services.withheld = "inventory.";
    rig_send(rig, ANN, COMMAND_SWITCH_WEAPON, &(WeaponStep){1});
    rig_step(rig);
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_CLOSE};
    rig_run(rig, 5);
    assert_false(zone_is_closed(rig->zone));
    assert_int_equal(rig_count_calls(rig, &world_save_zone_method), 1);
    assert_near(last_save(rig)->players.items[0].whereabouts.position.x, 4);
    JoinZone join = {.player_id = BEN, .presence = 1};
    assert_int_equal(rig_ask(rig, &sim_join_method, &join)->output.refusal,
                     REFUSE_ZONE_UNAVAILABLE);

    rig->services.withheld = NULL;
    rig_step(rig);
    assert_true(zone_is_closed(rig->zone));
    rig_open(rig, "sandbox", 1);
    assert_near(rig_nearest(rig, ENTITY_NODE, ORIGIN)->hp, 77);
}

static void a_fixture_exists_only_once_it_is_stored(void **state)
{
    Rig *rig = *state;
    rig->services.withheld = "world.add_fixture";
    SpawnRequest box = {ENTITY_CONTAINER, "small_box", .position = AHEAD};
    uint64_t request = rig_request(rig, &sim_spawn_method, &box);
    rig_run(rig, 1);
    assert_null(rig_find_answer(rig, request));
    assert_int_equal(rig_count_entities(rig, ENTITY_CONTAINER), 0);
    rig->services.withheld = NULL;
    rig_step(rig);
    assert_non_null(rig_find_answer(rig, request));
    assert_int_equal(rig_count_entities(rig, ENTITY_CONTAINER), 1);
}

static void a_spawn_repeated_after_a_restart_makes_nothing_new(void **state)
{
    Rig *rig = *state;
    for (int epoch = 0; epoch < 2; epoch++) {
        rig->last_id = 0;
        rig_spawn(rig, ENTITY_STATION, "workbench", AHEAD, 0);
        rig_spawn(rig, ENTITY_NODE, "tree", AHEAD, 0);
        assert_int_equal(rig_count_entities(rig, ENTITY_STATION), 1);
        assert_int_equal(rig_count_entities(rig, ENTITY_NODE), 1);
        rig_run(rig, 2.1);
        rig_open(rig, "sandbox", 7);
    }
}

static void bad_spawns_are_refused(void **state)
{
    Rig *rig = *state;
    const struct {
        SpawnRequest request;
        Refusal refusal;
    } cases[] = {
        {{ENTITY_CREATURE, "tree", ORIGIN, .hp = 0}, REFUSE_UNKNOWN_TYPE},
        {{ENTITY_NODE, "sprout", ORIGIN, .hp = 0}, REFUSE_UNKNOWN_TYPE},
        {{ENTITY_STATION, "small_box", ORIGIN, .hp = 0}, REFUSE_UNKNOWN_TYPE},
        {{ENTITY_PLAYER, "player", ORIGIN, .hp = 0}, REFUSE_UNKNOWN_TYPE},
        {{ENTITY_NODE, "tree", {101, 0, 0}, .hp = 0}, REFUSE_OUTSIDE_ZONE},
        {{ENTITY_NODE, "rock", .hp = 2001}, REFUSE_OUT_OF_RANGE},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_int_equal(rig_ask(rig, &sim_spawn_method, &cases[index].request)->output.refusal,
                         cases[index].refusal);
    assert_int_equal(zone_slot_count(rig->zone), 0);
}

static void the_listing_names_each_entity_by_its_type(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    rig_attack(rig, ANN, rig_spawn(rig, ENTITY_NODE, "tree", AHEAD, 0));
    rig_spawn(rig, ENTITY_CREATURE, "ember", (Vec3){5, 9, 5}, 12);
    const EntityListing *listing =
        rig_ask(rig, &sim_list_entities_method, &(EntityQuery){0})->output.body;
    const char *types[] = {"player", "tree", "wood", "ember"};
    assert_int_equal(listing->entities.count, COUNT_OF(types));
    for (size_t index = 0; index < COUNT_OF(types); index++)
        assert_string_equal(listing->entities.items[index].type, types[index]);
    assert_int_equal(listing->entities.items[0].player_id, ANN);
    assert_near(listing->entities.items[3].hp, 12);
    assert_near(listing->entities.items[3].position.y, 0);
}

static void a_removed_fixture_is_freed(void **state)
{
    Rig *rig = *state;
    EntityChoice box = {rig_spawn(rig, ENTITY_CONTAINER, "small_box", AHEAD, 0)};
    EntityChoice bench = {rig_spawn(rig, ENTITY_STATION, "workbench", AHEAD, 0)};
    assert_int_equal(rig_ask(rig, &sim_remove_entity_method, &box)->output.refusal, ACCEPTED);
    assert_int_equal(rig_ask(rig, &sim_remove_entity_method, &bench)->output.refusal, ACCEPTED);
    assert_int_equal(pool_used(rig->zone->entities.slots), 0);
}

static void a_fixture_that_the_zone_has_no_room_for_is_not_stored(void **state)
{
    Rig *rig = *state;
    rig->zone->entities.last_id = PIECE_ID_BIT - 1;
    SpawnRequest box = {ENTITY_CONTAINER, "small_box", .position = AHEAD};
    assert_int_equal(rig_ask(rig, &sim_spawn_method, &box)->output.refusal, REFUSE_ZONE_FULL);
    assert_int_equal(rig->services.fixture_count, 0);
}

static void a_fixture_that_cannot_be_stored_leaves_nothing_behind(void **state)
{
    Rig *rig = *state;
    rig->services.refused = &world_add_fixture_method;
    rig->services.refusal = REFUSE_TOO_MANY_FIXTURES;
    SpawnRequest bench = {ENTITY_STATION, "workbench", .position = AHEAD};
    assert_int_equal(rig_ask(rig, &sim_spawn_method, &bench)->output.refusal,
                     REFUSE_TOO_MANY_FIXTURES);
    assert_int_equal(pool_used(rig->zone->entities.slots), 0);
}

static void a_box_is_not_removed_while_a_deposit_is_on_its_way(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    EntityChoice box = {rig_spawn(rig, ENTITY_CONTAINER, "small_box", AHEAD, 0)};
    assert_string_equal(rig_do(rig, ANN, COMMAND_INTERACT, &(Target){.target = box.id}), "");
    rig->services.withheld = "inventory.deposit";
    rig_send(rig, ANN, COMMAND_DEPOSIT, &(PartOfStack){.count = 1});
    rig_do(rig, ANN, COMMAND_CLOSE_CONTAINER, NULL);
    assert_int_equal(rig_ask(rig, &sim_remove_entity_method, &box)->output.refusal,
                     REFUSE_ENTITY_IN_USE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(nodes_come_back_as_they_were_saved),
        ZONE_TEST(a_checkpoint_that_cannot_be_read_stops_the_zone),
        ZONE_TEST(a_leaver_is_saved_at_once_and_until_it_works),
        ZONE_TEST(a_stale_presence_is_evicted),
        ZONE_TEST(a_closing_zone_saves_and_waits_for_its_ops),
        ZONE_TEST(a_fixture_exists_only_once_it_is_stored),
        ZONE_TEST(a_spawn_repeated_after_a_restart_makes_nothing_new),
        ZONE_TEST(bad_spawns_are_refused),
        ZONE_TEST(the_listing_names_each_entity_by_its_type),
        ZONE_TEST(a_removed_fixture_is_freed),
        ZONE_TEST(a_fixture_that_the_zone_has_no_room_for_is_not_stored),
        ZONE_TEST(a_fixture_that_cannot_be_stored_leaves_nothing_behind),
        ZONE_TEST(a_box_is_not_removed_while_a_deposit_is_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
