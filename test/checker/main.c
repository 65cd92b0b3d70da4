/* check-case FILE.c: builds an annotated case plain and through fxcc, runs both, and holds the
 * result against the annotations. It works in the current folder. */
#include "common/error.h"
#include "test/checker/counts.h"
#include "test/checker/program.h"
#include "test/runner/annotations.h"

#include <stdio.h>

#define PLAIN_FOLDER "plain"
#define FXCC_FOLDER "fxcc"
static constexpr int SKIP_STATUS = 77;

typedef struct {
    const char *source;
    GPtrArray *annotations;
    guint mismatches;
} Check;

/* What a case is built with, by its folder, unless it has an `fxcc:` annotation. */
static const char *const folder_options[][2] = {
    {"*/coverage/*", "-coverage"},
    {"*/sanitize/*", "--sanitize=undefined"},
};

/* How each `fault:` is reported. Any other word is taken as the name of the check. */
static const char *const fault_reports[][2] = {
    {"range", "RangeError.*\\[rangechecks"},
    {"overflow", "Integer Overflow.*\\[overflowchecks"},
    {"divide", "(Division By Zero|Integer Overflow).*\\[divcheck"},
    {"shift", "Invalid Shift.*\\[shiftchecks"},
};

static const char *get_or(const Check *check, const char *key, const char *fallback)
{
    const char *value = annotations_get(check->annotations, key);
    return value ? value : fallback;
}

static void mismatch(Check *check, guint line, const char *what, const char *expected,
                     const char *actual)
{
    printf("%s:%u: %s\n  expected: %s\n  actual:   %s\n", check->source, line, what, expected,
           actual);
    check->mismatches++;
}

static void expect_equal(Check *check, const char *what, const char *expected, const char *actual)
{
    if (!g_str_equal(expected, actual))
        mismatch(check, 1, what, *expected ? expected : "nothing", *actual ? actual : "nothing");
}

static void expect_fault(Check *check, const Annotation *fault, const Outcome *outcome)
{
    g_autofree char *named = g_strconcat(".*\\[", fault->value, nullptr);
    const char *report = named;
    for (gsize i = 0; i < G_N_ELEMENTS(fault_reports); i++)
        if (g_str_equal(fault_reports[i][0], fault->value))
            report = fault_reports[i][1];
    g_autofree char *name = g_path_get_basename(check->source);
    g_autofree char *pattern = g_strdup_printf(
        "^.*\\Q%s\\E:%u:[1-9]\\d*: runtime error: %s\\]\r?\n", name, fault->line, report);
    if (!g_regex_match_simple(pattern, outcome->errors, G_REGEX_RAW, 0))
        mismatch(check, fault->line, "the first line of stderr", g_strchomp(pattern),
                 outcome->errors);
    /* Only a POSIX target shows an abort as a signal. */
    if (!*variant_setting("TEST_RUN", ""))
        expect_equal(check, "exit", get_or(check, "exit", "signal ABRT"), outcome->ending);
    else if (g_str_equal(outcome->ending, "0"))
        mismatch(check, fault->line, "exit", "an abort", outcome->ending);
}

/* The optimiser may move a faulting instruction ahead of a probe, which costs one count. */
static bool is_allowed_shortfall(const Check *check, const char *expected, const char *actual)
{
    guint64 stated, counted;
    return g_str_equal(get_or(check, "optimised", ""), "at-most") &&
           !g_str_equal(variant_setting("TEST_LEVEL", "O0"), "O0") &&
           g_ascii_string_to_unsigned(expected, 10, 0, G_MAXUINT64, &stated, nullptr) &&
           g_ascii_string_to_unsigned(actual, 10, 0, G_MAXUINT64, &counted, nullptr) &&
           counted + 1 == stated;
}

static bool expect_counts(Check *check, GError **error)
{
    static const char *const keys[] = {"count", "branches", "calls", nullptr};
    g_autoptr(GHashTable) counts = nullptr;
    for (guint i = 0; i < check->annotations->len; i++) {
        const Annotation *stated = check->annotations->pdata[i];
        if (!g_strv_contains(keys, stated->key))
            continue;
        if (!counts)
            counts = counts_read(FXCC_FOLDER, check->source, error);
        if (!counts)
            return false;
        g_autofree char *place = g_strdup_printf("%s %u", stated->key, stated->line);
        const char *found = g_hash_table_lookup(counts, place);
        const char *actual = found ? found : "-";
        if (!g_str_equal(stated->value, actual) &&
            !is_allowed_shortfall(check, stated->value, actual))
            mismatch(check, stated->line, stated->key, stated->value, actual);
    }
    return true;
}

/* Another system may show a signal as a status of its own. */
static bool ends_as_stated(const Check *check, const Outcome *outcome)
{
    const char *stated = get_or(check, "exit", "0");
    if (*variant_setting("TEST_RUN", "") && g_str_has_prefix(stated, "signal"))
        return !g_str_equal(outcome->ending, "0");
    return g_str_equal(stated, outcome->ending);
}

static bool expect_as_plain(Check *check, const Outcome *outcome, const GString *diagnostics,
                            GError **error)
{
    g_autoptr(GString) plain_diagnostics = g_string_new(nullptr);
    g_auto(Outcome) plain = {};
    if (!build_and_run(check->source, get_or(check, "flags", ""), "", PLAIN_FOLDER,
                       plain_diagnostics, &plain, error))
        return false;
    if (!ends_as_stated(check, &plain))
        mismatch(check, 1, "exit of the plain build", get_or(check, "exit", "0"), plain.ending);
    expect_equal(check, "exit", plain.ending, outcome->ending);
    expect_equal(check, "stdout", plain.output, outcome->output);
    expect_equal(check, "stderr", plain.errors, outcome->errors);
    if (diagnostics && !plain_diagnostics->len)
        expect_equal(check, "compiler's messages", "", diagnostics->str);
    return true;
}

static const Annotation *find_fault(const Check *check)
{
    for (guint i = 0; i < check->annotations->len; i++) {
        const Annotation *annotation = check->annotations->pdata[i];
        if (g_str_equal(annotation->key, "fault"))
            return annotation;
    }
    return nullptr;
}

static bool check_case(Check *check, GError **error)
{
    const char *options = nullptr;
    for (gsize i = 0; i < G_N_ELEMENTS(folder_options); i++)
        if (g_pattern_match_simple(folder_options[i][0], check->source))
            options = folder_options[i][1];
    options = get_or(check, "fxcc", options);
    if (!options)
        return fx_fail(error, "%s: name fxcc's options in an `fxcc:` comment", check->source);

    g_autofree char *launcher =
        g_strjoin(" ", "fxcc", options, variant_setting("TEST_OPTION", ""), nullptr);
    g_autoptr(GString) diagnostics = g_string_new(nullptr);
    g_auto(Outcome) outcome = {};
    if (!build_and_run(check->source, get_or(check, "flags", ""), launcher, FXCC_FOLDER,
                       diagnostics, &outcome, error))
        return false;

    const Annotation *fault = find_fault(check);
    bool adds_warnings = strstr(launcher, "--sanitize") != nullptr; /* about narrowing */
    if (fault)
        expect_fault(check, fault, &outcome);
    else if (!expect_as_plain(check, &outcome, adds_warnings ? nullptr : diagnostics, error))
        return false;
    return expect_counts(check, error);
}

/* Cases are written for gcc and clang on this machine. Returns why another toolchain cannot do one
 * even without fxcc, or null. */
static char *find_plain_failure(const Check *check)
{
    static const char *const own_toolchains[] = {"gcc", "clang", nullptr};
    if (g_strv_contains(own_toolchains, variant_setting("TEST_TOOLCHAIN", "gcc")))
        return nullptr;
    g_autoptr(GString) said = g_string_new(nullptr);
    g_auto(Outcome) plain = {};
    if (build_and_run(check->source, get_or(check, "flags", ""), "", PLAIN_FOLDER, said, &plain,
                      nullptr))
        return find_fault(check) || ends_as_stated(check, &plain)
                   ? nullptr
                   : g_strdup_printf("without fxcc too, it ends with %s", plain.ending);
    g_auto(GStrv) parts =
        g_regex_split_simple("((?:error: |undefined reference ).*)", said->str, G_REGEX_RAW, 0);
    return g_strdup_printf("without fxcc too, it does not build: %s",
                           parts[0] && parts[1] ? parts[1] : "see the log");
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        g_printerr("usage: check-case FILE.c\n");
        return 2;
    }
    g_autoptr(GError) error = nullptr;
    g_autofree char *source = g_canonicalize_filename(argv[1], nullptr);
    g_autoptr(GPtrArray) annotations = annotations_read(source, &error);
    Check check = {source, annotations, 0};
    if (annotations && check_case(&check, &error) && !check.mismatches)
        return 0;
    if (error)
        puts(error->message);
    g_autofree char *plain_failure = annotations ? find_plain_failure(&check) : nullptr;
    if (!plain_failure)
        return 1;
    printf("Unsupported: %s\n", plain_failure);
    return SKIP_STATUS;
}
