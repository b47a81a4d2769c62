#include "core/clock.h"
#include "core/rng.h"
#include "process/process_state.h"

#include <stdlib.h>
#include <string.h>

static const double FRESH_FOR_S = 3.0;

const Directory *process_directory(const Process *process)
{
    return &process->registration.directory;
}

bool process_directory_is_fresh(const Process *process)
{
    return clock_seconds() - process->registration.answered_at < FRESH_FOR_S;
}

double process_directory_as_of(const Process *process)
{
    return process->registration.as_of;
}

const ProcessEntry *process_replica_for(const Process *process, Role role, uint64_t subject)
{
    ProcessEntryList entries = process_directory(process)->processes;
    size_t count = 0;
    for (size_t index = 0; index < entries.count; index++)
        count += entries.items[index].role == role && entries.items[index].ready;
    /* Mixed, since ids come in strides: every new guest takes three. */
    size_t skip = count > 0 ? rng_mix(subject) % count : 0;
    for (size_t index = 0; index < entries.count; index++) {
        if (entries.items[index].role == role && entries.items[index].ready && skip-- == 0)
            return &entries.items[index];
    }
    return NULL;
}

/* The address of a ready process in the role, taking replicas in turn. NULL if there is none. */
static const char *process_choose(Process *process, Role role)
{
    ProcessEntryList entries = process_directory(process)->processes;
    size_t *turn = &process->registration.turns[role];
    /* Only a world replica can renew a stale directory, and one that was not ready may be now. */
    bool takes_unready = role == ROLE_WORLD && !process_directory_is_fresh(process);
    const char *away = NULL;
    for (size_t tried = 0; tried < entries.count; tried++) {
        *turn = (*turn + 1) % entries.count;
        const ProcessEntry *entry = &entries.items[*turn];
        if (entry->role != role || !(entry->ready || takes_unready))
            continue;
        if (!bus_peer_is_away(process->bus, entry->address))
            return entry->address;
        away = away ? away : entry->address;
    }
    /* One step more, so that those which are all away still take turns. */
    *turn += 1;
    return away;
}

/* While the directory is stale, the world replicas in it may all be gone, but so may the one that
 * the flags name. Trying them alternately finds whichever is there. */
static const char *choose_world(Process *process)
{
    if (process->entry.role == ROLE_WORLD)
        return process->entry.address;
    Registration *registration = &process->registration;
    registration->tries_flag = !process_directory_is_fresh(process) && !registration->tries_flag;
    const char *listed = registration->tries_flag ? NULL : process_choose(process, ROLE_WORLD);
    return listed ? listed : process->flags.world_bus;
}

const char *directory_resolve(void *context, Role role, uint64_t subject)
{
    Process *process = context;
    const ProcessEntry *usual = subject ? process_replica_for(process, role, subject) : NULL;
    if (usual && process_directory_is_fresh(process) &&
        !bus_peer_is_away(process->bus, usual->address))
        return usual->address;
    const char *address =
        role == ROLE_WORLD ? choose_world(process) : process_choose(process, role);
    if (!address)
        process_refresh_directory(process);
    return address;
}

static int compare_names(const void *zone, const void *entry)
{
    return strcmp(zone, ((const ZoneEntry *)entry)->zone);
}

const ZoneEntry *process_find_zone(const Process *process, const char *zone)
{
    ZoneEntryList zones = process_directory(process)->zones;
    return zones.count > 0 ? bsearch(text_or_empty(zone), zones.items, zones.count,
                                     sizeof(ZoneEntry), compare_names)
                           : NULL;
}

void process_on_directory(Process *process, ProcessCallback *callback, void *context)
{
    *ARRAY_PUSH(&process->registration.subscribers) = (Subscriber){callback, context};
}
