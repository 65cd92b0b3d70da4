/* How figures and names are spelled, the same in every format. */
#pragma once

#include "covreport/report.h"

/* A short text, returned by value. */
typedef struct {
    char text[96];
} FxPhrase;

/* The covered share in hundredths of a percent, rounded down. Nothing to cover is 100%. */
guint fx_hundredths(FxTally tally);

/* "66.66%" */
FxPhrase fx_percent(FxTally tally);

/* "2/3" */
FxPhrase fx_fraction(FxTally tally);

/* "2/3 lines covered (66.66%)" */
FxPhrase fx_summary(FxTally tally, FxMeasure measure);

/* "true", "false", "case" or "default". */
const char *fx_outcome_name(FxOutcomeKind kind);

typedef enum {
    FX_GRADE_LOW,
    FX_GRADE_FAIR, /* from 75% */
    FX_GRADE_GOOD  /* from 90% */
} FxGrade;

FxGrade fx_grade(FxTally tally);

/* The lines, or the changed lines, that were missed: "3-5, 9". A range runs on over lines that are
 * not executable. Past `limit` ranges it ends in "and 12 more". */
char *fx_missed_ranges(const FxFile *file, FxMeasure measure, guint limit);

/* `bytes` as UTF-8 that is safe on a terminal and in XML: U+FFFD stands for all that is not. */
char *fx_printable(const char *bytes);

/* A printable name for each of the file's functions, no two alike: the second of two `#ifdef` twins
 * is "open.2". */
GStrv fx_unique_function_names(const FxFile *file);
