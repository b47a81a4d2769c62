#include "gateway/rest/world_handlers.h"

#include "gateway/rest/naming.h"
#include "messages/worlds.h"

static void on_members(RequestContext *context)
{
    MemberPage *page = record_clone(&MemberPage_type, context->reply, http_arena(context->request));
    request_respond_with_names(context, &MemberPage_type, page,
                               NAMED_ROWS(page->members, WorldMember, player_id, name));
}

void serve_members(RequestContext *context)
{
    request_call(context, &world_list_members_method, context->body, on_members);
}

/* The world service refuses one who has no account, after it has checked who asks. */
static void on_member_found(void *data, const BusReply *reply)
{
    RequestContext *context = data;
    if (reply->refusal && reply->refusal != REFUSE_NO_SUCH_PLAYER) {
        http_refuse(context->request, reply->refusal, reply->detail);
        return;
    }
    const PlayerIdentity *found = reply->refusal ? NULL : reply->body;
    MemberChoice *choice =
        record_clone(&MemberChoice_type, context->body, http_arena(context->request));
    choice->account_id = found && text_equal(found->world, choice->world) ? found->account_id : 0;
    context->body = choice;
    request_forward(context);
}

void serve_for_member(RequestContext *context)
{
    uint64_t asker = context->envelope.subject;
    context->envelope.subject = ((const MemberChoice *)context->body)->player_id;
    if (context->envelope.subject == 0 || context->envelope.subject > INT64_MAX) {
        http_refuse(context->request, REFUSE_NO_SUCH_PLAYER, NULL);
        return;
    }
    request_call_raw(context, &accounts_find_player_method, NULL, on_member_found);
    context->envelope.subject = asker;
}

/* An invite lets its holder in, which is more than a viewer or a moderator may do. */
static void on_world(RequestContext *context)
{
    WorldView view = *(const WorldView *)context->reply;
    if (context->admin->role != ADMIN_ROLE_ADMIN)
        view.invite = NULL;
    request_respond_record(context, &WorldView_type, &view);
}

static void serve_world(RequestContext *context)
{
    request_call(context, context->route->method, context->body, on_world);
}

const Route world_admin_routes[] = {
    {"GET", "/admin/v1/worlds", ACCESS_ADMIN, ADMIN_ROLE_VIEWER,
     .method = &world_search_worlds_method, .name = "findWorlds",
     .summary = "Find worlds, the newest first", .reply_doc = "One page, with no invites."},
    {"POST", "/admin/v1/worlds", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_create_world_method, .status = HTTP_CREATED, .name = "createOpenWorld",
     .summary = "Make a world that anyone may join",
     .doc =
         "Refusals: too_many_worlds, bad_name, and out_of_range or unknown_field for a setting."},
    {"GET", "/admin/v1/worlds/{world}", ACCESS_ADMIN, ADMIN_ROLE_VIEWER,
     .method = &world_get_world_method, .serve = serve_world, .name = "inspectWorld",
     .summary = "One world", .doc = "Refusals: no_such_world."},
    {"DELETE", "/admin/v1/worlds/{world}", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_delete_world_method, .name = "deleteAnyWorld",
     .summary = "Close a world now, and destroy it in 7 days",
     .doc = "Its owner cannot bring it back. Refusals: no_such_world, world_is_main."},
    {"POST", "/admin/v1/worlds/{world}/restore", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_restore_world_method, .name = "restoreAnyWorld",
     .summary = "Bring a deleted world back", .doc = "Refusals: no_such_world."},
    {"GET", "/admin/v1/worlds/{world}/members", ACCESS_ADMIN, ADMIN_ROLE_VIEWER,
     .method = &world_list_members_method, .serve = serve_members, .name = "listAnyMembers",
     .summary = "A world's members, and those that it has banned",
     .doc = "Refusals: no_such_world.", .reply_doc = "One page."},
    {"POST", "/admin/v1/worlds/{world}/rename", ACCESS_ADMIN, ADMIN_ROLE_MODERATOR,
     .method = &world_rename_world_method, .serve = serve_world, .name = "renameAnyWorld",
     .summary = "Rename a world", .doc = "Refusals: no_such_world, bad_name."},
    {"POST", "/admin/v1/worlds/{world}/settings", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_change_settings_method, .name = "changeAnySettings",
     .summary = "Change some of a world's settings, main's too",
     .doc = "Refusals: no_such_world, out_of_range, unknown_field."},
    {"POST", "/admin/v1/worlds/{world}/transfer", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_transfer_world_method, .serve = serve_for_member, .name = "transferAnyWorld",
     .summary = "Hand a private world over to a member",
     .doc = "Refusals: no_such_world, no_such_player, too_many_worlds."},

    {"GET", "/admin/v1/shutdown", ACCESS_ADMIN, ADMIN_ROLE_VIEWER,
     .method = &world_get_shutdown_method, .name = "getShutdown",
     .summary = "The shutdown that is scheduled, if any"},
    {"POST", "/admin/v1/shutdown", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_schedule_shutdown_method, .name = "scheduleShutdown",
     .summary = "Schedule a shutdown, in place of any earlier one",
     .doc =
         "Players are warned as it nears, and in its last minute joins get closed_for_shutdown."},
    {"DELETE", "/admin/v1/shutdown", ACCESS_ADMIN, ADMIN_ROLE_ADMIN,
     .method = &world_cancel_shutdown_method, .name = "cancelShutdown",
     .summary = "Call a scheduled shutdown off"},
    {0},
};
