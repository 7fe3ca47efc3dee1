/* Finds all the files of a Charm++ trace, given any one of them or their folder. */
#pragma once

#include "import/charm-record.h"

#define HEC_PROJECTIONS_MAGIC "PROJECTIONS-RECORD"
#define HEC_PROJECTOR_MAGIC "PROJECTOR-RECORD"

typedef enum
{
  HEC_CHARM_PROJECTIONS,
  HEC_CHARM_PROJECTOR,
} HecCharmFormat;

typedef struct
{
  char *paths[HEC_CHARM_N_LANGUAGES]; /* each nullable */
} HecCharmPeFiles;

/* Names are in the file system's encoding. */
typedef struct
{
  HecCharmFormat format;
  char *program;
  char *sts;    /* nullable */
  char *ptc;    /* nullable */
  GArray *pes;  /* HecCharmPeFiles, up to the last that has any */
  goffset size; /* Of the logs together. */
} HecCharmFiles;

/* Reads @path only if it is a regular file. */
gboolean hec_charm_is_trace_file (const char *path);

/* Returns: (transfer full) (nullable): what is common to the paths of a trace's files, if @path is
 * named as one */
char *hec_charm_identify_trace (const char *path);

/* Adds to @inputs the path of every file of the program's traces, read or not. */
HecCharmFiles *hec_charm_files_find (const char *path, GPtrArray *inputs, GError **error);
void hec_charm_files_free (HecCharmFiles *self);

/* Returns: (transfer full): what a log is called, or would be, for display */
char *hec_charm_files_name_log (const HecCharmFiles *self, guint pe, HecCharmLanguage language);

/* Returns: %FALSE with an error if @n_pes is too many */
gboolean hec_charm_check_pe_count (guint64 n_pes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCharmFiles, hec_charm_files_free)
