/* The tags and the timed notes that a program attaches to its spans. */

#include "config.h"

#include "analysis/spans/spans-private.h"

#include "output/json-writer.h"

static gint
compare_spans (gconstpointer a, gconstpointer b)
{
  const HecStoredNote *one = a, *other = b;

  return (one->span > other->span) - (one->span < other->span);
}

static gint
compare_tags (gconstpointer a, gconstpointer b)
{
  const HecStoredNote *one = a, *other = b;

  return one->span != other->span ? compare_spans (a, b) : strcmp (one->note.key, other->note.key);
}

/* A tag that is set again takes the later value. The sort is stable, so that is the last. */
static void
drop_replaced_tags (GArray *tags)
{
  HecStoredNote *all = (HecStoredNote *) tags->data;
  guint n_kept = 0;

  for (guint i = 0; i < tags->len; i++)
    if (i + 1 == tags->len || compare_tags (&all[i], &all[i + 1]) != 0)
      all[n_kept++] = all[i];
  g_array_set_size (tags, n_kept);
}

/* Returns: how many of @notes from @first on belong to the same span */
static guint
count_run (const GArray *notes, guint first)
{
  const HecStoredNote *all = (const HecStoredNote *) notes->data;
  guint end = first;

  while (end < notes->len && all[end].span == all[first].span)
    end++;
  return end - first;
}

/* Empties @text, and keeps its first @length bytes. */
static const char *
keep (HecSpans *self, GString *text, gsize length)
{
  const char *kept = hec_interner_keep (self->texts, text->str, (gssize) length);

  g_string_truncate (text, 0);
  return kept;
}

/* The writer has ended the value with a newline. */
static const char *
keep_json (HecSpans *self, GString *text)
{
  return keep (self, text, text->len - 1);
}

/* A table's cells cannot be made on demand, as their text must last as long as it does. */
static void
word_tags (HecSpans *self, const HecStoredNote *tags, guint n, GString *text)
{
  HecSpanDetails *details = hec_spans_edit_details (self, tags->span);
  HecJson json = { text };

  hec_json_begin_object (&json, NULL);
  for (guint i = 0; i < n; i++)
    hec_json_string (&json, tags[i].note.key, tags[i].note.value);
  hec_json_end_object (&json);
  details->tags_json = keep_json (self, text);

  for (guint i = 0; i < n; i++)
    {
      const HecSpanNote *tag = &tags[i].note;

      g_string_append_printf (text, "%s%s=%s", i > 0 ? ", " : "", tag->key, tag->value);
      details->has_error |=
          g_str_equal (tag->key, "error") && g_ascii_strcasecmp (tag->value, "false") != 0;
    }
  details->tags_text = keep (self, text, text->len);
}

static void
word_notes (HecSpans *self, const HecStoredNote *notes, guint n, GString *text)
{
  HecJson json = { text };

  hec_json_begin_array (&json, NULL);
  for (guint i = 0; i < n; i++)
    {
      hec_json_begin_object (&json, NULL);
      hec_json_integer (&json, "time_ns", notes[i].note.time);
      hec_json_string (&json, "key", notes[i].note.key);
      hec_json_string (&json, "value", notes[i].note.value);
      hec_json_end_object (&json);
    }
  hec_json_end_array (&json);
  hec_spans_edit_details (self, notes->span)->notes_json = keep_json (self, text);
}

void
hec_spans_sort_notes (HecSpans *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_array_sort (self->tags, compare_tags);
  g_array_sort (self->notes, compare_spans);
  drop_replaced_tags (self->tags);

  for (guint i = 0, n; (n = count_run (self->tags, i)) > 0; i += n)
    word_tags (self, &g_array_index (self->tags, HecStoredNote, i), n, text);
  for (guint i = 0, n; (n = count_run (self->notes, i)) > 0; i += n)
    word_notes (self, &g_array_index (self->notes, HecStoredNote, i), n, text);
}

/* Returns: (nullable): the first of the span at @index, which has @n in all */
static const HecStoredNote *
find_notes (const GArray *notes, gsize index, guint *n)
{
  guint first = HEC_ARRAY_COUNT_BEFORE (notes, HecStoredNote, span, (gint64) index);

  *n = HEC_ARRAY_COUNT_BEFORE (notes, HecStoredNote, span, (gint64) index + 1) - first;
  return *n > 0 ? &g_array_index (notes, HecStoredNote, first) : NULL;
}

static GArray *
list_notes (const GArray *notes, gsize index)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (HecSpanNote));
  guint n;
  const HecStoredNote *first = find_notes (notes, index, &n);

  for (guint i = 0; i < n; i++)
    g_array_append_val (list, first[i].note);
  return list;
}

GArray *
hec_spans_list_tags (const HecSpans *self, gsize index)
{
  return list_notes (self->tags, index);
}

GArray *
hec_spans_list_notes (const HecSpans *self, gsize index)
{
  return list_notes (self->notes, index);
}

const char *
hec_spans_find_tag (const HecSpans *self, gsize index, const char *key)
{
  guint n;
  const HecStoredNote *tags = find_notes (self->tags, index, &n);

  for (guint i = 0; i < n; i++)
    if (g_str_equal (tags[i].note.key, key))
      return tags[i].note.value;
  return NULL;
}

GPtrArray *
hec_spans_list_tag_keys (const HecSpans *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *keys = g_ptr_array_new ();

  for (guint i = 0; i < self->tags->len; i++)
    {
      gpointer key = (gpointer) g_array_index (self->tags, HecStoredNote, i).note.key;

      if (g_hash_table_add (seen, key))
        g_ptr_array_add (keys, key);
    }
  return keys;
}
