/* show and inc. */
#include "config.h"

#include "base/input-limits.h"
#include "cli/cli.h"
#include "events/listing/listing.h"
#include "load/load.h"

#include <glib/gi18n-lib.h>

static gboolean
parse_capability (const char *text, HecSelection *selection, GError **error)
{
  guint64 capability;

  selection->one_stream = TRUE;
  selection->capability = HEC_NONE;
  if (g_str_equal (text, "none"))
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, 0, HEC_MAX_CAPABILITIES - 1, &capability, NULL))
    return hec_cli_usage_error (error, _ ("--cap takes the number of a capability, or “none”"));
  selection->capability = (gint) capability;
  return TRUE;
}

static gboolean
parse_thread (const char *text, gint64 *thread, GError **error)
{
  return g_ascii_string_to_signed (text, 10, 0, G_MAXUINT32, thread, NULL) ||
         hec_cli_usage_error (error, _ ("--thread takes the number of a thread"));
}

/* @filtered is set if any option leaves events out. */
static gboolean
parse_query (HecCli *cli, HecQuery *query, gboolean *filtered, GError **error)
{
  g_autofree char *capability = NULL;
  g_autofree char *thread = NULL;
  g_autofree char *kinds = NULL;
  g_autofree char *grep = NULL;
  gboolean fixed = FALSE, ignore_case = FALSE;
  // clang-format off
  const GOptionEntry entries[] = {
    { "cap", 0, 0, G_OPTION_ARG_FILENAME, &capability,
      N_("Only the events of capability N, or of \"none\""), "N" },
    { "thread", 0, 0, G_OPTION_ARG_FILENAME, &thread,
      N_("Only the events that name thread N, or that it wrote"), "N" },
    { "kind", 0, 0, G_OPTION_ARG_FILENAME, &kinds,
      N_("Only these kinds, such as user-message,gc-*"), N_("KINDS") },
    { "grep", 0, 0, G_OPTION_ARG_FILENAME, &grep,
      N_("Only the lines that match a regular expression"), N_("PATTERN") },
    { "fixed-strings", 'F', 0, G_OPTION_ARG_NONE, &fixed, N_("Take the pattern as plain text") },
    { "ignore-case", 'i', 0, G_OPTION_ARG_NONE, &ignore_case, N_("Match in either case") },
    G_OPTION_ENTRY_NULL,
  };
  // clang-format on

  hec_query_init (query);
  if (!hec_cli_parse (cli, entries, error) ||
      (capability != NULL && !parse_capability (capability, &query->selection, error)) ||
      (thread != NULL && !parse_thread (thread, &query->thread, error)))
    return FALSE;
  if (kinds != NULL && !hec_query_parse_kinds (query, kinds, error))
    return hec_cli_blame_usage (error);
  if (grep != NULL)
    {
      query->pattern = hec_text_pattern_new (
          grep, (fixed ? 0 : HEC_TEXT_REGEX) | (ignore_case ? HEC_TEXT_IGNORE_CASE : 0), error);
      if (query->pattern == NULL)
        return hec_cli_blame_usage (error);
    }
  query->selection.range = cli->range;
  *filtered =
      cli->has_range || capability != NULL || thread != NULL || kinds != NULL || grep != NULL;
  return TRUE;
}

static void
fail_if_incomplete (HecCli *cli, const HecListing *listing)
{
  g_autofree char *message = hec_describe_undecided (hec_listing_count_undecided (listing));

  cli->check_failed = hec_listing_count_undecided (listing) > 0;
  if (cli->check_failed)
    hec_cli_warn ("%s", message);
}

static gboolean
run_show (HecCli *cli, GError **error)
{
  g_auto (HecQuery) query = { 0 };
  HecListingOrder order = HEC_LISTING_BY_TIME;
  gboolean filtered;

  if (!parse_query (cli, &query, &filtered, error))
    return FALSE;
  if (cli->n_operands > 1 && g_str_equal (cli->operands[0], "threads"))
    order = HEC_LISTING_BY_THREAD;
  else if (cli->n_operands > 1 && g_str_equal (cli->operands[0], "caps"))
    order = HEC_LISTING_BY_CAPABILITY;
  else if (cli->n_operands > 1)
    return hec_cli_usage_error (error,
                                _ ("show takes one log, after “threads” or “caps” if wanted"));

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  query.selection.range = cli->range;

  g_autoptr (HecListing) listing = hec_listing_new (log, &query, cli->json, cli->out);
  gboolean written = hec_listing_write (listing, order, !filtered && !cli->json, NULL, error);

  fail_if_incomplete (cli, listing);
  return written;
}

/* A log that is still being written looks cut short, so its problems wait for its end. */
static gboolean
follow (HecCli *cli, const HecQuery *query, GError **error)
{
  if (cli->from_marker != NULL || cli->to_marker != NULL)
    return hec_cli_usage_error (
        error,
        _ ("The markers of a log that is still being written are not known yet, so give times"));

  const char *path = cli->operands[cli->n_operands - 1];
  g_autoptr (HecLog) log =
      hec_cli_check_redirection (path, error) ? hec_log_follow (path, NULL, error) : NULL;
  if (log == NULL)
    return FALSE;

  g_autoptr (HecListing) listing = hec_listing_new (log, query, cli->json, cli->out);
  g_autoptr (GError) cause = NULL;
  while (hec_listing_write_new (listing, &cause) && hec_sink_flush (cli->out) &&
         hec_log_wait_for_more (log, NULL, &cause) && hec_log_extend (log, NULL, &cause))
    continue;

  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }
  hec_log_set_live (log, FALSE);
  if (!hec_listing_write_new (listing, error))
    return FALSE;
  hec_cli_warn_of_problems (log);
  fail_if_incomplete (cli, listing);
  return TRUE;
}

static gboolean
run_inc (HecCli *cli, GError **error)
{
  g_auto (HecQuery) query = { 0 };
  gboolean filtered;

  if (!parse_query (cli, &query, &filtered, error))
    return FALSE;
  if (cli->n_operands > 1 && !g_str_equal (cli->operands[0], "force"))
    return hec_cli_usage_error (error, _ ("inc takes one log, after “force” if wanted"));
  if (cli->n_operands > 1 || hec_path_is_stream (cli->operands[0]))
    return follow (cli, &query, error);

  g_autoptr (HecLog) log = hec_cli_load (cli, error);
  if (log == NULL)
    return FALSE;

  query.selection.range = cli->range;

  g_autoptr (HecListing) listing = hec_listing_new (log, &query, cli->json, cli->out);
  gboolean written = hec_listing_write_new (listing, error);

  fail_if_incomplete (cli, listing);
  return written;
}

const HecCommand hec_command_show = {
  .name = "show",
  .operands = "[threads|caps] LOG",
  .summary = N_ ("Print the events in time order, or by thread or capability"),
  .example = "--from 1.5s --to 1.6s --grep 'START|STOP' program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run_show,
};

const HecCommand hec_command_inc = {
  .name = "inc",
  .operands = "[force] LOG",
  .summary = N_ ("Print the events in the order of the file; with force, as it grows"),
  .example = "force --kind user-message program.eventlog",
  .options = HEC_OPTION_RANGE | HEC_OPTION_JSON,
  .run = run_inc,
};
