/* What every command shares: its options, its log and its output.
 *
 * A command is a file that defines a HecCommand, and a row in commands.def. Each report is a
 * command too, and needs neither. */
#pragma once

#include "analysis/runtimes/annotations.h"
#include "model/log.h"
#include "reports/report.h"
#include "table/table-writer.h"
#include "words/wording.h"

typedef enum
{
  HEC_OPTION_RANGE = 1 << 0, /* --from and --to, as times or markers */
  HEC_OPTION_JSON = 1 << 1,
  HEC_OPTION_CSV = 1 << 2,
  HEC_OPTION_TOP = 1 << 3,
  HEC_OPTION_SORT = 1 << 4,
  HEC_OPTION_MARKDOWN = 1 << 5,
  HEC_OPTION_FOR = 1 << 6, /* Every command whose last operand is LOG has it. */
  HEC_OPTION_TABLE = HEC_OPTION_MARKDOWN | HEC_OPTION_RANGE | HEC_OPTION_JSON | HEC_OPTION_CSV |
                     HEC_OPTION_TOP | HEC_OPTION_SORT,
} HecOptionFlags;

typedef struct HecCli HecCli;

/* The strings are untranslated. */
typedef struct
{
  const char *name;
  const char *operands; /* Such as "[MACHINE] LOG": see hec_cli_parse(). */
  const char *summary;
  const char *example; /* What follows the command's name. */
  HecOptionFlags options;

  /* An error in the G_OPTION_ERROR domain exits with 2, and any other with 1. */
  gboolean (*run) (HecCli *cli, GError **error);

  const HecReport *report; /* If set, hec_cli_parse() reads its options too. */
} HecCommand;

#define HEC_COMMAND(id) extern const HecCommand hec_command_##id;
#define HEC_REPORT(id)
#include "cli/commands.def"
#undef HEC_COMMAND

struct HecCli
{
  const HecCommand *command;
  char **argv;           /* From the command's name on. */
  HecSink *out;          /* Standard output, finished after the command returns. */
  gboolean check_failed; /* Set it to exit with 1 and still deliver @out. */
  int exit_status;       /* If not 0, and nothing failed, the program exits with it. */

  GError *error; /* Set where there is no way to return one. */

  /* Filled in by hec_cli_parse(). */
  GStrv operands; /* In the file system's encoding. */
  guint n_operands;
  HecRange range;    /* From 0 to HEC_TIME_MAX by default. The analyses clip it. */
  char *from_marker; /* These two are nullable. Loading the log puts their times in @range. */
  char *to_marker;
  gboolean has_range;
  char *sort; /* nullable */
  gboolean json;
  gboolean csv;
  gboolean markdown;
  HecTime duration; /* How long to read a pipe or a socket; 0 for as long as it lasts. */
  gsize top;        /* 0 if not given */
  HecReportValue values[HEC_MAX_REPORT_OPTIONS];
  char *texts[HEC_MAX_REPORT_OPTIONS]; /* Those that @values borrow. */

  const HecWording *wording; /* That of the last log loaded; nullable. */
};

/* Returns: (transfer full) (element-type HecCommand): every command, in the order of --help */
GArray *hec_cli_list_commands (void);

/* Frees @argv, and whatever a command left in @self. */
void hec_cli_clear (HecCli *self);

/* Reads the shared options and the command's own @entries, which may be %NULL. The number of
 * operands must fit the command's: each word is one, "[WORD]" is optional and "WORD..." repeats.
 * Declare text options as G_OPTION_ARG_FILENAME, which no locale can refuse. */
gboolean hec_cli_parse (HecCli *self, const GOptionEntry *entries, GError **error);

/* For output that scripts read: words and numbers are English from here on. Call it before loading
 * the log, whose problems are worded then. hec_cli_parse() does so for --json and --csv. */
void hec_cli_stop_translating (void);

/* Reads the value of the option @name, such as "--from". Leaves @time alone if @text is %NULL. */
gboolean hec_cli_parse_time (const char *name, const char *text, HecTime *time, GError **error);

/* Both report wrong usage, and return %FALSE. The second relabels an error that is already set. */
gboolean hec_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
gboolean hec_cli_blame_usage (GError **error);

/* Loads @path with progress, warns of its problems, and refuses a range that lies outside it. */
HecLog *hec_cli_load_path (HecCli *self, const char *path, GError **error);

/* The same, for the last operand. */
HecLog *hec_cli_load (HecCli *self, GError **error);

/* Refuses to write a log to a terminal. */
gboolean hec_cli_check_binary_output (const char *path, GError **error);

/* Fails if standard output is the log itself, as after `>> LOG`. */
gboolean hec_cli_check_redirection (const char *log_path, GError **error);

/* Writes a line to standard error, made safe for a terminal. */
void hec_cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
void hec_cli_warn_of_problems (const HecLog *log);
void hec_cli_print_error (const GError *error);

/* Returns: (transfer full): the rows that --sort and --top ask for, by default the worst first */
HecTable *hec_cli_choose_rows (HecCli *self, HecTable *table, gsize default_top);

/* Prints those rows. By default that is a screenful in text, and all in JSON and CSV. */
void hec_cli_print_table (HecCli *self, HecTable *table);

/* The same, but with every row in text too, as a histogram or a curve needs. */
void hec_cli_print_series (HecCli *self, HecTable *table);

/* Writes the member "problems". */
void hec_cli_write_problems (HecJson *json, const HecLog *log);

/* Prints an array of HecFact as text, each section after an empty line. */
void hec_cli_print_facts (HecCli *self, const GArray *facts);

/* Returns: the command that prints @report */
HecCommand hec_command_for_report (const HecReport *report);

/* Runs the command's report on @log with progress, and prints its warnings. */
HecResult *hec_cli_run_report (HecCli *self, HecLog *log, GError **error);
void hec_cli_print_result (HecCli *self, const HecLog *log, const HecResult *result);

/* The command "costs", which prints its report or draws it. */
gboolean hec_cli_run_costs (HecCli *self, GError **error);
