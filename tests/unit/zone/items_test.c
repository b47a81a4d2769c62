/* Piles, containers, and the ways that an item is picked up. Each test plays inventory's part. */
#include "prop_rig.h"

#include "messages/piles.h"
#include "rules/prompt.h"
#include "sim-node/zone/solids/solids.h"

static const Vec3 ORIGIN = {0, 0, 0};
static const Vec3 AHEAD = {0, 0, 1.45F};
static const PartOfStack FIVE_OF_THE_FIRST = {.index = 0, .count = 5};

/* Answers the latest such call in the script's place, and gives it. */
static Said answer_last(Rig *rig, const Method *method, Refusal refusal, const void *body)
{
    Said *call = (Said *)rig_last_call(rig, method);
    call->answered = true;
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){
        .kind = ZONE_INPUT_REPLY,
        .request_id = call->output.request_id,
        .refusal = refusal,
        .body = body ? record_clone(method->reply, body, &rig->arena) : NULL,
    };
    Said answered = *call;
    rig_step(rig);
    return answered;
}

/* The same, once the zone has made another. */
static Said answer_next(Rig *rig, const Method *method, Refusal refusal, const void *body)
{
    size_t before = rig_count_calls(rig, method);
    for (int tick = 0; rig_count_calls(rig, method) == before; tick++) {
        assert_true(tick < 3 * TICKS_PER_SECOND);
        rig_step(rig);
    }
    return answer_last(rig, method, refusal, body);
}

/* Five wood that lie 1.5 m along +Z, with Ann and Ben at the origin. */
static Target lay_pile(Rig *rig, int64_t expires_at_ms)
{
    rig_join(rig, ANN, ORIGIN);
    rig_join(rig, BEN, ORIGIN);
    PileView pile = {{ANN, 7}, "wood", 5, {0, 0, 1.5F}, .expires_at_ms = expires_at_ms};
    uint64_t op = rig_send(rig, ANN, COMMAND_DROP, &FIVE_OF_THE_FIRST);
    const DropOrder *order = answer_next(rig, &inventory_drop_method, ACCEPTED, &pile).output.body;
    assert_near(vec3_distance(order->position, pile.position), 0);
    assert_string_equal(rig_await(rig, op)->code, "");
    return (Target){.target = rig_nearest(rig, ENTITY_ITEM, ORIGIN)->id};
}

static void a_pile_lands_ahead_and_takes_a_short_hold(void **state) /* INV-6, ITEM-1 */
{
    Rig *rig = *state;
    Target pile = lay_pile(rig, 0);
    Tick pressed_at = zone_tick(rig->zone) + 1;
    uint64_t first = rig_send(rig, BEN, COMMAND_INTERACT, &pile);
    rig_step(rig);
    uint64_t second = rig_send(rig, ANN, COMMAND_INTERACT, &pile);
    Said take = answer_next(rig, &inventory_take_pile_method, ACCEPTED, &(PileTaking){5, 0});
    assert_int_equal(take.tick - pressed_at, 12);
    assert_int_equal(take.output.envelope.subject, BEN);
    assert_string_equal(rig_await(rig, first)->code, "");
    assert_string_not_equal(rig_await(rig, second)->code, "");
    assert_int_equal(rig_count_calls(rig, &inventory_take_pile_method), 1);
    assert_null(rig_entity(rig, pile.target));
}

static void a_drop_stays_inside_the_map(void **state)
{
    Rig *rig = *state;
    Vec3 edge = {0, 0, 99};
    rig_join(rig, ANN, edge);
    rig_send(rig, ANN, COMMAND_DROP, &FIVE_OF_THE_FIRST);
    Said drop = answer_next(rig, &inventory_drop_method, REFUSE_NO_SUCH_SLOT, NULL);
    assert_near(vec3_distance(((const DropOrder *)drop.output.body)->position, edge), 0);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
}

static void a_repeated_drop_shows_no_pile_that_has_gone(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    uint64_t op = rig_send(rig, ANN, COMMAND_DROP, &FIVE_OF_THE_FIRST);
    answer_next(rig, &inventory_drop_method, ACCEPTED, &(PileView){{ANN, 7}, "wood", .count = 0});
    assert_string_equal(rig_await(rig, op)->code, "");
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
}

static void nothing_is_dropped_in_a_dungeon(void **state)
{
    Rig *rig = *state;
    rig_open(rig, "old_barrow", 1);
    rig_join(rig, ANN, ORIGIN);
    assert_string_equal(rig_do(rig, ANN, COMMAND_DROP, &FIVE_OF_THE_FIRST), "no_drops_here");
    assert_int_equal(rig_count_calls(rig, &inventory_drop_method), 0);
}

static void players_who_tie_for_a_pile_each_win_some(void **state) /* GEN-3, ITEM-1 */
{
    Rig *rig = *state;
    Target pile = lay_pile(rig, 0);
    int wins[RIG_PLAYER_LIMIT] = {0};
    for (int round = 0; round < 8; round++) {
        rig_run(rig, round * TICK_SECONDS);
        uint64_t ops[] = {
            [ANN] = rig_send(rig, ANN, COMMAND_INTERACT, &pile),
            [BEN] = rig_send(rig, BEN, COMMAND_INTERACT, &pile),
        };
        Said take = answer_next(rig, &inventory_take_pile_method, REFUSE_BAG_FULL, NULL);
        uint64_t winner = take.output.envelope.subject;
        assert_string_equal(rig_await(rig, ops[winner == ANN ? BEN : ANN])->code, "taken");
        wins[winner]++;
    }
    assert_true(wins[ANN] > 0 && wins[BEN] > 0);
}

static void what_does_not_fit_stays_until_the_same_expiry(void **state) /* ITEM-2, INV-6 */
{
    Rig *rig = *state;
    int64_t expires_at_ms = rig->unix_ms + 300000;
    Target pile = lay_pile(rig, expires_at_ms);
    rig->unix_ms = expires_at_ms - 3000;
    rig_send(rig, BEN, COMMAND_INTERACT, &pile);
    answer_next(rig, &inventory_take_pile_method, ACCEPTED, &(PileTaking){2, 3});
    const ItemCount *taken = rig_last_event(rig, BEN, EVENT_PICKED_UP)->output.body;
    assert_int_equal(taken->count, 2);
    rig_run(rig, 2);
    assert_int_equal(rig_entity(rig, pile.target)->count, 3);
    answer_next(rig, &inventory_expire_pile_method, REFUSE_UNAVAILABLE, NULL);
    assert_null(rig_entity(rig, pile.target));
    answer_next(rig, &inventory_expire_pile_method, ACCEPTED, &(Nothing){0});
    rig_run(rig, 2);
    assert_int_equal(rig_count_calls(rig, &inventory_expire_pile_method), 2);
}

static void a_zone_asks_for_its_piles_until_it_has_them(void **state) /* GEN-2, ITEM-1 */
{
    Rig *rig = *state;
    PileView piles[] = {{{ANN, 1}, "wood", 5, .position = AHEAD},
                        {{ANN, 2}, "retired", 1, .position = AHEAD}};
    rig_open(rig, "sandbox", 1);
    answer_next(rig, &inventory_list_piles_method, REFUSE_UNAVAILABLE, NULL);
    answer_next(rig, &inventory_list_piles_method, ACCEPTED, &(PileViews){.piles = {piles, 2}});
    rig->unix_ms += 86400000;
    rig_run(rig, 2);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 1);
    assert_int_equal(rig_count_calls(rig, &inventory_list_piles_method), 2);
}

static void offer_pack(Rig *rig)
{
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_RELOAD, .content = rig->content};
}

static void a_reload_lists_the_piles_again_only_if_one_was_left_out(void **state)
{
    Rig *rig = *state;
    lay_pile(rig, 0);
    PileView piles[] = {{{ANN, 7}, "wood", 5, .position = AHEAD},
                        {{ANN, 8}, "novelty", 1, .position = AHEAD}};
    rig_send(rig, ANN, COMMAND_DROP, &FIVE_OF_THE_FIRST);
    answer_next(rig, &inventory_drop_method, ACCEPTED, &piles[1]);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 1);

    offer_pack(rig);
    piles[1].item = "stone"; /* one that the pack now has */
    answer_next(rig, &inventory_list_piles_method, ACCEPTED, &(PileViews){.piles = {piles, 2}});
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 2);

    size_t listings = rig_count_calls(rig, &inventory_list_piles_method);
    offer_pack(rig);
    rig_run(rig, 1);
    assert_int_equal(rig_count_calls(rig, &inventory_list_piles_method), listings);
}

/* The zone starts with these spilt piles, and Ann and Ben at the origin. */
static void open_with_spilt(Rig *rig, PileViews listing)
{
    rig_open(rig, "sandbox", 1);
    answer_next(rig, &inventory_list_piles_method, ACCEPTED, &(PileViews){.has_unlisted = true});
    answer_last(rig, &inventory_list_spilt_piles_method, ACCEPTED, &listing);
    rig_join(rig, ANN, ORIGIN);
    rig_join(rig, BEN, ORIGIN);
}

static Target nearest_pile(const Rig *rig)
{
    return (Target){.target = rig_nearest(rig, ENTITY_ITEM, ORIGIN)->id};
}

static void a_spilt_pile_never_expires_and_is_for_those_with_access(void **state) /* BUILD-12 */
{
    Rig *rig = *state;
    PileView pile = {{0, 7}, "wood", 5, AHEAD, .access = {ANN, .is_shared = true}};
    open_with_spilt(rig, (PileViews){.piles = {&pile, 1}});
    rig->unix_ms += 86400000;
    rig_run(rig, 1);
    Target target = nearest_pile(rig);
    assert_string_equal(rig_do(rig, BEN, COMMAND_INTERACT, &target), "no_access");

    ItemCount taken[] = {{"wood", 5}, {"axe", 1}};
    SpiltPileTaking taking = {{taken, 2}, {{0, 7}, "stone", 3, AHEAD, .access.is_public = true}};
    rig_send(rig, ANN, COMMAND_INTERACT, &target);
    answer_next(rig, &inventory_take_spilt_pile_method, ACCEPTED, &taking);
    assert_int_equal(rig_count_events(rig, ANN, EVENT_PICKED_UP), 2);
    target = nearest_pile(rig);
    assert_int_equal(rig_entity(rig, target.target)->type, content_item(rig->content, "stone")->id);

    taking.left.count = 0;
    rig_send(rig, BEN, COMMAND_INTERACT, &target);
    answer_next(rig, &inventory_take_spilt_pile_method, ACCEPTED, &taking);
    rig_run(rig, 1);
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 0);
    assert_int_equal(rig_count_calls(rig, &inventory_list_spilt_piles_method), 1);
}

static void unlisted_spilt_piles_appear_as_others_go(void **state) /* BUILD-12 */
{
    Rig *rig = *state;
    PileView piles[] = {{{0, 7}, "wood", 5, AHEAD, .access.owner = ANN},
                        {{0, 8}, "wood", 6, {9, 0, 9}, .access.owner = ANN},
                        {{0, 9}, "wood", 7, {-9, 0, 9}, .access.owner = BEN}};
    open_with_spilt(rig, (PileViews){.piles = {piles, 2}, .has_unlisted = true});
    Target target = nearest_pile(rig);
    rig_send(rig, ANN, COMMAND_INTERACT, &target);
    answer_next(rig, &inventory_take_spilt_pile_method, REFUSE_NO_SUCH_TARGET, NULL);
    assert_int_equal(rig_count_calls(rig, &inventory_list_spilt_piles_method), 2);
    answer_last(rig, &inventory_list_spilt_piles_method, REFUSE_UNAVAILABLE, NULL);
    answer_next(rig, &inventory_list_spilt_piles_method, ACCEPTED,
                &(PileViews){.piles = {piles + 2, 1}});
    assert_int_equal(rig_count_entities(rig, ENTITY_ITEM), 1);
    assert_int_equal(rig_entity(rig, nearest_pile(rig).target)->count, 7);
}

static void a_pile_follows_the_floor_under_it(void **state) /* BUILD-12 */
{
    Rig *rig = *state;
    PileView pile = {{0, 7}, "wood", 5, {5, 3, 5}, .access.owner = ANN};
    open_with_spilt(rig, (PileViews){.piles = {&pile, 1}});
    const EntityState *lying = rig_entity(rig, nearest_pile(rig).target);
    assert_near(lying->position.y, 0);
    uint32_t upstairs = solid_add(rig->zone, (Vec3){5, 2.8F, 5}, (Vec3){3, 0.2F, 3}, 0);
    rig_run(rig, 1);
    assert_near(lying->position.y, 3);
    solid_remove(rig->zone, upstairs);
    rig_run(rig, 1);
    assert_near(lying->position.y, 0);
}

static void assert_removed(Rig *rig, EntityKind kind)
{
    EntityChoice choice = {rig_nearest(rig, kind, ORIGIN)->id};
    size_t before = rig_count_entities(rig, kind);
    assert_int_equal(rig_ask(rig, &sim_remove_entity_method, &choice)->output.refusal, ACCEPTED);
    assert_null(rig_entity(rig, choice.id));
    assert_int_equal(rig_count_entities(rig, kind), before - 1);
}

static void an_admin_removes_a_pile_through_inventory(void **state)
{
    Rig *rig = *state;
    lay_pile(rig, 0);
    assert_removed(rig, ENTITY_ITEM);
    const PileId *expired = rig_last_call(rig, &inventory_expire_pile_method)->output.body;
    assert_int_equal(expired->number, 7);
}

static void an_admin_removes_loot_and_shards(void **state)
{
    Rig *rig = *state;
    rig_join(rig, ANN, ORIGIN);
    uint32_t tree = rig_spawn(rig, ENTITY_NODE, "tree", AHEAD, 0);
    for (int blow = 0; rig_count_entities(rig, ENTITY_ITEM) == 0; blow++) {
        assert_true(blow < 50);
        rig_attack(rig, ANN, tree);
    }
    rig_leave(rig, ANN);
    assert_removed(rig, ENTITY_ITEM);

    Prop *crate = rig_prop(rig, "crate", (Vec3){5, 0, 5});
    rig_strain(rig, crate, crate->type->threshold);
    rig_step(rig);
    assert_removed(rig, ENTITY_SHARD);
}

/* Ann stands on a wood that is picked up in that way, and takes it. Gives the ticks that she held.
 */
static Tick ticks_to_pick_up(Rig *rig, Pickup pickup)
{
    ((Drop *)content_node(rig->content, "tree")->drops.items)->pickup = pickup;
    rig_open(rig, "sandbox", 1);
    rig_join(rig, ANN, ORIGIN);
    rig_attack(rig, ANN, rig_spawn(rig, ENTITY_NODE, "tree", AHEAD, 0));
    const EntityState *loot = rig_nearest(rig, ENTITY_ITEM, ORIGIN);
    Target target = {.target = loot->id};
    rig_join(rig, ANN, loot->position);
    rig_run(rig, 3);
    Tick pressed_at = zone_tick(rig->zone) + 1;
    assert_string_equal(rig_do(rig, ANN, COMMAND_INTERACT, &target), "");
    assert_null(rig_entity(rig, target.target));
    return rig_last_call(rig, &inventory_pick_up_method)->tick - pressed_at;
}

static void loot_may_be_instant_or_take_a_hold(void **state) /* ITEM-1 */
{
    assert_int_equal(ticks_to_pick_up(*state, PICKUP_INSTANT), 0);
    assert_int_equal(ticks_to_pick_up(*state, PICKUP_HOLD), 30);
    assert_int_equal(services_count(*state, ANN, "wood"), 2);
}

static Target place_box(Rig *rig, const char *type)
{
    Target box = {.target = rig_spawn(rig, ENTITY_CONTAINER, type, AHEAD, 0)};
    rig_join(rig, ANN, ORIGIN);
    rig_join(rig, BEN, ORIGIN);
    return box;
}

static ContainerView contents(const Rig *rig, int64_t version)
{
    static BagStack wood = {.item = "wood", .count = 5};
    uint64_t id = rig->services.fixtures[rig->services.fixture_count - 1].id;
    return (ContainerView){id, version, .stacks = {&wood, 1}};
}

static OpenContainer shown(const Rig *rig, uint64_t player)
{
    const Said *said = rig_last_event(rig, player, EVENT_CONTAINER);
    return said ? *(const OpenContainer *)said->output.body : (OpenContainer){0};
}

/* Gives the ticks that it took. */
static Tick open_box(Rig *rig, uint64_t player, Target box)
{
    Tick pressed_at = zone_tick(rig->zone) + 1;
    uint64_t op = rig_send(rig, player, COMMAND_INTERACT, &box);
    ContainerView view = contents(rig, 1);
    Tick opened_at = answer_next(rig, &inventory_get_container_method, ACCEPTED, &view).tick;
    assert_string_equal(rig_await(rig, op)->code, "");
    assert_int_equal(shown(rig, player).container, box.target);
    return opened_at - pressed_at;
}

static void a_box_opens_to_one_player_after_a_whole_hold(void **state) /* INT-3, BOX-2 */
{
    Rig *rig = *state;
    Target box = place_box(rig, "small_box");
    uint64_t short_hold = rig_send(rig, ANN, COMMAND_INTERACT, &box);
    rig_run(rig, 0.9);
    rig_do(rig, ANN, COMMAND_RELEASE, NULL);
    assert_string_equal(rig_await(rig, short_hold)->code, "interrupted");
    assert_int_equal(open_box(rig, ANN, box), 30); /* BOX-1 */
    assert_int_equal(shown(rig, ANN).slots, 12);

    assert_string_equal(rig_do(rig, BEN, COMMAND_INTERACT, &box), "container_locked");
    assert_string_equal(rig_do(rig, BEN, COMMAND_WITHDRAW, &FIVE_OF_THE_FIRST),
                        "container_not_open");
    assert_null(rig_last_event(rig, BEN, EVENT_CONTAINER));
    rig_do(rig, ANN, COMMAND_CLOSE_CONTAINER, NULL);
    assert_int_equal(shown(rig, ANN).container, 0);
    open_box(rig, BEN, box);
}

static void a_lock_is_freed_by_idling_straying_leaving_or_dying(void **state) /* BOX-3 */
{
    Rig *rig = *state;
    Target box = place_box(rig, "medium_box");
    assert_int_equal(open_box(rig, ANN, box), 45); /* BOX-1 */
    assert_int_equal(shown(rig, ANN).slots, 20);
    rig_run(rig, 59);
    rig_do(rig, ANN, COMMAND_DEPOSIT, &FIVE_OF_THE_FIRST);
    rig_run(rig, 59);
    assert_int_equal(shown(rig, ANN).container, box.target);
    rig_run(rig, 1);
    assert_int_equal(shown(rig, ANN).container, 0);

    open_box(rig, BEN, box);
    rig_walk(rig, BEN, (Vec3){0, 0, -2});
    open_box(rig, ANN, box);
    rig_leave(rig, ANN);
    rig_walk(rig, BEN, ORIGIN);
    open_box(rig, BEN, box);

    rig->content->rules.interaction.menu_idle_s = 86400;
    rig_spawn(rig, ENTITY_CREATURE, "ember", (Vec3){1, 0, 0}, 0);
    rig->content->rules.player.base_stats[STAT_HP] = 1;
    services_push_character(rig, BEN);
    rig_attack(rig, BEN, rig_nearest(rig, ENTITY_CREATURE, ORIGIN)->id);
    for (int second = 0; second < 60 && rig_avatar(rig, BEN)->hp > 0; second++)
        rig_run(rig, 1);
    assert_near(rig_avatar(rig, BEN)->hp, 0);
    assert_int_equal(shown(rig, BEN).container, 0);
}

static void a_late_transfer_is_shown_to_whoever_has_the_box_now(void **state) /* BOX-2 */
{
    Rig *rig = *state;
    Target box = place_box(rig, "small_box");
    open_box(rig, ANN, box);
    rig->services.withheld = "inventory.withdraw";
    rig_send(rig, ANN, COMMAND_WITHDRAW, &FIVE_OF_THE_FIRST);
    rig_do(rig, ANN, COMMAND_CLOSE_CONTAINER, NULL);
    open_box(rig, BEN, box);

    ContainerView emptied = {contents(rig, 1).id, .version = 2};
    uint64_t request_id = rig_last_call(rig, &inventory_withdraw_method)->output.request_id;
    *ARRAY_PUSH(&rig->inputs) =
        (ZoneInput){.kind = ZONE_INPUT_REPLY, .request_id = request_id, .body = &emptied};
    rig_step(rig);
    assert_int_equal(shown(rig, BEN).version, 2);
    assert_int_equal(shown(rig, ANN).container, 0);
}

static void a_box_that_cannot_be_read_is_not_left_locked(void **state)
{
    Rig *rig = *state;
    Target box = place_box(rig, "small_box");
    rig_send(rig, ANN, COMMAND_INTERACT, &box);
    answer_next(rig, &inventory_get_container_method, REFUSE_UNAVAILABLE, NULL);
    open_box(rig, BEN, box);
}

/* Whether the server lets Ann begin a hold from that far beside the target. */
static bool is_in_reach(Rig *rig, const EntityState *target, float distance)
{
    rig_join(rig, ANN, vec3_add(target->position, (Vec3){.x = distance}));
    uint64_t op = rig_send(rig, ANN, COMMAND_INTERACT, &(Target){.target = target->id});
    rig_step(rig);
    const Said *done = rig_find_done(rig, op);
    return !done || !text_equal(((const Done *)done->output.body)->code, "out_of_reach");
}

static void each_prompt_has_the_reach_that_the_server_allows(void **state) /* INT-6 */
{
    static const struct {
        EntityKind kind;
        float reach_m;
        const char *action;
        double hold_s;
    } offers[] = {
        {ENTITY_STATION, 3, "craft", 0.8},
        {ENTITY_CONTAINER, 3, "open", 1},
        {ENTITY_GIVER, 3.5F, "talk", 0},
        {ENTITY_SITE, 4.5F, "deliver", 0},
        {ENTITY_TRAVEL_STONE, 3.5F, "activate", 0},
    };
    Rig *rig = *state;
    rig_open(rig, "meadow", 1);
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", ORIGIN, 0);
    for (size_t i = 0; i < COUNT_OF(offers); i++) {
        EntityState target = *rig_nearest(rig, offers[i].kind, ORIGIN);
        Prompt prompt = prompt_of(rig->content, &target);
        assert_string_equal(prompt.action, offers[i].action);
        assert_near(prompt.reach_m, offers[i].reach_m);
        assert_near(prompt.hold_s, offers[i].hold_s);
        assert_true(is_in_reach(rig, &target, prompt.reach_m - 0.3F));
        assert_false(is_in_reach(rig, &target, prompt.reach_m + 0.05F));
    }
}

static void a_personal_box_shows_each_player_their_own_at_once(void **state) /* BOX-4 */
{
    Rig *rig = *state;
    uint64_t id = 99;
    rig->services.fixtures[rig->services.fixture_count++] =
        (Fixture){id, "camp_locker", ENTITY_CONTAINER, .type = "small_box"};
    rig_open(rig, "meadow", 1);
    EntityState locker = *rig_nearest(rig, ENTITY_CONTAINER, ORIGIN);
    assert_string_equal(prompt_of(rig->content, &locker).action, "open_personal");
    for (uint64_t player = ANN; player <= BEN; player++) {
        rig_join(rig, player, vec3_add(locker.position, AHEAD));
        rig_send(rig, player, COMMAND_INTERACT, &(Target){.target = locker.id});
        ContainerView own = {id, .version = (int64_t)(10 - player), .owner = player};
        Said call = answer_next(rig, &inventory_get_container_method, ACCEPTED, &own);
        assert_int_equal(((const ContainerId *)call.output.body)->owner, player);
    }
    rig_send(rig, ANN, COMMAND_DEPOSIT, &FIVE_OF_THE_FIRST);
    ContainerView fuller = {id, .version = 10, .owner = ANN};
    Said deposit = answer_next(rig, &inventory_deposit_method, ACCEPTED, &fuller);
    assert_int_equal(((const Transfer *)deposit.output.body)->container.owner, ANN);
    assert_int_equal(shown(rig, ANN).version, 10);
    assert_int_equal(shown(rig, BEN).version, 8);
}

static uint32_t pick(const Rig *rig, const EntityState *entities, size_t count)
{
    TargetSearch search = {rig->content, ANN, ORIGIN, .ray_end = {0, 0, 5}};
    for (size_t i = 0; i < count; i++)
        target_search_consider(&search, &entities[i], (BodySize){0});
    return search.target;
}

static void the_client_picks_the_nearest_usable_target_on_the_ray(void **state) /* INT-1 */
{
    const EntityState *entities = (const EntityState[]){
        {.id = 1, .kind = ENTITY_NODE, .position = {0, 0, 0.5F}},
        {.id = 2, .kind = ENTITY_ITEM, .position = {0, 0, 1}, .mode = PICKUP_AUTO},
        {.id = 3, .kind = ENTITY_ITEM, .position = {1, 0, 1}, .mode = PICKUP_PILE},
        {.id = 4, .kind = ENTITY_CONTAINER, .type = 1, .position = {0, 0, 2}, .player_id = BEN},
        {.id = 5, .kind = ENTITY_GIVER, .position = {0, 0, 4}},
        {.id = 6, .kind = ENTITY_ITEM, .position = {0, 0, 4.8F}, .mode = PICKUP_PILE},
        {.id = 7, .kind = ENTITY_CONTAINER, .type = 1, .position = {0, 0, 2.5F}, .player_id = ANN},
        {.id = 8, .kind = ENTITY_GIVER, .position = {0, 0, 3}},
    };
    assert_int_equal(pick(*state, entities, 5), 0);
    assert_int_equal(pick(*state, entities, 6), 6);
    assert_int_equal(pick(*state, entities, 8), 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(a_pile_lands_ahead_and_takes_a_short_hold),
        ZONE_TEST(a_drop_stays_inside_the_map),
        ZONE_TEST(a_repeated_drop_shows_no_pile_that_has_gone),
        ZONE_TEST(nothing_is_dropped_in_a_dungeon),
        ZONE_TEST(players_who_tie_for_a_pile_each_win_some),
        ZONE_TEST(what_does_not_fit_stays_until_the_same_expiry),
        ZONE_TEST(a_zone_asks_for_its_piles_until_it_has_them),
        ZONE_TEST(a_reload_lists_the_piles_again_only_if_one_was_left_out),
        ZONE_TEST(a_spilt_pile_never_expires_and_is_for_those_with_access),
        ZONE_TEST(unlisted_spilt_piles_appear_as_others_go),
        ZONE_TEST(a_pile_follows_the_floor_under_it),
        ZONE_TEST(a_personal_box_shows_each_player_their_own_at_once),
        ZONE_TEST(an_admin_removes_a_pile_through_inventory),
        ZONE_TEST(an_admin_removes_loot_and_shards),
        ZONE_TEST(loot_may_be_instant_or_take_a_hold),
        ZONE_TEST(a_box_opens_to_one_player_after_a_whole_hold),
        ZONE_TEST(a_lock_is_freed_by_idling_straying_leaving_or_dying),
        ZONE_TEST(a_late_transfer_is_shown_to_whoever_has_the_box_now),
        ZONE_TEST(a_box_that_cannot_be_read_is_not_left_locked),
        ZONE_TEST(each_prompt_has_the_reach_that_the_server_allows),
        ZONE_TEST(the_client_picks_the_nearest_usable_target_on_the_ray),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
