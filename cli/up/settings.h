/* What the user asked of `paddock up`. */
#pragma once

#include "cli/backup/rotation.h"
#include "cli/host/data_folder.h"
#include "core/arena.h"
#include "core/provider_settings.h"
#include "core/retention.h"
#include "core/webhook_settings.h"
#include "core/world_limits.h"
#include "http/protection.h"

enum { SIM_NODE_LIMIT = 32, REPLICA_LIMIT = 4, GATEWAY_LIMIT = 8 };

/* Begins the --content-revision of a start that was given no --content. */
#define DEFAULT_PACK_REVISION "default-"

typedef struct {
    const char *data;
    const char *content;          /* empty to run the pack that the database has */
    bool is_content_chosen;       /* by --content */
    const char *content_revision; /* new for each run, so that a start takes up the folder */
    bool force_content;
    const char *database_url; /* NULL for a private cluster */
    const char *postgres_bin; /* NULL to look for it */
    const char *bind;
    const char *admin_bind;
    const char *advertise; /* NULL to leave it to the gateway */
    bool allow_plain_http;
    Protection protection;
    DataRetention retention;
    WebhookSettings webhook;
    ProviderSettings providers;
    WorldLimits worlds;
    int port;
    int sim_nodes;
    int gateways;
    int replicas;      /* of each service */
    int zone_capacity; /* 0 to leave it to the sim-nodes */
    int zone_unload_s; /* likewise */
    int bots;
    const char *backup_folder;
    double backup_minutes; /* 0 for no backups */
    int backups_kept;
    int backup_days_kept;
    int log_level;
    const char *programs; /* the folder that holds this executable and the servers */
} Settings;

/* Exits on --help or a bad flag. */
Settings settings_parse(int count, char **arguments, Arena *arena);

/* The settings with the ports of gateway `number`, counted from 1. Each takes the next two. */
Settings settings_for_gateway(const Settings *settings, int number);

int settings_admin_port(const Settings *settings);

/* Where this machine reaches the two ports: "http://127.0.0.1:7480". */
const char *settings_rest_url(const Settings *settings, Arena *arena);
const char *settings_admin_url(const Settings *settings, Arena *arena);
