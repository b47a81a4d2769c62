/* paddock_records.h, on records as this release and as others would give them. */

#include "messages/events.h"
#include "paddock_records.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void each_kind_of_field_has_its_value(UNUSED void **state)
{
    Damage given = {UINT32_MAX, 2, 3.5, {4, 5, 6}, true, 0.5};
    paddock_damage_record damage;
    assert_true(paddock_read_damage((paddock_record){&Damage_type, &given}, &damage));
    assert_true(damage.attacker == UINT32_MAX && damage.target == 2 && damage.weak_point);
    assert_true(damage.amount == 3.5 && damage.position.z == 6);

    BenchStatus status = {.bench = {.owner = UINT64_MAX, .recipe = "sphere"}};
    paddock_bench_status_record bench;
    assert_true(paddock_read_bench_status((paddock_record){&BenchStatus_type, &status}, &bench));
    assert_true(bench.bench.owner == UINT64_MAX);
    assert_string_equal(bench.bench.recipe, "sphere");

    MapFog map = {.fog = {(const uint8_t[]){0, 7}, 2}};
    paddock_map_fog_record fog;
    assert_true(paddock_read_map_fog((paddock_record){&MapFog_type, &map}, &fog));
    assert_true(fog.fog_size == 2 && fog.fog[1] == 7);
    assert_string_equal(fog.map, "");
}

static void a_list_gives_its_items_and_then_empty_ones(UNUSED void **state)
{
    ObjectiveView objectives[] = {{.progress = 1}, {.progress = 2}};
    QuestView quests[] = {{.quest = "first", .state = QUEST_READY, .objectives = {objectives, 2}}};
    QuestLog given = {.quests = {quests, 1}};
    paddock_quest_log_record log;
    assert_true(paddock_read_quest_log((paddock_record){&QuestLog_type, &given}, &log));
    assert_int_equal(log.quests.count, 1);
    paddock_quest_view_record quest = paddock_quest_view_at(log.quests, 0);
    assert_int_equal(quest.state, PADDOCK_QUEST_STATE_READY);
    assert_int_equal(paddock_objective_view_at(quest.objectives, 1).progress, 2);

    quest = paddock_quest_view_at(log.quests, 1);
    assert_string_equal(quest.quest, "");
    assert_true(quest.state == PADDOCK_QUEST_STATE_UNKNOWN && quest.objectives.count == 0);
}

static void another_type_or_event_is_refused_though_its_fields_would_fit(UNUSED void **state)
{
    BagStack stack = {.item = "wood", .count = 3};
    paddock_item_count_record got;
    assert_false(paddock_read_item_count((paddock_record){&BagStack_type, &stack}, &got));
    assert_true(got.count == 0 && !*got.item);
    assert_false(paddock_read_item_count((paddock_record){0}, &got));

    paddock_event event = {.name = "done", .data = {&ItemCount_type, &(ItemCount){"wood", 3}}};
    assert_false(paddock_event_picked_up(&event, &got));
    event.name = "picked_up";
    assert_true(paddock_event_picked_up(&event, &got) && got.count == 3);
}

typedef enum { LATER_CAVE, LATER_STONE } LaterKind;
static const char *const LaterKind_names[] = {"cave", "stone", NULL};

/* It has a new field in front, a new value before an old one, and no `key`. */
RECORD(LaterDiscovery,
       (3, REAL, depth),
       (1, ENUM(LaterKind), kind));

static void another_releases_layout_does_not_matter(UNUSED void **state)
{
    RecordType type = LaterDiscovery_type;
    type.name = "Discovery";
    LaterDiscovery given = {1, LATER_STONE};
    paddock_discovery_record found;
    assert_true(paddock_read_discovery((paddock_record){&type, &given}, &found));
    assert_int_equal(found.kind, PADDOCK_DISCOVERY_KIND_STONE);
    assert_string_equal(found.key, "");

    given.kind = LATER_CAVE;
    assert_true(paddock_read_discovery((paddock_record){&type, &given}, &found));
    assert_int_equal(found.kind, PADDOCK_DISCOVERY_KIND_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_field_has_its_value),
        cmocka_unit_test(a_list_gives_its_items_and_then_empty_ones),
        cmocka_unit_test(another_type_or_event_is_refused_though_its_fields_would_fit),
        cmocka_unit_test(another_releases_layout_does_not_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
