/* A libFuzzer target for eventlogs, of any age and compressed or not. */
#include "config.h"

#include "fuzz/exercise.h"

#include <stdint.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("fuzz-XXXXXX.eventlog", &path, NULL);

  g_assert_cmpint (write (fd, data, size), ==, (gssize) size);
  close (fd);
  fuzz_exercise (path);
  unlink (path);
  return 0;
}
