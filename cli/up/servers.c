#include "cli/up/servers.h"

#include "core/log.h"
#include "core/text.h"
#include "http/http.h"
#include "messages/method.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static const char *bus_address(const Cluster *cluster, const char *name)
{
    return arena_format(cluster->arena, "ipc://%s/%s.sock", cluster->folder->sockets, name);
}

static const char *number_text(const Cluster *cluster, int number)
{
    return arena_format(cluster->arena, "%d", number);
}

/* Nothing acknowledged depends on a graceful stop, so an orphan may as well go at once. */
static ChildPlan plan_program(const Cluster *cluster, const char *name, const char *program,
                              StopStage stage)
{
    ChildPlan plan = {
        .name = name,
        .launch = {.orphan_signal = SIGKILL},
        .stage = stage,
        .stop_signal = SIGTERM,
    };
    launch_add(&plan.launch,
               arena_format(cluster->arena, "%s/%s", cluster->settings->programs, program));
    return plan;
}

static ChildPlan plan_server(const Cluster *cluster, Role role, const char *name, StopStage stage)
{
    const char *program = arena_format(cluster->arena, "paddock-%s", Role_names[role]);
    ChildPlan plan = plan_program(cluster, name, program, stage);
    Launch *launch = &plan.launch;
    launch_add_option(launch, "--name", name);
    launch_add_option(launch, "--content", cluster->settings->content);
    launch_add_option(launch, "--content-revision", cluster->settings->content_revision);
    if (cluster->settings->force_content)
        launch_add(launch, "--force-content");
    launch_add_option(launch, "--bus-listen", bus_address(cluster, name));
    launch_add_option(launch, "--world-bus", bus_address(cluster, Role_names[ROLE_WORLD]));
    launch_add_option(launch, "--cluster-key-file", cluster->folder->cluster_key_file);
    launch_add_option(launch, "--log-level", log_level_names[cluster->settings->log_level]);
    return plan;
}

static void add_health_port(const Cluster *cluster, ChildPlan *plan)
{
    const char *file =
        arena_format(cluster->arena, "%s/%s.health", cluster->folder->run, plan->name);
    launch_add_option(&plan->launch, "--health-listen", "127.0.0.1:0");
    launch_add_option(&plan->launch, "--health-address-file", file);
}

static bool start_server(const Cluster *cluster, const ChildPlan *plan, Failure *failure)
{
    const char *address = bus_address(cluster, plan->name);
    return data_folder_note(cluster->folder, plan->name, "bus", address, failure) &&
           supervisor_start(cluster->supervisor, plan, failure);
}

/* The first of a role has the role's own name. */
static const char *replica_name(const Cluster *cluster, Role role, int number)
{
    return number == 1 ? Role_names[role]
                       : arena_format(cluster->arena, "%s-%d", Role_names[role], number);
}

/* Other users can read a command line. So the secret goes in the environment, and so does a URL
 * that came that way, since it may hold one too. */
static void add_webhook(const Cluster *cluster, Launch *launch)
{
    WebhookSettings webhook = cluster->settings->webhook;
    if (!text_equal(webhook.url, getenv("PADDOCK_WEBHOOK_URL")))
        launch_add_option(launch, "--webhook-url", webhook.url);
    if (webhook.secret_file)
        launch_add_option(launch, "--webhook-secret-file", webhook.secret_file);
    if (webhook.secret)
        launch->variable =
            arena_format(cluster->arena, "PADDOCK_WEBHOOK_SECRET=%s", webhook.secret);
}

static void add_world_options(const Cluster *cluster, Launch *launch)
{
    WorldLimits limits = cluster->settings->worlds;
    launch_add_option(launch, "--private-worlds", private_worlds_names[limits.private_worlds]);
    launch_add_option(launch, "--worlds-owned", arena_format(cluster->arena, "%d", limits.owned));
    launch_add_option(launch, "--worlds-joined", arena_format(cluster->arena, "%d", limits.joined));
    launch_add_option(launch, "--absent-owner-days",
                      arena_format(cluster->arena, "%d", limits.absent_owner_days));
    launch_add_option(launch, "--supervisor-pid", arena_format(cluster->arena, "%d", getpid()));
}

static void add_providers(const Cluster *cluster, Launch *launch)
{
    ProviderSettings providers = cluster->settings->providers;
    const Option options[] = {PROVIDER_OPTIONS(&providers)};
    for (const Option *option = options; option < options + COUNT_OF(options); option++) {
        if (*option->text && option->text != &providers.steam_key)
            launch_add(launch,
                       arena_format(cluster->arena, "--%s=%s", option->name, *option->text));
    }
    if (providers.steam_key)
        launch->variable =
            arena_format(cluster->arena, "PADDOCK_STEAM_KEY=%s", providers.steam_key);
}

static bool start_service(const Cluster *cluster, Role role, int number, Failure *failure)
{
    StopStage stage = role == ROLE_WORLD ? STOP_WORLD : STOP_SERVICES;
    ChildPlan plan = plan_server(cluster, role, replica_name(cluster, role, number), stage);
    plan.launch.database_url = cluster->database_url;
    DataRetention retention = cluster->settings->retention;
    launch_add_option(&plan.launch, "--keep-ops-days",
                      arena_format(cluster->arena, "%d", retention.op_days));
    launch_add_option(&plan.launch, "--keep-history-days",
                      arena_format(cluster->arena, "%d", retention.history_days));
    if (role == ROLE_WORLD) {
        add_world_options(cluster, &plan.launch);
        add_webhook(cluster, &plan.launch);
    }
    if (role == ROLE_ACCOUNTS)
        add_providers(cluster, &plan.launch);
    add_health_port(cluster, &plan);
    return start_server(cluster, &plan, failure);
}

static bool start_sim_node(const Cluster *cluster, int number, Failure *failure)
{
    const char *name = arena_format(cluster->arena, "%s-%d", Role_names[ROLE_SIM_NODE], number);
    ChildPlan plan = plan_server(cluster, ROLE_SIM_NODE, name, STOP_GAME);
    /* With many zones, a tick touches more small pages than the processor can keep track of. */
    if (!getenv("GLIBC_TUNABLES"))
        plan.launch.variable = "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
    int capacity = cluster->settings->zone_capacity;
    if (capacity > 0)
        launch_add_option(&plan.launch, "--zone-capacity", number_text(cluster, capacity));
    int unload_s = cluster->settings->zone_unload_s;
    if (unload_s > 0)
        launch_add_option(&plan.launch, "--zone-unload-s", number_text(cluster, unload_s));
    add_health_port(cluster, &plan);
    return start_server(cluster, &plan, failure);
}

static void add_protection(const Cluster *cluster, Launch *launch)
{
    Protection protection = cluster->settings->protection;
    ProtectionOptions options = protection_options(&protection);
    for (size_t index = 0; index < COUNT_OF(options.items); index++) {
        const Option *option = &options.items[index];
        const char *value = option->text ? *option->text : number_text(cluster, *option->integer);
        if (value)
            launch_add(launch, arena_format(cluster->arena, "--%s=%s", option->name, value));
    }
}

static bool start_gateway(const Cluster *cluster, int number, Failure *failure)
{
    Settings own = settings_for_gateway(cluster->settings, number);
    const Settings *settings = &own;
    ChildPlan plan =
        plan_server(cluster, ROLE_GATEWAY, replica_name(cluster, ROLE_GATEWAY, number), STOP_GAME);
    Launch *launch = &plan.launch;
    launch_add_option(launch, "--bind", settings->bind);
    launch_add_option(launch, "--port", number_text(cluster, settings->port));
    launch_add_option(launch, "--admin-bind", settings->admin_bind);
    launch_add_option(launch, "--admin-port", number_text(cluster, settings_admin_port(settings)));
    launch_add_option(launch, "--admin-token-file", cluster->folder->admin_token_file);
    if (settings->advertise)
        launch_add_option(launch, "--advertise", settings->advertise);
    if (settings->allow_plain_http)
        launch_add(launch, "--allow-plain-http");
    add_protection(cluster, launch);
    return start_server(cluster, &plan, failure);
}

bool servers_start(const Cluster *cluster, Failure *failure)
{
    /* The others register with the world service, so it starts first. */
    for (int turn = 0; turn < SERVICE_ROLE_COUNT; turn++) {
        int role = (ROLE_WORLD + turn) % SERVICE_ROLE_COUNT;
        for (int number = 1; number <= cluster->settings->replicas; number++) {
            if (!start_service(cluster, (Role)role, number, failure))
                return false;
        }
    }
    for (int number = 1; number <= cluster->settings->sim_nodes; number++) {
        if (!start_sim_node(cluster, number, failure))
            return false;
    }
    for (int number = 1; number <= cluster->settings->gateways; number++) {
        if (!start_gateway(cluster, number, failure))
            return false;
    }
    return true;
}

bool backups_start(const Cluster *cluster, Failure *failure)
{
    const Settings *settings = cluster->settings;
    Arena *arena = cluster->arena;
    ChildPlan plan = plan_program(cluster, "backup", "paddock", STOP_GAME);
    Launch *launch = &plan.launch;
    launch->database_url = cluster->database_url;
    launch_add(launch, "backup");
    launch_add_option(launch, "--data", cluster->folder->path);
    launch_add_option(launch, "--every", arena_format(arena, "%g", settings->backup_minutes));
    launch_add_option(launch, "--keep", number_text(cluster, settings->backups_kept));
    launch_add_option(launch, "--keep-days", number_text(cluster, settings->backup_days_kept));
    launch_add_option(launch, "--log-level", log_level_names[settings->log_level]);
    if (settings->postgres_bin)
        launch_add_option(launch, "--postgres-bin", settings->postgres_bin);
    add_health_port(cluster, &plan);
    launch_add(launch, settings->backup_folder);
    return supervisor_start(cluster->supervisor, &plan, failure);
}

/* A certificate is for the public name, so with TLS the bots go by that, if it is known. */
static void add_bots_server(const Cluster *cluster, Launch *launch)
{
    Settings settings = *cluster->settings;
    HostAndPort advertised;
    if (!text_is_empty(settings.protection.tls_certificate)) {
        launch_add_option(launch, "--ca-file", settings.protection.tls_certificate);
        if (settings.advertise && host_and_port_parse(settings.advertise, &advertised))
            settings.bind = advertised.host;
    }
    launch_add_option(launch, "--url", settings_rest_url(&settings, cluster->arena));
}

bool bots_start(const Cluster *cluster, Failure *failure)
{
    ChildPlan plan = plan_program(cluster, "bots", "paddock", STOP_BOTS);
    Launch *launch = &plan.launch;
    launch_add(launch, "bots");
    add_bots_server(cluster, launch);
    launch_add_option(launch, "--count", number_text(cluster, cluster->settings->bots));
    launch_add_option(launch, "--seconds", "0");
    launch_add_option(launch, "--scenario", "world");
    launch_add_option(launch, "--seed", "1");
    launch_add_option(launch, "--guest-secret-file", cluster->folder->bots_secret_file);
    return supervisor_start(cluster->supervisor, &plan, failure);
}
