/* Checks indexes, and the lengths of variable-length arrays.
 *
 *     a[f()]   becomes   a[({ int i = f(); if ((unsigned long long)i >= 3) FAIL; i; })]
 *
 * The subscript itself stays, so it is still an lvalue of the same type. `*(a + i)` and
 * `(a + i)->m` are subscripts too. */
#include "sanitize/extents.h"
#include "sanitize/rules.h"

static const FxInteger count_type = {"unsigned long long", "unsigned long long", 64, false};

/* Whether only an element's address is used, which may be one past the end. A row that decays to a
 * pointer is such an address, unless an element of it is wanted. */
static bool is_only_addressed(const FxPhrase *phrase)
{
    if (phrase->kind == FX_PHRASE_ARROW)
        return false;
    const FxPhrase *user = fx_phrase_user(phrase);
    if (user->kind != FX_PHRASE_DECAY)
        return user->kind == FX_PHRASE_ADDRESS;
    user = fx_phrase_user(user);
    return user->kind != FX_PHRASE_SUBSCRIPT && user->kind != FX_PHRASE_DEREFERENCE &&
           user->kind != FX_PHRASE_ARROW;
}

static const char *count_of(FxPass *pass, const FxExtent *extent)
{
    return extent->fixed >= 0 ? fx_pass_format(pass, "%lluULL", (unsigned long long)extent->fixed)
                              : extent->count;
}

static const char *range_test(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                              FxOperand index)
{
    const char *test = fx_pass_format(
        pass, "(%s)%s%s%s", index.type.bits > 64 ? index.type.unsigned_name : count_type.name,
        index.text, is_only_addressed(phrase) ? ">" : ">=", count_of(pass, extent));
    return extent->known ? fx_pass_format(pass, "%s&&%s>=0&&%s", extent->known, index.text, test)
                         : test;
}

static FxFaultSite range_site(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                              FxOperand index)
{
    return (FxFaultSite){
        .fault = FX_FAULT_RANGE,
        .token = phrase->first,
        .message = fx_pass_format(pass, "index " FX_OPERAND " is outside %s", extent->description),
        .operands = {index,
                     extent->fixed < 0 ? (FxOperand){extent->count, count_type} : (FxOperand){}}};
}

static const char *range_check(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                               FxOperand index)
{
    return fx_pass_check(pass, range_test(pass, phrase, extent, index),
                         range_site(pass, phrase, extent, index));
}

static bool is_surely_inside(const FxPhrase *phrase, const FxExtent *extent, FxInterval index)
{
    if (extent->fixed >= 0)
        return fx_interval_is_within(index, 0, extent->fixed - !is_only_addressed(phrase));
    return extent->known && index.high < is_only_addressed(phrase);
}

static CXType element_type(const FxPhrase *phrase)
{
    return phrase->kind == FX_PHRASE_ARROW ? clang_getPointeeType(phrase->child->type)
                                           : phrase->type;
}

/* gcc would follow the path on which a bad index is used anyway, and warn of it with -Wall, which
 * costs fxcc a second compile. So on that path the index is what the report returns. */
static void guard_opaquely(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                           FxPhrase *index)
{
    FxOperand value = {fx_pass_new_name(pass), index->integer};
    FxFaultSite site = range_site(pass, phrase, extent, value);
    site.is_index = true;
    fx_pass_wrap(pass, index, fx_pass_format(pass, "({%s %s=(", value.type.name, value.text),
                 fx_pass_format(pass, ");%s?%s:%s;})", range_test(pass, phrase, extent, value),
                                fx_pass_report(pass, site), value.text));
}

static void guard_by_call(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                          FxPhrase *index)
{
    const char *type = index->integer.name;
    const char *value = fx_pass_new_name(pass);
    FxOperand parameter = {"i", index->integer};
    fx_pass_begin_helper(pass);
    const char *check = fx_pass_check(
        pass, range_test(pass, phrase, &(FxExtent){.fixed = -1, .count = "n"}, parameter),
        range_site(pass, phrase, extent, parameter));
    const char *call =
        fx_pass_end_helper(pass, type, fx_pass_format(pass, "%s i,%s n", type, count_type.name),
                           fx_pass_format(pass, "%sreturn i;", check),
                           fx_pass_format(pass, "%s,%s", value, count_of(pass, extent)));
    fx_pass_wrap(pass, index, fx_pass_format(pass, "({%s %s=(", type, value),
                 fx_pass_format(pass, ");%s;})", call));
}

static void check_index(FxPass *pass, const FxPhrase *phrase, const FxPhrase *sum)
{
    FxPhrase *index = fx_phrase_offset(sum);
    const FxPhrase *pointer = fx_phrase_bare(fx_phrase_base(sum));
    FxExtent extent;
    if (!index->integer.bits || !fx_extent_of(pass, pointer, element_type(phrase), &extent) ||
        is_surely_inside(phrase, &extent, index->range))
        return;
    if (extent.fixed >= 0) {
        if (fx_crowding_wants_call(pass->crowding, pass->in_loop)) {
            guard_by_call(pass, phrase, &extent, index);
            return;
        }
        fx_crowding_count_inline(pass->crowding, pass->in_loop);
    }
    if (pass->target->compiler == FX_COMPILER_GCC && pass->target->optimised && extent.fixed >= 0 &&
        !index->is_constant && index->integer.bits <= 64) {
        guard_opaquely(pass, phrase, &extent, index);
        return;
    }
    const char *value = fx_guard_value(pass, index);
    fx_guard(pass, index, value,
             range_check(pass, phrase, &extent, (FxOperand){value, index->integer}));
}

/* `*p` is `p[0]`. */
static void check_first_element(FxPass *pass, const FxPhrase *phrase)
{
    FxExtent extent;
    if (!fx_pass_atom(pass, phrase->child) ||
        !fx_extent_of(pass, phrase->child, phrase->type, &extent) ||
        is_surely_inside(phrase, &extent, fx_interval_exactly(0)))
        return;
    fx_guard(pass, phrase->child, nullptr,
             range_check(pass, phrase, &extent, (FxOperand){"0", count_type}));
}

void fx_check_bounds(FxPass *pass, FxPhrase *phrase)
{
    if (!fx_pass_wants(pass, FX_CHECK_RANGE, phrase->first))
        return;
    const FxPhrase *sum =
        phrase->kind == FX_PHRASE_SUBSCRIPT ? phrase : fx_phrase_unwrap(phrase->child);
    if (sum == phrase || (sum->kind == FX_PHRASE_BINARY && sum->op == FX_OPERATOR_ADD))
        check_index(pass, phrase, sum);
    else if (phrase->kind == FX_PHRASE_DEREFERENCE)
        check_first_element(pass, phrase);
}

void fx_check_length(FxPass *pass, FxPhrase *phrase)
{
    FxPhrase *length = phrase->child;
    if (!length->integer.bits || length->range.low > 0 ||
        !fx_pass_wants(pass, FX_CHECK_VLA, phrase->first))
        return;
    const char *value = fx_guard_value(pass, length);
    FxFaultSite site = {FX_FAULT_LENGTH,
                        phrase->first,
                        "array length " FX_OPERAND " is not positive",
                        {{value, length->integer}},
                        false};
    fx_guard(pass, length, value, fx_pass_check(pass, fx_pass_format(pass, "%s<=0", value), site));
}
