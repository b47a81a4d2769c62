/* The few things that `up` does to files. All that it makes is for its owner alone. */
#pragma once

#include "core/failure.h"

/* Makes the folder and any parents that are missing. */
bool folder_make(const char *path, Failure *failure);

/* Removes a file, or a folder with all that is in it. Follows no link. Absence is success. */
bool path_remove(const char *path, Failure *failure);

bool path_exists(const char *path);

/* Renames, and waits until the new name is on disk. */
bool path_rename_durably(const char *from, const char *to, Failure *failure);

typedef enum {
    FILE_FOR_THIS_RUN,
    FILE_FOR_GOOD, /* survives a power cut */
} FileLifetime;

/* Makes `line` the file's whole content. A reader sees the old content or the new, never a part. */
bool file_replace(const char *path, const char *line, FileLifetime lifetime, Failure *failure);
