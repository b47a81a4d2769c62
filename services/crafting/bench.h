/* The stored benches of the station that is a Work's subject, and their views. */
#pragma once

#include "messages/escrow.h"
#include "service/work.h"

/* While a bench awaits a step of inventory's, it takes no other request. Work still counts. */
typedef enum {
    AWAITS_NOTHING,
    AWAITS_ESCROW,
    AWAITS_COLLECTION,
    AWAITS_REFUND,
} Awaits;

static const char *const Awaits_names[] = {"nothing", "escrow", "collection", "refund", NULL};

/* `key` is set as it is saved. The recipe's numbers are those from when the job started. */
RECORD(Bench,
       (16, TEXT, key),
       (1, ID, station),
       (2, ID, owner),
       (3, ENUM(Awaits), awaits),
       (4, ID, job),
       (5, ID, starter),
       (6, TEXT, start_op),
       (7, LONG, started_at_ms),
       (8, TEXT, recipe),
       (9, TEXT, result),
       (10, INT, yield),
       (11, REAL, work_per_unit),
       (12, INT, units),
       (13, INT, units_done),
       (14, REAL, work),
       (15, LONG, output));

extern const Table *const crafting_tables[];

/* NULL for a bench that has no job or output, and awaits nothing. */
Bench *bench_find(Work *work, uint64_t owner);

/* A job does not run until it is paid for. */
bool bench_is_running(const Bench *bench);

/* Stores a change that sim-nodes cannot see. */
void bench_save(Work *work, const Bench *bench);

/* Stores a change, raises the station's version and pushes its view. */
void bench_publish(Work *work, const Bench *bench);

/* What one unit of the bench's job takes. */
void bench_save_materials(Work *work, const Bench *bench, ItemCountList materials);
ItemCountList bench_materials(Work *work, const Bench *bench);

/* Keeps the output. The caller then saves or publishes the bench. */
void bench_end_job(Work *work, Bench *bench);

/* The bench as it is stored now. */
BenchState bench_state(Work *work, uint64_t owner);

/* Drops the version of a station that no zone will ask for again. */
void station_forget(Work *work);

int64_t station_version(Work *work, uint64_t station);
void station_build_view(Work *work, uint64_t station, void *view);
