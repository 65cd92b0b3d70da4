/* Builds twice, in copies of the tree that differ in all that should not matter, and compares. */
#pragma once

#include "repro/findings.h"

typedef struct {
    char **command;
    char **outputs; /* in the working folder, which is the tree */
    bool keep;      /* the copies, for a closer look */
    bool ignore_signature;
} FxVerifyRequest;

typedef struct {
    char *path; /* relative to the tree */
    char *sha256[2];
    FxFindings *findings;
} FxVerifiedOutput;

typedef struct {
    GPtrArray *outputs; /* FxVerifiedOutput */
    /* When code or data differs for no reason that the files show: each thing that changes an
     * output by itself, such as "time zone", as further builds found. */
    GPtrArray *culprits;
    char *folder; /* of the copies, if they are kept */
} FxVerdict;

void fx_verdict_free(FxVerdict *verdict);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxVerdict, fx_verdict_free)

/* Runs the builds, whose output goes to the standard error. A build that fails, or leaves an output
 * unmade, is an error. The tree itself is not touched. */
FxVerdict *fx_verify(const FxVerifyRequest *request, GError **error);
