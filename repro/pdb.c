/* A program database's identity, and the traces that one link leaves in it. The offsets are those
 * of LLVM's "The PDB File Format". */
#include "repro/pdb.h"

#include "repro/clues.h"
#include "repro/formats.h"

static constexpr int STREAM_OLD_DIRECTORY = 0;
static constexpr int STREAM_INFO = 1;
static constexpr int STREAM_DBI = 3;

static constexpr int INFO_SIGNATURE = 4;
static constexpr int INFO_AGE = 8;
static constexpr int INFO_GUID = 12;
static constexpr int INFO_SIZE = 28;

/* The DBI stream is a header and seven parts, of which the modules are first and the names for
 * Edit and Continue last but one. */
static constexpr int DBI_AGE = 8;
static constexpr int DBI_MODULES_SIZE = 24;
static constexpr int DBI_EDIT_NAMES_SIZE = 52;
static constexpr int DBI_HEADER_SIZE = 64;

/* A module is this record, its name and its object's or library's, padded to 4 bytes. */
static constexpr int MODULE_STREAM = 34;
static constexpr int MODULE_SYMBOLS_SIZE = 36;
static constexpr int MODULE_POINTER_AND_EDIT_NAMES = 52;
static constexpr int MODULE_SIZE = 64;

enum {
    S_OBJNAME = 0x1101,
    S_TRAMPOLINE = 0x112C,
    S_SECTION = 0x1136,
    S_COFFGROUP = 0x1137,
    S_EXPORT = 0x1138,
    S_COMPILE3 = 0x113C,
    S_ENVBLOCK = 0x113D,
};

/* A signature, a version, a buffer of one NUL, one empty bucket, and no names. */
static const char empty_name_table[25] = "\xFE\xEF\xFE\xEF\1\0\0\0\1\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0";

/* Whether a symbol record neither holds another's offset nor is referred to by its own. */
static bool is_movable(guint64 kind)
{
    return kind == S_OBJNAME || kind == S_TRAMPOLINE || kind == S_SECTION || kind == S_COFFGROUP ||
           kind == S_EXPORT || kind == S_COMPILE3;
}

/* Removes the record of the linker's folder, path and command line from its module, unless that
 * would move records that must stay. */
static void remove_environment(FxMsf *msf, char *module)
{
    GString *symbols = fx_msf_edit(msf, (guint)fx_load(module + MODULE_STREAM, 2));
    guint64 end = fx_load(module + MODULE_SYMBOLS_SIZE, 4);
    guint64 found = 0, found_size = 0;
    if (!symbols || end > symbols->len)
        return;
    for (guint64 at = 4, size = 0; at + 4 <= end; at += size) {
        guint64 kind = fx_load(symbols->str + at + 2, 2);
        size = fx_load(symbols->str + at, 2) + 2;
        if (size > end - at || (found > 0 && !is_movable(kind)))
            return;
        if (kind == S_ENVBLOCK) {
            found = at;
            found_size = size;
        }
    }
    g_string_erase(symbols, (gssize)found, (gssize)found_size);
    fx_store(module + MODULE_SYMBOLS_SIZE, 4, end - found_size);
}

/* Copies the name at `*at` without its folder, and steps over it. */
static void copy_object_name(const GString *modules, gsize *at, GString *result)
{
    const char *name = modules->str + MIN(*at, modules->len);
    g_autofree char *stable = fx_stable_object_name(name);
    g_string_append_len(result, stable, (gssize)strlen(stable) + 1);
    *at += strlen(name) + 1;
}

static GString *clean_modules(FxPdb *pdb, const GString *modules)
{
    GString *result = g_string_new(nullptr);
    gsize at = 0;
    while (at + MODULE_SIZE < modules->len) {
        char module[MODULE_SIZE];
        memcpy(module, modules->str + at, sizeof module);
        at += MODULE_SIZE;
        memset(module, 0, 4);
        memset(module + MODULE_POINTER_AND_EDIT_NAMES, 0,
               MODULE_SIZE - MODULE_POINTER_AND_EDIT_NAMES);
        if (g_str_equal(modules->str + at, "* Linker *") &&
            fx_load(module + MODULE_STREAM, 2) > STREAM_DBI)
            remove_environment(pdb->msf, module);

        g_string_append_len(result, module, sizeof module);
        copy_object_name(modules, &at, result);
        copy_object_name(modules, &at, result);
        while (result->len % 4 != 0)
            g_string_append_c(result, '\0');
        at = (at + 3) / 4 * 4;
    }
    if (at != modules->len)
        fx_reader_reject(pdb->reader, "the PDB's list of modules ends in the middle of one");
    return result;
}

/* Replaces the part of the DBI stream at `offset`, whose size is in the header at `size_field`. */
static void replace_part(GString *dbi, gsize size_field, gsize offset, const char *bytes,
                         gsize size)
{
    g_string_erase(dbi, (gssize)offset, (gssize)fx_load(dbi->str + size_field, 4));
    g_string_insert_len(dbi, (gssize)offset, bytes, (gssize)size);
    fx_store(dbi->str + size_field, 4, size);
}

static void clean_dbi(FxPdb *pdb, GString *dbi)
{
    guint64 edit_names = DBI_HEADER_SIZE;
    for (gsize part = 0; part < 5; part++)
        edit_names += fx_load(dbi->str + DBI_MODULES_SIZE + part * 4, 4);
    guint64 edit_names_size = fx_load(dbi->str + DBI_EDIT_NAMES_SIZE, 4);
    if (!fx_reader_require(pdb->reader, edit_names, edit_names_size, dbi->len,
                           "the PDB's debug information"))
        return;
    if (edit_names_size > 0)
        replace_part(dbi, DBI_EDIT_NAMES_SIZE, edit_names, empty_name_table,
                     sizeof empty_name_table);

    g_autoptr(GString) modules = g_string_new_len(dbi->str + DBI_HEADER_SIZE,
                                                  (gssize)fx_load(dbi->str + DBI_MODULES_SIZE, 4));
    g_autoptr(GString) cleaned = clean_modules(pdb, modules);
    replace_part(dbi, DBI_MODULES_SIZE, DBI_HEADER_SIZE, cleaned->str, cleaned->len);
}

/* A PDB of /DEBUG:FASTLINK leaves the debug information in the objects, and needs their paths. The
 * features are the last words of the information stream. */
static bool refers_to_objects(const GString *info)
{
    return memmem(info->str + MAX(INFO_SIZE, info->len - 16), MIN(info->len - INFO_SIZE, 16),
                  "MINI", 4) != nullptr;
}

static void load(FxPdb *pdb)
{
    pdb->msf = fx_msf_read(pdb->reader);
    GString *old_directory = fx_msf_edit(pdb->msf, STREAM_OLD_DIRECTORY);
    GString *info = fx_msf_edit(pdb->msf, STREAM_INFO);
    GString *dbi = fx_msf_edit(pdb->msf, STREAM_DBI);
    if (!info || info->len < INFO_SIZE || !dbi || dbi->len < DBI_HEADER_SIZE) {
        fx_reader_reject(pdb->reader, "the PDB lacks its information streams");
        return;
    }
    memcpy(pdb->identity, info->str + INFO_GUID, FX_GUID_SIZE);
    memcpy(pdb->identity + FX_GUID_SIZE, dbi->str + DBI_AGE, 4);
    if (old_directory)
        g_string_truncate(old_directory, 0);
    if (!refers_to_objects(info))
        clean_dbi(pdb, dbi);
}

FxPdb *fx_pdb_open(const char *path, GError **error)
{
    g_autoptr(FxPdb) pdb = g_new0(FxPdb, 1);
    pdb->reader = fx_reader_open(path, error);
    if (!pdb->reader)
        return nullptr;
    if (fx_msf_recognize(pdb->reader))
        load(pdb);
    else
        fx_reader_reject(pdb->reader, "it does not begin like a PDB");
    return fx_reader_ok(pdb->reader, error) ? g_steal_pointer(&pdb) : nullptr;
}

void fx_pdb_free(FxPdb *pdb)
{
    g_clear_pointer(&pdb->msf, fx_msf_free);
    g_clear_pointer(&pdb->reader, fx_reader_free);
    g_free(pdb);
}

void fx_pdb_set_identity(FxPdb *pdb, const guint8 identity[FX_IDENTITY_SIZE])
{
    char *info = fx_msf_edit(pdb->msf, STREAM_INFO)->str;
    memcpy(info + INFO_SIGNATURE, identity, 4);
    memcpy(info + INFO_GUID, identity, FX_GUID_SIZE);
    memcpy(info + INFO_AGE, identity + FX_GUID_SIZE, 4);
    memcpy(fx_msf_edit(pdb->msf, STREAM_DBI)->str + DBI_AGE, identity + FX_GUID_SIZE, 4);
}

bool fx_pdb_parse(FxReader *reader, FxLayout *layout)
{
    if (!fx_msf_recognize(reader))
        return false;
    g_autoptr(FxMsf) msf = fx_msf_read(reader);
    guint64 info = fx_msf_stream_offset(msf, STREAM_INFO);
    if (info == 0)
        fx_reader_reject(reader, "the PDB lacks its information streams");
    fx_layout_add_field(layout, FX_FIELD_PDB_STAMP, "PDB signature", info + INFO_SIGNATURE, 4);
    fx_layout_add_field(layout, FX_FIELD_IDENTITY, "PDB GUID", info + INFO_GUID, FX_GUID_SIZE);
    fx_layout_add_region(layout, g_strdup("PDB streams"), 0, layout->end)->role = FX_REGION_DEBUG;
    return true;
}
