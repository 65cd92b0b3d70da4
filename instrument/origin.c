/* Traces each token of the preprocessed text back to the original source.
 *
 * Preprocessed text shows neither columns nor macro uses, and compilers disagree on its lines:
 *
 *     original         gcc              clang            tcc
 *     MAX(a,           a > b ? a : b    a > b ? a : b;
 *         b);                ;                           a > b ? a : b;
 *
 * So the two texts are read side by side. A plain token matches itself, and a macro use matches its
 * replayed expansion. Lines serve only to pass over what #if left out, and to recover. */
#include "instrument/origin.h"

#include "instrument/macros.h"
#include "instrument/markers.h"

typedef struct {
    FxText *text;
    FxMarkers *markers;
    FxMacros *macros;
    GArray *expansion;
    guint32 token;     /* the first that has not been traced */
    guint32 directive; /* the first that has not been obeyed */
} Tracer;

static void obey_directives(Tracer *tracer)
{
    const GArray *directives = tracer->text->directives;
    for (; tracer->directive < directives->len; tracer->directive++) {
        const FxDirective *directive = &g_array_index(directives, FxDirective, tracer->directive);
        if (directive->token > tracer->token)
            return;
        if (directive->kind == FX_DIRECTIVE_MARKER)
            fx_markers_obey(tracer->markers, directive);
        else if (directive->kind == FX_DIRECTIVE_MACRO)
            fx_macros_obey(tracer->macros, tracer->text->bytes + directive->offset,
                           directive->length);
    }
}

/* Tokens with no known column keep that of the preprocessed text. */
static void place_tokens(Tracer *tracer, guint32 count, FxPosition position, guint32 use)
{
    for (; count; count--) {
        FxToken *token = &tracer->text->tokens[tracer->token++];
        fx_markers_locate(tracer->markers, token, position.line);
        token->column = position.column ? position.column : token->column;
        token->use = use;
    }
}

/* Makes the next `count` tokens the expansion of the next `length` original ones. */
static void place_use(Tracer *tracer, FxInclusion *inclusion, guint32 count, guint32 length)
{
    const FxPosition *first = &inclusion->original->positions[inclusion->next];
    const FxPosition *last = first + length - 1;
    inclusion->next += length;
    if (!count)
        return;
    place_tokens(tracer, count, *first, tracer->text->uses->len);
    FxMacroUse use = {tracer->text->tokens[tracer->token - 1].line + (last->line - first->line),
                      last->column + last->length};
    g_array_append_val(tracer->text->uses, use);
}

static bool expansion_matches(const Tracer *tracer)
{
    if (tracer->expansion->len > tracer->text->count - tracer->token)
        return false;
    for (guint32 i = 0; i < tracer->expansion->len; i++) {
        FxSymbol expected = g_array_index(tracer->expansion, FxSymbol, i);
        if (expected != FX_ANY_SYMBOL && expected != tracer->text->tokens[tracer->token + i].symbol)
            return false;
    }
    return true;
}

/* The length of the name at `first` with the arguments after it. They stop short at a directive
 * unless `crosses_directives` is set. */
static guint32 call_length(const FxOriginal *original, guint32 first, bool crosses_directives)
{
    guint32 end = first + 1;
    if (original->symbols[end] != '(')
        return 1;
    for (int depth = 0; end < original->count; end++) {
        if (!crosses_directives &&
            original->positions[end].directives != original->positions[first].directives)
            break;
        depth += (original->symbols[end] == '(') - (original->symbols[end] == ')');
        if (!depth)
            return end + 1 - first;
    }
    return end - first;
}

/* Passes over the original tokens that end before `line`: they gave no output. */
static void catch_up(const Tracer *tracer, FxInclusion *inclusion, guint32 line)
{
    const FxOriginal *original = inclusion->original;
    while (original->positions[inclusion->next].line < line) {
        guint32 length = 1;
        if (fx_macros_begin_use(tracer->macros, original->symbols + inclusion->next))
            length = call_length(original, inclusion->next, false);
        if (original->positions[inclusion->next + length - 1].line >= line)
            return;
        inclusion->next += length;
    }
}

/* The texts differ, for instance at a trigraph, or at a use with #if among its arguments. What
 * stands before the common end of the line is taken for one use. */
static void recover(Tracer *tracer, FxInclusion *inclusion, guint32 line)
{
    const FxOriginal *original = inclusion->original;
    const FxToken *tokens = tracer->text->tokens + tracer->token;
    guint32 count = 1;
    while (tokens[count].line == tokens[0].line && tokens[count].symbol != FX_END)
        count++;
    if (original->positions[inclusion->next].line > line) {
        place_tokens(tracer, count, (FxPosition){.line = line}, 0);
        return;
    }
    const FxSymbol *symbols = original->symbols + inclusion->next;
    const FxPosition *positions = original->positions + inclusion->next;
    guint32 least = fx_macros_begin_use(tracer->macros, symbols)
                        ? call_length(original, inclusion->next, true)
                        : 1;
    guint32 length = least;
    while (positions[length].line <= MAX(line, positions[least - 1].line))
        length++;
    while (count > 1 && length > least && tokens[count - 1].symbol == symbols[length - 1]) {
        count--;
        length--;
    }
    place_use(tracer, inclusion, count, length);
}

/* Traces at least one token, or passes over at least one original token. */
static void trace_next(Tracer *tracer)
{
    const FxToken *token = &tracer->text->tokens[tracer->token];
    FxInclusion *inclusion = fx_markers_inclusion(tracer->markers);
    const FxOriginal *original = inclusion->original;
    guint32 line = fx_markers_line(tracer->markers, token->line);
    if (inclusion->lost || !original->count) {
        place_tokens(tracer, 1, (FxPosition){.line = line}, 0);
        return;
    }
    catch_up(tracer, inclusion, line);
    const FxSymbol *symbols = original->symbols + inclusion->next;
    if (fx_macros_begin_use(tracer->macros, symbols)) {
        guint32 length = fx_macros_expand(tracer->macros, symbols,
                                          original->count - inclusion->next, tracer->expansion);
        if (expansion_matches(tracer)) {
            place_use(tracer, inclusion, tracer->expansion->len, length);
            return;
        }
    }
    if (*symbols == token->symbol)
        place_tokens(tracer, 1, original->positions[inclusion->next++], 0);
    else
        recover(tracer, inclusion, line);
}

void fx_origin_trace(FxText *text, const char *main_copy)
{
    g_autoptr(FxMarkers) markers = fx_markers_new(text, main_copy);
    g_autoptr(FxMacros) macros = fx_macros_new(text->symbols);
    g_autoptr(GArray) expansion = g_array_new(false, false, sizeof(FxSymbol));
    Tracer tracer = {text, markers, macros, expansion, 0, 0};
    for (obey_directives(&tracer); tracer.token < text->count; obey_directives(&tracer))
        trace_next(&tracer);
    place_tokens(&tracer, 1, (FxPosition){.line = 1, .column = 1}, 0);
}
