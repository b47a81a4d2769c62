/* WORLD-6: destroys the deleted worlds whose time is up, a little in each transaction. Accounts
 * first has each of a world's players erased. Then its zones go, and what lies in them leaves
 * through inventory's ledger. Its own row goes last. */
#pragma once

#include "service/pre_handler.h"

/* Has the next step taken, if it is time to look. */
void purge_tend(Work *work);

PreHandlerStep world_find_purge;
Handler world_purge;
