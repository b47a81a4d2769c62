/* Where one class of entity keeps the fields that it shows. A field that it lacks is zero on the
 * wire, and costs it neither memory nor time. */
#pragma once

#include "wire/snapshot/entity_fields.h"

typedef struct {
    uint8_t number;
    uint16_t offset;      /* in the entity */
    uint16_t copy_offset; /* in a packed copy of these fields */
} LayoutField;

/* Members that lie side by side, and so are compared at once. */
typedef struct {
    uint16_t offset;
    uint16_t size;
    uint8_t field_count;
    bool is_text; /* then it is one field, and is read only up to its NUL */
} LayoutRun;

/* `fields` leaves out those of motion, and is in the order of `runs`. */
typedef struct {
    size_t motion_offset; /* of a Motion */
    size_t id_offset;
    size_t copy_size;
    size_t field_count;
    size_t run_count;
    LayoutField fields[ENTITY_FIELD_TOTAL];
    LayoutRun runs[ENTITY_FIELD_TOTAL];
} EntityLayout;

typedef struct {
    Vec3 position;
    float yaw;
} Motion;

/* Each field comes once at most, the first five among them. */
EntityLayout entity_layout_make(const ShownField *fields, size_t count);
