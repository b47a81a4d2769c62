/* accounts.sign_in_device. The device id is the whole credential, and its first use makes a guest.
 */
#pragma once

#include "service/intake.h"

void by_device_before_sign_in(Intake *intake);

/* Also serves a repeat. */
Refusal by_device_sign_in(Work *work);
