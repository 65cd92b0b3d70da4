/* A command line as one ordered list of classified arguments. Every command that fxcc runs is a
 * filter over that list, so the user's order is never lost. */
#pragma once

#include "common/each.h"
#include "driver/flags.h"

typedef enum {
    FX_INPUT_LINKED,     /* an object, a library, or anything else that goes to the linker */
    FX_INPUT_C,          /* instrumented */
    FX_INPUT_UNMEASURED, /* C++ and Objective-C: compiled as they are, and listed in reports */
    FX_INPUT_HEADER,     /* to be precompiled */
    FX_INPUT_OTHER       /* assembly and other languages */
} FxInputKind;

typedef struct {
    FxRole role;
    const char *word;
    const char *next;  /* the second word of an option with a separate value, or null */
    const char *name;  /* a known option's usual spelling, without its value; else `word` */
    const char *value; /* joined or separate; "" for none */

    /* Inputs only. */
    FxInputKind kind;
    const char *language; /* the -x in force, or null */
} FxArgument;

typedef enum {
    FX_GOAL_QUERY,    /* no input, a question, or a line that the compiler will refuse */
    FX_GOAL_NO_CODE,  /* -E, -M, -fsyntax-only */
    FX_GOAL_ASSEMBLY, /* -S */
    FX_GOAL_OBJECT,   /* -c */
    FX_GOAL_LINK
} FxGoal;

typedef struct {
    GPtrArray *compiler; /* the leading words that name programs; may be empty */
    GArray *list;        /* FxArgument */
    FxGoal goal;
    const char *output;  /* the last -o, or null */
    GPtrArray *words;    /* owns the text, with response files expanded */
    GPtrArray *as_typed; /* the compiler's words with response files unexpanded, if that is safe */
} FxArguments;

/* Classifies `words`, which end in null. */
FxArguments *fx_arguments_parse(char *const *words, GError **error);
void fx_arguments_free(FxArguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxArguments, fx_arguments_free)

#define FX_EACH_ARGUMENT(argument, arguments)                                                      \
    FX_ARRAY_FOREACH (const FxArgument, argument, (arguments)->list)

/* The last option called `name`, or null. */
const FxArgument *fx_arguments_find(const FxArguments *arguments, const char *name);

/* Whether an option's first word matches one of the `patterns`. */
bool fx_arguments_match(const FxArguments *arguments, const char *const *patterns);

/* Whether some argument has one of the `roles`. */
bool fx_arguments_have(const FxArguments *arguments, FxRole roles);

/* Appends the words of one argument, or of all that have one of the `roles`, to `command`. */
void fx_argument_append(const FxArgument *argument, GPtrArray *command);
void fx_arguments_select(const FxArguments *arguments, FxRole roles, GPtrArray *command);

/* Whether an input is standard input. */
bool fx_argument_is_stdin(const FxArgument *argument);
