#include "config.h"

#include "base/natural-order.h"

#include <glib.h>
#include <string.h>

/* Moves *@text past a number's leading zeros. Returns: how many digits remain */
static gsize
measure_number (const char **text)
{
  *text += strspn (*text, "0");
  return strspn (*text, "0123456789");
}

int
hec_compare_naturally (const char *a, const char *b)
{
  const char *x = a, *y = b;

  while (*x != '\0' && *y != '\0')
    {
      if (g_ascii_isdigit (*x) && g_ascii_isdigit (*y))
        {
          gsize x_digits = measure_number (&x), y_digits = measure_number (&y);
          int order = x_digits == y_digits  ? strncmp (x, y, x_digits)
                      : x_digits < y_digits ? -1
                                            : 1;

          if (order != 0)
            return order;
          x += x_digits;
          y += y_digits;
        }
      else if (*x == *y)
        {
          x++;
          y++;
        }
      else
        break;
    }

  /* Texts that differ only in leading zeros still need an order. */
  return *x != *y ? (guchar) *x - (guchar) *y : strcmp (a, b);
}
