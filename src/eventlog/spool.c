#include "config.h"

#include "eventlog/spool.h"

#include "base/input-limits.h"
#include "eventlog/decoder.h"
#include "eventlog/format.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_SIZE (128 << 10)

struct HecSpool
{
  int input;
  int output;
  GThread *thread;
  GCancellable *stop;
  gint is_frozen;

  GMutex lock;
  GCond has_ended;
  HecSpoolStatus shared;

  /* The thread's own. */
  HecSpoolStatus status;
  GError *failure;
  GError *damage;
  GError *overflow;
  guint8 start[HEC_FORMAT_SAMPLE_SIZE]; /* Of the copy. */
  gsize start_size;
  guint8 raw[BUFFER_SIZE];
  guint8 plain[BUFFER_SIZE];
};

static void
publish (HecSpool *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->shared = self->status;
  if (self->status.ended)
    g_cond_broadcast (&self->has_ended);
}

/* Polling first matters for a FIFO, which reads as ended until its writer has opened it.
 * Returns: the number of bytes read; 0 at the end, on failure or when told to stop */
static gsize
read_some (HecSpool *self, gsize at)
{
  GPollFD fds[2] = { { self->input, G_IO_IN } };
  gboolean stoppable = g_cancellable_make_pollfd (self->stop, &fds[1]);
  gssize got = -1;

  while (got < 0 && !g_cancellable_is_cancelled (self->stop))
    {
      if (g_poll (fds, 1 + stoppable, stoppable ? -1 : 100) <= 0 || fds[0].revents == 0)
        continue;
      got = read (self->input, self->raw + at, BUFFER_SIZE - at);
      if (got >= 0 || errno == EINTR || errno == EAGAIN)
        continue;

      if (errno != ECONNRESET && self->failure == NULL)
        hec_set_error_from_errno (&self->failure);
      got = 0;
    }
  if (stoppable)
    g_cancellable_release_fd (self->stop);
  self->status.read += MAX (got, 0);
  return MAX (got, 0);
}

static gboolean
check_limits (HecSpool *self, gsize more)
{
  goffset size = self->status.written + (goffset) more;

  if (size > HEC_MAX_SPOOL_SIZE)
    g_set_error (&self->failure, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("It is larger than the limit of %d GiB for a piped or compressed log. Save it "
                    "as a plain file, and open that"),
                 (int) (HEC_MAX_SPOOL_SIZE >> 30));
  else if (size > HEC_ANY_EXPANSION_SIZE && size / HEC_MAX_EXPANSION > self->status.read)
    g_set_error (&self->failure, HEC_ERROR, HEC_ERROR_LIMIT,
                 _ ("It decompresses to more than the limit of %d times its size. If that is as it "
                    "should be, decompress it first"),
                 HEC_MAX_EXPANSION);
  return self->failure == NULL;
}

static gboolean
write_plain (HecSpool *self, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      gssize put = write (self->output, self->plain + done, size - done);

      if (put < 0 && errno != EINTR)
        {
          hec_set_error_from_errno (&self->failure);
          g_prefix_error_literal (
              &self->failure, _ ("A temporary copy could not be written (TMPDIR says where): "));
          self->status.dropped += (goffset) (size - done);
          return FALSE;
        }
      done += MAX (put, 0);
      self->status.written += MAX (put, 0);
    }

  publish (self);
  return TRUE;
}

/* Judges the start of the copy, given that @size more bytes have just been made. */
static gboolean
may_be_known (HecSpool *self, gsize size)
{
  size = MIN (size, sizeof self->start - self->start_size);
  memcpy (self->start + self->start_size, self->plain, size);
  self->start_size += size;
  return size == 0 || hec_format_may_be_known (self->start, self->start_size);
}

/* Returns: whether to go on */
static gboolean
copy (HecSpool *self, HecDecoder *decoder, gsize size)
{
  const guint8 *raw = self->raw;

  while (!g_cancellable_is_cancelled (self->stop))
    {
      gsize before = size;
      gssize made = hec_decoder_run (decoder, &raw, &size, self->plain, BUFFER_SIZE, &self->damage);

      if (made < 0 || !check_limits (self, made) || !write_plain (self, made))
        return FALSE;

      /* This much is enough to say what it is instead, and it may be endless. */
      if (!may_be_known (self, made))
        return FALSE;
      if (made == 0 && size == before)
        return TRUE;
    }
  return FALSE;
}

/* A pipe that is left unread soon stops the program that writes to it. */
static void
drain (HecSpool *self)
{
  struct stat input;

  if (fstat (self->input, &input) != 0 || S_ISREG (input.st_mode))
    return;

  /* What has been copied is still a log, whose end is lost. */
  if (self->status.written > 0)
    self->status.overflow = self->overflow = g_steal_pointer (&self->failure);

  for (gsize size; (size = read_some (self, 0)) > 0; publish (self))
    self->status.dropped += (goffset) size;
}

static void
announce_end (HecSpool *self)
{
  self->status.ended = TRUE;
  self->status.failure = self->failure;
  self->status.damage = self->damage;
  publish (self);
}

static gpointer
run (gpointer data)
{
  HecSpool *self = data;
  g_autoptr (HecDecoder) decoder = NULL;
  gsize size = 0, got = 1;

  while (size < HEC_DECODER_MAGIC_SIZE && got > 0)
    {
      got = read_some (self, size);
      size += got;
    }

  gboolean is_compressed = hec_is_compressed (self->raw, size);

  decoder = hec_decoder_new (self->raw, size);
  while (size > 0 && !g_atomic_int_get (&self->is_frozen) && copy (self, decoder, size))
    size = read_some (self, 0);

  /* Input that is no log may be endless, so its refusal does not wait for its end. */
  if (self->failure == NULL && self->damage == NULL && size > 0)
    announce_end (self);
  if (size > 0)
    drain (self);

  if (is_compressed && self->status.written == 0 && self->damage == NULL)
    g_set_error_literal (&self->damage, HEC_ERROR, HEC_ERROR_NOT_EVENTLOG,
                         _ ("Nothing can be unpacked from it: the compressed file is cut short, or "
                            "was made from an empty one"));

  announce_end (self);
  return NULL;
}

HecSpool *
hec_spool_new (int input, int output, GError **error)
{
  HecSpool *self = g_new0 (HecSpool, 1);

  self->input = input;
  self->output = output;
  self->stop = g_cancellable_new ();
  g_mutex_init (&self->lock);
  g_cond_init (&self->has_ended);
  self->thread = g_thread_try_new ("hecscope-spool", run, self, error);
  if (self->thread == NULL)
    g_clear_pointer (&self, hec_spool_free);
  return self;
}

void
hec_spool_free (HecSpool *self)
{
  g_cancellable_cancel (self->stop);
  g_clear_pointer (&self->thread, g_thread_join);
  close (self->input);
  g_object_unref (self->stop);
  g_clear_error (&self->failure);
  g_clear_error (&self->damage);
  g_clear_error (&self->overflow);
  g_cond_clear (&self->has_ended);
  g_mutex_clear (&self->lock);
  g_free (self);
}

HecSpoolStatus
hec_spool_poll (HecSpool *self, gint64 timeout)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (timeout > 0 && !self->shared.ended)
    g_cond_wait_until (&self->has_ended, &self->lock, g_get_monotonic_time () + timeout);
  return self->shared;
}

void
hec_spool_freeze (HecSpool *self)
{
  g_atomic_int_set (&self->is_frozen, TRUE);
}
