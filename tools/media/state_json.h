// A console's state at the end of a frame, for scripts to read.
#pragma once

#include <string>

#include "emu/console/console.h"

namespace woodgrain::tools {

std::string state_json(const emu::Console& console);

}  // namespace woodgrain::tools
