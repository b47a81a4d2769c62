/* Tells a gateway that has gone from a network that has paused. Once a session falls silent, it
 * asks the server's gateways in turn whether they are ready. Only if one is does giving up early
 * gain. */
#pragma once

#include "client/src/web.h"

/* Begin with it zeroed. */
typedef struct {
    WebTransfer *transfer;
    double next_ask;
    double gives_up_at; /* 0 until a gateway has answered */
} GatewayProbe;

/* True when the session should be given up. `turn` names its gateway, for web_pass_over. */
bool gateway_probe_update(GatewayProbe *probe, Web *web, size_t turn, double silence_s, double now);
void gateway_probe_clear(GatewayProbe *probe);
