/* Interned token spellings, so that tokens compare as numbers. */
#include "instrument/symbols.h"

#include <string.h>

typedef struct {
    const char *spelling;
    guint traits;
} Entry;

struct FxSymbols {
    GHashTable *by_spelling;
    GArray *entries;
    GStringChunk *spellings;
    GString *scratch;
};

/* In the order of the constants, from FX_ARROW. */
static const char named[] = "-> && || == != ... ## if else while do for switch case default goto "
                            "break continue return enum void auto typedef static extern "
                            "true false constexpr __extension__ __label__ __VA_ARGS__ __VA_OPT__";

static const Entry keywords[] = {
    {"if else switch case default return __extension__ __real__ __imag__ true false nullptr",
     FX_KEYWORD},
    {"goto break continue", FX_JUMP},
    {"while do for", FX_LOOP},
    {"sizeof _Alignof __alignof__ __alignof alignof _Generic _Countof _Maxof _Minof",
     FX_HAS_OPERAND},
    {"void char short int long float double signed unsigned _Bool _Complex __complex__ __int128 "
     "__signed__ __signed const __const __const__ volatile __volatile __volatile__ __restrict "
     "__restrict__ auto register _Noreturn __auto_type __label__ bool constexpr",
     FX_DECLARES},
    {"inline __inline __inline__", FX_DECLARES | FX_INLINE},
    {"static extern typedef __thread _Thread_local thread_local", FX_DECLARES | FX_NOT_AUTOMATIC},
    {"struct union enum", FX_DECLARES | FX_TAG},
    {"typeof __typeof __typeof__ typeof_unqual __typeof_unqual__ _Atomic _Alignas alignas _BitInt "
     "_Static_assert static_assert",
     FX_DECLARES | FX_HAS_OPERAND},
    {"__attribute__ __attribute __declspec", FX_ATTRIBUTE | FX_HAS_OPERAND},
    {"asm __asm __asm__", FX_ASM | FX_HAS_OPERAND},
};

static const struct {
    const char *spelling;
    FxSymbol symbol;
} digraphs[] = {{"<%", '{'}, {"%>", '}'}, {"<:", '['}, {":>", ']'}, {"%:", '#'}};

static Entry *entry_of(const FxSymbols *symbols, FxSymbol symbol)
{
    return &g_array_index(symbols->entries, Entry, symbol);
}

static bool spells_word(const char *spelling)
{
    guchar first = (guchar)spelling[0];
    return (g_ascii_isalpha(first) || first == '_' || first == '$' || first >= 128) &&
           !strpbrk(spelling, "\"'");
}

static FxSymbol add(FxSymbols *symbols, const char *spelling)
{
    char *copy = g_string_chunk_insert(symbols->spellings, spelling);
    Entry entry = {copy, spells_word(copy) ? FX_WORD : 0};
    FxSymbol symbol = symbols->entries->len;
    g_array_append_val(symbols->entries, entry);
    g_hash_table_insert(symbols->by_spelling, copy, GUINT_TO_POINTER(symbol));
    return symbol;
}

/* Interns each of a list of words; those with traits become keywords. */
static void add_words(FxSymbols *symbols, const char *list, guint traits)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    for (char **word = words; *word; word++) {
        FxSymbol symbol = fx_symbols_intern(symbols, *word, strlen(*word));
        entry_of(symbols, symbol)->traits |= traits ? traits | FX_KEYWORD : 0;
    }
}

FxSymbols *fx_symbols_new()
{
    FxSymbols *symbols = g_new(FxSymbols, 1);
    *symbols = (FxSymbols){g_hash_table_new(g_str_hash, g_str_equal),
                           g_array_new(false, false, sizeof(Entry)), g_string_chunk_new(1 << 16),
                           g_string_new(nullptr)};
    for (int character = 0; character < FX_ARROW; character++)
        add(symbols, (char[]){(char)character, '\0'});
    add_words(symbols, named, 0);
    g_assert(symbols->entries->len == FX_FIRST_UNNAMED);
    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++)
        add_words(symbols, keywords[i].spelling, keywords[i].traits);
    for (gsize i = 0; i < G_N_ELEMENTS(digraphs); i++)
        g_hash_table_insert(symbols->by_spelling,
                            g_string_chunk_insert(symbols->spellings, digraphs[i].spelling),
                            GUINT_TO_POINTER(digraphs[i].symbol));
    return symbols;
}

void fx_symbols_free(FxSymbols *symbols)
{
    g_hash_table_unref(symbols->by_spelling);
    g_array_unref(symbols->entries);
    g_string_chunk_free(symbols->spellings);
    g_string_free(symbols->scratch, true);
    g_free(symbols);
}

guint32 fx_symbols_count(const FxSymbols *symbols)
{
    return symbols->entries->len;
}

FxSymbol fx_symbols_intern(FxSymbols *symbols, const char *spelling, gsize length)
{
    if (length == 1 && (guchar)spelling[0] < FX_ARROW)
        return (FxSymbol)spelling[0];
    g_string_set_size(symbols->scratch, length);
    memcpy(symbols->scratch->str, spelling, length);
    FxSymbol symbol = fx_symbols_find(symbols, symbols->scratch->str);
    return symbol != FX_END ? symbol : add(symbols, symbols->scratch->str);
}

FxSymbol fx_symbols_find(const FxSymbols *symbols, const char *spelling)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(symbols->by_spelling, spelling));
}

const char *fx_symbols_spelling(const FxSymbols *symbols, FxSymbol symbol)
{
    return entry_of(symbols, symbol)->spelling;
}

bool fx_symbols_has(const FxSymbols *symbols, FxSymbol symbol, guint traits)
{
    return (entry_of(symbols, symbol)->traits & traits) != 0;
}

void fx_symbols_demote(FxSymbols *symbols, const char *list)
{
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    for (char **word = words; *word; word++)
        entry_of(symbols, fx_symbols_find(symbols, *word))->traits = FX_WORD;
}
