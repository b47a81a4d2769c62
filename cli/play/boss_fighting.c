/* Fights with a boss: out of its marks first, and at it otherwise. */

#include "cli/play/targets.h"
#include "cli/play/verbs.h"
#include "core/text.h"

enum { MARKS_MINDED = 32, BEARING_COUNT = 16, FURTHEST_DODGE_M = 12 };

static const float MARGIN_M = 0.7F; /* for lag, and for a mark that turns with its boss */
static const float THROW_FROM_M = 6;

typedef struct {
    uint32_t ids[MARKS_MINDED];
    size_t count;
} Marks;

static Marks find_marks(const Actor *actor, uint32_t boss)
{
    Marks marks = {0};
    paddock_entity entity = {.size = sizeof entity};
    paddock_mark mark = {.size = sizeof mark};
    for (size_t cursor = 0;
         marks.count < MARKS_MINDED && paddock_next_entity(actor->client, &cursor, &entity);) {
        if (paddock_get_mark(actor->client, entity.id, &mark) && mark.caster == boss)
            marks.ids[marks.count++] = entity.id;
    }
    return marks;
}

static paddock_vec3 point_of(Vec3 vector)
{
    return (paddock_vec3){vector.x, vector.y, vector.z};
}

static bool is_safe(const Actor *actor, const Marks *marks, Vec3 place)
{
    static const Vec3 offsets[] = {{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t mark = 0; mark < marks->count; mark++) {
        for (size_t offset = 0; offset < COUNT_OF(offsets); offset++) {
            Vec3 feet = vec3_advance(place, offsets[offset], MARGIN_M);
            if (paddock_mark_covers(actor->client, marks->ids[mark], point_of(feet)))
                return false;
        }
    }
    return true;
}

/* Runs for the nearest safe place that it can see. */
static void step_out(Actor *actor, const Marks *marks)
{
    Vec3 eyes = vec3_add(actor_position(actor), (Vec3){0, actor_self(actor).height, 0});
    for (int distance = 1; distance <= FURTHEST_DODGE_M; distance++) {
        for (int bearing = 0; bearing < BEARING_COUNT; bearing++) {
            Vec3 way = vec3_from_angles(FULL_TURN * (float)bearing / BEARING_COUNT, 0);
            Vec3 ahead = vec3_advance(eyes, way, (float)distance);
            if (is_safe(actor, marks, vec3_advance(actor_position(actor), way, (float)distance)) &&
                paddock_line_is_clear(actor->client, point_of(eyes), point_of(ahead))) {
                actor->input.move_x = way.x;
                actor->input.move_z = way.z;
                return;
            }
        }
    }
}

/* True while the boss has marks on the ground. */
static bool minds_marks(Actor *actor)
{
    Marks marks = find_marks(actor, actor->task.target);
    if (marks.count > 0)
        actor->task.steering = (Steering){0};
    if (!is_safe(actor, &marks, actor_position(actor)))
        step_out(actor, &marks);
    return marks.count > 0;
}

void dodge_marks(Actor *actor)
{
    minds_marks(actor);
}

void step_fight(Actor *actor)
{
    paddock_entity target = {.size = sizeof target};
    if (paddock_find_entity(actor->client, actor->task.target, &target) && target.dead)
        actor_finish(actor, NULL, NULL);
    else if (fight_may_go_on(actor) && target_find(actor, &target) && !minds_marks(actor))
        fight_close_and_strike(actor, &target);
}

/* It strikes only a boss that is Fighting, since no other hit can start a rest (BOSS-6). */
void step_subdue(Actor *actor)
{
    paddock_entity target;
    paddock_boss boss = {.size = sizeof boss};
    actor_report(actor, "caught", json_false());
    if (!fight_may_go_on(actor) || !target_find(actor, &target) || minds_marks(actor))
        return;
    if (target.dead || !paddock_get_boss(actor->client, target.id, &boss)) {
        actor_refuse(actor, REFUSE_NO_SUCH_TARGET);
    } else if (text_equal(boss.stage, "fighting")) {
        fight_close_and_strike(actor, &target);
    } else if (actor_steer(actor, vec3_of(target.position), THROW_FROM_M) == PROGRESS_ARRIVED &&
               text_equal(boss.stage, "resting") && !target.hidden &&
               paddock_aim_sphere(actor->client, target.id, &actor->input.aim)) {
        actor->task.request = paddock_throw_sphere(actor->client, actor->input.aim);
    }
}
