/* The limit for loading a log: it reads every block and steps over every event, and keeps nothing.
 * As in Hecscope, one thread reads all the blocks of a capability. It trusts the log, and prints
 * the number of events. Usage: bare-decode LOG THREADS */
#include "base/bytes.h"

#include <fcntl.h>
#include <unistd.h>

#define MARKER_SIZE 24
#define EVENT_HEAD_SIZE 10
#define VARIABLE_SIZE 0xFFFF

typedef struct
{
  off_t offset;
  guint32 size;
  guint16 capability;
} Block;

typedef struct
{
  int fd;
  guint16 sizes[0x10000]; /* Of each type's payload. */
  GArray *blocks;
  guint32 largest;
  guint n_threads;
} Log;

typedef struct
{
  const Log *log;
  guint index;
  GThread *thread;
  guint64 counts[256]; /* By type, which is the least that a reader could learn. */
} Worker;

/* Returns: the offset of the first block */
static off_t
read_header (Log *log)
{
  guint8 header[0x10000] = { 0 };
  const guint8 *at = header + strlen ("hdrbhetb");

  if (pread (log->fd, header, sizeof header, 0) < 0)
    g_error ("Cannot read the log");

  /* A type has its id and size, a description, more information, and an end tag. */
  while (memcmp (at, "etb", 4) == 0)
    {
      log->sizes[hec_read_u16 (at + 4)] = hec_read_u16 (at + 6);
      at += 12 + hec_read_u32 (at + 8);
      at += 4 + hec_read_u32 (at) + 4;
    }
  return at - header + (off_t) strlen ("hetehdredatb");
}

static void
find_blocks (Log *log)
{
  guint8 marker[MARKER_SIZE];

  for (off_t at = read_header (log); pread (log->fd, marker, MARKER_SIZE, at) == MARKER_SIZE;)
    {
      Block block = { at, hec_read_u32 (marker + 10), hec_read_u16 (marker + 22) };

      g_array_append_val (log->blocks, block);
      log->largest = MAX (log->largest, block.size);
      at += MAX (block.size, MARKER_SIZE);
    }
}

static gpointer
work (gpointer data)
{
  Worker *self = data;
  const Log *log = self->log;
  g_autofree guint8 *buffer = g_malloc (log->largest);

  for (guint i = 0; i < log->blocks->len; i++)
    {
      Block block = g_array_index (log->blocks, Block, i);

      if (block.capability % log->n_threads != self->index)
        continue;

      const guint8 *end = buffer + pread (log->fd, buffer, block.size, block.offset);
      for (const guint8 *at = buffer + MARKER_SIZE; at + EVENT_HEAD_SIZE <= end;)
        {
          guint16 type = hec_read_u16 (at), size = log->sizes[type];

          at += EVENT_HEAD_SIZE;
          if (size == VARIABLE_SIZE)
            {
              size = hec_read_u16 (at);
              at += 2;
            }
          self->counts[type & 0xFF]++;
          at += size;
        }
    }
  return NULL;
}

int
main (int argc, char **argv)
{
  static Log log;
  static Worker workers[16];
  guint64 n_threads, n_events = 0;

  if (argc != 3 || (log.fd = open (argv[1], O_RDONLY)) < 0 ||
      !g_ascii_string_to_unsigned (argv[2], 10, 1, G_N_ELEMENTS (workers), &n_threads, NULL))
    {
      g_printerr ("Usage: bare-decode LOG THREADS\n");
      return 2;
    }
  log.n_threads = n_threads;
  log.blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  find_blocks (&log);

  for (guint i = 0; i < n_threads; i++)
    {
      workers[i] = (Worker){ &log, i };
      workers[i].thread = g_thread_new ("decode", work, &workers[i]);
    }
  for (guint i = 0; i < n_threads; i++)
    {
      g_thread_join (workers[i].thread);
      for (gsize type = 0; type < G_N_ELEMENTS (workers[i].counts); type++)
        n_events += workers[i].counts[type];
    }
  g_print ("%" G_GUINT64_FORMAT "\n", n_events);
  return 0;
}
