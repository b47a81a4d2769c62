#include "content/format/notation.h"
#include "core/memory.h"
#include "core/text.h"
#include "messages/quests.h"

#include <stdlib.h>

enum {
    PREREQUISITE_LIMIT = 16,
    STEP_LIMIT = 64,
    STEP_TEXT_LIMIT = 1024,
    REWARD_ITEM_LIMIT = 64,
};

static const char *const ObjectiveKind_names[] = {
    "kill",    "capture",       "craft",  "possess", "talk", "reach",
    "deliver", "clear_dungeon", "script", "build",   NULL,
};

static const ShapeField objective_fields[] = {
    FIELD(Objective, kind, "What counts (QST-3).", CHOICE(ObjectiveKind_names)),
    FIELD(Objective, species, "To kill or capture. Left out: any.", REFERENCE(Species), OPTIONAL),
    FIELD(Objective, item, "To craft, possess or deliver.", REFERENCE(Item), OPTIONAL),
    FIELD(Objective, giver, "To talk or deliver to.", REFERENCE(Giver), OPTIONAL),
    FIELD(Objective, site, "To deliver to (QST-7).", REFERENCE(BuildSite), OPTIONAL),
    FIELD(Objective, region, "To reach.", REFERENCE(Region), OPTIONAL),
    FIELD(Objective, dungeon, "To clear. Left out: any.", REFERENCE(Dungeon), OPTIONAL),
    FIELD(Objective, piece, "To have built, and standing. Left out: any.", REFERENCE(PieceType),
          OPTIONAL),
    FIELD(Objective, signal, "What a script sends to advance it (SCRIPT-7).", KEY, OPTIONAL),
    FIELD(Objective, count, "How many.", INTEGER(1, ITEM_COUNT_LIMIT), DEFAULT(1)),
};

typedef enum { TARGET_UNUSED, TARGET_OPTIONAL, TARGET_REQUIRED } TargetUse;

static const struct {
    TargetUse species;
    TargetUse item;
    TargetUse giver;
    TargetUse site;
    TargetUse region;
    TargetUse dungeon;
    TargetUse piece;
    TargetUse signal;
    bool is_met_once;
} target_uses[OBJECTIVE_KIND_COUNT] = {
    [OBJECTIVE_KILL] = {.species = TARGET_OPTIONAL},
    [OBJECTIVE_CAPTURE] = {.species = TARGET_OPTIONAL},
    [OBJECTIVE_CRAFT] = {.item = TARGET_REQUIRED},
    [OBJECTIVE_POSSESS] = {.item = TARGET_REQUIRED},
    [OBJECTIVE_TALK] = {.giver = TARGET_REQUIRED, .is_met_once = true},
    [OBJECTIVE_REACH] = {.region = TARGET_REQUIRED, .is_met_once = true},
    [OBJECTIVE_CLEAR_DUNGEON] = {.dungeon = TARGET_OPTIONAL},
    [OBJECTIVE_SCRIPT] = {.signal = TARGET_REQUIRED},
    [OBJECTIVE_BUILD] = {.piece = TARGET_OPTIONAL},
    [OBJECTIVE_DELIVER] = {.item = TARGET_REQUIRED,
                           .giver = TARGET_OPTIONAL,
                           .site = TARGET_OPTIONAL},
};

static void target_check(Loader *loader, const char *name, TargetUse use, const void *target)
{
    if (use == TARGET_REQUIRED && !target)
        loader_error_at(loader, name, "is required for this kind of objective");
    if (use == TARGET_UNUSED && target)
        loader_error_at(loader, name, "means nothing to this kind of objective");
}

static void objective_check(Loader *loader, void *object)
{
    const Objective *objective = object;
    target_check(loader, "species", target_uses[objective->kind].species, objective->species);
    target_check(loader, "item", target_uses[objective->kind].item, objective->item);
    target_check(loader, "giver", target_uses[objective->kind].giver, objective->giver);
    target_check(loader, "site", target_uses[objective->kind].site, objective->site);
    target_check(loader, "region", target_uses[objective->kind].region, objective->region);
    target_check(loader, "dungeon", target_uses[objective->kind].dungeon, objective->dungeon);
    target_check(loader, "piece", target_uses[objective->kind].piece, objective->piece);
    target_check(loader, "signal", target_uses[objective->kind].signal,
                 text_is_empty(objective->signal) ? NULL : objective->signal);
    if (objective->kind == OBJECTIVE_DELIVER && !objective->giver == !objective->site)
        loader_error(loader, "must name either a giver or a site to deliver to");
    if (target_uses[objective->kind].is_met_once && objective->count != 1)
        loader_error_at(loader, "count", "must be 1: one visit meets a %s objective",
                        ObjectiveKind_names[objective->kind]);
    if (objective->kind == OBJECTIVE_POSSESS && objective->item)
        ((Item *)objective->item)->counted_by_quests = true;
}

static const Shape objective_shape = {SHAPE(Objective, objective_fields), .check = objective_check};

static const ShapeField step_fields[] = {
    FIELD(QuestStep, key, "Names the step in saved progress. Never change one.", KEY),
    FIELD(QuestStep, text, "What players read.", WORDS(0, STEP_TEXT_LIMIT), OPTIONAL),
    FIELD(QuestStep, objectives, "They run together (QST-2).", OBJECT(objective_shape),
          LIST_OF_SOME(OBJECTIVE_LIMIT)),
};

static const Shape step_shape = {SHAPE(QuestStep, step_fields)};

static const ShapeField reward_fields[] = {
    FIELD(QuestReward, items, "Added to the bag, or owed (INV-2).", OBJECT(item_amount_shape),
          LIST_OF_ANY(REWARD_ITEM_LIMIT), UNIQUE_BY(item)),
    FIELD(QuestReward, xp, "For the player.", XP, OPTIONAL),
};

const Shape quest_reward_shape = {SHAPE(QuestReward, reward_fields)};

#define LINE WORDS(0, LINE_LIMIT), OPTIONAL

static const ShapeField dialogue_fields[] = {
    FIELD(QuestDialogue, offer, "What the giver says while it is on offer.", LINE),
    FIELD(QuestDialogue, reminder, "What the giver says while it is active.", LINE),
    FIELD(QuestDialogue, turn_in, "What the receiver says once it is ready.", LINE),
};

static const Shape dialogue_shape = {SHAPE(QuestDialogue, dialogue_fields)};

static const ShapeField quest_fields[] = {
    FIELD(Quest, prerequisites, "To complete first (QST-1).", REFERENCE(Quest),
          LIST_OF_ANY(PREREQUISITE_LIMIT)),
    FIELD(Quest, giver, "Left out, it is accepted anywhere.", REFERENCE(Giver), OPTIONAL),
    FIELD(Quest, receiver, "Left out, its last step completes it.", REFERENCE(Giver), OPTIONAL),
    FIELD(Quest, steps, "In order.", OBJECT(step_shape), LIST_OF_SOME(STEP_LIMIT), UNIQUE_BY(key)),
    FIELD(Quest, reward, "Paid once (QST-5).", OBJECT(quest_reward_shape), OPTIONAL),
    FIELD(Quest, dialogue, "For its giver and receiver (QST-8).", OBJECT(dialogue_shape),
          DEFAULT({})),
};

const Shape quest_shape = {ROW_SHAPE(Quest, quest_fields)};

typedef enum { UNSEEN, ON_PATH, EXPLORED } Visit;

/* VAL-1: depth first, so each cycle is reported once, at the quest that closes it. */
static void find_cycles(Loader *loader, const Quest *quest, Visit *visits)
{
    visits[quest->index] = ON_PATH;
    for (size_t i = 0; i < quest->prerequisites.count; i++) {
        const Quest *needed = quest->prerequisites.items[i];
        if (needed && visits[needed->index] == UNSEEN) {
            find_cycles(loader, needed, visits);
        } else if (needed && visits[needed->index] == ON_PATH) {
            loader_enter_row(loader, TABLE_OF_Quest, &quest->row);
            loader_error_at(loader, "prerequisites",
                            "form a cycle: \"%s\" cannot be completed before this quest",
                            needed->key);
        }
    }
    visits[quest->index] = EXPLORED;
}

static void objectives_check_capturable(Loader *loader, const QuestStep *step, size_t step_index)
{
    for (size_t i = 0; i < step->objectives.count; i++) {
        const Objective *objective = &step->objectives.items[i];
        if (objective->kind != OBJECTIVE_CAPTURE || !objective->species ||
            objective->species->capture.threshold > 0)
            continue;
        size_t outer = loader_enter(loader, "steps[%zu].objectives[%zu]", step_index, i);
        loader_error_at(loader, "species", "\"%s\" cannot be captured", objective->species->key);
        loader_leave(loader, outer);
    }
}

void quests_finish(Loader *loader, Content *content)
{
    Visit *visits = NEW_ARRAY(Visit, content->quests.count + 1);
    for (size_t i = 0; i < content->quests.count; i++) {
        const Quest *quest = &content->quests.items[i];
        if (visits[i] == UNSEEN)
            find_cycles(loader, quest, visits);
        loader_enter_row(loader, TABLE_OF_Quest, &quest->row);
        for (size_t step = 0; step < quest->steps.count; step++)
            objectives_check_capturable(loader, &quest->steps.items[step], step);
    }
    free(visits);
}
