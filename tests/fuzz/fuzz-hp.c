/* A libFuzzer target for .hp files. The input is what follows the word by which they are known. */
#include "config.h"

#include "fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  fuzz_exercise_bytes ("JOB \"", data, size);
  return 0;
}
