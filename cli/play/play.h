/* `paddock play`: one player, driven by lines of JSON. docs/reference/play.md lists its verbs. */
#pragma once

int play_main(int count, char **arguments);
