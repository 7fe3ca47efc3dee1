#include "config.h"

#include "compare/budget.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *suffix;
  double factor;
} Unit;

static gboolean
parse_quantity (const char *text, const Unit *units, double *value)
{
  gsize length = strspn (text, "0123456789.");
  g_autofree char *digits = g_strndup (text, length);
  char *end;
  double number = g_ascii_strtod (digits, &end);
  const char *suffix = text + length + (text[length] == ' ');

  for (const Unit *unit = units; length > 0 && *end == '\0' && unit->suffix != NULL; unit++)
    if (g_ascii_strcasecmp (suffix, unit->suffix) == 0)
      {
        *value = number * unit->factor;
        return *value < 0x1p62;
      }
  return FALSE;
}

static gboolean
parse_duration (const char *text, double *limit, GError **error)
{
  HecTime time;

  if (!hec_parse_time (text, &time, error))
    return FALSE;
  *limit = (double) time;
  return TRUE;
}

gboolean
hec_parse_percent (const char *text, double *percent)
{
  static const Unit units[] = { { "", 1 }, { "%", 1 }, { NULL } };

  return parse_quantity (text, units, percent);
}

static gboolean
parse_percent (const char *text, double *limit, GError **error)
{
  if (hec_parse_percent (text, limit) && *limit <= 100)
    return TRUE;
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Give a percentage from 0 to 100, such as 12.5"));
  return FALSE;
}

/* A lone letter is a power of 1,024, as it is to GHC's own flags. */
static gboolean
parse_size (const char *text, double *limit, GError **error)
{
  static const Unit units[] = {
    { "", 1 },       { "B", 1 },        { "kB", 1e3 },     { "MB", 1e6 },     { "GB", 1e9 },
    { "TB", 1e12 },  { "KiB", 0x1p10 }, { "MiB", 0x1p20 }, { "GiB", 0x1p30 }, { "TiB", 0x1p40 },
    { "K", 0x1p10 }, { "M", 0x1p20 },   { "G", 0x1p30 },   { "T", 0x1p40 },   { NULL },
  };

  if (parse_quantity (text, units, limit))
    {
      *limit = (double) (gint64) (*limit + 0.5);
      return TRUE;
    }
  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Give a size such as 200MB or 1.5GiB"));
  return FALSE;
}

/* A label may hold colons and equals signs itself, so it is all that comes before the last colon.
 */
static gboolean
parse_span (const char *text, HecBudget *budget, GError **error)
{
  static const char *const statistics[] = { "p50", "p90", "p99", "max" };
  const char *colon = strrchr (text, ':');

  for (gsize i = 0; colon != NULL && colon > text && i < G_N_ELEMENTS (statistics); i++)
    {
      g_autofree char *prefix = g_strconcat (":", statistics[i], "=", NULL);

      if (!g_str_has_prefix (colon, prefix))
        continue;
      if (!parse_duration (colon + strlen (prefix), &budget->limit, error))
        return FALSE;

      budget->label = g_utf8_make_valid (text, colon - text);
      budget->statistic = statistics[i];
      return TRUE;
    }

  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("Give a label, then p50, p90, p99 or max, then a time, as in "
                          "request:p99=20ms"));
  return FALSE;
}

static gboolean
refuse_cause (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new ("any");

  for (HecCause cause = HEC_CAUSE_UNKNOWN + 1; cause < HEC_N_CAUSES; cause++)
    g_string_append_printf (names, ", %s", hec_cause_name (cause));

  g_set_error (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT, _ ("“%s” is not one of %s"), name,
               names->str);
  return FALSE;
}

static gboolean
parse_causes (GArray *budgets, const char *text, GError **error)
{
  g_auto (GStrv) names = g_strsplit (text, ",", -1);

  for (char **name = names; *name != NULL; name++)
    {
      HecBudget budget = { HEC_BUDGET_FAIL_ON, .cause = hec_cause_from_name (g_strstrip (*name)) };

      if (budget.cause == HEC_CAUSE_UNKNOWN && !g_str_equal (*name, "any"))
        return refuse_cause (*name, error);
      g_array_append_val (budgets, budget);
    }
  return names[0] != NULL || refuse_cause (text, error);
}

static gboolean
parse_budget (const char *text, HecBudget *budget, GError **error)
{
  switch (budget->kind)
    {
    case HEC_BUDGET_MAX_PAUSE:
      return parse_duration (text, &budget->limit, error);
    case HEC_BUDGET_MAX_LIVE:
    case HEC_BUDGET_MAX_ALLOCATED:
      return parse_size (text, &budget->limit, error);
    case HEC_BUDGET_MAX_SPAN:
      return parse_span (text, budget, error);
    default:
      return parse_percent (text, &budget->limit, error);
    }
}

gboolean
hec_budgets_parse (GArray *budgets, HecBudgetKind kind, const char *text, GError **error)
{
  HecBudget budget = { kind };

  if (kind == HEC_BUDGET_FAIL_ON)
    return parse_causes (budgets, text, error);
  if (!parse_budget (text, &budget, error))
    return FALSE;

  g_array_append_val (budgets, budget);
  return TRUE;
}

static void
clear_budget (gpointer data)
{
  g_free (((HecBudget *) data)->label);
}

GArray *
hec_budgets_new (void)
{
  GArray *budgets = g_array_new (FALSE, FALSE, sizeof (HecBudget));

  g_array_set_clear_func (budgets, clear_budget);
  return budgets;
}
