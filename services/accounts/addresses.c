#include "services/accounts/addresses.h"

#include "services/accounts/identities.h"

#include <inttypes.h>
#include <sodium.h>

enum { KNOWN_ADDRESS_LIMIT = 16 }; /* of one account */

static const int64_t KNOWN_FOR_MS = INT64_C(180) * HOURS_PER_DAY * 60 * 60 * 1000;

/* Keyed, since addresses are few enough to try them all. It differs for each account, so the rows
 * do not show who shares one. */
static const char *digest_of_address(Work *work, uint64_t account_id, Bytes address)
{
    const AccountSettings *settings = work->context;
    size_t size = 2 * address.size + 1;
    char *hex =
        sodium_bin2hex(ARENA_ARRAY(work->arena, char, size), size, address.data, address.size);
    const char *account = arena_format(work->arena, "%" PRIu64, account_id);
    return digest_hex(DIGEST_OF(&settings->key, "address", account, hex), work->arena);
}

void address_remember(Work *work, uint64_t account_id, const RequestOrigin *origin)
{
    if (origin->address.size == 0 || !identity_of_password(work, account_id))
        return;
    const char *digest = digest_of_address(work, account_id, origin->address);
    known_addresses_put(work, &(KnownAddressRow){account_id, digest, work->now_ms + KNOWN_FOR_MS});
    KnownAddressRowList known = known_addresses_rows(work, BY_ID(account_id));
    if (known.count <= KNOWN_ADDRESS_LIMIT)
        return;
    const KnownAddressRow *oldest = known.items;
    for (size_t index = 1; index < known.count; index++) {
        if (known.items[index].expires_at_ms < oldest->expires_at_ms)
            oldest = &known.items[index];
    }
    known_addresses_delete(work, oldest);
}

Refusal address_check(Work *work, uint64_t account_id, const RequestOrigin *origin)
{
    if (!origin->needs_known_address)
        return ACCEPTED;
    const char *digest = digest_of_address(work, account_id, origin->address);
    KnownAddressRowList known = known_addresses_rows(work, BY_ID(account_id));
    for (size_t index = 0; index < known.count; index++) {
        if (text_equal(known.items[index].digest, digest))
            return ACCEPTED;
    }
    return REFUSE_RATE_LIMITED;
}
