/* All that we parse of an HTTP request, and every method's records in their JSON form. */
#include "http/http.h"

#include "service/name.h"
#include "service/spoken_code.h"
#include "services/accounts/token.h"
#include "tests/fuzz/harness/records.h"
#include "tests/fuzz/targets/lone_gateway.h"
#include "tests/fuzz/targets/methods.h"
#include "json/record_json.h"

#include <string.h>

static bool take_record(Bytes input)
{
    return methods_take(input, checked_from_json);
}

static void sow_records(Seeds *seeds)
{
    methods_sow(seeds, record_append_json);
}

/* The trusted proxies, and an X-Forwarded-For from 10.0.0.1, a line each. */
static bool take_addresses(Bytes input)
{
    Arena arena = {0};
    NetworkList proxies;
    Failure failure = {""};
    IpAddress peer;
    ip_address_parse("10.0.0.1", &peer);
    bool is_valid =
        network_list_parse(bytes_to_text(bytes_cut(&input, '\n'), &arena), &proxies, &failure);
    assert_is_message(failure.text);
    IpAddress client = forwarded_client(peer, bytes_to_text(input, &arena), &proxies);
    ASSERT(network_list_has(&proxies, peer) || memcmp(&client, &peer, sizeof peer) == 0);
    ip_address_subscriber(client);
    arena_free(&arena);
    return is_valid;
}

static void sow_addresses(Seeds *seeds)
{
    seed_of_text(seeds, "10.0.0.0/8, fd00::/16,::1\n192.0.2.1, [2001:db8::1]:443, 10.1.2.3:80");
}

static bool take_host(Bytes input)
{
    Arena arena = {0};
    HostAndPort parsed;
    HostAndPort again;
    bool is_valid = host_and_port_parse(bytes_to_text(input, &arena), &parsed);
    if (is_valid)
        assert_is_message(parsed.host);
    if (is_valid && parsed.port > 0) {
        ASSERT(host_and_port_parse(host_and_port_format(&arena, parsed.host, parsed.port), &again));
        ASSERT(text_equal(again.host, parsed.host) && again.port == parsed.port);
    }
    arena_free(&arena);
    return is_valid;
}

static void sow_hosts(Seeds *seeds)
{
    seed_of_text(seeds, "play.example.com:7480");
    seed_of_text(seeds, "[2001:db8::1]:443");
}

static SessionRow session = {.id = 12, .player_id = 3, .generation = 2};
static AccountSettings settings;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends the call here */
RecordList __wrap_table_rows(Work *work, const Table *table, RowKey key);

RecordList __wrap_table_rows(UNUSED Work *work, UNUSED const Table *table, UNUSED RowKey key)
{
    return (RecordList){&session, 1};
}
/* NOLINTEND(bugprone-reserved-identifier) */

static bool take_token(Bytes input)
{
    Arena arena = {0};
    Work work = {.arena = &arena, .context = &settings};
    const char *token = bytes_to_text(input, &arena);
    int64_t generation = 0;
    bool is_valid = token_find_session(&work, TOKEN_ACCESS, token, &generation);
    ASSERT(is_valid == text_equal(token, token_make(&work, TOKEN_ACCESS, &session)));
    arena_free(&arena);
    return is_valid;
}

static void sow_tokens(Seeds *seeds)
{
    Work work = {.arena = &seeds->arena, .context = &settings};
    seed_of_text(seeds, token_make(&work, TOKEN_ACCESS, &session));
}

static bool take_name(Bytes input)
{
    Arena arena = {0};
    PlayerName name;
    PlayerName again;
    bool is_valid =
        text_is_valid(input) && name_parse(bytes_to_text(input, &arena), &arena, &name) == ACCEPTED;
    if (is_valid) {
        assert_is_message(name.shown);
        ASSERT(name_parse(name.shown, &arena, &again) == ACCEPTED);
        ASSERT(text_equal(again.shown, name.shown) && text_equal(again.folded, name.folded));
    }
    arena_free(&arena);
    return is_valid;
}

static void sow_names(Seeds *seeds)
{
    seed_of_text(seeds, "Zoe\u0308 \u725b\ud55c");
}

/* An invitation's code, or a recovery code. */
static bool take_code(Bytes input)
{
    if (!text_is_valid(input))
        return false;
    Arena arena = {0};
    const char *code = spoken_code_read(bytes_to_text(input, &arena), &arena);
    ASSERT(text_equal(code, spoken_code_read(spoken_code_show(code, &arena), &arena)));
    arena_free(&arena);
    return true;
}

static void sow_codes(Seeds *seeds)
{
    seed_of_text(seeds, "ab1Ol\u2013\uff37xyz 9");
}

static const FuzzParser parsers[] = {
    {'r', lone_gateway_take, lone_gateway_sow},
    {'m', take_record, sow_records},
    {'a', take_addresses, sow_addresses},
    {'h', take_host, sow_hosts},
    {'t', take_token, sow_tokens},
    {'n', take_name, sow_names},
    {'c', take_code, sow_codes},
};

FUZZ_TARGET(http, parsers);
