/* The output folder: a .c file for each finding, summary.txt, and state.ini to resume from. */
#pragma once

#include "test/perfsearch/investigate.h"
#include "test/perfsearch/population.h"

typedef struct {
    int steps;     /* each has its own random numbers, so a resumed search goes on the same way */
    int sampled;   /* programs taken from the corpus */
    int offspring; /* programs bred */
    int compiled;  /* of those */
    int grown;     /* suspects whose curve was measured */
} Tally;

typedef struct {
    char *folder;
    GKeyFile *state;
    Tally tally;
    Population population;
} Store;

/* Creates `folder`, or loads the search in it, which must be of the same compilers and metric.
 * A finding whose .c file has been deleted is forgotten. */
bool store_open(Store *store, const char *folder, const Bench *bench, GError **error);

/* Writes state.ini and summary.txt. */
bool store_save(Store *store, GError **error);

void store_close(Store *store);

/* Whether a family like this one is known to be superlinear, in the compiler or the baseline. */
bool store_knows(const Store *store, const Family *family);

/* Records the verdict on `suspect`. A superlinear one is written and announced, unless it reduced
 * to an earlier finding. */
bool store_add(Store *store, const Bench *bench, const Family *suspect, const Verdict *verdict,
               GError **error);

int store_count_findings(const Store *store);

/* The counts so far, as one line without its end. */
char *store_progress(const Store *store);

/* The text of summary.txt. */
char *store_summary(const Store *store);
