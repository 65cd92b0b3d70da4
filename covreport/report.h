/* The model that every writer shows: merged counts per source file. */
#pragma once

#include "common/each.h"
#include "common/map.h"

typedef enum {
    FX_LINES,
    FX_BRANCHES,
    FX_FUNCTIONS,
    FX_CONDITIONS,
    FX_CHANGED_LINES,
    FX_MEASURE_COUNT
} FxMeasure;

typedef struct {
    const char *key;  /* in JSON */
    const char *noun; /* for one */
    const char *plural;
    const char *title;
    const char *gate; /* the option */
} FxMeasureNames;

extern const FxMeasureNames fx_measures[FX_MEASURE_COUNT];

typedef struct {
    guint64 covered;
    guint64 total;
} FxTally;

static inline void fx_tally_add(FxTally *sum, FxTally more)
{
    sum->covered += more.covered;
    sum->total += more.total;
}

/* A set of tests: an index into FxReport.test_sets, where 0 is the empty set. */
typedef guint32 FxTestSet;

/* The set `rest`, and `test`, which comes after all of those in FxReport.tests. */
typedef struct {
    FxTestSet rest;
    guint32 test;
} FxTestSetNode;

typedef struct {
    guint32 number;
    FxTestSet tests; /* that ran it */
    guint64 count;
    bool changed; /* by the diff */
} FxLine;

/* The rows below are sorted by place, whose `file` is unused. Their constant strings are in
 * FxReport.strings. */
typedef struct {
    FxPlace place;
    guint32 end_line;
    const char *name;
    const char *skipped;
    guint64 count;
} FxFunctionRow;

/* One outcome. Rows at one place are the outcomes of one `if`, loop or `switch`. */
typedef struct {
    FxPlace place;
    FxOutcomeKind kind;
    guint32 label_line;
    guint32 label_nth; /* among the labels on that line */
    guint64 count;
} FxBranchRow;

/* One condition. A decision is `decision_size` rows in a row, the first with `index` 0. */
typedef struct {
    FxPlace place;
    const char *shape;
    guint32 index;
    guint32 decision_size;
    guint32 line, column, end_line, end_column;
    guint64 count[2];
    guint64 decided[2];
    char *text; /* printable, on one line; null without the source */
} FxConditionRow;

typedef struct {
    char *path;         /* absolute, without links */
    char *name;         /* relative to the root when it is inside; any bytes */
    char *label;        /* the name, printable */
    bool has_text;      /* the source is at hand */
    guint64 hash;       /* of the text that the counts belong to */
    GArray *lines;      /* FxLine, the executable ones, in order */
    GArray *functions;  /* FxFunctionRow */
    GArray *branches;   /* FxBranchRow */
    GArray *conditions; /* FxConditionRow */
    FxTally tallies[FX_MEASURE_COUNT];
} FxFile;

typedef enum {
    FX_NOTE_SKIPPED,    /* not instrumented, and counted as not covered */
    FX_NOTE_UNMEASURED, /* not C, and not counted */
    FX_NOTE_SHARED,     /* counts may be low */
    FX_NOTE_STALE,      /* a source is left out, since no counts fit its text */
    FX_NOTE_OUTDATED,   /* counts for a source's earlier text are left out */
    FX_NOTE_DELETED,    /* a source that is gone and never ran is left out */
    FX_NOTE_UNREADABLE, /* an input is left out */
    FX_NOTE_UNSEARCHED,
    FX_NOTE_NO_SOURCE,
    FX_NOTE_MARKER
} FxNoteKind;

/* Something that the reader of any report must know. */
typedef struct {
    FxNoteKind kind;
    char *file;    /* printable */
    guint32 line;  /* or 0 */
    char *message; /* printable; begins with the file and line */
} FxNote;

typedef struct {
    char *root;
    GPtrArray *files;  /* FxFile, by name */
    GArray *notes;     /* FxNote */
    GPtrArray *tests;  /* the contexts' names, printable, in order */
    GArray *test_sets; /* FxTestSetNode */
    GStringChunk *strings;
    bool has_conditions;
    bool has_diff;
    FxTally tallies[FX_MEASURE_COUNT];
} FxReport;

FxReport *fx_report_new(const char *root);
void fx_report_free(FxReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxReport, fx_report_free)

/* A file without rows. */
FxFile *fx_file_new(const char *path, const char *name);
void fx_file_free(FxFile *file);

/* Adds a note on `file`, at `line` unless that is 0. */
void fx_report_note(FxReport *report, FxNoteKind kind, const char *file, guint32 line,
                    const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The first note of this kind, or null. */
const FxNote *fx_report_find_note(const FxReport *report, FxNoteKind kind);

/* Drops the files that have no lines, sorts the rest and the notes, and counts the tallies. */
void fx_report_finish(FxReport *report);

/* The report's files by their paths. */
GHashTable *fx_files_by_path(const FxReport *report);

/* Whether the report has anything to say on `measure`. */
bool fx_report_measures(const FxReport *report, FxMeasure measure);

/* The indexes of a set's tests, rising, as guint32. */
GArray *fx_report_tests_in(const FxReport *report, FxTestSet set);

/* The index of the first executable line at or after `number`; lines->len if there is none. */
guint fx_file_seek_line(const FxFile *file, guint32 number);

/* The executable line `number`, or null. */
FxLine *fx_file_line(const FxFile *file, guint32 number);

/* Some of a file's branch rows. */
typedef struct {
    guint first;
    guint end;
    FxTally tally;
} FxBranchSpan;

/* Moves `span`, zeroed at first, on to the branches of the line `number`. */
void fx_file_next_branches(const FxFile *file, guint32 number, FxBranchSpan *span);

/* Whether nothing at all is missed in the file. */
bool fx_file_is_covered(const FxFile *file);

bool fx_same_place(const FxPlace *a, const FxPlace *b);
bool fx_condition_is_covered(const FxConditionRow *condition);
