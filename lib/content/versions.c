/* What a new pack may not do to the stored data of a running world. */
#include "content/versions.h"

#include "content/load/loader.h"
#include "core/memory.h"
#include "core/text.h"

const char *content_own_key(const Content *content, const char *key)
{
    for (size_t table = 0; table < TABLE_COUNT; table++) {
        const ContentRow *row = map_get_text(&pack_of(content)->rows_by_key[table], key);
        if (row)
            return row->key;
    }
    return NULL;
}

static void check_not_lowered(Loader *loader, const char *field, double old, double next)
{
    if (next < old)
        loader_error_at(loader, field, "cannot be lowered from %.10g: players may be using it all",
                        old);
}

static void check_item(Loader *loader, const void *old_row, const void *next_row)
{
    const Item *old = old_row;
    const Item *next = next_row;
    if (old->gear != next->gear)
        loader_error_at(loader, "gear", "cannot change: players may own and wear it");
    if (old->stackable && !next->stackable)
        loader_error_at(loader, "stackable", "cannot be turned off: players may own stacks");
}

static void check_species(Loader *loader, const void *old, const void *next)
{
    if (((const Species *)next)->dex_tiers.count < ((const Species *)old)->dex_tiers.count)
        loader_error_at(loader, "dex_tiers", "cannot lose a tier: claims are saved by its place");
}

static void check_attribute(Loader *loader, const void *old, const void *next)
{
    if (((const Attribute *)old)->kind != ((const Attribute *)next)->kind)
        loader_error_at(loader, "kind",
                        "cannot change: players may have its value or points saved");
}

static void check_container(Loader *loader, const void *old, const void *next)
{
    check_not_lowered(loader, "slots", ((const ContainerType *)old)->slots,
                      ((const ContainerType *)next)->slots);
}

static bool is_same_row(const void *old, const void *next)
{
    return old && next ? text_equal(((const ContentRow *)old)->key, ((const ContentRow *)next)->key)
                       : old == next;
}

static void check_piece(Loader *loader, const void *old_row, const void *next_row)
{
    const PieceType *old = old_row;
    const PieceType *next = next_row;
    if (old->shape != next->shape)
        loader_error_at(loader, "shape", "cannot change: players may have built with it");
    if (!is_same_row(old->container, next->container))
        loader_error_at(loader, "container", "cannot change: players may keep items in it");
    if (!is_same_row(old->station, next->station))
        loader_error_at(loader, "station", "cannot change: players may have jobs at it");
    if (old->object && !is_same_row(old->object, next->object))
        loader_error_at(loader, "object", "cannot change: built pieces may hold its data");
}

static bool keeps_objectives(const QuestStep *old, const QuestStep *next)
{
    bool keeps = old->objectives.count <= next->objectives.count;
    for (size_t i = 0; keeps && i < old->objectives.count; i++) {
        const Objective *was = &old->objectives.items[i];
        const Objective *is = &next->objectives.items[i];
        keeps = was->kind == is->kind && is_same_row(was->item, is->item) &&
                is_same_row(was->species, is->species) && text_equal(was->signal, is->signal);
    }
    return keeps;
}

static void check_step(Loader *loader, const QuestStep *old, const Quest *next)
{
    for (size_t i = 0; i < next->steps.count; i++) {
        if (!text_equal(next->steps.items[i].key, old->key))
            continue;
        if (!keeps_objectives(old, &next->steps.items[i]))
            loader_error_at(loader, arena_format(&loader->scratch, "steps[%zu].objectives", i),
                            "can only gain more at the end: progress is saved by their places");
        return;
    }
    loader_error_at(loader, "steps", "cannot lose \"%s\": players may be at that step", old->key);
}

static void check_quest(Loader *loader, const void *old_row, const void *next)
{
    const Quest *old = old_row;
    for (size_t i = 0; i < old->steps.count; i++)
        check_step(loader, &old->steps.items[i], next);
}

static void check_map(Loader *loader, const void *old, const void *next)
{
    if (((const GameMap *)old)->size_m != ((const GameMap *)next)->size_m)
        loader_error_at(loader, "size_m", "cannot change: players' fog and places are tied to it");
}

static void enter_row(Loader *loader, size_t table, const ContentRow *row)
{
    const Section *section = &pack_sections[table];
    if (section->file_per_row)
        loader_enter_file(loader,
                          arena_format(&loader->scratch, "%s/%s.json", section->name, row->key));
    else
        loader_enter_row(loader, table, row);
}

static void check_table(Loader *loader, size_t table, const Content *old, const Content *next)
{
    static void (*const checks[TABLE_COUNT])(Loader *, const void *, const void *) = {
        [TABLE_OF_Item] = check_item,
        [TABLE_OF_Species] = check_species,
        [TABLE_OF_ContainerType] = check_container,
        [TABLE_OF_Quest] = check_quest,
        [TABLE_OF_Attribute] = check_attribute,
        [TABLE_OF_PieceType] = check_piece,
        [TABLE_OF_GameMap] = check_map,
    };
    size_t cursor = 0;
    for (const ContentRow *was; (was = map_next(&pack_of(old)->rows_by_id[table], &cursor));) {
        const ContentRow *is = map_get_text(&pack_of(next)->rows_by_key[table], was->key);
        enter_row(loader, table, was);
        if (!is)
            loader_error(loader, "cannot be removed or renamed: saved data may name it");
        else if (is->id != was->id)
            loader_error_at(loader, "id",
                            "cannot change from %u: saved data and clients name it by that",
                            was->id);
        else if (checks[table])
            checks[table](loader, was, is);
    }
}

static void check_stack_caps(Loader *loader, const Content *old, const Content *next)
{
    for (size_t index = 0; index < old->items.count; index++) {
        const Item *was = &old->items.items[index];
        const Item *is = content_item(next, was->key);
        if (!is || !is->stackable || (was->stack_cap == 0 && is->stack_cap == 0))
            continue;
        enter_row(loader, TABLE_OF_Item, &was->row);
        check_not_lowered(loader, "stack_cap", item_stack_cap(&old->rules.inventory, was),
                          item_stack_cap(&next->rules.inventory, is));
    }
}

static bool has_slot(const InventoryRules *rules, const EquipmentSlot *slot)
{
    for (size_t i = 0; i < rules->equipment_slots.count; i++) {
        if (text_equal(rules->equipment_slots.items[i].key, slot->key))
            return rules->equipment_slots.items[i].kind == slot->kind;
    }
    return false;
}

static void check_rules(Loader *loader, const GameRules *old, const GameRules *next)
{
    const InventoryRules *bag = &old->inventory;
    loader_enter_section(loader, SECTION_RULES);
    check_not_lowered(loader, "inventory.bag_slots", bag->bag_slots, next->inventory.bag_slots);
    check_not_lowered(loader, "inventory.stack_cap", bag->stack_cap, next->inventory.stack_cap);
    check_not_lowered(loader, "capture.party_size", old->capture.party_size,
                      next->capture.party_size);
    check_not_lowered(loader, "partners.box_size", old->partners.box_size, next->partners.box_size);
    for (size_t i = 0; i < bag->equipment_slots.count; i++) {
        if (!has_slot(&next->inventory, &bag->equipment_slots.items[i]))
            loader_error_at(loader, "inventory.equipment_slots",
                            "cannot lose or change \"%s\": players may wear something there",
                            bag->equipment_slots.items[i].key);
    }
}

static void ignore_error(UNUSED const char *line, UNUSED void *context)
{
}

bool content_may_follow(const Content *old, const Content *next, ContentErrorHandler *on_error,
                        void *context)
{
    Loader loader = {.on_error = on_error ? on_error : ignore_error, .context = context};
    for (size_t table = 0; table < TABLE_COUNT; table++)
        check_table(&loader, table, old, next);
    check_stack_caps(&loader, old, next);
    check_rules(&loader, &old->rules, &next->rules);
    loader_enter_section(&loader, SECTION_LEVELS);
    check_not_lowered(&loader, "max_level", old->levels.max_level, next->levels.max_level);
    if (old->levels.stat_choices.count > 0)
        check_not_lowered(&loader, "stat_points", old->levels.stat_points,
                          next->levels.stat_points);
    arena_free(&loader.scratch);
    buffer_free(&loader.place);
    return loader.error_count == 0;
}
