/* Objects carry their options to the link in the names of their symbols. */
#pragma once

#include <glib.h>

typedef enum {
    FX_NEEDS_COVERAGE = 1 << 0,
    FX_NEEDS_SANITIZER = 1 << 1,
    FX_NEEDS_REPRODUCIBLE = 1 << 2,
    FX_HAS_COVERAGE = 1 << 3, /* the runtime itself is an input */
    FX_HAS_SANITIZER = 1 << 4
} FxMarks;

/* The marks of an object, an archive, a thin archive, or the files that a linker script names. A
 * shared library has none, since it has its own runtime. */
FxMarks fx_marks_of_file(const char *path);
