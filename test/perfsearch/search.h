/* The search: take a program, breed, measure, and look into what is slow. */
#pragma once

#include "test/perfsearch/store.h"

typedef struct {
    const char *corpus;
    int seed;
    double seconds;
    int max_offspring; /* in all runs on this folder; 0 for no limit */
    int max_findings;  /* likewise */
    double k;          /* see population_fitness */
} Settings;

/* Searches until a limit is met or SIGINT or SIGTERM arrives, saving to `store` as it goes. */
bool search_run(const Settings *settings, Bench *bench, Store *store, GError **error);
