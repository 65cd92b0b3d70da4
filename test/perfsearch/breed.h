/* Crossover and mutation. */
#pragma once

#include "test/perfsearch/family.h"
#include "test/perfsearch/tree.h"

/* A new program: member `count` of `family`. */
typedef struct {
    Family *family;
    int count;
} Offspring;

/* Applies a random operator to `parent`. The family is null if it found no place to apply. */
Offspring breed(const Tree *parent, const Tree *donor, GRand *random);

/* The text of `donor`'s subtree, with each name that is declared outside it changed to one of the
 * same type that is in scope at `parent`'s node `site`. Null if it needs anything not there. */
char *breed_transplant(const Tree *parent, int site, const Tree *donor, int subtree, GRand *random);

/* The family that nests node `outer` in place of its descendant `inner`, again and again. If the
 * two are the same statement, the family that repeats it in a row. */
Family *breed_recursion(const Tree *tree, int outer, int inner);
