/* Dungeons: a map of their own, and the stages that a run goes through in it. A dungeon's parts
 * name each other by keys that mean nothing outside it. A set of parts is a bit for each index. */
#pragma once

#include "content/maps.h"
#include "messages/runs.h"

enum {
    DUNGEON_LIMIT = 256,
    DUNGEON_PART_LIMIT = 32, /* of each kind, and rules in a stage */
    GROUP_SIZE_LIMIT = 16,
};

typedef uint32_t PartSet;

#define PART_BIT(index) ((PartSet)1 << (index))

/* `key` is NULL where there is none. */
typedef struct {
    const char *key;
    size_t index;
} PartRef;

/* A lever, a portal, or with its radius an area. */
typedef struct {
    const char *key;
    Vec3 position;
    float radius_m;
} DungeonPlace;

typedef CONTENT_LIST(DungeonPlace) DungeonPlaces;

typedef struct {
    const char *key;
    Obstacle obstacle;
} Barrier;

typedef enum { GROUP_WAVE, GROUP_BOSS } GroupKind;

/* Its monsters stand on a circle round `position`. */
typedef struct {
    const char *key;
    GroupKind kind;
    const Species *species;
    int level;
    int count;
    Vec3 position;
    float radius_m;
} MonsterGroup;

/* DUN-3: what a stage's rule may respond to. */
typedef enum {
    ON_ENTERED,
    ON_TIMEOUT,
    ON_AREA,
    ON_USED,
    ON_CAPTURED,
    ON_WAVE_DONE,
    ON_BOSS_DONE,
} StageEventKind;

/* DUN-5: what a transition may depend on. */
typedef enum { IF_ALWAYS, IF_HAS_TAG, IF_GROUP_DONE } StageConditionKind;

typedef struct {
    StageConditionKind kind;
    bool negated;
    PartRef tag;
    PartRef group;
} StageCondition;

typedef enum { DO_SPAWN, DO_SET_TAG, DO_CLEAR_TAG, DO_EMIT, DO_REWARD } StageActionKind;

typedef struct {
    StageActionKind kind;
    PartRef tag;
    PartRef group;
    StageEventKind event;
    const Item *item;
    int count;
} StageAction;

typedef struct {
    const char *key;
    CONTENT_LIST(StageCondition) conditions;
    PartRef to;
    const char *branch; /* or NULL */
} StageTransition;

typedef struct {
    StageEventKind event;
    PartRef source;
    bool once;
    CONTENT_LIST(StageAction) actions;
    CONTENT_LIST(StageTransition) transitions;
} StageRule;

/* DUN-2: it has either rules or an outcome. */
typedef struct {
    const char *key;
    double time_limit_s; /* 0 for none */
    CONTENT_LIST(const char *) sealed_keys;
    PartSet sealed;
    CONTENT_LIST(StageRule) rules;
    RunStatus outcome; /* RUN_RUNNING unless it is terminal */
    bool is_reachable;
} Stage;

/* DUN-8: a clear gets the first grade whose time and objectives it meets. */
typedef struct {
    const char *key;
    double time_cap_s; /* 0 for any */
    int objectives;
} Grade;

typedef struct {
    const GameMap *map;
    Vec3 position;
    float yaw; /* players come back out in front of it */
    float apron_m;
    Vec3 way_back; /* that far in front, and not below the ground */
} DungeonEntrance;

struct Dungeon {
    CONTENT_ROW;
    const GameMap *map;
    DungeonEntrance entrance;
    int required_level;
    double time_limit_s;
    double linger_s; /* after a run's end, until those who stay are sent out */
    double reward_cooldown_s;
    BodySize fitting_body; /* of its entrance, levers and portals */
    DungeonPlaces areas;
    DungeonPlaces levers;
    DungeonPlaces portals;
    CONTENT_LIST(Barrier) barriers;
    CONTENT_LIST(MonsterGroup) groups;
    CONTENT_LIST(const char *) tags;
    PartSet objective_tags; /* those that choose no branch */
    PartRef start;
    CONTENT_LIST(Stage) stages;
    CONTENT_LIST(Grade) grades;
};

/* The place on the ground `apron_m` from the entrance, this far round from its front. It needs
 * the map's terrain, so only a zone of that map may ask. */
Vec3 entrance_surroundings(const DungeonEntrance *entrance, float turn);
