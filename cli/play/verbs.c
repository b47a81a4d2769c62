#include "cli/play/verbs.h"

#include "content/load/suggestion.h"
#include "core/text.h"
#include "messages/commands.h"
#include "messages/player_routes.h"

static const Verb verbs[] = {
    {"look", .step = step_look},
    {"statistics", .step = step_statistics},
    {"mesh", step_mesh, .needs = {"target"}},
    {"wait", step_wait, .needs = {"seconds"}},
    {"walk", step_walk, .takes = {"to", "target", "within", "sprint"}},
    {"jump", .step = step_jump},
    {"roll", step_roll, .takes = {"to"}},
    {"glide", step_glide, .takes = {"to", "seconds"}},
    {"lock_on", step_lock_on, .takes = {"to", "target"}},
    {"aim_throw", step_aim_throw, .takes = {"to", "target"}},
    {"end_aim", .step = step_end_aim},
    {"gather", step_gather, .takes = {"within"}},

    {"attack", step_attack, .needs = {"target"}, .takes = {"times"}, .settle = settle_attack},
    {"use_skill", step_use_skill, .needs = {"name"}, .takes = {"target"},
     .settle = settle_when_able},
    {"hunt", step_hunt, .needs = {"target"}, .takes = {"hp"}, .settle = settle_strike},
    {"fight", step_fight, .needs = {"target"}, .settle = settle_strike,
     .while_waiting = dodge_marks},
    {"subdue", step_subdue, .needs = {"target"}, .settle = settle_capture,
     .while_waiting = dodge_marks},
    {"harvest", step_harvest, .needs = {"target", "item", "count"}, .settle = settle_strike},
    {"throw_sphere", step_throw_sphere, .needs = {"target"}, .settle = settle_throw_sphere,
     .while_waiting = keep_aiming_throw},
    {"capture", step_capture, .needs = {"target"}, .takes = {"hp"}, .settle = settle_capture,
     .while_waiting = keep_aiming_throw},

    {"prompt", step_prompt, .needs = {"target"}},
    {"take", step_take, .takes = {"target"}, .settle = settle_when_free},
    {"put_down", step_put_down, .settle = settle_when_free},
    {"throw", step_throw, .needs = {"at"}, .settle = settle_when_free},

    {"interact", step_interact, .needs = {"target"}, .takes = {"seconds", "starter"},
     .settle = settle_when_able, .while_waiting = release_in_time},
    {"cancel_job", step_cancel_job, .takes = {"station", "target", "seconds"},
     .settle = settle_when_able, .while_waiting = release_in_time},
    {"travel", step_travel, .needs = {"target"}, .settle = settle_travel},
    {"craft", step_craft, .needs = {"station", "recipe"}, .takes = {"units"},
     .settle = settle_when_able},
    {"fetch", step_fetch, .settle = settle_with_reply, .has_own_fields = true},
    {"play", step_play, .takes = {"player_id"}, .settle = settle_travel},

    {"build", step_build, .settle = settle_build, .has_own_fields = true},
    {"preview", step_preview, .has_own_fields = true},
    {"demolish", step_send_with_target, .settle = settle_when_able, .has_own_fields = true},
    {"repair", step_send_with_target, .settle = settle_when_able, .has_own_fields = true},
    {"set_access", step_send_with_target, .settle = settle_when_able, .has_own_fields = true},
    {"breed", step_send_with_target, .settle = settle_when_able, .has_own_fields = true},
    {"trade", step_send_with_target, .settle = settle_when_able, .has_own_fields = true},

    {"abandon_quest", step_send, .settle = settle_when_able, .has_own_fields = true},
    {"track_quest", step_send, .settle = settle_when_able, .has_own_fields = true},
    {"summon", step_send, .settle = settle_when_able, .has_own_fields = true},
};

/* A command with no row above is sent as it is. One that a passing state can refuse waits for it.
 */
static const Verb *verb_for_command(const CommandType *type)
{
    static const Verb send = {.step = step_send, .has_own_fields = true};
    static const Verb send_when_able = {
        .step = step_send, .settle = settle_when_able, .has_own_fields = true};
    if (!type)
        return NULL;
    return type->needs && type->needs != MAY_RESPAWN ? &send_when_able : &send;
}

/* So is a REST change, which reports its reply. */
static const Verb *verb_for_route(const char *name)
{
    static const Verb send = {
        .step = step_send, .settle = settle_with_reply, .has_own_fields = true};
    return player_route_named("POST", name) ? &send : NULL;
}

const Verb *verb_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (text_equal(verbs[i].name, name))
            return &verbs[i];
    }
    const Verb *verb = verb_for_route(name);
    return verb ? verb : verb_for_command(command_type(command_named(name)));
}

const char *verb_suggestion(const char *name, Arena *arena)
{
    static const Route *const tables[] = {PLAYER_ROUTE_TABLES};
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        suggestion_consider(&suggestion, verbs[i].name);
    for (uint32_t kind = 1; kind < COMMAND_KIND_END; kind++) {
        if (command_type(kind))
            suggestion_consider(&suggestion, command_type(kind)->name);
    }
    for (RouteCursor at = {.table = tables}; route_next(&at);) {
        if (at.route->sdk_name && verb_for_route(at.route->sdk_name))
            suggestion_consider(&suggestion, at.route->sdk_name);
    }
    return suggestion_text(&suggestion, arena);
}
