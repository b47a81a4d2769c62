/* DUN-1 to DUN-8: one run's way through a dungeon's stages. Pure: its host tells it what happens
 * and what tick it is, and carries out its spawns and rewards. */
#pragma once

#include "content/dungeons.h"
#include "core/ticks.h"

enum { RUN_DRAIN_LIMIT = 128 }; /* DUN-7: events in one drain */

/* `source` is the index of an area, a lever or a group, or else 0. */
typedef struct {
    StageEventKind kind;
    size_t source;
} StageEvent;

/* Each gives false if it fails, which fails the run. */
typedef struct {
    bool (*spawn)(void *context, size_t group);
    bool (*reward)(void *context, const Item *item, int count);
    void *context;
} RunHost;

typedef struct {
    const Dungeon *dungeon;
    RunHost host;
    RunStatus status;
    RunFailure failure;
    const Stage *stage;
    bool is_in_first_stage;
    Tick stage_ends; /* 0 for no timer */
    Tick ends;
    PartSet sealed;
    const char *branch; /* or NULL */
    int kills;
    uint32_t version; /* rises with each change that members are shown */

    PartSet tags;
    PartSet areas_seen;                      /* in this stage */
    PartSet spent_rules[DUNGEON_PART_LIMIT]; /* by stage */
    PartSet spawned;
    int monsters_left[DUNGEON_PART_LIMIT]; /* by group */
    StageEvent queue[RUN_DRAIN_LIMIT];
    size_t queued; /* since the last drain; those past the limit are only counted */
} Run;

/* Enters the first stage. `age_s` has already passed since the start was asked for. */
void run_start(Run *run, const Dungeon *dungeon, RunHost host, Tick now, double age_s);

/* These queue events. An area may be reported on every tick that a living member is in it. */
void run_note_area(Run *run, size_t area);
void run_note_lever(Run *run, size_t lever);
void run_note_monster_gone(Run *run, size_t group, bool captured);

/* Drains the queue, and then looks at the timers. */
void run_advance(Run *run, Tick now);

/* Does nothing to a run that has ended. */
void run_fail(Run *run, RunFailure failure);

/* Whether the event would do anything just now. */
bool run_awaits(const Run *run, StageEvent event);

int run_objectives(const Run *run);
const Grade *run_grade(const Run *run, double time_s);

/* What a dungeon last paid a player. Zeroed, it never has. */
typedef struct {
    uint64_t run;
    int64_t at_ms;
} LastReward;

/* DUN-5: false while the cooldown from another run's reward lasts. */
bool run_may_reward(const Dungeon *dungeon, LastReward last, uint64_t run, int64_t now_ms);
