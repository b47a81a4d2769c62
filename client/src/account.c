#include "client/src/account.h"

#include "client/src/boundary.h"
#include "core/memory.h"
#include "core/text.h"
#include "messages/identities.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_UNAUTHORISED = 401 };

static const char *const paths_by_way[] = {
    [SIGN_IN_DEVICE] = "/v1/sessions/device",   [SIGN_IN_REGISTER] = "/v1/accounts",
    [SIGN_IN_PASSWORD] = "/v1/sessions",        [SIGN_IN_STEAM] = "/v1/sessions/steam",
    [SIGN_IN_OIDC] = "/v1/sessions/oidc",       [SIGN_IN_RESET] = "/v1/sessions/reset",
    [SIGN_IN_REFRESH] = "/v1/sessions/refresh", [SIGN_IN_SWITCH] = "/v1/sessions/player",
};

void idempotency_key_draw(char key[IDEMPOTENCY_KEY_SIZE])
{
    uint8_t random[IDEMPOTENCY_KEY_SIZE / 2];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(key, IDEMPOTENCY_KEY_SIZE, random, sizeof random);
}

/* `text` may be NULL. */
static void replace_secret(char **kept, const char *text)
{
    if (*kept)
        sodium_memzero(*kept, strlen(*kept));
    free(*kept);
    *kept = text ? memory_copy_text(text) : NULL;
}

/* NULL if the record is not valid. */
static char *checked_json(const RecordType *type, const void *record, Failure *failure)
{
    return record_check(type, record, failure) ? NULL : record_json_text(type, record);
}

static char *credentials_json(SignInWay way, const char *secret, const char *name,
                              const char *password, Failure *failure)
{
    if (way == SIGN_IN_DEVICE)
        return checked_json(&DeviceCredentials_type, &(DeviceCredentials){.device_id = secret},
                            failure);
    if (way == SIGN_IN_STEAM)
        return checked_json(&SteamCredentials_type, &(SteamCredentials){.ticket = secret}, failure);
    if (way == SIGN_IN_OIDC)
        return checked_json(&OidcCredentials_type, &(OidcCredentials){.id_token = secret}, failure);
    if (way == SIGN_IN_RESET)
        return checked_json(&PasswordReset_type, &(PasswordReset){secret, .password = password},
                            failure);
    return checked_json(&Credentials_type, &(Credentials){name, .password = password}, failure);
}

static void drop_request(Account *account)
{
    web_release(account->request.transfer);
    account->request = (TokenRequest){0};
}

bool account_set_credentials(Account *account, const paddock_client_options *options,
                             Failure *failure)
{
    const char *const secrets[] = {[SIGN_IN_DEVICE] = options->device_id,
                                   [SIGN_IN_STEAM] = options->steam_ticket,
                                   [SIGN_IN_OIDC] = options->id_token,
                                   [SIGN_IN_RESET] = options->reset_code};
    SignInWay way = options->create_account ? SIGN_IN_REGISTER : SIGN_IN_PASSWORD;
    int given = options->name && !options->reset_code;
    for (size_t each = 0; each < COUNT_OF(secrets); each++) {
        way = secrets[each] ? (SignInWay)each : way;
        given += secrets[each] != NULL;
    }
    bool takes_password = options->name || options->reset_code;
    if (given != 1 || takes_password != (options->password != NULL))
        return FAIL(failure,
                    "give either a device id, or a name and a password, or a Steam ticket, "
                    "or an ID token, or a reset code and a password");
    char *body = credentials_json(way, secrets[way], options->name, options->password, failure);
    if (!body)
        return false;
    replace_secret(&body, NULL);

    if (account->request.way < SIGN_IN_REFRESH)
        drop_request(account);
    account->credentials.way = way;
    replace_secret(&account->credentials.secret, secrets[way]);
    replace_secret(&account->credentials.name, options->name);
    replace_secret(&account->credentials.password, options->password);
    return true;
}

void account_note_password(Account *account, const char *password)
{
    if (account->credentials.password)
        replace_secret(&account->credentials.password, password);
}

void account_free(Account *account)
{
    drop_request(account);
    replace_secret(&account->credentials.secret, NULL);
    replace_secret(&account->credentials.name, NULL);
    replace_secret(&account->credentials.password, NULL);
    replace_secret(&account->spare, NULL);
    arena_free(&account->arena);
}

static uint64_t player_meant(const Account *account, uint64_t player_id)
{
    return player_id ? player_id : account->first_player_id;
}

const char *account_token(const Account *account, uint64_t player_id)
{
    bool is_theirs = account->tokens.player_id == player_meant(account, player_id);
    return is_theirs ? account->tokens.token : NULL;
}

/* Begins the request that comes next, unless it is the one that is kept. */
static void choose_request(Account *account, uint64_t player_id)
{
    TokenRequest next = {.way = account->credentials.way};
    if (account->tokens.token)
        next = (TokenRequest){SIGN_IN_SWITCH, .player_id = player_meant(account, player_id)};
    else if (account->tokens.refresh_token)
        next.way = SIGN_IN_REFRESH;
    const TokenRequest *kept = &account->request;
    if (*kept->key && kept->way == next.way && kept->player_id == next.player_id)
        return;
    drop_request(account);
    idempotency_key_draw(next.key);
    account->request = next;
}

static void send_request(Account *account, Web *web)
{
    TokenRequest *request = &account->request;
    const SignInCredentials *own = &account->credentials;
    char *body = NULL;
    if (request->way == SIGN_IN_SWITCH)
        body =
            record_json_text(&PlayerSwitch_type, &(PlayerSwitch){.player_id = request->player_id});
    else if (request->way == SIGN_IN_REFRESH)
        body = record_json_text(&RefreshRequest_type,
                                &(RefreshRequest){account->tokens.refresh_token});
    else
        body = credentials_json(own->way, own->secret, own->name, own->password, NULL);
    WebRequest sent = {
        .path = paths_by_way[request->way],
        .body = text_or_empty(body),
        .token = account->tokens.token,
        .idempotency_key = request->key,
    };
    request->transfer = web_start(web, &sent);
    replace_secret(&body, NULL);
}

static void take_tokens(Account *account, SignInWay way, const SessionTokens *tokens)
{
    if (way == SIGN_IN_SWITCH && account->tokens.player_id == account->first_player_id)
        replace_secret(&account->spare, account->tokens.refresh_token);
    arena_reset(&account->arena);
    account->tokens = *(SessionTokens *)record_clone(&SessionTokens_type, tokens, &account->arena);
    if (way < SIGN_IN_REFRESH)
        account->first_player_id = tokens->player_id;
    if ((way == SIGN_IN_REGISTER || way == SIGN_IN_RESET) && account->credentials.name)
        account->credentials.way = SIGN_IN_PASSWORD;
}

/* The session has ended, or its player has been put out of their world. The first player's may
 * still stand, which saves using the credentials again. */
static void give_up_session(Account *account)
{
    arena_reset(&account->arena);
    const char *spare = account->spare ? arena_copy_text(&account->arena, account->spare) : NULL;
    account->tokens = (SessionTokens){.refresh_token = spare};
    replace_secret(&account->spare, NULL);
}

/* Whether there is another way to try. A switch gets one more try, with other tokens. */
static bool fall_back(Account *account, SignInWay way, Outcome refusal, long status)
{
    bool may_renew = way == SIGN_IN_SWITCH && !account->was_renewed_to_switch;
    bool may_be_out = account->tokens.player_id != account->first_player_id;
    if (may_renew && status == STATUS_UNAUTHORISED)
        account->tokens.token = NULL;
    else if (way == SIGN_IN_REFRESH ||
             (may_renew && may_be_out && outcome_is_out_of_world(refusal)))
        give_up_session(account);
    else if (way == SIGN_IN_REGISTER && outcome_is(refusal, REFUSE_NAME_TAKEN))
        account->credentials.way = SIGN_IN_PASSWORD;
    else
        return false;
    return true;
}

Outcome account_seek_token(Account *account, uint64_t player_id, Web *web, Arena *arena)
{
    choose_request(account, player_id);
    TokenRequest *request = &account->request;
    if (!request->transfer)
        send_request(account, web);
    WebResponse response;
    if (!web_response(request->transfer, &response))
        return (Outcome){0};

    SessionTokens tokens;
    Outcome outcome = outcome_of_response(&response, &SessionTokens_type, &tokens, arena);
    web_release(request->transfer);
    request->transfer = NULL;
    if (outcome.transient)
        return outcome;

    SignInWay way = request->way;
    if (!outcome.code && way == SIGN_IN_SWITCH && tokens.player_id != request->player_id)
        outcome = (Outcome){CODE_BAD_REPLY, "The tokens are another player's.", .transient = false};
    drop_request(account);
    if (!outcome.code)
        take_tokens(account, way, &tokens);
    bool goes_on = outcome.code && fall_back(account, way, outcome, response.status);
    if (way == SIGN_IN_SWITCH)
        account->was_renewed_to_switch = goes_on;
    return goes_on ? (Outcome){0} : outcome;
}
