/* The mark by which an object tells the link that it was compiled with -reproducible. */
#pragma once

#include <glib.h>

#define FX_REPRODUCIBLE_MARK "__fxrepro_marked"

/* The mark lies within this many bytes of an object's end. */
#define FX_MARK_TRAILER_SIZE (sizeof FX_REPRODUCIBLE_MARK + 3)

/* Appends the mark to an ELF, COFF or LLVM bitcode object, where no linker looks: it survives in an
 * archive, and never reaches a program. Any other file is left alone. */
bool fx_mark_object(const char *path, GError **error);
