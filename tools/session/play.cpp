#include "tools/session/play.h"

#include <fmt/core.h>

#include "emu/controllers/detect_controller.h"

namespace woodgrain::tools {

void Play::plug_in_for_player() {
    for (std::size_t port = 0; port < console.ports.size(); ++port) {
        std::optional<emu::Controller>& choice = console.ports[port];
        // No ROM's bytes tell of a driving controller, so the compiler leaves a symbol.
        if (!choice && game.symbols.contains(fmt::format("wg_driving{}", port))) choice = emu::Controller::driving;
        if (!choice && emu::detect_controller(game.rom, port) == emu::Controller::savekey)
            choice = emu::Controller::savekey;
    }
}

emu::Console Play::power_on(bool with_sound) const {
    emu::ConsoleOptions options = console;
    options.sound = with_sound;
    return game.power_on(options);
}

void Play::run_frame(emu::Console& running) const {
    const FrameNumber frame = running.frame_number() + 1;
    try {
        play_frame(running, script);
    } catch (const emu::EmulationError& error) {
        throw InputError(describe_crash(error, frame));
    }
}

Diagnostic Play::describe_crash(const emu::EmulationError& error, FrameNumber frame) const {
    // If no frame comes, it is after every line of controls has been tried.
    return game.describe_crash(error, frame, script.controls_at(script.last_frame() + 1));
}

double seconds_of_frame(const emu::Console& console) {
    return static_cast<double>(console.scanlines() * emu::cycles_per_scanline.count) /
           emu::cycles_per_second(console.tv());
}

}  // namespace woodgrain::tools
