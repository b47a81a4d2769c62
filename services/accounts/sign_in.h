/* Signing up and signing in. A password costs the same work whether its name is known or not. */
#pragma once

#include "service/pre_handler.h"

void sign_up_before(PreHandler *pre);
Refusal sign_up(Work *work);
Refusal sign_up_repeat(Work *work);

void sign_in_before_password(PreHandler *pre);

/* Also serves a repeat, which gets tokens only for the right password. */
Refusal sign_in_by_password(Work *work);

void sign_in_before_device(PreHandler *pre);
void sign_in_before_steam(PreHandler *pre);
void sign_in_before_oidc(PreHandler *pre);

/* For those three, whose first use makes a guest. Also serves a repeat. */
Refusal sign_in_or_create(Work *work);
