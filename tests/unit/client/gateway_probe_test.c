/* When a silent session is given up. The test answers for the gateways. */

#include "client/src/gateway_probe.h"
#include "client/src/web_carrier.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    Web *web;
    GatewayProbe probe;
} Scene;

static int set_up(void **state)
{
    static Scene scene;
    paddock_context_options server = {sizeof server, "http://own,http://other",
                                      .http = PADDOCK_HTTP_HOST};
    scene = (Scene){web_create(&server, NULL), {0}};
    *state = &scene;
    return 0;
}

static int tear_down(void **state)
{
    Scene *scene = *state;
    gateway_probe_clear(&scene->probe);
    web_destroy(scene->web);
    return 0;
}

/* The silence began at 0. */
static bool gives_up_at(Scene *scene, double now)
{
    return gateway_probe_update(&scene->probe, scene->web, 0, now, now);
}

static void a_stall_of_two_seconds_asks_nobody(void **state)
{
    Scene *scene = *state;
    assert_false(gives_up_at(scene, 2.4));
    assert_null(scene->probe.transfer);
}

static void it_gives_up_once_another_gateway_is_ready(void **state)
{
    Scene *scene = *state;
    assert_false(gives_up_at(scene, 2.5));
    assert_string_equal(scene->probe.transfer->url, "http://other/readyz");
    web_finish(scene->probe.transfer, 200);
    assert_false(gives_up_at(scene, 2.6));
    assert_true(gives_up_at(scene, 3));
}

static void it_holds_on_while_no_gateway_is_ready(void **state)
{
    Scene *scene = *state;
    for (int second = 3; second < 10; second++) {
        assert_false(gives_up_at(scene, second));
        assert_string_equal(scene->probe.transfer->url,
                            second % 2 ? "http://other/readyz" : "http://own/readyz");
        if (second % 2)
            web_fail(scene->probe.transfer, "no route", false);
        else
            web_finish(scene->probe.transfer, 503);
        assert_false(gives_up_at(scene, second + 0.1));
    }
}

static void a_datagram_after_the_answer_keeps_the_session(void **state)
{
    Scene *scene = *state;
    gives_up_at(scene, 2.5);
    web_finish(scene->probe.transfer, 200);
    gives_up_at(scene, 2.6);
    assert_false(gateway_probe_update(&scene->probe, scene->web, 0, 0, 2.7));
    assert_false(gateway_probe_update(&scene->probe, scene->web, 0, 2.5, 5.2));
}

#define SCENE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_stall_of_two_seconds_asks_nobody),
        SCENE(it_gives_up_once_another_gateway_is_ready),
        SCENE(it_holds_on_while_no_gateway_is_ready),
        SCENE(a_datagram_after_the_answer_keeps_the_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
