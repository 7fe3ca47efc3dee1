#include "record/scratch.h"

#include <glib/gstdio.h>

struct HecScratch
{
  char *path;
};

HecScratch *
hec_scratch_new (GError **error)
{
  char *path = g_dir_make_tmp ("hecscope-XXXXXX", error);

  return path != NULL ? g_memdup2 (&(HecScratch){ path }, sizeof (HecScratch)) : NULL;
}

void
hec_scratch_free (HecScratch *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = hec_scratch_path (self, name);

      g_unlink (path);
    }

  g_rmdir (self->path);
  g_free (self->path);
  g_free (self);
}

char *
hec_scratch_path (const HecScratch *self, const char *name)
{
  return g_build_filename (self->path, name, NULL);
}
