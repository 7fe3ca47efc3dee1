/* Opens a file as a log, and keeps up with it as it grows. */
#pragma once

#include "eventlog/socket.h"
#include "import/import.h"
#include "model/log.h"

/**
 * hec_log_load:
 *
 * Blocks while it indexes @path. Damage is no error: what is whole loads, and the rest is listed in
 * the log's problems.
 *
 * Returns: (transfer full): the log, or %NULL with an error that names the file and the cause
 */
HecLog *hec_log_load (const char *path, HecMonitor *monitor, GError **error);

/* As hec_log_load(), but a pipe or a socket is read only for as long as @listening says. A log that
 * is stopped in that way is live, so its lack of an end is no problem. */
HecLog *hec_log_listen (const char *path,
                        const HecListening *listening,
                        HecMonitor *monitor,
                        GError **error);

/* As hec_log_load(), for a log that is still being written: it waits for the header, and not for
 * the end of a pipe or a socket. The log is live if it can grow. */
HecLog *hec_log_follow (const char *path, HecMonitor *monitor, GError **error);

/* Returns: the paths, up to a %NULL, that no output may replace. A trace can be many files. */
const char *const *hec_log_inputs (const HecLog *self);

/* Returns: how many bytes have been read, after decompression: a profile's, not its translation's
 */
goffset hec_log_get_size (const HecLog *self);

/* Returns: whether there is more to index, or the file is no longer this log. It does not wait. */
HecSourceState hec_log_check_source (const HecLog *self);

/* Waits until hec_log_extend() has more to index.
 * Returns: %FALSE if it never will: with no error if that is because the log has ended */
gboolean hec_log_wait_for_more (const HecLog *self, HecMonitor *monitor, GError **error);

/* Indexes what has been added to the file, in time proportional to it. Nothing else may use the
 * log meanwhile, and pointers into its arrays do not survive. */
gboolean hec_log_extend (HecLog *self, HecMonitor *monitor, GError **error);

/* The same for at most @max_size bytes. Returns: how many it took in, or HEC_NONE on failure */
goffset hec_log_extend_by (HecLog *self, goffset max_size, GError **error);

/* Returns: whether more could ever be added to it */
gboolean hec_log_can_grow (const HecLog *self);

/* Returns: whether it has judged damage by bytes that were not all there. Such a log must be opened
 * again to be followed, or it may lose what a fresh load would not. */
gboolean hec_log_has_judged_early (const HecLog *self);

/* A live log is expected to go on, so that its lack of an end is not among its problems, and
 * damage near its end waits for the bytes after it. When it stops being live, what was waiting is
 * indexed, as by hec_log_extend(). Nothing else may use the log meanwhile. */
void hec_log_set_live (HecLog *self, gboolean is_live);

/* Asks the program at the other end of a socket for a heap census now. It does not wait. There is
 * no reply: a census comes only if eventlog-socket was built with +control, and the program has a
 * -h flag. */
gboolean hec_log_can_take_census (const HecLog *self);
gboolean hec_log_take_census (const HecLog *self, GError **error);
