/* CAP-1: for as long as the aim button is held, a throw follows the aim until the sphere leaves. */
#include "motion/input.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

static void on_input(Zone *zone, const ZoneEvent *event)
{
    Cast *cast = &actor_of(event->entity)->cast;
    if (cast->skill != zone->rules->player.throw_skill ||
        !(event->input->buttons & BUTTON_AIM_THROW))
        return;
    cast->yaw = input_aim_yaw(event->input);
    cast->pitch = input_aim_pitch(event->input);
}

const System throw_aim_system = {.on = {[ZONE_PLAYER_INPUT] = on_input}};
