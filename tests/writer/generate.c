/* hecscope-generate: the generator as a program, for benchmarks. It is not installed. */
#include "writer/generator.h"

#include <glib.h>
#include <stdlib.h>

/* Takes "500", "20k", "100M" or "10G". Returns 0 for anything else. */
static uint64_t
parse_size (const char *text)
{
  char *suffix;
  uint64_t size = g_ascii_strtoull (text, &suffix, 10);
  if (!g_ascii_isdigit (text[0]))
    return 0;
  if (*suffix == '\0')
    return size;

  for (const char *unit = "kmg"; *unit != '\0' && g_uint64_checked_mul (&size, size, 1000); unit++)
    if (g_ascii_tolower (suffix[0]) == *unit && suffix[1] == '\0')
      return size;
  return 0;
}

int
main (int argc, char **argv)
{
  g_autofree char *output = NULL;
  g_autofree char *size_text = NULL;
  gint64 seed = 0;
  gint64 collections = 0;
  int caps = 4;
  int bands = 0;
  int censuses = 0;
  gboolean one_busy = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, (void *) &output, "Where to write the log", "LOG" },
    { "size", 0, 0, G_OPTION_ARG_STRING, (void *) &size_text, "Such as 20k, 1M or 10G", "SIZE" },
    { "caps", 0, 0, G_OPTION_ARG_INT, &caps, "The number of capabilities", "N" },
    { "seed", 0, 0, G_OPTION_ARG_INT64, &seed, "The same seed gives the same log", "N" },
    { "one-busy", 0, 0, G_OPTION_ARG_NONE, &one_busy, "Leave all but one capability idle", NULL },
    { "collections", 0, 0, G_OPTION_ARG_INT64, &collections, "In place of a size", "N" },
    { "bands", 0, 0, G_OPTION_ARG_INT, &bands, "Add a heap profile of N bands", "N" },
    { "censuses", 0, 0, G_OPTION_ARG_INT, &censuses, "The censuses in that profile", "M" },
    G_OPTION_ENTRY_NULL
  };

  g_autoptr (GError) error = NULL;
  g_autoptr (GOptionContext) context = g_option_context_new ("-o LOG");
  g_option_context_add_main_entries (context, entries, NULL);
  bool parsed = g_option_context_parse (context, &argc, &argv, &error);
  uint64_t size = parse_size (size_text != NULL ? size_text : "1M");
  if (!parsed || argc > 1 || output == NULL || size == 0 || caps < 1 || collections < 0 ||
      bands < 0 || censuses < 0 || (bands > 0) != (censuses > 0))
    {
      g_autofree char *help = g_option_context_get_help (context, TRUE, NULL);
      g_printerr ("%s\n%s", parsed ? "Missing or wrong argument" : error->message, help);
      return 2;
    }

  GeneratorOptions options = { .seed = (uint64_t) seed,
                               .size = size,
                               .n_caps = (unsigned) caps,
                               .one_busy = one_busy,
                               .n_collections = (uint64_t) collections,
                               .n_bands = (unsigned) bands,
                               .n_censuses = (unsigned) censuses };
  int failure = generator_write (output, &options, NULL);
  if (failure != 0)
    g_printerr ("Cannot generate %s: %s\n", output, g_strerror (failure));
  return failure == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
