/* A libFuzzer target for eventlogs, of any age and compressed or not. */
#include "config.h"

#include "fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  fuzz_exercise_bytes ("", data, size);
  return 0;
}
