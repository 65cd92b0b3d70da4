/* Shrinks a slow program to the cause. */
#pragma once

#include "test/perfsearch/family.h"
#include "test/perfsearch/measure.h"

/* Returns the smallest family found whose member `count` is valid C and still costs `increase`
 * more than the empty program. Stops trying at `deadline`, on the monotonic clock. */
Family *reduce(Bench *bench, const Family *family, int count, double increase, gint64 deadline);
