/* A function for chat, and for each REST call about groups, blocks and stored messages. */

#include "client/src/client.h"
#include "client/src/routes.h"
#include "core/record_field.h"
#include "core/text.h"
#include "messages/social.h"

/* One that the record lacks is out of its range, and so is refused. */
static int channel_named(const RecordType *type, const char *name)
{
    return field_choice_index(field_named(type, "channel"), text_or_empty(name));
}

paddock_request paddock_say(paddock_client *client, const char *channel, const char *text,
                            uint64_t to)
{
    return command_send(client, COMMAND_SAY, &(Say){channel_named(&Say_type, channel), text, to});
}

paddock_request paddock_fetch_messages(paddock_client *client, const char *channel, uint64_t cursor)
{
    MessageQuery query = {channel_named(&MessageQuery_type, channel), .cursor = (int64_t)cursor};
    return route_get(client, "messages", &query);
}

paddock_request paddock_report_message(paddock_client *client, uint64_t message, const char *reason)
{
    return route_post(client, "report_message", &(ReportDraft){message, reason});
}

paddock_request paddock_block(paddock_client *client, uint64_t player_id)
{
    return route_post(client, "block", &(BlockChoice){player_id});
}

paddock_request paddock_unblock(paddock_client *client, uint64_t player_id)
{
    return route_post(client, "unblock", &(BlockChoice){player_id});
}

paddock_request paddock_create_group(paddock_client *client, const char *name)
{
    return route_post(client, "create_group", &(GroupDraft){name});
}

paddock_request paddock_fetch_group(paddock_client *client, uint64_t group)
{
    return route_get(client, "group", &(GroupChoice){group});
}

paddock_request paddock_join_group(paddock_client *client, uint64_t group)
{
    return route_post(client, "join_group", &(GroupChoice){group});
}

paddock_request paddock_decline_invitation(paddock_client *client, uint64_t group)
{
    return route_post(client, "decline_invitation", &(GroupChoice){group});
}

paddock_request paddock_leave_group(paddock_client *client, uint64_t group)
{
    return route_post(client, "leave_group", &(GroupChoice){group});
}

paddock_request paddock_disband_group(paddock_client *client, uint64_t group)
{
    return route_post(client, "disband_group", &(GroupChoice){group});
}

paddock_request paddock_invite_to_group(paddock_client *client, uint64_t group, uint64_t player_id)
{
    return route_post(client, "invite_to_group", &(GroupPlayerChoice){group, player_id});
}

paddock_request paddock_remove_from_group(paddock_client *client, uint64_t group,
                                          uint64_t player_id)
{
    return route_post(client, "remove_from_group", &(GroupPlayerChoice){group, player_id});
}

paddock_request paddock_promote_in_group(paddock_client *client, uint64_t group, uint64_t player_id)
{
    return route_post(client, "promote_in_group", &(GroupPlayerChoice){group, player_id});
}

paddock_request paddock_demote_in_group(paddock_client *client, uint64_t group, uint64_t player_id)
{
    return route_post(client, "demote_in_group", &(GroupPlayerChoice){group, player_id});
}

paddock_request paddock_transfer_group(paddock_client *client, uint64_t group, uint64_t player_id)
{
    return route_post(client, "transfer_group", &(GroupPlayerChoice){group, player_id});
}
