/* What it costs a compiler to compile a program. */
#pragma once

#include <glib.h>

typedef enum {
    METRIC_TIME,
    METRIC_MEMORY,
    METRIC_INSTRUCTIONS,
    METRIC_COUNT
} Metric;

typedef struct {
    const char *name;
    const char *unit;
    double least_signal; /* in that unit: see Bench.signal */
    double run_seconds;  /* the default cap */
} MetricInfo;

extern const MetricInfo metrics[METRIC_COUNT];

typedef enum {
    OUTCOME_COMPILED,
    OUTCOME_REJECTED,
    OUTCOME_CAPPED /* stopped at a cap, so the cost is a lower bound */
} Outcome;

typedef struct {
    Outcome outcome;
    double cost;     /* beyond the baseline's, in the metric's unit */
    double baseline; /* 0 without one */
} Measurement;

/* The compilers under test. The caller sets the first group of fields. */
typedef struct {
    GStrv compiler;
    GStrv baseline; /* or null */
    Metric metric;
    double run_seconds;
    int run_megabytes;

    Measurement empty; /* of a program with nothing in it */
    double signal;     /* the least difference in cost that stands clear of noise */
    char *meter;
    char *scratch;
    char *diagnostics; /* of the latest run */
    GError *failure;   /* of the bench itself, such as a full disk; then all runs are rejected */
} Bench;

/* Makes the scratch folder and measures the empty program, which has to compile. */
bool bench_open(Bench *bench, GError **error);

/* Whether SIGINT or SIGTERM has arrived since bench_open. From then on all runs are rejected. */
bool bench_interrupted();

/* Removes the scratch folder and frees every field. */
void bench_close(Bench *bench);

/* Compiles `text`. What the baseline cannot compile within the caps counts as rejected. */
Measurement bench_measure(Bench *bench, const char *text);

/* The same, but where the metric is noisy it takes the least of `runs` runs. */
Measurement bench_measure_best(Bench *bench, const char *text, int runs);

/* How much more `after` costs than `before`, or 0 if it was rejected or the difference is lost in
 * the baseline's own noise. */
double measurement_increase(Measurement before, Measurement after);
