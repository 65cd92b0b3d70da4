/* The target's integer types, and ranges of their values. */
#pragma once

#include <clang-c/Index.h>
#include <glib.h>

typedef enum {
    FX_OPERATOR_NONE,
    FX_OPERATOR_ADD,
    FX_OPERATOR_SUBTRACT,
    FX_OPERATOR_MULTIPLY,
    FX_OPERATOR_DIVIDE,
    FX_OPERATOR_REMAINDER,
    FX_OPERATOR_SHIFT_LEFT,
    FX_OPERATOR_SHIFT_RIGHT,
    FX_OPERATOR_AND,
    FX_OPERATOR_OR,
    FX_OPERATOR_XOR,
    FX_OPERATOR_LESS,
    FX_OPERATOR_LESS_OR_EQUAL,
    FX_OPERATOR_GREATER,
    FX_OPERATOR_GREATER_OR_EQUAL,
    FX_OPERATOR_EQUAL,
    FX_OPERATOR_UNEQUAL
} FxOperator;

/* Both names are valid in the user's compiler, and last as long as the process. */
typedef struct {
    const char *name;
    const char *unsigned_name;
    guint bits; /* 0 if the type is no integer */
    bool is_signed;
} FxInteger;

/* An enumeration gives its underlying type. */
FxInteger fx_integer_of(CXType type);

/* Aligned like a pointer, so that it may live in an arena. */
__extension__ typedef __int128 FxNumber __attribute__((aligned(sizeof(void *))));

/* Both ends are included. Ends beyond 100 bits stand for "any distance". */
typedef struct {
    FxNumber low;
    FxNumber high;
} FxInterval;

FxInterval fx_interval_exactly(FxNumber value);
FxInterval fx_interval_of_bits(guint bits, bool is_signed);
FxInterval fx_interval_of_type(FxInteger type);
FxInterval fx_interval_union(FxInterval a, FxInterval b);

bool fx_interval_is_exact(FxInterval range);
bool fx_interval_has(FxInterval range, FxNumber value);
bool fx_interval_is_within(FxInterval range, FxNumber low, FxNumber high);
bool fx_interval_fits(FxInterval range, FxInteger type);

/* The values after a conversion to `type`. */
FxInterval fx_interval_convert(FxInterval range, FxInteger type);

/* The results of an operator on integers without limits. Shift counts must not be negative. */
FxInterval fx_interval_apply(FxOperator op, FxInterval a, FxInterval b);

/* The values of x for which `x op constant`, or `constant op x` if `is_mirrored`, lies within
 * `limits`, which hold 0. The operator is + - or *, and a factor is not 0. */
FxInterval fx_interval_of_safe_operands(FxOperator op, FxNumber constant, bool is_mirrored,
                                        FxInterval limits);
