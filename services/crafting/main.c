/* paddock-crafting: the jobs at stations, and the work done on them. */
#include "service/service.h"
#include "services/crafting/bench.h"
#include "services/crafting/jobs.h"

extern const EmbeddedFiles crafting_migrations;

static const Command commands[] = {
    {&crafting_get_bench_method, crafting_get_bench, .needs_subject = true},
    {&crafting_start_method, crafting_start, .needs_subject = true},
    {&crafting_escrowed_method, crafting_escrowed, .needs_subject = true},
    {&crafting_report_work_method, crafting_report_work, .needs_subject = true},
    {&crafting_collect_method, crafting_collect, .needs_subject = true},
    {&crafting_collected_method, crafting_collected, .needs_subject = true},
    {&crafting_cancel_method, crafting_cancel, .needs_subject = true},
    {&crafting_refunded_method, crafting_refunded, .needs_subject = true},
    {&crafting_purge_station_method, crafting_purge_station, .needs_subject = true,
     .before = crafting_find_benches},
    {0},
};

int main(int count, char **arguments)
{
    ServiceDefinition crafting = {
        .role = ROLE_CRAFTING,
        .migrations = &crafting_migrations,
        .tables = crafting_tables,
        .commands = commands,
        .views = {&crafting_refresh_method, &sim_stations_changed_method, station_version,
                  station_build_view},
    };
    return service_main(&crafting, count, arguments);
}
