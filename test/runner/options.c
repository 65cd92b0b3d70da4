/* Parses and checks the runner's command line. */
#include "test/runner/options.h"

#include "common/error.h"
#include "common/flag_option.h"
#include "test/runner/profile.h"

enum {
    NOT_GIVEN = G_MININT,
    DEFAULT_RETRIES = 2
};

static const struct {
    const char *name;
    ReportWriter write;
} formats[] = {{"text", report_text}, {"json", report_json}, {"junit", report_junit}};

static bool choose_format(Options *options, const char *name, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i].name, name))
            options->write_report = formats[i].write;
    return options->write_report ||
           fx_fail(error, "unknown format '%s': use text, json or junit", name);
}

static bool choose_profiles(Options *options, GError **error)
{
    if (!options->profile)
        options->profile = g_strdup("quick");
    options->profiles = g_strsplit(options->profile, ",", -1);
    for (char **name = options->profiles; *name; name++)
        if (!profile_find(*name, error))
            return false;
    return options->profiles[0] || profile_find("", error);
}

static bool choose_shard(Options *options, GError **error)
{
    if ((options->shard_count == NOT_GIVEN) != (options->shard_index == NOT_GIVEN))
        return fx_fail(error, "--shard-count and --shard-index go together: give both");
    if (options->shard_count == NOT_GIVEN) {
        options->shard_count = 1;
        options->shard_index = 0;
        return true;
    }
    if (options->merge)
        return fx_fail(error, "--merge takes its shards from the reports: drop the shard options");
    if (options->shard_count < 1)
        return fx_fail(error, "--shard-count must be 1 or more");
    if (options->shard_index < 0 || options->shard_index >= options->shard_count)
        return fx_fail(error, "--shard-index must be from 0 to %d", options->shard_count - 1);
    return true;
}

static bool check_limits(Options *options, GError **error)
{
    if (options->jobs < 1)
        return fx_fail(error, "--jobs must be 1 or more");
    if (options->retries < 0)
        return fx_fail(error, "--retries must be 0 or more");
    if (options->timeout == NOT_GIVEN)
        options->timeout = 0;
    else if (options->timeout < 1)
        return fx_fail(error, "--timeout must be 1 second or more");
    return true;
}

/* Makes `*path` absolute, taking `fallback` if it was not given. */
static void settle_folder(char **path, const char *fallback)
{
    g_autofree char *given = *path;
    *path = g_canonicalize_filename(given ? given : fallback, nullptr);
}

bool options_parse(Options *options, char **argv, GError **error)
{
    g_autofree char *format = nullptr;
    gboolean json = false;
    gboolean merge = false;
    options->shard_count = options->shard_index = options->timeout = NOT_GIVEN;
    options->jobs = (int)g_get_num_processors();
    options->retries = DEFAULT_RETRIES;
    const GOptionEntry entries[] = {
        {"profile", 'p', 0, G_OPTION_ARG_FILENAME, &options->profile,
         "quick (default), integration, plugins or full; join several with commas", "NAME"},
        {"filter", 'f', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->filters,
         "Only cases whose name contains PATTERN, with * and ? as wildcards; repeatable",
         "PATTERN"},
        FX_FLAG_OPTION("opt-in", 0, &options->opt_in, "Include the opt-in tests"),
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "text (default), json or junit", "FORMAT"},
        FX_FLAG_OPTION("json", 0, &json, "Short for --format json"),
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &options->jobs,
         "Cases at a time (default: one per processor)", "N"},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &options->timeout,
         "End a case's process group after SEC seconds (default: by profile)", "SEC"},
        {"retries", 0, 0, G_OPTION_ARG_INT, &options->retries,
         "Further tries of a failed case (default: 2)", "N"},
        FX_FLAG_OPTION("strict", 0, &options->strict, "Fail if a case is Unsupported"),
        FX_FLAG_OPTION("verbose", 'v', &options->verbose, "Name each case as it ends"),
        FX_FLAG_OPTION("dry-run", 'n', &options->dry_run, "List the cases, and run none"),
        {"shard-count", 0, 0, G_OPTION_ARG_INT, &options->shard_count,
         "Deal the cases into N shards", "N"},
        {"shard-index", 0, 0, G_OPTION_ARG_INT, &options->shard_index, "Run shard I, from 0", "I"},
        FX_FLAG_OPTION("merge", 0, &merge, "Join the shards' JSON reports into one"),
        {"suite", 0, 0, G_OPTION_ARG_FILENAME, &options->suite,
         "Take the tests from DIR (default: test/)", "DIR"},
        {"artifacts", 0, 0, G_OPTION_ARG_FILENAME, &options->artifacts,
         "Keep logs under DIR (default: artifacts/)", "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new("[--merge REPORT.json...]");
    g_option_context_set_summary(context, "Runs fxcc's tests. Status 0: none failed. 1: some "
                                          "failed. 2: they could not be run.");
    g_option_context_add_main_entries(context, entries, nullptr);
    g_auto(GStrv) rest = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &rest, error))
        return false;
    if (merge && !rest[1])
        return fx_fail(error, "--merge needs the shards' JSON reports");
    if (!merge && rest[1])
        return fx_fail(error, "unexpected argument '%s': choose tests with --filter", rest[1]);
    options->merge = merge ? g_strdupv(rest + 1) : nullptr;

    settle_folder(&options->suite, SOURCE_ROOT "/test");
    settle_folder(&options->artifacts, SOURCE_ROOT "/artifacts");
    const char *chosen_format = format ? format : "text";
    return choose_format(options, json ? "json" : chosen_format, error) &&
           choose_profiles(options, error) && choose_shard(options, error) &&
           check_limits(options, error);
}

void options_clear(Options *options)
{
    g_free(options->profile);
    g_strfreev(options->profiles);
    g_strfreev(options->filters);
    g_strfreev(options->merge);
    g_free(options->suite);
    g_free(options->artifacts);
}
