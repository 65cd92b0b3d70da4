/* The command line of cov-report, completed from fxcc.config. */
#include "covreport/options.h"

#include "common/config.h"
#include "common/error.h"
#include "common/flag_option.h"
#include "covreport/gates.h"
#include "covreport/inputs.h"
#include "covreport/source.h"

#include <string.h>

/* The options that only serve to build an FxOptions. */
typedef struct {
    gboolean text;
    char **includes;
    char **excludes;
    char **roots;
    char **path_maps;
} Extras;

static void clear_extras(Extras *extras)
{
    g_strfreev(extras->includes);
    g_strfreev(extras->excludes);
    g_strfreev(extras->roots);
    g_strfreev(extras->path_maps);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Extras, clear_extras)

/* File names are taken as bytes, whatever the locale, so every value is declared as one. */
#define FLAG(name, target, help) FX_FLAG_OPTION(name, 0, target, help)
#define VALUE(name, value, target, help) {name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value}
#define LIST(name, value, target, help)                                                            \
    {name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value}

static void declare_options(GOptionContext *context, FxOptions *options, Extras *extras)
{
    char ***outputs = options->outputs;
    char **gates = options->gates;
    const GOptionEntry entries[] = {
        FLAG("text", &extras->text, "Print a table (the default)"),
        LIST("html", "DIR", &outputs[FX_HTML], "Write pages for a browser"),
        LIST("lcov", "FILE", &outputs[FX_LCOV], "Write an LCOV tracefile"),
        LIST("json", "FILE", &outputs[FX_JSON], "Write JSON"),
        LIST("cobertura", "FILE", &outputs[FX_COBERTURA], "Write Cobertura XML"),
        LIST("sonar", "FILE", &outputs[FX_SONAR], "Write SonarQube's generic XML"),
        LIST("markdown", "FILE", &outputs[FX_MARKDOWN], "Write a Markdown summary"),
        FLAG("skip-covered", &options->style.skip_covered, "List only files with something missed"),
        FLAG("lcov-mcdc", &options->style.lcov_mcdc, "Add MC/DC records, for lcov 2.3 and later"),
        FLAG("lcov-absolute", &options->style.lcov_absolute, "Use absolute paths in LCOV"),
        LIST("merge", "FILE", &options->merges, "Read one more input"),
        VALUE("save", "FILE", &options->save, "Write the merged data as an .fxcov"),
        FLAG("keep-going", &options->keep_going, "Report on the rest if an input is damaged"),
        FLAG("reset", &options->reset, "Remove the inputs' data"),
        LIST("include", "GLOB", &extras->includes, "Report only on these sources"),
        LIST("exclude", "GLOB", &extras->excludes, "Leave these sources out"),
        LIST("root", "DIR", &extras->roots, "Name sources relative to DIR"),
        LIST("path-map", "OLD=NEW", &extras->path_maps, "Look for OLD's sources under NEW"),
        FLAG("no-markers", &options->no_markers, "Ignore LCOV_EXCL_* and GCOVR_EXCL_* markers"),
        LIST("context", "GLOB", &options->contexts, "Count only what these tests ran"),
        VALUE("diff", "REF_OR_PATCH", &options->diff, "Also report on the changed lines"),
        FLAG("tests", &options->list_tests, "With --diff, list the tests that run those lines"),
        VALUE(fx_measures[FX_LINES].gate, "N", &gates[FX_LINES], "Fail under N% of lines"),
        VALUE(fx_measures[FX_BRANCHES].gate, "N", &gates[FX_BRANCHES], "... of branches"),
        VALUE(fx_measures[FX_FUNCTIONS].gate, "N", &gates[FX_FUNCTIONS], "... of functions"),
        VALUE(fx_measures[FX_CONDITIONS].gate, "N", &gates[FX_CONDITIONS], "... of conditions"),
        VALUE(fx_measures[FX_CHANGED_LINES].gate, "N", &gates[FX_CHANGED_LINES],
              "... of changed lines"),
        FLAG("version", &options->version, "Print the version"),
        LIST(G_OPTION_REMAINING, nullptr, &options->inputs, nullptr),
        G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, entries, nullptr);
    g_option_context_set_summary(
        context,
        "Reports the coverage of programs built with 'fxcc -coverage'.\n\n"
        "An INPUT is an .fxcov file, a program or a folder to search; the default is '.'.\n"
        "With a COMMAND, removes the data, runs the command, and then reports.\n"
        "Any number of formats can be written at once, and a FILE of '-' is stdout.");
    g_option_context_set_description(
        context, "Exit status: 0 if all is well, 2 if a gate failed, 1 for anything else.\n");
}

static bool parse_arguments(char **arguments, FxOptions *options, Extras *extras, GError **error)
{
    g_autoptr(GStrvBuilder) ours = g_strv_builder_new();
    for (; *arguments && !g_str_equal(*arguments, "--"); arguments++)
        g_strv_builder_add(ours, *arguments);
    if (*arguments && !arguments[1])
        return fx_fail(error, "a command must follow '--'");
    if (*arguments)
        options->command = g_strdupv(arguments + 1);

    g_auto(GStrv) words = g_strv_builder_end(ours);
    g_autoptr(GOptionContext) context = g_option_context_new("[INPUT...] [-- COMMAND...]");
    declare_options(context, options, extras);
    g_autoptr(GError) cause = nullptr;
    if (!g_option_context_parse_strv(context, &words, &cause))
        return fx_fail(error, "%s; see 'cov-report --help'", cause->message);
    return true;
}

static char **list_of(const char *first, const char *second)
{
    const char *list[] = {first, second, nullptr};
    return g_strdupv((char **)list);
}

/* `cov-report --json app` must not replace the program with its report. */
static bool check_output(const char *option, const char *path, FxInputKind harmless, GError **error)
{
    if (*path == '\0' || g_str_has_prefix(path, "--"))
        return fx_fail(error, "--%s needs a file name, or '-' for standard output", option);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    FxInputKind kind = fx_input_kind(path);
    if (!fx_is_c_source(path) && (kind == FX_INPUT_OTHER || kind == harmless))
        return true;
    return fx_fail(error, "--%s would overwrite %s, which is an input; name the output after --%s",
                   option, path, option);
}

/* The second of two outputs with one name would replace the first. */
static bool claim_name(GHashTable *taken, const char *path, GError **error)
{
    return g_str_equal(path, "-") || g_str_has_prefix(path, "/dev/") ||
           g_hash_table_add(taken, g_canonicalize_filename(path, nullptr)) ||
           fx_fail(error, "%s is named for two outputs; give each its own", path);
}

static bool check_outputs(FxOptions *options, const Extras *extras, GError **error)
{
    bool has_format = extras->text;
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (int format = 0; format < FX_FORMAT_COUNT; format++) {
        for (char **path = options->outputs[format]; path && *path; path++) {
            if (!check_output(fx_formats[format].name, *path, FX_INPUT_OTHER, error) ||
                !claim_name(taken, *path, error))
                return false;
            if (format == FX_HTML && g_str_equal(*path, "-"))
                return fx_fail(error, "--html writes several files, so it needs a folder");
            has_format = true;
        }
    }
    if (options->save && !(check_output("save", options->save, FX_INPUT_DATA, error) &&
                           claim_name(taken, options->save, error)))
        return false;
    if (has_format && options->list_tests)
        return fx_fail(error, "--tests prints only its list; write reports in another call");
    if (options->reset && !options->command && (has_format || options->save))
        return fx_fail(error, "--reset leaves no data to report on; add '-- COMMAND' to run one");
    if (extras->text || (!has_format && !fx_options_pipe_data(options)))
        options->outputs[FX_TEXT] = list_of("-", nullptr);
    return true;
}

static bool check_gates(const FxOptions *options, GError **error)
{
    if (!options->diff && (options->list_tests || options->gates[FX_CHANGED_LINES]))
        return fx_fail(error, "--%s needs --diff",
                       options->list_tests ? "tests" : fx_measures[FX_CHANGED_LINES].gate);
    for (int measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        const char *threshold = options->gates[measure];
        const char *gate = fx_measures[measure].gate;
        if (threshold && !fx_threshold_is_valid(threshold))
            return fx_fail(error, "--%s needs a percentage from 0 to 100, not '%s'", gate,
                           threshold);
        if (threshold && (options->list_tests || (options->reset && !options->command)))
            return fx_fail(error, "--%s needs a report, and --%s makes none", gate,
                           options->list_tests ? "tests" : "reset");
    }
    return true;
}

static bool add_filters(FxScope *scope, FxFilterKind kind, char *const *given,
                        const GPtrArray *configured, const char *config, GError **error)
{
    for (char *const *glob = given; glob && *glob; glob++)
        if (!fx_filters_add(fx_scope_filters(scope), kind, *glob, nullptr, error))
            return false;

    /* Both narrow the report: a further exclusion, and an inclusion in place of the file's. */
    for (guint i = 0; i < configured->len && !(given && kind == FX_INCLUDE); i++)
        if (!fx_filters_add(fx_scope_filters(scope), kind, configured->pdata[i], config, error))
            return false;
    return true;
}

/* The configuration nearest to the working folder, or else to the root. */
static FxConfig *find_config(const FxScope *scope, GError **error)
{
    FxConfig *config = fx_config_find(".", error);
    if (!config || config->path)
        return config;
    fx_config_free(config);
    return fx_config_find(fx_scope_root(scope), error);
}

static bool settle_scope(FxOptions *options, const Extras *extras, GError **error)
{
    FxScope *scope = options->scope = fx_scope_new(extras->roots, extras->path_maps, error);
    g_autoptr(FxConfig) config = scope ? find_config(scope, error) : nullptr;
    if (!config)
        return false;
    if (!options->gates[FX_LINES])
        options->gates[FX_LINES] = g_strdup(config->fail_under);
    return add_filters(scope, FX_INCLUDE, extras->includes, config->include, config->path, error) &&
           add_filters(scope, FX_EXCLUDE, extras->excludes, config->exclude, config->path, error);
}

FxOptions *fx_options_parse(char **arguments, GError **error)
{
    g_autoptr(FxOptions) options = g_new0(FxOptions, 1);
    g_auto(Extras) extras = {};
    if (!parse_arguments(arguments, options, &extras, error))
        return nullptr;
    if (options->version)
        return g_steal_pointer(&options);
    if (!check_outputs(options, &extras, error) || !check_gates(options, error) ||
        !settle_scope(options, &extras, error))
        return nullptr;

    const char *data_folder = g_getenv("FXCOV_DIR");
    bool has_data_folder = data_folder && *data_folder &&
                           (options->command || g_file_test(data_folder, G_FILE_TEST_IS_DIR));
    if (!options->inputs)
        options->inputs = list_of(".", has_data_folder ? data_folder : nullptr);
    return g_steal_pointer(&options);
}

bool fx_options_pipe_data(const FxOptions *options)
{
    for (int format = 0; format < FX_FORMAT_COUNT; format++)
        if (format != FX_TEXT && options->outputs[format] &&
            g_strv_contains((const char *const *)options->outputs[format], "-"))
            return true;
    return options->list_tests || g_strcmp0(options->save, "-") == 0;
}

void fx_options_free(FxOptions *options)
{
    if (!options)
        return;
    g_strfreev(options->inputs);
    g_strfreev(options->merges);
    g_strfreev(options->command);
    g_strfreev(options->contexts);
    for (int format = 0; format < FX_FORMAT_COUNT; format++)
        g_strfreev(options->outputs[format]);
    for (int measure = 0; measure < FX_MEASURE_COUNT; measure++)
        g_free(options->gates[measure]);
    g_free(options->save);
    g_free(options->diff);
    fx_scope_free(options->scope);
    g_free(options);
}
