/* What all of a pack's tables share.
 *
 * Everything in a loaded pack is checked, read-only, and lives as long as its Content. A reference
 * is a pointer to the row, and NULL only where a comment says so. Names ending in _s are seconds
 * and in _m metres. Speeds are metres a second. Angles are radians, though a pack gives degrees. */
#pragma once

#include "core/basics.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be in parentheses */

#define CONTENT_LIST(Type) \
    struct {               \
        Type const *items; \
        size_t count;      \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

#define CONTENT_ROW_MEMBERS                                                 \
    uint32_t id;     /* from 1, and stable: the wire names content by it */ \
    uint32_t index;  /* the row's place in its table, in this pack only */  \
    const char *key; /* stable: stored data and REST name content by it */  \
    const char *name;                                                       \
    const char *client /* the free-form `client` object as JSON text, or "" */

typedef struct {
    CONTENT_ROW_MEMBERS;
} ContentRow;

/* Starts each row's struct, so that `item->key` and `&item->row` both work. */
#define CONTENT_ROW              \
    union {                      \
        ContentRow row;          \
        struct {                 \
            CONTENT_ROW_MEMBERS; \
        };                       \
    }

typedef struct Element Element;
typedef struct Item Item;
typedef struct Skill Skill;
typedef struct Pattern Pattern;
typedef struct Species Species;
typedef struct TraitType TraitType;
typedef struct NodeType NodeType;
typedef struct Recipe Recipe;
typedef struct StationType StationType;
typedef struct ContainerType ContainerType;
typedef struct PropType PropType;
typedef struct Giver Giver;
typedef struct Quest Quest;
typedef struct Region Region;
typedef struct Landmark Landmark;
typedef Landmark TravelStone;
typedef Landmark BuildSite;
typedef struct Dungeon Dungeon;
typedef struct GameMap GameMap;
typedef struct Attribute Attribute;
typedef struct Effect Effect;
typedef struct DataKey DataKey;
typedef struct ObjectType ObjectType;
typedef struct BuildMaterial BuildMaterial;
typedef struct PieceType PieceType;

typedef CONTENT_LIST(const Effect *) EffectRefs;

/* An upright cylinder that stands on an entity's position. */
typedef struct {
    float radius_m;
    float height_m;
} BodySize;
