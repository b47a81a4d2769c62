#include "services/inventory/transaction.h"

#include "rules/equipment.h"
#include "services/inventory/holdings.h"
#include "services/inventory/places.h"
#include "services/inventory/storage.h"
#include "services/inventory/worlds.h"

#include <inttypes.h>

typedef struct OpenHolder {
    HolderKey key;
    Stacks stored;
    Holder *holder;
    Character *character; /* whose it is, or NULL */
    struct OpenHolder *next;
} OpenHolder;

struct Character {
    Transaction *transaction;
    CharacterRow row;
    Belongings belongings;
    Possessions stored;
    XpPayment xp_gained;
    int64_t score_gained;
    bool changed;
    bool is_row_changed;
    bool is_version_stored; /* the new one, with a holder */
    Character *next;
};

struct Transaction {
    Work *work;
    const char *reason;
    const char *op;
    Ledger *ledger;
    OpenHolder *holders;
    Character *characters;
};

static uint64_t next_instance(void *work)
{
    return work_new_id(work);
}

Transaction *transaction_open_for_op(Work *work, const char *reason, const char *op)
{
    Transaction *transaction = ARENA_NEW(work->arena, Transaction);
    InstanceIds instances = {next_instance, work};
    *transaction = (Transaction){
        .work = work,
        .reason = reason,
        .op = text_or_empty(op),
        .ledger = ledger_new(work->content, work->arena, instances, reason),
    };
    return transaction;
}

Transaction *transaction_open(Work *work, const char *reason)
{
    return transaction_open_for_op(work, reason, work->op_name);
}

Ledger *transaction_ledger(Transaction *transaction)
{
    return transaction->ledger;
}

static OpenHolder *open_holder(Transaction *transaction, HolderKey key, HolderSpec spec,
                               Character *character)
{
    Work *work = transaction->work;
    spec.name = arena_format(work->arena, "%s/%s", key.owner, key.place);
    for (OpenHolder *open = transaction->holders; open; open = open->next) {
        if (text_equal(holder_name(open->holder), spec.name))
            return open;
    }
    Stacks stored = storage_read_stacks(work, key);
    OpenHolder *open = ARENA_NEW(work->arena, OpenHolder);
    *open = (OpenHolder){
        .key = key,
        .stored = stored,
        .holder = holder_new(work->content, work->arena, spec, stored),
        .character = character,
        .next = transaction->holders,
    };
    transaction->holders = open;
    return open;
}

static Holder *open_bench_holder(Transaction *transaction, uint64_t station, uint64_t bench_owner,
                                 const char *place)
{
    HolderKey key = {
        arena_format(transaction->work->arena, "bench:%" PRIu64 ":%" PRIu64, station, bench_owner),
        place,
    };
    return open_holder(transaction, key, (HolderSpec){.kind = HOLDER_UNLIMITED}, NULL)->holder;
}

Holder *transaction_escrow(Transaction *transaction, uint64_t station, uint64_t bench_owner)
{
    return open_bench_holder(transaction, station, bench_owner, "escrow");
}

Holder *transaction_output(Transaction *transaction, uint64_t station, uint64_t bench_owner)
{
    return open_bench_holder(transaction, station, bench_owner, "output");
}

Holder *transaction_pile(Transaction *transaction, uint64_t pile)
{
    HolderKey key = {arena_format(transaction->work->arena, "pile:%" PRIu64, pile), "ground"};
    return open_holder(transaction, key, (HolderSpec){.kind = HOLDER_UNLIMITED}, NULL)->holder;
}

Holder *transaction_container(Transaction *transaction, uint64_t container, size_t slots)
{
    HolderKey key = {arena_format(transaction->work->arena, "container:%" PRIu64, container),
                     "contents"};
    HolderSpec spec = {.kind = HOLDER_SLOTTED, .slots = slots};
    return open_holder(transaction, key, spec, NULL)->holder;
}

Holder *transaction_personal_container(Transaction *transaction, uint64_t container, size_t slots,
                                       uint64_t player_id)
{
    Work *work = transaction->work;
    HolderKey key = {storage_player_owner(work, player_id),
                     arena_format(work->arena, "container:%" PRIu64, container)};
    HolderSpec spec = {.kind = HOLDER_SLOTTED, .slots = slots};
    return open_holder(transaction, key, spec, transaction_character(transaction, player_id))
        ->holder;
}

Holder *transaction_materials(Transaction *transaction, const char *zone, uint32_t structure)
{
    HolderKey key = {
        arena_format(transaction->work->arena, "structure:%s:%" PRIu32, zone, structure),
        "materials"};
    return open_holder(transaction, key, (HolderSpec){.kind = HOLDER_UNLIMITED}, NULL)->holder;
}

static void open_belongings(Character *character)
{
    Transaction *transaction = character->transaction;
    const Content *content = transaction->work->content;
    const char *owner = storage_player_owner(transaction->work, character->row.player_id);
    HolderSpec slotted = {.kind = HOLDER_SLOTTED, .slots = content->rules.inventory.bag_slots};
    HolderSpec worn = {.kind = HOLDER_EQUIPMENT};
    HolderSpec unlimited = {.kind = HOLDER_UNLIMITED};

    OpenHolder *bag = open_holder(transaction, (HolderKey){owner, "bag"}, slotted, character);
    OpenHolder *equipment =
        open_holder(transaction, (HolderKey){owner, "equipment"}, worn, character);
    OpenHolder *owed = open_holder(transaction, (HolderKey){owner, "owed"}, unlimited, character);
    character->belongings = (Belongings){content, bag->holder, equipment->holder, owed->holder};
    character->stored = (Possessions){bag->stored, equipment->stored};
}

Character *transaction_character(Transaction *transaction, uint64_t player_id)
{
    for (Character *character = transaction->characters; character; character = character->next) {
        if (character->row.player_id == player_id)
            return character;
    }
    Character *character = ARENA_NEW(transaction->work->arena, Character);
    *character = (Character){
        .transaction = transaction,
        .row = storage_read_character(transaction->work, player_id),
        .next = transaction->characters,
    };
    transaction->characters = character;
    open_belongings(character);
    return character;
}

int64_t transaction_character_version(Work *work, uint64_t player_id)
{
    return storage_read_character(work, player_id).version;
}

static void close_character(const Transaction *transaction, Character *character)
{
    Work *work = transaction->work;
    uint64_t player_id = character->row.player_id;
    bool is_first_change = character->row.version++ == 1;
    if (is_first_change || character->is_row_changed || !character->is_version_stored)
        storage_write_character(work, &character->row);
    if (character->xp_gained.amount != 0 || character->xp_gained.bonus != 0)
        storage_append_xp(work, &character->row, character->xp_gained, transaction->reason,
                          transaction->op);
    if (character->score_gained != 0)
        storage_append_score(work, player_id, character->score_gained, transaction->reason,
                             transaction->op);
    work_changed(work, player_id);
    holdings_report_changed(work, player_id, &character->belongings, character->stored);
}

static void write_holder(Work *work, const OpenHolder *open)
{
    Character *character = open->character;
    Stacks now = holder_stacks(open->holder);
    int64_t version = character ? character->row.version + 1 : 0;
    if (storage_write_stacks(work, open->key, open->stored, now, version) && character) {
        character->changed = true;
        character->is_version_stored |= now.count > 0;
    }
}

static void write_changes(Transaction *transaction)
{
    Work *work = transaction->work;
    ledger_set_reason(transaction->ledger, "owed");
    for (Character *character = transaction->characters; character; character = character->next)
        bag_settle_owed(&character->belongings, transaction->ledger);

    for (const LedgerEntry *entry = ledger_entries(transaction->ledger); entry; entry = entry->next)
        storage_append_move(work, entry, transaction->op);
    for (OpenHolder *open = transaction->holders; open; open = open->next)
        write_holder(work, open);
    for (Character *character = transaction->characters; character; character = character->next) {
        if (character->changed)
            close_character(transaction, character);
    }
}

static void note_row_change(Character *character)
{
    character->changed = true;
    character->is_row_changed = true;
}

SpentPointsList character_spent_points(const Character *character)
{
    return storage_read_points(character->transaction->work, &character->row);
}

Refusal character_spend_points(Character *character, SpentPoints order)
{
    Work *work = character->transaction->work;
    SpentPointsList spent = character_spent_points(character);
    Refusal refusal = stat_points_spend(work->content, character->row.level, &spent, order);
    if (refusal)
        return refusal;
    storage_write_points(work, &character->row, spent);
    character->row.points_per_level = work->content->levels.stat_points;
    note_row_change(character);
    return ACCEPTED;
}

static void free_unearned_points(Character *character)
{
    SpentPointsList spent = character_spent_points(character);
    int64_t left = (int64_t)(character->row.level - 1) * character->row.points_per_level;
    for (size_t i = 0; i < spent.count; i++)
        left -= spent.items[i].points;
    if (left < 0)
        character->row.spent_points = "";
}

ItemUses character_uses(const Character *character)
{
    return (ItemUses){character->row.use_count,
                      storage_read_uses(character->transaction->work, &character->row)};
}

void character_note_use(Character *character, const char *item)
{
    UsedItemList latest = character_uses(character).latest;
    latest.items[latest.count++].item = item;
    if (latest.count > RECENT_USE_LIMIT)
        latest = (UsedItemList){latest.items + latest.count - RECENT_USE_LIMIT, RECENT_USE_LIMIT};
    storage_write_uses(character->transaction->work, &character->row, latest);
    character->row.use_count++;
    note_row_change(character);
}

static void record_xp(Character *character, int64_t xp, Progress after)
{
    character->row.level = after.level;
    character->row.xp = after.xp;
    character->row.total_xp += xp;
    character->xp_gained.amount += xp;
    if (xp < 0)
        free_unearned_points(character);
    note_row_change(character);
}

/* The reason has the version in it, since no two payments of score may share one. */
static void sweep_erased(Work *work, const CharacterRow *row)
{
    const char *reason =
        arena_format(work->arena, "erasure:%" PRIu64 ":%" PRId64, row->player_id, row->version);
    Transaction *transaction = transaction_open(work, reason);
    Character *character = transaction_character(transaction, row->player_id);
    const Belongings *belongings = &character->belongings;
    Holder *holders[] = {belongings->owed, belongings->bag, belongings->equipment};
    Ledger *ledger = transaction->ledger;
    for (size_t which = 0; which < COUNT_OF(holders); which++)
        ledger_move_all(ledger, holders[which], ledger_sink(ledger, SINK_ERASURE));
    PersonalContainerRowList containers = personal_containers_rows(work, BY_ID(row->player_id));
    for (size_t which = 0; which < containers.count; which++) {
        const PersonalContainerRow *container = &containers.items[which];
        Holder *contents =
            transaction_personal_container(transaction, container->id, 0, row->player_id);
        ledger_move_all(ledger, contents, ledger_sink(ledger, SINK_ERASURE));
        personal_containers_delete(work, container);
    }
    record_xp(character, -row->total_xp, PROGRESS_START);
    character_gain_score(character, -row->score);
    character->row.use_count = 0;
    character->row.latest_uses = "";
    write_changes(transaction);
}

void transaction_close(Transaction *transaction)
{
    write_changes(transaction);
    for (const Character *character = transaction->characters; character;
         character = character->next) {
        if (character->changed && character->row.is_erased)
            sweep_erased(transaction->work, &character->row);
    }
}

Belongings *transaction_belongings(Transaction *transaction, uint64_t player_id)
{
    return character_belongings(transaction_character(transaction, player_id));
}

Belongings *character_belongings(Character *character)
{
    return &character->belongings;
}

int64_t character_version(const Character *character)
{
    return character->row.version;
}

Progress character_progress(const Character *character)
{
    return (Progress){character->row.level, character->row.xp};
}

void character_gain_xp(Character *character, int64_t xp)
{
    if (xp == 0)
        return;
    const Levels *levels = &character->transaction->work->content->levels;
    record_xp(character, xp, level_player_gain(levels, character_progress(character), xp));
}

int64_t character_earn_xp(Character *character, int64_t xp)
{
    int64_t scaled = world_xp(character->transaction->work, xp);
    character_gain_xp(character, scaled);
    character->xp_gained.bonus += scaled - xp;
    character->changed |= xp != 0;
    return scaled;
}

bool character_lose_xp(Character *character, int64_t xp)
{
    Progress progress = character_progress(character);
    if (xp > character->row.total_xp ||
        !level_player_lose(&character->transaction->work->content->levels, &progress, xp))
        return false;
    record_xp(character, -xp, progress);
    return true;
}

void character_erase(Character *character)
{
    character->row.is_erased = true;
    note_row_change(character);
}

bool character_is_erased(const Character *character)
{
    return character->row.is_erased;
}

int character_data_bytes(const Character *character)
{
    return character->row.data_bytes;
}

void character_note_data(Character *character, int bytes)
{
    character->row.data_bytes = bytes;
    note_row_change(character);
}

int64_t character_score(const Character *character)
{
    return character->row.score;
}

void character_gain_score(Character *character, int64_t score)
{
    if (character->row.score == 0 && score > 0)
        character->row.world = character->transaction->work->world;
    character->row.score += score;
    character->score_gained += score;
    note_row_change(character);
}

const char *character_active_weapon(const Character *character)
{
    const Content *content = character->transaction->work->content;
    return equipment_switch_weapon(content, character->row.active_weapon, 0);
}

void character_switch_weapon(Character *character, int step)
{
    const Content *content = character->transaction->work->content;
    const char *before = character_active_weapon(character);
    character->row.active_weapon = equipment_switch_weapon(content, before, step);
    if (!text_equal(before, character->row.active_weapon))
        note_row_change(character);
}
