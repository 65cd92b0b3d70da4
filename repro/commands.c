/* The commands of fxrepro: each runs one job and prints its result as text or JSON. */
#include "repro/commands.h"

#include "common/error.h"
#include "repro/check.h"
#include "repro/diff.h"
#include "repro/manifest.h"
#include "repro/normalize.h"
#include "repro/verify.h"

#include <stdio.h>

/* Prints `document` if JSON was asked for, and takes it. */
static FxStatus finish(const FxReproOptions *options, json_t *document, FxStatus status)
{
    if (options->json) {
        json_dumpf(document, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(document);
    return status;
}

/* Reports an error on the standard error, and returns it as a JSON object. */
static json_t *report_error(const GError *error)
{
    fflush(stdout);
    fprintf(stderr, "fxrepro: %s\n", error->message);
    return json_pack("{so}", "error", fx_json_text(error->message));
}

FxStatus fx_command_fail(const FxReproOptions *options, const GError *error)
{
    return finish(options, report_error(error), FX_STATUS_ERROR);
}

static FxStatus status_of(const FxFindings *findings)
{
    return fx_findings_any(findings) ? FX_STATUS_FINDING : FX_STATUS_CLEAN;
}

/* An error outweighs a finding. */
static FxStatus worse(FxStatus a, FxStatus b)
{
    return a == FX_STATUS_ERROR || b == FX_STATUS_CLEAN ? a : b;
}

/* Does one file's job, prints its text and adds to its JSON object. */
typedef FxStatus (*FileJob)(const FxReproOptions *options, const char *path, json_t *object,
                            GError **error);

/* A file that fails does not stop the rest. */
static FxStatus for_each_file(const FxReproOptions *options, FileJob job)
{
    FxStatus status = FX_STATUS_CLEAN;
    json_t *files = json_array();
    for (char **path = options->operands; *path; path++) {
        g_autoptr(GError) error = nullptr;
        json_t *object = json_pack("{so}", "file", fx_json_text(*path));
        status = worse(status, job(options, *path, object, &error));
        if (error)
            json_object_update_new(object, report_error(error));
        json_array_append_new(files, object);
    }
    return finish(options, json_pack("{so}", "files", files), status);
}

static FxStatus normalize_file(const FxReproOptions *options, const char *path, json_t *object,
                               GError **error)
{
    g_auto(FxNormalized) result = {};
    if (!fx_normalize(path, options->pdb, options->stamp, &result, error))
        return FX_STATUS_ERROR;
    json_object_update_new(
        object, json_pack("{ss sb so so so}", "format", fx_format_name(result.format), "changed",
                          result.changed, "stamp",
                          result.has_stamp ? json_integer(result.stamp) : json_null(), "pdb",
                          fx_json_text(result.pdb), "note", fx_json_text(result.note)));
    if (options->json)
        return FX_STATUS_CLEAN;
    printf("%s: %s", path, result.changed ? "normalized" : "unchanged");
    if (result.has_stamp)
        printf(", stamp 0x%08X", result.stamp);
    if (result.pdb)
        printf(", paired with %s", result.pdb);
    if (result.note)
        printf(" (%s)", result.note);
    putchar('\n');
    return FX_STATUS_CLEAN;
}

FxStatus fx_command_normalize(const FxReproOptions *options)
{
    return for_each_file(options, normalize_file);
}

static FxStatus check_file(const FxReproOptions *options, const char *path, json_t *object,
                           GError **error)
{
    g_autoptr(FxFindings) findings = fx_check(path, options->stamp, options->allowed_paths, error);
    if (!findings)
        return FX_STATUS_ERROR;
    json_object_update_new(object, json_pack("{sb so}", "clean", !fx_findings_any(findings),
                                             "findings", fx_findings_to_json(findings)));
    if (!options->json) {
        printf("%s: %s\n", path, fx_findings_any(findings) ? "may not reproduce" : "clean");
        fx_findings_print(findings);
    }
    return status_of(findings);
}

FxStatus fx_command_check(const FxReproOptions *options)
{
    return for_each_file(options, check_file);
}

FxStatus fx_command_diff(const FxReproOptions *options)
{
    const char *first = options->operands[0], *second = options->operands[1];
    g_autoptr(GError) error = nullptr;
    g_autoptr(FxFindings) findings = fx_diff(first, second, options->ignore_signature, &error);
    if (!findings)
        return fx_command_fail(options, error);
    bool is_same = !fx_findings_any(findings);
    if (!options->json) {
        printf("%s and %s %s%s\n", first, second, is_same ? "are the same" : "differ",
               options->ignore_signature ? ", signatures aside" : "");
        fx_findings_print(findings);
    }
    return finish(options,
                  json_pack("{so so sb so}", "first", fx_json_text(first), "second",
                            fx_json_text(second), "same", is_same, "findings",
                            fx_findings_to_json(findings)),
                  status_of(findings));
}

static void print_verdict(const FxVerdict *verdict)
{
    for (guint i = 0; i < verdict->outputs->len; i++) {
        const FxVerifiedOutput *output = verdict->outputs->pdata[i];
        if (fx_findings_any(output->findings))
            printf("%s: the two builds differ\n", output->path);
        else
            printf("%s: reproducible, SHA-256 %s\n", output->path, output->sha256[0]);
        fx_findings_print(output->findings);
    }
    for (guint i = 0; i < verdict->culprits->len; i++)
        printf("The build depends on: %s\n", (const char *)verdict->culprits->pdata[i]);
    if (verdict->folder)
        printf("The builds are kept in %s\n", verdict->folder);
}

FxStatus fx_command_verify(const FxReproOptions *options)
{
    FxVerifyRequest request = {options->operands, options->outputs, options->keep,
                               options->ignore_signature};
    g_autoptr(GError) error = nullptr;
    g_autoptr(FxVerdict) verdict = fx_verify(&request, &error);
    if (!verdict)
        return fx_command_fail(options, error);
    if (!options->json)
        print_verdict(verdict);

    FxStatus status = FX_STATUS_CLEAN;
    json_t *files = json_array(), *culprits = json_array();
    for (guint i = 0; i < verdict->outputs->len; i++) {
        const FxVerifiedOutput *output = verdict->outputs->pdata[i];
        status = worse(status, status_of(output->findings));
        json_array_append_new(
            files, json_pack("{so sb s[ss] so}", "file", fx_json_text(output->path), "same",
                             !fx_findings_any(output->findings), "sha256", output->sha256[0],
                             output->sha256[1], "findings", fx_findings_to_json(output->findings)));
    }
    for (guint i = 0; i < verdict->culprits->len; i++)
        json_array_append_new(culprits, json_string(verdict->culprits->pdata[i]));
    return finish(options,
                  json_pack("{sb so so so}", "reproducible", status == FX_STATUS_CLEAN, "files",
                            files, "depends_on", culprits, "kept", fx_json_text(verdict->folder)),
                  status);
}

static bool save_manifest(const char *path, const char *list, const json_t *record, GError **error)
{
    g_autofree char *record_path = g_strconcat(path, FX_RECORD_SUFFIX, nullptr);
    g_autofree char *dumped = json_dumps(record, JSON_INDENT(2));
    g_autofree char *record_text = g_strconcat(dumped, "\n", nullptr);
    return g_file_set_contents(record_path, record_text, -1, error) &&
           g_file_set_contents(path, list, -1, error);
}

/* `fxrepro manifest -o SUMS *`, run again, names the list and its record too. */
static char **without_own_files(char **paths, const char *list)
{
    g_autofree char *own = list ? g_canonicalize_filename(list, nullptr) : nullptr;
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; *paths; paths++) {
        g_autofree char *path = g_canonicalize_filename(*paths, nullptr);
        const char *rest = own && g_str_has_prefix(path, own) ? path + strlen(own) : nullptr;
        if (!rest || (rest[0] != '\0' && !g_str_equal(rest, FX_RECORD_SUFFIX)))
            g_strv_builder_add(kept, *paths);
    }
    return g_strv_builder_end(kept);
}

static FxStatus write_manifest(const FxReproOptions *options)
{
    const char *path = options->outputs ? options->outputs[0] : nullptr;
    if (g_strcmp0(path, "-") == 0)
        path = nullptr;
    g_autoptr(GError) error = nullptr;
    g_auto(GStrv) files = without_own_files(options->operands, path);
    if (!files[0]) {
        fx_fail(&error, "%s: the list would replace the only file that it names", path);
        return fx_command_fail(options, error);
    }
    g_autoptr(GPtrArray) entries = fx_manifest_make(files, &error);
    if (!entries)
        return fx_command_fail(options, error);
    g_autofree char *list = fx_manifest_format(entries);
    if (!path && !options->json) {
        fputs(list, stdout);
        return FX_STATUS_CLEAN;
    }
    json_auto_t *record = fx_manifest_record(entries, options->compiler, options->flags, &error);
    if (!record || (path && !save_manifest(path, list, record, &error)))
        return fx_command_fail(options, error);
    return finish(options, json_incref(record), FX_STATUS_CLEAN);
}

/* As with sha256sum, names are relative to the working folder. One that is not there is looked for
 * beside the list. */
static FxStatus check_entry(const FxReproOptions *options, const char *list,
                            const FxManifestEntry *entry, json_t *files)
{
    g_autofree char *folder = g_path_get_dirname(list);
    g_autofree char *beside = g_build_filename(folder, entry->path, nullptr);
    const char *path = g_file_test(entry->path, G_FILE_TEST_EXISTS) ? entry->path : beside;
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    g_autoptr(GError) error = nullptr;
    g_autofree char *actual = exists ? fx_sha256_of_file(path, &error) : nullptr;
    bool is_same = g_strcmp0(actual, entry->sha256) == 0;
    json_t *object = json_pack("{so sb ss so}", "file", fx_json_text(entry->path), "same", is_same,
                               "expected", entry->sha256, "sha256", fx_json_text(actual));
    json_array_append_new(files, object);
    if (error) {
        json_object_update_new(object, report_error(error));
        return FX_STATUS_ERROR;
    }
    if (!options->json)
        printf("%s: %s%s\n", entry->path, is_same ? "OK" : "FAILED", exists ? "" : " (missing)");
    return is_same ? FX_STATUS_CLEAN : FX_STATUS_FINDING;
}

static FxStatus check_manifest(const FxReproOptions *options, const char *list, json_t *object,
                               GError **error)
{
    g_autoptr(GPtrArray) entries = fx_manifest_read(list, error);
    if (!entries)
        return FX_STATUS_ERROR;
    FxStatus status = FX_STATUS_CLEAN;
    json_t *files = json_array();
    for (guint i = 0; i < entries->len; i++)
        status = worse(status, check_entry(options, list, entries->pdata[i], files));
    json_object_update_new(object,
                           json_pack("{sb so}", "same", status == FX_STATUS_CLEAN, "files", files));
    g_autofree char *record = g_strconcat(list, FX_RECORD_SUFFIX, nullptr);
    if (status == FX_STATUS_FINDING && !options->json && g_file_test(record, G_FILE_TEST_EXISTS))
        printf("%s has the toolchain and flags of the listed files\n", record);
    return status;
}

FxStatus fx_command_manifest(const FxReproOptions *options)
{
    return options->check ? for_each_file(options, check_manifest) : write_manifest(options);
}
