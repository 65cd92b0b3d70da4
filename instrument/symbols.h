/* Interned token spellings, so that tokens compare as numbers. */
#pragma once

#include <glib.h>

/* Punctuation of one character is that character. Digraphs are the brackets that they stand for. */
typedef guint32 FxSymbol;

enum {
    FX_END = 0,
    FX_NEWLINE = '\n',
    FX_ARROW = 128,
    FX_AND,
    FX_OR,
    FX_EQUAL,
    FX_NOT_EQUAL,
    FX_ELLIPSIS,
    FX_PASTE,
    FX_IF,
    FX_ELSE,
    FX_WHILE,
    FX_DO,
    FX_FOR,
    FX_SWITCH,
    FX_CASE,
    FX_DEFAULT,
    FX_GOTO,
    FX_BREAK,
    FX_CONTINUE,
    FX_RETURN,
    FX_ENUM,
    FX_VOID,
    FX_AUTO,
    FX_TYPEDEF,
    FX_STATIC,
    FX_EXTERN,
    FX_TRUE,
    FX_FALSE,
    FX_CONSTEXPR,
    FX_EXTENSION,
    FX_LOCAL_LABEL,
    FX_VA_ARGS,
    FX_VA_OPT,
    FX_FIRST_UNNAMED
};

/* What a spelling is. A keyword has FX_WORD and at least one more trait. */
typedef enum {
    FX_WORD = 1 << 0,
    FX_KEYWORD = 1 << 1,
    FX_DECLARES = 1 << 2,      /* only a declaration begins with it */
    FX_NOT_AUTOMATIC = 1 << 3, /* static, extern, typedef */
    FX_TAG = 1 << 4,           /* struct, union, enum */
    FX_HAS_OPERAND = 1 << 5,   /* parentheses after it are its own, as in typeof(x) */
    FX_ATTRIBUTE = 1 << 6,
    FX_ASM = 1 << 7,
    FX_JUMP = 1 << 8, /* goto, break, continue */
    FX_LOOP = 1 << 9,
    FX_INLINE = 1 << 10
} FxTrait;

typedef struct FxSymbols FxSymbols;

FxSymbols *fx_symbols_new();
void fx_symbols_free(FxSymbols *symbols);

/* Symbols are below this number. */
guint32 fx_symbols_count(const FxSymbols *symbols);

FxSymbol fx_symbols_intern(FxSymbols *symbols, const char *spelling, gsize length);

/* The symbol of a spelling, or FX_END if no token has it. */
FxSymbol fx_symbols_find(const FxSymbols *symbols, const char *spelling);

const char *fx_symbols_spelling(const FxSymbols *symbols, FxSymbol symbol);

/* Whether a symbol has any of `traits`. */
bool fx_symbols_has(const FxSymbols *symbols, FxSymbol symbol, guint traits);

/* Makes plain identifiers of a list of keywords, with spaces between them. */
void fx_symbols_demote(FxSymbols *symbols, const char *list);
