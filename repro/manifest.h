/* Lists of SHA-256 hashes in the form of sha256sum, and the record of how the files were built. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* The record is kept under the list's name with this added. */
#define FX_RECORD_SUFFIX ".buildinfo.json"

typedef struct {
    char *path;
    char *sha256;
} FxManifestEntry;

/* The hash of a file, in lower-case hexadecimal. */
char *fx_sha256_of_file(const char *path, GError **error);

/* Hashes files. Returns FxManifestEntry, in the order given. */
GPtrArray *fx_manifest_make(char **paths, GError **error);

/* The text of a list. */
char *fx_manifest_format(const GPtrArray *entries);

/* Reads a list as sha256sum writes it, with or without --tag, and as editors save it. A line of
 * another form, or a list of no files, is an error. */
GPtrArray *fx_manifest_read(const char *path, GError **error);

/* How the files were built: the compiler's version, the flags, the variables that steer a build,
 * and what each file says of its toolchain. `compiler` and `flags` may be null, and then come from
 * the environment. */
json_t *fx_manifest_record(const GPtrArray *entries, const char *compiler, const char *flags,
                           GError **error);
