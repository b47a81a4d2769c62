/* A client's copy of the entities in its view, kept up by snapshots. A zeroed Replica is empty and
 * ready. */
#pragma once

#include "core/memory.h"
#include "wire/snapshot/entity_fields.h"

enum { POSE_HISTORY = 8 };

typedef struct {
    Tick tick;
    Vec3 position;
    float yaw;     /* in [-PI, PI) */
    Quat rotation; /* of a prop or shard */
} Pose;

/* Newest first. A moving entity is sampled every tick within 30 m, every 2 to 4 ticks further out,
 * and less often in a crowd. One at rest is not sampled at all, so a long gap between two poses
 * means that it stood at the older until shortly before the newer. */
typedef struct {
    uint32_t count; /* at least 1 */
    Pose poses[POSE_HISTORY];
} PoseHistory;

/* A pose as it travelled. */
typedef struct {
    Tick tick;
    uint32_t motion_words[MOTION_FIELD_COUNT];
    uint32_t rotation_word;
    uint32_t previous; /* the number in the log of this entity's sample before */
} PoseSample;

/* What has come for one place, and may not be in its EntityState yet. */
typedef struct {
    PoseSample sample;
    uint32_t word;  /* of `field`: the one besides the pose that changed last */
    uint8_t field;  /* or 0 */
    bool is_copied; /* to the EntityState */
} Latest;

/* Allocated singly: an array of them would be a megabyte to copy and clear whenever it doubled. */
typedef struct {
    EntityState state;
    size_t place;
} HeldEntity;

/* Most updates are of the pose and at most one other field, such as stamina. They touch `latest`
 * and the end of `log`, which are small, and leave `entities` alone until the game asks for the
 * entity. The arrays are by place. */
typedef struct {
    ARRAY(uint32_t) ids; /* 0 for an empty place */
    ARRAY(Latest) latest;
    ARRAY(HeldEntity *) entities;
    PoseSample *log; /* a ring of the samples that were last replaced */
    uint32_t logged_count;
} Replica;

/* Applies the entity updates of one snapshot, which must be newer than the last one applied.
 * False if they cannot be decoded, in which case only those before the fault have been applied. */
bool replica_apply(Replica *replica, Tick tick, Bytes updates);

/* Each entity in turn from a cursor of 0, then NULL. Pointers hold until the next change. */
const EntityState *replica_next(const Replica *replica, size_t *cursor);

/* NULL for one out of view. The search is linear. */
const EntityState *replica_find(const Replica *replica, uint32_t id);

/* Of an entity that one of those gave: back to `tick`, and at least two poses, if it has them. */
void replica_poses(const Replica *replica, const EntityState *entity, double tick,
                   PoseHistory *history);

/* Leaves it empty and ready. */
void replica_free(Replica *replica);
