#include "gateway/rest/naming.h"

typedef struct {
    const RecordType *type;
    const void *record;
    NamedRows rows;
    size_t named; /* how many of the rows have been asked about */
} Naming;

static void ask_next(RequestContext *context);

/* Of the rows that are next. Accounts gives names a list at a time. */
static size_t batch_size(const Naming *naming)
{
    size_t left = naming->rows.count - naming->named;
    return left < PLAYER_LIST_LIMIT ? left : PLAYER_LIST_LIMIT;
}

static void *member_in_batch(const Naming *naming, size_t index, size_t offset)
{
    return (char *)naming->rows.items + (naming->named + index) * naming->rows.size + offset;
}

static void on_named(RequestContext *context)
{
    Naming *naming = context->progress;
    NamedPlayerList names = ((const PlayerNames *)context->reply)->players;
    for (size_t index = 0; index < names.count && index < batch_size(naming); index++)
        *(const char **)member_in_batch(naming, index, naming->rows.name_offset) =
            arena_copy_text(http_arena(context->request), names.items[index].name);
    naming->named += batch_size(naming);
    ask_next(context);
}

static void ask_next(RequestContext *context)
{
    const Naming *naming = context->progress;
    NamedPlayer players[PLAYER_LIST_LIMIT];
    size_t count = batch_size(naming);
    for (size_t index = 0; index < count; index++)
        players[index] =
            (NamedPlayer){*(uint64_t *)member_in_batch(naming, index, naming->rows.id_offset), ""};
    if (count > 0)
        request_call(context, &accounts_name_players_method, &(PlayerNames){{players, count}},
                     on_named);
    else
        request_respond_record(context, naming->type, naming->record);
}

void request_respond_with_names(RequestContext *context, const RecordType *type, const void *record,
                                NamedRows rows)
{
    Naming *naming = ARENA_NEW(http_arena(context->request), Naming);
    *naming = (Naming){type, record, .rows = rows};
    context->progress = naming;
    ask_next(context);
}
