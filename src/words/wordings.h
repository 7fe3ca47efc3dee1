#pragma once

#include "words/wording.h"

extern const HecWording hec_mercury_wording[];
extern const HecWording hec_eden_wording[];
extern const HecWording hec_charm_wording[];
