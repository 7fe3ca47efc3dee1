/* Takes a file through all that the programs do with one. */
#pragma once

#include <glib.h>

/* Loads it, runs every analysis, and draws a frame. A refusal is as good as a result. */
void fuzz_exercise (const char *path);
