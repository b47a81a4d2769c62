/* The hulls of props and their shards, as the client view's "prop_geometry" holds them. The server
 * reads back what it wrote, so that both ends have the very same numbers. */
#pragma once

#include "content/load/loader.h"

#include <jansson.h>

#define PROP_GEOMETRY_MEMBER "prop_geometry"

/* The entry for one prop. Its shards are in the same frame as its hull. */
json_t *prop_geometry_to_json(const Hull *hull, const Hull *shards, size_t shard_count);

/* Fills in each prop's `hull` and `shards` from the document's entries, which go by key. */
void prop_geometry_read(Loader *loader, const json_t *document);
