/* How an effect travels from one service's outbox to another service. */
#pragma once

#include "messages/common.h"
#include "messages/method.h"

enum { EFFECT_SIZE_LIMIT = 1024 * 1024 };

/* `number` counts from 1 for each sender, receiver and subject. `body` is the effect's request. */
RECORD(Delivery,
       (1, TEXT, sender, .min = 1, .max = KEY_LIMIT),
       (2, LONG, number, .min = 1),
       (3, TEXT, method, .min = 1),
       (4, BYTES, body, .max = EFFECT_SIZE_LIMIT));

/* The envelope has the subject, and the op from which the effect follows. Accepted once the effect
 * is committed, now or earlier; REFUSE_OUT_OF_ORDER while one before it is missing. */
METHOD(service, deliver, METHOD_WRITE, Delivery, Nothing);
