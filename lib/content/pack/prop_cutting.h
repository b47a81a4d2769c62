/* PROP-1, FRAC-3: works out the hulls of a pack's props and of their shards. */
#pragma once

#include "content/load/loader.h"

#include <jansson.h>

/* The client view's "prop_geometry", for props that were read without error. A degenerate shape is
 * reported, and has no entry. */
json_t *props_cut(Loader *loader);
