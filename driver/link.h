/* The link: the user's own, with objects in place of sources and the runtimes after them. */
#pragma once

#include "driver/marks.h"
#include "driver/unit.h"

typedef struct {
    const FxArguments *arguments;
    FxCompiler *compiler;
    GHashTable *objects; /* the path of each source's object, by its FxArgument */
    FxMarks marks;
    bool reproducible;
} FxLink;

/* Looks at the inputs and the options, if the command line links at all. */
bool fx_link_init(FxLink *link, const FxArguments *arguments, FxCompiler *compiler, GError **error);
void fx_link_clear(FxLink *link);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxLink, fx_link_clear)

/* Has the unit's output take its source's place. */
void fx_link_add_object(FxLink *link, const FxUnit *unit);

/* Whether the link differs from the user's own, objects aside. */
bool fx_link_has_work(const FxLink *link);

/* Returns the compiler's status, or FX_STATUS_ERROR with `error` set. */
FxStatus fx_link_run(const FxLink *link, GError **error);
