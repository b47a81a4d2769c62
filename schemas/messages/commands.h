/* What a client asks of its zone, over the reliable channel. The server answers each with one Done
 * event, once it has settled it. */
#pragma once

#include "messages/atlas.h"
#include "messages/containers.h"
#include "messages/crafting.h"
#include "messages/inventory.h"
#include "messages/pals.h"
#include "messages/quests.h"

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

RECORD(Held,
       (1, BOOL, held));

/* Each row: number, name, the name as text, record, and whether the command is one durable op.
 * Numbers are part of the protocol. When each is done:
 *
 *     attack        as the cast ends
 *     use_skill     the same
 *     throw_sphere  on a miss, or when the reveal has ended and a capture is stored
 *     take          as that state ends, and put_down likewise
 *     throw         as the cast ends
 *     interact      when the hold has had its effect, or ends; for station work, when work stops
 *     cancel_job    the same, for the cancel hold
 *     release       at once; the hold that it ends is done too, `interrupted` if it had no effect
 */
#define COMMANDS(COMMAND)                                                  \
    COMMAND(1, ATTACK, "attack", Aim, false)                               \
    COMMAND(2, THROW_SPHERE, "throw_sphere", Aim, false)                   \
    COMMAND(3, INTERACT, "interact", Target, false)                        \
    COMMAND(4, CANCEL_JOB, "cancel_job", Target, false)                    \
    COMMAND(5, RELEASE, "release", Nothing, false)                         \
    COMMAND(6, CLOSE_MENU, "close_menu", Nothing, false)                   \
    COMMAND(7, CRAFT, "craft", CraftOrder, true)                           \
    COMMAND(8, ACCEPT_QUEST, "accept_quest", QuestChoice, true)            \
    COMMAND(9, TURN_IN_QUEST, "turn_in_quest", QuestChoice, true)          \
    COMMAND(10, SWITCH_WEAPON, "switch_weapon", WeaponStep, true)          \
    COMMAND(11, RESPAWN, "respawn", Nothing, false)                        \
    COMMAND(12, FAST_TRAVEL, "fast_travel", StoneChoice, true)             \
    COMMAND(13, USE_SKILL, "use_skill", SkillUse, false)                   \
    COMMAND(14, DROP, "drop", PartOfStack, true)                           \
    COMMAND(15, DEPOSIT, "deposit", PartOfStack, true)                     \
    COMMAND(16, WITHDRAW, "withdraw", PartOfStack, true)                   \
    COMMAND(17, ARRANGE_CONTAINER, "arrange_container", Arrangement, true) \
    COMMAND(18, CLOSE_CONTAINER, "close_container", Nothing, false)        \
    COMMAND(19, SELECT_PAL, "select_pal", PalStep, true)                   \
    COMMAND(20, SUMMON, "summon", SummonOrder, false)                      \
    COMMAND(21, PARTNER_SKILL, "partner_skill", Held, false)               \
    COMMAND(22, TAKE, "take", TakeOrder, false)                            \
    COMMAND(23, PUT_DOWN, "put_down", Nothing, false)                      \
    COMMAND(24, THROW, "throw", Aim, false)                                \
    COMMAND(25, ORDER_WORK, "order_work", WorkOrder, false)                \
    COMMAND(26, STOP_WORK, "stop_work", Nothing, false)

typedef enum {
#define COMMAND(number, NAME, name, Record, durable) COMMAND_##NAME = (number),
    COMMANDS(COMMAND)
#undef COMMAND
} CommandKind;

typedef struct {
    const char *name;
    const RecordType *record;
    bool durable;
} CommandType;

/* NULL for a number that this release does not know. */
static inline const CommandType *command_type(uint32_t kind)
{
    static const CommandType types[] = {
#define COMMAND(number, NAME, name, Record, durable) [number] = {name, &Record##_type, durable},
        COMMANDS(COMMAND)
#undef COMMAND
    };
    return kind < COUNT_OF(types) && types[kind].name ? &types[kind] : NULL;
}

/* One message on the channel. The client draws `op` at random. If a presence ends with a durable
 * command unanswered, the client sends it again in the next with `recall` set, and learns whether
 * it took effect. */
RECORD(CommandFrame,
       (1, UINT, kind),
       (2, ID, op),
       (3, BYTES, body, .max = 512),
       (4, BOOL, recall));
