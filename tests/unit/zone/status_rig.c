#include "status_rig.h"

#include "tests/support/bundle.h"
#include "json/record_json.h"

json_t *status_pack(void)
{
    Content *content = content_load(PADDOCK_SOURCE_DIR "/content", NULL);
    json_t *pack = NULL;
    assert_int_equal(json_parse(content->bundle, &pack, NULL), ACCEPTED);
    content_free(content);
    json_t *more = json_load_file(PADDOCK_SOURCE_DIR "/tests/unit/zone/status_rows.json", 0, NULL);
    for (void *at = json_object_iter(more); at; at = json_object_iter_next(more, at))
        json_array_extend(json_object_get(pack, json_object_iter_key(at)),
                          json_object_iter_value(at));
    json_decref(more);
    return pack;
}

json_t *pack_row(json_t *pack, const char *table, const char *key)
{
    json_t *rows = json_object_get(pack, table);
    for (size_t index = 0; index < json_array_size(rows); index++) {
        json_t *row = json_array_get(rows, index);
        if (text_equal(json_string_value(json_object_get(row, "key")), key))
            return row;
    }
    fail_msg("%s has no %s", table, key);
    return NULL;
}

static Content *load(json_t *pack)
{
    Buffer text = {0};
    Failure failure;
    json_append(pack, &text);
    Content *content = content_load_bundle(buffer_bytes(&text), &failure);
    buffer_free(&text);
    json_decref(pack);
    if (!content)
        fail_msg("%s", failure.text);
    return content;
}

void rig_restart_with(Rig *rig, json_t *pack)
{
    Content *old = rig->content;
    rig->content = load(pack);
    rig_open(rig, "sandbox", 1);
    content_free(old);
}

int status_rig_set_up(void **state)
{
    rig_set_up(state);
    Rig *rig = *state;
    rig_restart_with(rig, status_pack());
    rig_join(rig, ANN, (Vec3){0});
    return 0;
}

uint32_t rig_id(const Rig *rig, uint64_t player)
{
    return rig_avatar(rig, player)->id;
}

Refusal rig_apply(Rig *rig, uint32_t id, const char *effect)
{
    return rig_ask(rig, &sim_apply_effect_method, &(EffectOrder){id, {effect}})->output.refusal;
}

void rig_set_meter(Rig *rig, uint32_t id, const char *meter, double value)
{
    const Said *answer = rig_ask(rig, &sim_set_meter_method, &(MeterOrder){id, {meter, value}});
    assert_int_equal(answer->output.refusal, ACCEPTED);
}

ShownEffect rig_effect(const Rig *rig, uint32_t id, const char *effect)
{
    const ShownEffects *shown = &rig_entity(rig, id)->effects;
    for (size_t index = 0; index < ACTIVE_EFFECT_LIMIT; index++) {
        if (shown->items[index].effect == content_effect(rig->content, effect)->id)
            return shown->items[index];
    }
    return (ShownEffect){0};
}

Tick rig_ticks_left(const Rig *rig, uint32_t id, const char *effect)
{
    return rig_effect(rig, id, effect).ends - zone_tick(rig->zone);
}

double rig_attribute(const Rig *rig, uint32_t id, const char *attribute)
{
    return status_value(rig->zone, actor_of(entity_find(rig->zone, id)),
                        content_attribute(rig->content, attribute));
}
