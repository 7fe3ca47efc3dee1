#include "analysis/profiles/info-table.h"

#include "analysis/profiles/closure-types.h"
#include "model/reading.h"

HecInfoTable
hec_info_table_read (const HecEvent *event, HecInterner *texts)
{
  enum
  {
    NAME = 1,
    CLOSURE_TYPE,
    TYPE,
    LABEL,
    MODULE,
    LOCATION
  };
  HecField fields[HEC_MAX_FIELDS] = { 0 };

  hec_event_get_fields (event, fields);

  const char *number = hec_profile_keep_text (texts, &fields[CLOSURE_TYPE]);
  HecInfoTable self = {
    hec_profile_keep_text (texts, &fields[NAME]),
    hec_profile_keep_text (texts, &fields[fields[LABEL].size > 0 ? LABEL : NAME]),
    number != NULL ? hec_closure_type_from_number (g_ascii_strtoull (number, NULL, 10)) : NULL,
    hec_profile_keep_text (texts, &fields[TYPE]),
    hec_profile_keep_text (texts, &fields[MODULE]),
    hec_profile_keep_text (texts, &fields[LOCATION]),
  };

  /* GHC joins an empty file name to an empty position. */
  if (g_strcmp0 (self.location, ":") == 0)
    self.location = NULL;
  return self;
}
