/* VAL-2 to VAL-4: whether a dungeon's stages make sense together. */
#pragma once

#include "content/format/shape.h"

/* A Shape's check. It also fills in each PartRef's index, and the sets that follow from them. */
void dungeon_check(Loader *loader, void *object);
