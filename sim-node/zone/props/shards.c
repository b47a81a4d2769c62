#include "sim-node/zone/props/shards.h"

#include "rules/destruction.h"
#include "sim-node/zone/core/system.h"

#include <sys/queue.h>

/* The pieces of one prop begin face to face, and pass through each other while they fly apart. They
 * begin to collide a few at a time, over as long again. */
enum { PARTING_TICKS = TICKS_PER_SECOND / 3 };

typedef struct Shard {
    Rigid rigid;
    Tick made_at;
    TAILQ_ENTRY(Shard) by_age;
} Shard;

typedef struct {
    TAILQ_HEAD(ShardQueue, Shard) oldest_first;
    int count;
} Shards;

/* Those that go in a tick keep their slots until it ends, beside those that take their place. */
const EntityClass shard_class = {
    .name = "shard",
    .kind = ENTITY_SHARD,
    .size = sizeof(Shard),
    .cap = 2 * SHARD_LIMIT,
    .is_scenery = true,
};

static Shards *shards_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, shards);
}

void shard_remove(Zone *zone, Rigid *shard)
{
    TAILQ_REMOVE(&shards_of(zone)->oldest_first, (Shard *)shard, by_age);
    shards_of(zone)->count--;
    rigid_hold(zone, shard);
    entity_remove(zone, &shard->entity);
}

static Rigid *make_shard(Zone *zone, const Prop *prop, Vec3 position)
{
    Shards *shards = shards_of(zone);
    Shard *shard =
        entity_spawn(zone, &shard_class, (EntityOptions){&prop->type->row, .position = position});
    if (!shard)
        return NULL;
    while (shards->count >= zone->rules->physics.shard_limit)
        shard_remove(zone, &TAILQ_FIRST(&shards->oldest_first)->rigid);
    TAILQ_INSERT_TAIL(&shards->oldest_first, shard, by_age);
    shards->count++;
    shard->made_at = zone->tick;
    shard->rigid.credit = prop->rigid.credit;
    return &shard->rigid;
}

void shards_scatter(Zone *zone, const Prop *prop, const Blow *blow)
{
    const PropKit *kit = prop_kit(zone, prop->type);
    BodyMotion whole = physics_motion(bodies_world(zone), prop->rigid.body);
    for (size_t index = 0; index < prop->type->shards.count; index++) {
        const PropShard *piece = &prop->type->shards.items[index];
        Vec3 position = vec3_add(whole.position, quat_rotate(whole.rotation, piece->centre));
        Rigid *shard = make_shard(zone, prop, position);
        if (!shard)
            return;
        shard->mass = piece->mass;
        shard->entity.state.shard = (uint32_t)index;
        Vec3 kick = shard_kick(&zone->rules->physics, vec3_subtract(position, blow->point),
                               blow->direction, blow->scatter);
        Vec3 velocity = physics_velocity_at(bodies_world(zone), prop->rigid.body, position);
        velocity = vec3_advance(velocity, blow->direction, blow->recoil);
        BodyOptions options = {
            .shape = kit->shards[index],
            .motion = {position, whole.rotation, vec3_add(velocity, kick), whole.spin},
            .friction = prop->type->friction,
            .is_debris = true,
            .group = prop->rigid.entity.state.id,
            .group_steps = PARTING_TICKS + shard->entity.state.id % PARTING_TICKS,
        };
        if (!rigid_let_loose(zone, shard, options))
            shard_remove(zone, shard);
    }
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    TAILQ_INIT(&shards_of(zone)->oldest_first);
    return true;
}

static void tick(Zone *zone)
{
    double lifetime_s = zone->rules->physics.shard_lifetime_s;
    for (Shard *oldest; lifetime_s > 0 && (oldest = TAILQ_FIRST(&shards_of(zone)->oldest_first)) &&
                        zone_has_waited(zone, oldest->made_at, lifetime_s);)
        shard_remove(zone, &oldest->rigid);
}

const System shards_system = {.state_size = sizeof(Shards), .start = start, .tick = tick};
