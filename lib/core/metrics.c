#include "core/metrics.h"

#include "core/arena.h"
#include "core/map.h"
#include "core/memory.h"
#include "core/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* 16 ms is the goal for a tick, and 33 ms all that it has. */
static const double bucket_limits[] = {0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.003, 0.004, 0.006,
                                       0.008,  0.01,    0.012,  0.014, 0.016, 0.02,  0.025, 0.033,
                                       0.066,  0.125,   0.25,   0.5,   1,     2.5,   10};

typedef enum {
    METRIC_COUNTER,
    METRIC_GAUGE,
    METRIC_HISTOGRAM,
} MetricKind;

static const char *const kind_names[] = {"counter", "gauge", "histogram"};

struct Metric {
    Metric *next; /* those of one name are neighbours, as the format demands */
    MetricKind kind;
    MetricName name;
    double value; /* for a histogram, the sum */
    uint64_t count;
    uint64_t buckets[COUNT_OF(bucket_limits)];
};

struct Metrics {
    Arena arena;
    Metric *first;
    Map by_name; /* the first of each name */
    void (*refresh)(void *context);
    void *refresh_context;
};

Metrics *metrics_create(void)
{
    return NEW(Metrics);
}

void metrics_destroy(Metrics *metrics)
{
    if (!metrics)
        return;
    map_free(&metrics->by_name);
    arena_free(&metrics->arena);
    free(metrics);
}

static MetricName copy_name(Arena *arena, MetricName name)
{
    return (MetricName){
        .name = arena_copy_text(arena, name.name),
        .help = arena_copy_text(arena, text_or_empty(name.help)),
        .label = arena_copy_text(arena, text_or_empty(name.label)),
        .label_value = arena_copy_text(arena, text_or_empty(name.label_value)),
    };
}

static Metric *find_or_add(Metrics *metrics, MetricKind kind, MetricName name)
{
    Metric *namesake = map_get_text(&metrics->by_name, name.name);
    Metric **link = namesake ? &namesake : &metrics->first;
    while (!namesake && *link)
        link = &(*link)->next;
    for (; *link && text_equal((*link)->name.name, name.name); link = &(*link)->next) {
        ASSERT((*link)->kind == kind);
        if (text_equal((*link)->name.label_value, name.label_value))
            return *link;
    }
    Metric *metric = ARENA_NEW(&metrics->arena, Metric);
    *metric = (Metric){.next = *link, .kind = kind, .name = copy_name(&metrics->arena, name)};
    *link = metric;
    if (!namesake)
        map_put_text(&metrics->by_name, metric->name.name, metric);
    return metric;
}

Metric *metrics_counter(Metrics *metrics, MetricName name)
{
    return find_or_add(metrics, METRIC_COUNTER, name);
}

Metric *metrics_gauge(Metrics *metrics, MetricName name)
{
    return find_or_add(metrics, METRIC_GAUGE, name);
}

Metric *metrics_histogram(Metrics *metrics, MetricName name)
{
    return find_or_add(metrics, METRIC_HISTOGRAM, name);
}

void metric_add(Metric *metric, double amount)
{
    metric->value += amount;
}

void metric_set(Metric *metric, double value)
{
    metric->value = value;
}

void metric_observe(Metric *histogram, double seconds)
{
    histogram->value += seconds;
    histogram->count++;
    for (size_t index = 0; index < COUNT_OF(bucket_limits); index++)
        histogram->buckets[index] += seconds <= bucket_limits[index];
}

double metric_value(const Metric *metric)
{
    return metric->value;
}

static void render_label(const MetricName *name, Buffer *text)
{
    buffer_format(text, "%s=\"", name->label);
    for (const char *letter = name->label_value; *letter; letter++) {
        if (*letter == '"' || *letter == '\\' || *letter == '\n')
            buffer_append_u8(text, '\\');
        buffer_append_u8(text, *letter == '\n' ? 'n' : (uint8_t)*letter);
    }
    buffer_append_u8(text, '"');
}

static void render_sample(const MetricName *name, const char *suffix, double value, Buffer *text)
{
    buffer_format(text, "%s%s", name->name, suffix);
    if (!text_is_empty(name->label)) {
        buffer_append_u8(text, '{');
        render_label(name, text);
        buffer_append_u8(text, '}');
    }
    buffer_format(text, " %.15g\n", value);
}

static void render_bucket_start(const MetricName *name, Buffer *text)
{
    buffer_format(text, "%s_bucket{", name->name);
    if (!text_is_empty(name->label)) {
        render_label(name, text);
        buffer_append_u8(text, ',');
    }
}

static void render_histogram(const Metric *metric, Buffer *text)
{
    for (size_t index = 0; index < COUNT_OF(bucket_limits); index++) {
        render_bucket_start(&metric->name, text);
        buffer_format(text, "le=\"%g\"} %" PRIu64 "\n", bucket_limits[index],
                      metric->buckets[index]);
    }
    render_bucket_start(&metric->name, text);
    buffer_format(text, "le=\"+Inf\"} %" PRIu64 "\n", metric->count);
    render_sample(&metric->name, "_sum", metric->value, text);
    render_sample(&metric->name, "_count", (double)metric->count, text);
}

void metrics_on_render(Metrics *metrics, void (*refresh)(void *context), void *context)
{
    metrics->refresh = refresh;
    metrics->refresh_context = context;
}

void metrics_render(const Metrics *metrics, Buffer *text)
{
    if (metrics->refresh)
        metrics->refresh(metrics->refresh_context);
    const char *previous_name = NULL;
    for (const Metric *metric = metrics->first; metric; metric = metric->next) {
        const MetricName *name = &metric->name;
        if (!text_equal(name->name, previous_name)) {
            buffer_format(text, "# HELP %s %s\n", name->name, name->help);
            buffer_format(text, "# TYPE %s %s\n", name->name, kind_names[metric->kind]);
        }
        previous_name = name->name;
        if (metric->kind == METRIC_HISTOGRAM)
            render_histogram(metric, text);
        else
            render_sample(name, "", metric->value, text);
    }
}
