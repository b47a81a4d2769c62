/* SCRIPT-1, SCRIPT-3: a zone's Lua state, from its start to a reload, and the commands that it
 * runs. */
#include "core/log.h"
#include "messages/transact.h"
#include "sim-node/zone/core/system.h"
#include "sim-node/zone/scripting/scripting.h"

#include <stdlib.h>

DECLARE_SYSTEM(scripts);

enum { RESTART_PAUSE_TICKS = 10 * TICKS_PER_SECOND };

typedef struct {
    Script *current;
    bool has_started;
    Tick next_restart;       /* for want of memory, which a `start` handler may use up at once */
    ARRAY(Script *) retired; /* each until it has finished what it began */
} Scripts;

static const lua_CFunction functions[] = {
#define ROW(owner, name, ...) bind_##owner##_##name,
    SCRIPT_ZONE_FUNCTIONS(ROW)
#undef ROW
};

static Scripts *scripts_of(const Zone *zone)
{
    return SYSTEM_STATE(zone, scripts);
}

Script *zone_script(const Zone *zone)
{
    return scripts_of(zone)->current;
}

bool scripts_are_idle(const Zone *zone)
{
    const Scripts *scripts = scripts_of(zone);
    return scripts->retired.count == 0 && (!scripts->current || script_is_idle(scripts->current));
}

/* SCRIPT-5: what has been paid for is never reported as refused. */
static void settle(void *zone, void *call_state, ScriptOutcome outcome)
{
    const CallState *call = call_state;
    const char *code = outcome.has_failed ? refusal_code(REFUSE_SCRIPT_ERROR) : outcome.code;
    ticket_settle_with(zone, call->ticket,
                       (Done){.code = call->has_committed ? "" : text_or_empty(code)});
}

/* The pack has been checked, so this is not expected. */
static void log_load_error(const char *line, void *zone)
{
    LOG(LOG_ERROR, "a script did not load", LOG_TEXT("zone", ((Zone *)zone)->name),
        LOG_TEXT("error", line));
}

static void start_afresh(Zone *zone)
{
    Scripts *scripts = scripts_of(zone);
    if (scripts->current) {
        script_retire(scripts->current);
        *ARRAY_PUSH(&scripts->retired) = scripts->current;
    }
    ScriptHost host = {
        .context = zone,
        .name = zone->name,
        .content = &zone->content,
        .tick = &zone->tick,
        .unix_ms = &zone->unix_ms,
        .rng = &zone->rng,
        .functions = functions,
        .push_field = push_field,
        .id_of_handle = id_of_handle,
        .push_entity = push_entity_by_id,
        .call_state_size = sizeof(CallState),
        .on_call_ended = settle,
    };
    scripts->current =
        zone->content->scripts.count > 0 ? script_create(&host, log_load_error, zone) : NULL;
    scripts->has_started = false;
    objects_review(zone);
}

static void finish_retired(Scripts *scripts)
{
    size_t kept = 0;
    for (size_t index = 0; index < scripts->retired.count; index++) {
        Script *script = scripts->retired.items[index];
        script_run_due(script);
        if (script_is_idle(script))
            script_destroy(script);
        else
            scripts->retired.items[kept++] = script;
    }
    scripts->retired.count = kept;
}

/* No command may meet a state whose `start` handlers have not run. */
static void run_start(Zone *zone)
{
    Scripts *scripts = scripts_of(zone);
    if (scripts->current && !scripts->has_started)
        script_run_due(scripts->current);
    scripts->has_started = true;
}

static void tick(Zone *zone)
{
    Scripts *scripts = scripts_of(zone);
    Script *script = scripts->current;
    if (script && script_is_out_of_memory(script) && !zone->closing &&
        zone->tick >= scripts->next_restart) {
        scripts->next_restart = zone->tick + RESTART_PAUSE_TICKS;
        start_afresh(zone);
        if (scripts->current)
            script_inherit_errors(scripts->current, script);
    }
    finish_retired(scripts);
    if (scripts->current)
        script_run_due(scripts->current);
}

/* A recall never runs the script: it asks only after the command's first transaction. */
Refusal script_command(Zone *zone, const ZoneCommand *command)
{
    Player *player = command->player;
    if (command->recall)
        return command_forward(
            zone, command,
            (ZoneCall){&inventory_transact_method, player->id, .body = &(Transact){.xp = 0}});
    Script *script = zone_script(zone);
    if (!script)
        return REFUSE_UNKNOWN_COMMAND;
    push_entity(script_stack(script), &player->actor.entity);
    Failure why = {""};
    Refusal refusal = script_run_command(script, command->body,
                                         &(CallState){command->ticket, .lends_op = true}, &why);
    if (refusal != ACCEPTED)
        ticket_settle_with(zone, command->ticket,
                           (Done){.code = refusal_code(refusal), .detail = why.text});
    return ACCEPTED;
}

void get_scripts_request(Zone *zone, const ZoneInput *request)
{
    const Script *script = zone_script(zone);
    ScriptReport report = script ? script_report(script, &zone->scratch) : (ScriptReport){0};
    output_answer(zone, request->request_id, request->method, &report);
}

static bool start(Zone *zone, UNUSED const ZoneOrigin *origin, UNUSED Failure *failure)
{
    start_afresh(zone);
    return true;
}

static void reload(Zone *zone, UNUSED const Content *previous)
{
    start_afresh(zone);
}

static void on_closing(Zone *zone, UNUSED const ZoneEvent *event)
{
    if (zone_script(zone))
        script_retire(zone_script(zone));
}

static void stop(Zone *zone)
{
    Scripts *scripts = scripts_of(zone);
    script_destroy(scripts->current);
    for (size_t index = 0; index < scripts->retired.count; index++)
        script_destroy(scripts->retired.items[index]);
    free((void *)scripts->retired.items);
}

const System scripts_system = {
    .state_size = sizeof(Scripts),
    .start = start,
    .tick = {[PHASE_PRESENCE] = run_start, [PHASE_SCRIPTS] = tick},
    .reload = reload,
    .stop = stop,
    .on = {[ZONE_CLOSING] = on_closing},
};
