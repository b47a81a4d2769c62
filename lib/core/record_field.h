/* One field of a record, whatever its C type. For the code that converts records to other forms. */
#pragma once

#include "core/record.h"

const void *field_address(const RecordField *field, const void *record);
void *field_target(const RecordField *field, void *record);

/* NULL where the record has no such field. */
const RecordField *field_named(const RecordType *type, const char *name);

/* For the kinds from BOOL to ENUM. An ID passes through as its 64 bits. Setting fails for a value
 * that the C type cannot hold. */
bool field_is_integer(const RecordField *field);
int64_t field_integer(const RecordField *field, const void *record);
bool field_set_integer(const RecordField *field, void *record, int64_t value);

/* For REAL and FLOAT. */
double field_real(const RecordField *field, const void *record);
bool field_set_real(const RecordField *field, void *record, double value);

/* For TEXT and BYTES. Setting copies into `arena`, and fails for text that is not valid. */
Bytes field_bytes(const RecordField *field, const void *record);
bool field_set_bytes(const RecordField *field, void *record, Bytes value, Arena *arena);

/* For LIST. */
RecordList field_list(const RecordField *field, const void *record);
void field_set_list(const RecordField *field, void *record, RecordList list);
void *field_list_item(const RecordField *field, RecordList list, size_t index);

/* For ENUM. The index of a name is -1 where there is none. */
int field_choice_index(const RecordField *field, const char *name);

bool field_is_zero(const RecordField *field, const void *record);

/* The field's `max`, with the default filled in. */
double field_max(const RecordField *field);

/* Says what the field's limits are. Always REFUSE_OUT_OF_RANGE. */
Refusal field_refuse_range(const RecordField *field, Failure *failure);

/* Puts the field's name in front of a failure from inside it. Returns `refusal`. */
Refusal field_refuse_within(const RecordField *field, Refusal refusal, Failure *failure);

/* Bit for bit, so only for a type with no text, bytes, list or nested record. */
bool flat_records_equal(const RecordType *type, const void *left, const void *right);

/* Zeroes a record, and points its texts at "". */
void record_clear(const RecordType *type, void *record);
