#include "cli/up/files.h"

#include "core/text.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDER_LIMIT = 16 };

static bool fail_with_errno(Failure *failure, const char *action, const char *path)
{
    return FAIL(failure, "cannot %s %s: %s", action, path, strerror(errno));
}

static const char *parent_of(const char *path, char buffer[PATH_MAX])
{
    text_copy(buffer, PATH_MAX, path);
    return dirname(buffer);
}

bool path_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool folder_make(const char *path, Failure *failure)
{
    char buffer[PATH_MAX];
    const char *parent = parent_of(path, buffer);
    if (!path_exists(parent) && !text_equal(parent, path) && !folder_make(parent, failure))
        return false;
    if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
        return fail_with_errno(failure, "create", path);
    return true;
}

static int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int kind,
                        UNUSED struct FTW *walk)
{
    return remove(path);
}

bool path_remove(const char *path, Failure *failure)
{
    if (nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        return fail_with_errno(failure, "remove", path);
    return true;
}

static bool path_sync(const char *path, Failure *failure)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_with_errno(failure, "open", path);
    bool synced = fsync(file) == 0 || fail_with_errno(failure, "write", path);
    close(file);
    return synced;
}

static bool path_rename(const char *from, const char *to, Failure *failure)
{
    return rename(from, to) == 0 || fail_with_errno(failure, "create", to);
}

bool path_rename_durably(const char *from, const char *to, Failure *failure)
{
    char buffer[PATH_MAX];
    return path_sync(from, failure) && path_rename(from, to, failure) &&
           path_sync(parent_of(to, buffer), failure);
}

static bool write_line(const char *path, const char *line, Failure *failure)
{
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    int file = open(path, flags, S_IRUSR | S_IWUSR);
    if (file < 0)
        return fail_with_errno(failure, "create", path);
    bool written = dprintf(file, "%s\n", line) > 0 || fail_with_errno(failure, "write", path);
    close(file);
    return written;
}

bool file_replace(const char *path, const char *line, FileLifetime lifetime, Failure *failure)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s.new", path);
    if (!write_line(draft, line, failure))
        return false;
    if (lifetime == FILE_FOR_GOOD)
        return path_rename_durably(draft, path, failure);
    return path_rename(draft, path, failure);
}
