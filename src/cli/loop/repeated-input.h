/* Standard input for a program that is run many times. */
#pragma once

#include <sys/stat.h>
#include <unistd.h>

/* Returns: (nullable): the file that every run should read: @given, or else our own standard input
 * if that is a file, which can be read again */
static inline const char *
hec_choose_repeated_input (const char *given)
{
  struct stat info;

  if (given == NULL && fstat (STDIN_FILENO, &info) == 0 && S_ISREG (info.st_mode))
    return "/dev/stdin";
  return given;
}
