#include "cli/play/targets.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

static const double APPEAR_WAIT_S = 2;

static bool is_passed_over(const Task *task, uint32_t id)
{
    for (size_t i = 0; i < PASSED_OVER_LIMIT; i++) {
        if (task->passed_over[i] == id)
            return true;
    }
    return false;
}

static bool is_spared(const Actor *actor, const paddock_entity *entity)
{
    paddock_map map = {.size = sizeof map};
    bool can_be_used_up = entity->max_hp > 0 || entity->count > 0;
    return can_be_used_up && paddock_get_map(actor->client, &map) &&
           vec3_horizontal_distance(vec3_of(map.spawn), vec3_of(entity->position)) <
               actor->spared_radius;
}

/* ITEM-1: fresh loot is its earner's. */
static bool is_anothers_loot(const Actor *actor, const paddock_entity *entity)
{
    return text_equal(entity->kind, "item") && entity->player_id != 0 &&
           entity->player_id != actor_self(actor).player_id;
}

static bool is_candidate(const Actor *actor, const paddock_entity *entity, const char *name)
{
    return (text_equal(entity->type, name) || text_equal(entity->kind, name)) && !entity->dead &&
           !entity->hidden && !entity->owner && entity->id != actor->character.entity &&
           !is_passed_over(&actor->task, entity->id) && !is_spared(actor, entity) &&
           !is_anothers_loot(actor, entity);
}

typedef struct {
    const Actor *actor;
    const char *name;
    Vec3 centre;
    float radius;
    float least;
    paddock_entity *nearest;
} Search;

static void consider(Search *search, const paddock_entity *entity)
{
    Vec3 position = vec3_of(entity->latest_position);
    float distance = vec3_distance(actor_position(search->actor), position);
    if (distance < search->least &&
        vec3_horizontal_distance(search->centre, position) <= search->radius &&
        is_candidate(search->actor, entity, search->name)) {
        search->least = distance;
        *search->nearest = *entity;
    }
}

/* There may be many thousands, so they are searched only for a name that is theirs. */
static bool names_pieces(const Actor *actor, const char *name)
{
    char path[2 * KEY_LIMIT];
    snprintf(path, sizeof path, "pieces/%s/key", name);
    return text_equal(name, "piece") || *paddock_content_text(actor->client, path);
}

bool target_nearest(const Actor *actor, const char *name, Vec3 centre, float radius,
                    paddock_entity *nearest)
{
    Search search = {actor, name, centre, radius, INFINITY, nearest};
    paddock_entity entity = {.size = sizeof entity};
    bool is_piece = names_pieces(actor, name);
    for (size_t cursor = 0; paddock_next_entity(actor->client, &cursor, &entity);) {
        if (!is_piece || !entity.attached_to) /* a piece's object may have the same key */
            consider(&search, &entity);
    }
    paddock_piece piece = {.size = sizeof piece};
    for (size_t cursor = 0; is_piece && paddock_next_piece(actor->client, &cursor, &piece);) {
        if (paddock_find_entity(actor->client, piece.id, &entity))
            consider(&search, &entity);
    }
    return search.least < INFINITY;
}

/* 0 if nothing answers to the name. */
static uint32_t resolve(const Actor *actor, const char *name)
{
    uint64_t id = 0;
    if (text_to_id(name, &id))
        return id <= UINT32_MAX ? (uint32_t)id : 0;
    if (text_equal(name, "last"))
        return actor->last_target;
    paddock_entity nearest = {0};
    if (!text_is_empty(name))
        target_nearest(actor, name, actor_position(actor), INFINITY, &nearest);
    return nearest.id;
}

bool target_find(Actor *actor, paddock_entity *target)
{
    Task *task = &actor->task;
    uint32_t id = task->target ? task->target : resolve(actor, order_target(&task->order));
    target->size = sizeof *target;
    if (!is_passed_over(task, id) && paddock_find_entity(actor->client, id, target)) {
        task->target = id;
        actor->last_target = id;
        return true;
    }
    if (actor->clock - task->since > APPEAR_WAIT_S)
        actor_refuse(actor, REFUSE_NO_SUCH_TARGET);
    return false;
}

bool target_is_gone(const Actor *actor)
{
    paddock_entity target = {.size = sizeof target};
    return actor->task.target &&
           (!paddock_find_entity(actor->client, actor->task.target, &target) || target.dead ||
            target.hidden);
}

void target_pass_over(Actor *actor)
{
    Task *task = &actor->task;
    task->passed_over[task->passed_over_count++ % PASSED_OVER_LIMIT] = task->target;
    task->target = 0;
    task->since = actor->clock;
    task->steering = (Steering){0};
}

void target_reconsider(Actor *actor)
{
    Task *task = &actor->task;
    if (task->target || task->passed_over_count == 0 || resolve(actor, order_target(&task->order)))
        return;
    memset(task->passed_over, 0, sizeof task->passed_over);
    task->since = actor->clock;
}
