#include "services/accounts/steam.h"

#include "core/log.h"
#include "core/memory.h"
#include "process/secret.h"
#include "services/accounts/proof.h"
#include "json/record_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

enum {
    STATUS_OK = 200,
    TIMEOUT_S = 5,
    REPLY_LIMIT = 16 * 1024,
    WAITING_LIMIT = 512,
};

/* One call to Steam. The bus resends a slow request, and all its copies wait for the same call. */
typedef struct Inquiry {
    Steam *steam;
    const char *ticket; /* the first waiter's */
    ARRAY(PreHandler *) waiters;
    LIST_ENTRY(Inquiry) link;
} Inquiry;

struct Steam {
    HttpClient *client;
    Arena arena;
    const char *url; /* all but the ticket */
    LIST_HEAD(, Inquiry) inquiries;
    size_t waiting;
};

static const char *or_default(const char *given, const char *usual)
{
    return text_is_empty(given) ? usual : given;
}

static bool make_url(Steam *steam, const ProviderSettings *settings, Failure *failure)
{
    const char *base = or_default(settings->steam_url, "https://partner.steam-api.com");
    uint64_t app_id = 0;
    if (!text_to_id(settings->steam_app_id, &app_id) || app_id == 0 || app_id > UINT32_MAX)
        return FAIL(failure, "--steam-app-id must be the app's number");
    if (!http_client_check_secure_url(base, failure))
        return FAIL(failure, "--steam-url %s", failure->text);
    Buffer key = {0};
    SecretSource source = {settings->steam_key, settings->steam_key_file};
    bool is_read = secret_read("steam-key", source, &key, failure) &&
                   (key.size > 0 || FAIL(failure, "the Steam key is empty"));
    Arena *arena = &steam->arena;
    steam->url =
        arena_format(arena,
                     "%s%sISteamUserAuth/AuthenticateUserTicket/v1/?key=%s&appid=%" PRIu64
                     "&identity=%s&ticket=",
                     base, base[strlen(base) - 1] == '/' ? "" : "/",
                     http_client_escape(buffer_text(&key), arena), app_id,
                     http_client_escape(or_default(settings->steam_identity, "paddock"), arena));
    secret_free(&key);
    return is_read;
}

Steam *steam_create(const ProviderSettings *settings, HttpClient *client, Failure *failure)
{
    Steam *steam = NEW(Steam);
    steam->client = client;
    if (make_url(steam, settings, failure))
        return steam;
    steam_destroy(steam);
    return NULL;
}

static void finish(Inquiry *inquiry, Refusal refusal, uint64_t steam_id)
{
    LIST_REMOVE(inquiry, link);
    inquiry->steam->waiting -= inquiry->waiters.count;
    for (size_t index = 0; index < inquiry->waiters.count; index++) {
        PreHandler *pre = inquiry->waiters.items[index];
        const char *subject = arena_format(pre->arena, "%" PRIu64, steam_id);
        if (refusal)
            pre_handler_answer(pre, refusal);
        else
            proof_accept(pre, subject, subject);
    }
    free(inquiry->waiters.items);
    free(inquiry);
}

void steam_destroy(Steam *steam)
{
    if (!steam)
        return;
    for (Inquiry *inquiry = LIST_FIRST(&steam->inquiries), *next; inquiry; inquiry = next) {
        next = LIST_NEXT(inquiry, link);
        finish(inquiry, REFUSE_UNAVAILABLE, 0);
    }
    arena_free(&steam->arena);
    free(steam);
}

/* `ownersteamid` is whoever lends the game through Family Sharing, and is not who plays. */
Refusal steam_read_reply(Bytes body, uint64_t *steam_id)
{
    json_t *json = NULL;
    if (json_parse(body, &json, NULL))
        return REFUSE_PROVIDER_UNAVAILABLE;
    const json_t *response = json_object_get(json, "response");
    const json_t *params = json_object_get(response, "params");
    const char *id = json_string_value(json_object_get(params, "steamid"));
    Refusal refusal = REFUSE_PROVIDER_UNAVAILABLE;
    if (json_is_object(json_object_get(response, "error")))
        refusal = REFUSE_BAD_CREDENTIALS;
    else if (text_equal(json_string_value(json_object_get(params, "result")), "OK") && id &&
             text_to_id(id, steam_id) && *steam_id != 0)
        refusal = ACCEPTED;
    json_decref(json);
    return refusal;
}

static void on_reply(void *context, const OutgoingReply *reply)
{
    uint64_t steam_id = 0;
    Refusal refusal = reply->error || reply->status != STATUS_OK
                          ? REFUSE_PROVIDER_UNAVAILABLE
                          : steam_read_reply(reply->body, &steam_id);
    if (refusal == REFUSE_PROVIDER_UNAVAILABLE)
        LOG(LOG_WARNING, "Steam did not check a ticket", LOG_INTEGER("status", reply->status),
            LOG_TEXT("reason", or_default(reply->error, "an unexpected reply")));
    finish(context, refusal, steam_id);
}

static Inquiry *inquire(Steam *steam, const char *ticket, Arena *scratch)
{
    for (Inquiry *known = LIST_FIRST(&steam->inquiries); known; known = LIST_NEXT(known, link)) {
        if (text_equal(known->ticket, ticket))
            return known;
    }
    Inquiry *inquiry = NEW(Inquiry);
    *inquiry = (Inquiry){steam, .ticket = ticket};
    LIST_INSERT_HEAD(&steam->inquiries, inquiry, link);
    OutgoingRequest request = {
        .method = "GET",
        .url = arena_format(scratch, "%s%s", steam->url, http_client_escape(ticket, scratch)),
        .timeout_s = TIMEOUT_S,
        .reply_limit = REPLY_LIMIT,
        .on_reply = on_reply,
        .context = inquiry,
    };
    http_client_send(steam->client, &request);
    return inquiry;
}

void steam_check(Steam *steam, PreHandler *pre, const char *ticket)
{
    if (steam->waiting >= WAITING_LIMIT) {
        pre_handler_answer(pre, REFUSE_OVERLOADED);
        return;
    }
    Inquiry *inquiry = inquire(steam, ticket, pre->arena);
    *ARRAY_PUSH(&inquiry->waiters) = pre;
    steam->waiting++;
}
