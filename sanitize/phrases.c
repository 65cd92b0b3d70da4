/* Builds the phrases of a function from libclang's tree. What must stay constant or is never
 * evaluated (static initializers, case labels, types, `sizeof`, asm operands) is left out here, so
 * that no rule needs to think of it. */
#include "sanitize/phrases.h"

#include "instrument/openmp.h"

typedef struct {
    const FxSyntax *syntax;
    const FxToken *tokens;
    FxVariables *variables;
    FxArena *arena;
    guint32 switch_token; /* of the innermost switch */
    guint32 frozen_loops; /* how many more `for` heads an OpenMP pragma has claimed */
} Builder;

typedef struct {
    FxPhraseKind kind;
    FxOperator op;
} Meaning;

static const Meaning binary_meanings[] = {
    [CXBinaryOperator_Mul] = {FX_PHRASE_BINARY, FX_OPERATOR_MULTIPLY},
    [CXBinaryOperator_Div] = {FX_PHRASE_BINARY, FX_OPERATOR_DIVIDE},
    [CXBinaryOperator_Rem] = {FX_PHRASE_BINARY, FX_OPERATOR_REMAINDER},
    [CXBinaryOperator_Add] = {FX_PHRASE_BINARY, FX_OPERATOR_ADD},
    [CXBinaryOperator_Sub] = {FX_PHRASE_BINARY, FX_OPERATOR_SUBTRACT},
    [CXBinaryOperator_Shl] = {FX_PHRASE_BINARY, FX_OPERATOR_SHIFT_LEFT},
    [CXBinaryOperator_Shr] = {FX_PHRASE_BINARY, FX_OPERATOR_SHIFT_RIGHT},
    [CXBinaryOperator_LT] = {FX_PHRASE_BINARY, FX_OPERATOR_LESS},
    [CXBinaryOperator_GT] = {FX_PHRASE_BINARY, FX_OPERATOR_GREATER},
    [CXBinaryOperator_LE] = {FX_PHRASE_BINARY, FX_OPERATOR_LESS_OR_EQUAL},
    [CXBinaryOperator_GE] = {FX_PHRASE_BINARY, FX_OPERATOR_GREATER_OR_EQUAL},
    [CXBinaryOperator_EQ] = {FX_PHRASE_BINARY, FX_OPERATOR_EQUAL},
    [CXBinaryOperator_NE] = {FX_PHRASE_BINARY, FX_OPERATOR_UNEQUAL},
    [CXBinaryOperator_And] = {FX_PHRASE_BINARY, FX_OPERATOR_AND},
    [CXBinaryOperator_Xor] = {FX_PHRASE_BINARY, FX_OPERATOR_XOR},
    [CXBinaryOperator_Or] = {FX_PHRASE_BINARY, FX_OPERATOR_OR},
    [CXBinaryOperator_LAnd] = {FX_PHRASE_LOGICAL_AND, FX_OPERATOR_NONE},
    [CXBinaryOperator_LOr] = {FX_PHRASE_LOGICAL_OR, FX_OPERATOR_NONE},
    [CXBinaryOperator_Assign] = {FX_PHRASE_ASSIGNMENT, FX_OPERATOR_NONE},
    [CXBinaryOperator_MulAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_MULTIPLY},
    [CXBinaryOperator_DivAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_DIVIDE},
    [CXBinaryOperator_RemAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_REMAINDER},
    [CXBinaryOperator_AddAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_ADD},
    [CXBinaryOperator_SubAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_SUBTRACT},
    [CXBinaryOperator_ShlAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_SHIFT_LEFT},
    [CXBinaryOperator_ShrAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_SHIFT_RIGHT},
    [CXBinaryOperator_AndAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_AND},
    [CXBinaryOperator_XorAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_XOR},
    [CXBinaryOperator_OrAssign] = {FX_PHRASE_UPDATE, FX_OPERATOR_OR},
    [CXBinaryOperator_Comma] = {FX_PHRASE_COMMA, FX_OPERATOR_NONE},
};

static const Meaning unary_meanings[CXUnaryOperator_Coawait + 1] = {
    [CXUnaryOperator_PostInc] = {FX_PHRASE_UPDATE, FX_OPERATOR_ADD},
    [CXUnaryOperator_PostDec] = {FX_PHRASE_UPDATE, FX_OPERATOR_SUBTRACT},
    [CXUnaryOperator_PreInc] = {FX_PHRASE_UPDATE, FX_OPERATOR_ADD},
    [CXUnaryOperator_PreDec] = {FX_PHRASE_UPDATE, FX_OPERATOR_SUBTRACT},
    [CXUnaryOperator_AddrOf] = {FX_PHRASE_ADDRESS, FX_OPERATOR_NONE},
    [CXUnaryOperator_Deref] = {FX_PHRASE_DEREFERENCE, FX_OPERATOR_NONE},
    [CXUnaryOperator_Plus] = {FX_PHRASE_PLUS, FX_OPERATOR_NONE},
    [CXUnaryOperator_Minus] = {FX_PHRASE_NEGATION, FX_OPERATOR_NONE},
    [CXUnaryOperator_Not] = {FX_PHRASE_COMPLEMENT, FX_OPERATOR_NONE},
    [CXUnaryOperator_LNot] = {FX_PHRASE_NOT, FX_OPERATOR_NONE},
};

static const FxPhraseKind cursor_kinds[] = {
    [CXCursor_VarDecl] = FX_PHRASE_DECLARATOR,
    [CXCursor_TypedefDecl] = FX_PHRASE_DECLARATOR,
    [CXCursor_DeclRefExpr] = FX_PHRASE_LEAF,
    [CXCursor_IntegerLiteral] = FX_PHRASE_LEAF,
    [CXCursor_FloatingLiteral] = FX_PHRASE_LEAF,
    [CXCursor_StringLiteral] = FX_PHRASE_LEAF,
    [CXCursor_CharacterLiteral] = FX_PHRASE_LEAF,
    [CXCursor_UnaryExpr] = FX_PHRASE_LEAF,
    [CXCursor_ParenExpr] = FX_PHRASE_PARENTHESES,
    [CXCursor_CStyleCastExpr] = FX_PHRASE_CAST,
    [CXCursor_ArraySubscriptExpr] = FX_PHRASE_SUBSCRIPT,
    [CXCursor_CallExpr] = FX_PHRASE_CALL,
    [CXCursor_ConditionalOperator] = FX_PHRASE_CONDITIONAL,
    [CXCursor_CompoundLiteralExpr] = FX_PHRASE_COMPOUND_LITERAL,
    [CXCursor_CompoundStmt] = FX_PHRASE_BLOCK,
    [CXCursor_IfStmt] = FX_PHRASE_IF,
    [CXCursor_WhileStmt] = FX_PHRASE_WHILE,
    [CXCursor_ForStmt] = FX_PHRASE_FOR,
};

/* These evaluate no argument, or look at how it is written. */
static const char *const inspecting_builtins[] = {
    "__builtin_assume",
    "__builtin_c23_va_start",
    "__builtin_classify_type",
    "__builtin_constant_p",
    "__builtin_object_size",
    "__builtin_dynamic_object_size",
    "__builtin_types_compatible_p",
    "__builtin_offsetof",
    "__builtin_va_start",
    nullptr,
};

static const char *spelling(const Builder *builder, guint32 token)
{
    return fx_text_spelling(builder->syntax->text, token);
}

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray;
}

static bool is_implicit(const FxNode *node)
{
    return node->cursor.kind == CXCursor_UnexposedExpr && node->child && !node->child->next &&
           node->child->first == node->first && node->child->last == node->last;
}

static bool is_decay(const FxPhrase *phrase)
{
    CXCursor operand = fx_node_bare(phrase->node)->cursor;
    return phrase->type.kind == CXType_Pointer &&
           is_array(clang_getCanonicalType(clang_getCursorType(phrase->node->child->cursor))) &&
           !(operand.kind == CXCursor_DeclRefExpr &&
             clang_getCursorReferenced(operand).kind == CXCursor_ParmDecl);
}

static bool is_inspection(const Builder *builder, const FxNode *node)
{
    const char *name = spelling(builder, node->first);
    return name[0] == '_' && g_strv_contains(inspecting_builtins, name) &&
           builder->tokens[node->first + 1].partner == node->last;
}

static Meaning meaning_of(const Builder *builder, const FxPhrase *phrase)
{
    const FxNode *node = phrase->node;
    enum CXCursorKind kind = node->cursor.kind;
    Meaning meaning = {kind < G_N_ELEMENTS(cursor_kinds) ? cursor_kinds[kind] : FX_PHRASE_OTHER, 0};
    if (kind == CXCursor_BinaryOperator || kind == CXCursor_CompoundAssignOperator)
        meaning = binary_meanings[clang_getCursorBinaryOperatorKind(node->cursor)];
    else if (kind == CXCursor_UnaryOperator)
        meaning = unary_meanings[clang_getCursorUnaryOperatorKind(node->cursor)];
    else if (kind == CXCursor_MemberRefExpr)
        meaning.kind =
            builder->tokens[node->last - 1].symbol == FX_ARROW ? FX_PHRASE_ARROW : FX_PHRASE_DOT;
    else if (is_implicit(node))
        meaning.kind = is_decay(phrase) ? FX_PHRASE_DECAY : FX_PHRASE_CONVERSION;
    else if ((kind == CXCursor_UnexposedExpr || kind == CXCursor_CallExpr) &&
             is_inspection(builder, node))
        meaning.kind = FX_PHRASE_LEAF;
    return meaning;
}

static bool is_variably_modified(CXType type)
{
    while (type.kind == CXType_Pointer || type.kind == CXType_ConstantArray ||
           type.kind == CXType_IncompleteArray)
        type = type.kind == CXType_Pointer ? clang_getPointeeType(type)
                                           : clang_getArrayElementType(type);
    return type.kind == CXType_VariableArray;
}

static bool is_variable_length(const Builder *builder, const FxPhrase *declarator,
                               const FxNode *child)
{
    gint64 value = 0;
    return is_variably_modified(declarator->type) && child->first >= declarator->first &&
           builder->tokens[child->first - 1].symbol == '[' && !fx_node_is_constant(child, &value);
}

static bool is_designation(const Builder *builder, const FxNode *node)
{
    FxSymbol opening = builder->tokens[node->first].symbol;
    return opening == '.' || opening == '[' || builder->tokens[node->first + 1].symbol == ':';
}

/* clang cannot compile `[0 ... 3] = x` if `x` has side effects, as a check does. */
static bool is_repeated_by_clang(const Builder *builder, const FxNode *value)
{
    if (builder->syntax->target->compiler != FX_COMPILER_CLANG)
        return false;
    for (guint32 token = value->parent->first; token < value->first; token++)
        if (builder->tokens[token].symbol == FX_ELLIPSIS)
            return true;
    return false;
}

static bool is_constexpr(const Builder *builder, const FxNode *declaration)
{
    const FxText *text = builder->syntax->text;
    for (guint32 at = declaration->first; at < declaration->last && text->tokens[at].symbol != '=';
         at = fx_text_skip(text, at))
        if (text->tokens[at].symbol == FX_CONSTEXPR)
            return fx_text_has(text, at, FX_KEYWORD);
    return false;
}

/* Whether the program may evaluate a child, other than as an array's length. */
static bool is_evaluated(const Builder *builder, const FxPhrase *phrase, const FxNode *child)
{
    const FxNode *node = phrase->node;
    enum CXCursorKind kind = child->cursor.kind;
    if (phrase->kind == FX_PHRASE_LEAF)
        return false;
    if (!clang_isExpression(kind) && !clang_isStatement(kind))
        return node->cursor.kind == CXCursor_DeclStmt &&
               (kind == CXCursor_VarDecl || kind == CXCursor_TypedefDecl);
    switch (node->cursor.kind) {
    case CXCursor_VarDecl:
        return phrase->variable && fx_node_is_initializer(child) &&
               !is_constexpr(builder, node->parent);
    case CXCursor_TypedefDecl:
    case CXCursor_GCCAsmStmt:
    case CXCursor_MSAsmStmt:
        return false;
    case CXCursor_CaseStmt:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return child->last == node->last;
    case CXCursor_GenericSelectionExpr:
        return builder->tokens[child->first - 1].symbol == ':';
    case CXCursor_UnexposedExpr:
        if (is_implicit(node))
            return true;
        if (is_designation(builder, node))
            return child->last == node->last && !is_repeated_by_clang(builder, child);
        if (g_str_equal(spelling(builder, node->first), "__builtin_choose_expr"))
            return child->first != node->first + 2;
        return !g_str_equal(spelling(builder, node->first), "__builtin_va_arg");
    default:
        return true;
    }
}

static FxPhrase *new_phrase(Builder *builder, FxNode *node)
{
    FxPhrase *phrase = fx_arena_take(builder->arena, sizeof *phrase);
    phrase->node = node;
    phrase->first = phrase->token = node->first;
    phrase->last = node->last;
    phrase->entered_from = FX_NO_TOKEN;
    return phrase;
}

static FxPhrase *build(Builder *builder, FxNode *node);

static FxPhrase *build_length(Builder *builder, FxNode *node)
{
    FxPhrase *phrase = new_phrase(builder, node);
    phrase->kind = FX_PHRASE_LENGTH;
    phrase->child = build(builder, node);
    phrase->child->parent = phrase;
    return phrase;
}

/* In `a ?: b`, the conversions of `a` follow it as further children. */
static bool is_repeated(const FxNode *child)
{
    const FxNode *first = child->parent->child;
    return child != first && child->first == first->first;
}

static void build_children(Builder *builder, FxPhrase *phrase)
{
    FxPhrase **link = &phrase->child;
    for (FxNode *child = phrase->node->child; child; child = child->next) {
        if (phrase->node->cursor.kind == CXCursor_UnexposedExpr && is_repeated(child))
            continue;
        if (is_evaluated(builder, phrase, child))
            *link = build(builder, child);
        else if (phrase->kind == FX_PHRASE_DECLARATOR && is_variable_length(builder, phrase, child))
            *link = build_length(builder, child);
        else
            continue;
        (*link)->parent = phrase;
        link = &(*link)->next;
    }
}

static void describe_leaf(const Builder *builder, FxPhrase *phrase)
{
    CXCursor cursor = phrase->node->cursor;
    phrase->is_constant = true;
    if (cursor.kind == CXCursor_DeclRefExpr) {
        CXCursor declaration = clang_getCursorReferenced(cursor);
        phrase->variable = fx_variables_find(builder->variables, declaration);
        phrase->is_constant = declaration.kind == CXCursor_EnumConstantDecl;
    }
}

static void describe_member(const Builder *builder, FxPhrase *phrase)
{
    const FxTarget *target = builder->syntax->target;
    int width = clang_getFieldDeclBitWidth(clang_getCursorReferenced(phrase->node->cursor));
    phrase->token = phrase->last - 1;
    phrase->bit_field = (guint)MAX(width, 0);
    phrase->is_odd = width > 0 && target->compiler == FX_COMPILER_GCC &&
                     phrase->bit_field > fx_int_bits(target) &&
                     phrase->bit_field < phrase->integer.bits;
}

static bool is_builtin(const Builder *builder, const FxPhrase *phrase)
{
    return (phrase->kind == FX_PHRASE_CALL || phrase->kind == FX_PHRASE_OTHER) &&
           clang_isExpression(phrase->node->cursor.kind) &&
           g_str_has_prefix(spelling(builder, phrase->first), "__");
}

static void inherit_from_children(const Builder *builder, FxPhrase *phrase)
{
    bool is_unknown = phrase->kind == FX_PHRASE_OTHER || phrase->kind == FX_PHRASE_CALL;
    bool keeps_width = phrase->kind != FX_PHRASE_CAST && phrase->kind != FX_PHRASE_CALL &&
                       phrase->kind != FX_PHRASE_SUBSCRIPT && phrase->op < FX_OPERATOR_LESS &&
                       phrase->integer.bits > 0;
    phrase->has_effects =
        is_unknown || phrase->kind == FX_PHRASE_UPDATE || phrase->kind == FX_PHRASE_ASSIGNMENT;
    phrase->is_constant = phrase->child && phrase->kind != FX_PHRASE_COMPOUND_LITERAL;
    for (FxPhrase *child = phrase->child; child; child = child->next) {
        phrase->is_constant &= child->is_constant;
        phrase->has_effects |= child->has_effects;
        phrase->is_odd |= keeps_width && child->is_odd;
        phrase->entered_from = MIN(phrase->entered_from, child->entered_from);
        /* A builtin may need the value while it is compiled. */
        child->is_frozen |= child->is_constant && is_builtin(builder, phrase);
    }
}

static void describe(const Builder *builder, FxPhrase *phrase)
{
    enum CXCursorKind kind = phrase->node->cursor.kind;
    inherit_from_children(builder, phrase);
    if (phrase->kind == FX_PHRASE_LEAF)
        describe_leaf(builder, phrase);
    else if (kind == CXCursor_MemberRefExpr)
        describe_member(builder, phrase);
    else if (kind == CXCursor_BinaryOperator || kind == CXCursor_CompoundAssignOperator)
        phrase->token = phrase->child->last + 1;
    else if (phrase->kind == FX_PHRASE_UPDATE && phrase->child->first == phrase->first)
        phrase->token = phrase->last;
    else if (kind == CXCursor_LabelStmt)
        phrase->entered_from = 0;
    else if (kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt)
        phrase->entered_from = MIN(phrase->entered_from, builder->switch_token);
}

/* The step through an anonymous struct or union has no tokens of its own. */
static FxNode *skip_anonymous_members(FxNode *node)
{
    while (node->cursor.kind == CXCursor_MemberRefExpr && node->child &&
           clang_Cursor_isAnonymousRecordDecl(
               clang_getTypeDeclaration(clang_getCursorType(node->cursor))))
        node = node->child;
    return node;
}

/* Returns whether the phrase is a loop whose head must keep its form. */
static bool obey_openmp(Builder *builder, FxPhrase *phrase)
{
    const FxNode *parent = phrase->node->parent;
    if (clang_isStatement(parent->cursor.kind)) {
        FxOpenmp demand = fx_openmp_before(builder->syntax->text, phrase->first);
        phrase->is_frozen = demand.kind == FX_OPENMP_ATOMIC;
        if (demand.kind == FX_OPENMP_LOOP)
            builder->frozen_loops = demand.depth;
    }
    if (phrase->kind != FX_PHRASE_FOR || builder->frozen_loops == 0)
        return false;
    builder->frozen_loops--;
    return true;
}

static FxPhrase *build(Builder *builder, FxNode *node)
{
    node = skip_anonymous_members(node);
    FxPhrase *phrase = new_phrase(builder, node);
    phrase->type = clang_getCanonicalType(clang_getCursorType(node->cursor));
    phrase->integer = fx_integer_of(phrase->type);
    Meaning meaning = meaning_of(builder, phrase);
    phrase->kind = meaning.kind;
    phrase->op = meaning.op;
    if (phrase->kind == FX_PHRASE_DECLARATOR)
        phrase->variable = fx_variables_find(builder->variables, node->cursor);

    bool has_frozen_head = obey_openmp(builder, phrase);
    guint32 outer_switch = builder->switch_token;
    if (node->cursor.kind == CXCursor_SwitchStmt)
        builder->switch_token = phrase->first;
    build_children(builder, phrase);
    builder->switch_token = outer_switch;

    for (FxPhrase *part = phrase->child; has_frozen_head && part->next; part = part->next)
        part->is_frozen = true;
    describe(builder, phrase);
    return phrase;
}

FxPhrase *fx_phrases_build(const FxSyntax *syntax, FxVariables *variables, FxNode *body,
                           FxArena *arena)
{
    Builder builder = {syntax, syntax->text->tokens, variables, arena, 0, 0};
    return build(&builder, body);
}
