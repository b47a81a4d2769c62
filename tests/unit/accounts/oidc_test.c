/* ID-4: when an issuer's keys are fetched, and from where. The clock and the network are ours. */
#include "services/accounts/oidc.h"

#include "core/clock.h"
#include "services/accounts/proof.h"

#include <cjose/jws.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define ISSUER "https://login.example.com"
#define KEYS_URL ISSUER "/keys"

enum { HOUR_S = 3600, PENDING = -1, STATUS_OK = 200, STATUS_AWAY = 503 };

static Arena arena;
static Oidc *oidc;
static cjose_jwk_t *old_key;
static cjose_jwk_t *new_key;
static double now_s;
static OutgoingRequest asked; /* its URL is NULL once it is answered */
static int outcome;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends the calls here */
double __wrap_clock_seconds(void);
OutgoingCall *__wrap_http_client_send(HttpClient *client, const OutgoingRequest *request);
void __wrap_pre_handler_answer(PreHandler *pre, Refusal refusal);
void __wrap_proof_accept(PreHandler *pre, const char *subject, const char *name);

double __wrap_clock_seconds(void)
{
    return now_s;
}

OutgoingCall *__wrap_http_client_send(UNUSED HttpClient *client, const OutgoingRequest *request)
{
    assert_null(asked.url);
    asked = *request;
    asked.url = arena_copy_text(&arena, request->url);
    return NULL;
}

void __wrap_pre_handler_answer(UNUSED PreHandler *pre, Refusal refusal)
{
    outcome = (int)refusal;
}

void __wrap_proof_accept(UNUSED PreHandler *pre, const char *subject, UNUSED const char *name)
{
    assert_string_equal(subject, ISSUER " ada");
    outcome = ACCEPTED;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static cjose_jwk_t *named(cjose_jwk_t *key, const char *id)
{
    assert_true(cjose_jwk_set_kid(key, id, strlen(id), NULL));
    return key;
}

static int present(const cjose_jwk_t *key)
{
    static const char claims[] =
        "{\"iss\": \"" ISSUER "\", \"sub\": \"ada\", \"aud\": \"game\", \"exp\": 1e12}";
    bool is_rsa = cjose_jwk_get_kty(key, NULL) == CJOSE_JWK_KTY_RSA;
    cjose_header_t *header = cjose_header_new(NULL);
    cjose_header_set(header, "alg", is_rsa ? "PS256" : "ES256", NULL);
    cjose_header_set(header, "kid", cjose_jwk_get_kid(key, NULL), NULL);
    cjose_jws_t *token = cjose_jws_sign(key, header, (const uint8_t *)claims, strlen(claims), NULL);
    const char *text = NULL;
    assert_true(cjose_jws_export(token, &text, NULL));
    PreHandler *pre = ARENA_NEW(&arena, PreHandler);
    pre->arena = &arena;
    outcome = PENDING;
    oidc_check(oidc, pre, arena_copy_text(&arena, text));
    cjose_jws_release(token);
    cjose_header_release(header);
    return outcome;
}

static int answer(const char *url, int status, const char *body)
{
    assert_non_null(asked.url);
    assert_string_equal(asked.url, url);
    asked.url = NULL;
    asked.on_reply(asked.context, &(OutgoingReply){status, .body = bytes_of_text(body)});
    return outcome;
}

static int discover(const char *issuer, const char *keys_url)
{
    return answer(
        ISSUER "/.well-known/openid-configuration", STATUS_OK,
        arena_format(&arena, "{\"issuer\":\"%s\",\"jwks_uri\":\"%s\"}", issuer, keys_url));
}

static int publish(const cjose_jwk_t *key)
{
    char *json = cjose_jwk_to_json(key, false, NULL);
    const char *body = arena_format(&arena, "{\"keys\": [%s]}", json);
    free(json);
    discover(ISSUER, KEYS_URL);
    return answer(KEYS_URL, STATUS_OK, body);
}

static int be_away(void)
{
    discover(ISSUER, KEYS_URL);
    return answer(KEYS_URL, STATUS_AWAY, "");
}

static int set_up(UNUSED void **state)
{
    now_s = 1;
    oidc = oidc_create(ISSUER " game", NULL, NULL);
    old_key = named(cjose_jwk_create_EC_random(CJOSE_JWK_EC_P_256, NULL), "old");
    new_key = named(cjose_jwk_create_EC_random(CJOSE_JWK_EC_P_256, NULL), "new");
    return 0;
}

static int tear_down(UNUSED void **state)
{
    asked.url = NULL;
    oidc_destroy(oidc);
    cjose_jwk_release(old_key);
    cjose_jwk_release(new_key);
    arena_free(&arena);
    return 0;
}

static void id_4_an_unknown_kid_refetches_at_most_every_30_s(UNUSED void **state)
{
    assert_int_equal(present(old_key), PENDING);
    assert_int_equal(present(old_key), PENDING);
    assert_int_equal(publish(old_key), ACCEPTED);
    assert_int_equal(present(new_key), PENDING);
    assert_int_equal(publish(old_key), REFUSE_BAD_CREDENTIALS);
    now_s += 29;
    assert_int_equal(present(new_key), REFUSE_BAD_CREDENTIALS);
    now_s += 1;
    assert_int_equal(present(old_key), ACCEPTED);
    assert_int_equal(present(new_key), PENDING);
    assert_int_equal(publish(new_key), ACCEPTED);
}

static void id_4_a_withdrawn_key_stops_working_within_an_hour(UNUSED void **state)
{
    present(old_key);
    publish(old_key);
    now_s += HOUR_S;
    assert_int_equal(present(old_key), PENDING);
    assert_int_equal(publish(new_key), REFUSE_BAD_CREDENTIALS);
}

static void id_4_known_keys_serve_for_a_day_while_the_issuer_is_away(UNUSED void **state)
{
    present(old_key);
    publish(old_key);
    now_s += 23 * HOUR_S;
    present(old_key);
    assert_int_equal(be_away(), ACCEPTED);
    assert_int_equal(present(new_key), REFUSE_PROVIDER_UNAVAILABLE);
    now_s += HOUR_S;
    present(old_key);
    assert_int_equal(be_away(), REFUSE_PROVIDER_UNAVAILABLE);
}

static void id_4_discovery_leads_nowhere_but_to_the_issuer(UNUSED void **state)
{
    const char *const documents[][2] = {
        {ISSUER "/", KEYS_URL},
        {ISSUER, "https://keys.example.com/keys"},
        {ISSUER, ISSUER ":8443/keys"},
        {ISSUER, "http://login.example.com:443/keys"},
        {ISSUER, ISSUER "@keys.example.com/keys"},
        {ISSUER, ""},
    };
    for (size_t index = 0; index < COUNT_OF(documents); index++) {
        now_s += 1;
        present(old_key);
        assert_int_equal(discover(documents[index][0], documents[index][1]),
                         REFUSE_PROVIDER_UNAVAILABLE);
        assert_null(asked.url);
    }
}

static void id_4_an_rsa_key_needs_2048_bits(UNUSED void **state)
{
    for (size_t bits = 1024; bits <= 2048; bits *= 2) {
        cjose_jwk_t *key = named(cjose_jwk_create_RSA_random(bits, NULL, 0, NULL), "rsa");
        now_s += 1;
        present(key);
        assert_int_equal(publish(key), bits == 2048 ? ACCEPTED : REFUSE_PROVIDER_UNAVAILABLE);
        cjose_jwk_release(key);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(id_4_an_unknown_kid_refetches_at_most_every_30_s),
        TEST(id_4_a_withdrawn_key_stops_working_within_an_hour),
        TEST(id_4_known_keys_serve_for_a_day_while_the_issuer_is_away),
        TEST(id_4_discovery_leads_nowhere_but_to_the_issuer),
        TEST(id_4_an_rsa_key_needs_2048_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
