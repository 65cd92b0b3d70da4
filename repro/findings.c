/* The causes of differences between builds, and a list of those that were found. */
#include "repro/findings.h"

#include <stdio.h>

/* The text report gives this many lines of evidence for a cause. JSON has them all. */
static constexpr int SHOWN_LIMIT = 8;

static const struct {
    const char *id;
    const char *summary;
    const char *remedy;
} causes[FX_CAUSE_COUNT] = {
    [FX_CAUSE_CONTENT] = {"content", "the code or data itself differs",
                          "build from the same source, with the same flags and order of inputs"},
    [FX_CAUSE_TOOLCHAIN] = {"toolchain", "a different compiler, linker or set of flags",
                            "use the same versions and flags; 'fxrepro manifest' records them"},
    [FX_CAUSE_MEMBER_ORDER] = {"member-order", "the archive's members are in a different order",
                               "sort the list of objects, with LC_ALL=C"},
    [FX_CAUSE_IMAGE_BASE] = {"image-base", "the image base, which GNU ld derives from the -o path",
                             "link with -Wl,--disable-auto-image-base or -Wl,--image-base=ADDRESS"},
    [FX_CAUSE_BUILD_PATH] = {"build-path", "the path of the build or source folder",
                             "compile with -ffile-prefix-map=$PWD=. (and one for each other "
                             "folder), or use fxcc -reproducible"},
    [FX_CAUSE_PDB_PATH] = {"pdb-path", "the path of the PDB",
                           "link with /pdbaltpath:%_PDB% (for MinGW's lld, "
                           "-Wl,-Xlink=-pdbaltpath:%_PDB%)"},
    [FX_CAUSE_TEMPORARY_NAME] = {"temporary-name", "the random name of a temporary file",
                                 "compile with -c and link in a second step, or use fxcc "
                                 "-reproducible"},
    [FX_CAUSE_OUTPUT_NAME] = {"output-name", "the name of the output",
                              "give the same file name to -o, or LIBRARY in a .def file"},
    [FX_CAUSE_RANDOM_SEED] = {"random-seed", "random numbers in the names of LTO sections",
                              "compile with -frandom-seed=NAME, a different name for each source"},
    [FX_CAUSE_DEBUG_INFO] = {"debug-info", "the debug information differs, but not the code",
                             "build from the same text, to the line and column, with "
                             "-ffile-prefix-map=$PWD=."},
    [FX_CAUSE_DATE_MACRO] = {"date-macro", "the text of __DATE__, __TIME__ or __TIMESTAMP__",
                             "set SOURCE_DATE_EPOCH, or use fxcc -reproducible (GCC's "
                             "__TIMESTAMP__ needs that, or -D__TIMESTAMP__=...)"},
    [FX_CAUSE_TIMESTAMP] = {"timestamp", "the time of the build",
                            "run fxrepro normalize after any strip, or link with "
                            "-Wl,--no-insert-timestamp or /Brepro"},
    [FX_CAUSE_ARCHIVE_METADATA] = {"archive-metadata",
                                   "the dates, owners or modes of an archive's members",
                                   "run fxrepro normalize, or use ar's D modifier (ar rcD)"},
    [FX_CAUSE_VERSION_DATE] = {"version-date", "a date in the version resource",
                               "leave the file date of VS_FIXEDFILEINFO at 0"},
    [FX_CAUSE_BINDING] = {"bound-imports", "imports bound to the DLLs of one machine",
                          "do not run bind or editbin /bind on a release"},
    [FX_CAUSE_MANAGED] = {"dotnet", "a .NET assembly, whose module ID is random",
                          "compile with /deterministic"},
    [FX_CAUSE_SIGNATURE] = {"signature", "an Authenticode signature",
                            "compare with fxrepro diff --ignore-signature"},
    [FX_CAUSE_IDENTITY] = {"build-id", "the ID of debug information that is kept elsewhere",
                           "compile with -ffile-prefix-map=$PWD=.; run fxrepro normalize with the "
                           "PDB beside the image"},
    [FX_CAUSE_CHECKSUM] = {"checksum", "the PE checksum", "run fxrepro normalize"},
};

/* Texts in the order in which they came, each once. */
typedef struct {
    GPtrArray *texts;
    GHashTable *seen;
} TextSet;

struct FxFindings {
    TextSet evidence[FX_CAUSE_COUNT];
    TextSet derived[FX_CAUSE_COUNT];
};

static guint set_size(const TextSet *set)
{
    return set->texts ? set->texts->len : 0;
}

/* The text comes from a file, so it must not be able to steer a terminal. */
static void set_add(TextSet *set, const char *raw)
{
    if (!set->texts) {
        set->texts = g_ptr_array_new_with_free_func(g_free);
        set->seen = g_hash_table_new(g_str_hash, g_str_equal);
    }
    g_autofree char *text = g_utf8_make_valid(raw, -1);
    for (char *at = text; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    if (g_hash_table_contains(set->seen, text))
        return;
    g_hash_table_add(set->seen, text);
    g_ptr_array_add(set->texts, g_steal_pointer(&text));
}

static void set_clear(TextSet *set)
{
    g_clear_pointer(&set->seen, g_hash_table_unref);
    g_clear_pointer(&set->texts, g_ptr_array_unref);
}

FxFindings *fx_findings_new()
{
    return g_new0(FxFindings, 1);
}

void fx_findings_free(FxFindings *findings)
{
    for (FxCause cause = 0; cause < FX_CAUSE_COUNT; cause++) {
        set_clear(&findings->evidence[cause]);
        set_clear(&findings->derived[cause]);
    }
    g_free(findings);
}

void fx_findings_add(FxFindings *findings, FxCause cause, const char *member, const char *format,
                     ...)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    if (member)
        g_string_printf(text, "%s: ", member);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    set_add(&findings->evidence[cause], text->str);
}

void fx_findings_add_derived(FxFindings *findings, FxCause cause, const char *name)
{
    set_add(&findings->derived[cause], name);
}

FxCause fx_findings_first(const FxFindings *findings)
{
    FxCause cause = 0;
    while (cause < FX_CAUSE_COUNT && set_size(&findings->evidence[cause]) == 0)
        cause++;
    return cause;
}

bool fx_findings_any(const FxFindings *findings)
{
    return fx_findings_first(findings) != FX_CAUSE_COUNT;
}

static void print_set(const TextSet *set, const char *prefix, const char *separator)
{
    guint size = set_size(set);
    for (guint i = 0; i < MIN(size, SHOWN_LIMIT); i++)
        printf("%s%s", i == 0 ? prefix : separator, (const char *)set->texts->pdata[i]);
    if (size > SHOWN_LIMIT)
        printf("%sand %u more", separator, size - SHOWN_LIMIT);
    if (size > 0)
        putchar('\n');
}

void fx_findings_print(const FxFindings *findings)
{
    for (FxCause cause = 0; cause < FX_CAUSE_COUNT; cause++) {
        if (set_size(&findings->evidence[cause]) == 0)
            continue;
        printf("  %s: %s\n", causes[cause].id, causes[cause].summary);
        print_set(&findings->evidence[cause], "    ", "\n    ");
        print_set(&findings->derived[cause], "    derived from it: ", ", ");
        printf("    fix: %s\n", causes[cause].remedy);
    }
}

static json_t *set_to_json(const TextSet *set)
{
    json_t *array = json_array();
    for (guint i = 0; i < set_size(set); i++)
        json_array_append_new(array, json_string(set->texts->pdata[i]));
    return array;
}

json_t *fx_findings_to_json(const FxFindings *findings)
{
    json_t *array = json_array();
    for (FxCause cause = 0; cause < FX_CAUSE_COUNT; cause++)
        if (set_size(&findings->evidence[cause]) > 0)
            json_array_append_new(array,
                                  json_pack("{ss ss so so ss}", "cause", causes[cause].id,
                                            "summary", causes[cause].summary, "evidence",
                                            set_to_json(&findings->evidence[cause]), "derived",
                                            set_to_json(&findings->derived[cause]), "fix",
                                            causes[cause].remedy));
    return array;
}

json_t *fx_json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : nullptr;
    return valid ? json_string(valid) : json_null();
}
