#include "tools/explore/preparation.h"

#include <algorithm>
#include <map>

#include "tools/explore/moves.h"
#include "tools/profile/profile.h"

namespace woodgrain::tools {
namespace {

bool waits_to_start(const Play& play) {
    emu::Console console = play.power_on();
    try {
        return !console.run_to_next_frame(emu::Cycles{emu::cycles_per_second(console.tv())});
    } catch (const emu::EmulationError&) {
        return false;  // The search will report it.
    }
}

}  // namespace

void prepare_controls(Play& play) {
    if (!play.script.controls.empty()) return;
    emu::Controls held;
    if (play.game.symbols.contains("readpaddle")) {
        constexpr std::uint8_t centre = 128;
        held.paddles[0] = held.paddles[1] = centre;
        play.script.controls[0] = held;
    }
    if (!waits_to_start(play)) return;
    for (std::size_t number = 0; number < InputScript::most_later_controls; ++number)
        play.script.add_later_controls(0, nudge(held, number));
}

int usual_frame_length(const Play& play, FrameNumber frames) {
    emu::Console console = play.power_on();
    Profile profile(play.game.code, console.tv());
    const int standard = profile.usual_scanlines();
    std::map<int, int> frames_of_length;
    try {
        FrameMeter meter(console, play.game.code);
        while (console.frame_number() < frames) {
            profile.add(meter.measure_frame(play.script));
            ++frames_of_length[console.scanlines()];
        }
    } catch (const emu::EmulationError&) {
        return standard;  // The search will report it.
    }
    // Only a program's kernel shows whether a frame was late; a ROM is taken at its word.
    if (play.game.is_basic() || frames_of_length.empty()) return std::max(standard, profile.usual_scanlines());
    return std::max(standard, std::ranges::max_element(frames_of_length, {}, [](const auto& entry) {
                                  return entry.second;
                              })->first);
}

}  // namespace woodgrain::tools
