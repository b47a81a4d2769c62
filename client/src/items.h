/* Commands that name a stack by its index. Indices shift, so each says which version it means. */
#pragma once

#include "messages/commands.h"
#include "paddock.h"

/* As command_send. A command of that sort that names no version gets that of the client's view. */
paddock_request items_send_command(paddock_client *client, CommandKind kind, void *record);
