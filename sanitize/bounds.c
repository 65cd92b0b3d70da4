/* Checks indexes, and the lengths of variable-length arrays.
 *
 *     a[f()]   becomes   a[({ int i = f(); if ((unsigned long long)i >= 3) FAIL; i; })]
 *
 * The subscript itself stays, so it is still an lvalue of the same type. `*(a + i)` and
 * `(a + i)->m` are subscripts too. */
#include "sanitize/extents.h"
#include "sanitize/rules.h"

static const FxInteger count_type = {"unsigned long long", "unsigned long long", 64, FALSE};

/* Whether only an element's address is used, which may be one past the end. A row that decays to a
 * pointer is such an address, unless an element of it is wanted. */
static gboolean is_only_addressed(const FxPhrase *phrase)
{
    if (phrase->kind == FX_PHRASE_ARROW)
        return FALSE;
    const FxPhrase *user = fx_phrase_user(phrase);
    if (user->kind != FX_PHRASE_DECAY)
        return user->kind == FX_PHRASE_ADDRESS;
    user = fx_phrase_user(user);
    return user->kind != FX_PHRASE_SUBSCRIPT && user->kind != FX_PHRASE_DEREFERENCE &&
           user->kind != FX_PHRASE_ARROW;
}

/* `sequel` is what to do after the report, if the program goes on. */
static const char *range_check(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                               FxOperand index, const char *sequel)
{
    gboolean is_fixed = extent->fixed >= 0;
    const char *count = is_fixed
                            ? fx_pass_format(pass, "%lluULL", (unsigned long long)extent->fixed)
                            : extent->count;
    const char *test = fx_pass_format(
        pass, "(%s)%s%s%s", index.type.bits > 64 ? index.type.unsigned_name : count_type.name,
        index.text, is_only_addressed(phrase) ? ">" : ">=", count);
    if (extent->known)
        test = fx_pass_format(pass, "%s&&%s>=0&&%s", extent->known, index.text, test);
    FxFaultSite site = {
        FX_FAULT_RANGE,
        phrase->first,
        fx_pass_format(pass, "index " FX_OPERAND " is outside %s", extent->description),
        {index}};
    if (!is_fixed)
        site.operands[1] = (FxOperand){count, count_type};
    return fx_pass_format(pass, "if(%s){%s;%s}", test, fx_pass_report(pass, site), sequel);
}

static gboolean is_surely_inside(const FxPhrase *phrase, const FxExtent *extent, FxInterval index)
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
 * costs fxcc a second compile. So on that path, it is told nothing about the index. */
static void guard_opaquely(FxPass *pass, const FxPhrase *phrase, const FxExtent *extent,
                           FxPhrase *index)
{
    const char *value = fx_pass_new_name(pass);
    const char *offset = fx_pass_new_name(pass);
    const char *check = range_check(pass, phrase, extent, (FxOperand){value, index->integer},
                                    fx_pass_format(pass, "__asm__(\"\":\"+r\"(%s));", offset));
    fx_pass_wrap(
        pass, index, fx_pass_format(pass, "({%s %s=(", index->integer.name, value),
        fx_pass_format(pass, ");__typeof__(sizeof 0) %s=%s;%s%s;})", offset, value, check, offset));
}

static void check_index(FxPass *pass, const FxPhrase *phrase, const FxPhrase *sum)
{
    FxPhrase *index = fx_phrase_offset(sum);
    const FxPhrase *pointer = fx_phrase_bare(fx_phrase_base(sum));
    FxExtent extent;
    if (!index->integer.bits || !fx_extent_of(pass, pointer, element_type(phrase), &extent) ||
        is_surely_inside(phrase, &extent, index->range))
        return;
    if (pass->target->compiler == FX_COMPILER_GCC && pass->target->optimised && extent.fixed >= 0 &&
        !index->is_constant) {
        guard_opaquely(pass, phrase, &extent, index);
        return;
    }
    const char *value = fx_guard_value(pass, index);
    fx_guard(pass, index, value,
             range_check(pass, phrase, &extent, (FxOperand){value, index->integer}, ""));
}

/* `*p` is `p[0]`. */
static void check_first_element(FxPass *pass, const FxPhrase *phrase)
{
    FxExtent extent;
    if (!fx_pass_atom(pass, phrase->child) ||
        !fx_extent_of(pass, phrase->child, phrase->type, &extent) ||
        is_surely_inside(phrase, &extent, fx_interval_exactly(0)))
        return;
    fx_guard(pass, phrase->child, NULL,
             range_check(pass, phrase, &extent, (FxOperand){"0", count_type}, ""));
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
                        {{value, length->integer}}};
    fx_guard(pass, length, value, fx_pass_check(pass, fx_pass_format(pass, "%s<=0", value), site));
}
