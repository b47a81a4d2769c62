/* An admin's words to everyone who is playing. */
#pragma once

#include "messages/method.h"

enum { ANNOUNCEMENT_LIMIT = 500 }; /* characters */

/* Without a `zone` it is for all of them. */
RECORD(Announcement,
       (1, TEXT, text, .min = 1, .max = ANNOUNCEMENT_LIMIT, .not_blank = true),
       (2, TEXT, zone, .optional = true));

RECORD(AnnouncementOrder,
       (1, TEXT, text, .min = 1, .max = ANNOUNCEMENT_LIMIT, .not_blank = true),
       (2, TEXT, zone, .optional = true),
       (3, TEXT, world, .optional = true, .doc = "For all its zones, in place of one."));

/* An op, so that a repeated request is not heard twice. It sends each node a sim.announce. */
METHOD(world, broadcast, METHOD_OP, AnnouncementOrder, Nothing);
METHOD(sim, announce, METHOD_NOTICE, Announcement, Nothing);
