/* One integer operation: how it can fault, and the statements that do it with checks. */
#include "sanitize/operation.h"

typedef enum {
    RISK_OVERFLOW = 1 << 0,
    RISK_ZERO = 1 << 1,
    RISK_QUOTIENT = 1 << 2, /* INT_MIN / -1 */
    RISK_COUNT = 1 << 3,
    RISK_SIGN_BIT = 1 << 4
} Risk;

static const struct {
    const char *spelling;
    const char *builtin;
} operators[] = {
    [FX_OPERATOR_ADD] = {"+", "add"},
    [FX_OPERATOR_SUBTRACT] = {"-", "sub"},
    [FX_OPERATOR_MULTIPLY] = {"*", "mul"},
    [FX_OPERATOR_DIVIDE] = {"/", nullptr},
    [FX_OPERATOR_REMAINDER] = {"%", nullptr},
    [FX_OPERATOR_SHIFT_LEFT] = {"<<", nullptr},
    [FX_OPERATOR_SHIFT_RIGHT] = {">>", nullptr},
    [FX_OPERATOR_AND] = {"&", nullptr},
    [FX_OPERATOR_OR] = {"|", nullptr},
    [FX_OPERATOR_XOR] = {"^", nullptr},
};

/* An operation that is being written. */
typedef struct {
    FxPass *pass;
    const FxOperation *operation;
    guint risks;
    const char *left;
    const char *right;
    const char *result;
} Step;

const char *fx_operator_spelling(FxOperator op)
{
    return operators[op].spelling;
}

static guint division_risks(const FxOperation *operation)
{
    bool overflows = operation->type.is_signed && fx_interval_has(operation->right, -1) &&
                     operation->left.low <= fx_interval_of_type(operation->type).low;
    return (fx_interval_has(operation->right, 0) ? RISK_ZERO : 0) | (overflows ? RISK_QUOTIENT : 0);
}

/* C89 and -fwrapv both define a left shift by the bits that it moves. */
static guint shift_risks(const FxPass *pass, const FxOperation *operation)
{
    FxInterval count = operation->right;
    FxNumber most = operation->type.bits - 1;
    guint risks = fx_interval_is_within(count, 0, most) ? 0 : RISK_COUNT;
    if (operation->op == FX_OPERATOR_SHIFT_RIGHT || !operation->type.is_signed || pass->wraps ||
        fx_target_number(pass->target, "__STDC_VERSION__") < 199901)
        return risks;
    count = (FxInterval){CLAMP(count.low, 0, most), CLAMP(count.high, 0, most)};
    FxInterval result = fx_interval_apply(operation->op, operation->left, count);
    return result.low >= 0 && fx_interval_fits(result, operation->type) ? risks
                                                                        : risks | RISK_SIGN_BIT;
}

static bool may_overflow(const FxPass *pass, const FxOperation *operation)
{
    return operation->type.is_signed && !pass->wraps &&
           !fx_interval_fits(fx_interval_apply(operation->op, operation->left, operation->right),
                             operation->type);
}

static guint risks_of(const FxPass *pass, const FxOperation *operation)
{
    guint32 token = operation->token;
    switch (operation->op) {
    case FX_OPERATOR_ADD:
    case FX_OPERATOR_SUBTRACT:
    case FX_OPERATOR_MULTIPLY:
        return may_overflow(pass, operation) && fx_pass_wants(pass, FX_CHECK_OVERFLOW, token)
                   ? RISK_OVERFLOW
                   : 0;
    case FX_OPERATOR_DIVIDE:
    case FX_OPERATOR_REMAINDER:
        return fx_pass_wants(pass, FX_CHECK_DIVIDE, token) ? division_risks(operation) : 0;
    case FX_OPERATOR_SHIFT_LEFT:
    case FX_OPERATOR_SHIFT_RIGHT:
        return fx_pass_wants(pass, FX_CHECK_SHIFT, token) ? shift_risks(pass, operation) : 0;
    default:
        return 0;
    }
}

bool fx_operation_is_risky(const FxPass *pass, const FxOperation *operation)
{
    return risks_of(pass, operation) != 0;
}

/* A site whose message is the operation with its values, then `complaint`. */
static FxFaultSite site_of(const Step *step, FxFault fault, const char *complaint)
{
    const FxOperation *operation = step->operation;
    FxOperand left = {step->left, operation->type};
    FxOperand right = {step->right, operation->right_type};
    const char *spelling = fx_operator_spelling(operation->op);
    FxFaultSite site = {fault, operation->token, nullptr, {right}, false};
    const char *shown = "-(" FX_OPERAND ")";
    if (!step->left) {
        shown = fx_pass_format(step->pass, "... %s " FX_OPERAND, spelling);
    } else if (!operation->is_negation) {
        shown = fx_pass_format(step->pass, FX_OPERAND " %s " FX_OPERAND, spelling);
        site.operands[0] = left;
        site.operands[1] = right;
    }
    site.message = fx_pass_format(step->pass, "%s %s", shown, complaint);
    return site;
}

static FxFaultSite overflow_site(const Step *step, FxFault fault)
{
    const char *verb =
        step->operation->op == FX_OPERATOR_REMAINDER ? "overflows" : "does not fit in";
    return site_of(step, fault,
                   fx_pass_format(step->pass, "%s %s", verb, step->operation->type.name));
}

static const char *maximum(const Step *step)
{
    return fx_pass_format(step->pass, "((%s)-1>>1)", step->operation->type.unsigned_name);
}

static const char *minimum(const Step *step)
{
    return fx_pass_format(step->pass, "(-(%s)%s-1)", step->operation->type.name, maximum(step));
}

static const char *plain_assignment(const Step *step)
{
    return fx_pass_format(step->pass, "%s=%s %s %s;", step->result, step->left,
                          fx_operator_spelling(step->operation->op), step->right);
}

static const char *wrapping_assignment(const Step *step)
{
    const char *type = step->operation->type.unsigned_name;
    return fx_pass_format(step->pass, "%s=(%s)%s %s(%s)%s;", step->result, type, step->left,
                          fx_operator_spelling(step->operation->op), type, step->right);
}

/* Tells from the wrapped result whether it overflowed. */
static const char *portable_overflow_test(const Step *step)
{
    const char *l = step->left;
    const char *r = step->right;
    const char *v = step->result;
    if (step->operation->op == FX_OPERATOR_ADD)
        return fx_pass_format(step->pass, "((%s^%s)&(%s^%s))<0", l, v, r, v);
    if (step->operation->op == FX_OPERATOR_SUBTRACT)
        return fx_pass_format(step->pass, "((%s^%s)&(%s^%s))<0", l, r, l, v);
    /* The divisor is a variable, since tcc rejects a division by a constant 0. */
    return fx_pass_format(step->pass, "({%s __fxd=%s;__fxd==-1?%s==%s:__fxd&&%s/__fxd!=%s;})",
                          step->operation->type.name, l, r, minimum(step), v, r);
}

static const char *literal(const Step *step, FxNumber value)
{
    return fx_pass_format(step->pass, "(%s)%" G_GUINT64_FORMAT "ULL", step->operation->type.name,
                          (guint64)value);
}

/* With one operand constant, the test is a comparison of the other with limits. gcc can reason
 * about that, and about the plain operator after it, as it cannot about its overflow built-ins. */
static const char *limit_test(const Step *step)
{
    const FxOperation *operation = step->operation;
    bool is_mirrored = fx_interval_is_exact(operation->left);
    FxInterval constant = is_mirrored ? operation->left : operation->right;
    FxInterval values = is_mirrored ? operation->right : operation->left;
    if (!fx_interval_is_exact(constant) || operation->type.bits > 64)
        return nullptr;
    FxInterval safe = fx_interval_of_safe_operands(operation->op, constant.low, is_mirrored,
                                                   fx_interval_of_type(operation->type));
    const char *value = is_mirrored ? step->right : step->left;
    const char *below = fx_pass_format(step->pass, "%s<%s", value, literal(step, safe.low));
    const char *above = fx_pass_format(step->pass, "%s>%s", value, literal(step, safe.high));
    if (values.low >= safe.low)
        return above;
    return values.high <= safe.high ? below : fx_pass_format(step->pass, "%s||%s", below, above);
}

/* gcc follows each failed limit test through the later ones, which for a run of `x++` takes cubic
 * time. A busy function's test tells it nothing about the operand. */
static const char *constant_test(const Step *step)
{
    FxPass *pass = step->pass;
    const char *limits = limit_test(step);
    if (!limits || !pass->target->optimised || fx_target_number(pass->target, "__GNUC__") < 7 ||
        fx_crowding_take_limit_test(pass->crowding, pass->in_loop))
        return limits;
    return fx_pass_format(pass, "__builtin_%s_overflow_p(%s,%s,(%s)0)",
                          operators[step->operation->op].builtin, step->left, step->right,
                          step->operation->type.name);
}

/* Keeps gcc from knowing the result of a failed operation. It would follow `malloc(n + 1)` on with
 * INT_MIN for the size, and warn of that. */
static const char *hiding(const Step *step)
{
    const FxTarget *target = step->pass->target;
    bool fits_register =
        step->operation->type.bits <= 8 * fx_target_number(target, "__SIZEOF_POINTER__");
    return target->optimised && target->compiler == FX_COMPILER_GCC && fits_register
               ? fx_pass_format(step->pass, "__asm__(\"\":\"+g\"(%s));", step->result)
               : "";
}

static const char *checked_arithmetic(const Step *step)
{
    FxPass *pass = step->pass;
    const FxOperation *operation = step->operation;
    FxFaultSite site = overflow_site(step, FX_FAULT_OVERFLOW);
    const char *limits =
        pass->target->compiler != FX_COMPILER_CLANG ? constant_test(step) : nullptr;
    const char *hides = limits ? hiding(step) : "";
    if (*hides)
        return fx_pass_format(pass, "if(%s){%s;%s%s}else %s", limits, fx_pass_report(pass, site),
                              wrapping_assignment(step), hides, plain_assignment(step));
    if (limits)
        return fx_pass_format(pass, "%s%s", fx_pass_check(pass, limits, site),
                              plain_assignment(step));
    /* Wide products may need a function that only clang's own runtime library has. */
    if (!pass->has_builtins ||
        (operation->op == FX_OPERATOR_MULTIPLY && operation->type.bits > 64 &&
         pass->target->compiler == FX_COMPILER_CLANG))
        return fx_pass_format(pass, "%s%s", wrapping_assignment(step),
                              fx_pass_check(pass, portable_overflow_test(step), site));
    const char *test =
        fx_pass_format(pass, "__builtin_%s_overflow(%s,%s,&%s)", operators[operation->op].builtin,
                       step->left, step->right, step->result);
    return fx_pass_check(pass, test, site);
}

static FxFaultSite zero_site(const Step *step)
{
    return site_of(step, FX_FAULT_ZERO_DIVISOR, "divides by zero");
}

/* The processor would trap, so a program that goes on gets 0, or the wrapped quotient. */
static const char *checked_division(const Step *step)
{
    FxPass *pass = step->pass;
    const char *zero = "";
    const char *quotient = "";
    if (step->risks & RISK_ZERO)
        zero = fx_pass_format(pass, "if(!%s){%s;%s=0;%s}else ", step->right,
                              fx_pass_report(pass, zero_site(step)), step->result, hiding(step));
    if (step->risks & RISK_QUOTIENT)
        quotient = fx_pass_format(
            pass, "if(%s==%s&&%s==-1){%s;%s=%s;%s}else ", step->left, minimum(step), step->right,
            fx_pass_report(pass, overflow_site(step, FX_FAULT_QUOTIENT)), step->result,
            step->operation->op == FX_OPERATOR_DIVIDE ? step->left : "0", hiding(step));
    return fx_pass_format(pass, "%s%s%s", zero, quotient, plain_assignment(step));
}

static const char *count_check(const Step *step)
{
    FxPass *pass = step->pass;
    guint most = step->operation->type.bits - 1;
    FxInteger type = step->operation->right_type;
    const char *test = fx_pass_format(
        pass, "(%s)%s>%u", type.bits < 16 ? "unsigned" : type.unsigned_name, step->right, most);
    const char *complaint = fx_pass_format(pass, "has a count outside 0 to %u", most);
    return fx_pass_check(pass, test, site_of(step, FX_FAULT_SHIFT, complaint));
}

static const char *checked_shift(const Step *step)
{
    FxPass *pass = step->pass;
    const char *count = step->risks & RISK_COUNT ? count_check(step) : "";
    if (!(step->risks & RISK_SIGN_BIT))
        return fx_pass_format(pass, "%s%s", count, plain_assignment(step));
    FxInteger type = step->operation->type;
    const char *test = fx_pass_format(pass, "(%s)%s>%s>>%s", type.unsigned_name, step->left,
                                      maximum(step), step->right);
    const char *complaint =
        fx_pass_format(pass, "shifts into or out of the sign bit of %s", type.name);
    return fx_pass_format(pass, "%s%s%s%s", count, *count ? "else " : "",
                          fx_pass_check(pass, test, site_of(step, FX_FAULT_SHIFT, complaint)),
                          wrapping_assignment(step));
}

/* Statements that declare the result and compute it. */
static const char *checked_statements(const Step *step)
{
    const char *(*write)(const Step *) = checked_shift;
    if (step->risks & RISK_OVERFLOW)
        write = checked_arithmetic;
    else if (step->risks & (RISK_ZERO | RISK_QUOTIENT))
        write = checked_division;
    return fx_pass_format(step->pass, "%s %s;%s", step->operation->type.name, step->result,
                          write(step));
}

static const char *checked_call(const Step *step)
{
    FxPass *pass = step->pass;
    /* Operations share a helper if it knows nothing of their constants. */
    FxOperation general = *step->operation;
    general.left = general.right = fx_interval_of_type(general.type);
    fx_pass_begin_helper(pass);
    const char *body = checked_statements(&(Step){pass, &general, step->risks, "l", "r", "v"});
    return fx_pass_end_helper(
        pass, general.type.name,
        fx_pass_format(pass, "%s l,%s r", general.type.name, general.right_type.name),
        fx_pass_format(pass, "%sreturn v;", body),
        fx_pass_format(pass, "%s,%s", step->left, step->right));
}

bool fx_operation_is_call(const FxPass *pass)
{
    return fx_crowding_wants_call(pass->crowding, pass->in_loop);
}

FxComputation fx_operation_compute(FxPass *pass, const FxOperation *operation, const char *left,
                                   const char *right)
{
    Step step = {pass, operation, risks_of(pass, operation), left, right, nullptr};
    if (!step.risks)
        return (FxComputation){
            "", fx_pass_format(pass, "%s %s %s", left, fx_operator_spelling(operation->op), right)};
    if (fx_operation_is_call(pass))
        return (FxComputation){"", checked_call(&step)};
    fx_crowding_count_inline(pass->crowding, pass->in_loop);
    step.result = fx_pass_new_name(pass);
    return (FxComputation){checked_statements(&step), step.result};
}

void fx_operation_guard(FxPass *pass, const FxOperation *operation, FxPhrase *right)
{
    guint risks = risks_of(pass, operation);
    if (!(risks & (RISK_ZERO | RISK_COUNT)))
        return;
    Step step = {pass, operation, risks, nullptr, fx_guard_value(pass, right), nullptr};
    const char *check =
        risks & RISK_COUNT
            ? count_check(&step)
            : fx_pass_check(pass, fx_pass_format(pass, "!%s", step.right), zero_site(&step));
    fx_guard(pass, right, step.right, check);
}
