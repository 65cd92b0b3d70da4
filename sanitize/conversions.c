/* Checks conversions from floating types to integers, and warns of implicit narrowing.
 *
 *     (int)f()   becomes   (int)({ double t = f(); if (!(t is within int)) FAIL; t; }) */
#include <float.h>

#include "sanitize/rules.h"
#include "sanitize/values.h"

/* A power of two as a constant that is exact in every floating type that can hold it. */
static const char *power_of_two(FxPass *pass, guint exponent, CXType type)
{
    double power = 1;
    for (guint i = 0; i < exponent; i++)
        power *= 2;
    /* A float constant spares small processors the arithmetic of doubles. */
    return fx_pass_format(pass, "%.0f.%s", power,
                          type.kind == CXType_Float && exponent < FLT_MAX_EXP ? "f" : "");
}

/* The fraction is dropped, so all above the minimum less one is valid. Where that difference rounds
 * to the minimum, the first comparison lets the minimum itself through. */
const char *fx_floating_check(FxPass *pass, const char *value, CXType from, FxInteger type,
                              guint32 token)
{
    const char *limit = power_of_two(pass, MIN(type.bits - (guint)type.is_signed, 1023), from);
    const char *lower = fx_pass_format(pass, "%s>-1", value);
    if (type.is_signed && type.bits <= (from.kind == CXType_Double ? DBL_MANT_DIG : FLT_MANT_DIG))
        lower = fx_pass_format(pass, "%s>-%s-1", value, limit);
    else if (type.is_signed)
        lower = fx_pass_format(pass, "(%s>=-%s||%s+%s>-1)", value, limit, value, limit);
    FxFaultSite site = {FX_FAULT_FLOAT,
                        token,
                        fx_pass_format(pass, FX_OPERAND " does not fit in %s", type.name),
                        {{.text = value}},
                        false};
    return fx_pass_check(pass, fx_pass_format(pass, "!(%s&&%s<%s)", lower, value, limit), site);
}

void fx_check_floating_conversion(FxPass *pass, FxPhrase *phrase)
{
    FxPhrase *operand = phrase->child;
    /* gcc's decimal types, which show as stand-ins, do not mix with binary constants. */
    if (phrase->integer.bits <= 1 || !fx_phrase_is_floating(operand) ||
        fx_interval_is_exact(phrase->range) || pass->function->inexact ||
        !fx_pass_wants(pass, FX_CHECK_FLOAT, phrase->first))
        return;
    const char *value = fx_guard_value(pass, operand);
    fx_guard(pass, operand, value,
             fx_floating_check(pass, value, operand->type, phrase->integer, phrase->first));
}

/* A constant such as 0xFF or -1 is taken to be meant as a pattern of bits. */
static bool integer_may_not_fit(const FxPhrase *value, FxInteger to)
{
    FxInterval range = value->range;
    if (value->integer.bits <= to.bits || fx_interval_fits(range, to))
        return false;
    /* Nothing is lost if all that was promoted came from a type as narrow. */
    FxInterval other = fx_interval_of_bits(to.bits, !to.is_signed);
    bool is_pattern = value->is_constant || fx_phrase_bare(value)->kind == FX_PHRASE_CONDITIONAL;
    return !(is_pattern && fx_interval_is_within(range, other.low, other.high));
}

static bool may_narrow(const FxPhrase *value, const FxPhrase *target)
{
    double constant = 0;
    if (value->integer.bits)
        return target->integer.bits > 1 && integer_may_not_fit(value, target->integer);
    if (!fx_phrase_is_floating(value))
        return false;
    if (target->integer.bits > 1)
        return !fx_values_floating_constant(value, &constant) ||
               !fx_values_floating_fits(constant, target->integer) ||
               (double)(FxNumber)constant != constant;
    return fx_phrase_is_floating(target) &&
           clang_Type_getSizeOf(target->type) < clang_Type_getSizeOf(value->type) &&
           !(fx_values_floating_constant(value, &constant) &&
             (target->type.kind != CXType_Float || ABS(constant) <= FLT_MAX));
}

/* The arms that _Generic and __builtin_choose_expr pass over are often meant for other types. */
static bool is_in_selection(const FxPass *pass, const FxPhrase *phrase)
{
    for (; phrase->kind != FX_PHRASE_BLOCK; phrase = phrase->parent)
        if (phrase->node->cursor.kind == CXCursor_GenericSelectionExpr ||
            (phrase->kind == FX_PHRASE_OTHER &&
             g_str_equal(fx_text_spelling(pass->text, phrase->first), "__builtin_choose_expr")))
            return true;
    return false;
}

/* Of `c += x`, only `x` is asked to fit: no cast could silence a warning about the sum. */
static const FxPhrase *narrowed_value(const FxPhrase *phrase)
{
    if (phrase->kind == FX_PHRASE_CONVERSION)
        return phrase->child;
    const FxPhrase *right = phrase->child->next;
    bool may_grow = phrase->op <= FX_OPERATOR_MULTIPLY || phrase->op == FX_OPERATOR_OR ||
                    phrase->op == FX_OPERATOR_XOR || (right && !right->integer.bits);
    if (!right || !may_grow)
        return nullptr;
    return right->kind == FX_PHRASE_CONVERSION ? right->child : right;
}

void fx_warn_of_narrowing(FxPass *pass, FxPhrase *phrase)
{
    const FxPhrase *value = narrowed_value(phrase);
    if (!value || pass->is_quiet || !may_narrow(value, phrase) ||
        !fx_pass_wants(pass, FX_CHECK_NARROWING, value->first) || is_in_selection(pass, phrase))
        return;
    fx_pass_warn(pass, value->first,
                 fx_pass_format(pass,
                                "implicit narrowing from '%s' to '%s' may change the value [%s]",
                                fx_pass_type_name(pass, clang_getUnqualifiedType(value->type)),
                                fx_pass_type_name(pass, clang_getUnqualifiedType(phrase->type)),
                                fx_check_name(FX_CHECK_NARROWING)));
}
