/* Everything that stands in a zone. Each class has a pool of its own struct, which begins with an
 * Entity. A pointer to one holds until the step ends, even if it is removed; keep a Handle for
 * longer. */
#pragma once

#include "core/map.h"
#include "core/memory.h"
#include "core/prefetch.h"
#include "messages/building.h"
#include "messages/zone_admin.h"
#include "rules/damage.h"
#include "rules/hit_shape.h"
#include "sim-node/zone/core/events.h"
#include "sim-node/zone/core/grid.h"

enum {
    CONDITION_BIT_COUNT = 3,
    PIECE_ENTITY_LIMIT = 8192, /* doors, chests and stations that have an entity at one time */
};

/* Bits of a class's `traits`. */
typedef enum {
    TRAIT_SCENERY = 1 << 0,        /* seldom changes, and then says so with entity_touch */
    TRAIT_HITTABLE = 1 << 1,       /* attacks and blasts look for it */
    TRAIT_STOPS_THROWS = 1 << 2,   /* a thrown prop meets it as a post */
    TRAIT_RESERVED_SLOTS = 1 << 3, /* other classes leave it ZONE_PLAYER_LIMIT slots */
    TRAIT_SPAWNS_WITH_HP = 1 << 4, /* an admin may give its HP */
    TRAIT_KEEPS_AWAKE = 1 << 5,    /* it ends within seconds, and needs every tick until then */
} Trait;

/* An admin's or a script's request, for a place that is inside the map. */
typedef struct {
    const SpawnRequest *request;
    uint64_t request_id;
    OpId op;
    Vec3 ground;   /* under the place that was asked for */
    Failure *why;  /* may say more than a refusal's code */
    Entity **made; /* a class that leaves it NULL answers the request itself, later */
} SpawnOrder;

/* All that is particular to a kind of entity. Everything after `cap` may be left out. */
struct EntityClass {
    const char *name;
    EntityKind kind;
    size_t size;
    uint32_t cap;
    uint32_t traits;
    ShownFields shown; /* the members that clients get, besides the CommonState */
    const Interactable *interactable;
    const FixtureClass *fixture;                              /* if the world service stores it */
    void (*release)(Entity *entity);                          /* frees what it owns */
    void (*on_remove)(Zone *zone, Entity *entity);            /* as entity_remove begins */
    bool (*is_solid)(const Zone *zone, const Entity *entity); /* by its `type` (SOLID-1) */
    /* False if a pack changes something that was fixed as the entity spawned, such as its size. */
    bool (*can_reload)(const Zone *zone, const Entity *entity, const Content *next);
    /* Points it at the zone's new pack. Repeated each step until all have returned true, which one
     * that is finishing something under an older pack does not. */
    bool (*rebind)(Zone *zone, Entity *entity);
    /* For admins and scripts: see admin.h. */
    Refusal (*spawn)(Zone *zone, const SpawnOrder *order);
    Refusal (*remove)(Zone *zone, Entity *entity, uint64_t request_id);
    void (*summarise)(Zone *zone, const Entity *entity, EntitySummary *summary); /* adds to it */
    /* Folds what it has besides its Entity into the hash that checks a replay. */
    void (*hash)(const Zone *zone, Entity *entity, uint64_t *hash);
};

/* The zone's tables.c lists them. */
extern const EntityClass *const entity_classes[];
extern const size_t entity_class_count;

/* One class's entities in one zone, and what the systems add to them. */
typedef struct {
    Pool *pool;
    ShownFields shown;         /* the common ones and the class's */
    size_t *component_offsets; /* by system, from the start of an entity; 0 for none */
    ARRAY(EntityHandler *) handlers[ENTITY_EVENT_COUNT];
} ClassStore;

/* What a hit meets. Left zeroed, the entity cannot be hit. */
typedef struct {
    Fighter fighter;
    double hp;
    double max_hp;
    const double *multipliers; /* by AttackType, or NULL */
    double resistance;         /* the share of damage that it does not take */
    bool has_weak_point;
    bool has_no_hp; /* hits reach it, and never kill it */
    Tick hurt_at;
    Tick grace_ends; /* MOVE-5: no hit lands before this */
} Health;

/* What clients get of every class. */
typedef struct {
    Vec3 position; /* at the feet or base */
    float yaw;
    uint32_t id; /* from 1, and never reused in an epoch */
    EntityKind kind;
    uint32_t type; /* the id of its row in the pack, or 0 */
    uint32_t conditions;
    float hp;
    float max_hp;
    uint64_t player_id; /* whose it is, for good or for now; or 0 */
} CommonState;

/* What every tick reads comes first, and ends with `state`. */
struct Entity {
    const EntityClass *class;
    Handle handle; /* its index is the slot */
    bool present;  /* in the grid, and to be seen */
    bool removed;
    BodySize body;
    GridCell grid_cell;
    Tick condition_ends[CONDITION_BIT_COUNT]; /* 0 for no timer */
    CommonState state;

    const char *type_key;
    uint64_t durable_id; /* of a player or fixture */
    uint64_t owner;      /* BUILD-8: unless it is 0, only they may use it, */
    bool is_shared;      /* and with this their group */
    Handle storage;
    float origin_height_m; /* of its position, above the underside of `body` */
    Tick met_props_at;     /* when it was last given to the physics as a walker */
    Health health;
    uint32_t own_conditions;     /* `state` shows these, */
    uint32_t imposed_conditions; /* and these, which effects hold */
    uint32_t calls_under_way;
    const ClassStore *store;
};

/* What replication reads of a slot in every tick, apart from the entity so that it is quick. */
typedef struct {
    const Entity *entity; /* NULL unless there is one, and it is present */
    uint8_t class_index;
    bool is_still; /* scenery, or dormant: it says when it changes */
    Tick touched_at;
} ShownSlot;

typedef struct {
    Pool *slots;        /* of Entity pointers */
    ClassStore *stores; /* in the order of entity_classes */
    ARRAY(ShownSlot) shown;
    Map by_id;
    uint32_t last_id;
    ARRAY(Entity *) removed;
} Entities;

typedef struct {
    const ContentRow *type; /* NULL for a player */
    Vec3 position;
    float yaw;
    BodySize body;
} EntityOptions;

typedef void EntityVisitor(Zone *zone, Entity *entity);

/* Each epoch's ids start in a range of its own, so that an id from before the zone was last loaded
 * names nothing. The ranges come round after 128 epochs. */
void entities_init(Entities *entities, int64_t epoch);
void entities_free(Entities *entities);

/* Gives the memory of this step's removed entities back. */
void entities_sweep(Entities *entities);

/* The class's struct, otherwise zeroed, and present. NULL at the class's cap. */
void *entity_spawn(Zone *zone, const EntityClass *class, EntityOptions options);
void entity_remove(Zone *zone, Entity *entity);

/* Makes it stand in for a piece, whose id it takes. Clients and admins are then not shown it. */
void entity_become_piece(Zone *zone, Entity *entity, uint32_t piece_id);

static inline bool entity_is_piece(const Entity *entity)
{
    return entity->state.id & PIECE_ID_BIT;
}

/* An absent entity keeps its slot and state, but nobody sees, finds or touches it. */
void entity_set_present(Zone *zone, Entity *entity, bool present);
void entity_move(Zone *zone, Entity *entity, Vec3 position);

/* Has a change to scenery sent in this tick, and not up to a few later. Moving an entity, or
 * publishing an event on it, does this too. */
void entity_touch(Zone *zone, const Entity *entity);

Tick entity_touched_at(const Zone *zone, const Entity *entity);

/* While it is dormant, replication treats it as scenery. */
void entity_set_dormant(Zone *zone, const Entity *entity, bool is_dormant);

/* The member that it shows as this ENTITY_FIELD, or NULL. */
const void *entity_shown_member(const Entity *entity, size_t field);

/* NULL once it has been removed. */
Entity *entity_get(const Zone *zone, Handle handle);

/* By the id that clients use. NULL unless it is present. */
Entity *entity_find(const Zone *zone, uint32_t id);

/* The class's entities, present or not, from a cursor of 0 and then NULL. During a walk any may be
 * removed or spawned. */
void *entity_next(const Zone *zone, const EntityClass *class, uint32_t *cursor);
void entity_each(Zone *zone, const EntityClass *class, EntityVisitor *visit);
uint32_t entity_count(const Zone *zone, const EntityClass *class);

/* What lies at a cursor, or NULL, without reading it: for a prefetch. */
const void *entity_peek(const Zone *zone, const EntityClass *class, uint32_t cursor);

/* The members that every tick reads. */
static inline void entity_prefetch(const Entity *entity)
{
    prefetch(entity, offsetof(Entity, state) + sizeof entity->state);
}

static inline HitBody entity_hit_body(const Entity *entity)
{
    Vec3 feet = entity->state.position;
    feet.y -= entity->origin_height_m;
    return (HitBody){feet, entity->body};
}

static inline float entity_distance(const Entity *from, const Entity *to)
{
    return vec3_distance(from->state.position, to->state.position);
}

/* The kinds that have a class with this trait. */
KindSet entity_kinds_with(Trait trait);

static inline void *entity_component(const Entity *entity, size_t system)
{
    size_t offset = entity->store->component_offsets[system];
    ASSERT(offset != 0);
    return (char *)entity + offset;
}

static inline bool body_size_equal(BodySize left, BodySize right)
{
    return left.radius_m == right.radius_m && left.height_m == right.height_m;
}
