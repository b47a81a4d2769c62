/* Stand-ins for the services: just enough state to answer a zone as the real ones would. */
#include "rig.h"

#include "messages/social.h"
#include "messages/transact.h"
#include "rules/craft.h"
#include "rules/individual.h"
#include "rules/party.h"
#include "rules/stats.h"

#include <string.h>

static size_t recent_use_count(const StoredPlayer *player)
{
    return player->use_count < RECENT_USE_LIMIT ? (size_t)player->use_count : RECENT_USE_LIMIT;
}

static CharacterView character_of(Rig *rig, uint64_t id)
{
    StoredPlayer *player = &rig->services.players[id];
    const char *active_weapon = player->weapon_put_away ? "weapon_2" : "weapon_1";
    Stack gear[2];
    WornItem *worn = ARENA_ARRAY(&rig->arena, WornItem, COUNT_OF(gear));
    size_t worn_count = 0;
    if (player->weapon)
        worn[worn_count++] = (WornItem){"weapon_1", player->weapon, 1};
    if (player->accessory)
        worn[worn_count++] = (WornItem){"accessory_1", player->accessory, 1};
    for (size_t index = 0; index < worn_count; index++)
        gear[index] = (Stack){.item = worn[index].item, .slot = worn[index].slot};
    Loadout loadout = {player->level, {gear, worn_count}, active_weapon, player->spent_points};
    Stats stats = stats_of_player(rig->content, &loadout);
    return (CharacterView){
        .player_id = id,
        .version = player->version,
        .inventory = {.version = player->version,
                      .bag = {player->bag, player->stack_count},
                      .equipment = {worn, worn_count},
                      .active_weapon = active_weapon,
                      .weight = player->weight},
        .progress = {.level = player->level,
                     .stats = stats_view(&stats),
                     .spent_points = player->spent_points},
        .uses = {player->use_count, {player->used, recent_use_count(player)}},
        .data = player->data,
    };
}

void services_push_character(Rig *rig, uint64_t player)
{
    rig->services.players[player].version++;
    CharacterView view = character_of(rig, player);
    rig_request(rig, &sim_characters_changed_method, &(CharacterViews){{&view, 1}});
}

static size_t find_stack(const StoredPlayer *player, const char *item)
{
    size_t index = 0;
    while (index < player->stack_count && !text_equal(player->bag[index].item, item))
        index++;
    return index;
}

int services_count(const Rig *rig, uint64_t player, const char *item)
{
    const StoredPlayer *holder = &rig->services.players[player];
    return holder->bag[find_stack(holder, item)].count;
}

void services_give(Rig *rig, uint64_t player, const char *item, int count)
{
    StoredPlayer *holder = &rig->services.players[player];
    size_t index = find_stack(holder, item);
    holder->stack_count += index == holder->stack_count;
    holder->bag[index].item = item;
    holder->bag[index].count += count;
    services_push_character(rig, player);
}

static JournalView journal_of(const Rig *rig, uint64_t id)
{
    const StoredPlayer *player = &rig->services.players[id];
    return (JournalView){id, 1 + player->journal_changes, .log.quests = player->quests};
}

void services_push_journal(Rig *rig, uint64_t player)
{
    rig->services.players[player].journal_changes++;
    JournalView view = journal_of(rig, player);
    rig_request(rig, &sim_journals_changed_method, &(JournalViews){{&view, 1}});
}

static PartyView party_of(Rig *rig, uint64_t id)
{
    StoredPlayer *player = &rig->services.players[id];
    PalViewList pals = {player->pals, player->pal_count};
    return (PartyView){id,          1 + player->party_changes,
                       pals,        player->selected,
                       player->out, .has_births = player->hatched.id != 0};
}

void services_push_party(Rig *rig, uint64_t player)
{
    rig->services.players[player].party_changes++;
    PartyView view = party_of(rig, player);
    rig_request(rig, &sim_parties_changed_method, &(PartyViews){{&view, 1}});
}

void services_give_pal_of(Rig *rig, uint64_t player, const char *species)
{
    StoredPlayer *owner = &rig->services.players[player];
    owner->pals[owner->pal_count++] = (PalView){++rig->last_id, species, .level = 1};
    services_push_party(rig, player);
}

void services_give_pal(Rig *rig, uint64_t player)
{
    services_give_pal_of(rig, player, "sprout");
}

/* NULL for one that they lack. */
static PalView *find_pal(Rig *rig, uint64_t player, uint64_t id)
{
    StoredPlayer *owner = &rig->services.players[player];
    size_t slot = party_slot_of((PalViewList){owner->pals, owner->pal_count}, id);
    if (slot < owner->pal_count)
        return &owner->pals[slot];
    return id != 0 && id == owner->boxed.id ? &owner->boxed : NULL;
}

static Refusal find_pals(Rig *rig, uint64_t player, const void *request, void *reply)
{
    PalChoiceList wanted = ((const PalChoices *)request)->pals;
    PalViewList *found = &((PalViews *)reply)->pals;
    found->items = ARENA_ARRAY(&rig->arena, PalView, wanted.count);
    for (; found->count < wanted.count; found->count++) {
        const PalView *pal = find_pal(rig, player, wanted.items[found->count].pal);
        if (!pal)
            return REFUSE_NO_SUCH_PAL;
        found->items[found->count] = *pal;
    }
    return ACCEPTED;
}

/* For nothing. */
static Refusal evolve(Rig *rig, uint64_t player, const void *request, void *reply)
{
    const EvolutionOrder *order = request;
    PalView *pal = find_pal(rig, player, order->pal);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    const Evolution *evolution = NULL;
    const char *from = pal->species;
    Refusal refusal =
        evolution_choose(content_species(rig->content, from), pal->level, order->into, &evolution);
    if (refusal != ACCEPTED)
        return refusal;
    pal->species = evolution->into->key;
    services_push_party(rig, player);
    *(EvolvedPal *)reply = (EvolvedPal){*pal, from};
    return ACCEPTED;
}

static Refusal take_births(Rig *rig, uint64_t player, UNUSED const void *request, void *reply)
{
    PalView *hatched = &rig->services.players[player].hatched;
    ((PalViews *)reply)->pals =
        (PalViewList){record_clone(&PalView_type, hatched, &rig->arena), hatched->id != 0};
    hatched->id = 0;
    services_push_party(rig, player);
    return ACCEPTED;
}

static Refusal set_talents(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const TalentSetting *setting = request;
    PalView *pal = find_pal(rig, player, setting->pal);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    pal->talents = setting->talents;
    services_push_party(rig, player);
    return ACCEPTED;
}

static Refusal set_traits(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const TraitSetting *setting = request;
    PalView *pal = find_pal(rig, player, setting->pal);
    if (!pal)
        return REFUSE_NO_SUCH_PAL;
    pal->traits = setting->traits;
    services_push_party(rig, player);
    return ACCEPTED;
}

static Refusal save_party(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const PartyCondition *saved = request;
    StoredPlayer *owner = &rig->services.players[player];
    owner->out = saved->out;
    for (size_t index = 0; index < saved->pals.count; index++) {
        owner->pals[index].hp_lost = saved->pals.items[index].hp_lost;
        owner->pals[index].revives_at_ms = saved->pals.items[index].revives_at_ms;
    }
    services_push_party(rig, player);
    return ACCEPTED;
}

static StationView station_of(Rig *rig, uint64_t id)
{
    BenchView *shared = &rig->services.benches[0];
    BenchViewList benches = {shared, shared->job != 0 || shared->output > 0};
    return (StationView){id, rig->services.station_version, benches};
}

static Refusal answer_with_bench(Rig *rig, uint64_t owner, void *reply)
{
    BenchState *state = reply;
    *state = (BenchState){rig->services.station_version, .bench = rig->services.benches[owner]};
    state->bench.owner = owner;
    return ACCEPTED;
}

static Refusal get_bench(Rig *rig, UNUSED uint64_t station, const void *request, void *reply)
{
    return answer_with_bench(rig, ((const BenchChoice *)request)->owner, reply);
}

static void push_station(Rig *rig, uint64_t id)
{
    rig->services.station_version++;
    StationView view = station_of(rig, id);
    rig_request(rig, &sim_stations_changed_method, &(StationViews){{&view, 1}});
}

/* As the host does for a new subscription. */
static void bring_view(Rig *rig, Role service, uint64_t id)
{
    if (service == ROLE_INVENTORY) {
        CharacterView view = character_of(rig, id);
        rig_request(rig, &sim_characters_changed_method, &(CharacterViews){{&view, 1}});
    } else if (service == ROLE_PALS) {
        PartyView view = party_of(rig, id);
        rig_request(rig, &sim_parties_changed_method, &(PartyViews){{&view, 1}});
    } else if (service == ROLE_QUESTS) {
        JournalView view = journal_of(rig, id);
        rig_request(rig, &sim_journals_changed_method, &(JournalViews){{&view, 1}});
    } else if (service == ROLE_SOCIAL) {
        TopicView view = {id, .version = 1};
        rig_request(rig, &sim_topics_changed_method, &(TopicViews){{&view, 1}});
    } else {
        StationView view = station_of(rig, id);
        rig_request(rig, &sim_stations_changed_method, &(StationViews){{&view, 1}});
    }
}

static Refusal refresh_station(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    StationView *view = ARENA_NEW(&rig->arena, StationView);
    *view = station_of(rig, ((const HeldVersions *)request)->held.items->subject);
    *(StationViews *)reply = (StationViews){{view, 1}};
    return ACCEPTED;
}

static Refusal take_claim(Rig *rig, const char *claim)
{
    for (size_t index = 0; index < rig->services.claims.count; index++) {
        if (text_equal(rig->services.claims.items[index], claim))
            return REFUSE_ALREADY_CLAIMED;
    }
    *ARRAY_PUSH(&rig->services.claims) = claim;
    return ACCEPTED;
}

static Refusal pick_up(Rig *rig, uint64_t player, const void *request, void *reply)
{
    LootClaimList loot = ((const Pickups *)request)->loot;
    RefusedPickupList *refused = &((RefusedPickups *)reply)->refused;
    refused->items = ARENA_ARRAY(&rig->arena, RefusedPickup, loot.count);
    for (size_t index = 0; index < loot.count; index++) {
        bool has_room = !rig->services.has_room_for_odd_pickups_only || index % 2 == 1;
        Refusal refusal = has_room ? take_claim(rig, loot.items[index].claim) : REFUSE_BAG_FULL;
        if (refusal == ACCEPTED)
            services_give(rig, player, loot.items[index].item, loot.items[index].count);
        else
            refused->items[refused->count++] =
                (RefusedPickup){(int32_t)index, refusal_code(refusal)};
    }
    return ACCEPTED;
}

static Refusal spend(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const ItemCount *cost = request;
    if (services_count(rig, player, cost->item) < cost->count)
        return REFUSE_NOT_ENOUGH_ITEMS;
    services_give(rig, player, cost->item, -cost->count);
    return ACCEPTED;
}

/* Only its items. */
static Refusal transact(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const Transact *changes = request;
    for (size_t index = 0; index < changes->take.count; index++) {
        Refusal refusal = spend(rig, player, &changes->take.items[index], NULL);
        if (refusal)
            return refusal;
    }
    for (size_t index = 0; index < changes->give.count; index++)
        services_give(rig, player, changes->give.items[index].item,
                      changes->give.items[index].count);
    return ACCEPTED;
}

static Refusal get_world_data(UNUSED Rig *rig, UNUSED uint64_t subject, const void *request,
                              void *reply)
{
    const char *key = ((const DataKeyChoice *)request)->key;
    *(DataEntry *)reply = (DataEntry){key, text_equal(key, "seven") ? "[7]" : ""};
    return ACCEPTED;
}

static Refusal claim_score(Rig *rig, UNUSED uint64_t player, const void *request,
                           UNUSED void *reply)
{
    return take_claim(rig, ((const ScoreClaim *)request)->claim);
}

static Refusal use_item(Rig *rig, uint64_t player, const void *request, UNUSED void *reply)
{
    const char *item = ((const UseOrder *)request)->item;
    StoredPlayer *user = &rig->services.players[player];
    if (services_count(rig, player, item) == 0)
        return REFUSE_NOT_ENOUGH_ITEMS;
    if (user->use_count >= RECENT_USE_LIMIT)
        memmove(user->used, user->used + 1, sizeof user->used - sizeof *user->used);
    user->use_count++;
    user->used[recent_use_count(user) - 1] = (UsedItem){item};
    services_give(rig, player, item, -1);
    return ACCEPTED;
}

static Refusal switch_weapon(Rig *rig, uint64_t player, UNUSED const void *request, void *reply)
{
    rig->services.players[player].weapon_put_away ^= true;
    services_push_character(rig, player);
    *(InventoryView *)reply = character_of(rig, player).inventory;
    return ACCEPTED;
}

static Refusal capture(Rig *rig, uint64_t player, const void *request, void *reply)
{
    Refusal refusal = take_claim(rig, ((const CaptureClaim *)request)->claim);
    if (refusal != ACCEPTED)
        return refusal;
    services_give_pal(rig, player);
    const StoredPlayer *owner = &rig->services.players[player];
    *(PalView *)reply = owner->pals[owner->pal_count - 1];
    return ACCEPTED;
}

static Refusal start_job(Rig *rig, uint64_t station, const void *request, void *reply)
{
    const JobOrder *order = request;
    const Recipe *recipe = content_recipe(rig->content, order->recipe);
    for (size_t index = 0; index < recipe->materials.count; index++) {
        ItemAmount material = recipe->materials.items[index];
        assert_true(services_count(rig, order->player_id, material.item->key) >=
                    material.count * order->units);
        services_give(rig, order->player_id, material.item->key, -material.count * order->units);
    }
    rig->services.benches[order->owner] = (BenchView){
        .owner = order->owner,
        .job = ++rig->services.last_job,
        .starter = order->player_id,
        .recipe = recipe->key,
        .units = order->units,
        .work_per_unit = recipe->work,
        .started_at_ms = rig->unix_ms,
    };
    push_station(rig, station);
    return answer_with_bench(rig, order->owner, reply);
}

static Refusal report_work(Rig *rig, uint64_t station, const void *request, void *reply)
{
    const WorkReport *report = request;
    BenchView *bench = &rig->services.benches[report->owner];
    if (bench->job != report->job)
        return REFUSE_NO_SUCH_JOB;
    bench->work = fmax(bench->work, report->work);
    int done = craft_units_done(bench->work, bench->work_per_unit, bench->units);
    bench->output += done - bench->units_done;
    bench->units_done = done;
    if (done == bench->units)
        bench->job = 0;
    push_station(rig, station);
    return answer_with_bench(rig, report->owner, reply);
}

static Refusal collect(Rig *rig, uint64_t station, const void *request, void *reply)
{
    const BenchRequest *order = request;
    BenchView *bench = &rig->services.benches[order->owner];
    if (bench->output == 0)
        return REFUSE_NOTHING_TO_COLLECT;
    services_give(rig, order->player_id, bench->recipe, (int)bench->output);
    ItemCount collected = {bench->recipe, (int32_t)bench->output};
    bench->output = 0;
    push_station(rig, station);
    answer_with_bench(rig, order->owner, reply);
    ((BenchState *)reply)->collected = collected;
    return ACCEPTED;
}

static Refusal cancel(Rig *rig, uint64_t station, const void *request, void *reply)
{
    rig->services.benches[((const BenchRequest *)request)->owner].job = 0;
    push_station(rig, station);
    return answer_with_bench(rig, ((const BenchRequest *)request)->owner, reply);
}

static Fixture store_fixture(Services *services, Fixture fixture)
{
    for (size_t index = 0; index < services->fixture_count; index++) {
        if (text_equal(services->fixtures[index].placement, fixture.placement))
            return services->fixtures[index];
    }
    fixture.id = 100 + services->fixture_count;
    return services->fixtures[services->fixture_count++] = fixture;
}

void services_load_fixtures(Rig *rig, const char *map)
{
    Placements stations = content_map(rig->content, map)->stations;
    for (size_t index = 0; index < stations.count; index++) {
        const Placement *place = &stations.items[index];
        store_fixture(&rig->services, (Fixture){0, place->key, ENTITY_STATION, place->station->key,
                                                .position = place->position});
    }
}

static Refusal add_fixture(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    *(Fixture *)reply = store_fixture(&rig->services, *(const Fixture *)request);
    return ACCEPTED;
}

static Refusal save_zone(Rig *rig, UNUSED uint64_t subject, const void *request, void *reply)
{
    const ZoneSave *save = request;
    if (save->checkpoint.size > 0)
        rig->services.checkpoint = save->checkpoint;
    PresenceIdList *stale = &((StalePresences *)reply)->stale;
    stale->items = ARENA_ARRAY(&rig->arena, PresenceId, save->players.count);
    for (size_t index = 0; index < save->players.count; index++) {
        const PlayerSave *player = &save->players.items[index];
        if (player->presence < rig->services.players[player->player_id].presence)
            stale->items[stale->count++] = (PresenceId){player->player_id, player->presence};
        else
            rig->services.players[player->player_id].saved = player->whereabouts;
    }
    return ACCEPTED;
}

static Refusal visit_giver(UNUSED Rig *rig, UNUSED uint64_t player, const void *request,
                           void *reply)
{
    ((GiverOffers *)reply)->giver = ((const GiverVisit *)request)->giver;
    return ACCEPTED;
}

static Refusal fast_travel(UNUSED Rig *rig, UNUSED uint64_t player, const void *request,
                           void *reply)
{
    *(StoneChoice *)reply = *(const StoneChoice *)request;
    return ACCEPTED;
}

/* Any other method is simply accepted. */
static const struct {
    const Method *method;
    Answerer *answer;
} answerers[] = {
    {&crafting_refresh_method, refresh_station},
    {&inventory_pick_up_method, pick_up},
    {&inventory_spend_method, spend},
    {&inventory_transact_method, transact},
    {&inventory_get_world_data_method, get_world_data},
    {&inventory_claim_score_method, claim_score},
    {&inventory_use_item_method, use_item},
    {&inventory_switch_weapon_method, switch_weapon},
    {&pals_capture_method, capture},
    {&pals_save_condition_method, save_party},
    {&pals_find_method, find_pals},
    {&pals_evolve_method, evolve},
    {&pals_take_births_method, take_births},
    {&pals_set_talents_method, set_talents},
    {&pals_set_traits_method, set_traits},
    {&crafting_get_bench_method, get_bench},
    {&crafting_start_method, start_job},
    {&crafting_report_work_method, report_work},
    {&crafting_collect_method, collect},
    {&crafting_cancel_method, cancel},
    {&world_add_fixture_method, add_fixture},
    {&world_fast_travel_method, fast_travel},
    {&world_save_zone_method, save_zone},
    {&quests_visit_giver_method, visit_giver},
};

static Refusal decide(Rig *rig, const ZoneOutput *call, void *reply)
{
    if (rig->services.refused && method_equal(rig->services.refused, call->method))
        return rig->services.refusal;
    for (size_t index = 0; index < COUNT_OF(answerers) && !call->envelope.recall; index++) {
        if (method_equal(answerers[index].method, call->method))
            return answerers[index].answer(rig, call->envelope.subject, call->body, reply);
    }
    Answerer *answer = call->envelope.recall ? NULL : services_building_answerer(call->method);
    return answer ? answer(rig, call->envelope.subject, call->body, reply) : ACCEPTED;
}

void services_answer_calls(Rig *rig)
{
    for (size_t index = 0; index < rig->said.count; index++) {
        Said *said = &rig->said.items[index];
        const ZoneOutput *call = &said->output;
        if (said->answered ||
            (call->kind != ZONE_OUTPUT_CALL && call->kind != ZONE_OUTPUT_SUBSCRIBE) ||
            (rig->services.withheld &&
             text_starts_with(call->method->name, rig->services.withheld)))
            continue;
        said->answered = true;
        if (call->kind == ZONE_OUTPUT_SUBSCRIBE) {
            bring_view(rig, call->method->receiver, call->envelope.subject);
            continue;
        }
        void *reply = arena_allocate(&rig->arena, 1, call->method->reply->size);
        Refusal refusal = decide(rig, call, reply);
        *ARRAY_PUSH(&rig->inputs) = (ZoneInput){
            .kind = ZONE_INPUT_REPLY,
            .request_id = call->request_id,
            .refusal = refusal,
            .body =
                refusal == ACCEPTED ? record_clone(call->method->reply, reply, &rig->arena) : NULL,
        };
    }
}
