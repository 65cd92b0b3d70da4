/* Finds and reads fxcc.config. */
#include "common/config.h"

#include "common/error.h"
#include "common/paths.h"
#include "common/text_file.h"

#include <string.h>

#define CONFIG_NAME "fxcc.config"
#define ALL "All"
#define BLANKS " \t"

static bool same_word(const char *a, const char *b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

static bool read_switch(FxSwitch *setting, const char *value, GError **error)
{
    if (!same_word(value, "on") && !same_word(value, "off"))
        return fx_fail(error, "expected on or off, not '%s'", value);
    *setting = same_word(value, "on") ? FX_SWITCH_ON : FX_SWITCH_OFF;
    return true;
}

static bool read_coverage(FxConfig *config, const char *value, GError **error)
{
    if (same_word(value, "atomic"))
        config->coverage = FX_SWITCH_ATOMIC;
    else if (!read_switch(&config->coverage, value, nullptr))
        return fx_fail(error, "expected on, off or atomic, not '%s'", value);
    return true;
}

static bool read_mcdc(FxConfig *config, const char *value, GError **error)
{
    return read_switch(&config->mcdc, value, error);
}

static bool read_reproducible(FxConfig *config, const char *value, GError **error)
{
    return read_switch(&config->reproducible, value, error);
}

static bool read_sanitize(FxConfig *config, const char *value, GError **error)
{
    if (same_word(value, "off")) {
        config->checks = 0;
        return true;
    }
    g_autofree char *list = g_ascii_strdown(same_word(value, "on") ? "undefined" : value, -1);
    g_auto(GStrv) names = g_strsplit_set(list, "," BLANKS, -1);
    for (guint i = 0; names[i]; i++)
        if (names[i][0] != '\0' && !fx_checks_parse(names[i], &config->checks, error))
            return false;
    return true;
}

static bool read_include(FxConfig *config, const char *value, [[maybe_unused]] GError **error)
{
    g_ptr_array_add(config->include, g_strdup(value));
    return true;
}

static bool read_exclude(FxConfig *config, const char *value, [[maybe_unused]] GError **error)
{
    g_ptr_array_add(config->exclude, g_strdup(value));
    return true;
}

bool fx_threshold_is_valid(const char *threshold)
{
    return g_regex_match_simple("^(?=\\.?\\d)0*(100(\\.0*)?|\\d{0,2}(\\.\\d*)?)%?\\z", threshold,
                                G_REGEX_RAW, 0);
}

static bool read_fail_under(FxConfig *config, const char *value, GError **error)
{
    if (!fx_threshold_is_valid(value))
        return fx_fail(error, "expected a number from 0 to 100, not '%s'", value);
    g_free(config->fail_under);
    config->fail_under = g_strdup(value);
    return true;
}

typedef struct {
    const char *name;
    bool (*read)(FxConfig *config, const char *value, GError **error);
} Setting;

static const Setting settings[] = {
    {"Coverage", read_coverage},         {"Mcdc", read_mcdc},       {"Sanitize", read_sanitize},
    {"Reproducible", read_reproducible}, {"Include", read_include}, {"Exclude", read_exclude},
    {"FailUnder", read_fail_under},
};

static const Setting *find_setting(const char *name, GError **error)
{
    g_autoptr(GString) names = g_string_new(nullptr);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (same_word(name, settings[i].name))
            return &settings[i];
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", settings[i].name);
    }
    fx_fail(error, "'%s' is not a setting; write 'Config All SETTING VALUE' with one of %s", name,
            names->str);
    return nullptr;
}

static FxConfig *config_new()
{
    FxConfig *config = g_new0(FxConfig, 1);
    config->include = g_ptr_array_new_with_free_func(g_free);
    config->exclude = g_ptr_array_new_with_free_func(g_free);
    return config;
}

/* Cuts the first word off `*rest`. */
static char *take_word(char **rest)
{
    char *word = *rest + strspn(*rest, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    *rest = *end != '\0' ? end + 1 : end;
    *end = '\0';
    return word;
}

/* The rest of a line, less its comment and its quotes. */
static char *take_value(char *rest)
{
    char *value = g_strchug(rest);
    bool quoted = false;
    for (char *at = value; *at != '\0'; at++) {
        quoted ^= *at == '"';
        if (*at == '#' && !quoted && (at == value || g_ascii_isspace(at[-1]))) {
            *at = '\0';
            break;
        }
    }
    gsize length = strlen(g_strchomp(value));
    if (length < 2 || value[0] != '"' || value[length - 1] != '"')
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

/* Checks a line, and applies it to `config` if it belongs to the configuration `wanted`. */
static bool read_line(FxConfig *config, const char *line, const char *wanted, GError **error)
{
    g_autofree char *copy = g_strstrip(g_strdup(line));
    char *rest = copy;
    if (rest[0] == '\0' || rest[0] == '#' || g_str_has_prefix(rest, "//"))
        return true;
    const char *configuration = ALL;
    const char *name = take_word(&rest);
    if (same_word(name, "Config")) {
        configuration = take_word(&rest);
        name = take_word(&rest);
    }
    const Setting *setting = find_setting(name, error);
    if (!setting)
        return false;
    const char *value = take_value(rest);
    if (value[0] == '\0')
        return fx_fail(error, "%s needs a value", setting->name);
    g_autoptr(FxConfig) unused = config_new();
    return setting->read(same_word(configuration, wanted) ? config : unused, value, error);
}

static bool read_lines(FxConfig *config, char **lines, const char *wanted, GError **error)
{
    for (guint i = 0; lines[i]; i++) {
        if (!read_line(config, lines[i], wanted, error)) {
            g_prefix_error(error, "%s:%u: ", config->path, i + 1);
            return false;
        }
    }
    return true;
}

static bool read_file(FxConfig *config, GError **error)
{
    g_autofree char *text = fx_text_file_read(config->path, error);
    if (!text)
        return false;
    g_autoptr(GString) clean = g_string_new(text);
    g_string_replace(clean, "\r\n", "\n", 0);
    g_auto(GStrv) lines = g_strsplit_set(clean->str, "\r\n", -1);
    const char *chosen = g_getenv("FXCC_CONFIG");
    if (!read_lines(config, lines, ALL, error))
        return false;
    return !chosen || same_word(chosen, ALL) || read_lines(config, lines, chosen, error);
}

FxConfig *fx_config_find(const char *folder, GError **error)
{
    g_autoptr(FxConfig) config = config_new();
    g_autofree char *current = fx_path_resolve(folder, nullptr);
    for (;;) {
        g_autofree char *path = g_build_filename(current, CONFIG_NAME, nullptr);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            config->path = g_steal_pointer(&path);
            config->folder = g_steal_pointer(&current);
            return read_file(config, error) ? g_steal_pointer(&config) : nullptr;
        }
        g_autofree char *child = g_steal_pointer(&current);
        current = g_path_get_dirname(child);
        if (strcmp(current, child) == 0)
            return g_steal_pointer(&config);
    }
}

void fx_config_free(FxConfig *config)
{
    g_free(config->path);
    g_free(config->folder);
    g_ptr_array_unref(config->include);
    g_ptr_array_unref(config->exclude);
    g_free(config->fail_under);
    g_free(config);
}
