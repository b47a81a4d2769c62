#include "gateway/rest/roll_call.h"

#include "core/clock.h"

enum { SILENCE_S = 3, WORK_LIMIT_S = 60 };

static void on_verdict(void *context, const BusReply *reply)
{
    RollMember *member = context;
    const PackVerdict *verdict = reply->body;
    member->is_asked = false;
    if (reply->refusal) {
        member->standing = MEMBER_SILENT;
    } else if (verdict->is_done) {
        member->standing = MEMBER_DONE;
    } else if (!text_is_empty(verdict->problem)) {
        member->standing = MEMBER_FAILED;
        member->problem = arena_copy_text(member->roll->arena, verdict->problem);
    } else if (clock_seconds() > member->roll->deadline) {
        member->standing = MEMBER_FAILED;
        member->problem = "took too long to load the pack";
    }
}

static void ask(RollCall *roll, RollMember *member)
{
    PackRef offer = pack_name_ref(&roll->pack);
    BusCall call = {
        .method = &service_offer_pack_method,
        .address = member->address,
        .body = &offer,
        .timeout_s = SILENCE_S,
        .on_reply = on_verdict,
        .context = member,
    };
    bus_call(process_bus(roll->process), &call);
    member->is_asked = true;
}

static const RollMember *find_member(const RollCall *roll, const char *name)
{
    for (size_t index = 0; index < roll->count; index++) {
        if (text_equal(roll->members[index].name, name))
            return &roll->members[index];
    }
    return NULL;
}

static void enrol(RollCall *roll, const RollCall *earlier, const ProcessEntry *entry)
{
    if (find_member(roll, entry->name))
        return;
    const RollMember *before = find_member(earlier, entry->name);
    roll->members[roll->count++] = (RollMember){
        .roll = roll,
        .name = arena_copy_text(roll->arena, entry->name),
        .address = arena_copy_text(roll->arena, entry->address),
        .standing = before && before->standing == MEMBER_SILENT ? MEMBER_SILENT : MEMBER_AT_WORK,
    };
}

/* A silent process's lease ends about when the wait for its answer does. */
static void keep_the_departed(RollCall *roll, const RollCall *earlier)
{
    for (size_t index = 0; index < earlier->count; index++) {
        const char *name = earlier->members[index].name;
        if (!find_member(roll, name))
            roll->members[roll->count++] =
                (RollMember){.roll = roll, .name = name, .standing = MEMBER_SILENT};
    }
}

static void renew_members(RollCall *roll)
{
    RollCall earlier = *roll;
    ProcessEntryList entries = process_directory(roll->process)->processes;
    roll->members = ARENA_ARRAY(roll->arena, RollMember, 1 + entries.count + earlier.count);
    roll->count = 0;
    enrol(roll, &earlier, process_entry(roll->process));
    for (size_t index = 0; index < entries.count; index++)
        enrol(roll, &earlier, &entries.items[index]);
    keep_the_departed(roll, &earlier);
}

void roll_call_open(RollCall *roll, Process *process, Arena *arena)
{
    *roll = (RollCall){.process = process, .arena = arena};
    renew_members(roll);
}

void roll_call_begin(RollCall *roll, PackName pack)
{
    roll->pack = pack;
    roll->deadline = clock_seconds() + WORK_LIMIT_S;
    renew_members(roll);
}

bool roll_call_advance(RollCall *roll)
{
    bool is_over = true;
    for (RollMember *member = roll->members; member != roll->members + roll->count; member++) {
        if (member->standing == MEMBER_AT_WORK && !member->is_asked)
            ask(roll, member);
        is_over &= member->standing != MEMBER_AT_WORK;
    }
    return is_over;
}

void roll_call_end(RollCall *roll)
{
    for (size_t index = 0; index < roll->count; index++)
        bus_cancel_all(process_bus(roll->process), &roll->members[index]);
}
