/* File chores of the test programs. */
#pragma once

#include <glib.h>

/* Returns the paths under `folder` that match the shell pattern, in byte order. */
GStrv files_matching(const char *folder, const char *pattern);

/* Returns the file's name without its folder and extension. */
char *file_stem(const char *path);
