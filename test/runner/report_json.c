/* Writes the JSON report, and reads it back for merging. docs/testing.md lists its fields. */
#include "test/runner/report.h"

#include "common/error.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static const char *message_key(Disposition disposition)
{
    return disposition == DISPOSITION_EXECUTABLE ? "message" : "reason";
}

static json_t *pack_case(const Case *test)
{
    return json_pack("{ss si ss ss ss* si sf}", "name", test->name, "ordinal", test->ordinal,
                     "disposition", disposition_names[test->disposition], "result",
                     result_names[test->result], message_key(test->disposition), test->message,
                     "attempts", test->attempts, "duration", test->duration);
}

void report_json(const Run *run)
{
    json_t *tests = json_array();
    for (guint i = 0; i < run->cases->len; i++)
        json_array_append_new(tests, pack_case(run->cases->pdata[i]));
    guint flaky = run_count(run, RESULT_FLAKY);
    g_autoptr(json_t) report = json_pack(
        "{ss si si si si si si sf si si ss so}", "profile", run->profile, "total", run->total,
        "selected", run->cases->len, "passed", run_count(run, RESULT_PASSED) + flaky, "failed",
        run_count(run, RESULT_FAILED), "skipped", run_count(run, RESULT_SKIPPED), "flaky", flaky,
        "duration", run->duration, "shard_count", run->shard_count, "shard_index", run->shard_index,
        "selection", run->selection, "tests", tests);
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
}

/* Returns the index of `name`, or `count` if it is not there. */
static guint find_name(const char *const *names, guint count, const char *name)
{
    guint index = 0;
    while (index < count && !g_str_equal(names[index], name))
        index++;
    return index;
}

static bool unpack_case(Run *run, json_t *entry, GError **error)
{
    const char *name, *disposition, *result;
    int ordinal, attempts;
    double duration;
    json_error_t problem;
    if (json_unpack_ex(entry, &problem, 0, "{ss si ss ss si sF}", "name", &name, "ordinal",
                       &ordinal, "disposition", &disposition, "result", &result, "attempts",
                       &attempts, "duration", &duration) != 0)
        return fx_fail(error, "%s", problem.text);
    Case *test = case_new(name);
    g_ptr_array_add(run->cases, test);
    test->ordinal = (guint)ordinal;
    test->attempts = (guint)attempts;
    test->duration = duration;
    test->disposition = find_name(disposition_names, DISPOSITION_COUNT, disposition);
    case_conclude(test, find_name(result_names, RESULT_COUNT, result),
                  json_string_value(json_object_get(entry, message_key(test->disposition))));
    bool plain_pass = test->result == RESULT_PASSED && test->disposition == DISPOSITION_EXECUTABLE;
    if (test->disposition == DISPOSITION_COUNT || test->result == RESULT_COUNT ||
        (!plain_pass && !test->message))
        return fx_fail(error, "'%s' has no valid disposition, result and reason", name);
    return true;
}

static Run *unpack_run(const char *path, GError **error)
{
    const char *profile, *selection;
    int total, shard_count, shard_index;
    double duration;
    json_t *tests;
    json_error_t problem;
    g_autoptr(json_t) report = json_load_file(path, 0, &problem);
    if (!report ||
        json_unpack_ex(report, &problem, 0, "{ss ss si si si sF so}", "profile", &profile,
                       "selection", &selection, "total", &total, "shard_count", &shard_count,
                       "shard_index", &shard_index, "duration", &duration, "tests", &tests) != 0) {
        fx_fail(error, "%s", problem.text);
        return nullptr;
    }
    if (shard_index < 0 || shard_index >= shard_count) {
        fx_fail(error, "there is no shard %d of %d", shard_index, shard_count);
        return nullptr;
    }
    g_autoptr(Run) run = run_new(profile);
    run->selection = g_strdup(selection);
    run->total = (guint)total;
    run->shard_count = (guint)shard_count;
    run->shard_index = (guint)shard_index;
    run->duration = duration;
    for (size_t i = 0; i < json_array_size(tests); i++)
        if (!unpack_case(run, json_array_get(tests, i), error))
            return nullptr;
    return g_steal_pointer(&run);
}

Run *report_read_json(const char *path, GError **error)
{
    Run *run = unpack_run(path, error);
    if (!run)
        g_prefix_error(error, "%s is not a report from --json: ", path);
    return run;
}
