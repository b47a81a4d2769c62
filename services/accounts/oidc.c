#include "services/accounts/oidc.h"

#include "core/clock.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/ticks.h"
#include "services/accounts/id_token.h"
#include "services/accounts/proof.h"
#include "json/record_json.h"

#include <stdlib.h>
#include <string.h>

enum {
    STATUS_OK = 200,
    TIMEOUT_S = 5, /* for each of two documents */
    DOCUMENT_LIMIT = 256 * 1024,
    ENTRY_LIMIT = 32,
    WAITING_LIMIT = 512,
    REFETCH_INTERVAL_S = 30,
    RETRY_INTERVAL_S = 1,         /* while there are no keys at all */
    KEYS_FRESH_S = 60 * 60,       /* so that a withdrawn key stops working */
    KEYS_USABLE_S = 24 * 60 * 60, /* while the issuer is away */
};

typedef struct {
    PreHandler *pre;
    IdToken token;
} Waiter;

typedef struct {
    HttpClient *client;
    const char *url;
    const char *keys_url; /* NULL to discover it */
    const char *client_ids[ENTRY_LIMIT];
    size_t client_id_count;

    KeySet *keys;
    double fetched_at_s;
    double next_fetch_s;   /* the earliest */
    bool is_away;          /* the latest fetch failed */
    ARRAY(Waiter) waiters; /* not empty while a fetch is under way */
} Issuer;

struct Oidc {
    Arena arena;
    Issuer issuers[ENTRY_LIMIT];
    size_t count;
};

static Issuer *find_issuer(Oidc *oidc, const char *url)
{
    for (size_t index = 0; index < oidc->count; index++) {
        if (text_equal(oidc->issuers[index].url, url))
            return &oidc->issuers[index];
    }
    return NULL;
}

static bool add_entry(Oidc *oidc, char *entry, HttpClient *client, Failure *failure)
{
    static const char spaces[] = " \t\n";
    char *rest = NULL;
    const char *url = strtok_r(entry, spaces, &rest);
    const char *client_id = url ? strtok_r(NULL, spaces, &rest) : NULL;
    const char *keys_url = client_id ? strtok_r(NULL, spaces, &rest) : NULL;
    if (!client_id || (keys_url && strtok_r(NULL, spaces, &rest)) || strlen(url) > ISSUER_LIMIT)
        return FAIL(failure, "each entry is ISSUER CLIENT_ID, and perhaps KEYS_URL");
    if (!http_client_check_secure_url(url, failure) ||
        (keys_url && !http_client_check_secure_url(keys_url, failure)))
        return FAIL(failure, "each address %s", failure->text);
    Issuer *issuer = find_issuer(oidc, url);
    if (!issuer) {
        issuer = &oidc->issuers[oidc->count++];
        *issuer = (Issuer){client, .url = url};
    }
    issuer->client_ids[issuer->client_id_count++] = client_id;
    if (keys_url)
        issuer->keys_url = keys_url;
    return true;
}

Oidc *oidc_create(const char *issuers, HttpClient *client, Failure *failure)
{
    Oidc *oidc = NEW(Oidc);
    char *rest = arena_copy_text(&oidc->arena, issuers);
    bool is_read = true;
    for (size_t count = 0; rest && is_read; count++)
        is_read = count < ENTRY_LIMIT ? add_entry(oidc, strsep(&rest, ","), client, failure)
                                      : FAIL(failure, "it may have %d entries", ENTRY_LIMIT);
    if (is_read)
        return oidc;
    failure_set(failure, "--oidc-issuers: %s", failure->text);
    oidc_destroy(oidc);
    return NULL;
}

void oidc_destroy(Oidc *oidc)
{
    if (!oidc)
        return;
    for (Issuer *issuer = oidc->issuers; issuer < oidc->issuers + oidc->count; issuer++) {
        for (size_t index = 0; index < issuer->waiters.count; index++)
            pre_handler_answer(issuer->waiters.items[index].pre, REFUSE_UNAVAILABLE);
        free(issuer->waiters.items);
        key_set_free(issuer->keys);
    }
    arena_free(&oidc->arena);
    free(oidc);
}

static SignatureCheck check_signature(const Issuer *issuer, const IdToken *token)
{
    bool is_usable = clock_seconds() < issuer->fetched_at_s + KEYS_USABLE_S;
    return key_set_check(is_usable ? issuer->keys : NULL, token);
}

/* An issuer's URL has no spaces, so no two identities have one subject. */
static void conclude(const Issuer *issuer, const Waiter *waiter, SignatureCheck check)
{
    PreHandler *pre = waiter->pre;
    if (check == SIGNATURE_GOOD)
        proof_accept(pre, arena_format(pre->arena, "%s %s", issuer->url, waiter->token.subject),
                     issuer->url);
    else if (check == SIGNATURE_KEY_UNKNOWN && issuer->is_away)
        pre_handler_answer(pre, REFUSE_PROVIDER_UNAVAILABLE);
    else
        pre_handler_answer(pre, REFUSE_BAD_CREDENTIALS);
}

/* `problem` is NULL if the keys came. The first keys to come are no refetch, and delay none. */
static void end_fetch(Issuer *issuer, KeySet *keys, const char *problem)
{
    double now_s = clock_seconds();
    if (issuer->keys || !keys)
        issuer->next_fetch_s = now_s + (issuer->keys ? REFETCH_INTERVAL_S : RETRY_INTERVAL_S);
    issuer->is_away = !keys;
    if (keys) {
        key_set_free(issuer->keys);
        issuer->keys = keys;
        issuer->fetched_at_s = now_s;
    } else {
        LOG(LOG_WARNING, "cannot get an issuer's keys", LOG_TEXT("issuer", issuer->url),
            LOG_TEXT("reason", problem));
    }
    for (size_t index = 0; index < issuer->waiters.count; index++) {
        const Waiter *waiter = &issuer->waiters.items[index];
        conclude(issuer, waiter, check_signature(issuer, &waiter->token));
    }
    issuer->waiters.count = 0;
}

static void fetch(Issuer *issuer, const char *url, OutgoingCallback *on_reply)
{
    OutgoingRequest request = {
        .method = "GET",
        .url = url,
        .timeout_s = TIMEOUT_S,
        .reply_limit = DOCUMENT_LIMIT,
        .on_reply = on_reply,
        .context = issuer,
    };
    http_client_send(issuer->client, &request);
}

/* NULL for a good reply. */
static const char *problem_with(const OutgoingReply *reply)
{
    if (reply->error)
        return reply->error;
    return reply->status == STATUS_OK ? NULL : "the status is not 200";
}

static void on_keys(void *context, const OutgoingReply *reply)
{
    const char *problem = problem_with(reply);
    KeySet *keys = problem ? NULL : key_set_parse(reply->body);
    end_fetch(context, keys, problem || keys ? problem : "it publishes no key that can be used");
}

/* Requests go only where the operator said, whatever the document says. */
static void on_discovery(void *context, const OutgoingReply *reply)
{
    Issuer *issuer = context;
    json_t *json = NULL;
    const char *problem = problem_with(reply);
    if (!problem && (json_parse(reply->body, &json, NULL) ||
                     !text_equal(json_string_value(json_object_get(json, "issuer")), issuer->url)))
        problem = "its openid-configuration does not name this issuer";
    const char *keys_url = text_or_empty(json_string_value(json_object_get(json, "jwks_uri")));
    if (!problem && !http_client_same_origin(keys_url, issuer->url))
        problem = "its jwks_uri is on another host: give that as KEYS_URL in --oidc-issuers";
    if (problem)
        end_fetch(issuer, NULL, problem);
    else
        fetch(issuer, keys_url, on_keys);
    json_decref(json);
}

static void begin_fetch(Issuer *issuer, Arena *scratch)
{
    const char *url = issuer->url;
    if (issuer->keys_url)
        fetch(issuer, issuer->keys_url, on_keys);
    else
        fetch(issuer,
              arena_format(scratch, "%s%s.well-known/openid-configuration", url,
                           url[strlen(url) - 1] == '/' ? "" : "/"),
              on_discovery);
}

static void wait_for_keys(Issuer *issuer, const Waiter *waiter)
{
    if (issuer->waiters.count >= WAITING_LIMIT) {
        pre_handler_answer(waiter->pre, REFUSE_OVERLOADED);
        return;
    }
    *ARRAY_PUSH(&issuer->waiters) = *waiter;
    if (issuer->waiters.count == 1)
        begin_fetch(issuer, waiter->pre->arena);
}

static bool is_for_a_client(const Issuer *issuer, const IdToken *token)
{
    for (size_t index = 0; index < issuer->client_id_count; index++) {
        if (id_token_is_for(token, issuer->client_ids[index]))
            return true;
    }
    return false;
}

void oidc_check(Oidc *oidc, PreHandler *pre, const char *id_token)
{
    Waiter waiter = {.pre = pre};
    IdToken *token = &waiter.token;
    Issuer *issuer =
        id_token_parse(id_token, pre->arena, token) ? find_issuer(oidc, token->issuer) : NULL;
    if (!issuer || !is_for_a_client(issuer, token) ||
        !id_token_is_current(token, (double)clock_unix_ms() / MS_PER_SECOND)) {
        pre_handler_answer(pre, REFUSE_BAD_CREDENTIALS);
        return;
    }
    double now_s = clock_seconds();
    SignatureCheck check = check_signature(issuer, token);
    bool wants_keys =
        check == SIGNATURE_KEY_UNKNOWN || now_s >= issuer->fetched_at_s + KEYS_FRESH_S;
    if (wants_keys && now_s >= issuer->next_fetch_s)
        wait_for_keys(issuer, &waiter);
    else
        conclude(issuer, &waiter, check);
}
