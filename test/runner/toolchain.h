/* Toolchain presets: test/toolchains/NAME.conf says how to build and run for one target. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;
    char *compiler; /* the first of the preset's candidates that is installed */
    char *flags;
    char *run;    /* words that go before a program to run it, such as an emulator */
    char *suffix; /* of a program's file name */
    GStrv capabilities;
    char *missing; /* what is not installed, or null if the toolchain is usable */
    GKeyFile *preset;
} Toolchain;

/* Returns the reason that the preset's [unsupported] group gives for a test or for a capability, or
 * Null. */
char *toolchain_objection(const Toolchain *toolchain, const char *name);

/* Returns a table from name to Toolchain of the presets in `folder`, or null with `error`. */
GHashTable *toolchains_load(const char *folder, GError **error);

/* Returns the first of the space-separated `tools` that is not installed, or null. A tool is a
 * program on PATH, or any file by its absolute path. */
char *first_missing_tool(const char *tools);
