/* Keeps each module's copy of the runtimes to itself where the linker does not. */
#pragma once

#include <glib.h>

/* tcc's linker exports hidden symbols, so a library would call the runtimes of the program that
 * loads it. This marks them hidden in a 64-bit ELF library, and the loader then binds them within
 * it. Any other kind of file is left alone. */
bool fx_hide_runtime_symbols(const char *path, GError **error);
