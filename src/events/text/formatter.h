/* Events as the lines that ghc-events prints. The locale makes no difference. */
#pragma once

#include "events/text/forms.h"

/* It never changes, so any number of threads may share one. */
typedef struct HecFormatter HecFormatter;

/* With @escape, control characters are escaped and every event fits on one line. */
HecFormatter *hec_formatter_new (gboolean escape);
void hec_formatter_free (HecFormatter *self);

/* Appends such as "running thread 4". */
void hec_formatter_describe (const HecFormatter *self, const HecEvent *event, GString *out);

/* The same for a screen: cut short after @max_chars, and without the environment's secrets. */
void hec_formatter_describe_briefly (const HecFormatter *self,
                                     const HecEvent *event,
                                     guint max_chars,
                                     GString *out);

/* Appends such as "1200: cap 0: running thread 4", with no newline. */
void hec_formatter_line (const HecFormatter *self, const HecEvent *event, GString *out);

/* Lines of one shape differ at most in the values of their digits. This is several times as fast as
 * making the line.
 * Returns: the shape of the line of @event, or 0 if more than decimal numbers can vary in it */
guint64 hec_formatter_shape (const HecFormatter *self, const HecEvent *event);

/* An outline is text in which these stand for what varies from one event to the next. */
#define HEC_OUTLINE_DIGITS "\001"
#define HEC_OUTLINE_ANYTHING "\002"

/* What comes before the description in a line. That of an event with no capability is its tail. */
#define HEC_OUTLINE_PREFIX HEC_OUTLINE_DIGITS ": cap " HEC_OUTLINE_DIGITS ": "

/* Returns: (transfer full): the outline of the descriptions of @form */
char *hec_formatter_outline (const HecFormatter *self, guint form);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HecFormatter, hec_formatter_free)
