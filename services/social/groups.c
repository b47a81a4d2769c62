/* GROUP-1: groups, their ranks and their invitations. */
#include "core/retention.h"
#include "messages/worlds.h"
#include "service/name.h"
#include "services/social/social.h"

enum { INVITATION_LIFETIME_MS = 7 * DAY_MS };

typedef struct {
    const GroupRow *row;
    GroupMemberRowList members; /* the longest-standing first */
} Group;

static Group group_load(Work *work, uint64_t id)
{
    return (Group){groups_row(work, BY_ID(id)), members_rows(work, BY_ID(id))};
}

static GroupMemberRow *find_member(Group group, uint64_t player_id)
{
    for (size_t index = 0; index < group.members.count; index++) {
        if (group.members.items[index].player_id == player_id)
            return &group.members.items[index];
    }
    return NULL;
}

/* WORLD-5: a group of another world is one that does not exist. */
static bool is_in_world(const Work *work, Group group)
{
    return group.row && text_equal(group.row->world, work->world);
}

static Refusal check_rank(const Work *work, Group group, GroupRank least)
{
    const GroupMemberRow *asker = find_member(group, work->subject);
    if (!is_in_world(work, group))
        return REFUSE_NO_SUCH_GROUP;
    if (!asker)
        return REFUSE_NOT_IN_GROUP;
    return asker->rank < least ? REFUSE_RANK_TOO_LOW : ACCEPTED;
}

Membership membership_of(Work *work, uint64_t player_id)
{
    uint64_t id = player_row(work, player_id).group_id;
    Group group = id ? group_load(work, id) : (Group){0};
    const GroupMemberRow *member = find_member(group, player_id);
    if (!group.row || !member)
        return (Membership){0};
    GroupMateList mates = {ARENA_ARRAY(work->arena, GroupMate, group.members.count), 0};
    for (; mates.count < group.members.count; mates.count++)
        mates.items[mates.count].player_id = group.members.items[mates.count].player_id;
    return (Membership){id, group.row->name, member->rank, member->joined_after, mates};
}

/* BUILD-8: each member's topic lists the others. */
static void tell_others(Work *work, Group group, uint64_t player_id)
{
    for (size_t index = 0; index < group.members.count; index++) {
        if (group.members.items[index].player_id != player_id)
            topic_changed(work, TOPIC_PLAYER, group.members.items[index].player_id);
    }
}

static void set_group(Work *work, uint64_t player_id, uint64_t group_id)
{
    SocialPlayerRow player = player_row(work, player_id);
    player.group_id = group_id;
    players_put(work, &player);
    topic_changed(work, TOPIC_PLAYER, player_id);
}

static void set_rank(Work *work, GroupMemberRow *member, GroupRank rank)
{
    member->rank = rank;
    members_put(work, member);
    topic_changed(work, TOPIC_PLAYER, member->player_id);
}

static Refusal admit(Work *work, Group group, GroupRank rank)
{
    SocialPlayerRow player = player_row(work, work->subject);
    size_t count = group.members.count;
    if (player.is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    if (player.group_id)
        return REFUSE_ALREADY_IN_GROUP;
    if (count >= GROUP_MEMBER_LIMIT)
        return REFUSE_GROUP_FULL;
    uint64_t id = group.row->id;
    int64_t number = count > 0 ? group.members.items[count - 1].number + 1 : 1;
    uint64_t last_message = topic_row(work, topic_subject(TOPIC_GROUP, id)).last_id;
    members_put(work,
                &(GroupMemberRow){id, number, work->subject, rank, work->now_ms, last_message});
    set_group(work, work->subject, id);
    tell_others(work, group, work->subject);
    *(GroupName *)work->reply = (GroupName){id, group.row->name};
    return ACCEPTED;
}

/* Its messages stay until they expire, for moderators. */
static void disband(Work *work, Group group)
{
    members_replace(work, BY_ID(group.row->id), (GroupMemberRowList){0});
    groups_delete(work, group.row);
    topics_delete(work, &(TopicRow){.subject = topic_subject(TOPIC_GROUP, group.row->id)});
    for (size_t index = 0; index < group.members.count; index++)
        set_group(work, group.members.items[index].player_id, 0);
}

/* The longest-standing officer, or else member. The group has someone besides its leader. */
static GroupMemberRow *find_successor(Group group)
{
    GroupMemberRow *best = NULL;
    for (size_t index = 0; index < group.members.count; index++) {
        GroupMemberRow *member = &group.members.items[index];
        if (member->rank != RANK_LEADER && (!best || member->rank > best->rank))
            best = member;
    }
    return best;
}

/* Takes them out of any group that they are in. */
static void group_leave(Work *work, uint64_t player_id)
{
    Group group = group_load(work, player_row(work, player_id).group_id);
    const GroupMemberRow *leaver = find_member(group, player_id);
    if (!group.row || !leaver)
        return;
    if (group.members.count == 1) {
        disband(work, group);
        return;
    }
    members_delete(work, leaver);
    set_group(work, player_id, 0);
    tell_others(work, group, player_id);
    GroupMemberRow *successor = leaver->rank == RANK_LEADER ? find_successor(group) : NULL;
    if (successor)
        set_rank(work, successor, RANK_LEADER);
}

Refusal social_create_group(Work *work)
{
    PlayerName name;
    Refusal refusal = name_parse(((const GroupDraft *)work->request)->name, work->arena, &name);
    if (refusal)
        return refusal;
    GroupRow row = {work_new_id(work), work->world, name.shown, name.folded, work->now_ms};
    groups_put(work, &row);
    return admit(work, (Group){.row = &row}, RANK_LEADER);
}

/* Invitations */

/* NULL once the invitation no longer holds. */
static const GroupRow *inviting_group(Work *work, const InvitationRow *invitation)
{
    const GroupRow *group = groups_row(work, BY_ID(invitation->group_id));
    return work->now_ms < invitation->expires_at_ms ? group : NULL;
}

AccountInvitationList invitations_of(Work *work, uint64_t player_id)
{
    InvitationRowList rows = invitations_rows(work, BY_ID(player_id));
    AccountInvitationList list = {ARENA_ARRAY(work->arena, AccountInvitation, rows.count), 0};
    for (size_t index = 0; index < rows.count; index++) {
        const InvitationRow *row = &rows.items[index];
        const GroupRow *group = inviting_group(work, row);
        if (group)
            list.items[list.count++] = (AccountInvitation){
                {group->id, group->name, row->sender, row->expires_at_ms}, row->sender_account};
    }
    return list;
}

/* CHAT-3: those that the subject is shown. */
static InvitationList shown_invitations(Work *work)
{
    uint64_t account_id = ((const People *)work->prepared)->account_id;
    AccountInvitationList all = invitations_of(work, work->subject);
    InvitationList shown = {ARENA_ARRAY(work->arena, Invitation, all.count), 0};
    for (size_t index = 0; index < all.count; index++) {
        if (!account_has_blocked(work, account_id, all.items[index].account_id))
            shown.items[shown.count++] = all.items[index].invitation;
    }
    return shown;
}

static void add_invitation(Work *work, InvitationRow added)
{
    InvitationRowList held = invitations_rows(work, BY_ID(added.player_id));
    const InvitationRow *oldest = NULL;
    size_t kept = 0;
    for (size_t index = 0; index < held.count; index++) {
        const InvitationRow *row = &held.items[index];
        if (row->group_id == added.group_id || !inviting_group(work, row)) {
            invitations_delete(work, row);
            continue;
        }
        kept++;
        if (!oldest || row->expires_at_ms < oldest->expires_at_ms)
            oldest = row;
    }
    if (kept >= INVITATION_LIMIT)
        invitations_delete(work, oldest);
    invitations_put(work, &added);
    topic_changed(work, TOPIC_PLAYER, added.player_id);
}

static void find_invited(PreHandler *pre)
{
    uint64_t player_id = ((const GroupPlayerChoice *)pre->request)->player_id;
    people_find_other(pre, player_id, pre_handler_proceed);
}

void before_invite(PreHandler *pre)
{
    people_find_account(pre, find_invited);
}

/* CHAT-3: one who is blocked gets the same answer as anyone. */
Refusal social_invite(Work *work)
{
    const GroupPlayerChoice *choice = work->request;
    const People *people = work->prepared;
    Group group = group_load(work, choice->group);
    bool is_erased = player_row(work, people->other.player_id).is_erased ||
                     account_is_erased(work, people->account_id);
    bool is_blocked = account_has_blocked(work, people->other.account_id, people->account_id);
    Refusal refusal = check_rank(work, group, RANK_OFFICER);
    if (refusal)
        return refusal;
    if (!people->other.player_id || is_erased)
        return REFUSE_NO_SUCH_PLAYER;
    if (find_member(group, choice->player_id))
        return REFUSE_ALREADY_IN_GROUP;
    if (group.members.count >= GROUP_MEMBER_LIMIT)
        return REFUSE_GROUP_FULL;
    if (!is_blocked)
        add_invitation(work,
                       (InvitationRow){choice->player_id, choice->group, work->subject,
                                       people->account_id, work->now_ms + INVITATION_LIFETIME_MS});
    return ACCEPTED;
}

static Refusal use_invitation(Work *work, Group group)
{
    InvitationList shown = shown_invitations(work);
    if (!is_in_world(work, group))
        return REFUSE_NO_SUCH_GROUP;
    for (size_t index = 0; index < shown.count; index++) {
        if (shown.items[index].group == group.row->id) {
            invitations_delete(work, &(InvitationRow){work->subject, .group_id = group.row->id});
            return ACCEPTED;
        }
    }
    return find_member(group, work->subject) ? REFUSE_ALREADY_IN_GROUP : REFUSE_NOT_INVITED;
}

static Group chosen_group(Work *work)
{
    return group_load(work, ((const GroupChoice *)work->request)->group);
}

Refusal social_join_group(Work *work)
{
    Group group = chosen_group(work);
    Refusal refusal = use_invitation(work, group);
    return refusal ? refusal : admit(work, group, RANK_MEMBER);
}

Refusal social_decline_invitation(Work *work)
{
    Refusal refusal = use_invitation(work, chosen_group(work));
    if (!refusal)
        topic_changed(work, TOPIC_PLAYER, work->subject);
    return refusal;
}

/* Leaving, and ranks */

Refusal social_leave_group(Work *work)
{
    Refusal refusal = check_rank(work, chosen_group(work), RANK_MEMBER);
    if (!refusal)
        group_leave(work, work->subject);
    return refusal;
}

Refusal social_expel(Work *work)
{
    group_leave(work, work->subject);
    if (invitations_row(work, BY_ID(work->subject))) {
        invitations_replace(work, BY_ID(work->subject), (InvitationRowList){0});
        topic_changed(work, TOPIC_PLAYER, work->subject);
    }
    return ACCEPTED;
}

Refusal social_disband_group(Work *work)
{
    Group group = chosen_group(work);
    Refusal refusal = check_rank(work, group, RANK_LEADER);
    if (!refusal)
        disband(work, group);
    return refusal;
}

Refusal social_delete_group(Work *work)
{
    Group group = chosen_group(work);
    if (!group.row)
        return REFUSE_NO_SUCH_GROUP;
    disband(work, group);
    return ACCEPTED;
}

typedef struct {
    GroupMemberRow *asker;
    GroupMemberRow *target;
} MemberPair;

/* Nobody acts on one of their own rank or above, and so not on themselves. */
static Refusal find_pair(Work *work, GroupRank least, MemberPair *pair)
{
    const GroupPlayerChoice *choice = work->request;
    Group group = group_load(work, choice->group);
    *pair = (MemberPair){find_member(group, work->subject), find_member(group, choice->player_id)};
    Refusal refusal = check_rank(work, group, least);
    if (refusal)
        return refusal;
    if (!pair->target)
        return REFUSE_NO_SUCH_PLAYER;
    return pair->target->rank < pair->asker->rank ? ACCEPTED : REFUSE_RANK_TOO_LOW;
}

Refusal social_remove_member(Work *work)
{
    MemberPair pair;
    Refusal refusal = find_pair(work, RANK_OFFICER, &pair);
    if (!refusal)
        group_leave(work, pair.target->player_id);
    return refusal;
}

static Refusal give_rank(Work *work, GroupRank rank)
{
    MemberPair pair;
    Refusal refusal = find_pair(work, RANK_LEADER, &pair);
    if (refusal)
        return refusal;
    if (rank == RANK_LEADER)
        set_rank(work, pair.asker, RANK_OFFICER);
    set_rank(work, pair.target, rank);
    return ACCEPTED;
}

Refusal social_promote(Work *work)
{
    return give_rank(work, RANK_OFFICER);
}

Refusal social_demote(Work *work)
{
    return give_rank(work, RANK_MEMBER);
}

Refusal social_transfer_group(Work *work)
{
    return give_rank(work, RANK_LEADER);
}

/* Reading */

Refusal social_get_standing(Work *work)
{
    Membership membership = membership_of(work, work->subject);
    *(GroupStanding *)work->reply = (GroupStanding){membership.group, membership.name,
                                                    membership.rank, shown_invitations(work)};
    return ACCEPTED;
}

static Refusal read_any_group(Work *work)
{
    Group group = chosen_group(work);
    if (!group.row)
        return REFUSE_NO_SUCH_GROUP;
    size_t count = group.members.count;
    GroupMemberList members = {ARENA_ARRAY(work->arena, GroupMember, count), count};
    for (size_t index = 0; index < count; index++) {
        const GroupMemberRow *row = &group.members.items[index];
        members.items[index] =
            (GroupMember){row->player_id, .rank = row->rank, .joined_at_ms = row->joined_at_ms};
    }
    *(GroupView *)work->reply = (GroupView){
        group.row->id, arena_copy_text(work->arena, group.row->name),
        arena_copy_text(work->arena, group.row->world), group.row->created_at_ms, members};
    return ACCEPTED;
}

static Refusal read_own_group(Work *work)
{
    Refusal refusal = check_rank(work, chosen_group(work), RANK_MEMBER);
    return refusal ? refusal : read_any_group(work);
}

/* GROUP-2: the world service knows who is online, and where. */
static void on_members_found(PreHandler *pre, Refusal refusal, const void *reply)
{
    GroupMemberList members = ((GroupView *)pre->reply)->members;
    PlayerPresenceList found =
        refusal ? (PlayerPresenceList){0} : ((const PlayerPresences *)reply)->players;
    for (size_t index = 0; index < members.count && index < found.count; index++) {
        members.items[index].zone = found.items[index].zone;
        members.items[index].online = !text_is_empty(found.items[index].zone);
    }
    pre_handler_answer(pre, refusal);
}

static void on_members_named(PreHandler *pre, Refusal refusal, const void *reply)
{
    if (refusal) {
        pre_handler_answer(pre, refusal);
        return;
    }
    GroupMemberList members = ((GroupView *)pre->reply)->members;
    NamedPlayerList names = ((const PlayerNames *)reply)->players;
    PlayerPresenceList wanted = {ARENA_ARRAY(pre->arena, PlayerPresence, members.count), 0};
    for (; wanted.count < members.count && wanted.count < names.count; wanted.count++) {
        members.items[wanted.count].name = names.items[wanted.count].name;
        wanted.items[wanted.count].player_id = members.items[wanted.count].player_id;
    }
    pre_handler_ask(pre, &world_find_presences_method, 0, &(PlayerPresences){wanted},
                    on_members_found);
}

static void name_members(PreHandler *pre)
{
    GroupMemberList members = ((GroupView *)pre->reply)->members;
    NamedPlayerList wanted = {ARENA_ARRAY(pre->arena, NamedPlayer, members.count), members.count};
    for (size_t index = 0; index < members.count; index++)
        wanted.items[index].player_id = members.items[index].player_id;
    pre_handler_ask(pre, &accounts_name_players_method, 0, &(PlayerNames){wanted},
                    on_members_named);
}

void before_get_group(PreHandler *pre)
{
    pre_handler_look_up(pre, read_own_group, name_members);
}

void before_inspect_group(PreHandler *pre)
{
    pre_handler_look_up(pre, read_any_group, name_members);
}

void before_search_groups(PreHandler *pre)
{
    GroupSearch *search = record_clone(&GroupSearch_type, pre->request, pre->arena);
    PlayerName name;
    if (name_parse(search->q, pre->arena, &name) == ACCEPTED)
        search->q = name.folded;
    pre->request = search;
    pre_handler_run_statement(pre, "search_groups.sql");
}
