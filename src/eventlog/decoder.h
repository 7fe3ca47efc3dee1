/* Decompresses gzip or zstd a piece at a time, and passes anything else through. */
#pragma once

#include "base/basics.h"

#define HEC_DECODER_MAGIC_SIZE 4

typedef struct HecDecoder HecDecoder;

/* Both go by a file's first bytes. */
gboolean hec_is_compressed (const guint8 *start, gsize size);
HecDecoder *hec_decoder_new (const guint8 *start, gsize size);
void hec_decoder_free (HecDecoder *self);

/* Moves @input and @input_size past what it uses. Call it until it makes nothing of no input.
 * Returns: the number of bytes put in @output, or -1 if the input is damaged */
gssize hec_decoder_run (HecDecoder *self,
                        const guint8 **input,
                        gsize *input_size,
                        guint8 *output,
                        gsize output_size,
                        GError **error);

/* Returns: whether the input is whole if it ends here */
gboolean hec_decoder_can_end (const HecDecoder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecDecoder, hec_decoder_free)
