/* The handlers of the pals service. messages/pals.h has their contracts. */
#pragma once

#include "service/pre_handler.h"

#define PALS_HANDLERS(HANDLER)                   \
    /* pals.c: for sim-nodes */                  \
    HANDLER(pals_find)                           \
    HANDLER(pals_capture)                        \
    HANDLER(pals_gain_xp)                        \
    HANDLER(pals_save_condition)                 \
    /* care.c and box.c: for owners */           \
    HANDLER(pals_select)                         \
    HANDLER(pals_deposit)                        \
    HANDLER(pals_withdraw)                       \
    HANDLER(pals_release)                        \
    HANDLER(pals_rename)                         \
    HANDLER(pals_list_box)                       \
    /* corrections.c: for admins and scripts */  \
    HANDLER(pals_grant)                          \
    HANDLER(pals_receive)                        \
    HANDLER(pals_set_talents)                    \
    HANDLER(pals_set_traits)                     \
    HANDLER(pals_remove)                         \
    HANDLER(pals_erase)                          \
    /* exchange.c, and the files of its kinds */ \
    HANDLER(pals_exchanged)                      \
    HANDLER(pals_trade)                          \
    HANDLER(pals_breed)                          \
    HANDLER(pals_hatch)                          \
    HANDLER(pals_take_births)
PALS_HANDLERS(DECLARE_HANDLER)

Handler pals_get;
Handler pals_evolve, pals_repeat_evolve;
PreHandlerStep pals_read_history;

/* former_owners.c */
PreHandlerStep pals_before_forward_xp;
Handler pals_forward_xp;
PreHandlerStep pals_before_forget_names;
Handler pals_forget_names;

int64_t party_version(Work *work, uint64_t player_id);
void party_build_view(Work *work, uint64_t player_id, void *view);
