/* Up to a limit a log opens; past it, it is refused by name. All run under a cap on processor time,
 * and on memory too unless a sanitizer needs the address space. */

#include "config.h"

#include "base/input-limits.h"
#include "engine/checks.h"

#include <sys/resource.h>
#include <zstd.h>

#define CAP_SECONDS 60
#define CAP_BYTES (256 << 20)

static GByteArray *
log_with_capabilities (int first, int n)
{
  GByteArray *bytes = raw_log_new ();

  for (int id = first; id < first + n; id++)
    {
      gsize block = raw_block_begin (bytes, id, 0);

      raw_run (bytes, id + 1, 10, 20);
      raw_block_end (bytes, block, 20);
    }
  raw_log_end (bytes);
  return bytes;
}

static void
assert_bytes_refused (const GByteArray *bytes, const char *words)
{
  g_autofree char *path = raw_save (bytes, bytes->len);
  assert_refused (path, words);
}

static void
test_capabilities (void)
{
  g_autoptr (GByteArray) most = log_with_capabilities (0, HEC_MAX_CAPABILITIES);
  g_autoptr (GByteArray) more = log_with_capabilities (0, HEC_MAX_CAPABILITIES + 1);
  g_autoptr (HecLog) log = raw_load (most);
  g_autoptr (GArray) events = list_events (log, NULL);

  g_assert_cmpuint (events->len, ==, (guint64) 2 * HEC_MAX_CAPABILITIES);
  g_assert_cmpint (time_in_state (log, HEC_NONE, HEC_STATE_RUNNING), ==,
                   (HecTime) 10 * HEC_MAX_CAPABILITIES);
  assert_bytes_refused (more, "more capabilities than the limit of 8192");
}

static void
test_one_wild_capability (void)
{
  g_autoptr (GByteArray) bytes = log_with_capabilities (65000, 1);
  g_autoptr (HecLog) log = raw_load (bytes);

  only_problem (log, HEC_PROBLEM_LIMIT);
  g_assert_cmpuint (log->capabilities->len, ==, 0);
}

static void
test_header_size (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  raw_header_begin (bytes);
  while (bytes->len <= HEC_MAX_HEADER_SIZE)
    raw_declare_usual (bytes);
  raw_header_end (bytes);
  assert_bytes_refused (bytes, "limit of 4 MiB");
}

static void
test_huge_description (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  raw_header_begin (bytes);
  raw_put (bytes, "s1224s", "etb", 0, 1, 4, G_MAXUINT32, "short");
  assert_bytes_refused (bytes, "header");
}

static void
test_headers (void)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();

  for (int id = 0; id <= HEC_MAX_HEADERS; id++)
    {
      raw_header_begin (bytes);
      raw_declare (bytes, id, 0, HEC_NONE);
      raw_header_end (bytes);
      raw_log_end (bytes);
    }
  assert_bytes_refused (bytes, "headers than the limit");
}

static void
append_frame (GByteArray *to, const guint8 *data, gsize size, int times)
{
  g_autofree guint8 *frame = g_malloc (ZSTD_compressBound (size));
  gsize frame_size = ZSTD_compress (frame, ZSTD_compressBound (size), data, size, 1);

  while (times-- > 0)
    g_byte_array_append (to, frame, frame_size);
}

static void
test_expansion (void)
{
  g_autoptr (GByteArray) header = raw_log_new ();
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autofree guint8 *zeros = g_malloc0 (16 << 20);

  /* 1 GiB in all. */
  append_frame (bytes, header->data, header->len, 1);
  append_frame (bytes, zeros, 16 << 20, 64);
  assert_bytes_refused (bytes, "limit of 250 times");
}

static void
test_endless (void)
{
  assert_refused ("/dev/zero", "not an eventlog");
}

int
main (int argc, char **argv)
{
  setrlimit (RLIMIT_CPU, &(struct rlimit){ CAP_SECONDS, CAP_SECONDS });
#ifndef __SANITIZE_ADDRESS__
  setrlimit (RLIMIT_DATA, &(struct rlimit){ CAP_BYTES, CAP_BYTES });
#endif

  test_init (&argc, &argv);
  g_test_add_func ("/limits/capabilities", test_capabilities);
  g_test_add_func ("/limits/one-wild-capability", test_one_wild_capability);
  g_test_add_func ("/limits/header-size", test_header_size);
  g_test_add_func ("/limits/huge-description", test_huge_description);
  g_test_add_func ("/limits/headers", test_headers);
  g_test_add_func ("/limits/expansion", test_expansion);
  g_test_add_func ("/limits/endless", test_endless);
  return g_test_run ();
}
