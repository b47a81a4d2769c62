/* Crafting's handlers. A request that moves items blocks its bench, asks inventory and defers its
 * op. The effect that comes back unblocks the bench and finishes the op. */
#pragma once

#include "service/pre_handler.h"

Handler crafting_get_bench;

Handler crafting_start;
Handler crafting_escrowed;

Handler crafting_report_work;

Handler crafting_collect;
Handler crafting_collected;

Handler crafting_cancel;
Handler crafting_refunded;

void crafting_find_benches(PreHandler *pre);
Handler crafting_purge_station;
