/* Offers a content pack to every process in the directory, and asks again until each has done with
 * it, found a problem, or been silent for some seconds. */
#pragma once

#include "process/pack_transfer.h"

typedef struct RollCall RollCall;

typedef enum { MEMBER_AT_WORK, MEMBER_DONE, MEMBER_FAILED, MEMBER_SILENT } MemberStanding;

typedef struct {
    RollCall *roll;
    const char *name;
    const char *address;
    MemberStanding standing;
    const char *problem; /* of one that failed */
    bool is_asked;
} RollMember;

struct RollCall {
    Process *process;
    PackName pack;
    RollMember *members;
    size_t count;
    double deadline; /* for those that answer and never finish */
    Arena *arena;
};

/* Whoever is in the directory now, or as a round begins, stays a member to the end. */
void roll_call_open(RollCall *roll, Process *process, Arena *arena);

/* Begins a round. Members that were silent in an earlier one, or have left the directory, count as
 * silent and are not waited for. */
void roll_call_begin(RollCall *roll, PackName pack);

/* Call often. True once nobody is at work. */
bool roll_call_advance(RollCall *roll);

void roll_call_end(RollCall *roll);
