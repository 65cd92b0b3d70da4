/* What each option of gcc and clang is for, and how it takes its value. */
#pragma once

#include <glib.h>

/* Each step of a plan takes the arguments whose roles are in its mask. */
typedef enum {
    FX_ROLE_COMMON = 1 << 0,       /* any step may need it; unknown options are here too */
    FX_ROLE_TARGET = 1 << 1,       /* the same, and the runtime must be built with it */
    FX_ROLE_SYSTEM_PATH = 1 << 2,  /* finds the C library's headers, for the runtime too */
    FX_ROLE_PREPROCESSOR = 1 << 3, /* means something only to the original text */
    FX_ROLE_DEPENDENCY = 1 << 4,   /* asks for a dependency file beside the compile */
    FX_ROLE_LISTING = 1 << 5,      /* changes the form of what -E prints */
    FX_ROLE_WARNING = 1 << 6,      /* chooses warnings, or makes them errors */
    FX_ROLE_MESSAGE = 1 << 7,      /* changes how or where the compiler talks */
    FX_ROLE_SIDE_OUTPUT = 1 << 8,  /* code generation writes one more file */
    FX_ROLE_ASSEMBLER = 1 << 9,
    FX_ROLE_LINKER = 1 << 10,
    FX_ROLE_LANGUAGE = 1 << 11, /* -x */
    FX_ROLE_OUTPUT = 1 << 12,   /* -o */
    FX_ROLE_STAGE = 1 << 13,    /* -c, -S */
    FX_ROLE_NO_CODE = 1 << 14,  /* stops before code is made: -E, -M, -fsyntax-only */
    FX_ROLE_QUERY = 1 << 15,    /* asks about the compiler itself */
    FX_ROLE_INPUT = 1 << 16,
    FX_ROLE_WHOLE_RUN = 1 << 17, /* tells of the whole compile of the original text */
    FX_ROLE_OURS = 1 << 18 /* an option of fxcc, which the compiler never sees; the last role */
} FxRole;

#define FX_ROLES_NOT_OURS (FX_ROLE_OURS - 1)
#define FX_ROLES_EVERY_STEP (FX_ROLE_COMMON | FX_ROLE_TARGET)
#define FX_ROLES_READING (FX_ROLE_PREPROCESSOR | FX_ROLE_SYSTEM_PATH)
#define FX_ROLES_WRITING (FX_ROLE_SIDE_OUTPUT | FX_ROLE_ASSEMBLER)

typedef enum {
    FX_VALUE_NONE,     /* -c */
    FX_VALUE_JOINED,   /* -std=c11 */
    FX_VALUE_SEPARATE, /* -Xlinker x */
    FX_VALUE_EITHER,   /* -Idir or -I dir */
    FX_VALUE_LONG      /* --sysroot=dir or --sysroot dir */
} FxValueForm;

typedef struct {
    const char *name;
    FxValueForm form;
    FxRole role;
    const char *same_as; /* the usual spelling, if this is another */
} FxFlag;

/* The longest known option that `word` spells, or null. */
const FxFlag *fx_flag_find(const char *word);

/* The whole table, which is sorted by name. */
const FxFlag *fx_flag_table(gsize *count);
