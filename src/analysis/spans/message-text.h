/* Reading the text of a message, which has no NUL after it. */
#pragma once

#include "eventlog/event.h"

typedef struct
{
  const char *at;
  const char *end;
} HecMessageText;

static inline HecMessageText
hec_message_text (const HecEvent *event)
{
  return (HecMessageText){ (const char *) event->payload,
                           (const char *) event->payload + event->size };
}

static inline gboolean
hec_message_text_skip (HecMessageText *self, const char *prefix)
{
  gsize length = strlen (prefix);
  gboolean found =
      (gsize) (self->end - self->at) >= length && memcmp (self->at, prefix, length) == 0;

  self->at += found ? length : 0;
  return found;
}

static inline void
hec_message_text_trim (HecMessageText *self)
{
  while (self->at < self->end && g_ascii_isspace (self->at[0]))
    self->at++;
  while (self->at < self->end && g_ascii_isspace (self->end[-1]))
    self->end--;
}
