#include "config.h"

#include "cli/loop/repeated-input.h"

#include "cli/cli.h"

#include <glib/gi18n-lib.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Many callers leave a pipe open that they never write to, so it cannot be waited on for long. */
#define PIPE_WAIT_MS 100

static gboolean
has_piped_input (void)
{
  struct pollfd input = { STDIN_FILENO, POLLIN };
  int n_bytes = 0;

  return poll (&input, 1, PIPE_WAIT_MS) > 0 && ioctl (STDIN_FILENO, FIONREAD, &n_bytes) == 0 &&
         n_bytes > 0;
}

gboolean
hec_choose_repeated_input (const char **input, GError **error)
{
  struct stat info;

  if ((*input != NULL ? stat (*input, &info) : fstat (STDIN_FILENO, &info)) != 0)
    return TRUE;

  if (*input != NULL && S_ISFIFO (info.st_mode))
    {
      g_set_error_literal (error, HEC_ERROR, HEC_ERROR_FAILED,
                           _ ("--input names a pipe, which can be read only once. Give a file"));
      return FALSE;
    }

  if (*input == NULL && S_ISREG (info.st_mode))
    *input = "/dev/stdin";
  else if (*input == NULL && S_ISFIFO (info.st_mode) && has_piped_input ())
    hec_cli_warn (_ ("Standard input is a pipe, so not every run can read it. Save it in a file, "
                     "and give that with --input"));
  return TRUE;
}
