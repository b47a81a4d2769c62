#include "services/inventory/data.h"

#include <inttypes.h>
#include <string.h>

/* Up to here a double holds every whole number, so every client reads a count exactly. */
static const int64_t COUNT_LIMIT = INT64_C(1) << 53;

static PlayerDataRowList player_rows(Work *work, const Character *character)
{
    return character_data_bytes(character) > 0 ? player_data_rows(work, BY_ID(work->subject))
                                               : (PlayerDataRowList){0};
}

static const char *world_row_name(Work *work, const char *key)
{
    return arena_format(work->arena, "%s/%s", work->world, key);
}

/* Empty for none. Here and below, `character` is NULL for the world. */
static const char *read_value(Work *work, const Character *character, const char *key)
{
    if (!character) {
        const WorldDataRow *row = world_data_row(work, BY_TEXT(world_row_name(work, key)));
        return row ? row->value : "";
    }
    PlayerDataRowList rows = player_rows(work, character);
    for (size_t index = 0; index < rows.count; index++) {
        if (text_equal(rows.items[index].key, key))
            return rows.items[index].value;
    }
    return "";
}

static Refusal refuse_key(Work *work, const char *key)
{
    return work_refuse(work, REFUSE_UNKNOWN_DATA_KEY, "data.json has no key \"%s\"", key);
}

/* A key that the pack has lost can still be deleted, to free its room. */
static Refusal write_player_value(Work *work, Character *character, const char *key,
                                  const char *value)
{
    const DataKey *declared = content_data_key(work->content, key);
    const char *before = read_value(work, character, key);
    if (!declared && (*value || !*before))
        return refuse_key(work, key);
    if (declared && strlen(value) > (size_t)declared->max_bytes)
        return work_refuse(work, REFUSE_VALUE_TOO_LARGE, "%s may have %d bytes of JSON", key,
                           declared->max_bytes);
    if (text_equal(before, value))
        return ACCEPTED;
    (*value ? player_data_put : player_data_delete)(work,
                                                    &(PlayerDataRow){work->subject, key, value});
    int growth = (int)strlen(value) - (int)strlen(before);
    character_note_data(character, character_data_bytes(character) + growth);
    return ACCEPTED;
}

static Refusal write_value(Work *work, Character *character, const char *key, const char *value)
{
    if (character)
        return write_player_value(work, character, key, value);
    (*value ? world_data_put
            : world_data_delete)(work, &(WorldDataRow){world_row_name(work, key), value});
    return ACCEPTED;
}

static Refusal expect_value(Work *work, const Character *character, DataEntry expected)
{
    if (character && !content_data_key(work->content, expected.key))
        return refuse_key(work, expected.key);
    Refusal refusal = work_canonical_json(work, expected.value, &expected.value);
    if (refusal || text_equal(read_value(work, character, expected.key), expected.value))
        return refusal;
    return work_refuse(work, REFUSE_STALE_VERSION, "%s is not as expected", expected.key);
}

static Refusal set_value(Work *work, Character *character, DataEntry entry)
{
    Refusal refusal = work_canonical_json(work, entry.value, &entry.value);
    return refusal ? refusal : write_value(work, character, entry.key, entry.value);
}

static Refusal add_to_value(Work *work, Character *character, DataIncrement increment)
{
    const char *before = read_value(work, character, increment.key);
    int64_t count = 0;
    if (*before && !text_to_integer(before, &count))
        return work_refuse(work, REFUSE_NOT_AN_INTEGER, "%s is not a whole number", increment.key);
    if (count > COUNT_LIMIT - increment.amount || count < -COUNT_LIMIT - increment.amount)
        return work_refuse(work, REFUSE_OUT_OF_RANGE, "%s would go past 2^53", increment.key);
    return write_value(work, character, increment.key,
                       arena_format(work->arena, "%" PRId64, count + increment.amount));
}

Refusal keys_check_distinct(Work *work, const char *const *keys, size_t count)
{
    for (size_t index = 1; index < count; index++) {
        for (size_t earlier = 0; earlier < index; earlier++) {
            if (text_equal(keys[earlier], keys[index]))
                return work_refuse(work, REFUSE_DUPLICATE_KEY, "%s is named twice", keys[index]);
        }
    }
    return ACCEPTED;
}

/* Those that it expects, and then those that it writes. */
typedef struct {
    const char *items[3 * TRANSACT_LIST_LIMIT];
    size_t count;
} ChangeKeys;

static void list_keys(DataChange change, ChangeKeys *keys)
{
    keys->count = 0;
    for (size_t index = 0; index < change.expect.count; index++)
        keys->items[keys->count++] = change.expect.items[index].key;
    for (size_t index = 0; index < change.set.count; index++)
        keys->items[keys->count++] = change.set.items[index].key;
    for (size_t index = 0; index < change.add.count; index++)
        keys->items[keys->count++] = change.add.items[index].key;
}

void data_prefetch_world(Work *work, DataChange change)
{
    ChangeKeys keys;
    list_keys(change, &keys);
    for (size_t index = 0; index < keys.count; index++)
        read_value(work, NULL, keys.items[index]);
}

Refusal data_change(Work *work, Character *character, DataChange change)
{
    ChangeKeys keys;
    list_keys(change, &keys);
    size_t expected = change.expect.count;
    Refusal refusal = keys_check_distinct(work, keys.items, expected);
    if (!refusal)
        refusal = keys_check_distinct(work, keys.items + expected, keys.count - expected);
    for (size_t index = 0; !refusal && index < expected; index++)
        refusal = expect_value(work, character, change.expect.items[index]);
    for (size_t index = 0; !refusal && index < change.set.count; index++)
        refusal = set_value(work, character, change.set.items[index]);
    for (size_t index = 0; !refusal && index < change.add.count; index++)
        refusal = add_to_value(work, character, change.add.items[index]);
    if (!refusal && character && character_data_bytes(character) > PLAYER_DATA_LIMIT)
        return work_refuse(work, REFUSE_DATA_FULL, "a player may have %d bytes of data",
                           PLAYER_DATA_LIMIT);
    return refusal;
}

void data_erase(Work *work, Character *character)
{
    player_data_replace(work, BY_ID(work->subject), (PlayerDataRowList){0});
    character_note_data(character, 0);
}

typedef enum { FOR_ADMIN, FOR_ZONE, FOR_OWNER } DataReader;

static DataEntryList list_values(Work *work, const Character *character, DataReader reader)
{
    PlayerDataRowList rows = player_rows(work, character);
    DataEntryList entries = {ARENA_ARRAY(work->arena, DataEntry, rows.count), 0};
    for (size_t index = 0; index < rows.count; index++) {
        const PlayerDataRow *row = &rows.items[index];
        const DataKey *key = content_data_key(work->content, row->key);
        if (reader == FOR_ADMIN ||
            (key && (reader == FOR_ZONE || key->shown_to != SHOWN_TO_NOBODY)))
            entries.items[entries.count++] = (DataEntry){row->key, row->value};
    }
    return entries;
}

DataEntryList data_view(Work *work, const Character *character)
{
    return list_values(work, character, FOR_ZONE);
}

static const Character *read_subject(Work *work)
{
    return transaction_character(transaction_open(work, "read"), work->subject);
}

Refusal inventory_get_data(Work *work)
{
    ((StoredData *)work->reply)->data = list_values(work, read_subject(work), FOR_ADMIN);
    return ACCEPTED;
}

Refusal inventory_get_own_data(Work *work)
{
    ((PlayerData *)work->reply)->data = list_values(work, read_subject(work), FOR_OWNER);
    return ACCEPTED;
}

Refusal inventory_set_own_data(Work *work)
{
    DataEntry entry = *(const DataEntry *)work->request;
    const DataKey *key = content_data_key(work->content, entry.key);
    if (!key)
        return refuse_key(work, entry.key);
    if (!key->client_writes)
        return REFUSE_NOT_WRITABLE;
    Transaction *transaction = transaction_open(work, "set_data");
    Character *character = transaction_character(transaction, work->subject);
    if (character_is_erased(character))
        return REFUSE_NO_SUCH_PLAYER;
    Refusal refusal = data_change(work, character, (DataChange){.set = {&entry, 1}});
    if (refusal)
        return refusal;
    transaction_close(transaction);
    return inventory_get_own_data(work);
}

Refusal inventory_get_world_data(Work *work)
{
    const char *key = ((const DataKeyChoice *)work->request)->key;
    *(DataEntry *)work->reply = (DataEntry){key, read_value(work, NULL, key)};
    return ACCEPTED;
}

void inventory_list_world_data(PreHandler *pre)
{
    pre_handler_run_statement(pre, "list_world_data.sql");
}
