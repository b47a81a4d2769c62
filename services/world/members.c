/* WORLD-1, WORLD-2, WORLD-6: who belongs to a world. Accounts keeps a copy, by effects. */
#include "messages/player_admin.h"
#include "messages/social.h"
#include "service/spoken_code.h"
#include "services/world/admission.h"
#include "services/world/context.h"
#include "services/world/worlds.h"

enum { DELETED_WORLD_LIMIT = 20 }; /* of one owner's, that wait to be purged */

RECORD(Heirs,
       (1, LIST(FoundMember), heirs, .max = WORLD_LIST_LIMIT));

static MemberRow *find_row(Work *work, uint64_t account_id, const char *world)
{
    return members_find(work, &(MemberRow){.account_id = account_id, .world = world});
}

MemberRow *member_find(Work *work, uint64_t account_id, const char *world)
{
    MemberRow *member = account_id ? find_row(work, account_id, world) : NULL;
    return member && !member->is_banned ? member : NULL;
}

Refusal member_check_room(Work *work, uint64_t account_id, RoomPurpose purpose)
{
    const WorldLimits *limits = world_limits(work);
    MemberRowList rows = members_rows(work, BY_ID(account_id));
    int owned = 0;
    int joined = 0;
    int deleted = 0;
    for (const MemberRow *row = rows.items; row != rows.items + rows.count; row++) {
        const WorldRow *world = row->is_banned ? NULL : worlds_row(work, BY_TEXT(row->world));
        if (!world)
            continue;
        joined += !world_is_deleted(world);
        *(world_is_deleted(world) ? &deleted : &owned) += world->owner == account_id;
    }
    if (purpose != TO_JOIN && owned >= limits->owned)
        return work_refuse(work, REFUSE_TOO_MANY_WORLDS, "an account may own %d", limits->owned);
    if (purpose == TO_CREATE && deleted >= DELETED_WORLD_LIMIT + limits->owned)
        return work_refuse(work, REFUSE_TOO_MANY_WORLDS,
                           "the account has deleted %d in the last 7 days", deleted);
    if (purpose != TO_TAKE_OVER && joined >= limits->joined)
        return work_refuse(work, REFUSE_TOO_MANY_WORLDS, "an account may belong to %d",
                           limits->joined);
    return ACCEPTED;
}

Refusal member_admit(Work *work, WorldRow *world)
{
    if (!member_find(work, work->subject, world->world)) {
        world->members++;
        worlds_put(work, world);
        members_put(work, &(MemberRow){work->subject, world->world, .joined_at_ms = work->now_ms});
    }
    work_send_in(work, world->world, &accounts_admit_method, work->subject, NULL);
    return work_defer(work);
}

/* The caller stores the world. */
static void forget(Work *work, WorldRow *world, const MemberRow *row)
{
    *(row->is_banned ? &world->banned : &world->members) -= 1;
    members_delete(work, row);
}

static void put_out(Work *work, WorldRow *world, const MemberRow *member)
{
    forget(work, world, member);
    worlds_put(work, world);
    work_send_in(work, world->world, &accounts_expel_method, member->account_id, NULL);
    account_end_play_in(work, member->account_id, world->world, REFUSE_NOT_A_MEMBER);
}

/* A world that was being made goes too. One that has been handed to them meanwhile stays theirs. */
static void undo_admission(Work *work, WorldRow *world, const MemberRow *member)
{
    bool is_owner = world->owner == work->subject;
    if (is_owner && world->members > 1)
        return;
    if (is_owner)
        world_close(work, world, work->now_ms);
    put_out(work, world, member);
}

/* No player was made if the account has too many, was erased meanwhile, or the world purged. */
Refusal world_admitted(Work *work)
{
    const Admitted *admitted = work->request;
    uint64_t player_id = admitted->player_id;
    WorldRow *world = worlds_row(work, BY_TEXT(work->world));
    MemberRow *member = member_find(work, work->subject, work->world);
    if (admitted->has_too_many_players) {
        if (world && member)
            undo_admission(work, world, member);
        work_finish(work, work->op, REFUSE_TOO_MANY_PLAYERS, NULL);
        return ACCEPTED;
    }
    if (player_id == 0 && world && !world->is_purging)
        work_send(work, &world_erase_account_method, work->subject, NULL);
    if (!world || !member || player_id == 0) {
        work_finish(work, work->op, REFUSE_NO_SUCH_WORLD, NULL);
        return ACCEPTED;
    }
    member->player_id = player_id;
    members_put(work, member);
    if (world->owner == work->subject)
        world->owner_player = player_id;
    worlds_put(work, world);
    WorldView view = world_describe(work, world);
    work_finish(work, work->op, ACCEPTED, &view);
    return ACCEPTED;
}

static Refusal find_entrance(Work *work, WorldRow **world)
{
    const WorldEntrance *entrance = work->request;
    if (text_is_empty(entrance->invite)) {
        *world = world_find_known(work, entrance->world);
        return *world && !world_is_deleted(*world) ? ACCEPTED : REFUSE_NO_SUCH_WORLD;
    }
    if (world_limits(work)->private_worlds == PRIVATE_WORLDS_OFF)
        return REFUSE_PRIVATE_WORLDS_OFF;
    const InviteRow *invite =
        invites_row(work, BY_TEXT(spoken_code_read(entrance->invite, work->arena)));
    *world = invite ? worlds_row(work, BY_TEXT(invite->world)) : NULL;
    return *world && !world_is_deleted(*world) ? ACCEPTED : REFUSE_BAD_INVITE;
}

Refusal world_join_world(Work *work)
{
    const WorldEntrance *entrance = work->request;
    if (text_is_empty(entrance->invite) == text_is_empty(entrance->world))
        return work_refuse(work, REFUSE_MISSING_FIELD, "give one of invite and world");
    members_rows(work, BY_ID(work->subject));
    WorldRow *world = NULL;
    Refusal refusal = find_entrance(work, &world);
    if (refusal)
        return refusal;
    if (world_is_main(world))
        return world_store_and_describe(work, world);
    const MemberRow *known = find_row(work, work->subject, world->world);
    if (known && known->is_banned)
        return REFUSE_BANNED_FROM_WORLD;
    if (!known && !world_is_open(world) && world->members >= WORLD_MEMBER_LIMIT)
        return REFUSE_TOO_MANY_MEMBERS;
    refusal = known ? ACCEPTED : member_check_room(work, work->subject, TO_JOIN);
    return refusal ? refusal : member_admit(work, world);
}

void world_before_list_members(PreHandler *pre)
{
    pre_handler_search(pre, "list_members.sql", &MemberPage_type);
}

Refusal world_list_members(Work *work)
{
    *(MemberPage *)work->reply = *(const MemberPage *)work->prepared;
    return world_find_known(work, ((const MemberQuery *)work->request)->world)
               ? ACCEPTED
               : REFUSE_NO_SUCH_WORLD;
}

Refusal world_leave_world(Work *work)
{
    WorldRow *world = world_find_known(work, ((const WorldChoice *)work->request)->world);
    if (!world)
        return REFUSE_NO_SUCH_WORLD;
    if (world_is_main(world))
        return REFUSE_WORLD_IS_MAIN;
    if (world->owner == work->subject)
        return REFUSE_IS_WORLD_OWNER;
    const MemberRow *member = member_find(work, work->subject, world->world);
    if (member)
        put_out(work, world, member);
    return ACCEPTED;
}

/* `row` is NULL for an account that has a player in the world, and is neither in it nor banned. */
static Refusal find_chosen(Work *work, WorldRow **world, MemberRow **row)
{
    const MemberChoice *choice = work->request;
    *row = find_row(work, choice->account_id, choice->world);
    Refusal refusal = world_find_owned(work, choice->world, world);
    if (refusal)
        return refusal;
    if (choice->account_id == 0 || world_is_open(*world))
        return REFUSE_NO_SUCH_PLAYER;
    return choice->account_id == (*world)->owner ? REFUSE_IS_WORLD_OWNER : ACCEPTED;
}

Refusal world_remove_member(Work *work)
{
    WorldRow *world;
    MemberRow *row;
    Refusal refusal = find_chosen(work, &world, &row);
    if (!refusal && row && !row->is_banned)
        put_out(work, world, row);
    return refusal;
}

Refusal world_ban_member(Work *work)
{
    const MemberChoice *choice = work->request;
    WorldRow *world;
    MemberRow *row;
    Refusal refusal = find_chosen(work, &world, &row);
    if (refusal || (row && row->is_banned))
        return refusal;
    if (world->banned >= WORLD_MEMBER_LIMIT)
        return work_refuse(work, REFUSE_TOO_MANY_MEMBERS, "a world may ban %d", WORLD_MEMBER_LIMIT);
    if (row)
        put_out(work, world, row);
    world->banned++;
    worlds_put(work, world);
    members_put(work, &(MemberRow){choice->account_id, world->world, choice->player_id,
                                   work->now_ms, .is_banned = true});
    return ACCEPTED;
}

Refusal world_unban_member(Work *work)
{
    WorldRow *world;
    MemberRow *row;
    Refusal refusal = find_chosen(work, &world, &row);
    if (!refusal && row && row->is_banned) {
        forget(work, world, row);
        worlds_put(work, world);
    }
    return refusal;
}

static void hand_over(WorldRow *world, const MemberRow *heir)
{
    world->owner = heir->account_id;
    world->owner_player = heir->player_id;
}

Refusal world_transfer_world(Work *work)
{
    WorldRow *world;
    MemberRow *heir;
    Refusal refusal = find_chosen(work, &world, &heir);
    if (refusal)
        return refusal;
    if (!heir || heir->is_banned)
        return REFUSE_NO_SUCH_PLAYER;
    if (world_is_deleted(world))
        return REFUSE_WORLD_CLOSED;
    refusal = member_check_room(work, heir->account_id, TO_TAKE_OVER);
    if (refusal)
        return refusal;
    hand_over(world, heir);
    return world_store_and_describe(work, world);
}

void world_find_heirs(PreHandler *pre)
{
    pre_handler_search(pre, "find_heirs.sql", &Heirs_type);
}

/* NULL if the one that was found has left since. */
static const MemberRow *find_heir(Work *work, const WorldRow *world)
{
    FoundMemberList heirs = ((const Heirs *)work->prepared)->heirs;
    for (size_t index = 0; index < heirs.count; index++) {
        if (text_equal(heirs.items[index].world, world->world))
            return member_find(work, heirs.items[index].account_id, world->world);
    }
    return NULL;
}

/* False if the world needs an heir, and the search is out of date. */
static bool erase_membership(Work *work, WorldRow *world, const MemberRow *row)
{
    if (world->owner == work->subject && !world->is_purging) {
        const MemberRow *heir = find_heir(work, world);
        if (heir)
            hand_over(world, heir);
        else if (world->members > 1)
            return false;
        else
            world_close(work, world, work->now_ms);
    }
    forget(work, world, row);
    worlds_put(work, world);
    return true;
}

Refusal world_erase_account(Work *work)
{
    MemberRowList rows = members_rows(work, BY_ID(work->subject));
    bool is_done = true;
    for (size_t index = 0; index < rows.count; index++) {
        WorldRow *world = worlds_row(work, BY_TEXT(rows.items[index].world));
        is_done &= !world || erase_membership(work, world, &rows.items[index]);
    }
    account_play_replace(work, BY_ID(work->subject), (AccountPlayRowList){0});
    work_send(work, is_done ? &social_erase_account_method : &world_erase_account_method,
              work->subject, NULL);
    if (is_done)
        work_send(work, &world_forget_method, work->subject, NULL);
    return ACCEPTED;
}
