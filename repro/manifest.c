/* Lists of SHA-256 hashes in the form of sha256sum, and the record of how the files were built. */
#include "repro/manifest.h"

#include "common/error.h"
#include "common/text_file.h"
#include "repro/clues.h"
#include "repro/patches.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

/* Only these are recorded: the rest of an environment may hold secrets. */
static const char *const flag_variables[] = {"FXCC_FLAGS", "CPPFLAGS", "CFLAGS",
                                             "LDFLAGS",    "LDLIBS",   nullptr};
static const char *const other_variables[] = {"CC", "FXCC_CC", "FXCC_CONFIG", "SOURCE_DATE_EPOCH",
                                              nullptr};

static void add_to_hash(gpointer hash, const void *bytes, gsize size)
{
    sha256_update(hash, size, bytes);
}

/* GLib's SHA-256 does not use the processor's instructions for it, and is several times slower. */
char *fx_sha256_of_file(const char *path, GError **error)
{
    g_autoptr(FxReader) reader = fx_reader_open(path, error);
    if (!reader)
        return nullptr;
    struct sha256_ctx hash;
    guint8 digest[SHA256_DIGEST_SIZE];
    char text[BASE16_ENCODE_LENGTH(sizeof digest)];
    sha256_init(&hash);
    fx_patches_stream(reader, 0, reader->size, nullptr, 0, add_to_hash, &hash);
    sha256_digest(&hash, sizeof digest, digest);
    base16_encode_update(text, sizeof digest, digest);
    return fx_reader_ok(reader, error) ? g_strndup(text, sizeof text) : nullptr;
}

static void free_entry(gpointer data)
{
    FxManifestEntry *entry = data;
    g_free(entry->path);
    g_free(entry->sha256);
    g_free(entry);
}

static void add_entry(GPtrArray *entries, char *path, char *sha256)
{
    FxManifestEntry *entry = g_new(FxManifestEntry, 1);
    *entry = (FxManifestEntry){path, sha256};
    g_ptr_array_add(entries, entry);
}

GPtrArray *fx_manifest_make(char **paths, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    for (; *paths; paths++) {
        char *sha256 = fx_sha256_of_file(*paths, error);
        if (!sha256)
            return nullptr;
        add_entry(entries, g_strdup(*paths), sha256);
    }
    return g_steal_pointer(&entries);
}

char *fx_manifest_format(const GPtrArray *entries)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < entries->len; i++) {
        const FxManifestEntry *entry = entries->pdata[i];
        /* A backslash before the hash says that the name has escapes. */
        g_autoptr(GString) name = g_string_new(entry->path);
        guint escapes = g_string_replace(name, "\\", "\\\\", 0);
        escapes += g_string_replace(name, "\n", "\\n", 0);
        escapes += g_string_replace(name, "\r", "\\r", 0);
        g_string_append_printf(text, "%s%s  %s\n", escapes ? "\\" : "", entry->sha256, name->str);
    }
    return g_string_free(text, false);
}

static bool parse_line(const GRegex *form, const char *line, GPtrArray *entries)
{
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(form, line, 0, &match))
        return false;
    g_autofree char *escape = g_match_info_fetch(match, 1);
    g_autofree char *name = g_match_info_fetch_named(match, "name");
    g_autofree char *hash = g_match_info_fetch_named(match, "hash");
    add_entry(entries, escape[0] ? g_strcompress(name) : g_strdup(name), g_ascii_strdown(hash, -1));
    return true;
}

GPtrArray *fx_manifest_read(const char *path, GError **error)
{
    g_autofree char *text = fx_text_file_read(path, error);
    if (!text)
        return nullptr;
    g_autoptr(GRegex) form =
        g_regex_new("^\\s*(\\\\?)(?:(?<hash>[[:xdigit:]]{64})[ \\t][ *]?(?<name>[^\\r]+)"
                    "|SHA256 ?\\((?<name>.+)\\) ?= (?<hash>[[:xdigit:]]{64}))\\r?$",
                    G_REGEX_RAW | G_REGEX_DUPNAMES, 0, nullptr);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(free_entry);
    for (guint i = 0; lines[i]; i++) {
        char first = lines[i][strspn(lines[i], " \t\r")];
        if (first != '\0' && first != '#' && !parse_line(form, lines[i], entries)) {
            fx_fail(error, "%s:%u: expected a SHA-256 hash, two spaces and a file's name", path,
                    i + 1);
            return nullptr;
        }
    }
    if (entries->len == 0) {
        fx_fail(error, "%s: lists no files", path);
        return nullptr;
    }
    return g_steal_pointer(&entries);
}

/* The keys of `found` are a set that keeps its order. */
static void collect_toolchain(FxReader *reader, const FxLayout *layout, json_t *found)
{
    for (guint i = 0; layout->format != FX_FORMAT_OTHER && i < layout->regions->len; i++) {
        const FxRegion *region = &g_array_index(layout->regions, FxRegion, i);
        g_autoptr(GString) bytes = fx_layout_read_region(layout, reader, region);
        g_autoptr(GArray) clues = fx_clues_find(bytes, region);
        for (guint j = 0; j < clues->len; j++)
            if (g_array_index(clues, FxClue, j).cause == FX_CAUSE_TOOLCHAIN)
                json_object_set_new(found, g_array_index(clues, FxClue, j).text, json_null());
    }
    for (guint i = 0; i < layout->fields->len; i++) {
        const FxField *field = &g_array_index(layout->fields, FxField, i);
        if (field->kind == FX_FIELD_LINKER) {
            g_autofree char *value = fx_field_describe(field, reader);
            g_autofree char *text = g_strjoin(" ", field->name, value, nullptr);
            json_object_set_new(found, text, json_null());
        }
    }
    for (guint i = 0; i < layout->members->len; i++)
        collect_toolchain(reader, layout->members->pdata[i], found);
}

/* A list may name any file, so one that cannot be parsed just has no toolchain. */
static json_t *describe_file(const FxManifestEntry *entry)
{
    g_autoptr(FxReader) reader = fx_reader_open(entry->path, nullptr);
    g_autoptr(FxLayout) layout = reader ? fx_layout_read(reader, nullptr) : nullptr;
    json_auto_t *found = json_object();
    json_t *toolchain = json_array();
    if (layout)
        collect_toolchain(reader, layout, found);
    for (void *at = json_object_iter(found); at; at = json_object_iter_next(found, at))
        json_array_append_new(toolchain, json_string(json_object_iter_key(at)));
    return json_pack("{so ss so}", "file", fx_json_text(entry->path), "sha256", entry->sha256,
                     "toolchain", toolchain);
}

static json_t *describe_compiler(const char *compiler, GError **error)
{
    g_autofree char *command = g_strconcat("env LC_ALL=C ", compiler, " --version", nullptr);
    g_autofree char *version = nullptr;
    g_autofree char *complaints = nullptr;
    int status = 0;
    if (!g_spawn_command_line_sync(command, &version, &complaints, &status, error) ||
        !g_spawn_check_wait_status(status, error)) {
        g_prefix_error(error, "cannot run '%s --version': ", compiler);
        return nullptr;
    }
    version[strcspn(version, "\r\n")] = '\0';
    return json_pack("{so so}", "command", fx_json_text(compiler), "version",
                     fx_json_text(version));
}

/* Also appends each value to `joined`, if that is not null. */
static void add_variables(json_t *object, const char *const *names, GString *joined)
{
    for (; *names; names++) {
        const char *value = g_getenv(*names);
        if (value)
            json_object_set_new(object, *names, fx_json_text(value));
        if (value && joined)
            g_string_append_printf(joined, "%s%s", joined->len > 0 ? " " : "", value);
    }
}

json_t *fx_manifest_record(const GPtrArray *entries, const char *compiler, const char *flags,
                           GError **error)
{
    if (!compiler)
        compiler = g_getenv("CC") ? g_getenv("CC") : g_getenv("FXCC_CC");
    json_t *described = compiler && compiler[0] ? describe_compiler(compiler, error) : json_null();
    if (!described)
        return nullptr;
    g_autoptr(GString) joined = g_string_new(nullptr);
    json_t *environment = json_object();
    add_variables(environment, other_variables, nullptr);
    add_variables(environment, flag_variables, joined);
    json_t *files = json_array();
    for (guint i = 0; i < entries->len; i++)
        json_array_append_new(files, describe_file(entries->pdata[i]));
    return json_pack("{ss so so so so}", "fxrepro", FXCC_VERSION, "compiler", described, "flags",
                     fx_json_text(flags ? flags : joined->str), "environment", environment, "files",
                     files);
}
