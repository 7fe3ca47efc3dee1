/* What the name of a file says of its place in a Charm++ trace. */
#pragma once

#include "import/charm-files.h"

typedef enum
{
  HEC_CHARM_ROLE_NONE,
  HEC_CHARM_ROLE_LOG,
  HEC_CHARM_ROLE_STS,
  HEC_CHARM_ROLE_PTC,
  HEC_CHARM_ROLE_SETTINGS,
  HEC_CHARM_ROLE_SUMMARY,
  HEC_CHARM_ROLE_SUBFOLDER,
} HecCharmRole;

typedef struct
{
  HecCharmRole role;
  char *program; /* Never %NULL. */

  /* Of a log. */
  HecCharmFormat format;
  HecCharmLanguage language;
  guint64 pe;
} HecCharmName;

HecCharmName hec_charm_name_parse (const char *path);
void hec_charm_name_clear (HecCharmName *self);

/* Returns: such as "machine" */
const char *hec_charm_language_name (HecCharmLanguage language);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecCharmName, hec_charm_name_clear)
