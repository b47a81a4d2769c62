/* The folder is loaded and compared with the running pack, stored with the world service, and
 * loaded by every process. Only then does one commit make it current, and everyone is told. A
 * gateway that dies on the way leaves the cluster wholly on one side of that commit. */
#include "gateway/rest/reload.h"

#include "content/pack/warnings.h"
#include "content/versions.h"
#include "core/memory.h"
#include "gateway/rest/pack_rollout.h"
#include "process/pack_load.h"

#include <stdlib.h>

enum { ROLLOUT_INTERVAL_MS = 50, ACTIVATION_TIMEOUT_S = 10 };

typedef void ReloadStep(Reload *reload);

struct Reload {
    RequestContext *context;
    Process *process;
    const Content *running;
    int64_t replaces;

    uv_work_t thread_work; /* has the next five until `is_read` */
    PackSource source;
    Content *content;
    json_t *problems;
    json_t *warnings;
    PackTransfer transfer;
    bool is_read;
    bool is_abandoned;

    uv_timer_t timer;
    PackRollout rollout;
    ReloadStep *after_rollout;
    Arena arena;
};

static void on_closed(uv_handle_t *timer)
{
    Reload *reload = timer->data;
    content_release(reload->running);
    content_free(reload->content);
    pack_source_free(&reload->source);
    json_decref(reload->problems);
    json_decref(reload->warnings);
    arena_free(&reload->arena);
    free(reload);
    memory_give_back();
}

/* Returns the request, which the caller must answer. `reload` lasts through this turn. */
static RequestContext *end(Reload *reload)
{
    pack_transfer_end(&reload->transfer);
    pack_rollout_end(&reload->rollout);
    bus_cancel_all(process_bus(reload->process), reload);
    uv_close((uv_handle_t *)&reload->timer, on_closed);
    reload->context->gateway->reload = NULL;
    return reload->context;
}

static void refuse(Reload *reload, Refusal refusal)
{
    http_refuse(end(reload)->request, refusal, NULL);
}

static void refuse_with_problems(Reload *reload)
{
    const char *code = refusal_code(REFUSE_BAD_PACK);
    const char *title = refusal_explanation(REFUSE_BAD_PACK);
    int status = refusal_http_status(REFUSE_BAD_PACK);
    json_t *answer =
        json_pack("{s:s+, s:s, s:i, s:s, s:s, s:O, s:O}", "type", "urn:paddock:problem:", code,
                  "title", title, "status", status, "code", code, "detail", title, "problems",
                  reload->problems, "warnings", reload->warnings);
    Buffer text = {0};
    json_append(answer, &text);
    json_decref(answer);
    http_respond(end(reload)->request, status, "application/problem+json", buffer_bytes(&text));
    buffer_free(&text);
}

static json_t *append_problem(json_t *list, PackProblem problem)
{
    json_t *entry = json_pack("{s:s, s:i, s:s, s:s}", "file", problem.file, "line", problem.line,
                              "place", problem.place, "cause", problem.cause);
    return json_array_append_new(list, entry) == 0 ? entry : NULL;
}

static json_t *add_problem(Reload *reload, const char *error)
{
    if (json_array_size(reload->problems) >= PACK_FAULT_LIMIT)
        return NULL;
    return append_problem(reload->problems, pack_problem_trace(&reload->source, error));
}

static void on_warning(PackProblem warning, void *warnings)
{
    if (json_array_size(warnings) < PACK_FAULT_LIMIT)
        append_problem(warnings, warning);
}

static void on_error(const char *line, void *reload)
{
    add_problem(reload, line);
}

const CompositeType reload_composite = {
    .name = "ReloadReport",
    .schema = "{\"required\": [\"hash\", \"changed\", \"running\", \"behind\", \"warnings\"], "
              "\"properties\": "
              "{\"hash\": {\"type\": \"string\"}, \"changed\": {\"type\": \"boolean\"}, "
              "\"running\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}, "
              "\"description\": \"Processes that run it.\"}, \"behind\": {\"type\": \"array\", "
              "\"items\": {\"type\": \"string\"}, \"description\": \"Processes that did not "
              "answer. They take it up once they are back.\"}, \"warnings\": {\"type\": \"array\", "
              "\"items\": {\"$ref\": \"#/components/schemas/PackFault\"}, "
              "\"description\": \"Likely mistakes, such as a file that is not read.\"}}}",
};

static void report_success(Reload *reload)
{
    json_t *running = json_array();
    json_t *behind = json_array();
    for (size_t index = 0; index < reload->rollout.count; index++) {
        const RolloutMember *member = &reload->rollout.members[index];
        json_array_append_new(member->status == MEMBER_DONE ? running : behind,
                              json_string(member->name));
    }
    const PackName *pack = &reload->rollout.pack;
    json_t *answer = json_pack("{s:s, s:b, s:o, s:o, s:O}", "hash", pack->hash, "changed",
                               pack->generation != reload->replaces, "running", running, "behind",
                               behind, "warnings", reload->warnings);
    request_respond_json(end(reload), answer);
}

static void on_rollout_due(uv_timer_t *timer)
{
    Reload *reload = timer->data;
    if (!pack_rollout_advance(&reload->rollout))
        return;
    uv_timer_stop(timer);
    reload->after_rollout(reload);
}

static void roll_out(Reload *reload, PackName pack, ReloadStep *next)
{
    pack_rollout_begin(&reload->rollout, pack);
    reload->after_rollout = next;
    uv_timer_start(&reload->timer, on_rollout_due, 0, ROLLOUT_INTERVAL_MS);
}

static void call_world(Reload *reload, const Method *method, const void *body, BusCallback *next)
{
    BusCall call = {
        .method = method,
        .body = body,
        .timeout_s = ACTIVATION_TIMEOUT_S,
        .on_reply = next,
        .context = reload,
    };
    bus_call(process_bus(reload->process), &call);
}

static void on_activated(void *reload, const BusReply *reply)
{
    if (reply->refusal)
        refuse(reload, reply->refusal);
    else
        roll_out(reload, pack_name_of(reply->body), report_success);
}

static void activate_unless_failed(Reload *reload)
{
    for (size_t index = 0; index < reload->rollout.count; index++) {
        const RolloutMember *member = &reload->rollout.members[index];
        if (member->status == MEMBER_FAILED)
            json_object_set_new(add_problem(reload, member->problem), "process",
                                json_string(member->name));
    }
    PackActivation order = {pack_name_ref(&reload->transfer.name), .replaces = reload->replaces};
    if (json_array_size(reload->problems) > 0)
        refuse_with_problems(reload);
    else
        call_world(reload, &world_activate_pack_method, &order, on_activated);
}

static void on_uploaded(void *data, Refusal refusal)
{
    Reload *reload = data;
    if (refusal)
        refuse(reload, refusal == REFUSE_OUTCOME_UNKNOWN ? REFUSE_UNAVAILABLE : refusal);
    else
        roll_out(reload, reload->transfer.name, activate_unless_failed);
}

static void on_current_named(void *data, const BusReply *reply)
{
    Reload *reload = data;
    const CurrentPack *current = reply->body;
    if (reply->refusal)
        refuse(reload, reply->refusal);
    else if (text_equal(current->pack.hash, reload->content->hash))
        roll_out(reload, pack_name_of(&current->pack), report_success);
    else if (current->pack.generation != reload->replaces)
        refuse(reload, REFUSE_PACK_CONFLICT);
    else
        pack_upload(&reload->transfer);
}

static void read_folder(uv_work_t *thread_work)
{
    Reload *reload = thread_work->data;
    reload->content =
        pack_load_and_trim(&reload->source, (PackOptions){.on_error = on_error, .context = reload});
    pack_find_warnings(reload->source.directory, reload->content, on_warning, reload->warnings);
    if (reload->content && content_may_follow(reload->running, reload->content, on_error, reload))
        reload->transfer.name = pack_name_archive(reload->content, &reload->source.archive);
}

static void on_folder_read(uv_work_t *thread_work, UNUSED int status)
{
    Reload *reload = thread_work->data;
    reload->is_read = true;
    if (reload->is_abandoned)
        return;
    if (reload->transfer.name.parts == 0)
        refuse_with_problems(reload);
    else
        call_world(reload, &world_get_pack_method, &(PackRevision){0}, on_current_named);
}

void serve_reload(RequestContext *context)
{
    Process *process = context->gateway->process;
    if (context->gateway->reload || !process_content_is_confirmed(process)) {
        http_refuse(context->request,
                    context->gateway->reload ? REFUSE_PACK_CONFLICT : REFUSE_UNAVAILABLE, NULL);
        return;
    }
    if (text_is_empty(process_content_folder(process))) {
        http_refuse(context->request, REFUSE_BAD_PACK,
                    "there is no folder to reload: start the world with --content DIR");
        return;
    }
    Reload *reload = NEW(Reload);
    *reload = (Reload){
        .context = context,
        .process = process,
        .running = content_retain(process_content(process)),
        .replaces = process_content_generation(process),
        .thread_work.data = reload,
        .source.directory = process_content_folder(process),
        .problems = json_array(),
        .warnings = json_array(),
        .transfer = {process_bus(process), .archive = &reload->source.archive,
                     .on_done = on_uploaded, .context = reload},
    };
    context->gateway->reload = reload;
    pack_rollout_open(&reload->rollout, process, &reload->arena);
    uv_timer_init(process_loop(process), &reload->timer);
    reload->timer.data = reload;
    uv_queue_work(process_loop(process), &reload->thread_work, read_folder, on_folder_read);
}

void reload_abandon(Reload *reload)
{
    if (!reload)
        return;
    reload->is_abandoned = true;
    while (!reload->is_read)
        uv_run(process_loop(reload->process), UV_RUN_ONCE);
    refuse(reload, REFUSE_OUTCOME_UNKNOWN);
}
