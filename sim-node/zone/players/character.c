#include "sim-node/zone/players/character.h"

#include "rules/equipment.h"
#include "sim-node/zone/actors/status.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/players/player.h"

enum { CHARACTERS, PARTIES, JOURNALS };

/* A sum of weights that is at the limit stays there, despite rounding. */
static const double WEIGHT_TOLERANCE = 1e-6;

const CharacterView *views_character(const Player *player)
{
    return player->views.character.view;
}

const PartyView *views_party(const Player *player)
{
    return player->views.party.view;
}

static void tell_character(Zone *zone, const Player *player)
{
    player_tell(zone, player->id, EVENT_INVENTORY, &views_character(player)->inventory);
    player_tell(zone, player->id, EVENT_PROGRESS, &views_character(player)->progress);
}

static void tell_party(Zone *zone, const Player *player)
{
    player_tell(zone, player->id, EVENT_PARTY, views_party(player));
}

static void tell_journal(Zone *zone, const Player *player)
{
    const JournalView *journal = player->views.journal.view;
    player_tell(zone, player->id, EVENT_QUESTS, &journal->log);
    player_tell(zone, player->id, EVENT_DEX, &journal->dex);
}

void views_tell_all(Zone *zone, const Player *player)
{
    tell_character(zone, player);
    tell_party(zone, player);
    tell_journal(zone, player);
}

static void tell_untold(Zone *zone, Player *player)
{
    PlayerViews *views = &player->views;
    if (views->is_deferring)
        return;
    if (views->has_untold_party)
        tell_party(zone, player);
    if (views->has_untold_journal)
        tell_journal(zone, player);
    views->has_untold_party = false;
    views->has_untold_journal = false;
}

void views_defer(Player *player)
{
    player->views.is_deferring = true;
}

void views_resume(Zone *zone, Player *player)
{
    player->views.is_deferring = false;
    tell_untold(zone, player);
}

/* Whether the player was here already. If not, they arrive with the last of their views, or
 * of the zone's pieces. */
static bool needs_telling(Zone *zone, Player *player)
{
    if (player_has_arrived(player))
        return true;
    if (views_are_complete(&player->views) && !zone->is_loading)
        player_arrive(zone, player);
    return false;
}

static void arrive_if_ready(Zone *zone, Entity *player)
{
    needs_telling(zone, player_of(player));
}

static void on_loaded(Zone *zone, UNUSED const ZoneEvent *event)
{
    entity_each(zone, &player_class, arrive_if_ready);
}

static void on_character(Zone *zone, Entity *holder)
{
    character_apply(zone, player_of(holder));
    if (!needs_telling(zone, player_of(holder)))
        return;
    tell_character(zone, player_of(holder));
    zone_publish(zone, (ZoneEvent){ZONE_CHARACTER_CHANGED, .entity = holder});
}

static void on_party(Zone *zone, Entity *holder)
{
    Player *player = player_of(holder);
    player->views.has_untold_party = needs_telling(zone, player);
    tell_untold(zone, player);
}

static void on_journal(Zone *zone, Entity *holder)
{
    Player *player = player_of(holder);
    bool was_here = needs_telling(zone, player);
    player->views.has_untold_journal = was_here;
    tell_untold(zone, player);
    if (was_here)
        zone_publish(zone, (ZoneEvent){ZONE_JOURNAL_CHANGED, .entity = holder});
}

static Entity *find_holder(const Zone *zone, uint64_t player_id)
{
    Player *player = player_find(zone, player_id);
    return player ? &player->actor.entity : NULL;
}

static const ViewCache caches[] = {
    [CHARACTERS] = {&inventory_refresh_method, offsetof(Player, views.character), find_holder,
                    on_character},
    [PARTIES] = {&pals_refresh_method, offsetof(Player, views.party), find_holder, on_party},
    [JOURNALS] = {&quests_refresh_method, offsetof(Player, views.journal), find_holder, on_journal},
};

void characters_changed_notice(Zone *zone, const ZoneInput *request)
{
    view_cache_take(zone, &caches[CHARACTERS], request->body);
}

void parties_changed_notice(Zone *zone, const ZoneInput *request)
{
    view_cache_take(zone, &caches[PARTIES], request->body);
}

void journals_changed_notice(Zone *zone, const ZoneInput *request)
{
    view_cache_take(zone, &caches[JOURNALS], request->body);
}

void views_subscribe(Zone *zone, Player *player)
{
    for (size_t index = 0; index < COUNT_OF(caches); index++)
        view_cache_subscribe(zone, &caches[index], &player->actor.entity);
}

void views_unsubscribe(Zone *zone, Entity *player)
{
    for (size_t index = 0; index < COUNT_OF(caches); index++)
        view_cache_unsubscribe(zone, &caches[index], player);
}

void views_free(PlayerViews *views)
{
    arena_free(&views->character.arena);
    arena_free(&views->party.arena);
    arena_free(&views->journal.arena);
}

/* Stats and quests follow from the pack, so a view may differ with no new version. */
static void reload_player(Zone *zone, Entity *player)
{
    views_subscribe(zone, player_of(player));
    player_tell(zone, player->durable_id, EVENT_CONTENT, &(ContentChanged){zone->content->hash});
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    entity_each(zone, &player_class, reload_player);
}

const StatsView *character_stats(const Player *player)
{
    return &player->stats;
}

static const WornItem *worn_in(const InventoryView *inventory, const char *slot)
{
    for (size_t index = 0; index < inventory->equipment.count; index++) {
        if (text_equal(inventory->equipment.items[index].slot, slot))
            return &inventory->equipment.items[index];
    }
    return NULL;
}

/* STAT-4: only the active weapon gives a skill, and an empty hand punches. */
static void take_up_weapon(const Zone *zone, Player *player)
{
    const InventoryView *inventory = &views_character(player)->inventory;
    const WornItem *worn = worn_in(inventory, inventory->active_weapon);
    const Item *weapon = worn ? content_item(zone->content, worn->item) : NULL;
    player->shown.weapon = weapon ? weapon->id : 0;
    player->weapon_skill =
        weapon && weapon->skill ? weapon->skill : zone->rules->player.unarmed_skill;
}

static uint32_t *place_to_show(ShownGear *gear, GearKind kind)
{
    uint32_t *const places[] = {
        [GEAR_HEAD] = &gear->head,
        [GEAR_BODY] = &gear->body,
        [GEAR_SHIELD] = &gear->shield,
        [GEAR_GLIDER] = &gear->glider,
    };
    return kind < COUNT_OF(places) ? places[kind] : NULL;
}

/* NET-2: what others see of the player's XP and gear. */
static void show_character(const Zone *zone, const CharacterView *view, PlayerState *state)
{
    state->xp = (uint32_t)fmin((double)view->progress.xp, UINT32_MAX);
    state->gear = (ShownGear){0};
    for (size_t index = 0; index < view->inventory.equipment.count; index++) {
        const Item *item = content_item(zone->content, view->inventory.equipment.items[index].item);
        uint32_t *place = item ? place_to_show(&state->gear, item->gear) : NULL;
        if (place)
            *place = item->id;
    }
}

static Stack stack_of(const WornItem *piece)
{
    return (Stack){.item = piece->item, .slot = piece->slot};
}

/* With the effects that outlast the tick `after`. */
static Stats work_out_stats(Zone *zone, const Player *player, const char *active_weapon, Tick after)
{
    const CharacterView *view = views_character(player);
    size_t count = view->inventory.equipment.count;
    Stack *worn = ARENA_ARRAY(&zone->scratch, Stack, count);
    for (size_t index = 0; index < count; index++)
        worn[index] = stack_of(&view->inventory.equipment.items[index]);
    Loadout loadout = {
        view->progress.level, {worn, count}, active_weapon, view->progress.spent_points};
    StatSums sums = stat_sums_of_player(zone->content, &loadout);
    effects_add_modifiers(status_effects(&player->actor), after, &sums);
    return stats_final(zone->content, zone->rules->player.base_stats, &sums);
}

/* Inventory has worked them out already, unless an effect has a say. */
static StatsView stats_after(Zone *zone, const Player *player, Tick after)
{
    const CharacterView *view = views_character(player);
    if (!effects_flags(status_effects(&player->actor), after).modifies)
        return view->progress.stats;
    Stats stats = work_out_stats(zone, player, view->inventory.active_weapon, after);
    return stats_view(&stats);
}

static MotionLimits limits_after(const Player *player, const StatsView *stats, Tick after)
{
    return (MotionLimits){(float)stats->run_speed, (float)stats->jump_speed,
                          .rooted = effects_flags(status_effects(&player->actor), after).root};
}

static void set_limits(Zone *zone, Player *player)
{
    LimitChange next = {0};
    Tick last_tick = effects_next_speed_change(status_effects(&player->actor));
    if (last_tick != TICK_NEVER) {
        StatsView stats = stats_after(zone, player, last_tick);
        next = (LimitChange){last_tick, limits_after(player, &stats, last_tick)};
    }
    walking_set_limits(zone, player, limits_after(player, &player->stats, 0), next);
}

void character_arm(Zone *zone, Player *player)
{
    Fighter *fighter = &player->actor.entity.health.fighter;
    fighter->attack = player->stats.attack;
    fighter->defence = player->stats.defence;
    if (player->shown.carried) {
        Stats unarmed = work_out_stats(zone, player, "", 0);
        fighter->attack = unarmed.values[STAT_ATTACK];
        fighter->defence = unarmed.values[STAT_DEFENCE];
    }
    player->shown.stats.attack = (float)fighter->attack;
    player->shown.stats.defence = (float)fighter->defence;
}

static void apply_stats(Zone *zone, Player *player)
{
    Actor *actor = &player->actor;
    const StatsView *stats = &player->stats;
    double old_limit = stats->max_weight;
    player->stats = stats_after(zone, player, 0);
    player->shown.stats = (ShownStats){
        .stamina = (float)stats->stamina,
        .run_speed = (float)stats->run_speed,
        .jump_speed = (float)stats->jump_speed,
        .work_speed = (float)stats->work_speed,
        .max_weight = (float)stats->max_weight,
    };
    health_set_max(zone, &actor->entity, stats->hp);
    stamina_set_max(actor, stats->stamina);
    character_arm(zone, player);
    set_limits(zone, player);
    if (stats->max_weight != old_limit)
        status_review(zone, actor);
    if (actor->status) {
        Stats all =
            work_out_stats(zone, player, views_character(player)->inventory.active_weapon, 0);
        status_set_stats(zone, actor, &all);
    }
}

static void on_effects_changed(Zone *zone, Entity *entity, UNUSED const EntityEvent *event)
{
    apply_stats(zone, player_of(entity));
}

/* FX-6, ATTR-5: worn gear holds its effects, and too much weight holds the pack's. */
static void on_holds_wanted(Zone *zone, Entity *entity, const EntityEvent *event)
{
    const InventoryView *inventory = &views_character(player_of(entity))->inventory;
    if (zone->content->overweight &&
        inventory->weight > player_of(entity)->stats.max_weight + WEIGHT_TOLERANCE)
        effect_holds_add(event->holds, (EffectRefs){&zone->content->overweight, 1});
    for (size_t index = 0; index < inventory->equipment.count; index++) {
        Stack piece = stack_of(&inventory->equipment.items[index]);
        const Item *item = equipment_in_effect(zone->content, &piece, inventory->active_weapon);
        if (item)
            effect_holds_add(event->holds, item->effects);
    }
}

void character_apply(Zone *zone, Player *player)
{
    Entity *entity = &player->actor.entity;
    const ProgressView *progress = &views_character(player)->progress;
    take_up_weapon(zone, player);
    show_character(zone, views_character(player), &player->shown);
    apply_stats(zone, player);
    if (zone->content->effects.count > 0)
        status_review(zone, &player->actor);

    /* LVL-1: a new level heals, but does not raise the dead. */
    if ((uint32_t)progress->level > player->actor.shown.level && health_is_alive(entity))
        health_set(zone, entity, entity->health.max_hp);
    player->actor.shown.level = (uint32_t)progress->level;
}

int64_t character_count_in_bag(const Player *player, const Item *item)
{
    const BagStackList *bag = &views_character(player)->inventory.bag;
    int64_t count = 0;
    for (size_t index = 0; index < bag->count; index++) {
        if (text_equal(bag->items[index].item, item->key))
            count += bag->items[index].count;
    }
    return count;
}

static bool has_empty_slot(const InventoryRules *rules, const InventoryView *inventory,
                           GearKind kind)
{
    for (size_t index = 0; index < rules->equipment_slots.count; index++) {
        const EquipmentSlot *slot = &rules->equipment_slots.items[index];
        if (slot->kind == kind && !worn_in(inventory, slot->key))
            return true;
    }
    return false;
}

bool character_has_room(const Zone *zone, const Player *player, const Item *item)
{
    const InventoryRules *rules = &zone->rules->inventory;
    const InventoryView *inventory = &views_character(player)->inventory;
    if (inventory->bag.count < (size_t)rules->bag_slots)
        return true;
    for (size_t index = 0; item->stackable && index < inventory->bag.count; index++) {
        const BagStack *stack = &inventory->bag.items[index];
        if (stack->count < item_stack_cap(rules, item) && text_equal(stack->item, item->key))
            return true;
    }
    return has_empty_slot(rules, inventory, item->gear);
}

static int64_t count_unreserved(const Player *player, const Item *item)
{
    int64_t count = character_count_in_bag(player, item);
    for (size_t index = 0; index < UNCONFIRMED_SPEND_LIMIT; index++) {
        const ItemAmount *reserved = &player->spending.reserved[index];
        if (reserved->item && reserved->item->id == item->id)
            count -= reserved->count;
    }
    return count;
}

static ItemAmount *find_free_reservation(Player *player)
{
    for (size_t index = 0; index < UNCONFIRMED_SPEND_LIMIT; index++) {
        if (!player->spending.reserved[index].item)
            return &player->spending.reserved[index];
    }
    return NULL;
}

/* The reservation is inside the payer, and so is only touched while that is there. */
static void take_spend_reply(Zone *zone, const CallReply *reply)
{
    if (reply->payer)
        *(ItemAmount *)reply->context.state = (ItemAmount){0};
    ZoneEvent settled = {
        .kind = ZONE_SPEND_SETTLED,
        .entity = reply->payer,
        .spend = {reply->context.number, reply->refusal},
    };
    zone_publish(zone, settled);
}

static Refusal spending_begin(Zone *zone, Player *player, ItemAmount amount, uint64_t cast_serial)
{
    if (count_unreserved(player, amount.item) < amount.count)
        return REFUSE_NOT_ENOUGH_ITEMS;
    ItemAmount *reservation = find_free_reservation(player);
    if (!reservation)
        return REFUSE_OVERLOADED;
    ZoneCall call = {
        .method = &inventory_spend_method,
        .subject = player->id,
        .body = &(ItemCount){amount.item->key, amount.count},
        .payer = &player->actor.entity,
        .on_reply = take_spend_reply,
        .context = {.number = cast_serial, .state = reservation},
    };
    Refusal refusal = call_send(zone, call);
    if (refusal == ACCEPTED)
        *reservation = amount;
    return refusal;
}

void spending_rebind(const Zone *zone, Spending *spending)
{
    for (size_t index = 0; index < UNCONFIRMED_SPEND_LIMIT; index++) {
        ItemAmount *reserved = &spending->reserved[index];
        if (reserved->item)
            reserved->item = content_item_by_id(zone->content, reserved->item->id);
    }
}

static void on_cast_paying(Zone *zone, Entity *entity, const EntityEvent *event)
{
    Refusal refusal =
        spending_begin(zone, player_of(entity), event->payment.items, event->payment.cast_serial);
    *event->payment.unconfirmed_spends += refusal == ACCEPTED;
    *event->payment.refusal = refusal;
}

const System characters_system = {
    .reload = reload,
    .on = {[ZONE_LOADED] = on_loaded},
    .listens_to = KIND_BIT(ENTITY_PLAYER),
    .listener.on = {[ENTITY_CAST_PAYING] = on_cast_paying,
                    [ENTITY_HOLDS_WANTED] = on_holds_wanted,
                    [ENTITY_EFFECTS_CHANGED] = on_effects_changed},
};
