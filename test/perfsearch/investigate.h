/* From a program that was slow once to a finding. */
#pragma once

#include "test/perfsearch/breed.h"
#include "test/perfsearch/curve.h"

typedef struct {
    Family *family; /* reduced if the curve is superlinear; null if there was nothing to grow */
    Curve curve;
} Verdict;

/* Measures `suspect` again, grows it and, if it is superlinear, reduces it and grows it once more.
 * `parent` is the cost of the program that it came from. Reduction stops at `deadline`. */
Verdict investigate(Bench *bench, Offspring suspect, Measurement measured, Measurement parent,
                    gint64 deadline);
