/* A libFuzzer target for what libraries put into user events: spans, metrics and stack samples. The
 * input is a list of messages, parted by form feeds. A letter before each picks its kind and its
 * thread: "b" and "B" are binary, "k" and "K" are markers, and any other is text. */
#include "config.h"

#include "fuzz/exercise.h"

#include "eventlog/event-types.h"
#include "writer/hecscope-writer.h"

#include <string.h>
#include <unistd.h>

#define SEPARATOR '\f'

static void
write_message (HecscopeWriter *writer, char letter, const uint8_t *message, size_t size)
{
  char kind = g_ascii_tolower (letter);

  hecscope_event (hecscope_writer_get_cap (writer, kind != letter),
                  kind == 'b'   ? HEC_EVENT_USER_BINARY_MESSAGE
                  : kind == 'k' ? HEC_EVENT_USER_MARKER
                                : HEC_EVENT_USER_MESSAGE,
                  message, size);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("fuzz-XXXXXX", &path, NULL);
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);

  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_fd (writer, fd), ==, 0);
  for (unsigned cap = 0; cap < 2; cap++)
    hecscope_thread_run (hecscope_writer_get_cap (writer, cap), cap + 1);

  for (size_t at = 0, end; at < size; at = end + 1)
    {
      const uint8_t *separator = memchr (data + at + 1, SEPARATOR, size - at - 1);

      end = separator != NULL ? (size_t) (separator - data) : size;
      hecscope_writer_set_time (writer, 1000 * at);
      write_message (writer, (char) data[at], data + at + 1, end - at - 1);
    }
  hecscope_writer_close (writer);
  close (fd);
  fuzz_exercise (path);
  unlink (path);
  return 0;
}
