/* A progress bar on standard error. It shows only on a terminal, and only once work takes long. */
#pragma once

#include <glib.h>

typedef struct {
    const char *label;
    guint total;
    guint done;
    gint64 next_draw; /* monotonic time; 0 for never */
    bool is_drawn;
} FxProgress;

FxProgress fx_progress_begin(const char *label, guint total);
void fx_progress_step(FxProgress *progress);

/* Wipes the bar. */
void fx_progress_end(FxProgress *progress);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxProgress, fx_progress_end)

/* Whether `descriptor` is a terminal that knows escape sequences. */
bool fx_is_terminal(int descriptor);
