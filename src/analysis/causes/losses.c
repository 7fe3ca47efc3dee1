#include "config.h"

#include "analysis/causes/losses.h"

#include "table/rows.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

static const struct
{
  const char *name;
  const char *title;
  const char *description;
} parts[HEC_N_LOSSES] = {
  { "running", N_ ("Running"), N_ ("The capability ran a thread.") },
  { "gc", N_ ("GC"), N_ ("The capability collected garbage, or was stopped while others did.") },
  { "sync", N_ ("Sync"), N_ ("The capability had stopped for GC, and waited for the rest to.") },
  { "flush", N_ ("Writing the log"), N_ ("The runtime wrote the eventlog to its file.") },
  { "foreign", N_ ("In C"), N_ ("The capability was idle while a thread was in a foreign call.") },
  { "blocked", N_ ("Blocked"), N_ ("The capability was idle while threads waited for others.") },
  { "waiting", N_ ("Waiting"),
    N_ ("The capability was idle while threads waited for a timer or I/O.") },
  { "no-work", N_ ("No work"), N_ ("The capability was idle, and there was no thread for it.") },
  { "unknown", N_ ("Unknown"), N_ ("The events of this time were not recorded, or are lost.") },
  { "disabled", N_ ("Disabled"), N_ ("The capability was switched off, or did not exist.") },
  { "overhead", N_ ("Overhead"), N_ ("The runtime did work of its own.") },
};

const char *
hec_loss_name (HecLoss loss)
{
  return parts[loss].name;
}

const char *
hec_loss_title (HecLoss loss)
{
  return _ (parts[loss].title);
}

const char *
hec_loss_describe (HecLoss loss)
{
  return _ (parts[loss].description);
}

HecTime
hec_losses_total (const HecLosses *self)
{
  HecTime total = 0;

  for (guint loss = 0; loss < HEC_N_LOSSES; loss++)
    hec_time_add (&total, self->time[loss]);
  return total;
}

/* Time that the log cannot tell apart is all under "unknown", and its parts are not zero. */
static gboolean
is_recorded (const HecLog *log, HecLoss loss)
{
  if (loss == HEC_LOSS_GC || loss == HEC_LOSS_SYNC)
    return hec_log_records (log, HEC_CLASS_GC) || !hec_log_can_record (log, HEC_CLASS_GC);
  return loss == HEC_LOSS_FLUSH || loss >= HEC_LOSS_UNKNOWN ||
         hec_log_records (log, HEC_CLASS_SCHEDULER);
}

HecTable *
hec_losses_table_new (const HecLosses *losses, const HecLog *log)
{
  static const HecColumn columns[] = {
    { "part", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
    { "title", N_ ("Part"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY },
    { "time_ns", N_ ("Time"), HEC_COLUMN_DURATION },
    { "percent", N_ ("Share"), HEC_COLUMN_PERCENT },
    { "meaning", N_ ("Meaning"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY | HEC_COLUMN_WIDE },
  };
  HecRows *rows = hec_rows_new (columns, G_N_ELEMENTS (columns), NULL, NULL);
  double total = (double) MAX (hec_losses_total (losses), 1);

  for (guint loss = 0; loss < HEC_N_LOSSES; loss++)
    {
      HecTime time = losses->time[loss];
      gboolean known = time > 0 || is_recorded (log, loss);
      const HecCell cells[] = {
        hec_cell_text (hec_loss_name (loss)),
        hec_cell_text (hec_loss_title (loss)),
        hec_cell_number (known ? time : HEC_NONE),
        hec_cell_percent (known ? 100 * (double) time / total : HEC_NONE),
        hec_cell_text (hec_loss_describe (loss)),
      };

      if (loss <= HEC_LOSS_UNKNOWN || time > 0)
        hec_rows_add (rows, cells, (HecRange){ 0 });
    }
  return hec_rows_finish (rows, HEC_NONE);
}
