#include "services/accounts/id_token.h"

#include "core/memory.h"
#include "core/text.h"
#include "json/record_json.h"

#include <cjose/jws.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    SUBJECT_LIMIT = 255, /* bytes */
    LEAST_RSA_BITS = 2048,
    CLOCK_SKEW_S = 30, /* by which the issuer's clock may run ahead */
    PART_COUNT = 3,
};

static const char *const algorithms[] = {"RS256", "RS384", "RS512", "PS256", "PS384",
                                         "PS512", "ES256", "ES384", "ES512"};

/* An issuer signs these with the same keys, and they may have the same claims. */
static const char *const other_types[] = {"at+jwt", "application/at+jwt", "logout+jwt",
                                          "application/logout+jwt"};

/* Empty unless it is a string. */
static const char *text_of(const json_t *object, const char *name, Arena *arena)
{
    return arena_copy_text(arena, text_or_empty(json_string_value(json_object_get(object, name))));
}

static bool decode_part(const char *part, Arena *arena, Bytes *decoded)
{
    size_t size = strlen(part);
    uint8_t *bytes = ARENA_ARRAY(arena, uint8_t, size + 1);
    decoded->data = bytes;
    return sodium_base642bin(bytes, size, part, size, NULL, &decoded->size, NULL,
                             sodium_base64_VARIANT_URLSAFE_NO_PADDING) == 0 &&
           decoded->size > 0;
}

static bool read_header(const json_t *header, Arena *arena, IdToken *token)
{
    token->algorithm = text_of(header, "alg", arena);
    token->key_id = text_of(header, "kid", arena);
    const char *type = text_of(header, "typ", arena);
    bool is_allowed = false;
    for (size_t index = 0; index < COUNT_OF(algorithms); index++)
        is_allowed |= text_equal(token->algorithm, algorithms[index]);
    for (size_t index = 0; index < COUNT_OF(other_types); index++)
        is_allowed &= strcasecmp(type, other_types[index]) != 0;
    return is_allowed && !json_object_get(header, "crit");
}

static bool read_audiences(const json_t *claim, Arena *arena, IdToken *token)
{
    token->audience_count = json_is_array(claim) ? json_array_size(claim) : 1;
    token->audiences = ARENA_ARRAY(arena, const char *, token->audience_count);
    for (size_t index = 0; index < token->audience_count; index++) {
        const json_t *audience = json_is_array(claim) ? json_array_get(claim, index) : claim;
        if (!json_is_string(audience))
            return false;
        token->audiences[index] = arena_copy_text(arena, json_string_value(audience));
    }
    return true;
}

static bool read_claims(const json_t *claims, Arena *arena, IdToken *token)
{
    const json_t *expiry = json_object_get(claims, "exp");
    const json_t *start = json_object_get(claims, "nbf");
    token->issuer = text_of(claims, "iss", arena);
    token->subject = text_of(claims, "sub", arena);
    token->authorised_party = text_of(claims, "azp", arena);
    token->expires_at_s = json_number_value(expiry);
    token->not_before_s = json_number_value(start);
    return json_is_number(expiry) && (!start || json_is_number(start)) &&
           !text_is_empty(token->subject) && strlen(token->subject) <= SUBJECT_LIMIT &&
           read_audiences(json_object_get(claims, "aud"), arena, token);
}

bool id_token_parse(const char *text, Arena *arena, IdToken *token)
{
    *token = (IdToken){.text = text};
    char *rest = arena_copy_text(arena, text);
    Bytes parts[PART_COUNT];
    for (size_t index = 0; index < PART_COUNT; index++) {
        if (!rest || !decode_part(strsep(&rest, "."), arena, &parts[index]))
            return false;
    }
    json_t *header = NULL;
    json_t *claims = NULL;
    bool is_read = !rest && !json_parse(parts[0], &header, NULL) &&
                   !json_parse(parts[1], &claims, NULL) && read_header(header, arena, token) &&
                   read_claims(claims, arena, token);
    json_decref(header);
    json_decref(claims);
    return is_read;
}

bool id_token_is_current(const IdToken *token, double now_s)
{
    return now_s < token->expires_at_s && token->not_before_s <= now_s + CLOCK_SKEW_S;
}

/* One that has several audiences is for the party that asked for it. */
bool id_token_is_for(const IdToken *token, const char *client_id)
{
    if (token->audience_count > 1 && !text_is_empty(token->authorised_party) &&
        !text_equal(token->authorised_party, client_id))
        return false;
    for (size_t index = 0; index < token->audience_count; index++) {
        if (text_equal(token->audiences[index], client_id))
            return true;
    }
    return false;
}

typedef struct {
    cjose_jwk_t *key;
    const char *id;
    const char *algorithm; /* empty for any that fits its type */
} SigningKey;

struct KeySet {
    Arena arena;
    SigningKey keys[SIGNING_KEY_LIMIT];
    size_t count;
};

/* It may be padded, as some issuers have it. */
static bool copy_number(const json_t *from, const char *name, json_t *to, Arena *arena)
{
    char *digits = arena_copy_text(arena, text_of(from, name, arena));
    for (size_t size = strlen(digits); size > 0 && digits[size - 1] == '='; size--)
        digits[size - 1] = '\0';
    return decode_part(digits, arena, &(Bytes){0}) &&
           json_object_set_new(to, name, json_string(digits)) == 0;
}

/* cjose aborts on some bad base64, so it sees only the members that have been checked. */
static cjose_jwk_t *import_public_part(const json_t *json, bool is_rsa, Arena *arena)
{
    json_t *checked =
        json_pack("{s:s, s:s}", "kty", is_rsa ? "RSA" : "EC", "crv", text_of(json, "crv", arena));
    bool is_sound = copy_number(json, is_rsa ? "n" : "x", checked, arena) &&
                    copy_number(json, is_rsa ? "e" : "y", checked, arena);
    cjose_jwk_t *key = is_sound ? cjose_jwk_import_json((cjose_header_t *)checked, NULL) : NULL;
    json_decref(checked);
    return key;
}

/* NULL unless it is an RSA or elliptic-curve key for signatures. */
static cjose_jwk_t *import_key(const json_t *json, Arena *arena)
{
    const char *type = text_of(json, "kty", arena);
    const char *use = text_of(json, "use", arena);
    bool is_rsa = text_equal(type, "RSA");
    if (!(is_rsa || text_equal(type, "EC")) || !(text_is_empty(use) || text_equal(use, "sig")))
        return NULL;
    cjose_jwk_t *key = import_public_part(json, is_rsa, arena);
    if (key && is_rsa && cjose_jwk_get_keysize(key, NULL) < LEAST_RSA_BITS) {
        cjose_jwk_release(key);
        return NULL;
    }
    return key;
}

KeySet *key_set_parse(Bytes text)
{
    json_t *json = NULL;
    if (json_parse(text, &json, NULL))
        return NULL;
    KeySet *keys = NEW(KeySet);
    const json_t *listed = json_object_get(json, "keys");
    for (size_t index = 0; index < json_array_size(listed) && keys->count < SIGNING_KEY_LIMIT;
         index++) {
        json_t *entry = json_array_get(listed, index);
        cjose_jwk_t *key = import_key(entry, &keys->arena);
        if (key)
            keys->keys[keys->count++] = (SigningKey){key, text_of(entry, "kid", &keys->arena),
                                                     text_of(entry, "alg", &keys->arena)};
    }
    json_decref(json);
    if (keys->count > 0)
        return keys;
    key_set_free(keys);
    return NULL;
}

void key_set_free(KeySet *keys)
{
    if (!keys)
        return;
    for (size_t index = 0; index < keys->count; index++)
        cjose_jwk_release(keys->keys[index].key);
    arena_free(&keys->arena);
    free(keys);
}

static bool has_signed(const SigningKey *key, const IdToken *token)
{
    bool is_elliptic = cjose_jwk_get_kty(key->key, NULL) == CJOSE_JWK_KTY_EC;
    if (is_elliptic != text_starts_with(token->algorithm, "ES") ||
        !(text_is_empty(key->algorithm) || text_equal(key->algorithm, token->algorithm)))
        return false;
    cjose_jws_t *signed_text = cjose_jws_import(token->text, strlen(token->text), NULL);
    bool is_good = signed_text && cjose_jws_verify(signed_text, key->key, NULL);
    cjose_jws_release(signed_text);
    return is_good;
}

/* A token that names no key is tried with each. */
SignatureCheck key_set_check(const KeySet *keys, const IdToken *token)
{
    SignatureCheck check = SIGNATURE_KEY_UNKNOWN;
    bool names_key = !text_is_empty(token->key_id);
    for (size_t index = 0; keys && index < keys->count; index++) {
        if (names_key && !text_equal(keys->keys[index].id, token->key_id))
            continue;
        if (has_signed(&keys->keys[index], token))
            return SIGNATURE_GOOD;
        if (names_key)
            check = SIGNATURE_BAD;
    }
    return check;
}
