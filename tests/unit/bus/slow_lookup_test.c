/* A name server that takes longer to answer than a queued message may wait. */
#include "tests/unit/bus/bus_pair.h"

#include "bus/address.h"

#include <dlfcn.h>
#include <netdb.h>
#include <string.h>

enum { LOOKUP_MS = 2000 };

static const char SLOW_NAME[] = "slow.test";

typedef int Lookup(const char *, const char *, const struct addrinfo *, struct addrinfo **);

/* nng calls this in place of the C library's. */
__attribute__((visibility("default"))) int getaddrinfo(const char *name, const char *service,
                                                       const struct addrinfo *req,
                                                       struct addrinfo **pai)
{
    if (text_equal(name, SLOW_NAME)) {
        uv_sleep(LOOKUP_MS);
        name = "127.0.0.1";
    }
    void *symbol = dlsym(RTLD_NEXT, "getaddrinfo");
    Lookup *look_up = NULL;
    memcpy(&look_up, &symbol, sizeof look_up);
    return look_up(name, service, req, pai);
}

static void a_peer_is_reached_though_its_name_is_slow_to_look_up(void **state)
{
    Pair *pair = *state;
    char address[BUS_ADDRESS_SIZE];
    snprintf(address, sizeof address, "tcp://%s%s", SLOW_NAME, strrchr(pair->server_address, ':'));
    BusCall call = pair_call(pair, &world_test_query_method, &(Note){.number = 1}, 0);
    call.address = address;
    bus_call(pair->client, &call);
    RUN_UNTIL(pair, pair->requests > 0);
}

static void only_a_host_name_needs_a_lookup(UNUSED void **state)
{
    assert_true(address_has_name("tcp://world:7000"));
    assert_true(address_has_name("tcp://10.world.example:7000"));
    assert_false(address_has_name("tcp://10.0.0.1:7000"));
    assert_false(address_has_name("tcp://[fe80::a]:7000"));
    assert_false(address_has_name("ipc:///run/world"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_peer_is_reached_though_its_name_is_slow_to_look_up,
                                        pair_open_tcp, pair_close),
        cmocka_unit_test(only_a_host_name_needs_a_lookup),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
