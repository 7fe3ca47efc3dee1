/* The signals that would end a command while it runs a program, held back until it asks for them.
 */
#pragma once

#include "record/recording.h"

typedef struct HecSignals HecSignals;

/* Call it before any thread is started, so that none of them takes a signal. */
HecSignals *hec_signals_hold (void);
void hec_signals_free (HecSignals *self);

/* Returns: the first signal so far that asks for the command to end, or 0. It does not wait. */
int hec_signals_get_stop (HecSignals *self);

/* Waits for the program, which shares our process group, and sees that it gets each signal once. */
void hec_signals_relay (HecSignals *self, HecRecording *recording);

/* Ends this process by the signal @number. A shell stops its script only for such an end. */
void hec_die_by_signal (int number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecSignals, hec_signals_free)
