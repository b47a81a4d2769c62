/* SCRIPT-2: the zone's events, as scripts hear of them. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/clock.h"
#include "sim-node/zone/scripting/scripting.h"
#include "sim-node/zone/social/social.h"

#include <stdlib.h>

DECLARE_SYSTEM(script_hooks);

/* What a player's views last said, since only their changes are hooks. */
typedef struct {
    int level;
    ARRAY(uint8_t) quest_states; /* by the quest's index: its QuestState plus one */
} Known;

typedef struct {
    int hour; /* plus one */
} LastHour;

/* Where to push the hook's arguments, or NULL if no script listens. */
static lua_State *stack_for(const Zone *zone, ScriptHook hook)
{
    return script_has_hook(zone_script(zone), hook) ? script_stack(zone_script(zone)) : NULL;
}

static void queue(const Zone *zone, ScriptHook hook, int count)
{
    script_queue_hook(zone_script(zone), hook, count);
}

static void tell_of(const Zone *zone, ScriptHook hook, const Entity *entity, const char *key)
{
    lua_State *lua = stack_for(zone, hook);
    if (!lua)
        return;
    push_entity(lua, entity);
    if (key)
        lua_pushstring(lua, key);
    queue(zone, hook, key ? 2 : 1);
}

static Known *known_of(const Entity *player)
{
    return COMPONENT(player, script_hooks);
}

static void follow_quests(Zone *zone, Entity *player, bool tells)
{
    lua_State *lua = stack_for(zone, ON_QUEST);
    const JournalView *journal = player_of(player)->views.journal.view;
    Known *known = known_of(player);
    size_t count = lua && journal ? zone->content->quests.count : 0;
    if (count == 0)
        return;
    uint8_t *before = ARENA_ARRAY(&zone->scratch, uint8_t, count);
    for (size_t index = 0; index < known->quest_states.count; index++)
        before[index] = known->quest_states.items[index];
    for (known->quest_states.count = 0; known->quest_states.count < count;)
        *ARRAY_PUSH(&known->quest_states) = 0;
    for (size_t index = 0; index < journal->log.quests.count; index++) {
        const QuestView *view = &journal->log.quests.items[index];
        const Quest *quest = content_quest(zone->content, view->quest);
        if (!quest)
            continue;
        known->quest_states.items[quest->index] = (uint8_t)(view->state + 1);
        if (!tells || before[quest->index] == view->state + 1)
            continue;
        push_entity(lua, player);
        lua_pushstring(lua, quest->key);
        lua_pushstring(lua, QuestState_names[view->state]);
        queue(zone, ON_QUEST, 3);
    }
}

static void take_note_of(Zone *zone, Entity *player)
{
    const CharacterView *character = views_character(player_of(player));
    known_of(player)->level = character ? character->progress.level : 0;
    known_of(player)->quest_states.count = 0;
    follow_quests(zone, player, false);
}

static void on_player_arrived(Zone *zone, const ZoneEvent *event)
{
    take_note_of(zone, event->entity);
    tell_of(zone, ON_JOIN, event->entity, NULL);
}

static void on_player_left(Zone *zone, const ZoneEvent *event)
{
    if (event->entity->present)
        tell_of(zone, ON_LEAVE, event->entity, NULL);
}

static void on_character_changed(Zone *zone, const ZoneEvent *event)
{
    int old_level = known_of(event->entity)->level;
    int level = views_character(player_of(event->entity))->progress.level;
    known_of(event->entity)->level = level;
    lua_State *lua = level > old_level ? stack_for(zone, ON_LEVEL) : NULL;
    if (!lua)
        return;
    push_entity(lua, event->entity);
    lua_pushinteger(lua, level);
    lua_pushinteger(lua, old_level);
    queue(zone, ON_LEVEL, 3);
}

static void on_journal_changed(Zone *zone, const ZoneEvent *event)
{
    follow_quests(zone, event->entity, true);
}

static void on_region_entered(Zone *zone, const ZoneEvent *event)
{
    tell_of(zone, ON_REGION, event->entity, event->region->key);
}

static void push_victim(lua_State *lua, const Deed *deed)
{
    lua_createtable(lua, 0, 3);
    lua_pushstring(lua, deed->key);
    lua_setfield(lua, -2, "species");
    lua_pushinteger(lua, deed->level);
    lua_setfield(lua, -2, "level");
    script_push_position(lua, deed->position);
    lua_setfield(lua, -2, "position");
}

static void push_doers(lua_State *lua, const Deed *deed)
{
    lua_createtable(lua, (int)deed->players.count, 0);
    for (size_t index = 0; index < deed->players.count; index++) {
        push_player(lua, deed->players.items[index].player_id);
        lua_rawseti(lua, -2, (lua_Integer)index + 1);
    }
}

static void on_deed_stored(Zone *zone, const ZoneEvent *event)
{
    static const ScriptHook hooks[] = {
        [DEED_KILL] = ON_KILL,   [DEED_CAPTURE] = ON_CAPTURE,   [DEED_BREAK] = ON_BREAK,
        [DEED_LOOT] = ON_PICKUP, [DEED_PILE] = ON_PICKUP,       [DEED_CRAFT] = ON_CRAFT,
        [DEED_BUILD] = ON_BUILD, [DEED_DEMOLISH] = ON_DEMOLISH, [DEED_EVOLUTION] = ON_EVOLUTION,
        [DEED_BIRTH] = ON_BIRTH,
    };
    const Deed *deed = event->deed;
    ScriptHook hook = hooks[deed->kind];
    lua_State *lua = stack_for(zone, hook);
    if (!lua)
        return;
    int base = lua_gettop(lua);
    if (hook == ON_KILL)
        push_doers(lua, deed);
    else
        push_player(lua, deed->players.items[0].player_id);
    if (hook == ON_KILL || hook == ON_CAPTURE)
        push_victim(lua, deed);
    if (deed->pal.id != 0)
        script_push_record(lua, &PalView_type, &deed->pal);
    if (hook != ON_KILL && hook != ON_CAPTURE && hook != ON_BIRTH)
        lua_pushstring(lua, deed->key);
    if (hook == ON_BREAK || hook == ON_BUILD || hook == ON_DEMOLISH)
        script_push_position(lua, deed->position);
    if (hook == ON_PICKUP || hook == ON_CRAFT || hook == ON_DEMOLISH)
        lua_pushinteger(lua, deed->count);
    if (hook == ON_PICKUP)
        lua_pushboolean(lua, deed->kind == DEED_LOOT);
    queue(zone, hook, lua_gettop(lua) - base);
}

static void push_removed_object(lua_State *lua, const Entity *object)
{
    DataEntryList data = object_all_data(object);
    lua_createtable(lua, 0, 3);
    lua_pushstring(lua, object->type_key);
    lua_setfield(lua, -2, "type");
    script_push_position(lua, object->state.position);
    lua_setfield(lua, -2, "position");
    lua_createtable(lua, 0, (int)data.count);
    for (size_t index = 0; index < data.count; index++) {
        script_push_json_text(lua, data.items[index].value);
        lua_setfield(lua, -2, data.items[index].key);
    }
    lua_setfield(lua, -2, "data");
}

/* The object is freed before the handler runs, which therefore gets a copy of its state. */
static void on_object_removed(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, ON_OBJECT_REMOVED);
    if (!lua)
        return;
    push_entity(lua, event->entity);
    push_removed_object(lua, event->entity);
    queue(zone, ON_OBJECT_REMOVED, 2);
}

static void on_died(Zone *zone, Entity *entity, const EntityEvent *event)
{
    lua_State *lua = player_of(entity) ? stack_for(zone, ON_DEATH) : NULL;
    if (!lua)
        return;
    push_entity(lua, entity);
    push_entity(lua, entity_get(zone, event->hit.attacker->handle));
    queue(zone, ON_DEATH, 2);
}

static void on_effect_changed(Zone *zone, Entity *entity, const EntityEvent *event)
{
    tell_of(zone, event->kind == ENTITY_EFFECT_BEGAN ? ON_EFFECT_BEGAN : ON_EFFECT_ENDED, entity,
            event->effect->key);
}

/* Gives how many arguments that is. */
static int push_saying(lua_State *lua, const Saying *saying)
{
    push_player(lua, saying->player_id);
    lua_pushstring(lua, ChatChannel_names[saying->say.channel]);
    lua_pushstring(lua, saying->say.text);
    if (!saying->say.to)
        return 3;
    lua_pushinteger(lua, (lua_Integer)saying->say.to);
    return 4;
}

static void on_chat_sent(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, ON_CHAT);
    if (lua)
        queue(zone, ON_CHAT, push_saying(lua, event->saying));
}

static void push_offer(lua_State *lua, const TradeSide *side)
{
    lua_createtable(lua, 0, 2);
    lua_createtable(lua, 0, (int)side->items.count);
    for (size_t index = 0; index < side->items.count; index++) {
        lua_pushinteger(lua, side->items.items[index].count);
        lua_setfield(lua, -2, side->items.items[index].item);
    }
    lua_setfield(lua, -2, "items");
    script_push_records(lua, &PalView_type, (RecordList){side->pals.items, side->pals.count});
    lua_setfield(lua, -2, "pals");
}

/* Gives how many arguments that is. */
static int push_trade(lua_State *lua, const TradeOrder *order)
{
    push_player(lua, order->one.player_id);
    push_player(lua, order->other.player_id);
    push_offer(lua, &order->one);
    push_offer(lua, &order->other);
    return 4;
}

static void on_trade_stored(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, ON_TRADE);
    if (lua)
        queue(zone, ON_TRADE, push_trade(lua, event->trade.order));
}

static void tick(Zone *zone)
{
    LastHour *hours = SYSTEM_STATE(zone, script_hooks);
    lua_State *lua = stack_for(zone, ON_HOUR);
    int last = hours->hour;
    hours->hour = lua ? (int)zone_hour(zone) + 1 : 0;
    if (!lua || last == 0 || hours->hour == last)
        return;
    lua_pushinteger(lua, hours->hour - 1);
    queue(zone, ON_HOUR, 1);
}

/* The rest are asked before something happens. */

static void on_damage_pending(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, BEFORE_DAMAGE);
    if (!lua)
        return;
    Pending *pending = event->pending;
    push_entity(lua, event->entity);
    lua_pushnumber(lua, pending->value);
    push_entity(lua, pending->by);
    lua_pushstring(lua, pending->effect ? pending->effect->key : NULL);
    pending->refusal = script_ask_hook(zone_script(zone), BEFORE_DAMAGE, 4, 2, &pending->value);
}

static void on_capture_pending(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, BEFORE_CAPTURE);
    if (!lua)
        return;
    Pending *pending = event->pending;
    push_player(lua, pending->player_id);
    push_entity(lua, event->entity);
    lua_pushnumber(lua, pending->value);
    pending->refusal = script_ask_hook(zone_script(zone), BEFORE_CAPTURE, 3, 3, &pending->value);
}

static void on_hold_pending(Zone *zone, const ZoneEvent *event)
{
    Pending *pending = event->pending;
    lua_State *lua = stack_for(zone, BEFORE_INTERACT);
    if (lua) {
        push_entity(lua, pending->by);
        push_entity(lua, event->entity);
        pending->refusal = script_ask_hook(zone_script(zone), BEFORE_INTERACT, 2, 0, NULL);
    }
    if (!pending->refusal && event->entity->class == &object_class)
        pending->refusal = object_refusal(zone, event->entity, pending->by);
}

static void on_building_pending(Zone *zone, const ZoneEvent *event)
{
    ScriptHook hook = event->kind == ZONE_BUILD_PENDING ? BEFORE_BUILD : BEFORE_DEMOLISH;
    lua_State *lua = stack_for(zone, hook);
    if (!lua)
        return;
    push_entity(lua, event->entity);
    lua_pushstring(lua, event->pending->piece->key);
    script_push_position(lua, event->pending->position);
    event->pending->refusal = script_ask_hook(zone_script(zone), hook, 3, 0, NULL);
}

static void on_chat_pending(Zone *zone, const ZoneEvent *event)
{
    Saying *saying = event->saying;
    lua_State *lua = stack_for(zone, BEFORE_CHAT);
    if (lua)
        saying->refusal =
            script_ask_text_hook(zone_script(zone), BEFORE_CHAT, push_saying(lua, saying), 3,
                                 &saying->say.text, chat_text_is_valid);
}

static void on_trade_pending(Zone *zone, const ZoneEvent *event)
{
    lua_State *lua = stack_for(zone, BEFORE_TRADE);
    if (lua)
        *event->trade.refusal = script_ask_hook(zone_script(zone), BEFORE_TRADE,
                                                push_trade(lua, event->trade.order), 0, NULL);
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    entity_each(zone, &player_class, take_note_of);
}

static void release(Entity *player)
{
    free(known_of(player)->quest_states.items);
}

const System script_hooks_system = {
    .state_size = sizeof(LastHour),
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(Known), .release = release},
    .tick = {[PHASE_UPKEEP] = tick},
    .reload = reload,
    .on = {[ZONE_PLAYER_ARRIVED] = on_player_arrived,
           [ZONE_PLAYER_LEFT] = on_player_left,
           [ZONE_CHARACTER_CHANGED] = on_character_changed,
           [ZONE_JOURNAL_CHANGED] = on_journal_changed,
           [ZONE_REGION_ENTERED] = on_region_entered,
           [ZONE_DEED_STORED] = on_deed_stored,
           [ZONE_OBJECT_REMOVED] = on_object_removed,
           [ZONE_DAMAGE_PENDING] = on_damage_pending,
           [ZONE_CAPTURE_PENDING] = on_capture_pending,
           [ZONE_HOLD_PENDING] = on_hold_pending,
           [ZONE_BUILD_PENDING] = on_building_pending,
           [ZONE_DEMOLITION_PENDING] = on_building_pending,
           [ZONE_CHAT_PENDING] = on_chat_pending,
           [ZONE_CHAT_SENT] = on_chat_sent,
           [ZONE_TRADE_PENDING] = on_trade_pending,
           [ZONE_TRADE_STORED] = on_trade_stored},
    .listens_to = ACTOR_KINDS,
    .listener.on = {[ENTITY_DIED] = on_died,
                    [ENTITY_EFFECT_BEGAN] = on_effect_changed,
                    [ENTITY_EFFECT_ENDED] = on_effect_changed},
};
