#pragma once

#include "answers/profiles.h"
