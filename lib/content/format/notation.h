/* The notation in which the files of this folder describe the pack. The bounds here keep the
 * arithmetic sound and the messages within their limits; none of them is a game's number. */
#pragma once

#include "content/format/format.h"
#include "content/load/loader.h"
#include "messages/common.h"

#define NAMED_FIELD(Type, member, json_name, help_text, ...)                                    \
    {                                                                                           \
        .name = (json_name), .help = (help_text), .offset = offsetof(Type, member), __VA_ARGS__ \
    }

#define FIELD(Type, member, help_text, ...) \
    NAMED_FIELD(Type, member, #member, help_text, __VA_ARGS__)

/* One element of an array of doubles, as a field. */
#define INDEXED_FIELD(index, json_name, help_text, ...)                                           \
    {                                                                                             \
        .name = (json_name), .help = (help_text), .offset = (index) * sizeof(double), __VA_ARGS__ \
    }

#define SHAPE(Type, field_table)                                  \
    .name = #Type, .size = sizeof(Type), .fields = (field_table), \
    .field_count = COUNT_OF(field_table)

#define ROW_SHAPE(Type, field_table) SHAPE(Type, field_table), .base = &row_shape

#define FLAG .kind = VALUE_BOOL
#define INTEGER(low, high) .kind = VALUE_INT, .min = (low), .max = (high)
#define NUMBER(low, high) .kind = VALUE_DOUBLE, .min = (low), .max = (high)
#define AMOUNT .kind = VALUE_DOUBLE, .max = 1e9
#define SIGNED_AMOUNT NUMBER(-1e9, 1e9)
#define FACTOR .kind = VALUE_DOUBLE, .max = 1000
#define FRACTION .kind = VALUE_DOUBLE, .max = 1
#define SECONDS .kind = VALUE_DOUBLE, .max = 1e7
#define METRES .kind = VALUE_FLOAT, .max = MAP_SIZE_LIMIT_M
#define SIGHT_METRES .kind = VALUE_FLOAT, .max = 80
#define SPEED .kind = VALUE_FLOAT, .max = 1000
#define DEGREES(low, high) .kind = VALUE_DEGREES, .min = (low), .max = (high)
#define XP INTEGER(0, 1e9)
#define WORDS(low, high) .kind = VALUE_TEXT, .min = (low), .max = (high)
#define FILE_NAME WORDS(1, 200)
#define KEY .kind = VALUE_KEY, .min = 1, .max = KEY_LIMIT
#define CHOICE(names) .kind = VALUE_CHOICE, .choices = (names)
#define CHOICE_OR_ROW(names, Type) CHOICE(names), .or_row = true, .table = TABLE_OF_##Type
#define ANY_STAT CHOICE_OR_ROW(StatKind_names, Attribute)
#define EFFECT_LIST REFERENCE(Effect), .max_count = EFFECT_LIST_LIMIT
#define DROP_LIST OBJECT(drop_shape), LIST_OF_ANY(DROP_LIMIT)
#define COST_LIST OBJECT(item_amount_shape), LIST_OF_ANY(COST_LIMIT), UNIQUE_BY(item)
#define REFERENCE(Type) .kind = VALUE_REFERENCE, .table = TABLE_OF_##Type
#define OBJECT(of) .kind = VALUE_OBJECT, .shape = &(of)
#define PART(of) .kind = VALUE_PART, .shape = &(of), .optional = true
#define CLIENT_OBJECT .kind = VALUE_CLIENT, .optional = true
#define POSITION .kind = VALUE_POSITION

#define SOLID_FIELD(Type) \
    FIELD(Type, solid, "Its body blocks characters (SOLID-1).", FLAG, OPTIONAL)

#define POSITIVE .min = POSITIVE_MIN
#define OPTIONAL .optional = true
#define DEFAULT(json) .fallback = #json
#define SERVER_ONLY .server_only = true
#define LOCAL .is_local = true
#define LIST_OF_SOME(limit) .min_count = 1, .max_count = (limit)
#define LIST_OF_ANY(limit) .max_count = (limit), .optional = true
#define UNIQUE_BY(member) .unique_by = #member

enum { LEVEL_LIMIT = 1000, MODIFIER_LIMIT = 16, EFFECT_LIST_LIMIT = 8, DROP_LIMIT = 16 };

/* Parts that several tables use. */
extern const Shape row_shape;
extern const Shape body_shape;
extern const Shape obstacle_shape;
extern const Shape heightmap_shape;
extern const Shape static_mesh_shape;
extern const Shape partner_rules_shape;
extern const Shape individual_rules_shape;
extern const Shape breeding_rules_shape;
extern const Shape trade_rules_shape;
extern const Shape physics_rules_shape;
extern const Shape score_rules_shape;
extern const Shape building_rules_shape;
extern const Shape attack_shape;
extern const Shape boss_shape;
extern const Shape item_amount_shape;
extern const Shape drop_shape;
extern const Shape quest_reward_shape;
extern const Shape base_stats_shape;
extern const Shape stat_gains_shape;
extern const Shape modifier_shape;
extern const char *const Audience_names[];
extern const char *const CharacterKind_names[];
extern const char *const GearKind_names[];

/* For a Shape's `check`: reports the member `high` if it is less than the member `low`. */
#define CHECK_NOT_BELOW(loader, object, high, low) \
    ((void)((object)->high < (object)->low &&      \
            loader_error_at(loader, #high, "must not be below " #low)))
