/* New code, generated from C's grammar. */
#pragma once

#include "test/perfsearch/family.h"
#include "test/perfsearch/tree.h"

/* Random code with the role of node `site`, which uses the variables in scope there. */
char *grammar_generate(const Tree *tree, int site, GRand *random);

/* The program with a random production put around node `site`, or before it. The family repeats
 * the production. Both functions take a value, a statement or a definition. */
Family *grammar_extend(const Tree *tree, int site, GRand *random);
