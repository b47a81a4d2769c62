#include "cli/up/postgres.h"

#include "cli/up/files.h"
#include "cli/up/postgres_programs.h"
#include "core/file.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pwd.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <uv.h>

/* Only a part of the socket's name: no port is opened. */
#define SOCKET_NUMBER "5432"

enum { CLUSTER_FOLDER, SOCKET_FOLDER };
enum { SMALL_FILE_LIMIT = 4096 };
enum { MB = 1 << 20, CACHE_SHARE = 8, LEAST_CACHE_MB = 128, MOST_CACHE_MB = 1024 };

/* On the command line, so that no edit of postgresql.conf can weaken them. */
static const char *const server_settings[] = {
    "listen_addresses=",   "fsync=on", "synchronous_commit=on", "full_page_writes=on",
    "log_checkpoints=off",
};

typedef struct {
    PrivatePostgres *postgres;
    const char *programs;
    const char *log_file;
    Arena *arena;
    Failure *failure;
} Setup;

/* PostgreSQL will not run as root. A cluster that exists keeps its owner. */
static bool choose_identity(const Setup *setup, const char *cluster)
{
    struct stat status;
    if (stat(cluster, &status) == 0 && status.st_uid != 0) {
        setup->postgres->identity = (Identity){status.st_uid, status.st_gid};
        return true;
    }
    const struct passwd *user = getpwnam("postgres");
    if (!user)
        user = getpwnam("nobody");
    if (!user)
        return FAIL(setup->failure,
                    "there is no user \"postgres\" or \"nobody\" to run PostgreSQL");
    setup->postgres->identity = (Identity){user->pw_uid, user->pw_gid};
    return true;
}

static Launch launch_of(const Setup *setup, const char *program)
{
    Launch launch = {
        .output_file = setup->log_file,
        .identity = geteuid() == 0 ? &setup->postgres->identity : NULL,
        .shared_folders = setup->postgres->folders,
        .shared_folder_count = COUNT_OF(setup->postgres->folders),
        .orphan_signal = SIGQUIT,
    };
    launch_add(&launch, arena_format(setup->arena, "%s/%s", setup->programs, program));
    return launch;
}

/* PostgreSQL's user may have no way down to the data directory, as when it lies under /root. So it
 * inherits its folders open, and names them through /proc. */
static bool share_folder(const Setup *setup, int which, const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const Identity *owner = &setup->postgres->identity;
    if (folder < 0 || (geteuid() == 0 && fchown(folder, owner->user, owner->group) != 0))
        return FAIL(setup->failure, "cannot use %s: %s", path, strerror(errno));
    setup->postgres->folders[which] = folder;
    return true;
}

static const char *shared_path(const Setup *setup, int which)
{
    return arena_format(setup->arena, "/proc/self/fd/%d", setup->postgres->folders[which]);
}

static bool run_initdb(const Setup *setup)
{
    Launch launch = launch_of(setup, "initdb");
    launch_add_option(&launch, "--pgdata", shared_path(setup, CLUSTER_FOLDER));
    launch_add_option(&launch, "--username", "paddock");
    launch_add_option(&launch, "--auth-local", "trust");
    launch_add_option(&launch, "--auth-host", "reject");
    launch_add_option(&launch, "--encoding", "UTF8");
    launch_add_option(&launch, "--locale", "C");
    launch_add(&launch, "--data-checksums");
    pid_t pid = launch_start(&launch, setup->failure);
    if (!pid)
        return false;
    int status = 0;
    if (waitpid(pid, &status, 0) != pid || status != 0)
        return FAIL(setup->failure, "cannot create the database: see %s", setup->log_file);
    return true;
}

/* Under another name until it is whole, so a crash in the middle leaves no half of a cluster. */
static bool create_cluster(const Setup *setup, const char *cluster)
{
    const char *draft = arena_format(setup->arena, "%s.new", cluster);
    if (!path_remove(draft, setup->failure) || !folder_make(draft, setup->failure))
        return false;
    if (!share_folder(setup, CLUSTER_FOLDER, draft) || !run_initdb(setup))
        return false;
    return path_rename_durably(draft, cluster, setup->failure);
}

static bool is_live_server(long pid)
{
    char path[sizeof "/proc/-9223372036854775808/stat"];
    snprintf(path, sizeof path, "/proc/%ld/stat", pid);
    Buffer status = {0};
    file_read(path, SMALL_FILE_LIMIT, &status, NULL);
    const char *text = buffer_text(&status);
    bool live = strstr(text, " (postgres) ") && !strstr(text, " (postgres) Z");
    buffer_free(&status);
    return live;
}

/* PostgreSQL trusts a lock file for as long as any process has the id in it, even a dead server
 * that nobody has reaped or a stranger after a reboot. */
static void remove_stale_lock_files(const void *context)
{
    const PrivatePostgres *postgres = context;
    for (size_t index = 0; index < COUNT_OF(postgres->lock_files); index++) {
        Buffer contents = {0};
        if (file_read(postgres->lock_files[index], SMALL_FILE_LIMIT, &contents, NULL) &&
            !is_live_server(labs(strtol(buffer_text(&contents), NULL, 10))))
            unlink(postgres->lock_files[index]);
        buffer_free(&contents);
    }
}

/* An eighth of the memory, and no less than PostgreSQL's default. It is taken only as it is used.
 */
static const char *cache_setting(Arena *arena)
{
    uint64_t memory = uv_get_total_memory();
    uint64_t allowed = uv_get_constrained_memory();
    if (allowed > 0 && allowed < memory)
        memory = allowed;
    uint64_t cache_mb = memory / MB / CACHE_SHARE;
    cache_mb = cache_mb < LEAST_CACHE_MB ? LEAST_CACHE_MB : cache_mb;
    cache_mb = cache_mb > MOST_CACHE_MB ? MOST_CACHE_MB : cache_mb;
    return arena_format(arena, "shared_buffers=%" PRIu64 "MB", cache_mb);
}

static ChildPlan plan_server(const Setup *setup)
{
    ChildPlan plan = {
        .name = "postgres",
        .launch = launch_of(setup, "postgres"),
        .stage = STOP_DATABASE,
        .stop_signal = SIGINT,
        .prepare = remove_stale_lock_files,
        .context = setup->postgres,
    };
    launch_add_option(&plan.launch, "-D", shared_path(setup, CLUSTER_FOLDER));
    launch_add_option(&plan.launch, "-k", shared_path(setup, SOCKET_FOLDER));
    launch_add_option(&plan.launch, "-p", SOCKET_NUMBER);
    for (size_t index = 0; index < COUNT_OF(server_settings); index++)
        launch_add_option(&plan.launch, "-c", server_settings[index]);
    launch_add_option(&plan.launch, "-c", cache_setting(setup->arena));
    return plan;
}

static const char *make_url(const DataFolder *folder, Arena *arena)
{
    Buffer url = {0};
    buffer_append_text(&url, "postgresql://paddock@/postgres?port=" SOCKET_NUMBER "&host=");
    for (const char *letter = folder->sockets; *letter; letter++) {
        bool plain = isalnum((unsigned char)*letter) || strchr("/._-", *letter);
        buffer_format(&url, plain ? "%c" : "%%%02X", (unsigned char)*letter);
    }
    buffer_append_text(&url, "/postgres");
    const char *kept = arena_copy_text(arena, buffer_text(&url));
    buffer_free(&url);
    return kept;
}

bool private_postgres_prepare(PrivatePostgres *postgres, const DataFolder *folder,
                              const char *programs, Arena *arena, Failure *failure)
{
    const char *cluster = arena_format(arena, "%s/postgres", folder->path);
    const char *sockets = arena_format(arena, "%s/postgres", folder->run);
    Setup setup = {
        .postgres = postgres,
        .programs = programs ? programs : postgres_programs_find(cluster, arena, failure),
        .log_file = arena_format(arena, "%s/postgres.log", folder->path),
        .arena = arena,
        .failure = failure,
    };
    if (!setup.programs || (geteuid() == 0 && !choose_identity(&setup, cluster)))
        return false;
    if (!folder_make(sockets, failure) || !share_folder(&setup, SOCKET_FOLDER, sockets))
        return false;
    bool has_cluster = path_exists(cluster) ? share_folder(&setup, CLUSTER_FOLDER, cluster)
                                            : create_cluster(&setup, cluster);
    if (!has_cluster)
        return false;
    postgres->lock_files[0] = arena_format(arena, "%s/postmaster.pid", cluster);
    postgres->lock_files[1] = arena_format(arena, "%s/.s.PGSQL." SOCKET_NUMBER ".lock", sockets);
    postgres->url = make_url(folder, arena);
    postgres->plan = plan_server(&setup);
    return data_folder_note(folder, "database-url", NULL, postgres->url, failure);
}
