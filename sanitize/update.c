/* Checks compound assignment, `++` and `--`.
 *
 *     n += f()     becomes   ({ int r = f(); int l = n; CHECKED v = l + r; n = v; })
 *     a[i++]--     becomes   ({ int *p = &a[i++]; int l = *p; CHECKED v = l - 1; *p = v; l; })
 *     g()->m *= 2  becomes   ({ T *p = g(); int l = p->m; CHECKED v = l * 2; p->m = v; })
 *
 * No address is taken of a variable or of a member, so that registers, bit-fields, packed members
 * and unions work as before. */
#include "sanitize/operation.h"
#include "sanitize/rules.h"

/* How the statements reach the object that is updated. */
typedef struct {
    const char *text;
    const char *opening; /* around the left operand, if that is still to be evaluated */
    const char *closing;
} Place;

/* The type in which the old value takes part in a shift, `++` or `--`. */
static FxInteger promoted(const FxPass *pass, const FxPhrase *target, FxInteger type)
{
    FxInteger integer = {"int", "unsigned int", fx_int_bits(pass->target), true};
    guint bits = target->bit_field ? target->bit_field : type.bits;
    if (type.name[0] == '_' && type.bits > 1 && type.bits < integer.bits)
        return type; /* a _BitInt is never promoted */
    if (bits > integer.bits || (bits == integer.bits && !target->bit_field))
        return type;
    if (bits == integer.bits && !type.is_signed)
        return (FxInteger){integer.unsigned_name, integer.unsigned_name, integer.bits, false};
    return integer;
}

static FxOperation operation_of(const FxPass *pass, const FxPhrase *phrase, FxInteger target_type)
{
    const FxPhrase *right = phrase->child->next;
    FxInteger own = promoted(pass, fx_phrase_unwrap(phrase->child), target_type);
    bool is_shift = phrase->op == FX_OPERATOR_SHIFT_LEFT || phrase->op == FX_OPERATOR_SHIFT_RIGHT;
    FxInteger type = right && !is_shift ? right->integer : own;
    return (FxOperation){phrase->op,
                         phrase->token,
                         type,
                         right ? right->integer : own,
                         fx_interval_convert(phrase->child->range, type),
                         right ? right->range : fx_interval_exactly(1),
                         false};
}

/* Whether the way to an element leads through a union or a packed structure, which a plain pointer
 * to the element would forget. */
static bool needs_loose_pointer(const FxPhrase *element)
{
    long long alignment = clang_Type_getAlignOf(element->type);
    for (const FxPhrase *phrase = element;;) {
        if (phrase->kind == FX_PHRASE_SUBSCRIPT) {
            phrase = fx_phrase_bare(fx_phrase_base(phrase));
        } else if (phrase->kind == FX_PHRASE_DECAY || phrase->kind == FX_PHRASE_DEREFERENCE) {
            phrase = fx_phrase_bare(phrase->child);
        } else if (phrase->kind == FX_PHRASE_DOT || phrase->kind == FX_PHRASE_ARROW) {
            CXCursor field = clang_getCursorReferenced(phrase->node->cursor);
            CXCursor record = clang_getCursorSemanticParent(field);
            if (phrase->type.kind == CXType_Pointer)
                return false;
            if (record.kind == CXCursor_UnionDecl ||
                clang_Type_getAlignOf(clang_getCursorType(record)) < alignment ||
                clang_Cursor_getOffsetOfField(field) % (8 * alignment) != 0)
                return true;
            phrase = fx_phrase_bare(phrase->child);
        } else {
            return false;
        }
    }
}

static bool is_element(const FxPhrase *phrase)
{
    if (phrase->kind != FX_PHRASE_SUBSCRIPT)
        return phrase->kind == FX_PHRASE_DEREFERENCE;
    enum CXTypeKind base = fx_phrase_base(phrase)->type.kind;
    return base != CXType_Vector && base != CXType_ExtVector;
}

/* Splits the left operand into a root and the members that follow it. */
static bool find_place(FxPass *pass, const FxPhrase *target, Place *place)
{
    const FxPhrase *root = fx_phrase_unwrap(target);
    while (root->kind == FX_PHRASE_DOT)
        root = fx_phrase_unwrap(root->child);
    if (root->kind == FX_PHRASE_LEAF) {
        *place = (Place){fx_pass_copy(pass, target), nullptr, nullptr};
        if (place->text)
            fx_pass_remove(pass, target->first, target->last);
        return place->text != nullptr;
    }
    bool is_arrow = root->kind == FX_PHRASE_ARROW;
    if (!is_arrow && !is_element(root) && root->kind != FX_PHRASE_COMPOUND_LITERAL)
        return false;
    const char *prefix = is_arrow ? "" : "&";
    const char *type = fx_pass_type_of(pass, prefix, is_arrow ? root->child : root);
    if (!type)
        return false;

    const char *pointer = fx_pass_new_name(pass);
    place->opening = fx_pass_format(pass, "%s %s=%s(", type, pointer, prefix);
    place->closing = ");";
    if (!is_arrow && pass->has_builtins && needs_loose_pointer(root)) {
        const char *loose = fx_pass_new_name(pass);
        place->closing = fx_pass_format(
            pass, ");typedef __typeof__(*%s) __attribute__((__aligned__(1),__may_alias__)) %s;",
            pointer, loose);
        pointer = fx_pass_format(pass, "(%s*)%s", loose, pointer);
    }
    g_autoptr(GString) members = g_string_new(nullptr);
    for (const FxPhrase *member = fx_phrase_unwrap(target); member != root || is_arrow;
         member = fx_phrase_unwrap(member->child)) {
        g_string_prepend(members, fx_text_spelling(pass->text, member->last));
        g_string_prepend_c(members, '.');
        fx_pass_remove(pass, member->token, member->last);
        if (member == root)
            break;
    }
    place->text = fx_pass_format(pass, "(*%s)%s", pointer, members->str);
    return true;
}

/* The statements from the load of the old value to the value of the whole expression. */
static const char *integer_statements(FxPass *pass, const FxPhrase *phrase,
                                      const FxOperation *operation, const char *place,
                                      const char *right)
{
    const FxPhrase *target = fx_phrase_unwrap(phrase->child);
    bool is_postfix = phrase->token == phrase->last;
    const char *old = place;
    const char *load = "";
    if (is_postfix || !fx_operation_is_call(pass)) {
        old = fx_pass_new_name(pass);
        load = fx_pass_format(pass, "%s %s=%s;", operation->type.name, old, place);
    }
    FxComputation step = fx_operation_compute(pass, operation, old, right);
    const char *store = fx_pass_format(pass, "%s=%s", place, step.value);
    if (is_postfix)
        store = fx_pass_format(pass, "%s;%s", store, old);
    else if (target->bit_field) /* a block's value would not be promoted as a bit-field's is */
        store =
            fx_pass_format(pass, "(%s)(%s)", promoted(pass, target, target->integer).name, store);
    return fx_pass_format(pass, "%s%s%s;", load, step.statements, store);
}

/* For `i *= 1.5`. */
static const char *floating_statements(FxPass *pass, const FxPhrase *phrase, const char *type,
                                       const char *place, const char *right)
{
    const char *result = fx_pass_new_name(pass);
    const char *check =
        fx_floating_check(pass, result, phrase->child->next->type, phrase->integer, phrase->token);
    return fx_pass_format(pass, "%s %s=%s %s %s;%s%s=%s;", type, result, place,
                          fx_operator_spelling(phrase->op), right, check, place, result);
}

/* gcc and clang evaluate the right operand first, and programs such as `stack[top] += pop()` rely
 * on it unawares. The operands cannot trade places in the text, so where it matters, jumps do that.
 */
static void write_update(FxPass *pass, FxPhrase *phrase, Place place, const char *type,
                         const char *right, const char *statements)
{
    FxPhrase *target = phrase->child;
    const char *before = "";
    const char *between = type ? fx_pass_format(pass, "%s %s=", type, right) : " ";
    const char *after = "";
    if (place.opening && type && target->next->has_effects &&
        pass->target->compiler != FX_COMPILER_TCC) {
        before = fx_pass_format(pass, "%s %s;goto %s_r;%s_l:;", type, right, right, right);
        between = fx_pass_format(pass, "goto %s_v;%s_r:%s=", right, right, right);
        after = fx_pass_format(pass, "goto %s_l;%s_v:;", right, right);
    }
    fx_edits_replace(pass->edits, phrase->token, "%s", between);
    fx_pass_wrap(pass, phrase, fx_pass_format(pass, "({%s", before),
                 fx_pass_format(pass, ";%s%s})", after, statements));
    if (place.opening)
        fx_pass_wrap(pass, target, place.opening, place.closing);
}

static void check_floating_update(FxPass *pass, FxPhrase *phrase)
{
    CXType from = phrase->child->next->type;
    Place place;
    /* The stand-ins for gcc's wider types look like long double. */
    if (phrase->integer.bits <= 1 || from.kind > CXType_LongDouble || pass->function->inexact ||
        fx_phrase_unwrap(phrase->child)->bit_field ||
        !fx_pass_wants(pass, FX_CHECK_FLOAT, phrase->token) ||
        !find_place(pass, phrase->child, &place))
        return;
    const char *type = fx_pass_type_name(pass, from);
    const char *right = fx_pass_new_name(pass);
    write_update(pass, phrase, place, type, right,
                 floating_statements(pass, phrase, type, place.text, right));
}

static void check_integer_update(FxPass *pass, FxPhrase *phrase, const FxOperation *operation,
                                 Place place)
{
    const FxPhrase *operand = phrase->child->next;
    const char *right = operand ? fx_pass_atom(pass, operand) : "1";
    const char *type = right ? nullptr : operation->right_type.name;
    if (!right)
        right = fx_pass_new_name(pass);
    else if (operand)
        fx_pass_remove(pass, operand->first, operand->last);
    write_update(pass, phrase, place, type, right,
                 integer_statements(pass, phrase, operation, place.text, right));
}

void fx_check_update(FxPass *pass, FxPhrase *phrase)
{
    const FxPhrase *target = phrase->child;
    FxPhrase *right = target->next;
    bool is_atomic = target->type.kind == CXType_Atomic;
    FxInteger type =
        is_atomic ? fx_integer_of(clang_Type_getValueType(target->type)) : target->integer;
    if (!type.bits)
        return;
    if (right && !right->integer.bits) {
        if (!is_atomic && fx_phrase_is_floating(right))
            check_floating_update(pass, phrase);
        return;
    }
    FxOperation operation = operation_of(pass, phrase, type);
    Place place;
    if (!fx_operation_is_risky(pass, &operation))
        return;
    if (!is_atomic && !phrase->is_odd && find_place(pass, target, &place))
        check_integer_update(pass, phrase, &operation, place);
    else if (right)
        fx_operation_guard(pass, &operation, right);
}
