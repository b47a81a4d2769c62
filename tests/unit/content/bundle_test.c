#include "core/rng.h"
#include "default_pack.h"
#include "tests/support/bundle.h"
#include "json/record_json.h"

#include <string.h>

static json_t *parse_view(const Content *content)
{
    json_t *view = NULL;
    assert_int_equal(json_parse(content->bundle, &view, NULL), ACCEPTED);
    return view;
}

static Content *load_view(const json_t *view, Failure *failure)
{
    Buffer text = {0};
    json_append(view, &text);
    Content *content = content_load_bundle(buffer_bytes(&text), failure);
    buffer_free(&text);
    return content;
}

static void a_client_gets_the_servers_ground_bit_for_bit(void **state)
{
    const Content *server = *state;
    Content *client = content_load_bundle(server->bundle, NULL);
    assert_non_null(client);
    assert_string_equal(client->hash, server->hash);
    const GameMap *ours = content_map(server, "meadow");
    const GameMap *theirs = content_map(client, "meadow");
    size_t samples = (size_t)ours->terrain.samples;
    assert_memory_equal(theirs->terrain.heights, ours->terrain.heights,
                        samples * samples * sizeof(float));
    assert_int_equal(theirs->obstacles.count, ours->obstacles.count);
    for (size_t i = 0; i < ours->obstacles.count; i++)
        assert_memory_equal(&theirs->obstacles.items[i], &ours->obstacles.items[i],
                            offsetof(Obstacle, client));
    content_free(client);
}

static void spawn_points_and_creature_tactics_stay_on_the_server(void **state)
{
    const Content *server = *state;
    Content *client = content_load_bundle(server->bundle, NULL);
    assert_true(content_map(server, "meadow")->creatures.count > 0);
    assert_int_equal(content_map(client, "meadow")->creatures.count, 0);
    assert_true(server->rules.creatures.aim_s > 0);
    assert_true(client->rules.creatures.aim_s == 0);
    content_free(client);
}

static void a_client_object_is_kept_and_a_newer_field_is_skipped(void **state)
{
    json_t *view = parse_view(*state);
    json_t *wood = json_array_get(json_object_get(view, "items"), 0);
    json_object_set_new(wood, "client", json_pack("{s:s, s:[i]}", "icon", "木.png", "id", -1));
    json_object_set_new(wood, "burns_for_s", json_integer(30));
    json_object_set_new(view, "weather", json_array());
    Content *client = load_view(view, NULL);
    assert_string_equal(content_item(client, "wood")->client, "{\"icon\":\"木.png\",\"id\":[-1]}");
    content_free(client);
    json_decref(view);
}

static void what_is_not_a_client_view_is_refused_with_a_cause(void **state UNUSED)
{
    static const char *const cases[][2] = {
        {"", "the client view: line 1"},
        {"<html>", "the client view: line 1"},
        {"[]", "format: must be 1"},
        {"{\"format\": 2}", "format: must be 1"},
        {"{\"format\": 1, \"hash\": 7}", "hash: must be 32 hex digits"},
        {"{\"format\": 1, \"hash\": \"0123456789abcdef0123456789abcdef\"}", "rules: is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Failure failure;
        assert_null(content_load_bundle(bytes_of_text(cases[i][0]), &failure));
        assert_non_null(strstr(failure.text, cases[i][1]));
    }
}

/* Replaces a member or element, some way down from `json`, with `value`. */
static void replace_somewhere(json_t *json, json_t *value, Rng *rng)
{
    int size = (int)(json_array_size(json) + json_object_size(json));
    size_t index = (size_t)rng_integer(rng, 0, size - 1);
    void *member = json_object_iter(json);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(json, member);
    json_t *inner = member ? json_object_iter_value(member) : json_array_get(json, index);
    if (json_array_size(inner) + json_object_size(inner) > 0 && rng_unit(rng) < 0.85)
        replace_somewhere(inner, value, rng);
    else if (member)
        json_object_iter_set_new(json, member, json_deep_copy(value));
    else
        json_array_set_new(json, index, json_deep_copy(value));
}

static void damage_anywhere_is_loaded_or_explained(void **state)
{
    json_t *values =
        json_loads("[null, true, -1, 0, 0.5, 1e300, \"\", \"wood\", [], [[]], {}]", 0, NULL);
    Rng rng = rng_seeded(2);
    int refused = 0;
    for (int round = 0; round < 48; round++) {
        json_t *view = parse_view(*state);
        for (int changes = rng_integer(&rng, 1, 12); changes > 0; changes--)
            replace_somewhere(
                view, json_array_get(values, rng_next(&rng) % json_array_size(values)), &rng);
        Failure failure = {0};
        Content *content = load_view(view, &failure);
        assert_true((content == NULL) == (failure.text[0] != '\0'));
        refused += content == NULL;
        content_free(content);
        json_decref(view);
    }
    assert_true(refused > 36);
    json_decref(values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_gets_the_servers_ground_bit_for_bit),
        cmocka_unit_test(spawn_points_and_creature_tactics_stay_on_the_server),
        cmocka_unit_test(a_client_object_is_kept_and_a_newer_field_is_skipped),
        cmocka_unit_test(what_is_not_a_client_view_is_refused_with_a_cause),
        cmocka_unit_test(damage_anywhere_is_loaded_or_explained),
    };
    return cmocka_run_group_tests(tests, default_pack_load, default_pack_free);
}
