/* A command that runs a Haskell program: which runtime it has, and how to give that flags. */
#pragma once

#include "record/child.h"

/* The fields are for reading. */
typedef struct
{
  GStrv argv;
  guint index;   /* Of the program in @argv. It is above 0 behind a launcher such as taskset. */
  char *folder;  /* In which it runs; nullable. */
  char *path;    /* Of the program's file. */
  char *name;    /* For display. */
  char *runtime; /* Such as "GHC-9.0.2 rts_thr_l"; %NULL for a script, which cannot be asked. */
  gboolean needs_ghcrts; /* Flags reach its runtime only through the variable GHCRTS. */
} HecProgram;

/* Asks the program about its runtime, which does not run its `main`. It blocks briefly.
 * Returns: (transfer full): %NULL if it cannot write a log, with an error that says what to do */
HecProgram *hec_program_new (const char *const *argv, const char *folder, GError **error);
void hec_program_free (HecProgram *self);

/* These answer as those of model/runtime.h do. */
guint hec_program_ghc_version (const HecProgram *self);
gboolean hec_program_has_way (const HecProgram *self, const char *part);
const char *hec_program_find_rts_flag (const HecProgram *self, const char *prefix);

/* Fails if the runtime refuses any of @flags, with an error that says how to rebuild the program.
 */
gboolean hec_program_check_flags (const HecProgram *self, const char *const *flags, GError **error);

/* Starts it with the RTS @flags, which override those among its own arguments. It takes the folder
 * from @self, and not from @options. */
HecChild *hec_program_start (const HecProgram *self,
                             const char *const *flags,
                             const HecChildOptions *options,
                             GError **error);

/* Returns: (transfer full): the words of @text, such as "+RTS -N2 -A8m", without +RTS and -RTS */
GStrv hec_rts_flags_split (const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecProgram, hec_program_free)
