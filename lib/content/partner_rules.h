/* The numbers for owned creatures. */
#pragma once

enum { WORKER_LOAD_LIMIT = 16 };

/* PAL-5: a partner that gathers an item for a container. */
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
    int box_size;
    double summon_s;
    float beside_m;
    double revive_s;
    float guard_m; /* PAL-3: it attacks what is this near to its owner */
    float teleport_m;
    float follow_m;
    float follow_speed;
    float wander_m;
    double wander_min_s;
    double wander_max_s;
    float call_m; /* PAL-4: how near it comes for its skill */
    WorkerRules work;
} PartnerRules;
