#include "service/runtime/outbox_sender.h"

#include "core/clock.h"
#include "core/log.h"
#include "messages/delivery.h"
#include "service/runtime/alarm_clock.h"
#include "service/runtime/pruner.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EFFECT_LIMIT = 16384,
    EFFECT_NAME_SIZE = 64,
    OUTBOX_KEY_COLUMNS = 3,
};

static const double DELIVERY_LIMIT_S = 2;
static const double DELETE_INTERVAL_S = 0.15; /* before another replica takes a row for overdue */
static const double SWEEP_INTERVAL_S = 0.25;
static const double IDLE_SWEEP_INTERVAL_S = 1; /* after a sweep that found nothing */
static const double LONGEST_SWEEP_INTERVAL_S = 16;

/* The front of each subject's line, and a share for each receiver, so that nothing that is stuck
 * can crowd out the rest. The columns are OutboxRow's. */
static const char sweep_sql[] =
    "WITH lines AS (SELECT receiver, subject, number,"
    "  row_number() OVER (PARTITION BY receiver, subject ORDER BY number) AS place FROM outbox"
    "  WHERE written_at_ms NOT BETWEEN unix_ms() - 250 AND unix_ms() + 250),"
    " shares AS (SELECT *, row_number() OVER (PARTITION BY receiver ORDER BY place, random())"
    "  AS turn FROM lines WHERE place <= 256)"
    " SELECT receiver, subject, number, method, body, op_caller, op_key, written_at_ms, world"
    " FROM shares JOIN outbox USING (receiver, subject, number)"
    " WHERE turn <= 1024 ORDER BY number";

/* A row that is on its way, or acknowledged and not yet deleted. */
typedef struct {
    char name[EFFECT_NAME_SIZE];
    OutboxSender *sender;
    OutboxRow key;
    BusCallId call;
} SentEffect;

struct OutboxSender {
    Service *service;
    const Layout *layout;
    Store *store;
    Pruner *pruner; /* has the store between rounds */
    Map sent;       /* by name */
    ARRAY(SentEffect *) receipts;
    bool is_sweeping;
    double next_delete_s;
    double next_sweep_s;
    double alerted_at_s;
};

static void forget(OutboxSender *sender, SentEffect *effect)
{
    map_remove_text(&sender->sent, effect->name);
    free(effect);
}

void outbox_sender_alert(void *context)
{
    OutboxSender *sender = context;
    sender->alerted_at_s = clock_seconds();
    sender->next_sweep_s = fmin(sender->next_sweep_s, sender->alerted_at_s + IDLE_SWEEP_INTERVAL_S);
    repeater_resume(sender->service->tending);
}

/* A replica that is alone knows of every row that is written, so it can sweep ever less often. */
static double idle_interval_s(const OutboxSender *sender, double now_s)
{
    const Process *process = sender->service->process;
    ProcessEntryList entries = process_directory(process)->processes;
    size_t replicas = 0;
    for (size_t index = 0; index < entries.count; index++)
        replicas += entries.items[index].role == process_entry(process)->role;
    double quiet_s = replicas == 1 ? now_s - sender->alerted_at_s : 0;
    return fmin(fmax(quiet_s, IDLE_SWEEP_INTERVAL_S), LONGEST_SWEEP_INTERVAL_S);
}

static void on_delivered(void *context, const BusReply *reply)
{
    SentEffect *effect = context;
    outbox_sender_alert(effect->sender);
    if (reply->refusal)
        forget(effect->sender, effect);
    else
        *ARRAY_PUSH(&effect->sender->receipts) = effect;
}

/* One subject's effects all go to one replica, so that they arrive in order. */
static const ProcessEntry *choose_replica(const Process *process, const OutboxRow *row)
{
    for (int role = 0; role < SERVICE_ROLE_COUNT; role++) {
        if (text_equal(Role_names[role], row->receiver))
            return process_replica_for(process, (Role)role, row->subject);
    }
    return NULL;
}

void outbox_sender_send(OutboxSender *sender, const OutboxRow *row, bool may_wait)
{
    Service *service = sender->service;
    outbox_sender_alert(sender);
    const ProcessEntry *replica = choose_replica(service->process, row);
    if (!replica) {
        process_refresh_directory(service->process);
        return;
    }
    SentEffect draft = {.sender = sender,
                        .key = {Role_names[replica->role], row->subject, .number = row->number}};
    snprintf(draft.name, sizeof draft.name, "%d %" PRIu64 " %" PRId64, (int)replica->role,
             row->subject, row->number);
    if (sender->sent.count >= EFFECT_LIMIT || map_get_text(&sender->sent, draft.name))
        return;

    SentEffect *effect = NEW(SentEffect);
    *effect = draft;
    map_put_text(&sender->sent, effect->name, effect);
    metric_add(service->metrics.effects_sent, 1);
    BusCall call = {
        .method = &service_deliver_method,
        .address = replica->address,
        .envelope = {.subject = row->subject,
                     .op = {row->op_caller, row->op_key},
                     .world = row->world},
        .body = &(Delivery){service->schema, row->number, row->method, row->body},
        .timeout_s = DELIVERY_LIMIT_S,
        .may_wait = may_wait,
        .on_reply = on_delivered,
        .context = effect,
    };
    effect->call = bus_call(process_bus(service->process), &call);
}

static void lend_store(OutboxSender *sender)
{
    if (!sender->service->is_migrated || process_is_stopping(sender->service->process))
        return;
    alarm_clock_tend(sender->service->alarms);
    pruner_tend(sender->pruner);
}

static void send_swept(OutboxSender *sender, const StoreRows *rows)
{
    Arena arena = {0};
    for (size_t index = 0; index < store_row_count(rows); index++) {
        OutboxRow row;
        if (layout_read(sender->layout, rows, index, &row, &arena))
            outbox_sender_send(sender, &row, false);
    }
    arena_free(&arena);
}

static void on_tended(void *context, const StoreOutcome *outcome)
{
    OutboxSender *sender = context;
    if (outcome->status == STORE_REJECTED)
        LOG(LOG_ERROR, "cannot tend the outbox", LOG_TEXT("reason", outcome->error));
    if (outcome->status == STORE_DONE && sender->is_sweeping) {
        const StoreRows *lingering = outcome->results[outcome->count - 1];
        double now_s = clock_seconds();
        if (store_row_count(lingering) == 0)
            sender->next_sweep_s = now_s + idle_interval_s(sender, now_s);
        send_swept(sender, lingering);
    }
    lend_store(sender);
}

/* Should the trip fail, the rows are sent again, which is harmless. */
static void delete_acknowledged(OutboxSender *sender)
{
    StoreArray keys[OUTBOX_KEY_COLUMNS] = {0};
    for (size_t index = 0; index < sender->receipts.count; index++) {
        SentEffect *effect = sender->receipts.items[index];
        layout_bind(sender->layout, &effect->key, keys, OUTBOX_KEY_COLUMNS);
        forget(sender, effect);
    }
    sender->receipts.count = 0;
    store_add(sender->store, sender->layout->remove, keys, OUTBOX_KEY_COLUMNS);
    for (size_t index = 0; index < OUTBOX_KEY_COLUMNS; index++)
        store_array_free(&keys[index]);
}

void outbox_sender_tend(OutboxSender *sender, double now_s)
{
    metric_set(sender->service->metrics.effects_unacknowledged,
               (double)(sender->sent.count - sender->receipts.count));
    if (!sender->service->is_migrated || !store_is_idle(sender->store))
        return;
    sender->is_sweeping = now_s >= sender->next_sweep_s;
    bool is_deleting =
        sender->receipts.count > 0 && (sender->is_sweeping || now_s >= sender->next_delete_s);
    if (is_deleting) {
        sender->next_delete_s = now_s + DELETE_INTERVAL_S;
        delete_acknowledged(sender);
    }
    if (sender->is_sweeping) {
        sender->next_sweep_s = now_s + SWEEP_INTERVAL_S;
        store_add(sender->store, sweep_sql, NULL, 0);
    }
    if (is_deleting || sender->is_sweeping)
        store_send(sender->store, on_tended, sender);
    else
        lend_store(sender);
}

double outbox_sender_due_s(const OutboxSender *sender)
{
    if (sender->sent.count > 0 || !store_is_idle(sender->store))
        return 0;
    return fmin(fmin(sender->next_sweep_s, pruner_due_s(sender->pruner)),
                alarm_clock_due_s(sender->service->alarms));
}

bool outbox_sender_has_receipts(const OutboxSender *sender)
{
    return store_is_connected(sender->store) &&
           (sender->receipts.count > 0 || !store_is_idle(sender->store));
}

OutboxSender *outbox_sender_create(Service *service)
{
    OutboxSender *sender = NEW(OutboxSender);
    sender->service = service;
    sender->layout = layouts_find(service->layouts, &outbox_table);
    sender->store = service_connect(service, NULL, NULL);
    sender->pruner = pruner_create(service, sender->store);
    service->alarms = alarm_clock_create(service, sender->store);
    process_on_directory(service->process, outbox_sender_alert, sender);
    return sender;
}

void outbox_sender_destroy(OutboxSender *sender)
{
    size_t cursor = 0;
    for (SentEffect *effect; (effect = map_next(&sender->sent, &cursor));) {
        bus_cancel(process_bus(sender->service->process), effect->call);
        free(effect);
    }
    map_free(&sender->sent);
    free(sender->receipts.items);
    store_destroy(sender->store);
    pruner_destroy(sender->pruner);
    alarm_clock_destroy(sender->service->alarms);
    free(sender);
}
