/* SCRIPT-6: furniture whose type names an object. */
#include "building_rig.h"
#include "script_rig.h"

#include "content/versions.h"
#include "sim-node/zone/checkpoints.h"
#include "sim-node/zone/state_hash.h"

/* The default pack has no such piece, so its nest is made one. */
#define SHRINE "nest"

static const Vec3 SPOT = {0, 0, -0.5F};
static const Vec3 BESIDE = {0, 0, -3};

/* Its mode counts its uses. `fill` takes nearly all the data that a zone's objects may have. */
static const char SCRIPT[] =
    "local function uses(object) return object:data('uses') or 0 end\n"
    "paddock.interactable('fire_pit', {prompt = 'Pray', mode = uses, hold_s = 0.2,\n"
    "use = function(object) object:set_data('uses', uses(object) + 1) end})\n"
    "paddock.command('fill', {}, function() local object = paddock.entities('object')[1]\n"
    "for n = 1, 65 do object:set_data('k' .. n, ('x'):rep(16000)) end end)\n"
    "paddock.command('remove', {}, function()\n"
    "return paddock.entities('object')[1]:remove() end)";

static PieceType *make_shrine(Content *content)
{
    PieceType *type = (PieceType *)content_piece(content, SHRINE);
    type->station = NULL;
    type->object = content_object(content, "fire_pit");
    type->body = type->object->body;
    return type;
}

static void begin(Rig *rig)
{
    make_shrine(rig->content);
    rig_load(rig, SCRIPT);
    rig_join_builder(rig, ANN, BESIDE);
}

static void restart(Rig *rig)
{
    rig_restart(rig);
    rig_join(rig, ANN, BESIDE);
}

static const EntityState *object_of(const Rig *rig, uint32_t piece)
{
    const EntityState *object =
        rig_nearest(rig, ENTITY_OBJECT, rig_piece(rig, piece)->place.position);
    assert_non_null(object);
    assert_int_equal(object->attached_to, piece);
    return object;
}

/* Saves the zone. */
static size_t count_saved_objects(Rig *rig)
{
    rig_ask(rig, &sim_save_method, NULL);
    ZoneCheckpoint checkpoint = {0};
    assert_true(checkpoint_read(rig->services.checkpoint, &rig->arena, &checkpoint, NULL));
    return checkpoint.objects.count;
}

static void using_the_piece_or_its_object_runs_the_script(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
    const EntityState *object = object_of(rig, shrine);
    assert_string_equal(object->prompt, "Pray");
    assert_string_equal(rig_use(rig, ANN, shrine), "");
    assert_string_equal(rig_use(rig, ANN, object->id), "");
    assert_int_equal(object->mode, 2);

    assert_string_equal(rig_command(rig, "remove", NULL), "not_removable");
    assert_int_equal(
        rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){object->id})->output.refusal,
        REFUSE_NOT_REMOVABLE);

    uint64_t hold = rig_send(rig, ANN, COMMAND_INTERACT, &(Target){.target = shrine});
    assert_string_equal(rig_demolish(rig, ANN, shrine, false), "");
    assert_string_equal(rig_await(rig, hold)->code, "no_such_target");
    assert_string_equal(rig_use(rig, ANN, shrine), "no_such_target");
}

static void assert_ben_gets(Rig *rig, uint32_t shrine, const char *code)
{
    assert_string_equal(rig_use(rig, BEN, shrine), code);
    assert_string_equal(rig_use(rig, BEN, object_of(rig, shrine)->id), code);
}

/* BUILD-8: a piece of furniture has the access of its piece. */
static void only_those_with_access_to_the_piece_may_use_it(void **state)
{
    Rig *rig = *state;
    const Vec3 across = {0, 0, 1.5F};
    begin(rig);
    uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
    rig_join_builder(rig, BEN, across);
    assert_ben_gets(rig, shrine, "no_access");
    rig_set_mate(rig, BEN, ANN);
    assert_ben_gets(rig, shrine, "");
    assert_string_equal(rig_set_access(rig, ANN, shrine, OPEN_TO_OWNER), "");
    assert_ben_gets(rig, shrine, "no_access");
    restart(rig);
    rig_join(rig, BEN, across);
    assert_ben_gets(rig, shrine, "no_access");
    assert_string_equal(rig_set_access(rig, ANN, shrine, OPEN_TO_EVERYONE), "");
    assert_ben_gets(rig, shrine, "");
    restart(rig);
    rig_join(rig, BEN, across);
    assert_ben_gets(rig, shrine, "");
}

typedef enum { DEMOLISHED, DESTROYED, REMOVED, STRUCTURE_REMOVED, ABANDONED } Ending;

static void end_piece(Rig *rig, uint32_t piece, Ending ending)
{
    StructureChoice structure = {rig_piece(rig, piece)->structure->number};
    switch (ending) {
    case DEMOLISHED:
        rig_demolish(rig, ANN, piece, true);
        break;
    case DESTROYED:
        rig_hurt_piece(rig, ANN, piece, 1000);
        break;
    case REMOVED:
        rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){piece});
        break;
    case STRUCTURE_REMOVED:
        rig_ask(rig, &sim_remove_structure_method, &structure);
        break;
    case ABANDONED:
        rig->services.building.absent = (StructureOwner){ANN, false};
        rig_restart(rig);
    }
    rig_run(rig, 0.5);
}

/* Each `fill` succeeds only if the last one's data has been freed. */
static void the_object_and_its_data_end_with_the_piece_however_that_goes(void **state)
{
    static const struct {
        Ending ending;
        bool is_of_foundation;
    } cases[] = {
        {DEMOLISHED, false}, {DEMOLISHED, true}, {DESTROYED, false},        {DESTROYED, true},
        {REMOVED, false},    {REMOVED, true},    {STRUCTURE_REMOVED, true}, {ABANDONED, true},
    };
    Rig *rig = *state;
    begin(rig);
    uint32_t foundation = 0;
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        if (!rig_piece(rig, foundation))
            foundation = rig_place(rig, ANN, "wood_foundation", (Vec3){0});
        uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
        assert_string_equal(rig_command(rig, "fill", NULL), "");
        assert_int_equal(count_saved_objects(rig), 1);
        end_piece(rig, cases[index].is_of_foundation ? foundation : shrine, cases[index].ending);
        assert_null(rig_piece(rig, shrine));
        assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 0);
        assert_int_equal(count_saved_objects(rig), 0);
    }
}

static const char REMOVAL_SCRIPT[] =
    "local timers = {}\n"
    "paddock.interactable('fire_pit', {prompt = 'Light', use = function(object)\n"
    "object:set_data('fuel', {logs = 3})\n"
    "timers[object] = paddock.every(5, function() say('burning') end) end})\n"
    "paddock.on('object_removed', function(object, last)\n"
    "if timers[object] then timers[object]:cancel() end\n"
    "local fuel = last.data.fuel\n"
    "say(last.type, last.position.z, fuel and fuel.logs, object:exists()) end)\n"
    "paddock.command('remove', {}, function()\n"
    "return paddock.entities('object')[1]:remove() end)";

static void begin_hearing_of_removals(Rig *rig)
{
    make_shrine(rig->content);
    rig_load(rig, REMOVAL_SCRIPT);
    rig_join_builder(rig, ANN, BESIDE);
}

static void a_script_hears_once_of_each_end_of_a_piece_with_its_objects_last_state(void **state)
{
    Rig *rig = *state;
    begin_hearing_of_removals(rig);
    uint32_t foundation = 0;
    for (Ending ending = DEMOLISHED; ending <= STRUCTURE_REMOVED; ending++) {
        for (int is_of_foundation = 0; is_of_foundation <= 1; is_of_foundation++) {
            if (!rig_piece(rig, foundation))
                foundation = rig_place(rig, ANN, "wood_foundation", (Vec3){0});
            uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
            assert_string_equal(rig_use(rig, ANN, shrine), "");
            end_piece(rig, is_of_foundation ? foundation : shrine, ending);
            assert_string_equal(rig_sayings(rig), "fire_pit -0.5 3 false");
        }
    }
    rig_run(rig, 6); /* a timer that was not cancelled would speak */
    assert_string_equal(rig_sayings(rig), "");
    assert_string_equal(rig_error(rig), "");
}

static void a_script_hears_of_a_spawned_object_that_it_or_an_admin_removes(void **state)
{
    Rig *rig = *state;
    begin_hearing_of_removals(rig);
    rig_spawn(rig, ENTITY_OBJECT, "beacon", (Vec3){0, 0, 4}, 0);
    assert_string_equal(rig_command(rig, "remove", NULL), "");
    rig_step(rig);
    assert_string_equal(rig_sayings(rig), "beacon 4.0 nil false");

    uint32_t spawned = rig_spawn(rig, ENTITY_OBJECT, "fire_pit", SPOT, 0);
    assert_string_equal(rig_use(rig, ANN, spawned), "");
    rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){spawned});
    rig_step(rig);
    assert_string_equal(rig_sayings(rig), "fire_pit -0.5 3 false");
}

/* Nobody need be there to hear `say`, so this handler stores something instead. */
static void a_script_hears_of_an_abandoned_piece_but_not_of_a_close_or_a_restart(void **state)
{
    Rig *rig = *state;
    make_shrine(rig->content);
    rig_load(rig, "paddock.on('object_removed', function()\n"
                  "paddock.spawn('object', 'beacon', {9, 9}) end)");
    rig_join_builder(rig, ANN, BESIDE);
    uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
    rig_close(rig);
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 1);
    restart(rig);
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 1);
    assert_int_equal(rig_report(rig)->handlers.items[0].calls, 0);

    rig_close(rig);
    end_piece(rig, shrine, ABANDONED);
    assert_null(rig_piece(rig, shrine));
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 1);
    assert_int_equal(rig_report(rig)->handlers.items[0].calls, 1);
}

static void each_piece_has_its_own_data_after_a_restart(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t used = rig_place(rig, ANN, SHRINE, SPOT);
    uint32_t unused = rig_place(rig, ANN, SHRINE, (Vec3){3, 0, 0});
    rig_use(rig, ANN, used);
    rig_close(rig);

    /* Neither a save before the pieces have loaded, nor a pack that lacks the type, loses it. */
    rig->services.withheld = "inventory.load_pieces";
    rig_open(rig, "sandbox", 1);
    assert_int_equal(count_saved_objects(rig), 1);
    assert_true(rig->zone->is_loading);
    rig->services.withheld = NULL;
    services_piece(rig, used)->type = "unknown";
    restart(rig);
    assert_null(rig_piece(rig, used));
    assert_int_equal(count_saved_objects(rig), 1);
    services_piece(rig, used)->type = SHRINE;

    restart(rig);
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 2);
    assert_int_equal(object_of(rig, used)->mode, 1);
    assert_int_equal(object_of(rig, unused)->mode, 0);
    assert_int_equal(count_saved_objects(rig), 1);
}

static void a_crash_leaves_no_data_of_a_piece_that_went_after_the_checkpoint(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
    rig_command(rig, "fill", NULL);
    assert_int_equal(count_saved_objects(rig), 1);
    rig->services.withheld = "world.save_zone";
    assert_string_equal(rig_demolish(rig, ANN, shrine, false), "");
    rig_restart(rig);
    rig->services.withheld = NULL;
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 0);
    assert_int_equal(count_saved_objects(rig), 0);
    rig_join(rig, ANN, BESIDE);
    rig_place(rig, ANN, SHRINE, SPOT);
    assert_string_equal(rig_command(rig, "fill", NULL), "");
}

static void a_reload_keeps_the_object_and_may_add_one_but_not_change_it(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t shrine = rig_place(rig, ANN, SHRINE, SPOT);
    rig_use(rig, ANN, shrine);
    Content *next = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    next->scripts = rig->content->scripts;
    PieceType *type = make_shrine(next);
    type->object = NULL;
    assert_false(content_may_follow(rig->content, next, NULL, NULL));
    assert_true(content_may_follow(next, rig->content, NULL, NULL));
    type->object = content_object(next, "beacon");
    assert_false(content_may_follow(rig->content, next, NULL, NULL));

    make_shrine(next);
    assert_true(zone_can_reload(rig->zone, next));
    *ARRAY_PUSH(&rig->inputs) = (ZoneInput){.kind = ZONE_INPUT_RELOAD, .content = next};
    rig_run(rig, 0.1);
    Content *first = rig->content;
    rig->content = next;
    assert_string_equal(rig_use(rig, ANN, shrine), "");
    assert_int_equal(object_of(rig, shrine)->mode, 2);

    /* Pieces that stand without one get theirs from a fresh load. */
    type->object = NULL;
    rig->services.checkpoint = (Bytes){0};
    restart(rig);
    assert_string_equal(rig_use(rig, ANN, shrine), "not_usable");
    assert_false(zone_can_reload(rig->zone, first));
    content_release(first);
}

/* Copies the first stored piece, as built by that player, until there are `total`. */
static void store_copies(Rig *rig, size_t total, uint64_t builder)
{
    PieceStore *store = &rig->services.building;
    while (store->pieces.count < total) {
        StoredPiece piece = store->pieces.items[0];
        StoredStructure structure = store->structures.items[0];
        uint32_t number = ++store->last_number;
        uint32_t row = number / 64;
        piece.number = piece.structure = structure.number = number;
        piece.position = structure.position = (Vec3){(float)(number % 64), 0, (float)(row + 10)};
        piece.builder = builder;
        *ARRAY_PUSH(&store->pieces) = piece;
        *ARRAY_PUSH(&store->structures) = structure;
    }
    restart(rig);
}

static void a_player_builds_256_with_those_that_are_being_stored(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t first = rig_place(rig, ANN, SHRINE, SPOT);
    store_copies(rig, 255, ANN);
    rig_join_builder(rig, BEN, (Vec3){-30, 0, -30});
    BuildOrder west = {SHRINE, .position = {-4, 0, 0}};
    BuildOrder east = {SHRINE, .position = {4, 0, 0}};
    uint64_t bens =
        rig_send(rig, BEN, COMMAND_BUILD, &(BuildOrder){SHRINE, .position = {-33, 0, -30}});
    uint64_t last = rig_send(rig, ANN, COMMAND_BUILD, &west);
    assert_string_equal(rig_order(rig, ANN, east)->code, "too_many_objects");
    assert_string_equal(rig_await(rig, last)->code, "");
    assert_string_equal(rig_await(rig, bens)->code, "");
    assert_string_equal(rig_order(rig, ANN, east)->code, "too_many_objects");

    rig_place(rig, BEN, SHRINE, (Vec3){-27, 0, -30});
    rig_place(rig, ANN, "chest", (Vec3){4, 0, -4});
    rig_demolish(rig, ANN, first, false);
    assert_string_equal(rig_order(rig, ANN, east)->code, "");
}

static void stored_pieces_above_a_players_limit_all_load_with_their_objects(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t first = rig_place(rig, ANN, SHRINE, SPOT);
    store_copies(rig, 300, ANN);
    assert_int_equal(zone_building(rig->zone)->pieces.count, 300);
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), 300);
    assert_string_equal(rig_use(rig, ANN, first), "");
    BuildOrder east = {SHRINE, .position = {4, 0, 0}};
    assert_string_equal(rig_order(rig, ANN, east)->code, "too_many_objects");
    rig->content->rules.building.objects_per_player = 301;
    restart(rig);
    assert_string_equal(rig_order(rig, ANN, east)->code, "");
}

static void a_zone_holds_4096_with_those_that_are_being_stored(void **state)
{
    Rig *rig = *state;
    begin(rig);
    uint32_t first = rig_place(rig, ANN, SHRINE, SPOT);
    store_copies(rig, OBJECT_LIMIT - 1, BEN);
    BuildOrder west = {SHRINE, .position = {-4, 0, 0}};
    BuildOrder east = {SHRINE, .position = {4, 0, 0}};
    uint64_t last = rig_send(rig, ANN, COMMAND_BUILD, &west);
    assert_string_equal(rig_order(rig, ANN, east)->code, "zone_full");
    assert_string_equal(rig_await(rig, last)->code, "");
    assert_int_equal(rig_count_entities(rig, ENTITY_OBJECT), OBJECT_LIMIT);

    rig_place(rig, ANN, "chest", (Vec3){4, 0, -4});
    rig_spawn(rig, ENTITY_OBJECT, "beacon", (Vec3){-9, 0, -9}, 0);
    rig_demolish(rig, ANN, first, false);
    assert_string_equal(rig_order(rig, ANN, east)->code, "");
}

static uint64_t hash_after_playing(Rig *rig)
{
    begin(rig);
    uint32_t kept = rig_place(rig, ANN, SHRINE, SPOT);
    uint32_t lost = rig_place(rig, ANN, SHRINE, (Vec3){2, 0, -3});
    rig_use(rig, ANN, kept);
    rig_use(rig, ANN, lost);
    rig_close(rig);
    restart(rig);
    end_piece(rig, lost, DESTROYED);
    assert_string_equal(rig_use(rig, ANN, kept), "");
    Buffer scratch = {0};
    uint64_t hash = zone_state_hash(rig->zone, (ZoneOutputs){0}, &scratch);
    buffer_free(&scratch);
    return hash;
}

static void the_same_inputs_give_the_same_state(void **state)
{
    void *other = NULL;
    rig_set_up(&other);
    assert_int_equal(hash_after_playing(*state), hash_after_playing(other));
    rig_tear_down(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(using_the_piece_or_its_object_runs_the_script),
        ZONE_TEST(only_those_with_access_to_the_piece_may_use_it),
        ZONE_TEST(the_object_and_its_data_end_with_the_piece_however_that_goes),
        ZONE_TEST(a_script_hears_once_of_each_end_of_a_piece_with_its_objects_last_state),
        ZONE_TEST(a_script_hears_of_a_spawned_object_that_it_or_an_admin_removes),
        ZONE_TEST(a_script_hears_of_an_abandoned_piece_but_not_of_a_close_or_a_restart),
        ZONE_TEST(each_piece_has_its_own_data_after_a_restart),
        ZONE_TEST(a_crash_leaves_no_data_of_a_piece_that_went_after_the_checkpoint),
        ZONE_TEST(a_reload_keeps_the_object_and_may_add_one_but_not_change_it),
        ZONE_TEST(a_player_builds_256_with_those_that_are_being_stored),
        ZONE_TEST(stored_pieces_above_a_players_limit_all_load_with_their_objects),
        ZONE_TEST(a_zone_holds_4096_with_those_that_are_being_stored),
        ZONE_TEST(the_same_inputs_give_the_same_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
