/* The options of every command that draws: -o, --width, --scale, --theme and --title. */
#pragma once

#include "cli/cli.h"
#include "render/export/export.h"

typedef struct
{
  char *output; /* nullable */
  char *title;  /* nullable */
  int width;
  int scale;
  HecTheme theme;
} HecPictureOptions;

/* In place of hec_cli_parse(). @self must start as zeroes. */
gboolean hec_picture_options_parse (HecPictureOptions *self,
                                    HecCli *cli,
                                    const GOptionEntry *entries,
                                    GError **error);
void hec_picture_options_clear (HecPictureOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HecPictureOptions, hec_picture_options_clear)
