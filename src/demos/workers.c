#include "demos/demo.h"

typedef struct
{
  HecscopeCap *cap;
  unsigned index;
  DemoWorkerFunc func;
  void *data;
  GThread *thread;
} Task;

static void *
run_task (void *data)
{
  Task *task = data;

  hecscope_task_create (task->cap, task->index + 1, 0);
  task->func (task->cap, task->index, task->data);
  hecscope_task_delete (task->cap, task->index + 1);
  return NULL;
}

void
demo_run_workers (HecscopeWriter *log, unsigned n, DemoWorkerFunc func, void *data)
{
  g_autofree Task *tasks = g_new (Task, n);

  /* Every capability exists before any worker can refer to it. */
  for (unsigned i = 0; i < n; i++)
    tasks[i] = (Task){ hecscope_writer_get_cap (log, i), i, func, data };
  for (unsigned i = 0; i < n; i++)
    tasks[i].thread = g_thread_new ("worker", run_task, &tasks[i]);
  for (unsigned i = 0; i < n; i++)
    g_thread_join (tasks[i].thread);
}
