/* What an OpenMP or OpenACC pragma asks of the statement that follows it. */
#include "instrument/openmp.h"

#include <string.h>

/* The first row with a word in the pragma's name holds, as in `parallel for simd`. */
static const struct {
    const char *word;
    FxOpenmpKind kind;
} constructs[] = {
    {"atomic", FX_OPENMP_ATOMIC}, {"dispatch", FX_OPENMP_ATOMIC},    {"declare", FX_OPENMP_NONE},
    {"cancel", FX_OPENMP_NONE},   {"cancellation", FX_OPENMP_NONE},  {"barrier", FX_OPENMP_NONE},
    {"flush", FX_OPENMP_NONE},    {"taskwait", FX_OPENMP_NONE},      {"taskyield", FX_OPENMP_NONE},
    {"update", FX_OPENMP_NONE},   {"enter", FX_OPENMP_NONE},         {"exit", FX_OPENMP_NONE},
    {"depend", FX_OPENMP_NONE},   {"threadprivate", FX_OPENMP_NONE}, {"wait", FX_OPENMP_NONE},
    {"for", FX_OPENMP_LOOP},      {"simd", FX_OPENMP_LOOP},          {"loop", FX_OPENMP_LOOP},
    {"taskloop", FX_OPENMP_LOOP}, {"distribute", FX_OPENMP_LOOP},    {"unroll", FX_OPENMP_LOOP},
    {"tile", FX_OPENMP_LOOP},     {"sections", FX_OPENMP_SECTIONS},
};

/* Clauses whose operand is the number of loops that the construct takes. */
static const char *const depth_clauses[] = {"collapse", "ordered"};

static guint32 loop_depth(const char *pragma)
{
    guint32 depth = 1;
    for (gsize i = 0; i < G_N_ELEMENTS(depth_clauses); i++) {
        const char *clause = strstr(pragma, depth_clauses[i]);
        if (!clause)
            continue;
        const char *operand = clause + strlen(depth_clauses[i]);
        operand += strspn(operand, " ");
        if (*operand != '(')
            continue;
        /* An operand that is not a plain number may take any loop of the nest. */
        char *end = nullptr;
        guint64 number = g_ascii_strtoull(operand + 1, &end, 0);
        depth = end[strspn(end, " ")] == ')' ? MAX(depth, (guint32)number) : G_MAXUINT32;
    }
    return depth;
}

static FxOpenmpKind kind_of(const char *const *words)
{
    /* `depend` stands alone only in `ordered depend(...)`. */
    bool is_ordered = g_strv_contains(words, "ordered");
    for (gsize i = 0; i < G_N_ELEMENTS(constructs); i++)
        if (g_strv_contains(words, constructs[i].word) &&
            (is_ordered || !g_str_equal(constructs[i].word, "depend")))
            return constructs[i].kind;
    return FX_OPENMP_BLOCK;
}

static FxOpenmp read_pragma(const FxText *text, const FxDirective *directive)
{
    g_autofree char *pragma = g_strndup(text->bytes + directive->offset, directive->length);
    g_autofree char *name = g_strndup(pragma, strcspn(pragma, "("));
    g_auto(GStrv) words = g_strsplit_set(name, " \t", -1);
    const char *const *list = (const char *const *)words;
    if (!g_strv_contains(list, "omp") && !g_strv_contains(list, "acc"))
        return (FxOpenmp){FX_OPENMP_NONE, 0};
    return (FxOpenmp){kind_of(list), loop_depth(pragma)};
}

FxOpenmp fx_openmp_before(const FxText *text, guint32 token)
{
    guint32 count = 0;
    const FxDirective *directives = fx_text_directives_before(text, token, &count);
    FxOpenmp demand = {FX_OPENMP_NONE, 0};
    while (count && demand.kind == FX_OPENMP_NONE)
        if (directives[--count].kind == FX_DIRECTIVE_PRAGMA)
            demand = read_pragma(text, &directives[count]);
    return demand;
}
