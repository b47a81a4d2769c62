/* SCRIPT-6, DATA-2: things whose use is a script's. A map places one, a script spawns it, or it
 * comes and goes with a built piece. Each keeps data of its own, which is saved with the zone. */
#include "sim-node/zone/building/structures.h"
#include "sim-node/zone/core/admin.h"
#include "sim-node/zone/core/placements.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/interaction/hold.h"
#include "sim-node/zone/scripting/scripting.h"

#include <stdlib.h>
#include <string.h>

DECLARE_SYSTEM(objects);

enum {
    ZONE_DATA_LIMIT = 1024 * 1024, /* bytes, of all its objects */
    ENTRY_OVERHEAD = 8,
    REVIEW_LIMIT = 256, /* objects in a tick */
    USUAL_REACH_M = 3,
};

typedef struct {
    Entity entity;
    uint32_t mode;
    ShownUse use;
    char prompt[PROMPT_LIMIT + 1];
    char placement[KEY_LIMIT + 1];
    uint32_t piece; /* by id; 0 unless it is built */
    bool is_spawned;
    bool needs_review;
    ARRAY(DataEntry) data; /* an entry's key begins the one block that holds both its texts */
} Object;

typedef struct {
    size_t data_size;
    bool needs_review;
    Map by_piece;
    Map unclaimed; /* the SavedObject of each piece that has no object yet, as it loads later */
    Arena unclaimed_arena;
    Orphans orphans;
} Objects;

static Objects *objects_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, objects);
}

const char *object_key(const Entity *object)
{
    const Object *whole = (const Object *)object;
    return whole->is_spawned || whole->piece ? NULL : whole->placement;
}

static DataEntry *find_entry(const Object *object, const char *key)
{
    for (size_t index = 0; index < object->data.count; index++) {
        if (text_equal(object->data.items[index].key, key))
            return &object->data.items[index];
    }
    return NULL;
}

const char *object_data(const Entity *object, const char *key)
{
    const DataEntry *entry = find_entry((const Object *)object, key);
    return entry ? entry->value : "";
}

DataEntryList object_all_data(const Entity *object)
{
    const Object *whole = (const Object *)object;
    return (DataEntryList){whole->data.items, whole->data.count};
}

static size_t size_of_entry(const DataEntry *entry)
{
    return entry && *entry->value ? strlen(entry->key) + strlen(entry->value) + ENTRY_OVERHEAD : 0;
}

static size_t size_of_data(DataEntryList data)
{
    size_t size = 0;
    for (size_t index = 0; index < data.count; index++)
        size += size_of_entry(&data.items[index]);
    return size;
}

static void review(Zone *zone, Entity *object)
{
    ((Object *)object)->needs_review = objects_of(zone)->needs_review = true;
}

bool object_set_data(Zone *zone, Entity *entity, DataEntry entry, Failure *failure)
{
    Object *object = (Object *)entity;
    DataEntry *old = find_entry(object, entry.key);
    size_t size = objects_of(zone)->data_size - size_of_entry(old) + size_of_entry(&entry);
    if (size > ZONE_DATA_LIMIT)
        return FAIL(failure, "a zone's objects may have %d bytes of data", ZONE_DATA_LIMIT);
    if (!old && *entry.value && object->data.count == DATA_KEY_LIMIT)
        return FAIL(failure, "an object may have %d keys", DATA_KEY_LIMIT);
    objects_of(zone)->data_size = size;
    if (old) {
        free((void *)old->key);
        *old = object->data.items[--object->data.count];
    }
    if (*entry.value) {
        char *texts = NEW_ARRAY(char, size_of_entry(&entry));
        char *value = stpcpy(texts, entry.key) + 1;
        memcpy(value, entry.value, strlen(entry.value) + 1);
        *ARRAY_PUSH(&object->data) = (DataEntry){texts, value};
    }
    review(zone, entity);
    return true;
}

void objects_review(Zone *zone)
{
    entity_each(zone, &object_class, review);
}

/* The object is on the script's stack. */
static float read_number(Script *script, const Entity *object, UsePart part, float otherwise)
{
    if (!script_push_use(script, object->type_key, part))
        return otherwise;
    float number = (float)lua_tonumber(script_stack(script), -1);
    lua_pop(script_stack(script), 1);
    return number;
}

static void read_use(Script *script, Object *object)
{
    lua_State *lua = script_stack(script);
    const Entity *entity = &object->entity;
    push_entity(lua, entity);
    if (script_push_use(script, entity->type_key, USE_PROMPT)) {
        text_copy(object->prompt, sizeof object->prompt, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    object->mode = (uint32_t)read_number(script, entity, USE_MODE, 0);
    object->use.reach_m = read_number(script, entity, USE_REACH_M, USUAL_REACH_M);
    object->use.hold_s = read_number(script, entity, USE_HOLD_S, 0);
    bool is_timed = script_has_use(script, entity->type_key, USE_CANCEL_HOLD_S);
    float cancel_hold_s = read_number(script, entity, USE_CANCEL_HOLD_S, is_timed ? -1 : 0);
    object->use.has_cancel =
        script_has_use(script, entity->type_key, USE_CANCEL) && cancel_hold_s >= 0;
    object->use.cancel_hold_s = fmaxf(cancel_hold_s, 0);
    lua_pop(lua, 1);
}

static void tick(Zone *zone)
{
    if (!objects_of(zone)->needs_review)
        return;
    Script *script = zone_script(zone);
    uint32_t cursor = 0;
    int reviewed = 0;
    for (Object *object;
         reviewed < REVIEW_LIMIT && (object = entity_next(zone, &object_class, &cursor));) {
        if (!object->needs_review)
            continue;
        reviewed++;
        object->needs_review = false;
        object->mode = 0;
        object->use = (ShownUse){0};
        memset(object->prompt, 0, sizeof object->prompt);
        if (script)
            read_use(script, object);
        entity_touch(zone, &object->entity);
    }
    objects_of(zone)->needs_review = reviewed == REVIEW_LIMIT;
}

const char *object_refusal(Zone *zone, const Entity *object, const Entity *player)
{
    Script *script = zone_script(zone);
    if (!script_has_use(script, object->type_key, USE_USABLE))
        return NULL;
    push_entity(script_stack(script), object);
    push_entity(script_stack(script), player);
    return script_ask_use(script, object->type_key, USE_USABLE, 2);
}

static bool run(Zone *zone, const Use *use, UsePart part)
{
    Script *script = zone_script(zone);
    const Entity *player = &use->player->actor.entity;
    const char *code =
        script ? object_refusal(zone, use->target, player) : refusal_code(REFUSE_NOT_USABLE);
    if (!code) {
        push_entity(script_stack(script), use->target);
        push_entity(script_stack(script), player);
        code = refusal_code(script_run_use(script, use->target->type_key, part, 2,
                                           &(CallState){.ticket = use->ticket}));
    }
    if (!text_is_empty(code))
        ticket_settle_with(zone, use->ticket, (Done){.code = code});
    return false;
}

static bool run_use(Zone *zone, const Use *use)
{
    return run(zone, use, USE_USE);
}

static bool run_cancel(Zone *zone, const Use *use)
{
    return run(zone, use, USE_CANCEL);
}

static const Object *object_of(const Entity *entity)
{
    return (const Object *)entity;
}

static float reach_m(UNUSED const Zone *zone, const Entity *target)
{
    return *object_of(target)->prompt ? object_of(target)->use.reach_m : OBJECT_REACH_LIMIT_M;
}

static uint32_t mode(const Use *use)
{
    return object_of(use->target)->mode;
}

static Refusal usable(UNUSED const Zone *zone, const Use *use)
{
    return *object_of(use->target)->prompt ? ACCEPTED : REFUSE_NOT_USABLE;
}

static Refusal cancellable(const Zone *zone, const Use *use)
{
    return object_of(use->target)->use.has_cancel ? usable(zone, use) : REFUSE_NOT_USABLE;
}

/* As a float, 0.1 s would round up to four ticks. */
static double to_the_millisecond(float seconds)
{
    return round((double)seconds * MS_PER_SECOND) / MS_PER_SECOND;
}

static double hold_s(UNUSED const Zone *zone, const Entity *target)
{
    return to_the_millisecond(object_of(target)->use.hold_s);
}

static double cancel_hold_s(UNUSED const Zone *zone, const Entity *target)
{
    return to_the_millisecond(object_of(target)->use.cancel_hold_s);
}

static const Interactable interactable = {
    .reach_m = reach_m,
    .mode = mode,
    .interact = {usable, hold_s, .act = run_use},
    .cancel = {cancellable, cancel_hold_s, .act = run_cancel},
};

static Object *make(Zone *zone, const Placement *place, bool is_spawned)
{
    EntityOptions options = {&place->object->row, place->position, place->yaw, place->object->body};
    Object *object = entity_spawn(zone, &object_class, options);
    if (!object)
        return NULL;
    text_copy(object->placement, sizeof object->placement, place->key);
    object->is_spawned = is_spawned;
    review(zone, &object->entity);
    return object;
}

static Refusal spawn_object(Zone *zone, const SpawnOrder *order)
{
    Placement place = {spawn_placement(zone, order), order->ground,
                       .object = content_object(zone->content, order->request->type)};
    if (!place.object)
        return REFUSE_UNKNOWN_TYPE;
    uint32_t cursor = 0;
    Object *object = NULL;
    while (!text_is_empty(order->op.key) && (object = entity_next(zone, &object_class, &cursor)) &&
           !text_equal(object->placement, place.key))
        continue;
    size_t others = zone->map->objects.count + objects_of(zone)->by_piece.count;
    if (!object && entity_count(zone, &object_class) - others < OBJECT_LIMIT)
        object = make(zone, &place, true);
    *order->made = object ? &object->entity : NULL;
    return object ? ACCEPTED : REFUSE_ZONE_FULL;
}

static Refusal remove_object(Zone *zone, Entity *entity, uint64_t request_id)
{
    if (!object_of(entity)->is_spawned)
        return REFUSE_NOT_REMOVABLE;
    entity_remove(zone, entity);
    return removal_answer(zone, entity, request_id);
}

static void on_remove(Zone *zone, Entity *entity)
{
    const Object *object = object_of(entity);
    zone_publish(zone, (ZoneEvent){ZONE_OBJECT_REMOVED, .entity = entity});
    objects_of(zone)->data_size -= size_of_data(object_all_data(entity));
    if (object->piece)
        map_remove_id(&objects_of(zone)->by_piece, object->piece);
}

static void release(Entity *entity)
{
    const Object *object = object_of(entity);
    for (size_t index = 0; index < object->data.count; index++)
        free((void *)object->data.items[index].key);
    free(object->data.items);
}

static bool keeps_body(UNUSED const Zone *zone, const Entity *entity, const Content *next)
{
    return body_size_equal(entity->body, content_object_by_id(next, entity->state.type)->body);
}

static bool is_solid(const Zone *zone, const Entity *entity)
{
    return content_object_by_id(zone->content, entity->state.type)->solid;
}

const EntityClass object_class = {
    .name = "object",
    .kind = ENTITY_OBJECT,
    .size = sizeof(Object),
    .cap = 3 * OBJECT_LIMIT,
    .traits = TRAIT_SCENERY,
    .shown = SHOWN_FIELDS(SHOWN(MODE, Object, mode), SHOWN(USE, Object, use),
                          SHOWN(PROMPT, Object, prompt), SHOWN(ATTACHED_TO, Object, piece)),
    .interactable = &interactable,
    .release = release,
    .on_remove = on_remove,
    .is_solid = is_solid,
    .can_reload = keeps_body,
    .spawn = spawn_object,
    .remove = remove_object,
};

static void restore_data(Zone *zone, Object *object, DataEntryList data)
{
    for (size_t index = 0; index < data.count; index++)
        object_set_data(zone, &object->entity, data.items[index], NULL);
}

/* Forgets what was saved for this piece, and gives its data. */
static DataEntryList take_unclaimed(Objects *objects, uint32_t piece)
{
    const SavedObject *saved = map_remove_id(&objects->unclaimed, piece);
    DataEntryList data = saved ? saved->data : (DataEntryList){0};
    objects->data_size -= size_of_data(data);
    return data;
}

static bool restore(Zone *zone, const Map *placed, const void *record)
{
    const SavedObject *saved = record;
    Objects *objects = objects_of(zone);
    if (saved->piece) {
        map_put_id(&objects->unclaimed, saved->piece,
                   record_clone(&SavedObject_type, saved, &objects->unclaimed_arena));
        objects->data_size += size_of_data(saved->data);
        return true;
    }
    Placement place = {saved->placement, saved->position,
                       .object = content_object(zone->content, saved->type)};
    Object *object = place.object ? make(zone, &place, true) : map_get_text(placed, place.key);
    if (object)
        restore_data(zone, object, saved->data);
    else
        objects->data_size += size_of_data(saved->data);
    return object != NULL;
}

/* Makes it if need be. NULL if the zone has no room. */
static Object *object_for(Zone *zone, const Piece *piece)
{
    Objects *objects = objects_of(zone);
    Object *object = map_get_id(&objects->by_piece, piece_id(piece));
    if (object || objects->by_piece.count >= OBJECT_LIMIT)
        return object;
    Placement place = {"", piece->place.position, .yaw = piece->place.yaw,
                       .object = piece->type->object};
    object = make(zone, &place, false);
    if (!object)
        return NULL;
    object->piece = piece_id(piece);
    map_put_id(&objects->by_piece, object->piece, object);
    entity_follow_access(&object->entity, piece);
    restore_data(zone, object, take_unclaimed(objects, object->piece));
    return object;
}

static void on_piece_added(Zone *zone, const ZoneEvent *event)
{
    if (event->piece->type->object)
        object_for(zone, event->piece);
}

static void on_pieces_going(Zone *zone, const ZoneEvent *event)
{
    for (size_t index = 0; index < event->going.pieces.count; index++) {
        const Piece *piece = event->going.pieces.items[index];
        Entity *object = map_get_id(&objects_of(zone)->by_piece, piece_id(piece));
        if (object)
            entity_remove(zone, object);
        else
            take_unclaimed(objects_of(zone), piece_id(piece));
    }
}

static void on_structure_changed(Zone *zone, const ZoneEvent *event)
{
    const PieceArray *pieces = &event->structure->pieces;
    for (size_t index = 0; index < pieces->count; index++) {
        Entity *object = map_get_id(&objects_of(zone)->by_piece, piece_id(pieces->items[index]));
        if (object)
            entity_follow_access(object, pieces->items[index]);
    }
}

/* A command that names the piece means its object. building/usable.c has checked the access. */
static void on_target_wanted(Zone *zone, const ZoneEvent *event)
{
    const Piece *piece = building_piece_by_id(zone_building(zone), *event->wanted.id);
    if (!piece || !piece->type->object || *event->wanted.refusal != ACCEPTED)
        return;
    const Object *object = object_for(zone, piece);
    if (object)
        *event->wanted.id = object->entity.state.id;
    else
        *event->wanted.refusal = REFUSE_ZONE_FULL;
}

/* Drops the data of pieces that went after the last checkpoint. One that is left out may return. */
static void on_loaded(Zone *zone, UNUSED const ZoneEvent *event)
{
    Objects *objects = objects_of(zone);
    if (structures_left_any_out(zone))
        return;
    size_t cursor = 0;
    for (const SavedObject *saved; (saved = map_next(&objects->unclaimed, &cursor));) {
        if (!building_piece_by_id(zone_building(zone), saved->piece))
            take_unclaimed(objects, saved->piece);
    }
    if (objects->unclaimed.count == 0)
        arena_free(&objects->unclaimed_arena);
}

static void *set_out(Zone *zone, const Placement *place)
{
    return make(zone, place, false);
}

static const PlacedKind placed_objects = {offsetof(GameMap, objects), &SavedObject_type, set_out,
                                          restore};

static bool start(Zone *zone, const ZoneOrigin *origin, UNUSED Failure *failure)
{
    SavedObjectList saved = origin->checkpoint.objects;
    placed_start(zone, &placed_objects, &objects_of(zone)->orphans,
                 (RecordList){saved.items, saved.count});
    return true;
}

/* An orphan may have its row again, which only a start looks for. */
static bool can_reload(const Zone *zone, const Content *next)
{
    return objects_of(zone)->orphans.count == 0 &&
           placements_are_kept(zone, next, placed_objects.list);
}

static void reload(Zone *zone, const Content *previous)
{
    placed_reload(zone, &placed_objects, &objects_of(zone)->orphans, previous);
}

static void save(Zone *zone, ZoneCheckpoint *checkpoint)
{
    const Objects *objects = objects_of(zone);
    size_t room =
        entity_count(zone, &object_class) + objects->unclaimed.count + objects->orphans.count;
    SavedObjectList list = {ARENA_ARRAY(&zone->scratch, SavedObject, room), 0};
    uint32_t cursor = 0;
    for (const Object *object; (object = entity_next(zone, &object_class, &cursor));) {
        if (object->is_spawned || object->data.count > 0)
            list.items[list.count++] = (SavedObject){
                .placement = object->placement,
                .data = {object->data.items, object->data.count},
                .type = object->is_spawned ? object->entity.type_key : "",
                .position = object->is_spawned ? object->entity.state.position : (Vec3){0},
                .piece = object->piece,
            };
    }
    size_t position = 0;
    for (const SavedObject *saved; (saved = map_next(&objects->unclaimed, &position));)
        list.items[list.count++] = *saved;
    list.count += orphans_copy(&objects->orphans, list.items + list.count);
    checkpoint->objects = list;
}

static void stop(Zone *zone)
{
    map_free(&objects_of(zone)->by_piece);
    map_free(&objects_of(zone)->unclaimed);
    arena_free(&objects_of(zone)->unclaimed_arena);
    orphans_free(&objects_of(zone)->orphans);
}

const System objects_system = {
    .state_size = sizeof(Objects),
    .start = start,
    .tick = {[PHASE_REPORTS] = tick},
    .can_reload = can_reload,
    .reload = reload,
    .save = save,
    .stop = stop,
    .on = {[ZONE_PIECE_ADDED] = on_piece_added,
           [ZONE_PIECES_GOING] = on_pieces_going,
           [ZONE_STRUCTURE_CHANGED] = on_structure_changed,
           [ZONE_TARGET_WANTED] = on_target_wanted,
           [ZONE_LOADED] = on_loaded},
};
