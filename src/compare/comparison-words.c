#include "config.h"

#include "compare/comparison.h"

#include <glib/gi18n-lib.h>

#define MAX_LISTED 6

/* Returns: (transfer full): such as "“go” (Main)" */
static char *
quote_label (const HecFigure *figure)
{
  g_autofree char *label = hec_printable_brief (figure->label);

  if (figure->module == NULL)
    return g_strdup_printf (_ ("“%s”"), label);

  g_autofree char *module = hec_printable_brief (figure->module);

  return g_strdup_printf (_ ("“%s” (%s)"), label, module);
}

char *
hec_difference_name (const HecDifference *self)
{
  if (self->figure->title != NULL)
    return hec_printable_brief (self->figure->title);
  if (self->figure->label == NULL)
    return g_strdup (hec_metric_title (self->figure->metric));

  g_autofree char *label = quote_label (self->figure);

  return g_strjoin (" ", hec_metric_title (self->figure->metric), label, NULL);
}

/* What is said of one side. */
typedef struct
{
  const HecComparison *comparison;
  guint side;
  GPtrArray *ranked; /* HecDifference */
  GStrvBuilder *sentences;
} Account;

static void say (Account *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
say (Account *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *sentence = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *named =
      g_strdup_printf ("[%s] %s", self->comparison->titles[self->side], sentence);

  g_strv_builder_add (self->sentences, self->comparison->sides->len > 2 ? named : sentence);
}

/* Says "@heading: a, b and 3 more.", and empties @items. Returns: whether there were any */
static gboolean
say_list (Account *self, const char *heading, GPtrArray *items)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (items->len, MAX_LISTED); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) items->pdata[i]);

  if (items->len > MAX_LISTED)
    say (self, _ ("%s: %s and %u more."), heading, list->str, items->len - MAX_LISTED);
  else if (items->len > 0)
    say (self, _ ("%s: %s."), heading, list->str);

  g_ptr_array_set_size (items, 0);
  return list->len > 0;
}

static gboolean
say_verdicts (Account *self, HecChangeVerdict verdict, const char *heading)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->ranked->len; i++)
    {
      const HecDifference *difference = self->ranked->pdata[i];

      if (difference->change.verdict == verdict &&
          difference->figure->metric != HEC_METRIC_FINDING &&
          (verdict != HEC_CHANGE_UNSURE || hec_change_is_suspect (&difference->change)))
        {
          g_autofree char *name = hec_difference_name (difference);

          g_ptr_array_add (items,
                           g_strdup_printf ("%s (%s)", name,
                                            hec_format_change (difference->change.percent).text));
        }
    }
  return say_list (self, heading, items);
}

static void
say_present (Account *self, HecMetric metric, HecPresence presence, const char *heading)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < self->ranked->len; i++)
    {
      const HecDifference *difference = self->ranked->pdata[i];

      if (difference->figure->metric != metric || difference->presence != presence)
        continue;
      if (metric != HEC_METRIC_FINDING)
        g_ptr_array_add (items, quote_label (difference->figure));
      else if (presence != HEC_ON_BOTH_SIDES || difference->change.after > 0)
        g_ptr_array_add (items, hec_difference_name (difference));
    }
  say_list (self, heading, items);
}

static void
say_presences (Account *self)
{
  static const struct
  {
    HecMetric metric;
    HecPresence presence;
    const char *heading;
  } lists[] = {
    { HEC_METRIC_FINDING, HEC_ONLY_BEFORE, N_ ("Findings that went away") },
    { HEC_METRIC_FINDING, HEC_ONLY_AFTER, N_ ("New findings") },
    { HEC_METRIC_FINDING, HEC_ON_BOTH_SIDES, N_ ("Findings that remain") },
    { HEC_METRIC_SPAN_P50, HEC_ONLY_BEFORE, N_ ("Spans only before") },
    { HEC_METRIC_SPAN_P50, HEC_ONLY_AFTER, N_ ("Spans only after") },
    { HEC_METRIC_BAND_PEAK, HEC_ONLY_BEFORE, N_ ("Bands only before") },
    { HEC_METRIC_BAND_PEAK, HEC_ONLY_AFTER, N_ ("Bands only after") },
    { HEC_METRIC_COST_SAMPLES, HEC_ONLY_BEFORE, N_ ("Cost centres only before") },
    { HEC_METRIC_COST_SAMPLES, HEC_ONLY_AFTER, N_ ("Cost centres only after") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    say_present (self, lists[i].metric, lists[i].presence, _ (lists[i].heading));
}

static void
say_unmatched (Account *self)
{
  static const struct
  {
    HecMetric metric;
    const char *what;
  } kinds[] = {
    { HEC_METRIC_GC, N_ ("GC events") },
    { HEC_METRIC_SPAN_P50, N_ ("spans") },
    { HEC_METRIC_BAND_PEAK, N_ ("a heap profile") },
    { HEC_METRIC_COST_SAMPLES, N_ ("a time profile") },
    { HEC_METRIC_FINDING, N_ ("findings") },
  };
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  const HecRun *before = hec_side_get_typical (hec_comparison_side (self->comparison, 0));
  const HecRun *after = hec_side_get_typical (hec_comparison_side (self->comparison, self->side));

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if ((before->recorded ^ after->recorded) & 1U << kinds[i].metric)
      g_ptr_array_add (items, (gpointer) _ (kinds[i].what));
  say_list (self, _ ("Known for only one side, and so not compared"), items);

  if (before->tick != after->tick && before->tick != HEC_NONE && after->tick != HEC_NONE)
    say (self, _ ("The time profiles have different ticks, so their samples get no verdict."));
}

static void
explain_side (const HecComparison *comparison, guint side, GStrvBuilder *sentences)
{
  g_autoptr (GPtrArray) ranked = hec_comparison_rank (comparison, side);
  Account self = { comparison, side, ranked, sentences };
  gboolean is_worse = say_verdicts (&self, HEC_CHANGE_WORSE, _ ("Worse"));
  gboolean is_better = say_verdicts (&self, HEC_CHANGE_BETTER, _ ("Better"));
  gboolean can_judge = hec_comparison_can_judge (comparison, side);

  if (!is_worse && !is_better && can_judge)
    say (&self, _ ("Nothing changed by more than noise."));
  if (can_judge)
    say_verdicts (&self, HEC_CHANGE_UNSURE, _ ("Perhaps chance, and worth more runs"));
  say_presences (&self);
  say_unmatched (&self);
}

static void
explain_runs (const HecSide *side, GStrvBuilder *sentences)
{
  g_autoptr (GPtrArray) runs = hec_side_list_runs (side);
  g_autofree char *name = hec_printable (side->name, -1);
  g_autofree char *sentence = NULL;
  const HecRun *first = runs->pdata[0];
  guint n_left_out = side->runs->len - runs->len, n_alike = 1;

  while (n_alike < runs->len &&
         g_strv_equal ((const char *const *) first->flags,
                       (const char *const *) ((const HecRun *) runs->pdata[n_alike])->flags))
    n_alike++;

  if (!first->is_whole)
    sentence =
        g_strdup_printf (_ ("“%s” is cut short or damaged, so nothing gets a verdict."), name);
  else if (n_left_out > 0)
    sentence = g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u run in “%s” is cut short or damaged, and is left out.",
                     "%u runs in “%s” are cut short or damaged, and are left out.", n_left_out),
        n_left_out, name);
  else if (n_alike < runs->len)
    sentence = g_strdup_printf (_ ("The runs in “%s” do not all have the same RTS flags."), name);

  if (sentence != NULL)
    g_strv_builder_add (sentences, sentence);
}

GStrv
hec_comparison_explain (const HecComparison *self)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  g_autoptr (GPtrArray) before = hec_side_list_runs (hec_comparison_side (self, 0));
  gboolean needs_runs = FALSE;

  for (guint side = 1; side < self->sides->len; side++)
    {
      g_autoptr (GPtrArray) after = hec_side_list_runs (hec_comparison_side (self, side));

      explain_side (self, side, sentences);
      needs_runs = needs_runs || !hec_runs_suffice (before->len, after->len);
    }

  for (guint side = 0; side < self->sides->len; side++)
    explain_runs (hec_comparison_side (self, side), sentences);

  g_autofree char *advice = g_strdup_printf (
      _ ("Times get no verdict from so few runs, since they vary by chance. Record each side with "
         "“hecscope-cli record --repeat %d -o FOLDER -- PROGRAM”, and compare the folders."),
      HEC_ADVISED_RUNS);

  if (needs_runs)
    g_strv_builder_add (sentences, advice);
  return g_strv_builder_end (sentences);
}
