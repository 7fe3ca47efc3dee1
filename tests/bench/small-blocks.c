/* Writes a log of 600,000 blocks with three events each, as a short flush interval gives.
 * Usage: small-blocks LOG */
#include "writer/hecscope-writer.h"

enum
{
  N_CAPS = 4,
  N_BLOCKS = 600000,
};

int
main (int argc, char **argv)
{
  HecscopeWriter *writer = argc == 2 ? hecscope_writer_open (argv[1]) : NULL;
  uint32_t threads[N_CAPS];

  if (writer == NULL)
    return 1;

  for (unsigned i = 0; i < N_CAPS; i++)
    threads[i] = hecscope_thread_create (hecscope_writer_get_cap (writer, i), "worker");
  for (unsigned i = 0; i < N_BLOCKS; i++)
    {
      HecscopeCap *cap = hecscope_writer_get_cap (writer, i % N_CAPS);

      hecscope_thread_run (cap, threads[i % N_CAPS]);
      hecscope_message (cap, "tick");
      hecscope_thread_stop (cap, threads[i % N_CAPS], HECSCOPE_STOP_YIELDING);
      hecscope_cap_flush (cap);
    }
  return hecscope_writer_close (writer) != 0;
}
