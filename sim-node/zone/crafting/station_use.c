/* What a hold at a station does: open the menu, work, collect or cancel, by the bench's mode. */
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/crafting/station.h"
#include "sim-node/zone/players/player.h"

DECLARE_SYSTEM(menus);

static const double SECONDS_PER_MS = 1e-3;
static const double VIEW_PATIENCE_S = 3;

typedef struct {
    Handle station; /* null while none is open */
    Tick opened_at;
} OpenMenu;

static float reach_m(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.station_reach_m;
}

static double hold_s(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.station_hold_s;
}

static double cancel_hold_s(const Zone *zone, UNUSED const Entity *target)
{
    return zone->rules->interaction.cancel_hold_s;
}

static uint32_t mode(const Use *use)
{
    BenchView bench = station_bench_in_use(use);
    return bench_mode(&bench);
}

/* CRAFT-8: at another's bench a player may only work. */
static bool is_helping(const Use *use, const BenchView *bench)
{
    return bench->owner != 0 && bench->owner != use->player->id;
}

static Refusal usable(UNUSED const Zone *zone, const Use *use)
{
    const Station *station = station_of(use->target);
    if (!station->copy.view)
        return REFUSE_UNAVAILABLE;
    if (hold_is_anothers(use))
        return REFUSE_STATION_BUSY;
    BenchView bench = station_bench_in_use(use);
    return is_helping(use, &bench) && bench.job == 0 ? REFUSE_NO_SUCH_JOB : ACCEPTED;
}

/* A bench that the zone has already is fetched again all the same, in case a reply was lost. */
static Refusal prepare(Zone *zone, const Use *use, bool *must_wait)
{
    uint64_t owner = station_owner_in_use(use);
    *must_wait = entity_is_piece(use->target) && !station_of(use->target)->copy.view;
    if (owner == 0)
        return ACCEPTED;
    *must_wait = !bench_cache_find(&station_of(use->target)->benches, owner);
    Refusal refusal = bench_cache_fetch(zone, use->target, owner, use);
    return *must_wait ? refusal : ACCEPTED;
}

static void take_bench_reply(Zone *zone, const CallReply *reply)
{
    bench_cache_take(zone, reply);
    ticket_settle_by_reply(zone, reply);
    ItemCount taken =
        reply->refusal ? (ItemCount){0} : ((const BenchState *)reply->body)->collected;
    if (taken.count > 0)
        deed_publish(zone, reply->context.ticket.player_id,
                     (Deed){DEED_CRAFT, .key = taken.item, taken.count});
}

static void call_bench(Zone *zone, const Use *use, const Method *method, uint64_t owner)
{
    ZoneCall call = {
        .method = method,
        .subject = use->target->durable_id,
        .body = &(BenchRequest){owner, use->player->id},
        .payer = &use->player->actor.entity,
        .on_reply = take_bench_reply,
        .context.entity = use->target->handle,
    };
    ticket_call(zone, use->ticket, call);
}

/* CRAFT-6: a hold collects waiting output, unless someone has just worked. */
static bool collects(const Zone *zone, const Use *use, const BenchView *bench)
{
    if (bench->output == 0 || is_helping(use, bench))
        return false;
    return bench->job == 0 || work_has_rested(zone, use->target, bench->job);
}

static void collect(Zone *zone, const Use *use, uint64_t owner)
{
    Station *station = station_of(use->target);
    station->collected_by = owner;
    station->menu_blocked_until = zone_tick_after(zone, zone->rules->crafting.menu_after_collect_s);
    call_bench(zone, use, &crafting_collect_method, owner);
}

static OpenMenu *menu_of(const Player *player)
{
    return COMPONENT(&player->actor.entity, menus);
}

static Station *open_station(const Zone *zone, const Player *player)
{
    return station_of(entity_get(zone, menu_of(player)->station));
}

static void close_menu(Zone *zone, Player *player)
{
    Station *station = open_station(zone, player);
    if (handle_is_null(menu_of(player)->station))
        return;
    if (station)
        station->entity.state.player_id = 0;
    *menu_of(player) = (OpenMenu){0};
    player_tell(zone, player->id, EVENT_MENU, &(Menu){0});
}

/* Closes any other that the player has open. */
static void menu_open(Zone *zone, Player *player, Entity *station)
{
    if (!handle_equal(menu_of(player)->station, station->handle))
        close_menu(zone, player);
    if (!station_of(station)->is_public)
        station->state.player_id = player->id;
    *menu_of(player) = (OpenMenu){station->handle, zone->tick};
    player_tell(zone, player->id, EVENT_MENU, &(Menu){station->state.id});
}

/* CRAFT-2: one player at a time has an idle station's menu. */
static Refusal open_menu(Zone *zone, const Use *use, uint64_t owner)
{
    const Station *station = station_of(use->target);
    if (station->collected_by == owner && zone->tick < station->menu_blocked_until)
        return REFUSE_STATION_BUSY;
    menu_open(zone, use->player, use->target);
    return ACCEPTED;
}

static bool interact(Zone *zone, const Use *use)
{
    BenchView bench = station_bench_in_use(use);
    bench_watch_begin(zone, use->player, use->target, bench.owner);
    if (collects(zone, use, &bench)) {
        collect(zone, use, bench.owner);
        return false;
    }
    if (bench.job == 0) {
        ticket_settle(zone, use->ticket, open_menu(zone, use, bench.owner));
        return false;
    }
    work_add(zone, use, 0);
    return true;
}

/* CRAFT-7, CRAFT-8: at first only the starter may cancel, and a helper never. */
static Refusal may_cancel(const Zone *zone, const Use *use)
{
    BenchView bench = station_bench_in_use(use);
    if (bench.job == 0)
        return REFUSE_NO_SUCH_JOB;
    double age_s = (double)(zone->unix_ms - bench.started_at_ms) * SECONDS_PER_MS;
    bool allowed =
        craft_may_cancel(&zone->rules->crafting, bench.starter == use->player->id, age_s);
    return allowed && !is_helping(use, &bench) ? ACCEPTED : REFUSE_NOT_USABLE;
}

static bool cancel(Zone *zone, const Use *use)
{
    uint64_t owner = station_bench_in_use(use).owner;
    bench_watch_begin(zone, use->player, use->target, owner);
    call_bench(zone, use, &crafting_cancel_method, owner);
    return false;
}

const Interactable station_interactable = {
    .reach_m = reach_m,
    .prepare = prepare,
    .mode = mode,
    .interact = {usable, hold_s, interact, work_add, work_finish},
    .cancel = {may_cancel, cancel_hold_s, .act = cancel},
};

Handle menu_station(const Player *player)
{
    return menu_of(player)->station;
}

Refusal close_menu_command(Zone *zone, const ZoneCommand *command)
{
    close_menu(zone, command->player);
    ticket_settle(zone, command->ticket, ACCEPTED);
    return ACCEPTED;
}

static Refusal check_order(const Zone *zone, const Player *player, const Station *station,
                           const CraftOrder *order)
{
    if (!station)
        return REFUSE_NO_SUCH_TARGET;
    if (station != open_station(zone, player))
        return REFUSE_MENU_NOT_OPEN;
    const Recipe *recipe = content_recipe(zone->content, order->recipe);
    return recipe && station_type_offers(station->type, recipe) ? ACCEPTED : REFUSE_UNKNOWN_RECIPE;
}

/* A refused order leaves the menu open for another. */
static void take_start_reply(Zone *zone, const CallReply *reply)
{
    bench_cache_take(zone, reply);
    Player *player = player_of(reply->payer);
    if (player && reply->refusal == ACCEPTED &&
        handle_equal(menu_of(player)->station, reply->context.entity))
        close_menu(zone, player);
    ticket_settle_by_reply(zone, reply);
}

/* A recall may name an entity of an earlier epoch. Its op id is all that matters then. */
Refusal craft_command(Zone *zone, const ZoneCommand *command)
{
    const CraftOrder *order = command->body;
    const Player *player = command->player;
    const Station *station = station_of(entity_find(zone, order->station));
    Refusal refusal = command->recall ? ACCEPTED : check_order(zone, player, station, order);
    if (refusal != ACCEPTED)
        return refusal;
    JobOrder job = {.player_id = player->id, .recipe = order->recipe, .units = order->units};
    ZoneCall call = {&crafting_start_method, .body = &job, .on_reply = take_start_reply};
    if (station) {
        job.owner = station_bench_owner(station, player->id);
        call.subject = station->entity.durable_id;
        call.fixture = &station->entity;
        call.context.entity = station->entity.handle;
    }
    return command_forward(zone, command, call);
}

/* CRAFT-2: the menu closes when its user dies, walks off or is idle, or its station goes. */
static void close_if_abandoned(Zone *zone, Player *player)
{
    const Station *station = open_station(zone, player);
    if (!station || hold_is_abandoned(zone, player, &station->entity, menu_of(player)->opened_at))
        close_menu(zone, player);
}

/* A built station's view is asked for only as someone comes near. */
static void resume_if_viewed(Zone *zone, Player *player)
{
    const Hold *hold = hold_of(player);
    if (!hold->is_waiting)
        return;
    const Station *station = station_of(entity_get(zone, hold->target));
    bool is_late = zone_has_waited(zone, hold->since, VIEW_PATIENCE_S);
    if (!station || (!station->is_public && (station->copy.view || is_late)))
        hold_resume(zone, player, hold->ticket, ACCEPTED);
}

static void tick_player(Zone *zone, Player *player)
{
    close_if_abandoned(zone, player);
    resume_if_viewed(zone, player);
}

static void tick(Zone *zone)
{
    players_each(zone, tick_player);
}

static void on_presence_ended(Zone *zone, const ZoneEvent *event)
{
    close_menu(zone, player_of(event->entity));
}

static void on_removal_asked(Zone *zone, const ZoneEvent *event)
{
    uint32_t cursor = 0;
    for (const Player *player; (player = entity_next(zone, &player_class, &cursor));)
        *event->is_in_use |= handle_equal(menu_station(player), event->entity->handle);
}

const System menus_system = {
    .component = {KIND_BIT(ENTITY_PLAYER), sizeof(OpenMenu)},
    .tick = {[PHASE_REPORTS] = tick},
    .on = {[ZONE_PRESENCE_ENDED] = on_presence_ended, [ZONE_REMOVAL_ASKED] = on_removal_asked},
};
