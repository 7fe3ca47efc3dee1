/* The colours and font of every picture. */
#pragma once

#include "model/log.h"

/* 0xRRGGBB */
typedef guint32 HecColor;

typedef enum
{
  HEC_THEME_LIGHT,
  HEC_THEME_DARK,
  HEC_THEME_HIGH_CONTRAST,
  HEC_THEME_PRINT, /* Black and white. */
} HecThemeKind;

#define HEC_N_CATEGORY_COLORS 8

/* A plain value: copy it freely. */
typedef struct
{
  HecThemeKind kind;
  char font[128];   /* A Pango family. */
  double font_size; /* In pixels. Lanes and margins grow with it. */

  HecColor background;
  HecColor trough; /* Behind a lane's data. */
  HecColor grid;
  HecColor text;
  HecColor dim_text;
  HecColor accent; /* Cursor, selection and highlighted thread. */
  HecColor marker;
  HecColor bookmark;
  HecColor match;

  /* What a capability does. */
  HecColor states[HEC_N_STATES];
  HecColor foreign;
  HecColor flush;

  /* What a thread waits for: a capability, another thread, or else a timer or I/O. */
  HecColor runnable;
  HecColor blocked;
  HecColor waiting;

  HecColor pause;
  HecColor major_pause;
  HecColor sync;
  HecColor nonmoving[3]; /* Its sync, marking and sweeping. */
  HecColor heap_size;
  HecColor heap_live;
  HecColor allocation;
  HecColor sparks[HEC_N_SPARK_COUNTERS];

  /* For what the program names. The first suit bars that bear a label, such as spans and
   * functions, and the second the layers of a graph. */
  HecColor categories[HEC_N_CATEGORY_COLORS];
  HecColor bands[HEC_N_CATEGORY_COLORS];
} HecTheme;

void hec_theme_init (HecTheme *self, HecThemeKind kind);

/* Takes a Pango description such as "Cantarell 11", the font of the surrounding text. */
void hec_theme_set_font (HecTheme *self, const char *description);

/* Reads "light", "dark", "high-contrast" or "print". */
gboolean hec_theme_kind_parse (const char *name, HecThemeKind *kind, GError **error);

/* Returns: @from moved towards @to by @amount, from 0 to 1 */
HecColor hec_color_mix (HecColor from, HecColor to, double amount);

/* Returns: a colour for text on @fill */
HecColor hec_color_contrasting (HecColor fill);
