/* A pseudonym spells out how many different words of that length came before, and so says nothing
 * of the word itself. The first two words of six letters become "bababa" and "xugulo", whatever
 * they were, and the first two numbers of three digits become 100 and 101. */
#include "config.h"

#include "rewrite/pseudonyms.h"

#include "containers/interner.h"

/* Longer words share a count, as their pseudonyms cannot run out. */
#define MAX_LENGTH 12

/* It has no factor in common with the number of pseudonyms, so it only shuffles them. */
#define SHUFFLE 2654435761U

#define CONSONANTS "bcdfghjklmnpqrstvwxz"
#define VOWELS "aeiou"

struct HecPseudonyms
{
  HecInterner *words[MAX_LENGTH + 1]; /* By length. */
  HecInterner *numbers[MAX_LENGTH + 1];
};

HecPseudonyms *
hec_pseudonyms_new (void)
{
  HecPseudonyms *self = g_new (HecPseudonyms, 1);

  for (guint i = 0; i <= MAX_LENGTH; i++)
    {
      self->words[i] = hec_interner_new ();
      self->numbers[i] = hec_interner_new ();
    }
  return self;
}

void
hec_pseudonyms_free (HecPseudonyms *self)
{
  for (guint i = 0; i <= MAX_LENGTH; i++)
    {
      hec_interner_free (self->words[i]);
      hec_interner_free (self->numbers[i]);
    }
  g_free (self);
}

/* Counting starts at 10, 100 and so on, so that a number with more digits is another number. */
static void
spell_number (guint64 serial, guint8 *word, gsize length)
{
  for (gsize i = length - 1; i > 0; i--, serial /= 10)
    word[i] = '0' + serial % 10;
  word[0] = '0' + (serial + 1) % 10;
}

/* For when the short words that can be pronounced have run out. */
static void
spell_code (guint64 serial, guint8 *word, gsize length)
{
  static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_aeiouy0123456789" CONSONANTS;

  for (gsize i = 0; i < length; i++)
    {
      gsize base = i == 0 ? strcspn (letters, "0") : strlen (letters);

      word[i] = letters[serial % base];
      serial /= base;
    }
}

static void
spell_word (guint64 serial, guint8 *word, gsize length)
{
  guint64 n_words = 1, rest = serial * SHUFFLE;

  for (gsize i = 0; i < MIN (length, MAX_LENGTH); i++)
    {
      const char *letters = i % 2 == 0 ? CONSONANTS : VOWELS;

      word[i] = letters[rest % strlen (letters)];
      rest /= strlen (letters);
      n_words *= strlen (letters);
    }
  for (gsize i = MAX_LENGTH; i < length; i++)
    word[i] = word[i - MAX_LENGTH];

  if (serial >= n_words)
    spell_code (serial - n_words, word, length);
}

/* The analyses know these words, and they tell nothing about a program. */
static gboolean
is_harmless (const guint8 *word, gsize length)
{
  static const char *const words[] = { "main", "MAIN", "CAF", "error", "true" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strlen (words[i]) == length && memcmp (words[i], word, length) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
separates_words (guint8 byte)
{
  return byte == '\0' || g_ascii_isspace (byte) || (g_ascii_ispunct (byte) && byte != '_');
}

void
hec_pseudonyms_apply (HecPseudonyms *self, guint8 *text, gsize size)
{
  for (gsize from = 0, to; from < size; from = to + 1)
    {
      gboolean is_number = TRUE;

      for (to = from; to < size && !separates_words (text[to]); to++)
        is_number &= g_ascii_isdigit (text[to]);

      guint8 *word = text + from;
      gsize length = to - from, group = MIN (length, MAX_LENGTH);

      if (length == 0 || is_harmless (word, length))
        continue;
      if (is_number)
        spell_number (hec_interner_add (self->numbers[group], word, length), word, length);
      else
        spell_word (hec_interner_add (self->words[group], word, length), word, length);
    }
}
