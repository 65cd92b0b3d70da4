/* Puts a map with no counters into an object, by having the compiler include fxcc_unmeasured.h. The
 * map travels in a macro, so that the command is the same each time and ccache can match it. */
#include "driver/unmeasured.h"

#include "common/map.h"
#include "common/paths.h"
#include "driver/files.h"
#include "driver/reproducible.h"
#include "driver/words.h"

#include <string.h>

/* A command's word may be 128 KiB long, and a byte of the map takes four. */
static constexpr int MAX_MAP_SIZE = 30000;

/* With no parse to go by, each indented line that ends a statement stands for an item, so that
 * gates count the file as not covered. */
static void guess_items(FxMap *map, const char *text)
{
    guint32 line = 1;
    for (const char *at = text; *at != '\0'; line++) {
        gsize length = strcspn(at, "\n");
        bool in_body = g_ascii_isspace(at[0]) || memchr(at, '{', length);
        if (in_body && memchr(at, ';', length)) {
            FxItem item = {.place = {.line = line, .column = 1}};
            g_array_append_val(map->items, item);
        }
        at += length + (at[length] == '\n');
    }
}

static char *map_path(const FxUnit *unit)
{
    if (unit->stdin_copy)
        return g_strdup("<stdin>");
    g_autofree char *root = unit->options.reproducible ? fx_reproducible_root(unit) : nullptr;
    return fx_path_in_map(unit->source->word, root);
}

static GBytes *pack_map(const FxUnit *unit, const char *reason)
{
    g_autofree char *text = nullptr;
    gsize size = 0;
    const char *path = unit->stdin_copy ? unit->stdin_copy : unit->source->word;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_file_get_contents(path, &text, &size, nullptr))
        return nullptr;
    g_autoptr(FxMap) map = fx_map_new();
    FxMapFile file = {map_path(unit), fx_source_hash(text, size)};
    g_array_append_val(map->files, file);
    FxFunction whole_file = {.name = g_strdup(""),
                             .place = {.line = 1, .column = 1},
                             .end_line = 1,
                             .skipped = g_strdup(reason)};
    g_array_append_val(map->functions, whole_file);
    if (unit->source->kind == FX_INPUT_C)
        guess_items(map, text);
    GBytes *packed = fx_map_pack(map);
    /* The later lines of a huge file must go. It is still listed, and still fails a gate. */
    while (g_bytes_get_size(packed) > MAX_MAP_SIZE) {
        g_bytes_unref(packed);
        g_array_set_size(map->items, map->items->len / 2);
        packed = fx_map_pack(map);
    }
    return packed;
}

static void add_map_flags(GPtrArray *command, GBytes *packed)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(packed, &size);
    g_autoptr(GString) macro = g_string_new("-D__FXCC_MAP=");
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(macro, "%u,", bytes[i]);
    fx_words_add(command, macro->str, "-include", "fxcc_unmeasured.h", nullptr);
}

FxStatus fx_compile_unmeasured(const FxUnit *unit, const char *reason, bool quiet)
{
    /* Nothing may stand before a C++ module's declaration. */
    bool uses_modules =
        fx_arguments_match(unit->arguments, FX_LIST("-fmodule*", "-fprebuilt-module*"));
    g_autoptr(GBytes) packed =
        unit->options.coverage && !uses_modules ? pack_map(unit, reason) : nullptr;
    g_autoptr(GPtrArray) command = fx_unit_plain_command(unit);
    if (packed)
        add_map_flags(command, packed);
    else
        fx_unit_add_dependencies(unit, command);
    /* The dependency file must not name our header, so a pass without it writes that. */
    pid_t lister = 0;
    if (packed && fx_arguments_have(unit->arguments, FX_ROLE_DEPENDENCY)) {
        g_autoptr(GPtrArray) preprocessor = fx_unit_preprocess_command(unit);
        lister =
            fx_process_start(preprocessor, (FxStreams){unit->stdin_copy, "/dev/null", "/dev/null"});
    }
    FxStatus status = fx_process_run(
        command, (FxStreams){.input = unit->stdin_copy, .errors = quiet ? "/dev/null" : nullptr});
    if (lister)
        fx_process_wait(lister);
    return status;
}
