/* Builds the versioned copies that sim-nodes hold: see Views in service.h. */
#pragma once

#include "service/commands/batch.h"

/* The one field of the record that carries views. */
const RecordField *views_list_field(const Views *views);

/* One view for each subject that the batch's handlers changed. */
RecordList views_build_changed(Batch *batch);

/* The handler of a service's `refresh`. */
Refusal views_refresh(Work *work);
