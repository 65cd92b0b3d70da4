/* How many elements there are behind the pointer of a subscript: from an array's type, from a
 * `counted_by` attribute, from the one value that a pointer is given, or from the optimiser. */
#include "sanitize/extents.h"

#include <string.h>

#include "instrument/declaration.h"

/* How many variables are followed back to the object that they point to. */
static constexpr int ORIGIN_DEPTH = 8;

#define COUNT_TYPE "unsigned long long"
#define OBJECT_OF_LENGTH "an object of length "

static bool is_member(const FxPhrase *phrase)
{
    return phrase->kind == FX_PHRASE_DOT || phrase->kind == FX_PHRASE_ARROW;
}

static enum CXVisitorResult remember_field(CXCursor field, CXClientData last)
{
    *(CXCursor *)last = field;
    return CXVisit_Continue;
}

/* Before C99, a structure that was allocated with room to spare ended in an array of one element.
 * System headers use other lengths too, as in `struct dirent`. */
static bool is_open_ended(const FxPass *pass, const FxPhrase *array)
{
    long long length = clang_getArraySize(array->type);
    if (length == 0 || !is_member(array))
        return length == 0;
    const FxPhrase *root = array;
    while (root->kind == FX_PHRASE_DOT)
        root = fx_phrase_unwrap(root->child);
    CXCursor field = clang_getCursorReferenced(array->node->cursor);
    guint32 declared = fx_syntax_token_at(pass->syntax, clang_getCursorLocation(field));
    if (root->kind == FX_PHRASE_LEAF ||
        (length > 1 && !fx_text_source(pass->text, declared)->system))
        return false;
    CXCursor record = clang_getCursorSemanticParent(field);
    CXCursor last = field;
    if (record.kind != CXCursor_UnionDecl)
        clang_Type_visitFields(clang_getCursorType(record), remember_field, &last);
    return clang_equalCursors(last, field) != 0;
}

/* The array's type, with an operand in its first brackets. */
static const char *describe_array(FxPass *pass, CXType type)
{
    const char *name = fx_pass_type_name(pass, type);
    const char *open = strchr(name, '[');
    if (!open)
        return name;
    const char *rest = open + 1;
    for (int depth = 1; *rest && depth > 0; rest++)
        depth += (*rest == '[') - (*rest == ']');
    return fx_pass_format(pass, "%.*s[" FX_OPERAND "]%s", (int)(open - name), name, rest);
}

/* An expression of the same type as `phrase` whose evaluation does nothing: `v[k++]` gives `v[0]`.
 */
static const char *shape_of(FxPass *pass, const FxPhrase *phrase)
{
    phrase = fx_phrase_bare(phrase);
    const char *inner = nullptr;
    switch (phrase->kind) {
    case FX_PHRASE_LEAF:
        return fx_pass_copy(pass, phrase);
    case FX_PHRASE_DECAY:
    case FX_PHRASE_UPDATE:
    case FX_PHRASE_ASSIGNMENT:
        return shape_of(pass, phrase->child);
    case FX_PHRASE_BINARY:
        return shape_of(pass, fx_phrase_base(phrase));
    case FX_PHRASE_SUBSCRIPT:
    case FX_PHRASE_DEREFERENCE:
        inner = shape_of(pass, phrase->kind == FX_PHRASE_SUBSCRIPT ? fx_phrase_base(phrase)
                                                                   : phrase->child);
        return inner ? fx_pass_format(pass, "(*%s)", inner) : nullptr;
    default:
        return is_member(phrase) && !phrase->has_effects ? fx_pass_copy(pass, phrase) : nullptr;
    }
}

static bool extent_from_sizeof(FxPass *pass, const FxPhrase *array, FxExtent *extent)
{
    const char *shape = shape_of(pass, array);
    if (shape)
        *extent = (FxExtent){
            -1, fx_pass_format(pass, "(sizeof(%s)/(sizeof*%s+!sizeof*%s))", shape, shape, shape),
            nullptr, describe_array(pass, array->type)};
    return shape != nullptr;
}

/* The name of the member that counts a field's elements. It is read from the tokens, so that it
 * works with compilers that ignore the attribute. */
static const char *counter_of(const FxPass *pass, CXCursor field)
{
    static const char *const counted_by[] = {"counted_by", nullptr};
    const FxText *text = pass->text;
    guint32 name_token = fx_syntax_token_at(pass->syntax, clang_getCursorLocation(field));
    guint32 first = name_token;
    if (text->tokens[first - 1].symbol == ')') /* `int *__attribute__((...)) name` */
        first = text->tokens[first - 1].partner - 1;
    guint32 end = name_token;
    while (end < text->count && text->tokens[end].symbol != ';' && text->tokens[end].symbol != ',')
        end = fx_text_skip(text, end);
    g_autoptr(GArray) names = fx_declaration_attributes(text, first, end);
    for (guint i = 0; i < names->len; i++) {
        guint32 name = g_array_index(names, guint32, i);
        if (fx_declaration_attribute_is(text, name, counted_by) &&
            text->tokens[name + 1].partner == name + 3)
            return fx_text_spelling(text, name + 2);
    }
    return nullptr;
}

static bool extent_from_counter(FxPass *pass, const FxPhrase *member, FxExtent *extent)
{
    CXCursor field = clang_getCursorReferenced(member->node->cursor);
    const char *counter = counter_of(pass, field);
    const char *owner = counter ? fx_pass_copy(pass, member->child) : nullptr;
    if (counter && (!owner || member->has_effects))
        fx_pass_warn(
            pass, member->last,
            "this counted_by member is not checked, since its structure cannot be named twice");
    if (!owner || member->has_effects)
        return false;
    const char *count = fx_pass_format(pass, "(%s)%s%s", owner,
                                       fx_text_spelling(pass->text, member->token), counter);
    *extent =
        (FxExtent){-1, fx_pass_format(pass, "(%s>0?(" COUNT_TYPE ")%s:0)", count, count), nullptr,
                   member->type.kind == CXType_Pointer ? OBJECT_OF_LENGTH FX_OPERAND
                                                       : describe_array(pass, member->type)};
    return true;
}

static bool extent_of_array(FxPass *pass, const FxPhrase *array, FxExtent *extent)
{
    if (array->type.kind == CXType_IncompleteArray)
        return is_member(array) && extent_from_counter(pass, array, extent);
    if (array->type.kind == CXType_ConstantArray && is_open_ended(pass, array))
        return false;
    if (array->type.kind == CXType_VariableArray || pass->function->inexact)
        return extent_from_sizeof(pass, array, extent);
    *extent = (FxExtent){clang_getArraySize(array->type), nullptr, nullptr,
                         fx_pass_type_name(pass, array->type)};
    return true;
}

static FxNumber allocated_size(const FxPass *pass, const FxPhrase *call)
{
    static const char *const allocators[] = {"malloc", "calloc", "__builtin_alloca", nullptr};
    const char *name = fx_phrase_callee(pass->text, call);
    CXCursor function = clang_getCursorReferenced(call->node->cursor);
    if (!g_strv_contains(allocators, name) || !call->child->next ||
        clang_getCursorLinkage(function) == CXLinkage_Internal)
        return -1;
    FxInterval size = fx_interval_exactly(1);
    for (const FxPhrase *argument = call->child->next; argument; argument = argument->next)
        size = fx_interval_apply(FX_OPERATOR_MULTIPLY, size, argument->range);
    return fx_interval_is_exact(size) && size.low <= G_MAXINT64 ? size.low : -1;
}

/* A structure's size leaves out the elements that its initializer gives a flexible member. */
static FxNumber whole_object_size(const FxPhrase *object)
{
    bool is_whole =
        object->kind == FX_PHRASE_LEAF && object->type.kind != CXType_Record &&
        object->type.kind != CXType_FunctionProto && object->type.kind != CXType_FunctionNoProto &&
        object->type.kind != CXType_Void && !(object->variable && object->variable->is_parameter);
    /* A linker's symbols are declared as objects of any size. */
    if (!is_whole || clang_Cursor_hasVarDeclExternalStorage(
                         clang_getCursorReferenced(object->node->cursor)) == 1)
        return -1;
    long long size = clang_Type_getSizeOf(object->type);
    return size > 0 ? size : -1;
}

/* The size in bytes of the object to whose start a pointer surely points, or -1. */
static FxNumber size_at(const FxPass *pass, const FxPhrase *pointer)
{
    for (int depth = 0; depth < ORIGIN_DEPTH; depth++) {
        pointer = fx_phrase_bare(pointer);
        if (pointer->kind == FX_PHRASE_DECAY || pointer->kind == FX_PHRASE_ADDRESS)
            return whole_object_size(fx_phrase_unwrap(pointer->child));
        if (pointer->kind == FX_PHRASE_CALL)
            return allocated_size(pass, pointer);
        if (pointer->kind == FX_PHRASE_CAST && !pointer->child->integer.bits)
            pointer = pointer->child;
        else if (pointer->variable && pointer->variable->only_value)
            pointer = pointer->variable->only_value;
        else
            break;
    }
    return -1;
}

static const char *object_size_builtin(const FxTarget *target)
{
    if (target->compiler == FX_COMPILER_CLANG || fx_target_number(target, "__GNUC__") >= 12)
        return "__builtin_dynamic_object_size";
    return "__builtin_object_size";
}

/* To follow a pointer that walks would take a second variable in each loop that it walks in. */
static bool optimiser_may_know(const FxPass *pass, const FxVariable *variable)
{
    return pass->has_builtins && variable && variable->is_tracked && !variable->is_stepped &&
           fx_origins_have(pass->origins, variable->cursor);
}

/* Programs allocate only the part of a last structure that they use, so that one counts too. */
static bool extent_of_object(FxPass *pass, const FxPhrase *pointer, CXType element,
                             FxExtent *extent)
{
    if (element.kind == CXType_Void || pass->function->inexact)
        return false;
    long long size = clang_Type_getSizeOf(element);
    if (size <= 0 || element.kind == CXType_VariableArray || element.kind == CXType_FunctionProto ||
        element.kind == CXType_FunctionNoProto)
        return false;
    long long slack =
        element.kind == CXType_Record || element.kind == CXType_ConstantArray ? size - 1 : 0;
    FxNumber bytes = size_at(pass, pointer);
    if (bytes >= 0) {
        long long count = (long long)((bytes + slack) / size);
        *extent = (FxExtent){count, nullptr, nullptr,
                             fx_pass_format(pass, OBJECT_OF_LENGTH "%lld", count)};
        return true;
    }
    if (!optimiser_may_know(pass, pointer->variable))
        return false;
    const char *left = fx_pass_format(pass, "%s(%s,0)", object_size_builtin(pass->target),
                                      fx_text_spelling(pass->text, pointer->first));
    *extent = (FxExtent){-1, fx_pass_format(pass, "((%s+%lld)/%lld)", left, slack, size),
                         fx_pass_format(pass, "~%s", left), OBJECT_OF_LENGTH FX_OPERAND};
    return true;
}

bool fx_extent_of(FxPass *pass, const FxPhrase *pointer, CXType element, FxExtent *extent)
{
    pointer = fx_phrase_bare(pointer);
    if (pointer->kind == FX_PHRASE_DECAY)
        return extent_of_array(pass, fx_phrase_unwrap(pointer->child), extent);
    if (is_member(pointer))
        return extent_from_counter(pass, pointer, extent);
    return extent_of_object(pass, pointer, element, extent);
}
