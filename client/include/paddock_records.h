/* Events, views and replies as structs, so that a wrong field name fails to compile.
 *
 *     paddock_damage_record damage;
 *     if (paddock_event_damage(&event, &damage))
 *         show_number(damage.position, damage.amount);
 *
 *     paddock_event_NAME  false unless it is the event of that name
 *     paddock_view_NAME   false until the server has sent that view
 *     paddock_read_TYPE   false unless the record is of that type: for a request's reply
 *     paddock_TYPE_at     an item of a list, which is empty past the list's `count`
 *
 * After false the struct is empty, with "" for each text. Texts, bytes and lists last as long as
 * the record that they are from.
 *
 * These structs are your game's, and the library never sees them: each is filled here, field by
 * field and by name. So a newer library's extra fields are passed over, a field that an older one
 * lacks is zero, and a value that this header does not list is its enumeration's UNKNOWN.
 *
 * Written by scripts/generate-sdk: do not edit. */
#pragma once

#include "paddock.h"

#include <string.h>

/* clang-format off */

#ifdef __GNUC__
#define PADDOCK_READER static inline __attribute__((warn_unused_result))
#else
#define PADDOCK_READER static inline
#endif

/* The index of a field's text among `names`, which end with NULL, or else -1. */
static inline int32_t paddock_choice(const char *text, const char *const *names)
{
    for (int32_t index = 0; names[index]; index++) {
        if (strcmp(names[index], text) == 0)
            return index;
    }
    return -1;
}

/* ---- Enumerations ---- */

typedef int32_t paddock_sex;
enum {
    PADDOCK_SEX_UNKNOWN = -1,
    PADDOCK_SEX_FEMALE,
    PADDOCK_SEX_MALE,
};

static inline paddock_sex paddock_sex_named(const char *text)
{
    static const char *const names[] = {"female", "male", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_quest_state;
enum {
    PADDOCK_QUEST_STATE_UNKNOWN = -1,
    PADDOCK_QUEST_STATE_ACTIVE,
    PADDOCK_QUEST_STATE_READY,
    PADDOCK_QUEST_STATE_COMPLETED,
};

static inline paddock_quest_state paddock_quest_state_named(const char *text)
{
    static const char *const names[] = {"active", "ready", "completed", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_discovery_kind;
enum {
    PADDOCK_DISCOVERY_KIND_UNKNOWN = -1,
    PADDOCK_DISCOVERY_KIND_REGION,
    PADDOCK_DISCOVERY_KIND_STONE,
};

static inline paddock_discovery_kind paddock_discovery_kind_named(const char *text)
{
    static const char *const names[] = {"region", "stone", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_run_status;
enum {
    PADDOCK_RUN_STATUS_UNKNOWN = -1,
    PADDOCK_RUN_STATUS_RUNNING,
    PADDOCK_RUN_STATUS_SUCCEEDED,
    PADDOCK_RUN_STATUS_FAILED,
};

static inline paddock_run_status paddock_run_status_named(const char *text)
{
    static const char *const names[] = {"running", "succeeded", "failed", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_run_failure;
enum {
    PADDOCK_RUN_FAILURE_UNKNOWN = -1,
    PADDOCK_RUN_FAILURE_NONE,
    PADDOCK_RUN_FAILURE_TIMEOUT,
    PADDOCK_RUN_FAILURE_OWNER_DOWN,
    PADDOCK_RUN_FAILURE_OWNER_LEFT,
    PADDOCK_RUN_FAILURE_TARGET_LOST,
    PADDOCK_RUN_FAILURE_ERROR,
    PADDOCK_RUN_FAILURE_FAILURE_STAGE,
};

static inline paddock_run_failure paddock_run_failure_named(const char *text)
{
    static const char *const names[] = {"none", "timeout", "owner_down", "owner_left", "target_lost", "error", "failure_stage", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_chat_channel;
enum {
    PADDOCK_CHAT_CHANNEL_UNKNOWN = -1,
    PADDOCK_CHAT_CHANNEL_NEAR,
    PADDOCK_CHAT_CHANNEL_WORLD,
    PADDOCK_CHAT_CHANNEL_GROUP,
    PADDOCK_CHAT_CHANNEL_DIRECT,
};

static inline paddock_chat_channel paddock_chat_channel_named(const char *text)
{
    static const char *const names[] = {"near", "world", "group", "direct", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_group_rank;
enum {
    PADDOCK_GROUP_RANK_UNKNOWN = -1,
    PADDOCK_GROUP_RANK_MEMBER,
    PADDOCK_GROUP_RANK_OFFICER,
    PADDOCK_GROUP_RANK_LEADER,
};

static inline paddock_group_rank paddock_group_rank_named(const char *text)
{
    static const char *const names[] = {"member", "officer", "leader", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_trade_state;
enum {
    PADDOCK_TRADE_STATE_UNKNOWN = -1,
    PADDOCK_TRADE_STATE_OPEN,
    PADDOCK_TRADE_STATE_COMPLETED,
    PADDOCK_TRADE_STATE_CANCELLED,
};

static inline paddock_trade_state paddock_trade_state_named(const char *text)
{
    static const char *const names[] = {"open", "completed", "cancelled", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_tier_state;
enum {
    PADDOCK_TIER_STATE_UNKNOWN = -1,
    PADDOCK_TIER_STATE_IN_PROGRESS,
    PADDOCK_TIER_STATE_READY,
    PADDOCK_TIER_STATE_CLAIMED,
};

static inline paddock_tier_state paddock_tier_state_named(const char *text)
{
    static const char *const names[] = {"in_progress", "ready", "claimed", NULL};
    return paddock_choice(text, names);
}

typedef int32_t paddock_provider;
enum {
    PADDOCK_PROVIDER_UNKNOWN = -1,
    PADDOCK_PROVIDER_PASSWORD,
    PADDOCK_PROVIDER_DEVICE,
    PADDOCK_PROVIDER_STEAM,
    PADDOCK_PROVIDER_OIDC,
};

static inline paddock_provider paddock_provider_named(const char *text)
{
    static const char *const names[] = {"password", "device", "steam", "oidc", NULL};
    return paddock_choice(text, names);
}

/* ---- Joined ---- */

typedef struct {
    uint64_t player_id;
    uint32_t entity;
    const char *zone;
    const char *map;
    paddock_vec3 position;
    uint32_t tick;
    const char *content;
} paddock_joined_record;

static inline paddock_joined_record paddock_unchecked_joined(paddock_record record)
{
    paddock_joined_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.entity = (uint32_t)paddock_record_integer(record, "entity");
    fields.zone = paddock_record_text(record, "zone");
    fields.map = paddock_record_text(record, "map");
    fields.position = paddock_record_vec3(record, "position");
    fields.tick = (uint32_t)paddock_record_integer(record, "tick");
    fields.content = paddock_record_text(record, "content");
    return fields;
}

PADDOCK_READER bool paddock_read_joined(paddock_record record, paddock_joined_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Joined") == 0;
    *fields = paddock_unchecked_joined(matches ? record : empty);
    return matches;
}

/* ---- Done ---- */

typedef struct {
    uint64_t op;
    const char *code;
    bool caught;
    uint32_t id;
    uint32_t structure;
    int32_t support;
    const char *detail;
} paddock_done_record;

static inline paddock_done_record paddock_unchecked_done(paddock_record record)
{
    paddock_done_record fields;
    fields.op = (uint64_t)paddock_record_integer(record, "op");
    fields.code = paddock_record_text(record, "code");
    fields.caught = paddock_record_bool(record, "caught");
    fields.id = (uint32_t)paddock_record_integer(record, "id");
    fields.structure = (uint32_t)paddock_record_integer(record, "structure");
    fields.support = (int32_t)paddock_record_integer(record, "support");
    fields.detail = paddock_record_text(record, "detail");
    return fields;
}

PADDOCK_READER bool paddock_read_done(paddock_record record, paddock_done_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Done") == 0;
    *fields = paddock_unchecked_done(matches ? record : empty);
    return matches;
}

/* ---- BagStack ---- */

typedef struct {
    /* A name from the content pack. */
    const char *item;
    int32_t count;
    uint64_t instance;
} paddock_bag_stack_record;

static inline paddock_bag_stack_record paddock_unchecked_bag_stack(paddock_record record)
{
    paddock_bag_stack_record fields;
    fields.item = paddock_record_text(record, "item");
    fields.count = (int32_t)paddock_record_integer(record, "count");
    fields.instance = (uint64_t)paddock_record_integer(record, "instance");
    return fields;
}

PADDOCK_READER bool paddock_read_bag_stack(paddock_record record, paddock_bag_stack_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "BagStack") == 0;
    *fields = paddock_unchecked_bag_stack(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_bag_stack_list;

static inline paddock_bag_stack_record paddock_bag_stack_at(paddock_bag_stack_list list, size_t index)
{
    return paddock_unchecked_bag_stack(paddock_record_item(list.owner, list.field, index));
}

/* ---- WornItem ---- */

typedef struct {
    const char *slot;
    /* A name from the content pack. */
    const char *item;
    uint64_t instance;
} paddock_worn_item_record;

static inline paddock_worn_item_record paddock_unchecked_worn_item(paddock_record record)
{
    paddock_worn_item_record fields;
    fields.slot = paddock_record_text(record, "slot");
    fields.item = paddock_record_text(record, "item");
    fields.instance = (uint64_t)paddock_record_integer(record, "instance");
    return fields;
}

PADDOCK_READER bool paddock_read_worn_item(paddock_record record, paddock_worn_item_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "WornItem") == 0;
    *fields = paddock_unchecked_worn_item(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_worn_item_list;

static inline paddock_worn_item_record paddock_worn_item_at(paddock_worn_item_list list, size_t index)
{
    return paddock_unchecked_worn_item(paddock_record_item(list.owner, list.field, index));
}

/* ---- OwedItem ---- */

typedef struct {
    /* A name from the content pack. */
    const char *item;
    int64_t count;
} paddock_owed_item_record;

static inline paddock_owed_item_record paddock_unchecked_owed_item(paddock_record record)
{
    paddock_owed_item_record fields;
    fields.item = paddock_record_text(record, "item");
    fields.count = paddock_record_integer(record, "count");
    return fields;
}

PADDOCK_READER bool paddock_read_owed_item(paddock_record record, paddock_owed_item_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "OwedItem") == 0;
    *fields = paddock_unchecked_owed_item(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_owed_item_list;

static inline paddock_owed_item_record paddock_owed_item_at(paddock_owed_item_list list, size_t index)
{
    return paddock_unchecked_owed_item(paddock_record_item(list.owner, list.field, index));
}

/* ---- StrandedItem ---- */

typedef struct {
    /* A name from the content pack. */
    const char *item;
} paddock_stranded_item_record;

static inline paddock_stranded_item_record paddock_unchecked_stranded_item(paddock_record record)
{
    paddock_stranded_item_record fields;
    fields.item = paddock_record_text(record, "item");
    return fields;
}

PADDOCK_READER bool paddock_read_stranded_item(paddock_record record, paddock_stranded_item_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "StrandedItem") == 0;
    *fields = paddock_unchecked_stranded_item(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_stranded_item_list;

static inline paddock_stranded_item_record paddock_stranded_item_at(paddock_stranded_item_list list, size_t index)
{
    return paddock_unchecked_stranded_item(paddock_record_item(list.owner, list.field, index));
}

/* ---- InventoryView ---- */

typedef struct {
    /* Rises with each change. Indices shift, so a request may name the version that it was made
     * for, and is then refused with stale_version if that is no longer the latest. */
    int64_t version;
    paddock_bag_stack_list bag;
    /* By slot. An empty slot is left out. */
    paddock_worn_item_list equipment;
    paddock_owed_item_list owed;
    /* A name from the content pack. */
    const char *active_weapon;
    double weight;
    /* Items above that the pack no longer has. Left out if there are none. */
    paddock_stranded_item_list stranded;
} paddock_inventory_view_record;

static inline paddock_inventory_view_record paddock_unchecked_inventory_view(paddock_record record)
{
    paddock_inventory_view_record fields;
    fields.version = paddock_record_integer(record, "version");
    fields.bag.count = paddock_record_count(record, "bag");
    fields.bag.owner = record;
    fields.bag.field = "bag";
    fields.equipment.count = paddock_record_count(record, "equipment");
    fields.equipment.owner = record;
    fields.equipment.field = "equipment";
    fields.owed.count = paddock_record_count(record, "owed");
    fields.owed.owner = record;
    fields.owed.field = "owed";
    fields.active_weapon = paddock_record_text(record, "active_weapon");
    fields.weight = paddock_record_real(record, "weight");
    fields.stranded.count = paddock_record_count(record, "stranded");
    fields.stranded.owner = record;
    fields.stranded.field = "stranded";
    return fields;
}

PADDOCK_READER bool paddock_read_inventory_view(paddock_record record, paddock_inventory_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "InventoryView") == 0;
    *fields = paddock_unchecked_inventory_view(matches ? record : empty);
    return matches;
}

/* ---- StatsView ---- */

typedef struct {
    double hp;
    double attack;
    double defence;
    double stamina;
    double run_speed;
    double jump_speed;
    double work_speed;
    double max_weight;
} paddock_stats_view_record;

static inline paddock_stats_view_record paddock_unchecked_stats_view(paddock_record record)
{
    paddock_stats_view_record fields;
    fields.hp = paddock_record_real(record, "hp");
    fields.attack = paddock_record_real(record, "attack");
    fields.defence = paddock_record_real(record, "defence");
    fields.stamina = paddock_record_real(record, "stamina");
    fields.run_speed = paddock_record_real(record, "run_speed");
    fields.jump_speed = paddock_record_real(record, "jump_speed");
    fields.work_speed = paddock_record_real(record, "work_speed");
    fields.max_weight = paddock_record_real(record, "max_weight");
    return fields;
}

PADDOCK_READER bool paddock_read_stats_view(paddock_record record, paddock_stats_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "StatsView") == 0;
    *fields = paddock_unchecked_stats_view(matches ? record : empty);
    return matches;
}

/* ---- SpentPoints ---- */

typedef struct {
    /* A name from the content pack. */
    const char *stat;
    int32_t points;
} paddock_spent_points_record;

static inline paddock_spent_points_record paddock_unchecked_spent_points(paddock_record record)
{
    paddock_spent_points_record fields;
    fields.stat = paddock_record_text(record, "stat");
    fields.points = (int32_t)paddock_record_integer(record, "points");
    return fields;
}

PADDOCK_READER bool paddock_read_spent_points(paddock_record record, paddock_spent_points_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "SpentPoints") == 0;
    *fields = paddock_unchecked_spent_points(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_spent_points_list;

static inline paddock_spent_points_record paddock_spent_points_at(paddock_spent_points_list list, size_t index)
{
    return paddock_unchecked_spent_points(paddock_record_item(list.owner, list.field, index));
}

/* ---- ProgressView ---- */

typedef struct {
    int32_t level;
    int64_t xp;
    int64_t xp_needed;
    int64_t score;
    /* Those that are yet to be spent. */
    int32_t stat_points;
    paddock_stats_view_record stats;
    /* Left out while there are none. */
    paddock_spent_points_list spent_points;
} paddock_progress_view_record;

static inline paddock_progress_view_record paddock_unchecked_progress_view(paddock_record record)
{
    paddock_progress_view_record fields;
    fields.level = (int32_t)paddock_record_integer(record, "level");
    fields.xp = paddock_record_integer(record, "xp");
    fields.xp_needed = paddock_record_integer(record, "xp_needed");
    fields.score = paddock_record_integer(record, "score");
    fields.stat_points = (int32_t)paddock_record_integer(record, "stat_points");
    fields.stats = paddock_unchecked_stats_view(paddock_record_nested(record, "stats"));
    fields.spent_points.count = paddock_record_count(record, "spent_points");
    fields.spent_points.owner = record;
    fields.spent_points.field = "spent_points";
    return fields;
}

PADDOCK_READER bool paddock_read_progress_view(paddock_record record, paddock_progress_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ProgressView") == 0;
    *fields = paddock_unchecked_progress_view(matches ? record : empty);
    return matches;
}

/* ---- Talents ---- */

typedef struct {
    int32_t hp;
    int32_t attack;
    int32_t defence;
} paddock_talents_record;

static inline paddock_talents_record paddock_unchecked_talents(paddock_record record)
{
    paddock_talents_record fields;
    fields.hp = (int32_t)paddock_record_integer(record, "hp");
    fields.attack = (int32_t)paddock_record_integer(record, "attack");
    fields.defence = (int32_t)paddock_record_integer(record, "defence");
    return fields;
}

PADDOCK_READER bool paddock_read_talents(paddock_record record, paddock_talents_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Talents") == 0;
    *fields = paddock_unchecked_talents(matches ? record : empty);
    return matches;
}

/* ---- PalTrait ---- */

typedef struct {
    /* A name from the content pack. */
    const char *trait;
} paddock_pal_trait_record;

static inline paddock_pal_trait_record paddock_unchecked_pal_trait(paddock_record record)
{
    paddock_pal_trait_record fields;
    fields.trait = paddock_record_text(record, "trait");
    return fields;
}

PADDOCK_READER bool paddock_read_pal_trait(paddock_record record, paddock_pal_trait_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PalTrait") == 0;
    *fields = paddock_unchecked_pal_trait(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_pal_trait_list;

static inline paddock_pal_trait_record paddock_pal_trait_at(paddock_pal_trait_list list, size_t index)
{
    return paddock_unchecked_pal_trait(paddock_record_item(list.owner, list.field, index));
}

/* ---- PalView ---- */

typedef struct {
    uint64_t id;
    /* A name from the content pack. */
    const char *species;
    int32_t level;
    int64_t xp;
    const char *name;
    double hp_lost;
    /* Unix time; only while it is dead. */
    int64_t revives_at_ms;
    paddock_sex sex;
    paddock_talents_record talents;
    paddock_pal_trait_list traits;
    /* Unix time; only while it rests after breeding. */
    int64_t rests_until_ms;
    /* While a trade, an evolution or a breeding of it is being stored. */
    bool reserved;
} paddock_pal_view_record;

static inline paddock_pal_view_record paddock_unchecked_pal_view(paddock_record record)
{
    paddock_pal_view_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.species = paddock_record_text(record, "species");
    fields.level = (int32_t)paddock_record_integer(record, "level");
    fields.xp = paddock_record_integer(record, "xp");
    fields.name = paddock_record_text(record, "name");
    fields.hp_lost = paddock_record_real(record, "hp_lost");
    fields.revives_at_ms = paddock_record_integer(record, "revives_at_ms");
    fields.sex = paddock_sex_named(paddock_record_text(record, "sex"));
    fields.talents = paddock_unchecked_talents(paddock_record_nested(record, "talents"));
    fields.traits.count = paddock_record_count(record, "traits");
    fields.traits.owner = record;
    fields.traits.field = "traits";
    fields.rests_until_ms = paddock_record_integer(record, "rests_until_ms");
    fields.reserved = paddock_record_bool(record, "reserved");
    return fields;
}

PADDOCK_READER bool paddock_read_pal_view(paddock_record record, paddock_pal_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PalView") == 0;
    *fields = paddock_unchecked_pal_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_pal_view_list;

static inline paddock_pal_view_record paddock_pal_view_at(paddock_pal_view_list list, size_t index)
{
    return paddock_unchecked_pal_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- EggView ---- */

typedef struct {
    uint64_t id;
    /* Unix time. After that it is waiting for room. */
    int64_t hatches_at_ms;
} paddock_egg_view_record;

static inline paddock_egg_view_record paddock_unchecked_egg_view(paddock_record record)
{
    paddock_egg_view_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.hatches_at_ms = paddock_record_integer(record, "hatches_at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_egg_view(paddock_record record, paddock_egg_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "EggView") == 0;
    *fields = paddock_unchecked_egg_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_egg_view_list;

static inline paddock_egg_view_record paddock_egg_view_at(paddock_egg_view_list list, size_t index)
{
    return paddock_unchecked_egg_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- PartyView ---- */

typedef struct {
    uint64_t player_id;
    int64_t version;
    paddock_pal_view_list pals;
    /* An index into pals; 0 while that is empty. */
    int32_t selected;
    uint64_t out;
    /* Left out if there are none. */
    paddock_egg_view_list eggs;
    /* Eggs have hatched that the player has yet to be told of in the game. */
    bool has_births;
} paddock_party_view_record;

static inline paddock_party_view_record paddock_unchecked_party_view(paddock_record record)
{
    paddock_party_view_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.version = paddock_record_integer(record, "version");
    fields.pals.count = paddock_record_count(record, "pals");
    fields.pals.owner = record;
    fields.pals.field = "pals";
    fields.selected = (int32_t)paddock_record_integer(record, "selected");
    fields.out = (uint64_t)paddock_record_integer(record, "out");
    fields.eggs.count = paddock_record_count(record, "eggs");
    fields.eggs.owner = record;
    fields.eggs.field = "eggs";
    fields.has_births = paddock_record_bool(record, "has_births");
    return fields;
}

PADDOCK_READER bool paddock_read_party_view(paddock_record record, paddock_party_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PartyView") == 0;
    *fields = paddock_unchecked_party_view(matches ? record : empty);
    return matches;
}

/* ---- ObjectiveView ---- */

typedef struct {
    int32_t progress;
    int32_t required;
} paddock_objective_view_record;

static inline paddock_objective_view_record paddock_unchecked_objective_view(paddock_record record)
{
    paddock_objective_view_record fields;
    fields.progress = (int32_t)paddock_record_integer(record, "progress");
    fields.required = (int32_t)paddock_record_integer(record, "required");
    return fields;
}

PADDOCK_READER bool paddock_read_objective_view(paddock_record record, paddock_objective_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ObjectiveView") == 0;
    *fields = paddock_unchecked_objective_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_objective_view_list;

static inline paddock_objective_view_record paddock_objective_view_at(paddock_objective_view_list list, size_t index)
{
    return paddock_unchecked_objective_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- QuestView ---- */

typedef struct {
    /* A name from the content pack. */
    const char *quest;
    paddock_quest_state state;
    /* The number of steps done. */
    int32_t step;
    paddock_objective_view_list objectives;
    bool tracked;
} paddock_quest_view_record;

static inline paddock_quest_view_record paddock_unchecked_quest_view(paddock_record record)
{
    paddock_quest_view_record fields;
    fields.quest = paddock_record_text(record, "quest");
    fields.state = paddock_quest_state_named(paddock_record_text(record, "state"));
    fields.step = (int32_t)paddock_record_integer(record, "step");
    fields.objectives.count = paddock_record_count(record, "objectives");
    fields.objectives.owner = record;
    fields.objectives.field = "objectives";
    fields.tracked = paddock_record_bool(record, "tracked");
    return fields;
}

PADDOCK_READER bool paddock_read_quest_view(paddock_record record, paddock_quest_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "QuestView") == 0;
    *fields = paddock_unchecked_quest_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_quest_view_list;

static inline paddock_quest_view_record paddock_quest_view_at(paddock_quest_view_list list, size_t index)
{
    return paddock_unchecked_quest_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- StrandedQuest ---- */

typedef struct {
    /* A name from the content pack. */
    const char *quest;
    paddock_quest_state state;
    /* The open step's key, or empty. */
    const char *step;
} paddock_stranded_quest_record;

static inline paddock_stranded_quest_record paddock_unchecked_stranded_quest(paddock_record record)
{
    paddock_stranded_quest_record fields;
    fields.quest = paddock_record_text(record, "quest");
    fields.state = paddock_quest_state_named(paddock_record_text(record, "state"));
    fields.step = paddock_record_text(record, "step");
    return fields;
}

PADDOCK_READER bool paddock_read_stranded_quest(paddock_record record, paddock_stranded_quest_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "StrandedQuest") == 0;
    *fields = paddock_unchecked_stranded_quest(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_stranded_quest_list;

static inline paddock_stranded_quest_record paddock_stranded_quest_at(paddock_stranded_quest_list list, size_t index)
{
    return paddock_unchecked_stranded_quest(paddock_record_item(list.owner, list.field, index));
}

/* ---- QuestLog ---- */

typedef struct {
    paddock_quest_view_list quests;
    /* Kept records whose quest or open step the pack no longer has. */
    paddock_stranded_quest_list stranded;
} paddock_quest_log_record;

static inline paddock_quest_log_record paddock_unchecked_quest_log(paddock_record record)
{
    paddock_quest_log_record fields;
    fields.quests.count = paddock_record_count(record, "quests");
    fields.quests.owner = record;
    fields.quests.field = "quests";
    fields.stranded.count = paddock_record_count(record, "stranded");
    fields.stranded.owner = record;
    fields.stranded.field = "stranded";
    return fields;
}

PADDOCK_READER bool paddock_read_quest_log(paddock_record record, paddock_quest_log_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "QuestLog") == 0;
    *fields = paddock_unchecked_quest_log(matches ? record : empty);
    return matches;
}

/* ---- DexEntry ---- */

typedef struct {
    const char *species;
    int64_t kills;
    int64_t captures;
    uint32_t claimed_tiers;
    /* They have had one: captured, granted, evolved, hatched or traded. */
    bool owned;
} paddock_dex_entry_record;

static inline paddock_dex_entry_record paddock_unchecked_dex_entry(paddock_record record)
{
    paddock_dex_entry_record fields;
    fields.species = paddock_record_text(record, "species");
    fields.kills = paddock_record_integer(record, "kills");
    fields.captures = paddock_record_integer(record, "captures");
    fields.claimed_tiers = (uint32_t)paddock_record_integer(record, "claimed_tiers");
    fields.owned = paddock_record_bool(record, "owned");
    return fields;
}

PADDOCK_READER bool paddock_read_dex_entry(paddock_record record, paddock_dex_entry_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DexEntry") == 0;
    *fields = paddock_unchecked_dex_entry(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_dex_entry_list;

static inline paddock_dex_entry_record paddock_dex_entry_at(paddock_dex_entry_list list, size_t index)
{
    return paddock_unchecked_dex_entry(paddock_record_item(list.owner, list.field, index));
}

/* ---- SeenSpecies ---- */

typedef struct {
    /* A name from the content pack. */
    const char *species;
    const char *name;
} paddock_seen_species_record;

static inline paddock_seen_species_record paddock_unchecked_seen_species(paddock_record record)
{
    paddock_seen_species_record fields;
    fields.species = paddock_record_text(record, "species");
    fields.name = paddock_record_text(record, "name");
    return fields;
}

PADDOCK_READER bool paddock_read_seen_species(paddock_record record, paddock_seen_species_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "SeenSpecies") == 0;
    *fields = paddock_unchecked_seen_species(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_seen_species_list;

static inline paddock_seen_species_record paddock_seen_species_at(paddock_seen_species_list list, size_t index)
{
    return paddock_unchecked_seen_species(paddock_record_item(list.owner, list.field, index));
}

/* ---- DexView ---- */

typedef struct {
    paddock_dex_entry_list entries;
    /* Those with no entry yet. Left out if empty. */
    paddock_seen_species_list seen;
} paddock_dex_view_record;

static inline paddock_dex_view_record paddock_unchecked_dex_view(paddock_record record)
{
    paddock_dex_view_record fields;
    fields.entries.count = paddock_record_count(record, "entries");
    fields.entries.owner = record;
    fields.entries.field = "entries";
    fields.seen.count = paddock_record_count(record, "seen");
    fields.seen.owner = record;
    fields.seen.field = "seen";
    return fields;
}

PADDOCK_READER bool paddock_read_dex_view(paddock_record record, paddock_dex_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DexView") == 0;
    *fields = paddock_unchecked_dex_view(matches ? record : empty);
    return matches;
}

/* ---- Damage ---- */

typedef struct {
    uint32_t attacker;
    uint32_t target;
    double amount;
    paddock_vec3 position;
    bool weak_point;
    double element_factor;
} paddock_damage_record;

static inline paddock_damage_record paddock_unchecked_damage(paddock_record record)
{
    paddock_damage_record fields;
    fields.attacker = (uint32_t)paddock_record_integer(record, "attacker");
    fields.target = (uint32_t)paddock_record_integer(record, "target");
    fields.amount = paddock_record_real(record, "amount");
    fields.position = paddock_record_vec3(record, "position");
    fields.weak_point = paddock_record_bool(record, "weak_point");
    fields.element_factor = paddock_record_real(record, "element_factor");
    return fields;
}

PADDOCK_READER bool paddock_read_damage(paddock_record record, paddock_damage_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Damage") == 0;
    *fields = paddock_unchecked_damage(matches ? record : empty);
    return matches;
}

/* ---- Reveal ---- */

typedef struct {
    uint32_t thrower;
    uint32_t target;
    double chance;
    bool caught;
    int32_t segments;
    int32_t segments_filled;
    double duration_s;
} paddock_reveal_record;

static inline paddock_reveal_record paddock_unchecked_reveal(paddock_record record)
{
    paddock_reveal_record fields;
    fields.thrower = (uint32_t)paddock_record_integer(record, "thrower");
    fields.target = (uint32_t)paddock_record_integer(record, "target");
    fields.chance = paddock_record_real(record, "chance");
    fields.caught = paddock_record_bool(record, "caught");
    fields.segments = (int32_t)paddock_record_integer(record, "segments");
    fields.segments_filled = (int32_t)paddock_record_integer(record, "segments_filled");
    fields.duration_s = paddock_record_real(record, "duration_s");
    return fields;
}

PADDOCK_READER bool paddock_read_reveal(paddock_record record, paddock_reveal_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Reveal") == 0;
    *fields = paddock_unchecked_reveal(matches ? record : empty);
    return matches;
}

/* ---- Captured ---- */

typedef struct {
    uint32_t target;
    uint64_t pal_id;
    const char *species;
    int32_t level;
} paddock_captured_record;

static inline paddock_captured_record paddock_unchecked_captured(paddock_record record)
{
    paddock_captured_record fields;
    fields.target = (uint32_t)paddock_record_integer(record, "target");
    fields.pal_id = (uint64_t)paddock_record_integer(record, "pal_id");
    fields.species = paddock_record_text(record, "species");
    fields.level = (int32_t)paddock_record_integer(record, "level");
    return fields;
}

PADDOCK_READER bool paddock_read_captured(paddock_record record, paddock_captured_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Captured") == 0;
    *fields = paddock_unchecked_captured(matches ? record : empty);
    return matches;
}

/* ---- Notice ---- */

typedef struct {
    const char *code;
} paddock_notice_record;

static inline paddock_notice_record paddock_unchecked_notice(paddock_record record)
{
    paddock_notice_record fields;
    fields.code = paddock_record_text(record, "code");
    return fields;
}

PADDOCK_READER bool paddock_read_notice(paddock_record record, paddock_notice_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Notice") == 0;
    *fields = paddock_unchecked_notice(matches ? record : empty);
    return matches;
}

/* ---- ItemCount ---- */

typedef struct {
    /* A name from the content pack. */
    const char *item;
    int32_t count;
} paddock_item_count_record;

static inline paddock_item_count_record paddock_unchecked_item_count(paddock_record record)
{
    paddock_item_count_record fields;
    fields.item = paddock_record_text(record, "item");
    fields.count = (int32_t)paddock_record_integer(record, "count");
    return fields;
}

PADDOCK_READER bool paddock_read_item_count(paddock_record record, paddock_item_count_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ItemCount") == 0;
    *fields = paddock_unchecked_item_count(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_item_count_list;

static inline paddock_item_count_record paddock_item_count_at(paddock_item_count_list list, size_t index)
{
    return paddock_unchecked_item_count(paddock_record_item(list.owner, list.field, index));
}

/* ---- Menu ---- */

typedef struct {
    uint32_t station;
} paddock_menu_record;

static inline paddock_menu_record paddock_unchecked_menu(paddock_record record)
{
    paddock_menu_record fields;
    fields.station = (uint32_t)paddock_record_integer(record, "station");
    return fields;
}

PADDOCK_READER bool paddock_read_menu(paddock_record record, paddock_menu_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Menu") == 0;
    *fields = paddock_unchecked_menu(matches ? record : empty);
    return matches;
}

/* ---- BenchView ---- */

typedef struct {
    uint64_t owner;
    uint64_t job;
    uint64_t starter;
    const char *recipe;
    int32_t units;
    int32_t units_done;
    double work;
    double work_per_unit;
    int64_t output;
    int64_t started_at_ms;
} paddock_bench_view_record;

static inline paddock_bench_view_record paddock_unchecked_bench_view(paddock_record record)
{
    paddock_bench_view_record fields;
    fields.owner = (uint64_t)paddock_record_integer(record, "owner");
    fields.job = (uint64_t)paddock_record_integer(record, "job");
    fields.starter = (uint64_t)paddock_record_integer(record, "starter");
    fields.recipe = paddock_record_text(record, "recipe");
    fields.units = (int32_t)paddock_record_integer(record, "units");
    fields.units_done = (int32_t)paddock_record_integer(record, "units_done");
    fields.work = paddock_record_real(record, "work");
    fields.work_per_unit = paddock_record_real(record, "work_per_unit");
    fields.output = paddock_record_integer(record, "output");
    fields.started_at_ms = paddock_record_integer(record, "started_at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_bench_view(paddock_record record, paddock_bench_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "BenchView") == 0;
    *fields = paddock_unchecked_bench_view(matches ? record : empty);
    return matches;
}

/* ---- BenchStatus ---- */

typedef struct {
    uint32_t station;
    int32_t mode;
    paddock_bench_view_record bench;
} paddock_bench_status_record;

static inline paddock_bench_status_record paddock_unchecked_bench_status(paddock_record record)
{
    paddock_bench_status_record fields;
    fields.station = (uint32_t)paddock_record_integer(record, "station");
    fields.mode = (int32_t)paddock_record_integer(record, "mode");
    fields.bench = paddock_unchecked_bench_view(paddock_record_nested(record, "bench"));
    return fields;
}

PADDOCK_READER bool paddock_read_bench_status(paddock_record record, paddock_bench_status_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "BenchStatus") == 0;
    *fields = paddock_unchecked_bench_status(matches ? record : empty);
    return matches;
}

/* ---- QuestChoice ---- */

typedef struct {
    /* A name from the content pack. */
    const char *quest;
} paddock_quest_choice_record;

static inline paddock_quest_choice_record paddock_unchecked_quest_choice(paddock_record record)
{
    paddock_quest_choice_record fields;
    fields.quest = paddock_record_text(record, "quest");
    return fields;
}

PADDOCK_READER bool paddock_read_quest_choice(paddock_record record, paddock_quest_choice_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "QuestChoice") == 0;
    *fields = paddock_unchecked_quest_choice(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_quest_choice_list;

static inline paddock_quest_choice_record paddock_quest_choice_at(paddock_quest_choice_list list, size_t index)
{
    return paddock_unchecked_quest_choice(paddock_record_item(list.owner, list.field, index));
}

/* ---- GiverOffers ---- */

typedef struct {
    const char *giver;
    paddock_quest_choice_list offers;
    paddock_quest_choice_list turn_ins;
    const char *says;
} paddock_giver_offers_record;

static inline paddock_giver_offers_record paddock_unchecked_giver_offers(paddock_record record)
{
    paddock_giver_offers_record fields;
    fields.giver = paddock_record_text(record, "giver");
    fields.offers.count = paddock_record_count(record, "offers");
    fields.offers.owner = record;
    fields.offers.field = "offers";
    fields.turn_ins.count = paddock_record_count(record, "turn_ins");
    fields.turn_ins.owner = record;
    fields.turn_ins.field = "turn_ins";
    fields.says = paddock_record_text(record, "says");
    return fields;
}

PADDOCK_READER bool paddock_read_giver_offers(paddock_record record, paddock_giver_offers_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "GiverOffers") == 0;
    *fields = paddock_unchecked_giver_offers(matches ? record : empty);
    return matches;
}

/* ---- Discovery ---- */

typedef struct {
    paddock_discovery_kind kind;
    const char *key;
} paddock_discovery_record;

static inline paddock_discovery_record paddock_unchecked_discovery(paddock_record record)
{
    paddock_discovery_record fields;
    fields.kind = paddock_discovery_kind_named(paddock_record_text(record, "kind"));
    fields.key = paddock_record_text(record, "key");
    return fields;
}

PADDOCK_READER bool paddock_read_discovery(paddock_record record, paddock_discovery_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Discovery") == 0;
    *fields = paddock_unchecked_discovery(matches ? record : empty);
    return matches;
}

/* ---- OpenContainer ---- */

typedef struct {
    uint32_t container;
    int64_t version;
    int32_t slots;
    paddock_bag_stack_list stacks;
} paddock_open_container_record;

static inline paddock_open_container_record paddock_unchecked_open_container(paddock_record record)
{
    paddock_open_container_record fields;
    fields.container = (uint32_t)paddock_record_integer(record, "container");
    fields.version = paddock_record_integer(record, "version");
    fields.slots = (int32_t)paddock_record_integer(record, "slots");
    fields.stacks.count = paddock_record_count(record, "stacks");
    fields.stacks.owner = record;
    fields.stacks.field = "stacks";
    return fields;
}

PADDOCK_READER bool paddock_read_open_container(paddock_record record, paddock_open_container_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "OpenContainer") == 0;
    *fields = paddock_unchecked_open_container(matches ? record : empty);
    return matches;
}

/* ---- Blast ---- */

typedef struct {
    paddock_vec3 position;
    float radius;
} paddock_blast_record;

static inline paddock_blast_record paddock_unchecked_blast(paddock_record record)
{
    paddock_blast_record fields;
    fields.position = paddock_record_vec3(record, "position");
    fields.radius = (float)paddock_record_real(record, "radius");
    return fields;
}

PADDOCK_READER bool paddock_read_blast(paddock_record record, paddock_blast_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Blast") == 0;
    *fields = paddock_unchecked_blast(matches ? record : empty);
    return matches;
}

/* ---- Break ---- */

typedef struct {
    uint32_t prop;
    const char *type;
    paddock_vec3 position;
    uint64_t player_id;
} paddock_break_record;

static inline paddock_break_record paddock_unchecked_break(paddock_record record)
{
    paddock_break_record fields;
    fields.prop = (uint32_t)paddock_record_integer(record, "prop");
    fields.type = paddock_record_text(record, "type");
    fields.position = paddock_record_vec3(record, "position");
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    return fields;
}

PADDOCK_READER bool paddock_read_break(paddock_record record, paddock_break_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Break") == 0;
    *fields = paddock_unchecked_break(matches ? record : empty);
    return matches;
}

/* ---- StreakCue ---- */

typedef struct {
    int32_t breaks;
} paddock_streak_cue_record;

static inline paddock_streak_cue_record paddock_unchecked_streak_cue(paddock_record record)
{
    paddock_streak_cue_record fields;
    fields.breaks = (int32_t)paddock_record_integer(record, "breaks");
    return fields;
}

PADDOCK_READER bool paddock_read_streak_cue(paddock_record record, paddock_streak_cue_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "StreakCue") == 0;
    *fields = paddock_unchecked_streak_cue(matches ? record : empty);
    return matches;
}

/* ---- RunView ---- */

typedef struct {
    const char *dungeon;
    uint64_t owner;
    paddock_run_status status;
    const char *stage;
    uint32_t stage_ends;
    uint32_t run_ends;
    uint32_t sealed;
    int32_t objectives;
    const char *branch;
    paddock_run_failure failure;
    const char *grade;
    double time_s;
} paddock_run_view_record;

static inline paddock_run_view_record paddock_unchecked_run_view(paddock_record record)
{
    paddock_run_view_record fields;
    fields.dungeon = paddock_record_text(record, "dungeon");
    fields.owner = (uint64_t)paddock_record_integer(record, "owner");
    fields.status = paddock_run_status_named(paddock_record_text(record, "status"));
    fields.stage = paddock_record_text(record, "stage");
    fields.stage_ends = (uint32_t)paddock_record_integer(record, "stage_ends");
    fields.run_ends = (uint32_t)paddock_record_integer(record, "run_ends");
    fields.sealed = (uint32_t)paddock_record_integer(record, "sealed");
    fields.objectives = (int32_t)paddock_record_integer(record, "objectives");
    fields.branch = paddock_record_text(record, "branch");
    fields.failure = paddock_run_failure_named(paddock_record_text(record, "failure"));
    fields.grade = paddock_record_text(record, "grade");
    fields.time_s = paddock_record_real(record, "time_s");
    return fields;
}

PADDOCK_READER bool paddock_read_run_view(paddock_record record, paddock_run_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "RunView") == 0;
    *fields = paddock_unchecked_run_view(matches ? record : empty);
    return matches;
}

/* ---- Announcement ---- */

typedef struct {
    const char *text;
    const char *zone;
} paddock_announcement_record;

static inline paddock_announcement_record paddock_unchecked_announcement(paddock_record record)
{
    paddock_announcement_record fields;
    fields.text = paddock_record_text(record, "text");
    fields.zone = paddock_record_text(record, "zone");
    return fields;
}

PADDOCK_READER bool paddock_read_announcement(paddock_record record, paddock_announcement_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Announcement") == 0;
    *fields = paddock_unchecked_announcement(matches ? record : empty);
    return matches;
}

/* ---- ContentChanged ---- */

typedef struct {
    const char *hash;
} paddock_content_changed_record;

static inline paddock_content_changed_record paddock_unchecked_content_changed(paddock_record record)
{
    paddock_content_changed_record fields;
    fields.hash = paddock_record_text(record, "hash");
    return fields;
}

PADDOCK_READER bool paddock_read_content_changed(paddock_record record, paddock_content_changed_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ContentChanged") == 0;
    *fields = paddock_unchecked_content_changed(matches ? record : empty);
    return matches;
}

/* ---- WorldSettings ---- */

typedef struct {
    /* Who may play at once; 0 for no limit, in an open world. */
    int32_t max_players;
    double xp_rate;
    double drop_rate;
    double capture_rate;
    double damage_dealt_rate;
    double damage_taken_rate;
    /* The real seconds that 24 hours take. */
    double day_s;
    bool pvp;
} paddock_world_settings_record;

static inline paddock_world_settings_record paddock_unchecked_world_settings(paddock_record record)
{
    paddock_world_settings_record fields;
    fields.max_players = (int32_t)paddock_record_integer(record, "max_players");
    fields.xp_rate = paddock_record_real(record, "xp_rate");
    fields.drop_rate = paddock_record_real(record, "drop_rate");
    fields.capture_rate = paddock_record_real(record, "capture_rate");
    fields.damage_dealt_rate = paddock_record_real(record, "damage_dealt_rate");
    fields.damage_taken_rate = paddock_record_real(record, "damage_taken_rate");
    fields.day_s = paddock_record_real(record, "day_s");
    fields.pvp = paddock_record_bool(record, "pvp");
    return fields;
}

PADDOCK_READER bool paddock_read_world_settings(paddock_record record, paddock_world_settings_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "WorldSettings") == 0;
    *fields = paddock_unchecked_world_settings(matches ? record : empty);
    return matches;
}

/* ---- ScriptEvent ---- */

typedef struct {
    const char *name;
    /* JSON. */
    const char *data;
} paddock_script_event_record;

static inline paddock_script_event_record paddock_unchecked_script_event(paddock_record record)
{
    paddock_script_event_record fields;
    fields.name = paddock_record_text(record, "name");
    fields.data = paddock_record_text(record, "data");
    return fields;
}

PADDOCK_READER bool paddock_read_script_event(paddock_record record, paddock_script_event_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ScriptEvent") == 0;
    *fields = paddock_unchecked_script_event(matches ? record : empty);
    return matches;
}

/* ---- DataEntry ---- */

typedef struct {
    const char *key;
    /* JSON. */
    const char *value;
} paddock_data_entry_record;

static inline paddock_data_entry_record paddock_unchecked_data_entry(paddock_record record)
{
    paddock_data_entry_record fields;
    fields.key = paddock_record_text(record, "key");
    fields.value = paddock_record_text(record, "value");
    return fields;
}

PADDOCK_READER bool paddock_read_data_entry(paddock_record record, paddock_data_entry_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DataEntry") == 0;
    *fields = paddock_unchecked_data_entry(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_data_entry_list;

static inline paddock_data_entry_record paddock_data_entry_at(paddock_data_entry_list list, size_t index)
{
    return paddock_unchecked_data_entry(paddock_record_item(list.owner, list.field, index));
}

/* ---- ChatMessage ---- */

typedef struct {
    paddock_chat_channel channel;
    uint64_t from;
    /* The sender's, at the time. */
    const char *name;
    const char *text;
    /* Left out for near, which is not stored. */
    uint64_t id;
    /* The player of a direct message, or the group. */
    uint64_t to;
    /* Unix time. */
    int64_t at_ms;
} paddock_chat_message_record;

static inline paddock_chat_message_record paddock_unchecked_chat_message(paddock_record record)
{
    paddock_chat_message_record fields;
    fields.channel = paddock_chat_channel_named(paddock_record_text(record, "channel"));
    fields.from = (uint64_t)paddock_record_integer(record, "from");
    fields.name = paddock_record_text(record, "name");
    fields.text = paddock_record_text(record, "text");
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.to = (uint64_t)paddock_record_integer(record, "to");
    fields.at_ms = paddock_record_integer(record, "at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_chat_message(paddock_record record, paddock_chat_message_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ChatMessage") == 0;
    *fields = paddock_unchecked_chat_message(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_chat_message_list;

static inline paddock_chat_message_record paddock_chat_message_at(paddock_chat_message_list list, size_t index)
{
    return paddock_unchecked_chat_message(paddock_record_item(list.owner, list.field, index));
}

/* ---- Invitation ---- */

typedef struct {
    uint64_t group;
    /* The group's. */
    const char *name;
    /* The player who invited. */
    uint64_t from;
    /* Unix time. */
    int64_t expires_at_ms;
} paddock_invitation_record;

static inline paddock_invitation_record paddock_unchecked_invitation(paddock_record record)
{
    paddock_invitation_record fields;
    fields.group = (uint64_t)paddock_record_integer(record, "group");
    fields.name = paddock_record_text(record, "name");
    fields.from = (uint64_t)paddock_record_integer(record, "from");
    fields.expires_at_ms = paddock_record_integer(record, "expires_at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_invitation(paddock_record record, paddock_invitation_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Invitation") == 0;
    *fields = paddock_unchecked_invitation(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_invitation_list;

static inline paddock_invitation_record paddock_invitation_at(paddock_invitation_list list, size_t index)
{
    return paddock_unchecked_invitation(paddock_record_item(list.owner, list.field, index));
}

/* ---- GroupStanding ---- */

typedef struct {
    /* Of the player's group. Left out if they have none. */
    uint64_t id;
    const char *name;
    paddock_group_rank rank;
    paddock_invitation_list invitations;
} paddock_group_standing_record;

static inline paddock_group_standing_record paddock_unchecked_group_standing(paddock_record record)
{
    paddock_group_standing_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.name = paddock_record_text(record, "name");
    fields.rank = paddock_group_rank_named(paddock_record_text(record, "rank"));
    fields.invitations.count = paddock_record_count(record, "invitations");
    fields.invitations.owner = record;
    fields.invitations.field = "invitations";
    return fields;
}

PADDOCK_READER bool paddock_read_group_standing(paddock_record record, paddock_group_standing_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "GroupStanding") == 0;
    *fields = paddock_unchecked_group_standing(matches ? record : empty);
    return matches;
}

/* ---- Mute ---- */

typedef struct {
    const char *reason;
    /* Unix time. Left out of one for good. */
    int64_t expires_at_ms;
} paddock_mute_record;

static inline paddock_mute_record paddock_unchecked_mute(paddock_record record)
{
    paddock_mute_record fields;
    fields.reason = paddock_record_text(record, "reason");
    fields.expires_at_ms = paddock_record_integer(record, "expires_at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_mute(paddock_record record, paddock_mute_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Mute") == 0;
    *fields = paddock_unchecked_mute(matches ? record : empty);
    return matches;
}

/* ---- TradeInvitation ---- */

typedef struct {
    uint32_t entity;
    uint64_t player_id;
    const char *name;
    double expires_in_s;
} paddock_trade_invitation_record;

static inline paddock_trade_invitation_record paddock_unchecked_trade_invitation(paddock_record record)
{
    paddock_trade_invitation_record fields;
    fields.entity = (uint32_t)paddock_record_integer(record, "entity");
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.expires_in_s = paddock_record_real(record, "expires_in_s");
    return fields;
}

PADDOCK_READER bool paddock_read_trade_invitation(paddock_record record, paddock_trade_invitation_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "TradeInvitation") == 0;
    *fields = paddock_unchecked_trade_invitation(matches ? record : empty);
    return matches;
}

/* ---- TradeOfferView ---- */

typedef struct {
    uint64_t player_id;
    const char *name;
    paddock_item_count_list items;
    paddock_pal_view_list pals;
    bool accepted;
} paddock_trade_offer_view_record;

static inline paddock_trade_offer_view_record paddock_unchecked_trade_offer_view(paddock_record record)
{
    paddock_trade_offer_view_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.items.count = paddock_record_count(record, "items");
    fields.items.owner = record;
    fields.items.field = "items";
    fields.pals.count = paddock_record_count(record, "pals");
    fields.pals.owner = record;
    fields.pals.field = "pals";
    fields.accepted = paddock_record_bool(record, "accepted");
    return fields;
}

PADDOCK_READER bool paddock_read_trade_offer_view(paddock_record record, paddock_trade_offer_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "TradeOfferView") == 0;
    *fields = paddock_unchecked_trade_offer_view(matches ? record : empty);
    return matches;
}

/* ---- TradeView ---- */

typedef struct {
    paddock_trade_state state;
    /* From 1. It rises with each offer. */
    int64_t revision;
    paddock_trade_offer_view_record mine;
    paddock_trade_offer_view_record theirs;
    /* Why it was cancelled. */
    const char *code;
} paddock_trade_view_record;

static inline paddock_trade_view_record paddock_unchecked_trade_view(paddock_record record)
{
    paddock_trade_view_record fields;
    fields.state = paddock_trade_state_named(paddock_record_text(record, "state"));
    fields.revision = paddock_record_integer(record, "revision");
    fields.mine = paddock_unchecked_trade_offer_view(paddock_record_nested(record, "mine"));
    fields.theirs = paddock_unchecked_trade_offer_view(paddock_record_nested(record, "theirs"));
    fields.code = paddock_record_text(record, "code");
    return fields;
}

PADDOCK_READER bool paddock_read_trade_view(paddock_record record, paddock_trade_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "TradeView") == 0;
    *fields = paddock_unchecked_trade_view(matches ? record : empty);
    return matches;
}

/* ---- Profile ---- */

typedef struct {
    uint64_t player_id;
    const char *name;
    int32_t level;
    int64_t xp;
    int64_t score;
    paddock_stats_view_record stats;
    const char *world;
    int64_t xp_needed;
    /* Those that are yet to be spent. */
    int32_t stat_points;
    /* Left out while there are none. */
    paddock_spent_points_list spent_points;
} paddock_profile_record;

static inline paddock_profile_record paddock_unchecked_profile(paddock_record record)
{
    paddock_profile_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.level = (int32_t)paddock_record_integer(record, "level");
    fields.xp = paddock_record_integer(record, "xp");
    fields.score = paddock_record_integer(record, "score");
    fields.stats = paddock_unchecked_stats_view(paddock_record_nested(record, "stats"));
    fields.world = paddock_record_text(record, "world");
    fields.xp_needed = paddock_record_integer(record, "xp_needed");
    fields.stat_points = (int32_t)paddock_record_integer(record, "stat_points");
    fields.spent_points.count = paddock_record_count(record, "spent_points");
    fields.spent_points.owner = record;
    fields.spent_points.field = "spent_points";
    return fields;
}

PADDOCK_READER bool paddock_read_profile(paddock_record record, paddock_profile_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Profile") == 0;
    *fields = paddock_unchecked_profile(matches ? record : empty);
    return matches;
}

/* ---- PlayerData ---- */

typedef struct {
    /* By key. One that has no value is left out. */
    paddock_data_entry_list data;
} paddock_player_data_record;

static inline paddock_player_data_record paddock_unchecked_player_data(paddock_record record)
{
    paddock_player_data_record fields;
    fields.data.count = paddock_record_count(record, "data");
    fields.data.owner = record;
    fields.data.field = "data";
    return fields;
}

PADDOCK_READER bool paddock_read_player_data(paddock_record record, paddock_player_data_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PlayerData") == 0;
    *fields = paddock_unchecked_player_data(matches ? record : empty);
    return matches;
}

/* ---- Standing ---- */

typedef struct {
    /* From 1. Left out until the player has scored. */
    int64_t rank;
    uint64_t player_id;
    const char *name;
    int64_t score;
} paddock_standing_record;

static inline paddock_standing_record paddock_unchecked_standing(paddock_record record)
{
    paddock_standing_record fields;
    fields.rank = paddock_record_integer(record, "rank");
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.score = paddock_record_integer(record, "score");
    return fields;
}

PADDOCK_READER bool paddock_read_standing(paddock_record record, paddock_standing_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Standing") == 0;
    *fields = paddock_unchecked_standing(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_standing_list;

static inline paddock_standing_record paddock_standing_at(paddock_standing_list list, size_t index)
{
    return paddock_unchecked_standing(paddock_record_item(list.owner, list.field, index));
}

/* ---- Leaderboard ---- */

typedef struct {
    paddock_standing_list entries;
    paddock_standing_record me;
    /* Left out on the last page. */
    const char *next_cursor;
} paddock_leaderboard_record;

static inline paddock_leaderboard_record paddock_unchecked_leaderboard(paddock_record record)
{
    paddock_leaderboard_record fields;
    fields.entries.count = paddock_record_count(record, "entries");
    fields.entries.owner = record;
    fields.entries.field = "entries";
    fields.me = paddock_unchecked_standing(paddock_record_nested(record, "me"));
    fields.next_cursor = paddock_record_text(record, "next_cursor");
    return fields;
}

PADDOCK_READER bool paddock_read_leaderboard(paddock_record record, paddock_leaderboard_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "Leaderboard") == 0;
    *fields = paddock_unchecked_leaderboard(matches ? record : empty);
    return matches;
}

/* ---- PalBoxPage ---- */

typedef struct {
    paddock_pal_view_list pals;
    /* In the whole box. */
    int32_t total;
    int32_t capacity;
    /* Left out on the last page. */
    uint64_t next_cursor;
    /* How many of those the filters let through. */
    int32_t matches;
} paddock_pal_box_page_record;

static inline paddock_pal_box_page_record paddock_unchecked_pal_box_page(paddock_record record)
{
    paddock_pal_box_page_record fields;
    fields.pals.count = paddock_record_count(record, "pals");
    fields.pals.owner = record;
    fields.pals.field = "pals";
    fields.total = (int32_t)paddock_record_integer(record, "total");
    fields.capacity = (int32_t)paddock_record_integer(record, "capacity");
    fields.next_cursor = (uint64_t)paddock_record_integer(record, "next_cursor");
    fields.matches = (int32_t)paddock_record_integer(record, "matches");
    return fields;
}

PADDOCK_READER bool paddock_read_pal_box_page(paddock_record record, paddock_pal_box_page_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PalBoxPage") == 0;
    *fields = paddock_unchecked_pal_box_page(matches ? record : empty);
    return matches;
}

/* ---- ElementView ---- */

typedef struct {
    /* A name from the content pack. */
    const char *element;
} paddock_element_view_record;

static inline paddock_element_view_record paddock_unchecked_element_view(paddock_record record)
{
    paddock_element_view_record fields;
    fields.element = paddock_record_text(record, "element");
    return fields;
}

PADDOCK_READER bool paddock_read_element_view(paddock_record record, paddock_element_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "ElementView") == 0;
    *fields = paddock_unchecked_element_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_element_view_list;

static inline paddock_element_view_record paddock_element_view_at(paddock_element_view_list list, size_t index)
{
    return paddock_unchecked_element_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- TierView ---- */

typedef struct {
    paddock_tier_state state;
    /* The tier's minimum. */
    int32_t kills;
    /* The tier's minimum. */
    int32_t captures;
} paddock_tier_view_record;

static inline paddock_tier_view_record paddock_unchecked_tier_view(paddock_record record)
{
    paddock_tier_view_record fields;
    fields.state = paddock_tier_state_named(paddock_record_text(record, "state"));
    fields.kills = (int32_t)paddock_record_integer(record, "kills");
    fields.captures = (int32_t)paddock_record_integer(record, "captures");
    return fields;
}

PADDOCK_READER bool paddock_read_tier_view(paddock_record record, paddock_tier_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "TierView") == 0;
    *fields = paddock_unchecked_tier_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_tier_view_list;

static inline paddock_tier_view_record paddock_tier_view_at(paddock_tier_view_list list, size_t index)
{
    return paddock_unchecked_tier_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- DexPage ---- */

typedef struct {
    /* A name from the content pack. */
    const char *species;
    int64_t kills;
    int64_t captures;
    const char *name;
    const char *description;
    paddock_element_view_list elements;
    paddock_tier_view_list tiers;
    /* They have had one: captured, granted, evolved, hatched or traded. */
    bool owned;
} paddock_dex_page_record;

static inline paddock_dex_page_record paddock_unchecked_dex_page(paddock_record record)
{
    paddock_dex_page_record fields;
    fields.species = paddock_record_text(record, "species");
    fields.kills = paddock_record_integer(record, "kills");
    fields.captures = paddock_record_integer(record, "captures");
    fields.name = paddock_record_text(record, "name");
    fields.description = paddock_record_text(record, "description");
    fields.elements.count = paddock_record_count(record, "elements");
    fields.elements.owner = record;
    fields.elements.field = "elements";
    fields.tiers.count = paddock_record_count(record, "tiers");
    fields.tiers.owner = record;
    fields.tiers.field = "tiers";
    fields.owned = paddock_record_bool(record, "owned");
    return fields;
}

PADDOCK_READER bool paddock_read_dex_page(paddock_record record, paddock_dex_page_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DexPage") == 0;
    *fields = paddock_unchecked_dex_page(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_dex_page_list;

static inline paddock_dex_page_record paddock_dex_page_at(paddock_dex_page_list list, size_t index)
{
    return paddock_unchecked_dex_page(paddock_record_item(list.owner, list.field, index));
}

/* ---- DexTotals ---- */

typedef struct {
    int32_t species;
    int32_t discovered;
    int32_t killed;
    int32_t captured;
} paddock_dex_totals_record;

static inline paddock_dex_totals_record paddock_unchecked_dex_totals(paddock_record record)
{
    paddock_dex_totals_record fields;
    fields.species = (int32_t)paddock_record_integer(record, "species");
    fields.discovered = (int32_t)paddock_record_integer(record, "discovered");
    fields.killed = (int32_t)paddock_record_integer(record, "killed");
    fields.captured = (int32_t)paddock_record_integer(record, "captured");
    return fields;
}

PADDOCK_READER bool paddock_read_dex_totals(paddock_record record, paddock_dex_totals_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DexTotals") == 0;
    *fields = paddock_unchecked_dex_totals(matches ? record : empty);
    return matches;
}

/* ---- DexBook ---- */

typedef struct {
    paddock_dex_page_list entries;
    /* Each counts species, not creatures. */
    paddock_dex_totals_record totals;
    /* Those with no entry yet. Left out if empty. */
    paddock_seen_species_list seen;
} paddock_dex_book_record;

static inline paddock_dex_book_record paddock_unchecked_dex_book(paddock_record record)
{
    paddock_dex_book_record fields;
    fields.entries.count = paddock_record_count(record, "entries");
    fields.entries.owner = record;
    fields.entries.field = "entries";
    fields.totals = paddock_unchecked_dex_totals(paddock_record_nested(record, "totals"));
    fields.seen.count = paddock_record_count(record, "seen");
    fields.seen.owner = record;
    fields.seen.field = "seen";
    return fields;
}

PADDOCK_READER bool paddock_read_dex_book(paddock_record record, paddock_dex_book_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DexBook") == 0;
    *fields = paddock_unchecked_dex_book(matches ? record : empty);
    return matches;
}

/* ---- DungeonRecord ---- */

typedef struct {
    /* A name from the content pack. */
    const char *dungeon;
    int64_t clears;
    int64_t fails;
    /* Monsters killed in the player's runs. */
    int64_t kills;
    /* Items paid. */
    int64_t rewards;
    /* Of a clear. */
    double best_time_s;
    /* A name from the content pack. */
    const char *last_branch;
} paddock_dungeon_record_record;

static inline paddock_dungeon_record_record paddock_unchecked_dungeon_record(paddock_record record)
{
    paddock_dungeon_record_record fields;
    fields.dungeon = paddock_record_text(record, "dungeon");
    fields.clears = paddock_record_integer(record, "clears");
    fields.fails = paddock_record_integer(record, "fails");
    fields.kills = paddock_record_integer(record, "kills");
    fields.rewards = paddock_record_integer(record, "rewards");
    fields.best_time_s = paddock_record_real(record, "best_time_s");
    fields.last_branch = paddock_record_text(record, "last_branch");
    return fields;
}

PADDOCK_READER bool paddock_read_dungeon_record(paddock_record record, paddock_dungeon_record_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DungeonRecord") == 0;
    *fields = paddock_unchecked_dungeon_record(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_dungeon_record_list;

static inline paddock_dungeon_record_record paddock_dungeon_record_at(paddock_dungeon_record_list list, size_t index)
{
    return paddock_unchecked_dungeon_record(paddock_record_item(list.owner, list.field, index));
}

/* ---- DungeonRecords ---- */

typedef struct {
    paddock_dungeon_record_list records;
} paddock_dungeon_records_record;

static inline paddock_dungeon_records_record paddock_unchecked_dungeon_records(paddock_record record)
{
    paddock_dungeon_records_record fields;
    fields.records.count = paddock_record_count(record, "records");
    fields.records.owner = record;
    fields.records.field = "records";
    return fields;
}

PADDOCK_READER bool paddock_read_dungeon_records(paddock_record record, paddock_dungeon_records_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "DungeonRecords") == 0;
    *fields = paddock_unchecked_dungeon_records(matches ? record : empty);
    return matches;
}

/* ---- MapFog ---- */

typedef struct {
    /* A name from the content pack. */
    const char *map;
    /* 512 bytes. Cell row * 64 + column is bit cell % 8 of byte cell / 8, set once seen. Row 0 lies
     * at the greatest X, and column 0 at the least Z. */
    const uint8_t *fog;
    size_t fog_size;
    /* Cells seen, of 4,096. */
    int32_t revealed;
} paddock_map_fog_record;

static inline paddock_map_fog_record paddock_unchecked_map_fog(paddock_record record)
{
    paddock_map_fog_record fields;
    fields.map = paddock_record_text(record, "map");
    fields.fog = (const uint8_t *)paddock_record_bytes(record, "fog", &fields.fog_size);
    fields.revealed = (int32_t)paddock_record_integer(record, "revealed");
    return fields;
}

PADDOCK_READER bool paddock_read_map_fog(paddock_record record, paddock_map_fog_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "MapFog") == 0;
    *fields = paddock_unchecked_map_fog(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_map_fog_list;

static inline paddock_map_fog_record paddock_map_fog_at(paddock_map_fog_list list, size_t index)
{
    return paddock_unchecked_map_fog(paddock_record_item(list.owner, list.field, index));
}

/* ---- KnownPlace ---- */

typedef struct {
    /* A name from the content pack. */
    const char *key;
    /* A name from the content pack. */
    const char *map;
    paddock_vec3 position;
} paddock_known_place_record;

static inline paddock_known_place_record paddock_unchecked_known_place(paddock_record record)
{
    paddock_known_place_record fields;
    fields.key = paddock_record_text(record, "key");
    fields.map = paddock_record_text(record, "map");
    fields.position = paddock_record_vec3(record, "position");
    return fields;
}

PADDOCK_READER bool paddock_read_known_place(paddock_record record, paddock_known_place_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "KnownPlace") == 0;
    *fields = paddock_unchecked_known_place(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_known_place_list;

static inline paddock_known_place_record paddock_known_place_at(paddock_known_place_list list, size_t index)
{
    return paddock_unchecked_known_place(paddock_record_item(list.owner, list.field, index));
}

/* ---- AtlasView ---- */

typedef struct {
    paddock_map_fog_list maps;
    paddock_known_place_list regions;
    paddock_known_place_list stones;
} paddock_atlas_view_record;

static inline paddock_atlas_view_record paddock_unchecked_atlas_view(paddock_record record)
{
    paddock_atlas_view_record fields;
    fields.maps.count = paddock_record_count(record, "maps");
    fields.maps.owner = record;
    fields.maps.field = "maps";
    fields.regions.count = paddock_record_count(record, "regions");
    fields.regions.owner = record;
    fields.regions.field = "regions";
    fields.stones.count = paddock_record_count(record, "stones");
    fields.stones.owner = record;
    fields.stones.field = "stones";
    return fields;
}

PADDOCK_READER bool paddock_read_atlas_view(paddock_record record, paddock_atlas_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "AtlasView") == 0;
    *fields = paddock_unchecked_atlas_view(matches ? record : empty);
    return matches;
}

/* ---- OwnPlayer ---- */

typedef struct {
    uint64_t player_id;
    const char *name;
    const char *world;
} paddock_own_player_record;

static inline paddock_own_player_record paddock_unchecked_own_player(paddock_record record)
{
    paddock_own_player_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.world = paddock_record_text(record, "world");
    return fields;
}

PADDOCK_READER bool paddock_read_own_player(paddock_record record, paddock_own_player_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "OwnPlayer") == 0;
    *fields = paddock_unchecked_own_player(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_own_player_list;

static inline paddock_own_player_record paddock_own_player_at(paddock_own_player_list list, size_t index)
{
    return paddock_unchecked_own_player(paddock_record_item(list.owner, list.field, index));
}

/* ---- OwnPlayers ---- */

typedef struct {
    paddock_own_player_list players;
} paddock_own_players_record;

static inline paddock_own_players_record paddock_unchecked_own_players(paddock_record record)
{
    paddock_own_players_record fields;
    fields.players.count = paddock_record_count(record, "players");
    fields.players.owner = record;
    fields.players.field = "players";
    return fields;
}

PADDOCK_READER bool paddock_read_own_players(paddock_record record, paddock_own_players_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "OwnPlayers") == 0;
    *fields = paddock_unchecked_own_players(matches ? record : empty);
    return matches;
}

/* ---- PlayerReceipt ---- */

typedef struct {
    uint64_t player_id;
} paddock_player_receipt_record;

static inline paddock_player_receipt_record paddock_unchecked_player_receipt(paddock_record record)
{
    paddock_player_receipt_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    return fields;
}

PADDOCK_READER bool paddock_read_player_receipt(paddock_record record, paddock_player_receipt_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PlayerReceipt") == 0;
    *fields = paddock_unchecked_player_receipt(matches ? record : empty);
    return matches;
}

/* ---- IdentityView ---- */

typedef struct {
    uint64_t id;
    paddock_provider provider;
    /* The name that goes with a password, a Steam id, or an issuer. */
    const char *name;
    /* Unix time. */
    int64_t added_at_ms;
} paddock_identity_view_record;

static inline paddock_identity_view_record paddock_unchecked_identity_view(paddock_record record)
{
    paddock_identity_view_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.provider = paddock_provider_named(paddock_record_text(record, "provider"));
    fields.name = paddock_record_text(record, "name");
    fields.added_at_ms = paddock_record_integer(record, "added_at_ms");
    return fields;
}

PADDOCK_READER bool paddock_read_identity_view(paddock_record record, paddock_identity_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "IdentityView") == 0;
    *fields = paddock_unchecked_identity_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_identity_view_list;

static inline paddock_identity_view_record paddock_identity_view_at(paddock_identity_view_list list, size_t index)
{
    return paddock_unchecked_identity_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- IdentityListing ---- */

typedef struct {
    paddock_identity_view_list identities;
} paddock_identity_listing_record;

static inline paddock_identity_listing_record paddock_unchecked_identity_listing(paddock_record record)
{
    paddock_identity_listing_record fields;
    fields.identities.count = paddock_record_count(record, "identities");
    fields.identities.owner = record;
    fields.identities.field = "identities";
    return fields;
}

PADDOCK_READER bool paddock_read_identity_listing(paddock_record record, paddock_identity_listing_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "IdentityListing") == 0;
    *fields = paddock_unchecked_identity_listing(matches ? record : empty);
    return matches;
}

/* ---- WorldView ---- */

typedef struct {
    const char *id;
    const char *name;
    /* Anyone may join it, with no invite. */
    bool is_open;
    bool is_owner;
    /* Only for its owner, and the role admin. */
    const char *invite;
    /* The account's first player there. Left out until it has joined, and in main. */
    uint64_t player_id;
    paddock_world_settings_record settings;
    /* 0 for main, to which all belong. */
    int32_t members;
    int32_t online;
    /* Unix time. */
    int64_t created_at_ms;
    /* Only while it is deleted. */
    int64_t restorable_until_ms;
    uint64_t owner_player_id;
} paddock_world_view_record;

static inline paddock_world_view_record paddock_unchecked_world_view(paddock_record record)
{
    paddock_world_view_record fields;
    fields.id = paddock_record_text(record, "id");
    fields.name = paddock_record_text(record, "name");
    fields.is_open = paddock_record_bool(record, "is_open");
    fields.is_owner = paddock_record_bool(record, "is_owner");
    fields.invite = paddock_record_text(record, "invite");
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.settings = paddock_unchecked_world_settings(paddock_record_nested(record, "settings"));
    fields.members = (int32_t)paddock_record_integer(record, "members");
    fields.online = (int32_t)paddock_record_integer(record, "online");
    fields.created_at_ms = paddock_record_integer(record, "created_at_ms");
    fields.restorable_until_ms = paddock_record_integer(record, "restorable_until_ms");
    fields.owner_player_id = (uint64_t)paddock_record_integer(record, "owner_player_id");
    return fields;
}

PADDOCK_READER bool paddock_read_world_view(paddock_record record, paddock_world_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "WorldView") == 0;
    *fields = paddock_unchecked_world_view(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_world_view_list;

static inline paddock_world_view_record paddock_world_view_at(paddock_world_view_list list, size_t index)
{
    return paddock_unchecked_world_view(paddock_record_item(list.owner, list.field, index));
}

/* ---- WorldListing ---- */

typedef struct {
    paddock_world_view_list worlds;
    /* Left out on the last page. */
    const char *next_cursor;
} paddock_world_listing_record;

static inline paddock_world_listing_record paddock_unchecked_world_listing(paddock_record record)
{
    paddock_world_listing_record fields;
    fields.worlds.count = paddock_record_count(record, "worlds");
    fields.worlds.owner = record;
    fields.worlds.field = "worlds";
    fields.next_cursor = paddock_record_text(record, "next_cursor");
    return fields;
}

PADDOCK_READER bool paddock_read_world_listing(paddock_record record, paddock_world_listing_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "WorldListing") == 0;
    *fields = paddock_unchecked_world_listing(matches ? record : empty);
    return matches;
}

/* ---- WorldMember ---- */

typedef struct {
    /* Their first player in the world. */
    uint64_t player_id;
    const char *name;
    /* Unix time. */
    int64_t joined_at_ms;
    bool is_owner;
    bool is_online;
    /* Only the owner and admins are shown those who are. */
    bool is_banned;
} paddock_world_member_record;

static inline paddock_world_member_record paddock_unchecked_world_member(paddock_record record)
{
    paddock_world_member_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.joined_at_ms = paddock_record_integer(record, "joined_at_ms");
    fields.is_owner = paddock_record_bool(record, "is_owner");
    fields.is_online = paddock_record_bool(record, "is_online");
    fields.is_banned = paddock_record_bool(record, "is_banned");
    return fields;
}

PADDOCK_READER bool paddock_read_world_member(paddock_record record, paddock_world_member_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "WorldMember") == 0;
    *fields = paddock_unchecked_world_member(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_world_member_list;

static inline paddock_world_member_record paddock_world_member_at(paddock_world_member_list list, size_t index)
{
    return paddock_unchecked_world_member(paddock_record_item(list.owner, list.field, index));
}

/* ---- MemberPage ---- */

typedef struct {
    paddock_world_member_list members;
    /* Left out on the last page. */
    uint64_t next_cursor;
} paddock_member_page_record;

static inline paddock_member_page_record paddock_unchecked_member_page(paddock_record record)
{
    paddock_member_page_record fields;
    fields.members.count = paddock_record_count(record, "members");
    fields.members.owner = record;
    fields.members.field = "members";
    fields.next_cursor = (uint64_t)paddock_record_integer(record, "next_cursor");
    return fields;
}

PADDOCK_READER bool paddock_read_member_page(paddock_record record, paddock_member_page_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "MemberPage") == 0;
    *fields = paddock_unchecked_member_page(matches ? record : empty);
    return matches;
}

/* ---- GroupName ---- */

typedef struct {
    uint64_t id;
    const char *name;
} paddock_group_name_record;

static inline paddock_group_name_record paddock_unchecked_group_name(paddock_record record)
{
    paddock_group_name_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.name = paddock_record_text(record, "name");
    return fields;
}

PADDOCK_READER bool paddock_read_group_name(paddock_record record, paddock_group_name_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "GroupName") == 0;
    *fields = paddock_unchecked_group_name(matches ? record : empty);
    return matches;
}

/* ---- GroupMember ---- */

typedef struct {
    uint64_t player_id;
    const char *name;
    paddock_group_rank rank;
    /* Unix time. */
    int64_t joined_at_ms;
    bool online;
    /* Left out for one who is not online. */
    const char *zone;
} paddock_group_member_record;

static inline paddock_group_member_record paddock_unchecked_group_member(paddock_record record)
{
    paddock_group_member_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    fields.rank = paddock_group_rank_named(paddock_record_text(record, "rank"));
    fields.joined_at_ms = paddock_record_integer(record, "joined_at_ms");
    fields.online = paddock_record_bool(record, "online");
    fields.zone = paddock_record_text(record, "zone");
    return fields;
}

PADDOCK_READER bool paddock_read_group_member(paddock_record record, paddock_group_member_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "GroupMember") == 0;
    *fields = paddock_unchecked_group_member(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_group_member_list;

static inline paddock_group_member_record paddock_group_member_at(paddock_group_member_list list, size_t index)
{
    return paddock_unchecked_group_member(paddock_record_item(list.owner, list.field, index));
}

/* ---- GroupView ---- */

typedef struct {
    uint64_t id;
    const char *name;
    const char *world;
    /* Unix time. */
    int64_t created_at_ms;
    /* The longest-standing first. */
    paddock_group_member_list members;
} paddock_group_view_record;

static inline paddock_group_view_record paddock_unchecked_group_view(paddock_record record)
{
    paddock_group_view_record fields;
    fields.id = (uint64_t)paddock_record_integer(record, "id");
    fields.name = paddock_record_text(record, "name");
    fields.world = paddock_record_text(record, "world");
    fields.created_at_ms = paddock_record_integer(record, "created_at_ms");
    fields.members.count = paddock_record_count(record, "members");
    fields.members.owner = record;
    fields.members.field = "members";
    return fields;
}

PADDOCK_READER bool paddock_read_group_view(paddock_record record, paddock_group_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "GroupView") == 0;
    *fields = paddock_unchecked_group_view(matches ? record : empty);
    return matches;
}

/* ---- NamedPlayer ---- */

typedef struct {
    uint64_t player_id;
    const char *name;
} paddock_named_player_record;

static inline paddock_named_player_record paddock_unchecked_named_player(paddock_record record)
{
    paddock_named_player_record fields;
    fields.player_id = (uint64_t)paddock_record_integer(record, "player_id");
    fields.name = paddock_record_text(record, "name");
    return fields;
}

PADDOCK_READER bool paddock_read_named_player(paddock_record record, paddock_named_player_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "NamedPlayer") == 0;
    *fields = paddock_unchecked_named_player(matches ? record : empty);
    return matches;
}

typedef struct {
    size_t count;
    paddock_record owner;
    const char *field;
} paddock_named_player_list;

static inline paddock_named_player_record paddock_named_player_at(paddock_named_player_list list, size_t index)
{
    return paddock_unchecked_named_player(paddock_record_item(list.owner, list.field, index));
}

/* ---- PlayerNames ---- */

typedef struct {
    paddock_named_player_list players;
} paddock_player_names_record;

static inline paddock_player_names_record paddock_unchecked_player_names(paddock_record record)
{
    paddock_player_names_record fields;
    fields.players.count = paddock_record_count(record, "players");
    fields.players.owner = record;
    fields.players.field = "players";
    return fields;
}

PADDOCK_READER bool paddock_read_player_names(paddock_record record, paddock_player_names_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "PlayerNames") == 0;
    *fields = paddock_unchecked_player_names(matches ? record : empty);
    return matches;
}

/* ---- MessagePage ---- */

typedef struct {
    /* The newest first. */
    paddock_chat_message_list messages;
    /* Left out on the last page. */
    uint64_t next_cursor;
} paddock_message_page_record;

static inline paddock_message_page_record paddock_unchecked_message_page(paddock_record record)
{
    paddock_message_page_record fields;
    fields.messages.count = paddock_record_count(record, "messages");
    fields.messages.owner = record;
    fields.messages.field = "messages";
    fields.next_cursor = (uint64_t)paddock_record_integer(record, "next_cursor");
    return fields;
}

PADDOCK_READER bool paddock_read_message_page(paddock_record record, paddock_message_page_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(paddock_record_type(record), "MessagePage") == 0;
    *fields = paddock_unchecked_message_page(matches ? record : empty);
    return matches;
}

/* ---- Events ---- */

PADDOCK_READER bool paddock_event_joined(const paddock_event *event, paddock_joined_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "joined") == 0;
    return paddock_read_joined(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_inventory(const paddock_event *event, paddock_inventory_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "inventory") == 0;
    return paddock_read_inventory_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_progress(const paddock_event *event, paddock_progress_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "progress") == 0;
    return paddock_read_progress_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_party(const paddock_event *event, paddock_party_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "party") == 0;
    return paddock_read_party_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_quests(const paddock_event *event, paddock_quest_log_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "quests") == 0;
    return paddock_read_quest_log(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_dex(const paddock_event *event, paddock_dex_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "dex") == 0;
    return paddock_read_dex_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_damage(const paddock_event *event, paddock_damage_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "damage") == 0;
    return paddock_read_damage(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_reveal(const paddock_event *event, paddock_reveal_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "reveal") == 0;
    return paddock_read_reveal(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_captured(const paddock_event *event, paddock_captured_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "captured") == 0;
    return paddock_read_captured(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_notice(const paddock_event *event, paddock_notice_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "notice") == 0;
    return paddock_read_notice(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_picked_up(const paddock_event *event, paddock_item_count_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "picked_up") == 0;
    return paddock_read_item_count(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_menu(const paddock_event *event, paddock_menu_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "menu") == 0;
    return paddock_read_menu(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_bench(const paddock_event *event, paddock_bench_status_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "bench") == 0;
    return paddock_read_bench_status(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_offers(const paddock_event *event, paddock_giver_offers_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "offers") == 0;
    return paddock_read_giver_offers(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_discovered(const paddock_event *event, paddock_discovery_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "discovered") == 0;
    return paddock_read_discovery(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_container(const paddock_event *event, paddock_open_container_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "container") == 0;
    return paddock_read_open_container(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_blast(const paddock_event *event, paddock_blast_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "blast") == 0;
    return paddock_read_blast(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_break(const paddock_event *event, paddock_break_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "break") == 0;
    return paddock_read_break(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_streak(const paddock_event *event, paddock_streak_cue_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "streak") == 0;
    return paddock_read_streak_cue(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_run(const paddock_event *event, paddock_run_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "run") == 0;
    return paddock_read_run_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_announcement(const paddock_event *event, paddock_announcement_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "announcement") == 0;
    return paddock_read_announcement(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_content(const paddock_event *event, paddock_content_changed_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "content") == 0;
    return paddock_read_content_changed(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_script(const paddock_event *event, paddock_script_event_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "script") == 0;
    return paddock_read_script_event(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_chat(const paddock_event *event, paddock_chat_message_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "chat") == 0;
    return paddock_read_chat_message(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_group(const paddock_event *event, paddock_group_standing_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "group") == 0;
    return paddock_read_group_standing(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_mute(const paddock_event *event, paddock_mute_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "mute") == 0;
    return paddock_read_mute(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_hatched(const paddock_event *event, paddock_pal_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "hatched") == 0;
    return paddock_read_pal_view(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_trade_invitation(const paddock_event *event, paddock_trade_invitation_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "trade_invitation") == 0;
    return paddock_read_trade_invitation(matches ? event->data : empty, fields);
}

PADDOCK_READER bool paddock_event_trade(const paddock_event *event, paddock_trade_view_record *fields)
{
    const paddock_record empty = {NULL, NULL};
    bool matches = strcmp(event->name, "trade") == 0;
    return paddock_read_trade_view(matches ? event->data : empty, fields);
}

/* ---- Views ---- */

static inline bool paddock_view_inventory(const paddock_client *client, paddock_inventory_view_record *fields)
{
    return paddock_read_inventory_view(paddock_view(client, "inventory"), fields);
}

static inline bool paddock_view_progress(const paddock_client *client, paddock_progress_view_record *fields)
{
    return paddock_read_progress_view(paddock_view(client, "progress"), fields);
}

static inline bool paddock_view_party(const paddock_client *client, paddock_party_view_record *fields)
{
    return paddock_read_party_view(paddock_view(client, "party"), fields);
}

static inline bool paddock_view_quests(const paddock_client *client, paddock_quest_log_record *fields)
{
    return paddock_read_quest_log(paddock_view(client, "quests"), fields);
}

static inline bool paddock_view_dex(const paddock_client *client, paddock_dex_view_record *fields)
{
    return paddock_read_dex_view(paddock_view(client, "dex"), fields);
}

static inline bool paddock_view_menu(const paddock_client *client, paddock_menu_record *fields)
{
    return paddock_read_menu(paddock_view(client, "menu"), fields);
}

static inline bool paddock_view_bench(const paddock_client *client, paddock_bench_status_record *fields)
{
    return paddock_read_bench_status(paddock_view(client, "bench"), fields);
}

static inline bool paddock_view_container(const paddock_client *client, paddock_open_container_record *fields)
{
    return paddock_read_open_container(paddock_view(client, "container"), fields);
}

static inline bool paddock_view_run(const paddock_client *client, paddock_run_view_record *fields)
{
    return paddock_read_run_view(paddock_view(client, "run"), fields);
}

static inline bool paddock_view_group(const paddock_client *client, paddock_group_standing_record *fields)
{
    return paddock_read_group_standing(paddock_view(client, "group"), fields);
}

static inline bool paddock_view_mute(const paddock_client *client, paddock_mute_record *fields)
{
    return paddock_read_mute(paddock_view(client, "mute"), fields);
}

static inline bool paddock_view_trade(const paddock_client *client, paddock_trade_view_record *fields)
{
    return paddock_read_trade_view(paddock_view(client, "trade"), fields);
}

/* clang-format on */
