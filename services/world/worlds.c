#include "services/world/worlds.h"

#include "core/retention.h"
#include "core/unicode/unicode.h"
#include "service/spoken_code.h"
#include "services/world/context.h"
#include "services/world/sessions.h"

#include <inttypes.h>

enum { INVITE_LENGTH = 10, RESTORABLE_DAYS = 7 };

RECORD(FoundWorlds,
       (1, LIST(OpenWorldRow), worlds, .max = ADMIN_PAGE_LIMIT + 1));

static bool is_admin(const Work *work)
{
    return work->subject == 0;
}

static bool is_known(Work *work, const WorldRow *world)
{
    if (is_admin(work))
        return true;
    if (world_is_deleted(world))
        return world->owner == work->subject && work->now_ms < world->purge_at_ms;
    return world_is_open(world) || member_find(work, work->subject, world->world);
}

WorldRow *world_find_known(Work *work, const char *id)
{
    members_rows(work, BY_ID(work->subject));
    WorldRow *world = worlds_row(work, BY_TEXT(id));
    return world && is_known(work, world) ? world : NULL;
}

Refusal world_find_owned(Work *work, const char *id, WorldRow **world)
{
    *world = world_find_known(work, id);
    if (!*world || (*world)->is_purging)
        return REFUSE_NO_SUCH_WORLD;
    return is_admin(work) || (*world)->owner == work->subject ? ACCEPTED : REFUSE_NOT_WORLD_OWNER;
}

WorldView world_describe(Work *work, const WorldRow *world)
{
    const MemberRow *member = member_find(work, work->subject, world->world);
    bool is_owner = !is_admin(work) && world->owner == work->subject;
    return (WorldView){
        .id = world->world,
        .name = world->name,
        .is_open = world_is_open(world),
        .is_owner = is_owner,
        .invite = is_owner || is_admin(work) ? spoken_code_show(world->invite, work->arena) : "",
        .player_id = member ? member->player_id : 0,
        .settings = world_settings(work, world),
        .members = world->members,
        .online = world->online,
        .created_at_ms = world->created_at_ms,
        .restorable_until_ms = world->purge_at_ms,
        .owner_player_id = world->owner_player,
    };
}

Refusal world_store_and_describe(Work *work, const WorldRow *world)
{
    worlds_put(work, world);
    *(WorldView *)work->reply = world_describe(work, world);
    return ACCEPTED;
}

uint64_t world_number(const WorldRow *world)
{
    uint64_t number = 0;
    return text_to_id(world->world, &number) ? number : 0;
}

static Refusal set_name(Work *work, WorldRow *world, const char *typed)
{
    world->name = unicode_normalize(work->arena, UNICODE_NFC, bytes_of_text(typed));
    world->folded = unicode_normalize(work->arena, UNICODE_NFKC_CASEFOLD, bytes_of_text(typed));
    if (unicode_is_one_line(bytes_of_text(typed)) &&
        !record_check(&WorldDraft_type, &(WorldDraft){.name = world->name}, NULL))
        return ACCEPTED;
    return work_refuse(work, REFUSE_BAD_NAME,
                       "a world's name has up to %d characters, and no control characters",
                       WORLD_NAME_LIMIT);
}

/* Not from the handler's dice, which are not made to keep secrets. */
void world_draw_invite(PreHandler *pre)
{
    pre->prepared = spoken_code_draw(INVITE_LENGTH, pre->arena);
    pre_handler_proceed(pre);
}

static Refusal set_invite(Work *work, WorldRow *world)
{
    const char *drawn = work->prepared;
    if (invites_row(work, BY_TEXT(drawn)))
        return REFUSE_OVERLOADED;
    invites_delete(work, &(InviteRow){.invite = world->invite});
    invites_put(work, &(InviteRow){drawn, world->world});
    world->invite = drawn;
    return ACCEPTED;
}

static Refusal create_open(Work *work, const WorldRow *world)
{
    if (open_worlds_rows(work, WHOLE_TABLE).count >= OPEN_WORLD_LIMIT)
        return work_refuse(work, REFUSE_TOO_MANY_WORLDS, "there may be %d open worlds",
                           OPEN_WORLD_LIMIT);
    open_worlds_put(work, &(OpenWorldRow){world->world});
    return world_store_and_describe(work, world);
}

static Refusal create_private(Work *work, WorldRow *world)
{
    if (world_limits(work)->private_worlds == PRIVATE_WORLDS_OFF)
        return REFUSE_PRIVATE_WORLDS_OFF;
    Refusal refusal = set_invite(work, world);
    if (!refusal)
        refusal = member_check_room(work, work->subject, TO_CREATE);
    return refusal ? refusal : member_admit(work, world);
}

Refusal world_create_world(Work *work)
{
    const WorldDraft *draft = work->request;
    WorldRow world = {
        .world = arena_format(work->arena, "%" PRIu64, work_new_id(work)),
        .owner = work->subject,
        .invite = "",
        .settings = "{}",
        .created_at_ms = work->now_ms,
    };
    Refusal refusal = set_name(work, &world, draft->name);
    if (!refusal)
        refusal = world_apply_settings(work, &world, draft->settings);
    if (refusal)
        return refusal;
    return is_admin(work) ? create_open(work, &world) : create_private(work, &world);
}

static void list_if_known(Work *work, const char *id, WorldViewList *listed)
{
    const WorldRow *world = world_find_known(work, id);
    if (world && listed->count < WORLD_LIST_LIMIT)
        listed->items[listed->count++] = world_describe(work, world);
}

Refusal world_list_worlds(Work *work)
{
    MemberRowList own = members_rows(work, BY_ID(work->subject));
    OpenWorldRowList open = open_worlds_rows(work, WHOLE_TABLE);
    WorldViewList *listed = &((WorldListing *)work->reply)->worlds;
    listed->items = ARENA_ARRAY(work->arena, WorldView, 1 + own.count + open.count);
    list_if_known(work, DEFAULT_WORLD_NAME, listed);
    for (size_t index = 0; index < own.count; index++) {
        if (!own.items[index].is_banned)
            list_if_known(work, own.items[index].world, listed);
    }
    for (size_t index = 0; index < open.count; index++) {
        if (!member_find(work, work->subject, open.items[index].world))
            list_if_known(work, open.items[index].world, listed);
    }
    return ACCEPTED;
}

void world_before_search(PreHandler *pre)
{
    WorldSearch *search = record_clone(&WorldSearch_type, pre->request, pre->arena);
    search->q = unicode_normalize(pre->arena, UNICODE_NFKC_CASEFOLD, bytes_of_text(search->q));
    search->limit = search->limit ? search->limit : ADMIN_PAGE_SIZE;
    pre->request = search;
    pre_handler_search(pre, "search_worlds.sql", &FoundWorlds_type);
}

Refusal world_search_worlds(Work *work)
{
    size_t size = (size_t)((const WorldSearch *)work->request)->limit;
    OpenWorldRowList found = ((const FoundWorlds *)work->prepared)->worlds;
    WorldListing *page = work->reply;
    page->worlds.items = ARENA_ARRAY(work->arena, WorldView, found.count);
    for (size_t index = 0; index < found.count && index < size; index++)
        list_if_known(work, found.items[index].world, &page->worlds);
    for (size_t index = 0; index < page->worlds.count; index++)
        page->worlds.items[index].invite = "";
    if (found.count > size)
        page->next_cursor = found.items[size - 1].world;
    return ACCEPTED;
}

Refusal world_get_world(Work *work)
{
    const WorldRow *world = world_find_known(work, ((const WorldChoice *)work->request)->world);
    if (!world)
        return REFUSE_NO_SUCH_WORLD;
    *(WorldView *)work->reply = world_describe(work, world);
    return ACCEPTED;
}

Refusal world_check_world(Work *work)
{
    const WorldRow *world = worlds_row(work, BY_TEXT(work->world));
    return world && !world->is_purging ? ACCEPTED : REFUSE_NO_SUCH_WORLD;
}

Refusal world_rename_world(Work *work)
{
    const WorldNaming *naming = work->request;
    WorldRow *world;
    Refusal refusal = world_find_owned(work, naming->world, &world);
    if (!refusal)
        refusal = set_name(work, world, naming->name);
    return refusal ? refusal : world_store_and_describe(work, world);
}

Refusal world_replace_invite(Work *work)
{
    WorldRow *world;
    Refusal refusal = world_find_owned(work, ((const WorldChoice *)work->request)->world, &world);
    if (!refusal)
        refusal = set_invite(work, world);
    return refusal ? refusal : world_store_and_describe(work, world);
}

void world_close(Work *work, WorldRow *world, int64_t purge_at_ms)
{
    world->purge_at_ms = purge_at_ms;
    work_send_in(work, world->world, &accounts_close_world_method, world_number(world), NULL);
    sessions_review(work);
}

Refusal world_delete_world(Work *work)
{
    WorldRow *world;
    Refusal refusal = world_find_owned(work, ((const WorldChoice *)work->request)->world, &world);
    if (refusal)
        return refusal;
    if (world_is_main(world))
        return REFUSE_WORLD_IS_MAIN;
    if (!world_is_deleted(world))
        world_close(work, world, work->now_ms + (int64_t)RESTORABLE_DAYS * DAY_MS);
    world->is_deleted_by_admin |= is_admin(work);
    return world_store_and_describe(work, world);
}

Refusal world_restore_world(Work *work)
{
    WorldRow *world;
    Refusal refusal = world_find_owned(work, ((const WorldChoice *)work->request)->world, &world);
    if (refusal)
        return refusal;
    if (!world_is_deleted(world))
        return world_store_and_describe(work, world);
    if (work->now_ms >= world->purge_at_ms)
        return REFUSE_NO_SUCH_WORLD;
    if (world->is_deleted_by_admin && !is_admin(work))
        return work_refuse(work, REFUSE_FORBIDDEN, "an admin has deleted this world");
    refusal = is_admin(work) ? ACCEPTED : member_check_room(work, work->subject, TO_RESTORE);
    if (refusal)
        return refusal;
    world->purge_at_ms = 0;
    world->is_deleted_by_admin = false;
    work_send_in(work, world->world, &accounts_open_world_method, world_number(world), NULL);
    return world_store_and_describe(work, world);
}
