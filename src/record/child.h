/* A program that has been started from an argument vector, and never through a shell. */
#pragma once

#include "base/basics.h"

typedef enum
{
  HEC_CHILD_OUTPUT_PASS, /* To our own standard output and error. */
  HEC_CHILD_OUTPUT_DISCARD,
  HEC_CHILD_OUTPUT_KEEP_ERRORS, /* These two keep it for hec_child_read_output(). */
  HEC_CHILD_OUTPUT_KEEP_ALL,
} HecChildOutput;

typedef struct
{
  const char *folder; /* To start it in; nullable. */
  const char *input;  /* A file for its standard input; nullable. */
  HecChildOutput output;

  /* It has a process group of its own, all of which ends with it, and dumps no core. Without @input
   * it reads nothing, where any other child reads our standard input. */
  gboolean is_isolated;
} HecChildOptions;

typedef struct HecChild HecChild;

/* @ghcrts, unless it is %NULL, replaces the variable GHCRTS. */
HecChild *hec_child_spawn (const char *const *argv,
                           const char *ghcrts,
                           const HecChildOptions *options,
                           GError **error);

/* Kills whatever is left of it. */
void hec_child_free (HecChild *self);

/* Waits for at most @timeout, which may be 0. Returns: whether it has ended */
gboolean hec_child_wait (HecChild *self, HecTime timeout);
void hec_child_send_signal (HecChild *self, int signal_number);

/* The rest is for a child that has ended. */

/* Returns: the signal that ended it, or 0 */
int hec_child_get_signal (const HecChild *self);

/* Returns: its exit status; after a signal, 128 more than the signal's number, as in a shell */
int hec_child_get_status (const HecChild *self);
HecTime hec_child_get_elapsed (const HecChild *self);

/* Returns: (transfer full): such as "exit status 3", with the last line that was kept, if any */
char *hec_child_describe_end (const HecChild *self);

/* Returns: (transfer full): the last few thousand bytes that were kept, as UTF-8 */
char *hec_child_read_output (const HecChild *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecChild, hec_child_free)
