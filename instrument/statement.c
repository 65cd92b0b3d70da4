/* The statements of a function body, delimited by their tokens. */
#include "instrument/statement.h"

typedef struct {
    const FxText *text;
    FxArena *arena;
    guint32 at;
    guint32 depth;
    bool failed;
} Reader;

static FxStatement *read_statement(Reader *reader);

static FxSymbol symbol_at(const Reader *reader, guint32 token)
{
    return reader->text->tokens[token].symbol;
}

static bool accept(Reader *reader, FxSymbol symbol)
{
    bool found = symbol_at(reader, reader->at) == symbol;
    reader->at += found ? 1 : 0;
    return found;
}

static void expect(Reader *reader, FxSymbol symbol)
{
    reader->failed |= !accept(reader, symbol);
}

/* Steps past the next `symbol` that is outside brackets and, for a colon, outside `?:`. */
static void skip_past(Reader *reader, FxSymbol symbol)
{
    for (guint32 conditionals = 0;; reader->at = fx_text_skip(reader->text, reader->at)) {
        FxSymbol found = symbol_at(reader, reader->at);
        if (found == FX_END || found == '}' || found == ')' || (found == symbol && !conditionals))
            break;
        conditionals = conditionals + (found == '?') - (found == ':' && conditionals);
    }
    expect(reader, symbol);
}

static FxRange read_parentheses(Reader *reader)
{
    guint32 open = reader->at;
    expect(reader, '(');
    if (reader->failed)
        return (FxRange){open, open};
    reader->at = fx_text_skip(reader->text, open);
    return (FxRange){open + 1, reader->at - 1};
}

static bool is_label(const FxStatement *statement)
{
    return statement->kind == FX_STATEMENT_LABEL || statement->kind == FX_STATEMENT_CASE;
}

static FxStatement *read_body(Reader *reader)
{
    FxStatement *last = read_statement(reader);
    if (!is_label(last))
        return last;
    FxStatement *labelled = fx_arena_take(reader->arena, sizeof *labelled);
    *labelled = (FxStatement){
        .kind = FX_STATEMENT_LABELLED, .first = last->first, .keyword = last->first, .body = last};
    while (is_label(last) && !reader->failed)
        last = last->next = read_statement(reader);
    labelled->last = last->last;
    return labelled;
}

static FxStatementKind read_list(Reader *reader, FxStatement *block)
{
    for (FxStatement **link = &block->body; !reader->failed && !accept(reader, '}');) {
        *link = read_statement(reader);
        link = &(*link)->next;
    }
    return FX_STATEMENT_BLOCK;
}

/* FX_CATCH declares its fault with `for (... = &fxsan_caught_;;)`, which is no loop: the sanitizer
 * takes the head away, and otherwise it is never reached. */
static void skip_catch_head(Reader *reader)
{
    if (symbol_at(reader, reader->at) != FX_FOR || symbol_at(reader, reader->at + 1) != '(')
        return;
    guint32 end = fx_text_skip(reader->text, reader->at + 1);
    if (g_str_equal(fx_text_spelling(reader->text, end - 4), "fxsan_caught_"))
        reader->at = end;
}

static FxStatementKind read_headed(Reader *reader, FxStatement *statement, FxStatementKind kind)
{
    statement->condition = read_parentheses(reader);
    if (kind == FX_STATEMENT_FOR && !reader->failed) {
        guint32 body = reader->at;
        reader->at = statement->condition.first;
        skip_past(reader, ';');
        statement->condition.first = reader->at;
        skip_past(reader, ';');
        statement->condition.end = reader->at - 1;
        reader->at = body;
    }
    statement->body = read_body(reader);
    if (kind == FX_STATEMENT_IF && accept(reader, FX_ELSE)) {
        skip_catch_head(reader);
        statement->otherwise = read_body(reader);
    }
    return kind;
}

static FxStatementKind read_do(Reader *reader, FxStatement *statement)
{
    statement->body = read_body(reader);
    expect(reader, FX_WHILE);
    statement->condition = read_parentheses(reader);
    expect(reader, ';');
    return FX_STATEMENT_DO;
}

static FxStatementKind read_label(Reader *reader)
{
    /* GNU attributes after the colon are the label's. */
    if (fx_text_has(reader->text, reader->at, FX_ATTRIBUTE))
        reader->at = fx_declaration_skip_attributes(reader->text, reader->at);
    return FX_STATEMENT_LABEL;
}

static FxStatementKind read_simple(Reader *reader, FxStatement *statement)
{
    FxDeclaration declaration = fx_declaration_read(reader->text, statement->first);
    if (declaration.body == FX_NO_TOKEN) {
        reader->at = declaration.last;
        expect(reader, ';');
        return FX_STATEMENT_SIMPLE;
    }
    reader->at = declaration.body;
    statement->body = read_statement(reader);
    return FX_STATEMENT_FUNCTION;
}

static FxStatementKind read_after_keyword(Reader *reader, FxStatement *statement)
{
    switch (symbol_at(reader, reader->at++)) {
    case ';':
        return FX_STATEMENT_EMPTY;
    case '{':
        return read_list(reader, statement);
    case FX_IF:
        return read_headed(reader, statement, FX_STATEMENT_IF);
    case FX_SWITCH:
        return read_headed(reader, statement, FX_STATEMENT_SWITCH);
    case FX_WHILE:
        return read_headed(reader, statement, FX_STATEMENT_WHILE);
    case FX_FOR:
        return read_headed(reader, statement, FX_STATEMENT_FOR);
    case FX_DO:
        return read_do(reader, statement);
    case FX_CASE:
    case FX_DEFAULT:
        skip_past(reader, ':');
        return FX_STATEMENT_CASE;
    case FX_GOTO:
    case FX_BREAK:
    case FX_CONTINUE:
        skip_past(reader, ';');
        return FX_STATEMENT_JUMP;
    case FX_RETURN:
        skip_past(reader, ';');
        return FX_STATEMENT_RETURN;
    default:
        if (fx_text_is_identifier(reader->text, statement->keyword) && accept(reader, ':'))
            return read_label(reader);
        return read_simple(reader, statement);
    }
}

static FxStatement *read_statement(Reader *reader)
{
    FxStatement *statement = fx_arena_take(reader->arena, sizeof *statement);
    reader->failed |= reader->depth >= FX_MAX_NESTING;
    if (reader->failed)
        return statement;
    statement->first = reader->at;
    statement->keyword = reader->at = fx_declaration_skip_attributes(reader->text, reader->at);
    reader->depth++;
    statement->kind = read_after_keyword(reader, statement);
    reader->depth--;
    statement->last = reader->at - 1;
    return statement;
}

FxStatement *fx_statement_read_block(const FxText *text, guint32 brace, FxArena *arena)
{
    Reader reader = {text, arena, brace, 0, false};
    FxStatement *block = read_statement(&reader);
    return reader.failed ? nullptr : block;
}

bool fx_statement_opens_expression(const FxText *text, guint32 token)
{
    return text->tokens[token].symbol == '(' && text->tokens[token + 1].symbol == '{';
}

bool fx_statement_is_named_jump(const FxText *text, guint32 token)
{
    FxSymbol symbol = text->tokens[token].symbol;
    return (symbol == FX_BREAK || symbol == FX_CONTINUE) && fx_text_is_identifier(text, token + 1);
}

guint32 fx_statement_skip_label(const FxText *text, guint32 token)
{
    Reader reader = {.text = text, .at = fx_declaration_skip_attributes(text, token)};
    FxSymbol first = symbol_at(&reader, reader.at);
    if (first != FX_CASE && first != FX_DEFAULT &&
        !(fx_text_is_identifier(text, reader.at) && symbol_at(&reader, reader.at + 1) == ':'))
        return token;
    skip_past(&reader, ':');
    return reader.at;
}
