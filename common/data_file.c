/* Checks an .fxcov file and finds its maps, slabs and records. Nothing in it is trusted. */
#include "common/data_file.h"

#include "common/each.h"
#include "common/error.h"
#include "common/file_map.h"

#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

typedef struct {
    FxDataFile *file;
    const guint8 *start;
    guint64 offset;
    guint64 end;
    guint64 default_id;
} Parser;

static guint32 load32(const Parser *parser, guint32 number)
{
    return parser->file->swapped ? GUINT32_SWAP_LE_BE(number) : number;
}

static guint64 load64(const Parser *parser, const uint64_t *number)
{
    return fx_data_file_load(parser->file, (const guint64 *)number);
}

static bool fail_at(const Parser *parser, const char *what, GError **error)
{
    return fx_fail(error, "damaged: %s at byte %" G_GUINT64_FORMAT, what, parser->offset);
}

static bool parse_header(Parser *parser, gsize size, GError **error)
{
    const struct fxcov_header *header = (const struct fxcov_header *)parser->start;
    if (size == 0 || parser->start[0] == '\0')
        return fx_fail(error, "damaged: it is blank, as after a full disk or an early kill");
    if (memcmp(parser->start, FXCOV_MAGIC, MIN(size, FXCOV_MAGIC_SIZE)) != 0)
        return fx_fail(error, "damaged, or not coverage data: it lacks the .fxcov signature");
    if (size < sizeof *header)
        return fx_fail(error, "damaged: the header is cut short");

    parser->file->swapped = header->byte_order != FXCOV_BYTE_ORDER;
    if (load32(parser, header->byte_order) != FXCOV_BYTE_ORDER)
        return fx_fail(error, "damaged: the byte order is unknown");
    if (load32(parser, header->version) != FXCOV_VERSION)
        return fx_fail(error, "it has format version %u, and this fxcc reads version %u",
                       load32(parser, header->version), FXCOV_VERSION);

    parser->offset = sizeof *header;
    parser->end = load64(parser, &header->end);
    if (parser->end < parser->offset || parser->end % FXCOV_ALIGNMENT != 0)
        return fx_fail(error, "damaged: the header gives an impossible size");
    if (parser->end > size)
        return fx_fail(error, "damaged: cut short at %zu of %" G_GUINT64_FORMAT " bytes", size,
                       parser->end);
    return true;
}

static bool parse_maps(Parser *parser, GError **error)
{
    const struct fxcov_header *header = (const struct fxcov_header *)parser->start;
    for (guint64 left = load64(parser, &header->unit_count); left > 0; left--) {
        FxPackedMap map = {.packed = parser->start + parser->offset};
        if (!fx_map_read_label(map.packed, parser->end - parser->offset, &map.label, error)) {
            g_prefix_error(error, "damaged: ");
            return false;
        }
        g_array_append_val(parser->file->maps, map);
        parser->file->counter_count += map.label.counter_count;
        parser->offset += fx_data_file_padded(map.label.size);
    }
    return true;
}

static void clear_share(gpointer share)
{
    g_free(((FxShare *)share)->context);
}

static void clear_series(gpointer series)
{
    g_array_unref(((FxSeries *)series)->slabs);
    g_array_unref(((FxSeries *)series)->shares);
}

static void begin_series(const Parser *parser, guint64 id)
{
    FxSeries series = {id, g_array_new(false, false, sizeof(FxSlab)),
                       g_array_new(false, false, sizeof(FxShare))};
    g_array_set_clear_func(series.shares, clear_share);
    g_array_append_val(parser->file->series, series);
}

static FxSeries *current_series(const Parser *parser)
{
    GArray *series = parser->file->series;
    if (series->len == 0)
        begin_series(parser, parser->default_id);
    return &g_array_index(series, FxSeries, series->len - 1);
}

static bool parse_series(const Parser *parser, const struct fxcov_series *series, guint64 size,
                         GError **error)
{
    if (size < sizeof *series)
        return fail_at(parser, "a series that is too small", error);
    begin_series(parser, load64(parser, &series->id));
    return true;
}

/* The counters that follow a chunk's `header_size` bytes, or null if the chunk at `offset` is of
 * another kind or cannot hold them. */
static const guint64 *counters_at(const Parser *parser, guint64 offset, guint32 kind,
                                  gsize header_size)
{
    guint64 needed = header_size + parser->file->counter_count * sizeof(guint64);
    if (offset % FXCOV_ALIGNMENT != 0 || offset > parser->end || needed > parser->end - offset)
        return nullptr;
    const struct fxcov_chunk *chunk = (const struct fxcov_chunk *)(parser->start + offset);
    if (load32(parser, chunk->kind) != kind || load64(parser, &chunk->size) < needed)
        return nullptr;
    return (const guint64 *)(parser->start + offset + header_size);
}

static bool parse_slab(Parser *parser, const struct fxcov_slab *header, GError **error)
{
    FxSlab slab = {counters_at(parser, parser->offset, FXCOV_SLAB, sizeof *header), nullptr};
    if (!slab.counters)
        return fail_at(parser, "a slab that is too small", error);
    g_array_append_val(current_series(parser)->slabs, slab);

    if (header->context[0] == '\0')
        return true;
    guint64 baseline = load64(parser, &header->baseline);
    if (baseline != 0) {
        slab.baseline = counters_at(parser, baseline, FXCOV_BASELINE, sizeof(struct fxcov_chunk));
        if (!slab.baseline)
            return fail_at(parser, "a slab without its baseline", error);
    }
    FxShare share = {.context = g_strndup(header->context, sizeof header->context),
                     .kind = FX_SHARE_SLAB,
                     .slab = slab};
    g_array_append_val(current_series(parser)->shares, share);
    return true;
}

/* Whether all the pairs can be read. `limit` becomes one past their highest index. */
static bool measure_pairs(FxPairReader pairs, guint64 *limit)
{
    for (guint64 index = 0, entry = 0; fx_pairs_next(&pairs, &index, &entry);)
        *limit = MAX(*limit, index + 1);
    return pairs.left == 0;
}

static bool parse_record(Parser *parser, const struct fxcov_record *record, guint64 size,
                         FxShareKind kind, GError **error)
{
    FxDataFile *file = parser->file;
    if (size < sizeof *record || load32(parser, record->name_size) > size - sizeof *record)
        return fail_at(parser, "a record that is too small", error);

    const char *name = (const char *)(record + 1);
    guint32 name_size = load32(parser, record->name_size);
    FxShare share = {.kind = kind,
                     .pairs = {.cursor = (const guint8 *)name + name_size,
                               .end = (const guint8 *)record + size,
                               .left = load32(parser, record->pair_count)}};
    guint64 counter_limit = 0;
    if (!measure_pairs(share.pairs,
                       kind == FX_SHARE_VALUES ? &file->value_limit : &counter_limit) ||
        counter_limit > file->counter_count)
        return fail_at(parser, "a record with impossible counts", error);

    file->saved |= kind == FX_SHARE_VALUES;
    share.context = g_strndup(name, name_size);
    g_array_append_val(current_series(parser)->shares, share);
    return true;
}

static bool parse_chunk(Parser *parser, GError **error)
{
    const void *at = parser->start + parser->offset;
    const struct fxcov_chunk *chunk = at;
    guint64 room = parser->end - parser->offset;
    guint64 size = room < sizeof *chunk ? 0 : load64(parser, &chunk->size);
    if (size < sizeof *chunk || size > room || size % FXCOV_ALIGNMENT != 0)
        return fail_at(parser, "a chunk of impossible size", error);

    bool parsed = true;
    switch (load32(parser, chunk->kind)) {
    case FXCOV_PADDING:
    case FXCOV_BASELINE:
        break;
    case FXCOV_SERIES:
        parsed = parse_series(parser, at, size, error);
        break;
    case FXCOV_SLAB:
        parsed = parse_slab(parser, at, error);
        break;
    case FXCOV_CONTEXT:
        parsed = parse_record(parser, at, size, FX_SHARE_COUNTERS, error);
        break;
    case FXCOV_VALUES:
        parsed = parse_record(parser, at, size, FX_SHARE_VALUES, error);
        break;
    default:
        parsed = fail_at(parser, "a chunk of unknown kind", error);
    }
    parser->file->shared |= (load32(parser, chunk->flags) & FXCOV_SHARED) != 0;
    parser->offset += size;
    return parsed;
}

static int compare_shares(gconstpointer a, gconstpointer b)
{
    return strcmp(((const FxShare *)a)->context, ((const FxShare *)b)->context);
}

FxDataFile *fx_data_file_parse(GBytes *bytes, guint64 default_id, GError **error)
{
    g_autoptr(FxDataFile) file = g_new0(FxDataFile, 1);
    file->bytes = g_bytes_ref(bytes);
    file->maps = g_array_new(false, false, sizeof(FxPackedMap));
    file->series = g_array_new(false, false, sizeof(FxSeries));
    g_array_set_clear_func(file->series, clear_series);

    gsize size = 0;
    Parser parser = {
        .file = file, .start = g_bytes_get_data(bytes, &size), .default_id = default_id};
    if (!parse_header(&parser, size, error) || !parse_maps(&parser, error))
        return nullptr;
    while (parser.offset < parser.end)
        if (!parse_chunk(&parser, error))
            return nullptr;
    FX_ARRAY_FOREACH (const FxSeries, series, file->series)
        g_array_sort(series->shares, compare_shares);
    return g_steal_pointer(&file);
}

/* A target without a file system names no series, so the file that its data is in stands for one
 * until that is written again. */
static guint64 identify(const char *path)
{
    struct stat status = {};
    stat(path, &status);
    guint64 facts[] = {status.st_dev, status.st_ino, (guint64)status.st_mtim.tv_sec,
                       (guint64)status.st_mtim.tv_nsec};
    return XXH3_64bits(facts, sizeof facts);
}

FxDataFile *fx_data_file_open(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = fx_file_map_locked(path, error);
    return bytes ? fx_data_file_parse(bytes, identify(path), error) : nullptr;
}

void fx_data_file_free(FxDataFile *file)
{
    if (!file)
        return;
    g_array_unref(file->maps);
    g_array_unref(file->series);
    g_bytes_unref(file->bytes);
    g_free(file);
}
