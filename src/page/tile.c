/* A tile is JSON, compressed and then written in base64. The types are declared in page.js. */
#include "config.h"

#include "page/tile.h"

#include "output/json-writer.h"

#include <math.h>

/* A value is kept as one byte, which is finer than any lane is high. */
#define N_LEVELS 255

#define COMPRESSION_LEVEL 3

static void
write_base64 (HecJson *json, const char *key, const guint8 *bytes, gsize size)
{
  g_autofree char *text = g_base64_encode (bytes, size);

  hec_json_string (json, key, text);
}

static const char *
find_label (const HecLegend *legend, HecFill fill)
{
  for (guint i = 0; i < legend->entries->len; i++)
    {
      const HecLegendEntry *entry = &g_array_index (legend->entries, HecLegendEntry, i);

      if (!entry->is_note && entry->fill.color == fill.color && entry->fill.pattern == fill.pattern)
        return entry->label;
    }
  return NULL;
}

/* Sets @levels to the top of @layer in each column, given those of the layer below. Rounding the
 * tops, and not the layers, lets a full column stay full.
 * Returns: whether the layer has anything in it */
static gboolean
raise_levels (const HecStack *stack, guint layer, double *sums, guint8 *levels)
{
  gboolean is_used = FALSE;

  for (guint column = 0; column < stack->n_columns; column++)
    {
      double value = stack->values[(gsize) column * stack->n_layers + layer];

      is_used |= value > 0;
      sums[column] += value;
      levels[column] = (guint8) lround (N_LEVELS * MIN (sums[column] / stack->full, 1));
    }
  return is_used;
}

static void
write_stack (HecJson *json,
             HecHtml *html,
             const HecLegend *legend,
             const HecStackSample *light,
             const HecStackSample *dark)
{
  const HecStack *stack = &light->stack;
  g_autofree double *sums = g_new0 (double, stack->n_columns);
  g_autofree guint8 *levels = g_malloc (stack->n_columns);

  hec_json_begin_object (json, NULL);
  hec_json_real (json, "top", light->top);
  hec_json_real (json, "height", light->height);
  hec_json_real (json, "full", stack->full);
  hec_json_begin_array (json, "layers");
  for (guint layer = 0; layer < stack->n_layers && stack->full > 0; layer++)
    if (raise_levels (stack, layer, sums, levels))
      {
        hec_json_begin_object (json, NULL);
        hec_json_integer (json, "fill",
                          hec_html_use_fill (html, stack->fills[layer], dark->stack.fills[layer]));
        hec_json_string (json, "label", find_label (legend, stack->fills[layer]));
        write_base64 (json, "levels", levels, stack->n_columns);
        hec_json_end_object (json);
      }
  hec_json_end_array (json);
  hec_json_end_object (json);
}

static void
write_bar (HecJson *json,
           HecHtml *html,
           const HecBarSample *light,
           const HecBarSample *dark,
           HecTime origin)
{
  hec_json_begin_object (json, NULL);
  hec_json_real (json, "top", light->top);
  hec_json_real (json, "height", light->height);
  hec_json_integer (json, "from", light->range.from - origin);
  hec_json_integer (json, "to", light->range.to - origin);
  hec_json_integer (
      json, "fill",
      hec_html_use_fill (html, hec_fill_solid (light->color), hec_fill_solid (dark->color)));
  hec_json_string (json, "label", light->label);
  hec_json_string (json, "tooltip", light->tooltip);
  hec_json_end_object (json);
}

static const char *
name_unit (HecUnit unit)
{
  static const char *const names[] = {
    [HEC_UNIT_SHARE] = "share", [HEC_UNIT_COUNT] = "count",         [HEC_UNIT_RATE] = "rate",
    [HEC_UNIT_BYTES] = "bytes", [HEC_UNIT_BYTE_RATE] = "byte-rate",
  };

  return unit < G_N_ELEMENTS (names) ? names[unit] : NULL;
}

static void
write_lane (HecJson *json,
            HecHtml *html,
            const HecLaneSample *light,
            const HecLaneSample *dark,
            HecTime origin)
{
  hec_json_begin_object (json, NULL);
  hec_json_string (json, "unit", name_unit (light->unit));
  hec_json_string (json, "note", light->note);

  hec_json_begin_array (json, "stacks");
  for (guint i = 0; i < MIN (light->stacks->len, dark->stacks->len); i++)
    write_stack (json, html, light->legend, &g_array_index (light->stacks, HecStackSample, i),
                 &g_array_index (dark->stacks, HecStackSample, i));
  hec_json_end_array (json);

  hec_json_begin_array (json, "bars");
  for (guint i = 0; i < MIN (light->bars->len, dark->bars->len); i++)
    write_bar (json, html, &g_array_index (light->bars, HecBarSample, i),
               &g_array_index (dark->bars, HecBarSample, i), origin);
  hec_json_end_array (json);
  hec_json_end_object (json);
}

/* Returns: (transfer full) */
static char *
pack (const GString *text)
{
  g_autoptr (GZlibCompressor) zlib =
      g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, COMPRESSION_LEVEL);
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (zlib));

  g_output_stream_write_all (stream, text->str, text->len, NULL, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  return g_base64_encode (g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory)),
                          g_memory_output_stream_get_data_size (G_MEMORY_OUTPUT_STREAM (memory)));
}

void
hec_html_add_tile (HecHtml *html,
                   const HecThemedSamples *samples,
                   guint n_lanes,
                   HecRange range,
                   guint n_columns,
                   HecTime origin)
{
  g_autoptr (GString) text = g_string_new (NULL);
  HecJson json = { text };

  hec_json_begin_object (&json, NULL);
  hec_json_integer (&json, "from", range.from - origin);
  hec_json_integer (&json, "to", range.to - origin);
  hec_json_integer (&json, "columns", n_columns);
  hec_json_begin_array (&json, "lanes");
  for (guint i = 0; i < n_lanes; i++)
    write_lane (&json, html, &g_array_index (samples->light, HecLaneSample, i),
                &g_array_index (samples->dark, HecLaneSample, i), origin);
  hec_json_end_array (&json);
  hec_json_end_object (&json);

  g_autofree char *packed = pack (text);
  g_string_append_printf (html->body, "<script type=\"text/plain\">%s</script>\n", packed);
}
