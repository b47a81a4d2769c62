/* QST-7: which build sites stand built in each zone. */
#pragma once

#include "service/work.h"

bool site_is_built(Work *work, const char *zone, const char *site);

/* The subject has passed this step, which builds the sites that it delivers to. */
void sites_build(Work *work, const QuestStep *step);
