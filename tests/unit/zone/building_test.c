/* Placing, storing, using and taking down pieces. lib/building's tests have the geometry. */
#include "building_rig.h"
#include "script_rig.h"

#include "content/versions.h"
#include "sim-node/zone/state_hash.h"

static const Vec3 INSIDE = {0.5F, 0.2F, 0};

static int wood_spent(const Rig *rig, uint64_t player)
{
    return STARTING_WOOD - services_count(rig, player, "wood");
}

static const char *try_at(Rig *rig, uint64_t player, const char *piece, Vec3 position)
{
    return rig_order(rig, player, (BuildOrder){piece, .position = position})->code;
}

/* BUILD-4 */
static void a_piece_stands_once_it_is_paid_for_and_stored(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0});
    assert_string_equal(try_at(rig, ANN, "stone_foundation", (Vec3){0}), "not_enough_items");
    rig_step(rig);
    assert_int_equal(zone_building(rig->zone)->structures.count, 0);

    rig->services.withheld = "inventory.place";
    uint64_t op = rig_send(rig, ANN, COMMAND_BUILD, &(BuildOrder){.piece = "wood_foundation"});
    rig_run(rig, 1);
    assert_int_equal(zone_building(rig->zone)->pieces.count, 0);
    rig->services.withheld = NULL;
    const Done *done = rig_await(rig, op);
    assert_int_equal(done->support, 100);
    assert_int_equal(rig_piece(rig, done->id)->structure->number, done->structure);
    assert_int_equal(wood_spent(rig, ANN), 2);
    assert_near(rig_avatar(rig, ANN)->position.y, 0.2);
}

/* BUILD-4, BUILD-8 */
static void of_two_who_build_in_one_place_one_pays(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
    rig_join_builder(rig, BEN, (Vec3){0, 0, 5});
    rig->services.withheld = "inventory.place";
    uint64_t first = rig_send(rig, ANN, COMMAND_BUILD, &(BuildOrder){.piece = "wood_foundation"});
    rig_step(rig);
    assert_string_equal(try_at(rig, BEN, "wood_foundation", (Vec3){9, 0, 0}), "no_access");
    rig_set_mate(rig, BEN, ANN);
    assert_string_equal(try_at(rig, BEN, "wood_foundation", (Vec3){1, 0, 0}), "obstructed");
    rig->services.withheld = NULL;

    BuildOrder wall = {"wood_wall", .structure = rig_await(rig, first)->structure};
    uint64_t ops[] = {rig_send(rig, ANN, COMMAND_BUILD, &wall),
                      rig_send(rig, BEN, COMMAND_BUILD, &wall)};
    const char *anns = rig_await(rig, ops[0])->code;
    const char *bens = rig_await(rig, ops[1])->code;
    assert_string_equal(arena_format(&rig->arena, "%s%s", anns, bens), "slot_taken");
    assert_int_equal(wood_spent(rig, ANN) + wood_spent(rig, BEN), 4);
}

static void commands_wait_their_turn_and_end_with_their_presence(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
    uint32_t structure = rig_place(rig, ANN, "wood_foundation", (Vec3){0}) & ~PIECE_ID_BIT;
    rig->services.withheld = "inventory.place";
    uint64_t last = 0;
    for (int level = 0; level < 34; level++)
        last = rig_send(rig, ANN, COMMAND_BUILD,
                        &(BuildOrder){"wood_wall", .structure = structure, .cell.y = (float)level});
    assert_string_equal(rig_await(rig, last)->code, "overloaded");
    assert_int_equal(rig_count_calls(rig, &inventory_place_piece_method), 2);
    rig->services.withheld = NULL;
    assert_int_equal(rig_await(rig, last - 30)->support, 60);
    rig_join(rig, ANN, (Vec3){0, 0, -5});
    rig_run(rig, 1);
    assert_in_range(zone_building(rig->zone)->pieces.count, 5, 7);
}

/* BUILD-3 */
static void nodes_fixtures_and_other_players_are_in_the_way(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0});
    rig_join(rig, BEN, (Vec3){0, 0, 8});
    rig_spawn(rig, ENTITY_NODE, "berry_bush", (Vec3){8, 0, 0}, 0);
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){-8, 0, 0}, 0);
    const Vec3 places[] = {{0, 0, 6.5F}, {6.5F, 0, 0}, {-6.5F, 0, 0}};
    for (size_t index = 0; index < COUNT_OF(places); index++)
        assert_string_equal(try_at(rig, ANN, "wood_foundation", places[index]), "obstructed");
    rig_spawn(rig, ENTITY_CREATURE, "sprout", (Vec3){0, 0, -8}, 0);
    uint32_t far = rig_place(rig, ANN, "wood_foundation", (Vec3){0, 0, -8});
    rig_join(rig, ANN, (Vec3){0, 0, 7.1F});
    assert_string_equal(rig_demolish(rig, ANN, far, false), "out_of_reach");
}

/* BUILD-7 */
static void a_door_opens_and_shuts_and_stays_so_after_a_crash(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    assert_string_equal(rig_use(rig, ANN, hut.wall), "not_usable");
    rig_push(rig, ANN, (Vec3){0, 0, 1}, 0, 1);
    assert_false(is_in_hut(rig_avatar(rig, ANN)->position));
    assert_string_equal(rig_use(rig, ANN, hut.door), "");
    rig_walk(rig, ANN, INSIDE);
    rig_join(rig, BEN, (Vec3){0, 0, -1.6F});
    assert_string_equal(rig_use(rig, ANN, hut.door), "obstructed");
    rig_run(rig, 2.2);
    rig_restart(rig);
    assert_true(rig_piece(rig, hut.door)->is_open);
    rig_rejoin(rig, ANN);
    assert_string_equal(rig_use(rig, ANN, hut.door), "");
    rig_close(rig);
    assert_false(services_piece(rig, hut.door)->is_open);
}

/* BUILD-13: they are no fixtures, and no client is sent them as entities. */
static void a_chest_and_a_workbench_are_used_under_their_pieces_ids(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_restart(rig);
    services_give(rig, ANN, "stone", 9);
    services_give(rig, ANN, "crystal", 9);
    rig_join(rig, ANN, (Vec3){1.5F, 0.2F, 0});
    assert_string_equal(rig_use(rig, ANN, hut.chest), "");
    assert_string_equal(rig_do(rig, ANN, COMMAND_DEPOSIT, &(PartOfStack){.count = 1}), "");
    const Transfer *transfer = rig_last_call(rig, &inventory_deposit_method)->output.body;
    assert_int_equal(transfer->container.id, services_piece(rig, hut.chest)->durable_id);

    assert_string_equal(rig_use(rig, ANN, hut.workbench), "");
    assert_int_equal(((const Menu *)rig_last_event(rig, ANN, EVENT_MENU)->output.body)->station,
                     hut.workbench);
    uint8_t idle = rig_piece(rig, hut.workbench)->mode;
    assert_string_equal(rig_do(rig, ANN, COMMAND_CRAFT, &(CraftOrder){hut.workbench, "club", 1}),
                        "");
    rig_step(rig);
    assert_int_not_equal(rig_piece(rig, hut.workbench)->mode, idle);
    assert_int_equal(rig_count_entities(rig, ENTITY_STATION), 0);
    assert_int_equal(rig_count_entities(rig, ENTITY_CONTAINER), 0);

    rig_join(rig, ANN, (Vec3){50, 0, 0});
    rig_run(rig, 5);
    assert_null(entity_find(rig->zone, hut.workbench));
    assert_null(entity_find(rig->zone, hut.chest));
}

static void a_built_station_waits_for_its_view_but_not_for_ever(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_restart(rig);
    rig->services.withheld = "crafting";
    rig_join(rig, ANN, (Vec3){1.5F, 0.2F, 0});
    assert_string_equal(rig_use(rig, ANN, hut.workbench), "unavailable");
    uint64_t op = rig_send(rig, ANN, COMMAND_INTERACT, &(Target){.target = hut.workbench});
    rig_run(rig, 1);
    rig->services.withheld = NULL;
    assert_string_equal(rig_await(rig, op)->code, "");
}

/* BUILD-8 */
static void access_is_the_owners_the_groups_or_everyones(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_join_builder(rig, BEN, INSIDE);
    assert_string_equal(rig_use(rig, BEN, hut.chest), "no_access");
    rig_set_mate(rig, BEN, ANN);
    assert_string_equal(rig_use(rig, BEN, hut.chest), "");
    assert_string_equal(rig_set_access(rig, BEN, hut.wall, OPEN_TO_OWNER), "no_access");

    assert_string_equal(rig_set_access(rig, ANN, hut.wall, OPEN_TO_OWNER), "");
    assert_string_equal(rig_do(rig, BEN, COMMAND_WITHDRAW, &(PartOfStack){.count = 1}),
                        "container_not_open");
    assert_string_equal(rig_set_access(rig, ANN, hut.wall, OPEN_TO_EVERYONE), "not_usable");
    assert_string_equal(rig_set_access(rig, ANN, hut.chest, OPEN_TO_EVERYONE), "");
    rig_restart(rig);
    rig_join(rig, BEN, INSIDE);
    rig_set_mate(rig, BEN, ANN);
    assert_string_equal(rig_use(rig, BEN, hut.chest), "");
    assert_string_equal(rig_use(rig, BEN, hut.door), "no_access");
    assert_string_equal(rig_demolish(rig, BEN, hut.chest, false), "no_access");
}

/* BUILD-8 */
static void furniture_on_open_ground_is_its_owners(void **state)
{
    Rig *rig = *state;
    rig_join_builder(rig, ANN, (Vec3){0});
    rig_join_builder(rig, BEN, (Vec3){0, 0, 4});
    uint32_t chest = rig_place(rig, ANN, "chest", (Vec3){0, 0, 2});
    assert_string_equal(rig_use(rig, BEN, chest), "no_access");
    assert_string_equal(try_at(rig, BEN, "chest", (Vec3){0, 0, 8}), "no_access");
    assert_string_equal(rig_use(rig, ANN, chest), "");
    assert_string_equal(rig_demolish(rig, ANN, chest, false), "");
    assert_int_equal(
        ((const OpenContainer *)rig_last_event(rig, ANN, EVENT_CONTAINER)->output.body)->container,
        0);
    assert_string_equal(rig_use(rig, ANN, chest), "no_such_target");
    rig_place(rig, BEN, "chest", (Vec3){0, 0, 8});
}

/* BUILD-9 */
static void demolishing_refunds_by_hp_and_brings_nothing_down_unasked(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    int spent = wood_spent(rig, ANN);
    rig_hurt_piece(rig, ANN, hut.roof, 1);
    assert_string_equal(rig_demolish(rig, ANN, hut.roof, false), "");
    assert_int_equal(wood_spent(rig, ANN), spent - 1);
    assert_int_equal(rig_count_entities(rig, ENTITY_SHARD), 0);
    assert_string_equal(rig_demolish(rig, ANN, hut.doorway, false), "would_collapse");

    rig->services.building.full_chest = hut.chest;
    assert_string_equal(rig_demolish(rig, ANN, hut.foundation, true), "entity_in_use");
    assert_non_null(rig_piece(rig, hut.foundation));
    assert_string_equal(rig_demolish(rig, ANN, hut.doorway, true), "");
    assert_null(rig_piece(rig, hut.door));
    assert_int_equal(wood_spent(rig, ANN), spent - 5);
}

/* BUILD-10 */
static void a_repair_pays_for_what_was_lost_when_it_was_asked_for(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    int spent = wood_spent(rig, ANN);
    assert_string_equal(rig_do(rig, ANN, COMMAND_REPAIR, &(RepairOrder){hut.wall}), "not_damaged");
    rig_hurt_piece(rig, ANN, hut.wall, 90);
    rig->services.withheld = "inventory.repair";
    uint64_t op = rig_send(rig, ANN, COMMAND_REPAIR, &(RepairOrder){hut.wall});
    rig_step(rig);
    rig_hurt_piece(rig, ANN, hut.wall, 30);
    rig_run(rig, 3);
    rig->services.withheld = NULL;
    assert_string_equal(rig_await(rig, op)->code, "");
    assert_int_equal(wood_spent(rig, ANN), spent + 1);
    rig_run(rig, 0.2);
    rig_restart(rig);
    assert_near(piece_hp(rig_piece(rig, hut.wall)), 170);
}

static const EntityListing *list(Rig *rig, EntityQuery query)
{
    return rig_ask(rig, &sim_list_entities_method, &query)->output.body;
}

/* BUILD-13 */
static void an_admin_lists_pieces_and_removes_them_with_a_refund(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    const EntityListing *first = list(rig, (EntityQuery){.limit = 2});
    assert_int_equal(first->entities.items[0].kind, ENTITY_PLAYER);
    assert_int_equal(first->entities.items[1].kind, ENTITY_PIECE);
    assert_int_equal(first->entities.items[1].player_id, ANN);
    assert_int_equal(first->next_cursor, hut.foundation);
    assert_int_equal(list(rig, (EntityQuery){.after = hut.foundation})->entities.count, 12);
    assert_int_equal(list(rig, (EntityQuery){.kinds = KIND_BIT(ENTITY_STATION)})->entities.count,
                     0);

    rig->services.building.full_chest = hut.chest;
    assert_int_equal(
        rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){hut.doorway})->output.refusal,
        ACCEPTED);
    assert_null(rig_piece(rig, hut.door));
    const Refusal refusals[] = {ACCEPTED, REFUSE_NO_SUCH_STRUCTURE};
    for (size_t turn = 0; turn < COUNT_OF(refusals); turn++)
        assert_int_equal(
            rig_ask(rig, &sim_remove_structure_method, &(StructureChoice){hut.structure})
                ->output.refusal,
            refusals[turn]);
    assert_int_equal(wood_spent(rig, ANN), 0);
    assert_int_equal(zone_building(rig->zone)->pieces.count, 0);
}

/* BUILD-13 */
static void
an_erased_owner_leaves_a_house_to_its_other_builder_and_an_absent_one_loses_it(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_join_builder(rig, BEN, (Vec3){0, 0, 5});
    rig_set_mate(rig, BEN, ANN);
    rig_place(rig, BEN, "chest", (Vec3){0, 3.2F, 0});
    rig->services.building.absent = (StructureOwner){ANN, true};
    rig_restart(rig);
    rig_run(rig, 1);
    assert_int_equal(services_structure(rig, hut.structure)->owner, BEN);
    assert_int_equal(rig_piece(rig, hut.door)->structure->owner, BEN);

    rig->services.building.absent = (StructureOwner){BEN, false};
    rig_run(rig, 61);
    assert_null(rig_piece(rig, hut.door));
    assert_int_equal(wood_spent(rig, BEN), 0);
}

static void nobody_arrives_before_the_last_page_and_numbers_are_never_reused(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_demolish(rig, ANN, hut.workbench, false);
    rig->services.building.page_size = 2;
    rig_open(rig, "sandbox", 1);
    JoinZone join = {.player_id = ANN,
                     .name = "Ann",
                     .presence = ++rig->services.players[ANN].presence,
                     .whereabouts = {true, {0, 3.2F, 0}, .placed = true}};
    rig_ask(rig, &sim_join_method, &join);
    rig_step(rig);
    assert_null(rig_avatar(rig, ANN));
    rig_run(rig, 0.5);
    assert_near(rig_avatar(rig, ANN)->position.y, 3.2);
    assert_int_equal(rig_place(rig, ANN, "chest", (Vec3){3, 3.2F, 0}), hut.workbench + 1);
}

/* BUILD-13 */
static void new_numbers_and_new_ground_bring_nothing_down(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    Content *next = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    next->scripts.count = 0;
    ((BuildMaterial *)content_material(next, "wood"))->support = 15;
    assert_true(zone_can_reload(rig->zone, next));
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_RELOAD, .content = next};
    rig_run(rig, 1);
    content_release(rig->content);
    rig->content = next;
    assert_int_equal(rig_piece(rig, hut.wall)->support, 5);
    assert_int_equal(rig_piece(rig, hut.roof)->support, 0);

    float *heights = (float *)content_map(next, "sandbox")->terrain.heights;
    for (size_t corner = 0; corner < 4; corner++)
        heights[corner] = -9;
    services_piece(rig, hut.door)->type = "portcullis";
    rig_restart(rig);
    rig_run(rig, 3);
    assert_int_equal(zone_building(rig->zone)->pieces.count, 12);
    assert_int_equal(rig->services.building.pieces.count, 13);
    assert_false(zone_can_reload(rig->zone, next));
}

static void a_door_that_a_reload_leaves_no_hp_stands_until_it_is_hit(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    rig_join(rig, ANN, (Vec3){0, 0, -2.5F});
    rig_hurt_piece(rig, ANN, hut.door, 150);
    ((BuildMaterial *)content_material(rig->content, "wood"))->hp = 100;
    assert_string_equal(rig_use(rig, ANN, hut.door), "");
    rig_run(rig, 3);
    assert_non_null(rig_piece(rig, hut.door));
    rig_hurt_piece(rig, ANN, hut.door, 1);
    rig_step(rig);
    assert_null(rig_piece(rig, hut.door));
}

static uint64_t hash_of(const Rig *rig)
{
    Buffer scratch = {0};
    uint64_t hash = zone_state_hash(rig->zone, (ZoneOutputs){0}, &scratch);
    buffer_free(&scratch);
    return hash;
}

static void the_state_hash_sees_pieces(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    uint64_t hashes[3];
    for (size_t run = 0; run < COUNT_OF(hashes); run++) {
        services_piece(rig, hut.wall)->hp_lost = run == 2;
        rig->epoch = 0;
        rig_restart(rig);
        hashes[run] = hash_of(rig);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

static void a_recall_asks_only_for_the_outcome(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    Buffer body = {0};
    record_encode(&DemolishOrder_type, &(DemolishOrder){.target = hut.roof}, &body);
    rig_send_frame(rig, ANN, (CommandFrame){COMMAND_DEMOLISH, 9999, buffer_bytes(&body), true});
    buffer_free(&body);
    assert_string_equal(rig_await(rig, 9999)->code, "");
    assert_true(rig_last_call(rig, &inventory_remove_pieces_method)->output.envelope.recall);
    assert_non_null(rig_piece(rig, hut.roof));
}

static Bytes last_request(Rig *rig, const Method *method)
{
    Buffer encoded = {0};
    record_encode(method->request, rig_last_call(rig, method)->output.body, &encoded);
    Bytes kept = arena_copy_bytes(&rig->arena, buffer_bytes(&encoded));
    buffer_free(&encoded);
    return kept;
}

/* Under an op id that a client used again, inventory would answer the second and store nothing. */
static void two_zones_never_send_the_same_request(void **state)
{
    Rig *rig = *state;
    Bytes placings[2];
    Bytes removals[2];
    for (size_t run = 0; run < 2; run++) {
        rig->services.building.last_number = 0;
        rig_open(rig, "sandbox", run + 1);
        rig_join_builder(rig, ANN, (Vec3){0, 0, -5});
        uint32_t foundation = rig_place(rig, ANN, "wood_foundation", (Vec3){0});
        assert_int_equal(foundation, PIECE_ID_BIT | 1);
        assert_string_equal(rig_demolish(rig, ANN, foundation, false), "");
        placings[run] = last_request(rig, &inventory_place_piece_method);
        removals[run] = last_request(rig, &inventory_remove_pieces_method);
    }
    assert_false(bytes_equal(placings[0], placings[1]));
    assert_false(bytes_equal(removals[0], removals[1]));
}

/* SCRIPT-2 */
static void scripts_refuse_building_and_hear_of_what_is_stored(void **state)
{
    Rig *rig = *state;
    services_give(rig, ANN, "wood", 4);
    rig_load(rig, "paddock.before('build', function(player, piece, at)\n"
                  "  if at.x > 9 then return 'too_far_east' end end)\n"
                  "paddock.before('demolish', function(_, piece) return piece ~= 'wood_wall' end)\n"
                  "paddock.on('build', function(player, piece, at) say(piece, at.z) end)\n"
                  "paddock.on('demolish', function(_, piece, at, count) say(piece, count) end)");
    assert_string_equal(try_at(rig, ANN, "wood_foundation", (Vec3){10, 0, 0}), "too_far_east");
    assert_string_equal(try_at(rig, ANN, "stone_foundation", (Vec3){0}), "not_enough_items");
    uint32_t foundation = rig_place(rig, ANN, "wood_foundation", (Vec3){0, 0, 4});
    uint32_t wall = rig_build(rig, foundation & ~PIECE_ID_BIT, "wood_wall", (Vec3){0}, SIDE_NORTH);
    assert_string_equal(rig_demolish(rig, ANN, wall, false), "refused");
    assert_string_equal(rig_demolish(rig, ANN, foundation, true), "");
    assert_string_equal(rig_sayings(rig), "wood_foundation 4.0; wood_wall 5.5; wood_foundation 2");
}

/* They are all in one place, which nothing but a command would mind. */
static void store_chests(Rig *rig, uint32_t count, Vec3 position)
{
    PieceStore *store = &rig->services.building;
    *ARRAY_PUSH(&store->structures) = (StoredStructure){1, {0, 0.2F, 0}, .owner = ANN};
    *ARRAY_PUSH(&store->pieces) = (StoredPiece){1, 1, .type = "wood_foundation"};
    for (store->last_number = 1; store->last_number <= count;) {
        uint32_t number = ++store->last_number;
        *ARRAY_PUSH(&store->pieces) = (StoredPiece){number,
                                                    1,
                                                    "chest",
                                                    PIECE_SLOT_FREE,
                                                    .position = position,
                                                    .durable_id = FURNITURE_ID_BIT | number};
    }
    rig_restart(rig);
}

/* BUILD-13 */
static void furniture_fills_a_structure_but_takes_no_fixtures_place(void **state)
{
    Rig *rig = *state;
    store_chests(rig, STRUCTURE_PIECE_LIMIT - 1, (Vec3){0, 0.2F, 0});
    rig_join_builder(rig, ANN, (Vec3){0, 0, -6});
    assert_string_equal(rig_order(rig, ANN, (BuildOrder){"wood_wall", .structure = 1})->code,
                        "structure_full");
    uint64_t op = 0;
    for (uint32_t number = 2; number < STRUCTURE_PIECE_LIMIT; number++)
        op = rig_send(rig, ANN, COMMAND_INTERACT, &(Target){.target = PIECE_ID_BIT | number});
    assert_string_equal(rig_await(rig, op)->code, "zone_full");
    rig_spawn(rig, ENTITY_CONTAINER, "small_box", (Vec3){9, 0, 9}, 0);
}

/* BUILD-13 */
static void a_house_does_not_pass_back_to_an_erased_owner(void **state)
{
    Rig *rig = *state;
    Hut hut = rig_build_hut(rig);
    services_piece(rig, hut.roof)->builder = BEN;
    rig_restart(rig);
    for (uint64_t owner = ANN; owner <= BEN; owner++) {
        rig->services.building.absent = (StructureOwner){owner, true};
        rig_run(rig, 61);
    }
    assert_null(rig_piece(rig, hut.door));
}

/* Pages that are shorter or longer than the zone guesses, and one that is refused. */
static void a_large_zone_loads_whole_however_its_pages_come(void **state)
{
    enum { CHESTS = 3 * PIECE_PAGE_LIMIT };
    Rig *rig = *state;
    PieceStore *store = &rig->services.building;
    store_chests(rig, CHESTS, (Vec3){0, 0.2F, 0});
    assert_int_equal(zone_building(rig->zone)->pieces.count, CHESTS + 1);
    assert_in_range(zone_tick(rig->zone), 5, 7);
    for (size_t index = 1; index < store->pieces.count; index++)
        store->last_number = store->pieces.items[index].number = 3 * (uint32_t)index;
    const size_t page_sizes[] = {1000, 5000, 12000};
    for (size_t index = 0; index < COUNT_OF(page_sizes); index++) {
        store->page_size = page_sizes[index];
        rig_open(rig, "sandbox", 1);
        for (int tick = 0; rig->zone->is_loading; tick++) {
            assert_true(tick < 2000);
            rig->services.refused = tick == 2 ? &inventory_load_pieces_method : NULL;
            rig->services.refusal = REFUSE_UNAVAILABLE;
            rig_step(rig);
        }
        assert_int_equal(zone_building(rig->zone)->pieces.count, CHESTS + 1);
        assert_true(zone_can_reload(rig->zone, rig->content)); /* so none was left out */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(a_piece_stands_once_it_is_paid_for_and_stored),
        ZONE_TEST(of_two_who_build_in_one_place_one_pays),
        ZONE_TEST(commands_wait_their_turn_and_end_with_their_presence),
        ZONE_TEST(nodes_fixtures_and_other_players_are_in_the_way),
        ZONE_TEST(a_door_opens_and_shuts_and_stays_so_after_a_crash),
        ZONE_TEST(a_chest_and_a_workbench_are_used_under_their_pieces_ids),
        ZONE_TEST(a_built_station_waits_for_its_view_but_not_for_ever),
        ZONE_TEST(access_is_the_owners_the_groups_or_everyones),
        ZONE_TEST(furniture_on_open_ground_is_its_owners),
        ZONE_TEST(demolishing_refunds_by_hp_and_brings_nothing_down_unasked),
        ZONE_TEST(a_repair_pays_for_what_was_lost_when_it_was_asked_for),
        ZONE_TEST(an_admin_lists_pieces_and_removes_them_with_a_refund),
        ZONE_TEST(an_erased_owner_leaves_a_house_to_its_other_builder_and_an_absent_one_loses_it),
        ZONE_TEST(nobody_arrives_before_the_last_page_and_numbers_are_never_reused),
        ZONE_TEST(new_numbers_and_new_ground_bring_nothing_down),
        ZONE_TEST(the_state_hash_sees_pieces),
        ZONE_TEST(a_recall_asks_only_for_the_outcome),
        ZONE_TEST(two_zones_never_send_the_same_request),
        ZONE_TEST(a_door_that_a_reload_leaves_no_hp_stands_until_it_is_hit),
        ZONE_TEST(scripts_refuse_building_and_hear_of_what_is_stored),
        ZONE_TEST(furniture_fills_a_structure_but_takes_no_fixtures_place),
        ZONE_TEST(a_house_does_not_pass_back_to_an_erased_owner),
        ZONE_TEST(a_large_zone_loads_whole_however_its_pages_come),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
