#include "rig.h"
#include "wire/snapshot/bits.h"
#include "wire/snapshot/rotation_word.h"
#include "wire/snapshot/update_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const EntityState *seen(const Rig *rig, uint32_t id)
{
    return replica_find(client_link_entities(rig->client), id);
}

static size_t seen_count(const Rig *rig)
{
    size_t count = 0;
    for (size_t cursor = 0; replica_next(client_link_entities(rig->client), &cursor);)
        count++;
    return count;
}

static PoseHistory poses_of(const Rig *rig, const EntityState *entity)
{
    PoseHistory history;
    replica_poses(client_link_entities(rig->client), entity, 0, &history);
    return history;
}

static void assert_alike(const EntityState *copy, const EntityState *truth)
{
    assert_true(vec3_distance(copy->position, truth->position) < 0.004);
    assert_true(fabsf(angle_between(copy->yaw, truth->yaw)) < 0.004);
    assert_true(quat_angle_between(copy->rotation, quat_normalise(truth->rotation)) < 0.006);
    for (size_t number = MOTION_FIELD_COUNT; number < ENTITY_FIELD_TOTAL; number++) {
        if (number == ENTITY_FIELD_ROTATION)
            continue;
        size_t offset = entity_fields[number].offset;
        assert_memory_equal((const char *)copy + offset, (const char *)truth + offset,
                            entity_fields[number].size);
    }
}

static Vec3 scatter(Rng *rng, Vec3 centre, double reach)
{
    return vec3_add(centre, (Vec3){(float)rng_between(rng, -reach, reach),
                                   (float)rng_between(rng, -reach, reach),
                                   (float)rng_between(rng, -reach, reach)});
}

static void change_a_field(Rng *rng, EntityState *entity)
{
    const EntityField *field =
        &entity_fields[rng_integer(rng, ENTITY_FIELD_ID + 1, ENTITY_FIELD_TOTAL - 1)];
    uint32_t word = (uint32_t)(rng_next(rng) >> 32 >> rng_integer(rng, 0, 32));
    char text[16];
    (void)snprintf(text, sizeof text, "é%x", word % 0xfffff);
    if (entity_field_is_word(field))
        entity_field_set_word(field, entity, word);
    else
        entity_field_set_bytes(field, entity, word ? bytes_of_text(text) : (Bytes){0});
}

/* Half the entities mostly rest, so that baselines of every age occur. */
static void churn(Rig *rig, uint32_t slot)
{
    Rng *rng = &rig->rng;
    EntityState *entity = &rig->entities[slot];
    double roll = rng_unit(rng);
    if (roll < 0.005)
        entity->id = 0;
    else if (roll < 0.015)
        rig_spawn(rig, slot, scatter(rng, rig->own.motion.position, 90));
    else if (roll < 0.02)
        entity->position = scatter(rng, entity->position, 60);
    else if (roll < 0.06)
        change_a_field(rng, entity);
    else if (roll < (slot % 2 ? 0.07 : 0.9)) {
        entity->position = scatter(rng, entity->position, pow(10, rng_between(rng, -3, 0.5)));
        entity->yaw += (float)(rng_between(rng, -4, 4) * pow(rng_unit(rng), 4));
    }
}

enum { CHURN_SLOTS = 40, CHURN_TICKS = 300 };

typedef EntityState Moment[CHURN_SLOTS];

/* Whatever the client holds is exactly what the entity was at the tick that it names. */
static void assert_faithful(const Rig *rig, Moment *past)
{
    const Replica *replica = client_link_entities(rig->client);
    size_t cursor = 0;
    for (const EntityState *entity; (entity = replica_next(replica, &cursor));) {
        PoseHistory history = poses_of(rig, entity);
        const EntityState *then = past[history.poses[0].tick];
        size_t slot = 0;
        while (then[slot].id != entity->id)
            assert_true(++slot < CHURN_SLOTS);
        assert_alike(entity, &then[slot]);
        for (const Pose *pose = history.poses; pose < history.poses + history.count; pose++) {
            assert_int_equal(past[pose->tick][slot].id, entity->id);
            assert_true(vec3_distance(pose->position, past[pose->tick][slot].position) < 0.004);
        }
        assert_ptr_equal(replica_find(replica, entity->id), entity);
    }
}

static void assert_settled(const Rig *rig)
{
    size_t found = 0;
    for (size_t slot = 0; slot < CHURN_SLOTS; slot++) {
        const EntityState *truth = &rig->entities[slot];
        const EntityState *copy = seen(rig, truth->id);
        float distance = vec3_horizontal_distance(truth->position, rig->own.motion.position);
        assert_true(copy ? distance < VIEW_LEAVE_RADIUS + 0.01
                         : truth->id == 0 || distance > VIEW_RADIUS);
        if (copy)
            assert_alike(copy, truth);
        found += copy != NULL;
    }
    assert_true(found > 0);
    assert_int_equal(seen_count(rig), found);
}

static void follow_churn(uint64_t seed, Weather weather, size_t budget)
{
    Rig *rig = rig_create(seed, weather);
    Moment *past = NEW_ARRAY(Moment, CHURN_TICKS + 1);
    rig->update_budget = budget;
    rig->own.motion.position = scatter(&rig->rng, (Vec3){0}, 8000);
    while (rig->tick < CHURN_TICKS) {
        rig->own.motion.position = scatter(&rig->rng, rig->own.motion.position, 1);
        for (uint32_t slot = 0; slot < CHURN_SLOTS; slot++)
            churn(rig, slot);
        memcpy(past[rig->tick + 1], rig->entities, sizeof(Moment));
        bool blackout = rig->tick > 100 && rig->tick < 100 + seed * 10;
        (seed % 2 ? &rig->up : &rig->down)->weather.loss = blackout ? 1 : weather.loss;
        rig_tick(rig);
        assert_faithful(rig, past);
    }
    rig_run(rig, 10 * TICKS_PER_SECOND);
    assert_settled(rig);
    free(past);
    rig_destroy(rig);
}

static void the_copy_is_always_faithful_and_settles_in_any_weather(UNUSED void **state)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        follow_churn(seed, CLEAR_WEATHER, 100);
        follow_churn(seed, POOR_WEATHER, 1000);
        follow_churn(seed, STORMY_WEATHER, 300);
    }
}

static void an_entity_that_goes_and_returns_between_snapshots_is_sent_whole(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    EntityState *entity = rig_spawn(rig, 0, (Vec3){20, 0, 0});
    entity->mode = 1;
    rig_run(rig, 3);
    entity_table_begin(rig->table, ++rig->tick);
    entity_table_put(rig->table, 0, (ShownEntity){0});
    *entity = (EntityState){.id = entity->id};
    rig_tick(rig);
    assert_alike(seen(rig, entity->id), entity);
    rig_destroy(rig);
}

static void nothing_is_sent_for_unchanged_entities(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    size_t empty_size = rig->bytes_down;
    for (uint32_t slot = 0; slot < 100; slot++)
        rig_spawn(rig, slot, scatter(&rig->rng, (Vec3){0}, 50));
    rig_run(rig, 10);
    assert_int_equal(seen_count(rig), 100);
    for (int tick = 0; tick < 100; tick++) {
        rig_tick(rig);
        assert_int_equal(rig->bytes_down, empty_size);
    }
    rig_destroy(rig);
}

static int count_snapshots_with_updates(Rig *rig, size_t empty_size, int ticks)
{
    int count = 0;
    for (int tick = 0; tick < ticks; tick++) {
        rig_tick(rig);
        count += rig->bytes_down > empty_size;
    }
    return count;
}

static void a_change_is_sent_again_only_once_it_is_known_to_be_lost(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    size_t empty_size = rig->bytes_down;
    EntityState *entity = rig_spawn(rig, 0, (Vec3){20, 0, 0});
    rig_run(rig, 3);
    rig->up.weather.loss = 1;
    entity->mode = 1;
    assert_int_equal(count_snapshots_with_updates(rig, empty_size, 20), 1);

    rig->up.weather.loss = 0;
    rig->down.weather.loss = 1;
    entity->mode = 2;
    rig_tick(rig);
    rig->down.weather.loss = 0;
    assert_int_equal(count_snapshots_with_updates(rig, empty_size, 20), 1);
    assert_alike(seen(rig, entity->id), entity);
    rig_destroy(rig);
}

static void an_acknowledged_update_does_not_pass_for_a_removal_that_was_lost(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    EntityState *entity = rig_spawn(rig, 0, (Vec3){20, 0, 0});
    uint32_t id = entity->id;
    rig->up.weather.loss = 1;
    rig_tick(rig);
    assert_non_null(seen(rig, id));

    entity->id = 0;
    rig->down.weather.loss = 1;
    rig_tick(rig);
    rig_set_weather(rig, CLEAR_WEATHER);
    rig_run(rig, 4);
    assert_null(seen(rig, id));
    rig_destroy(rig);
}

static void a_late_scan_keeps_its_phase(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    Vec3 centre = rig->own.motion.position;
    while (!server_link_needs_scan(rig->server, rig->tick + 1, centre))
        rig_tick(rig);
    Tick due = rig->tick + 1;
    rig->tick += 3;
    rig_tick(rig);
    assert_false(server_link_needs_scan(rig->server, due + SCAN_INTERVAL - 1, centre));
    assert_true(server_link_needs_scan(rig->server, due + SCAN_INTERVAL, centre));
    rig_destroy(rig);
}

/* At a run, each on a small circle of its own. */
static void run_about(Rig *rig, uint32_t count)
{
    for (uint32_t slot = 0; slot < count; slot++) {
        EntityState *entity = &rig->entities[slot];
        entity->yaw += 0.1F;
        entity->position = vec3_advance(entity->position, vec3_from_angles(entity->yaw, 0.1F),
                                        5.0F / TICKS_PER_SECOND);
    }
    rig_tick(rig);
}

static Tick staleness(const Rig *rig, uint32_t slot)
{
    const EntityState *entity = seen(rig, rig->entities[slot].id);
    assert_non_null(entity);
    return rig->tick - poses_of(rig, entity).poses[0].tick;
}

static void near_entities_come_every_tick_and_far_ones_less_often(UNUSED void **state)
{
    static const struct {
        float distance;
        Tick interval;
    } cases[] = {{25, 1}, {45, 2}, {70, 4}};
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    for (uint32_t slot = 0; slot < COUNT_OF(cases); slot++)
        rig_spawn(rig, slot, (Vec3){cases[slot].distance, 0, 0});
    for (int tick = 0; tick < 40; tick++)
        run_about(rig, COUNT_OF(cases));
    for (uint32_t slot = 0; slot < COUNT_OF(cases); slot++) {
        PoseHistory history = poses_of(rig, seen(rig, rig->entities[slot].id));
        assert_int_equal(history.count, POSE_HISTORY);
        for (uint32_t index = 1; index < POSE_HISTORY; index++)
            assert_int_equal(history.poses[index - 1].tick - history.poses[index].tick,
                             cases[slot].interval);
    }
    rig_destroy(rig);
}

static void a_crowd_takes_turns_and_starves_no_one(UNUSED void **state)
{
    enum { NEAR = 500, ALL = 550 };
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    for (uint32_t slot = 0; slot < ALL; slot++)
        rig_spawn(rig, slot, (Vec3){slot < NEAR ? 0 : 70, 0, 0});
    for (int tick = 0; tick < 150; tick++) {
        run_about(rig, ALL);
        for (uint32_t slot = 0; tick > 60 && slot < ALL; slot += 7)
            assert_in_range(staleness(rig, slot), 0, slot < NEAR ? 4 : TICKS_PER_SECOND + 5);
    }
    rig_destroy(rig);
}

static void a_far_entity_that_comes_near_in_a_crowd_soon_has_its_turn(UNUSED void **state)
{
    enum { CROWD = 500, COMER = CROWD };
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    for (uint32_t slot = 0; slot <= COMER; slot++)
        rig_spawn(rig, slot, (Vec3){slot == COMER ? 70 : 0, 0, 0});
    for (int tick = 0; tick < 60 || staleness(rig, COMER) > 0; tick++)
        run_about(rig, CROWD + 1);
    rig->entities[COMER].position = (Vec3){0};
    for (int tick = 0; tick < SCAN_INTERVAL; tick++)
        run_about(rig, CROWD + 1);
    assert_in_range(staleness(rig, COMER), 0, 4);
    rig_destroy(rig);
}

/* To send each of them whole takes longer than the history of their motion reaches. */
static void a_newcomer_catches_up_with_a_crowd_of_large_entities(UNUSED void **state)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    for (uint32_t slot = 0; slot < RIG_SLOTS; slot++) {
        EntityState *entity = rig_spawn(rig, slot, (Vec3){0});
        memset(entity->name, 'x', sizeof entity->name - 1);
        memset(&entity->stats, 'x', sizeof entity->stats);
    }
    for (int tick = 0; tick < 4 * TICKS_PER_SECOND; tick++)
        run_about(rig, RIG_SLOTS);
    for (uint32_t slot = 0; slot < RIG_SLOTS; slot++)
        assert_in_range(staleness(rig, slot), 0, 4);
    rig_destroy(rig);
}

static void an_entity_unheard_of_for_any_time_is_brought_up_to_date(UNUSED void **state)
{
    for (int silence = 1; silence < 2000; silence += 1 + silence / 8) {
        Rig *rig = rig_create(1, CLEAR_WEATHER);
        EntityState *entity = rig_spawn(rig, 0, (Vec3){0});
        rig_run(rig, 3);
        rig->down.weather.loss = 1;
        entity->mode = 1;
        entity->position.y = 5000;
        for (int tick = 0; tick < silence; tick++)
            run_about(rig, 1);
        rig->down.weather.loss = 0;
        run_about(rig, 1);
        assert_alike(seen(rig, entity->id), entity);
        rig_destroy(rig);
    }
}

static void starved_debris_neither_upsets_a_crowd_nor_lingers_in_it(UNUSED void **state)
{
    enum { CROWD = 500, SEEN_SHARD = CROWD, STARVED_SHARD };
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    rig_spawn(rig, SEEN_SHARD, (Vec3){0})->kind = ENTITY_SHARD;
    rig_run(rig, 3);
    for (uint32_t slot = 0; slot < CROWD; slot++)
        rig_spawn(rig, slot, (Vec3){0});
    rig_spawn(rig, STARVED_SHARD, (Vec3){0})->kind = ENTITY_SHARD;
    for (int tick = 0; tick < 40 * TICKS_PER_SECOND; tick++)
        run_about(rig, CROWD);
    assert_null(seen(rig, rig->entities[STARVED_SHARD].id));

    uint32_t gone = rig->entities[SEEN_SHARD].id;
    assert_non_null(seen(rig, gone));
    rig->entities[SEEN_SHARD].id = 0;
    for (int tick = 0; tick < 20; tick++) {
        run_about(rig, CROWD);
        assert_in_range(staleness(rig, CROWD - 1), 0, 4);
    }
    assert_null(seen(rig, gone));
    rig_destroy(rig);
}

static void shards_that_a_crowd_hid_free_their_places_and_show_once_it_rests(UNUSED void **state)
{
    enum { CROWD = 500, SHARDS = 40, COMER = CROWD + SHARDS, LIFE_TICKS = 3 };
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    for (uint32_t slot = 0; slot < CROWD; slot++)
        rig_spawn(rig, slot, (Vec3){0});
    for (int made = 0; made < 2 * VIEW_ENTITY_LIMIT; made += SHARDS) {
        for (uint32_t slot = CROWD; slot < COMER; slot++)
            rig_spawn(rig, slot, (Vec3){0})->kind = ENTITY_SHARD;
        for (int tick = 0; tick < LIFE_TICKS; tick++)
            run_about(rig, CROWD);
    }
    rig_spawn(rig, COMER, (Vec3){0});
    for (int tick = 0; tick < SCAN_INTERVAL; tick++)
        run_about(rig, CROWD);
    assert_non_null(seen(rig, rig->entities[COMER].id));
    assert_int_equal(seen_count(rig), CROWD + 1);

    rig_run(rig, SCAN_INTERVAL);
    assert_int_equal(seen_count(rig), CROWD + SHARDS + 1);
    rig_destroy(rig);
}

static void fifty_runners_in_view_fit_in_90_kilobits_a_second(UNUSED void **state)
{
    enum { RUNNERS = 50, SECONDS = 10, IP_AND_UDP_SIZE = 28 };
    Rig *rig = rig_create(1, POOR_WEATHER);
    rig->own = (OwnState){100000,
                          {{1, 1, 1}, {1, 1, 1}, 1, MOTION_AIRBORNE},
                          {5, 5, false, false},
                          .stamina.value = 100};
    for (uint32_t slot = 0; slot < RUNNERS; slot++)
        rig_spawn(rig, slot, scatter(&rig->rng, (Vec3){0}, 40));
    size_t bits = 0;
    for (int tick = 0; tick < SECONDS * TICKS_PER_SECOND; tick++) {
        run_about(rig, RUNNERS);
        bits += CHAR_BIT * (rig->bytes_down + TRANSPORT_OVERHEAD + IP_AND_UDP_SIZE);
    }
    assert_int_equal(seen_count(rig), RUNNERS);
    assert_in_range(bits / SECONDS, 1, 90000);
    rig_destroy(rig);
}

static void write_field_head(BitWriter *writer, uint32_t number, uint32_t size)
{
    bits_write(writer, true, 1);
    bits_write(writer, number, FIELD_NUMBER_WIDTH);
    bits_write(writer, size, SIZE_CODE_WIDTH);
}

static void fields_of_a_newer_release_are_skipped(UNUSED void **state)
{
    uint8_t bytes[32];
    BitWriter writer = {.data = bytes};
    bits_write(&writer, STEP_NEXT, STEP_WIDTH);
    bits_write(&writer, UPDATE_WHOLE, UPDATE_OTHER_WIDTH);
    bits_write(&writer, 0, MOTION_FIELD_COUNT * SIZE_CODE_WIDTH);
    write_field_head(&writer, ENTITY_FIELD_TOTAL, 6);
    bits_write(&writer, UINT32_MAX, value_widths[6]);
    write_field_head(&writer, ENTITY_FIELD_TOTAL + 1, SIZE_BYTES);
    bits_write(&writer, 0xffff02, 3 * CHAR_BIT);
    write_field_head(&writer, ENTITY_FIELD_ID, 1);
    bits_write(&writer, 42, value_widths[1]);
    bits_write(&writer, false, 1);
    bits_write(&writer, STEP_END, STEP_WIDTH);

    Replica replica = {0};
    assert_true(replica_apply(&replica, 1, (Bytes){bytes, bits_to_bytes(writer.bit_count)}));
    assert_non_null(replica_find(&replica, 42));
    assert_alike(replica_find(&replica, 42), &(EntityState){.id = 42});
    replica_free(&replica);
}

/* Only a prop has dents, and only a player a group. */
static void assert_largest_fits(bool is_prop)
{
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    EntityState *entity = &rig->entities[0];
    rig_spawn(rig, 0, (Vec3){0});
    memset(entity, 'x', sizeof *entity);
    entity->name[ENTITY_NAME_SIZE - 1] = 0;
    memset(entity->prompt, 0, sizeof entity->prompt); /* only an object has it, and little else */
    entity->use = (ShownUse){0};
    entity->group[ENTITY_NAME_SIZE - 1] = 0;
    if (is_prop)
        memset(entity->group, 0, sizeof entity->group);
    else
        memset(&entity->dents, 0, sizeof entity->dents);
    entity->position = rig->own.motion.position = (Vec3){-8000, 8000, 8000};
    entity->yaw = 3;
    entity->aim_pitch = -PI / 2;
    entity->rotation = (Quat){-0.5F, -0.5F, -0.5F, 0.5F};
    rig->update_budget = SMALLEST_UPDATE_BUDGET;
    rig_tick(rig);
    assert_non_null(seen(rig, entity->id));
    assert_alike(seen(rig, entity->id), entity);
    rig_destroy(rig);
}

static void the_largest_entity_fits_the_smallest_budget(UNUSED void **state)
{
    assert_largest_fits(true);
    assert_largest_fits(false);
}

/* Far as it is, and with the shards near, the runner is sent as often as with none. */
static void debris_waits_for_characters_and_shards_wait_for_props(UNUSED void **state)
{
    enum { RUNNER, PROP, FIRST_SHARD, FAR_INTERVAL = 4 };
    Rig *rig = rig_create(1, CLEAR_WEATHER);
    rig_spawn(rig, RUNNER, (Vec3){70, 0, 0});
    rig_spawn(rig, PROP, (Vec3){70, 0, 0})->kind = ENTITY_PROP;
    for (uint32_t slot = FIRST_SHARD; slot < RIG_SLOTS; slot++)
        rig_spawn(rig, slot, (Vec3){0})->kind = ENTITY_SHARD;
    for (int tick = 0; tick < 2 * TICKS_PER_SECOND; tick++) {
        for (uint32_t slot = 0; slot < RIG_SLOTS; slot++) {
            rig->entities[slot].position.y += 0.1F;
            rig->entities[slot].rotation = quat_from_yaw((float)rng_between(&rig->rng, -3, 3));
        }
        rig_tick(rig);
        for (uint32_t slot = 0; slot < FIRST_SHARD; slot++)
            assert_true(staleness(rig, slot) < FAR_INTERVAL);
        assert_in_range(rig->bytes_down, DEBRIS_BUDGET * 3 / 4, DEBRIS_BUDGET + 50);
    }
    rig_destroy(rig);
}

static void any_rotation_survives_the_wire_to_a_third_of_a_degree(UNUSED void **state)
{
    Rng rng = rng_seeded(1);
    for (int count = 0; count < 100000; count++) {
        Vec3 axis = vec3_normalise(scatter(&rng, (Vec3){0}, 1));
        Quat rotation = quat_from_axis(axis, (float)rng_between(&rng, -FULL_TURN, FULL_TURN));
        Quat copy = rotation_from_word(rotation_to_word(rotation));
        assert_true(quat_angle_between(rotation, copy) < PI / 180 / 3);
        Quat any = rotation_from_word((uint32_t)rng_next(&rng));
        assert_float_equal(quat_dot(any, any), 1, 1e-5);
    }
    assert_int_equal(rotation_to_word((Quat){NAN, 0, 0, 1}), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_copy_is_always_faithful_and_settles_in_any_weather),
        cmocka_unit_test(an_entity_that_goes_and_returns_between_snapshots_is_sent_whole),
        cmocka_unit_test(nothing_is_sent_for_unchanged_entities),
        cmocka_unit_test(a_change_is_sent_again_only_once_it_is_known_to_be_lost),
        cmocka_unit_test(an_acknowledged_update_does_not_pass_for_a_removal_that_was_lost),
        cmocka_unit_test(a_late_scan_keeps_its_phase),
        cmocka_unit_test(near_entities_come_every_tick_and_far_ones_less_often),
        cmocka_unit_test(a_crowd_takes_turns_and_starves_no_one),
        cmocka_unit_test(a_far_entity_that_comes_near_in_a_crowd_soon_has_its_turn),
        cmocka_unit_test(a_newcomer_catches_up_with_a_crowd_of_large_entities),
        cmocka_unit_test(an_entity_unheard_of_for_any_time_is_brought_up_to_date),
        cmocka_unit_test(starved_debris_neither_upsets_a_crowd_nor_lingers_in_it),
        cmocka_unit_test(shards_that_a_crowd_hid_free_their_places_and_show_once_it_rests),
        cmocka_unit_test(fifty_runners_in_view_fit_in_90_kilobits_a_second),
        cmocka_unit_test(debris_waits_for_characters_and_shards_wait_for_props),
        cmocka_unit_test(any_rotation_survives_the_wire_to_a_third_of_a_degree),
        cmocka_unit_test(fields_of_a_newer_release_are_skipped),
        cmocka_unit_test(the_largest_entity_fits_the_smallest_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
