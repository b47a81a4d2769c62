#include "rules/run.h"

static const double TOLERANCE = 1e-6;

static void post(Run *run, StageEventKind kind, size_t source)
{
    if (run->status != RUN_RUNNING)
        return;
    if (run->queued < RUN_DRAIN_LIMIT)
        run->queue[run->queued] = (StageEvent){kind, source};
    run->queued++;
}

static void end(Run *run, RunStatus status, RunFailure failure)
{
    run->status = status;
    run->failure = status == RUN_FAILED ? failure : RUN_NO_FAILURE;
    run->queued = 0;
    run->sealed = 0;
    run->stage_ends = 0;
    run->version++;
}

void run_fail(Run *run, RunFailure failure)
{
    if (run->status == RUN_RUNNING)
        end(run, RUN_FAILED, failure);
}

static void enter(Run *run, size_t index, StageEventKind cause, Tick now)
{
    const Stage *stage = &run->dungeon->stages.items[index];
    run->is_in_first_stage = !run->stage;
    run->stage = stage;
    run->sealed = stage->sealed;
    run->stage_ends = stage->time_limit_s > 0 ? now + ticks_from_seconds(stage->time_limit_s) : 0;
    run->areas_seen = 0;
    run->version++;
    if (stage->outcome == RUN_RUNNING)
        post(run, ON_ENTERED, 0);
    else
        end(run, stage->outcome, cause == ON_TIMEOUT ? RUN_TIMEOUT : RUN_FAILURE_STAGE);
}

void run_start(Run *run, const Dungeon *dungeon, RunHost host, Tick now, double age_s)
{
    *run = (Run){
        .dungeon = dungeon,
        .host = host,
        .ends = now + ticks_from_seconds(dungeon->time_limit_s - age_s),
    };
    enter(run, dungeon->start.index, ON_ENTERED, now);
}

void run_note_area(Run *run, size_t area)
{
    if (!(run->areas_seen & PART_BIT(area)))
        post(run, ON_AREA, area);
}

void run_note_lever(Run *run, size_t lever)
{
    post(run, ON_USED, lever);
}

/* DUN-6: a group is done when all of it is dead or captured. */
void run_note_monster_gone(Run *run, size_t group, bool captured)
{
    if (run->status != RUN_RUNNING)
        return;
    if (captured)
        post(run, ON_CAPTURED, group);
    else
        run->kills++;
    bool is_boss = run->dungeon->groups.items[group].kind == GROUP_BOSS;
    if (--run->monsters_left[group] == 0)
        post(run, is_boss ? ON_BOSS_DONE : ON_WAVE_DONE, group);
}

static size_t stage_index(const Run *run)
{
    return (size_t)(run->stage - run->dungeon->stages.items);
}

/* The rule's place in the stage, or the count of its rules if none is left for the event. */
static size_t find_rule(const Run *run, StageEvent event)
{
    size_t index = 0;
    for (; index < run->stage->rules.count; index++) {
        const StageRule *rule = &run->stage->rules.items[index];
        if (rule->event == event.kind && rule->source.index == event.source &&
            !(run->spent_rules[stage_index(run)] & PART_BIT(index)))
            break;
    }
    return index;
}

bool run_awaits(const Run *run, StageEvent event)
{
    return run->status == RUN_RUNNING && find_rule(run, event) < run->stage->rules.count;
}

static bool spawn(Run *run, size_t group)
{
    if (run->spawned & PART_BIT(group))
        return false;
    run->spawned |= PART_BIT(group);
    run->monsters_left[group] = run->dungeon->groups.items[group].count;
    return run->host.spawn(run->host.context, group);
}

static bool act(Run *run, const StageAction *action)
{
    switch (action->kind) {
    case DO_SPAWN:
        return spawn(run, action->group.index);
    case DO_REWARD:
        return run->host.reward(run->host.context, action->item, action->count);
    case DO_SET_TAG:
        run->tags |= PART_BIT(action->tag.index);
        run->version++;
        break;
    case DO_CLEAR_TAG:
        run->tags &= ~PART_BIT(action->tag.index);
        run->version++;
        break;
    case DO_EMIT:
        post(run, ON_ENTERED, 0);
        break;
    }
    return true;
}

static bool is_met(const Run *run, const StageCondition *condition)
{
    size_t group = condition->group.index;
    if (condition->kind == IF_GROUP_DONE)
        return (run->spawned & PART_BIT(group)) && run->monsters_left[group] == 0;
    return condition->kind == IF_ALWAYS || (run->tags & PART_BIT(condition->tag.index));
}

static bool may_take(const Run *run, const StageTransition *transition)
{
    for (size_t index = 0; index < transition->conditions.count; index++) {
        const StageCondition *condition = &transition->conditions.items[index];
        if (is_met(run, condition) == condition->negated)
            return false;
    }
    return true;
}

/* DUN-4: the rule's actions run, and then the first transition that holds is taken. */
static void follow(Run *run, const StageRule *rule, Tick now)
{
    for (size_t index = 0; index < rule->actions.count; index++) {
        if (!act(run, &rule->actions.items[index])) {
            run_fail(run, RUN_ERROR);
            return;
        }
    }
    for (size_t index = 0; index < rule->transitions.count; index++) {
        const StageTransition *transition = &rule->transitions.items[index];
        if (!may_take(run, transition))
            continue;
        if (transition->branch)
            run->branch = transition->branch;
        enter(run, transition->to.index, rule->event, now);
        return;
    }
}

static void handle(Run *run, StageEvent event, Tick now)
{
    if (event.kind == ON_AREA) {
        if (run->areas_seen & PART_BIT(event.source))
            return;
        run->areas_seen |= PART_BIT(event.source);
    }
    size_t index = find_rule(run, event);
    if (index == run->stage->rules.count)
        return;
    const StageRule *rule = &run->stage->rules.items[index];
    if (rule->once)
        run->spent_rules[stage_index(run)] |= PART_BIT(index);
    follow(run, rule, now);
}

static void drain(Run *run, Tick now)
{
    for (size_t next = 0; next < run->queued; next++) {
        if (next == RUN_DRAIN_LIMIT)
            run_fail(run, RUN_ERROR);
        else
            handle(run, run->queue[next], now);
    }
    run->queued = 0;
}

void run_advance(Run *run, Tick now)
{
    drain(run, now);
    if (run->stage_ends != 0 && now >= run->stage_ends) {
        run->stage_ends = 0;
        run->version++;
        post(run, ON_TIMEOUT, 0);
        drain(run, now);
    }
    if (now >= run->ends)
        run_fail(run, RUN_TIMEOUT);
}

int run_objectives(const Run *run)
{
    return __builtin_popcount(run->tags & run->dungeon->objective_tags);
}

const Grade *run_grade(const Run *run, double time_s)
{
    const Grade *grade = run->dungeon->grades.items;
    while ((grade->time_cap_s > 0 && time_s > grade->time_cap_s + TOLERANCE) ||
           run_objectives(run) < grade->objectives)
        grade++;
    return grade;
}

/* A clock that has been set back must not make a cooldown where there is none. */
bool run_may_reward(const Dungeon *dungeon, LastReward last, uint64_t run, int64_t now_ms)
{
    double since_s =
        now_ms > last.at_ms ? (double)(now_ms - last.at_ms) / (double)MS_PER_SECOND : 0;
    return last.run == run || since_s >= dungeon->reward_cooldown_s;
}
