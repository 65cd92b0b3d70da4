/* Reads the data that the options name. */
#include "covreport/load.h"

#include "common/error.h"
#include "common/file_map.h"
#include "covreport/inputs.h"
#include "covreport/objects.h"
#include "covreport/progress.h"

typedef struct {
    const FxOptions *options;
    FxRuns *runs;
    FxReport *report;
    guint map_count; /* in objects */
} Loader;

/* Takes over `cause`. True if the run may go on. */
static bool fail_input(const Loader *loader, const char *path, GError *cause, GError **error)
{
    if (loader->options->keep_going)
        fx_report_note(loader->report, FX_NOTE_UNREADABLE, path, 0, "left out: %s", cause->message);
    else
        fx_fail(error, "%s: %s (--keep-going reports on the other inputs)", path, cause->message);
    g_error_free(cause);
    return loader->options->keep_going;
}

static bool load_object(Loader *loader, const FxInput *input, GError **error)
{
    g_autoptr(GBytes) object = fx_file_map(input->path, error);
    if (!object)
        return false;
    g_autoptr(GArray) maps = fx_object_find_maps(object);
    if (maps->len == 0 && input->is_named)
        return fx_fail(error, "it has no coverage data; build it with 'fxcc -coverage'");
    FX_ARRAY_FOREACH (const FxPackedMap, map, maps)
        if (!fx_runs_add_map(loader->runs, map, input->path, error))
            return false;
    loader->map_count += maps->len;
    return true;
}

static bool load_data(const Loader *loader, const FxInput *input, GError **error)
{
    g_autoptr(FxDataFile) file = fx_data_file_open(input->path, error);
    return file && fx_runs_add_file(loader->runs, file, input->path, error);
}

static bool load_input(Loader *loader, const FxInput *input, GError **error)
{
    GError *cause = nullptr;
    bool loaded = input->kind == FX_INPUT_DATA ? load_data(loader, input, &cause)
                                               : load_object(loader, input, &cause);
    return loaded || fail_input(loader, input->path, cause, error);
}

static void announce_data(FxRuns *runs, const FxInputs *inputs)
{
    FX_ARRAY_FOREACH (const FxInput, input, inputs->files) {
        g_autoptr(FxDataFile) file =
            input->kind == FX_INPUT_DATA ? fx_data_file_open(input->path, nullptr) : nullptr;
        if (file)
            fx_runs_expect_file(runs, file);
    }
}

static bool load_inputs(Loader *loader, const FxInputs *inputs, GError **error)
{
    g_auto(FxProgress) progress = fx_progress_begin("Reading", inputs->files->len);
    announce_data(loader->runs, inputs);
    FX_ARRAY_FOREACH (const FxInput, input, inputs->files) {
        if (!load_input(loader, input, error))
            return false;
        fx_progress_step(&progress);
    }
    fx_runs_finish(loader->runs);
    return true;
}

/* Adds either the folders among `paths`, or the rest. */
static bool add_paths(const Loader *loader, FxInputs *inputs, char *const *paths, bool folders,
                      GError **error)
{
    for (; paths && *paths; paths++) {
        GError *cause = nullptr;
        if (g_file_test(*paths, G_FILE_TEST_IS_DIR) == folders &&
            !fx_inputs_add(inputs, *paths, &cause) && !fail_input(loader, *paths, cause, error))
            return false;
    }
    return true;
}

/* What is named is always read. What is only found is not read if it is about to be replaced. */
static bool find_inputs(const Loader *loader, FxInputs *inputs, const GPtrArray *ignored,
                        GError **error)
{
    const FxOptions *options = loader->options;
    if (!add_paths(loader, inputs, options->inputs, false, error) ||
        !add_paths(loader, inputs, options->merges, false, error))
        return false;
    if (options->save && fx_input_is_saved(options->save))
        fx_inputs_ignore(inputs, options->save);
    if (!add_paths(loader, inputs, options->merges, true, error))
        return false;
    for (guint i = 0; i < ignored->len; i++)
        fx_inputs_ignore(inputs, ignored->pdata[i]);
    return add_paths(loader, inputs, options->inputs, true, error);
}

bool fx_load(const FxOptions *options, const GPtrArray *ignored, FxRuns *runs, FxReport *report,
             GError **error)
{
    g_autoptr(FxInputs) inputs = fx_inputs_new();
    Loader loader = {.options = options, .runs = runs, .report = report};
    if (!find_inputs(&loader, inputs, ignored, error) || !load_inputs(&loader, inputs, error))
        return false;
    for (guint i = 0; i < inputs->closed->len; i++)
        fx_report_note(report, FX_NOTE_UNSEARCHED, inputs->closed->pdata[i], 0,
                       "not searched: the folder cannot be read");
    if (runs->file_count > 0)
        return true;

    g_autofree char *places = g_strjoinv(", ", options->inputs);
    return fx_fail(error, "no coverage data for '%s': %s", places,
                   loader.map_count > 0 ? "the code is instrumented, but has not run yet"
                                        : "build with 'fxcc -coverage', then run the program");
}
