#include "content/versions.h"
#include "gateway/rest/handlers.h"
#include "messages/inventory.h"

#include <string.h>

void serve_health(RequestContext *context)
{
    process_serve_health(context->gateway->process, context->request);
}

static void on_progress(RequestContext *context)
{
    const PlayerIdentity *player = context->player;
    const ProgressView *progress = context->reply;
    Profile profile = {
        .player_id = player->player_id,
        .name = player->name,
        .world = player->world,
        .level = progress->level,
        .xp = progress->xp,
        .xp_needed = progress->xp_needed,
        .score = progress->score,
        .stat_points = progress->stat_points,
        .stats = progress->stats,
        .spent_points = progress->spent_points,
    };
    request_respond_record(context, &Profile_type, &profile);
}

void serve_me(RequestContext *context)
{
    request_call(context, &inventory_get_progress_method, NULL, on_progress);
}

/* A client's Host header is only ever told back to that client. */
static const char *game_host(const RequestContext *context)
{
    const RestGateway *gateway = context->gateway;
    if (!text_is_empty(gateway->advertised.host))
        return gateway->advertised.host;
    HostAndPort used;
    if (host_and_port_parse(text_or_empty(http_header(context->request, "Host")), &used))
        return arena_copy_text(http_arena(context->request), used.host);
    return gateway->bind;
}

void serve_join(RequestContext *context)
{
    RestGateway *gateway = context->gateway;
    JoinTicket ticket = {0};
    Refusal refusal = process_directory(gateway->process)->refuses_joins
                          ? REFUSE_CLOSED_FOR_SHUTDOWN
                          : udp_gateway_issue_ticket(gateway->udp, context->player,
                                                     http_arena(context->request), &ticket);
    if (refusal) {
        http_refuse(context->request, refusal, NULL);
        return;
    }
    int advertised_port = gateway->advertised.port;
    ticket.host = game_host(context);
    ticket.port = advertised_port > 0 ? advertised_port : http_server_port(gateway->player_server);
    request_respond_record(context, &JoinTicket_type, &ticket);
}
