/* Drives one zone of the default pack faster than real time. It plays the host and the clients, and
 * keeps all that the zone has said. services.c plays the services, which answer in the next step.
 */
#pragma once

#include "core/memory.h"
#include "messages/zone_admin.h"
#include "sim-node/zone/zone.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { ANN = 1, BEN = 2, CAL = 3, RIG_PLAYER_LIMIT = 9, RIG_LIST_LIMIT = 64 };

#define assert_near(actual, expected) assert_float_equal(actual, expected, 1e-3)

#define ZONE_TEST(test) cmocka_unit_test_setup_teardown(test, rig_set_up, rig_tear_down)

typedef struct {
    ZoneOutput output;
    Tick tick;
    bool answered;
} Said;

/* What the services hold for one player. */
typedef struct {
    int64_t version;
    BagStack bag[RIG_LIST_LIMIT];
    size_t stack_count;
    const char *weapon; /* in the first slot */
    bool weapon_put_away;
    const char *accessory;
    double weight;
    SpentPointsList spent_points;
    UsedItem used[RECENT_USE_LIMIT];
    int64_t use_count;
    DataEntryList data;
    QuestViewList quests;
    int64_t journal_changes;
    int level;
    PalView pals[PARTY_LIMIT];
    size_t pal_count;
    PalView boxed;   /* unless its id is 0 */
    PalView hatched; /* likewise, until a zone has taken it */
    int32_t selected;
    uint64_t out;
    int64_t party_changes;
    uint64_t account_id; /* with none, they have no chat */
    int64_t presence;
    Whereabouts saved;
} StoredPlayer;

/* What inventory holds of building. */
typedef struct {
    ARRAY(StoredStructure) structures;
    ARRAY(StoredPiece) pieces;
    uint32_t last_number;
    size_t page_size;      /* in numbers; 0 for PIECE_PAGE_LIMIT */
    uint32_t full_chest;   /* the id of the one piece that holds items */
    StructureOwner absent; /* as the world service says */
} PieceStore;

typedef struct {
    StoredPlayer players[RIG_PLAYER_LIMIT];
    ARRAY(const char *) claims;
    Fixture fixtures[RIG_LIST_LIMIT];
    size_t fixture_count;
    BenchView benches[RIG_PLAYER_LIMIT]; /* by owner; the tests use one station at a time */
    int64_t station_version;
    uint64_t last_job;
    PieceStore building;
    Bytes checkpoint;
    LiveRun run;                        /* what the next zone is an instance for */
    bool has_room_for_odd_pickups_only; /* by their index in the op */
    const char *withheld;  /* calls whose method's name starts so get no reply for now */
    const Method *refused; /* calls to this are answered with: */
    Refusal refusal;
} Services;

/* Copies of the entities that a test has asked for, which each step brings up to date. */
typedef struct {
    Map by_id;
    Arena arena;
} Watched;

typedef struct {
    Content *content;
    Zone *zone;
    Watched *watched;
    int64_t epoch;
    int64_t unix_ms;
    Arena arena;
    ARRAY(ZoneInput) inputs;
    ARRAY(Said) said;
    uint64_t last_id;
    uint32_t sequences[RIG_PLAYER_LIMIT];
    size_t allocations; /* from the heap, inside zone_step */
    Services services;
} Rig;

/* For cmocka: a Rig on the sandbox. */
int rig_set_up(void **state);
int rig_tear_down(void **state);

/* Drops the zone as a crash would, and starts the next epoch from what the services have stored. */
void rig_open(Rig *rig, const char *map, uint64_t seed);

/* Steps until the zone has closed, as its host does before it moves or stops. */
void rig_close(Rig *rig);

void rig_step(Rig *rig);
void rig_run(Rig *rig, double seconds);

/* These queue an input for the next step, and give its request id or op. */
uint64_t rig_request(Rig *rig, const Method *method, const void *body);
uint64_t rig_send(Rig *rig, uint64_t player, CommandKind kind, const void *body);
void rig_send_frame(Rig *rig, uint64_t player, CommandFrame frame);
void rig_move(Rig *rig, uint64_t player, Vec3 direction, uint16_t buttons);

/* These step until there is an answer. */
const Said *rig_ask(Rig *rig, const Method *method, const void *body);
const Done *rig_await(Rig *rig, uint64_t op);
const char *rig_do(Rig *rig, uint64_t player, CommandKind kind, const void *body);
uint32_t rig_spawn(Rig *rig, EntityKind kind, const char *type, Vec3 position, double hp);

/* With a new presence, which takes over and moves any avatar that the player has. */
void rig_join(Rig *rig, uint64_t player, Vec3 position);

/* The same, with what the world service has stored for the player. */
void rig_rejoin(Rig *rig, uint64_t player);
void rig_leave(Rig *rig, uint64_t player);
void rig_walk(Rig *rig, uint64_t player, Vec3 goal);

/* Toward an entity: a level aim, and one that lands a sphere on it. */
Aim rig_aim(const Rig *rig, uint64_t player, uint32_t target);
Aim rig_aim_throw(const Rig *rig, uint64_t player, uint32_t target);
const char *rig_attack(Rig *rig, uint64_t player, uint32_t target);

/* Walks over all the loot in the zone. */
void rig_gather(Rig *rig, uint64_t player);

void rig_refresh_watched(const Rig *rig);

/* Each NULL where there is none. */
const EntityState *rig_entity(const Rig *rig, uint32_t id);
const EntityState *rig_avatar(const Rig *rig, uint64_t player);
const EntityState *rig_nearest(const Rig *rig, EntityKind kind, Vec3 position);
size_t rig_count_entities(const Rig *rig, EntityKind kind);

/* Of what the zone has said in this epoch. Player 0 stands for the area. A Said lasts until the
 * next step, and its body for good. */
const Said *rig_last_event(const Rig *rig, uint64_t player, EventKind event);
size_t rig_count_events(const Rig *rig, uint64_t player, EventKind event);
const Said *rig_last_call(const Rig *rig, const Method *method);
size_t rig_count_calls(const Rig *rig, const Method *method);
const Said *rig_find_done(const Rig *rig, uint64_t op);
const Said *rig_find_answer(const Rig *rig, uint64_t request_id);

/* services.c */
void services_answer_calls(Rig *rig);
void services_load_fixtures(Rig *rig, const char *map);
void services_push_character(Rig *rig, uint64_t player);
void services_push_journal(Rig *rig, uint64_t player);
void services_give(Rig *rig, uint64_t player, const char *item, int count);
void services_give_pal(Rig *rig, uint64_t player);
void services_give_pal_of(Rig *rig, uint64_t player, const char *species);
void services_push_party(Rig *rig, uint64_t player);
int services_count(const Rig *rig, uint64_t player, const char *item);

/* Each fills in `reply`, which is zeroed. */
typedef Refusal Answerer(Rig *rig, uint64_t subject, const void *request, void *reply);

/* piece_store.c. Each gives NULL for what it lacks. */
Answerer *services_building_answerer(const Method *method);
StoredPiece *services_piece(const Rig *rig, uint32_t id);
StoredStructure *services_structure(const Rig *rig, uint32_t number);
