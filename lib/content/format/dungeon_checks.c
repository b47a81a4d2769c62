#include "content/format/dungeon_checks.h"

#include "content/load/loader.h"
#include "core/text.h"

/* A list whose elements each begin with their key. */
typedef struct {
    const char *noun;
    const void *items;
    size_t count;
    size_t size;
} Parts;

#define PARTS(noun, list) ((Parts){noun, (list).items, (list).count, sizeof *(list).items})

/* What one stage's rules come to. */
typedef struct {
    PartSet leads_to; /* stages: next at first, and then all that can follow */
    PartSet spawns;   /* groups */
    PartSet awaits;   /* groups */
    bool has_exit;
} StageFacts;

typedef struct {
    Loader *loader;
    Dungeon *dungeon;
    StageFacts stages[DUNGEON_PART_LIMIT];
    StageFacts *current;
    Map transition_keys;
} Survey;

/* Gives the part's bit, or 0 if the reference is wrong or is rightly absent. */
static PartSet resolve(Loader *loader, const char *name, bool is_needed, Parts parts,
                       const PartRef *ref)
{
    if (is_needed != (ref->key != NULL))
        return loader_error_at(loader, name, is_needed ? "is required here" : "means nothing here");
    if (!is_needed)
        return 0;
    for (size_t i = 0; i < parts.count; i++) {
        const char *const *key = (const void *)((const char *)parts.items + i * parts.size);
        if (text_equal(*key, ref->key)) {
            ((PartRef *)ref)->index = i;
            return PART_BIT(i);
        }
    }
    return loader_error_at(loader, name, "\"%s\" is no %s of this dungeon", ref->key, parts.noun);
}

static PartSet resolve_tag(const Survey *survey, bool is_needed, const PartRef *tag)
{
    return resolve(survey->loader, "tag", is_needed, PARTS("tag", survey->dungeon->tags), tag);
}

static PartSet resolve_group(const Survey *survey, bool is_needed, const PartRef *group)
{
    Parts groups = PARTS("group", survey->dungeon->groups);
    return resolve(survey->loader, "group", is_needed, groups, group);
}

static void check_source(Survey *survey, const StageRule *rule)
{
    const Dungeon *dungeon = survey->dungeon;
    Parts sources = rule->event == ON_AREA   ? PARTS("area", dungeon->areas)
                    : rule->event == ON_USED ? PARTS("lever", dungeon->levers)
                                             : PARTS("group", dungeon->groups);
    bool has_source = rule->event != ON_ENTERED && rule->event != ON_TIMEOUT;
    PartSet source = resolve(survey->loader, "source", has_source, sources, &rule->source);
    if (!source || rule->event == ON_AREA || rule->event == ON_USED)
        return;
    survey->current->awaits |= source;
    bool is_boss = dungeon->groups.items[rule->source.index].kind == GROUP_BOSS;
    if (rule->event == (is_boss ? ON_WAVE_DONE : ON_BOSS_DONE))
        loader_error_at(survey->loader, "source", "\"%s\" is a %s, and never raises this event",
                        rule->source.key, is_boss ? "boss" : "wave");
}

static void check_action(Survey *survey, const StageRule *rule, const StageAction *action)
{
    Loader *loader = survey->loader;
    survey->current->spawns |= resolve_group(survey, action->kind == DO_SPAWN, &action->group);
    resolve_tag(survey, action->kind == DO_SET_TAG || action->kind == DO_CLEAR_TAG, &action->tag);
    if ((action->kind == DO_REWARD) != (action->item != NULL))
        loader_error_at(loader, "item", action->item ? "means nothing here" : "is required here");
    if (action->event != ON_ENTERED)
        loader_error_at(loader, "event", "must be \"entered\": nothing else can be emitted");
    else if (action->kind == DO_EMIT && rule->event == ON_ENTERED)
        loader_error(loader, "emits the event that its own rule is for");
}

/* True for a plain "always". */
static bool check_transition(Survey *survey, const StageTransition *transition, bool branches)
{
    Loader *loader = survey->loader;
    if (map_get_text(&survey->transition_keys, transition->key))
        loader_error_at(loader, "key", "\"%s\" is used twice in this dungeon", transition->key);
    map_put_text(&survey->transition_keys, transition->key, survey);
    survey->current->has_exit = true;
    survey->current->leads_to |=
        resolve(loader, "to", true, PARTS("stage", survey->dungeon->stages), &transition->to);

    bool always_holds = true;
    for (size_t i = 0; i < transition->conditions.count; i++) {
        const StageCondition *condition = &transition->conditions.items[i];
        size_t outer = loader_enter(loader, "if[%zu]", i);
        PartSet tag = resolve_tag(survey, condition->kind == IF_HAS_TAG, &condition->tag);
        if (branches)
            survey->dungeon->objective_tags &= ~tag;
        survey->current->awaits |=
            resolve_group(survey, condition->kind == IF_GROUP_DONE, &condition->group);
        always_holds &= condition->kind == IF_ALWAYS && !condition->negated;
        loader_leave(loader, outer);
    }
    return always_holds;
}

static void check_rule(Survey *survey, const StageRule *rule)
{
    Loader *loader = survey->loader;
    check_source(survey, rule);
    for (size_t i = 0; i < rule->actions.count; i++) {
        size_t outer = loader_enter(loader, "actions[%zu]", i);
        check_action(survey, rule, &rule->actions.items[i]);
        loader_leave(loader, outer);
    }
    bool branches = false;
    for (size_t i = 0; i < rule->transitions.count; i++)
        branches |= rule->transitions.items[i].branch != NULL;
    bool is_shadowed = false;
    for (size_t i = 0; i < rule->transitions.count; i++) {
        size_t outer = loader_enter(loader, "transitions[%zu]", i);
        if (is_shadowed)
            loader_error(loader, "can never be taken: an earlier one always holds");
        is_shadowed |= check_transition(survey, &rule->transitions.items[i], branches);
        loader_leave(loader, outer);
    }
}

static bool repeats_a_rule(const Stage *stage, size_t index)
{
    const StageRule *rule = &stage->rules.items[index];
    for (const StageRule *earlier = stage->rules.items; earlier < rule; earlier++) {
        if (earlier->event == rule->event &&
            text_equal(text_or_empty(earlier->source.key), text_or_empty(rule->source.key)))
            return true;
    }
    return false;
}

static void check_stage(Survey *survey, Stage *stage)
{
    Loader *loader = survey->loader;
    for (size_t i = 0; i < stage->sealed_keys.count; i++) {
        stage->sealed |=
            resolve(loader, "sealed", true, PARTS("barrier", survey->dungeon->barriers),
                    &(PartRef){.key = stage->sealed_keys.items[i]});
    }
    bool has_timeout_rule = false;
    for (size_t i = 0; i < stage->rules.count; i++) {
        size_t outer = loader_enter(loader, "rules[%zu]", i);
        if (repeats_a_rule(stage, i))
            loader_error(loader, "has the event and source of an earlier rule");
        check_rule(survey, &stage->rules.items[i]);
        has_timeout_rule |= stage->rules.items[i].event == ON_TIMEOUT;
        loader_leave(loader, outer);
    }
    if (has_timeout_rule != (stage->time_limit_s > 0))
        loader_error(loader, "needs both a time_limit_s and a timeout rule, or neither");
    if (stage->outcome != RUN_RUNNING && stage->rules.count > 0)
        loader_error_at(loader, "rules", "must be empty in a stage that ends the run");
    if (stage->outcome == RUN_RUNNING && !survey->current->has_exit)
        loader_error(loader, "has neither an outcome nor a transition");
}

/* Warshall's closure. */
static void follow_transitions(Survey *survey)
{
    size_t count = survey->dungeon->stages.count;
    for (size_t via = 0; via < count; via++) {
        for (size_t from = 0; from < count; from++) {
            if (survey->stages[from].leads_to & PART_BIT(via))
                survey->stages[from].leads_to |= survey->stages[via].leads_to;
        }
    }
}

static void check_order(const Survey *survey, size_t index)
{
    const Dungeon *dungeon = survey->dungeon;
    const StageFacts *facts = &survey->stages[index];
    if (facts->leads_to & PART_BIT(index))
        loader_error(survey->loader, "is part of a cycle");
    PartSet unspawned = facts->awaits & ~facts->spawns;
    for (size_t earlier = 0; earlier < dungeon->stages.count; earlier++) {
        if (survey->stages[earlier].leads_to & PART_BIT(index))
            unspawned &= ~survey->stages[earlier].spawns;
    }
    for (size_t group = 0; group < dungeon->groups.count; group++) {
        if (unspawned & PART_BIT(group))
            loader_error(survey->loader, "awaits \"%s\", which no stage up to it spawns",
                         dungeon->groups.items[group].key);
    }
}

void dungeon_check(Loader *loader, void *object)
{
    Dungeon *dungeon = object;
    Stage *stages = (Stage *)dungeon->stages.items;
    Survey survey = {.loader = loader, .dungeon = dungeon};
    dungeon->objective_tags = ~(PartSet)0;
    PartSet start =
        resolve(loader, "start", true, PARTS("stage", dungeon->stages), &dungeon->start);
    for (size_t i = 0; i < dungeon->stages.count; i++) {
        size_t outer = loader_enter(loader, "stages[%zu]", i);
        survey.current = &survey.stages[i];
        check_stage(&survey, &stages[i]);
        loader_leave(loader, outer);
    }
    follow_transitions(&survey);
    PartSet reachable = start | survey.stages[dungeon->start.index].leads_to;
    for (size_t i = 0; i < dungeon->stages.count; i++) {
        size_t outer = loader_enter(loader, "stages[%zu]", i);
        check_order(&survey, i);
        stages[i].is_reachable = reachable & PART_BIT(i);
        loader_leave(loader, outer);
    }
    const Grade *last = &dungeon->grades.items[dungeon->grades.count - 1];
    if (last->time_cap_s > 0 || last->objectives > 0)
        loader_error_at(loader, "grades", "must end with one that every clear earns");
    map_free(&survey.transition_keys);
}
