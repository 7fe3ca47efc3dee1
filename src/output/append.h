/* Appending to a GString without a call into GLib, for work done on each of millions of events. */
#pragma once

#include <glib.h>
#include <string.h>

#define HEC_MAX_DIGITS 20

/* Returns: the end of @out, with room for @size more bytes and a NUL */
static inline char *
hec_reserve (GString *out, gsize size)
{
  gsize length = out->len;

  if (G_UNLIKELY (length + size >= out->allocated_len))
    g_string_truncate (g_string_set_size (out, length + size), length);
  return out->str + length;
}

/* Takes in what was written to reserved room, up to @end. */
static inline void
hec_commit (GString *out, char *end)
{
  *end = '\0';
  out->len = end - out->str;
}

static inline void
hec_append (GString *out, const char *text, gsize length)
{
  hec_commit (out, (char *) memcpy (hec_reserve (out, length), text, length) + length);
}

/* As stpcpy(), which in strict C11 is a call even for a literal. */
static inline char *
hec_put_text (char *at, const char *text)
{
  gsize length = strlen (text);

  return (char *) memcpy (at, text, length + 1) + length;
}

/* Returns: the eight digits of @number, which is below 10^8, as bytes from 0 to 9; the first digit
 * is the lowest. Halves, quarters and eighths are each split off in all lanes at once. */
static inline guint64
hec_spread_digits (guint64 number)
{
  guint64 halves = number / 10000 | number % 10000 << 32;
  guint64 hundreds = (halves * 10486 >> 20) & 0x7F0000007F;
  guint64 quarters = hundreds | (halves - 100 * hundreds) << 16;
  guint64 tens = (quarters * 103 >> 10) & 0x000F000F000F000F;

  return tens | (quarters - 10 * tens) << 8;
}

/* Needs room for HEC_MAX_DIGITS. Returns: the end of the digits */
G_ALWAYS_INLINE static inline char *
hec_put_decimal (char *at, guint64 number)
{
  const guint64 group = 100000000, zeros = 0x3030303030303030;
  guint64 rest[2], digits;
  guint n_rest = 0, n_blank;

  /* Most capabilities have a number of one digit. */
  if (number < 10)
    {
      *at = (char) ('0' + number);
      return at + 1;
    }
  for (; number >= group; number /= group)
    rest[n_rest++] = number % group;

  digits = hec_spread_digits (number);
  n_blank = __builtin_ctzll (digits | (guint64) 1 << 56) / 8;
  digits = GUINT64_TO_LE ((digits | zeros) >> 8 * n_blank);
  memcpy (at, &digits, 8);
  for (at += 8 - n_blank; n_rest > 0; at += 8)
    {
      digits = hec_spread_digits (rest[--n_rest]) | zeros;
      digits = GUINT64_TO_LE (digits);
      memcpy (at, &digits, 8);
    }
  return at;
}

/* These two append plain digits, whatever the locale, and many times faster than printf. */
static inline void
hec_append_decimal (GString *out, guint64 number)
{
  hec_commit (out, hec_put_decimal (hec_reserve (out, HEC_MAX_DIGITS), number));
}

static inline void
hec_append_integer (GString *out, gint64 number)
{
  if (number < 0)
    hec_append (out, "-", 1);
  hec_append_decimal (out, number < 0 ? -(guint64) number : (guint64) number);
}
