/* The slow steps of pre_handler.h. Its two endings are in jobs.c. */
#include "service/runtime/commit_queue.h"
#include "service/runtime/jobs.h"

enum { OFFLOAD_THREADS = 2, OFFLOAD_QUEUE_LIMIT = 64, ASK_TIMEOUT_S = 2 };

void pre_handler_look_up(PreHandler *pre, Handler *query, PreHandlerStep *next)
{
    Job *job = CONTAINER_OF(pre, Job, pre);
    job->look_up = query;
    job->next = next;
    commit_queue_submit(job->service->reads, job);
}

static void on_answered(void *context, const BusReply *reply)
{
    Job *job = context;
    TAILQ_REMOVE(&job->service->asking, job, link);
    job->on_reply(&job->pre, reply->refusal,
                  reply->body ? record_clone(job->asked->reply, reply->body, &job->arena) : NULL);
}

void pre_handler_ask(PreHandler *pre, const Method *query, uint64_t subject, const void *request,
                     PreHandlerReply *next)
{
    ASSERT(query->kind == METHOD_QUERY);
    Job *job = CONTAINER_OF(pre, Job, pre);
    job->asked = query;
    job->on_reply = next;
    TAILQ_INSERT_TAIL(&job->service->asking, job, link);
    BusCall call = {
        .method = query,
        .envelope = {subject, .world = pre->envelope.world},
        .body = request,
        .timeout_s = ASK_TIMEOUT_S,
        .on_reply = on_answered,
        .context = job,
    };
    bus_call(process_bus(job->service->process), &call);
}

void pre_handler_list_hung_up(PreHandler *pre)
{
    Process *process = CONTAINER_OF(pre, Job, pre)->service->process;
    ProcessEntryList listed = process_directory(process)->processes;
    ProcessEntryList *gone = ARENA_NEW(pre->arena, ProcessEntryList);
    gone->items = ARENA_ARRAY(pre->arena, ProcessEntry, listed.count);
    for (size_t index = 0; index < listed.count; index++) {
        const ProcessEntry *entry = &listed.items[index];
        if (bus_peer_has_hung_up(process_bus(process), entry->address))
            gone->items[gone->count++] =
                *(ProcessEntry *)record_clone(&ProcessEntry_type, entry, pre->arena);
    }
    pre->prepared = gone;
    pre_handler_proceed(pre);
}

static void start_offloads(Service *service);

static void run_offloaded(uv_work_t *thread_work)
{
    Job *job = CONTAINER_OF(thread_work, Job, thread_work);
    job->offloaded(&job->pre);
}

static void on_offloaded(uv_work_t *thread_work, UNUSED int status)
{
    Job *job = CONTAINER_OF(thread_work, Job, thread_work);
    job->service->offloads_running--;
    start_offloads(job->service);
    job->next(&job->pre);
}

static void start_offloads(Service *service)
{
    while (service->offloads_running < OFFLOAD_THREADS && !TAILQ_EMPTY(&service->offload_queue)) {
        Job *job = job_queue_take(&service->offload_queue);
        service->offloads_queued--;
        service->offloads_running++;
        uv_queue_work(process_loop(service->process), &job->thread_work, run_offloaded,
                      on_offloaded);
    }
}

void pre_handler_offload(PreHandler *pre, PreHandlerStep *job, PreHandlerStep *next)
{
    Job *owner = CONTAINER_OF(pre, Job, pre);
    Service *service = owner->service;
    if (service->offloads_queued >= OFFLOAD_QUEUE_LIMIT) {
        pre_handler_answer(pre, REFUSE_OVERLOADED);
        return;
    }
    owner->offloaded = job;
    owner->next = next;
    TAILQ_INSERT_TAIL(&service->offload_queue, owner, link);
    service->offloads_queued++;
    start_offloads(service);
}
