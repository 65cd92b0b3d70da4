/* Rewrites the fields that depend on when a file was made.
 *
 *     contents = hash(the file, with zeros for its stamps, identity and checksum)
 *     identity = hash(contents, the cleaned PDB with zeros for its identity)
 *     stamp    = hash(contents, identity)
 *
 * No input depends on an output, so a second run changes nothing. Releases are rebuilt years later:
 * a change to any of this changes their hashes. */
#include "repro/normalize.h"

#include "common/error.h"
#include "common/replacement.h"
#include "repro/clues.h"
#include "repro/patches.h"
#include "repro/pdb.h"

/* The changes to one image or object. */
typedef struct {
    FxReader *reader;
    const FxLayout *layout;
    const FxField *identity_field; /* Null if it has none */
    guint8 identity[FX_IDENTITY_SIZE];
    FxDigest *contents;
} Plan;

static void plan_clear(Plan *plan)
{
    fx_digest_free(plan->contents);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

static GArray *patch_array_new()
{
    return g_array_new(false, false, sizeof(FxPatch));
}

static bool is_rewritten(const Plan *plan, const FxField *field)
{
    return field->kind == FX_FIELD_STAMP || field->kind == FX_FIELD_CHECKSUM ||
           field == plan->identity_field;
}

/* A patch for each field that is rewritten. Those of the checksum hold zeros, and so do all
 * without `identity`. */
static GArray *make_patches(const Plan *plan, guint32 stamp, const guint8 *identity)
{
    GArray *patches = patch_array_new();
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const FxField *field = &g_array_index(plan->layout->fields, FxField, i);
        FxPatch patch = {field->offset, field->size, {}};
        if (field->kind == FX_FIELD_STAMP)
            fx_store(patch.bytes, 4, stamp);
        if (field == plan->identity_field && identity)
            memcpy(patch.bytes, identity, FX_IDENTITY_SIZE);
        if (is_rewritten(plan, field))
            g_array_append_val(patches, patch);
    }
    return patches;
}

/* Hashes the contents. The identity starts as the one in the file. */
static Plan plan_begin(FxReader *reader, const FxLayout *layout)
{
    Plan plan = {reader, layout, fx_layout_find(layout, FX_FIELD_IDENTITY), {}, fx_digest_new()};
    if (plan.identity_field)
        fx_read(reader, plan.identity_field->offset, plan.identity, FX_IDENTITY_SIZE);
    g_autoptr(GArray) zeros = make_patches(&plan, 0, nullptr);
    fx_patches_stream(reader, layout->start, layout->end, (FxPatch *)zeros->data, zeros->len,
                      fx_digest_add, plan.contents);
    return plan;
}

static FxDigest *digest_after_contents(const Plan *plan)
{
    FxDigest *digest = fx_digest_new();
    XXH128_canonical_t contents = fx_digest_hash(plan->contents);
    fx_digest_add(digest, &contents, sizeof contents);
    return digest;
}

/* Never 0 or 0xFFFFFFFF, which mean that there is no stamp. */
static guint32 content_stamp(const Plan *plan)
{
    g_autoptr(FxDigest) digest = digest_after_contents(plan);
    fx_digest_add(digest, plan->identity, sizeof plan->identity);
    return (guint32)(fx_load(fx_digest_hash(digest).digest, 8) % (G_MAXUINT32 - 1) + 1);
}

/* `pdb` is null for an identity that is only a build ID. */
static void derive_identity(const Plan *plan, FxPdb *pdb, guint8 identity[FX_IDENTITY_SIZE])
{
    g_autoptr(FxDigest) digest = digest_after_contents(plan);
    if (pdb) {
        fx_pdb_set_identity(pdb, (const guint8[FX_IDENTITY_SIZE]){});
        fx_msf_write(pdb->msf, fx_digest_add, digest);
    }
    memcpy(identity, fx_digest_hash(digest).digest, FX_GUID_SIZE);
    fx_store(identity + FX_GUID_SIZE, 4, 1);
}

/* Appends the plan's patches, of which the checksum's is computed last. Returns the stamp. */
static guint32 plan_finish(const Plan *plan, FxStamp stamp, GArray *patches)
{
    guint32 value = stamp.is_fixed ? stamp.seconds : content_stamp(plan);
    g_autoptr(GArray) own = make_patches(plan, value, plan->identity);
    FxPatch *first = (FxPatch *)own->data;
    const FxField *checksum = fx_layout_find(plan->layout, FX_FIELD_CHECKSUM);
    for (guint i = 0; checksum && i < own->len; i++)
        if (first[i].offset == checksum->offset)
            fx_store(first[i].bytes, 4,
                     fx_digest_checksum(plan->contents, plan->layout->end, first, own->len));
    g_array_append_vals(patches, first, own->len);
    return value;
}

bool fx_has_content_stamp(FxReader *reader, const FxLayout *layout)
{
    const FxField *field = fx_layout_find(layout, FX_FIELD_STAMP);
    if (!field)
        return false;
    g_auto(Plan) plan = plan_begin(reader, layout);
    return fx_read_u32(reader, field->offset) == content_stamp(&plan);
}

guint32 fx_image_checksum(FxReader *reader, const FxLayout *layout)
{
    FxPatch zeros = {fx_layout_find(layout, FX_FIELD_CHECKSUM)->offset, 4, {}};
    g_autoptr(FxDigest) digest = fx_digest_new();
    fx_patches_stream(reader, 0, layout->end, &zeros, 1, fx_digest_add, digest);
    return fx_digest_checksum(digest, layout->end, nullptr, 0);
}

char *fx_member_field_text(const FxLayout *member, FxFieldKind kind, FxStamp stamp)
{
    if (kind == FX_FIELD_MEMBER_DATE)
        return g_strdup_printf("%u", stamp.seconds);
    return g_strdup(kind == FX_FIELD_MEMBER_MODE && !member->is_index ? "644" : "0");
}

static void plan_member(FxReader *reader, const FxLayout *member, FxStamp stamp, GArray *patches)
{
    for (guint i = 0; i < member->fields->len; i++) {
        const FxField *field = &g_array_index(member->fields, FxField, i);
        if (field->kind < FX_FIELD_MEMBER_DATE)
            continue;
        g_autofree char *text = fx_member_field_text(member, field->kind, stamp);
        FxPatch patch = {field->offset, field->size, {}};
        g_snprintf((char *)patch.bytes, sizeof patch.bytes, "%-12s", text);
        g_array_append_val(patches, patch);
    }
    if (member->format == FX_FORMAT_COFF) {
        g_auto(Plan) plan = plan_begin(reader, member);
        plan_finish(&plan, stamp, patches);
    }
}

/* The recorded folder is not tried: for a copy of an image, it holds the PDB of the original. */
static char *find_pdb(const char *image_path, const char *recorded)
{
    g_autofree char *folder = g_path_get_dirname(image_path);
    const char *name = fx_any_basename(recorded);
    g_autofree char *exact = g_build_filename(folder, name, nullptr);
    if (g_file_test(exact, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer(&exact);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));)
        if (g_ascii_strcasecmp(entry, name) == 0)
            return g_build_filename(folder, entry, nullptr);
    return nullptr;
}

/* Gives the plan and `pdb` their new identity, if they belong together. A PDB that has it already
 * belongs too: it was normalised with a copy of this image, or by a run that was interrupted. */
static bool pair(Plan *plan, FxPdb *pdb)
{
    guint8 derived[FX_IDENTITY_SIZE];
    derive_identity(plan, pdb, derived);
    if (memcmp(pdb->identity, plan->identity, FX_IDENTITY_SIZE) != 0 &&
        memcmp(pdb->identity, derived, FX_IDENTITY_SIZE) != 0)
        return false;
    memcpy(plan->identity, derived, FX_IDENTITY_SIZE);
    fx_pdb_set_identity(pdb, derived);
    return true;
}

/* Settles the plan's identity. Sets `*paired` if a PDB is to be written with the image. */
static bool choose_identity(Plan *plan, const char *pdb_path, FxPdb **paired, FxNormalized *result,
                            GError **error)
{
    const char *path = plan->reader->path;
    const FxField *name_field = fx_layout_find(plan->layout, FX_FIELD_PDB_PATH);
    if (!plan->identity_field)
        return !pdb_path || fx_fail(error, "%s: has no CodeView record for %s", path, pdb_path);
    if (!name_field && !pdb_path) {
        derive_identity(plan, nullptr, plan->identity);
        return true;
    }

    g_autofree char *recorded = pdb_path ? nullptr : fx_field_describe(name_field, plan->reader);
    g_autofree char *found = pdb_path ? g_strdup(pdb_path) : find_pdb(path, recorded);
    if (!found) {
        result->note = g_strdup_printf("%s is not beside it, so the CodeView GUID is kept; give "
                                       "--pdb to normalise the two together",
                                       fx_any_basename(recorded));
        return true;
    }
    g_autoptr(FxPdb) pdb = fx_pdb_open(found, error);
    if (!pdb)
        return false;
    if (pair(plan, pdb)) {
        *paired = g_steal_pointer(&pdb);
        result->pdb = g_steal_pointer(&found);
    } else if (pdb_path) {
        return fx_fail(error, "%s: %s is from another build: their GUIDs or ages differ", path,
                       pdb_path);
    } else {
        result->note =
            g_strdup_printf("%s is from another build, so the CodeView GUID is kept", found);
    }
    return true;
}

static bool is_pdb_current(FxPdb *pdb)
{
    g_autoptr(FxDigest) stored = fx_digest_new();
    g_autoptr(FxDigest) wanted = fx_digest_new();
    fx_patches_stream(pdb->reader, 0, pdb->reader->size, nullptr, 0, fx_digest_add, stored);
    fx_msf_write(pdb->msf, fx_digest_add, wanted);
    return memcmp(fx_digest_hash(stored).digest, fx_digest_hash(wanted).digest, FX_GUID_SIZE) == 0;
}

/* Both files are complete before either takes its place, and the PDB goes first: see pair(). */
static bool write_changes(FxReader *reader, const GArray *patches, FxPdb *pdb, FxNormalized *result,
                          GError **error)
{
    g_autoptr(FxReplacement) new_file = nullptr;
    g_autoptr(FxReplacement) new_pdb = nullptr;
    if (!fx_patches_are_present(reader, patches)) {
        new_file = fx_replacement_new(reader->path, error);
        if (!new_file)
            return false;
        fx_patches_stream(reader, 0, reader->size, (FxPatch *)patches->data, patches->len,
                          fx_write_piece, fx_replacement_stream(new_file));
    }
    if (pdb && !is_pdb_current(pdb)) {
        new_pdb = fx_replacement_new(pdb->reader->path, error);
        if (!new_pdb)
            return false;
        fx_msf_write(pdb->msf, fx_write_piece, fx_replacement_stream(new_pdb));
    }
    result->changed = new_file || new_pdb;
    return fx_reader_ok(reader, error) && (!pdb || fx_reader_ok(pdb->reader, error)) &&
           (!new_file || fx_replacement_finish(new_file, error)) &&
           (!new_pdb || fx_replacement_commit(new_pdb, error)) &&
           (!new_file || fx_replacement_commit(new_file, error));
}

static bool refuse_unsuitable(const char *path, const FxLayout *layout, GError **error)
{
    if (layout->format == FX_FORMAT_OTHER)
        return fx_fail(error, "%s: not a PE image, COFF object or archive", path);
    if (layout->image.signature_offset > 0 || layout->image.has_strong_name)
        return fx_fail(error,
                       "%s: is signed, and changing it would break the signature; "
                       "normalise first, then sign",
                       path);
    return true;
}

bool fx_normalize(const char *path, const char *pdb_path, FxStamp stamp, FxNormalized *result,
                  GError **error)
{
    g_autoptr(FxReader) reader = fx_reader_open(path, error);
    g_autoptr(FxLayout) layout = reader ? fx_layout_read(reader, error) : nullptr;
    if (!layout || !refuse_unsuitable(path, layout, error))
        return false;

    g_autoptr(GArray) patches = patch_array_new();
    g_autoptr(FxPdb) pdb = nullptr;
    result->format = layout->format;
    result->has_stamp = layout->format == FX_FORMAT_PE || layout->format == FX_FORMAT_COFF;
    if (result->has_stamp) {
        g_auto(Plan) plan = plan_begin(reader, layout);
        if (!choose_identity(&plan, pdb_path, &pdb, result, error))
            return false;
        result->stamp = plan_finish(&plan, stamp, patches);
    }
    for (guint i = 0; i < layout->members->len; i++)
        plan_member(reader, layout->members->pdata[i], stamp, patches);
    if (layout->format == FX_FORMAT_ELF)
        result->note = g_strdup("an ELF file has no stamps; 'fxrepro check' finds other causes");
    if (layout->format == FX_FORMAT_PDB)
        result->note = g_strdup("a PDB is normalised when its program or DLL is");
    return write_changes(reader, patches, pdb, result, error);
}

void fx_normalized_clear(FxNormalized *result)
{
    g_free(result->pdb);
    g_free(result->note);
}
