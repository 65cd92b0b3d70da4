/* One source to compile, and the commands that read its original text. */
#pragma once

#include "driver/compiler.h"
#include "driver/options.h"
#include "driver/process.h"

typedef struct {
    const FxArguments *arguments;
    FxCompiler *compiler;
    const FxArgument *source;
    FxOptions options;
    char *folder;     /* its own, in the scratch folder */
    char *output;     /* the object or assembly file to write */
    char *stdin_copy; /* if the source is standard input, which can be read only once */
    GPtrArray *added; /* the flags that fxcc's options add to every step */
} FxUnit;

/* The unit for `source`, which is the `index`th of its command line. */
FxUnit *fx_unit_new(const FxArguments *arguments, FxCompiler *compiler, const FxArgument *source,
                    const FxOptions *options, guint index, GError **error);
void fx_unit_free(FxUnit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxUnit, fx_unit_free)

/* A path in the unit's folder. */
char *fx_unit_path(const FxUnit *unit, const char *name);

/* Appends the user's arguments that have one of the `roles`, and the flags that fxcc adds. */
void fx_unit_add_flags(const FxUnit *unit, FxRole roles, GPtrArray *command);

/* Appends the user's dependency options, spelt out so that any step that reads the original writes
 * the file that the user's own command would. */
void fx_unit_add_dependencies(const FxUnit *unit, GPtrArray *command);

/* Has `command` run without the variables that make gcc append to a dependency file, which only the
 * preprocessor's step may do. */
void fx_ignore_dependency_variables(GPtrArray *command);

/* Appends the source, as the user named it. */
void fx_unit_add_source(const FxUnit *unit, GPtrArray *command);

/* Appends -c or -S, the output, and what keeps side outputs where the user expects them. */
void fx_unit_add_output(const FxUnit *unit, GPtrArray *command);

/* The roles of the arguments that the user's own command would give the compiler proper. */
FxRole fx_unit_original_roles(const FxUnit *unit);

/* The command that preprocesses the source to standard output, and writes its dependency file. */
GPtrArray *fx_unit_preprocess_command(const FxUnit *unit);

/* The command that compiles the source as it is, but for its dependency options. */
GPtrArray *fx_unit_plain_command(const FxUnit *unit);

/* Runs that command, with the dependency options. */
FxStatus fx_unit_compile_plain(const FxUnit *unit);
