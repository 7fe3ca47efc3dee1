/* Runs independent jobs on all processors. */
#pragma once

#include "base/basics.h"

typedef void (*HecJobFunc) (guint job, gpointer user_data);

/* Calls @func for each job below @n_jobs, starting them in order, and returns when all are done. */
void hec_parallel_for (guint n_jobs, HecJobFunc func, gpointer user_data);
