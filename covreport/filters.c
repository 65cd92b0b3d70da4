/* The globs that include and exclude sources. */
#include "covreport/filters.h"

#include "common/each.h"
#include "common/paths.h"
#include "covreport/glob.h"

typedef struct {
    FxFilterKind kind;
    GRegex *regex;
    char *folder; /* that it is relative to, or null for the roots */
    char *description;
    bool has_refused;
} Filter;

struct FxFilters {
    GArray *list;
    bool has_admitted;
    char *refused_example;
};

static void clear_filter(gpointer data)
{
    Filter *filter = data;
    g_regex_unref(filter->regex);
    g_free(filter->folder);
    g_free(filter->description);
}

FxFilters *fx_filters_new()
{
    FxFilters *filters = g_new0(FxFilters, 1);
    filters->list = g_array_new(false, false, sizeof(Filter));
    g_array_set_clear_func(filters->list, clear_filter);
    return filters;
}

void fx_filters_free(FxFilters *filters)
{
    g_array_unref(filters->list);
    g_free(filters->refused_example);
    g_free(filters);
}

bool fx_filters_add(FxFilters *filters, FxFilterKind kind, const char *glob, const char *config,
                    GError **error)
{
    Filter filter = {.kind = kind, .regex = fx_glob_compile(glob, error)};
    if (!filter.regex)
        return false;
    if (g_path_is_absolute(glob)) {
        filter.folder = g_strdup("");
    } else if (config) {
        g_autofree char *folder = g_path_get_dirname(config);
        filter.folder = fx_path_resolve(folder, nullptr);
    }
    static const char *const options[] = {[FX_INCLUDE] = "--include", [FX_EXCLUDE] = "--exclude"};
    static const char *const keys[] = {[FX_INCLUDE] = "Include", [FX_EXCLUDE] = "Exclude"};
    filter.description = config ? g_strdup_printf("'%s %s' in %s", keys[kind], glob, config)
                                : g_strdup_printf("%s '%s'", options[kind], glob);
    g_array_append_val(filters->list, filter);
    return true;
}

static bool filter_matches(const Filter *filter, const char *path, const char *name)
{
    if (filter->folder) {
        const char *inside = *filter->folder ? fx_path_inside(path, filter->folder) : nullptr;
        name = inside ? inside : path;
    }
    return g_regex_match(filter->regex, name, 0, nullptr);
}

static bool is_included(const FxFilters *filters, const char *path, const char *name)
{
    bool has_includes = false;
    FX_ARRAY_FOREACH (const Filter, filter, filters->list) {
        if (filter->kind == FX_INCLUDE && filter_matches(filter, path, name))
            return true;
        has_includes |= filter->kind == FX_INCLUDE;
    }
    return !has_includes;
}

bool fx_filters_admit(FxFilters *filters, const char *path, const char *name)
{
    bool included = is_included(filters, path, name);
    bool admitted = included;
    FX_ARRAY_FOREACH (Filter, filter, filters->list) {
        if (included && filter->kind == FX_EXCLUDE && filter_matches(filter, path, name)) {
            filter->has_refused = true;
            admitted = false;
        }
    }
    filters->has_admitted |= admitted;
    if (!admitted && !filters->refused_example)
        filters->refused_example = g_strdup(name);
    return admitted;
}

static char *describe_filters(const FxFilters *filters, FxFilterKind kind, const char *conjunction)
{
    GString *list = g_string_new(nullptr);
    FX_ARRAY_FOREACH (const Filter, filter, filters->list)
        if (filter->kind == kind && (kind == FX_INCLUDE || filter->has_refused))
            g_string_append_printf(list, "%s%s", list->len ? conjunction : "", filter->description);
    return g_string_free(list, false);
}

char *fx_filters_blame(const FxFilters *filters, const char *root)
{
    if (filters->has_admitted || !filters->refused_example)
        return nullptr;
    g_autofree char *excludes = describe_filters(filters, FX_EXCLUDE, " and ");
    if (*excludes)
        return g_strdup_printf("no source is left after %s", excludes);
    g_autofree char *includes = describe_filters(filters, FX_INCLUDE, " or ");
    return g_strdup_printf("no source matches %s; names look like %s, relative to %s", includes,
                           filters->refused_example, root);
}
