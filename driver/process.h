/* Child processes and the scratch folder that they work in.
 *
 * From the first use of either, a signal that would end fxcc is held back until it next waits for
 * a child. It then passes the signal on, waits for all children, removes the scratch folder and any
 * unfinished output, and dies of that signal. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* The files that a child's standard streams use; null leaves it ours. */
typedef struct {
    const char *input;
    const char *output;
    const char *errors;
} FxStreams;

/* A shell's status, or the negated number of the signal that ended the child. */
typedef int FxStatus;

/* The statuses that stand for an error of fxcc's own, and for a child that could not start. */
#define FX_STATUS_ERROR 1
#define FX_STATUS_NOT_RUN 127

/* Starts `command`. If it cannot, says why and gives a child whose status is FX_STATUS_NOT_RUN. */
pid_t fx_process_start(const GPtrArray *command, FxStreams streams);

/* Starts `writer | reader`, and stores their ids in `children`. */
void fx_process_start_pipe(const GPtrArray *writer, FxStreams writer_streams,
                           const GPtrArray *reader, FxStreams reader_streams, pid_t children[2]);

/* Starts `command` reading from a pipe that holds `opening`, and stores the end to write the rest
 * to. The caller closes it. */
pid_t fx_process_start_fed(const GPtrArray *command, FxStreams streams, const char *opening,
                           int *feed);

/* Writes to such a pipe. A child that has stopped reading tells why by its status. */
void fx_process_feed(int feed, const char *bytes, gsize size);

FxStatus fx_process_wait(pid_t child);
FxStatus fx_process_run(const GPtrArray *command, FxStreams streams);

/* Becomes `command`, or, if there is a scratch folder to remove afterwards, runs it. */
FxStatus fx_process_hand_over(const GPtrArray *command);

/* Names the output to remove if a signal ends fxcc, or null once it is whole. */
void fx_process_set_unfinished(const char *path);

/* A path in the scratch folder, which is made on first use. Null with an error if it cannot be. */
char *fx_scratch_path(const char *name, GError **error);

/* Removes the scratch folder, and returns `status` for main, or dies of the signal it stands for.
 */
int fx_process_finish(FxStatus status);
