#include "config.h"

#include "eventlog/stop-reason.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *phrase;
} reasons[] = {
  [HEC_STOP_HEAP_OVERFLOW] = { "heap-overflow", N_ ("heap overflow") },
  [HEC_STOP_STACK_OVERFLOW] = { "stack-overflow", N_ ("stack overflow") },
  [HEC_STOP_YIELD] = { "yield", N_ ("yielded") },
  [HEC_STOP_BLOCKED] = { "blocked", N_ ("blocked") },
  [HEC_STOP_FINISHED] = { "finished", N_ ("finished") },
  [HEC_STOP_FOREIGN_CALL] = { "foreign-call", N_ ("in a foreign call") },
  [HEC_STOP_MVAR] = { "mvar", N_ ("blocked on an MVar") },
  [HEC_STOP_BLACK_HOLE] = { "black-hole", N_ ("blocked on a black hole") },
  [HEC_STOP_READ] = { "io-read", N_ ("blocked on an I/O read") },
  [HEC_STOP_WRITE] = { "io-write", N_ ("blocked on an I/O write") },
  [HEC_STOP_DELAY] = { "delay", N_ ("blocked on a delay") },
  [HEC_STOP_STM] = { "stm", N_ ("blocked in an STM retry") },
  [HEC_STOP_DO_PROC] = { "do-proc", N_ ("blocked on DoProc") },
  [HEC_STOP_THROW_TO] = { "throw-to", N_ ("blocked on throwTo") },
  [HEC_STOP_MVAR_READ] = { "mvar-read", N_ ("blocked reading an MVar") },
  [HEC_STOP_IO_COMPLETION] = { "io-completion", N_ ("blocked on I/O completion") },
};

const char *
hec_stop_reason_name (guint reason)
{
  return reason < G_N_ELEMENTS (reasons) ? reasons[reason].name : NULL;
}

char *
hec_stop_reason_describe (guint reason)
{
  if (hec_stop_reason_name (reason) == NULL)
    return g_strdup_printf (_ ("unknown status %u"), reason);
  return g_strdup (_ (reasons[reason].phrase));
}
