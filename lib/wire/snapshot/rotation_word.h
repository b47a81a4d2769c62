/* A rotation in 32 bits, to within a third of a degree: its three smallest components, and which
 * one is left out. The identity, and anything that is not a rotation, is 0. */
#pragma once

#include "core/quat.h"

#include <stdint.h>

uint32_t rotation_to_word(Quat rotation);

/* Any word gives a unit quaternion. */
Quat rotation_from_word(uint32_t word);
