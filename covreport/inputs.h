/* Finds the data files and objects that the command line's inputs stand for. */
#pragma once

#include <glib.h>

typedef enum {
    FX_INPUT_OTHER,
    FX_INPUT_DATA,  /* an .fxcov */
    FX_INPUT_OBJECT /* an object, archive, program or library */
} FxInputKind;

typedef struct {
    char *path;
    FxInputKind kind;
    bool is_named; /* on the command line, not found in a folder */
} FxInput;

typedef struct {
    GArray *files;     /* FxInput; no file twice, under whatever name */
    GPtrArray *closed; /* the folders that could not be searched */
    GHashTable *seen;
} FxInputs;

FxInputs *fx_inputs_new();
void fx_inputs_free(FxInputs *inputs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxInputs, fx_inputs_free)

/* Adds a data file, a binary with its data, or all that is in and under a folder. An error tells
 * the cause, and leaves naming `path` to the caller. */
bool fx_inputs_add(FxInputs *inputs, const char *path, GError **error);

/* Keeps the file at `path` from being added from now on. */
void fx_inputs_ignore(FxInputs *inputs, const char *path);

/* What a regular file holds, going by its name and first bytes. */
FxInputKind fx_input_kind(const char *path);

/* Whether --save wrote the file. */
bool fx_input_is_saved(const char *path);
