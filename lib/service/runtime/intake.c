/* The slow steps of intake.h. Its two endings are in jobs.c. */
#include "service/runtime/jobs.h"
#include "service/runtime/lane.h"

enum { OFFLOAD_THREADS = 2, OFFLOAD_QUEUE_LIMIT = 64 };

void intake_look_up(Intake *intake, Handler *query, IntakeStep *next)
{
    Job *job = CONTAINER_OF(intake, Job, intake);
    job->look_up = query;
    job->next = next;
    lane_submit(job->service->reads, job);
}

static void start_offloads(Service *service);

static void run_offloaded(uv_work_t *thread_work)
{
    Job *job = CONTAINER_OF(thread_work, Job, thread_work);
    job->offloaded(&job->intake);
}

static void on_offloaded(uv_work_t *thread_work, UNUSED int status)
{
    Job *job = CONTAINER_OF(thread_work, Job, thread_work);
    job->service->offloads_running--;
    start_offloads(job->service);
    job->next(&job->intake);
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

void intake_offload(Intake *intake, IntakeStep *job, IntakeStep *next)
{
    Job *owner = CONTAINER_OF(intake, Job, intake);
    Service *service = owner->service;
    if (service->offloads_queued >= OFFLOAD_QUEUE_LIMIT) {
        intake_answer(intake, REFUSE_OVERLOADED);
        return;
    }
    owner->offloaded = job;
    owner->next = next;
    TAILQ_INSERT_TAIL(&service->offload_queue, owner, link);
    service->offloads_queued++;
    start_offloads(service);
}
