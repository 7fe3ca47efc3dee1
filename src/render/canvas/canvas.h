/* What every picture is drawn with: fills, text, and columns of shares. */
#pragma once

#include "render/canvas/theme.h"

#include <cairo.h>

/* In logical pixels. */
typedef struct
{
  double x;
  double y;
  double width;
  double height;
} HecRect;

static inline gboolean
hec_rect_contains (HecRect self, double x, double y)
{
  return x >= self.x && x < self.x + self.width && y >= self.y && y < self.y + self.height;
}

typedef enum
{
  HEC_PATTERN_SOLID,
  HEC_PATTERN_HATCHED, /* Not recorded. */
  HEC_PATTERN_DOTTED,  /* Not there. */
  HEC_PATTERN_STRIPED, /* Not yet evaluated. It is the colour itself, with paler stripes. */
} HecPattern;

/* A pattern is drawn in @color on the theme's background. */
typedef struct
{
  HecColor color;
  HecPattern pattern;
} HecFill;

typedef enum
{
  HEC_FONT_NORMAL,
  HEC_FONT_SMALL,
  HEC_FONT_BOLD,
  HEC_FONT_TITLE,
} HecFont;

typedef enum
{
  HEC_ALIGN_START,
  HEC_ALIGN_CENTER,
  HEC_ALIGN_END,
} HecAlign;

typedef struct HecTextCache HecTextCache;
typedef struct HecCanvas HecCanvas;
typedef struct HecRecorder HecRecorder;

/* Keep one between frames: it holds laid-out text. It belongs to one thread. */
struct HecCanvas
{
  cairo_t *cr; /* Set between hec_canvas_begin() and hec_canvas_end(). */
  const HecTheme *theme;
  double scale; /* Device pixels to a logical one. */
  int line;     /* The height of a line of text. */

  gboolean unhurried;    /* The picture is for a file, so detail matters more than speed. */
  HecRecorder *recorder; /* nullable */

  /*< private >*/
  HecTheme own_theme;
  gboolean is_vector;
  HecTextCache *texts;
  GArray *pixels;
};

/* Copies @theme. */
HecCanvas *hec_canvas_new (const HecTheme *theme);
void hec_canvas_free (HecCanvas *self);

/* Only measuring text works outside this pair, which saves and restores @cr. */
void hec_canvas_begin (HecCanvas *self, cairo_t *cr, double scale);
void hec_canvas_end (HecCanvas *self);

void hec_canvas_set_color (HecCanvas *self, HecColor color, double alpha);
void hec_canvas_set_fill (HecCanvas *self, HecFill fill);

/* Returns: the nearest edge of a device pixel */
double hec_canvas_snap (const HecCanvas *self, double position);

/* Adds @rect to the path, on whole device pixels and at least one each way. */
void hec_canvas_rectangle (HecCanvas *self, HecRect rect);
void hec_canvas_fill (HecCanvas *self, HecRect rect, HecColor color, double alpha);
void hec_canvas_fill_rounded (HecCanvas *self, HecRect rect, HecColor color, double alpha);
void hec_canvas_outline (HecCanvas *self, HecRect rect, double thickness, HecColor color);

/* Saves the cairo state, which the caller restores. */
void hec_canvas_push_clip (HecCanvas *self, HecRect rect);

/* Text is any bytes, never markup, and is shown on one line. */
double hec_canvas_text_width (HecCanvas *self, const char *text, HecFont font);

/* Draws @text half way up @box, shortened to fit, or not at all if too little would be left.
 * Returns: the width drawn */
double hec_canvas_text (
    HecCanvas *self, const char *text, HecRect box, HecFont font, HecAlign align, HecColor color);

/* Wraps @text to the width of @box, from its top. It draws only if the canvas has begun.
 * Returns: the height taken */
double hec_canvas_paragraph (HecCanvas *self, const char *text, HecRect box, HecColor color);

/* Whether @bar can hold any label: ask before going to the trouble of making one. */
gboolean hec_canvas_bar_fits_label (const HecCanvas *self, HecRect bar);

/* Whether @bar can hold all of @text. */
gboolean hec_canvas_bar_fits_text (HecCanvas *self, HecRect bar, const char *text);

/* Labels a bar that was painted with @fill. */
void hec_canvas_label_bar (HecCanvas *self, const char *text, HecRect bar, HecColor fill);

/* Draws a sample of @fill and then @text, as in a key, from the left of @box. */
void hec_canvas_key_entry (HecCanvas *self, HecFill fill, const char *text, HecRect box);
double hec_canvas_key_entry_width (HecCanvas *self, const char *text);

/* Draws @text on a rounded patch of @fill about @x, and within @area. */
void hec_canvas_tag (HecCanvas *self, const char *text, double x, HecRect area, HecColor fill);

/* Columns of equal width, each a pile of layers from the bottom up. */
typedef struct
{
  guint n_columns;
  guint n_layers;
  const HecFill *fills; /* One for each layer. */
  const float *values;  /* None negative; @n_layers for the first column, then the second... */
  double full;          /* The sum that reaches the top. */
  HecColor background;
} HecStack;

/* What the values of a stack are in. */
typedef enum
{
  HEC_UNIT_SHARE,
  HEC_UNIT_COUNT,
  HEC_UNIT_RATE, /* A count each second. */
  HEC_UNIT_BYTES,
  HEC_UNIT_BYTE_RATE,
} HecUnit;

/* It is told what is drawn, in terms from which the picture can be drawn again elsewhere. */
struct HecRecorder
{
  void (*stack) (HecRecorder *self, HecRect rect, const HecStack *stack);
  void (*bar) (HecRecorder *self, HecRect bar, HecColor color, const char *label);
  void (*unit) (HecRecorder *self, HecUnit unit);
  void (*note) (HecRecorder *self, const char *note);
};

/* Paints all of @rect, giving each layer its true share of every pixel. */
void hec_canvas_stack (HecCanvas *self, HecRect rect, const HecStack *stack);

typedef struct
{
  double x; /* From the left of the rectangle. */
  HecColor color;
} HecTick;

/* Fills @rect and draws upright lines across it, each over those before. There may be thousands. */
void hec_canvas_ticks (HecCanvas *self,
                       HecRect rect,
                       const HecTick *ticks,
                       guint n_ticks,
                       double width,
                       HecColor background);

static inline HecFill
hec_fill_solid (HecColor color)
{
  return (HecFill){ color, HEC_PATTERN_SOLID };
}

/* Returns: the look of a part of `losses` or a state of `explain`, given by its key in JSON, such
 * as "no-work" or "sleep". Any other @key is hatched, as "unknown" is. */
HecFill hec_fill_for_key (const HecTheme *theme, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecCanvas, hec_canvas_free)
