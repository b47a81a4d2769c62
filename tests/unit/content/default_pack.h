/* The default pack, as the state of a group of tests. */
#pragma once

#include "content/content.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

int default_pack_load(void **state);
int default_pack_free(void **state);
