/* Real threaded programs that log themselves. Each is an example of hecscope-writer.h. */
#pragma once

#include "writer/hecscope-writer.h"

#include <glib.h>

#define DEMO_MAX_WORKERS 64

/* @index counts from 0, and is also the number of @cap. */
typedef void (*DemoWorkerFunc) (HecscopeCap *cap, unsigned index, void *data);

/* Runs @func on @n OS threads, each a task with a capability of its own, and waits for them. */
void demo_run_workers (HecscopeWriter *log, unsigned n, DemoWorkerFunc func, void *data);

/* Each does its work @n_rounds times over. */
void demo_sparks (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds);
void demo_collector (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds);
void demo_server (HecscopeWriter *log, unsigned n_workers, unsigned n_rounds);
