/* Finds the user's compiler, and tells which kind it is. */
#pragma once

#include "driver/arguments.h"

typedef enum {
    FX_FAMILY_UNKNOWN, /* not looked at yet */
    FX_FAMILY_GCC,
    FX_FAMILY_CLANG,
    FX_FAMILY_OTHER /* takes only the options that every C compiler has */
} FxFamily;

typedef struct {
    GPtrArray *words; /* any launchers, such as ccache, and then the compiler */
    FxFamily family;
} FxCompiler;

/* The compiler that the command line names, else $FXCC_CC, else cc. It is never fxcc itself, under
 * whatever name that stands on the PATH. */
FxCompiler *fx_compiler_find(const FxArguments *arguments, GError **error);
void fx_compiler_free(FxCompiler *compiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxCompiler, fx_compiler_free)

FxFamily fx_compiler_family(FxCompiler *compiler);

/* Whether the compiler is clang itself, with no launcher or script in front of it. */
bool fx_compiler_is_bare_clang(const FxCompiler *compiler);

/* A new command that starts with the compiler's words. */
GPtrArray *fx_compiler_command(const FxCompiler *compiler);

/* The same without a leading ccache or distcc, for steps that they could only slow down. */
GPtrArray *fx_compiler_local_command(const FxCompiler *compiler);

/* The `#define` lines of what the compiler predefines under `flags`; "" if it will not say. */
char *fx_compiler_macros(const FxCompiler *compiler, const GPtrArray *flags);

/* Text that changes when the compiler is replaced. */
char *fx_compiler_identity(const FxCompiler *compiler);
