#include "config.h"

#include "eventlog/decoder.h"

#include <zstd.h>

/* A call that meets damage gives none of its output, so each makes little, and what may be the
 * checksum gets a call of its own. */
#define GZIP_STEP (4 << 10)
#define GZIP_TRAILER_SIZE 8

struct HecDecoder
{
  GConverter *gzip;
  gboolean is_between_members; /* Or between zstd's frames. */
  ZSTD_DCtx *zstd;
};

static gboolean
is_gzip (const guint8 *start, gsize size)
{
  return size >= 2 && start[0] == 0x1F && start[1] == 0x8B;
}

static gboolean
is_zstd (const guint8 *start, gsize size)
{
  guint32 magic = 0;

  if (size >= sizeof magic)
    memcpy (&magic, start, sizeof magic);
  magic = GUINT32_FROM_LE (magic);
  return magic == ZSTD_MAGICNUMBER ||
         (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

gboolean
hec_is_compressed (const guint8 *start, gsize size)
{
  return is_gzip (start, size) || is_zstd (start, size);
}

HecDecoder *
hec_decoder_new (const guint8 *start, gsize size)
{
  HecDecoder *self = g_new0 (HecDecoder, 1);

  if (is_gzip (start, size))
    self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));
  else if (is_zstd (start, size))
    self->zstd = ZSTD_createDCtx ();

  /* For `zstd --long`, which suits large logs. */
  if (self->zstd != NULL)
    ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax,
                            ZSTD_dParam_getBounds (ZSTD_d_windowLogMax).upperBound);
  return self;
}

void
hec_decoder_free (HecDecoder *self)
{
  g_clear_object (&self->gzip);
  ZSTD_freeDCtx (self->zstd);
  g_free (self);
}

static gboolean
run_gzip (HecDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, GError **error)
{
  /* gzip allows padding after a member, as a tape or `dd conv=sync` leaves. */
  while (self->is_between_members && in->pos < in->size && ((const guint8 *) in->src)[in->pos] == 0)
    in->pos++;
  if (in->pos > 0)
    return TRUE;

  g_autoptr (GError) cause = NULL;
  gsize size = in->size > GZIP_TRAILER_SIZE ? in->size - GZIP_TRAILER_SIZE : in->size;
  GConverterResult result =
      g_converter_convert (self->gzip, in->src, size, out->dst, MIN (out->size, GZIP_STEP),
                           G_CONVERTER_NO_FLAGS, &in->pos, &out->pos, &cause);

  /* Another member may follow. */
  if (size > 0 || result == G_CONVERTER_FINISHED)
    self->is_between_members = result == G_CONVERTER_FINISHED;
  if (result == G_CONVERTER_FINISHED)
    g_converter_reset (self->gzip);
  if (cause == NULL || g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
run_zstd (HecDecoder *self, ZSTD_inBuffer *in, ZSTD_outBuffer *out, GError **error)
{
  gsize result = ZSTD_decompressStream (self->zstd, out, in);

  if (in->pos > 0 || out->pos > 0)
    self->is_between_members = result == 0;
  if (ZSTD_isError (result))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, ZSTD_getErrorName (result));
  return !ZSTD_isError (result);
}

gssize
hec_decoder_run (HecDecoder *self,
                 const guint8 **input,
                 gsize *input_size,
                 guint8 *output,
                 gsize output_size,
                 GError **error)
{
  ZSTD_inBuffer in = { *input, *input_size };
  ZSTD_outBuffer out = { output, output_size };
  gboolean sound = TRUE;

  if (self->gzip != NULL)
    {
      sound = run_gzip (self, &in, &out, error);
    }
  else if (self->zstd != NULL)
    {
      sound = run_zstd (self, &in, &out, error);
    }
  else
    {
      in.pos = out.pos = MIN (in.size, out.size);
      memcpy (output, *input, in.pos);
    }
  *input += in.pos;
  *input_size -= in.pos;
  return sound ? (gssize) out.pos : -1;
}

gboolean
hec_decoder_can_end (const HecDecoder *self)
{
  return self->is_between_members || (self->gzip == NULL && self->zstd == NULL);
}
