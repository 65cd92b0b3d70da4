/* Lists what would keep one file from reproducing. */
#include "repro/check.h"

#include "common/error.h"
#include "repro/clues.h"
#include "repro/normalize.h"

typedef struct {
    FxReader *reader;
    FxStamp stamp;
    char **allowed_paths;
    char *folder; /* the file's own */
    FxFindings *findings;
} Check;

static void report(const Check *check, const FxLayout *layout, FxCause cause, const FxField *field)
{
    g_autofree char *value = fx_field_describe(field, check->reader);
    fx_findings_add(check->findings, cause, layout->name, "%s: %s", field->name, value);
}

/* A stamp is accepted if it is blank, the chosen one, or the header's when that is a hash. */
static void check_stamps(const Check *check, const FxLayout *layout)
{
    const FxField *header = fx_layout_find(layout, FX_FIELD_STAMP);
    if (!header)
        return;
    guint32 hashed = fx_read_u32(check->reader, header->offset);
    if (hashed != 0 && !layout->image.has_hashed_stamps &&
        !fx_has_content_stamp(check->reader, layout))
        hashed = 0;
    for (guint i = 0; i < layout->fields->len; i++) {
        const FxField *field = &g_array_index(layout->fields, FxField, i);
        guint32 value =
            field->kind == FX_FIELD_STAMP ? fx_read_u32(check->reader, field->offset) : 0;
        if (value != 0 && value != G_MAXUINT32 && value != hashed && value != check->stamp.seconds)
            report(check, layout, FX_CAUSE_TIMESTAMP, field);
    }
}

/* GNU ld adds a hash of the -o argument to a fixed address. */
static const struct {
    guint64 lowest;
    guint64 mask;
} automatic_bases[2] = {{0x61500000, 0x0FFC0000}, {0x1C0000000, 0x1FFFF0000}};

static guint64 hash_output_name(const char *name)
{
    guint64 hash = 0;
    gsize length = strlen(name);
    for (gsize i = 0; i <= length; i++) {
        guint32 term = i < length ? (guchar)name[i] : (guint32)length;
        hash += term + (term << 17);
        hash ^= hash >> 2;
    }
    return hash;
}

/* Whether the base is one that GNU ld chose, and not for the DLL's bare name. People choose
 * rounder ones. */
static bool has_base_from_path(const Check *check, const FxLayout *layout)
{
    guint64 lowest = automatic_bases[layout->image.is_64_bit].lowest;
    guint64 mask = automatic_bases[layout->image.is_64_bit].mask;
    guint64 base = layout->image.base;
    if (!layout->image.is_dll || !layout->image.is_from_gnu_ld || base < lowest ||
        ((base - lowest) & ~mask) != 0 || base % 0x1000000 == 0)
        return false;
    const FxField *field = fx_layout_find(layout, FX_FIELD_EXPORT_NAME);
    g_autofree char *name =
        field ? fx_field_describe(field, check->reader) : g_path_get_basename(check->reader->path);
    return base != lowest + (hash_output_name(name) << 16 & mask);
}

static bool is_allowed(const Check *check, const char *path)
{
    for (char **prefix = check->allowed_paths; prefix && *prefix; prefix++)
        if (g_str_has_prefix(path, *prefix))
            return true;
    return false;
}

static bool has_fixed_metadata(const Check *check, const FxLayout *member, const FxField *field)
{
    g_autofree char *value = fx_field_describe(field, check->reader);
    g_autofree char *normal = fx_member_field_text(member, field->kind, check->stamp);
    /* Microsoft's tools leave owners blank, write -1 for no date, and give one mode to all. */
    const char *const constants[] = {normal, "0", "", "-1", "100666", nullptr};
    return g_strv_contains(constants, value);
}

/* What a field other than a stamp is evidence of, or FX_CAUSE_COUNT. */
static FxCause judge_field(const Check *check, const FxLayout *layout, const FxField *field)
{
    FxReader *reader = check->reader;
    guint64 number = fx_read_number(reader, field->offset, MIN(field->size, 8));
    g_autofree char *text = nullptr;
    switch (field->kind) {
    case FX_FIELD_CHECKSUM:
        return number != 0 && number != fx_image_checksum(reader, layout) ? FX_CAUSE_CHECKSUM
                                                                          : FX_CAUSE_COUNT;
    case FX_FIELD_PDB_STAMP:
        /* lld and normalize repeat the start of the GUID, which is 8 bytes on. */
        return number != fx_read_u32(reader, field->offset + 8) ? FX_CAUSE_TIMESTAMP
                                                                : FX_CAUSE_COUNT;
    case FX_FIELD_IMAGE_BASE:
        return has_base_from_path(check, layout) ? FX_CAUSE_IMAGE_BASE : FX_CAUSE_COUNT;
    case FX_FIELD_PDB_PATH:
        text = fx_field_describe(field, reader);
        return fx_is_any_absolute(text) && !is_allowed(check, text) ? FX_CAUSE_PDB_PATH
                                                                    : FX_CAUSE_COUNT;
    case FX_FIELD_BINDING:
        return FX_CAUSE_BINDING;
    case FX_FIELD_VERSION_DATE:
        return number != 0 ? FX_CAUSE_VERSION_DATE : FX_CAUSE_COUNT;
    case FX_FIELD_MEMBER_DATE:
    case FX_FIELD_MEMBER_OWNER:
    case FX_FIELD_MEMBER_MODE:
        return has_fixed_metadata(check, layout, field) ? FX_CAUSE_COUNT
                                                        : FX_CAUSE_ARCHIVE_METADATA;
    default:
        return FX_CAUSE_COUNT;
    }
}

static bool is_date_of(const char *text, guint32 seconds)
{
    FxDateMacros macros = fx_date_macros(seconds);
    const char *const texts[] = {macros.date, macros.time, macros.timestamp, nullptr};
    return g_strv_contains(texts, text);
}

static bool is_evidence(const Check *check, const FxClue *clue)
{
    if (clue->cause == FX_CAUSE_DATE_MACRO)
        return !is_date_of(clue->text, 0) && !is_date_of(clue->text, check->stamp.seconds) &&
               !g_str_equal(clue->text, "23:59:59");
    bool names_own_folder = clue->cause == FX_CAUSE_BUILD_PATH &&
                            strrchr(check->folder, '/') != check->folder &&
                            g_str_has_prefix(clue->text, check->folder);
    return (clue->is_suspect || names_own_folder) && !is_allowed(check, clue->text);
}

static void check_region(const Check *check, const FxLayout *layout, const FxRegion *region)
{
    if (region->role == FX_REGION_SIGNATURE) {
        fx_findings_add(check->findings, FX_CAUSE_SIGNATURE, nullptr,
                        "only the holder of the key can sign a rebuild");
        return;
    }
    g_autoptr(GString) bytes = fx_layout_read_region(layout, check->reader, region);
    g_autoptr(GArray) clues = fx_clues_find(bytes, region);
    for (guint i = 0; i < clues->len; i++) {
        const FxClue *clue = &g_array_index(clues, FxClue, i);
        if (is_evidence(check, clue))
            fx_findings_add(check->findings, clue->cause, layout->name, "%s: \"%s\"", region->name,
                            clue->text);
    }
}

static void check_layout(const Check *check, const FxLayout *layout)
{
    check_stamps(check, layout);
    for (guint i = 0; i < layout->fields->len; i++) {
        const FxField *field = &g_array_index(layout->fields, FxField, i);
        FxCause cause = judge_field(check, layout, field);
        if (cause != FX_CAUSE_COUNT)
            report(check, layout, cause, field);
    }
    for (guint i = 0; i < layout->regions->len; i++)
        check_region(check, layout, &g_array_index(layout->regions, FxRegion, i));
    if (layout->image.is_managed && !layout->image.has_hashed_stamps)
        fx_findings_add(check->findings, FX_CAUSE_MANAGED, nullptr,
                        "there is no REPRO debug entry");
    if (layout->name && fx_is_any_absolute(layout->name) && !layout->is_index &&
        !is_allowed(check, layout->name))
        fx_findings_add(check->findings, FX_CAUSE_BUILD_PATH, nullptr, "member name: \"%s\"",
                        layout->name);
}

FxFindings *fx_check(const char *path, FxStamp stamp, char **allowed_paths, GError **error)
{
    g_autoptr(FxReader) reader = fx_reader_open(path, error);
    g_autoptr(FxLayout) layout = reader ? fx_layout_read(reader, error) : nullptr;
    if (!layout)
        return nullptr;
    if (layout->format == FX_FORMAT_OTHER) {
        fx_fail(error, "%s: not a PE image, COFF object, archive, PDB or ELF file", path);
        return nullptr;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, nullptr);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autoptr(FxFindings) findings = fx_findings_new();
    Check check = {reader, stamp, allowed_paths, folder, findings};
    check_layout(&check, layout);
    for (guint i = 0; i < layout->members->len; i++)
        check_layout(&check, layout->members->pdata[i]);
    return fx_reader_ok(reader, error) ? g_steal_pointer(&findings) : nullptr;
}
