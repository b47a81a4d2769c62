/* What does not stop a pack from loading, but is most likely a mistake. */
#pragma once

#include "content/pack/problem.h"

/* The warning's texts last only through the call. Its `line` is 0. */
typedef void PackWarningHandler(PackProblem warning, void *context);

/* `content` is what the folder loaded as, or NULL if it did not. Any thread may call it. */
void pack_find_warnings(const char *directory, const Content *content,
                        PackWarningHandler *on_warning, void *context);
