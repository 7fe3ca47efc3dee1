#include <time.h>

/* This stands in for a database driver, whose every call waits for a reply. */
int
fetch_rows (int from, int count)
{
  struct timespec left = { 0, 2000000 };
  while (nanosleep (&left, &left) != 0)
    {
    }
  return from + count;
}
