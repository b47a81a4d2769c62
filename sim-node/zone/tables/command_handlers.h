/* Who handles each command of messages/commands.h. */
#pragma once

#include "sim-node/zone/players/command.h"

/* Each row: the command, and its CommandHandler. */
#define COMMAND_HANDLERS(HANDLER)                         \
    HANDLER(ATTACK, attack_command)                       \
    HANDLER(USE_SKILL, use_skill_command)                 \
    HANDLER(THROW_SPHERE, throw_sphere_command)           \
    HANDLER(TAKE, take_command)                           \
    HANDLER(PUT_DOWN, put_down_command)                   \
    HANDLER(THROW, throw_command)                         \
    HANDLER(INTERACT, interact_command)                   \
    HANDLER(CANCEL_JOB, cancel_job_command)               \
    HANDLER(RELEASE, release_command)                     \
    HANDLER(CLOSE_MENU, close_menu_command)               \
    HANDLER(CRAFT, craft_command)                         \
    HANDLER(ACCEPT_QUEST, accept_quest_command)           \
    HANDLER(TURN_IN_QUEST, turn_in_quest_command)         \
    HANDLER(SWITCH_WEAPON, switch_weapon_command)         \
    HANDLER(RESPAWN, respawn_command)                     \
    HANDLER(FAST_TRAVEL, fast_travel_command)             \
    HANDLER(DROP, drop_command)                           \
    HANDLER(DEPOSIT, deposit_command)                     \
    HANDLER(WITHDRAW, withdraw_command)                   \
    HANDLER(ARRANGE_CONTAINER, arrange_container_command) \
    HANDLER(CLOSE_CONTAINER, close_container_command)     \
    HANDLER(SELECT_PAL, select_pal_command)               \
    HANDLER(SUMMON, summon_command)                       \
    HANDLER(PARTNER_SKILL, partner_skill_command)         \
    HANDLER(ORDER_WORK, order_work_command)               \
    HANDLER(STOP_WORK, stop_work_command)

#define HANDLER(NAME, handler) CommandHandler handler;
COMMAND_HANDLERS(HANDLER)
#undef HANDLER
