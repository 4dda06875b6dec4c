// Guesses a game's controller from how its code reads the port, with the same result as Stella 6.7.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "emu/controllers/controller.h"

namespace woodgrain::emu {

// A joystick also where Stella would choose paddles, or a controller that we lack. Port 0 is the left.
Controller detect_controller(std::span<const std::uint8_t> rom, std::size_t port);

}  // namespace woodgrain::emu
