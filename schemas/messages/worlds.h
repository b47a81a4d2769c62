/* Worlds and their members, which the world service keeps. The subject is the account that asks, or
 * 0 for an admin, unless said otherwise. */
#pragma once

#include "messages/accounts.h"
#include "messages/admin_access.h"
#include "messages/world_settings.h"

enum {
    WORLD_NAME_LIMIT = 48,     /* characters */
    WORLD_MEMBER_LIMIT = 1000, /* of a private world, and as many again that it has banned */
    WORLD_LIST_LIMIT = 2000,
    OPEN_WORLD_LIMIT = 500,
    SETTINGS_TEXT_LIMIT = 1024,
    SHUTDOWN_LIMIT_S = 7 * 24 * 60 * 60,
};

#define WORLD_IN_PATH .min = 1, .max = KEY_LIMIT, .in_path = true
#define WORLD_NAME .min = 1, .max = WORLD_NAME_LIMIT, .not_blank = true
#define SETTINGS_CHANGES                                                                \
    .is_json = true, .max = SETTINGS_TEXT_LIMIT, .schema = "{\"type\": \"object\"}",    \
    .doc = "Some of max_players, xp_rate, drop_rate, capture_rate, damage_dealt_rate, " \
           "damage_taken_rate, day_s and pvp. Null puts one back to the pack's."

RECORD(WorldView,
       (1, TEXT, id, .max = KEY_LIMIT),
       (2, TEXT, name, .max = WORLD_NAME_LIMIT),
       (3, BOOL, is_open, .doc = "Anyone may join it, with no invite."),
       (4, BOOL, is_owner),
       (5, TEXT, invite, .optional = true, .doc = "Only for its owner, and the role admin."),
       (6, ID, player_id, .optional = true,
        .doc = "The account's first player there. Left out until it has joined, and in main."),
       (7, NESTED(WorldSettings), settings),
       (8, INT, members, .doc = "0 for main, to which all belong."),
       (9, INT, online),
       (10, LONG, created_at_ms, .doc = "Unix time."),
       (11, LONG, restorable_until_ms, .optional = true, .doc = "Only while it is deleted."),
       (12, ID, owner_player_id, .optional = true));

RECORD(WorldDraft,
       (1, TEXT, name, WORLD_NAME),
       (2, TEXT, settings, .optional = true, SETTINGS_CHANGES));

/* An account's is private, and is answered once the account has its player. An admin's is open. */
METHOD(world, create_world, METHOD_OP, WorldDraft, WorldView);

RECORD(WorldEntrance,
       (1, TEXT, invite, .optional = true, .max = KEY_LIMIT, .doc = "In any letter case."),
       (2, TEXT, world, .optional = true, .max = KEY_LIMIT, .doc = "In its place, an open world."));

METHOD(world, join_world, METHOD_OP, WorldEntrance, WorldView);

RECORD(WorldListing,
       (1, LIST(WorldView), worlds, .max = WORLD_LIST_LIMIT),
       (2, TEXT, next_cursor, NEXT_CURSOR));

/* Those that the account belongs to, and the open ones. */
METHOD(world, list_worlds, METHOD_QUERY, Nothing, WorldListing);

RECORD(WorldSearch,
       (1, TEXT, q, .optional = true, .doc = "An id, or the start of a name."),
       (2, ID, account_id, .optional = true, .doc = "Only those that this account belongs to."),
       (3, LONG, cursor, PAGE_CURSOR),
       (4, INT, limit, PAGE_SIZE_UP_TO(ADMIN_PAGE_LIMIT, ADMIN_PAGE_SIZE)));

METHOD(world, search_worlds, METHOD_QUERY, WorldSearch, WorldListing);

RECORD(WorldChoice,
       (1, TEXT, world, WORLD_IN_PATH));

METHOD(world, get_world, METHOD_QUERY, WorldChoice, WorldView);
METHOD(world, replace_invite, METHOD_OP, WorldChoice, WorldView);
METHOD(world, leave_world, METHOD_OP, WorldChoice, Nothing);
METHOD(world, delete_world, METHOD_OP, WorldChoice, WorldView);
METHOD(world, restore_world, METHOD_OP, WorldChoice, WorldView);

/* No subject. REFUSE_NO_SUCH_WORLD unless the envelope's world is stored. */
METHOD(world, check_world, METHOD_QUERY, Nothing, Nothing);

RECORD(WorldNaming,
       (1, TEXT, world, WORLD_IN_PATH),
       (2, TEXT, name, WORLD_NAME));

METHOD(world, rename_world, METHOD_OP, WorldNaming, WorldView);

RECORD(SettingsChange,
       (1, TEXT, world, WORLD_IN_PATH),
       (2, TEXT, settings, SETTINGS_CHANGES));

METHOD(world, change_settings, METHOD_OP, SettingsChange, WorldView);

/* The world service leaves the name to the gateway. */
RECORD(WorldMember,
       (1, ID, player_id, .doc = "Their first player in the world."),
       (2, TEXT, name, .max = PLAYER_NAME_LIMIT),
       (3, LONG, joined_at_ms, .doc = "Unix time."),
       (4, BOOL, is_owner),
       (5, BOOL, is_online),
       (6, BOOL, is_banned, .doc = "Only the owner and admins are shown those who are."));

RECORD(MemberQuery,
       (1, TEXT, world, WORLD_IN_PATH),
       (2, LONG, cursor, PAGE_CURSOR),
       (3, INT, limit, PAGE_SIZE_UP_TO(PLAYER_LIST_LIMIT, PLAYER_LIST_LIMIT)));

RECORD(MemberPage,
       (1, LIST(WorldMember), members, .max = PLAYER_LIST_LIMIT),
       (2, ID, next_cursor, NEXT_CURSOR));

METHOD(world, list_members, METHOD_QUERY, MemberQuery, MemberPage);

/* The gateway finds the account. */
RECORD(MemberChoice,
       (1, TEXT, world, WORLD_IN_PATH),
       (2, ID, player_id, .doc = "Any of the member's players in that world."),
       (3, ID, account_id, .optional = true, .internal = true));

METHOD(world, remove_member, METHOD_OP, MemberChoice, Nothing);
METHOD(world, ban_member, METHOD_OP, MemberChoice, Nothing);
METHOD(world, unban_member, METHOD_OP, MemberChoice, Nothing);
METHOD(world, transfer_world, METHOD_OP, MemberChoice, WorldView);

/* Between the world service and accounts, which keeps a copy of who belongs where. The envelope
 * names the world, which is never `main`. */

/* The account belongs to it from now on, and gets a player there unless it has one. Accounts
 * answers with world.admitted, whose `player_id` is its first player there, or 0 if the account or
 * the world has gone. */
METHOD(accounts, admit, METHOD_EFFECT, Nothing, Nothing);

RECORD(Admitted,
       (1, ID, player_id, .optional = true),
       (2, BOOL, has_too_many_players, .optional = true));

METHOD(world, admitted, METHOD_EFFECT, Admitted, Nothing);

/* It no longer belongs. Its players there are kept. */
METHOD(accounts, expel, METHOD_EFFECT, Nothing, Nothing);

/* Subject: the world's number. A closed world's players cannot be used until it is opened again. A
 * purge erases them all, and is for good. */
METHOD(accounts, close_world, METHOD_EFFECT, Nothing, Nothing);
METHOD(accounts, open_world, METHOD_EFFECT, Nothing, Nothing);
METHOD(accounts, purge_world, METHOD_EFFECT, Nothing, Nothing);

/* The world service sends it to itself, for each step in destroying a deleted world. */
BACKGROUND_METHOD(world, purge, METHOD_EFFECT, Nothing, Nothing);

/* From accounts, whatever the world: the account has been erased, so it leaves all its worlds. */
METHOD(world, erase_account, METHOD_EFFECT, Nothing, Nothing);

RECORD(KeptSession,
       (1, ID, session_id, .optional = true),
       (2, LONG, at_ms, .optional = true));

/* From accounts, which has ended all the account's other sessions at that time: so does any
 * play under them. */
METHOD(world, end_other_sessions, METHOD_EFFECT, KeptSession, Nothing);

/* Who is playing, and where. */

RECORD(PlayerPresence,
       (1, ID, player_id),
       (2, TEXT, zone, .optional = true, .doc = "Left out for one who is not playing."));

RECORD(PlayerPresences,
       (1, LIST(PlayerPresence), players, .max = PLAYER_LIST_LIMIT));

/* No subject. The same list, with its zones filled in. */
METHOD(world, find_presences, METHOD_QUERY, PlayerPresences, PlayerPresences);

/* OPS-1: a shutdown that an admin schedules. */

/* The message goes in a session's close, like the reason for a kick. */
RECORD(ShutdownOrder,
       (1, INT, in_s, .min = 1, .max = SHUTDOWN_LIMIT_S),
       (2, TEXT, message, .min = 1, .max = REASON_LIMIT, .not_blank = true));

RECORD(Shutdown,
       (1, LONG, at_ms, .optional = true, .doc = "Unix time. Left out if none is scheduled."),
       (2, TEXT, message, .optional = true, .max = REASON_LIMIT));

METHOD(world, get_shutdown, METHOD_QUERY, Nothing, Shutdown);
METHOD(world, schedule_shutdown, METHOD_OP, ShutdownOrder, Shutdown);
METHOD(world, cancel_shutdown, METHOD_OP, Nothing, Shutdown);
