/* The order in which people expect names with numbers in them. */
#pragma once

/* Like strcmp(), but runs of digits compare as numbers: "worker-9" comes before "worker-10". */
int hec_compare_naturally (const char *a, const char *b);
