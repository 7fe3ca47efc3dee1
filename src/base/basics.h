/* Types that every layer shares. */
#pragma once

#include <gio/gio.h>

/* Nanoseconds since the runtime started, or a length of time. */
typedef gint64 HecTime;

/* Later than any time in a log (146 years), with room left to add two of them. */
#define HEC_TIME_MAX (G_MAXINT64 / 2)

#define HEC_US ((HecTime) 1000)
#define HEC_MS (1000 * HEC_US)
#define HEC_SECOND (1000 * HEC_MS)

/* A time, count, size or id that the log does not record. It is never shown as zero. */
#define HEC_NONE (-1)

/* A range of time, which includes @from but not @to. */
typedef struct
{
  HecTime from;
  HecTime to;
} HecRange;

#define HEC_ERROR (hec_error_quark ())
GQuark hec_error_quark (void);

typedef enum
{
  HEC_ERROR_NOT_EVENTLOG,
  HEC_ERROR_LIMIT,
  HEC_ERROR_FILE_CHANGED,
  HEC_ERROR_INVALID_ARGUMENT,
  HEC_ERROR_FAILED,
} HecError;

/* Returns: %FALSE */
gboolean hec_set_error_from_errno (GError **error);

/* Lets another thread watch and cancel long work. Every function that takes one accepts %NULL. */
typedef struct
{
  GCancellable *cancellable; /* nullable, borrowed */
  gint permille;
} HecMonitor;

/* Returns: %FALSE with %G_IO_ERROR_CANCELLED if the work should stop */
gboolean hec_monitor_report (HecMonitor *self, gint64 done, gint64 total, GError **error);
double hec_monitor_get_fraction (HecMonitor *self);

static inline HecTime
hec_range_length (HecRange range)
{
  return range.to - range.from;
}

/* Adds to a total over many things, which stops at HEC_TIME_MAX rather than overflow. */
static inline void
hec_time_add (HecTime *total, HecTime time)
{
  *total = MIN (*total + time, HEC_TIME_MAX);
}

/* Returns: how much of @a lies in @b */
static inline HecTime
hec_range_overlap (HecRange a, HecRange b)
{
  HecTime length = MIN (a.to, b.to) - MAX (a.from, b.from);
  return MAX (length, 0);
}

/* Searches @n structures of @size bytes, which ascend by the HecTime at @offset in each.
 * Returns: how many are before @time */
static inline gsize
hec_count_before (gconstpointer items, gsize n, gsize size, gsize offset, HecTime time)
{
  gsize low = 0;

  while (n > 0)
    {
      gsize half = n / 2;
      gboolean before =
          *(const HecTime *) ((const char *) items + (low + half) * size + offset) < time;

      low = before ? low + half + 1 : low;
      n = before ? n - half - 1 : half;
    }
  return low;
}

/* Calls hec_count_before() on a GArray of @type, which ascends by @member. */
#define HEC_ARRAY_COUNT_BEFORE(array, type, member, time)                                          \
  hec_count_before ((array)->data, (array)->len, sizeof (type), offsetof (type, member), time)
