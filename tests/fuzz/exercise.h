/* Takes a file through all that the programs do with one. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Loads it, runs every analysis, and draws a frame. A refusal is as good as a result. */
void fuzz_exercise (const char *path);

/* The same for a file of @prefix and then @size bytes of @data. */
void fuzz_exercise_bytes (const char *prefix, const uint8_t *data, size_t size);

/* Each target defines this. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
