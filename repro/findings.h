/* The causes of differences between builds, and a list of those that were found. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Those that reach furthest come first: what follows from any cause is listed under the first. */
typedef enum {
    FX_CAUSE_CONTENT,
    FX_CAUSE_TOOLCHAIN,
    FX_CAUSE_MEMBER_ORDER,
    FX_CAUSE_IMAGE_BASE,
    FX_CAUSE_BUILD_PATH,
    FX_CAUSE_PDB_PATH,
    FX_CAUSE_TEMPORARY_NAME,
    FX_CAUSE_OUTPUT_NAME,
    FX_CAUSE_RANDOM_SEED,
    FX_CAUSE_DEBUG_INFO,
    FX_CAUSE_DATE_MACRO, /* from here on, a cause changes bytes in place and moves nothing */
    FX_CAUSE_TIMESTAMP,
    FX_CAUSE_ARCHIVE_METADATA,
    FX_CAUSE_VERSION_DATE,
    FX_CAUSE_BINDING,
    FX_CAUSE_MANAGED,
    FX_CAUSE_SIGNATURE,
    FX_CAUSE_IDENTITY,
    FX_CAUSE_CHECKSUM,
    FX_CAUSE_COUNT,
} FxCause;

typedef struct FxFindings FxFindings;

FxFindings *fx_findings_new();
void fx_findings_free(FxFindings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxFindings, fx_findings_free)

/* Adds evidence of a cause, once. `member` is the archive member that it is in, or null. */
void fx_findings_add(FxFindings *findings, FxCause cause, const char *member, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);

/* Names, once, something that differs only because of `cause`. */
void fx_findings_add_derived(FxFindings *findings, FxCause cause, const char *name);

/* The first cause that was found, or FX_CAUSE_COUNT if there is none. */
FxCause fx_findings_first(const FxFindings *findings);

/* Whether anything was found. */
bool fx_findings_any(const FxFindings *findings);

/* Prints each cause with its evidence and remedy, indented, to the standard output. */
void fx_findings_print(const FxFindings *findings);

/* The same, as a JSON array. */
json_t *fx_findings_to_json(const FxFindings *findings);

/* A JSON string of text that may not be valid UTF-8, or null for null. */
json_t *fx_json_text(const char *text);
