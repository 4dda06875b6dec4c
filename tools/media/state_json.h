// A console's state at the end of a frame, for scripts to read.
#pragma once

#include <string>

#include "emu/console/console.h"

namespace woodgrain::emu {

std::string state_json(const Console& console);

}  // namespace woodgrain::emu
