/* PAL-1, NET-1: the selection that a game shows while its steps are on their way. */

#include "client/src/client.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void show_party(paddock_client *client, int32_t selected)
{
    PalView pals[] = {{.id = 11}, {.id = 12}, {.id = 13}};
    PartyView party = {.pals = {pals, COUNT_OF(pals)}, .selected = selected};
    inbox_set_view(&client->inbox, EVENT_PARTY, &party);
}

static void leave_unconfirmed(paddock_client *client, paddock_request op, PalStep step)
{
    PendingCommand command = {.op = op, .kind = COMMAND_SELECT_PAL};
    record_encode(&PalStep_type, &step, &command.body);
    *ARRAY_PUSH(&client->commands) = command;
}

static void the_selection_is_predicted_and_corrected(UNUSED void **state)
{
    paddock_context_options server = {.size = sizeof server, .url = "http://127.0.0.1"};
    paddock_context *context = paddock_context_create(&server, NULL);
    paddock_client_options guest = {.size = sizeof guest, .device_id = "a device of sixteen"};
    paddock_client *client = paddock_client_create(context, &guest, NULL);
    assert_int_equal(paddock_selected_pal(client), -1);

    show_party(client, 0);
    leave_unconfirmed(client, 1, (PalStep){-1, 11});
    assert_int_equal(paddock_selected_pal(client), 2);
    leave_unconfirmed(client, 2, (PalStep){-1, 13});
    assert_int_equal(paddock_selected_pal(client), 1);

    show_party(client, 2); /* the view overtakes its command's Done */
    assert_int_equal(paddock_selected_pal(client), 1);
    commands_settle(client, &(Done){.op = 1, .code = ""});
    commands_settle(client, &(Done){.op = 2, .code = "overloaded"});
    assert_int_equal(paddock_selected_pal(client), 2);
    paddock_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_selection_is_predicted_and_corrected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
