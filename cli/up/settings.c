#include "cli/up/settings.h"

#include "content/pack/default_pack.h"
#include "core/clock.h"
#include "core/log.h"
#include "core/options.h"
#include "core/text.h"
#include "messages/common.h"

#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_PORT = 7480,
    HIGHEST_PORT = 65534, /* the admin port is the next one */
    PORTS_PER_GATEWAY = 2,
    DEFAULT_BACKUP_MINUTES = 60,
    BOT_LIMIT = 4000,
};

static const char *find_own_folder(Arena *arena)
{
    char *path = ARENA_ARRAY(arena, char, PATH_MAX);
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
    ASSERT(length > 0);
    return dirname(path);
}

static Settings default_settings(Arena *arena)
{
    const char *programs = find_own_folder(arena);
    Protection protection = protection_defaults();
    protection.limit_exempt = "127.0.0.0/8,::1";
    return (Settings){
        .protection = protection,
        .retention = RETENTION_DEFAULTS,
        .worlds = USUAL_WORLD_LIMITS,
        .data = DEFAULT_DATA_FOLDER,
        .bind = "127.0.0.1",
        .admin_bind = "127.0.0.1",
        .port = DEFAULT_PORT,
        .sim_nodes = 1,
        .gateways = 1,
        .replicas = 1,
        .backup_minutes = DEFAULT_BACKUP_MINUTES,
        .backups_kept = DEFAULT_BACKUPS_KEPT,
        .backup_days_kept = DEFAULT_BACKUP_DAYS_KEPT,
        .log_level = LOG_INFO,
        .programs = programs,
    };
}

Settings settings_parse(int count, char **arguments, Arena *arena)
{
    Settings settings = default_settings(arena);
    const Option options[] = {
        {"data", "DIR", "where the world is kept", .text = &settings.data, .required = true},
        {"port", "N", "REST on TCP N, the game on UDP N, admin on TCP N+1",
         .integer = &settings.port, .min = 1, .max = HIGHEST_PORT},
        {"content", "DIR", "the content pack; without it a world keeps the one that it has",
         .text = &settings.content},
        {"force-content", NULL, "start on it even if it would orphan stored data",
         .flag = &settings.force_content},
        {"database-url", "URL", "a PostgreSQL database to use instead of a private one",
         .text = &settings.database_url},
        {"postgres-bin", "DIR", "where initdb and postgres are, for the private database",
         .text = &settings.postgres_bin},
        {"sim-nodes", "N", "how many sim-nodes to run", .integer = &settings.sim_nodes, .min = 1,
         .max = SIM_NODE_LIMIT},
        {"gateways", "N", "how many gateways to run; each takes the next two ports",
         .integer = &settings.gateways, .min = 1, .max = GATEWAY_LIMIT},
        {"replicas", "N", "how many of each service to run", .integer = &settings.replicas,
         .min = 1, .max = REPLICA_LIMIT},
        {"zone-capacity", "N", "the most players that a zone lets in",
         .integer = &settings.zone_capacity, .max = ZONE_PLAYER_LIMIT},
        {"zone-unload-s", "SECONDS", "how long an empty zone sleeps before it is unloaded",
         .integer = &settings.zone_unload_s, .max = ZONE_UNLOAD_LIMIT_S},
        {"bots", "N", "how many bots to put in the world", .integer = &settings.bots,
         .max = BOT_LIMIT},
        {"bind", "HOST", "the address for REST and the game", .text = &settings.bind},
        {"admin-bind", "HOST", "the address for the admin port", .text = &settings.admin_bind},
        {"advertise", "HOST[:PORT]", "the UDP address to give clients",
         .text = &settings.advertise},
        {"allow-plain-http", NULL, "serve unencrypted HTTP beyond loopback",
         .flag = &settings.allow_plain_http},
        {"backup-every", "MINUTES", "how often to take a backup; 0 is never",
         .real = &settings.backup_minutes, .max = BACKUP_SETTING_MAX},
        {"backup-dir", "DIR", "where they go, if not to backups/ in the data directory",
         .text = &settings.backup_folder},
        {"backup-keep", "N", "how many of the newest to keep", .integer = &settings.backups_kept,
         .min = 1, .max = BACKUP_SETTING_MAX},
        {"backup-keep-days", "N", "and for how many days to keep one a day",
         .integer = &settings.backup_days_kept, .max = BACKUP_SETTING_MAX},
        RETENTION_OPTIONS(&settings.retention),
        WORLD_LIMIT_OPTIONS(&settings.worlds),
        WEBHOOK_OPTIONS(&settings.webhook),
        PROVIDER_OPTIONS(&settings.providers),
        {"log-level", "LEVEL", "debug, info, warning or error", .choice = &settings.log_level,
         .choices = log_level_names},
    };
    ProtectionOptions protection = protection_options(&settings.protection);
    Option all[COUNT_OF(options) + COUNT_OF(protection.items)];
    memcpy(all, options, sizeof options);
    memcpy(all + COUNT_OF(options), protection.items, sizeof protection.items);
    CommandLine line = {
        .usage = "paddock up [OPTION...]",
        .summary = "Runs a whole world in the foreground, and restarts any part of it that dies.",
        .options = all,
        .option_count = COUNT_OF(all),
    };
    options_parse_or_exit(&line, count, arguments);
    settings.is_content_chosen = !text_is_empty(settings.content);
    if (!settings.is_content_chosen)
        settings.content = default_pack_folder(arena);
    const char *origin = settings.is_content_chosen ? "up-" : DEFAULT_PACK_REVISION;
    settings.content_revision = arena_format(arena, "%s%" PRId64, origin, clock_unix_ms());
    if (!settings.backup_folder)
        settings.backup_folder = arena_format(arena, "%s/backups", settings.data);
    return settings;
}

Settings settings_for_gateway(const Settings *settings, int number)
{
    Settings own = *settings;
    own.port += PORTS_PER_GATEWAY * (number - 1);
    return own;
}

int settings_admin_port(const Settings *settings)
{
    return settings->port + 1;
}

static const char *local_url(const Settings *settings, const char *host, int port, Arena *arena)
{
    const char *scheme = text_is_empty(settings->protection.tls_certificate) ? "http" : "https";
    if (text_equal(host, "0.0.0.0"))
        host = "127.0.0.1";
    if (text_equal(host, "::"))
        host = "::1";
    if (strchr(host, ':'))
        return arena_format(arena, "%s://[%s]:%d", scheme, host, port);
    return arena_format(arena, "%s://%s:%d", scheme, host, port);
}

const char *settings_rest_url(const Settings *settings, Arena *arena)
{
    return local_url(settings, settings->bind, settings->port, arena);
}

const char *settings_admin_url(const Settings *settings, Arena *arena)
{
    return local_url(settings, settings->admin_bind, settings_admin_port(settings), arena);
}
