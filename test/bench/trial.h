/* A trial is one program of one row, measured for each of the row's contenders. */
#pragma once

#include "test/bench/builds.h"

typedef struct {
    double seconds;
    double megabytes;
} Score;

typedef struct {
    const Row *row;
    const Program *program;
    Build *builds[ROLE_COUNT]; /* Null for a role that the row lacks */
    Score scores[ROLE_COUNT];
} Trial;

/* Returns a trial whose builds are in `builds`. */
Trial trial_plan(const Row *row, const Program *program, GHashTable *builds);

/* Sets each score to the best of `runs`. The contenders take turns, so that a change in the
 * machine's speed touches them alike. Returns false with `error` if a command fails, or if the
 * program's output depends on how it was built. */
bool trial_measure(Trial *trial, guint runs, GError **error);
