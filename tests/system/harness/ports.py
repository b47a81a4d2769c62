"""Finding ports that nothing else will take."""

import random
import socket

# Below the range that the kernel hands to outgoing connections.
CANDIDATES = range(20000, 32000, 2)


def _is_free(port, kind):
    with socket.socket(socket.AF_INET, kind) as probe:
        try:
            probe.bind(("127.0.0.1", port))
        except OSError:
            return False
    return True


def free_port():
    """A port N for which TCP N, UDP N and TCP N+1 are free on loopback."""
    for port in random.SystemRandom().sample(CANDIDATES, 100):
        wanted = [(port, socket.SOCK_STREAM), (port, socket.SOCK_DGRAM)]
        wanted.append((port + 1, socket.SOCK_STREAM))
        if all(_is_free(*each) for each in wanted):
            return port
    raise AssertionError("no free port")
