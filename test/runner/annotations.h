/* The comments in which a test describes itself: `# tools: cmake` or `// count: 3; branches: 2 1`.
 */
#pragma once

#include <glib.h>

typedef struct {
    guint line;
    bool in_header; /* before the file's first empty line */
    char *key;
    char *value;
} Annotation;

/* Returns the file's Annotations in order, or null with `error`. In a script, each function
 * `test_NAME` also gives one, with the key "test" and the value NAME. */
GPtrArray *annotations_read(const char *path, GError **error);

/* Returns the value of the last annotation with this key, or null. */
const char *annotations_get(const GPtrArray *annotations, const char *key);

/* Splits `text` at white space. Null has no words. */
GStrv split_words(const char *text);
