/* An output file that appears whole or not at all. */
#pragma once

#include "common/replacement.h"

typedef struct {
    FILE *stream;
    const char *path;
    FxReplacement *replacement; /* Null when `stream` is the destination itself */
} FxOutput;

/* Opens `path`, making its folder if need be. "-" is standard output. A pipe or device is
 * written through; a file is replaced only by fx_output_close(). */
bool fx_output_open(FxOutput *output, const char *path, GError **error);

/* Puts the file in place, unless any write to it has failed. */
bool fx_output_close(FxOutput *output, GError **error);
