"""Finding ports that nothing else will take."""

import random
import socket

# Below the range that the kernel hands to outgoing connections.
CANDIDATES = range(20000, 32000, 2)

_claims = []  # held until this process ends


def _claim(port):
    """Keeps other test processes off a port, also while its server is starting or stopped."""
    claim = socket.socket(socket.AF_UNIX)
    try:
        claim.bind(f"\0paddock-test-port-{port}")
    except OSError:
        claim.close()
        return False
    _claims.append(claim)
    return True


def _is_free(port, kind):
    with socket.socket(socket.AF_INET, kind) as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def free_port(gateways=1):
    """A port N for which TCP N, UDP N and TCP N+1 are free on loopback, and so on from N+2."""
    for port in random.SystemRandom().sample(CANDIDATES, 100):
        ports = range(port, port + 2 * gateways)
        wanted = [(each, socket.SOCK_STREAM) for each in ports]
        wanted += [(each, socket.SOCK_DGRAM) for each in ports[::2]]
        if all(map(_claim, ports[::2])) and all(_is_free(*each) for each in wanted):
            return port
    raise AssertionError("no free port")
