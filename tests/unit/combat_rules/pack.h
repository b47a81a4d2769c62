/* A cmocka group fixture: the default pack. */
#pragma once

int pack_set_up(void **state);
int pack_tear_down(void **state);
