#include "cli/bots/tally.h"

#include "core/text.h"

#include <math.h>
#include <stdio.h>

enum { FAILURE_NAME_SIZE = 128 };

static const double KILOBITS_A_BYTE = 8.0 / 1000;

void tally_begin_measuring(Tally *tally)
{
    tally_free(tally);
    tally->work = (Work){.succeeded = json_object(), .failed = json_object()};
    tally->traffic = (Traffic){.lowest_snapshot_rate = INFINITY};
    tally->latencies = (Latencies){0};
    tally->views = (ViewCensus){0};
}

void tally_free(Tally *tally)
{
    json_decref(tally->work.succeeded);
    json_decref(tally->work.failed);
}

static json_int_t count_of(const json_t *counts, const char *name)
{
    return json_integer_value(json_object_get(counts, name));
}

static void count_one(json_t *counts, const char *name)
{
    json_object_set_new(counts, name, json_integer(count_of(counts, name) + 1));
}

void tally_deed(Tally *tally, const char *deed, const char *code)
{
    Work *work = &tally->work;
    if (text_is_empty(code)) {
        work->orders_done++;
        count_one(work->succeeded, deed);
        return;
    }
    char name[FAILURE_NAME_SIZE];
    snprintf(name, sizeof name, "%s:%s", deed, code);
    work->orders_failed++;
    count_one(work->failed, name);
}

void tally_traffic(Tally *tally, const paddock_statistics *first, const paddock_statistics *last,
                   double seconds)
{
    Traffic *traffic = &tally->traffic;
    double snapshots = (double)(last->snapshots - first->snapshots);
    traffic->bot_seconds += seconds;
    traffic->snapshots += snapshots;
    traffic->corrections += (double)(last->corrections - first->corrections);
    traffic->bytes_received += (double)(last->bytes_received - first->bytes_received);
    traffic->bytes_sent += (double)(last->bytes_sent - first->bytes_sent);
    if (seconds > 0)
        traffic->lowest_snapshot_rate = fmin(traffic->lowest_snapshot_rate, snapshots / seconds);
}

static json_t *ratio(double amount, double per)
{
    return json_real(per > 0 && isfinite(amount) ? round(amount / per * 100) / 100 : 0);
}

json_t *tally_summarise(const Tally *tally, int connected, int count, double seconds)
{
    const Traffic *traffic = &tally->traffic;
    const ViewCensus *views = &tally->views;
    const Work *work = &tally->work;
    const struct {
        const char *name;
        json_t *value;
    } fields[] = {
        {"connected", json_integer(connected)},
        {"count", json_integer(count)},
        {"seconds", ratio(seconds, 1)},
        {"snapshots_per_s", ratio(traffic->snapshots, traffic->bot_seconds)},
        {"min_snapshots_per_s", ratio(traffic->lowest_snapshot_rate, 1)},
        {"kbit_per_s_down", ratio(traffic->bytes_received * KILOBITS_A_BYTE, traffic->bot_seconds)},
        {"kbit_per_s_up", ratio(traffic->bytes_sent * KILOBITS_A_BYTE, traffic->bot_seconds)},
        {"input_delay_ms", json_integer(latencies_percentile_ms(&tally->latencies, 50))},
        {"input_delay_p90_ms", json_integer(latencies_percentile_ms(&tally->latencies, 90))},
        {"input_delay_p99_ms", json_integer(latencies_percentile_ms(&tally->latencies, 99))},
        {"input_delay_max_ms", json_integer(latencies_percentile_ms(&tally->latencies, 100))},
        {"in_view", ratio(views->entities, views->looks)},
        {"near_players", ratio(views->near_players, views->looks)},
        {"near_fresh_percent", ratio(100 * views->fresh_near_players, views->near_players)},
        {"near_age_ticks", ratio(views->near_age_ticks, views->near_players)},
        {"far_age_ticks", ratio(views->far_age_ticks, views->far_players)},
        {"corrections", json_integer((json_int_t)traffic->corrections)},
        {"arrivals", json_integer(tally->arrivals)},
        {"departures", json_integer(tally->departures)},
        {"disconnections", json_integer(tally->disconnections)},
        {"rejoins", json_integer(tally->rejoins)},
        {"stalled", json_integer(tally->stalled)},
        {"hits", json_integer(work->hits)},
        {"kills", json_integer(work->kills)},
        {"captured", json_integer(work->captured)},
        {"picked_up", json_integer(work->picked_up)},
        {"jobs_started", json_integer(count_of(work->succeeded, "craft"))},
        {"breaks", json_integer(work->breaks)},
        {"trades", json_integer(work->trades)},
        {"orders_done", json_integer(work->orders_done)},
        {"orders_failed", json_integer(work->orders_failed)},
        {"succeeded", json_incref(work->succeeded)},
        {"failed", json_incref(work->failed)},
    };
    json_t *summary = json_object();
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        json_object_set_new(summary, fields[i].name, fields[i].value);
    return summary;
}
