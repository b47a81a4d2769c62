/* Counters, gauges and histograms, rendered in Prometheus's text format. For one thread. */
#pragma once

#include "core/buffer.h"

typedef struct Metrics Metrics;
typedef struct Metric Metric;

/* Texts are copied. A metric has at most one label; leave both of its fields NULL for none. */
typedef struct {
    const char *name;
    const char *help;
    const char *label;
    const char *label_value;
} MetricName;

Metrics *metrics_create(void);
void metrics_destroy(Metrics *metrics);

/* Each finds its metric or adds it. The search is linear: keep the pointer, which lives as long as
 * `metrics`. A histogram measures seconds, from 0.1 ms to 10 s. */
Metric *metrics_counter(Metrics *metrics, MetricName name);
Metric *metrics_gauge(Metrics *metrics, MetricName name);
Metric *metrics_histogram(Metrics *metrics, MetricName name);

void metric_add(Metric *metric, double amount);
void metric_set(Metric *metric, double value);
void metric_observe(Metric *histogram, double seconds);
double metric_value(const Metric *metric);

/* `refresh` is called before each rendering, for gauges that cost too much to keep current. It
 * replaces any earlier one, and may be NULL. */
void metrics_on_render(Metrics *metrics, void (*refresh)(void *context), void *context);

void metrics_render(const Metrics *metrics, Buffer *text);
