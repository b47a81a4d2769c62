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

static int bound_port(int descriptor)
{
    SocketAddress bound = {.v6 = {0}};
    getsockname(descriptor, &bound.any, &(socklen_t){sizeof bound});
    return ntohs(bound.any.sa_family == AF_INET6 ? bound.v6.sin6_port : bound.v4.sin_port);
}

static int resolve(const char *host, int port, struct addrinfo **found)
{
    char service[sizeof "-2147483648"];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    return getaddrinfo(host, service, &hints, found);
}

bool listener_open(const char *host, int port, Listener *listener, Failure *failure)
{
    struct addrinfo *found = NULL;
    int error = resolve(host, port, &found);
    if (error)
        return FAIL(failure, "cannot listen on \"%s\": %s", host, gai_strerror(error));
    int descriptor = listen_at(found);
    error = errno;
    freeaddrinfo(found);
    if (descriptor < 0)
        return FAIL(failure, "cannot listen on TCP port %d of %s: %s", port, host, strerror(error));
    *listener = (Listener){descriptor, bound_port(descriptor)};
    return true;
}

static bool is_loopback(const struct addrinfo *found)
{
    SocketAddress address = {.v6 = {0}};
    memcpy(&address, found->ai_addr, found->ai_addrlen);
    if (found->ai_family == AF_INET6)
        return IN6_IS_ADDR_LOOPBACK(&address.v6.sin6_addr);
    return ntohl(address.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

bool http_host_is_exposed(const char *host)
{
    struct addrinfo *found = NULL;
    if (resolve(host, 0, &found) != 0)
        return false;
    bool is_exposed = false;
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        is_exposed = is_exposed || !is_loopback(each);
    freeaddrinfo(found);
    return is_exposed;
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
