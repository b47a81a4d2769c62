/* JSON Schemas for a pack's files, derived from the description that the loader reads by. */
#pragma once

#include "core/failure.h"

/* Writes NAME.schema.json for each section into a directory that exists. */
bool content_write_schemas(const char *directory, Failure *failure);
