#include "reading.h"

#include "render/timeline/lane-samples.h"

#include <pango/pangocairo.h>

static const cairo_user_data_key_t words_key;

/* Every label is drawn through this function of Pango's, so this one takes its place in the tests
 * and notes what would have been drawn. */
void
pango_cairo_show_layout_line (cairo_t *cr, PangoLayoutLine *line)
{
  GArray *words = cairo_get_user_data (cr, &words_key);
  int width;

  if (words == NULL)
    return;

  Word word = { g_strdup (pango_layout_get_text (line->layout)) };

  pango_layout_get_pixel_size (line->layout, &width, NULL);
  cairo_get_current_point (cr, &word.x, &word.y);
  word.x += width / 2.0;
  g_array_append_val (words, word);
}

void
reading_init (Reading *self, HecLog *log, const HecLaneWishes *wishes)
{
  g_autoptr (HecAnswers) answers = hec_answers_new (log);

  self->log = log;
  hec_theme_init (&self->theme, HEC_THEME_LIGHT);
  self->timeline = hec_timeline_new (log, &self->theme);
  g_assert_true (hec_timeline_add_all_lanes (self->timeline, answers, wishes, NULL, NULL));
  hec_viewport_init (&self->view, log->range, READING_WIDTH);
  hec_timeline_layout (self->timeline, READING_WIDTH, READING_HEIGHT, &self->view);
}

void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->timeline, hec_timeline_free);
  g_clear_pointer (&self->log, hec_log_unref);
}

HecRect
reading_lane_rect (const Reading *self, const char *id)
{
  HecRect rect;

  g_assert_true (hec_timeline_get_lane_rect (self->timeline,
                                             hec_timeline_find_lane (self->timeline, id), &rect));
  return rect;
}

static void
word_clear (gpointer data)
{
  g_free (((Word *) data)->text);
}

GArray *
reading_listen (cairo_t *cr)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));

  g_array_set_clear_func (words, word_clear);
  cairo_set_user_data (cr, &words_key, words, NULL);
  return words;
}

GArray *
reading_list_words (Reading *self)
{
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, READING_WIDTH, READING_HEIGHT);
  cairo_t *cr = cairo_create (image);
  GArray *words = reading_listen (cr);

  hec_timeline_draw (self->timeline, cr, &self->view, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (image);
  return words;
}

void
reading_assert_shows (Reading *self, const char *id, const char *text)
{
  g_autoptr (GArray) words = reading_list_words (self);
  g_autoptr (GString) seen = g_string_new (NULL);
  gint group = hec_timeline_find_group (self->timeline, id);

  g_assert_cmpint (group, !=, HEC_NONE);
  for (guint i = 0; i < words->len; i++)
    {
      const Word *word = &g_array_index (words, Word, i);

      if (hec_timeline_find_group_at (self->timeline, word->y - 1) != group)
        continue;
      if (g_str_equal (word->text, text))
        return;
      g_string_append_printf (seen, " [%s]", word->text);
    }
  g_error ("“%s” shows%s, but not [%s]", id, seen->str, text);
}

void
reading_assert_tooltip (Reading *self, const char *id, HecTime time, const char *line)
{
  g_auto (HecHit) hit = { 0 };

  g_assert_true (hec_timeline_hit (self->timeline, &self->view,
                                   hec_viewport_x_of (&self->view, time),
                                   reading_lane_rect (self, id).y + 2, &hit));

  g_auto (GStrv) lines = g_strsplit (hit.tooltip, "\n", -1);
  if (!g_strv_contains ((const char **) lines, line))
    g_error ("There is no line “%s” in:\n%s", line, hit.tooltip);
}

static void
add_stack (Amount *amount, const HecStack *stack, HecColor color, double seconds)
{
  for (gsize i = 0; i < (gsize) stack->n_columns * stack->n_layers; i++)
    if (color == READING_ANY_COLOR || stack->fills[i % stack->n_layers].color == color)
      {
        amount->area += stack->values[i] * seconds / stack->n_columns;
        amount->peak = MAX (amount->peak, stack->values[i]);
      }
}

Amount
reading_measure (Reading *self, const char *id, HecColor color)
{
  g_autoptr (HecTimeline) twin = hec_timeline_new_twin (self->timeline, NULL);
  g_autoptr (GArray) samples = hec_timeline_sample (twin, hec_viewport_range (&self->view), 3000);
  Amount amount = { 0 };

  for (guint i = 0; i < samples->len; i++)
    {
      const HecLaneSample *sample = &g_array_index (samples, HecLaneSample, i);

      for (guint j = 0; g_str_equal (sample->lane->klass->id, id) && j < sample->stacks->len; j++)
        add_stack (&amount, &g_array_index (sample->stacks, HecStackSample, j).stack, color,
                   (double) self->view.span / (double) HEC_SECOND);
    }
  return amount;
}
