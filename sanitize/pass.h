/* What the rules share: the state of the pass, and the ways of putting text around a phrase.
 *
 * A rule is called for a phrase before the phrases inside it. Checks are statement expressions,
 * which keep the order of evaluation and which gcc, clang and tcc all have. */
#pragma once

#include "instrument/edits.h"
#include "sanitize/crowding.h"
#include "sanitize/faults.h"
#include "sanitize/origins.h"
#include "sanitize/phrases.h"
#include "sanitize/switches.h"

typedef struct {
    const FxSyntax *syntax;
    const FxText *text;
    const FxTarget *target;
    FxEdits *edits;
    FxFaultTable *faults;
    FxCrowding *crowding;
    const FxSwitches *switches;
    FxOrigins *origins;
    const FxDefinition *function;
    FxVariables *variables; /* Null if the function could not be parsed */
    bool in_loop;           /* of the phrase that the rules are at */

    bool wraps;        /* signed overflow is defined */
    bool is_quiet;     /* -w */
    bool has_builtins; /* __builtin_add_overflow and its kin, and __auto_type */

    GStringChunk *strings;
    GArray *closings;
    GArray *helper_sites; /* gsize, while a helper is being written */
    GHashTable *warned;   /* the places that have had a warning */
    guint names;          /* how many have been made up */
} FxPass;

void fx_pass_init(FxPass *pass, const FxSyntax *syntax, const FxSwitches *switches, FxEdits *edits);

/* Makes the last of the edits, and frees what the pass holds. */
void fx_pass_finish(FxPass *pass);

bool fx_pass_wants(const FxPass *pass, FxCheck check, guint32 token);

/* The pass owns every string that these functions return. */
const char *fx_pass_format(FxPass *pass, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *fx_pass_new_name(FxPass *pass);
const char *fx_pass_type_name(FxPass *pass, CXType type);

/* Warns, once for each place in the source. */
void fx_pass_warn(FxPass *pass, guint32 token, const char *message);

/* Until fx_pass_end_helper, the text that is made is the body of a helper function, which is passed
 * the numbers of its sites. That returns a call of the helper. */
void fx_pass_begin_helper(FxPass *pass);
const char *fx_pass_end_helper(FxPass *pass, const char *type, const char *parameters,
                               const char *body, const char *arguments);

/* The call that reports a fault, and the statement that makes it if `condition` holds. */
const char *fx_pass_report(FxPass *pass, FxFaultSite site);
const char *fx_pass_check(FxPass *pass, const char *condition, FxFaultSite site);

/* Puts text around tokens, inside what was put around them earlier. */
void fx_pass_wrap_tokens(FxPass *pass, guint32 first, guint32 last, const char *opening,
                         const char *closing);
void fx_pass_wrap(FxPass *pass, FxPhrase *phrase, const char *opening, const char *closing);

void fx_pass_remove(FxPass *pass, guint32 first, guint32 last);

/* The phrase's tokens, without any checks; or null if it is too long to copy or declares something.
 */
const char *fx_pass_copy(FxPass *pass, const FxPhrase *phrase);

/* The text of a phrase that is one token and may be read any number of times; or else null. */
const char *fx_pass_atom(FxPass *pass, const FxPhrase *phrase);

/* The type for a variable that is to hold `prefix` followed by the phrase; or null, with a warning,
 * if the compiler has no way to say it. */
const char *fx_pass_type_of(FxPass *pass, const char *prefix, const FxPhrase *phrase);

/* A guard looks at one operand's value on its way to the operator:
 *
 *     a[f()]   becomes   a[({ int t = f(); CHECK t; })]
 *
 * fx_guard_value gives the text that stands for the value in CHECK, and fx_guard puts the guard in.
 */
const char *fx_guard_value(FxPass *pass, const FxPhrase *operand);
void fx_guard(FxPass *pass, FxPhrase *operand, const char *value, const char *check);
