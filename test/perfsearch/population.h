/* The programs that breed, and how they are selected. */
#pragma once

#include "test/perfsearch/measure.h"
#include "test/perfsearch/tree.h"

#define POPULATION_SIZE 32

typedef struct {
    Tree *tree;
    Measurement measured;
    double fitness;
} Individual;

typedef struct {
    Individual members[POPULATION_SIZE + 1];
    int count;
} Population;

/* cost × increase / (k × growth): the costs in multiples of `signal`, the growth in nodes. */
double population_fitness(const Individual *parent, const Individual *child, double signal,
                          double k);

/* Takes `individual`. If that overfills the population, drops the member with the least merit. */
void population_add(Population *population, Individual individual);

/* The winner of a tournament of merit, which weighs fitness with the mean distance to the rest. */
Individual *population_select(Population *population, GRand *random);

void population_clear(Population *population);
