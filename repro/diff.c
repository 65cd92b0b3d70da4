/* Names the cause of each difference between two builds of a file: members are paired by name,
 * then their fields and regions, and what merely follows from a cause is folded under it. */
#include "repro/diff.h"

#include "repro/clues.h"
#include "repro/comparison.h"
#include "repro/normalize.h"
#include "repro/patches.h"

static const struct {
    FxCause cause;
    bool is_derived;
} field_meanings[] = {
    [FX_FIELD_STAMP] = {FX_CAUSE_TIMESTAMP, false},
    [FX_FIELD_CHECKSUM] = {FX_CAUSE_CHECKSUM, true},
    [FX_FIELD_IDENTITY] = {FX_CAUSE_IDENTITY, true},
    [FX_FIELD_PDB_STAMP] = {FX_CAUSE_TIMESTAMP, true},
    [FX_FIELD_HASH] = {FX_CAUSE_IDENTITY, true},
    [FX_FIELD_IMAGE_BASE] = {FX_CAUSE_IMAGE_BASE, false},
    [FX_FIELD_PDB_PATH] = {FX_CAUSE_PDB_PATH, false},
    [FX_FIELD_EXPORT_NAME] = {FX_CAUSE_OUTPUT_NAME, false},
    [FX_FIELD_LINKER] = {FX_CAUSE_TOOLCHAIN, false},
    [FX_FIELD_RICH_HEADER] = {FX_CAUSE_TOOLCHAIN, false},
    [FX_FIELD_BINDING] = {FX_CAUSE_BINDING, false},
    [FX_FIELD_VERSION_DATE] = {FX_CAUSE_VERSION_DATE, false},
    [FX_FIELD_SIGNATURE] = {FX_CAUSE_SIGNATURE, true},
    [FX_FIELD_MEMBER_DATE] = {FX_CAUSE_ARCHIVE_METADATA, false},
    [FX_FIELD_MEMBER_OWNER] = {FX_CAUSE_ARCHIVE_METADATA, false},
    [FX_FIELD_MEMBER_MODE] = {FX_CAUSE_ARCHIVE_METADATA, false},
};

void fx_comparison_defer(const FxComparison *comparison, const char *name, char *evidence,
                         FxCause own_cause, bool needs_move)
{
    const char *member = comparison->layouts[0]->name;
    FxConsequence consequence = {g_strdup(name), evidence, own_cause, needs_move};
    if (member) {
        consequence.evidence = g_strconcat(member, ": ", evidence, nullptr);
        g_free(evidence);
    }
    g_array_append_val(comparison->consequences, consequence);
}

static void clear_consequence(gpointer data)
{
    FxConsequence *consequence = data;
    g_free(consequence->name);
    g_free(consequence->evidence);
}

static gint compare_consequences(gconstpointer first, gconstpointer second)
{
    const FxConsequence *a = first, *b = second;
    /* Debug information may explain a table, and an identity a stamp, but not the reverse. */
    static const int ranks[FX_CAUSE_COUNT] = {[FX_CAUSE_DEBUG_INFO] = -3,
                                              [FX_CAUSE_CONTENT] = -2,
                                              [FX_CAUSE_IDENTITY] = -1,
                                              [FX_CAUSE_CHECKSUM] = 1};
    return ranks[a->own_cause] - ranks[b->own_cause];
}

static void settle_consequences(GArray *consequences, FxFindings *findings)
{
    g_array_sort(consequences, compare_consequences);
    FxCause promoted = FX_CAUSE_COUNT;
    for (guint i = 0; i < consequences->len; i++) {
        const FxConsequence *consequence = &g_array_index(consequences, FxConsequence, i);
        FxCause cause = fx_findings_first(findings);
        if (consequence->own_cause != promoted &&
            cause < (consequence->needs_move ? FX_CAUSE_DATE_MACRO : FX_CAUSE_COUNT)) {
            fx_findings_add_derived(findings, cause, consequence->name);
        } else {
            promoted = consequence->own_cause;
            fx_findings_add(findings, promoted, nullptr, "%s", consequence->evidence);
        }
    }
}

static bool has_hashed_stamps(const FxComparison *comparison)
{
    for (int side = 0; side < 2; side++)
        if (!comparison->layouts[side]->image.has_hashed_stamps &&
            !fx_has_content_stamp(comparison->readers[side], comparison->layouts[side]))
            return false;
    return true;
}

static bool have_same_bytes(const FxComparison *comparison, const FxField *a, const FxField *b)
{
    g_autoptr(GString) first = fx_read_bytes(comparison->readers[0], a->offset, a->size);
    g_autoptr(GString) second = fx_read_bytes(comparison->readers[1], b->offset, b->size);
    return g_string_equal(first, second);
}

static void compare_field(const FxComparison *comparison, const FxField *a, const FxField *b,
                          bool stamps_are_hashed)
{
    if (a && b && have_same_bytes(comparison, a, b))
        return;
    const FxField *field = a ? a : b;
    g_assert(field);
    g_autofree char *first = a ? fx_field_describe(a, comparison->readers[0]) : g_strdup("none");
    g_autofree char *second = b ? fx_field_describe(b, comparison->readers[1]) : g_strdup("none");
    g_autofree char *evidence = g_strdup_printf("%s: %s vs %s", field->name, first, second);
    FxCause cause = field_meanings[field->kind].cause;
    if (field_meanings[field->kind].is_derived ||
        (field->kind == FX_FIELD_STAMP && (stamps_are_hashed || !a || !b)))
        fx_comparison_defer(comparison, field->name, g_steal_pointer(&evidence), cause, false);
    else
        fx_findings_add(comparison->findings, cause, comparison->layouts[0]->name, "%s", evidence);
    if (a && b && a->size != b->size)
        g_array_append_val(comparison->resized_fields, a->offset);
}

static const char *field_name(gconstpointer field)
{
    return ((const FxField *)field)->name;
}

static void compare_layouts(FxComparison *comparison, const FxLayout *a, const FxLayout *b)
{
    comparison->layouts[0] = a;
    comparison->layouts[1] = b;
    g_array_set_size(comparison->resized_fields, 0);
    if (a->format != b->format) {
        fx_findings_add(comparison->findings, FX_CAUSE_CONTENT, a->name, "format: %s vs %s",
                        fx_format_name(a->format), fx_format_name(b->format));
        return;
    }
    g_autoptr(GPtrArray) first = fx_elements_of(a->fields);
    g_autoptr(GPtrArray) second = fx_elements_of(b->fields);
    g_autoptr(GArray) pairs = fx_pair_by_name((GPtrArray *[]){first, second}, field_name);
    bool stamps_are_hashed = has_hashed_stamps(comparison);
    for (guint i = 0; i < pairs->len; i++) {
        const FxPair *pair = &g_array_index(pairs, FxPair, i);
        compare_field(comparison, pair->sides[0], pair->sides[1], stamps_are_hashed);
    }
    fx_compare_regions(comparison);
}

static const char *member_name(gconstpointer member)
{
    const char *name = ((const FxLayout *)member)->name;
    return ((const FxLayout *)member)->is_index ? name : fx_any_basename(name);
}

static void compare_members(FxComparison *comparison, const FxLayout *first, const FxLayout *second)
{
    FxFindings *findings = comparison->findings;
    g_autoptr(GArray) pairs =
        fx_pair_by_name((GPtrArray *[]){first->members, second->members}, member_name);
    const FxLayout *previous = nullptr;
    for (guint i = 0; i < pairs->len; i++) {
        const FxLayout *a = g_array_index(pairs, FxPair, i).sides[0];
        const FxLayout *b = g_array_index(pairs, FxPair, i).sides[1];
        if (!a || !b) {
            fx_findings_add(findings, FX_CAUSE_CONTENT, (a ? a : b)->name, "only in the %s",
                            a ? "first" : "second");
            continue;
        }
        if (!g_str_equal(a->name, b->name))
            fx_findings_add(findings, FX_CAUSE_BUILD_PATH, nullptr, "member name: \"%s\" vs \"%s\"",
                            a->name, b->name);
        if (previous && b->start < previous->start)
            fx_findings_add(findings, FX_CAUSE_MEMBER_ORDER, nullptr, "%s and %s change places",
                            previous->name, b->name);
        previous = b;
        compare_layouts(comparison, a, b);
    }
}

/* Takes a file's pieces, and compares them with another's. */
typedef struct {
    FxReader *other;
    const FxPatch *masks;
    gsize mask_count;
    guint64 offset;
    const void *piece;
    bool differs;
} Matcher;

static void match_other_piece(gpointer data, const void *bytes, gsize size)
{
    Matcher *matcher = data;
    matcher->differs = memcmp(matcher->piece, bytes, size) != 0;
}

static void match_piece(gpointer data, const void *bytes, gsize size)
{
    Matcher *matcher = data;
    matcher->piece = bytes;
    if (!matcher->differs)
        fx_patches_stream(matcher->other, matcher->offset, matcher->offset + size, matcher->masks,
                          matcher->mask_count, match_other_piece, matcher);
    matcher->offset += size;
}

/* Whether the first `size` bytes are the same, but for those under `masks`. */
static bool begin_alike(FxReader *const readers[2], guint64 size, const FxPatch *masks,
                        gsize mask_count)
{
    Matcher matcher = {.other = readers[1], .masks = masks, .mask_count = mask_count};
    fx_patches_stream(readers[0], 0, size, masks, mask_count, match_piece, &matcher);
    return !matcher.differs;
}

/* Where an image ends without its signature, or 0 if something follows the signature. */
static guint64 unsigned_size(const FxLayout *layout)
{
    if (layout->image.signature_offset == 0)
        return layout->end;
    const FxRegion *last = &g_array_index(layout->regions, FxRegion, layout->regions->len - 1);
    return last->role == FX_REGION_SIGNATURE ? last->offset : 0;
}

/* Signing pads the file with zeros to a multiple of 8, and fills in two header fields. */
static bool differ_only_by_signature(FxReader *const readers[2], const FxLayout *a,
                                     const FxLayout *b)
{
    const FxField *entry = fx_layout_find(a, FX_FIELD_SIGNATURE);
    if (!entry || b->format != FX_FORMAT_PE)
        return false;
    guint64 sizes[2] = {unsigned_size(a), unsigned_size(b)};
    int longer = sizes[1] > sizes[0];
    guint64 common = sizes[!longer];
    guint64 padding = sizes[longer] - common;
    FxPatch masks[] = {{fx_layout_find(a, FX_FIELD_CHECKSUM)->offset, 4, {}},
                       {entry->offset, 8, {}}};
    return common > entry->offset &&
           (padding == 0 || (padding < 8 && sizes[longer] % 8 == 0 &&
                             (longer ? b : a)->image.signature_offset > 0)) &&
           fx_read_number(readers[longer], common, padding) == 0 &&
           begin_alike(readers, common, masks, G_N_ELEMENTS(masks));
}

static void explain(FxComparison *comparison, const FxLayout *a, const FxLayout *b)
{
    g_autoptr(GArray) resized_fields = g_array_new(false, false, sizeof(guint64));
    g_autoptr(GArray) consequences = g_array_new(false, false, sizeof(FxConsequence));
    g_array_set_clear_func(consequences, clear_consequence);
    comparison->resized_fields = resized_fields;
    comparison->consequences = consequences;
    compare_layouts(comparison, a, b);
    if (a->format == b->format)
        compare_members(comparison, a, b);
    settle_consequences(consequences, comparison->findings);
    if (!fx_findings_any(comparison->findings))
        fx_findings_add(comparison->findings, FX_CAUSE_CONTENT, nullptr,
                        "the same parts, arranged or padded differently");
}

/* The padding before a signature would pass for a change in what precedes it. */
static void explain_signature(FxComparison *comparison, const FxLayout *a, const FxLayout *b)
{
    if (a->image.signature_offset == 0 && b->image.signature_offset == 0) {
        explain(comparison, a, b);
        return;
    }
    fx_findings_add(comparison->findings, FX_CAUSE_SIGNATURE, nullptr, "%s",
                    a->image.signature_offset == 0   ? "only the second is signed"
                    : b->image.signature_offset == 0 ? "only the first is signed"
                                                     : "the same image is signed differently");
    fx_findings_add_derived(comparison->findings, FX_CAUSE_SIGNATURE, "checksum");
}

FxFindings *fx_diff(const char *first, const char *second, bool ignore_signature, GError **error)
{
    g_autoptr(FxReader) first_reader = fx_reader_open(first, error);
    g_autoptr(FxLayout) a = first_reader ? fx_layout_read(first_reader, error) : nullptr;
    g_autoptr(FxReader) second_reader = a ? fx_reader_open(second, error) : nullptr;
    g_autoptr(FxLayout) b = second_reader ? fx_layout_read(second_reader, error) : nullptr;
    if (!b)
        return nullptr;

    g_autoptr(FxFindings) findings = fx_findings_new();
    FxComparison comparison = {.readers = {first_reader, second_reader},
                               .findings = findings,
                               .ignores_signature = ignore_signature};
    if (a->end != b->end || !begin_alike(comparison.readers, a->end, nullptr, 0)) {
        if (!differ_only_by_signature(comparison.readers, a, b))
            explain(&comparison, a, b);
        else if (!ignore_signature)
            explain_signature(&comparison, a, b);
    }
    return fx_reader_ok(first_reader, error) && fx_reader_ok(second_reader, error)
               ? g_steal_pointer(&findings)
               : nullptr;
}
