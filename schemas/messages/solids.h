/* The solids that come and go while a zone runs, as its clients hear of them. */
#pragma once

#include "core/record.h"

enum {
    SOLID_LIMIT = 1000000,     /* in a zone, of which pieces may have 800,000 */
    SOLID_CHANGE_LIMIT = 1024, /* in each list of one event */
};

/* An upright box. `position` is the middle of its underside, and `size` its whole extents before
 * the turn. Ids count from 1 in a zone's epoch, and are never reused. One that `is_body` is a
 * cylinder as wide as the box, and stops nothing but characters (SOLID-1). */
RECORD(SolidBox,
       (1, UINT, id, .min = 1),
       (2, VEC3, position),
       (3, VEC3, size),
       (4, FLOAT, yaw, .min = -7, .max = 7),
       (5, BOOL, is_body, .optional = true));

RECORD(SolidId,
       (1, UINT, id, .min = 1));

RECORD(SolidChanges,
       (1, LIST(SolidBox), added, .max = SOLID_CHANGE_LIMIT),
       (2, LIST(SolidId), removed, .max = SOLID_CHANGE_LIMIT));
