/* Response files: `@FILE` stands for the words in FILE. */
#pragma once

#include <glib.h>

/* Appends `word` to `words`, or, for `@FILE`, the words it stands for, to any depth. As in gcc, a
 * word that names no readable file stays as it is. Fails if a file includes itself. */
bool fx_response_expand(GPtrArray *words, const char *word, GError **error);

/* The text of a response file that stands for `words`, which end in null. */
char *fx_response_format(char *const *words);
