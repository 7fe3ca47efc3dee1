/* Integers at any alignment: big-endian as in a log, and little-endian as in the index. */
#pragma once

#include <glib.h>
#include <string.h>

static inline guint16
hec_read_u16 (const guint8 *at)
{
  guint16 value;
  memcpy (&value, at, sizeof value);
  return GUINT16_FROM_BE (value);
}

static inline guint32
hec_read_u32 (const guint8 *at)
{
  guint32 value;
  memcpy (&value, at, sizeof value);
  return GUINT32_FROM_BE (value);
}

static inline guint64
hec_read_u64 (const guint8 *at)
{
  guint64 value;
  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_BE (value);
}

static inline guint64
hec_load_le64 (const guint8 *at)
{
  guint64 value;
  memcpy (&value, at, sizeof value);
  return GUINT64_FROM_LE (value);
}

/* Returns: the number in the first @size of the 8 bytes at @at */
static inline guint64
hec_load_le (const guint8 *at, guint size)
{
  static const guint64 masks[] = {
    0,           0xFF, 0xFFFF, 0xFFFFFF, 0xFFFFFFFF, 0xFFFFFFFFFF, 0xFFFFFFFFFFFF, 0xFFFFFFFFFFFFFF,
    G_MAXUINT64,
  };

  return hec_load_le64 (at) & masks[size];
}

static inline void
hec_store_le64 (guint8 *at, guint64 value)
{
  value = GUINT64_TO_LE (value);
  memcpy (at, &value, sizeof value);
}

/* Moves the sign of a difference into the lowest bit, so that a small one either way is small. */
static inline guint32
hec_fold_sign (guint32 difference)
{
  return difference << 1 ^ -(difference >> 31);
}

static inline guint32
hec_unfold_sign (guint32 folded)
{
  return folded >> 1 ^ -(folded & 1);
}
