/* Fitness and selection. */
#include "test/perfsearch/population.h"

#include <math.h>

#define DISTANCE_WEIGHT 2.0

/* Whole multiples of a quarter of the signal: less is noise, and must not steer the search. */
static double in_signals(double cost, double signal)
{
    return floor(4 * fmax(cost, 0) / signal) / 4;
}

double population_fitness(const Individual *parent, const Individual *child, double signal,
                          double k)
{
    double increase = measurement_increase(parent->measured, child->measured);
    int growth = MAX(child->tree->count - parent->tree->count, 1);
    return in_signals(child->measured.cost, signal) * in_signals(increase, signal) / (k * growth);
}

static double merit(const Population *population, int index)
{
    const Individual *individual = &population->members[index];
    double distance = 0;
    for (int i = 0; i < population->count; i++)
        distance += tree_distance(individual->tree, population->members[i].tree);
    return log1p(individual->fitness) + DISTANCE_WEIGHT * distance / MAX(population->count - 1, 1);
}

void population_add(Population *population, Individual individual)
{
    population->members[population->count++] = individual;
    if (population->count <= POPULATION_SIZE)
        return;
    /* The newcomer is spared, so that every program has a chance to breed. */
    int worst = 0;
    double least = INFINITY;
    for (int i = 0; i < POPULATION_SIZE; i++) {
        double value = merit(population, i);
        if (value < least) {
            least = value;
            worst = i;
        }
    }
    tree_free(population->members[worst].tree);
    population->members[worst] = population->members[--population->count];
}

Individual *population_select(Population *population, GRand *random)
{
    int first = g_rand_int_range(random, 0, population->count);
    int second = g_rand_int_range(random, 0, population->count);
    int winner = merit(population, first) >= merit(population, second) ? first : second;
    return &population->members[winner];
}

void population_clear(Population *population)
{
    while (population->count > 0)
        tree_free(population->members[--population->count].tree);
}
