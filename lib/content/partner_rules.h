/* The numbers for owned creatures. */
#pragma once

enum { WORKER_LOAD_LIMIT = 16 };

/* PAL-5 */
typedef struct {
    float search_m;
    float node_reach_m;
    double strike_min_s;
    double strike_max_s;
    double blow_interval_s;
    double blow_damage;
    int load;
    float lift_m;
    float store_reach_m;
    double unload_s;
    double hurry_factor;
} WorkerRules;

typedef struct {
    int box_size;    /* PAL-1 */
    double summon_s; /* PAL-2 */
    float beside_m;
    double revive_s; /* DIE-2 */
    float guard_m;   /* PAL-3 */
    float teleport_m;
    float follow_m;
    float follow_speed;
    float wander_m;
    double wander_min_s;
    double wander_max_s;
    float call_m; /* PAL-4 */
    WorkerRules work;
} PartnerRules;
