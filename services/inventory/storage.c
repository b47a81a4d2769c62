#include "services/inventory/storage.h"

#include "services/inventory/claims.h"
#include "services/inventory/data.h"
#include "services/inventory/places.h"
#include "services/inventory/structures.h"
#include "services/inventory/transact.h"
#include "services/inventory/worlds.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>

enum { CHECKSUM_SIZE = 8 };

/* schemas/migrations/inventory/010_holders.sql has the form of `stacks`. */
RECORD(HolderRow,
       (1, TEXT, owner),
       (2, TEXT, place),
       (3, TEXT, stacks),
       (4, LONG, version));

RECORD(LedgerRow,
       (1, TEXT, from_holder),
       (2, TEXT, to_holder),
       (3, TEXT, item),
       (4, LONG, count),
       (5, ID, instance),
       (6, TEXT, reason),
       (7, TEXT, op),
       (8, LONG, at_ms),
       (9, BYTES, checksum, .max = CHECKSUM_SIZE));

RECORD(XpLedgerRow,
       (1, ID, player_id),
       (2, LONG, amount),
       (3, INT, level),
       (4, LONG, xp),
       (5, TEXT, reason),
       (6, TEXT, op),
       (7, LONG, at_ms),
       (8, BYTES, checksum, .max = CHECKSUM_SIZE),
       (9, LONG, bonus));

RECORD(ScoreLedgerRow,
       (1, ID, player_id),
       (2, LONG, amount),
       (3, TEXT, reason),
       (4, TEXT, op),
       (5, LONG, at_ms),
       (6, BYTES, checksum, .max = CHECKSUM_SIZE));

TABLE(characters, CharacterRow, .key_columns = 1);
TABLE(holders, HolderRow, .key_columns = 2);
TABLE(ledger, LedgerRow, .append_only = true);
TABLE(score_ledger, ScoreLedgerRow, .append_only = true);
TABLE(xp_ledger, XpLedgerRow, .append_only = true);

const Table *const inventory_tables[] = {
    &characters_table,
    &holders_table,
    &ledger_table,
    &xp_ledger_table,
    &score_ledger_table,
    &piles_table,
    &droppers_table,
    &containers_table,
    &claim_floors_table,
    &player_data_table,
    &world_data_table,
    &once_keys_table,
    &world_rates_table,
    &personal_containers_table,
    &built_zones_table,
    &structures_table,
    &pieces_table,
    &piece_counts_table,
    &furniture_table,
    &spilt_piles_table,
    NULL,
};

const char *storage_player_owner(Work *work, uint64_t player_id)
{
    return arena_format(work->arena, "player:%" PRIu64, player_id);
}

CharacterRow storage_read_character(Work *work, uint64_t player_id)
{
    const CharacterRow *stored = characters_row(work, BY_ID(player_id));
    CharacterRow row = stored ? *stored
                              : (CharacterRow){player_id,
                                               .version = 1,
                                               .level = 1,
                                               .active_weapon = "",
                                               .spent_points = "",
                                               .latest_uses = "",
                                               .world = DEFAULT_WORLD_NAME};
    HolderRowList holders = holders_rows(work, BY_TEXT(storage_player_owner(work, player_id)));
    for (size_t i = 0; i < holders.count; i++) {
        if (holders.items[i].version > row.version)
            row.version = holders.items[i].version;
    }
    return row;
}

void storage_write_character(Work *work, const CharacterRow *row)
{
    characters_put(work, row);
}

static bool parse_stack(char *text, Stack *stack)
{
    stack->item = strsep(&text, " ");
    const char *count = strsep(&text, " ");
    const char *instance_text = strsep(&text, " ");
    stack->slot = text;
    int64_t instance = 0;
    bool is_valid = count && text_to_integer(count, &stack->count) && stack->count > 0 &&
                    (!instance_text || text_to_integer(instance_text, &instance));
    stack->instance = (uint64_t)instance;
    return is_valid;
}

static Stacks parse_stacks(Work *work, const char *stored)
{
    size_t count = 1;
    for (const char *comma = stored; (comma = strchr(comma, ',')); comma++)
        count++;
    Stack *stacks = ARENA_ARRAY(work->arena, Stack, count);
    char *rest = arena_copy_text(work->arena, stored);
    for (size_t i = 0; i < count; i++) {
        if (!parse_stack(strsep(&rest, ","), &stacks[i])) {
            work_fault(work, "holders or characters", "a stored row cannot be read");
            return (Stacks){0};
        }
    }
    return (Stacks){stacks, count};
}

Stacks storage_parse_list(Work *work, const char *stored)
{
    return text_is_empty(stored) ? (Stacks){0} : parse_stacks(work, stored);
}

SpentPointsList storage_read_points(Work *work, const CharacterRow *row)
{
    Stacks stored = storage_parse_list(work, row->spent_points);
    SpentPointsList spent = {ARENA_ARRAY(work->arena, SpentPoints, stored.count + 1), stored.count};
    for (size_t i = 0; i < stored.count; i++)
        spent.items[i] = (SpentPoints){stored.items[i].item, (int32_t)stored.items[i].count};
    return spent;
}

UsedItemList storage_read_uses(Work *work, const CharacterRow *row)
{
    Stacks stored = storage_parse_list(work, row->latest_uses);
    UsedItemList latest = {ARENA_ARRAY(work->arena, UsedItem, stored.count + 1), stored.count};
    for (size_t i = 0; i < stored.count; i++)
        latest.items[i].item = stored.items[i].item;
    return latest;
}

static const char *with_entry(Work *work, const char *list, const char *key, int count)
{
    return arena_format(work->arena, "%s%s%s %d", list, *list ? "," : "", key, count);
}

void storage_write_points(Work *work, CharacterRow *row, SpentPointsList spent)
{
    row->spent_points = "";
    for (size_t i = 0; i < spent.count; i++)
        row->spent_points =
            with_entry(work, row->spent_points, spent.items[i].stat, spent.items[i].points);
}

void storage_write_uses(Work *work, CharacterRow *row, UsedItemList latest)
{
    row->latest_uses = "";
    for (size_t i = 0; i < latest.count; i++)
        row->latest_uses = with_entry(work, row->latest_uses, latest.items[i].item, 1);
}

static void append_number(Buffer *text, uint64_t number)
{
    enum { DECIMAL = 10 };
    uint8_t digits[sizeof " 18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = (uint8_t)('0' + number % DECIMAL);
        number /= DECIMAL;
    } while (number > 0);
    digits[--start] = ' ';
    buffer_append(text, (Bytes){digits + start, sizeof digits - start});
}

/* Not by printf, which would be most of a full bag's cost. Keys hold no space or comma. */
static void format_stacks(Stacks stacks, Buffer *text)
{
    for (const Stack *stack = stacks.items; stack != stacks.items + stacks.count; stack++) {
        buffer_append_text(text, stack == stacks.items ? "" : ",");
        buffer_append_text(text, stack->item);
        append_number(text, (uint64_t)stack->count);
        if (stack->instance || stack->slot)
            append_number(text, stack->instance);
        if (stack->slot)
            buffer_format(text, " %s", stack->slot);
    }
}

const char *storage_format_list(Work *work, Stacks list)
{
    Buffer text = {0};
    format_stacks(list, &text);
    const char *copy = arena_copy_text(work->arena, buffer_text(&text));
    buffer_free(&text);
    return copy;
}

Stacks storage_read_stacks(Work *work, HolderKey key)
{
    HolderRowList rows = holders_rows(work, BY_TEXT(key.owner));
    for (size_t i = 0; i < rows.count; i++) {
        if (text_equal(rows.items[i].place, key.place))
            return parse_stacks(work, rows.items[i].stacks);
    }
    return (Stacks){0};
}

static bool stack_equal(const Stack *left, const Stack *right)
{
    return left->count == right->count && left->instance == right->instance &&
           text_equal(left->item, right->item) && text_equal(left->slot, right->slot);
}

bool storage_write_stacks(Work *work, HolderKey key, Stacks stored, Stacks now, int64_t version)
{
    bool changed = now.count != stored.count;
    for (size_t i = 0; !changed && i < now.count; i++)
        changed = !stack_equal(&stored.items[i], &now.items[i]);
    if (!changed)
        return false;
    Buffer text = {0};
    format_stacks(now, &text);
    HolderRow row = {key.owner, key.place, buffer_text(&text), version};
    (now.count > 0 ? holders_put : holders_delete)(work, &row);
    buffer_free(&text);
    return true;
}

/* The start of the SHA-256 of a row's columns, one to a line. The audit works it out again. */
static Bytes checksum_of(Work *work, const char *columns)
{
    uint8_t *digest = ARENA_ARRAY(work->arena, uint8_t, crypto_hash_sha256_BYTES);
    Bytes text = bytes_of_text(columns);
    crypto_hash_sha256(digest, text.data, text.size);
    return (Bytes){digest, CHECKSUM_SIZE};
}

void storage_append_move(Work *work, const LedgerEntry *entry, const char *op)
{
    LedgerRow row = {
        .from_holder = entry->from,
        .to_holder = entry->to,
        .item = entry->item,
        .count = entry->count,
        .instance = entry->instance,
        .reason = entry->reason,
        .op = op,
        .at_ms = work->now_ms,
    };
    const char *columns = arena_format(
        work->arena, "%s\n%s\n%s\n%" PRId64 "\n%" PRIu64 "\n%s\n%s\n%" PRId64, row.from_holder,
        row.to_holder, row.item, row.count, row.instance, row.reason, row.op, row.at_ms);
    row.checksum = checksum_of(work, columns);
    ledger_put(work, &row);
}

void storage_append_xp(Work *work, const CharacterRow *after, XpPayment payment, const char *reason,
                       const char *op)
{
    XpLedgerRow row = {
        .player_id = after->player_id,
        .amount = payment.amount,
        .bonus = payment.bonus,
        .level = after->level,
        .xp = after->xp,
        .reason = reason,
        .op = op,
        .at_ms = work->now_ms,
    };
    const char *columns = arena_format(
        work->arena, "%" PRId64 "\n%" PRId64 "\n%d\n%" PRId64 "\n%s\n%s\n%" PRId64,
        (int64_t)row.player_id, row.amount, row.level, row.xp, row.reason, row.op, row.at_ms);
    if (row.bonus != 0)
        columns = arena_format(work->arena, "%s\n%" PRId64, columns, row.bonus);
    row.checksum = checksum_of(work, columns);
    xp_ledger_put(work, &row);
}

void storage_append_score(Work *work, uint64_t player_id, int64_t amount, const char *reason,
                          const char *op)
{
    ScoreLedgerRow row = {player_id, amount, reason, op, .at_ms = work->now_ms};
    const char *columns = arena_format(work->arena, "%" PRId64 "\n%" PRId64 "\n%s\n%s\n%" PRId64,
                                       (int64_t)player_id, amount, reason, op, row.at_ms);
    row.checksum = checksum_of(work, columns);
    score_ledger_put(work, &row);
}
