/* `paddock content`: tools for those who write a pack. */
#pragma once

int content_main(int count, char **arguments);
