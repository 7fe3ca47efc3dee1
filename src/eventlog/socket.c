#include "config.h"

#include "eventlog/socket.h"

#include <glib/gi18n-lib.h>
#include <sys/stat.h>

#define TCP_PREFIX "tcp:"
#define CONNECT_TIMEOUT 15 /* seconds */

/* Returns: whether @path is an address, and no file has that name */
static gboolean
is_tcp (const char *path)
{
  return g_str_has_prefix (path, TCP_PREFIX) && !g_file_test (path, G_FILE_TEST_EXISTS);
}

gboolean
hec_path_is_socket (const char *path)
{
  struct stat status;

  return is_tcp (path) || (stat (path, &status) == 0 && S_ISSOCK (status.st_mode));
}

static GSocketConnectable *
parse_tcp_address (const char *path, GError **error)
{
  const char *rest = path + strlen (TCP_PREFIX);
  g_autofree char *text = g_strdup (rest + strspn (rest, "/"));

  if (g_str_has_suffix (text, "/"))
    text[strlen (text) - 1] = '\0';

  g_autoptr (GSocketConnectable) address =
      g_utf8_validate (text, -1, NULL) ? g_network_address_parse (text, 0, NULL) : NULL;

  if (address != NULL && g_network_address_get_port (G_NETWORK_ADDRESS (address)) != 0 &&
      *g_network_address_get_hostname (G_NETWORK_ADDRESS (address)) != '\0')
    return g_steal_pointer (&address);

  g_set_error_literal (error, HEC_ERROR, HEC_ERROR_INVALID_ARGUMENT,
                       _ ("An address needs a host and a port, as in tcp://localhost:4242 or "
                          "tcp://[::1]:4242"));
  return NULL;
}

/* Adds a sentence to the message of @error, which may be %NULL. */
static void
add_hint (GError **error, const char *hint)
{
  if (error == NULL)
    return;

  g_autofree char *message = (*error)->message;
  (*error)->message = g_strdup_printf ("%s. %s", message, hint);
}

GSocketConnection *
hec_socket_connect (const char *path, HecMonitor *monitor, GError **error)
{
  g_autoptr (GSocketConnectable) address =
      is_tcp (path) ? parse_tcp_address (path, error)
                    : G_SOCKET_CONNECTABLE (g_unix_socket_address_new (path));

  if (address == NULL)
    return NULL;

  g_autoptr (GSocketClient) client =
      g_object_new (G_TYPE_SOCKET_CLIENT, "enable-proxy", FALSE, "timeout", CONNECT_TIMEOUT, NULL);
  GSocketConnection *connection = g_socket_client_connect (
      client, address, monitor != NULL ? monitor->cancellable : NULL, error);

  if (connection != NULL)
    g_socket_set_timeout (g_socket_connection_get_socket (connection), 0);
  else if (error != NULL && g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
    add_hint (error, _ ("Start the program first, with eventlog-socket and +RTS -l"));
  return connection;
}

void
hec_socket_hint_at_address (const char *path, GError **error)
{
  if (g_utf8_validate (path, -1, NULL) && g_regex_match_simple ("^[^/]+:[0-9]{2,5}$", path, 0, 0))
    add_hint (error, _ ("To connect to an address, put tcp:// before it"));
}

gboolean
hec_socket_request_census (GSocketConnection *connection, GError **error)
{
  /* The magic number, version 0, the namespace with its length before it, and command 5. */
  static const char command[] = "\xF0\x9E\x97\x8C"
                                "\x00"
                                "\x0F"
                                "eventlog-socket"
                                "\x05";

  return g_socket_send_with_blocking (g_socket_connection_get_socket (connection), command,
                                      sizeof command - 1, FALSE, NULL, error) >= 0;
}

const char *
hec_describe_silence (void)
{
  return _ ("Connected, but nothing has been sent yet: another viewer may be attached, and a "
            "program serves one at a time");
}
