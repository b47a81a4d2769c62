#include "content/format/shape.h"

#include "core/text.h"

const ShapeField *shape_field_at(const Shape *shape, size_t index)
{
    size_t inherited = shape->base ? shape->base->field_count : 0;
    if (index < inherited)
        return &shape->base->fields[index];
    return index - inherited < shape->field_count ? &shape->fields[index - inherited] : NULL;
}

const ShapeField *shape_field_named(const Shape *shape, const char *name)
{
    for (size_t i = 0;; i++) {
        const ShapeField *field = shape_field_at(shape, i);
        if (!field || text_equal(field->name, name))
            return field;
    }
}

bool shape_field_is_list(const ShapeField *field)
{
    return field->max_count > 0;
}

bool shape_field_is_required(const ShapeField *field)
{
    return !field->optional && !field->fallback;
}
