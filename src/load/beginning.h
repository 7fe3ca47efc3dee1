/* What the first events of a log say about how it begins. */
#pragma once

#include "model/log.h"

/* Finds whether @log is a forked child's, or was joined in mid-run, and which thread is main. It
 * reads only a few events. */
void hec_log_examine_beginning (HecLog *log);
