/* `paddock play`: one player, driven by lines of JSON. docs/making/client.md lists the commands. */
#pragma once

int play_main(int count, char **arguments);
