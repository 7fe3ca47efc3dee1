/* The tables that people can ask for. The command line, the window, the HTML page and the SQLite
 * file all read the one list of reports, and so show the same figures.
 *
 * A report is a file in this folder that defines a HecReport, and a line in reports.def. ticky.c is
 * a short example. Reports keep no state, so any thread may run one. */
#pragma once

#include "answers/answers.h"
#include "table/table-writer.h"

#define HEC_MAX_REPORT_OPTIONS 12

typedef enum
{
  HEC_REPORT_OPTION_VIEW,   /* Another table in place of the usual one. Views exclude each other. */
  HEC_REPORT_OPTION_SWITCH, /* On or off. */
  HEC_REPORT_OPTION_TEXT,
  HEC_REPORT_OPTION_TIME,
  HEC_REPORT_OPTION_NUMBER, /* From 0 up. */
} HecReportOptionType;

/* A value that an option of text can take. */
typedef struct
{
  const char *name;
  const char *title; /* Untranslated. */
} HecReportChoice;

/* The strings are untranslated. */
typedef struct
{
  const char *name; /* That of its flag, without the dashes. */
  HecReportOptionType type;
  const char *title;    /* Of its button; %NULL for an option that only the command line has. */
  const char *help;     /* For --help, and the button's tooltip. */
  const char *argument; /* Such as "TIME", for --help; %NULL for a view or a switch. */

  const HecReportChoice *choices;          /* If set, its only values, up to one with no name. */
  gboolean (*applies) (const HecLog *log); /* If set, whether the window should offer it. */
} HecReportOption;

typedef struct
{
  gboolean given;
  gint64 number;    /* Of a time or a number. */
  const char *text; /* UTF-8, borrowed. */
} HecReportValue;

typedef enum
{
  HEC_FOR_WINDOW, /* And the HTML page. */
  HEC_FOR_TERMINAL,
  HEC_FOR_SCRIPTS, /* JSON, CSV and SQLite. */
} HecAudience;

/* What is asked of a report. It is a plain value that borrows all that it points to. */
typedef struct
{
  HecAnswers *answers;
  HecRange range; /* It may reach beyond the run. */
  HecAudience audience;
  gboolean will_sort;                            /* The reader has chosen an order of the rows. */
  HecReportValue values[HEC_MAX_REPORT_OPTIONS]; /* In the order of the report's options. */
  HecMonitor *monitor;                           /* nullable */
} HecRequest;

typedef struct
{
  const char *title; /* Translated. */
  HecTable *table;
} HecSection;

/* What a report gives. It owns all that it points to. The texts are translated, and nullable. */
typedef struct
{
  HecTable *table;    /* Never %NULL, so that its columns are known even if nothing was recorded. */
  char *caption;      /* Goes above the table. */
  char *if_empty;     /* Stands in the window for a table that has no rows. */
  char *not_recorded; /* If set, the table means nothing, and this says how to record it. */
  gboolean is_series; /* Its rows make sense only together, as those of a histogram do. */

  /* Only the command line shows these. */
  char *text;          /* Stands in a terminal for the table. */
  GArray *sections;    /* HecSection: more tables, below the first. */
  char *footnote;      /* Whole lines, to go below the tables. */
  GPtrArray *warnings; /* Sentences for standard error. */

  /* What the table was made from, for a chart beside it or for the report's own writers. */
  gpointer data;
  GDestroyNotify free_data;
} HecResult;

typedef enum
{
  HEC_REPORT_NO_TAB = 1 << 0,     /* The window shows it within some other tab. */
  HEC_REPORT_NO_TOP = 1 << 1,     /* All its tables are series, so it takes no --top. */
  HEC_REPORT_ON_DEMAND = 1 << 2,  /* It needs an option, so a file of all reports leaves it out. */
  HEC_REPORT_ONE_ANSWER = 1 << 3, /* Run alone, it needs only its own part of the shared replay. */
} HecReportFlags;

typedef struct HecReport HecReport;

/* The strings are untranslated. Only @name, @title, @summary and @run must be set. */
struct HecReport
{
  const char *name;     /* That of its command, and of its table in SQLite. */
  const char *title;    /* That of its tab. */
  const char *summary;  /* One line for --help. */
  const char *example;  /* What follows its name in --help. */
  const char *activity; /* Stands beside the progress, as "Following threads" does. */
  HecReportFlags flags;

  const HecReportOption *options;
  guint n_options;
  const char *usual_view; /* The title of the button that chooses none of the views. */

  /* Unless the log records one of these, the result says that it was not recorded. A report whose
   * needs depend on its options leaves this out, and calls hec_result_require(). */
  HecEventClass needs;

  /* Whether @log has anything for it, without reading the log. By default @needs decides. */
  gboolean (*applies) (const HecLog *log);
  const char *absence; /* If set, the command line says this where it does not apply. */

  /* Refuses options that make no sense, before the log is read. */
  gboolean (*check) (const HecReportValue *values, GError **error);

  /* Fills in @result, which starts empty. It is called even if the report does not apply. */
  gboolean (*run) (const HecRequest *request, HecResult *result, GError **error);

  /* For a report that reads better as sentences, or whose JSON is more than an array of rows.
   * @rows is the result's table, sorted and cut short as the reader asked. @json appends to the
   * text of @sink. */
  void (*write_text) (const HecResult *result, const HecTable *rows, GString *out);
  void (*write_json) (const HecResult *result, const HecTable *rows, HecJson *json, HecSink *sink);
};

#define HEC_REPORT(id) extern const HecReport hec_report_##id;
#include "reports/reports.def"
#undef HEC_REPORT

/* Returns: every report, up to a %NULL */
const HecReport *const *hec_report_list (void);

/* Returns: (nullable) */
const HecReport *hec_report_named (const char *name);

/* Returns: the index of the option @name among the values of a request, or HEC_NONE */
gint hec_report_find_option (const HecReport *self, const char *name);

/* Returns: whether @log has anything for the report, so that it deserves a tab */
gboolean hec_report_applies_to (const HecReport *self, const HecLog *log);

/* Fails with HEC_ERROR_INVALID_ARGUMENT if the options cannot go together. */
gboolean hec_report_check (const HecReport *self, const HecReportValue *values, GError **error);

/* Blocks while it reads the log, unless the answers that it needs are there already.
 * Returns: (transfer full): the result, or %NULL with @error set */
HecResult *hec_report_run (const HecReport *self, const HecRequest *request, GError **error);

void hec_result_free (HecResult *self);

/* The rest is for the reports themselves. */

/* Says in @self that it was not recorded, unless @log records one of @classes. */
void hec_result_require (HecResult *self, const HecLog *log, HecEventClass classes);

/* Takes @table, and drops it if it has no rows. */
void hec_result_add_section (HecResult *self, const char *title, HecTable *table);

static inline HecLog *
hec_request_get_log (const HecRequest *self)
{
  return hec_answers_get_log (self->answers);
}

/* Returns: the range in which things that start are counted: see hec_log_counting_range() */
static inline HecRange
hec_request_get_counting_range (const HecRequest *self)
{
  return hec_log_counting_range (hec_request_get_log (self), self->range);
}

/* Returns: (transfer none): as hec_answers_get() does */
static inline gpointer
hec_request_get_answer (const HecRequest *self, const HecAnswerKind *kind, GError **error)
{
  return hec_answers_get (self->answers, kind, self->monitor, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecResult, hec_result_free)
