/* Watches the file behind a document, and while following, takes in what is added to it.
 *
 * The signal "source-changed" (HecSourceState) says what the user should be told of the file. */
#pragma once

#include "app/document/document.h"

#define HEC_TYPE_FOLLOWER (hec_follower_get_type ())
G_DECLARE_FINAL_TYPE (HecFollower, hec_follower, HEC, FOLLOWER, GObject)

HecFollower *hec_follower_new (HecDocument *document);

/* Returns: (transfer none): the toggle "follow" */
GAction *hec_follower_get_action (HecFollower *self);
gboolean hec_follower_is_following (HecFollower *self);

/* Call when the document has another log, which is followed if it is live. */
void hec_follower_restart (HecFollower *self);

/* Looks at the file now, sooner than it otherwise would. */
void hec_follower_poll (HecFollower *self);
