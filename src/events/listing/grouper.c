/* Full batches are sorted and written out as runs, which are merged at the end. */
#include "config.h"

#include "events/listing/grouper.h"

#include "eventlog/frame.h"
#include "output/append.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#define PIECE_SIZE (16 << 10)

/* In a run, this is followed by its text. */
typedef struct
{
  gint64 key;
  guint32 start;
  guint32 length;
} Piece;

typedef struct
{
  HecSlider slider;
  goffset at;
  goffset end;
  Piece piece; /* The one whose text is at @at. */
} Run;

struct HecGrouper
{
  gsize batch_size;
  GString *text;
  GArray *pieces;

  HecSource *spool;
  FILE *writer;
  GArray *runs;
};

static void
clear_run (gpointer data)
{
  hec_slider_clear (&((Run *) data)->slider);
}

HecGrouper *
hec_grouper_new (gsize batch_size)
{
  HecGrouper *self = g_new0 (HecGrouper, 1);

  self->batch_size = batch_size;
  self->text = g_string_new (NULL);
  self->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  self->runs = g_array_new (FALSE, FALSE, sizeof (Run));
  g_array_set_clear_func (self->runs, clear_run);
  return self;
}

void
hec_grouper_free (HecGrouper *self)
{
  g_string_free (self->text, TRUE);
  g_array_unref (self->pieces);
  g_array_unref (self->runs);
  g_clear_pointer (&self->writer, fclose);
  g_clear_pointer (&self->spool, hec_source_free);
  g_free (self);
}

static int
compare_pieces (gconstpointer a, gconstpointer b)
{
  const Piece *one = a, *other = b;

  return (one->key > other->key) - (one->key < other->key);
}

static void
give_batch (HecGrouper *self, HecGroupFunc func, gpointer user_data)
{
  g_array_sort (self->pieces, compare_pieces);
  for (guint i = 0; i < self->pieces->len; i++)
    {
      const Piece *piece = &g_array_index (self->pieces, Piece, i);

      if (!func (piece->key, self->text->str + piece->start, piece->length, user_data))
        break;
    }
  g_array_set_size (self->pieces, 0);
  g_string_truncate (self->text, 0);
}

static gboolean
write_piece (gint64 key, const char *text, gsize length, gpointer writer)
{
  return fwrite (&(Piece){ key, 0, length }, sizeof (Piece), 1, writer) == 1 &&
         fwrite (text, 1, length, writer) == length;
}

static gboolean
write_run (HecGrouper *self, GError **error)
{
  if (self->spool == NULL)
    {
      self->spool = hec_source_new_temporary (error);
      if (self->spool == NULL)
        return FALSE;
      self->writer = fdopen (dup (self->spool->fd), "wb");
    }

  if (self->writer != NULL)
    {
      Run run = { { self->spool, PIECE_SIZE }, ftello (self->writer) };

      give_batch (self, write_piece, self->writer);
      run.end = ftello (self->writer);
      g_array_append_val (self->runs, run);
      if (!ferror (self->writer) && fflush (self->writer) == 0)
        return TRUE;
    }
  g_set_error (error, HEC_ERROR, HEC_ERROR_FAILED, _ ("Could not write a temporary file: %s"),
               g_strerror (errno));
  return FALSE;
}

gboolean
hec_grouper_add (HecGrouper *self, gint64 key, const GString *text, GError **error)
{
  Piece *last =
      self->pieces->len > 0 ? &g_array_index (self->pieces, Piece, self->pieces->len - 1) : NULL;

  if (last != NULL && last->key == key && last->length < PIECE_SIZE)
    last->length += text->len;
  else
    g_array_append_vals (self->pieces, &(Piece){ key, self->text->len, text->len }, 1);
  hec_append (self->text, text->str, text->len);
  return self->text->len < self->batch_size || write_run (self, error);
}

/* Of runs at one key, the earlier in the file is the earlier in time. */
static int
compare_runs (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Run *one = a, *other = b;
  int by_key = compare_pieces (&one->piece, &other->piece);

  return by_key != 0 ? by_key : (one > other) - (one < other);
}

/* Returns: (nullable): the next @size bytes of @run */
static const guint8 *
take (Run *run, gsize size)
{
  const guint8 *data = hec_slider_get (&run->slider, run->at, size, run->end);

  run->at += (goffset) size;
  return data;
}

static gboolean
next_piece (Run *run)
{
  const guint8 *data = take (run, sizeof (Piece));

  if (data != NULL)
    memcpy (&run->piece, data, sizeof (Piece));
  return data != NULL;
}

static void
merge_runs (HecGrouper *self, HecGroupFunc func, gpointer user_data)
{
  g_autoptr (GSequence) queue = g_sequence_new (NULL);

  for (guint i = 0; i < self->runs->len; i++)
    if (next_piece (&g_array_index (self->runs, Run, i)))
      g_sequence_insert_sorted (queue, &g_array_index (self->runs, Run, i), compare_runs, NULL);

  while (!g_sequence_is_empty (queue))
    {
      GSequenceIter *first = g_sequence_get_begin_iter (queue);
      Run *run = g_sequence_get (first);
      gint64 key = run->piece.key;
      const guint8 *text = take (run, run->piece.length);

      if (text == NULL || !func (key, (const char *) text, run->piece.length, user_data))
        return;
      if (!next_piece (run))
        g_sequence_remove (first);
      else if (run->piece.key != key)
        g_sequence_sort_changed (first, compare_runs, NULL);
    }
}

gboolean
hec_grouper_finish (HecGrouper *self, HecGroupFunc func, gpointer user_data, GError **error)
{
  if (self->spool == NULL)
    {
      give_batch (self, func, user_data);
      return TRUE;
    }
  if (!write_run (self, error) || !hec_source_refresh (self->spool, NULL, error))
    return FALSE;

  merge_runs (self, func, user_data);
  for (guint i = 0; i < self->runs->len; i++)
    {
      GError **cause = &g_array_index (self->runs, Run, i).slider.error;

      if (*cause != NULL)
        {
          g_propagate_error (error, g_steal_pointer (cause));
          return FALSE;
        }
    }
  return TRUE;
}
