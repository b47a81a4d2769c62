#include "sim-node/zone/dungeons/passage.h"

#include "sim-node/zone/players/player.h"

float passage_reach_m(const Zone *zone)
{
    return zone->rules->interaction.dungeon_reach_m;
}

void passage_ask(Zone *zone, const Use *use, const Method *method, Passage passage,
                 CallReplyHandler *on_reply)
{
    Entity *entity = &use->player->actor.entity;
    passage.presence = use->player->presence;
    passage.hp = entity->health.hp;
    passage.name = entity->state.name;
    ZoneCall call = {
        .method = method,
        .subject = use->player->id,
        .body = &passage,
        .payer = entity,
        .on_reply = on_reply ? on_reply : ticket_settle_by_reply,
    };
    ticket_call(zone, use->ticket, call);
}
