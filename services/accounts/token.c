#include "services/accounts/token.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

static const char *const kind_names[] = {[TOKEN_ACCESS] = "access", [TOKEN_REFRESH] = "refresh"};

static const char *make_for_generation(Work *work, TokenKind kind, const SessionRow *session,
                                       int64_t generation)
{
    const AccountSettings *settings = work->context;
    const char *shown = arena_format(work->arena, "%" PRIu64 ".%" PRId64, session->id, generation);
    /* Keeps a token from fitting another session that comes to have its id, as after a restore. */
    const char *origin = arena_format(work->arena, "%" PRIu64 ".%" PRId64, session->player_id,
                                      session->opened_at_ms);
    Digest hash = DIGEST_OF(&settings->key, "token", kind_names[kind], shown, origin);
    return arena_format(work->arena, "%s.%s", shown, digest_hex(hash, work->arena));
}

const char *token_make(Work *work, TokenKind kind, const SessionRow *session)
{
    return make_for_generation(work, kind, session, session->generation);
}

static bool take_number(char **rest, int64_t *number)
{
    const char *field = strsep(rest, ".");
    return field && text_to_integer(field, number) && *number > 0;
}

SessionRow *token_find_session(Work *work, TokenKind kind, const char *token, int64_t *generation)
{
    char *rest = arena_copy_text(work->arena, token);
    int64_t id;
    if (!take_number(&rest, &id) || !take_number(&rest, generation))
        return NULL;
    SessionRow *session = sessions_row(work, BY_ID((uint64_t)id));
    if (!session)
        return NULL;
    const char *expected = make_for_generation(work, kind, session, *generation);
    size_t size = strlen(expected);
    return strlen(token) == size && sodium_memcmp(token, expected, size) == 0 ? session : NULL;
}
