#include "client/src/session.h"

#include "client/src/client.h"
#include "core/text.h"
#include "messages/session.h"

#include <sodium.h>
#include <string.h>

enum {
    ENTRY_TIMEOUT_S = 20,
    DATAGRAMS_AN_UPDATE = 256,
    CATCH_UP_TICKS = 4, /* after a longer stall, the ticks that were missed are skipped */
};

static void hang_up(paddock_client *client)
{
    Session *session = &client->session;
    if (session->stage != SESSION_OPEN)
        return;
    transport_client_close(session->transport);
    transport_client_destroy(session->transport);
    client_link_destroy(session->link);
    gateway_probe_clear(&session->probe);
    udp_close(session->udp);
    presence_end(client);
}

static RestHandler on_manifest;
static RestHandler on_ticket;

void session_end(paddock_client *client, SessionStage next)
{
    hang_up(client);
    rest_cancel(client, on_manifest);
    rest_cancel(client, on_ticket);
    client->session = (Session){.stage = next};
    commands_abandon(client);
}

static void fail(paddock_client *client, Outcome outcome)
{
    if (!inbox_is_full(&client->inbox) || !outcome.transient)
        inbox_add_disconnected(&client->inbox, outcome);
    if (!outcome.transient) {
        session_end(client, SESSION_CLOSED);
        return;
    }
    hang_up(client);
    int failures = client->session.failures + 1;
    client->session = (Session){
        .stage = SESSION_WAITING,
        .failures = failures,
        .due = client->context->now + backoff_seconds(failures, outcome),
    };
}

/* Coming back would only throw out a newer login, undo what an admin did, or be refused again. */
static bool is_final(Refusal reason)
{
    static const Refusal final[] = {
        REFUSE_REPLACED,     REFUSE_STALE_PRESENCE, REFUSE_UPDATE_REQUIRED,
        REFUSE_KICKED,       REFUSE_BANNED,         REFUSE_NOT_A_MEMBER,
        REFUSE_WORLD_CLOSED, REFUSE_WORLD_FULL,     REFUSE_PRIVATE_WORLDS_OFF,
    };
    for (size_t i = 0; i < COUNT_OF(final); i++) {
        if (final[i] == reason)
            return true;
    }
    return false;
}

static Outcome outcome_of_close(Refusal reason, const char *detail)
{
    Outcome outcome = outcome_of_refusal(reason ? reason : REFUSE_OTHER);
    outcome.transient = !is_final(reason);
    if (!text_is_empty(detail))
        outcome.detail = detail;
    return outcome;
}

static void send_datagram(void *context, Bytes datagram)
{
    paddock_client *client = context;
    client->statistics.bytes_sent += datagram.size;
    udp_send(client->session.udp, datagram);
}

static void on_ticket(paddock_client *client, const RestReply *reply)
{
    if (reply->outcome.code) {
        fail(client, reply->outcome);
        return;
    }
    const JoinTicket *ticket = reply->record;
    paddock_context *context = client->context;
    Session *session = &client->session;
    const char *host = context->udp_host ? context->udp_host : ticket->host;
    int port = context->udp_host ? context->udp_port : ticket->port;
    session->udp = udp_open(context->sockets, host, port, session->failures % 2 == 1);
    TransportClientOptions options = {.send = send_datagram, .context = client};
    memcpy(options.ticket.id, ticket->ticket.data, sizeof options.ticket.id);
    memcpy(options.ticket.secret, ticket->secret.data, sizeof options.ticket.secret);
    session->stage = SESSION_OPEN;
    session->transport = transport_client_create(&options, context->now);
    session->link = client_link_create();
    session->gateway_turn = reply->response.turn;
    session->due = context->now + ENTRY_TIMEOUT_S;
    /* A random phase spreads the packets of clients that joined together over the tick. */
    session->next_tick = context->now + TICK_SECONDS * randombytes_random() / UINT32_MAX;
}

static void update_loading(paddock_client *client)
{
    Outcome problem = {0};
    if (pack_sync_load_tables(client, &problem)) {
        RestRequest join = {"/v1/join", "{}", .reply_type = &JoinTicket_type,
                            .on_reply = on_ticket};
        client->session.stage = SESSION_ASKING;
        rest_start(client, &join);
    } else if (problem.code) {
        fail(client, problem);
    }
}

static void on_manifest(paddock_client *client, const RestReply *reply)
{
    Failure failure;
    if (reply->outcome.code)
        fail(client, reply->outcome);
    else if (!pack_store_take_manifest(client->context->packs, &reply->response, &failure))
        fail(client, (Outcome){CODE_BAD_REPLY, failure.text, .transient = false});
    else
        client->session.stage = SESSION_LOADING;
}

static void begin_attempt(paddock_client *client)
{
    client->session.stage = SESSION_ASKING;
    pack_sync_ask(client, on_manifest);
}

static void receive_datagrams(paddock_client *client)
{
    Session *session = &client->session;
    uint8_t datagram[TRANSPORT_DATAGRAM_LIMIT + 1];
    size_t size = 0;
    for (int i = 0; i < DATAGRAMS_AN_UPDATE; i++) {
        if (!udp_receive(session->udp, datagram, sizeof datagram, &size))
            return;
        client->statistics.bytes_received += size;
        Bytes payload = {0};
        transport_client_receive(session->transport, (Bytes){datagram, size}, client->context->now,
                                 &payload);
        if (payload.size > 0)
            presence_receive(client, payload);
    }
}

static void send_packet(paddock_client *client)
{
    const Session *session = &client->session;
    paddock_context *context = client->context;
    if (client_link_write(session->link, context->now, TRANSPORT_PAYLOAD_LIMIT, &context->payload))
        transport_client_send(session->transport, buffer_bytes(&context->payload), context->now);
}

void session_send_early(paddock_client *client)
{
    if (client->session.stage != SESSION_OPEN || client->session.sent_early)
        return;
    send_packet(client);
    client->session.sent_early = true;
}

static void run_ticks(paddock_client *client)
{
    Session *session = &client->session;
    paddock_context *context = client->context;
    if (context->now < session->next_tick)
        return;
    double missed = floor((context->now - session->next_tick) * TICKS_PER_SECOND);
    session->next_tick += (missed + 1) * TICK_SECONDS;
    for (int i = 0; i <= missed && i < CATCH_UP_TICKS; i++)
        presence_tick(client);
    send_packet(client);
    session->sent_early = false;
}

/* While it waits for one, and the download either has no trouble or still advances. */
static bool is_loading_map(paddock_client *client)
{
    if (client->presence.waiting_joined.size == 0)
        return false;
    const PackStore *store = client->context->packs;
    size_t before = client->session.downloaded;
    client->session.downloaded = pack_store_progress(store);
    return pack_store_failures(store).in_a_row == 0 || client->session.downloaded > before;
}

static bool has_lost_gateway(paddock_client *client)
{
    Session *session = &client->session;
    double now = client->context->now;
    return gateway_probe_update(&session->probe, client->context->web, session->gateway_turn,
                                transport_client_silence_s(session->transport, now), now);
}

static void update_open(paddock_client *client)
{
    Session *session = &client->session;
    double now = client->context->now;
    Failure failure;
    if (!udp_update(session->udp, &failure)) {
        fail(client, (Outcome){CODE_UNREACHABLE, failure.text, .transient = true});
        return;
    }
    receive_datagrams(client);
    Outcome outcome = presence_read_events(client);
    pack_sync_update(client);
    transport_client_update(session->transport, now);
    if (client->presence.entity)
        session->failures = 0;
    if (client->presence.entity || is_loading_map(client))
        session->due = now + ENTRY_TIMEOUT_S;
    if (transport_client_state(session->transport) == TRANSPORT_CLOSED)
        outcome = outcome_of_close(transport_client_close_reason(session->transport),
                                   transport_client_close_detail(session->transport));
    else if (now > session->due || has_lost_gateway(client))
        outcome = outcome_of_close(REFUSE_TIMED_OUT, "");

    if (outcome_is(outcome, REFUSE_TIMED_OUT))
        web_pass_over(client->context->web, session->gateway_turn);
    if (outcome.code)
        fail(client, outcome);
    else
        run_ticks(client);
}

void session_update(paddock_client *client)
{
    const Session *session = &client->session;
    if (session->stage == SESSION_OPEN)
        update_open(client);
    else if (session->stage == SESSION_LOADING)
        update_loading(client);
    else if (session->stage == SESSION_WAITING && client->context->now >= session->due)
        begin_attempt(client);
}
