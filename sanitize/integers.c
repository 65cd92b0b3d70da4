/* The target's integer types, and ranges of their values. */
#include "sanitize/integers.h"

#include <string.h>

static constexpr int FAR_BITS = 100;
#define FAR ((FxNumber)1 << FAR_BITS)

static const FxInterval anything = {-FAR, FAR};

static const struct {
    const char *name;
    const char *unsigned_name;
    bool is_signed;
} builtin_types[] = {
    [CXType_Bool] = {"_Bool", "_Bool", false},
    [CXType_Char_U] = {"char", "unsigned char", false},
    [CXType_Char_S] = {"char", "unsigned char", true},
    [CXType_UChar] = {"unsigned char", "unsigned char", false},
    [CXType_SChar] = {"signed char", "unsigned char", true},
    [CXType_UShort] = {"unsigned short", "unsigned short", false},
    [CXType_Short] = {"short", "unsigned short", true},
    [CXType_UInt] = {"unsigned int", "unsigned int", false},
    [CXType_Int] = {"int", "unsigned int", true},
    [CXType_ULong] = {"unsigned long", "unsigned long", false},
    [CXType_Long] = {"long", "unsigned long", true},
    [CXType_ULongLong] = {"unsigned long long", "unsigned long long", false},
    [CXType_LongLong] = {"long long", "unsigned long long", true},
    [CXType_UInt128] = {"unsigned __int128", "unsigned __int128", false},
    [CXType_Int128] = {"__int128", "unsigned __int128", true},
};

/* libclang has no kind for _BitInt(N), so only its spelling tells. */
static FxInteger bit_precise_integer(CXType type)
{
    static const char sign[] = "unsigned ";
    static const char keyword[] = "_BitInt(";
    FxInteger integer = {};
    CXString spelling = clang_getTypeSpelling(clang_getUnqualifiedType(type));
    const char *name = clang_getCString(spelling);
    bool is_signed = !g_str_has_prefix(name, sign);
    const char *rest = is_signed ? name : name + strlen(sign);
    if (g_str_has_prefix(rest, keyword)) {
        g_autofree char *unsigned_name = g_strconcat(sign, rest, nullptr);
        integer =
            (FxInteger){g_intern_string(name), g_intern_string(unsigned_name),
                        (guint)g_ascii_strtoull(rest + strlen(keyword), nullptr, 10), is_signed};
    }
    clang_disposeString(spelling);
    return integer;
}

FxInteger fx_integer_of(CXType type)
{
    type = clang_getCanonicalType(type);
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    if (type.kind == CXType_Unexposed)
        return bit_precise_integer(type);
    if (type.kind >= G_N_ELEMENTS(builtin_types) || !builtin_types[type.kind].name)
        return (FxInteger){};
    guint bits = type.kind == CXType_Bool ? 1 : 8 * (guint)clang_Type_getSizeOf(type);
    return (FxInteger){builtin_types[type.kind].name, builtin_types[type.kind].unsigned_name, bits,
                       builtin_types[type.kind].is_signed};
}

FxInterval fx_interval_exactly(FxNumber value)
{
    return (FxInterval){value, value};
}

FxInterval fx_interval_of_bits(guint bits, bool is_signed)
{
    if (bits == 0 || bits > FAR_BITS)
        return (FxInterval){is_signed || bits == 0 ? -FAR : 0, FAR};
    FxNumber count = (FxNumber)1 << bits;
    return is_signed ? (FxInterval){-count / 2, count / 2 - 1} : (FxInterval){0, count - 1};
}

FxInterval fx_interval_of_type(FxInteger type)
{
    return fx_interval_of_bits(type.bits, type.is_signed);
}

FxInterval fx_interval_union(FxInterval a, FxInterval b)
{
    return (FxInterval){MIN(a.low, b.low), MAX(a.high, b.high)};
}

static bool is_far(FxInterval range)
{
    return range.low <= -FAR || range.high >= FAR;
}

bool fx_interval_is_exact(FxInterval range)
{
    return range.low == range.high && !is_far(range);
}

bool fx_interval_has(FxInterval range, FxNumber value)
{
    return range.low <= value && value <= range.high;
}

bool fx_interval_is_within(FxInterval range, FxNumber low, FxNumber high)
{
    return low <= range.low && range.high <= high;
}

bool fx_interval_fits(FxInterval range, FxInteger type)
{
    FxInterval limits = fx_interval_of_type(type);
    return !is_far(range) && fx_interval_is_within(range, limits.low, limits.high);
}

FxInterval fx_interval_convert(FxInterval range, FxInteger type)
{
    FxInterval limits = fx_interval_of_type(type);
    if (fx_interval_fits(range, type))
        return range;
    if (!fx_interval_is_exact(range) || is_far(limits) || type.bits == 1)
        return limits;
    return fx_interval_exactly(((range.low - limits.low) & (limits.high - limits.low)) +
                               limits.low);
}

static FxNumber product(FxNumber a, FxNumber b)
{
    FxNumber result;
    if (__builtin_mul_overflow(a, b, &result))
        return (a < 0) == (b < 0) ? FAR : -FAR;
    return CLAMP(result, -FAR, FAR);
}

static FxNumber quotient(FxNumber a, FxNumber b)
{
    return a / b;
}

static FxNumber shifted_left(FxNumber a, FxNumber count)
{
    return product(a, (FxNumber)1 << MIN(count, FAR_BITS));
}

static FxNumber shifted_right(FxNumber a, FxNumber count)
{
    return a >> MIN(count, FAR_BITS);
}

/* For a function that is monotonic in each argument. */
static FxInterval corners(FxNumber (*function)(FxNumber, FxNumber), FxInterval a, FxInterval b)
{
    FxInterval range = fx_interval_exactly(function(a.low, b.low));
    range = fx_interval_union(range, fx_interval_exactly(function(a.low, b.high)));
    range = fx_interval_union(range, fx_interval_exactly(function(a.high, b.low)));
    return fx_interval_union(range, fx_interval_exactly(function(a.high, b.high)));
}

static FxNumber magnitude(FxInterval range)
{
    return MAX(-range.low, range.high);
}

/* A division by zero that is told to go on gives 0. */
static FxInterval divide(FxInterval a, FxInterval b)
{
    if (!fx_interval_has(b, 0))
        return corners(quotient, a, b);
    if (b.low == 0)
        return fx_interval_union(a, fx_interval_exactly(0));
    return (FxInterval){-magnitude(a), magnitude(a)};
}

static FxInterval divide_remainder(FxInterval a, FxInterval b)
{
    if (fx_interval_is_exact(a) && fx_interval_is_exact(b) && b.low != 0)
        return fx_interval_exactly(a.low % b.low);
    FxNumber most = MAX(magnitude(b) - 1, 0);
    return (FxInterval){CLAMP(a.low, -most, 0), CLAMP(a.high, 0, most)};
}

static FxInterval combine_bits(FxOperator op, FxInterval a, FxInterval b)
{
    if (fx_interval_is_exact(a) && fx_interval_is_exact(b)) {
        FxNumber both = a.low & b.low;
        FxNumber either = a.low | b.low;
        return fx_interval_exactly(op == FX_OPERATOR_AND  ? both
                                   : op == FX_OPERATOR_OR ? either
                                                          : either & ~both);
    }
    FxInterval hull = fx_interval_union(a, b);
    FxNumber power = 1;
    while (power <= hull.high || -power > hull.low)
        power *= 2;
    return (FxInterval){hull.low < 0 ? -power : 0, power - 1};
}

FxInterval fx_interval_apply(FxOperator op, FxInterval a, FxInterval b)
{
    if (op >= FX_OPERATOR_LESS)
        return (FxInterval){0, 1};
    bool exact = fx_interval_is_exact(a) && fx_interval_is_exact(b);
    if (op == FX_OPERATOR_AND && !exact && (a.low >= 0 || b.low >= 0))
        return (FxInterval){0, MIN(a.low >= 0 ? a.high : FAR, b.low >= 0 ? b.high : FAR)};
    if (is_far(a) || is_far(b))
        return anything;
    switch (op) {
    case FX_OPERATOR_ADD:
        return (FxInterval){a.low + b.low, a.high + b.high};
    case FX_OPERATOR_SUBTRACT:
        return (FxInterval){a.low - b.high, a.high - b.low};
    case FX_OPERATOR_MULTIPLY:
        return corners(product, a, b);
    case FX_OPERATOR_DIVIDE:
        return divide(a, b);
    case FX_OPERATOR_REMAINDER:
        return divide_remainder(a, b);
    case FX_OPERATOR_SHIFT_LEFT:
        return corners(shifted_left, a, b);
    case FX_OPERATOR_SHIFT_RIGHT:
        return corners(shifted_right, a, b);
    default:
        return combine_bits(op, a, b);
    }
}

FxInterval fx_interval_of_safe_operands(FxOperator op, FxNumber constant, bool is_mirrored,
                                        FxInterval limits)
{
    FxInterval exact = fx_interval_exactly(constant);
    if (op == FX_OPERATOR_MULTIPLY)
        return corners(quotient, limits, exact);
    if (op == FX_OPERATOR_ADD)
        return fx_interval_apply(FX_OPERATOR_SUBTRACT, limits, exact);
    return is_mirrored ? fx_interval_apply(FX_OPERATOR_SUBTRACT, exact, limits)
                       : fx_interval_apply(FX_OPERATOR_ADD, limits, exact);
}
