// A GIF of a program's animations or a WAV of its sounds, as the real kernel and players give them in the emulator.
#pragma once

#include <string>

#include "compiler/driver/preview.h"

namespace woodgrain::tools {

// The preview must have a ROM.
std::string film_preview(const compiler::Preview& preview, bool is_sharp);
std::string record_preview(const compiler::Preview& preview);

}  // namespace woodgrain::tools
