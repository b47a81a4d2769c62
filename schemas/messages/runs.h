/* Dungeon runs. The world service gives each a zone instance, moves players in and out, and keeps
 * the records; the run itself lives only in that zone. But for the records, all of these come from
 * a sim-node, and name its zone by the envelope's fence. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum {
    RUN_LIMIT = 2048,      /* instances at once */
    ZONE_RUN_LIMIT = 128,  /* of those, that began in one zone */
    RUN_MEMBER_LIMIT = 32, /* players who ever join one */
    DUNGEON_RECORD_LIMIT = 256,
};

/* Mode codes. */
enum { LEVER_IDLE, LEVER_READY };
enum { PORTAL_OUT, PORTAL_IN };

typedef enum { RUN_RUNNING, RUN_SUCCEEDED, RUN_FAILED } RunStatus;

static const char *const RunStatus_names[] = {"running", "succeeded", "failed", NULL};

/* DUN-7: why a run failed. */
typedef enum {
    RUN_NO_FAILURE,
    RUN_TIMEOUT,
    RUN_OWNER_DOWN,
    RUN_OWNER_LEFT,
    RUN_TARGET_LOST,
    RUN_ERROR,
    RUN_FAILURE_STAGE, /* one that something other than a timeout led to */
} RunFailure;

static const char *const RunFailure_names[] = {
    "none", "timeout", "owner_down", "owner_left", "target_lost", "error", "failure_stage", NULL,
};

/* `age_ms` is the time since it was asked for. `id` is 0 for no run. */
RECORD(LiveRun,
       (1, ID, id),
       (2, TEXT, dungeon, .max = KEY_LIMIT),
       (3, ID, owner),
       (4, TEXT, owner_name, .max = PLAYER_NAME_LIMIT),
       (5, LONG, age_ms));

RECORD(LiveRuns,
       (1, LIST(LiveRun), runs, .max = ZONE_RUN_LIMIT));

/* Those that began in the zone, and can still be joined. */
METHOD(world, list_runs, METHOD_QUERY, Nothing, LiveRuns);

/* A start names the `dungeon` and the player, and a join the `run`. */
RECORD(Passage,
       (1, LONG, presence),
       (2, REAL, hp),
       (3, TEXT, dungeon, .max = KEY_LIMIT),
       (4, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (5, ID, run));

/* Subject: the player. Each is a world.place that keeps their HP. */
METHOD(world, start_run, METHOD_OP, Passage, Nothing);
METHOD(world, join_run, METHOD_OP, Passage, Nothing);
METHOD(world, leave_run, METHOD_OP, Passage, Nothing);

RECORD(RunMember,
       (1, ID, player_id, .min = 1));

/* `number` counts the run's rewards, and each is paid once. */
RECORD(RunReward,
       (1, ID, run),
       (2, INT, number),
       (3, NESTED(ItemCount), items),
       (4, LIST(RunMember), members, .max = RUN_MEMBER_LIMIT));

METHOD(world, reward_run, METHOD_OP, RunReward, Nothing);

RECORD(RunResult,
       (1, ID, run),
       (2, BOOL, cleared),
       (3, LONG, time_ms),
       (4, TEXT, branch, .max = KEY_LIMIT),
       (5, INT, kills),
       (6, LIST(RunMember), members, .max = RUN_MEMBER_LIMIT));

METHOD(world, finish_run, METHOD_OP, RunResult, Nothing);

RECORD(RunChoice,
       (1, ID, run));

/* Gives up the instance. Whoever is still in it comes back at the entrance. */
METHOD(world, close_run, METHOD_WRITE, RunChoice, Nothing);

/* DUN-9: a player's record in one dungeon. */
RECORD(DungeonRecord,
       (1, TEXT, dungeon, PACK_KEY),
       (2, LONG, clears),
       (3, LONG, fails),
       (4, LONG, kills, .doc = "Monsters killed in the player's runs."),
       (5, LONG, rewards, .doc = "Items paid."),
       (6, REAL, best_time_s, .optional = true, .doc = "Of a clear."),
       (7, TEXT, last_branch, .optional = true, PACK_KEY));

RECORD(DungeonRecords,
       (1, LIST(DungeonRecord), records, .max = DUNGEON_RECORD_LIMIT));

/* Subject: the player. */
METHOD(world, get_dungeon_records, METHOD_QUERY, Nothing, DungeonRecords);

/* To each member as they arrive, and whenever it changes. Ends are ticks, and 0 is no timer.
 * `sealed` has a bit for each of the dungeon's barriers. */
RECORD(RunView,
       (1, TEXT, dungeon, .max = KEY_LIMIT),
       (2, ID, owner),
       (3, ENUM(RunStatus), status),
       (4, TEXT, stage, .max = KEY_LIMIT),
       (5, UINT, stage_ends),
       (6, UINT, run_ends),
       (7, UINT, sealed),
       (8, INT, objectives),
       (9, TEXT, branch, .optional = true, .max = KEY_LIMIT),
       (10, ENUM(RunFailure), failure),
       (11, TEXT, grade, .optional = true, .max = KEY_LIMIT),
       (12, REAL, time_s, .optional = true));
