#include "sim-node/zone/exploration/discovery.h"

#include "sim-node/zone/players/player.h"

static void take_reply(Zone *zone, const CallReply *reply)
{
    const Novelty *novelty = reply->body;
    if (reply->refusal == ACCEPTED && novelty->is_new)
        player_tell(zone, reply->context.number, EVENT_DISCOVERED, &novelty->discovery);
    ticket_settle_by_reply(zone, reply);
}

ZoneCall discovery_call(Player *player, const Discovery *discovery)
{
    return (ZoneCall){
        .method = &world_discover_method,
        .subject = player->id,
        .body = discovery,
        .payer = &player->actor.entity,
        .on_reply = take_reply,
        .context.number = player->id,
    };
}
