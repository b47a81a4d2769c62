#include "fixture.h"

#include "core/memory.h"
#include "tests/support/bundle.h"
#include "json/record_json.h"

#include <inttypes.h>
#include <stdlib.h>

static Content *load_pack_with_test_gear(void)
{
    Failure failure;
    Content *pack = content_load(PADDOCK_SOURCE_DIR "/content", &failure);
    assert_non_null(pack);
    json_t *bundle = NULL;
    assert_int_equal(json_parse(pack->bundle, &bundle, &failure), ACCEPTED);
    content_free(pack);

    json_t *gear = json_load_file(PADDOCK_SOURCE_DIR "/tests/unit/rules/gear.json", 0, NULL);
    assert_int_equal(json_array_extend(json_object_get(bundle, "items"), gear), 0);
    Buffer text = {0};
    json_append(bundle, &text);
    pack = content_load_bundle(buffer_bytes(&text), &failure);
    buffer_free(&text);
    json_decref(gear);
    json_decref(bundle);
    if (!pack)
        fail_msg("%s", failure.text);
    return pack;
}

static uint64_t next_instance(void *fixture)
{
    return ++((Fixture *)fixture)->last_instance;
}

void fixture_start_again(Fixture *fixture)
{
    arena_reset(&fixture->arena);
    fixture->last_instance = 0;
    InstanceIds instances = {next_instance, fixture};
    fixture->ledger = ledger_new(fixture->content, &fixture->arena, instances, "test");
    HolderSpec equipment = {.name = "equipment", .kind = HOLDER_EQUIPMENT};
    HolderSpec owed = {.name = "owed", .kind = HOLDER_UNLIMITED};
    fixture->player = (Belongings){
        .content = fixture->content,
        .equipment = fixture_holder(fixture, equipment, (Stacks){0}),
        .owed = fixture_holder(fixture, owed, (Stacks){0}),
    };
    fixture_set_bag(fixture, (Stacks){0});
}

int fixture_set_up(void **state)
{
    Fixture *fixture = NEW(Fixture);
    *state = fixture;
    fixture->content = load_pack_with_test_gear();
    fixture_start_again(fixture);
    return 0;
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    arena_free(&fixture->arena);
    content_free(fixture->content);
    free(fixture);
    return 0;
}

Holder *fixture_holder(Fixture *fixture, HolderSpec spec, Stacks stacks)
{
    return holder_new(fixture->content, &fixture->arena, spec, stacks);
}

void fixture_set_bag(Fixture *fixture, Stacks stacks)
{
    HolderSpec spec = {"bag", HOLDER_SLOTTED, fixture->content->rules.inventory.bag_slots};
    fixture->player.bag = fixture_holder(fixture, spec, stacks);
}

void fixture_give(Fixture *fixture, const char *item, int64_t count)
{
    Holder *items = ledger_source(fixture->ledger, SOURCE_ADMIN, item, count);
    bag_acquire(&fixture->player, fixture->ledger, items);
}

void fixture_fill_bag(Fixture *fixture)
{
    while (holder_has_free_slot(fixture->player.bag))
        fixture_give(fixture, "stone", fixture->content->rules.inventory.stack_cap);
}

const char *fixture_describe(Fixture *fixture, const Holder *holder)
{
    Buffer text = {0};
    for (size_t i = 0; holder_at(holder, i); i++) {
        const Stack *stack = holder_at(holder, i);
        buffer_append_text(&text, i > 0 ? ", " : "");
        if (stack->slot)
            buffer_format(&text, "%s %s", stack->slot, stack->item);
        else
            buffer_format(&text, "%s %" PRId64, stack->item, stack->count);
    }
    const char *description = arena_copy_text(&fixture->arena, buffer_text(&text));
    buffer_free(&text);
    return description;
}
