/* The preprocessed text of a unit as tokens, each traced back to the original source. */
#pragma once

#include "instrument/symbols.h"

#define FX_NO_TOKEN G_MAXUINT32

/* Limits on a unit: the bytes of its preprocessed text, and the nesting of brackets or statements.
 */
#define FX_MAX_TEXT_SIZE (1U << 30)
#define FX_MAX_NESTING 20000U

/* __STDC_VERSION__ of C23. gcc 12 calls its draft 202000, and has none of the new keywords. */
constexpr gint64 FX_C23 = 202311;

/* A source file that tokens come from. */
typedef struct {
    char *name;      /* as the compiler spells it in diagnostics */
    bool system;     /* a system header, which is never read or instrumented */
    GBytes *content; /* the original text; null for a system header or an unreadable file */
} FxSource;

typedef struct {
    guint32 offset; /* in FxText.bytes */
    guint32 length;
    FxSymbol symbol;
    guint32 partner; /* the matching bracket, or FX_NO_TOKEN */
    guint32 source;  /* index into FxText.sources */
    guint32 line;    /* in the original; all tokens of a macro use have the place of its name */
    guint32 column;  /* in bytes, from 1 */
    guint32 use;     /* 0, or from 1 the index into FxText.uses of the outermost macro use */
} FxToken;

/* Where the text of a macro use ends in the original: one byte past its last. */
typedef struct {
    guint32 end_line;
    guint32 end_column;
} FxMacroUse;

typedef enum {
    FX_DIRECTIVE_MARKER, /* # 12 "file.c" */
    FX_DIRECTIVE_MACRO,  /* #define or #undef, as -dD prints them */
    FX_DIRECTIVE_PRAGMA,
    FX_DIRECTIVE_EMBED, /* #embed "." __gnu__::__base64__("..."), which stands for a list of bytes
                         */
    FX_DIRECTIVE_OTHER
} FxDirectiveKind;

typedef struct {
    FxDirectiveKind kind;
    guint32 offset;
    guint32 length; /* without the newline */
    guint32 line;   /* of the preprocessed text */
    guint32 token;  /* the token that follows */
} FxDirective;

typedef struct {
    char *bytes;
    gsize size;
    FxSymbols *symbols;
    FxToken *tokens; /* ends with one of symbol FX_END, which `count` leaves out */
    guint32 count;
    GArray *directives;     /* FxDirective, in order */
    GPtrArray *sources;     /* FxSource; the first is the main file */
    GArray *uses;           /* FxMacroUse; the first is a dummy */
    GHashTable *predefined; /* name to replacement text, of the compiler's own macros */
} FxText;

/* Splits the output of `cc -E -dD`, which must end in a NUL and outlive the result. The original
 * of the main file is read from `main_copy` if that is not null. Fails on brackets that do not
 * pair up, and past the limits. */
FxText *fx_text_new(char *bytes, gsize size, const char *main_copy, GError **error);
void fx_text_free(FxText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxText, fx_text_free)

/* Removes the tokens that are set in `removed`, in whole pairs of brackets, and blanks their bytes.
 */
void fx_text_remove(FxText *text, const guint8 *removed);

const FxSource *fx_text_source(const FxText *text, guint32 token);

/* A token's spelling, which the text owns. */
const char *fx_text_spelling(const FxText *text, guint32 token);

/* Whether a token has any of the FxTrait `traits`. */
bool fx_text_has(const FxText *text, guint32 token, guint traits);

/* Whether a token is a word but no keyword. */
bool fx_text_is_identifier(const FxText *text, guint32 token);

/* The token after `token` or, if that opens a bracket, after its partner. */
guint32 fx_text_skip(const FxText *text, guint32 token);

/* Whether the tokens from `first` to `last` all come from one macro use. */
bool fx_text_in_one_use(const FxText *text, guint32 first, guint32 last);

/* The directives that stand directly before a token; sets `count`. */
const FxDirective *fx_text_directives_before(const FxText *text, guint32 token, guint32 *count);

/* Prints `file:line:column: warning: ...` on stderr. */
void fx_text_warn(const FxText *text, guint32 token, const char *format, ...) G_GNUC_PRINTF(3, 4);
