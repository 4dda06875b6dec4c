// A GIF of a program's animations, as the real kernel draws them in the emulator.
#pragma once

#include <string>

#include "compiler/driver/preview.h"

namespace woodgrain::tools {

// The preview must have a ROM.
std::string film_preview(const compiler::Preview& preview, bool is_sharp);

}  // namespace woodgrain::tools
