/* Files that are built into a program. common/embed.c writes a table of them at build time. */
#pragma once

#include <stddef.h>

/* A table ends with an entry whose name is null. */
typedef struct {
    const char *name;  /* the path from the project's root */
    const char *bytes; /* followed by a NUL */
    size_t size;
} FxEmbeddedFile;
