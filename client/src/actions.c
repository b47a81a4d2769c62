/* A function for each command of messages/commands.h. */

#include "client/src/client.h"

static paddock_request send_aimed(paddock_client *client, CommandKind kind, paddock_aim aim)
{
    Aim record = presence_aim(client, aim);
    return command_send_at_once(client, kind, &record);
}

paddock_request paddock_attack(paddock_client *client, paddock_aim aim)
{
    return send_aimed(client, COMMAND_ATTACK, aim);
}

paddock_request paddock_throw_sphere(paddock_client *client, paddock_aim aim)
{
    return send_aimed(client, COMMAND_THROW_SPHERE, aim);
}

paddock_request paddock_take(paddock_client *client, uint32_t target)
{
    return command_send(client, COMMAND_TAKE, &(TakeOrder){target});
}

paddock_request paddock_put_down(paddock_client *client)
{
    return command_send(client, COMMAND_PUT_DOWN, NULL);
}

paddock_request paddock_throw(paddock_client *client, paddock_aim aim)
{
    return send_aimed(client, COMMAND_THROW, aim);
}

paddock_request paddock_interact(paddock_client *client, uint32_t target)
{
    return command_send(client, COMMAND_INTERACT, &(Target){.target = target});
}

paddock_request paddock_help_craft(paddock_client *client, uint32_t station, uint64_t starter)
{
    return command_send(client, COMMAND_INTERACT, &(Target){.target = station, .starter = starter});
}

paddock_request paddock_cancel_job(paddock_client *client, uint32_t station)
{
    return command_send(client, COMMAND_CANCEL_JOB, &(Target){.target = station});
}

paddock_request paddock_release(paddock_client *client)
{
    return command_send(client, COMMAND_RELEASE, NULL);
}

paddock_request paddock_craft(paddock_client *client, uint32_t station, const char *recipe,
                              int32_t units)
{
    return command_send(client, COMMAND_CRAFT, &(CraftOrder){station, recipe, units});
}

paddock_request paddock_close_menu(paddock_client *client)
{
    return command_send(client, COMMAND_CLOSE_MENU, NULL);
}

paddock_request paddock_accept_quest(paddock_client *client, const char *quest)
{
    return command_send(client, COMMAND_ACCEPT_QUEST, &(QuestChoice){quest});
}

paddock_request paddock_turn_in_quest(paddock_client *client, const char *quest)
{
    return command_send(client, COMMAND_TURN_IN_QUEST, &(QuestChoice){quest});
}

paddock_request paddock_switch_weapon(paddock_client *client, int32_t step)
{
    return command_send(client, COMMAND_SWITCH_WEAPON, &(WeaponStep){step});
}

paddock_request paddock_respawn(paddock_client *client)
{
    return command_send(client, COMMAND_RESPAWN, NULL);
}

paddock_request paddock_fast_travel(paddock_client *client, const char *stone)
{
    return command_send(client, COMMAND_FAST_TRAVEL, &(StoneChoice){stone});
}
