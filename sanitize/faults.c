/* The places where a unit can fault, and the calls that report it.
 *
 * A call passes a small number and the operands to a cold function of the unit, which adds the
 * table's address. That keeps each failure path to a few bytes. */
#include "sanitize/faults.h"

#include <string.h>

#include "common/checks.h"
#include "runtime/fxsan_abi.h"

static const struct {
    const char *name;
    FxCheck check;
} kinds[] = {
    [FX_FAULT_RANGE] = {"RangeError", FX_CHECK_RANGE},
    [FX_FAULT_OVERFLOW] = {"Integer Overflow", FX_CHECK_OVERFLOW},
    [FX_FAULT_ZERO_DIVISOR] = {"Division By Zero", FX_CHECK_DIVIDE},
    [FX_FAULT_QUOTIENT] = {"Integer Overflow", FX_CHECK_DIVIDE},
    [FX_FAULT_SHIFT] = {"Invalid Shift", FX_CHECK_SHIFT},
    [FX_FAULT_NULL] = {"Null Dereference", FX_CHECK_NULL},
    [FX_FAULT_FLOAT] = {"Invalid Conversion", FX_CHECK_FLOAT},
    [FX_FAULT_LENGTH] = {"Invalid Array Length", FX_CHECK_VLA},
    [FX_FAULT_UNREACHABLE] = {"Unreachable Code", FX_CHECK_UNREACHABLE},
};

typedef enum {
    REPORTER_FATAL,
    REPORTER_NARROW,
    REPORTER_WIDE,
    REPORTER_FLOATING,
    REPORTER_INDEX,
    REPORTER_COUNT
} Reporter;

#define WORD "unsigned long long"

static const struct {
    const char *name;
    const char *attributes;
    const char *parameters;
    const char *body;
    const char *result;
} reporters[] = {
    [REPORTER_FATAL] = {"__fx_stop", ", __noreturn__", "", "__fxsan_stop(__fx_sites, site);",
                        "void"},
    [REPORTER_NARROW] = {"__fx_fail", "", ", " WORD " a, " WORD " b",
                         WORD " o[4]; o[0] = a; o[2] = b; __fxsan_fail(__fx_sites, site, o);",
                         "void"},
    [REPORTER_WIDE] = {"__fx_fail_wide", "", ", " WORD " a, " WORD " b, " WORD " c, " WORD " d",
                       WORD " o[4]; o[0] = a; o[1] = b; o[2] = c; o[3] = d; "
                            "__fxsan_fail(__fx_sites, site, o);",
                       "void"},
    [REPORTER_FLOATING] = {"__fx_fail_floating", "", ", double a",
                           "union { double d; " WORD " o[4]; } u; u.d = a; "
                           "__fxsan_fail(__fx_sites, site, u.o);",
                           "void"},
    [REPORTER_INDEX] = {"__fx_fail_index", "", ", " WORD " a",
                        WORD " o[4]; o[0] = a; __fxsan_fail(__fx_sites, site, o); return o[0];",
                        "__typeof__(sizeof 0)"},
};

struct FxFaultTable {
    const FxTarget *target;
    GString *strings;
    GHashTable *offsets; /* of the strings in the table, with newlines for their inner NULs */
    gsize *file_offsets; /* for each source, from 1 */
    bool used[REPORTER_COUNT];
};

FxFaultTable *fx_fault_table_new(const FxTarget *target)
{
    FxFaultTable *faults = g_new0(FxFaultTable, 1);
    faults->target = target;
    faults->strings = g_string_new(nullptr);
    faults->offsets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    faults->file_offsets = g_new0(gsize, target->text->sources->len);
    return faults;
}

void fx_fault_table_free(FxFaultTable *faults)
{
    g_string_free(faults->strings, true);
    g_hash_table_unref(faults->offsets);
    g_free(faults->file_offsets);
    g_free(faults);
}

static gsize add_string(FxFaultTable *faults, const char *string)
{
    gsize offset = faults->strings->len;
    g_string_append_len(faults->strings, string, (gssize)strlen(string) + 1);
    return offset;
}

/* Adds each of the lines as a string, unless the table has them already. */
static gsize intern_lines(FxFaultTable *faults, const char *lines)
{
    gpointer known = nullptr;
    if (g_hash_table_lookup_extended(faults->offsets, lines, nullptr, &known))
        return GPOINTER_TO_SIZE(known);
    gsize offset = add_string(faults, lines);
    g_strdelimit(faults->strings->str + offset, "\n", '\0');
    g_hash_table_insert(faults->offsets, g_strdup(lines), GSIZE_TO_POINTER(offset));
    return offset;
}

/* The name that __FILE__ would give. The last option that matches holds. */
static char *mapped_name(const FxTarget *target, const char *name)
{
    char *mapped = g_strdup(name);
    for (const char *const *flag = target->flags; *flag; flag++) {
        if (!g_str_has_prefix(*flag, "-ffile-prefix-map=") &&
            !g_str_has_prefix(*flag, "-fmacro-prefix-map="))
            continue;
        const char *old = strchr(*flag, '=') + 1;
        const char *equals = strrchr(old, '=');
        if (equals && strncmp(name, old, (gsize)(equals - old)) == 0) {
            g_free(mapped);
            mapped = g_strconcat(equals + 1, name + (equals - old), nullptr);
        }
    }
    return mapped;
}

static gsize file_offset(FxFaultTable *faults, guint32 token)
{
    const FxText *text = faults->target->text;
    gsize *offset = &faults->file_offsets[text->tokens[token].source];
    if (!*offset) {
        g_autofree char *name = mapped_name(faults->target, fx_text_source(text, token)->name);
        *offset = add_string(faults, name) + 1;
    }
    return *offset - 1;
}

static char form_of(FxInteger type)
{
    if (type.bits == 0)
        return FXSAN_FLOATING;
    if (type.bits <= 64)
        return type.is_signed ? FXSAN_SIGNED : FXSAN_UNSIGNED;
    if (type.bits <= 128)
        return type.is_signed ? FXSAN_WIDE_SIGNED : FXSAN_WIDE_UNSIGNED;
    return FXSAN_HUGE;
}

static gsize description_offset(FxFaultTable *faults, const FxFaultSite *site)
{
    g_autoptr(GString) lines = g_string_new(nullptr);
    g_string_printf(lines, "%s\n%s\n", kinds[site->fault].name,
                    fx_check_name(kinds[site->fault].check));
    const FxOperand *operand = site->operands;
    for (const char *at = site->message; *at; at++) {
        if (*at == '%' || *at == *FX_OPERAND)
            g_string_append_c(lines, '%');
        g_string_append_c(lines, *at == *FX_OPERAND ? form_of(operand++->type) : *at);
    }
    return intern_lines(faults, lines->str);
}

static Reporter reporter_of(const FxFaultSite *site)
{
    const FxOperand *operands = site->operands;
    if (site->is_index)
        return REPORTER_INDEX;
    if (!operands[0].text)
        return REPORTER_FATAL;
    if (!operands[0].type.bits)
        return REPORTER_FLOATING;
    return MAX(operands[0].type.bits, operands[1].type.bits) > 64 ? REPORTER_WIDE : REPORTER_NARROW;
}

static void append_argument(GString *call, Reporter reporter, FxOperand operand)
{
    g_string_append_printf(call, ",%s", operand.text ? operand.text : "0");
    if (reporter == REPORTER_WIDE && operand.type.bits > 64)
        g_string_append_printf(call, ",%s>>64", operand.text);
    else if (reporter == REPORTER_WIDE)
        g_string_append(call, ",0");
}

gsize fx_fault_table_add(FxFaultTable *faults, const FxFaultSite *site)
{
    const FxToken *token = &faults->target->text->tokens[site->token];
    gsize file = file_offset(faults, site->token);
    g_autofree char *place = g_strdup_printf("%u %u %zu %zu", token->line, token->column, file,
                                             description_offset(faults, site));
    faults->used[reporter_of(site)] = true;
    return intern_lines(faults, place);
}

char *fx_fault_call(const FxFaultSite *site, const char *number)
{
    Reporter reporter = reporter_of(site);
    GString *call = g_string_new(nullptr);
    g_string_printf(call, "%s(%s", reporters[reporter].name, number);
    if (reporter != REPORTER_FATAL)
        append_argument(call, reporter, site->operands[0]);
    if (reporter == REPORTER_NARROW || reporter == REPORTER_WIDE)
        append_argument(call, reporter, site->operands[1]);
    return g_string_free(g_string_append_c(call, ')'), false);
}

static void append_table(const GString *table, GString *output)
{
    g_string_append(output, "static const char __fx_sites[] =");
    for (const char *string = table->str; string < table->str + table->len;
         string += strlen(string) + 1) {
        g_autofree char *escaped = g_strescape(string, nullptr);
        g_autoptr(GString) literal = g_string_new(escaped);
        g_string_replace(literal, "?", "\\?", 0); /* or it may begin a trigraph */
        g_string_append_printf(output, " \"%s\\0\"", literal->str);
    }
    g_string_append(output, ";\n");
}

/* With this convention, the code around a check need not keep registers free for a call. */
static const char *calling_convention(const FxTarget *target, Reporter reporter)
{
    bool has_it =
        target->compiler == FX_COMPILER_CLANG && fx_target_defines(target, "__ELF__") &&
        (fx_target_defines(target, "__x86_64__") || fx_target_defines(target, "__aarch64__"));
    return has_it && reporter == REPORTER_NARROW ? ", __preserve_most__" : "";
}

void fx_fault_table_declare(const FxFaultTable *faults, GString *output)
{
    if (!faults->strings->len)
        return;
    append_table(faults->strings, output);
    g_string_append(
        output, "void __fxsan_fail(const char *, unsigned long, const " WORD " *);\n"
                "void __fxsan_stop(const char *, unsigned long) __attribute__((__noreturn__));\n");
    for (Reporter reporter = 0; reporter < REPORTER_COUNT; reporter++)
        if (faults->used[reporter])
            g_string_append_printf(output,
                                   "static __attribute__((__cold__, __noinline__, "
                                   "__no_instrument_function__%s%s)) %s %s(unsigned long site%s) "
                                   "{ %s }\n",
                                   reporters[reporter].attributes,
                                   calling_convention(faults->target, reporter),
                                   reporters[reporter].result, reporters[reporter].name,
                                   reporters[reporter].parameters, reporters[reporter].body);
}
