#include "client/src/commands.h"

#include "client/src/client.h"
#include "core/text.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

/* Few enough that all fit the link when they are recalled at once. */
enum { PENDING_LIMIT = 48 };

paddock_request request_draw(void)
{
    paddock_request request = 0;
    while (request == 0)
        randombytes_buf(&request, sizeof request);
    return request;
}

paddock_request request_refuse(paddock_client *client, Outcome outcome)
{
    paddock_request request = request_draw();
    inbox_add_done(&client->inbox, request, outcome, (paddock_record){0});
    return request;
}

paddock_request request_refuse_fields(paddock_client *client, Refusal refusal,
                                      const Failure *failure)
{
    return request_refuse(client,
                          (Outcome){refusal_code(refusal), failure->text, .transient = false});
}

static bool queue(paddock_client *client, const PendingCommand *command, bool recall)
{
    CommandFrame frame = {command->kind, command->op, buffer_bytes(&command->body), recall};
    return client_link_queue_command(client->session.link, &frame);
}

paddock_request command_send(paddock_client *client, CommandKind kind, const void *record)
{
    const RecordType *type = command_type(kind)->record;
    Failure failure;
    Refusal refusal = record_check(type, record, &failure);
    if (refusal)
        return request_refuse_fields(client, refusal, &failure);
    if (!client->presence.entity)
        return request_refuse(client, OUTCOME_NOT_JOINED);

    PendingCommand command = {.op = request_draw(), .kind = kind};
    record_encode(type, record, &command.body);
    if (client->commands.count >= PENDING_LIMIT || !queue(client, &command, false)) {
        buffer_free(&command.body);
        return request_refuse(client, outcome_of_refusal(REFUSE_TOO_MANY_COMMANDS));
    }
    *ARRAY_PUSH(&client->commands) = command;
    targeting_note_command(client, kind, record, command.op);
    return command.op;
}

paddock_request command_send_at_once(paddock_client *client, CommandKind kind, const void *record)
{
    paddock_request request = command_send(client, kind, record);
    session_send_early(client);
    return request;
}

static void finish(paddock_client *client, size_t index, Outcome outcome, paddock_record data)
{
    PendingCommands *commands = &client->commands;
    PendingCommand *command = &commands->items[index];
    inbox_add_done(&client->inbox, command->op, outcome, data);
    buffer_free(&command->body);
    commands->count--;
    memmove(command, command + 1, (commands->count - index) * sizeof *command);
}

void commands_settle(paddock_client *client, const Done *done)
{
    for (size_t i = 0; i < client->commands.count; i++) {
        if (client->commands.items[i].op == done->op) {
            Outcome outcome = outcome_of_code(done->code);
            if (!text_is_empty(done->detail))
                outcome.detail = done->detail;
            finish(client, i, outcome, (paddock_record){&Done_type, done});
            return;
        }
    }
}

void commands_interrupt(paddock_client *client)
{
    for (size_t i = 0; i < client->commands.count;) {
        if (command_type(client->commands.items[i].kind)->durable)
            i++;
        else
            finish(client, i, outcome_of_refusal(REFUSE_INTERRUPTED), (paddock_record){0});
    }
}

void commands_recall(paddock_client *client)
{
    for (size_t i = 0; i < client->commands.count; i++)
        queue(client, &client->commands.items[i], true);
}

void commands_abandon(paddock_client *client)
{
    while (client->commands.count > 0)
        finish(client, 0, OUTCOME_UNKNOWN, (paddock_record){0});
}

void commands_free(PendingCommands *commands)
{
    for (size_t i = 0; i < commands->count; i++)
        buffer_free(&commands->items[i].body);
    free(commands->items);
}
