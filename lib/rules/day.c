#include "rules/day.h"

#include "messages/common.h"

#include <math.h>

int64_t day_ms(double day_s)
{
    return llround(day_s * MS_PER_SECOND);
}

double day_hour_at(double day_s, int64_t time_ms)
{
    return (double)(time_ms % day_ms(day_s)) * HOURS_PER_DAY / (double)day_ms(day_s);
}

double day_hour_after(double day_s, double hour, double seconds)
{
    double later = fmod(hour + seconds * HOURS_PER_DAY / day_s, HOURS_PER_DAY);
    return later >= 0 ? later : fmod(later + HOURS_PER_DAY, HOURS_PER_DAY);
}

int64_t day_offset_ms(double day_s, int64_t time_ms, double hour)
{
    int64_t length = day_ms(day_s);
    int64_t wanted = (int64_t)ceil(hour * (double)length / HOURS_PER_DAY);
    return (wanted + length - time_ms % length) % length;
}

bool hours_include(Hours hours, double hour)
{
    if (hours.count == 0)
        return true;
    double from = hours.items[0];
    double to = hours.items[1];
    return from < to ? hour >= from && hour < to : hour >= from || hour < to;
}
