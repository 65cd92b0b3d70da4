/* A progress bar on standard error. */
#include "covreport/progress.h"

#include <stdio.h>
#include <unistd.h>

static constexpr int BAR_WIDTH = 30;
static constexpr int FIRST_DRAW_MICROSECONDS = 400000;
static constexpr int REDRAW_MICROSECONDS = 100000;

bool fx_is_terminal(int descriptor)
{
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

FxProgress fx_progress_begin(const char *label, guint total)
{
    FxProgress progress = {.label = label, .total = total};
    if (fx_is_terminal(STDERR_FILENO))
        progress.next_draw = g_get_monotonic_time() + FIRST_DRAW_MICROSECONDS;
    return progress;
}

void fx_progress_step(FxProgress *progress)
{
    progress->done++;
    if (progress->next_draw == 0 || progress->done == progress->total ||
        g_get_monotonic_time() < progress->next_draw)
        return;
    g_autofree char *bar = g_strnfill((gsize)progress->done * BAR_WIDTH / progress->total, '#');
    fprintf(stderr, "\r%s [%-*s] %u/%u", progress->label, BAR_WIDTH, bar, progress->done,
            progress->total);
    progress->is_drawn = true;
    progress->next_draw = g_get_monotonic_time() + REDRAW_MICROSECONDS;
}

void fx_progress_end(FxProgress *progress)
{
    if (progress->is_drawn)
        fputs("\r\033[K", stderr);
    progress->is_drawn = false;
}
