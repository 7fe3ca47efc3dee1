/* The colours and font of every picture. */
#pragma once

#include "model/state.h"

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

  HecColor states[HEC_N_STATES];
  HecColor pause;
  HecColor major_pause;
  HecColor sync;
  HecColor heap_size;
  HecColor heap_live;

  /* For things with no colour of their own, such as spans and bands. */
  HecColor categories[HEC_N_CATEGORY_COLORS];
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
