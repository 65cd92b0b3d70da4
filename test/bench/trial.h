/* A trial is one program of one row, measured for each of the row's contenders. */
#pragma once

#include "test/bench/builds.h"

typedef struct {
    const Row *row;
    const Program *program;
    Build *builds[ROLE_COUNT]; /* Null for a role that the row lacks */
    Cost scores[ROLE_COUNT];
} Trial;

/* Returns a trial whose builds are in `builds`. */
Trial trial_plan(const Row *row, const Program *program, GHashTable *builds);

/* Sets the scores from `rounds` rounds in which the contenders take turns. Returns false with
 * `error` if a command fails, or if the program's output depends on how it was built. */
bool trial_measure(Trial *trial, guint rounds, GError **error);
