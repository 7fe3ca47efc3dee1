#include "config.h"

#include "import/hp-breakdown.h"

#include "eventlog/event.h"

/* The letter after -h for each breakdown from the first, and for each filter in its event's order.
 */
#define BREAKDOWN_LETTERS "cmdyrbTie"
#define FILTER_LETTERS "mdycCrb"

static guint
guess_from_labels (const GPtrArray *labels)
{
  for (guint i = 0; i < labels->len; i++)
    {
      const char *label = g_ptr_array_index (labels, i);

      if (g_str_has_prefix (label, "0x"))
        return HECSCOPE_BY_INFO_TABLE;
      if (g_str_has_prefix (label, "ghc-prim:") || g_str_has_prefix (label, "THUNK_"))
        return HECSCOPE_BY_CLOSURE_TYPE;
    }
  return 0;
}

guint
hec_hp_write_breakdown (HecscopeWriter *writer, const char *command, const GPtrArray *labels)
{
  const char *flags = command != NULL ? strstr (command, " +RTS ") : NULL;
  g_auto (GStrv) words = g_strsplit (flags != NULL ? flags : "", " ", -1);
  const char *filters[sizeof FILTER_LETTERS - 1] = { NULL };
  guint breakdown = flags == NULL ? guess_from_labels (labels) : 0;

  for (char **word = words; *word != NULL; word++)
    {
      const char *rest = g_str_has_prefix (*word, "-h") ? *word + 2 : NULL, *letter;

      if (rest == NULL)
        continue;
      if (*rest == '\0' || g_str_equal (rest, "C"))
        breakdown = HECSCOPE_BY_COST_CENTRE;
      else if (rest[1] == '\0' && (letter = strchr (BREAKDOWN_LETTERS, *rest)) != NULL)
        breakdown = strlen (BREAKDOWN_LETTERS) - strlen (letter) + 1;
      else if ((letter = strchr (FILTER_LETTERS, *rest)) != NULL)
        filters[strlen (FILTER_LETTERS) - strlen (letter)] = rest + 1;
    }

  guint8 head[HEC_OFFSET (HEAP_PROFILE_BEGIN, module_filter)] = { 0 };
  g_autoptr (GString) payload = NULL;

  head[sizeof head - 1] = breakdown;
  payload = g_string_new_len ((const char *) head, sizeof head);
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    g_string_append_c (g_string_append (payload, filters[i] != NULL ? filters[i] : ""), '\0');
  hecscope_event (hecscope_writer_get_cap (writer, HECSCOPE_GLOBAL), HEC_EVENT_HEAP_PROFILE_BEGIN,
                  payload->str, payload->len);
  return breakdown;
}
