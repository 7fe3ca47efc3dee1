/* The moves of a whole replay, at about four bytes each. Later replays of any range read these in
 * place of the file. Once that replay has finished, any thread may read its journal. */
#pragma once

#include "analysis/threads/move.h"

#define HEC_JOURNAL_PAGE_LENGTH 512

typedef struct HecJournal HecJournal;

/* It begins with the moves of @earlier, which is nullable, from before @until. */
HecJournal *hec_journal_new (const HecJournal *earlier, HecTime until);
void hec_journal_free (HecJournal *self);

/* Their times must never go back. Those that only carry an event are left out. */
void hec_journal_add (HecJournal *self, HecMoveBatch batch);

/* Returns: the first page that may have a move at or after @time */
gsize hec_journal_find_page (const HecJournal *self, HecTime time);

/* Gives the moves of page @number that are within @range. @moves and @details need room for a whole
 * page. Returns: %FALSE if neither it nor any later page has such a move */
gboolean hec_journal_read (const HecJournal *self,
                           gsize number,
                           HecRange range,
                           HecMove *moves,
                           guint32 *details,
                           HecMoveBatch *batch);
