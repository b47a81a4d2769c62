/* What `paddock play` and `paddock bots` share of being a program. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* From now on SIGINT and SIGTERM ask the loop to stop, and so does an output that has closed. */
void game_loop_start(void);

/* Sleeps until `frame_s` after the last frame began. False once asked to stop. */
bool game_loop_next_frame(double frame_s);

/* Writes the object on one line of standard output, at once, and releases it. Takes NULL. */
void game_loop_print(json_t *object);
