// Plays a game in a window until it is closed.
//
// Nothing is recorded on the way but the controls. Tests, clips and sound are made afterwards by playing those again,
// so they cost the player no frames, and hold nothing that was rewound.
#pragma once

#include <cstdint>
#include <optional>

#include "apps/cli/capture.h"

namespace woodgrain::cli {

struct WindowOptions {
    bool watch = false;
    std::optional<std::uint64_t> paddle;  // that the mouse turns
};

ExitStatus play_in_window(const PlayOptions& play, const WindowOptions& window, const CaptureOptions& capture);

}  // namespace woodgrain::cli
