/* Replays macro expansion (C17 6.10.3), on symbols alone. */
#include "instrument/macros.h"

#include <string.h>

#include "instrument/lexer.h"

/* Marks a macro's name that was met inside its own expansion, and is never expanded again. */
#define PAINTED 0x80000000U

typedef struct {
    const char *text; /* what follows the name; lexed on first use */
    gsize length;
    GArray *parameters;
    GArray *body;
    bool variadic;
    bool active;
} Macro;

struct FxMacros {
    FxSymbols *symbols;
    GPtrArray *by_symbol;
};

typedef struct {
    const FxSymbol *at;
    const FxSymbol *end;
} Span;

/* Tokens that wait to be scanned. The first frame of a stack is the input, with no macro. */
typedef struct {
    Span rest;
    Macro *macro;
    GArray *storage;
} Frame;

typedef struct {
    GArray *raw;
    GArray *expanded; /* made on first use */
} Argument;

static const char *const built_in[] = {"#define _Pragma(x)",       "#define __LINE__ \1",
                                       "#define __FILE__ \1",      "#define __COUNTER__ \1",
                                       "#define __DATE__ \1",      "#define __TIME__ \1",
                                       "#define __TIMESTAMP__ \1", "#define __BASE_FILE__ \1",
                                       "#define __FILE_NAME__ \1", "#define __INCLUDE_LEVEL__ \1"};

static GArray *new_list()
{
    return g_array_new(false, false, sizeof(FxSymbol));
}

static Span span_of(const GArray *list)
{
    const FxSymbol *first = (const FxSymbol *)list->data;
    return (Span){first, first ? first + list->len : nullptr};
}

static void free_macro(gpointer data)
{
    Macro *macro = data;
    if (!macro)
        return;
    g_clear_pointer(&macro->parameters, g_array_unref);
    g_clear_pointer(&macro->body, g_array_unref);
    g_free(macro);
}

FxMacros *fx_macros_new(FxSymbols *symbols)
{
    FxMacros *macros = g_new(FxMacros, 1);
    *macros = (FxMacros){symbols, g_ptr_array_new_with_free_func(free_macro)};
    for (gsize i = 0; i < G_N_ELEMENTS(built_in); i++)
        fx_macros_obey(macros, built_in[i], strlen(built_in[i]));
    return macros;
}

void fx_macros_free(FxMacros *macros)
{
    g_ptr_array_unref(macros->by_symbol);
    g_free(macros);
}

void fx_macros_obey(FxMacros *macros, const char *line, gsize length)
{
    FxLexer lexer = fx_lexer_new(macros->symbols, line + 1, length - 1);
    bool defines = *fx_lexer_next(&lexer).start == 'd';
    FxSymbol name = fx_lexer_next(&lexer).symbol;
    if (name >= macros->by_symbol->len)
        g_ptr_array_set_size(macros->by_symbol, (gint)name + 1);
    g_clear_pointer(&macros->by_symbol->pdata[name], free_macro);
    if (defines) {
        Macro macro = {.text = lexer.at, .length = (gsize)(lexer.end - lexer.at)};
        macros->by_symbol->pdata[name] = g_memdup2(&macro, sizeof macro);
    }
}

static Macro *macro_named(const FxMacros *macros, FxSymbol symbol)
{
    return symbol < macros->by_symbol->len ? macros->by_symbol->pdata[symbol] : nullptr;
}

static bool is_function_like(const Macro *macro)
{
    return macro->text[0] == '(';
}

bool fx_macros_begin_use(const FxMacros *macros, const FxSymbol *tokens)
{
    const Macro *macro = macro_named(macros, tokens[0]);
    return macro && (!is_function_like(macro) || tokens[1] == '(');
}

static void lex_definition(FxMacros *macros, Macro *macro)
{
    FxLexer lexer = fx_lexer_new(macros->symbols, macro->text, macro->length);
    macro->parameters = new_list();
    macro->body = new_list();
    bool in_parameters = is_function_like(macro);
    FxSymbol previous = FX_END;
    for (FxSymbol symbol; (symbol = fx_lexer_next(&lexer).symbol) != FX_END; previous = symbol) {
        if (!in_parameters) {
            g_array_append_val(macro->body, symbol);
        } else if (previous == '(' || previous == ',') {
            FxSymbol name = symbol == FX_ELLIPSIS ? FX_VA_ARGS : symbol;
            if (symbol != ')')
                g_array_append_val(macro->parameters, name);
        }
        macro->variadic |= in_parameters && symbol == FX_ELLIPSIS;
        in_parameters &= symbol != ')';
    }
}

/* The frame with the next token, or the first frame if none is left. */
static Frame *current_frame(GArray *stack)
{
    for (;; g_array_set_size(stack, stack->len - 1)) {
        Frame *frame = &g_array_index(stack, Frame, stack->len - 1);
        if (frame->rest.at != frame->rest.end || !frame->macro)
            return frame;
        frame->macro->active = false;
        g_array_unref(frame->storage);
    }
}

static FxSymbol peek(GArray *stack)
{
    const Frame *frame = current_frame(stack);
    return frame->rest.at != frame->rest.end ? *frame->rest.at : FX_END;
}

static FxSymbol take(const FxMacros *macros, GArray *stack)
{
    Frame *frame = current_frame(stack);
    FxSymbol symbol = frame->rest.at != frame->rest.end ? *frame->rest.at++ : FX_END;
    const Macro *macro = macro_named(macros, symbol);
    return macro && macro->active ? symbol | PAINTED : symbol;
}

static void clear_argument(gpointer data)
{
    Argument *argument = data;
    g_array_unref(argument->raw);
    g_clear_pointer(&argument->expanded, g_array_unref);
}

static GArray *add_argument(GArray *arguments)
{
    Argument argument = {new_list(), nullptr};
    g_array_append_val(arguments, argument);
    return argument.raw;
}

static void take_arguments(const FxMacros *macros, GArray *stack, const Macro *macro,
                           GArray *arguments)
{
    take(macros, stack);
    GArray *raw = add_argument(arguments);
    guint depth = 0;
    for (FxSymbol symbol; (symbol = take(macros, stack)) != FX_END && (symbol != ')' || depth);) {
        bool is_rest = macro->variadic && arguments->len == macro->parameters->len;
        if (symbol == ',' && !depth && !is_rest)
            raw = add_argument(arguments);
        else
            g_array_append_val(raw, symbol);
        depth = depth + (symbol == '(') - (symbol == ')');
    }
}

static const FxSymbol *scan(FxMacros *macros, Span input, bool one_use, GArray *output);

static Span argument_tokens(FxMacros *macros, GArray *arguments, guint index, bool expanded)
{
    if (index >= arguments->len)
        return (Span){nullptr, nullptr};
    Argument *argument = &g_array_index(arguments, Argument, index);
    if (expanded && !argument->expanded) {
        argument->expanded = new_list();
        scan(macros, span_of(argument->raw), false, argument->expanded);
    }
    return span_of(expanded ? argument->expanded : argument->raw);
}

/* The number of parameters if `symbol` is none of them. */
static guint parameter_index(const Macro *macro, FxSymbol symbol)
{
    guint index = 0;
    while (index < macro->parameters->len &&
           g_array_index(macro->parameters, FxSymbol, index) != symbol)
        index++;
    return index;
}

static FxSymbol paste(FxMacros *macros, FxSymbol left, FxSymbol right)
{
    if (left == FX_ANY_SYMBOL || right == FX_ANY_SYMBOL)
        return FX_ANY_SYMBOL;
    g_autofree char *joined =
        g_strconcat(fx_symbols_spelling(macros->symbols, left & ~PAINTED),
                    fx_symbols_spelling(macros->symbols, right & ~PAINTED), nullptr);
    return fx_symbols_intern(macros->symbols, joined, strlen(joined));
}

static const FxSymbol *closing_parenthesis(const FxSymbol *open, const FxSymbol *end)
{
    int depth = 0;
    while (open + 1 < end && (depth += (*open == '(') - (*open == ')')) > 0)
        open++;
    return open;
}

/* Appends `body` to `output`, with the arguments put in and the operators applied. */
static void substitute(FxMacros *macros, const Macro *macro, Span body, GArray *arguments,
                       GArray *output)
{
    static const FxSymbol string = FX_ANY_SYMBOL;
    guint rest = macro->parameters->len - 1;
    bool left_is_empty = true;
    for (const FxSymbol *at = body.at; at != body.end; at++) {
        if (*at == FX_PASTE)
            continue;
        bool pastes = at != body.at && at[-1] == FX_PASTE;
        bool has_next = at + 1 != body.end;
        guint index = parameter_index(macro, *at);
        g_autoptr(GArray) optional = nullptr;
        Span piece = {at, at + 1};
        if (*at == '#' && has_next && is_function_like(macro)) {
            piece = (Span){&string, &string + 1};
            at++;
        } else if (*at == FX_VA_OPT && has_next && macro->variadic) {
            const FxSymbol *close = closing_parenthesis(at + 1, body.end);
            Span present = argument_tokens(macros, arguments, rest, true);
            optional = new_list();
            if (present.at != present.end && close > at + 1)
                substitute(macros, macro, (Span){at + 2, close}, arguments, optional);
            piece = span_of(optional);
            at = close;
        } else if (index < macro->parameters->len) {
            piece = argument_tokens(macros, arguments, index,
                                    !pastes && !(has_next && at[1] == FX_PASTE));
        }

        bool is_empty = piece.at == piece.end;
        if (pastes && !left_is_empty) {
            FxSymbol *left = &g_array_index(output, FxSymbol, output->len - 1);
            if (*left == ',' && macro->variadic && index == rest) {
                /* GNU: `, ## __VA_ARGS__` loses its comma when the argument is left out. */
                if (is_empty && (rest == 0 || rest >= arguments->len))
                    g_array_set_size(output, output->len - 1);
                pastes = false;
            } else if (!is_empty) {
                *left = paste(macros, *left, *piece.at++);
            }
        }
        left_is_empty = is_empty && (left_is_empty || !pastes);
        if (piece.at != piece.end)
            g_array_append_vals(output, piece.at, (guint)(piece.end - piece.at));
    }
}

static void push_expansion(FxMacros *macros, GArray *stack, Macro *macro)
{
    if (!macro->body)
        lex_definition(macros, macro);
    g_autoptr(GArray) arguments = g_array_new(false, false, sizeof(Argument));
    g_array_set_clear_func(arguments, clear_argument);
    if (is_function_like(macro))
        take_arguments(macros, stack, macro, arguments);
    GArray *tokens = new_list();
    substitute(macros, macro, span_of(macro->body), arguments, tokens);
    Frame frame = {span_of(tokens), macro, tokens};
    g_array_append_val(stack, frame);
    macro->active = true;
}

/* Expands all of `input`, or only the use that it begins with. Returns where it stopped. */
static const FxSymbol *scan(FxMacros *macros, Span input, bool one_use, GArray *output)
{
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(Frame));
    Frame bottom = {input, nullptr, nullptr};
    g_array_append_val(stack, bottom);
    for (FxSymbol symbol; (symbol = take(macros, stack)) != FX_END;) {
        Macro *macro = macro_named(macros, symbol);
        if (macro && (!is_function_like(macro) || peek(stack) == '('))
            push_expansion(macros, stack, macro);
        else
            g_array_append_val(output, symbol);
        if (one_use && !current_frame(stack)->macro)
            break;
    }
    return current_frame(stack)->rest.at;
}

guint32 fx_macros_expand(FxMacros *macros, const FxSymbol *tokens, guint32 count, GArray *expansion)
{
    g_array_set_size(expansion, 0);
    const FxSymbol *end = scan(macros, (Span){tokens, tokens + count}, true, expansion);
    for (guint i = 0; i < expansion->len; i++)
        g_array_index(expansion, FxSymbol, i) &= ~PAINTED;
    return (guint32)(end - tokens);
}
