#include "config.h"

#include "analysis/threads/wake-links.h"

const HecWakeLink *const *
hec_wake_links (void)
{
  static const HecWakeLink *const links[] = {
    NULL,
  };

  return links;
}
