/* Builds and runs an annotated case. */
#include "test/checker/program.h"

#include "common/error.h"

#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

const char *variant_setting(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value ? value : fallback;
}

void outcome_clear(Outcome *outcome)
{
    g_free(outcome->output);
    g_free(outcome->errors);
    g_free(outcome->ending);
}

static char *remove_noise(const char *text, GError **error)
{
    g_autofree char *list = nullptr;
    if (!g_file_get_contents(SOURCE_ROOT "/test/lib/noise.txt", &list, nullptr, error))
        return nullptr;
    g_autofree char *pattern =
        g_strdup_printf("^.*(?:%s).*\\n?", g_strdelimit(g_strchomp(list), "\n", '|'));
    g_autoptr(GRegex) noise = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, error);
    return noise ? g_regex_replace_literal(noise, text, -1, 0, "", 0, error) : nullptr;
}

bool run_command(Outcome *outcome, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("$ %s\n", g_strstrip(command));
    (void)fflush(stdout);

    g_autofree char *errors = nullptr;
    int status;
    if (!g_spawn_command_line_sync(command, &outcome->output, &errors, &status, error))
        return false;
    outcome->ending = WIFSIGNALED(status)
                          ? g_strdup_printf("signal %s", sigabbrev_np(WTERMSIG(status)))
                          : g_strdup_printf("%d", WEXITSTATUS(status));
    outcome->errors = remove_noise(errors, error);
    return outcome->errors != nullptr;
}

static bool compile(const char *launcher, const char *arguments, GString *diagnostics,
                    GError **error)
{
    g_auto(Outcome) outcome = {};
    if (!run_command(&outcome, error, "%s %s %s %s", launcher, variant_setting("TEST_CC", "gcc"),
                     variant_setting("TEST_CFLAGS", ""), arguments))
        return false;
    g_string_append(diagnostics, outcome.errors);
    return g_str_equal(outcome.ending, "0") ||
           fx_fail(error, "the build ended with %s:\n%s", outcome.ending, outcome.errors);
}

bool build_and_run(const char *source, const char *flags, const char *launcher, const char *folder,
                   GString *diagnostics, Outcome *outcome, GError **error)
{
    const char *linkage = variant_setting("TEST_LINKAGE", "default");
    g_autofree char *quoted = g_shell_quote(source);
    g_autofree char *program =
        g_strconcat(folder, "/case", variant_setting("TEST_EXE", ""), nullptr);
    g_autofree char *link = nullptr;
    g_mkdir(folder, 0777); /* a failure shows when the compiler writes there */
    if (g_str_equal(linkage, "shared")) {
        /* All of the case is in the library, even main. */
        g_autofree char *library =
            g_strdup_printf("-shared -fPIC %s %s -o %s/libcase.so -lm", quoted, flags, folder);
        if (!compile(launcher, library, diagnostics, error))
            return false;
        link = g_strdup_printf("%s/libcase.so -o %s", folder, program);
    } else {
        /* Any other linkage is the name of a flag: static, static-pie, no-pie. */
        g_autofree char *flag =
            g_str_equal(linkage, "default") ? g_strdup("") : g_strconcat("-", linkage, nullptr);
        link = g_strdup_printf("%s %s %s -o %s -lm", flag, quoted, flags, program);
    }
    return compile(launcher, link, diagnostics, error) &&
           run_command(outcome, error, "%s %s", variant_setting("TEST_RUN", ""), program);
}
