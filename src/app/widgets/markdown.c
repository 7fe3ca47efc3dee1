#include "config.h"

#include "app/widgets/markdown.h"

#include "app/widgets/labels.h"

#define PICTURE_WIDTH 640
#define FIRST_COLUMN_CHARS 24

struct _HecMarkdown
{
  GtkBox parent_instance;

  char *folder;
  GHashTable *headings; /* GtkLabel, by anchor */
  GRegex *inline_syntax;
};

G_DEFINE_FINAL_TYPE (HecMarkdown, hec_markdown, GTK_TYPE_BOX)

static guint link_activated_signal;

/* The groups of inline_syntax. */
enum
{
  CODE = 1,
  STRONG,
  EMPHASIS,
  LINK_TEXT,
  LINK_TARGET,
};

static char *convert_inline (HecMarkdown *self, const char *escaped);

static gboolean
has_page (HecMarkdown *self, const char *target)
{
  g_autofree char *path =
      g_strdup_printf ("%s/%.*s", self->folder, (int) strcspn (target, "#"), target);

  return *target == '#' || g_resources_get_info (path, 0, NULL, NULL, NULL);
}

static gboolean
convert_match (const GMatchInfo *match, GString *out, gpointer self)
{
  static const char *const tags[] = { [CODE] = "tt", [STRONG] = "b", [EMPHASIS] = "i" };
  int group = MIN (g_match_info_get_match_count (match) - 1, LINK_TEXT);
  g_autofree char *text = g_match_info_fetch (match, group);
  g_autofree char *target = g_match_info_fetch (match, LINK_TARGET);
  g_autofree char *inner = group == CODE ? g_strdup (text) : convert_inline (self, text);

  if (group != LINK_TEXT)
    g_string_append_printf (out, "<%s>%s</%s>", tags[group], inner, tags[group]);
  else if (has_page (self, target))
    g_string_append_printf (out, "<a href='%s'>%s</a>", target, inner);
  else
    g_string_append (out, inner);
  return FALSE;
}

static char *
convert_inline (HecMarkdown *self, const char *escaped)
{
  return g_regex_replace_eval (self->inline_syntax, escaped, -1, 0, 0, convert_match, self, NULL);
}

static gboolean
on_activate_link (HecMarkdown *self, const char *target)
{
  g_signal_emit (self, link_activated_signal, 0, target);
  return TRUE;
}

static GtkLabel *
text_new (HecMarkdown *self, const char *text, const char *style_class)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_autofree char *markup = convert_inline (self, escaped);
  GtkLabel *label = hec_paragraph_new ("", style_class);

  gtk_label_set_track_visited_links (label, FALSE);
  gtk_label_set_markup (label, markup);
  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (on_activate_link), self);
  return label;
}

/* Each of these takes the block that begins at @lines. Returns: the line after it */

static char **
add_heading (HecMarkdown *self, char **lines)
{
  gsize level = strspn (*lines, "#");
  const char *title = g_strchug (*lines + level);
  GtkLabel *label = text_new (self, title, level == 1 ? "page-title" : "help-heading");
  GString *anchor = g_string_new (NULL);

  for (const char *c = title; *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || *c == '-' || *c == ' ')
      g_string_append_c (anchor, *c == ' ' ? '-' : g_ascii_tolower (*c));
  g_hash_table_insert (self->headings, g_string_free (anchor, FALSE), label);
  hec_container_add (self, label);
  return lines + 1;
}

static char **
add_code (HecMarkdown *self, char **lines)
{
  g_autoptr (GString) code = g_string_new (NULL);

  for (lines++; *lines != NULL && strstr (*lines, "```") == NULL; lines++)
    g_string_append_printf (code, "%s%s", code->len > 0 ? "\n" : "", *lines);

  GtkLabel *label = hec_paragraph_new (code->str, "command");
  g_object_set (label, "selectable", TRUE, "can-focus", FALSE, NULL);
  hec_container_add (self, label);
  return *lines != NULL ? lines + 1 : lines;
}

static void
add_table_row (HecMarkdown *self, GtkGrid *grid, int row, const char *line)
{
  g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", line, 0, 0);

  /* The line begins and ends with a bar, so its first and last pieces are empty. */
  for (int i = 1; cells[i] != NULL && cells[i + 1] != NULL; i++)
    {
      g_autoptr (GString) text = g_string_new (g_strstrip (cells[i]));

      g_string_replace (text, "\\|", "|", 0);

      GtkLabel *label = text_new (self, text->str, row == 0 ? "section-title" : NULL);
      if (i == 1)
        g_object_set (label, "max-width-chars", FIRST_COLUMN_CHARS, "width-chars",
                      (int) MIN (text->len, FIRST_COLUMN_CHARS / 2), NULL);
      else
        gtk_widget_set_hexpand (GTK_WIDGET (label), TRUE);
      gtk_grid_attach (grid, GTK_WIDGET (label), i, row, 1, 1);
    }
}

static char **
add_table (HecMarkdown *self, char **lines)
{
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "visible", TRUE, "column-spacing", 18, "row-spacing", 7, NULL);

  for (int row = 0; *lines != NULL && **lines == '|'; lines++)
    if (strspn (*lines, "|-: ") < strlen (*lines))
      add_table_row (self, grid, row++, *lines);
  hec_widget_add_class (grid, "card");
  hec_container_add (self, grid);
  return lines;
}

static char **
add_picture (HecMarkdown *self, char **lines)
{
  const char *name = strrchr (*lines, '(');
  g_autofree char *path = name != NULL ? g_strdup_printf ("%s/%.*s", self->folder,
                                                          (int) strcspn (name + 1, ")"), name + 1)
                                       : NULL;
  g_autoptr (GdkPixbuf) picture =
      path != NULL ? gdk_pixbuf_new_from_resource_at_scale (path, PICTURE_WIDTH, -1, TRUE, NULL)
                   : NULL;

  if (picture != NULL)
    hec_container_add (self,
                       g_object_new (GTK_TYPE_IMAGE, "visible", TRUE, "pixbuf", picture, NULL));
  return lines + 1;
}

static gboolean
begins_item (const char *line)
{
  return g_regex_match_simple ("^ *(-|[0-9]+\\.) ", line, 0, 0);
}

static char **
add_paragraph (HecMarkdown *self, char **lines)
{
  gboolean is_item = begins_item (*lines);
  g_autoptr (GString) text = g_string_new (g_strstrip (*lines));

  for (lines++;
       *lines != NULL && **lines != '\0' && !begins_item (*lines) && strstr (*lines, "```") == NULL;
       lines++)
    g_string_append_printf (text, " %s", g_strstrip (*lines));
  if (g_str_has_prefix (text->str, "- "))
    g_string_prepend (g_string_erase (text, 0, 1), "•");
  hec_container_add (self, text_new (self, text->str, is_item ? "help-item" : NULL));
  return lines;
}

HecMarkdown *
hec_markdown_new (const char *folder, const char *name)
{
  HecMarkdown *self = g_object_new (HEC_TYPE_MARKDOWN, "visible", TRUE, "orientation",
                                    GTK_ORIENTATION_VERTICAL, "spacing", 10, "margin", 24, NULL);
  g_autofree char *path = g_strconcat (folder, "/", name, NULL);
  g_autoptr (GBytes) page = g_resources_lookup_data (path, 0, NULL);

  g_return_val_if_fail (page != NULL, self);

  g_auto (GStrv) all = g_strsplit (g_bytes_get_data (page, NULL), "\n", -1);
  self->folder = g_strdup (folder);
  for (char **lines = all; *lines != NULL;)
    if (**lines == '\0')
      lines++;
    else if (**lines == '#')
      lines = add_heading (self, lines);
    else if (**lines == '|')
      lines = add_table (self, lines);
    else if (strstr (*lines, "```") != NULL)
      lines = add_code (self, lines);
    else if (g_str_has_prefix (*lines, "!["))
      lines = add_picture (self, lines);
    else
      lines = add_paragraph (self, lines);
  return self;
}

GtkWidget *
hec_markdown_find_heading (HecMarkdown *self, const char *anchor)
{
  return g_hash_table_lookup (self->headings, anchor);
}

static void
hec_markdown_finalize (GObject *object)
{
  HecMarkdown *self = HEC_MARKDOWN (object);

  g_free (self->folder);
  g_hash_table_unref (self->headings);
  g_regex_unref (self->inline_syntax);

  G_OBJECT_CLASS (hec_markdown_parent_class)->finalize (object);
}

static void
hec_markdown_class_init (HecMarkdownClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hec_markdown_finalize;
  link_activated_signal = g_signal_new ("link-activated", HEC_TYPE_MARKDOWN, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
hec_markdown_init (HecMarkdown *self)
{
  self->headings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->inline_syntax = g_regex_new (
      "`([^`]+)`|\\*\\*(.+?)\\*\\*|\\*([^*`]+)\\*|\\[([^\\]\\[]+)\\]\\(([^)]+)\\)", 0, 0, NULL);
}
