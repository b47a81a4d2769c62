/* `paddock bots`: many players in one process, to fill a world or to load it. */
#pragma once

int bots_main(int count, char **arguments);
