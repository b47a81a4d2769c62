#include "core/unicode/unicode.h"
#include "messages/player_admin.h"
#include "messages/worlds.h"
#include "service/forgetting.h"
#include "services/accounts/addresses.h"
#include "services/accounts/admin_log.h"
#include "services/accounts/admin_tokens.h"
#include "services/accounts/bans.h"
#include "services/accounts/identities.h"
#include "services/accounts/memberships.h"
#include "services/accounts/names.h"
#include "services/accounts/oidc.h"
#include "services/accounts/password_changes.h"
#include "services/accounts/player_admin.h"
#include "services/accounts/players.h"
#include "services/accounts/sessions.h"
#include "services/accounts/sign_in.h"
#include "services/accounts/steam.h"

#include <sodium.h>

enum {
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
    LIFETIME_LIMIT_S = 3650 * DAY_S,
};

extern const EmbeddedFiles accounts_migrations;

static AccountSettings settings = {.token_lifetime_s = HOUR_S, .refresh_lifetime_s = 30 * DAY_S};
static ProviderSettings providers;
static HttpClient *http_client;

static const Option options[] = {
    {"token-lifetime", "SECONDS", "how long an access token lasts",
     .integer = &settings.token_lifetime_s, .min = 1, .max = LIFETIME_LIMIT_S},
    {"refresh-lifetime", "SECONDS", "how long a session lasts without a refresh",
     .integer = &settings.refresh_lifetime_s, .min = 1, .max = LIFETIME_LIMIT_S},
    PROVIDER_OPTIONS(&providers),
};

static const Table *const tables[] = {
    &accounts_table,
    &identities_table,
    &account_identities_table,
    &players_table,
    &account_players_table,
    &names_table,
    &name_skeletons_table,
    &sessions_table,
    &bans_table,
    &memberships_table,
    &closed_worlds_table,
    &reset_codes_table,
    &known_addresses_table,
    &admin_tokens_table,
    &admin_log_table,
    &admin_outcomes_table,
    NULL,
};

static const Command commands[] = {
    {&accounts_register_method, .before = sign_up_before, .handle = sign_up,
     .repeat = sign_up_repeat},
    {&accounts_sign_in_method, .before = sign_in_before_password, .handle = sign_in_by_password,
     .repeat = sign_in_by_password},
    {&accounts_sign_in_device_method, .before = sign_in_before_device, .handle = sign_in_or_create,
     .repeat = sign_in_or_create},
    {&accounts_sign_in_steam_method, .before = sign_in_before_steam, .handle = sign_in_or_create,
     .repeat = sign_in_or_create},
    {&accounts_sign_in_oidc_method, .before = sign_in_before_oidc, .handle = sign_in_or_create,
     .repeat = sign_in_or_create},
    {&accounts_switch_player_method, .handle = session_switch_player,
     .repeat = session_switch_player, .needs_subject = true},
    {&accounts_refresh_method, .before = session_before_refresh, .handle = session_refresh,
     .repeat = session_repeat_refresh},
    {&accounts_authenticate_method, .handle = session_authenticate},
    {&accounts_find_player_method, .handle = player_find, .needs_subject = true},
    {&accounts_name_players_method, .handle = players_name},
    {&accounts_list_players_method, .handle = players_list, .needs_subject = true},
    {&accounts_create_player_method, .handle = player_create, .needs_subject = true},
    {&accounts_rename_player_method, .handle = player_rename, .needs_subject = true},
    {&accounts_rename_namesakes_method, .handle = player_rename_namesakes, .needs_subject = true},
    {&accounts_admit_method, .handle = membership_admit, .needs_subject = true},
    {&accounts_expel_method, .handle = membership_expel, .needs_subject = true},
    {&accounts_close_world_method, .handle = memberships_close_world},
    {&accounts_open_world_method, .handle = memberships_open_world},
    {&accounts_purge_world_method, .before = memberships_before_purge,
     .handle = memberships_purge_world},
    {&accounts_list_identities_method, .handle = identities_list, .needs_subject = true,
     .answers_repeats = true},
    {&accounts_add_identity_method, .before = identity_before_add, .handle = identity_add,
     .needs_subject = true},
    {&accounts_remove_identity_method, .before = identity_before_remove, .handle = identity_remove,
     .needs_subject = true},
    {&accounts_change_password_method, .before = password_before_change, .handle = password_change,
     .needs_subject = true},
    {&accounts_issue_reset_method, .handle = reset_issue, .repeat = reset_repeat_issue,
     .needs_subject = true},
    {&accounts_reset_password_method, .before = reset_before_use, .handle = reset_use,
     .repeat = reset_repeat_use},
    {&accounts_search_players_method, .before = players_search},
    {&accounts_ban_method, .handle = ban_impose, .needs_subject = true},
    {&accounts_unban_method, .handle = ban_lift, .needs_subject = true},
    {&accounts_erase_method, .handle = account_erase, .needs_subject = true},
    {&accounts_finish_erasure_method, .handle = account_finish_erasure, .needs_subject = true},
    {&accounts_forget_method, .before = account_before_forget, .handle = forgetting_finish},
    {&accounts_authenticate_admin_method, .handle = admin_token_authenticate},
    {&accounts_create_admin_token_method, .handle = admin_token_create,
     .repeat = admin_token_repeat_create},
    {&accounts_list_admin_tokens_method, .handle = admin_tokens_list},
    {&accounts_revoke_admin_token_method, .handle = admin_token_revoke},
    {&accounts_log_admin_action_method, .handle = admin_log_write},
    {&accounts_read_admin_log_method, .before = admin_log_read},
    {0},
};

static bool start_providers(uv_loop_t *loop, Failure *failure)
{
    bool has_steam = !text_is_empty(providers.steam_app_id);
    bool has_oidc = !text_is_empty(providers.oidc_issuers);
    if (has_steam || has_oidc)
        http_client = http_client_create(loop);
    settings.steam = has_steam ? steam_create(&providers, http_client, failure) : NULL;
    if (has_steam && !settings.steam)
        return false;
    settings.oidc = has_oidc ? oidc_create(providers.oidc_issuers, http_client, failure) : NULL;
    return !has_oidc || settings.oidc;
}

static bool start(UNUSED void *context, const ServiceSetting *setting, Failure *failure)
{
    if (sodium_init() < 0)
        return FAIL(failure, "libsodium cannot start");
    if (settings.token_lifetime_s > settings.refresh_lifetime_s)
        return FAIL(failure, "--token-lifetime must not be longer than --refresh-lifetime");
    if (sodium_is_zero(setting->cluster_key.data, setting->cluster_key.size))
        return FAIL(failure, "tokens are signed with the cluster key: give --cluster-key-file");
    settings.key = digest_derive_key(setting->cluster_key, "paddock accounts");
    return start_providers(setting->loop, failure);
}

static void stop(UNUSED void *context)
{
    http_client_destroy(http_client);
    steam_destroy(settings.steam);
    oidc_destroy(settings.oidc);
}

int main(int count, char **arguments)
{
    ServiceDefinition accounts = {
        .role = ROLE_ACCOUNTS,
        .migrations = &accounts_migrations,
        .tables = tables,
        .commands = commands,
        .backfill =
            {
                .find = "names_without_skeletons.sql",
                .write = "add_name_skeletons.sql",
                .version = unicode_version(),
                .derive = name_skeletons,
                .derived_count = NAME_SKELETON_COUNT,
            },
        .options = options,
        .option_count = COUNT_OF(options),
        .context = &settings,
        .start = start,
        .stop = stop,
    };
    return service_main(&accounts, count, arguments);
}
