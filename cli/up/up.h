/* `paddock up`: a whole world on one machine, in the foreground. */
#pragma once

int up_main(int count, char **arguments);
