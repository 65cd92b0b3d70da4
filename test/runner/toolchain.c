/* Reads toolchain presets, and detects which of them are installed. */
#include "test/runner/toolchain.h"

#include "common/error.h"
#include "test/runner/annotations.h"
#include "test/runner/files.h"

char *first_missing_tool(const char *tools)
{
    g_auto(GStrv) names = split_words(tools);
    for (char **name = names; *name; name++) {
        g_autofree char *program = g_find_program_in_path(*name);
        if (!program && !(g_path_is_absolute(*name) && g_file_test(*name, G_FILE_TEST_EXISTS)))
            return g_strdup(*name);
    }
    return NULL;
}

static void toolchain_free(gpointer data)
{
    Toolchain *toolchain = data;
    g_free(toolchain->name);
    g_free(toolchain->compiler);
    g_free(toolchain->flags);
    g_free(toolchain->run);
    g_free(toolchain->suffix);
    g_strfreev(toolchain->capabilities);
    g_free(toolchain->missing);
    g_key_file_unref(toolchain->preset);
    g_free(toolchain);
}

static char *get_setting(GKeyFile *preset, const char *key)
{
    g_autofree char *value = g_key_file_get_value(preset, "toolchain", key, NULL);
    GString *setting = g_string_new(value);
    g_string_replace(setting, "$SOURCE_ROOT", SOURCE_ROOT, 0);
    return g_string_free(setting, FALSE);
}

static void detect(Toolchain *toolchain, GStrv candidates, const char *tools)
{
    for (char **candidate = candidates; *candidate && !toolchain->compiler; candidate++) {
        g_autofree char *missing = first_missing_tool(*candidate);
        if (!missing)
            toolchain->compiler = g_strdup(*candidate);
    }
    if (!toolchain->compiler)
        toolchain->compiler = g_strdup(candidates[0]);
    g_autofree char *required = g_strjoin(" ", toolchain->compiler, tools, NULL);
    toolchain->missing = first_missing_tool(required);
}

static Toolchain *toolchain_load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) preset = g_key_file_new();
    if (!g_key_file_load_from_file(preset, path, G_KEY_FILE_NONE, error))
        return NULL;
    g_autofree char *compilers = get_setting(preset, "compiler");
    g_auto(GStrv) candidates = split_words(compilers);
    if (!candidates[0]) {
        fx_fail(error, "no compiler is named: add compiler= under [toolchain]");
        return NULL;
    }
    g_autofree char *capabilities = get_setting(preset, "capabilities");
    g_autofree char *tools = get_setting(preset, "tools");

    Toolchain *toolchain = g_new0(Toolchain, 1);
    toolchain->name = file_stem(path);
    toolchain->flags = get_setting(preset, "flags");
    toolchain->run = get_setting(preset, "run");
    toolchain->suffix = get_setting(preset, "suffix");
    toolchain->capabilities = split_words(capabilities);
    toolchain->preset = g_key_file_ref(preset);
    detect(toolchain, candidates, tools);
    return toolchain;
}

char *toolchain_objection(const Toolchain *toolchain, const char *name)
{
    g_auto(GStrv) patterns = g_key_file_get_keys(toolchain->preset, "unsupported", NULL, NULL);
    for (char **pattern = patterns; pattern && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, name))
            return g_key_file_get_value(toolchain->preset, "unsupported", *pattern, NULL);
    return NULL;
}

GHashTable *toolchains_load(const char *folder, GError **error)
{
    g_autoptr(GHashTable) toolchains =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, toolchain_free);
    g_auto(GStrv) paths = files_matching(folder, "*.conf");
    for (char **path = paths; *path; path++) {
        Toolchain *toolchain = toolchain_load(*path, error);
        if (!toolchain) {
            g_prefix_error(error, "%s: ", *path);
            return NULL;
        }
        g_hash_table_insert(toolchains, toolchain->name, toolchain);
    }
    return g_steal_pointer(&toolchains);
}
