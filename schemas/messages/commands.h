/* What a client asks of its zone, over the reliable channel. The server answers each with one Done
 * event, once it has settled it. */
#pragma once

#include "messages/atlas.h"
#include "messages/building.h"
#include "messages/chat.h"
#include "messages/containers.h"
#include "messages/crafting.h"
#include "messages/entity_state.h"
#include "messages/inventory.h"
#include "messages/pals.h"
#include "messages/quests.h"
#include "messages/scripts.h"
#include "messages/trade.h"

enum { COMMAND_BODY_LIMIT = 2048 }; /* bytes */

/* A direction from the character's chest, and the server tick that the client was showing. */
RECORD(Aim,
       (1, FLOAT, yaw, .min = -7, .max = 7),
       (2, FLOAT, pitch, .min = -1.58, .max = 1.58),
       (3, REAL, view_tick));

RECORD(SkillUse,
       (1, TEXT, skill, .min = 1, .max = KEY_LIMIT),
       (2, NESTED(Aim), aim));

/* At a public station, `starter` names the player whose job to help with. */
RECORD(Target,
       (1, ENTITY, target),
       (2, ID, starter, .optional = true));

/* Without a target, the nearest prop that can be taken. */
RECORD(TakeOrder,
       (1, ENTITY, target, .optional = true));

RECORD(CraftOrder,
       (1, ENTITY, station),
       (2, TEXT, recipe, .min = 1, .max = KEY_LIMIT),
       (3, INT, units, .min = 1, .max = CRAFT_UNIT_LIMIT));

/* Left out, `pal` is the one that is selected. */
RECORD(SummonOrder,
       (1, ID, pal, .optional = true));

/* `store` is a container. */
RECORD(WorkOrder,
       (1, TEXT, item, .min = 1, .max = KEY_LIMIT),
       (2, ENTITY, store),
       (3, BOOL, hurry, .optional = true));

RECORD(BreedOrder,
       (1, ENTITY, station),
       (2, ID, mother),
       (3, ID, father));

RECORD(Held,
       (1, BOOL, held));

typedef struct {
    const char *name;
    const RecordType *record;
    Permission needs; /* of the player's state; without it, the handler sees to that */
    bool durable;     /* it is one op, whose outcome can be recalled */
    bool may_earn;    /* refused while the zone could not send a reward */
    const char *view; /* whose indices it uses: the client fills in that view's `version` */
    const Method *op; /* for forward_to_op: it takes the same record, with the player as subject */
} CommandType;

/* Each row: number, name, the name as text, record, the zone's handler, and settings of
 * CommandType. Numbers are part of the protocol: add to the end. When each is done:
 *
 *     attack        as the cast ends
 *     use_skill     the same
 *     throw_sphere  on a miss, or when the reveal has ended and a capture is stored
 *     take          as that state ends, and put_down likewise
 *     throw         as the cast ends
 *     interact      when the hold has had its effect, or ends; for station work, when work stops
 *     cancel_job    the same, for the cancel hold
 *     command       as the script's handler returns
 *     say           once it is stored, or for `near` told
 *     set_access    once it is stored
 *     trade_offer   once the window shows it; the other commands of trade at once
 *     release       at once; the hold that it ends is done too, `interrupted` if it had no effect
 */
#define COMMANDS(COMMAND)                                                                          \
    COMMAND(1, ATTACK, "attack", Aim, attack_command, .durable = false, .may_earn = true)          \
    COMMAND(2, THROW_SPHERE, "throw_sphere", Aim, throw_sphere_command, .durable = false,          \
            .may_earn = true)                                                                      \
    COMMAND(3, INTERACT, "interact", Target, interact_command, .durable = false, .needs = MAY_USE) \
    COMMAND(4, CANCEL_JOB, "cancel_job", Target, cancel_job_command, .durable = false,             \
            .needs = MAY_USE)                                                                      \
    COMMAND(5, RELEASE, "release", Nothing, release_command, .durable = false)                     \
    COMMAND(6, CLOSE_MENU, "close_menu", Nothing, close_menu_command, .durable = false)            \
    COMMAND(7, CRAFT, "craft", CraftOrder, craft_command, .durable = true, .needs = MAY_USE)       \
    COMMAND(8, ACCEPT_QUEST, "accept_quest", QuestChoice, accept_quest_command, .durable = true,   \
            .needs = MAY_USE)                                                                      \
    COMMAND(9, TURN_IN_QUEST, "turn_in_quest", QuestChoice, turn_in_quest_command,                 \
            .durable = true, .needs = MAY_USE)                                                     \
    COMMAND(10, SWITCH_WEAPON, "switch_weapon", WeaponStep, forward_to_op, .durable = true,        \
            .needs = MAY_SWITCH_WEAPON, .op = &inventory_switch_weapon_method)                     \
    COMMAND(11, RESPAWN, "respawn", Nothing, respawn_command, .durable = false,                    \
            .needs = MAY_RESPAWN)                                                                  \
    COMMAND(12, FAST_TRAVEL, "fast_travel", StoneChoice, fast_travel_command, .durable = true,     \
            .needs = MAY_USE)                                                                      \
    COMMAND(13, USE_SKILL, "use_skill", SkillUse, use_skill_command, .durable = false,             \
            .may_earn = true)                                                                      \
    COMMAND(14, DROP, "drop", PartOfStack, drop_command, .durable = true, .view = "inventory")     \
    COMMAND(15, DEPOSIT, "deposit", PartOfStack, deposit_command, .durable = true,                 \
            .view = "inventory")                                                                   \
    COMMAND(16, WITHDRAW, "withdraw", PartOfStack, withdraw_command, .durable = true,              \
            .view = "container")                                                                   \
    COMMAND(17, ARRANGE_CONTAINER, "arrange_container", Arrangement, arrange_container_command,    \
            .durable = true, .view = "container")                                                  \
    COMMAND(18, CLOSE_CONTAINER, "close_container", Nothing, close_container_command,              \
            .durable = false)                                                                      \
    COMMAND(19, SELECT_PAL, "select_pal", PalStep, forward_to_op, .durable = true,                 \
            .op = &pals_select_method)                                                             \
    COMMAND(20, SUMMON, "summon", SummonOrder, summon_command, .durable = false)                   \
    COMMAND(21, PARTNER_SKILL, "partner_skill", Held, partner_skill_command, .durable = false)     \
    COMMAND(22, TAKE, "take", TakeOrder, take_command, .durable = false)                           \
    COMMAND(23, PUT_DOWN, "put_down", Nothing, put_down_command, .durable = false)                 \
    COMMAND(24, THROW, "throw", Aim, throw_command, .durable = false, .may_earn = true)            \
    COMMAND(25, ORDER_WORK, "order_work", WorkOrder, order_work_command, .durable = false)         \
    COMMAND(26, STOP_WORK, "stop_work", Nothing, stop_work_command, .durable = false)              \
    COMMAND(27, USE_ITEM, "use_item", StackChoice, use_item_command, .durable = true,              \
            .needs = MAY_USE, .view = "inventory")                                                 \
    COMMAND(28, SCRIPT, "command", ScriptCommand, script_command, .durable = true)                 \
    COMMAND(29, SAY, "say", Say, say_command, .durable = false)                                    \
    COMMAND(30, BUILD, "build", BuildOrder, build_command, .durable = true, .needs = MAY_USE)      \
    COMMAND(31, DEMOLISH, "demolish", DemolishOrder, demolish_command, .durable = true,            \
            .needs = MAY_USE)                                                                      \
    COMMAND(32, REPAIR, "repair", RepairOrder, repair_command, .durable = true, .needs = MAY_USE)  \
    COMMAND(33, SET_ACCESS, "set_access", AccessOrder, set_access_command, .durable = false,       \
            .needs = MAY_USE)                                                                      \
    COMMAND(34, EVOLVE, "evolve", EvolutionOrder, evolve_command, .durable = true,                 \
            .needs = MAY_USE)                                                                      \
    COMMAND(35, BREED, "breed", BreedOrder, breed_command, .durable = true, .needs = MAY_USE)      \
    COMMAND(36, TRADE, "trade", TradeTarget, trade_command, .durable = false, .needs = MAY_USE)    \
    COMMAND(37, TRADE_OFFER, "trade_offer", TradeOffer, trade_offer_command, .durable = false)     \
    COMMAND(38, TRADE_ACCEPT, "trade_accept", TradeAcceptance, trade_accept_command,               \
            .durable = false)                                                                      \
    COMMAND(39, TRADE_CANCEL, "trade_cancel", Nothing, trade_cancel_command, .durable = false)

typedef enum {
#define COMMAND(number, NAME, ...) COMMAND_##NAME = (number),
    COMMANDS(COMMAND)
#undef COMMAND
        COMMAND_KIND_END,
} CommandKind;

/* NULL for a number that this release does not know. */
static inline const CommandType *command_type(uint32_t kind)
{
    static const CommandType types[] = {
#define COMMAND(number, NAME, text, Record, handler, ...) \
    [number] = {text, &Record##_type, __VA_ARGS__},
        COMMANDS(COMMAND)
#undef COMMAND
    };
    return kind < COUNT_OF(types) && types[kind].name ? &types[kind] : NULL;
}

/* 0 for a name that no command has. */
static inline CommandKind command_named(const char *name)
{
    for (uint32_t kind = 1; kind < COMMAND_KIND_END; kind++) {
        if (command_type(kind) && text_equal(command_type(kind)->name, name))
            return (CommandKind)kind;
    }
    return (CommandKind)0;
}

/* One message on the channel. The client draws `op` at random. If a presence ends with a durable
 * command unanswered, the client sends it again in the next with `recall` set, and learns whether
 * it took effect. */
RECORD(CommandFrame,
       (1, UINT, kind),
       (2, ID, op),
       (3, BYTES, body, .max = COMMAND_BODY_LIMIT),
       (4, BOOL, recall));
