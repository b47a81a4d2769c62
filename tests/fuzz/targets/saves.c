/* What is read back from storage: a zone's checkpoint and pieces, what a player carries between
 * zones, and a backup file. */
#include "cli/backup/archive.h"
#include "messages/checkpoint.h"
#include "messages/structures.h"
#include "sim-node/zone/players/carryover.h"
#include "tests/fuzz/harness/default_pack.h"
#include "tests/fuzz/harness/fuzz.h"
#include "tests/fuzz/harness/records.h"
#include "tests/fuzz/targets/sandbox.h"

#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

enum { TICKS_BEFORE_SAVING = 8 };

static const char *const maps[] = {"sandbox", "meadow"};

static bool load_zone(Rig *rig, const char *map, Bytes checkpoint)
{
    zone_destroy(rig->zone);
    rig->said.count = 0;
    Failure failure = {""};
    SavedZone saved = {.checkpoint = checkpoint};
    ZoneOptions options = {rig->content, map, map, ++rig->epoch, .saved = &saved};
    rig->zone = zone_create(&options, &failure);
    assert_is_message(failure.text);
    return rig->zone != NULL;
}

static Bytes play_and_save(Rig *rig)
{
    rig_join(rig, ANN, (Vec3){0});
    for (int tick = 0; tick < TICKS_BEFORE_SAVING; tick++)
        rig_step(rig);
    rig_ask(rig, &sim_save_method, &(Nothing){0});
    return rig->services.checkpoint;
}

/* A zone that has loaded must run, and save something that can be read. */
static bool take_checkpoint(Bytes input)
{
    Reader reader = reader_of(input);
    const char *map = maps[reader_u8(&reader) % COUNT_OF(maps)];
    Rig *rig = sandbox_create();
    bool is_loaded = checked_decode(&ZoneCheckpoint_type, reader.rest, &rig->arena) &&
                     load_zone(rig, map, reader.rest);
    if (is_loaded)
        ASSERT(checked_decode(&ZoneCheckpoint_type, play_and_save(rig), &rig->arena));
    sandbox_destroy(rig);
    return is_loaded;
}

static void sow_checkpoints(Seeds *seeds)
{
    Rig *rig = sandbox_create();
    load_zone(rig, maps[0], NO_BYTES);
    sandbox_furnish(rig);
    buffer_append_u8(&seeds->draft, 0);
    buffer_append(&seeds->draft, play_and_save(rig));
    seed_finish(seeds);
    sandbox_destroy(rig);

    SavedDent dent = {{0.1F, 0, 0}, {-0.02F, 0, 0}};
    SavedNode nodes[] = {
        {"tree_1", .hp = 3, .generation = 2},
        {"tree_2", .returns_at_ms = 1700000000100},
        {SPAWNED_PREFIX "1", .hp = 1, .type = "rock", .position = {2, 0, 2}},
    };
    SavedProp props[] = {
        {"statue_1", .generation = 1, .returns_at_ms = 1700000000100, .is_destroyed = true},
        {SPAWNED_PREFIX "2", .position = {1, 2, 1}, .turn = {0.6F, 0, 0}, .turn_w = 0.8F,
         .durability = 2, .dents = {&dent, 1}, .type = "can", .home = {1, 0, 1}},
    };
    DataEntry lit = {"out_at", "1700000100"};
    SavedObject objects[] = {
        {"camp_fire_pit", .data = {&lit, 1}},
        {SPAWNED_PREFIX "3", {&lit, 1}, "fire_pit", .position = {3, 0, 3}},
        {"", {&lit, 1}, .piece = PIECE_ID_BIT | 1},
    };
    ZoneCheckpoint checkpoint = {CHECKPOINT_FORMAT,
                                 {nodes, COUNT_OF(nodes)},
                                 {props, COUNT_OF(props)},
                                 {&(SavedVacancy){"lair", 1}, 1},
                                 {objects, COUNT_OF(objects)}};
    for (size_t map = 0; map < COUNT_OF(maps); map++) {
        buffer_append_u8(&seeds->draft, (uint8_t)map);
        record_encode(&ZoneCheckpoint_type, &checkpoint, &seeds->draft);
        seed_finish(seeds);
    }
}

/* It skips a number that is taken, as the tables' keys would, and one beyond the first page. */
static void store_pieces(Rig *rig, const PiecePage *page)
{
    PieceStore *store = &rig->services.building;
    store->last_number = PIECE_PAGE_LIMIT;
    for (size_t index = 0; index < page->structures.count; index++) {
        const StoredStructure *structure = &page->structures.items[index];
        if (structure->number <= store->last_number && !services_structure(rig, structure->number))
            *ARRAY_PUSH(&store->structures) = *structure;
    }
    for (size_t index = 0; index < page->pieces.count; index++) {
        StoredPiece piece = page->pieces.items[index];
        piece.builder %= RIG_PLAYER_LIMIT; /* the stand-in for inventory refunds no others */
        if (piece.number <= store->last_number && !services_piece(rig, piece.number))
            *ARRAY_PUSH(&store->pieces) = piece;
    }
}

/* Whether the first piece was there to be removed, with all that it held up. */
static bool take_pieces(Bytes input)
{
    Rig *rig = sandbox_create();
    const PiecePage *page = checked_decode(&PiecePage_type, input, &rig->arena);
    if (page) {
        store_pieces(rig, page);
        rig_open(rig, maps[0], 1);
        play_and_save(rig);
        rig_ask(rig, &sim_remove_entity_method, &(EntityChoice){PIECE_ID_BIT | 1});
        play_and_save(rig);
    }
    bool was_removed = rig_count_calls(rig, &inventory_remove_pieces_method) > 0;
    sandbox_destroy(rig);
    return was_removed;
}

static void sow_pieces(Seeds *seeds)
{
    Rig *rig = sandbox_create();
    rig_open(rig, maps[0], 1);
    services_give(rig, ANN, "wood", 200);
    services_give(rig, ANN, "stone", 200);
    rig_join(rig, ANN, (Vec3){0});
    for (size_t index = 0; index < SANDBOX_HUT_SIZE; index++)
        rig_do(rig, ANN, COMMAND_BUILD, &sandbox_hut[index]);
    const PieceStore *store = &rig->services.building;
    PiecePage page = {.structures = {store->structures.items, store->structures.count},
                      .pieces = {store->pieces.items, store->pieces.count}};
    record_encode(&PiecePage_type, &page, &seeds->draft);
    seed_finish(seeds);
    sandbox_destroy(rig);
}

/* The player is let in whatever it says, and leaves with one that can be read. */
static bool take_carryover(Bytes carryover)
{
    if (carryover.size > CARRYOVER_SIZE_LIMIT)
        return false;
    Rig *rig = sandbox_create();
    StoredPlayer *ann = &rig->services.players[ANN];
    rig_open(rig, maps[0], 1);
    services_give_pal(rig, ANN);
    ann->account_id = ANN;
    ann->saved = (Whereabouts){.has_position = true, .carryover = carryover};
    rig_rejoin(rig, ANN);
    rig_send(rig, ANN, COMMAND_SUMMON, &(SummonOrder){0});
    rig_run(rig, 1);
    rig_leave(rig, ANN);
    rig_ask(rig, &sim_save_method, &(Nothing){0});
    ASSERT(ann->saved.carryover.data != carryover.data);
    const Carryover *next = checked_decode(&Carryover_type, ann->saved.carryover, &rig->arena);
    ASSERT(next && checked_decode(&SavedStatus_type, next->status, &rig->arena));
    bool is_valid = checked_decode(&Carryover_type, carryover, &rig->arena);
    sandbox_destroy(rig);
    return is_valid;
}

static void append_carryover(Buffer *encoded, Bytes status, Arena *arena)
{
    Carryover *carryover = sample_full(&Carryover_type, arena);
    carryover->at_ms = SANDBOX_START_MS;
    carryover->status = carryover->pals.items->status = status;
    record_encode(&Carryover_type, carryover, encoded);
}

static void sow_carryovers(Seeds *seeds)
{
    append_carryover(&seeds->draft, NO_BYTES, &seeds->arena);
    seed_finish(seeds);
}

/* As both the player's and their creature's. */
static bool take_status(Bytes status)
{
    Arena arena = {0};
    Buffer carryover = {0};
    append_carryover(&carryover, status, &arena);
    bool is_valid = take_carryover(buffer_bytes(&carryover)) &&
                    checked_decode(&SavedStatus_type, status, &arena);
    buffer_free(&carryover);
    arena_free(&arena);
    return is_valid;
}

static void sow_statuses(Seeds *seeds)
{
    const Content *pack = default_pack();
    AttributeValue hunger = {content_attribute(pack, "hunger")->id, 5};
    for (size_t index = 0; index < pack->effects.count; index++) {
        SavedEffect effect = {pack->effects.items[index].id, 2, 20, 10, .player_id = ANN};
        record_encode(&SavedStatus_type, &(SavedStatus){{&effect, 1}, {&hunger, 1}}, &seeds->draft);
        seed_finish(seeds);
    }
}

static bool open_backup(Bytes contents, Bytes checksum)
{
    Arena arena = {0};
    int file = memfd_create("backup", MFD_CLOEXEC);
    ASSERT(write(file, contents.data, contents.size) == (ssize_t)contents.size);
    ASSERT(write(file, checksum.data, checksum.size) == (ssize_t)checksum.size);
    Archive archive;
    Failure failure = {""};
    bool is_open =
        archive_open(&archive, arena_format(&arena, "/proc/self/fd/%d", file), &arena, &failure);
    assert_is_message(failure.text);
    if (is_open) {
        assert_is_message(archive.release);
        assert_is_message(archive.taken_at);
        close(archive.descriptor);
    }
    close(file);
    arena_free(&arena);
    return is_open;
}

/* Once as it is, and once with the right checksum after it. */
static bool take_backup(Bytes contents)
{
    uint8_t checksum[crypto_generichash_BYTES];
    crypto_generichash(checksum, sizeof checksum, contents.data, contents.size, NULL, 0);
    ASSERT(!open_backup(contents, NO_BYTES));
    return open_backup(contents, (Bytes){checksum, sizeof checksum});
}

static void sow_backups(Seeds *seeds)
{
    seed_of_text(seeds, "paddock-backup 1 " PADDOCK_VERSION " 1700000000\nPGDMP");
}

static const FuzzParser parsers[] = {
    {'c', take_checkpoint, sow_checkpoints}, {'p', take_pieces, sow_pieces},
    {'o', take_carryover, sow_carryovers},   {'s', take_status, sow_statuses},
    {'b', take_backup, sow_backups},
};

FUZZ_TARGET(saves, parsers);
