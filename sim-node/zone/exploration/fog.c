/* MAP-1: lifts the fog around each player, and has the world service store it in batches. */
#include "rules/fog.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(fog);

enum {
    SAVE_INTERVAL_TICKS = 4 * TICKS_PER_SECOND, /* leaves a second of MAP-2's five to commit */
    RETRY_TICKS = TICKS_PER_SECOND / 3,
};

typedef struct {
    uint64_t player_id;
    Fog fog;
} UnsavedFog;

typedef struct {
    ARRAY(UnsavedFog) queue; /* oldest first, and up to ZONE_PLAYER_LIMIT */
    size_t sent;             /* how many the call under way carries */
    Tick gathered_at;
    Tick quiet_until;
} FogQueue;

/* Since the avatar entered this zone. The world service adds it to the rest. */
typedef struct {
    Fog fog;
    bool is_unsaved;
} LiftedFog;

static FogQueue *queue_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, fog);
}

static LiftedFog *lifted_by(const Player *player)
{
    return COMPONENT(&player->actor.entity, fog);
}

/* Players take turns, so that no one tick has them all. */
static void look_around(Zone *zone, Player *player)
{
    const WorldRules *rules = &zone->rules->world;
    const CommonState *state = &player->actor.entity.state;
    LiftedFog *lifted = lifted_by(player);
    if ((zone->tick + state->id) % ticks_from_seconds(rules->fog_interval_s) == 0)
        lifted->is_unsaved |=
            fog_reveal(&lifted->fog, zone->map->size_m, state->position, rules->fog_radius_m);
}

static void enqueue(Zone *zone, Player *player)
{
    FogQueue *state = queue_of(zone);
    if (!lifted_by(player)->is_unsaved || state->queue.count == ZONE_PLAYER_LIMIT)
        return;
    *ARRAY_PUSH(&state->queue) = (UnsavedFog){player->id, lifted_by(player)->fog};
    lifted_by(player)->is_unsaved = false;
}

static void take_reply(Zone *zone, const CallReply *reply)
{
    FogQueue *state = queue_of(zone);
    if (reply->refusal == ACCEPTED || reply->refusal == REFUSE_STALE_EPOCH) {
        state->queue.count -= state->sent;
        memmove(state->queue.items, state->queue.items + state->sent,
                state->queue.count * sizeof(UnsavedFog));
    } else {
        state->quiet_until = zone->tick + RETRY_TICKS;
    }
    state->sent = 0;
}

static void send_queue(Zone *zone, FogQueue *state)
{
    FogSaves saves = {
        zone->map->key,
        {ARENA_ARRAY(&zone->scratch, FogSave, state->queue.count), state->queue.count}};
    for (size_t i = 0; i < state->queue.count; i++) {
        const UnsavedFog *unsaved = &state->queue.items[i];
        saves.players.items[i] = (FogSave){unsaved->player_id, {unsaved->fog.bits, FOG_SIZE}};
    }
    state->sent = state->queue.count;
    call_send(zone, (ZoneCall){&world_reveal_fog_method, .body = &saves, .priority = CALL_UPKEEP,
                               .on_reply = take_reply});
}

static void tick(Zone *zone)
{
    FogQueue *state = queue_of(zone);
    if (zone->map->is_dungeon)
        return;
    players_each(zone, look_around);
    if (state->queue.count == 0 && zone->tick - state->gathered_at >= SAVE_INTERVAL_TICKS) {
        state->gathered_at = zone->tick;
        players_each(zone, enqueue);
    }
    if (state->queue.count > 0 && state->sent == 0 && zone->tick >= state->quiet_until)
        send_queue(zone, state);
}

static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    enqueue(zone, player_of(event->entity));
}

static void stop(Zone *zone)
{
    free(queue_of(zone)->queue.items);
}

const System fog_system = {
    .state_size = sizeof(FogQueue),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(LiftedFog)},
    .tick = {[PHASE_SAVES] = tick},
    .stop = stop,
    .on = {[ZONE_PLAYER_LEFT] = on_player_left},
};
