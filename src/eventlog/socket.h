/* A program that uses eventlog-socket listens, and sends its log to whoever connects. */
#pragma once

#include "base/basics.h"

/* Returns: whether @path is a Unix socket, or a TCP address such as "tcp://localhost:4242" */
gboolean hec_path_is_socket (const char *path);

/* It connects to @path and to nothing else: no proxy is used. Returns: (transfer full) */
GSocketConnection *hec_socket_connect (const char *path, HecMonitor *monitor, GError **error);

/* If the missing file @path looks like "HOST:PORT", adds to @error how to name an address. */
void hec_socket_hint_at_address (const char *path, GError **error);

/* Asks for one heap census now. It does not wait, and the program sends no reply. */
gboolean hec_socket_request_census (GSocketConnection *connection, GError **error);

/* Returns: a sentence on why a socket that is connected may have sent nothing */
const char *hec_describe_silence (void);
