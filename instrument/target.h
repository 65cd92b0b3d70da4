/* What the user's compiler is and what it compiles for, read from its predefined macros. */
#pragma once

#include "instrument/text.h"

typedef enum {
    FX_COMPILER_GCC,
    FX_COMPILER_CLANG,
    FX_COMPILER_TCC,
    FX_COMPILER_OTHER
} FxCompiler;

typedef struct {
    const FxText *text;
    const char *const *flags; /* the options of the compile step; ends with null */
    FxCompiler compiler;
    bool optimised;
} FxTarget;

FxTarget fx_target_of(const FxText *text, const char *const *flags);

/* Whether the compiler predefines a macro, and the number that it stands for, or else 0. */
bool fx_target_defines(const FxTarget *target, const char *macro);
gint64 fx_target_number(const FxTarget *target, const char *macro);

/* Whether the language is C23 or later. */
bool fx_target_is_c23(const FxTarget *target);

/* Whether -fNAME is among the flags, with no -fno-NAME after it. */
bool fx_target_has_feature(const FxTarget *target, const char *name);

/* The last flag that begins with `prefix`, or null. */
const char *fx_target_flag(const FxTarget *target, const char *prefix);

/* The arguments with which libclang sees the language and the type sizes as the compiler does;
 * or with `as_c17`, that language in place of a later one. */
GStrv fx_target_parser_arguments(const FxTarget *target, bool as_c17);
