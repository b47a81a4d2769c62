/* CRAFT-4, CRAFT-5: work is counted here, and each job's total is reported to the crafting service
 * as a unit is finished, and every two seconds in between. */
#pragma once

#include "core/memory.h"
#include "sim-node/zone/interaction/interactable.h"

typedef struct {
    uint64_t job;
    uint64_t owner;
    double work;
    double reported;
    double confirmed; /* the most that the service is known to have */
    double work_per_unit;
    int units;
    Tick worked_at;
    Tick reported_at;
    bool reporting;
} JobWork;

/* The running jobs that have been worked on in this epoch. */
typedef struct {
    ARRAY(JobWork) jobs;
} Worksheet;

/* For each tick of a hold on a running job. */
void work_add(Zone *zone, const Use *use, Tick since_act);

/* Settles the hold once the units that it has finished are stored. */
void work_finish(Zone *zone, const Use *use);

/* CRAFT-6: whether the job has been left alone for long enough that a hold collects. */
bool work_has_rested(const Zone *zone, Entity *station, uint64_t job);
