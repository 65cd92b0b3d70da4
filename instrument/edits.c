/* The list of changes that the passes make to the text, and the text that results. */
#include "instrument/edits.h"

#include <string.h>

/* An edit's rank among those of its token: BEFORE less its layer, REPLACE, or AFTER plus it. */
enum {
    BEFORE = FX_LAYER_STATEMENT,
    REPLACE,
    AFTER
};

typedef struct {
    guint32 token;
    guint32 rank;
    gsize start; /* in FxEdits.inserted */
    gsize length;
} Edit;

struct FxEdits {
    const FxText *text;
    GArray *list;
    GString *inserted;
    guint8 *layers; /* for each token, a bit per layer that touches it */
    GString *prologue;
};

/* Copies the text to `output`, in order. */
typedef struct {
    const FxText *text;
    GString *output;
    bool keep_macros;
    gsize offset;
    guint32 directive;
} Copier;

FxEdits *fx_edits_new(const FxText *text)
{
    FxEdits *edits = g_new(FxEdits, 1);
    *edits = (FxEdits){text, g_array_new(false, false, sizeof(Edit)), g_string_new(nullptr),
                       g_new0(guint8, text->count + 1), g_string_new(nullptr)};
    return edits;
}

void fx_edits_free(FxEdits *edits)
{
    g_array_unref(edits->list);
    g_string_free(edits->inserted, true);
    g_free(edits->layers);
    g_string_free(edits->prologue, true);
    g_free(edits);
}

G_GNUC_PRINTF(4, 0)
static void add(FxEdits *edits, guint32 token, guint32 rank, const char *format, va_list arguments)
{
    Edit edit = {token, rank, edits->inserted->len, 0};
    g_string_append_vprintf(edits->inserted, format, arguments);
    edit.length = edits->inserted->len - edit.start;
    g_array_append_val(edits->list, edit);
}

void fx_edits_before(FxEdits *edits, FxLayer layer, guint32 token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(edits, token, BEFORE - layer, format, arguments);
    va_end(arguments);
    edits->layers[token] |= (guint8)(1U << layer);
}

void fx_edits_after(FxEdits *edits, FxLayer layer, guint32 token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(edits, token, AFTER + layer, format, arguments);
    va_end(arguments);
    edits->layers[token] |= (guint8)(1U << layer);
}

void fx_edits_replace(FxEdits *edits, guint32 token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(edits, token, REPLACE, format, arguments);
    va_end(arguments);
}

bool fx_edits_touch(const FxEdits *edits, FxLayer layer, guint32 token)
{
    return (edits->layers[token] >> layer) & 1;
}

GString *fx_edits_prologue(FxEdits *edits)
{
    return edits->prologue;
}

static int compare_edits(gconstpointer left_edit, gconstpointer right_edit)
{
    const Edit *left = left_edit;
    const Edit *right = right_edit;
    if (left->token != right->token)
        return left->token < right->token ? -1 : 1;
    return (int)left->rank - (int)right->rank;
}

static void copy_bytes(Copier *copier, gsize end)
{
    if (end <= copier->offset)
        return;
    g_string_append_len(copier->output, copier->text->bytes + copier->offset,
                        (gssize)(end - copier->offset));
    copier->offset = end;
}

static void copy_until(Copier *copier, gsize end)
{
    const GArray *directives = copier->text->directives;
    for (; copier->directive < directives->len; copier->directive++) {
        const FxDirective *directive = &g_array_index(directives, FxDirective, copier->directive);
        if (directive->offset >= end)
            break;
        if (directive->kind == FX_DIRECTIVE_MACRO && !copier->keep_macros) {
            copy_bytes(copier, directive->offset);
            copier->offset += directive->length;
        }
    }
    copy_bytes(copier, end);
}

/* Compilers take the unit's name and folder from its opening markers, so the prologue cannot come
 * first. It goes after the last marker before any token, which is then repeated; but ahead of
 * pragmas, which could pack its structures. */
static void copy_prologue(Copier *copier, const GString *prologue)
{
    guint32 count = 0;
    const FxDirective *directive = fx_text_directives_before(copier->text, 0, &count);
    const FxDirective *marker = nullptr;
    for (; count && directive->kind != FX_DIRECTIVE_PRAGMA; count--, directive++)
        if (directive->kind == FX_DIRECTIVE_MARKER)
            marker = directive;
    if (!prologue->len)
        return;
    if (marker)
        copy_until(copier, marker->offset + marker->length);
    g_string_append_printf(copier->output, "\n%s\n", prologue->str);
    if (!marker)
        return;
    /* Flags 1 and 2 enter and leave a file, which must happen once. */
    g_autofree char *line = g_strndup(copier->text->bytes + marker->offset, marker->length);
    char *flags = strrchr(line, '"');
    if (flags && (g_str_has_prefix(flags, "\" 1") || g_str_has_prefix(flags, "\" 2")))
        flags[2] = ' ';
    g_string_append(copier->output, line);
}

GString *fx_edits_apply(FxEdits *edits, bool keep_macros)
{
    const FxText *text = edits->text;
    Copier copier = {text, g_string_sized_new(text->size + edits->inserted->len), keep_macros, 0,
                     0};
    g_array_sort(edits->list, compare_edits); /* stable */
    copy_prologue(&copier, edits->prologue);
    for (guint i = 0; i < edits->list->len; i++) {
        const Edit *edit = &g_array_index(edits->list, Edit, i);
        const FxToken *token = &text->tokens[edit->token];
        if (edit->rank == REPLACE && i + 1 < edits->list->len && !compare_edits(edit, edit + 1))
            continue;
        copy_until(&copier, token->offset + (edit->rank > REPLACE ? token->length : 0));
        if (edit->rank == REPLACE)
            copier.offset += token->length;
        g_string_append_c(copier.output, ' ');
        g_string_append_len(copier.output, edits->inserted->str + edit->start,
                            (gssize)edit->length);
        g_string_append_c(copier.output, ' ');
    }
    copy_until(&copier, text->size);
    return copier.output;
}
