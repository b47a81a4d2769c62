/* What every server executable shares: flags, the log, the loop, the content pack, metrics, health
 * endpoints, the bus, a place in the registry, and a graceful stop. A main() reads:
 *
 *     Process *process = process_create(&(ProcessOptions){...}, count, arguments);
 *     Part *part = part_create(process);
 *     process_run(process);
 *     part_destroy(part);
 *     process_destroy(process);
 *
 * Everything here runs on the loop's thread. */
#pragma once

#include "bus/bus.h"
#include "core/options.h"
#include "messages/registry.h"

typedef struct Content Content;
typedef struct HttpRequest HttpRequest;
typedef struct Process Process;
typedef struct Repeater Repeater;

typedef struct {
    Role role;
    const char *summary;   /* one line, for --help */
    const Option *options; /* the executable's own, besides the common ones */
    size_t option_count;
} ProcessOptions;

/* Reads the flags, loads the pack and starts listening. On failure it logs one line and exits. */
Process *process_create(const ProcessOptions *options, int count, char **arguments);

/* For a failure at start-up: logs one line and exits with 1. */
_Noreturn void process_fail(const Failure *failure);

/* Returns once the process has stopped. */
void process_run(Process *process);

/* Call after the parts have been destroyed: it runs the loop until their handles have closed. */
void process_destroy(Process *process);

uv_loop_t *process_loop(Process *process);
Bus *process_bus(const Process *process);
Metrics *process_metrics(const Process *process);

/* The BUS_KEY_SIZE bytes that all the cluster's processes share. Derive a key for each use. */
const uint8_t *process_cluster_key(const Process *process);

/* This process as it announces itself. */
const ProcessEntry *process_entry(const Process *process);

typedef void ProcessCallback(void *context);

/* Calls back every so often from process_run, also while stopping. It needs no closing. */
Repeater *process_every(Process *process, int interval_ms, ProcessCallback *callback,
                        void *context);

/* For a callback that finds nothing to do: puts the next call off for so long, so that an idle
 * process is not woken. Whatever brings work must then resume it, which is cheap to do often. */
void repeater_pause(Repeater *repeater, double seconds);
void repeater_resume(Repeater *repeater);

/* The content pack
 *
 * A reload replaces it between two turns of the loop: to keep one for longer, use content_retain.
 * Until it is confirmed as the cluster's, it is the folder's, or NULL if that did not load. */

const Content *process_content(const Process *process);
bool process_content_is_confirmed(const Process *process);
int64_t process_content_generation(const Process *process);
const char *process_content_folder(const Process *process);

/* Health */

/* Sets /readyz, and tells the registry at once of a change. A process starts unready. */
void process_set_ready(Process *process);
void process_set_unready(Process *process, const char *reason);

/* Answers a request for /healthz, /readyz or /metrics, as its path says. Every role but the
 * gateway, which routes to this from its own ports, serves them at --health-listen. */
void process_serve_health(Process *process, HttpRequest *request);

/* Says where that is, for the gateway: "HOST:PORT". */
void process_set_health_address(Process *process, const char *address);

/* Stopping */

/* On SIGTERM or SIGINT the process turns unready and calls `begin`. The loop runs on until
 * `is_finished` says so, which is asked every few milliseconds, or for PROCESS_STOP_LIMIT_MS. Then
 * the process withdraws from the registry, and process_run returns. Either may be NULL. */
typedef struct {
    ProcessCallback *begin;
    bool (*is_finished)(void *context);
    void *context;
} StopHook;

enum { PROCESS_STOP_LIMIT_MS = 2500 };

void process_on_stop(Process *process, StopHook hook);
bool process_is_stopping(const Process *process);

/* The directory
 *
 * The latest that the world service gave: empty at first, and kept while it is away. What these
 * return holds until control goes back to the loop. A bus call with no address goes to a ready
 * replica from here, or for the world service to --world-bus. */

const Directory *process_directory(const Process *process);

/* Whether the world service has answered within the last few seconds. */
bool process_directory_is_fresh(const Process *process);

/* By clock_seconds: the directory has all that the world service had committed by then. */
double process_directory_as_of(const Process *process);

/* The ready replica that every process picks for this subject, so that its cache hits. Any other
 * would serve it as well. NULL if there is none. */
const ProcessEntry *process_replica_for(const Process *process, Role role, uint64_t subject);

/* NULL if the zone is not loaded, as far as the directory knows. */
const ZoneEntry *process_find_zone(const Process *process, const char *zone);

/* Calls back whenever the directory has become different. */
void process_on_directory(Process *process, ProcessCallback *callback, void *context);

/* Asks for a fresh directory soon. Cheap to call often. */
void process_refresh_directory(Process *process);

/* Every process answers this for itself. The directory may still list one that has died. */
METHOD(service, identify, METHOD_QUERY, Nothing, ProcessEntry);
