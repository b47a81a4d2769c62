#include "client/src/prediction.h"

#include "core/record_field.h"
#include "motion/effort.h"

static const float TELEPORT_M = 3;           /* a larger error is shown at once */
static const float ERROR_KEPT_A_TICK = 0.7F; /* of the rest */
static const double DELAY_SMOOTHING = 0.1;

static PredictedStep *step_of(Prediction *prediction, uint32_t sequence)
{
    return &prediction->steps[sequence % PREDICTION_HISTORY];
}

/* STA-1: stamina returns some time after it last fell. */
static void update_stamina(OwnStamina *stamina, const StaminaRules *rules, double spent)
{
    stamina->rested = spent > 0 ? 0 : stamina->rested + 1;
    double change = fmin(effort_refill(rules, stamina->rested), stamina->missing) - spent;
    stamina->value += change;
    stamina->missing -= change;
    if (stamina->missing == 0)
        stamina->rested = 0;
}

static void run_step(Prediction *prediction, PredictedStep *step)
{
    Runner runner = {
        .world = prediction->world,
        .body = &prediction->body,
        .rules = &prediction->rules->movement,
        .limits = own_state_limits(&prediction->confirmed, step->input.sequence),
        .stamina = prediction->stamina.value,
        .gait = &prediction->gait,
        .motion = &prediction->state,
    };
    double spent = gait_step(&runner, &step->input);
    update_stamina(&prediction->stamina, &prediction->rules->stamina, spent);
    step->state = prediction->state;
    step->gait = prediction->gait;
    step->stamina = prediction->stamina;
}

void prediction_step(Prediction *prediction, const PlayerInput *input, double now)
{
    PredictedStep *step = step_of(prediction, input->sequence);
    *step = (PredictedStep){.input = *input, .sent_at = now};
    prediction->last_input = input->sequence;
    if (!prediction->started)
        return;
    Vec3 before = prediction->state.position;
    run_step(prediction, step);
    prediction->last_move = vec3_subtract(prediction->state.position, before);
    prediction->display_error = vec3_scale(prediction->display_error, ERROR_KEPT_A_TICK);
}

static void replay_from_confirmed(Prediction *prediction)
{
    prediction->state = prediction->confirmed.motion;
    prediction->gait = prediction->confirmed.gait;
    prediction->stamina = prediction->confirmed.stamina;
    uint32_t confirmed = prediction->confirmed.last_input;
    uint32_t waiting = confirmed < prediction->last_input ? prediction->last_input - confirmed : 0;
    if (waiting > PREDICTION_HISTORY)
        waiting = PREDICTION_HISTORY;
    for (; waiting > 0; waiting--)
        run_step(prediction, step_of(prediction, prediction->last_input - waiting + 1));
}

/* The server derives `missing`, where a client keeps count, so the two round differently. */
static bool is_same_stamina(OwnStamina predicted, OwnStamina confirmed)
{
    return predicted.value == confirmed.value && predicted.rested == confirmed.rested &&
           fabs(predicted.missing - confirmed.missing) < STAMINA_TOLERANCE;
}

/* Whether running the inputs after `step` again would change nothing. */
static bool was_foreseen(const PredictedStep *step, const OwnState *earlier, const OwnState *own)
{
    return flat_records_equal(&MotionState_type, &step->state, &own->motion) &&
           flat_records_equal(&Gait_type, &step->gait, &own->gait) &&
           is_same_stamina(step->stamina, own->stamina) &&
           flat_records_equal(&MotionLimits_type, &earlier->limits, &own->limits) &&
           earlier->next_limits_from == 0 && own->next_limits_from == 0;
}

static void note_delay(Prediction *prediction, double delay)
{
    double weight = prediction->input_delay_s > 0 ? DELAY_SMOOTHING : 1;
    prediction->input_delay_s += (delay - prediction->input_delay_s) * weight;
}

float prediction_reconcile(Prediction *prediction, const OwnState *own, double now)
{
    const PredictedStep *step = step_of(prediction, own->last_input);
    bool confirms_step = own->last_input > prediction->confirmed.last_input &&
                         step->input.sequence == own->last_input;
    if (confirms_step)
        note_delay(prediction, now - step->sent_at);

    bool was_started = prediction->started;
    Vec3 predicted = prediction->state.position;
    bool agrees = was_started && confirms_step && was_foreseen(step, &prediction->confirmed, own);
    prediction->started = true;
    prediction->confirmed = *own;
    if (!agrees)
        replay_from_confirmed(prediction);
    if (!was_started)
        return 0;

    Vec3 difference = vec3_subtract(predicted, prediction->state.position);
    Vec3 error = vec3_add(prediction->display_error, difference);
    prediction->display_error = vec3_length(error) < TELEPORT_M ? error : (Vec3){0};
    return vec3_length(difference);
}

Vec3 prediction_display_position(const Prediction *prediction, float fraction)
{
    Vec3 eased = vec3_advance(prediction->state.position, prediction->display_error,
                              1 - (1 - ERROR_KEPT_A_TICK) * fraction);
    return vec3_advance(eased, prediction->last_move, fraction - 1);
}
