#include "client/src/gateway_probe.h"

enum { STATUS_OK = 200 };

static const double SUSPECT_SILENCE_S = 2.5;
static const double ASK_INTERVAL_S = 0.5;

/* A gateway that wakes from a stall may answer just ahead of its next datagram. */
static const double GRACE_S = 0.3;

void gateway_probe_clear(GatewayProbe *probe)
{
    web_release(probe->transfer);
    *probe = (GatewayProbe){0};
}

bool gateway_probe_update(GatewayProbe *probe, Web *web, size_t turn, double silence_s, double now)
{
    if (silence_s < SUSPECT_SILENCE_S) {
        gateway_probe_clear(probe);
        return false;
    }
    if (probe->gives_up_at > 0)
        return now >= probe->gives_up_at;
    WebResponse response;
    if (probe->transfer && web_response(probe->transfer, &response)) {
        gateway_probe_clear(probe);
        probe->next_ask = now + ASK_INTERVAL_S;
        probe->gives_up_at = response.status == STATUS_OK ? now + GRACE_S : 0;
    } else if (!probe->transfer && now >= probe->next_ask) {
        web_pass_over(web, turn);
        probe->transfer = web_start(web, &(WebRequest){.path = "/readyz"});
    }
    return false;
}
