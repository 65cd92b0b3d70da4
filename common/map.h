/* The map of one translation unit: what its counters mean. The rewriter builds and packs it, each
 * object carries it, and cov-report unpacks it. */
#pragma once

#include "common/text_file.h"

/* Names a count. 0 is always zero, 1 to counter_count are the counters, and the derivations follow
 * in their order. */
typedef guint32 FxValue;

/* The sum of `added` operands less the sum of the `subtracted` ones after them, clamped at 0.
 * Operands are earlier values, and the subtracted ones are always counters. */
typedef struct {
    guint32 first_operand;
    guint32 added;
    guint32 subtracted;
} FxDerivation;

typedef struct {
    char *path;   /* absolute, or relative to the source root in a reproducible build */
    guint64 hash; /* fx_source_hash() of its text */
} FxMapFile;

/* Where something begins in the original source; lines and byte columns count from 1. Things of one
 * kind at one place are the same thing, in whichever unit they are, and their counts add up. */
typedef struct {
    guint32 file; /* index into FxMap.files */
    guint32 line;
    guint32 column;
    guint32 nth; /* tells apart those that one macro use supplies */
} FxPlace;

/* A line's count is the largest of its items'. A function's name is an item too. */
typedef struct {
    FxPlace place;
    FxValue count;
} FxItem;

typedef struct {
    char *name;
    FxPlace place;
    guint32 end_line;
    FxValue count;
    char *skipped; /* why it is not instrumented, or null */
} FxFunction;

typedef enum {
    FX_OUTCOME_TRUE,
    FX_OUTCOME_FALSE,
    FX_OUTCOME_LABEL,   /* a run of adjacent labels of a switch */
    FX_OUTCOME_NO_LABEL /* the implicit default */
} FxOutcomeKind;

typedef struct {
    FxOutcomeKind kind;
    guint32 line; /* of the run's first label; 0 for the other kinds */
    FxValue count;
} FxOutcome;

/* An `if`, loop or `switch`. Its place is that of its controlling expression's item. */
typedef struct {
    FxPlace place;
    guint32 first_outcome;
    guint32 outcome_count;
} FxBranch;

/* Masking MC/DC holds for a condition when both `decided` counts are above zero. */
typedef struct {
    guint32 line, column;         /* where its text begins, in its decision's file */
    guint32 end_line, end_column; /* one byte past where it ends */
    FxValue count[2];             /* how often it was false, and true */
    FxValue decided[2];           /* how often, with that value, nothing masked it */
} FxCondition;

/* `shape` is the decision in postfix form: `c` for each condition in turn, `0` and `1` for
 * constants, and the operators `&`, `|` and `!`. So `a && !(b || c)` is "ccc|!&". */
typedef struct {
    FxPlace place;
    char *shape;
    guint32 first_condition;
    guint32 condition_count;
} FxDecision;

typedef struct {
    guint32 counter_count;
    bool has_conditions; /* built with -coverage-mcdc */
    GArray *files;       /* FxMapFile */
    GArray *derivations; /* FxDerivation */
    GArray *operands;    /* FxValue */
    GArray *items;       /* FxItem, in any order */
    GArray *functions;   /* FxFunction */
    GArray *branches;    /* FxBranch */
    GArray *outcomes;    /* FxOutcome */
    GArray *decisions;   /* FxDecision */
    GArray *conditions;  /* FxCondition */
} FxMap;

/* An empty map. It owns the strings that are put into it. */
FxMap *fx_map_new();
void fx_map_free(FxMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxMap, fx_map_free)

/* Gives the map one more owner. It lasts until each has freed it. */
FxMap *fx_map_share(FxMap *map);

/* The map as it is embedded: a struct fxcov_map_header and a zlib stream. */
GBytes *fx_map_pack(const FxMap *map);

/* The reverse. Every index in the result is in range; a damaged map gives null and an error. */
FxMap *fx_map_unpack(const guint8 *packed, gsize size, GError **error);

/* The last step of fx_map_pack(): compresses the encoded tables, and adds the header. */
GBytes *fx_map_seal(const guint8 *plain, gsize size, guint32 counter_count);

/* What a packed map says of itself. */
typedef struct {
    guint64 id; /* equal maps have equal ids */
    guint32 size;
    guint32 counter_count;
} FxMapLabel;

/* Reads the header of the packed map that begins at `packed`, of which `available` bytes may be
 * read, and checks the map against its id without unpacking it. */
bool fx_map_read_label(const guint8 *packed, gsize available, FxMapLabel *label, GError **error);

/* The number of values that the map names, the constant 0 among them. */
gsize fx_map_value_count(const FxMap *map);

/* Whether every index is in range and every shape is well formed. */
bool fx_map_is_consistent(const FxMap *map);
