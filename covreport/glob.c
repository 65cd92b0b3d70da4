/* Translates globs for paths into regular expressions. */
#include "covreport/glob.h"

#include "common/error.h"

#include <string.h>

static void append_literal(GString *pattern, char byte)
{
    g_string_append_printf(pattern, "\\x%02x", (guchar)byte);
}

/* Translates the set that opens at `glob`, and returns what follows; null if it never closes. */
static const char *translate_set(GString *pattern, const char *glob)
{
    bool negated = glob[1] == '!' || glob[1] == '^';
    const char *first = glob + (negated ? 2 : 1);
    const char *close = *first ? strchr(first + 1, ']') : nullptr;
    if (!close)
        return nullptr;
    g_string_append(pattern, negated ? "[^/" : "[");
    for (const char *at = first; at < close; at++) {
        if (*at == '-' && at > first)
            g_string_append_c(pattern, '-');
        else
            append_literal(pattern, *at);
    }
    g_string_append_c(pattern, ']');
    return close + 1;
}

/* Translates the wildcard or character that `glob` begins with, and returns what follows. */
static const char *translate_next(GString *pattern, const char *glob)
{
    static const char *const wildcards[][2] = {
        {"**/", "(?:.*/)?"}, {"**", ".*"}, {"*", "[^/]*"}, {"?", "[^/][\\x80-\\xbf]*+"}};
    for (gsize i = 0; i < G_N_ELEMENTS(wildcards); i++) {
        if (g_str_has_prefix(glob, wildcards[i][0])) {
            g_string_append(pattern, wildcards[i][1]);
            return glob + strlen(wildcards[i][0]);
        }
    }
    const char *after_set = *glob == '[' ? translate_set(pattern, glob) : nullptr;
    if (after_set)
        return after_set;
    if (*glob == '\\' && glob[1] != '\0')
        glob++;
    append_literal(pattern, *glob);
    return glob + 1;
}

GRegex *fx_glob_compile(const char *glob, GError **error)
{
    const char *slash = strchr(glob, '/');
    g_autoptr(GString) pattern = g_string_new(slash && slash[1] ? "^" : "(?:^|/)");
    const char *rest = glob;
    while (g_str_has_prefix(rest, "./"))
        rest += strlen("./");
    while (*rest)
        rest = translate_next(pattern, rest);

    const char *last_name = slash ? strrchr(glob, '/') + 1 : glob;
    if (*last_name)
        g_string_append(pattern, slash && strpbrk(last_name, "*?") ? "\\z" : "(?:/|\\z)");
    GRegex *regex = g_regex_new(pattern->str, G_REGEX_RAW | G_REGEX_DOTALL, 0, nullptr);
    if (!regex || !*glob) {
        g_clear_pointer(&regex, g_regex_unref);
        fx_fail(error, "'%s' is not a valid glob", glob);
    }
    return regex;
}
