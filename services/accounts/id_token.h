/* Reading an OpenID Connect ID token, and checking its claims and signature. Pure: the caller
 * supplies the time and the keys. No key, or address of one, is ever taken from a token. */
#pragma once

#include "core/arena.h"

enum { SIGNING_KEY_LIMIT = 32 };

/* Nothing in it is to be believed until its signature has been checked. */
typedef struct {
    const char *text;
    const char *algorithm;
    const char *key_id; /* empty if it names none, like the next */
    const char *authorised_party;
    const char *issuer;
    const char *subject;
    const char **audiences;
    size_t audience_count;
    double expires_at_s; /* Unix time */
    double not_before_s;
} IdToken;

/* Fails unless it is a compact JWS under an RSA or ECDSA algorithm, with the required claims. */
bool id_token_parse(const char *text, Arena *arena, IdToken *token);

bool id_token_is_current(const IdToken *token, double now_s);
bool id_token_is_for(const IdToken *token, const char *client_id);

typedef struct KeySet KeySet;

/* Of a JWK Set, the first SIGNING_KEY_LIMIT keys that can check such a signature. NULL if there are
 * none. */
KeySet *key_set_parse(Bytes text);

/* Takes NULL, like the next. */
void key_set_free(KeySet *keys);

typedef enum {
    SIGNATURE_GOOD,
    SIGNATURE_BAD,
    SIGNATURE_KEY_UNKNOWN, /* the issuer may have published its key since */
} SignatureCheck;

SignatureCheck key_set_check(const KeySet *keys, const IdToken *token);
