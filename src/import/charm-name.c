#include "config.h"

#include "import/charm-name.h"

#include <string.h>

const char *
hec_charm_language_name (HecCharmLanguage language)
{
  static const char *const names[HEC_CHARM_N_LANGUAGES] = { "", "converse", "charm", "machine" };
  return names[language];
}

/* A program's name may have dots, so a file's is taken apart from its end. */
static gboolean
remove_extension (char *name, const char *extension)
{
  char *dot = strrchr (name, '.');

  if (dot == NULL || g_ascii_strcasecmp (dot + 1, extension) != 0)
    return FALSE;
  *dot = '\0';
  return TRUE;
}

static gboolean
remove_number (char *name, guint64 *number)
{
  char *dot = strrchr (name, '.');

  if (dot == NULL || !g_ascii_string_to_unsigned (dot + 1, 10, 0, G_MAXUINT32, number, NULL))
    return FALSE;
  *dot = '\0';
  return TRUE;
}

static HecCharmRole
parse_log (HecCharmName *self)
{
  for (guint language = HEC_CHARM_LANGUAGE_CONVERSE; language < HEC_CHARM_N_LANGUAGES; language++)
    if (remove_extension (self->program, hec_charm_language_name (language)))
      {
        self->format = HEC_CHARM_PROJECTOR;
        self->language = language;
        break;
      }
  return remove_number (self->program, &self->pe) ? HEC_CHARM_ROLE_LOG : HEC_CHARM_ROLE_NONE;
}

static HecCharmRole
parse_role (HecCharmName *self)
{
  char *name = self->program;
  guint64 number;

  remove_extension (name, "gz");
  if (remove_extension (name, "log"))
    return parse_log (self);
  if (remove_extension (name, "sts"))
    return remove_extension (name, "sum") ? HEC_CHARM_ROLE_SUMMARY : HEC_CHARM_ROLE_STS;
  if (remove_extension (name, "ptc"))
    return HEC_CHARM_ROLE_PTC;
  if (remove_extension (name, "projrc"))
    return HEC_CHARM_ROLE_SETTINGS;
  if (remove_number (name, &number) && remove_extension (name, "projdir"))
    return HEC_CHARM_ROLE_SUBFOLDER;
  return HEC_CHARM_ROLE_NONE;
}

HecCharmName
hec_charm_name_parse (const char *path)
{
  HecCharmName name = { .program = g_path_get_basename (path),
                        .language = HEC_CHARM_LANGUAGE_CHARM };

  name.role = parse_role (&name);
  return name;
}

void
hec_charm_name_clear (HecCharmName *self)
{
  g_clear_pointer (&self->program, g_free);
}
