/* One run of a program, with logging on. */
#pragma once

#include "record/program.h"

typedef struct
{
  const char *const *flags; /* More RTS flags; nullable. */
  gboolean heap;            /* Take a heap profile too. */
  gboolean is_watched;      /* Someone follows the log, so it is flushed often where that works. */
  HecChildOptions child;
} HecRecordOptions;

typedef struct HecRecording HecRecording;

/* Returns: (transfer full): the file that the program itself would log to, such as Main.eventlog */
char *hec_recording_default_path (const HecProgram *program);

/* Returns: whether we have the program write out its events every second, and not only in blocks */
gboolean hec_recording_will_flush (const HecProgram *program, const HecRecordOptions *options);

/* Fails if the program cannot run with @options, with an error that says what to change. */
gboolean
hec_recording_check (const HecProgram *program, const HecRecordOptions *options, GError **error);

/* Starts the program, which writes its log to @path as it goes. An earlier log there is set aside,
 * and not overwritten, so whoever has it open can go on reading it. */
HecRecording *hec_recording_start (const HecProgram *program,
                                   const char *path,
                                   const HecRecordOptions *options,
                                   GError **error);

HecChild *hec_recording_get_child (HecRecording *self);

/* Returns: whether the program has begun to write the log. If so, the earlier one is removed. */
gboolean hec_recording_poll (HecRecording *self);

/* Call it when the child has ended. It fails if there is no log. */
gboolean hec_recording_finish (HecRecording *self, GError **error);

/* Kills the program if it still runs. If it wrote no log, the earlier one is put back. */
void hec_recording_free (HecRecording *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecRecording, hec_recording_free)
