#include "writer/support.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

uint64_t
big_endian (const uint8_t *bytes, size_t size)
{
  uint64_t value = 0;
  for (size_t i = 0; i < size; i++)
    value = value << 8 | bytes[i];
  return value;
}

static const uint8_t *
parse_header (ParsedLog *self, const uint8_t *p)
{
  memset (self->sizes, -1, sizeof self->sizes);
  g_assert_cmpmem (p, 8, "hdrbhetb", 8);
  for (p += 8; memcmp (p, "etb", 4) == 0; p += 4)
    {
      self->sizes[big_endian (p + 4, 2)] = (int) big_endian (p + 6, 2);
      p += 12 + big_endian (p + 8, 4);
      p += 4 + big_endian (p, 4);
      g_assert_cmpmem (p, 4, "ete", 4);
    }
  g_assert_cmpmem (p, 12, "hetehdredatb", 12);
  self->n_headers++;
  return p + 12;
}

/* Returns where the next block begins, or NULL if this one is cut short. */
static const uint8_t *
parse_block (ParsedLog *self, const uint8_t *block, const uint8_t *file_end)
{
  if (file_end - block < 24 || big_endian (block + 10, 4) > (uint64_t) (file_end - block))
    return NULL;

  const uint8_t *end = block + big_endian (block + 10, 4);
  const uint8_t *p = block + 24;
  g_assert_cmpuint (big_endian (block, 2), ==, 18);
  while (p < end)
    {
      ParsedEvent event = { big_endian (p, 2), big_endian (block + 22, 2), big_endian (p + 2, 8) };
      int declared = self->sizes[event.type];
      g_assert_cmpint (declared, >=, 0);
      g_assert_cmpuint (event.time, >=, big_endian (block + 2, 8));
      g_assert_cmpuint (event.time, <=, big_endian (block + 14, 8));
      event.size = declared == 0xFFFF ? big_endian (p + 10, 2) : (size_t) declared;
      event.payload = p + (declared == 0xFFFF ? 12 : 10);
      g_array_append_val (self->events, event);
      p = event.payload + event.size;
    }
  g_assert_true (p == end);
  self->n_blocks++;
  return end;
}

ParsedLog *
parse_bytes (GByteArray *bytes)
{
  ParsedLog *self = g_new0 (ParsedLog, 1);
  const uint8_t *p = bytes->data;
  const uint8_t *end = p + bytes->len;

  self->bytes = g_byte_array_ref (bytes);
  self->events = g_array_new (FALSE, FALSE, sizeof (ParsedEvent));
  while (p != NULL && p < end)
    {
      p = parse_header (self, p);
      while (p != NULL && end - p >= 2 && big_endian (p, 2) != 0xFFFF)
        p = parse_block (self, p, end);
      self->complete = p != NULL && end - p >= 2;
      p = self->complete ? p + 2 : NULL;
    }
  return self;
}

ParsedLog *
parse_file (const char *path)
{
  char *contents;
  gsize size;
  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  g_autoptr (GByteArray) bytes = g_byte_array_new_take ((guint8 *) contents, size);
  return parse_bytes (bytes);
}

void
parsed_log_free (ParsedLog *self)
{
  g_byte_array_unref (self->bytes);
  g_array_unref (self->events);
  g_free (self);
}

unsigned
count_events (const ParsedLog *self, unsigned type)
{
  unsigned n = 0;
  for (unsigned i = 0; i < self->events->len; i++)
    n += g_array_index (self->events, ParsedEvent, i).type == type;
  return n;
}

const ParsedEvent *
nth_event (const ParsedLog *self, unsigned type, unsigned n)
{
  for (unsigned i = 0; i < self->events->len; i++)
    if (g_array_index (self->events, ParsedEvent, i).type == type && n-- == 0)
      return &g_array_index (self->events, ParsedEvent, i);
  g_assert_not_reached ();
}

int
append_bytes (const void *bytes, size_t size, void *data)
{
  g_byte_array_append (data, bytes, (guint) size);
  return 0;
}

static void
remove_and_free (void *path)
{
  (void) remove (path);
  g_free (path);
}

char *
scratch_path (const char *name)
{
  char *folder = g_dir_make_tmp ("hecscope-writer-XXXXXX", NULL);
  g_assert_nonnull (folder);
  char *path = g_build_filename (folder, name, NULL);

  g_test_queue_destroy (remove_and_free, folder);
  g_test_queue_destroy (remove_and_free, g_strdup (path));
  return path;
}

char *
run_program (const char *const *argv, int status)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *complaints = NULL;
  char *output = NULL;
  int wait_status;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, &complaints,
                &wait_status, &error);
  g_assert_no_error (error);
  if (status == 0)
    g_assert_cmpstr (complaints, ==, "");
  else
    g_assert_cmpstr (complaints, !=, "");
  g_assert_true (WIFEXITED (wait_status));
  g_assert_cmpint (WEXITSTATUS (wait_status), ==, status);
  return output;
}

bool
have_ghc_events (void)
{
  g_autofree char *program = g_find_program_in_path ("ghc-events");
  if (program == NULL)
    g_test_skip ("ghc-events is not installed");
  return program != NULL;
}

char *
ghc_events_show (const char *path)
{
  g_autofree char *output = run_program ((const char *[]){ "ghc-events", "show", path, NULL }, 0);
  const char *events = strstr (output, "\nEvents:\n");
  g_assert_nonnull (events);
  return g_strstrip (g_strdup (events + strlen ("\nEvents:\n")));
}

void
assert_valid (const char *path, uint64_t n_events)
{
  static const char *const machines[] = { "threads", "threadpool", "threadrun",
                                          "tasks",   "taskpool",   "sparks" };

  g_autofree char *shown = ghc_events_show (path);
  uint64_t n_lines = 1;
  for (const char *p = shown; *p != '\0'; p++)
    n_lines += *p == '\n';
  g_assert_cmpuint (n_lines, ==, n_events);

  for (size_t i = 0; i < G_N_ELEMENTS (machines); i++)
    {
      g_autofree char *verdict =
          run_program ((const char *[]){ "ghc-events", "validate", machines[i], path, NULL }, 0);
      if (!g_str_has_prefix (verdict, "Valid event log"))
        g_error ("%s: %.1000s", machines[i], verdict);
    }
}
