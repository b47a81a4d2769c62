/* NET-2: what everyone in range may know of a boss. Numbers are part of the protocol. */
#pragma once

#include "core/basics.h"
#include "core/ticks.h"

typedef enum {
    BOSS_NONE, /* not a wild boss */
    BOSS_SLEEPING,
    BOSS_WAKING,
    BOSS_FIGHTING,
    BOSS_ROARING,
    BOSS_DOWN,
    BOSS_RESTING,
    BOSS_DEFEATED,
    BOSS_STAGE_COUNT,
} BossStage;

static const char *const BossStage_names[] = {
    "", "sleeping", "waking", "fighting", "roaring", "down", "resting", "defeated", NULL,
};

typedef enum {
    BOSS_ACTION_NONE,
    BOSS_ACTION_PATTERN,
    BOSS_ACTION_APPROACH,
    BOSS_ACTION_HOP_BACK,
    BOSS_ACTION_HOP_ASIDE,
    BOSS_ACTION_GO_HOME,
    BOSS_ACTION_COUNT,
} BossAction;

static const char *const BossAction_names[] = {
    "", "pattern", "approach", "hop_back", "hop_aside", "go_home", NULL,
};

enum { BOSS_BREAK_STEPS = 1000 };

/* An end of 0 means that there is no timer. A captured boss has only an action. */
typedef struct {
    uint32_t stage; /* a BossStage */
    uint32_t phase;
    uint32_t break_steps; /* of BOSS_BREAK_STEPS */
    Tick stage_ends;
    uint32_t action; /* a BossAction */
    uint32_t pattern;
    Tick action_start;
    Tick action_ends;
} BossState;

/* Of a mark, which appeared at its `action_start`. */
typedef struct {
    uint32_t caster;
    Tick strikes_at;
} MarkState;
