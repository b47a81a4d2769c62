/* The tables that the skeleton keeps in each service's schema: see schemas/migrations/skeleton. */
#pragma once

#include "service/table.h"

/* With a `refusal`, the `reply` is its detail. */
RECORD(OpRow,
       (1, TEXT, op),
       (2, TEXT, method),
       (3, BYTES, fingerprint),
       (4, BOOL, is_open),
       (5, TEXT, refusal),
       (6, BYTES, reply),
       (7, LONG, expires_at_ms));
TABLE(ops, OpRow, .key_columns = 1, .is_mostly_new = true, .expires = "expires_at_ms");

RECORD(FenceRow,
       (1, TEXT, zone),
       (2, LONG, epoch));
TABLE(fences, FenceRow, .key_columns = 1);

RECORD(ClaimRow,
       (1, TEXT, claim),
       (2, TEXT, op),
       (3, LONG, claimed_at_ms));
TABLE(claims, ClaimRow, .key_columns = 1, .is_mostly_new = true);

/* Handlers only append. The outbox sender deletes by the key. */
RECORD(OutboxRow,
       (1, TEXT, receiver),
       (2, ID, subject),
       (3, LONG, number),
       (4, TEXT, method),
       (5, BYTES, body),
       (6, TEXT, op_caller),
       (7, TEXT, op_key),
       (8, LONG, written_at_ms),
       (9, TEXT, world));
TABLE(outbox, OutboxRow, .key_columns = 3, .append_only = true);

RECORD(OutboxHeadRow,
       (1, ID, subject),
       (2, TEXT, receiver),
       (3, LONG, number));
TABLE(outbox_heads, OutboxHeadRow, .key_columns = 2);

RECORD(InboxRow,
       (1, ID, subject),
       (2, TEXT, sender),
       (3, LONG, number));
TABLE(inbox, InboxRow, .key_columns = 2);

RECORD(AlarmRow,
       (1, ID, subject),
       (2, LONG, at_ms),
       (3, TEXT, world),
       (4, TEXT, pack));
TABLE(alarms, AlarmRow, .key_columns = 1);
