/* A toy scheduler runs in ticks, writes a log, and remembers what each thread did in each tick. The
 * blame for a tick, and its losses, are then worked out from that memory alone. */
#include "../findings/scene.h"
#include "answers/answers.h"

#define TICK HEC_MS
#define N_TICKS 300
#define MAX_THREADS 24
#define MAX_CAPABILITIES 4

typedef enum
{
  RUNNABLE,
  RUNNING,
  BLOCKED,
  ASLEEP,
  IN_C,
  N_STATES,
} State;

typedef struct
{
  GRand *random;
  Scene scene;
  guint n_threads; /* They are numbered from 1, and thread N stays on capability N % the count. */
  guint n_capabilities;
  State state[N_TICKS + 1][MAX_THREADS + 1];
  guint waker[N_TICKS][MAX_THREADS + 1]; /* Who ends the wait that a tick is in, or 0. */
  guint holder[N_TICKS][MAX_CAPABILITIES];
  gboolean is_gc[N_TICKS];
} Run;

static guint
pick (Run *self, guint n)
{
  return g_rand_int_range (self->random, 0, (gint32) n);
}

static void
start_threads (Run *self, guint tick)
{
  for (guint capability = 0; capability < self->n_capabilities; capability++)
    for (guint try = 0; try < 2 * self->n_threads; try++)
      {
        guint thread = 1 + pick (self, self->n_threads);
        State *state = &self->state[tick][thread];

        if (thread % self->n_capabilities != capability || *state == BLOCKED ||
            (*state != RUNNABLE && pick (self, 4) > 0))
          continue;
        *state = RUNNING;
        self->holder[tick][capability] = thread;
        hecscope_thread_run (scene_at (&self->scene, capability, tick * TICK + 10), thread);
        break;
      }
}

/* GHC logs a wake-up where it is made, and again on the woken thread's capability. */
static void
wake_threads (Run *self, guint tick)
{
  HecTime time = (tick + 1) * TICK - 100;

  for (guint capability = 0; capability < self->n_capabilities; capability++)
    for (guint try = 0; try < 3 && self->holder[tick][capability] != 0; try++)
      {
        guint thread = 1 + pick (self, self->n_threads), home = thread % self->n_capabilities;

        if (self->state[tick + 1][thread] != BLOCKED)
          continue;
        self->state[tick + 1][thread] = RUNNABLE;
        for (guint before = tick; self->state[before][thread] == BLOCKED; before--)
          self->waker[before][thread] = self->holder[tick][capability];
        hecscope_thread_wake (scene_at (&self->scene, capability, time++), thread, home);
        if (home != capability)
          hecscope_thread_wake (scene_at (&self->scene, home, time++), thread, home);
      }
}

/* Thread 1 never blocks, so that the run cannot deadlock. */
static void
stop_threads (Run *self, guint tick)
{
  static const State next[] = { RUNNABLE, ASLEEP, IN_C, BLOCKED, BLOCKED, BLOCKED, BLOCKED };
  static const HecscopeStopReason reasons[N_STATES] = {
    [RUNNABLE] = HECSCOPE_STOP_YIELDING,
    [BLOCKED] = HECSCOPE_STOP_LOCK,
    [ASLEEP] = HECSCOPE_STOP_SLEEP,
    [IN_C] = HECSCOPE_STOP_FOREIGN_CALL,
  };

  for (guint capability = 0; capability < self->n_capabilities; capability++)
    {
      guint thread = self->holder[tick][capability];
      State state = next[pick (self, thread == 1 ? 3 : G_N_ELEMENTS (next))];

      if (thread == 0)
        continue;
      self->state[tick + 1][thread] = state;
      hecscope_thread_stop (scene_at (&self->scene, capability, (tick + 1) * TICK - 10), thread,
                            reasons[state]);
    }
}

static HecLog *
simulate (Run *self)
{
  self->n_threads = 2 + pick (self, MAX_THREADS - 1);
  self->n_capabilities = 1 + pick (self, MIN (MAX_CAPABILITIES, self->n_threads));
  self->scene = scene_begin (SCENE_GHC, self->n_capabilities);
  for (guint thread = 1; thread <= self->n_threads; thread++)
    hecscope_thread_create_with_id (scene_at (&self->scene, thread % self->n_capabilities, 0),
                                    thread, NULL);

  for (guint tick = 0; tick < N_TICKS; tick++)
    {
      self->is_gc[tick] = pick (self, 12) == 0 || tick == N_TICKS - 1;
      if (self->is_gc[tick])
        scene_collect (&self->scene, tick * TICK + 10,
                       (HecRange){ tick * TICK + 10, (tick + 1) * TICK - 10 }, HEC_NONE);
      else
        start_threads (self, tick);
      memcpy (self->state[tick + 1], self->state[tick], sizeof self->state[tick]);
      wake_threads (self, tick);
      stop_threads (self, tick);
    }
  return scene_end (&self->scene);
}

static HecPathStep
blame (const Run *self, guint tick, guint thread)
{
  static const HecPathState states[N_STATES] = { HEC_PATH_RUNNABLE, HEC_PATH_RUNNING,
                                                 HEC_PATH_UNKNOWN, HEC_PATH_SLEEP,
                                                 HEC_PATH_FOREIGN };

  if (self->is_gc[tick])
    return (HecPathStep){ .thread = HEC_NONE, .state = HEC_PATH_GC };
  while (self->waker[tick][thread] != 0)
    thread = self->waker[tick][thread];

  State state = self->state[tick][thread];
  guint holder = self->holder[tick][thread % self->n_capabilities];
  return (HecPathStep){ .thread = state == RUNNABLE && holder != 0 ? holder : thread,
                        .state = states[state] };
}

static void
check_path (Run *self, HecAnswers *answers, guint thread)
{
  guint first = pick (self, N_TICKS / 2), end = N_TICKS - pick (self, N_TICKS / 2);
  HecPlace place = { { first * TICK, end * TICK - 20 }, HEC_NONE, thread, HEC_PLACE_THREAD };
  g_autoptr (HecPath) path = hec_answers_explain (answers, &place, NULL, NULL);
  HecTime time = place.range.from, shared = 0;
  guint tick = first;

  for (guint i = 0; i < path->steps->len; i++)
    {
      const HecPathStep *step = &g_array_index (path->steps, HecPathStep, i);

      g_assert_cmpint (step->range.from, ==, time);
      for (time = step->range.to; tick * TICK + TICK / 2 < time; tick++)
        {
          g_assert_cmpint (step->state, ==, blame (self, tick, thread).state);
          g_assert_cmpint (step->thread, ==, blame (self, tick, thread).thread);
        }
    }
  g_assert_cmpint (time, ==, place.range.to);

  for (guint i = 0; i < path->shares->len; i++)
    shared += g_array_index (path->shares, HecPathShare, i).time;
  g_assert_cmpint (shared, ==, hec_range_length (place.range));
}

/* It looks at one nanosecond, so each time is a count of capabilities. */
static void
check_losses (const Run *self, HecAccounts *accounts, guint tick)
{
  HecRange moment = { tick * TICK + TICK / 2, tick * TICK + TICK / 2 + 1 };
  gint64 counts[N_STATES] = { 0 };
  HecLosses losses;

  g_assert_true (hec_accounts_measure (accounts, moment, &losses, NULL, NULL));
  g_assert_cmpint (hec_losses_total (&losses), ==, self->n_capabilities);
  g_assert_cmpint (losses.time[HEC_LOSS_GC], ==, self->is_gc[tick] ? self->n_capabilities : 0);
  if (self->is_gc[tick])
    return;

  /* A wait that nobody ends is not known to be for a thread. */
  for (guint thread = 1; thread <= self->n_threads; thread++)
    if (self->state[tick][thread] != BLOCKED || self->waker[tick][thread] != 0)
      counts[self->state[tick][thread]]++;

  gint64 idle = self->n_capabilities - counts[RUNNING], in_c = MIN (idle, counts[IN_C]);
  gboolean all_wait = counts[RUNNING] + counts[IN_C] == 0 && counts[ASLEEP] > 0;
  gint64 blocked = all_wait ? 0 : MIN (idle - in_c, counts[BLOCKED]);

  g_assert_cmpint (losses.time[HEC_LOSS_RUNNING], ==, counts[RUNNING]);
  g_assert_cmpint (losses.time[HEC_LOSS_FOREIGN], ==, in_c);
  g_assert_cmpint (losses.time[HEC_LOSS_BLOCKED], ==, blocked);
  g_assert_cmpint (losses.time[HEC_LOSS_WAITING], ==,
                   all_wait ? idle : MIN (idle - in_c - blocked, counts[ASLEEP]));
}

static void
test_random_runs (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree Run *run = g_new0 (Run, 1);

      run->random = random;

      g_autoptr (HecLog) log = simulate (run);
      g_autoptr (HecAnswers) answers = hec_answers_new (log);
      HecAccounts *accounts = hec_answers_get (answers, &hec_accounts_answer, NULL, NULL);

      for (guint thread = 1; thread <= run->n_threads; thread += 3)
        check_path (run, answers, thread);
      for (guint tick = seed % 13; tick < N_TICKS; tick += 13)
        check_losses (run, accounts, tick);
    }
}

/* Each thread waits for the next, and only the last one computes. */
static void
test_deep_chain (void)
{
  const guint32 depth = 50000;
  Scene scene = scene_begin (SCENE_GHC, 1);
  HecTime time = 0;

  for (guint32 thread = 1; thread <= depth; thread++, time += 10)
    {
      hecscope_thread_create_with_id (scene_at (&scene, 0, time), thread, NULL);
      scene_run (&scene, 0, thread, (HecRange){ time, time + 10 },
                 thread < depth ? HECSCOPE_STOP_LOCK : HECSCOPE_STOP_YIELDING);
    }
  for (guint32 thread = depth; thread >= 1; thread--)
    {
      hecscope_thread_run (scene_at (&scene, 0, time), thread);
      time += thread == depth ? HEC_SECOND : 10;
      if (thread > 1)
        hecscope_thread_wake (scene_at (&scene, 0, time), thread - 1, 0);
      hecscope_thread_stop (scene_at (&scene, 0, time), thread, HECSCOPE_STOP_FINISHED);
    }

  g_autoptr (HecLog) log = scene_end (&scene);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);
  g_autoptr (HecPath) path = hec_answers_explain (
      answers, &(HecPlace){ SCENE_WHOLE, HEC_NONE, 1, HEC_PLACE_THREAD }, NULL, NULL);
  const HecPathShare *largest = &g_array_index (path->shares, HecPathShare, 0);

  g_assert_cmpuint (path->shares->len, ==, depth);
  g_assert_cmpint (largest->longest.thread, ==, depth);
  g_assert_cmpint (largest->time, ==, HEC_SECOND + 10);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/brute-force/random-runs", test_random_runs);
  g_test_add_func ("/brute-force/deep-chain", test_deep_chain);
  return g_test_run ();
}
