/* WORLD-1 to WORLD-3, WORLD-6: worlds, their settings and their members. Each is read by its key,
 * so that those which are not in use cost nothing. schemas/migrations/world/019_worlds.sql says
 * what the columns mean. */
#pragma once

#include "messages/worlds.h"
#include "service/pre_handler.h"

RECORD(WorldRow,
       (1, TEXT, world),
       (2, TEXT, name),
       (3, TEXT, folded),
       (4, ID, owner),
       (5, ID, owner_player),
       (6, TEXT, invite),
       (7, TEXT, settings),
       (8, INT, members),
       (9, INT, banned),
       (10, INT, online),
       (11, LONG, created_at_ms),
       (12, LONG, purge_at_ms),
       (13, BOOL, is_deleted_by_admin),
       (14, BOOL, is_purging));
TABLE(worlds, WorldRow, .key_columns = 1);

RECORD(InviteRow,
       (1, TEXT, invite),
       (2, TEXT, world));
TABLE(invites, InviteRow, .key_columns = 1);

RECORD(OpenWorldRow,
       (1, TEXT, world));
TABLE(open_worlds, OpenWorldRow, .key_columns = 1, .whole = true);

RECORD(MemberRow,
       (1, ID, account_id),
       (2, TEXT, world),
       (3, ID, player_id),
       (4, LONG, joined_at_ms),
       (5, BOOL, is_banned));
TABLE(members, MemberRow, .key_columns = 2);

/* An account, and a world that a statement found it for. */
RECORD(FoundMember,
       (1, TEXT, world),
       (2, ID, account_id));

static inline bool world_is_main(const WorldRow *world)
{
    return text_equal(world->world, DEFAULT_WORLD_NAME);
}

static inline bool world_is_open(const WorldRow *world)
{
    return world->owner == 0;
}

static inline bool world_is_deleted(const WorldRow *world)
{
    return world->purge_at_ms != 0;
}

/* worlds.c */

/* As the subject may know of it: an admin of any, an account of those that are open or that it is
 * in, and only the owner of one that is deleted. Otherwise NULL. */
WorldRow *world_find_known(Work *work, const char *id);

/* The same for a change by its owner or an admin. */
Refusal world_find_owned(Work *work, const char *id, WorldRow **world);

/* As the subject is shown it. */
WorldView world_describe(Work *work, const WorldRow *world);

/* Stores the row, and answers with it. */
Refusal world_store_and_describe(Work *work, const WorldRow *world);

/* The subject of effects on the world as a whole: 0 for `main`. */
uint64_t world_number(const WorldRow *world);

/* Closes it now, and has it purged at that time. The caller stores the row. */
void world_close(Work *work, WorldRow *world, int64_t purge_at_ms);

PreHandlerStep world_draw_invite;
PreHandlerStep world_before_search;
Handler world_create_world;
Handler world_list_worlds;
Handler world_search_worlds;
Handler world_get_world;
Handler world_check_world;
Handler world_rename_world;
Handler world_replace_invite;
Handler world_delete_world;
Handler world_restore_world;

/* settings.c */

/* Whole, and within the bounds of today's pack. */
WorldSettings world_settings(Work *work, const WorldRow *world);

/* `changes` is a JSON object, or empty. The caller stores the row. */
Refusal world_apply_settings(Work *work, WorldRow *world, const char *changes);

Handler world_change_settings;

/* members.c */

/* NULL unless the account is a member: one that is banned is not. */
MemberRow *member_find(Work *work, uint64_t account_id, const char *world);

typedef enum { TO_CREATE, TO_RESTORE, TO_JOIN, TO_TAKE_OVER } RoomPurpose;

/* Whether the account's limits allow it one more world. */
Refusal member_check_room(Work *work, uint64_t account_id, RoomPurpose purpose);

/* Makes the subject a member, and stores the world. The op is answered with a WorldView once they
 * have a player there. */
Refusal member_admit(Work *work, WorldRow *world);

PreHandlerStep world_before_list_members;
PreHandlerStep world_find_heirs;
Handler world_join_world;
Handler world_admitted;
Handler world_list_members;
Handler world_leave_world;
Handler world_remove_member;
Handler world_ban_member;
Handler world_unban_member;
Handler world_transfer_world;
Handler world_erase_account;
