/* eventlog-socket over TCP, against a server of the test's own on the loopback interface. */
#include "cli/runner.h"
#include "ecosystem/support.h"

#define CENSUS_COMMAND "\xF0\x9E\x97\x8C\0\017eventlog-socket\5"

/* It serves one client, and keeps what that sends until it leaves. */
typedef struct
{
  GSocket *listener;
  GString *log;
  gboolean hangs_up;
  GString *received;
  GThread *thread;
  char *address;
} Server;

static gpointer
serve (gpointer data)
{
  Server *self = data;
  g_autoptr (GSocket) client = g_socket_accept (self->listener, NULL, NULL);
  char buffer[64];
  gssize size;

  g_assert_nonnull (client);
  for (gsize sent = 0; sent < self->log->len; sent += size)
    {
      size = g_socket_send (client, self->log->str + sent, self->log->len - sent, NULL, NULL);
      g_assert_cmpint (size, >, 0);
    }
  while (!self->hangs_up &&
         (size = g_socket_receive (client, buffer, sizeof buffer, NULL, NULL)) > 0)
    g_string_append_len (self->received, buffer, size);
  return NULL;
}

/* Returns: (transfer full): a socket that has a port of its own, and does not listen yet */
static GSocket *
bind_loopback (char **address)
{
  GSocket *socket = g_socket_new (G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr (GSocketAddress) any_port = g_inet_socket_address_new_from_string ("127.0.0.1", 0);

  g_assert_true (g_socket_bind (socket, any_port, FALSE, NULL));

  g_autoptr (GSocketAddress) bound = g_socket_get_local_address (socket, NULL);
  *address = g_strdup_printf ("tcp://127.0.0.1:%u",
                              g_inet_socket_address_get_port (G_INET_SOCKET_ADDRESS (bound)));
  return socket;
}

/* With no @sample it is silent, as a program is while it serves another viewer. */
static Server *
server_new (const char *sample, gboolean hangs_up)
{
  Server *self = g_new (Server, 1);

  self->listener = bind_loopback (&self->address);
  self->log = sample != NULL ? sample_read (sample) : g_string_new (NULL);
  self->hangs_up = hangs_up;
  self->received = g_string_new (NULL);
  g_assert_true (g_socket_listen (self->listener, NULL));
  self->thread = g_thread_new ("server", serve, self);
  return self;
}

static void
server_free (Server *self)
{
  g_clear_pointer (&self->thread, g_thread_join);
  g_object_unref (self->listener);
  g_string_free (self->log, TRUE);
  g_string_free (self->received, TRUE);
  g_free (self->address);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Server, server_free)

static void
test_to_the_end (void)
{
  g_autoptr (Server) server = server_new ("socket-second-client.eventlog", TRUE);
  g_autoptr (CliResult) result = cli_run ("cli show %s", server->address);

  g_assert_cmpint (result->status, ==, 0);
  cli_assert_contains (result->out, "tick 32");
  cli_assert_contains (result->out, "tick 60");
}

static void
test_for_a_time (void)
{
  g_autoptr (Server) server = server_new ("socket-late-client.eventlog", FALSE);
  g_autoptr (CliResult) result = cli_run ("cli show --for 500ms %s", server->address);

  g_assert_cmpint (result->status, ==, 0);
  cli_assert_contains (result->out, "tick 21");
  cli_assert_contains (result->err, "Stopped reading after");
}

/* The program says that the socket is silent only once it is ready for the signal. */
static void
test_interrupt_and_silence (void)
{
  g_autoptr (Server) server = server_new (NULL, FALSE);
  g_autoptr (CliResult) result = cli_run (
      "\"$CLI\" summary %s 2> err & until grep -qs 'another viewer' err; do sleep 0.1; done;"
      "kill -INT $!; wait $!",
      server->address);

  g_assert_cmpint (result->status, ==, 1);
}

static void
test_census_command (void)
{
  g_autoptr (Server) server = server_new ("socket-late-client.eventlog", FALSE);
  g_autoptr (HecLog) from_file = sample_load ("socket-late-client.eventlog");
  HecLog *log = hec_log_follow (server->address, NULL, NULL);

  g_assert_false (hec_log_can_take_census (from_file));
  g_assert_true (hec_log_can_take_census (log));
  g_assert_true (hec_log_take_census (log, NULL));
  hec_log_unref (log);
  g_clear_pointer (&server->thread, g_thread_join);
  g_assert_cmpmem (server->received->str, server->received->len, CENSUS_COMMAND,
                   sizeof CENSUS_COMMAND - 1);
}

static void
test_causes_are_named (void)
{
  g_autofree char *address = NULL;
  g_autoptr (GSocket) unready = bind_loopback (&address);
  g_autofree char *refused = g_strconcat ("cli summary ", address, NULL);
  g_autofree char *bare = g_strconcat ("cli summary ", address + strlen ("tcp://"), NULL);

  g_assert_nonnull (unready);
  cli_assert_fails (refused, 1, "Start the program first");
  cli_assert_fails (bare, 1, "put tcp:// before it");
  cli_assert_fails ("cli summary tcp://:", 1, "needs a host and a port");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/socket/to-the-end", test_to_the_end);
  g_test_add_func ("/socket/for-a-time", test_for_a_time);
  g_test_add_func ("/socket/interrupt-and-silence", test_interrupt_and_silence);
  g_test_add_func ("/socket/census-command", test_census_command);
  g_test_add_func ("/socket/causes-are-named", test_causes_are_named);
  return g_test_run ();
}
