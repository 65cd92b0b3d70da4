/* Removes the data that the options name. */
#include "covreport/reset.h"

#include "common/error.h"
#include "covreport/inputs.h"

#include <errno.h>
#include <unistd.h>

bool fx_reset(const FxOptions *options, GPtrArray *kept, GError **error)
{
    g_autoptr(FxInputs) inputs = fx_inputs_new();
    for (char **path = options->merges; path && *path; path++)
        fx_inputs_add(inputs, *path, nullptr);
    guint merged_count = inputs->files->len;

    for (char **path = options->inputs; *path; path++) {
        /* What is not there has no data, and the command may be about to build it. */
        bool may_be_missing = options->command || g_str_has_suffix(*path, ".fxcov");
        if (!fx_inputs_add(inputs, *path, may_be_missing ? nullptr : error) && !may_be_missing) {
            g_prefix_error(error, "%s: ", *path);
            return false;
        }
    }
    for (guint i = merged_count; i < inputs->files->len; i++) {
        const FxInput *input = &g_array_index(inputs->files, FxInput, i);
        if (input->kind != FX_INPUT_DATA)
            continue;
        if (fx_input_is_saved(input->path)) {
            if (!input->is_named || !options->command)
                g_ptr_array_add(kept, g_strdup(input->path));
        } else if (unlink(input->path) != 0 && errno != ENOENT) {
            return fx_fail(error, "cannot remove %s: %s", input->path, g_strerror(errno));
        }
    }
    return true;
}
