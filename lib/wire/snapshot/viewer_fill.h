/* The second half of viewer_write: the updates that are due, cut to a budget by priority. */
#pragma once

#include "wire/snapshot/viewer.h"

void viewer_fill(Viewer *viewer, EntityTable *table, size_t size_limit, Buffer *updates);
