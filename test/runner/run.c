/* Cases, runs and shards. */
#include "test/runner/run.h"

const char *const disposition_names[DISPOSITION_COUNT] = {"Executable", "Diagnostic", "Unsupported",
                                                          "Legacy"};
const char *const result_names[RESULT_COUNT] = {"passed", "flaky", "failed", "skipped"};

Case *case_new(const char *name)
{
    Case *test = g_new0(Case, 1);
    test->name = g_utf8_make_valid(name, -1);
    test->result = RESULT_SKIPPED;
    return test;
}

void case_free(gpointer data)
{
    Case *test = data;
    g_free(test->name);
    g_strfreev(test->command);
    g_strfreev(test->environment);
    g_free(test->message);
    g_free(test);
}

void case_conclude(Case *test, Result result, const char *message)
{
    char *text = message ? g_utf8_make_valid(message, -1) : nullptr;
    g_free(test->message);
    test->message = text;
    test->result = result;
}

void case_skip(Case *test, Disposition disposition, const char *reason)
{
    test->disposition = disposition;
    case_conclude(test, RESULT_SKIPPED, reason);
}

Run *run_new(const char *profile)
{
    Run *run = g_new0(Run, 1);
    run->profile = g_strdup(profile);
    run->shard_count = 1;
    run->cases = g_ptr_array_new_with_free_func(case_free);
    return run;
}

void run_free(Run *run)
{
    g_free(run->profile);
    g_free(run->selection);
    g_ptr_array_unref(run->cases);
    g_free(run);
}

void run_take_shard(Run *run, GPtrArray *filtered)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    run->total = filtered->len;
    g_autofree Case **cases = (Case **)g_ptr_array_steal(filtered, nullptr);
    for (guint ordinal = 0; ordinal < run->total; ordinal++) {
        Case *test = cases[ordinal];
        test->ordinal = ordinal;
        g_checksum_update(digest, (const guchar *)test->name, -1);
        if (ordinal % run->shard_count == run->shard_index)
            g_ptr_array_add(run->cases, test);
        else
            case_free(test);
    }
    run->selection = g_strdup(g_checksum_get_string(digest));
}

guint run_count(const Run *run, Result result)
{
    guint count = 0;
    for (guint i = 0; i < run->cases->len; i++) {
        const Case *test = run->cases->pdata[i];
        count += test->result == result;
    }
    return count;
}

bool run_succeeded(const Run *run, bool strict)
{
    for (guint i = 0; i < run->cases->len; i++) {
        const Case *test = run->cases->pdata[i];
        if (test->result == RESULT_FAILED ||
            (strict && test->disposition == DISPOSITION_UNSUPPORTED))
            return false;
    }
    return true;
}
