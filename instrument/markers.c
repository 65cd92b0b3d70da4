/* Follows the line markers of preprocessed text, to tell which line of which file is being read. */
#include "instrument/markers.h"

#include <string.h>

/* How many #line directives in a row may lie in groups that the preprocessor skipped. */
static constexpr int RENUMBERING_LOOKAHEAD = 256;

struct FxMarkers {
    FxText *text;
    const char *main_copy;
    GHashTable *source_by_name;
    GPtrArray *originals; /* of each source */
    GArray *stack;        /* FxInclusion */
    gint64 shift;         /* the line that the markers give less that of the preprocessed text */
};

FxMarkers *fx_markers_new(FxText *text, const char *main_copy)
{
    FxMarkers *markers = g_new(FxMarkers, 1);
    *markers = (FxMarkers){text,
                           main_copy,
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_ptr_array_new_with_free_func((GDestroyNotify)fx_original_free),
                           g_array_new(false, false, sizeof(FxInclusion)),
                           0};
    return markers;
}

void fx_markers_free(FxMarkers *markers)
{
    g_hash_table_unref(markers->source_by_name);
    g_ptr_array_unref(markers->originals);
    g_array_unref(markers->stack);
    g_free(markers);
}

static GBytes *read_content(const char *path)
{
    char *bytes = nullptr;
    gsize size = 0;
    /* A pipe has been drained by the compiler, and opening it again could block. */
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &bytes, &size, nullptr))
        return nullptr;
    return g_bytes_new_take(bytes, size);
}

static guint32 source_named(FxMarkers *markers, const char *name, bool system)
{
    gpointer known = nullptr;
    if (g_hash_table_lookup_extended(markers->source_by_name, name, nullptr, &known))
        return GPOINTER_TO_UINT(known);
    guint32 index = markers->text->sources->len;
    FxSource *source = g_new0(FxSource, 1);
    source->name = g_strdup(name);
    source->system = system;
    if (!system)
        source->content = read_content(!index && markers->main_copy ? markers->main_copy : name);
    g_ptr_array_add(markers->text->sources, source);
    g_ptr_array_add(markers->originals, fx_original_new(markers->text->symbols, source->content));
    g_hash_table_insert(markers->source_by_name, source->name, GUINT_TO_POINTER(index));
    return index;
}

static void enter(FxMarkers *markers, guint32 source)
{
    FxInclusion inclusion = {
        .source = source, .original = markers->originals->pdata[source], .named = source};
    g_array_append_val(markers->stack, inclusion);
}

FxInclusion *fx_markers_inclusion(FxMarkers *markers)
{
    if (!markers->stack->len)
        enter(markers, source_named(markers, "<stdin>", false));
    return &g_array_index(markers->stack, FxInclusion, markers->stack->len - 1);
}

/* Whether a marker is the echo of a #line directive. One that could as well name a line between the
 * last token and that directive is taken to do so. */
static bool echoes(const FxInclusion *inclusion, const FxRenumbering *directive, const char *name,
                   guint32 named, guint32 line)
{
    bool same_file = named == inclusion->named;
    gint64 reached = inclusion->next ? inclusion->original->positions[inclusion->next - 1].line : 0;
    if (directive->line != line ||
        !(directive->name ? g_strcmp0(directive->name, name) == 0 : same_file))
        return false;
    return !same_file || line + inclusion->shift < reached ||
           line + inclusion->shift >= directive->next_line - 1;
}

/* A marker that neither enters nor leaves a file either skips blank lines or echoes a #line. */
static void renumber(FxMarkers *markers, const char *name, guint32 line, bool system)
{
    FxInclusion *inclusion = fx_markers_inclusion(markers);
    guint32 named = name ? source_named(markers, name, system) : inclusion->named;
    const GArray *renumberings = inclusion->original->renumberings;
    guint32 end = MIN(renumberings->len, inclusion->renumbering + RENUMBERING_LOOKAHEAD);
    /* Before its first line, the main file is named in turn with the compiler's pseudo-files. */
    bool returns = inclusion->lost && named == inclusion->source && !inclusion->renumbering;
    for (guint32 i = inclusion->renumbering; i < end && !returns; i++) {
        const FxRenumbering *candidate = &g_array_index(renumberings, FxRenumbering, i);
        if (echoes(inclusion, candidate, name, named, line)) {
            inclusion->shift = (gint64)candidate->next_line - line;
            inclusion->renumbering = i + 1;
            inclusion->named = named;
            inclusion->lost = false;
            return;
        }
    }
    if (named != inclusion->named) {
        inclusion->named = named;
        inclusion->lost = !returns;
        inclusion->shift = 0;
    }
}

/* tcc's markers do not flag system headers, so those in its default folders, and fxcc's own, count.
 */
static bool is_system_for_tcc(const FxText *text, const char *name)
{
    static const char *const patterns[] = {"/usr/include/*", "/usr/local/include/*",
                                           "*/tcc/include/*", "*/include/fxcov.h",
                                           "*/include/fxsan.h"};
    if (!name || !g_hash_table_contains(text->predefined, "__TINYC__"))
        return false;
    for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i], name))
            return true;
    return false;
}

void fx_markers_obey(FxMarkers *markers, const FxDirective *directive)
{
    const char *start = markers->text->bytes + directive->offset;
    gsize prefix = strcspn(start, "0123456789");
    FxLexer lexer =
        fx_lexer_new(markers->text->symbols, start + prefix, directive->length - prefix);
    guint32 line = 0;
    g_autofree char *name = fx_lexer_line_operands(&lexer, fx_lexer_next(&lexer), &line);
    g_autofree char *flags = g_strndup(lexer.at, (gsize)(lexer.end - lexer.at));
    /* gcc also sets flag 3 on the expansions of system macros, so only a file's first counts. */
    bool system = strchr(flags, '3') || is_system_for_tcc(markers->text, name);
    markers->shift = (gint64)line - directive->line - 1;
    if (name && (!markers->stack->len || strchr(flags, '1')))
        enter(markers, source_named(markers, name, system));
    else if (strchr(flags, '2') && markers->stack->len > 1)
        g_array_set_size(markers->stack, markers->stack->len - 1);
    else
        renumber(markers, name, line, system);
}

guint32 fx_markers_line(FxMarkers *markers, guint32 text_line)
{
    return (guint32)MAX(1, text_line + markers->shift + fx_markers_inclusion(markers)->shift);
}

void fx_markers_locate(FxMarkers *markers, FxToken *token, guint32 line)
{
    const FxInclusion *inclusion = fx_markers_inclusion(markers);
    const FxOriginal *named = markers->originals->pdata[inclusion->named];
    gint64 named_line = line - inclusion->shift;
    bool elsewhere = inclusion->lost || (inclusion->named != inclusion->source && named_line >= 1 &&
                                         named_line <= named->line_count);
    token->source = elsewhere ? inclusion->named : inclusion->source;
    token->line = elsewhere ? (guint32)named_line : line;
}
