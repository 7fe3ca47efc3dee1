/* A libFuzzer target for .prof files. The input is what follows the words by which they are known,
 * and is the JSON form if it begins with a colon. */
#include "config.h"

#include "fuzz/exercise.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  gboolean is_json = size > 0 && data[0] == ':';

  fuzz_exercise_bytes (is_json ? "{\"program\"" : "Time and Allocation Profiling Report", data,
                       size);
  return 0;
}
