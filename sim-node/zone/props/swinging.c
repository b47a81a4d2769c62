/* HOLD-3: a swung prop wears with each victim, and breaks on the first after it is worn out. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/props/strain.h"

static void break_in_hand(Zone *zone, Player *player)
{
    Prop *prop = player->hands.prop;
    const EntityState *held = &prop->rigid.entity.state;
    Blow blow = {
        .point = held->position,
        .direction = vec3_from_angles(player->actor.cast.yaw, 0),
        .scatter = 1,
    };
    prop->rigid.credit = credit_to(zone, attacker_of(&player->actor));
    hands_release(zone, player, (BodyMotion){held->position, .rotation = held->rotation});
    if (rigid_is_loose(&prop->rigid))
        strain_break(zone, prop, &blow);
}

static void on_skill_advanced(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    Player *player = player_of(entity);
    Hands *hands = &player->hands;
    const Cast *cast = &player->actor.cast;
    if (!hands->prop || !cast->skill || cast->victim_count == 0 ||
        cast->skill != hands_swing(zone, hands))
        return;
    uint32_t *durability = &hands->prop->rigid.entity.state.durability;
    if (hands->swing_serial != cast->serial) {
        hands->swing_serial = cast->serial;
        hands->victims_counted = 0;
        if (*durability == 0) {
            break_in_hand(zone, player);
            return;
        }
    }
    size_t wear = cast->victim_count - hands->victims_counted;
    hands->victims_counted = cast->victim_count;
    *durability = wear < *durability ? *durability - (uint32_t)wear : 0;
}

const System swinging_system = {
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_SKILL_ADVANCED] = on_skill_advanced},
};
