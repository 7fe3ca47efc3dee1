/* The answers that are each read straight from a few kinds of event. */
#pragma once

#include "analysis/gc/nonmoving.h"
#include "analysis/profiles/heap-profile.h"
#include "analysis/profiles/ticky.h"
#include "analysis/profiles/time-profile.h"
#include "analysis/runtimes/annotations.h"
#include "answers/answers.h"

extern const HecAnswerKind hec_heap_profile_answer; /* HecHeapProfile */
extern const HecAnswerKind hec_time_profile_answer; /* HecTimeProfile */
extern const HecAnswerKind hec_ticky_answer;        /* HecTicky */
extern const HecAnswerKind hec_nonmoving_answer;    /* HecNonmoving */
extern const HecAnswerKind hec_annotations_answer;  /* HecAnnotations */
