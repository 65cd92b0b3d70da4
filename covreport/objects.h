/* The maps that objects, archives, programs and libraries carry. They are found by their signature
 * and checksum, so no object format needs parsing. */
#pragma once

#include "common/data_file.h"

/* Whether a file with this name and these first bytes is worth scanning. */
bool fx_object_recognise(const char *path, const char head[FXCOV_MAGIC_SIZE]);

/* The intact maps in `object`, as FxPackedMap that point into it. */
GArray *fx_object_find_maps(GBytes *object);

/* False if the file `data` is known to come from another program than `binary`. */
bool fx_object_may_have_written(const char *binary, const char *data);
