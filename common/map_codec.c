/* Packs and unpacks maps. Each code_* function serves both directions, so that the layout, which
 * docs/format.md describes, is written down once. */
#include "common/error.h"
#include "common/fxcov_format.h"
#include "common/map.h"
#include "common/varint.h"

#include <string.h>
#include <xxhash.h>
#include <zlib.h>

enum {
    MAX_DEFLATE_RATIO = 1032,
    MAX_COUNTERS = 1 << 26 /* in one unit; SQLite's has under 1 << 17 */
};

typedef struct {
    GString *packed; /* where numbers go, or null when they come from `cursor` */
    const guint8 *cursor;
    const guint8 *end;
    bool damaged;

    /* What the table's previous row leads us to expect. Only the difference is stored. */
    guint32 line;
    guint32 value;
    guint32 slice_end;
} Codec;

static inline void code_wide(Codec *codec, guint64 *number)
{
    if (codec->packed)
        fx_varint_append(codec->packed, *number);
    else if (!fx_varint_read(&codec->cursor, codec->end, number))
        codec->damaged = true;
}

static inline void code_number(Codec *codec, guint32 *number)
{
    guint64 wide = *number;
    code_wide(codec, &wide);
    if (!codec->packed)
        *number = (guint32)wide;
}

/* Stores differences of 0, -1, 1, -2 from `expected` as 0, 1, 2, 3. Returns the number. */
static inline guint32 code_near(Codec *codec, guint32 *number, guint32 expected)
{
    guint32 difference = *number - expected;
    guint32 folded = (difference << 1) ^ (0U - (difference >> 31));
    code_number(codec, &folded);
    if (!codec->packed)
        *number = expected + ((folded >> 1) ^ (0U - (folded & 1)));
    return *number;
}

/* Whether the input has `size` more bytes, which also bounds what a damaged map can allocate. */
static bool has_room(Codec *codec, guint64 size)
{
    if (size > (guint64)(codec->end - codec->cursor))
        codec->damaged = true;
    return !codec->damaged;
}

/* The length plus one, or 0 for null, and then the bytes. */
static void code_string(Codec *codec, char **string)
{
    guint64 size = *string ? strlen(*string) + 1 : 0;
    code_wide(codec, &size);
    if (size == 0)
        return;
    if (codec->packed) {
        g_string_append(codec->packed, *string);
    } else if (has_room(codec, size - 1)) {
        *string = g_strndup((const char *)codec->cursor, size - 1);
        codec->cursor += size - 1;
    }
}

static inline void code_value(Codec *codec, FxValue *value)
{
    codec->value = code_near(codec, value, codec->value);
}

static inline void code_line(Codec *codec, guint32 *line)
{
    codec->line = code_near(codec, line, codec->line);
}

static inline void code_place(Codec *codec, FxPlace *place)
{
    code_number(codec, &place->file);
    code_line(codec, &place->line);
    code_number(codec, &place->column);
    code_number(codec, &place->nth);
}

static inline void code_slice(Codec *codec, guint32 *first, guint32 *count)
{
    code_near(codec, first, codec->slice_end);
    code_number(codec, count);
    codec->slice_end = *first + *count;
}

static void code_file(Codec *codec, gpointer row)
{
    FxMapFile *file = row;
    code_string(codec, &file->path);
    code_wide(codec, &file->hash);
}

static void code_derivation(Codec *codec, gpointer row)
{
    FxDerivation *derivation = row;
    code_slice(codec, &derivation->first_operand, &derivation->added);
    code_number(codec, &derivation->subtracted);
    codec->slice_end += derivation->subtracted;
}

static void code_operand(Codec *codec, gpointer row)
{
    code_value(codec, row);
}

static void code_item(Codec *codec, gpointer row)
{
    FxItem *item = row;
    code_place(codec, &item->place);
    code_value(codec, &item->count);
}

static void code_function(Codec *codec, gpointer row)
{
    FxFunction *function = row;
    code_string(codec, &function->name);
    code_place(codec, &function->place);
    code_line(codec, &function->end_line);
    code_value(codec, &function->count);
    code_string(codec, &function->skipped);
}

static void code_branch(Codec *codec, gpointer row)
{
    FxBranch *branch = row;
    code_place(codec, &branch->place);
    code_slice(codec, &branch->first_outcome, &branch->outcome_count);
}

static void code_outcome(Codec *codec, gpointer row)
{
    FxOutcome *outcome = row;
    guint32 kind = outcome->kind;
    code_number(codec, &kind);
    if (!codec->packed)
        outcome->kind = (FxOutcomeKind)kind;
    if (kind == FX_OUTCOME_LABEL)
        code_line(codec, &outcome->line);
    code_value(codec, &outcome->count);
}

static void code_decision(Codec *codec, gpointer row)
{
    FxDecision *decision = row;
    code_place(codec, &decision->place);
    code_string(codec, &decision->shape);
    code_slice(codec, &decision->first_condition, &decision->condition_count);
}

static void code_condition(Codec *codec, gpointer row)
{
    FxCondition *condition = row;
    code_line(codec, &condition->line);
    code_number(codec, &condition->column);
    code_line(codec, &condition->end_line);
    code_number(codec, &condition->end_column);
    for (int truth = 0; truth < 2; truth++) {
        code_value(codec, &condition->count[truth]);
        code_value(codec, &condition->decided[truth]);
    }
}

static inline void code_table(Codec *codec, GArray *table, void (*code_row)(Codec *, gpointer))
{
    guint32 length = table->len;
    code_number(codec, &length);
    if (!codec->packed && has_room(codec, length))
        g_array_set_size(table, length);

    codec->line = codec->value = codec->slice_end = 0;
    gsize row_size = g_array_get_element_size(table);
    for (gsize i = 0; i < table->len; i++)
        code_row(codec, table->data + i * row_size);
}

static void code_map(Codec *codec, FxMap *map)
{
    guint32 flags = map->has_conditions ? 1 : 0;
    code_number(codec, &map->counter_count);
    code_number(codec, &flags);
    map->has_conditions = (flags & 1) != 0;
    code_table(codec, map->files, code_file);
    code_table(codec, map->derivations, code_derivation);
    code_table(codec, map->operands, code_operand);
    code_table(codec, map->items, code_item);
    code_table(codec, map->functions, code_function);
    code_table(codec, map->branches, code_branch);
    code_table(codec, map->outcomes, code_outcome);
    code_table(codec, map->decisions, code_decision);
    code_table(codec, map->conditions, code_condition);
}

static void store_little_endian(unsigned char *bytes, gsize size, guint64 number)
{
    guint64 little = GUINT64_TO_LE(number);
    memcpy(bytes, &little, size);
}

static guint64 load_little_endian(const unsigned char *bytes, gsize size)
{
    guint64 little = 0;
    memcpy(&little, bytes, size);
    return GUINT64_FROM_LE(little);
}

#define STORE(field, number) store_little_endian(field, sizeof(field), number)
#define LOAD(field) load_little_endian(field, sizeof(field))

GBytes *fx_map_seal(const guint8 *plain, gsize size, guint32 counter_count)
{
    uLong stream_size = compressBound(size);
    struct fxcov_map_header *header = g_malloc(sizeof *header + stream_size);
    guint8 *stream = (guint8 *)(header + 1);
    if (compress2(stream, &stream_size, plain, size, Z_BEST_SPEED) != Z_OK)
        g_error("out of memory while compressing a coverage map");

    memcpy(header->magic, FXCOV_MAP_MAGIC, sizeof header->magic);
    STORE(header->version, FXCOV_VERSION);
    STORE(header->size, sizeof *header + stream_size);
    STORE(header->counter_count, counter_count);
    STORE(header->unpacked_size, size);
    STORE(header->id, XXH3_64bits(stream, stream_size));
    return g_bytes_new_take(header, sizeof *header + stream_size);
}

GBytes *fx_map_pack(const FxMap *map)
{
    g_autoptr(GString) plain = g_string_new(nullptr);
    FxMap view = *map;
    code_map(&(Codec){.packed = plain}, &view);
    return fx_map_seal((const guint8 *)plain->str, plain->len, map->counter_count);
}

bool fx_map_read_label(const guint8 *packed, gsize available, FxMapLabel *label, GError **error)
{
    const struct fxcov_map_header *header = (const struct fxcov_map_header *)packed;
    if (available < sizeof *header || memcmp(packed, FXCOV_MAP_MAGIC, FXCOV_MAGIC_SIZE) != 0)
        return fx_fail(error, "a map is missing");
    if (LOAD(header->version) != FXCOV_VERSION)
        return fx_fail(error, "a map has format version %u, and this fxcc reads version %u",
                       (guint)LOAD(header->version), FXCOV_VERSION);

    label->id = LOAD(header->id);
    label->size = (guint32)LOAD(header->size);
    label->counter_count = (guint32)LOAD(header->counter_count);
    if (label->size < sizeof *header || label->size > available)
        return fx_fail(error, "a map is cut short");
    if (XXH3_64bits(header + 1, label->size - sizeof *header) != label->id)
        return fx_fail(error, "a map does not match its checksum");
    if (label->counter_count > MAX_COUNTERS)
        return fx_fail(error, "a map has more than %d counters", MAX_COUNTERS);
    return true;
}

static bool decode(const struct fxcov_map_header *header, const FxMapLabel *label, FxMap *map)
{
    uLong stream_size = label->size - sizeof *header;
    uLong size = (uLong)LOAD(header->unpacked_size);
    if (size == 0 || size / MAX_DEFLATE_RATIO > stream_size)
        return false;
    g_autofree guint8 *plain = g_malloc(size);
    if (uncompress(plain, &size, (const guint8 *)(header + 1), stream_size) != Z_OK)
        return false;

    Codec codec = {.cursor = plain, .end = plain + size};
    code_map(&codec, map);
    return size == LOAD(header->unpacked_size) && !codec.damaged &&
           map->counter_count == label->counter_count;
}

FxMap *fx_map_unpack(const guint8 *packed, gsize size, GError **error)
{
    FxMapLabel label = {};
    if (!fx_map_read_label(packed, size, &label, error))
        return nullptr;
    g_autoptr(FxMap) map = fx_map_new();
    if (!decode((const struct fxcov_map_header *)packed, &label, map) ||
        !fx_map_is_consistent(map)) {
        fx_fail(error, "a map is malformed");
        return nullptr;
    }
    return g_steal_pointer(&map);
}
