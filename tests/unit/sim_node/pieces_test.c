/* A client's copy of the pieces, against a real zone over a poor link. */
#include "theatre.h"

#include "building/packing.h"
#include "client/src/known_pieces.h"
#include "motion/input.h"
#include "motion/solid_set.h"
#include "sim-node/zone/building/state.h"

static const Weather POOR_LINK = {.loss = 0.05, .least_delay = 2, .most_delay = 3}; /* 150 ms */

typedef struct {
    Theatre *theatre;
    SolidSet *solids;
    KnownPieces known;
    size_t bytes; /* of the events about pieces */
} Client;

static void rebind(Client *client, const Content *content)
{
    known_pieces_rebind(&client->known, (BuildingOptions){content, .solids = client->solids});
}

static Client client_join(Theatre *theatre, Vec3 position)
{
    Client client = {theatre, .solids = solid_set_create()};
    rebind(&client, theatre->content);
    theatre_join(theatre, 0, 1, position);
    theatre_set_weather(theatre, 0, POOR_LINK);
    theatre->seats[0].is_steered = true;
    return client;
}

static void client_free(Client *client)
{
    known_pieces_free(&client->known);
    solid_set_destroy(client->solids);
}

static void run(Client *client, int ticks)
{
    Theatre *theatre = client->theatre;
    for (int tick = 0; tick < ticks; tick++) {
        theatre_tick(theatre, NULL);
        EventFrame event;
        while (client_link_next_event(theatre->seats[0].link, &theatre->arena, &event)) {
            PieceChanges changes;
            if (event.kind != EVENT_PIECES)
                continue;
            assert_int_equal(
                record_decode(&PieceChanges_type, event.body, &theatre->arena, &changes, NULL),
                ACCEPTED);
            known_pieces_take(&client->known, &changes);
            client->bytes += event.body.size;
        }
    }
}

static size_t held(const Client *client)
{
    return client->known.building.pieces.count;
}

/* Foundations, in rows of 25. */
static Structure *pave(Theatre *theatre, uint32_t number, uint32_t count)
{
    structures_add(theatre->zone,
                   &(StoredStructure){number, .position = {-36, 20 + (float)number / 100, -60}});
    for (uint32_t index = 0; index < count; index++)
        assert_non_null(
            pieces_add(theatre->zone, &(StoredPiece){number + index, number, "wood_foundation",
                                                     .x = (int)index % 25, .z = (int)index / 25}));
    return building_structure(zone_building(theatre->zone), number);
}

static void five_thousand_come_within_two_seconds_and_then_cost_nothing(void **state)
{
    Theatre *theatre = *state;
    for (uint32_t number = 1; number < 5000; number += 1000)
        pave(theatre, number, 1000);
    Client client = client_join(theatre, (Vec3){0});
    run(&client, 2 * TICKS_PER_SECOND);
    assert_int_equal(held(&client), 5000);
    assert_in_range(client.bytes, 1, 8 * 5000);

    client.bytes = 0;
    run(&client, TICKS_PER_SECOND);
    assert_int_equal(client.bytes, 0);
    for (uint32_t number = 1; number < 2000; number += 1000) {
        const Structure *structure = building_structure(zone_building(theatre->zone), number);
        PieceList all = {structure->pieces.items, structure->pieces.count};
        pieces_remove(theatre->zone,
                      building_find_falling(&structures_of(theatre->zone)->building, all), false);
    }
    run(&client, TICKS_PER_SECOND);
    assert_int_equal(held(&client), 3000);
    assert_int_equal(client.known.building.structures.count, 3);
    assert_in_range(client.bytes, 1, 2 * 2000);
    client_free(&client);
}

/* Each is a structure of its own, and so ten times the size of a wall. */
static void a_field_of_chests_is_sent_no_faster_than_walls_are(void **state)
{
    Theatre *theatre = *state;
    for (uint32_t number = 1; number <= 3000; number++) {
        Vec3 place = {(float)(number % 60), 20, floorf((float)number / 60)};
        structures_add(theatre->zone, &(StoredStructure){number, place, 1, .owner = UINT32_MAX});
        pieces_add(theatre->zone,
                   &(StoredPiece){number, number, "chest", PIECE_SLOT_FREE, .level = GROUND_LEVEL,
                                  .position = place, .durable_id = FURNITURE_ID_BIT | number});
    }
    Client client = client_join(theatre, (Vec3){0});
    run(&client, 2 * TICKS_PER_SECOND);
    assert_in_range(client.bytes, 1, 2 * TICKS_PER_SECOND * 1100);
    run(&client, 6 * TICKS_PER_SECOND);
    assert_int_equal(held(&client), 3000);
    client_free(&client);
}

enum { STRUCTURES = 12, NUMBERS = 4000 };

static void add_at_random(Theatre *theatre, Rng *rng, uint32_t number)
{
    static const StoredPiece kinds[] = {
        {.type = "stone_foundation", .slot = PIECE_SLOT_SLAB},
        {.type = "wood_doorway", .slot = PIECE_SLOT_EAST_WALL},
        {.type = "wood_door", .slot = PIECE_SLOT_EAST_DOOR},
        {.type = "wood_wall", .slot = PIECE_SLOT_NORTH_WALL},
        {.type = "wood_stairs", .slot = PIECE_SLOT_STAIRS},
        {.type = "chest", .slot = PIECE_SLOT_FREE, .durable_id = FURNITURE_ID_BIT},
    };
    StoredPiece piece = kinds[rng_integer(rng, 0, COUNT_OF(kinds) - 1)];
    piece.number = number;
    piece.structure = (uint32_t)rng_integer(rng, 1, STRUCTURES);
    piece.x = rng_integer(rng, -4, 4);
    piece.z = rng_integer(rng, -4, 4);
    piece.yaw = (float)rng_between(rng, -PI, PI);
    const Structure *structure = building_structure(zone_building(theatre->zone), piece.structure);
    piece.position = frame_to_world(structure->frame, (Vec3){3.1F * (float)piece.x, 0, 1});
    PieceCell cell = {(int16_t)piece.x, 0, (int16_t)piece.z};
    if (piece.slot == PIECE_SLOT_FREE || !structure_piece_at(structure, piece.slot, cell))
        assert_non_null(pieces_add(theatre->zone, &piece));
}

/* Numbers come in any order, as the ops of different structures may. */
static void change_at_random(Theatre *theatre, Rng *rng, bool is_used[NUMBERS + 1])
{
    Zone *zone = theatre->zone;
    uint32_t number = (uint32_t)rng_integer(rng, 1, NUMBERS);
    Piece *piece = building_piece(zone_building(zone), number);
    int choice = rng_integer(rng, 0, 9);
    if (!is_used[number]) {
        add_at_random(theatre, rng, number);
    } else if (piece && choice < 3) {
        pieces_remove(zone, (PieceList){&piece, 1}, false);
    } else if (piece && choice < 4) {
        piece->structure->owner++;
        zone_publish(zone, (ZoneEvent){ZONE_STRUCTURE_CHANGED, .structure = piece->structure});
    } else if (piece) {
        piece->hp_lost++;
        piece->is_public = choice % 2;
        building_set_open(&structures_of(zone)->building, piece, !piece->is_open);
        piece_publish_change(zone, piece);
    }
    is_used[number] = true;
}

static void assert_alike(const Client *client, const Piece *piece, const Piece *copy)
{
    assert_true(copy->type == piece->type && copy->hp_lost == piece->hp_lost);
    assert_true(copy->is_open == piece->is_open && copy->is_public == piece->is_public);
    assert_int_equal(copy->structure->owner, piece->structure->owner);
    for (size_t box = 0; box < PIECE_BOX_LIMIT; box++) {
        uint32_t id = piece_solid_id(piece->number, box);
        const Solid *solid = solid_set_find(client->theatre->zone->solids, id);
        const Solid *same = solid_set_find(client->solids, id);
        assert_int_equal(!solid, !same);
        if (solid)
            assert_memory_equal(&solid->box, &same->box, sizeof solid->box);
    }
}

/* Gives how many the client lacks. */
static size_t compare(const Client *client)
{
    ZoneAvatar avatar;
    assert_true(zone_find_avatar(client->theatre->zone, 1, &avatar));
    const Building *building = zone_building(client->theatre->zone);
    size_t cursor = 0;
    size_t copies = 0;
    for (const Piece *piece; (piece = map_next(&building->pieces, &cursor));) {
        const Piece *copy = building_piece(&client->known.building, piece->number);
        assert_true(copy || vec3_horizontal_distance(piece->place.position,
                                                     avatar.own.motion.position) > 80);
        if (copy)
            assert_alike(client, piece, copy);
        copies += copy != NULL;
    }
    assert_int_equal(copies, held(client));
    return building->pieces.count - copies;
}

static void the_copy_follows_random_changes_as_the_player_crosses_the_map(void **state)
{
    Theatre *theatre = *state;
    Rng rng = rng_seeded(3);
    bool is_used[NUMBERS + 1] = {0};
    for (uint32_t number = 1; number <= STRUCTURES; number++)
        structures_add(
            theatre->zone,
            &(StoredStructure){number, {15 * (float)number - 98, 10, 0}, .yaw = (float)number / 2});
    Client client = client_join(theatre, (Vec3){-95, 0, 0});
    size_t lacking[8];
    for (size_t leg = 0; leg < COUNT_OF(lacking); leg++) {
        theatre->seats[0].input = (PlayerInput){.move_x = MOVE_AXIS_FULL};
        for (int tick = 0; tick < 5 * TICKS_PER_SECOND; tick++) {
            for (int count = 0; count < 10; count++)
                change_at_random(theatre, &rng, is_used);
            run(&client, 1);
        }
        theatre->seats[0].input = (PlayerInput){0};
        run(&client, 2 * TICKS_PER_SECOND);
        lacking[leg] = compare(&client);
    }
    assert_true(lacking[0] > 0 && lacking[4] == 0 && lacking[7] > 0);
    client_free(&client);
}

static void pieces_of_a_type_that_the_client_lacks_wait_for_its_pack(void **state)
{
    Theatre *theatre = *state;
    pave(theatre, 1, 10);
    Client client = client_join(theatre, (Vec3){0});
    rebind(&client, NULL);
    run(&client, TICKS_PER_SECOND);
    Piece *gone = building_piece(zone_building(theatre->zone), 4);
    pieces_remove(theatre->zone, (PieceList){&gone, 1}, false);
    run(&client, TICKS_PER_SECOND);
    assert_int_equal(held(&client), 0);
    for (int packs = 0; packs < 2; packs++) {
        rebind(&client, theatre->content);
        assert_int_equal(compare(&client), 0);
        assert_int_equal(solid_set_count(client.solids), 9);
    }
    client_free(&client);
}

static void a_hostile_server_cannot_make_a_client_hold_more_than_a_zone_has(void **state)
{
    Client client = {*state, .solids = solid_set_create()};
    rebind(&client, client.theatre->content);
    Buffer bytes = {0};
    for (uint32_t first = 1; first < 120000; first += 1000) {
        buffer_clear(&bytes);
        for (uint32_t previous = 0, number = first; number < first + 1000; number++)
            packed_piece_write(&bytes, &previous,
                               &(PackedPiece){number, .type = number % 50 ? 999 : 1,
                                              .cell.x = (int16_t)(number % 1000)});
        StructurePieces pieces = {{.number = first}, buffer_bytes(&bytes)};
        known_pieces_take(&client.known, &(PieceChanges){.structures = {&pieces, 1}});
    }
    assert_int_equal(held(&client) + client.known.waiting.count, 100000);
    assert_int_equal(client.known.building.structures.count, 100);
    buffer_free(&bytes);
    client_free(&client);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, theatre_create, theatre_destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(five_thousand_come_within_two_seconds_and_then_cost_nothing),
        TEST(a_field_of_chests_is_sent_no_faster_than_walls_are),
        TEST(the_copy_follows_random_changes_as_the_player_crosses_the_map),
        TEST(pieces_of_a_type_that_the_client_lacks_wait_for_its_pack),
        TEST(a_hostile_server_cannot_make_a_client_hold_more_than_a_zone_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
