#include "gateway/udp/udp_gateway.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/map.h"
#include "core/memory.h"
#include "core/prefetch.h"
#include "core/reader.h"
#include "gateway/udp/presence.h"
#include "gateway/udp/udp_socket.h"

#include <stdlib.h>

enum { UPDATE_INTERVAL_MS = 100, IDLE_UPDATE_S = 1, GROUP_SIZE = 16 };

_Static_assert((int)TICKET_SIZE == TRANSPORT_TICKET_SIZE &&
                   (int)TICKET_SECRET_SIZE == TRANSPORT_SECRET_SIZE,
               "a JoinTicket holds a Ticket");

struct UdpGateway {
    Process *process;
    Repeater *updates;
    UdpSocket *socket; /* NULL once stopped */
    TransportServer *transport;
    Uplinks *uplinks;
    Map sessions_by_player;
    Metric *session_count;
    Metric *dropped[DROP_REASON_COUNT];
};

typedef struct {
    UdpGateway *gateway;
    SessionPresence presence;
} Session;

/* Sessions */

static void count_ending(UdpGateway *gateway, const char *reason)
{
    MetricName name = {"paddock_udp_sessions_ended_total", "Sessions that have ended.", "reason",
                       reason};
    metric_add(metrics_counter(process_metrics(gateway->process), name), 1);
}

/* For a session that the transport no longer has. */
static void forget_session(void *context, Refusal reason)
{
    Session *session = context;
    UdpGateway *gateway = session->gateway;
    const char *code = reason ? refusal_code(reason) : "left";
    LOG(LOG_DEBUG, "session ended", LOG_INTEGER("player", session->presence.player.id),
        LOG_TEXT("reason", code));
    count_ending(gateway, code);
    metric_add(gateway->session_count, -1);
    map_remove_id(&gateway->sessions_by_player, session->presence.player.id);
    presence_end(&session->presence, reason);
    free(session);
}

static void close_session_saying(Session *session, Refusal reason, const char *detail)
{
    transport_server_close(session->gateway->transport, session->presence.connection, reason,
                           detail, clock_seconds());
    forget_session(session, reason);
}

static void close_session(Session *session, Refusal reason)
{
    close_session_saying(session, reason, "");
}

static void on_presence_refused(SessionPresence *presence, Refusal reason)
{
    close_session(CONTAINER_OF(presence, Session, presence), reason);
}

static void *open_session(void *context, uint64_t connection, const void *grant)
{
    UdpGateway *gateway = context;
    const TicketHolder *player = grant;
    Session *older = map_get_id(&gateway->sessions_by_player, player->id);
    if (older)
        close_session(older, REFUSE_REPLACED);

    Session *session = NEW(Session);
    session->gateway = gateway;
    session->presence = (SessionPresence){
        .process = gateway->process,
        .uplinks = gateway->uplinks,
        .player = *player,
        .connection = connection,
        .opened_at_ms = clock_unix_ms(),
        .refused = on_presence_refused,
    };
    map_put_id(&gateway->sessions_by_player, player->id, session);
    metric_add(gateway->session_count, 1);
    repeater_resume(gateway->updates);
    LOG(LOG_DEBUG, "session opened", LOG_INTEGER("player", player->id));
    presence_enter(&session->presence);
    return session;
}

static Session *next_session(const UdpGateway *gateway, size_t *cursor)
{
    return map_next(&gateway->sessions_by_player, cursor);
}

static void on_update(void *context)
{
    UdpGateway *gateway = context;
    if (!gateway->socket)
        return;
    double now = clock_seconds();
    transport_server_update(gateway->transport, now);
    size_t cursor = 0;
    for (Session *session; (session = next_session(gateway, &cursor));)
        presence_update(&session->presence, now);
    if (gateway->sessions_by_player.count == 0)
        repeater_pause(gateway->updates, IDLE_UPDATE_S);
}

static void on_directory(void *context)
{
    size_t cursor = 0;
    for (Session *session; (session = next_session(context, &cursor));)
        presence_follow_directory(&session->presence);
}

/* From clients */

static void on_datagram(void *context, const NetworkPath *path, Bytes datagram, double now)
{
    UdpGateway *gateway = context;
    DropReason drop = transport_server_receive(gateway->transport, path, datagram, now);
    if (drop)
        metric_add(gateway->dropped[drop], 1);
}

static void relay_to_zone(void *context, Bytes payload)
{
    const SessionPresence *presence = &((Session *)context)->presence;
    if (presence->uplink)
        uplink_send(presence->uplink, presence->connection, payload);
}

static void send_datagram(void *context, const NetworkPath *path, Bytes datagram)
{
    UdpGateway *gateway = context;
    udp_socket_send(gateway->socket, path, datagram);
}

/* From the bus */

typedef struct {
    Session *session;
    Bytes payload;
} Delivery;

/* Finds several payloads' sessions at once, so that the waits for their memory overlap. */
static size_t read_group(UdpGateway *gateway, Reader *reader, Delivery group[GROUP_SIZE])
{
    size_t count = 0;
    while (count < GROUP_SIZE && reader_has_more(reader)) {
        uint64_t connection = reader_u64(reader);
        group[count].payload = reader_prefixed_bytes(reader);
        group[count].session = transport_server_session(gateway->transport, connection);
        count += group[count].session && !reader->failed;
    }
    for (size_t index = 0; index < count; index++)
        prefetch(&group[index].session->presence.uplink, sizeof(Uplink *));
    return count;
}

/* Only a session's own node may speak to it: one that has lost the zone may not know it yet. */
static void deliver(Delivery delivery, const Uplink *sender, double now)
{
    SessionPresence *presence = &delivery.session->presence;
    if (presence->uplink != sender)
        return;
    if (delivery.payload.size == 0)
        presence_on_unknown_connection(presence);
    else if (delivery.payload.size <= TRANSPORT_PAYLOAD_LIMIT)
        transport_server_send(delivery.session->gateway->transport, presence->connection,
                              delivery.payload, now);
}

static void on_traffic(void *context, const BusRequest *request)
{
    UdpGateway *gateway = context;
    const Traffic *traffic = request->body;
    Uplink *sender = uplinks_find(gateway->uplinks, request->token.address);
    if (!sender)
        return;
    uplink_expect_tick(sender, traffic->next_tick_ms);
    double now = clock_seconds();
    Reader reader = reader_of(traffic->payloads);
    while (reader_has_more(&reader)) {
        Delivery group[GROUP_SIZE];
        size_t count = read_group(gateway, &reader, group);
        for (size_t index = 0; index < count; index++)
            deliver(group[index], sender, now);
    }
}

static Session *find_session(const UdpGateway *gateway, uint64_t player_id)
{
    return map_get_id(&gateway->sessions_by_player, player_id);
}

static void on_close(void *context, const BusRequest *request)
{
    const CloseSession *closing = request->body;
    Session *session = find_session(context, closing->player_id);
    Refusal reason = refusal_from_code(closing->code);
    if (session && presence_is_at_most(&session->presence, closing->presence))
        close_session_saying(session, reason ? reason : REFUSE_OTHER, closing->detail);
}

static void on_find_session(void *context, const BusRequest *request)
{
    UdpGateway *gateway = context;
    Bus *bus = process_bus(gateway->process);
    if (find_session(gateway, request->envelope.subject))
        bus_reply(bus, &request->token, request->method, NULL);
    else
        bus_refuse(bus, &request->token, REFUSE_NO_SUCH_PLAYER, "");
}

static void on_reenter(void *context, const BusRequest *request)
{
    const PresenceId *ended = request->body;
    Session *session = find_session(context, ended->player_id);
    if (session)
        presence_renew(&session->presence, ended->presence);
}

static void serve_methods(UdpGateway *gateway, bool is_serving)
{
    Bus *bus = process_bus(gateway->process);
    bus_handle(bus, &gateway_traffic_method, is_serving ? on_traffic : NULL, gateway);
    bus_handle(bus, &gateway_close_method, is_serving ? on_close : NULL, gateway);
    bus_handle(bus, &gateway_find_session_method, is_serving ? on_find_session : NULL, gateway);
    bus_handle(bus, &gateway_reenter_method, is_serving ? on_reenter : NULL, gateway);
}

/* The gateway */

static void add_metrics(UdpGateway *gateway)
{
    Metrics *metrics = process_metrics(gateway->process);
    MetricName sessions = {.name = "paddock_udp_sessions", .help = "Open UDP sessions."};
    gateway->session_count = metrics_gauge(metrics, sessions);
    for (DropReason drop = DROP_NONE + 1; drop < DROP_REASON_COUNT; drop++) {
        MetricName dropped = {"paddock_udp_dropped_total", "Datagrams that were dropped.", "reason",
                              drop_reason_name(drop)};
        gateway->dropped[drop] = metrics_counter(metrics, dropped);
    }
}

static TransportServer *create_transport(UdpGateway *gateway, int session_limit)
{
    TransportServerOptions options = transport_server_defaults();
    options.session_limit = session_limit > 0 ? session_limit : UDP_DEFAULT_SESSION_LIMIT;
    options.ticket_limit = options.session_limit * TICKETS_PER_OWNER;
    options.grant_size = sizeof(TicketHolder);
    options.context = gateway;
    options.events = (TransportServerEvents){
        .send = send_datagram,
        .opened = open_session,
        .received = relay_to_zone,
        .closed = forget_session,
    };
    return transport_server_create(&options);
}

UdpGateway *udp_gateway_create(Process *process, const UdpGatewayOptions *options, Failure *failure)
{
    UdpGateway *gateway = NEW(UdpGateway);
    UdpSocketOptions socket_options = {
        .loop = process_loop(process),
        .metrics = process_metrics(process),
        .host = options->bind_host,
        .port = options->port,
        .receive = on_datagram,
        .context = gateway,
    };
    gateway->socket = udp_socket_open(&socket_options, failure);
    if (!gateway->socket) {
        free(gateway);
        return NULL;
    }
    gateway->process = process;
    gateway->transport = create_transport(gateway, options->session_limit);
    gateway->uplinks = uplinks_create(process_loop(process), process_bus(process));
    add_metrics(gateway);
    serve_methods(gateway, true);
    gateway->updates = process_every(process, UPDATE_INTERVAL_MS, on_update, gateway);
    process_on_directory(process, on_directory, gateway);
    return gateway;
}

Refusal udp_gateway_issue_ticket(UdpGateway *gateway, const PlayerIdentity *player, Arena *arena,
                                 JoinTicket *ticket)
{
    if (!gateway->socket)
        return REFUSE_SHUTTING_DOWN;
    TicketHolder holder = {.id = player->player_id,
                           .account_id = player->account_id,
                           .sign_in = player->session_id,
                           .signed_in_at_ms = player->signed_in_at_ms};
    text_copy(holder.name, sizeof holder.name, player->name);
    text_copy(holder.world, sizeof holder.world, player->world);
    Ticket *issued = ARENA_NEW(arena, Ticket);
    ticket->ticket = (Bytes){issued->id, sizeof issued->id};
    ticket->secret = (Bytes){issued->secret, sizeof issued->secret};
    ticket->expires_in_s = TICKET_LIFETIME_S;
    return transport_server_issue(gateway->transport, holder.id, &holder, clock_seconds(), issued);
}

bool udp_gateway_is_entering(const UdpGateway *gateway, uint64_t player_id)
{
    const Session *session = find_session(gateway, player_id);
    return session && session->presence.stage != PRESENCE_PLAYING;
}

void udp_gateway_stop(UdpGateway *gateway)
{
    if (!gateway->socket)
        return;
    size_t cursor = 0;
    for (Session *session; (session = next_session(gateway, &cursor));)
        close_session(session, REFUSE_SHUTTING_DOWN);
    serve_methods(gateway, false);
    uplinks_destroy(gateway->uplinks);
    udp_socket_close(gateway->socket);
    gateway->socket = NULL;
}

void udp_gateway_destroy(UdpGateway *gateway)
{
    if (!gateway)
        return;
    udp_gateway_stop(gateway);
    transport_server_destroy(gateway->transport);
    map_free(&gateway->sessions_by_player);
    free(gateway);
}
