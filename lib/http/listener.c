#include "core/text.h"
#include "http/http_state.h"

#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PORT_MAX = 65535 };

typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} SocketAddress;

/* -1, with errno set, on failure. */
static int listen_at(const struct addrinfo *address)
{
    int descriptor = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (address->ai_family == AF_INET6)
        setsockopt(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    if (bind(descriptor, address->ai_addr, address->ai_addrlen) == 0 &&
        listen(descriptor, SOMAXCONN) == 0)
        return descriptor;
    int error = errno;
    close(descriptor);
    errno = error;
    return -1;
}

static Listener describe(int descriptor)
{
    SocketAddress bound = {.v6 = {0}};
    getsockname(descriptor, &bound.any, &(socklen_t){sizeof bound});
    if (bound.any.sa_family == AF_INET6)
        return (Listener){descriptor, ntohs(bound.v6.sin6_port),
                          IN6_IS_ADDR_LOOPBACK(&bound.v6.sin6_addr)};
    bool is_loopback = ntohl(bound.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return (Listener){descriptor, ntohs(bound.v4.sin_port), is_loopback};
}

bool listener_open(const char *host, int port, Listener *listener, Failure *failure)
{
    char service[sizeof "-2147483648"];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found = NULL;
    int error = getaddrinfo(host, service, &hints, &found);
    if (error)
        return FAIL(failure, "cannot listen on \"%s\": %s", host, gai_strerror(error));
    int descriptor = listen_at(found);
    error = errno;
    freeaddrinfo(found);
    if (descriptor < 0)
        return FAIL(failure, "cannot listen on TCP port %d of %s: %s", port, host, strerror(error));
    *listener = describe(descriptor);
    return true;
}

static bool parse_port(const char *suffix, int *port)
{
    *port = -1;
    if (*suffix == '\0')
        return true;
    int64_t number = 0;
    if (*suffix != ':' || !text_to_integer(suffix + 1, &number) || number < 0 || number > PORT_MAX)
        return false;
    *port = (int)number;
    return true;
}

bool host_and_port_parse(const char *text, HostAndPort *parsed)
{
    static const char host_letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:%";
    bool is_bracketed = *text == '[';
    bool is_bare_ipv6 = !is_bracketed && strchr(text, ':') != strrchr(text, ':');
    const char *host = text + is_bracketed;
    size_t size = is_bare_ipv6 ? strlen(host) : strcspn(host, is_bracketed ? "]" : ":");
    if (size == 0 || size >= sizeof parsed->host || strspn(host, host_letters) < size)
        return false;
    if (is_bracketed && host[size] != ']')
        return false;
    snprintf(parsed->host, sizeof parsed->host, "%.*s", (int)size, host);
    return parse_port(host + size + is_bracketed, &parsed->port);
}

const char *host_and_port_format(Arena *arena, const char *host, int port)
{
    return arena_format(arena, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, port);
}
