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
    return nullptr;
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
    g_autofree char *value = g_key_file_get_value(preset, "toolchain", key, nullptr);
    GString *setting = g_string_new(value);
    g_string_replace(setting, "$SOURCE_ROOT", SOURCE_ROOT, 0);
    return g_string_free(setting, false);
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
    g_autofree char *required = g_strjoin(" ", toolchain->compiler, tools, nullptr);
    toolchain->missing = first_missing_tool(required);
}

static bool accepts(const Toolchain *toolchain, const char *flag)
{
    const char *command[] = {toolchain->compiler, flag, "-E", "-xc", "/dev/null", nullptr};
    int status = 0;
    return g_spawn_sync(nullptr, (char **)command, nullptr,
                        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                            G_SPAWN_STDERR_TO_DEV_NULL,
                        nullptr, nullptr, nullptr, nullptr, &status, nullptr) &&
           status == 0;
}

/* Those that the preset lists, and those that depend on the compiler's version. */
static GStrv find_capabilities(const Toolchain *toolchain)
{
    g_autofree char *listed = get_setting(toolchain->preset, "capabilities");
    g_autoptr(GString) all = g_string_new(listed);
    g_auto(GStrv) names = g_key_file_get_keys(toolchain->preset, "if accepted", nullptr, nullptr);
    for (char **name = names; name && *name; name++) {
        g_autofree char *flag =
            g_key_file_get_value(toolchain->preset, "if accepted", *name, nullptr);
        if (accepts(toolchain, flag))
            g_string_append_printf(all, " %s", *name);
    }
    return split_words(all->str);
}

static Toolchain *toolchain_load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) preset = g_key_file_new();
    if (!g_key_file_load_from_file(preset, path, G_KEY_FILE_NONE, error))
        return nullptr;
    g_autofree char *compilers = get_setting(preset, "compiler");
    g_auto(GStrv) candidates = split_words(compilers);
    if (!candidates[0]) {
        fx_fail(error, "no compiler is named: add compiler= under [toolchain]");
        return nullptr;
    }
    g_autofree char *tools = get_setting(preset, "tools");

    Toolchain *toolchain = g_new0(Toolchain, 1);
    toolchain->name = file_stem(path);
    toolchain->flags = get_setting(preset, "flags");
    toolchain->run = get_setting(preset, "run");
    toolchain->suffix = get_setting(preset, "suffix");
    toolchain->preset = g_key_file_ref(preset);
    detect(toolchain, candidates, tools);
    toolchain->capabilities = find_capabilities(toolchain);
    return toolchain;
}

char *toolchain_objection(const Toolchain *toolchain, const char *name)
{
    g_auto(GStrv) patterns =
        g_key_file_get_keys(toolchain->preset, "unsupported", nullptr, nullptr);
    for (char **pattern = patterns; pattern && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, name))
            return g_key_file_get_value(toolchain->preset, "unsupported", *pattern, nullptr);
    return nullptr;
}

GHashTable *toolchains_load(const char *folder, GError **error)
{
    g_autoptr(GHashTable) toolchains =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, toolchain_free);
    g_auto(GStrv) paths = files_matching(folder, "*.conf");
    for (char **path = paths; *path; path++) {
        Toolchain *toolchain = toolchain_load(*path, error);
        if (!toolchain) {
            g_prefix_error(error, "%s: ", *path);
            return nullptr;
        }
        g_hash_table_insert(toolchains, toolchain->name, toolchain);
    }
    return g_steal_pointer(&toolchains);
}
