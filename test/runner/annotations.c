/* Reads annotations. Files are read as bytes, since some tests are in Latin-1 or have CRLF. */
#include "test/runner/annotations.h"

#include <string.h>

#define KEYS                                                                                       \
    "profile|needs|tools|timeout|opt-in|diagnostic|legacy|each|toolchains|levels|linkages|"        \
    "options|fxcc|flags|exit|count|branches|calls|optimised|fault"

static const char *const script_pattern = "^# ((?:" KEYS "): .*)|^test_(\\w+)\\(\\)";
static const char *const c_pattern = "(?://|/\\*) *((?:" KEYS "): .*?)(?:\\*/|$)";

static void annotation_free(gpointer data)
{
    Annotation *annotation = data;
    g_free(annotation->key);
    g_free(annotation->value);
    g_free(annotation);
}

static void add(GPtrArray *annotations, Annotation place, const char *key, const char *value)
{
    Annotation *annotation = g_new(Annotation, 1);
    *annotation = place;
    annotation->key = g_strstrip(g_strdup(key));
    annotation->value = g_strstrip(g_strdup(value));
    g_ptr_array_add(annotations, annotation);
}

/* Adds each `KEY: VALUE` of a list that semicolons separate. */
static void add_list(GPtrArray *annotations, Annotation place, const char *list)
{
    g_auto(GStrv) pairs = g_regex_split_simple("; *(?=(?:" KEYS "): )", list, G_REGEX_RAW, 0);
    for (char **pair = pairs; *pair; pair++) {
        g_auto(GStrv) parts = g_strsplit(*pair, ":", 2);
        add(annotations, place, parts[0], parts[1]);
    }
}

GPtrArray *annotations_read(const char *path, GError **error)
{
    g_autofree char *text = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, error))
        return nullptr;
    const char *pattern = g_str_has_suffix(path, ".sh") ? script_pattern : c_pattern;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, nullptr);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    GPtrArray *annotations = g_ptr_array_new_with_free_func(annotation_free);
    Annotation place = {.in_header = true};
    for (char **line = lines; *line; line++) {
        place.line++;
        if (!*g_strchomp(*line))
            place.in_header = false;
        g_autoptr(GMatchInfo) match = nullptr;
        if (!g_regex_match(regex, *line, 0, &match))
            continue;
        g_autofree char *list = g_match_info_fetch(match, 1);
        g_autofree char *function = g_match_info_fetch(match, 2);
        if (*list)
            add_list(annotations, place, list);
        else
            add(annotations, place, "test", function);
    }
    return annotations;
}

const char *annotations_get(const GPtrArray *annotations, const char *key)
{
    for (guint i = annotations->len; i-- > 0;) {
        const Annotation *annotation = annotations->pdata[i];
        if (g_str_equal(annotation->key, key))
            return annotation->value;
    }
    return nullptr;
}

GStrv split_words(const char *text)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text ? text : ""));
    return *stripped ? g_regex_split_simple("\\s+", stripped, G_REGEX_RAW, 0) : g_new0(char *, 1);
}
