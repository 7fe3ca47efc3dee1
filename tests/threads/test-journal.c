/* A journal gives back the moves that it was given, and replays from it need no file. */
#include "config.h"

#include "analysis/threads/journal.h"
#include "answers/answers.h"
#include "busy-run.h"
#include "support/test-support.h"

#include <unistd.h>

#define N_MOVES 5000

typedef struct
{
  HecMove moves[N_MOVES];
  guint32 details[N_MOVES];
} Moves;

static guint64
random_bits (guint at_most)
{
  guint64 bits = (guint64) g_test_rand_int () << 32 | (guint32) g_test_rand_int ();

  return bits >> 1 >> (63 - g_test_rand_int_range (0, (gint32) at_most + 1));
}

/* Every field is of any size. The detail of each move that has one is made from its thread. */
static void
add_random_moves (HecJournal *journal, Moves *self, guint first, HecTime time)
{
  guint32 *detail = self->details;

  for (HecMove *move = self->moves + first; move < self->moves + N_MOVES; move++)
    {
      HecMoveType type = g_test_rand_int_range (HEC_MOVE_NONE, HEC_MOVE_MIGRATE + 1);

      time += (HecTime) random_bits (g_test_rand_bit () ? 10 : 44);
      *move = (HecMove){
        time,
        random_bits (32),
        (gint16) (random_bits (14) - 1),
        type,
        type == HEC_MOVE_STOP ? g_test_rand_int_range (1, HEC_STOP_IO_COMPLETION + 1) : 0,
      };
      if (hec_move_has_detail (move))
        *detail++ = ~move->thread;
    }
  hec_journal_add (
      journal, (HecMoveBatch){ self->moves + first, self->moves + N_MOVES, NULL, self->details });
}

static void
check_range (const HecJournal *journal, const Moves *self, HecRange range)
{
  HecMove moves[HEC_JOURNAL_PAGE_LENGTH];
  guint32 details[HEC_JOURNAL_PAGE_LENGTH];
  gsize page = hec_journal_find_page (journal, range.from);
  HecMoveBatch batch = { 0 };

  for (const HecMove *move = self->moves; move < self->moves + N_MOVES; move++)
    if (move->type != HEC_MOVE_NONE && move->time >= range.from && move->time < range.to)
      {
        while (batch.move == batch.end)
          g_assert_true (hec_journal_read (journal, page++, range, moves, details, &batch));
        g_assert_cmpmem (batch.move, sizeof *move, move, sizeof *move);
        if (hec_move_has_detail (batch.move++))
          g_assert_cmpuint (*batch.detail++, ==, ~move->thread);
      }
  do
    g_assert_true (batch.move == batch.end);
  while (hec_journal_read (journal, page++, range, moves, details, &batch));
}

static HecTime
random_time (const Moves *self)
{
  return self->moves[g_test_rand_int_range (0, N_MOVES)].time + g_test_rand_int_range (0, 2);
}

static void
test_round_trip (void)
{
  g_autofree Moves *all = g_new0 (Moves, 1);
  HecJournal *journal = hec_journal_new (NULL, 0);

  add_random_moves (journal, all, 0, 0);
  for (guint round = 0; round < 10; round++)
    {
      HecJournal *earlier = journal;
      HecTime fork = random_time (all);

      journal = hec_journal_new (earlier, fork);
      hec_journal_free (earlier);
      add_random_moves (journal, all,
                        hec_count_before (all->moves, N_MOVES, sizeof (HecMove), 0, fork), fork);
      check_range (journal, all, (HecRange){ 0, HEC_TIME_MAX });
      for (guint i = 0; i < 20; i++)
        check_range (journal, all, (HecRange){ random_time (all), random_time (all) });
    }
  hec_journal_free (journal);
}

static HecLosses
measure_losses (HecAnswers *answers, HecRange range)
{
  HecAccounts *accounts = hec_answers_get (answers, &hec_accounts_answer, NULL, NULL);
  HecLosses losses;

  g_assert_true (hec_accounts_measure (accounts, range, &losses, NULL, NULL));
  return losses;
}

static void
test_no_file (void)
{
  g_autoptr (GByteArray) bytes = busy_run_new (0, 100000);
  g_autofree char *path = raw_save (bytes, bytes->len);
  g_autoptr (HecLog) log = test_load (path);
  g_autoptr (HecAnswers) reading = hec_answers_new (log);
  g_autoptr (HecAnswers) keeping = hec_answers_new (log);
  HecRange range = { log->range.to / 5, log->range.to };
  HecLosses expected = measure_losses (reading, range);

  hec_answers_set_demand (keeping, HEC_DEMAND_MANY);
  g_assert_nonnull (hec_answers_get (keeping, &hec_threads_answer, NULL, NULL));
  g_assert_no_errno (truncate (path, 0));

  HecLosses losses = measure_losses (keeping, range);

  g_assert_cmpint (losses.time[HEC_LOSS_BLOCKED], >, 0);
  g_assert_cmpmem (&losses, sizeof losses, &expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/journal/round-trip", test_round_trip);
  g_test_add_func ("/journal/no-file", test_no_file);
  return g_test_run ();
}
