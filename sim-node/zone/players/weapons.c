/* The commands that use or change what a player has in hand. Skills are granted by construction
 * (SKL-1): a client names an action, never a skill. */
#include "sim-node/zone/players/player.h"
#include "sim-node/zone/tables/command_handlers.h"

static Refusal cast_along_aim(Zone *zone, const ZoneCommand *command, const Skill *skill)
{
    const Aim *aim = command->body;
    CastOrder order = {skill, angle_between(0, aim->yaw), aim->pitch, command->ticket};
    return cast_begin(zone, &command->player->actor, order);
}

Refusal attack_command(Zone *zone, const ZoneCommand *command)
{
    return cast_along_aim(zone, command, command->player->weapon_skill);
}

Refusal throw_sphere_command(Zone *zone, const ZoneCommand *command)
{
    return cast_along_aim(zone, command, zone->rules->player.throw_skill);
}

/* INV-10. The avatar changes weapon when the new view comes. */
Refusal switch_weapon_command(Zone *zone, const ZoneCommand *command)
{
    if (!command->recall && !action_permits(&command->player->actor, MAY_SWITCH_WEAPON))
        return REFUSE_WRONG_STATE;
    ZoneCall call = {&inventory_switch_weapon_method, command->player->id, .body = command->body};
    return command_forward(zone, command, call);
}
