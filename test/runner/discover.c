/* The front ends. Each reads one kind of test file, and tells the plan what to run:
 *
 *     unit/NAME.c          the program that Meson built from it
 *     e2e/NAME.sh          each of its test_ functions, and likewise in outside/
 *     cases/KIND/NAME.c    check-case, for each group of the matrix file
 */
#include "test/runner/discover.h"

#include "common/error.h"
#include "test/runner/annotations.h"
#include "test/runner/files.h"
#include "test/runner/plan.h"

#include <string.h>

static const char call_script[] = SOURCE_ROOT "/test/lib/call.sh";

typedef struct {
    const char *path;
    const char *name; /* the path inside the suite, without its extension */
    const GPtrArray *annotations;
} TestFile;

/* Returns a test that takes its profile and variants from its own annotations. */
static Test describe(const char *name, const char *const *command, const GPtrArray *annotations)
{
    Test test = {.name = name,
                 .command = command,
                 .annotations = annotations,
                 .profile = annotations_get(annotations, "profile")};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        test.lists[axis] = annotations_get(annotations, axis_keys[axis]);
    return test;
}

static bool add_unit_test(Plan *plan, const TestFile *file, GError **error)
{
    g_autofree char *program = g_build_filename(BUILD_ROOT, "test", file->name, nullptr);
    const char *const command[] = {program, nullptr};
    Test test = describe(file->name, command, file->annotations);
    return plan_add(plan, &test, error);
}

/* Adds the test once for each word that the script's function `lister` prints. */
static bool add_for_each(Plan *plan, Test test, const char *lister, GError **error)
{
    const char *const *function = test.command;
    const char *const list[] = {function[0], function[1], function[2], lister, nullptr};
    g_autofree char *output = nullptr;
    g_autofree char *complaint = nullptr;
    int status;
    if (!g_spawn_sync(nullptr, (char **)list, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr,
                      &output, &complaint, &status, error))
        return false;
    if (status != 0) {
        test.unsupported_reason = g_strstrip(complaint);
        return plan_add(plan, &test, error);
    }
    g_auto(GStrv) words = split_words(output);
    for (char **word = words; *word; word++) {
        const char *const command[] = {function[0], function[1], function[2],
                                       function[3], *word,       nullptr};
        g_autofree char *name = g_build_path("/", test.name, *word, nullptr);
        Test one = test;
        one.name = name;
        one.command = command;
        if (!plan_add(plan, &one, error))
            return false;
    }
    return true;
}

/* A function has the annotations of the script's header, then those since the last function. */
static bool add_script(Plan *plan, const TestFile *file, GError **error)
{
    if (!annotations_get(file->annotations, "test"))
        return fx_fail(error, "it has no test: start one with `test_NAME() {`");
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    guint header_length = 0;
    for (guint i = 0; i < file->annotations->len; i++) {
        Annotation *annotation = file->annotations->pdata[i];
        if (!g_str_equal(annotation->key, "test")) {
            g_ptr_array_add(held, annotation);
            header_length += annotation->in_header ? 1 : 0;
            continue;
        }
        g_autofree char *name = g_build_path("/", file->name, annotation->value, nullptr);
        g_autofree char *function = g_strconcat("test_", annotation->value, nullptr);
        const char *const command[] = {"bash", call_script, file->path, function, nullptr};
        Test test = describe(name, command, held);
        const char *lister = annotations_get(held, "each");
        if (lister && plan_wants(plan, &test) ? !add_for_each(plan, test, lister, error)
                                              : !plan_add(plan, &test, error))
            return false;
        g_ptr_array_set_size(held, (int)header_length);
    }
    return true;
}

static bool matches_any(const char *patterns, const char *name)
{
    g_auto(GStrv) words = split_words(patterns);
    for (char **pattern = words; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, name))
            return true;
    return false;
}

static bool add_matrix_group(Plan *plan, const TestFile *file, GKeyFile *matrix, const char *group,
                             GError **error)
{
    g_autofree char *included = g_key_file_get_value(matrix, group, "cases", nullptr);
    g_autofree char *excluded = g_key_file_get_value(matrix, group, "except", nullptr);
    const char *short_name = file->name + strlen("cases/");
    if (!matches_any(included ? included : "*", short_name) || matches_any(excluded, short_name))
        return true;

    const char *const command[] = {BUILD_ROOT "/test/check-case", file->path, nullptr};
    g_autofree char *profile = g_key_file_get_value(matrix, group, "profile", nullptr);
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
    Test test = {.name = file->name,
                 .command = command,
                 .annotations = file->annotations,
                 .profile = profile};
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        g_ptr_array_add(lists, g_key_file_get_value(matrix, group, axis_keys[axis], nullptr));
        test.lists[axis] = lists->pdata[axis];
    }
    return plan_add(plan, &test, error);
}

static bool add_annotated_case(Plan *plan, const TestFile *file, GError **error)
{
    g_autofree char *path = g_build_filename(plan->options->suite, "matrix.conf", nullptr);
    g_autoptr(GKeyFile) matrix = g_key_file_new();
    bool ok = g_key_file_load_from_file(matrix, path, G_KEY_FILE_NONE, error);
    g_auto(GStrv) groups = g_key_file_get_groups(matrix, nullptr);
    for (char **group = groups; ok && *group; group++)
        ok = add_matrix_group(plan, file, matrix, *group, error);
    if (!ok)
        g_prefix_error(error, "with %s: ", path);
    return ok;
}

static const struct {
    const char *pattern;
    bool (*add)(Plan *, const TestFile *, GError **);
} front_ends[] = {
    {"unit/*.c", add_unit_test},
    {"e2e/*.sh", add_script},
    {"cases/*/*.c", add_annotated_case},
    {"outside/*.sh", add_script},
};

GPtrArray *discover_cases(const Options *options, GError **error)
{
    g_autoptr(Plan) plan = plan_new(options, error);
    if (!plan)
        return nullptr;
    for (gsize i = 0; i < G_N_ELEMENTS(front_ends); i++) {
        g_auto(GStrv) paths = files_matching(options->suite, front_ends[i].pattern);
        for (char **path = paths; *path; path++) {
            const char *inside = *path + strlen(options->suite) + 1;
            g_autofree char *name = g_strndup(inside, (gsize)(strrchr(inside, '.') - inside));
            g_autoptr(GPtrArray) annotations = annotations_read(*path, error);
            const TestFile file = {*path, name, annotations};
            if (!annotations || !front_ends[i].add(plan, &file, error)) {
                g_prefix_error(error, "%s: ", *path);
                return nullptr;
            }
        }
    }
    return g_ptr_array_ref(plan->cases);
}
