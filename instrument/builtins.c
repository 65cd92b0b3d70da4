/* What is known about the functions of the compiler and the C library. */
#include "instrument/builtins.h"

#include <string.h>

#define BUILTIN_PREFIX "__builtin_"

/* Copies and comparisons of a constant size up to this become a few moves. */
static constexpr int LARGEST_INLINE_COPY = 64;

/* Words between spaces. In `stems`, a word also stands for every name that begins with it. */
static const struct {
    FxCallKind kind;
    const char *names;
    const char *stems;
} known[] = {
    {FX_CALL_PASSES_ON, " expect expect_with_probability ", ""},
    {FX_CALL_UNEVALUATED, " constant_p object_size dynamic_object_size classify_type assume ", ""},
    {FX_CALL_RETURNS,
     " abs labs llabs fabs fabsf fabsl floor floorf ceil ceilf trunc truncf round roundf rint sqrt "
     "sqrtf pow powf exp expf log logf log2 log10 sin sinf cos cosf tan atan atan2 fmod fmin fmax "
     "fminf fmaxf copysign ldexp isnan isinf isinf_sign isfinite isnormal signbit fpclassify inf "
     "inff unreachable prefetch assume_aligned va_start c23_va_start va_end va_copy "
     "__errno_location "
     "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc ",
     "__builtin_clz __builtin_ctz __builtin_popcount __builtin_parity __builtin_ffs "
     "__builtin_bswap __builtin_rotate __builtin_huge_val __builtin_nan __bswap_"},
    {FX_CALL_MAY_FAULT, " add_overflow sub_overflow mul_overflow alloca ",
     "__builtin_ia32_ __builtin_neon_ _mm_ _mm256_ _mm512_ __atomic_ __c11_atomic_ __sync_"},
};

static const char copies[] = " memcpy memmove memset memcmp ";

FxNode *fx_builtins_callee(const FxNode *call)
{
    FxNode *callee = call->child ? fx_node_bare(call->child) : nullptr;
    return callee && callee->cursor.kind == CXCursor_DeclRefExpr &&
                   clang_getCursorReferenced(callee->cursor).kind == CXCursor_FunctionDecl
               ? callee
               : nullptr;
}

static bool has_stem(const char *stems, const char *name)
{
    for (gsize length; (length = strcspn(stems, " ")); stems += length + (stems[length] == ' '))
        if (strncmp(name, stems, length) == 0)
            return true;
    return false;
}

static bool has_small_size(const FxNode *call)
{
    const FxNode *size = call->child;
    while (size->next)
        size = size->next;
    gint64 bytes = 0;
    return fx_node_is_constant(size, &bytes) && bytes >= 0 && bytes <= LARGEST_INLINE_COPY;
}

FxCallKind fx_builtins_classify(const FxSyntax *syntax, const FxNode *call)
{
    const FxNode *callee = fx_builtins_callee(call);
    if (!callee)
        return FX_CALL_MAY_STOP;
    const char *name = fx_text_spelling(syntax->text, callee->first);
    bool is_builtin = g_str_has_prefix(name, BUILTIN_PREFIX);
    /* A program may have a `round` or a `log` of its own. */
    guint32 declared = fx_syntax_token_at(
        syntax, clang_getCursorLocation(clang_getCursorReferenced(callee->cursor)));
    if (!g_str_has_prefix(name, "__") && !fx_text_source(syntax->text, declared)->system)
        return FX_CALL_MAY_STOP;
    g_autofree char *word =
        g_strconcat(" ", name + (is_builtin ? strlen(BUILTIN_PREFIX) : 0), " ", nullptr);
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++)
        if (strstr(known[i].names, word) || has_stem(known[i].stems, name))
            return known[i].kind;
    return strstr(copies, word) && has_small_size(call) ? FX_CALL_MAY_FAULT : FX_CALL_MAY_STOP;
}

bool fx_builtins_never_returns(const FxNode *call)
{
    const FxNode *callee = fx_builtins_callee(call);
    if (!callee || !fx_node_is_void(call))
        return false;
    CXString type = clang_getTypeSpelling(clang_getCursorType(callee->cursor));
    bool never = strstr(clang_getCString(type), "noreturn") != nullptr;
    clang_disposeString(type);
    return never;
}
