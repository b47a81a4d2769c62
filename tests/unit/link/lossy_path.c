#include "lossy_path.h"

#include <stdlib.h>
#include <string.h>

void lossy_path_send(LossyPath *path, Tick now, Bytes payload)
{
    Weather weather = path->weather;
    if (rng_unit(&path->rng) < weather.loss)
        return;
    int copies = rng_unit(&path->rng) < weather.duplication ? 2 : 1;
    for (int copy = 0; copy < copies; copy++) {
        Parcel parcel = {.due = now +
                                rng_integer(&path->rng, weather.least_delay, weather.most_delay)};
        buffer_append(&parcel.payload, payload);
        *ARRAY_PUSH(&path->parcels) = parcel;
    }
}

bool lossy_path_receive(LossyPath *path, Tick now, Bytes *payload)
{
    for (size_t index = 0; index < path->parcels.count; index++) {
        Parcel *parcel = &path->parcels.items[index];
        if (parcel->due > now)
            continue;
        buffer_free(&path->delivered);
        path->delivered = parcel->payload;
        memmove(parcel, parcel + 1, (--path->parcels.count - index) * sizeof *parcel);
        *payload = buffer_bytes(&path->delivered);
        return true;
    }
    return false;
}

void lossy_path_free(LossyPath *path)
{
    for (size_t index = 0; index < path->parcels.count; index++)
        buffer_free(&path->parcels.items[index].payload);
    free(path->parcels.items);
    buffer_free(&path->delivered);
}
