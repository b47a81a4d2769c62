/* What outside identity providers send, and what players pass on from them. */
#include "http_client/http_client.h"
#include "services/accounts/id_token.h"
#include "services/accounts/oidc.h"
#include "services/accounts/steam.h"
#include "tests/fuzz/harness/fuzz.h"

#include <sodium.h>
#include <string.h>

static const char published[] =
    "{\"keys\":[{\"kty\":\"RSA\",\"n\":\"siK8Vs15E74LBxcTB7Wqx-H6vOZ-BQDM-sf-eOohpEH7G3knf"
    "sZgLAkVnQDn6Jj5xiqn-XOHETBDGcfWe5qxMjUkq-TeBBnUgWd7qN6sPYDIS38gKlYj_FPhD_gbQ"
    "RUlnfO8qOSc-S5Nl50VqWE8NHVWWqGlpS66qN-JUFmKzqqi93GYQIld7xqfdmn3gx5WtQe_2dK-p"
    "Im3-yQQ0B_ErZNzQWATSY7jOs2_5cpL1gF4MlNn3yfRx2DDz6lo0oiVNyslZaSj3SWtHeMUsslKo"
    "TAPbp73loVQYBWoXcQ4E13jG9DAt_B3LI0ATPkDSeqkNavy5AYHqnwOy003REyP4w\",\"e\":\"AQAB"
    "\",\"kid\":\"r\",\"use\":\"sig\"},{\"kty\":\"EC\",\"x\":\"f8qzb_v-5hKORicB34VQgf30aSNDpe7Ezb"
    "MKzrQR2gw\",\"y\":\"5ftAbK4q-wC36lvvgZ2x4_fCNhS5u0zoReHqc0bXUo8\",\"crv\":\"P-256\",\""
    "kid\":\"e\",\"alg\":\"ES256\"}]}";

static const char header[] = "{\"alg\":\"ES256\",\"kid\":\"e\",\"typ\":\"JWT\"}";
static const char claims[] = "{\"iss\":\"https://login.example.com\",\"sub\":\"ada\","
                             "\"aud\":[\"game\",\"api\"],\"azp\":\"game\",\"nbf\":1,\"exp\":9}";
static const char signature[] =
    "ETgYvH5WqeC1rnY_B8qiCCVLaQQZ8LADKqHyjBOiu4OOzz8P9naY8XOXQ0sRhvCKGc4ONsT8JwtV7wr5S_IR9A";

static const char *encode(Bytes bytes, Arena *arena)
{
    const int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    size_t size = sodium_base64_encoded_len(bytes.size, variant);
    return sodium_bin2base64(ARENA_ARRAY(arena, char, size), size, bytes.data, bytes.size, variant);
}

static const char *join_parts(Bytes first, Bytes second, const char *third, Arena *arena)
{
    return arena_format(arena, "%s.%s.%s", encode(first, arena), encode(second, arena), third);
}

static const char *signed_token(Arena *arena)
{
    return join_parts(bytes_of_text(header), bytes_of_text(claims), signature, arena);
}

/* Whatever passes says what was signed. */
static bool is_accepted(const char *text, Bytes key_set, Arena *arena)
{
    IdToken token;
    if (!id_token_parse(text, arena, &token))
        return false;
    KeySet *keys = key_set_parse(key_set);
    bool is_signed = key_set_check(keys, &token) == SIGNATURE_GOOD;
    key_set_free(keys);
    ASSERT(!is_signed || (text_equal(token.subject, "ada") && text_equal(token.key_id, "e")));
    return id_token_is_for(&token, "game") && id_token_is_current(&token, 2) && is_signed;
}

static bool take_token(Bytes input)
{
    Arena arena = {0};
    bool is_valid = is_accepted(bytes_to_text(input, &arena), bytes_of_text(published), &arena);
    arena_free(&arena);
    return is_valid;
}

static void sow_tokens(Seeds *seeds)
{
    seed_of_text(seeds, signed_token(&seeds->arena));
}

/* A token's header and claims before they are encoded, and its signature, a line each. */
static bool take_parts(Bytes input)
{
    Arena arena = {0};
    Bytes first = bytes_cut(&input, '\n');
    Bytes second = bytes_cut(&input, '\n');
    const char *text = join_parts(first, second, bytes_to_text(input, &arena), &arena);
    bool is_valid = is_accepted(text, bytes_of_text(published), &arena);
    arena_free(&arena);
    return is_valid;
}

static void sow_parts(Seeds *seeds)
{
    seed_of_text(seeds, arena_format(&seeds->arena, "%s\n%s\n%s", header, claims, signature));
}

static bool take_keys(Bytes input)
{
    Arena arena = {0};
    bool is_valid = is_accepted(signed_token(&arena), input, &arena);
    arena_free(&arena);
    return is_valid;
}

static void sow_keys(Seeds *seeds)
{
    seed_of_text(seeds, published);
    const char *after_x = strstr(published, "\",\"y\"");
    buffer_format(&seeds->draft, "%.*s=%s", (int)(after_x - published), published, after_x);
    seed_finish(seeds);
}

static bool take_issuers(Bytes input)
{
    Arena arena = {0};
    Failure failure = {""};
    Oidc *oidc = oidc_create(bytes_to_text(input, &arena), NULL, &failure);
    bool is_valid = oidc != NULL;
    assert_is_message(failure.text);
    oidc_destroy(oidc);
    arena_free(&arena);
    return is_valid;
}

static void sow_issuers(Seeds *seeds)
{
    seed_of_text(seeds, "https://a.example game, http://[::1]:80/b/ game https://c.example/keys");
}

/* The jwks_uri of a discovery document. */
static bool take_keys_url(Bytes input)
{
    Arena arena = {0};
    const char *url = bytes_to_text(input, &arena);
    bool is_same = http_client_same_origin(url, "https://login.example.com");
    ASSERT(!is_same || strncasecmp(url, "https:", strlen("https:")) == 0);
    arena_free(&arena);
    return is_same;
}

static void sow_keys_urls(Seeds *seeds)
{
    seed_of_text(seeds, "https://Login.example.com:443/keys?a=%20");
}

static bool take_steam_reply(Bytes input)
{
    uint64_t steam_id = 0;
    Refusal refusal = steam_read_reply(input, &steam_id);
    ASSERT(refusal || steam_id != 0);
    return refusal != REFUSE_PROVIDER_UNAVAILABLE;
}

static void sow_steam_replies(Seeds *seeds)
{
    seed_of_text(seeds, "{\"response\":{\"params\":{\"result\":\"OK\",\"steamid\":\"76561198\"}}}");
    seed_of_text(seeds, "{\"response\":{\"error\":{\"errorcode\":101}}}");
}

static const FuzzParser parsers[] = {
    {'t', take_token, sow_tokens},       {'p', take_parts, sow_parts},
    {'k', take_keys, sow_keys},          {'i', take_issuers, sow_issuers},
    {'u', take_keys_url, sow_keys_urls}, {'s', take_steam_reply, sow_steam_replies},
};

FUZZ_TARGET(providers, parsers);
