/* Finds the declarations of headers that a unit does not use. */
#include "instrument/prune.h"

#include <string.h>

#include "common/each.h"
#include "instrument/lexer.h"
#include "instrument/names.h"

/* Attributes by which a declaration has an effect although nothing names it. */
static const char *const active_attributes[] = {
    "alias",  "constructor", "destructor", "dllexport", "export_name", "ifunc",
    "retain", "section",     "symver",     "used",      "weakref",     nullptr};

/* Compilers look these types up by name, to declare their built-in functions. */
static const char *const implied_names[] = {"FILE", "jmp_buf", "sigjmp_buf", "ucontext_t", "pid_t"};

/* In rising order of need. */
typedef enum {
    REMOVED,
    UNREAD, /* only the compiler gets it */
    USED
} Fate;

typedef struct {
    FxDeclaration declaration;
    Fate least; /* its fate if none of its names is needed */
    Fate fate;
} Entry;

typedef struct {
    FxText *text;
    GArray *entries;    /* Entry, for each declaration */
    GSList **providers; /* for each symbol, the indexes of the entries that bring it in */
    guint8 *needed;     /* for each symbol */
    GArray *pending;    /* FxSymbol: needed, with providers that are not kept yet */
} Pruner;

static void need(Pruner *pruner, FxSymbol symbol)
{
    if (!pruner->needed[symbol])
        g_array_append_val(pruner->pending, symbol);
    pruner->needed[symbol] = true;
}

/* Pragmas may name things, as `#pragma weak a = b` does. */
static void need_what_pragmas_name(Pruner *pruner)
{
    const FxText *text = pruner->text;
    guint32 known = fx_symbols_count(text->symbols);
    FX_ARRAY_FOREACH (FxDirective, directive, text->directives) {
        if (directive->kind != FX_DIRECTIVE_PRAGMA)
            continue;
        FxLexer lexer =
            fx_lexer_new(text->symbols, text->bytes + directive->offset, directive->length);
        for (FxSymbol symbol; (symbol = fx_lexer_next(&lexer).symbol) != FX_END;)
            if (symbol < known)
                need(pruner, symbol);
    }
}

static bool follows_pragma(const FxText *text, guint32 token)
{
    guint32 count = 0;
    const FxDirective *directives = fx_text_directives_before(text, token, &count);
    for (guint32 i = 0; i < count; i++)
        if (directives[i].kind == FX_DIRECTIVE_PRAGMA)
            return true;
    return false;
}

/* Whether a declaration gives no code or data, and tells the compiler nothing but its names. */
static bool is_inert(const FxNames *names, const FxDeclaration *declaration)
{
    const FxText *text = names->text;
    guint32 end = MIN(declaration->body, declaration->last);
    bool is_static = false;
    bool is_extern = false;
    bool is_inline = false;
    for (guint32 at = declaration->first; at < end; at = fx_text_skip(text, at)) {
        /* An assembler name holds also for the calls that the compiler adds. */
        if (fx_text_has(text, at, FX_ASM))
            return false;
        is_static |= text->tokens[at].symbol == FX_STATIC;
        is_extern |= text->tokens[at].symbol == FX_EXTERN;
        is_inline |= fx_text_has(text, at, FX_INLINE);
    }
    if (declaration->assigns ||
        fx_declaration_has_attribute(text, declaration->first, end, active_attributes))
        return false;
    if (declaration->body == FX_NO_TOKEN)
        return names->is_type || is_extern || !names->plain;
    return is_inline &&
           (is_static || (is_extern && fx_declaration_has_attribute(text, declaration->first, end,
                                                                    FX_LIST("gnu_inline"))));
}

static bool is_in_system_headers(const FxText *text, const FxDeclaration *declaration)
{
    for (guint32 at = declaration->first; at <= declaration->last; at++)
        if (!fx_text_source(text, at)->system)
            return false;
    return true;
}

static Fate least_fate(const FxNames *names, const FxDeclaration *declaration)
{
    const FxText *text = names->text;
    bool is_in_main_file = text->tokens[declaration->first].source == 0;
    if (is_in_main_file || !names->found->len || !is_inert(names, declaration) ||
        follows_pragma(text, declaration->first))
        return USED;
    if (is_in_system_headers(text, declaration))
        return REMOVED;
    return declaration->body == FX_NO_TOKEN ? UNREAD : USED;
}

static void add_provider(Pruner *pruner, const GArray *names)
{
    FX_ARRAY_FOREACH (FxSymbol, name, names) {
        pruner->providers[*name] =
            g_slist_prepend(pruner->providers[*name], GUINT_TO_POINTER(pruner->entries->len));
        /* The passes write calls to what fxcc's own headers declare. */
        if (g_str_has_prefix(fx_symbols_spelling(pruner->text->symbols, *name), "__fx"))
            need(pruner, *name);
    }
}

static void read_declarations(Pruner *pruner)
{
    const FxText *text = pruner->text;
    /* The compiler looks up OpenMP's types and functions by name. */
    bool uses_all = g_hash_table_contains(text->predefined, "_OPENMP") ||
                    g_hash_table_contains(text->predefined, "_OPENACC");
    g_auto(FxNames) names = fx_names_new(text);
    for (guint32 at = 0; at < text->count;) {
        Entry entry = {.declaration = fx_declaration_read(text, at)};
        fx_names_read(&names, &entry.declaration);
        entry.least = uses_all ? USED : least_fate(&names, &entry.declaration);
        if (entry.least != USED)
            add_provider(pruner, names.found);
        g_array_append_val(pruner->entries, entry);
        at = entry.declaration.last + 1;
    }
}

static void keep(Pruner *pruner, Entry *entry, Fate fate)
{
    if (entry->fate != REMOVED)
        return;
    entry->fate = fate;
    for (guint32 at = entry->declaration.first; at <= entry->declaration.last; at++)
        need(pruner, pruner->text->tokens[at].symbol);
}

/* Gives a fate to the entries that have it at the least, and to all else that they need. */
static void spread(Pruner *pruner, Fate fate)
{
    Entry *entries = (Entry *)pruner->entries->data;
    for (guint i = 0; i < pruner->entries->len; i++)
        if (entries[i].least == fate)
            keep(pruner, &entries[i], fate);
    for (guint i = 0; i < pruner->pending->len; i++) {
        const GSList *provider = pruner->providers[g_array_index(pruner->pending, FxSymbol, i)];
        for (; provider; provider = provider->next)
            keep(pruner, &entries[GPOINTER_TO_UINT(provider->data)], fate);
    }
    g_array_set_size(pruner->pending, 0);
}

/* Returns the used declarations, at the tokens that they have after the removal. */
static GArray *apply_fates(FxText *text, const GArray *entries)
{
    GArray *used = g_array_new(false, false, sizeof(FxDeclaration));
    g_autofree guint8 *removed = g_new0(guint8, text->count + 1);
    guint32 gone = 0;
    FX_ARRAY_FOREACH (const Entry, entry, entries) {
        FxDeclaration declaration = entry->declaration;
        guint32 length = declaration.last - declaration.first + 1;
        if (entry->fate == REMOVED) {
            memset(removed + declaration.first, true, length);
            gone += length;
        } else if (entry->fate == USED) {
            declaration.first -= gone;
            declaration.last -= gone;
            declaration.body -= declaration.body == FX_NO_TOKEN ? 0 : gone;
            g_array_append_val(used, declaration);
        }
    }
    fx_text_remove(text, removed);
    return used;
}

GArray *fx_prune(FxText *text)
{
    guint32 symbols = fx_symbols_count(text->symbols);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(Entry));
    g_autofree GSList **providers = g_new0(GSList *, symbols);
    g_autofree guint8 *needed = g_new0(guint8, symbols);
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(FxSymbol));
    Pruner pruner = {text, entries, providers, needed, pending};
    read_declarations(&pruner);
    for (gsize i = 0; i < G_N_ELEMENTS(implied_names); i++)
        need(&pruner, fx_symbols_find(text->symbols, implied_names[i]));
    need_what_pragmas_name(&pruner);
    spread(&pruner, USED);
    spread(&pruner, UNREAD);
    for (guint32 symbol = 0; symbol < symbols; symbol++)
        g_slist_free(providers[symbol]);
    return apply_fates(text, entries);
}
