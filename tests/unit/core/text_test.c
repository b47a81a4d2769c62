#include "core/log.h"
#include "core/metrics.h"
#include "core/options.h"
#include "core/text.h"
#include "tests/unit/core/support.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void only_well_formed_utf8_is_text(UNUSED void **state)
{
    assert_true(text_is_valid(bytes_of_text("aé日🐑")));
    static const char *const broken[] = {"\x80", "\xc0\xaf", "\xe6\x97", "\xed\xa0\x80",
                                         "\xf4\x90\x80\x80"};
    for (size_t index = 0; index < COUNT_OF(broken); index++)
        assert_false(text_is_valid(bytes_of_text(broken[index])));
}

static void a_copy_is_cut_between_characters(UNUSED void **state)
{
    char copy[6];
    assert_false(text_copy(copy, sizeof copy, "日本"));
    assert_string_equal(copy, "日");
}

static void an_id_is_digits_and_nothing_else(UNUSED void **state)
{
    uint64_t id = 0;
    assert_true(text_to_id("42", &id));
    assert_int_equal(id, 42);
    static const char *const broken[] = {"", " 1", "+1", "-1", "1x", "9223372036854775808"};
    for (size_t index = 0; index < COUNT_OF(broken); index++)
        assert_false(text_to_id(broken[index], &id));
}

static void a_users_text_cannot_break_out_of_a_log_line(UNUSED void **state)
{
    int capture[2];
    assert_int_equal(pipe(capture), 0);
    int original = dup(STDERR_FILENO);
    dup2(capture[1], STDERR_FILENO);
    LOG(LOG_INFO, "signed in", LOG_TEXT("name", "a\"}\n{\\\xff"), LOG_INTEGER("id", -7));
    dup2(original, STDERR_FILENO);

    char line[BUFSIZ] = {0};
    assert_true(read(capture[0], line, sizeof line - 1) > 0);
    assert_string_equal(strchr(line, '\n'), "\n");
    json_t *json = NULL;
    assert_int_equal(json_parse(bytes_of_text(line), &json, NULL), ACCEPTED);
    assert_string_equal(json_string_value(json_object_get(json, "name")), "a\"}\n{\\\uFFFD");
    json_decref(json);
}

static void metrics_of_one_name_stay_together(UNUSED void **state)
{
    Metrics *metrics = metrics_create();
    metric_add(metrics_counter(metrics, (MetricName){"drops", "Drops.", "why", "a\""}), 2);
    metric_observe(metrics_histogram(metrics, (MetricName){"tick", .help = "Ticks."}), 0.01);
    metric_add(metrics_counter(metrics, (MetricName){"drops", "Drops.", "why", "b"}), 1);
    Buffer buffer = {0};
    metrics_render(metrics, &buffer);
    const char *text = buffer_text(&buffer);
    assert_non_null(
        strstr(text, "counter\ndrops{why=\"a\\\"\"} 2\ndrops{why=\"b\"} 1\n# HELP tick"));
    assert_non_null(strstr(text, "tick_bucket{le=\"0.008\"} 0\ntick_bucket{le=\"0.01\"} 1\n"));
    buffer_free(&buffer);
    metrics_destroy(metrics);
}

static void a_flag_wins_over_its_variable(UNUSED void **state)
{
    int nodes = 1;
    const Option option = {"sim-nodes", "N", "", .integer = &nodes, .min = 1, .max = 9};
    CommandLine line = {.options = &option, .option_count = 1};
    Failure failure;
    setenv("PADDOCK_SIM_NODES", "2", true);
    assert_int_equal(options_parse(&line, 1, (char *[]){"up"}, &failure), OPTIONS_PARSED);
    assert_int_equal(nodes, 2);
    options_parse(&line, 2, (char *[]){"up", "--sim-nodes=3"}, &failure);
    assert_int_equal(nodes, 3);
    char *too_many[] = {"up", "--sim-nodes", "10"};
    assert_int_equal(options_parse(&line, 3, too_many, &failure), OPTIONS_INVALID);
    assert_string_equal(failure.text, "--sim-nodes takes a whole number from 1 to 9, not \"10\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_well_formed_utf8_is_text),
        cmocka_unit_test(a_copy_is_cut_between_characters),
        cmocka_unit_test(an_id_is_digits_and_nothing_else),
        cmocka_unit_test(a_users_text_cannot_break_out_of_a_log_line),
        cmocka_unit_test(metrics_of_one_name_stay_together),
        cmocka_unit_test(a_flag_wins_over_its_variable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
