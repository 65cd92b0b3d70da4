/* What is where in a binary: the one model that normalize, check and diff work from. */
#pragma once

#include "repro/reader.h"

typedef enum {
    FX_FORMAT_OTHER,
    FX_FORMAT_PE,
    FX_FORMAT_COFF,
    FX_FORMAT_ARCHIVE,
    FX_FORMAT_ELF,
    FX_FORMAT_PDB,
} FxFormat;

typedef enum {
    FX_FIELD_STAMP,        /* seconds since 1970, in 4 bytes */
    FX_FIELD_CHECKSUM,     /* of a PE image */
    FX_FIELD_IDENTITY,     /* a CodeView GUID and age */
    FX_FIELD_PDB_STAMP,    /* the signature in a PDB's information stream */
    FX_FIELD_HASH,         /* one that the linker took of the rest, such as an ELF build ID */
    FX_FIELD_IMAGE_BASE,   /* of a PE image */
    FX_FIELD_PDB_PATH,     /* text */
    FX_FIELD_EXPORT_NAME,  /* text */
    FX_FIELD_LINKER,       /* its major and minor version */
    FX_FIELD_RICH_HEADER,  /* the versions of MSVC's tools */
    FX_FIELD_BINDING,      /* stamps of the DLLs that the imports were bound to */
    FX_FIELD_VERSION_DATE, /* in a version resource */
    FX_FIELD_SIGNATURE,    /* the directory entry of the certificate table */
    FX_FIELD_MEMBER_DATE,  /* from here on: text in an archive member's header, padded by spaces */
    FX_FIELD_MEMBER_OWNER,
    FX_FIELD_MEMBER_MODE,
} FxFieldKind;

/* A few bytes with a known meaning. Offsets count from the start of the file, in members too. */
typedef struct {
    FxFieldKind kind;
    const char *name;
    guint64 offset;
    guint32 size;
} FxField;

typedef enum {
    FX_REGION_PROGRAM,   /* code and data */
    FX_REGION_DEBUG,     /* debug information */
    FX_REGION_TABLE,     /* headers, symbols, relocations: they follow from the rest */
    FX_REGION_SIGNATURE, /* the certificate table */
} FxRegionRole;

/* A section, or what lies between sections. */
typedef struct {
    FxRegionRole role;
    char *name;
    guint64 offset;
    guint64 size;
    guint64 address;     /* when loaded, from the image base */
    guint64 memory_size; /* when loaded */
    guint32 zlib_offset; /* where in the region a zlib stream begins, or 0 if it is plain */
} FxRegion;

typedef struct {
    FxFormat format;
    char *name; /* of an archive member, else null */
    guint64 start;
    guint64 end;
    GArray *fields;     /* FxField, by offset, none overlapping */
    GArray *regions;    /* FxRegion, by offset; they tile everything but an archive */
    GPtrArray *members; /* FxLayout */
    bool is_index;      /* an archive's table of symbols or of long names */
    struct {
        guint64 base;
        bool is_64_bit;
        bool is_dll;
        bool is_from_gnu_ld;
        bool has_hashed_stamps; /* the linker says so, with a REPRO debug entry */
        bool is_managed;
        bool has_strong_name;
        guint64 signature_offset; /* 0 if there is no Authenticode signature */
    } image;
} FxLayout;

/* Reads a file's layout. A format that is not known is FX_FORMAT_OTHER, with one region; a known
 * one that is damaged gives null and an error. */
FxLayout *fx_layout_read(FxReader *reader, GError **error);
void fx_layout_free(FxLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLayout, fx_layout_free)

/* "PE image", "archive" and so on. */
const char *fx_format_name(FxFormat format);

/* The first field of a kind, or null. */
const FxField *fx_layout_find(const FxLayout *layout, FxFieldKind kind);

/* A region's contents, inflated if need be, with zeros in place of the layout's fields. */
GString *fx_layout_read_region(const FxLayout *layout, FxReader *reader, const FxRegion *region);

/* A field's value, as people read it. */
char *fx_field_describe(const FxField *field, FxReader *reader);
