/* Which sources a report is about, where they are and what they are called. */
#pragma once

#include "covreport/filters.h"

typedef struct FxScope FxScope;

/* `roots` may be null, for the git top level or else the working folder. `path_maps` are OLD=NEW,
 * and may be null too. */
FxScope *fx_scope_new(char *const *roots, char *const *path_maps, GError **error);
void fx_scope_free(FxScope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxScope, fx_scope_free)

/* The first root. */
const char *fx_scope_root(const FxScope *scope);

FxFilters *fx_scope_filters(const FxScope *scope);

/* Where the source is that a map, read from `origin`, recorded with this path and hash. The result
 * is absolute, and may not exist. */
const char *fx_scope_locate(FxScope *scope, const char *recorded, guint64 hash, const char *origin);

/* What one reading of a source has shown. */
typedef struct {
    guint64 hash;
    bool may_have_markers;
} FxTextFacts;

/* Of the text that is now at `path`. Null if that cannot be read. */
const FxTextFacts *fx_scope_text(FxScope *scope, const char *path);

/* From now on takes the text at `path` to have this hash. */
void fx_scope_assume_hash(FxScope *scope, const char *path, guint64 hash);

/* The part of `path` that reports show. */
const char *fx_scope_name(const FxScope *scope, const char *path);
