/* What the rules about idle capabilities share. */
#pragma once

#include "findings/rule.h"

/* Finds the thread of the program that runs longest in the range. */
gboolean hec_find_busiest_thread (const HecCase *about, HecThread *busiest);
gint hec_find_busiest_capability (const HecCase *about);

/* Adds the finding, with its first sentence and its advice. */
HecFinding *hec_report_one_capability (HecCase *about, const char *kind);

/* Returns: whether an earlier rule has found why capabilities are idle */
gboolean hec_idleness_is_explained (const HecCase *about);

/* Returns: how many threads of the program were ready to run, on average, while any was */
double hec_measure_crowd (const HecCase *about);
